"""Runs every page of the installed app once, on a space that holds a sample."""

from streamlit.testing.v1 import AppTest

import curator
from curator.app.launch import ENTRY
from curator.app.navigation import FOLDER, PAGES

assert "site-packages" in FOLDER.parts, FOLDER
with curator.open() as space:
    assert len(space.edges()) > 10
app = AppTest.from_file(str(ENTRY), default_timeout=60).run()
for stem, (_, title, _) in PAGES.items():
    app.switch_page(str(FOLDER / f"{stem}.py")).run()
    assert not app.exception and not app.error, (stem, app.exception, app.error)
    assert len(app.main.children) > 2, stem
    print(title, "runs")
