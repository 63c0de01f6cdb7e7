from contextlib import closing
from dataclasses import replace

import pytest

from showring.bots.entrants import enter
from showring.errors import Conflict
from showring.store.database import Database
from showring.store.store import Store
from showring.tournaments import organising
from showring.tournaments.model import BotLimits, Plan
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.services import made


@pytest.fixture
def store():
    with closing(Store(Database(None))) as store:
        yield store


def test_a_run_with_no_name_is_always_new_with_a_seed_of_128_random_bits(store):
    first, second = made.start(store), made.start(store)
    assert first.id != second.id
    assert first.spec.seed != second.spec.seed
    assert len(bytes.fromhex(first.spec.seed)) == 16


def test_a_name_resumes_with_its_stored_seed_and_order_in_any_letter_case(store):
    first = made.start(store, name="Spring cup")
    again = made.start(store, name="spring CUP", bots=["B=random", "a=random"])
    assert (again.id, again.name, again.spec) == (first.id, first.name, first.spec)


def test_bots_whose_names_differ_only_in_letter_case_resume_as_themselves(store):
    bots = ["Ada=random", "bob=random", "ada=greedy"]
    assert (
        made.start(store, name="cup", bots=bots).spec == made.start(store, name="cup", bots=bots[::-1]).spec
    )


def test_a_short_id_serves_as_a_name_but_a_name_that_only_starts_one_does_not(store):
    first = made.start(store)
    assert made.start(store, name=first.id[:8], deals=3).id == first.id
    assert made.start(store, name=first.id[:2]).id != first.id


def test_a_repeated_request_gets_the_same_tournament_and_does_not_undo_a_cancel(store):
    first = made.start(store, request_id="r")
    organising.cancel(store, first.id)
    again = made.start(store, request_id="r")
    assert (again.id, again.state) == (first.id, "cancelled")
    with pytest.raises(Conflict, match="request id"):
        made.start(store, request_id="r", deals=9)


@pytest.mark.parametrize(
    "change",
    [
        {"seed": "other"},
        {"bots": ["a=greedy", "b=random"]},
        {"bots": ["a=random", "c=random"]},
        {"setup": make_setup("fetch", 2)},
        {"deals": 1},
        {"format": "swiss"},
    ],
)
def test_a_name_cannot_go_on_with_anything_that_would_mix_results(store, change):
    first = made.start(store, name="cup", seed="x")
    with pytest.raises(Conflict, match=r"under another name$"):
        made.start(store, **{"name": "cup"} | change)
    assert store.tournament("cup") == first


@pytest.mark.parametrize("format", ["gauntlet", "duel"])
def test_the_first_bot_cannot_change_where_it_matters(store, format):
    made.start(store, name="cup", format=format)
    with pytest.raises(Conflict, match="its first bot is a"):
        made.start(store, name="cup", format=format, bots=["b=random", "a=random"])


def test_a_bot_added_to_a_complete_tournament_sets_it_running(store):
    first = store.save_tournament(replace(made.start(store, name="cup", deals=1), state="complete"))
    store.append(made.records(deals=1, tournament=first.id))
    assert made.start(store, name="cup", deals=1).state == "complete"
    assert made.start(store, name="cup", deals=2).state == "running"
    more = made.draft(["c=random", "a=random", "b=random"], name="cup")
    tournament, warnings = organising.start(store, more, enter(more.bots), on_server=False)
    assert (warnings, [bot.joined_after for bot in tournament.spec.entrants]) == ([], [0, 0, 2])
    assert (tournament.state, tournament.planned) == ("running", 12)


@pytest.mark.parametrize(
    "graded", [{"for_class": True}, {"seeded_from": "club", "plan": Plan("gauntlet", baselines=1)}]
)
def test_a_graded_run_is_refused_a_seed_whose_deals_have_been_played(store, graded):
    def start(**details):
        asked = replace(made.draft(**details), **graded)
        return organising.start(store, asked, enter(asked.bots), on_server=False)[0]

    first = start(name="practice", seed="seed")
    store.append(made.records(tournament=first.id))
    with pytest.raises(Conflict, match=r"'practice' has the same seed.*leave the seed out"):
        start(name="marks", seed="seed")
    assert [each.name for each in store.tournaments()] == ["practice"]
    assert start(name="practice", seed="seed").id == first.id
    assert start(name="marks").spec.seed != "seed"


@pytest.mark.parametrize(
    "change",
    [
        {"name": "x" * 65},
        {"name": "a\nb"},
        {"seed": "x" * 257},
        {"limits": BotLimits(move_time=0)},
        {"limits": BotLimits(time_bank=float("nan"))},
        {"limits": BotLimits(memory_mb=1)},
        {"limits": BotLimits(cores=-1)},
        {"limits": BotLimits(cores=1.5)},
        {"limits": BotLimits(helpers="expert")},
    ],
)
def test_input_past_a_limit_is_refused_before_anything_is_stored(store, change):
    asked = replace(made.draft(), **change)
    with pytest.raises(InputError):
        organising.start(store, asked, enter(asked.bots), on_server=False)
    assert store.tournaments() == []
