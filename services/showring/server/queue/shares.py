"""Sharing the workers' slots fairly among groups of tournaments. Every method is told the time.

The group that has used least time goes next, but long batches get no more than their group's share of slots.
A slot has two places: one for the batch that it plays, and one for the batch that it takes next. A quick
batch needs one place. Any other needs both, so that no batch is ever queued behind a long one.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from showring.tournaments.dispatch import LONG_SECONDS

NEWCOMER_SECONDS = 30.0
"""A group is sure of one slot until it has used this much, or has played a long batch."""
MOST_INTERRUPTIONS = 5
"""How often in a row a group may lose its last slot. Its next batch is then played to the end."""
_PLACES = 2
_USUAL_SECONDS = 0.5
_BETWEEN_ROUNDS_SECONDS = 1.0
_FORGET_SECONDS = 600.0


@dataclass(eq=False, kw_only=True)
class Claim:
    """A batch's claim on a slot: first waiting, then sent to the queue, then begun by a worker."""

    group: str
    quick: bool
    """Whether it is expected to take under `LONG_SECONDS`."""
    sent_at: float | None = None
    begun_at: float | None = None

    def seconds(self, now: float) -> float:
        return 0.0 if self.begun_at is None else now - self.begun_at

    def is_long(self, now: float) -> bool:
        return self.seconds(now) > LONG_SECONDS

    def places(self, now: float) -> int:
        return 1 if self.quick and not self.is_long(now) else _PLACES


AnyClaim = TypeVar("AnyClaim", bound=Claim)


@dataclass(eq=False)
class _Account(Generic[AnyClaim]):
    waiting: deque[AnyClaim] = field(default_factory=deque)
    sent: list[AnyClaim] = field(default_factory=list)
    used: float = 0.0
    """Seconds of slot time, counted from where the others stood when it came."""
    newcomer_seconds: float = NEWCOMER_SECONDS
    interruptions: int = 0
    waiting_since: float = 0.0
    settled_at: float = 0.0

    @property
    def is_idle(self) -> bool:
        return not self.waiting and not self.sent

    def places(self, now: float) -> int:
        return sum(claim.places(now) for claim in self.sent)

    def wanted_places(self, now: float) -> int:
        each = self.waiting[0].places(now) if self.waiting else 0
        return self.places(now) + each * len(self.waiting)

    def time(self, now: float) -> float:
        """With that of its batches in hand. One that has hardly begun is taken to be of the usual length."""
        return self.used + sum(max(claim.seconds(now), _USUAL_SECONDS) for claim in self.sent)

    @property
    def goes_first(self) -> bool:
        return self.newcomer_seconds > 0 and not self.sent


