"""A term with twelve people, from Canvas's class list to its filled gradebook."""

import time

import grpc
import numpy as np
import pytest

from showring.leagues.model import Invitation, LeagueEdit
from showring.records.query import Query, every
from showring.v1.league_pb2 import GetGradesRequest
from showring.v1.league_pb2_grpc import LeagueServiceStub
from tests.services.classroom.rosters import rows_of
from tests.system.leagues import ME, OPERATOR, entering, league_server, settled, until, verdict
from tests.system.stack import showring, showring_json

AT_FIRST = {
    "101": ("Quill, Ada", "Otters"),
    "102": ("Marsh, Ben", "Otters"),
    "103": ("Núñez, Zoë", "Otters"),
    "104": ("O'Hara, Dee", "Herons"),
    "105": ("Sato, Emi", "Herons"),
    "106": ("Chen, Bo", ""),
    "107": ("Lund, Cy", ""),
    "108": ("Okafor, Flo", ""),
    "109": ("Berg, Gus", ""),
    "110": ("Ito, Hal", ""),
    "111": ("Vance, Ira", ""),
}
FIRST_CHEN, DROP_OUT, EXTENDED, LATE, IDLE, RENAMED, SECOND_CHEN = map(str, range(106, 113))
AT_LAST = {key: person for key, person in AT_FIRST.items() if key != DROP_OUT} | {
    RENAMED: ("Vance-Reyes, Ira", ""),
    SECOND_CHEN: ("Chen, Bo", ""),
}
POINTS = {"random": 4, "greedy": 10}


def canvas(people, marks=()):
    """Canvas's export, with a column of the teacher's own for teams."""
    lines = [
        "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Team,Essay (7),Bot league (8),Current Score",
        ",,,,,,,Manual Posting,",
        "    Points Possible,,,,,,5.00,10.00,(read only)",
        *(
            f'"{name}",{key},00{key}9,u{key},"AI 1, Lab",{team},4.50,{dict(marks).get(key, "")},90.00'
            for key, (name, team) in people.items()
        ),
        f'"Student, Test",999,,{"5e" * 20},"AI 1, Lab",,,,',
    ]
    return "".join(line + "\n" for line in lines).encode()


