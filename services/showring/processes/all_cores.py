"""One function applied to many items, on all of this machine's cores."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from showring.processes.spawning import spawn
from showring.tournaments.dispatch import usable_cores
from showring_engine.errors import ShowringError

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def on_all_cores(
    function: Callable[[Item], Answer], items: Sequence[Item], jobs: int | None = None
) -> Generator[Answer, None, None]:
    """The answers, in the items' order. `function` must pickle. Closing the generator ends the work.

    Not `ProcessPoolExecutor`, whose processes outlive a killed command and cannot be stopped mid-item.
    """
    count = min(jobs or usable_cores(), len(items))
    if count < 2:
        yield from map(function, items)
        return
    children = [spawn(partial(_serve, function)) for _ in range(count)]
    waiting, idle = deque(enumerate(items)), [pipe for _, pipe in children]
    answers: dict[int, Answer] = {}
    try:
        for wanted in range(len(items)):
            while wanted not in answers:
                while idle and waiting:
                    idle.pop().send(waiting.popleft())
                for pipe in wait([pipe for _, pipe in children]):
                    assert isinstance(pipe, Connection)
                    number, answer = pipe.recv()
                    if isinstance(answer, ShowringError):
                        raise answer
                    answers[number] = answer
                    idle.append(pipe)
            yield answers.pop(wanted)
    except (EOFError, ConnectionError):
        raise ShowringError("a process ended before it had done its share of the work") from None
    finally:
        for process, pipe in children:
            process.kill()
            process.join()
            pipe.close()


def _serve(function: Callable[[Item], Answer], pipe: Connection) -> None:
    while True:
        number, item = pipe.recv()
        try:
            pipe.send((number, function(item)))
        except ShowringError as error:
            pipe.send((number, error))
