import json
import sys

import pytest

import curator
from curator.cli.main import main
from curator.tour.cast import texts
from curator.tour.story import play


def states(step):
    return [state.value for state in step.states]


def demo(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(["demo", *arguments])
    assert not ended.value.code


def test_the_four_states_follow_the_story_and_no_workspace_is_touched(tmp_path, monkeypatch):
    monkeypatch.setenv("CURATOR_MODEL", "not-to-be-called")
    monkeypatch.setenv("CURATOR_CRASH_AFTER", "PREPARED")
    steps = {step.key: step for step in play()}
    assert list(steps) == list(texts("english").steps)
    assert states(steps["plan"]) == ["complete", "add or update", "none", "none"]
    assert states(steps["failed_chunk"]) == ["incomplete", "none", "none", "in force"]
    assert steps["partial"].states[3].detail == "profile, revision 4 (partial)"
    assert steps["retry"].states[0].detail == "Facts: 3. Model calls: 1."
    assert states(steps["late_message"]) == ["none", "no change", "none", "retracted"]
    assert steps["recovery"].states[0].detail.endswith("Model calls: 0.")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("stage", "written", "document"),
    [("PREPARED", False, "none"), ("GRAPH_APPLIED", True, "none"), ("STATE_COMMITTED", True, "in force")],
)
def test_a_crash_shows_the_half_done_state_and_recovery_finishes_it(stage, written, document):
    crash, recovery = play(crash_after=stage.lower())[-3:-1]
    assert states(crash)[2:] == [texts("english").codes[stage], document]
    assert any(edge.target == "Mallaig" for edge in crash.edges) == written
    assert states(recovery)[2:] == ["completed", "in force"]
    assert any(edge.target == "Mallaig" for edge in recovery.edges)


def test_chinese_tells_the_same_story(capsys):
    demo("--language", "chinese", "--json")
    told = json.loads(capsys.readouterr().out)
    kinds = [sorted(edge["kind"] for edge in step["edges"]) for step in told]
    assert kinds == [sorted(edge.kind for edge in step.edges) for step in play()]
    assert told[0]["text"].startswith("林岚任职于海燕船舶。")
    assert not any(state["value"].isascii() for step in told for state in step["states"].values())
    assert texts("chinese").labels.keys() == texts("english").labels.keys()


@pytest.mark.parametrize("wrong", [{"language": "latin"}, {"crash_after": "COMPLETED"}])
def test_a_wrong_choice_is_refused(wrong):
    with pytest.raises(curator.InputError, match=r"english or chinese|PREPARED, GRAPH_APPLIED"):
        play(**wrong)


def test_the_demo_waits_only_on_a_terminal(capsys, monkeypatch):
    def shown():
        return [int(part.split()[0]) for part in capsys.readouterr().out.split("Step ")[1:]]

    demo()
    assert shown() == list(range(1, 14))
    answers = iter(["", "", "b", "r", "q"])
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    demo()
    assert shown() == [1, 2, 3, 2, 1]