def bot(key, care):
    """A bot that makes `greedy`'s move with this chance."""
    move = f"turn.ask('greedy') if turn.rng.random() < {care} else turn.rng.choice(turn.legal)"
    return f"# By {key}.\ndef act(turn):\n    return {move}\n".encode()


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_a_term_from_a_class_list_to_a_gradebook(tmp_path):
    with league_server(tmp_path / "data") as server:
        teacher = {"env": {"SHOWRING_SERVER": server.address, "SHOWRING_TOKEN": OPERATOR}, "cwd": tmp_path}
        links, versions = {}, {}

        def invite(people, *flags):
            (tmp_path / "canvas.csv").write_bytes(canvas(people))
            showring(
                "league", "invite", "Spring", "--roster=canvas.csv", "--csv=links.csv", *flags, **teacher
            )
            rows = {row["roster_id"]: row for row in rows_of(tmp_path / "links.csv")}
            links.update({key: Invitation(row["entrant"], row["token"], "") for key, row in rows.items()})
            return rows.keys()

        def upload(cares):
            sent = {}
            for key, care in cares.items():
                with entering(server, links[key]) as own:
                    sent[key] = own.submit(ME, "bot.py", bot(key, care))
            for key, submission in sent.items():
                with entering(server, links[key]) as own:
                    assert verdict(own, submission).status == "accepted"
                versions[links[key].entrant] = submission.version

        def edit(*flags):
            return showring("league", "edit", "Spring", *flags, "--yes", **teacher).stderr

        def grades(*flags, status=0):
            points = [f"--points={name}={earned}" for name, earned in POINTS.items()]
            return showring("grades", "Spring", *points, *flags, status=status, **teacher)

        terms = ("-omax_rounds=10", "--move-time=10", "--startup-time=60", "--target=500")
        anchors = ("--anchor=greedy", "--anchor=random")
        showring("league", "create", "Spring", "fetch", *terms, *anchors, **teacher)
        assert invite(AT_FIRST) == AT_FIRST.keys()
        assert len({link.token for link in links.values()}) == 11
        assert len({link.entrant for link in links.values()}) == 8
        upload({"103": 1, "104": 0.5, FIRST_CHEN: 0.8, DROP_OUT: 0, RENAMED: 0.3})

        assert invite(AT_LAST, "--only-new") == {SECOND_CHEN}
        assert links[SECOND_CHEN].entrant != links[FIRST_CHEN].entrant
        upload({SECOND_CHEN: 0.1})
        assert "afresh" in edit("--move-time=20")
        assert "not final" in grades(status=2).stderr

        edit("--closes=2099-05-14")
        edit("--entrant=Okafor, Flo", "--closes=2099-05-21")
        server.operator.leagues.edit("Spring", LeagueEdit(closes_at=int(time.time()) + 3))
        until(lambda: server.operator.leagues.show("Spring").state == "closed")
        upload({EXTENDED: 0.6})
        (tmp_path / "late.py").write_bytes(bot(LATE, 0.7))
        student = teacher | {"env": teacher["env"] | {"SHOWRING_TOKEN": links[LATE].token}}
        assert "closed" in showring("submit", "late.py", status=2, **student).stderr
        late = showring_json("submit", "late.py", "--league=Spring", f"--entrant={LATE}", **teacher)
        versions[links[LATE].entrant] = late["version"]
        assert "not final" in grades(status=2).stderr
        showring("league", "close", "Spring", **teacher)
        before = settled(server, "Spring")

        def matches():
            return list(every(server.operator.matches.outcomes, Query(bot=links[FIRST_CHEN].entrant)))

        played = matches()
        disputed = played[-1]
        dispute = ("--tournament=Spring", "--match", disputed.id, "--reason=a dispute", "--replay", "--yes")
        assert showring_json("void", *dispute, **teacher)["matches"] == 1
        after = settled(server, "Spring")
        listed = showring("matches", "--tournament=Spring", f"--bot={FIRST_CHEN}", **teacher).stdout
        counting = [line for line in listed.splitlines() if line.count("[") == 1]
        (row,) = (row for row in after.standings if row.bot == links[FIRST_CHEN].entrant)
        assert len(counting) == row.matches > 0 and "[before the final]" in listed
        round_of = server.operator.tournaments.get
        old = [match.id for match in played if round_of(match.tournament).spec.limits.move_time == 10]
        assert [match.id for match in matches() if match.voided] == [*old, disputed.id]
        again = matches()[len(played)]
        assert (again.players, again.deal) == (disputed.players, disputed.deal)
        assert after.final and after.matches >= before.matches
        assert server.operator.tournaments.get(again.tournament).spec.limits.move_time == 20

        table = {row["bot"]: row for row in showring_json("league", "show", "Spring", **teacher)["standings"]}
        assert {name: row["version"] for name, row in table.items() if not row["anchor"]} == versions
        ends = [table[name]["elo"] for name in POINTS]
        expected = {
            key: np.interp(table[link.entrant]["elo"], ends, list(POINTS.values()))
            for key, link in links.items()
            if key != IDLE
        }
        grades("--csv=plain.csv")
        plain = {row["roster_id"]: row for row in rows_of(tmp_path / "plain.csv")}
        marks = {key: float(row["points"]) for key, row in plain.items() if row["points"]}
        assert len(plain) == 12 and marks == pytest.approx(expected, abs=0.00501)
        assert marks["101"] == marks["102"] == marks["103"] and marks["104"] == marks["105"]
        assert "Vance-Reyes" in plain[RENAMED]["name"]
        notes = {key: row["note"] for key, row in plain.items() if row["note"]}
        assert notes == {LATE: "late", IDLE: "no accepted upload"}

        told = grades("--into=canvas.csv", "--column=Bot league", "--csv=filled.csv").stderr
        filled = canvas(AT_LAST, {key: f"{mark:.2f}" for key, mark in marks.items()})
        assert (tmp_path / "filled.csv").read_bytes() == filled
        assert (tmp_path / "canvas.csv").read_bytes() == canvas(AT_LAST)
        assert f"Not in the gradebook: {plain[DROP_OUT]['name']}" in told

        request = GetGradesRequest(
            league="Spring", points=POINTS, gradebook=canvas(AT_LAST), column="Bot league"
        )
        with grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
            answer = LeagueServiceStub(channel).GetGrades(
                request, metadata=[("authorization", f"Bearer {OPERATOR}")]
            )
        assert answer.csv == filled
        assert [*answer.notes, "The gradebook to import is in filled.csv."] == told.splitlines()
        assert {grade.roster_id: grade.points for grade in answer.grades if grade.HasField("points")} == marks
