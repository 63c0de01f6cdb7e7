"""From a request to a new live match and its seats' tokens."""

import hmac
import json
import re
import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from showring import limits
from showring.errors import BadSeatToken, Conflict, Forbidden
from showring.live.model import INVITED, MatchConfig, SeatHolder
from showring.records.model import CLIENT_VERSION
from showring_engine.bots import RESERVED, built_in
from showring_engine.chance import Chance, derive
from showring_engine.conformance.secret_actions import require_secrets_kept
from showring_engine.dealing import deal_json, read_deal
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold
from showring_engine.setups import Setup

DEFAULT_IDLE_SECONDS = 1800
_REQUEST_ID_LENGTHS = range(16, 257)
_TOKEN = re.compile(r"([0-9a-f]{32})-([0-9]{1,3})-[0-9a-f]{32}")


class SeatRequest(NamedTuple):
    """A client's name, or a built-in bot's spec."""

    text: str
    is_bot: bool


class BranchPoint(NamedTuple):
    """A step of another match. A live one needs the token of every client's seat."""

    match: str
    step: int
    seat_tokens: tuple[str, ...] = ()


class MatchRequest(NamedTuple):
    setup: Setup | BranchPoint
    """What is played: a game from its start, or another match from one of its steps."""
    players: tuple[SeatRequest, ...] = ()
    keep_order: bool = False
    idle_seconds: int = 0
    seed: str = ""
    unrated: bool = False
    invite: bool = False
    """Whether the tickets are invitations, each of which can be exchanged once for a seat's token."""
    written_deal: str = ""


def draw_config(setup: Setup, request: MatchRequest, request_id: str, rated: bool, now: int) -> MatchConfig:
    """Draw a new match's id, seed, seats and tokens. A branch has its parent's `setup`."""
    _check_request_id(request_id)
    _check(request, setup)
    require_secrets_kept(setup)
    match, salt, seed = secrets.token_hex(16), secrets.token_hex(16), request.seed or secrets.token_hex(16)
    seats = list(range(len(request.players)))
    if not request.keep_order:
        Chance(seed, "live seats").shuffle(seats)
    holders = tuple(
        _holder(request.players[seats.index(seat)], _token(match, seat, salt, request_id), request.invite)
        for seat in sorted(seats)
    )
    return MatchConfig(
        setup=setup,
        id=match,
        request=_digest(request_id),
        request_digest=request_digest(request),
        seed=seed,
        salt=salt,
        holders=holders,
        seats=tuple(seats),
        idle_seconds=request.idle_seconds or DEFAULT_IDLE_SECONDS,
        rated=rated and not (request.unrated or request.written_deal),
        started=now,
        own_seed=not request.seed,
        written_deal=request.written_deal and _tidied(request.written_deal, setup),
    )


def _tidied(written_deal: str, setup: Setup) -> str:
    """In the game's own spelling, so that what an open match keeps is no larger than its components allow."""
    return deal_json(read_deal(setup.dealer(), json.loads(written_deal)))


def request_digest(request: MatchRequest) -> str:
    """What tells a retry of this request from another request under the same id."""
    return _digest(json.dumps(request))


def was_begun_by(config: MatchConfig, request_id: str) -> bool:
    return hmac.compare_digest(config.request, _digest(request_id))


def tickets(config: MatchConfig, request: MatchRequest, request_id: str) -> list[tuple[int, str]]:
    """Each client's seat and token, for whoever made this request, now or before."""
    if config.request_digest != request_digest(request):
        raise Conflict("this request id was already used for a different match")
    clients = (seat for seat in config.seats if not config.holders[seat].bot)
    return [(seat, _token(config.id, seat, config.salt, request_id)) for seat in clients]


def match_of(token: str) -> str:
    return _read(token)[0]


def seat_of(token: str, config: MatchConfig) -> int:
    _, seat, digest = _read(token)
    stored = config.holders[seat].token_digest if seat < len(config.holders) else ""
    if hmac.compare_digest(digest, stored):
        return seat
    if hmac.compare_digest(INVITED + digest, stored):
        raise BadSeatToken("this is an invitation; open its link, or exchange it for a token with ClaimSeat")
    raise BadSeatToken("this is not the token of any seat in its match")


def has_invitations(config: MatchConfig) -> bool:
    return any(holder.token_digest.startswith(INVITED) for holder in config.holders)


class ClaimedSeat(NamedTuple):
    """A seat's token, and the change of its holder's digest that makes the token good."""

    token: str
    seat: int
    before: str
    after: str


def claim(config: MatchConfig, invitation: str, request_id: str) -> ClaimedSeat:
    _check_request_id(request_id)
    _, seat, digest = _read(invitation)
    token = _token(config.id, seat, config.salt + digest, request_id)
    return ClaimedSeat(token, seat, INVITED + digest, _digest(token))


def require_own(config: MatchConfig, tokens: Sequence[str], action: str) -> None:
    """Refuse unless the match concerns nobody else: it is unrated, and these are all its clients' tokens."""
    if config.rated:
        raise Forbidden(f"a rated live match cannot be {action} by its players; create it as `unrated`")
    clients = {seat for seat, holder in enumerate(config.holders) if not holder.bot}
    if not clients:
        raise Forbidden(f"a live match between bots has no seat tokens, so it cannot be {action} with them")
    if len(tokens) > len(config.holders):
        raise InputError(f"the match has {len(config.holders)} seats, but {len(tokens)} tokens were given")
    if missing := clients - {seat_of(token, config) for token in tokens}:
        raise Forbidden(
            f"to be {action}, a live match needs all its seat tokens; seat {min(missing)}'s is missing"
        )


def _read(token: str) -> tuple[str, int, str]:
    """Its match, its seat and its digest."""
    if found := _TOKEN.fullmatch(token.strip().lower()):
        return found[1], int(found[2]), _digest(found[0])
    raise BadSeatToken("this is not a seat token; check that it was copied whole")


def _token(match: str, seat: int, salt: str, request_id: str) -> str:
    return f"{match}-{seat}-{derive(salt + request_id, f'seat token {seat}')}"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


def _holder(wanted: SeatRequest, token: str, invite: bool) -> SeatHolder:
    """A bot cannot be renamed, or `random` could lose on the ladder as `greedy`."""
    if wanted.is_bot:
        bot = built_in(limits.check_text("bot", wanted.text))
        return SeatHolder(bot.name, bot.version, bot.spec, "")
    name = limits.check_bot_name(wanted.text.strip())
    if fold(name) in RESERVED:
        raise InputError(f"a client cannot be called {quoted(name)}, which is a built-in bot")
    return SeatHolder(name, CLIENT_VERSION, "", (INVITED if invite else "") + _digest(token))


def _check_request_id(request_id: str) -> None:
    if len(request_id) not in _REQUEST_ID_LENGTHS:
        raise InputError("request_id guards the seats' tokens, so it needs 16 to 256 random characters")


def _check(request: MatchRequest, setup: Setup) -> None:
    if len(request.players) != setup.players:
        raise InputError(f"the match has {setup.players} seats, but {len(request.players)} players")
    if not 0 <= request.idle_seconds <= limits.IDLE_SECONDS:
        raise InputError(f"idle_seconds is from 1 to {limits.IDLE_SECONDS:,}, not {request.idle_seconds}")
    if request.seed:
        limits.check_text("seed", request.seed, limits.SEED_LENGTH)
