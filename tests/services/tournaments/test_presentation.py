import csv
import io
from dataclasses import replace

import pytest

from showring.cli.competition.standings_text import print_standings
from showring.records.model import Forfeit
from showring.tournaments.spreadsheets import matches_csv, standings_csv
from tests.services.tournaments.pretend import by_seeding, outcome_of, play, spec_of, standings_of

NAMES = ["Zoë 犬", 'a,"b"', "=1+1", "+x", "-x", "@SUM(A1)", " =1"]
CELLS = {*NAMES[:2], *("'" + name for name in NAMES[2:])}


def opened(chunks):
    data = "".join(chunks).encode()
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\xef\xbb\xbf") == 1
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_the_standings_csv_keeps_accents_and_runs_no_formula():
    spec = spec_of(NAMES, deals=2)
    standings = standings_of(spec, play(spec)[1])
    rows = opened(standings_csv(standings))
    assert {row["bot"] for row in rows} == CELLS
    assert [float(row["elo"]) for row in rows] == [line.elo for line in standings.standings]


def test_the_matches_csv_comes_in_chunks_and_leaves_negative_scores_as_numbers():
    spec = spec_of(NAMES, deals=30)
    log = play(spec, by_seeding)[1]
    log[0] = log[0]._replace(forfeits=(Forfeit(1, 0, "crash"),))
    chunks = list(matches_csv(iter(log)))
    rows = opened(chunks)
    assert len(chunks) > 1 and len(rows) == len(log)
    assert {row["bot_1"] for row in rows} == CELLS
    assert {int(row["score_0"]) for row in rows} == set(range(-6, 1))
    assert (rows[0]["forfeit_0"], rows[0]["forfeit_1"]) == ("", "crash")


def test_the_matches_csv_has_headings_for_no_match_and_for_mixed_seats():
    assert "".join(matches_csv([])).startswith("\ufeffid,tournament,")
    log = [outcome_of(spec_of(3, seats), range(seats), range(seats)) for seats in (2, 3)]
    assert [row["bot_2"] for row in opened(matches_csv(log, seats=3))] == ["", "bot2"]


def test_a_time_that_no_calendar_holds_does_not_stop_the_csv():
    outcome = outcome_of(spec_of(2), [0, 1], [0, 1])._replace(played_at=2**62)
    assert opened(matches_csv([outcome]))[0]["played_at"] == str(2**62)


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout"])
def test_a_class_of_thirty_fits_eighty_columns(format, capsys):
    spec = spec_of([f"student-{number:03}" for number in range(29)], format=format, deals=3)
    print_standings(standings_of(spec, play(spec, by_seeding)[1]), detail=True)
    text = capsys.readouterr().out
    assert max(map(len, text.splitlines())) <= 80
    assert all(heading in text for heading in ("95% interval", "Move times", "Head to head", "Luck"))


def test_the_leaderboard_marks_doubt_remote_bots_and_forfeits_and_keeps_names_as_text(capsys):
    spec = spec_of(["[red]a\x1b[2J", "far"], deals=2)
    spec = replace(spec, entrants=(spec.entrants[0], replace(spec.entrants[1], remote=True)))
    log = play(spec)[1]
    log[0] = log[0]._replace(forfeits=(Forfeit(log[0].players.index(spec.entrants[1].player), 0, "crash"),))
    print_standings(standings_of(spec, log))
    text = capsys.readouterr().out
    assert all(part in text for part in ("[red]a\\x1b[2J", "far *", "~ not told apart", "far: 1 crash"))
    assert "Head to head" not in text


def test_a_duel_ends_with_its_sentence_even_before_any_match(capsys):
    print_standings(standings_of(spec_of(["v2", "v1"], format="duel"), []), detail=True)
    assert capsys.readouterr().out.endswith("Undecided: v2 and v1 have not finished a deal.\n")
