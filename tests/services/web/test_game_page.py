"""A game's page and its starters, on a site with play off."""

import ast
import io
import os
from html import unescape
from urllib.request import urlopen
from zipfile import ZipFile

import numpy
import pytest
from playwright.sync_api import expect

from showring.bots.kits import LANGUAGES
from showring_engine.registry import game_ids, rules_page
from showring_engine.setups import make_setup
from tests.released.sample import command
from tests.services.web.access import serious_faults


@pytest.mark.parametrize("game", game_ids())
def test_the_page_has_every_section_of_the_rules_and_what_a_bot_can_use(site, game):
    page = unescape(site.get(f"/games/{game}").text)
    headings = [line[3:] for line in rules_page(game).splitlines() if line.startswith("## ")]
    assert len(headings) > 5 and [each for each in headings if f">{each}</" not in page] == []
    assert "<code>time_left</code>" in page and "def act(turn" in page and "1 s for each action" in page
    assert f"<code>numpy</code>\N{NO-BREAK SPACE}{numpy.__version__.rpartition('.')[0]}" in page
    assert "<code>kombu</code>" not in page and "Play it yourself" not in page
    assert all(f"<code>{each}" in page for each in ("rules.parse_action(", "apply(", "to_act(", "clone("))
    assert f'href="/games/{game}"' in site.get("/").text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_starter_is_the_folder_that_init_writes(site, tmp_path, lang):
    command("init", "fetch", tmp_path / "my-bot", "--lang", lang)
    assert f'href="/games/fetch/{lang}.zip"' in site.get("/games/fetch").text
    with urlopen(site.url(f"/games/fetch/{lang}.zip")) as answer, ZipFile(io.BytesIO(answer.read())) as kit:
        packed = {name: kit.read(name).decode() for name in kit.namelist()}
    assert packed == {f"my-bot/{file.name}": file.read_text("utf-8") for file in tmp_path.glob("my-bot/*")}


def test_a_language_that_the_server_lacks_is_named(site, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    page = site.get("/games/fetch").text
    assert "Java is not installed" in page and "Python is not installed" not in page


def test_a_plug_in_and_a_game_of_openspiel_have_a_page_and_a_starter(site, plug_in):
    plug_in("paged", {"rules.md": "# Pile\n\nTake the last <b>stick</b>.\n\n## A turn\n\n```\n<pile>\n```\n"})
    page = site.get("/games/paged").text
    assert "last &lt;b&gt;stick" in page and "take &lt;2&gt;" in page and "<pile>" not in page
    assert "The match is over" in site.get("/games/paged?played=2.2.2.2.1").text
    assert "The label of each legal action" in site.get("/games/openspiel/connect_four").text
    assert site.get("/games/openspiel/connect_four/python.zip", "HEAD").status == 200


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("fech", 404, "fetch"),
        ("fetch/rust.zip", 404, "language"),
        ("fetch?played=x", 400, "is a number"),
        ("fetch?played=0.0", 400, "at step 1"),
        ("fetch?played=" + "0." * 400, 400, "no further than 300"),
    ],
    ids=["game", "language", "code", "illegal", "long"],
)
def test_a_mistaken_address_is_explained(site, path, status, words):
    answer = site.get(f"/games/{path}")
    assert answer.status == status and words in answer.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "width", "theme"), [("fetch", 1280, "light"), ("forever-home", 360, "dark")]
)
def test_the_example_is_what_the_engine_gives_a_bot_and_plays_on(tab, site, game, width, theme):
    tab.set_viewport_size({"width": width, "height": 800})
    tab.emulate_media(color_scheme=theme)
    rules = make_setup(game, 2).rules
    state = rules.start("example")
    tab.goto(site.url(f"/games/{game}"))
    for _ in range(2):
        legal = [rules.action_text(action) for action in state.legal_actions()]
        expect(tab.locator(".choices button")).to_have_text(legal)
        assert ast.literal_eval(tab.inner_text("#example .pair pre")) == state.view(state.to_act())
        tab.get_by_role("button", name=legal[-1], exact=True).click()
        state.apply(state.legal_actions()[-1])
        expect(tab.locator("#example > p")).to_contain_text(f"played {legal[-1]}")
    expect(tab.locator("#example .board svg").first).to_be_visible()
    if folder := os.environ.get("SCREENSHOTS"):
        tab.screenshot(path=f"{folder}/game-{width}.png", full_page=True)
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    assert serious_faults(tab, thin=True) == []
