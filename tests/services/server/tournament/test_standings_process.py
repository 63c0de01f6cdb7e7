"""The standings process, on a log that can be held up."""

from contextlib import closing
from functools import partial

import pytest

from showring.errors import Unavailable
from showring.server.tournament.standings_process import StandingsProcess
from tests.services.tournaments.pretend import spec_of
from tests.services.tournaments.test_standings_cache import PretendLog
from tests.system.stack import eventually


class HeldLog(PretendLog):
    """It lives in the child, so files hold it up and say what it was asked."""

    def __init__(self, folder):
        super().__init__(spec_of(4, deals=200))
        self.folder = folder

    def note(self, name, word):
        with (self.folder / name).open("a") as file:
            print(word, file=file)

    def tournament(self, name):
        self.note("asked", name)
        return super().tournament(name)

    def outcomes(self, query):
        if query.tournament == "held":
            self.note("reached", "")
            eventually((self.folder / "go on").exists)
        page = super().outcomes(query)
        self.note("read", len(page))
        return page


@pytest.fixture
def process(tmp_path):
    with closing(StandingsProcess(partial(HeldLog, tmp_path))) as process:
        yield process


def held_at_the_first_page(process, folder):
    first = process.standings("held", (), False)
    eventually((folder / "reached").exists)
    return first


def words(file):
    return file.read_text().split()


def test_callers_share_the_next_answer_and_hold_up_no_other_tournament(process, tmp_path):
    first = held_at_the_first_page(process, tmp_path)
    others = [process.standings("held", (), False) for _ in range(99)]
    assert process.standings("other", (), False).result(60).standings.matches == 2400
    assert not first.done()
    (tmp_path / "go on").touch()
    assert first.result(60).standings.matches == 2400
    assert all(other.result(60) == first.result() for other in others)
    assert words(tmp_path / "asked") == ["held", "other", "held"]
    assert sum(map(int, words(tmp_path / "read"))) == 2 * 2400 + 1


def test_work_is_dropped_when_its_caller_leaves(process, tmp_path):
    held_at_the_first_page(process, tmp_path).cancel()
    process.standings("other", (), False).result(60)  # By its answer, the cancelling has been passed on.
    (tmp_path / "read").unlink()
    (tmp_path / "go on").touch()
    assert process.standings("held", (), False).result(60).standings.matches == 2400
    assert words(tmp_path / "read")[:3] == ["1000", "1", "1000"]  # The second caller checks where it stopped.


def test_closing_refuses_those_who_wait_and_those_who_come_late(process, tmp_path):
    waiting = held_at_the_first_page(process, tmp_path)
    process.close()
    for answer in (waiting, process.standings("other", (), False)):
        with pytest.raises(Unavailable):
            answer.result(60)
