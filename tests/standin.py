"""A small OpenAI-compatible server on loopback, for tests.

    with StandIn() as server:
        extractor = LlmExtractor(model="stand-in", base_url=server.url)

It reads "Ann Lee works for Acme." and "张三任职于星河科技。" as Person WORKS_FOR Company. For other answers, set
`server.answer` to a function of the Call that returns a reply's text, a Response, or None for the usual reply.
"""

import json
import re
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

SCHEMA = {
    "entities": {"Person": {}, "Company": {}},
    "relations": {"WORKS_FOR": {"source": ["Person"], "target": ["Company"]}},
}

_NAME = r"[A-Z]\w*(?: [A-Z]\w*)*"
_FACT = re.compile(rf"({_NAME}) works for ({_NAME})\.|(\w+)任职于(\w+)。")


class Call(NamedTuple):
    body: dict
    headers: dict
    """With lower-case names."""

    @property
    def text(self):
        """The chunk that the model was asked to read."""
        found = re.search(r"<text>\n(.*)\n</text>\Z", self.body["messages"][-1]["content"], re.DOTALL)
        return found[1] if found else ""


class Response(NamedTuple):
    status: int
    body: dict | str | Iterator[bytes]
    headers: dict = {}


def read(text):
    """The reply of a perfect model. It also serves as the body of a `chat` function."""
    ids, relations = {}, []
    for fact in _FACT.finditer(text):
        ends = zip(("Person", "Company"), filter(None, fact.groups()), strict=True)
        source, target = (ids.setdefault(end, f"e{len(ids) + 1}") for end in ends)
        relations.append({"source": source, "type": "WORKS_FOR", "target": target, "quote": fact[0]})
    entities = [{"id": id, "type": type, "name": name} for (type, name), id in ids.items()]
    return json.dumps({"entities": entities, "relations": relations}, ensure_ascii=False)


def reply(text, finish_reason="stop", prompt_tokens=100):
    choices = [{"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}]
    return Response(200, {"choices": choices, "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 20}})


def refusal(status, message, headers=None, **details):
    return Response(status, {"error": {"message": message, **details}}, headers or {})


class StandIn(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, answer=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = answer
        self.calls = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.005}, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def respond(self, call):
        self.calls.append(call)
        answer = self.answer(call) if self.answer else None
        if isinstance(answer, Response):
            return answer
        return reply(answer if isinstance(answer, str) else read(call.text))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/v1/chat/completions":
            response = self.server.respond(Call(body, {name.lower(): value for name, value in self.headers.items()}))
        else:
            response = refusal(404, "Not found")
        content = json.dumps(response.body) if isinstance(response.body, dict) else response.body
        try:
            self.send_response(response.status)
            for name, value in {"Content-Type": "application/json", **response.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.writelines([content.encode()] if isinstance(content, str) else content)
        except ConnectionError:
            pass  # The client timed out.

    def log_message(self, *_):
        pass
