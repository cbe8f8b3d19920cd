import json
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import curator
from curator.storage.formats import FORMAT, VERSION_TABLE
from curator.storage.tables import METADATA
from tests.kit import edges, open_space
from tests.storage.specimen import FOLDER, answers


def test_the_migrations_make_exactly_the_tables(tmp_path):
    with open_space(tmp_path) as space, space.stores.database.read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, METADATA) == []


@pytest.mark.parametrize("saved", ["workspace", "backup"])
@pytest.mark.parametrize("format", range(1, FORMAT + 1))
def test_every_format_opens_whole(tmp_path, format, saved):
    specimen = FOLDER / str(format)
    with curator.Workspace(tmp_path) as workspace:
        if saved == "backup":
            workspace.restore(specimen / "backup.zip")
        else:
            shutil.unpack_archive(specimen / "workspace.zip", tmp_path)
        space = workspace.space()
        found = answers(space)
        for name, rows in json.loads((specimen / "answers.json").read_text(encoding="utf-8")).items():
            assert [{key: new[key] for key in old} for old, new in zip(rows, found[name], strict=True)] == rows
        assert space.check() == []
        assert space.execute(space.revert("a", 1)).revision == 3
        assert space.reviews.accept(space.reviews.query()[0].id).outcome == "ingested"
        assert workspace.space("interrupted").recover().ok
        assert edges(workspace.space("interrupted")) == {"Ada MENTORS Bo": "supported"}
