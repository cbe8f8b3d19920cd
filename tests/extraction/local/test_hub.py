import sys

import pytest

from curator.extraction.local import hub
from curator.model.errors import ModelAccessError


@pytest.fixture
def cache(monkeypatch, tmp_path):
    constants = pytest.importorskip("huggingface_hub.constants")
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    return constants


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ModelAccessError, match="`local` extra"):
        hub.folder(hub.NER_MODEL)


def test_the_notice_gives_the_sizes_that_it_knows():
    notice = hub.notice([hub.NER_MODEL, "some/model"])
    assert f"{hub.NER_MODEL} (434 MB) and some/model (its page" in notice


def test_a_download_that_broke_off_is_still_pending(cache, tmp_path):
    repository = tmp_path / "models--some--model"
    snapshot = repository / "snapshots" / ("0" * 40)
    snapshot.mkdir(parents=True)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_bytes(b"0" * 40)
    (snapshot / "config.json").write_bytes(b"{}")
    assert hub.folder("some/model") is None
    (snapshot / "model.safetensors").touch()
    assert hub.folder("some/model") == snapshot


def test_a_model_may_be_a_folder(cache, tmp_path):
    assert hub.folder(str(tmp_path)) == tmp_path
    with pytest.raises(ModelAccessError, match="neither a folder nor"):
        hub.folder(str(tmp_path / "mistyped"))


def test_a_failed_download_names_the_model_and_sends_no_usage_data(cache):
    with pytest.raises(ModelAccessError, match=r"some/model could not be downloaded.*connection"):
        hub.fetch("some/model")
    assert cache.HF_HUB_DISABLE_TELEMETRY
