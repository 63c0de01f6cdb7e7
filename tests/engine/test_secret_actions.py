"""A game that hides an action in its views, yet tells it, is refused. One that keeps it is played fairly."""

import pytest

from examples.bids.showring_bids import GAME, BidsRules, BidsState
from examples.pig.showring_pig import GAME as PIG
from examples.pig.showring_pig import HOLD, PigState
from showring_engine import InputError, Rng, State, check_game, new_match, setups
from showring_engine.analysis.decisions import analyse_position
from showring_engine.bots import built_in
from showring_engine.conformance.secret_actions import require_secrets_kept
from showring_engine.history import has_secret_actions, step_of
from showring_engine.playout import play

HONEST_VIEW = BidsState.full_view


def refusal(monkeypatch, game, options="{}"):
    monkeypatch.setattr(setups, "_small_rules", lambda setup: game.rules(3, setup.options, {}, 1))
    try:
        require_secrets_kept.__wrapped__(setups.Setup(game.id, 1, 3, options, ""))
    except InputError as error:
        return str(error)
    return ""


def test_the_example_keeps_every_promise(monkeypatch):
    check_game(GAME)
    assert not refusal(monkeypatch, GAME)


def telling(*listeners):
    def action_seen_by(state, action, seat):
        return state.rules.action_text(action) if seat in listeners else "bid face down"

    return action_seen_by


LEAKS = {
    "to everyone": {"action_seen_by": State.action_seen_by},
    "to one rival": {"action_seen_by": telling(1)},
    "to spectators": {"action_seen_by": telling(None)},
    "in part": {"action_seen_by": lambda state, action, seat: "bid high" if action > 3 else "bid low"},
    "when no view shows it": {
        "action_seen_by": State.action_seen_by,
        "full_view": lambda state: HONEST_VIEW(state) | {"laid": [None] * len(state.laid)},
        "view": lambda state, seat: state.full_view(),
    },
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_game_that_tells_a_hidden_bid_is_refused_with_the_remedy(monkeypatch, leak):
    for name, method in LEAKS[leak].items():
        if method is State.action_seen_by:
            monkeypatch.delattr(BidsState, name)
        else:
            monkeypatch.setattr(BidsState, name, method)
    with pytest.raises(AssertionError, match=r"differ in a secret .* State\.action_seen_by"):
        check_game(GAME, players=3)
    assert "State.action_seen_by" in refusal(monkeypatch, GAME)


def test_actions_that_look_alike_only_by_luck_are_no_secret(monkeypatch):
    """With nothing at stake, holding and rolling a 1 both just end the turn."""
    honest = PigState.apply
    monkeypatch.setattr(PigState, "legal_actions", lambda state: [0, 1])
    monkeypatch.setattr(
        PigState,
        "apply",
        lambda state, action: state._end_turn(state.at_stake) if action == HOLD else honest(state, action),
    )
    assert not refusal(monkeypatch, PIG, '{"target":50}')


def test_a_step_is_told_whole_only_to_its_own_seat():
    step = step_of(BidsRules(3).start("x"), 0, 5)
    assert [step.seen_by(seat)[1] for seat in (0, 1, 2, None)] == ["bid 5", *["bid face down"] * 3]
    assert not has_secret_actions(new_match("forever-home", seed="x"))


def test_bots_samples_and_analysis_guess_a_hidden_bid():
    def findings(bid):
        state = BidsRules(2).start("x")
        state.apply(bid)
        guesses = [state.resample(1, Rng(str(number))).laid for number in range(40)]
        assert len({card for [card] in guesses}) == 7
        choices = [built_in(spec).make("s").choose(state) for spec in ("greedy", "search", "expert")]
        return guesses, choices, analyse_position(state)

    assert findings(1) == findings(7)


def test_search_beats_random_at_sealed_bids():
    leads = []
    for deal in range(40):
        state, own = BidsRules(2).start(str(deal)), deal % 2
        play(state, [built_in("search" if seat == own else "random").make(str(deal)) for seat in (0, 1)])
        leads.append(state.points[own] - state.points[1 - own])
    assert sum(lead > 0 for lead in leads) >= 26
