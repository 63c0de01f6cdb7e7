"""One function applied to many items, on all of this machine's cores."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from typing import TypeVar

from showring.processes.child import Child, ChildEnded, answering
from showring.processes.cores import usable_cores
from showring_engine.errors import ShowringError

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def on_all_cores(
    function: Callable[[Item], Answer], items: Sequence[Item], jobs: int | None = None
) -> Generator[Answer, None, None]:
    """The answers, in the items' order. `function` must pickle. Closing the generator ends the work."""
    count = min(jobs or usable_cores(), len(items))
    if count < 2:
        yield from map(function, items)
        return
    waiting = deque(enumerate(items))
    in_hand: dict[Child[Answer], int] = {}
    answers: dict[int, Answer] = {}
    with ExitStack() as stack:
        children = [stack.enter_context(closing(Child(function))) for _ in range(count)]
        for wanted in range(len(items)):
            while wanted not in answers:
                for child in children:
                    if waiting and child not in in_hand:
                        in_hand[child], item = waiting.popleft()
                        child.send(item)
                for child in answering(in_hand):
                    try:
                        answers[in_hand.pop(child)] = child.receive()
                    except ChildEnded as error:
                        raise ShowringError(str(error)) from None  # A command has nothing to wait for.
            yield answers.pop(wanted)
