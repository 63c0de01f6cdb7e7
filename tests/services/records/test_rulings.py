"""Rulings on both databases, checked against logs that never held what was voided."""

import json
import random
import time
from contextlib import closing
from dataclasses import replace

import pytest

from showring.backend.local import local_backend
from showring.bots.entrants import enter
from showring.errors import Conflict, NotFound
from showring.records.jsonl import export_line, parse_record
from showring.records.model import VERDICT, BotLog, Forfeit, placing_of
from showring.records.query import Query
from showring.records.rulings import Order, Selector
from showring.referee.batch import play_table
from showring.server.queue.ladders import Ladders
from showring.server.queue.leases import connect
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments import organising
from showring.tournaments.labelling import labelled
from showring.tournaments.model import State
from showring.tournaments.schedules import schedule_for
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.services import made
from tests.system.stack import redis_server

POOL = make_setup("fetch", 2, {"max_rounds": 8})
BOTS = ("a=greedy", "b=random", "c=random")
NOON = 1_700_000_000


@pytest.fixture
def store(database_url):
    with closing(Store.open(database_url)) as store:
        yield store


@pytest.fixture
def memory():
    with closing(Store(Database(None))) as store:
        yield store


@pytest.fixture(scope="module")
def redis(programs):
    with redis_server() as server, connect(server.url) as client:
        yield client


def void(store, replay=False, **tests):
    return store.rulings.void(Selector(**tests), Order(reason="a test"), replay)


def play(store, tournament, worker="w-1"):
    """Play all that the tournament lacks, as a coordinator and a worker would."""
    while True:
        tournament, schedule = store.tournament(tournament.id), schedule_for(tournament.spec)
        for outcome in store.outcomes(Query(tournament.id)):
            schedule.add_page([placing_of(outcome)])
        if schedule.complete:
            return store.save_tournament(replace(tournament, state=State.COMPLETE, planned=schedule.planned))
        for table in schedule.open_tables():
            played = play_table(tournament.id, tournament.spec, table)
            receipts = store.append(labelled(played, tournament, worker, store.rulings))
            assert {receipt.status for receipt in receipts} == {"stored"}


def cup(store, **plan):
    return play(store, made.start(store, **{"bots": BOTS, "setup": POOL, "seed": "s"} | plan))


def figures(standings):
    rows = tuple(replace(row, mean_move_ms=0, longest_move_ms=0) for row in standings.standings)
    return replace(standings, standings=rows, notes=())


def through_a_file(records):
    return [parse_record(line, json.loads(line)) for line in map(export_line, records)]


def a_season():
    """Two tournaments and some forfeits, over two versions of a bot, three workers and several hours."""
    records = [
        *made.records(("a=greedy", "b=random"), POOL, 6),
        *made.records(("a=random", "c=random"), POOL, 4)[1:],
    ]
    records += made.records(("b=random", "c=greedy"), POOL, 5, tournament="2" * 32)
    records += [
        made.forfeited(f"{number:032x}", names, reason)
        for number, (names, reason) in enumerate(
            [(("a", "b"), "timeout"), (("b", "a"), "timeout"), (("a", "c"), "crash"), (("c", "b"), "illegal")]
        )
    ]
    rng = random.Random(0)
    rng.shuffle(records)
    return [
        made.resealed(record, played_at=NOON + 600 * at, worker=rng.choice(["x-01", "x-02", "y-01"]))
        for at, record in enumerate(records)
    ]


