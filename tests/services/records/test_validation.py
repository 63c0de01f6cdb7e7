import pytest
from hypothesis import given
from hypothesis import strategies as st

from showring.records.model import BotLog, Clock, Forfeit, Player, make_record, result_of
from showring.records.validation import Receipt, admit, fault_in
from showring_engine.playout import pack, replay, unpack
from showring_engine.setups import make_setup
from tests.services import made

RECORD = made.records()[0]
ACTIONS = unpack(RECORD.actions)


def with_actions(actions, record=RECORD):
    return make_record(record.outcome._replace(steps=len(actions)), record.seed, pack(actions))


def test_played_and_forfeited_matches_are_valid():
    assert fault_in(RECORD) == fault_in(made.forfeited()) == ""


def test_an_illegal_move_is_refused_with_its_step_and_reason():
    stop = made.SHORT.rules.parse_action("stop")
    assert fault_in(with_actions([ACTIONS[0], stop, *ACTIONS[2:]])).startswith("step 1: stop: ")


@pytest.mark.parametrize(
    ("change", "said"),
    [({"ranks": (2, 2)}, "ranks"), ({"scores": (9, 0)}, "scores"), ({"ending": "won"}, "ending")],
)
def test_a_false_result_is_refused_even_with_a_checksum_that_agrees(change, said):
    false = made.resealed(RECORD, result=RECORD.outcome.result._replace(**change))
    assert fault_in(false).startswith(f"step {len(ACTIONS)}: the result gives {said}")


def test_a_match_cannot_stop_early_or_run_on():
    assert "is not over" in fault_in(with_actions(ACTIONS[:-1]))
    assert fault_in(with_actions([*ACTIONS, 0])).startswith(f"step {len(ACTIONS)}: ")
    assert "already ended by forfeit" in fault_in(with_actions(ACTIONS[:2], made.forfeited()))


@pytest.mark.parametrize(
    "forfeits",
    [
        [(1, 1, "timeout")],
        [(0, 2, "crash")],
        [(0, -1, "crash")],
        [(2, 1, "resigned")],
        [(0, 1, "boredom")],
        [(0, 1, "crash"), (0, 1, "crash")],
        [(0, 1, "crash"), (1, 1, "resigned")],
    ],
)
def test_a_forfeit_that_could_not_have_happened_is_refused(forfeits):
    assert "forfeit" in fault_in(
        made.resealed(made.forfeited(), forfeits=tuple(Forfeit(*each) for each in forfeits))
    )


@pytest.mark.parametrize(
    "change",
    [
        {"id": "x"},
        {"tournament": "cup"},
        {"players": (Player("a", "1"),)},
        {"players": (Player("a/b", "1"), Player("b", "1"))},
        {"players": (Player("a\x1b[2J", "1"), Player("b", "1"))},
        {"players": (Player("a" * 65, "1"), Player("b", "1"))},
        {"players": (Player("a", ""), Player("b", "1"))},
        {"clocks": (Clock(1, -1, 0), Clock(0, 0, 0))},
        {"clocks": (Clock(1, 1 << 70, 0), Clock(0, 0, 0))},
        {"deal": 1 << 31},
        {"played_at": 1 << 60},
        {"steps": 1},
    ],
)
def test_a_header_that_could_not_be_stored_or_shown_is_refused(change):
    assert fault_in(made.resealed(RECORD, **change))


@pytest.mark.parametrize(
    "logs", [[(5, "", "")], [(0, "", "x" * 4001)], [(0, "\0", "")], [(0, "", ""), (0, "", "")]]
)
def test_a_log_that_could_not_be_stored_is_refused(logs):
    assert "log" in fault_in(RECORD._replace(logs=tuple(BotLog(*log) for log in logs)))


@given(st.integers(0, len(RECORD.actions) - 1), st.integers(1, 255))
def test_any_changed_byte_of_the_actions_is_caught(place, flip):
    changed = bytearray(RECORD.actions)
    changed[place] ^= flip
    assert fault_in(RECORD._replace(actions=bytes(changed)))


def test_the_rest_of_a_batch_is_kept():
    first, second, third, _ = made.records()
    kept = []

    def append(valid):
        kept.extend(valid)
        return [Receipt(record.outcome.id, "stored") for record in valid]

    receipts = admit([first, second._replace(seed="other"), third], append)
    assert [receipt.status for receipt in receipts] == ["stored", "refused", "stored"]
    assert kept == [first, third]


def test_forfeits_rank_below_all_who_stayed_and_the_earliest_lowest():
    record = made.records(["greedy"] * 4, make_setup("fetch", 4), deals=1)[0]
    state = record.outcome.setup.rules.start(record.seed)
    replay(state, unpack(record.actions), 0, record.outcome.steps)
    winner = record.outcome.result.ranks.index(1)
    other = (winner + 1) % 4
    result = result_of(state, [Forfeit(winner, 0, "crash"), Forfeit(other, 5, "crash")])
    assert (result.ranks[winner], result.ranks[other], result.ending) == (4, 3, "won")
    assert min(result.ranks) == 1
    assert result.scores == record.outcome.result.scores
