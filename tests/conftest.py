import gc
import os
import sys

import pytest

from tests import kit
from tests.places import PLACES, fresh

# The tests in these folders are the contract that every database and graph backend must meet.
_CONTRACT = {"backends", "lifecycle", "queries", "review", "upkeep"}

# With Streamlit and pandas loaded, the usual searches for cycles take a tenth of the tests' time.
gc.set_threshold(50_000)


def pytest_generate_tests(metafunc):
    if "space_place" in metafunc.fixturenames and metafunc.definition.path.parent.name in _CONTRACT:
        metafunc.parametrize("space_place", PLACES)


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(("CURATOR_", "OPENAI_")) and not name.startswith("CURATOR_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("CURATOR_WORKSPACE", str(tmp_path / "default-workspace"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")


@pytest.fixture(autouse=True)
def _main_module_is_put_back(monkeypatch):
    # AppTest leaves its page as the main module, which every process that a later test starts would run.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def model():
    return kit.Model()


@pytest.fixture
def space_place():
    return "sqlite"


@pytest.fixture
def space(model, space_place, tmp_path):
    """A space with the kit's schema and model: in memory, and for the contract also on each server."""
    folder = ":memory:" if space_place == "sqlite" else tmp_path / "space"
    with fresh(space_place, folder) as settings, kit.open_space(folder, model, **settings) as space:
        yield space