def any_choice(rng, outcomes):
    """A selector, with the ids that it should choose, worked out the slow way."""
    model, time = rng.choice(outcomes), NOON + 600 * rng.randrange(len(outcomes))
    name, version, _ = rng.choice(model.players)
    ids, reason = [each.id for each in rng.sample(outcomes, 4)], rng.choice(["timeout", "crash"])
    kinds = [
        ({"matches": tuple(ids)}, lambda each: each.id in ids),
        ({"tournament": "2"}, lambda each: each.tournament == "2" * 32),
        ({"bot": name}, lambda each: name in [player.name for player in each.players]),
        ({"bot": f"{name}@{version}"}, lambda each: (name, version) in [p[:2] for p in each.players]),
        ({"worker": model.worker}, lambda each: each.worker == model.worker),
        ({"worker": "X"}, lambda each: each.worker.startswith("x-")),
        ({"forfeit": reason}, lambda each: reason in [forfeit.reason for forfeit in each.forfeits]),
        (
            {"forfeit": "timeout", "bot": "a"},
            lambda each: ("a", "timeout") in [(each.players[f.seat].name, f.reason) for f in each.forfeits],
        ),
    ]
    times = [
        ({}, lambda each: True),
        ({"since": time}, lambda each: each.played_at >= time),
        ({"until": time}, lambda each: each.played_at < time),
    ]
    (tests, fits), (span, within) = rng.choice(kinds), rng.choice(times)
    return tests | span, {each.id for each in outcomes if fits(each) and within(each)}


@pytest.mark.slow
def test_after_any_voids_and_undos_all_is_as_if_the_matches_were_never_played(store, redis, database_url):
    rng, season, standing, kinds = random.Random(database_url[:6]), a_season(), {}, set()
    redis.flushall()
    backend, ladders = local_backend(store), Ladders(redis, store, 16)
    for step in range(20):
        held = season[: 22 + step]  # Matches keep arriving between the rulings.
        store.append(held)
        tests, chosen = any_choice(rng, [record.outcome for record in held])
        if standing and rng.random() < 0.45:
            number = rng.choice(list(standing))
            restored = standing.pop(number).difference(*standing.values())
            assert store.rulings.undo(number, Order()).matches == len(restored)
            kinds.add("undo")
        elif chosen:
            ruling = void(store, **tests)
            assert ruling.matches == len(chosen)
            standing[ruling.number] = chosen
            kinds.add("void")
        else:
            with pytest.raises(NotFound):
                void(store, **tests)
        voided = set().union(*standing.values())
        assert {each.id for each in store.outcomes(Query()) if each.voided} == voided
        with closing(local_backend(Store(Database(None)))) as never:
            never.matches.submit([record for record in held if record.outcome.id not in voided])
            for pool in (POOL, made.SHORT):
                expected = never.tournaments.ladder(pool)
                assert backend.tournaments.ladder(pool) == ladders.read(pool) == expected
                ladders.advance()
                assert (ladders.lag(), ladders.read(pool)) == (0, expected)
            left = {each.id for each in never.tournaments.all()}
            for tournament in ("1" * 32, "2" * 32):
                standings = backend.tournaments.standings(tournament)
                if tournament in left:
                    assert figures(standings) == figures(never.tournaments.standings(tournament))
                else:
                    assert standings.matches == 0
    assert kinds == {"void", "undo"}


def test_whatever_is_replayed_and_undone_each_planned_match_counts_once(store):
    rng, tournament, open_rulings = random.Random(1), cup(store), []
    backend = local_backend(store)
    first = figures(backend.tournaments.standings(tournament.id))
    for _ in range(14):
        if open_rulings and rng.random() < 0.4:
            store.rulings.undo(open_rulings.pop(rng.randrange(len(open_rulings))), Order())
        elif counting := [each.id for each in store.outcomes(Query()) if each.counts]:
            ids = tuple(rng.choices(counting, k=4))
            open_rulings.append(void(store, replay=True, matches=ids).number)
        if rng.random() < 0.6:
            assert play(store, tournament).played == tournament.planned
            assert figures(backend.tournaments.standings(tournament.id)) == first
        counting = [(each.deal, each.players) for each in store.outcomes(Query()) if each.counts]
        now = store.tournament(tournament.id)
        assert len(counting) == len(set(counting)) == now.played
        assert (now.state == State.COMPLETE) == (now.played == now.planned)
    assert len(store.outcomes(Query())) > tournament.planned + 8


