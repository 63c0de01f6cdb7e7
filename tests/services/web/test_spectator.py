import re

import pytest
from playwright.sync_api import expect

from showring.backend.local import local_backend
from showring.errors import Unavailable
from showring.live.creation import MatchRequest, SeatRequest, draw_config
from showring.live.match import Match
from showring.live.model import SECOND, Running
from showring.records.validation import admit
from showring_engine.setups import make_setup
from tests.services.web.exhibits import HOSTILE, PLAYED_AT, SECRET_SEED, all_text, reels, serving

NOW = PLAYED_AT * SECOND


def begin(store, game, players=2):
    names = [HOSTILE, "ada", "grace", "alan", "ken"][:players]
    request = MatchRequest(
        make_setup(game, players), tuple(SeatRequest(name, False) for name in names), True, 0, SECRET_SEED
    )
    match = Match.begun(draw_config(request.setup, request, f"a request for a match of {game}", False, NOW))
    store.running.add(Running(match.config, match.progress))
    return match


def keep(store, match):
    assert store.running.advance(match.config.id, match.progress)
    return match


@pytest.mark.parametrize("game", ["fetch", "forever-home"])
def test_a_spectator_follows_a_match_until_it_becomes_a_replay(tab, store, game):
    match = begin(store, game)
    with serving(local_backend(store)) as site:
        tab.goto(site.url("/"))
        expect(tab.get_by_role("list", name="Players")).to_contain_text(HOSTILE)
        tab.get_by_role("link", name="Watch").click()
        expect(tab.locator(".board")).to_contain_text(HOSTILE)
        before, action = tab.locator(".board").inner_html(), match.legal(0)[0]
        match = keep(store, match.moved(0, 0, action, NOW))
        expect(tab.get_by_role("list", name="Latest actions")).to_contain_text(action)
        expect(tab.locator(".board")).not_to_have_js_property("innerHTML", before)
        expect(tab.locator("img")).to_have_count(0)
        match = keep(store, match.resigned(1, NOW))
        admit([match.record()], store.append)
        store.running.mark_logged(match.config.id)
        expect(tab.locator(".viewer[data-ready] .fault")).to_contain_text("it resigned")


def test_a_spectator_is_sent_no_seed_or_hidden_card(store):
    match = begin(store, "forever-home", 5)
    own = f"/matches/{match.config.id}"
    with serving(local_backend(store)) as site:
        html = site.get(own).text
        assert [site.get(own + file).status for file in (".html", ".jsonl")] == [404, 404]
    (reel,) = reels(html)
    assert reel["frames"] == [{"change": [match.state.view(None)]}]
    assert SECRET_SEED not in all_text(html)
    dealt = [card for player in match.state.full_view()["players"] for card in player["hand"]]
    assert len(dealt) == 10
    assert not re.search(rf"\b({'|'.join(dealt)})\b", str(reel["frames"]) + html)


def test_the_front_page_does_without_the_engine_service(store):
    def fail():
        raise Unavailable("the engine service is down")

    backend = local_backend(store)
    backend.live.all = fail
    with serving(backend) as site:
        assert site.get("/").status == 200
