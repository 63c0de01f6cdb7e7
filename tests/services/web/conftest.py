import re
from contextlib import ExitStack, closing
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from showring.backend.interface import Backend
from showring.backend.local import local_backend
from showring.store.store import Store
from showring_engine import registry
from showring_engine.setups import make_setup
from tests.services.web.exhibits import HOSTILE, LONG_NAMES, hold, hold_rounds, serving
from tests.services.web.player import DESKTOP, ROOT, SCRIPT, Player
from tests.system import stack


class Show(NamedTuple):
    backend: Backend
    finished: list
    """Forever Home, in a tournament that has the hostile name, as one of its bots does."""
    sealed: list
    """FETCH, in the running tournament `Spring`."""


@pytest.fixture(scope="session")
def show(tmp_path_factory):
    with closing(Store.open(tmp_path_factory.mktemp("show"))) as store:
        brief = make_setup("forever-home", 2, {"max_rounds": 4})
        finished = hold(store, HOSTILE, brief, ("ada", HOSTILE, "random", ".."), 5)
        sealed = hold(
            store, "Spring", make_setup("fetch", 2, {"max_rounds": 5}), ("ada", HOSTILE), 2, "running"
        )
        yield Show(local_backend(store), finished, sealed)


@pytest.fixture(scope="session")
def finals(tmp_path_factory):
    """Thirty long names in the knockout `Cup` and the Swiss `Open`, and `Half`, a knockout being played."""
    with closing(Store.open(tmp_path_factory.mktemp("finals"))) as store:
        brief = make_setup("forever-home", 2, {"max_rounds": 3})
        hold_rounds(store, "Cup", brief, LONG_NAMES, format="knockout", deals=1, tiebreak_deals=1)
        hold_rounds(store, "Open", brief, LONG_NAMES[:29], format="swiss", deals=1, rounds=2)
        hold_rounds(store, "Half", brief, LONG_NAMES[:8], 1, format="knockout", deals=1, tiebreak_deals=0)
        yield local_backend(store)


@pytest.fixture(scope="module")
def site(show):
    with serving(show.backend) as running:
        yield running


@pytest.fixture
def store(tmp_path):
    with closing(Store.open(tmp_path / "data")) as opened:
        yield opened


@pytest.fixture
def tab(browser):
    """A tab that fails its test on any console error, dialog or request beyond the page's own place."""
    faults = []

    def logged(message):
        """A page goes on asking after its test's server has stopped, and a sealed one has status 403."""
        if message.type == "error" and not re.search("ERR_CONNECTION_|ERR_EMPTY|status of 403", message.text):
            faults.append(message.text)

    def requested(request):
        own = request.url.startswith(("http://127.0.0.1:", "data:", "blob:"))
        if not (own or (request.url.startswith("file:") and request.is_navigation_request())):
            faults.append(f"request for {request.url}")

    with browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(f"dialog {dialog.message}"), dialog.dismiss()))
        page.on("request", requested)
        yield page
    assert faults == []


@pytest.fixture
def open_file(tab, tmp_path):
    def open_it(html, fragment=""):
        file = tmp_path / f"page-{len(list(tmp_path.glob('*.html')))}.html"
        file.write_text(html, "utf-8")
        tab.goto(file.as_uri() + fragment)
        expect(tab.locator(".viewer:not([data-ready])")).to_have_count(0)
        return tab

    return open_it


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """Installs the game of pile.py under a name, as a package with the given extra files."""

    def install(name, files):
        (tmp_path / name).mkdir()
        source = f"from tests.services.web.pile import Pile\nclass Own(Pile):\n id = {name!r}\nGAME = Own()\n"
        for file, text in {"__init__.py": source, **files}.items():
            (tmp_path / name / file).write_text(text)
        info = tmp_path / f"{name}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[showring.games]\n{name} = {name}:GAME\n")
        monkeypatch.syspath_prepend(tmp_path)
        registry._entry_points.cache_clear()
        return make_setup(name, 2)

    yield install
    registry._entry_points.cache_clear()


@pytest.fixture(scope="module")
def web(programs, tmp_path_factory):
    """It also has the plug-in `pile`, with no drawing."""
    root, port = tmp_path_factory.mktemp("play"), stack.free_ports()
    (root / "pile_game.py").write_text(
        "from tests.services.web.pile import Pile\nclass Own(Pile):\n id = 'pile'\nGAME = Own()\n"
    )
    (info := root / "pile-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: pile\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[showring.games]\npile = pile_game:GAME\nbroken = nothing:GAME\n")
    command = [*stack.SHOWRING, "web", "--port", port, "--data", root / "data"]
    with (
        closing(Store.open(root / "data")) as store,
        stack.Part(command, {"PYTHONPATH": f"{root}:{ROOT}"}, port) as part,
    ):
        part.store, part.data, part.url = store, root / "data", f"http://{part.address}"
        yield part.listening()


@pytest.fixture
def visit(browser, web):
    """Opens a path in a browser of its own. A script's error, or a token in a URL sent, fails the test."""
    faults = []
    with ExitStack() as contexts:

        def open_it(path, size=DESKTOP, how="mouse", script=""):
            context = contexts.enter_context(browser.new_context(reduced_motion="reduce", **size))
            context.set_default_timeout(60_000)
            page = context.new_page()
            page.add_init_script(SCRIPT + script)
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            page.on(
                "request",
                lambda sent: re.search("seat=|invitation=|party=", sent.url) and faults.append(sent.url),
            )
            page.goto(path if "://" in path else web.url + path)
            return Player(page, web.store, how)

        yield open_it
    assert faults == []
