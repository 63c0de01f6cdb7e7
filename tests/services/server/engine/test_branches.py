"""Branching, aborting and listing, over real gRPC."""

import json
import random
import secrets

import pytest

from showring.analysis.matches import analyse_record
from showring.records.jsonl import export_line, parse_record
from showring.rpc.wire.matches import read_match
from showring.web.replay import replay_page
from showring_engine.setups import make_setup
from tests.services.server.engine.raw import refusal


def tokens_of(made):
    return [ticket.seat_token for ticket in made.tickets]


def finished(engine, game="fetch"):
    tokens = engine.tokens("ada", "bo", game=game, rounds=2)
    engine.play_out(tokens, random.Random(1))
    return engine.logged(tokens[0][:32])


@pytest.mark.parametrize("game", ["fetch", "forever-home"])
def test_the_same_moves_in_a_branch_meet_the_same_luck(engine, game):
    parent = finished(engine, game)
    made = engine.branch(parent.summary.id[:10], 3, players=["cy", "di"])
    assert (made.match.from_match, made.match.from_step, made.match.step) == (parent.summary.id, 3, 3)
    tokens = tokens_of(made)
    view = engine.view(tokens[0])
    assert [move.action for move in view.moves] == parent.actions[:3]
    assert refusal(engine.submit, tokens[view.moves[0].seat], 0, parent.actions[0])[1] == "STALE_STEP"
    for action in parent.actions[3:]:
        view = engine.submit(tokens[view.to_act], view.step, action)
    branch = engine.logged(made.match.id)
    assert (branch.seed, branch.actions) == (parent.seed, parent.actions)
    assert [seat.score for seat in branch.summary.seats] == [seat.score for seat in parent.summary.seats]
    assert sum(seat.moves for seat in branch.summary.seats) == len(parent.actions) - 3


def test_an_open_branch_of_a_public_match_seals_neither_it_nor_its_other_branches(engine):
    parent = finished(engine).summary.id
    first, second = (engine.branch(parent, 1, players=["cy", "di"]) for _ in range(2))
    engine.resign(tokens_of(first)[0])
    assert engine.logged(first.match.id).seed == engine.logged(parent).seed != ""
    third = engine.branch(first.match.id, 0, players=["cy", "di"])
    engine.resign(tokens_of(third)[0])
    assert engine.logged(third.match.id).seed
    assert engine.view(tokens_of(second)[0]).HasField("to_act")


def test_a_live_parent_is_sealed_by_its_branch_and_its_players_can_still_branch_it(engine):
    tokens = engine.tokens("ada", "bo")
    parent, request_id = tokens[0][:32], secrets.token_hex(16)
    engine.submit(tokens[0], 0, "shift row left")
    branch = engine.branch(parent, 0, tokens, request_id=request_id)
    assert [player.name for player in branch.match.players] == ["ada", "bo"]
    engine.resign(tokens[1])
    assert refusal(engine.logged, parent)[1] == "SEALED"
    assert engine.branch(parent, 0, tokens, request_id=request_id) == branch
    assert refusal(engine.branch, parent, 1, tokens, request_id=request_id)[1] == "CONFLICT"
    assert engine.branch(parent, 1, tokens).match.step == 1


def test_a_live_match_is_branched_or_aborted_only_with_every_clients_token(engine, operator, reader):
    ada, bo = engine.tokens("ada", "bo", game="forever-home")
    other = engine.tokens("ada", "bo")[1]
    for attempt in (lambda tokens: engine.branch(ada[:32], 0, tokens), lambda t: engine.abort(ada[:32], t)):
        for tokens in ([], [ada], [ada, ada]):
            assert refusal(attempt, tokens)[1] == "FORBIDDEN"
        assert refusal(attempt, [ada, other])[1] == "BAD_SEAT_TOKEN"
    assert refusal(operator.branch, ada[:32], 0)[1] == "FORBIDDEN"
    assert refusal(reader.branch, ada[:32], 0, [ada, bo])[1] == "FORBIDDEN"
    bots = engine.create("search:nodes=1000000", "greedy", game="forever-home").match.id
    assert refusal(engine.branch, bots, 0)[1] == refusal(engine.abort, bots)[1] == "FORBIDDEN"
    operator.abort(bots)


