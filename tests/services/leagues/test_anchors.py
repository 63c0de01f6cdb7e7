"""The organiser's own bots as anchors, on a real store."""

import time

import pytest

from showring import limits
from showring.backend.anchors import send_anchors
from showring.bots.packages import Package
from showring.bots.service import LocalBots
from showring.errors import NotFound
from showring.leagues.model import AnchorFile, EntrantKey, LeagueDraft, LeagueEdit
from showring.leagues.service import LocalLeagues
from showring.records.rulings import Order
from showring.tournaments.model import BotLimits
from showring_engine.errors import InputError
from tests.services.leagues.test_final import finalists
from tests.services.leagues.test_rounds import SETUP, club  # noqa: F401

pytestmark = pytest.mark.usefixtures("uploads_read_here")

# ruff: noqa: F811

CODE = b"def act(turn):\n    return turn.legal[-1]\n"


def organising(club, fault=""):
    """The leagues of a server whose workers find this fault in any anchor."""
    return LocalLeagues(club.store, sandboxed_slots=lambda: 1, try_anchor=lambda league, bot: fault)


def sent(club, file_name, content=CODE):
    return AnchorFile(file_name, tuple(club.store.bots.add_pieces([content])))


def add(club, *files, anchors=(), fault="", preview=False):
    return organising(club, fault).edit("Club", LeagueEdit(anchors=anchors, anchor_files=files), preview)


def test_an_own_anchor_is_rated_but_never_placed_listed_or_taken_into_a_cup(club):
    consequences, _ = add(club, sent(club, "reference.py"), anchors=("greedy",))
    assert [each.text.split()[0] for each in consequences] == ["greedy", "reference"]
    rows = {row.bot: row for row in club.settle().standings}
    assert rows["reference"].anchor and rows["reference"].matches and not rows["reference"].place
    assert rows["ada"].place == 1 and rows["random"].elo == 1500
    assert all(each.spec.limits.sandbox for each in club.started)
    assert [bot.name for bot in finalists(club)[0]] == ["ada"]
    assert club.store.bots.versions() == []
    with pytest.raises(InputError, match="reference"):
        club.leagues.download(EntrantKey("Club", "reference"), 1)
    with pytest.raises(InputError, match="is an anchor"):
        club.leagues.invite("Club", ["Reference"])


def test_a_file_of_the_same_name_replaces_an_anchor_and_unsettles_a_final(club):
    first = add(club, sent(club, "reference.py")).league.league.anchors[1]
    club.close()
    assert club.settle().final
    assert add(club, sent(club, "reference.py"), anchors=("random",)).consequences == []
    assert club.leagues.show("Club").final

    consequences, view = add(club, sent(club, "reference.py", CODE + b"BETTER = 1\n"))
    assert [each.kind for each in consequences] == ["anchors", "not-final"] and not view.final
    assert [anchor.name for anchor in view.league.anchors] == ["random", "reference"]
    [row] = [row for row in club.settle().standings if row.bot == "reference"]
    assert row.matches and row.version != first.version


def test_a_bad_anchor_is_refused_with_its_cause_and_changes_nothing(club, monkeypatch):
    before = club.store.leagues.get("Club")
    good = sent(club, "reference.py")
    many = [sent(club, f"bot{number}.py") for number in range(limits.LEAGUE_ANCHORS)]
    refusals = {
        "failed its check. It crashed": lambda: add(club, good, fault="It crashed"),
        "is an entrant": lambda: add(club, sent(club, "Ada.py")),
        "built-in bot's name": lambda: add(club, sent(club, "greedy.py")),
        "two anchors are called": lambda: add(club, good, good),
        "given twice": lambda: add(club, anchors=("greedy", "Greedy")),
        "did you mean 'greedy'": lambda: add(club, anchors=("gredy",)),
        "at most 10 anchors": lambda: add(club, *many),
        "notes.txt": lambda: add(club, sent(club, "notes.txt", b"no bot")),
        "not in the store": lambda: add(club, AnchorFile("lost.py", ("0" * 64,))),
        "plays on a server": lambda: club.leagues.edit("Club", LeagueEdit(anchor_files=(good,))),
        "no such file": lambda: send_anchors(LocalBots(club.store), ["missing.py"]),
    }
    for words, attempt in refusals.items():
        with pytest.raises(InputError, match=words):
            attempt()
    assert add(club, good, preview=True).consequences
    monkeypatch.setattr("showring.bots.uploads.UPLOAD_BYTES", len(CODE))
    with pytest.raises(InputError, match="larger than the limit"):
        add(club, AnchorFile("twice.py", good.pieces * 2))
    assert club.store.leagues.get("Club") == before


def test_an_anchors_files_last_as_long_as_its_league(club, tmp_path, monkeypatch):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "bot.py").write_bytes(CODE)
    (tmp_path / "model" / "weights.txt").write_text("0.5")
    specs, files = send_anchors(LocalBots(club.store), [str(tmp_path / "model")])
    draft = LeagueDraft(name="Autumn", setup=SETUP, limits=BotLimits(), anchors=specs, anchor_files=files)
    league = organising(club).create(draft).league
    assert [anchor.name for anchor in league.anchors] == ["greedy", "model"]

    next_week = time.time() + 7 * 86_400
    monkeypatch.setattr("time.time", lambda: next_week)
    club.store.rulings.delete(club.id, Order())
    package = Package.read(club.store.bots.package(league.anchors[1].package))
    assert {file.path for file in package.files} == {"bot.py", "bot.toml", "weights.txt"}
    assert club.store.bots.lacking(list(package.pieces)) == []
    club.store.rulings.delete(league.id, Order())
    with pytest.raises(NotFound):
        club.store.bots.package(league.anchors[1].package)
