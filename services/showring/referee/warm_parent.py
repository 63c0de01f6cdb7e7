"""A fresh interpreter that forks a keeper for each bot. It never holds a seed, a token or a bot's code."""

import gc
import json
import os
import select
import signal
import socket
import sys
import traceback
from contextlib import suppress

from showring.referee import keeper, python_bot
from showring.referee.family import Family


def main() -> None:
    """Serve the socket on standard input until it closes. A request is a lifeline and three streams."""
    requests = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    keeper.adopt_orphans()
    wake = keeper.wake_on(signal.SIGCHLD)
    keepers: set[int] = set()
    while True:
        ready = select.select([requests.fileno(), wake[0]], [], [])[0]
        if wake[0] in ready:
            os.read(wake[0], 4096)
            _reap(keepers, os.WNOHANG)
        if requests.fileno() in ready:
            _, descriptors, _, _ = socket.recv_fds(requests, 1, 4)
            if not descriptors:
                break
            keepers.update(_fork_keeper(descriptors, [requests.fileno(), *wake]))
    _reap(keepers, 0)


def _reap(keepers: set[int], flags: int) -> None:
    """Collect ended children. If one was killed, it may have been a keeper that left orphans."""
    with suppress(ChildProcessError):
        while (child := os.waitpid(-1, flags))[0]:
            keepers.discard(child[0])
            if child[1]:
                Family(os.getpid(), apart=keepers).kill()


def _fork_keeper(descriptors: list[int], private: list[int]) -> list[int]:
    lifeline, streams = socket.socket(fileno=descriptors[0]), descriptors[1:]
    try:
        with lifeline.makefile("rb") as lines:
            launch = keeper.Launch(*json.loads(lines.readline()))
        if not launch.command:
            python_bot.rules_for(launch.greeting.encode())
        gc.freeze()  # A collection in the child would copy every page that holds an object.
        if pid := os.fork():
            return [pid]
        try:
            for descriptor in private:
                os.close(descriptor)
            keeper.keep(launch, lifeline, streams)
            os._exit(0)
        except BaseException:
            traceback.print_exc(file=sys.stderr)
        finally:
            os._exit(1)
    except Exception as error:
        keeper.tell(lifeline, failed=repr(error))
        return []
    finally:
        lifeline.close()
        for stream in streams:
            os.close(stream)


if __name__ == "__main__":
    main()
