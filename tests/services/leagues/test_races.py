"""What is decided on a reading of the store must hold, whatever is stored between the reading and the act."""

import asyncio
import threading
from contextlib import aclosing, suppress

import pytest

from showring.callers import Caller, Right
from showring.errors import Conflict
from showring.leagues import rounds
from showring.leagues.model import LeagueEdit
from showring.records.query import Query, every
from showring.records.rulings import Order, Selector
from showring.server.tournament import league_feed
from showring.store import appending
from tests.services.leagues.test_deadline import BOB, whole
from tests.services.leagues.test_editing import accept
from tests.services.leagues.test_final import finalists
from tests.services.leagues.test_rounds import ADA, Club, club  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
def after(monkeypatch):
    """Has something happen once, as the next call of a function returns."""

    def arrange(owner, name, happening):
        function = getattr(owner, name)

        def interrupted(*arguments):
            monkeypatch.setattr(owner, name, function)
            answer = function(*arguments)
            happening()
            return answer

        monkeypatch.setattr(owner, name, interrupted)

    return arrange


@pytest.mark.parametrize(
    "edit",
    [LeagueEdit(entrant="bob", closes_at=0), LeagueEdit(closes_at=0), LeagueEdit(limits={"move_time": 2.5})],
    ids=["an extension", "opening again", "new limits"],
)
def test_no_round_of_a_final_starts_that_was_chosen_before_an_edit_discarded_matches(club, after, edit):
    club.upload("bob")
    club.close()
    club.advance(slots=0)
    after(rounds, "choose_rounds", lambda: club.leagues.edit("Club", edit))
    with suppress(Conflict):
        club.advance()
    assert club.started == []
    assert club.advance().playing


def test_no_match_joins_a_round_that_has_been_counted(club, after):
    club.advance()
    club.close()
    after(appending, "unscheduled", club.advance)
    assert club.submit(next(club.batches(first := club.started[0]))) == {"refused"}
    assert not list(every(club.store.outcomes, Query(first.id)))


def test_a_round_that_is_stopped_as_a_batch_lands_can_have_a_match_played_again(club, after, monkeypatch):
    monkeypatch.setattr(rounds, "_REPLACED_SECONDS", -1)
    club.advance()
    club.upload("ada", "second")
    batch = next(club.batches(first := club.started[0]))
    club.restart()
    after(club.store.leagues, "rounds", lambda: club.submit(batch))
    club.advance()
    stopped = club.store.tournament(first.id)
    assert (stopped.state, stopped.played, stopped.planned) == ("complete", len(batch), len(batch))
    club.store.rulings.void(Selector(matches=(batch[0].outcome.id,)), Order(reason="a fault"), replay=True)
    assert club.store.tournament(first.id).state == "running"


def test_a_table_from_before_a_removal_does_not_replace_the_corrected_one(club, after):
    club.upload("bob")
    club.advance()
    for each in club.started:
        club.play(each)
        club.end(each)
    after(rounds, "choose_rounds", lambda: club.leagues.remove(BOB, "copied"))
    shown = club.advance(slots=0)
    club.restart()
    assert shown.matches == club.advance(slots=0).matches


@pytest.mark.parametrize("club", [{"target": 150}], indirect=True)
@pytest.mark.parametrize("change", ["a removal", "a wider target"])
def test_no_recount_makes_a_table_final_while_one_of_its_rounds_is_played_again(club, change):
    club.upload("bob")
    club.close()
    assert club.settle().final
    match = next(iter(every(club.store.outcomes, Query(club.led_by("ada")[0].id))))
    club.store.rulings.void(Selector(matches=(match.id,)), Order(reason="a fault"), replay=True)
    if change == "a removal":
        club.leagues.remove(BOB, "copied")
    else:
        club.leagues.edit("Club", LeagueEdit(target=500))
    assert not club.leagues.show("Club").final


def test_finalists_are_refused_if_late_work_is_accepted_as_they_are_read(club, after):
    club.close()
    club.settle()
    sent = club.leagues.receive(BOB, whole("late"), by_operator=True)
    after(club.store.leagues, "get", lambda: accept(club, sent))
    with pytest.raises(Conflict, match="not final yet"):
        finalists(club)


def test_a_new_watcher_is_not_taken_back_to_before_its_first_news(club, after, monkeypatch):
    monkeypatch.setattr(league_feed, "_WATCH_SECONDS", 0.01)
    feed = league_feed.LeagueFeed(club.leagues)
    operator = Caller(role="operator", rights=~Right.NONE)
    held, freed = threading.Event(), threading.Event()

    async def verdicts_until(news, last):
        told = []
        while last not in told:
            told += [each.number for each in (await anext(news)).verdicts]
        return told

    async def run():
        async with aclosing(feed.news("Club", operator)) as old, aclosing(feed.news("Club", operator)) as new:
            await anext(old)
            after(club.store.leagues, "judged", lambda: held.set() or freed.wait(60))
            watching = asyncio.create_task(verdicts_until(old, 2))
            await asyncio.to_thread(held.wait, 60)
            club.upload("ada", "second")
            assert await verdicts_until(new, 2) == [2]
            watching_too = asyncio.create_task(verdicts_until(new, 3))
            await asyncio.sleep(0)
            freed.set()
            await watching
            club.upload("ada", "third")
            assert await watching_too == [3]

    asyncio.run(asyncio.wait_for(run(), 60))
