import os

import pytest

from tests import kit


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(("CURATOR_", "OPENAI_")) and not name.startswith("CURATOR_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("CURATOR_WORKSPACE", str(tmp_path / "default-workspace"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")


@pytest.fixture
def model():
    return kit.Model()


@pytest.fixture
def space(model):
    """A space in memory, with the kit's schema and model."""
    with kit.open_space(model=model) as space:
        yield space
