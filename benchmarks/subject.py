"""Curator behind the same few methods as the peer."""

import json
import threading
import time

import curator

from . import corpus


class Subject:
    def __init__(self, folder, latency=0.0, chunk_size=None):
        self.prompt_characters, self.calls, self.latency = 0, 0, latency
        self._counting = threading.Lock()
        extractor = curator.LlmExtractor(self._chat, model="instant")
        self.concurrency = extractor.concurrency
        self.space = curator.open(folder, extractor=extractor, chunk_size=chunk_size)
        self.space.set_schema(corpus.SCHEMA)
        # A server would be sent this with each call, so it counts as prompt.
        reply_schema = extractor.prompt.reply_schema(self.space.schema, self.space.options)
        self.schema_characters = len(json.dumps(reply_schema, separators=(",", ":")))

    def _chat(self, messages):
        with self._counting:
            self.calls += 1
            self.prompt_characters += sum(len(message["content"]) for message in messages) + self.schema_characters
        if self.latency:
            time.sleep(self.latency)
        return corpus.chat(messages)

    def load(self, texts):
        self.space.ingest(curator.Document(id=id, text=text) for id, text in texts.items()).raise_for_failure()

    def add(self, id, text):
        self.load({id: text})

    update = add

    def retract(self, id):
        self.space.retract(id)

    def edges(self):
        return self.space.graph.counts()["supported"]
