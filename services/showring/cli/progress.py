"""Progress on standard error: a bar in a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from showring.cli.terminal import plain, remark

_LINE_SECONDS = 5
_BAR_SECONDS = 0.1


@contextmanager
def progress(noun: str) -> Iterator[Callable[[int, int | None, str], None]]:
    """Gives a function to call with how many are done, out of how many if that is known, and a note."""
    if not sys.stderr.isatty():
        due = time.monotonic() + _LINE_SECONDS

        def line(done: int, total: int | None, note: str) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + _LINE_SECONDS
                remark(f"{_count(done, total)} {noun}  {note}".rstrip())

        yield line
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    text = TextColumn("{task.description}", markup=False)
    columns = BarColumn(bar_width=20), TimeRemainingColumn(compact=True), text
    # A thread to redraw it would keep the pool of players from forking.
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task, due, shown = bar.add_task("", total=None), 0.0, ""

        def draw(done: int, total: int | None, note: str) -> None:
            nonlocal due, shown
            description = plain(f"{_count(done, total)} {noun}  {note}")
            bar.update(task, completed=done, total=total, description=description)
            if time.monotonic() > due or note != shown:
                due, shown = time.monotonic() + _BAR_SECONDS, note
                bar.refresh()

        yield draw


def _count(done: int, total: int | None) -> str:
    return f"{done:,}" if total is None else f"{done:,} of {total:,}"