def test_a_replay_that_arrives_after_its_ruling_was_undone_is_not_stored(store):
    tournament = cup(store)
    originals = list(store.records(Query()))[:2]
    ruling = void(store, replay=True, matches=(originals[0].outcome.id,))
    [late] = labelled(originals, store.tournament(tournament.id), "w-2", store.rulings)
    store.rulings.undo(ruling.number, Order())
    assert store.append([late])[0].status in ("conflict", "refused")
    assert (store.tournament(tournament.id).state, len(store.outcomes(Query()))) == ("complete", 12)


def test_a_replay_does_not_bring_back_a_disqualified_bot(memory):
    tournament = cup(memory)
    void(memory, bot="c")
    with pytest.raises(Conflict, match="undo that ruling first"):
        void(memory, replay=True, bot="c")
    assert void(memory, replay=True, bot="a").matches == 4
    play(memory, tournament)
    assert {rating.bot for rating in local_backend(memory).tournaments.ladder(POOL)} == {"a", "b"}


def test_a_voided_match_is_not_played_again_and_pairings_stand(memory):
    tournament = cup(memory, bots=(*BOTS, "d=random"), format="swiss", rounds=3)
    before = memory.outcomes(Query())
    with pytest.raises(Conflict, match="is a swiss"):
        void(memory, replay=True, bot="a")
    void(memory, bot="a")
    assert play(memory, tournament).played == len(before) == len(memory.outcomes(Query()))
    standings = local_backend(memory).tournaments.standings(tournament.id)
    assert [(row.bot, row.matches, row.format_result) for row in standings.standings[3:]] == [("a", 0, "")]
    assert "12 voided matches are left out." in standings.notes


def test_a_duel_is_judged_again_on_the_deals_that_are_left(memory):
    tournament = cup(memory, bots=BOTS[:2], setup=make_setup("fetch", 2), format="duel", deals=200, elo1=100)
    backend = local_backend(memory)
    assert backend.tournaments.standings(tournament.id).duel.verdict == "better"
    void(memory, matches=tuple(each.id for each in memory.outcomes(Query())[5:]))
    duel = backend.tournaments.standings(tournament.id).duel
    assert (duel.verdict, duel.deals) == ("undecided", 2)
    void(memory, tournament=tournament.id)
    assert backend.tournaments.standings(tournament.id).duel.deals == 0


def test_marks_and_workers_survive_export_and_import(store, memory):
    tournament = cup(memory)
    early = through_a_file(memory.records(Query()))
    void(memory, replay=True, bot="a")
    play(memory, tournament, "w-2")
    memory.rulings.void(Selector(bot="c"), Order(reason="Zoë's <b>"))
    exported, backend = through_a_file(memory.records(Query())), local_backend(store)
    backend.matches.submit(early[:6])
    backend.tournaments.standings(tournament.id)  # So that there is a cache to go stale.
    for _ in range(2):
        assert {receipt.status for receipt in backend.matches.submit(exported)} <= {"stored", "duplicate"}
        assert store.outcomes(Query()) == memory.outcomes(Query())
        assert [ruling.kind for ruling in store.rulings.all()] == ["import", "import"]
    assert backend.tournaments.standings(tournament.id).matches == 4
    store.rulings.undo(2, Order())
    marks = store.outcomes(Query())
    backend.matches.submit(exported)
    assert store.outcomes(Query()) == marks != memory.outcomes(Query())


def test_a_void_takes_only_what_its_preview_showed_and_a_retry_makes_no_second_ruling(store):
    store.append(made.records())
    selector, order = Selector(bot="a"), Order(reason="late")
    preview = store.rulings.preview(selector)
    store.append(made.records(tournament="2" * 32))
    first, second = (store.rulings.void(selector, order, up_to=preview.last_position) for _ in range(2))
    assert first == second
    assert (first.matches, preview.matches, store.rulings.latest()) == (4, 4, 1)


