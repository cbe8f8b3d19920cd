import pytest
from streamlit.testing.v1 import AppTest

from curator.app.review import queue
from tests.kit import edges, put


def _page(space):
    from curator.app.review.queue import queue

    queue(space)


@pytest.fixture
def page(space, monkeypatch):
    monkeypatch.setattr(queue.navigation, "link", lambda *_, **__: None)  # Links need the whole app around them.
    for name in ("Ada", "Bo", "Cy"):
        put(space, f"{name}.txt", f"{name} lives in Lund.", review=True)
    return AppTest.from_function(_page, args=[space], default_timeout=30).run()


def click(page, label):
    next(button for button in page.button if button.label == label).click().run()


def test_bulk_acceptance_leaves_out_a_task_that_changed_after_it_was_ticked(space, page):
    click(page, "Select all 3")
    put(space, "Bo.txt", "Bo lives in Oslo.", review=True)
    click(page, "Accept 3 selected")
    assert sorted(edges(space)) == ["Ada LIVES_IN Lund", "Cy LIVES_IN Lund"]
    assert (page.success[0].value, "1 not accepted" in page.error[0].value) == ("Accepted 2 tasks.", True)
    assert [box.value for box in page.checkbox] == [False]


def test_bulk_rejection_takes_only_what_the_filter_shows(space, page):
    click(page, "Select all 3")
    page.text_input[0].input("cy").run()
    click(page, "Reject 1 selected")
    assert [task.document for task in space.reviews.query(["REJECTED"])] == ["Cy.txt"]
