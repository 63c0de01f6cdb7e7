"""Hints, losses and luck, in both games and in a plug-in that has only the default hooks."""

import json
from copy import deepcopy
from dataclasses import asdict
from statistics import fmean, stdev

import pytest

from benchmarks.analysis import declined_wins, losses, played
from examples.pig.showring_pig import HOLD, ROLL, PigRules, PigState
from showring_engine import IllegalAction, InputError, Rng
from showring_engine.analysis import (
    LuckUnavailable,
    analyse_match,
    analyse_position,
    analyse_view,
    has_luck,
    loss_per_decision,
    match_luck,
)
from showring_engine.analysis.decisions import judge
from showring_engine.analysis.luck import _Meter
from showring_engine.game import Valuation, logistic, shares
from showring_engine.playout import replay
from showring_engine.setups import make_setup

GAMES = ["fetch", "forever-home"]


def short(game, players=2, rounds=3):
    return make_setup(game, players, {"max_rounds": rounds}).rules


def pig(banked, at_stake):
    return PigRules(2, 50).sample({"to_act": 0, "banked": banked, "at_stake": at_stake}, 0, Rng("x"))


@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_analysed_step_by_step_and_its_totals_add_up(game):
    rules = short(game, players=3, rounds=2)
    state, actions = played(rules, "x", ["greedy", "random", "greedy"])
    found = analyse_match(rules, "x", actions)
    assert [step.action for step in found.steps] == [rules.action_text(action) for action in actions]
    assert found.calibrated and found.final_chances == shares(state.ranks())
    for step in found.steps:
        assert sum(step.chances) == pytest.approx(1.5) and sum(step.luck) == pytest.approx(0)
        assert (step.best == step.action) == (step.loss == 0 and not step.declined_win)
    for seat, totals in enumerate(found.seats):
        assert totals.loss == pytest.approx(sum(step.loss for step in found.steps if step.seat == seat))
    assert [seat.luck for seat in found.seats] == match_luck(rules, "x", actions)
    assert json.loads(json.dumps(asdict(found))) == asdict(analyse_match(rules, "x", actions))


@pytest.mark.parametrize("length", [0, 5])
def test_a_match_that_stopped_early_is_analysed_as_far_as_it_went(length):
    rules = short("fetch")
    found = analyse_match(rules, "x", played(rules, "x", ["greedy"] * 2)[1][:length])
    assert len(found.steps) == length and 0 < found.final_chances[0] < 1


@pytest.mark.parametrize("function", [analyse_match, match_luck])
def test_actions_that_do_not_replay_are_refused_with_their_step(function):
    with pytest.raises(IllegalAction, match="step 1: "):
        function(short("fetch"), "x", [0, 0])


def test_a_hint_is_refused_out_of_turn_and_after_the_end():
    rules = short("fetch")
    with pytest.raises(InputError, match="seat 0 is to act, not seat 1"):
        analyse_view(rules, rules.start("x").view(1), 1)
    with pytest.raises(InputError, match="the match is over"):
        analyse_position(played(rules, "x", ["greedy"] * 2)[0])
    with pytest.raises(IllegalAction, match="skip: that is not legal"):
        analyse_position(rules.start("x"), also=[rules.parse_action("skip")])


