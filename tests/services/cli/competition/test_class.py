import csv
import json
import re
import shutil
from functools import partial

import pytest

from tests.services.bots.classroom import CLASS, LEFT_OUT, ROSTER, SURNAMES, bot, lay_out, notebook, zipped
from tests.system import stack

QUICK = ("-omax_rounds=3", "--move-time=60", "--startup-time=120")


@pytest.fixture
def showring(tmp_path):
    return partial(stack.showring, cwd=tmp_path)


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.slow
def test_a_class_of_24_goes_from_its_zip_to_a_graded_sheet_in_one_sandboxed_command(
    programs, tmp_path, showring
):
    lay_out(tmp_path, {"class.zip": zipped(CLASS), "class.csv": ROSTER.encode("cp1252")})
    flags = ("--roster=class.csv", "--against=greedy:noise=0.5", "--csv=marks.csv", "--sandbox", "--deals=1")
    report = json.loads(
        showring("run", "fetch", "class.zip", *flags, *QUICK, "-omax_rounds=8", "--seed=x", "--json").stdout
    )
    rows = {row["bot"]: row for row in rows_of(tmp_path / "marks.csv")}
    assert {name: row["roster_id"] for name, row in rows.items()} == {
        f"dog{number:02}": str(77001 + number) for number in range(24)
    }
    for name, row in rows.items():
        assert list(row)[-1] == "roster_id"
        if name in LEFT_OUT:
            assert LEFT_OUT[name] in row["note"]
            assert row["score"] == ""
        else:
            assert (row["matches"], row["forfeits"]) == ("2", "2" if name == "dog14" else "0"), name
            assert (
                float(row["score_low"]) <= float(row["score_v_greedy-noise-0.5"]) <= float(row["score_high"])
            )
    assert len(report["left_out"]) == 7 + 2  # With an earlier upload, and a note that came with a hand-in.
    assert report["missing"] == [{"roster_id": "77024", "name": "Zoë Yew"}]
    assert report["same_code"] == [["dog12", "dog13"]]
    assert ["dog06", "dog10"] in map(sorted, report["same_moves"])  # Java and C++, with one idea.
    showring("report", "--html=report.html")
    published = showring("export", "--logs").stdout + (tmp_path / "report.html").read_text()
    assert "KeyError" in published
    words = {*SURNAMES.lower().split(), *(f"{name}zoe" for name in SURNAMES.lower().split()), "zoë"}
    words |= {str(77001 + number) for number in range(24)}
    assert not words & set(
        re.findall(r"[^\W_]+", re.sub(r"\d+\.\d+|\"\w+_us\": ?\d+", "", published.lower()))
    )


@pytest.mark.slow
def test_check_bot_gives_a_line_for_each_hand_in_and_each_missing_person(tmp_path, showring):
    files = {"1.py": bot(1), "2.ipynb": notebook(bot(1)), "3/main.py": "# Mine.\n" + bot(1), "4.zip": "PK"}
    lay_out(tmp_path / "class", files | {"5.py": "def act(turn): return 1 / 0"})
    lay_out(tmp_path, {"class.csv": "id,name\n1,a\n2,b\n3,c\n4,d\n5,e\n6,=f\n"})
    flags = ("--roster=class.csv", "--csv=out.csv", "--json", *QUICK)
    lines = json.loads(showring("check-bot", "fetch", "class", *flags, status=1).stdout)["bots"]
    assert [(line["source"], line["status"], line["same_as"], line["same_code_as"]) for line in lines] == [
        ("1.py", "ok", ["b", "c"], ["b"]),
        ("2.ipynb", "ok", ["a", "c"], ["a"]),
        ("3", "ok", ["a", "b"], []),
        ("4.zip", "left-out", [], []),
        ("5.py", "faulty", [], []),
        ("", "missing", [], []),
    ]
    assert "ZeroDivisionError" in lines[4]["reason"]
    rows = rows_of(tmp_path / "out.csv")
    assert [row["roster_id"] for row in rows] == list("123456")
    assert (rows[0]["same_as"], rows[5]["bot"]) == ("b; c", "'-f")


def test_run_says_why_each_bot_forfeited_and_its_log_names_the_authors_files(tmp_path, showring):
    files = {
        "ada.py": "def act(turn)\n",
        "bo/bot.py": "from lib.deep import act\n",
        "bo/lib/deep.py": "def act(turn): 1 / 0\n",
    }
    lay_out(tmp_path / "class", files | {"bo/bot.toml": 'script = "bot.py"'})
    said = showring("run", "fetch", "class", "--against=random", "--deals=1", "--jobs=1", *QUICK).stderr
    assert "ada exited with status 1 before it was ready.\n  SyntaxError: expected ':'\n" in said
    assert "bo exited with status 1.\n  ZeroDivisionError" in said
    logs = "".join(showring("replay", match).stdout for match in re.findall(r"showring replay (\w+)", said))
    assert sorted(re.findall(r'File "(.*)"', logs)) == ["ada.py", "lib/deep.py"]


@pytest.mark.slow
def test_a_stored_tournament_takes_late_hand_ins_and_goes_on_without_its_download(tmp_path, showring):
    folder = lay_out(tmp_path / "class", {"ada.py": bot(1)})
    run = ("run", "fetch", "class", "--against=random", "--name=cup", "--jobs=1", "--json", *QUICK)
    showring(*run, "--deals=1")
    lay_out(folder, {"bo.py": bot(2), "cy.zip": zipped({"bot.py": bot(3)})})
    report = json.loads(showring(*run, "--deals=1").stdout)
    assert ([each["source"] for each in report["left_out"]], report["matches"]) == ([], 6)
    report = json.loads(showring(*run, "class/cy.zip", "--deals=2").stdout)
    assert (report["left_out"], report["matches"]) == ([], 12)
    shutil.rmtree(folder)
    lay_out(tmp_path, {"class.csv": "id,name\n1,ada\n2,di\n"})
    showring("resume", "cup", "--roster=class.csv", "--csv=marks.csv")
    rows = rows_of(tmp_path / "marks.csv")
    assert {row["bot"]: row["roster_id"] for row in rows} == {"ada": "1", "bo": "", "cy": "", "di": "2"}
