"""Branches: live matches that begin at a step of another match, with its seed.

Playing a branch shows the parent's hidden cards and future luck, so only those may make one who can hurt
nobody by knowing them.
"""

from typing import Any, NamedTuple

from showring.errors import Forbidden
from showring.live.creation import (
    MatchRequest,
    SeatRequest,
    draw_config,
    request_digest,
    require_own,
)
from showring.live.match import Match
from showring.live.model import MatchConfig, Running
from showring.records.model import Record
from showring_engine.errors import InputError
from showring_engine.playout import pack, unpack
from showring_engine.setups import Setup

_INHERITED = ("own_seed", "seals_after", "round", "deal", "played_on_from", "played_on_at", "written_deal")


class Parent(NamedTuple):
    """What a branch takes from the match that it leaves."""

    id: str
    setup: Setup
    seed: str
    actions: bytes
    players: tuple[SeatRequest, ...]
    """Who plays if the request names nobody."""
    inherited: dict[str, Any]
    """The fields of `MatchConfig` that `_INHERITED` names."""


def finished_parent(record: Record) -> Parent:
    """From a record that is not sealed. Its seed is public, so the branch hides nothing."""
    outcome = record.outcome
    inherited = {
        "own_seed": True,
        "seals_after": outcome.position,
        "round": outcome.round,
        "deal": outcome.deal,
        "played_on_from": outcome.id,
        "played_on_at": outcome.steps,
        "written_deal": record.written_deal,
    }
    return Parent(outcome.id, outcome.setup, record.seed, record.actions, (), inherited)


def live_parent(running: Running, seat_tokens: tuple[str, ...], may_unseal: bool) -> Parent:
    config = running.config
    require_own(config, seat_tokens, "branched")
    if not (config.own_seed or may_unseal):
        raise Forbidden("this match's seed may be in use elsewhere, so branching it needs the operator token")
    actions = running.progress.actions
    inherited = {name: getattr(config, name) for name in _INHERITED}
    return Parent(config.id, config.setup, config.seed, actions, players_of(config), inherited)


def players_of(config: MatchConfig) -> tuple[SeatRequest, ...]:
    return tuple(SeatRequest(holder.bot or holder.name, bool(holder.bot)) for holder in config.holders)


def branch(parent: Parent, step: int, request: MatchRequest, request_id: str, now: int) -> Match:
    actions = unpack(parent.actions)
    if request.seed or request.written_deal:
        raise InputError("a branch has its parent's luck, so leave out `seed` and `written_deal_json`")
    if not 0 <= step <= len(actions):
        raise InputError(f"that match has steps 0 to {len(actions)}, not {step}")
    if not (players := request.players or parent.players):
        raise InputError(f"name the players of the branch, one for each of its {parent.setup.players} seats")
    plain = request._replace(players=players, keep_order=True, seed=parent.seed)
    config = draw_config(parent.setup, plain, request_id, rated=False, now=now)._replace(**parent.inherited)
    config = config._replace(
        request_digest=request_digest(request),
        from_match=parent.id,
        from_step=step,
        played_on_at=min(step, config.played_on_at),
    )
    match = Match.begun(config, pack(actions[:step]))
    if match.to_act is None:
        raise InputError(f"that match is over at step {step}; branch from an earlier one")
    return match
