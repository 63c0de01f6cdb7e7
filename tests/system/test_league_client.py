"""A league on a real server, run and watched through the Python client, with an anchor of the organiser's."""

import io
import json
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from showring import Busy, Client, InputError, NotFound, ShowringError, limits
from showring.records.query import Query
from showring.records.rulings import Order
from showring.v1.league_pb2 import DESCRIPTOR
from tests.released.sample import command, command_json
from tests.system import stack
from tests.system.leagues import BROKEN, OPERATOR, bot, league_server, settled, until

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parents[2] / "docs"
TERMS = {"options": {"max_rounds": 3}, "target": 500, "move_time": 10, "startup_time": 60}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with (
        league_server(tmp_path_factory.mktemp("data")) as server,
        Client(server.address, token=OPERATOR, patience=120) as server.teacher,
    ):
        yield server


def written(folder, name, content):
    (folder / name).write_bytes(content)
    return folder / name


def watching(client, league):
    """What a watcher has been told so far, and the error that ended its stream."""
    feed = client.watch_league(league)
    heard = SimpleNamespace(first=next(feed), statuses=[], verdicts=[], rulings=[], error=None)

    def listen():
        try:
            for news in feed:
                heard.statuses += [news.status] if news.status else []
                heard.verdicts += [(each.bot, each.number, each.status) for each in news.verdicts]
                heard.rulings += news.rulings
        except (ShowringError, ValueError) as error:  # The second comes from a client that was closed.
            heard.error = error

    threading.Thread(target=listen, daemon=True).start()
    return heard