def test_any_ruling_whose_answer_was_lost_can_be_asked_for_again(memory):
    tournament, rulings = cup(memory), memory.rulings
    for number, rule in enumerate(
        (
            lambda order: rulings.void(Selector(bot="a"), order, replay=True),
            lambda order: rulings.undo(1, order),
            lambda order: rulings.void(Selector(bot="a"), order),
            lambda order: rulings.delete(tournament.id, order),
        ),
        1,
    ):
        order = Order(reason="a test")
        assert rule(order) == rule(order) and rulings.latest() == number


def test_a_deleted_tournament_leaves_no_match_and_its_positions_are_not_used_again(store):
    store.append(made.records(setup=POOL))
    backend = local_backend(store)
    ladder = backend.tournaments.ladder(POOL)
    logged = made.resealed(made.forfeited(), setup=made.SHORT, tournament="2" * 32)
    store.append([logged])
    tournament = cup(store)
    records = list(store.records(Query(tournament.id)))
    void(store, bot="c")
    assert backend.tournaments.ladder(POOL) != ladder
    assert [store.rulings.delete(each, Order()).matches for each in (tournament.id, "2" * 32)] == [12, 1]
    assert backend.tournaments.ladder(POOL) == ladder
    assert ([each.id for each in store.tournaments()], store.pools()) == (["1" * 32], [POOL])
    with store._database.reading() as connection:
        for table in ("matches", "finishes", "bot_logs", "voids"):
            assert not connection.exec_driver_sql(f"SELECT * FROM {table} WHERE position > 4").all()
    late = made.resealed(records[0], played_at=int(time.time()) + 5)
    assert store.append([late])[0][1:] == ("conflict", "its tournament was deleted")
    store.append(records)  # An export from before the deletion can still be imported.
    assert [each.position for each in store.outcomes(Query())] == [1, 2, 3, 4, *range(18, 30)]


def test_what_cannot_be_done_is_refused_with_its_cause(memory):
    running = made.start(memory)
    memory.append([*made.records(), made.forfeited()])
    void(memory, bot="a")
    memory.rulings.undo(1, Order())
    memory.rulings.delete("1" * 32, Order())
    refusals = {
        "is running; cancel it first": lambda: memory.rulings.delete(running.id, Order()),
        "say which tournament": lambda: memory.rulings.delete(" ", Order()),
        "already undone, by ruling 2": lambda: memory.rulings.undo(1, Order()),
        "itself an undo": lambda: memory.rulings.undo(2, Order()),
        "cannot be undone": lambda: memory.rulings.undo(3, Order()),
        "no ruling 4": lambda: memory.rulings.undo(4, Order()),
        "say what to void": lambda: void(memory),
        "reason is empty": lambda: memory.rulings.void(Selector(bot="ada"), Order()),
        "control character": lambda: Order(reason="\x1b[2J"),
        "did you mean 'timeout'": lambda: void(memory, forfeit="timout"),
        "must come before": lambda: void(memory, since=5, until=5),
        "version of ada": lambda: void(memory, bot="ada@9"),
        "worker": lambda: void(memory, worker="w"),
        "in no tournament": lambda: void(memory, replay=True, bot="ada"),
    }
    for words, attempt in refusals.items():
        with pytest.raises(InputError, match=words):
            attempt()
    assert memory.rulings.latest() == 3


@pytest.mark.parametrize("spec", ["grpc:127.0.0.1:1", "connected:far"])
def test_a_bot_that_could_remember_a_deal_is_never_given_it_again(store, spec):
    asked = made.draft(BOTS, POOL)
    *local, last = enter(BOTS)
    far = replace(last, spec=spec, remote=True)
    started, _ = organising.start(store, asked, (*local, far), on_server=False)
    stand_in = replace(started.spec.entrants[2], spec=last.spec)  # It plays here, under the same name.
    for table in schedule_for(started.spec).open_tables():
        played = play_table(started.id, replace(started.spec, entrants=(*local, stand_in)), table)
        assert {receipt.status for receipt in store.append(played)} == {"stored"}

    for tests in ({"tournament": started.id}, {"bot": "a"}, {"bot": "c"}):
        with pytest.raises(Conflict, match=r"matches of 'c' cannot be played again.*raise the"):
            void(store, replay=True, **tests)
    assert store.rulings.all() == []
    assert void(store, bot="c").matches == 8
    assert void(store, replay=True, tournament=started.id).matches == 4


