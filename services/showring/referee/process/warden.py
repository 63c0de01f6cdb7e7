"""The warden: a process that holds one bot to its limits, and answers the calls that its filter asks about.

It reads what the bot has chosen, such as the names of its files. So it is forked for the one bot and ends
with it, and none of that is left in the fork server's memory for the next bot to inherit.
"""

import os
import select
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from showring.referee.process import asked_calls, usage
from showring.referee.process.cores import Placement
from showring.referee.process.launch import Launch
from showring.referee.process.tree import HAS_PROC, ProcessTree

_SECOND_LOOK_SECONDS = 0.02
MEMORY, THREADS, NETWORK = b"m", b"t", b"n"


def watch(server: int, bot: int, launch: Launch, scratch: str, listeners: Sequence[int]) -> Iterator[bytes]:
    """Yields `NETWORK` when the bot is first refused it, and ends with the limit that the bot goes over."""
    tree = ProcessTree(server)
    tree.follow(bot, bool(launch.sandbox), launch.roams)
    placement = None
    with suppress(ProcessLookupError):
        placement = Placement(bot, launch.cores) if launch.cores and HAS_PROC else None
    writable = [scratch, *launch.sandbox.writable] if launch.sandbox else []
    calls = select.poll()
    for listener in listeners:
        calls.register(listener, select.POLLIN)
    due, excess, wants_network = time.monotonic(), "", False
    while os.getppid() == server:
        for listener, event in calls.poll(max(due - time.monotonic(), 0) * 1000):
            if not event & select.POLLIN:
                calls.unregister(listener)
                continue
            if placement:
                placement.hold()
            if asked_calls.answer(listener, bot, writable) == "socket" and not wants_network:
                wants_network = True
                yield NETWORK
        if time.monotonic() >= due:
            # A process that forks or spawns as we count has its pages counted twice, so we look again.
            before, excess = excess, usage.excess(tree.members(), launch, scratch)
            if excess == "threads" or (excess and before):
                yield THREADS if excess == "threads" else MEMORY
                return
            if placement:
                placement.review(tree.scheduling())
            due = time.monotonic() + (_SECOND_LOOK_SECONDS if excess else usage.CHECK_SECONDS)
