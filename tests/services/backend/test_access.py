import secrets
from contextlib import closing
from dataclasses import replace

import pytest

from showring.backend.access import seen_by
from showring.backend.local import local_backend
from showring.bots.entrants import enter
from showring.callers import Right
from showring.errors import Sealed
from showring.live.creation import MatchRequest, SeatRequest
from showring.records.query import Query
from showring.referee.batch import play_table
from showring.store.store import Store
from showring.tournaments import organising
from showring.tournaments.model import State, Table
from showring.tournaments.seal import DealsInUse
from showring.web.report import report_page
from tests.services import made


def test_deals_added_during_a_slow_download_stay_sealed(tmp_path):
    with closing(Store.open(tmp_path)) as store:
        tournament = store.save_tournament(replace(made.start(store), state="complete"))
        records = made.records(deals=120, tournament=tournament.id)
        store.append(records[:200])
        download = seen_by(local_backend(store), Right.READ).matches.records(Query())
        next(download)
        store.save_tournament(replace(tournament, state="running"))
        store.append(records[200:])
        assert max(record.outcome.deal for record in download) == 99


@pytest.fixture
def store(database_url):
    with closing(Store.open(database_url)) as store:
        yield store


def finished(store, **details):
    tournament = made.start(store, **details)
    store.append(play_table(tournament.id, tournament.spec, Table(0, (0, 1), range(2))))
    return complete(store, tournament)


def complete(store, tournament):
    return store.save_tournament(replace(store.tournament(tournament.id), state=State.COMPLETE))


def readable(store):
    """The ids that a reader gets whole. Every way of reading must agree."""
    matches = seen_by(local_backend(store), Right.READ).matches
    whole = {record.outcome.id for record in matches.records(Query())}
    everything = list(matches.records_or_summaries(Query()))
    assert [record.outcome for record in everything] == store.outcomes(Query())
    for record in everything:
        match = record.outcome.id
        if match in whole:
            assert matches.record(match) == record
            continue
        assert (record.seed, record.actions, record.checksum, record.sealed) == ("", b"", "", True)
        with pytest.raises(Sealed):
            matches.record(match)
        with pytest.raises(Sealed):
            matches.replay(match, None, 0)
    return whole


def live_match(backend, seed):
    """A seat's token in a new match on this seed."""
    clients = (SeatRequest("ada", is_bot=False), SeatRequest("bob", is_bot=False))
    _, tickets = backend.live.create(MatchRequest(made.SHORT, clients, True, 0, seed), secrets.token_hex(16))
    return tickets[0][1]


@pytest.mark.parametrize("state", [State.RUNNING, State.CANCELLED, State.FAILED, State.INTERRUPTED])
def test_every_match_on_an_unfinished_tournaments_deals_is_sealed_however_it_came(store, state):
    finished(store, seed="another")
    unrelated = readable(store)
    practice = finished(store, seed="seed", name="practice", bots=("greedy", "random"))
    store.append(made.records())  # Imported, from a tournament elsewhere with the same seed.
    with closing(local_backend(store)) as backend:
        for seed in ("seed", made.records()[-1].seed):
            backend.live.resign(live_match(backend, seed))
    before = readable(store)
    assert len(before) == 14 and "<details" in report_page(local_backend(store), practice.id)
    final, warnings = organising.start(store, made.draft(seed="seed"), enter(made.draft().bots), False)
    assert "'practice' has the same seed" in warnings[0]
    store.save_tournament(replace(final, state=state))
    assert readable(store) == unrelated
    assert "Replays are sealed" in report_page(local_backend(store), practice.id)
    complete(store, final)
    assert readable(store) == before


def test_matches_on_the_seed_of_an_open_live_match_are_sealed_until_it_ends(store):
    with closing(local_backend(store)) as backend:
        first, second = live_match(backend, "shared"), live_match(backend, "shared")
        backend.live.resign(first)
        assert readable(store) == set()
        backend.live.resign(second)
        assert len(readable(store)) == 2


def test_a_branch_of_a_published_match_seals_nothing():
    def seals(position, *live, **changes):
        record = made.resealed(made.forfeited(), position=position, **changes)
        return DealsInUse({}, [(record.seed, published) for published in live]).seals(record)

    assert [seals(position, 5) for position in (4, 5, 6)] == [False, False, False]
    assert not seals(6, 5, tournament="1" * 32)
    assert seals(4, 5, 0) and seals(4, 0, 5)