def started_with_one_table(store, **plan):
    """A tournament of three, in which only a and b have met."""
    tournament = made.start(store, bots=BOTS, setup=POOL, **plan)
    table = next(each for each in schedule_for(tournament.spec).open_tables() if set(each.bots) == {0, 1})
    store.append(play_table(tournament.id, tournament.spec, table))
    return tournament


def voided_pairs(store, tournament):
    voided = [each for each in store.outcomes(Query(tournament.id)) if each.voided]
    return sorted("".join(sorted(player.name for player in each.players)) for each in voided)


def test_a_ruling_by_bot_covers_its_later_matches_where_it_touched_until_it_is_undone(store):
    backend, tournament = local_backend(store), started_with_one_table(store, name="cup")
    ruling = void(store, bot="a")
    backend.tournaments.standings(tournament.id)  # So that there is a cache to go stale.
    other = started_with_one_table(store, name="other")
    void(store, matches=(store.outcomes(Query(other.id))[0].id,))
    play(store, tournament)
    play(store, other)
    assert voided_pairs(store, tournament) == ["ab"] * 4 + ["ac"] * 4
    assert voided_pairs(store, other) == ["ab"]
    assert store.rulings.all()[0].matches == 8
    standings = backend.tournaments.standings(tournament.id).standings
    assert {row.bot: row.matches for row in standings} == {"a": 0, "b": 4, "c": 4}
    assert store.rulings.undo(ruling.number, Order()).matches == 8
    play(store, made.start(store, bots=BOTS, setup=POOL, name="cup", deals=3))
    assert (voided_pairs(store, tournament), len(store.outcomes(Query(tournament.id)))) == ([], 18)


def test_a_ruling_by_bot_covers_the_matches_that_came_while_it_was_being_confirmed(store):
    tournament, selector = started_with_one_table(store, name="cup"), Selector(bot="a", tournament="cup")
    preview = store.rulings.preview(selector)
    play(store, tournament)
    assert store.rulings.void(selector, Order(reason="late"), up_to=preview.last_position).matches == 8


@pytest.mark.parametrize(
    ("replay", "tests"), [(True, {}), (False, {"since": 0}), (False, {"until": 1 << 36})]
)
def test_a_narrower_ruling_leaves_a_bots_later_matches_to_count(memory, replay, tests):
    tournament = started_with_one_table(memory)
    void(memory, replay, bot="a", **tests)
    play(memory, tournament)
    assert voided_pairs(memory, tournament) == ["ab"] * 4


@pytest.mark.parametrize(
    ("on_server", "reason", "said", "voided"),
    [
        (True, "startup", "could not be built, as its build command failed.", True),
        (False, "startup", "could not be built, as its build command failed.", False),
        (True, "startup", f"answered hello with '{VERDICT}could not be built' instead of 'ready'.", False),
        (True, "illegal", "could not be built", False),
    ],
)
def test_a_server_voids_for_a_failed_build_but_not_on_a_bots_word(store, on_server, reason, said, voided):
    tournament = made.start(store, on_server, bots=BOTS[:2], setup=POOL)
    table = next(iter(schedule_for(tournament.spec).open_tables()))
    record = made.resealed(
        play_table(tournament.id, tournament.spec, table)[0], forfeits=(Forfeit(0, 0, reason),)
    )
    log = BotLog(0, "", f"{VERDICT}could not be built\n{VERDICT}{said}")
    store.append([record._replace(logs=(log,))])
    assert [bool(each.voided) for each in store.outcomes(Query())] == [voided]
