"""Do the match list and one replay cost the same in a long log as in a short one?

    python -m benchmarks.pages SMALL LARGE

The data folders hold about 2,000 and 200,000 matches of one game, in complete tournaments.
Exits with 1 if a page takes over twice the CPU time in the larger.
"""

import argparse
import asyncio
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from starlette.types import ASGIApp, Message

from showring.backend.local import local_backend
from showring.records.query import Query
from showring.store.store import Store
from showring.web.pages import link
from showring.web.site import create_app

MOST_RATIO = 2.0


def page_ratios(small: Path, large: Path, rounds: int = 21) -> dict[str, float]:
    """For each page, its median CPU time with the large folder over that with the small one."""
    with closing(Store.open(small)) as short, closing(Store.open(large)) as long:
        steps = median(outcome.steps for outcome in short.outcomes(Query()))
        sites = [(create_app(local_backend(store)), _addresses(store, steps)) for store in (short, long)]
        ratios = {}
        for page in sites[0][1]:
            # The two take turns, so that both meet the same machine. The first round only warms them.
            times = [[cpu_seconds(app, pages[page]) for app, pages in sites] for _ in range(rounds + 1)]
            in_small, in_large = map(median, zip(*times[1:], strict=True))
            ratios[page] = in_large / in_small
        return ratios


def _addresses(store: Store, steps: float) -> dict[str, str]:
    """A replay's cost grows with its steps, so both folders give a match of about the same length."""
    middle = store.outcomes(Query(newest_first=True, limit=1))[0].position // 2
    match = min(store.outcomes(Query(after=middle)), key=lambda outcome: abs(outcome.steps - steps))
    loser = match.players[match.result.ranks.index(max(match.result.ranks))].name
    return {
        "match list": "/matches",
        "match list, a page in the middle": link("/matches", after=middle),
        "match list, one bot's losses": link("/matches", bot=loser, finish="lost"),
        "match list, one bot's losses in one tournament": link(
            "/matches", tournament=match.tournament, bot=loser, finish="lost"
        ),
        "one replay": f"/matches/{match.id}",
    }


def cpu_seconds(app: ASGIApp, address: str) -> float:
    """The whole application answers, with no socket to add the same cost to both sides."""
    path, _, query = address.partition("?")
    scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode(), "headers": []}

    async def receive() -> Message:
        return {"type": "http.request"}

    async def send(message: Message) -> None:
        if message.get("status", 200) != 200:
            raise RuntimeError(f"{address} answered {message['status']}")

    async def ask() -> float:
        began = time.process_time()
        await app(scope, receive, send)
        return time.process_time() - began

    return asyncio.run(ask())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("small", type=Path)
    parser.add_argument("large", type=Path)
    measured = page_ratios(**vars(parser.parse_args()))
    for name, ratio in measured.items():
        print(f"{ratio:5.2f}  {name}")
    sys.exit(max(measured.values()) > MOST_RATIO)