def test_the_client_has_a_documented_call_for_every_rpc():
    section = (DOCS / "grpc-reference.md").read_text().partition("## Leagues")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)\(.*?\)` \| `(\w+)` \|", section, re.MULTILINE)
    calls = {rpc: name for name, rpc in rows}
    assert set(calls) == set(DESCRIPTOR.services_by_name["LeagueService"].methods_by_name)
    source = Path(__file__).read_text()
    for name in calls.values():
        assert callable(getattr(Client, name)) and f".{name}(" in source, name


def test_a_term_is_run_and_watched_from_python(server, tmp_path, monkeypatch):
    teacher = server.teacher
    with pytest.raises(InputError, match=r"failed its check.*ZeroDivisionError"):
        teacher.create_league("Club", "fetch", anchors=[written(tmp_path, "ref.py", BROKEN)], **TERMS)
    with pytest.raises(InputError, match="did you mean 'move_time'"):
        teacher.create_league("Club", "fetch", move_tim=1)
    assert "Club" not in [each.name for each in teacher.leagues()]
    anchors = [written(tmp_path, "ref.py", bot("ref's")), "random"]
    club = teacher.create_league("Club", "fetch", anchors=anchors, **TERMS).league
    assert [each.name for each in club.anchors] == ["random", "ref"] and club.limits.move_time == 10
    closes = datetime(2099, 5, 14, tzinfo=UTC)
    assert teacher.edit_league("Club", closes=closes).league.league.closes_at == closes.timestamp()
    roster = written(tmp_path, "class.csv", b"id,name,alias\n1,Ada King,ada\n2,Bo Ek,bo\n")
    tokens = {each.entrant: each.token for each in teacher.invite("Club", roster=roster)}
    assert teacher.invite("Club", roster=roster) == []
    teacher.invite("Club", ["cy"])
    teacher.remove_entrant("Club", "cy", reason="left")

    with ExitStack() as clients:
        ada, bo = (
            clients.enter_context(Client(server.address, token=tokens[name])) for name in ("ada", "bo")
        )
        by_teacher, by_ada, by_bo = (watching(client, "club") for client in (teacher, ada, bo))
        ada.submit(written(tmp_path, "bot.py", BROKEN))
        ada.submit(written(tmp_path, "bot.py", bot("ada's")))
        verdicts = [("ada", 1, "rejected"), ("ada", 2, "accepted")]
        until(lambda: by_teacher.verdicts == by_ada.verdicts == verdicts)
        term = settled(server, "Club")
        assert term.luck_adjusted and ada.league("Club").luck_adjusted
        until(lambda: by_bo.statuses and by_bo.statuses[-1].standings == term.standings)
        assert by_bo.verdicts == [] and watching(bo, "Club").first.verdicts == ()
        assert [(each.number, each.log) for each in watching(ada, "Club").first.verdicts] == [(2, "")]

        rows = {row.bot: row for row in ada.league("Club").standings}
        assert rows["ref"].matches and (rows["ref"].place, rows["ada"].place) == (0, 1)
        assert "ZeroDivisionError" in ada.submission(1).reason
        assert ada.choose_submission(2).number == ada.entrant().current == 2
        assert ZipFile(io.BytesIO(ada.download_submission(2))).read("bot.py") == bot("ada's")
        assert {log.log.split()[0] for log in ada.entrant_logs()} == {"ada's"}
        assert [each.seat for each in ada.practise("ref", matches=2)] == [0, 1]
        assert {each.name: each.status for each in teacher.entrants("Club")} == {
            "ada": "accepted",
            "bo": "nothing",
            "cy": "removed",
        }
        everyones = ZipFile(io.BytesIO(teacher.download_league("Club")))
        assert [everyones.read(name) for name in everyones.namelist()] == [bot("ada's")]
        assert teacher.stored_bots() == []
        with pytest.raises(InputError):
            ada.download_submission(1, league="Club", entrant="ref")

        teacher.close_league("Club")
        final = settled(server, "Club")
        assert not final.luck_adjusted
        disputed = list(ada.matches(tournament="Club", bot="ada"))[-1]
        monkeypatch.setattr(stack, "environment", lambda: {"SHOWRING_TOKEN": OPERATOR, "LOGNAME": "teacher"})
        there = ("--server", server.address)
        dispute = ("--tournament=Club", "--match", disputed.id, "--reason=our fault", "--replay", "--yes")
        ruling = command_json("void", *dispute, *there)["ruling"]
        after = settled(server, "Club")
        rounds = [Query("Club", round=n) for n in range(after.league.final_round, after.league.rounds + 1)]
        in_final = [each for query in rounds for each in server.operator.matches.outcomes(query)]
        its_round = [each for each in in_final if each.tournament == disputed.tournament]
        assert [each.id for each in its_round if each.voided] == [disputed.id] != [its_round[-1].id]
        assert tuple(player.name for player in its_round[-1].players) == disputed.players
        assert after.final and after.matches == len(in_final) - 1 >= final.matches
        until(lambda: by_teacher.rulings and by_bo.rulings)
        told = [(each.reason, each.matches, each.by) for each in (by_teacher.rulings[0], by_bo.rulings[0])]
        assert told == [("our fault", 1, "teacher"), ("our fault", 1, "")] and not by_bo.rulings[0].subject
        undoing = teacher.undo(ruling).number
        until(lambda: undoing in [each.undone_by for each in by_bo.rulings])

        after = settled(server, "Club")
        ends = sorted((row for row in after.standings if row.anchor), key=lambda row: row.elo)
        points = {ends[0].bot: 4, ends[1].bot: 10}
        if ends[0].elo == ends[1].elo:
            with pytest.raises(InputError, match="not rated higher"):
                teacher.grades("Club", points)
        else:
            grades = teacher.grades("Club", points).grades
            assert [each.name for each in grades if each.points] == ["Ada King"]
        listed = command_json("matches", "--tournament=Club", *there)
        exported = command("export", "--tournament=Club", *there).splitlines()
        assert [each["id"] for each in listed] == [json.loads(line)["id"] for line in exported] != []
        assert command_json("standings", "Club", *there) == command_json("league", "show", "Club", *there)
        assert "ada" in command("analyse", "--bot=ada", "--tournament=Club", "--last=1", *there)
        assert "This table is final" in command("report", "Club", "--html=-", *there)

        assert teacher.delete("Club").kind == "delete"
        assert isinstance(until(lambda: by_teacher.error), NotFound)


def test_a_watcher_is_cut_off_when_a_league_is_hidden_and_has_a_limit_of_streams(server):
    for name in "Open", "Night":
        server.teacher.create_league(name, "fetch", **TERMS)
    [outsider] = server.teacher.invite("Open", ["ada"])
    with Client(server.address, token=outsider.token) as ada:
        heard = watching(ada, "Night")
        server.operator.rulings.publish("Night", Order(), undo=True)
        assert isinstance(until(lambda: heard.error), NotFound)
        assert not any(status.league.private for status in heard.statuses)
        with pytest.raises(NotFound) as refusal:
            next(ada.watch_league("Nigh"))
        assert "Night" not in str(refusal.value)
        with ExitStack() as feeds, pytest.raises(Busy):
            for _ in range(limits.ENTRANT_CALLS + 1):
                next(feeds.enter_context(closing(ada.watch_league("Open"))))


def test_the_guides_notifier_hears_of_a_verdict_and_stops_at_the_final_table(server, tmp_path):
    [code] = [
        each
        for each in re.findall(r"```python\n(.*?)```", (DOCS / "grpc.md").read_text(), re.DOTALL)
        if "watch_league" in each
    ]
    settings = {"SHOWRING_SERVER": server.address, "SHOWRING_TOKEN": OPERATOR}
    anchor = written(tmp_path, "model.py", bot("model"))
    create = ("league", "create", "Spring", "fetch", "-o", "max_rounds=3", "--target=500", "--move-time=10")
    created = stack.showring_json(*create, "--startup-time=60", "--anchor", anchor, env=settings)
    assert [row["bot"] for row in created["standings"]] == ["greedy", "model"]
    edited = stack.showring("league", "edit", "Spring", "--anchor=random", "--yes", env=settings)
    assert "random joins as an anchor" in edited.stderr
    server.teacher.invite("Spring", ["ada"])
    notifier = subprocess.Popen(
        [sys.executable, "-c", code], env=stack.environment(settings), stdout=subprocess.PIPE, text=True
    )
    try:
        assert notifier.stdout.readline() == "watching Spring\n"
        server.teacher.submit(written(tmp_path, "bot.py", BROKEN), league="Spring", entrant="ada")
        server.teacher.close_league("Spring")
        assert notifier.communicate(timeout=240)[0].startswith("ada rejected")
        assert notifier.returncode == 0
    finally:
        notifier.kill()
        notifier.wait()
