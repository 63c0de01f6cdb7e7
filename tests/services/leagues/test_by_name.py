"""A league's name in place of a tournament's: in queries, rulings, pages and reports."""

import time
from dataclasses import replace

import pytest

from showring.backend.local import local_backend
from showring.errors import Conflict, NotFound
from showring.records.audience import PUBLIC, Audience
from showring.records.query import Query, every
from showring.records.rulings import Order, Selector
from showring.tournaments.model import State
from showring.web.report import report_page
from tests.services import made
from tests.services.leagues.test_rounds import club  # noqa: F401
from tests.services.web.exhibits import serving

# ruff: noqa: F811


def found(club, *asked, **more):
    return list(every(club.store.outcomes, Query(*asked, **more)))


def test_a_leagues_name_chooses_the_matches_of_all_its_rounds_and_no_others(club):
    club.upload("bob")
    club.settle()
    club.store.append(made.records())
    rounds = {each.id for each in club.started}
    own = [each for each in found(club) if each.tournament in rounds]
    assert len(rounds) > 1 and len(own) < len(found(club))
    assert found(club, "CLUB") == found(club, club.id, limit=7) == own
    assert found(club, "Club", round=2) == found(club, club.started[1].id)
    bobs = [each for each in own if any(player.name == "bob" for player in each.players)]
    assert bobs and found(club, "Club", bot="bob", limit=7) == bobs
    assert club.store.rulings.preview(Selector(tournament="Club", bot="bob")).matches == len(bobs)
    with pytest.raises(NotFound, match="did you mean 'Club'"):
        found(club, "Clubb")

    club.store.save_tournament(replace(club.started[0], id="c" * 32, name="club", league="", revision=0))
    assert found(club, "Club") == [] and found(club, club.id) == own


def test_a_private_leagues_name_is_unknown_to_outsiders(club):
    club.settle()
    club.store.rulings.publish("Club", Order(), undo=True)
    assert found(club, "Club", audience=Audience(league=club.id)) == found(club, "Club") != []
    for audience in PUBLIC, Audience(league="f" * 32):
        for typed in "club", "clubb", club.id:
            with pytest.raises(NotFound) as refusal:
                found(club, typed, audience=audience)
            assert "Club" not in str(refusal.value)
    with serving(local_backend(club.store)) as site:
        for path in "/matches", "/matches.csv", "/matches.jsonl":
            answer = site.get(f"{path}?tournament=club")
            assert answer.status == 404 and club.id not in answer.text


def test_pages_and_the_report_take_a_leagues_name_and_keep_a_running_round_sealed(club):
    ended = club.settle().matches
    club.upload("bob")
    club.advance()
    sealed = club.play(club.started[-1])
    backend = local_backend(club.store)
    with serving(backend) as site:
        listed = site.get("/matches?tournament=club").text
        assert f'href="/leagues/{club.id}"' in listed and "without the sealed matches" in listed
        assert len(site.get("/matches.csv?tournament=club").text.splitlines()) == 1 + len(found(club))
        records = site.get("/matches.jsonl?tournament=club")
        assert len(records.text.splitlines()) == ended
        assert "without-sealed" in records.headers["content-disposition"]
    report = report_page(backend, "club")
    assert "Matches to watch" in report and "ada" in report and 'href="/' not in report
    assert club.store.record(sealed).seed not in report


def test_a_round_stays_open_until_its_voided_match_is_played_again(club, monkeypatch):
    club.settle()
    disputed = found(club, "Club")[0]
    club.upload("ada", "second")
    later = time.time() + 60
    monkeypatch.setattr("time.time", lambda: later)
    club.store.rulings.void(Selector(tournament="Club", matches=(disputed.id,)), Order(reason="ours"), True)
    assert not club.advance().idle
    reopened = club.store.tournament(disputed.tournament)
    assert reopened.state == State.RUNNING and club.store.record(disputed.id).sealed
    assert set(disputed.players) <= {bot.player for bot in reopened.spec.entrants}


def test_matches_that_the_table_no_longer_counts_are_not_played_again(club):
    term = club.settle().matches
    club.close()
    club.advance()
    with pytest.raises(Conflict, match="no longer count"):
        club.store.rulings.preview(Selector(tournament="Club"), replay=True)
    final = club.settle().matches
    assert club.store.rulings.preview(Selector(tournament="Club"), replay=True).matches == final
    assert club.store.rulings.preview(Selector(tournament="Club")).matches == term + final
