"""When calls with a deadline reached the server, noted on the event loop before they wait for any thread."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_WITH_A_DEADLINE = ("LeagueService/SubmitBot", "LeagueService/ChooseSubmission")
_arrived_at = ContextVar[float]("arrived_at")
_unanswered: list[float] = []


@contextmanager
def noting_arrival(method: str) -> Iterator[None]:
    """Surrounds the whole of a call, from before its token is checked."""
    if method not in _WITH_A_DEADLINE:
        yield
        return
    now = time.time()
    noted = _arrived_at.set(now)
    _unanswered.append(now)
    try:
        yield
    finally:
        _unanswered.remove(now)
        _arrived_at.reset(noted)


def arrival() -> float:
    """When the call that is being served arrived, in seconds since 1970."""
    return _arrived_at.get(time.time())


def is_serving_from_before(moment: float) -> bool:
    """Whether a call that arrived before this moment has yet to be answered. Any thread may ask."""
    return any(arrived < moment for arrived in _unanswered.copy())
