"""What a league keeps of an upload, and what reading one may cost the services."""

import ast
import io
import random
from contextlib import closing
from dataclasses import replace
from functools import partial
from zipfile import ZipFile

import pytest
from sqlalchemy import Engine, event

from showring import limits
from showring.bots import upload_reader
from showring.leagues.admission import new_league
from showring.leagues.model import EntrantKey, LeagueDraft, UploadPart
from showring.leagues.service import LocalLeagues
from showring.records.rulings import Order
from showring.referee.upload_check import check_upload
from showring.store.store import Store
from showring.tournaments.model import BotLimits
from showring_engine.errors import InputError
from showring_engine.setups import make_setup
from tests.services import made
from tests.services.bots.classroom import JAVA, bot, notebook, tarred, zipped

ADA = EntrantKey("Club", "ada")


@pytest.fixture
def store(database_url):
    with closing(Store.open(database_url)) as store:
        draft = LeagueDraft(
            name="Club",
            setup=make_setup("fetch", 2, {"max_rounds": 1}),
            limits=BotLimits(),
            anchors=("random",),
        )
        store.leagues.add(new_league(draft, 0))
        LocalLeagues(store).invite("Club", ["ada"])
        yield store


def send(store, name, content):
    for offset in range(0, len(content), limits.UPLOAD_PART_BYTES):
        part = content[offset : offset + limits.UPLOAD_PART_BYTES]
        sent = LocalLeagues(store).receive(ADA, UploadPart(name, name, len(content), offset, part))
    return sent


def test_every_upload_comes_back_byte_for_byte_whether_or_not_it_holds_a_bot(store):
    uploads = {
        "hw.ipynb": notebook(bot()).encode(),
        "Player (1).java": JAVA.replace("\n", "\r\n").encode("utf-8-sig"),
        "hw.rar": b"Rar!",
        "hw.zip": zipped({"report.pdf": "%PDF", ".git/HEAD": "main", "src/bot.py": bot()}),
        "cut.zip": b"PK\3\4",
    }
    sent = {name: send(store, name, content) for name, content in uploads.items()}
    assert [name for name in sent if sent[name].reason] == ["hw.rar", "cut.zip"]
    with pytest.MonkeyPatch.context() as patch:  # Deleting a tournament sweeps away every unused piece.
        patch.setattr("showring.store.bot_rows._UNCLAIMED_SECONDS", -10)
        store.rulings.delete(store.save_tournament(replace(made.start(store), state="complete")).id, Order())
    for name, content in uploads.items():
        back = LocalLeagues(store).download(ADA, sent[name].number)
        assert (back if name.endswith(".zip") else ZipFile(io.BytesIO(back)).read(name)) == content


@pytest.mark.programs
@pytest.mark.slow
def test_an_uploaded_notebook_is_built_and_checked_and_a_rejection_names_its_cell(store):
    def verdict(name, content):
        league = store.leagues.get("Club")
        return check_upload(league, send(store, name, content).entrant(league.id), store.bots, ())

    good = notebook("%%writefile tools.py\n" + bot(), "pip install numpy", "from tools import act")
    assert verdict("hw.tar.gz", tarred({"hw/hw.ipynb": good})).reason == ""
    reason = verdict("hw.ipynb", notebook(bot(), "\n1 / 0").encode()).reason
    assert "cell 3, line 2: ZeroDivisionError" in reason and "`skip`" in reason


def test_weights_that_are_uploaded_again_are_stored_once(store):
    weights = random.Random(1).randbytes(4 * limits.BOT_PIECE_BYTES + 100)
    first, second = (
        send(store, f"{number}.zip", zipped({"bot.py": bot(number), "weights": weights}))
        for number in (1, 1234567)
    )
    assert first.stored_bytes > len(weights) > 100 * second.stored_bytes


def test_an_upload_of_many_files_takes_no_more_commits_than_one_of_few(store):
    commits = []

    def count(connection):
        commits[-1] += 1

    event.listen(Engine, "commit", count)
    try:
        for many in (2, 300):
            commits.append(0)
            files = {f"{number}.txt": f"{number} of {many}" for number in range(many)}
            assert not send(store, f"{many}.zip", zipped({"bot.py": bot(), **files})).reason
    finally:
        event.remove(Engine, "commit", count)
    assert commits[0] == commits[1] > 0


def test_no_upload_is_unpacked_or_parsed_in_the_process_that_takes_it(store, fresh_children, monkeypatch):
    content = zipped({"bot.py": bot(), "notes.ipynb": notebook("1")})
    with monkeypatch.context() as patch:
        patch.setattr(ast, "parse", None)
        patch.setattr(ZipFile, "__init__", None)
        assert send(store, "hw.zip", content).version


@pytest.mark.parametrize(
    ("limit", "most", "reading"),
    [
        ("READING_SECONDS", 1, partial(sum, range(1 << 60))),
        ("READING_MEMORY_MB", 200, partial(bytearray, 300 << 20)),
    ],
)
def test_reading_that_costs_too_much_is_refused(fresh_children, monkeypatch, limit, most, reading):
    monkeypatch.setattr(upload_reader, limit, most)
    with pytest.raises(InputError, match=f"more than the limit of {most} "):
        upload_reader.read_apart(reading)
