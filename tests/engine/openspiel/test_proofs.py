"""Analysis and `expert` beside answers that are found another way, on OpenSpiel's own states."""

import random
from functools import cache

import pytest

from showring_engine.analysis import analyse_match, analyse_position
from showring_engine.analysis.decisions import judge
from showring_engine.bots import built_in
from showring_engine.setups import make_setup


def rules_of(game):
    return make_setup(f"openspiel/{game}", 2, {"opening_moves": 0}).rules


def after(rules, actions):
    state = rules.start("x")
    for action in actions:
        state.apply(action)
    return state


def positions(rules, matches):
    """Those of some matches played at random."""
    rng = random.Random(7)
    for _ in range(matches):
        state = rules.start("x")
        while state.to_act() is not None:
            yield state.clone()
            state.apply(rng.choice(state.legal_actions()))


class Solved:
    """A position of tic-tac-toe, which is the same however it was reached."""

    def __init__(self, position):
        self.position = position

    def __hash__(self):
        return hash(str(self.position))

    def __eq__(self, other):
        return str(self.position) == str(other.position)


@cache
def first_seats_result(solved):
    position = solved.position
    if position.is_terminal():
        return position.returns()[0]
    results = [first_seats_result(Solved(position.child(action))) for action in position.legal_actions()]
    return min(results) if position.current_player() else max(results)


def loses_in_one(position, action):
    reply = position.child(action)
    return not reply.is_terminal() and any(
        reply.child(answer).returns()[reply.current_player()] > 0 for answer in reply.legal_actions()
    )


@pytest.mark.slow
def test_in_tic_tac_toe_no_perfect_move_is_marked_and_a_mark_names_a_perfect_one():
    marked = perfect = 0
    for state in {str(each.position): each for each in positions(rules_of("tic_tac_toe"), 12)}.values():
        result = first_seats_result(Solved(state.position))
        keeps = {
            a for a in state.legal_actions() if first_seats_result(Solved(state.position.child(a))) == result
        }
        for action in state.legal_actions():
            verdict = judge(state, action)
            if action in keeps:
                assert (verdict.mistake, verdict.loss, verdict.best) == (False, 0, action)
                perfect += 1
            elif verdict.mistake:
                assert first_seats_result(Solved(state.position.child(verdict.best))) in (result, 0)
                marked += 1
    assert perfect > 150 and marked > 100


@pytest.mark.slow
def test_in_connect_four_every_avoidable_loss_in_one_is_marked_and_expert_makes_none():
    expert, marked = built_in("expert").make("x"), 0
    for state in positions(rules_of("connect_four"), 12):
        losing = [action for action in state.legal_actions() if loses_in_one(state.position, action)]
        if 0 < len(losing) < len(state.legal_actions()):
            verdict = judge(state, losing[0])
            assert verdict.mistake and verdict.best not in losing
            assert expert.choose(state) not in losing
            marked += 1
    assert marked > 40


def test_a_win_on_the_board_is_certain_and_no_luck_is_blamed():
    rules = rules_of("connect_four")
    found = analyse_match(rules, "x", [3, 0, 3, 0, 3, 6, 3])
    blunder, win = found.steps[-2:]
    assert (blunder.allowed_loss, blunder.best, win.chances) == (True, "3", [1, 0])
    assert [step.step for step in found.steps if step.mistake or step.loss] == [5]
    assert found.set_up_luck is found.seats[0].luck is None


def test_a_hint_gives_the_one_block_and_proves_that_the_rest_lose():
    best, *others = analyse_position(after(rules_of("connect_four"), [3, 0, 3, 0, 3]))
    assert best.action == "3"
    assert {(each.mean, each.proven) for each in others} == {(0, True)}


def test_expert_finds_a_win_in_three():
    state = after(rules_of("connect_four"), [2, 2, 3, 3])
    assert built_in("expert").make("x").choose(state) in (1, 4)
