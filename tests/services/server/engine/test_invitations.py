"""Seats that belong to whoever first brings their invitations."""

import random
import secrets
from concurrent.futures import ThreadPoolExecutor

import grpc

from showring.v1.live_pb2 import ClaimSeatRequest
from tests.services.server.engine.raw import refusal


def claim(engine, invitation, request_id=None):
    request = ClaimSeatRequest(invitation=invitation, request_id=request_id or secrets.token_hex(16))
    return engine.stub.ClaimSeat(request, **engine.options).seat_token


def test_whoever_made_the_match_can_do_nothing_with_a_seat_before_or_after_it_is_claimed(engine):
    request = {"game": "forever-home", "rounds": 2, "invite": True, "request_id": secrets.token_hex(16)}
    invitations = engine.tokens("ada", "bo", **request)
    match = invitations[0][:32]

    def gives_nothing():
        assert engine.tokens("ada", "bo", **request) == invitations
        for invitation in invitations:
            for use in (engine.view, engine.resign, lambda token: next(engine.watch(token))):
                assert refusal(use, invitation)[1] == "BAD_SEAT_TOKEN"
        assert refusal(engine.branch, match, 0, invitations)[1] == "BAD_SEAT_TOKEN"

    gives_nothing()
    secret = secrets.token_hex(16)
    tokens = [claim(engine, each, secret) for each in invitations]
    gives_nothing()
    assert "opened this invitation first" in refusal(claim, engine, invitations[1])[2]
    assert refusal(claim, engine, invitations[1], request["request_id"])[1] == "BAD_SEAT_TOKEN"
    assert claim(engine, invitations[1], secret) == tokens[1]
    assert [engine.view(token).seat for token in tokens] == [0, 1]
    engine.play_out(tokens, random.Random(1))
    assert engine.logged(match).actions


def test_of_claims_that_race_for_each_seat_one_wins(engine):
    def attempt(invitation):
        try:
            return claim(engine, invitation)
        except grpc.RpcError:
            return None

    with ThreadPoolExecutor(12) as threads:
        won = filter(None, threads.map(attempt, engine.tokens("ada", "bo", "cy", invite=True) * 4))
        assert sorted(engine.view(token).seat for token in won) == [0, 1, 2]


def test_only_an_invitation_can_be_claimed(engine):
    token, _ = engine.tokens("ada", "greedy", "bo")
    for wrong in (token, token.replace("-0-", "-1-"), token.replace("-0-", "-9-"), "nonsense"):
        assert refusal(claim, engine, wrong)[1] == "BAD_SEAT_TOKEN"
    assert "16 to 256" in refusal(claim, engine, token, "short")[2]
    assert engine.view(token).seat == 0
