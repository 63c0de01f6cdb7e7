"""Ending processes, and what becomes of a batch that raises."""

import os

import psutil
import pytest

from showring.errors import Busy, CannotPlay, InvalidRecord, NotFound, Unavailable
from showring.server.children import Supervised
from showring.tournaments.dispatch import BatchStatus
from tests.services.referee.arena import acting, log_of, play, spec_of, wait_until, write


def test_a_part_that_ends_keeps_its_status_and_loses_its_children(tmp_path):
    part = Supervised("part", ["sh", "-c", f"sleep 60 & echo $! > {tmp_path}/pid; exit 2"], dict(os.environ))
    wait_until(lambda: part.status is not None)
    assert part.status == 2
    left = int((tmp_path / "pid").read_text())
    wait_until(
        lambda: left not in [p.pid for p in psutil.process_iter(["status"]) if p.info["status"] != "zombie"]
    )


def test_the_stack_of_a_bot_that_is_out_of_time_has_only_its_own_frames(tmp_path):
    bot = write(tmp_path, "bot.py", acting("time.sleep(120)"))
    log = log_of(play(spec_of([bot, "random"], move_time=0.1))[0], "bot")
    assert "in act" in log
    assert "python_bot.py" not in log


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (Unavailable, BatchStatus.POSTPONED),
        (CannotPlay, BatchStatus.IMPOSSIBLE),
        (NotFound, BatchStatus.IMPOSSIBLE),
        (InvalidRecord, BatchStatus.FAILED),
        (Busy, BatchStatus.FAILED),
        (OSError, BatchStatus.FAILED),
    ],
)
def test_an_error_decides_whether_a_batch_is_tried_again(error, status):
    assert BatchStatus.after(error("why")) is status