def test_only_the_operator_may_branch_a_live_match_on_a_chosen_seed_or_a_branch_of_it(engine, operator):
    tokens = operator.tokens("ada", "bo", seed="set for the whole class")
    assert "operator token" in refusal(engine.branch, tokens[0][:32], 0, tokens)[2]
    branch = operator.branch(tokens[0][:32], 0, tokens)
    assert "operator token" in refusal(engine.branch, branch.match.id, 0, tokens_of(branch))[2]


def test_a_bad_branch_is_refused_with_its_cause(engine, operator):
    parent, two = finished(engine), ["cy", "di"]
    match, last = parent.summary.id, len(parent.actions)
    for words, arguments, fields in [
        (f"steps 0 to {last}", (match, last + 1), {"players": two}),
        (f"steps 0 to {last}", (match, -1), {"players": two}),
        ("is over at step", (match, last), {"players": two}),
        ("2 seats, but 1", (match, 0), {"players": ["cy"]}),
        ("leave out `setup`", (match, 0), {"setup": {"game": "fetch"}}),
        ("leave out `seed`", (match, 0), {"seed": "x"}),
        ("needs `from_match`", ("", 1), {"players": two}),
        ("no match has an id", ("f" * 32, 0), {"players": two}),
    ]:
        assert words in refusal(operator.branch, *arguments, **fields)[2]


def test_an_aborted_match_has_no_record_and_ends_its_streams(engine):
    tokens = engine.tokens("ada", "bo")
    match = tokens[0][:32]
    watching = engine.watch(match_id=match)
    next(watching)
    for _ in range(2):
        engine.abort(match, tokens)
    for call in (lambda: next(watching), lambda: engine.submit(tokens[0], 0, "shift row left")):
        assert refusal(call)[1:] == ("MATCH_OVER", "the match was aborted at step 0, and has no record")
    assert refusal(engine.logged, match)[1] == "NOT_FOUND"
    assert match not in [each.id for each in engine.listed()]
    tokens = engine.tokens("ada", "bo")
    engine.resign(tokens[0])
    assert refusal(engine.abort, tokens[0][:32], tokens)[1] == "MATCH_OVER"


def test_a_name_keeps_its_first_spelling_and_lists_its_matches(engine):
    first, second = engine.create("Zoë", "bo").match, engine.create("ada", "ZOË").match
    assert second.players[1].name == "Zoë"
    assert [each.id for each in engine.listed("zoë")] == [second.id, first.id]
    assert engine.listed("nobody") == []


def test_a_match_that_was_played_on_says_so_after_an_undo_and_is_judged_from_there(engine):
    parent = finished(engine).summary.id
    first = engine.branch(parent, 3, players=["cy", "di"])
    tokens = tokens_of(first)
    view = engine.view(tokens[0])
    view = engine.view(tokens[view.to_act])
    engine.submit(tokens[view.to_act], view.step, view.legal_actions[0])
    undone = engine.branch(first.match.id, 4, tokens)
    engine.play_out(tokens_of(undone), random.Random(2))
    logged = engine.logged(undone.match.id)
    assert (logged.from_match, logged.from_step) == (parent, 3)
    record = read_match(logged, lambda pool: make_setup("fetch", 2, {"max_rounds": 2}))
    line = export_line(record)
    analysis = analyse_record(parse_record(line, json.loads(line)))
    assert [step.step for step in analysis.steps if step.inherited] == [0, 1, 2]
    assert sum(seat.decisions for seat in analysis.seats) == sum(not at.forced for at in analysis.steps[3:])
    assert f"Played on from step 3 of match {parent[:8]}" in replay_page(record)
