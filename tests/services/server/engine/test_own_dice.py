"""A client with its own dice, which knows only the protos."""

import json
import secrets
from random import Random

import grpc
import pytest

from showring.v1 import engine_pb2, match_log_pb2, match_log_pb2_grpc
from tests.services.server.engine.raw import refusal

SETUP = {"game": "fetch", "options_json": '{"max_rounds": 3}'}


def test_it_has_every_move_validated_submits_the_match_and_replays_it(operator, live_server):
    random, rolls, history, states = Random(5), [], [], []

    def validate(action=""):
        deal = json.dumps({"rolls": rolls})
        request = engine_pb2.ValidateActionRequest(
            setup=SETUP, seed="mine", history=history, action=action, written_deal_json=deal
        )
        return operator.stub.ValidateAction(request, **operator.options)

    at = validate()
    while not at.HasField("result"):
        if json.loads(at.state_json)["phase"] == "line":
            rolls.append(random.randint(1, 8))
            at = validate()
            assert validate("stop").reason == "ILLEGAL_ACTION"
        states.append(json.loads(at.state_json))
        action = random.choice(at.legal_actions)
        at = validate(action)
        assert at.valid
        history.append(action)
    assert [state["roll"] for state in states if state["phase"] == "line"] == rolls

    def submit(deal, **marks):
        seats = [
            {"name": name, "version": "1", "rank": rank, "score": score}
            for name, rank, score in zip("ab", at.result.ranks, at.result.scores, strict=True)
        ]
        summary = {"id": secrets.token_hex(16), "pool": "p", "seats": seats, "ending": at.result.ending}
        match = {"summary": summary | marks, "seed": "mine", "actions": history, "written_deal_json": deal}
        request = engine_pb2.SubmitMatchesRequest(matches=[match], pools={"p": SETUP})
        return operator.stub.SubmitMatches(request, **operator.options).receipts[0]

    deal = json.dumps({"rolls": rolls})
    assert "is unrated" in submit(deal, rated=True).message
    assert "has none" in submit("", written=True).message
    assert "not a JSON object" in submit("[8]").message
    receipt = submit(deal)
    logged = operator.logged(receipt.match_id)
    assert (logged.summary.written, json.loads(logged.written_deal_json)) == (True, {"rolls": rolls})
    with grpc.insecure_channel(live_server.address) as channel:
        request = match_log_pb2.ReplayMatchRequest(match_id=receipt.match_id)
        replayed = match_log_pb2_grpc.MatchLogServiceStub(channel).ReplayMatch(request, **operator.options)
        assert [json.loads(each.state_json) for each in replayed][:-1] == states
    rolls.append(9)
    assert refusal(validate)[::2] == (
        "INVALID_ARGUMENT",
        "item 7 of the written deal's rolls: there can be no more rolls than 6",
    )


def test_a_live_match_and_its_branches_keep_the_deal_unrated_and_unseen(engine):
    deal = {"hands": ["t01", "T02", "T49", "T50"], "dogs": ["pink"] * 6}
    made = engine.create("ada", "bo", game="forever-home", rounds=2, written_deal_json=json.dumps(deal))
    tokens = [ticket.seat_token for ticket in made.tickets]
    assert (made.match.written, made.match.rated) == (True, False)
    assert json.loads(engine.view(tokens[0]).view_json)["players"][0]["hand"] == ["T01", "T02"]
    assert (
        "T49" not in f"{made}{engine.view(tokens[0])}{engine.view(match_id=made.match.id)}{engine.listed()}"
    )
    undone = engine.branch(made.match.id, 0, tokens)
    engine.play_out(tokens, Random(1))
    engine.resign(undone.tickets[0].seat_token)
    played_on = engine.branch(made.match.id, 2, players=["cy", "di"])
    engine.resign(played_on.tickets[0].seat_token)
    for each in made, undone, played_on:
        logged = engine.logged(each.match.id)
        assert (logged.summary.written, logged.summary.rated) == (True, False)
        assert json.loads(logged.written_deal_json)["hands"] == ["T01", "T02", "T49", "T50"]
    assert "parent's luck" in refusal(engine.branch, made.match.id, 0, written_deal_json=json.dumps(deal))[2]


@pytest.mark.parametrize(
    ("deal", "fault"), [('{"rolls": [9]}', "from 1 to 8"), ('{"tiles": ["nesw"]}', "the box has no tile")]
)
def test_a_live_match_with_an_impossible_deal_is_refused(engine, deal, fault):
    status, _, message = refusal(engine.create, "ada", "bo", written_deal_json=deal)
    assert (status, fault in message) == ("INVALID_ARGUMENT", True)
