import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.documents import limits
from curator.documents.files import SUFFIXES, find_files, read_bytes, read_file
from curator.model.errors import DocumentError

CHINESE = "张三任职于星河科技。\n李四住在北京。\n"


def test_a_file_becomes_a_document(tmp_path):
    path = tmp_path / "Zoe\u0308.TXT"
    path.write_bytes(b"  Two  spaces.\n\n\n")
    (document,) = read_file(path)
    assert (document.id, document.text, document.title) == ("Zoë.TXT", "  Two  spaces.\n\n\n", "")
    assert document.path == str(path.resolve())
    assert read_file(path, id="mine")[0].id == "mine"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CHINESE, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk")),
        ("張三任職於星河科技。\n", "big5"),
        ("It’s agreed – the firm pays £5 million, said Hélène Müller.\n", "cp1252"),
        ("a +AGEAYgBj- b ~{<:Ky2;S{#,~} \x1b[0m\n", "utf-8"),
    ],
)
def test_the_same_text_from_any_system_is_the_same_document(text, encoding):
    assert read_bytes(text.replace("\n", "\r\n").encode(encoding), "a.txt")[0].text == text


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r")), st.sampled_from(["a", '<meta charset="gbk">']))
def test_utf8_is_never_misread(text, opening):
    assert read_bytes((opening + text).encode(), "a.txt")[0].text == opening + text


@pytest.mark.parametrize("stray", [b"\xa0", b"caf\xe9 ", "张三".encode("gbk")])
def test_a_stray_byte_does_not_turn_chinese_into_another_script(stray):
    with pytest.raises(DocumentError, match=r"a\.txt mixes encodings"):
        read_bytes(CHINESE.encode() + stray + CHINESE.encode(), "a.txt")


@pytest.mark.parametrize("stray", [b"\xa0", b"caf\xe9 ", b"it\x92s "])
def test_a_stray_byte_does_not_garble_accents(stray):
    with pytest.raises(DocumentError, match=r"a\.txt mixes encodings"):
        read_bytes(b"The firm was founded in 2019, and " + stray + "its head is José Marsh.".encode(), "a.txt")


def test_a_named_encoding_overrides_detection():
    assert read_bytes("Ærø".encode("mac-roman"), "a.txt", encoding="mac-roman")[0].text == "Ærø"
    with pytest.raises(DocumentError, match="not an encoding"):
        read_bytes(b"a", "a.txt", encoding="ansi-9")
    with pytest.raises(DocumentError, match="not text in utf-8"):
        read_bytes(CHINESE.encode("gbk"), "a.txt", encoding="utf-8")


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("data", [b"", b" \n", b"PK\x03\x04\0\0\xff\xfe\x01\x02"])
def test_an_empty_or_damaged_file_is_refused_by_name(suffix, data):
    with pytest.raises(DocumentError, match=rf"^report\{suffix} .*(empty|damaged|not text)"):
        read_bytes(data, f"report{suffix}")


def test_an_unsupported_file_gets_advice(tmp_path):
    (tmp_path / "old.doc").write_bytes(b"x")
    with pytest.raises(DocumentError, match=r"old\.doc is an unsupported.*\.docx"):
        read_file(tmp_path / "old.doc")


def test_a_missing_locked_or_huge_file_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    with pytest.raises(DocumentError, match=r"a\.txt does not exist"):
        read_file(path)
    with path.open("wb") as file:
        file.truncate(limits.MAX_FILE + 1)
    with pytest.raises(DocumentError, match="limit of 200 MB"):
        read_file(path)
    path.write_bytes(b"a" * (limits.MAX_TEXT + 1))
    with pytest.raises(DocumentError, match="limit of 20,000,000 characters"):
        read_file(path, encoding="ascii")

    def sharing_violation(self):
        raise PermissionError(13, "The file is being used by another process")

    monkeypatch.setattr(Path, "read_bytes", sharing_violation)
    with pytest.raises(DocumentError, match="open in Word, Excel"):
        read_file(path)


def test_a_folder_lists_what_a_person_put_there(tmp_path):
    for name in (
        "b.txt",
        "合同/a.pdf",
        "photo.png",
        ".git/x.txt",
        ".DS_Store",
        "~$b.docx",
        "Thumbs.db",
        "__MACOSX/b.txt",
    ):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_files(tmp_path) == [(tmp_path / id, id) for id in ("b.txt", "photo.png", "合同/a.pdf")]
    assert find_files(tmp_path / "合同/a.pdf") == [(tmp_path / "合同/a.pdf", "a.pdf")]


def test_links_list_no_folder_twice(tmp_path):
    (tmp_path / "docs/real").mkdir(parents=True)
    (tmp_path / "docs/real/a.txt").touch()
    (tmp_path / "outside.txt").touch()
    try:
        (tmp_path / "docs/alias").symlink_to(tmp_path / "docs/real")
        (tmp_path / "docs/real/up").symlink_to(tmp_path)
    except OSError:
        pytest.skip("this account may not make links")
    assert [id for _, id in find_files(tmp_path / "docs")] == ["real/a.txt"]


def test_the_manual_names_every_format_and_limit():
    manual = (Path(__file__).parents[2] / "docs/files.md").read_text(encoding="utf-8")
    assert set(SUFFIXES) <= set(re.findall(r"`(\.\w+)`", manual))
    for name, limit in vars(limits).items():
        if name.startswith("MAX_"):
            assert (f" {limit:,} " if limit % limits.MB else f" {limit // limits.MB:,} MB") in manual
