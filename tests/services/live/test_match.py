"""The decisions, with no server."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showring.errors import BadSeatToken, Forbidden, MatchOver
from showring.live.branching import branch, finished_parent
from showring.live.creation import (
    BranchPoint,
    MatchRequest,
    SeatRequest,
    draw_config,
    require_own,
    seat_of,
    tickets,
)
from showring.live.match import Match
from showring.live.model import SECOND, Running, config_json
from showring.records.model import Clock, Forfeit
from showring.records.validation import check_record
from showring_engine.setups import make_setup

REQUEST = "a-request-id-of-some-length"


def request_for(players=2, game="fetch", keep_order=True, seed="s"):
    clients = tuple(SeatRequest(f"p{number}", is_bot=False) for number in range(players))
    return MatchRequest(make_setup(game, players, {"max_rounds": 3}), clients, keep_order, 10, seed)


def begun(*arguments, **fields):
    request = request_for(*arguments, **fields)
    return Match.begun(draw_config(request.setup, request, REQUEST, False, 0))


@given(st.sampled_from(["fetch", "forever-home"]), st.integers(2, 4), st.randoms(use_true_random=True))
def test_any_run_of_moves_resignations_and_timeouts_ends_in_a_valid_record(game, players, rng):
    match = earlier = begun(players, game)
    while match.to_act is not None:
        luck, now = rng.random(), match.progress.due
        if luck < 0.02:
            match = match.resigned(rng.randrange(players), now)
        elif luck < 0.04:
            match = match.timed_out(now)
        else:
            match = match.after(rng.choice(match.state.legal_actions()), now)
        earlier = match if luck > 0.9 else earlier
    check_record(match.record())
    for known in (None, earlier):
        again = Match.replayed(Running(match.config, match.progress), known)
        assert (again.record(), again.history) == (match.record(), match.history)


def test_a_seat_is_charged_from_when_it_was_asked():
    match = begun()
    match = match.moved(0, 0, "shift row left", 3 * SECOND).moved(0, 1, "skip", 4 * SECOND)
    assert match.progress.situation.clocks == (Clock(2, 4 * SECOND, 3 * SECOND), Clock(0, 0, 0))


def test_a_client_is_timed_out_only_once_its_time_is_up():
    match = begun().moved(0, 0, "shift row left", 5 * SECOND)
    assert match.timed_out(15 * SECOND - 1) is match
    assert match.timed_out(15 * SECOND).forfeits == (Forfeit(0, 1, "abandoned"),)


def test_a_stand_ins_move_is_not_taken_for_a_retry_by_the_seat_that_left():
    match = begun(3).resigned(0, 0)
    assert (match.bot_to_act, match.legal(0)) == ("greedy", [])
    match = match.after(match.state.rules.parse_action("shift row left"), 0)
    with pytest.raises(MatchOver, match="seat 0 resigned the match at step 0"):
        match.moved(0, 0, "shift row left", 0)


def test_drawn_seats_are_even():
    request = request_for(3, keep_order=False)
    draws = (
        draw_config(request.setup, request._replace(seed=str(seed)), REQUEST, False, 0) for seed in range(600)
    )
    counts = Counter(tuple(holder.name for holder in config.holders) for config in draws)
    assert len(counts) == 6 and min(counts.values()) > 70


def test_tokens_come_from_neither_what_is_stored_nor_the_request_alone():
    request = request_for(keep_order=False, seed="")
    config, twin = (draw_config(request.setup, request, REQUEST, False, 0) for _ in range(2))
    for seat, token in tickets(config, request, REQUEST):
        assert seat_of(f" {token.upper()}\n", config) == seat
        assert token[-32:] not in config_json(config) and REQUEST not in config_json(config)
    guesses = tickets(config, request, "another-request-id") + tickets(
        twin._replace(id=config.id), request, REQUEST
    )
    for _, guess in guesses:
        with pytest.raises(BadSeatToken):
            seat_of(guess, config)


@given(st.integers(2, 4), st.randoms(use_true_random=True))
def test_a_branch_of_a_match_with_forfeits_ends_in_a_valid_record_of_its_own(players, rng):
    def played_out(match):
        while match.to_act is not None:
            if rng.random() < 0.05:
                match = match.resigned(rng.randrange(players), match.progress.due)
            else:
                match = match.after(rng.choice(match.state.legal_actions()), match.progress.due)
        return match

    parent = played_out(begun(players))
    point = BranchPoint(parent.config.id, rng.randrange(max(parent.step, 1)))
    request = request_for(players, seed="")._replace(setup=point)
    start = branch(finished_parent(parent.record()), request.setup.step, request, REQUEST, 0)
    assert (start.history, start.forfeits) == (parent.history[: point.step], ())
    end = played_out(start)
    check_record(end.record())
    assert Match.replayed(Running(end.config, end.progress)).record() == end.record()
    assert not end.record().outcome.rated


def test_players_can_neither_branch_nor_abort_a_rated_match():
    request = request_for(seed="")
    assert not draw_config(request.setup, request._replace(unrated=True), REQUEST, True, 0).rated
    config = draw_config(request.setup, request, REQUEST, True, 0)
    with pytest.raises(Forbidden, match="rated"):
        require_own(config, [token for _, token in tickets(config, request, REQUEST)], "branched")