@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_and_future_luck_change_no_hint_and_no_loss(game):
    rules = make_setup(game, 3).rules
    actions = played(rules, "secrets", ["greedy:noise=0.2"] * 3)[1]
    for step in range(0, len(actions), len(actions) // 5):
        state = rules.start("secrets")
        replay(state, actions, 0, step)
        seat, action = state.to_act(), state.legal_actions()[-1]
        hint, verdict = analyse_position(state), judge(state, action)
        assert analyse_view(rules, state.view(seat), seat) == hint
        for twin in (state.resample(seat, Rng("other cards")), state.redraw(Rng("other luck"))):
            assert (analyse_position(twin), judge(twin, action)) == (hint, verdict)


def test_an_action_that_is_asked_for_is_weighed_even_if_it_is_hopeless():
    state = make_setup("forever-home", 2).rules.start("x")
    corner = next(action for action in state.legal_actions() if action not in state.shortlist())
    assert state.rules.action_text(corner) in [each.action for each in analyse_position(state, [corner])]


@pytest.mark.parametrize(("game", "matches"), [("fetch", 12), ("forever-home", 100)])
def test_a_declined_win_is_flagged(game, matches):
    flagged, declined = declined_wins(game, matches)
    assert flagged == declined > 0


def test_loss_per_decision_orders_bots_by_strength():
    found = [losses("fetch", bot, 2)[0] for bot in ("random", "greedy", "expert")]
    assert found[0] > found[1] > found[2] == 0


def test_random_loses_more_than_a_noisy_bot_though_it_is_soon_hopeless():
    assert losses("fetch", "random", 10)[0] > 1.2 * losses("fetch", "greedy:noise=0.2", 10)[0]


@pytest.mark.parametrize("log_odds", [-4, -1, 0, 2, 4])
def test_the_same_slip_gives_the_same_loss_per_decision_whether_ahead_or_behind(log_odds):
    slip = logistic(log_odds), logistic(log_odds) - logistic(log_odds - 0.04)
    assert loss_per_decision([slip] * 50) == pytest.approx(0.01, rel=0.03)


def test_decided_positions_dilute_no_loss_and_hide_none():
    assert loss_per_decision([(0.5, 0.1), (0.5, 0.0), *[(0.0, 0.0), (1.0, 0.0)] * 20]) == 0.05
    assert loss_per_decision([(1.0, 0.4)]) == 0.4
    assert loss_per_decision([]) == 0


@pytest.mark.parametrize(("game", "matches"), [("fetch", 150), ("forever-home", 20)])
def test_luck_averages_zero_even_for_the_better_bot_and_goes_with_the_result(game, matches):
    rules, lucks, scores = short(game, rounds=100), [], []
    for seed in map(str, range(matches)):
        state, actions = played(rules, seed, ["greedy", "greedy:noise=0.1"])
        lucks.append(match_luck(rules, seed, actions)[0])
        scores.append(shares(state.ranks())[0])
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / matches**0.5
    assert stdev(score - luck for score, luck in zip(scores, lucks, strict=True)) < stdev(scores)


def test_luck_explains_the_results_of_a_bot_that_makes_more_of_a_roll_than_greedy():
    rules, adjusted = short("fetch", rounds=100), []
    for seed in map(str, range(12)):
        state, actions = played(rules, seed, ["expert"] * 2)
        adjusted.append(shares(state.ranks())[0] - match_luck(rules, seed, actions)[0])
    assert stdev(adjusted) < 0.3


def test_the_luck_of_a_roll_averages_exactly_zero_whatever_skill_the_seats_have_shown():
    rules, meter = short("fetch", rounds=6), _Meter(2)
    state = rules.start("x")
    for action in played(rules, "x", ["expert", "greedy"])[1]:
        if outcomes := state.outcomes(action, Rng("x")):
            meter.note_play(state)
            lucks = [deepcopy(meter).luck(after, outcomes, "x")[0] for _, after in outcomes]
            assert sum(lucks) == pytest.approx(0)
        state.apply(action)
        meter.luck(state, outcomes, "x")
    assert meter._skill(0) > 0.1


@pytest.mark.parametrize("game", GAMES)
def test_the_outcomes_of_an_action_are_as_likely_as_redrawing_makes_them(game):
    rules = short(game)
    state = rules.start("x")
    for action in played(rules, "x", ["greedy"] * 2)[1]:
        if rules.action_text(action).startswith(("dog", "stop", "move")) and state.outcomes(action, Rng("")):
            break
        state.apply(action)

    def drawn(after):
        view = after.view(None)
        return view["roll"] % 4 if game == "fetch" else tuple(view["dogs"])

    seen, rng = [], Rng("draws")
    for _ in range(2000):
        twin = state.redraw(rng)
        twin.apply(action)
        seen.append(drawn(twin))
    listed = {drawn(after): probability for probability, after in state.outcomes(action, rng)}
    assert listed == pytest.approx({each: seen.count(each) / 2000 for each in set(seen)}, abs=0.03)


def test_a_plug_in_gets_uncalibrated_analysis_and_is_told_that_luck_is_not_available():
    rules = PigRules(2, 10)
    actions = played(rules, "x", ["greedy", "random"])[1]
    found = analyse_match(rules, "x", actions)
    assert not found.calibrated and not has_luck(rules)
    assert found.seats[0].luck is found.steps[0].luck is found.set_up_luck is None
    with pytest.raises(LuckUnavailable, match="no redraw"):
        match_luck(rules, "x", actions)


def test_the_default_hooks_find_a_plain_mistake_but_mark_it_only_if_calibrated(monkeypatch):
    state = pig([0, 0], 40)
    assert [each.action for each in analyse_position(state)] == ["hold", "roll"]
    assert not judge(pig([0, 49], 45), HOLD).mistake
    monkeypatch.setattr(PigRules, "valuation", lambda rules: Valuation(calibrated=True))
    assert judge(pig([0, 49], 45), ROLL).loss == judge(state, HOLD).loss == 0
    assert judge(pig([0, 49], 45), HOLD).mistake


def test_a_win_is_proven_only_if_no_luck_can_stop_it():
    assert not any(each.proven for each in analyse_position(pig([0, 0], 49)))
    certain = analyse_position(pig([10, 0], 45))[0]
    assert (certain.action, certain.mean, certain.proven) == ("hold", 1, True)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda view: view["players"][0]["completed"].append(view["cards"][0]), "is in two places"),
        (lambda view: view["players"][0]["shelter"].update(z9=view["dogs"][0]), "has no cell 'z9'"),
        (lambda view: view["pool"].extend([view["dogs"][0]] * 50), "the number of .* dogs is"),
        (lambda view: view.pop("players"), "'players' is missing"),
        (lambda view: view.update(players=3), "wrong type"),
    ],
)
def test_a_view_that_cannot_be_is_refused_in_the_games_words(change, complaint):
    rules = make_setup("forever-home", 2).rules
    state = rules.start("x")
    view = state.view(state.to_act())
    change(view)
    with pytest.raises(InputError, match=complaint):
        analyse_view(rules, view, state.to_act())


def test_redraw_alone_gives_a_plug_in_its_luck(monkeypatch):
    monkeypatch.setattr(PigState, "redraw", lambda state, rng: state.resample(0, rng))
    rules = PigRules(2, 2)
    lucks = {True: [], False: []}
    for seed in map(str, range(24)):
        lucks[rules.start(seed).next_roll() == 1].append(match_luck(rules, seed, [ROLL])[0])
    assert max(lucks[True]) < 0 <= min(lucks[False])
