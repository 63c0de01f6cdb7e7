"""What a league accepts: its own terms, entrants' names and tokens, and uploads."""

import math
import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256

from showring import limits
from showring.errors import Busy, Conflict, Unauthenticated
from showring.leagues.anchors import with_anchors
from showring.leagues.model import (
    TOKEN_PREFIX,
    EntrantKey,
    League,
    LeagueDraft,
    LeagueEntrant,
    Submission,
    Token,
    UploadPart,
)
from showring.tournaments.organising import check_limits
from showring_engine.conformance.secret_actions import require_secrets_kept
from showring_engine.errors import InputError

DAY = 86_400
WRONG_TOKEN = (
    "this is not a token of this server. Check that you copied all of it from your invitation, "
    "or ask your organiser for a new one"
)
_TARGETS = (10, 500)


def new_league(draft: LeagueDraft, now: int) -> League:
    name = limits.check_text("league name", draft.name.strip())
    if "/" in name or name.startswith(".") or name.lower().endswith(".csv"):
        raise InputError("a league's name cannot have a '/', start with '.' or end in '.csv'")
    check_limits(draft.limits)
    check_target(draft.target)
    check_deadline(draft.closes_at, now)
    require_secrets_kept(draft.setup)
    return League(
        id=secrets.token_hex(16),
        name=name,
        setup=draft.setup,
        limits=replace(draft.limits, helpers=draft.limits.helpers or "simple"),
        anchors=with_anchors((), draft.anchors or ("greedy",)),
        closes_at=draft.closes_at,
        allow_connect=draft.allow_connect,
        target=draft.target,
        created_at=now,
    )


def check_target(target: float) -> None:
    if not _TARGETS[0] <= target <= _TARGETS[1]:
        raise InputError(f"the target is from {_TARGETS[0]} to {_TARGETS[1]} Elo, not {target:g}")


def check_deadline(closes_at: int, now: float) -> None:
    if closes_at and not now < closes_at < 1 << 37:
        raise InputError("the closing time must lie in the future, and before the year 6000")


def new_token() -> str:
    return TOKEN_PREFIX + secrets.token_hex(16)


def token_digest(token: str) -> str:
    """A token has 128 random bits, so a fast hash protects it."""
    return sha256(token.encode(errors="replace")).hexdigest()


def holder_of(token: Token | None) -> EntrantKey:
    """Whom a token stands for, or an error that tells its holder what to do."""
    if token is None:
        raise Unauthenticated(WRONG_TOKEN)
    if token.removed:
        raise Unauthenticated(f"you were removed from this league: {token.removed}")
    if token.withdrawn:
        raise Unauthenticated(
            "this token was withdrawn when you were invited again. Use your newest invitation, "
            "or ask your organiser for it"
        )
    return token.who


def check_entered(entrant: LeagueEntrant) -> None:
    if entrant.removed:
        raise Conflict(f"{entrant.name} was removed from this league: {entrant.removed}")


def check_open(league: League, entrant: LeagueEntrant, arrived_at: float) -> None:
    """Raise `Conflict` unless this entrant could change their bot when their request arrived."""
    check_entered(entrant)
    if league.is_closed(arrived_at, entrant.name):
        closed = datetime.fromtimestamp(league.deadline(entrant.name), UTC)
        raise Conflict(
            f"the league closed at {closed:%Y-%m-%d %H:%M} UTC, so bots can no longer be changed."
            + " Your last accepted version plays on" * bool(entrant.bot)
        )


def upload_time(league: League, entrant: str, began_at: float, arrived_at: float) -> float:
    """The time at which an upload counts as made, given when its first part and this one arrived.

    It is the first part's, unless the upload is still going on after closing and has had its time.
    """
    has_overrun = league.is_closed(arrived_at, entrant) and arrived_at - began_at > limits.UPLOAD_SECONDS
    return arrived_at if has_overrun else began_at


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise InputError(
            f"the upload is too large: the limit is {limits.UPLOAD_BYTES >> 20} MB. "
            "Leave out what the bot does not need to play, such as training data or a virtual environment"
        )


def check_part(part: UploadPart) -> None:
    limits.check_text("request id", part.request_id)
    limits.check_text("file name", part.file_name, 255)
    check_size(part.size)
    if not 0 <= part.offset <= part.size - len(part.content):
        raise InputError("this part lies outside the file that is being uploaded")
    is_last = part.offset + len(part.content) == part.size
    if len(part.content) > limits.UPLOAD_PART_BYTES or not (is_last or len(part.content) >= 1 << 16):
        raise InputError(
            f"a part has at most {limits.UPLOAD_PART_BYTES >> 20} MB, and all but the last 64 KB"
        )


def check_quota(today: Sequence[Submission], now: float) -> None:
    """`today` is the entrant's submissions of the last 24 hours."""
    if len(today) >= limits.UPLOADS_A_DAY:
        minutes = math.ceil((min(each.submitted_at for each in today) + DAY - now) / 60)
        raise Busy(
            f"you have made the limit of {limits.UPLOADS_A_DAY} uploads in 24 hours; try again in "
            f"{minutes // 60} h {minutes % 60} min. `showring check-bot` tries a bot on your own machine"
        )


def check_room(stored: int, more: int) -> None:
    if stored + more > limits.ENTRANT_BYTES:
        raise Conflict(
            f"with this one, your uploads would take more than the limit of {limits.ENTRANT_BYTES >> 20} MB. "
            "Upload something smaller, or go back to an earlier version"
        )
