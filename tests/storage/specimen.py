"""Saves a small workspace of the present format, with something in every table, and what it must answer ever after."""

import json
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from pydantic_core import to_jsonable_python

import curator
from curator.storage.formats import FORMAT
from tests.kit import doc, open_space, put

FOLDER = Path(__file__).with_name("formats")


class Crash(BaseException):
    pass


def crash(stage):
    raise Crash


def answers(space):
    """Only what the docs promise. A later release may add fields to these rows."""
    tasks = [space.reviews.get(task.id) for task in space.reviews.query(None)]
    found = {
        "documents": space.graph.document_rows(),
        "nodes": space.graph.node_rows(),
        "edges": space.graph.edge_rows(all=True),
        "claims": space.sources.rows(space.sources.claims(None, history=True)),
        "texts": [{"text": revision.text} for revision in space.stores.ledger.revisions(["a", "报告", "gone"])],
        "tasks": [{"id": task.id, "status": task.status, "summary": task.plan.summary} for task in tasks],
        "decisions": [{"decision": str(found.decision)} for found in space.stores.decisions.find()],
        "variant": [{"instructions": space.variant.instructions}],
    }
    return to_jsonable_python(found)


def fill(space):
    put(
        space,
        "a",
        "Ada (born 1980) works for Orrin Labs (aka Orrin). Ada lives in Lund.",
        source_time="2026-01-01T00:00Z",
    )
    put(space, "a", "Ada (born 1980) works for Orrin Labs (aka Orrin). Oak invested in Orrin in round A with 5.")
    task = space.ingest(doc("报告", "🙂 Bo mentors Ada. Bo lives in Oslo.", metadata={"来源": 1}), review=True)[0].task
    space.reviews.patch(task, {"reject_relations": [1]}, 1, by="editor")
    space.reviews.accept(task, by="editor")
    put(space, "gone", "Cy works for Oak Capital.")
    space.execute(space.upkeep.merge("Oak", "Oak Capital"))
    space.retract("gone")
    put(space, "waiting", "Di mentors Bo.", review=True)
    space.stores.records.put("adopted", "variant", curator.Variant(instructions="Be brief.").model_dump_json())


def save():
    target = FOLDER / str(FORMAT)
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        with open_space(folder) as space:
            fill(space)
            expected = json.dumps(answers(space), ensure_ascii=False, indent=1)
        with open_space(folder, space="interrupted") as space, suppress(Crash):
            space.executor.on_stage = crash
            put(space, "a", "Ada mentors Bo.")
        with curator.Workspace(folder) as workspace:
            workspace.backup(target / "backup.zip")
        shutil.make_archive(str(target / "workspace"), "zip", folder, "curator.db")
    (target / "answers.json").write_text(expected + "\n", encoding="utf-8")


if __name__ == "__main__":
    save()
