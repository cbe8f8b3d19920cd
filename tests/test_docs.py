"""Runs the examples in the docs. In a `console` block, the lines after a command must be among what it prints."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

from curator.cli import main
from curator.cli.main import build

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [path for path in PAGES if BLOCK.search(PAGES[path])], ids=lambda path: path.name)
def test_the_examples_work(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, block in BLOCK.findall(PAGES[page]):
        if language == "python":
            exec(compile(block, page.name, "exec"), names)
            continue
        for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, *shown = example.splitlines()
            program, *arguments = shlex.split(command, comments=True)
            capsys.readouterr()
            with pytest.raises(SystemExit) as ended:
                main(arguments)
            printed = " ".join("".join(capsys.readouterr()).split())
            assert (program, ended.value.code) == ("curator", 0), (command, printed)
            assert [line for line in shown if " ".join(line.split()) not in printed] == [], printed


def test_every_link_leads_somewhere():
    for page, text in PAGES.items():
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            path = (page.parent / target).resolve() if target else page
            assert path.exists(), (page.name, target)
            headings = re.findall(r"^#+ (.*)", PAGES.get(path, ""), re.MULTILINE)
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_page_and_every_command_is_listed():
    assert [page.name for page in PAGES if page.name not in PAGES[ROOT / "README.md"]] == ["README.md"]
    table = PAGES[ROOT / "docs" / "commands.md"].partition("## ")[0]
    listed = {name for row in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE) for name in re.findall(r"`(.+?)`", row)}
    assert listed == set(typer.main.get_command(build()).commands)