class Shares(Generic[AnyClaim]):
    """Decides which waiting batch is sent next, and which running one must make way."""

    def __init__(self) -> None:
        self._accounts: dict[str, _Account[AnyClaim]] = {}
        self._level = 0.0
        """The time at which a group joins, so that time spent away earns no credit."""

    def ask(self, claim: AnyClaim, now: float) -> None:
        if claim.group not in self._accounts:
            self._accounts = {
                group: account
                for group, account in self._accounts.items()
                if not account.is_idle or now - account.settled_at < _FORGET_SECONDS
            } | {claim.group: _Account[AnyClaim]()}
        account = self._accounts[claim.group]
        if account.is_idle:
            self._level = max(self._level, min((each.time(now) for each in self._active()), default=0))
            account.used = max(account.used, self._level)
        if not account.waiting:
            account.waiting_since = now
        account.waiting.append(claim)

    def grant(self, slots: int, now: float) -> AnyClaim | None:
        """The batch to send now, if there is room for the one whose turn it is."""
        if self._free(slots, now) <= 0:
            return None
        account = self._next(self._share(slots, now), now)
        if account is None or not self._fits(account.waiting[0], slots, now):
            return None
        claim = account.waiting.popleft()
        claim.sent_at = now
        account.sent.append(claim)
        if account.newcomer_seconds <= 0:
            self._level = max(self._level, account.used)
        return claim

    def settle(self, claim: AnyClaim, seconds: float, now: float, played: bool = False) -> None:
        """The batch is over, or is withdrawn. Its group pays for its time, whether or not it was played."""
        account = self._accounts[claim.group]
        (account.waiting if claim.sent_at is None else account.sent).remove(claim)
        account.used += seconds
        account.newcomer_seconds = 0 if seconds > LONG_SECONDS else account.newcomer_seconds - seconds
        account.settled_at = now
        if played:
            account.interruptions = 0

    def move(self, claim: AnyClaim, group: str, now: float) -> None:
        """Count a batch that is being played as another group's from now on."""
        self.settle(claim, claim.seconds(now), now)
        claim.group = group
        self.ask(claim, now)
        account = self._accounts[group]
        account.sent.append(account.waiting.pop())
        account.newcomer_seconds = 0

    def interrupt(self, slots: int, now: float) -> AnyClaim | None:
        """A batch that must be ended and played later, because a long one keeps another group waiting.

        Ask when `grant` has nothing more to give, and `settle` the answer.
        """
        if self._free(slots, now) < 0:  # Some have turned out to be long, so the queue is not moving.
            for account in self._accounts.values():
                for claim in account.sent:
                    if claim.begun_at is None and now - (claim.sent_at or 0) > LONG_SECONDS:
                        return claim
        share = self._share(slots, now)
        needy = self._next(share, now)
        if needy is None or now - needy.waiting_since < LONG_SECONDS:
            return None
        slow = [each for each in self._accounts.values() if any(claim.is_long(now) for claim in each.sent)]
        richest = max(slow, key=lambda account: account.places(now), default=None)
        if richest and richest.places(now) - _PLACES >= share > needy.places(now):
            return _youngest(richest.sent, now)
        if needy.goes_first:
            able = [each for each in slow if each.interruptions < MOST_INTERRUPTIONS]
            if claims := [claim for account in able for claim in account.sent]:
                claim = _youngest(claims, now)
                self._accounts[claim.group].interruptions += claim.is_long(now)
                return claim
        return None

    def _active(self) -> list[_Account[AnyClaim]]:
        return [account for account in self._accounts.values() if not account.is_idle]

    def _share(self, slots: int, now: float) -> float:
        """The places due to a group: an equal part of those that more modest groups leave."""
        wants = sorted(account.wanted_places(now) for account in self._active())
        left = slots * _PLACES
        for served, wanted in enumerate(wants):
            if wanted >= (share := left / (len(wants) - served)):
                return share
            left -= wanted
        return slots * _PLACES

    def _next(self, share: float, now: float) -> _Account[AnyClaim] | None:
        def turn(account: _Account[AnyClaim]) -> tuple[bool, bool, float]:
            has_its_share = not account.waiting[0].quick and account.places(now) >= share
            return not account.goes_first, has_its_share, account.time(now)

        return min(
            (account for account in self._accounts.values() if account.waiting), key=turn, default=None
        )

    def _free(self, slots: int, now: float) -> int:
        return slots * _PLACES - sum(account.places(now) for account in self._accounts.values())

    def _fits(self, claim: AnyClaim, slots: int, now: float) -> bool:
        """A slow group does not get the slot of one that is only pausing between two rounds."""
        own = self._accounts[claim.group]
        kept = (own.newcomer_seconds <= 0 and not claim.quick) and any(
            account.is_idle and now - account.settled_at < _BETWEEN_ROUNDS_SECONDS
            for account in self._accounts.values()
        )
        return claim.places(now) + kept * _PLACES <= self._free(slots, now)


def _youngest(claims: list[AnyClaim], now: float) -> AnyClaim:
    """The one whose ending wastes least. Quick ones that have begun are left to finish."""
    able = [claim for claim in claims if claim.begun_at is None or claim.places(now) == _PLACES]
    return min(able, key=lambda claim: claim.seconds(now))
