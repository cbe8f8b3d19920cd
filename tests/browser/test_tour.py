from playwright.sync_api import expect

MIRA = ("Mira Holt", "WORKS_FOR", "Tern Marine")
JONAS = ("Jonas Reed", "WORKS_FOR", "Tern Marine")
OBAN = ("Tern Marine", "BASED_IN", "Oban")
KELP = ("Tern Marine", "SUPPLIES", "Kelp Works")
SKERRY = ("Skerry Capital", "INVESTED_IN", "Tern Marine")
FERRIES = ("Tern Marine", "SUPPLIES", "Bay Ferries")
MALLAIG = ("Bay Ferries", "BASED_IN", "Mallaig")
RIVAL = ("Mira Holt", "WORKS_FOR", "Bay Ferries")

# For each step: its operation, the edges that are merely supported, and the others.
STEPS = [
    ("none", [], dict.fromkeys([MIRA, JONAS, OBAN, KELP], "added")),
    ("completed", [], dict.fromkeys([MIRA, JONAS, OBAN, KELP], "added")),
    ("completed", [MIRA, JONAS, OBAN, KELP], {SKERRY: "added"}),
    ("completed", [MIRA, OBAN, KELP, SKERRY], {JONAS: "stale"}),
    ("completed", [MIRA, OBAN, SKERRY], {JONAS: "stale", KELP: "removed"}),
    ("none", [MIRA, OBAN, SKERRY], {JONAS: "stale"}),
    ("completed", [MIRA, OBAN, SKERRY], {JONAS: "stale", FERRIES: "added"}),
    ("completed", [MIRA, OBAN, SKERRY, FERRIES], {JONAS: "stale"}),
    ("completed", [OBAN, FERRIES], {JONAS: "stale", MIRA: "spared", SKERRY: "removed"}),
    ("none", [MIRA, OBAN, FERRIES], {JONAS: "stale"}),
    ("graph written", [MIRA, OBAN, FERRIES], {JONAS: "stale", MALLAIG: "added"}),
    ("completed", [MIRA, OBAN, FERRIES, MALLAIG], {JONAS: "stale"}),
    ("completed", [OBAN, FERRIES, MALLAIG], {JONAS: "stale", MIRA: "disputed", RIVAL: "disputed"}),
]


def test_the_whole_tour(app):
    page, canvas = app.open("tour"), app.canvas()
    operation = page.locator(".st-key-tour-operation")

    def at(number):
        expect(page.get_by_text(f"Step {number} of 13")).to_be_visible(timeout=20_000)
        app.idle()

    for number, (stage, supported, others) in enumerate(STEPS, 1):
        if number > 1:
            page.get_by_role("button", name="Next").click()
        at(number)
        assert canvas.edges() == dict.fromkeys(supported, "kept") | others, number
        assert ("not yet in effect" in canvas.drawn()["banner"]) == (number == 1)
        expect(operation).to_contain_text(stage)
    expect(page.get_by_role("button", name="Next")).to_be_disabled()

    page.get_by_role("button", name="Back").click()
    at(12)
    page.get_by_role("combobox", name="Crash after").click()
    page.get_by_role("option", name="prepared").click()
    at(11)
    expect(operation).to_contain_text("prepared")
    assert MALLAIG not in canvas.edges()
    page.get_by_role("button", name="Start again").click()
    at(1)
