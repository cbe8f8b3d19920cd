import pytest

import curator
from curator.app.plans.factless import why
from curator.app.review.desk import Desk
from tests import kit, standin


@pytest.mark.parametrize(
    ("phrases", "text", "reason"),
    [
        ([], "It rained.", "This schema has none"),
        (["{source}任职于{target}"], "It rained.", "are in Chinese, and the text is not"),
        (["works for"], "今天下雨了。", "The text is in Chinese"),
        (["works for"], "It rained in 北京 all day.", "phrases for WORKS_FOR join two names"),
    ],
)
def test_the_rules_say_what_they_lacked(phrases, text, reason):
    relation = standin.SCHEMA["relations"]["WORKS_FOR"] | {"phrases": phrases}
    with curator.open(":memory:") as space:
        space.set_schema(standin.SCHEMA | {"relations": {"WORKS_FOR": relation}})
        assert reason in why(space, space.plan(kit.doc("a", text)))


def test_a_models_reading_is_explained_until_the_schema_changes_and_then_read_again():
    with kit.open_space(":memory:") as space:
        assert why(space, space.plan(kit.doc("a", "Ada lives in Oslo."))) == ""
        assert "The model saw none" in why(space, space.plan(kit.doc("a", "It rained.")))
        assert "is below 0.50" in why(space, space.plan(kit.doc("a", "Ada perhaps lives in Oslo.")))

        space.set_schema(standin.SCHEMA)
        task = kit.put(space, "a", "Ada lives in Oslo.", review=True).task
        desk = Desk(space, task)

        def read_again(number):
            request = {"do": "retry", "number": number, "version": space.reviews.get(task).version}
            return desk.serve({"client": "one", "requests": [request]})

        unchanged = read_again(1)
        assert "no relation type 'LIVES_IN'" in unchanged["factless"]
        assert unchanged["answers"][1]["same"]
        space.set_schema(kit.SCHEMA)
        assert "has changed since" in desk.serve(None)["factless"]
        assert read_again(2).items() >= {"factless": "", "summary": "Adds 1 edge."}.items()
