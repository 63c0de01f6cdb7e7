"""Seeded terms of edits and rulings in any order, some of them made between two calls to the store."""

import random
from contextlib import closing, suppress
from functools import partial

import pytest

from showring.errors import Conflict
from showring.leagues.model import LeagueEdit
from showring.leagues.recount import recount
from showring.records.query import Query, every
from showring.records.rulings import Order, Selector
from showring.store.store import Store
from showring_engine.errors import InputError
from tests.services.leagues.test_deadline import BOB
from tests.services.leagues.test_rounds import Club, draw_rounds_from

INTERRUPTED = ("get", "entrants", "summary", "rounds", "publish", "begin_final", "add_round", "catch_up")


class Term(Club):
    def __init__(self, store, rng):
        super().__init__(store, target=150)
        self.upload("bob")
        self._rng, self._calls_left = rng, 0
        for name in INTERRUPTED:
            setattr(store.leagues, name, partial(self._counted, getattr(store.leagues, name)))

    def _counted(self, call, *arguments, **named):
        answer = call(*arguments, **named)
        self._calls_left -= 1
        if not self._calls_left:
            self.change()
        return answer

    def interrupted(self, work, within):
        """Do it, with a change after one of its first so many calls to the store."""
        self._calls_left = self._rng.randint(1, within)
        with suppress(Conflict):
            work()
        self._calls_left = 0

    def change(self):
        often = [self._void, partial(self._edit, target=self._rng.choice([150, 499, 500]))]
        seldom = [
            partial(self._edit, entrant="bob", closes_at=0),
            partial(self._edit, closes_at=0),
            partial(self._edit, limits={"move_time": self._rng.randint(2, 9)}),
            partial(self.leagues.remove, BOB, "copied"),
            partial(self.leagues.invite, "Club", ["bob"]),
            self.restart,
        ]
        with suppress(Conflict, InputError):
            self._rng.choice(4 * often + seldom)()

    def _edit(self, **change):
        self.leagues.edit("Club", LeagueEdit(**change))

    def _void(self):
        if latest := list(every(self.store.outcomes, Query("Club")))[-60:]:
            chosen = Selector(matches=(self._rng.choice(latest).id,))
            self.store.rulings.void(chosen, Order(reason="a fault"), replay=self._rng.random() < 0.7)

    def unended(self):
        return self.store.leagues.rounds(self.id, 0, unended=True)

    def is_final(self):
        """As it is shown. A table that is called so must be the one that all of its matches give."""
        view = self.leagues.show("Club")
        if view.final:
            fresh = recount(self.store, view.league)
            assert not self.unended() and not any(row.provisional for row in view.standings)
            assert (view.matches, places(view.standings)) == (fresh.matches, places(fresh.rows))
        return view.final


def places(rows):
    return [(row.bot, round(row.elo), row.place) for row in rows]


@pytest.mark.parametrize("seed", range(12, 16))  # Three of them widen the target during a replay.
def test_a_league_becomes_final_again_after_any_changes_and_never_too_soon(tmp_path, monkeypatch, seed):
    draw_rounds_from(rng := random.Random(seed), monkeypatch)
    with closing(Store.open(tmp_path)) as store:
        term = Term(store, rng)
        for _ in range(8):
            for _ in range(3):
                term.interrupted(term.change, within=12)
                term.is_final()
            for _ in range(40):
                term.close()
                term.interrupted(term.advance, within=80)
                if term.is_final():
                    break
                for each in term.unended():
                    if not each.replays:
                        term.play(each)
                    term.end(each)
            assert term.is_final()
