"""A league of six, from invitations to a knockout final, while each part of the server is killed."""

import csv
import json
import os

import psutil
import pytest

from showring.errors import Unauthenticated
from showring.leagues.model import Invitation
from showring.records.query import Query, every
from tests.services.server.connect.calls import post
from tests.system.leagues import (
    BROKEN,
    ME,
    OPERATOR,
    bot,
    entering,
    league_server,
    settled,
    until,
    verdict,
    zipped,
)
from tests.system.stack import alive, eventually, showring, showring_json, up, words_of

NAMES = ["ada", "bob", "cy", "di", "eve", "Zoë"]


def kill(server, word, wrapper=True):
    """End a part that `up` keeps running, or its wrapper, and wait for the one that takes its place."""

    def parts():
        return [
            each
            for each in alive(psutil.Process(server.process.pid).children())
            if word in map(os.path.basename, words_of(each))
        ]

    (part,) = eventually(parts)
    (part if wrapper else part.children()[0]).kill()
    eventually(lambda: part not in (now := parts()) and now)


def sheet(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_a_term(tmp_path):
    roster = tmp_path / "class.csv"
    lines = (f"{n};Student {n};{name};s{n}@example.org\n" for n, name in enumerate([*NAMES, "hal"], 100))
    roster.write_text("ID;Name;Alias;E-mail\n" + "".join(lines), "utf-8-sig")
    with league_server(tmp_path / "data", "--no-play", start=up) as server:
        leagues = server.operator.leagues
        wanted = {"setup": {"game": "fetch"}, "players": [{"client": "ada"}, {"bot": "greedy"}]}
        refused = post(f"127.0.0.1:{server.port + 1}", "EngineService/CreateLiveMatch", wanted)
        assert "--play" in refused.body["message"]

        def told(token):
            return {"env": {"SHOWRING_SERVER": server.address, "SHOWRING_TOKEN": token}, "cwd": tmp_path}

        terms = ("-o", "max_rounds=3", "--move-time", 10, "--startup-time", 60, "--target", 500)
        abroad = told(OPERATOR)
        abroad["env"]["TZ"] = "JST-9"
        made = showring(
            "league", "create", "Spring", "fetch", *terms, "--closes", "2099-05-14T17:00Z", **abroad
        )
        assert "until 2099-05-15 02:00 JST." in made.stdout
        showring("league", "invite", "spring", "--roster", roster, "--csv", "links.csv", **told(OPERATOR))
        merge = sheet(tmp_path / "links.csv")
        assert merge[0]["email"] == "s100@example.org" and merge[0]["link"].startswith(server.pages)
        invited = {row["entrant"]: Invitation(row["entrant"], row["token"], row["link"]) for row in merge}

        uploads = {}
        for name in NAMES:
            with entering(server, invited[name]) as own:
                uploads[name] = own.submit(ME, "bot.py", bot(name))
        assert not leagues.show("Spring").idle
        kill(server, "serve", wrapper=False)
        until(lambda: leagues.show("Spring").playing)
        kill(server, "worker", wrapper=False)
        early = until(lambda: server.operator.matches.outcomes(Query()))
        kill(server, "redis-server")
        kill(server, "web")
        for name in NAMES:
            with entering(server, invited[name]) as own:
                assert verdict(own, uploads[name]).status == "accepted"

        (tmp_path / "broken.py").write_bytes(BROKEN)
        rejected = showring_json("submit", "broken.py", status=1, **told(invited["bob"].token))
        assert rejected["status"] == "rejected" and "ZeroDivisionError" in rejected["log"]
        assert 'File "broken.py", line 2' in rejected["log"]
        assert "first round has not ended" in showring("logs", **told(invited["hal"].token)).stderr
        (tmp_path / "ada.py").write_text(
            "from choosing import pick\n\ndef act(turn):\n    return pick(turn)\n"
        )
        (tmp_path / "choosing.py").write_text(
            "def pick(turn):\n    print('again')\n    return turn.legal[0]\n"
        )
        second = showring_json("submit", "ada.py", **told(invited["ada"].token))
        with entering(server, invited["cy"]) as own:
            assert (
                verdict(own, own.submit(ME, "cy.zip", zipped({"cy/bot.py": bot("cy 2")}))).status
                == "accepted"
            )
            own.choose(ME, 1)
        showring("league", "remove", "Spring", "eve", "--reason", "copied code", **told(OPERATOR))
        with entering(server, invited["eve"]) as own, pytest.raises(Unauthenticated, match="copied code"):
            own.entrant(ME)

        at_home = showring("run", "fetch", "greedy", "random", status=2, **told(invited["ada"].token))
        assert "unset SHOWRING_SERVER" in at_home.stderr

        leagues.close("Spring")
        assert "closed at" in showring("submit", "ada.py", status=2, **told(invited["ada"].token)).stderr
        view = settled(server, "Spring")
        table = showring_json(
            "league", "show", "Spring", "--roster", roster, "--csv", "g.csv", **told(OPERATOR)
        )
        versions = {name: uploads[name].version for name in NAMES if name != "eve"} | {
            "ada": second["version"]
        }
        rows = [row for row in table["standings"] if not row["anchor"]]
        assert (table["state"], table["idle"], table["final"]) == ("closed", True, True)
        assert {row["bot"]: row["version"] for row in rows} == versions
        assert all(row["matches"] and not row["provisional"] for row in rows)
        notes = {row["roster_id"]: row["note"] for row in sheet(tmp_path / "g.csv") if row["note"]}
        assert all(row["name"] for row in sheet(tmp_path / "g.csv") if row["roster_id"])
        assert notes == {"104": "removed: copied code", "106": "no accepted upload"}
        hers = server.operator.matches.outcomes(Query(bot="ada"))
        match = next(each for each in hers if ("ada", second["version"], False) in each.players)
        logs = showring("logs", match.id[:10], "--json", **told(invited["ada"].token)).stdout.splitlines()
        assert "again" in json.loads(logs[0])["log"]

        played = list(every(server.operator.matches.outcomes, Query()))
        rounds = [server.operator.tournaments.get(each) for each in {match.tournament for match in played}]
        early = [
            match._replace(voided="eve was removed from the league")
            if "eve" in {bot.name for bot in match.players}
            else match
            for match in early
        ]
        assert played[: len(early)] == early and not any(match.forfeits for match in played)
        fresh = {each.id: each for each in rounds if int(each.name.split()[-1]) >= view.league.final_round}
        counted = [match for match in played if match.tournament in fresh]
        assert len(counted) == view.matches == sum(each.planned for each in fresh.values()) < len(played)
        assert len(fresh) == view.league.rounds - view.league.rounds_left_out
        assert not any(each.planned % 16 for each in fresh.values())
        assert min(match.played_at for match in counted) >= view.league.closes_at
        assert server.operator.tournaments.all() == server.operator.bots.all() == []

        final = ("--from", "Spring", "--top", 4, "--format", "knockout", "--deals", 1, "--tiebreak-deals", 1)
        result = showring_json("run", *final, "--name", "Final", **told(OPERATOR))
        spec = server.operator.tournaments.get("Final").spec
        assert [(bot.name, bot.version) for bot in spec.entrants] == [
            (r["bot"], r["version"]) for r in rows[:4]
        ]
        assert (spec.setup, spec.limits) == (view.league.setup, view.league.limits)
        again = showring_json("run", "--from", "Final", "--top", 2, "--deals", 1, **told(OPERATOR))
        assert {row["bot"] for row in again["standings"]} == {row["bot"] for row in result["standings"][:2]}
