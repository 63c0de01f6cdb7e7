"""Private tournaments and leagues, and the seal and privacy of imported matches, on both databases."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

from showring.backend.access import seen_by
from showring.backend.local import local_backend
from showring.bots.entrants import enter
from showring.callers import Right
from showring.errors import Conflict, NotFound, Sealed
from showring.leagues.admission import new_league
from showring.leagues.model import LeagueDraft
from showring.records.audience import OPERATOR, PUBLIC, Audience
from showring.records.jsonl import export_line, parse_record
from showring.records.query import Query
from showring.records.rulings import Order
from showring.referee.batch import play_table
from showring.server.grpc.access import ROLES, Tokens
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments import organising
from showring.tournaments.model import BotLimits, State, Table
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.services import made

SECRET_SETUP = make_setup("fetch", 2, {"max_rounds": 2})


@pytest.fixture
def store(database_url):
    with closing(Store.open(database_url)) as store:
        yield store


@pytest.fixture
def elsewhere():
    with closing(Store(Database(None))) as store:
        yield store


def started(store, name, bots, setup=made.SHORT, **terms):
    draft = replace(made.draft(bots, setup, name=name, seed=name, request_id=name), **terms)
    return organising.start(store, draft, enter(bots), False)[0]


def held(store, name, bots, setup=made.SHORT, state=State.COMPLETE, **terms):
    tournament = started(store, name, bots, setup, **terms)
    records = play_table(tournament.id, tournament.spec, Table(0, (0, 1), range(2)))
    store.append([made.resealed(each, played_at=1)._replace(logs=()) for each in records])
    return store.save_tournament(replace(store.tournament(tournament.id), state=state))


def public(store, league=""):
    return seen_by(local_backend(store), Right.READ, league)


def carry(source, target):
    lines = map(export_line, source.records(Query()))
    receipts = local_backend(target).matches.submit([parse_record(each, json.loads(each)) for each in lines])
    return {receipt.status for receipt in receipts}


def answers(backend, secrets):
    """What each way of reading gives, or says in refusing. Times differ between logs, and are left out."""
    matches, tournaments = backend.matches, backend.tournaments

    def ids(outcomes):
        return [each.id for each in outcomes]

    def attempt(read, *arguments):
        try:
            return read(*arguments)
        except InputError as error:
            return type(error), str(error)

    reads = [
        lambda text: tournaments.get(text).id,
        lambda text: tournaments.standings(text).tournament,
        lambda text: matches.outcome(text).id,
        lambda text: matches.record(text).seed,
        lambda text: len(list(matches.replay(text, None, 0))),
        lambda text: backend.leagues.show(text).league.id,
        lambda text: ids(matches.outcomes(Query(tournament=text))),
        lambda text: ids(matches.outcomes(Query(pool=text))),
        lambda text: ids(matches.outcomes(Query(bot=text))),
        lambda text: ids(matches.outcomes(Query(bot=text, finish="lost", newest_first=True, limit=2))),
        lambda text: [each.outcome.id for each in matches.records_or_summaries(Query(bot=text))],
    ]
    return {
        "listed": (ids(tournaments.all()), ids(backend.leagues.all()), matches.pools()),
        "ladders": [tournaments.ladder(setup) for setup in (made.SHORT, SECRET_SETUP)],
        **{(number, text): attempt(read, text) for number, read in enumerate(reads) for text in secrets},
    }


def test_to_the_public_a_log_with_private_results_is_the_same_as_one_without(store, elsewhere):
    for log in store, elsewhere:
        held(log, "open cup", ("lovelace=random", "greedy"))
    graded = held(store, "marks", ("Lovelace=random", "greedy"), for_class=True)
    held(store, "resits", ("Hopper=random", "Turing=random"), SECRET_SETUP, for_class=True)
    league = new_league(LeagueDraft(name="seminar", setup=made.SHORT, limits=BotLimits()), 1)
    store.leagues.add(league)
    store.rulings.publish("seminar", Order(), undo=True)
    match = store.outcomes(Query("marks"))[0].id
    secrets = ["", "marks", "mark", "resit", graded.id, graded.id[:6], match, match[:8], SECRET_SETUP.digest]
    secrets += ["Lovelace", "Hopper", "hopper", "Hoper", "greedy", "seminar", "seminars", league.id]

    hidden, never_played = answers(public(store), secrets), answers(public(elsewhere), secrets)
    assert hidden == never_played

    owner = answers(local_backend(store), secrets)
    assert owner["ladders"] != hidden["ladders"]
    for name in "marks", "resits", "seminar":
        store.rulings.publish(name, Order())
    assert answers(public(store), secrets) == owner


def test_a_private_leagues_rounds_are_seen_by_its_own_entrants_alone(store):
    league = new_league(LeagueDraft(name="seminar", setup=made.SHORT, limits=BotLimits()), 1)
    store.leagues.add(league)
    model = started(store, "model", ("a=random", "b=random"))
    model = replace(model, spec=replace(model.spec, limits=league.limits))

    def play_round(number):
        new = replace(model, id=f"{number}" * 32, league=league.id, league_round=number, revision=0)
        store.append(made.records(tournament=store.leagues.add_round(new).id))

    play_round(1)
    assert len(public(store).matches.outcomes(Query())) == 4
    store.rulings.publish("Seminar", Order(), undo=True)
    play_round(2)
    for outsider in public(store), public(store, "0" * 32):
        assert outsider.matches.outcomes(Query()) == outsider.leagues.all() == []
        with pytest.raises(NotFound):
            outsider.tournaments.get("2" * 32)
    entrant = public(store, league.id)
    assert len(entrant.matches.outcomes(Query(bot="a"))) == 8
    assert entrant.leagues.show("seminar").league.private
    assert entrant.tournaments.get("2" * 32).private
    with pytest.raises(Conflict, match="name the league"):
        store.rulings.publish("2" * 32, Order())


@pytest.mark.parametrize(
    ("role", "visitor", "audience"),
    [
        ("engine", "", OPERATOR),
        ("engine", "public", PUBLIC),
        ("engine", "public seminar", Audience(league="seminar")),
        ("reader", "public seminar", PUBLIC),
        ("operator", "play 192.0.2.1", PUBLIC),
        ("operator", "read+private 127.0.0.1", OPERATOR),
        ("pages", "read+private 127.0.0.1", PUBLIC),
    ],
)
def test_calling_for_someone_else_never_shows_more_than_the_token_may_see(role, visitor, audience):
    tokens = Tokens({each: each * 8 for each in ROLES})
    caller = tokens.admit("/showring.v1.MatchLogService/GetMatch", f"Bearer {role * 8}", visitor)
    assert caller.audience == audience


def test_only_the_operator_is_told_who_played_a_match(store):
    [record] = [made.resealed(made.forfeited(), worker="lab-7-1234")]
    store.append([record])
    for backend, worker in (local_backend(store), "lab-7-1234"), (public(store), ""):
        matches, match = backend.matches, record.outcome.id
        outcomes = [matches.outcome(match), matches.record(match).outcome, next(matches.watch(Query()))]
        outcomes += [*matches.outcomes(Query(bot="ada")), next(matches.records(Query())).outcome]
        assert {each.worker for each in outcomes} == {worker}


def test_a_graded_tournament_is_private_until_published_and_again_when_someone_joins(store):
    def run(*bots, **terms):
        draft = replace(made.draft(bots, name="marks"), for_class=True, **terms)
        return organising.start(store, draft, enter(bots), False)[0].private

    pair = "a=random", "b=random"
    assert run(*pair)
    stale = store.tournament("marks")
    store.rulings.publish("marks", Order())
    assert not store.save_tournament(stale).private
    assert not run(*pair)
    assert run(*pair, "late=random")
    assert not run(*pair, "late=random", public=True)


def test_a_match_imported_sealed_stays_so_until_an_unsealed_copy_comes(store, elsewhere):
    tournament = held(elsewhere, "cup", ("a=random", "b=random"), state=State.CANCELLED)
    match = elsewhere.outcomes(Query())[0].id
    for status in "stored", "duplicate":
        assert carry(elsewhere, store) == {status}
        with pytest.raises(Sealed):
            public(store).matches.record(match)
    assert all(json.loads(export_line(each))["sealed"] for each in store.records(Query()))

    stale = list(elsewhere.records(Query()))
    elsewhere.save_tournament(replace(tournament, state=State.COMPLETE))
    assert carry(elsewhere, store) == {"duplicate"}
    store.append(stale)
    assert len(list(public(store).matches.records(Query()))) == 4


def test_publishing_opens_the_matches_that_were_imported_sealed(store, elsewhere):
    held(elsewhere, "cup", ("a=random", "b=random"), state=State.CANCELLED)
    carry(elsewhere, store)
    assert list(public(store).matches.records(Query())) == []
    assert store.rulings.publish("cup", Order()).matches == 4
    assert len(list(public(store).matches.records(Query()))) == 4


def test_a_sealed_copy_of_a_match_of_this_logs_own_tournament_opens_with_it(store):
    tournament = started(store, "cup", ("a=random", "b=random"))
    records = play_table(tournament.id, tournament.spec, Table(0, (0, 1), range(2)))
    store.append_scheduled([each._replace(sealed=True) for each in records])
    store.save_tournament(replace(tournament, state=State.COMPLETE))
    assert len(list(public(store).matches.records(Query()))) == 4


@pytest.mark.parametrize("some_came_before", [False, True])
def test_private_matches_stay_private_wherever_they_are_imported(store, elsewhere, some_came_before):
    held(elsewhere, "marks", ("Hopper=random", "greedy"), for_class=True)
    backend = public(store)
    if some_came_before:
        store.append([next(elsewhere.records(Query()))._replace(private=False)])
        assert backend.tournaments.ladder(made.SHORT)
    carry(elsewhere, store)
    assert store.tournament("marks").played == 4
    assert backend.tournaments.all() == backend.matches.outcomes(Query()) == []
    assert backend.tournaments.ladder(made.SHORT) == []
