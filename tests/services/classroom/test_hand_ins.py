import os
import random
import tomllib
from zipfile import ZIP_BZIP2, ZipInfo

import pytest

from showring.bots.entrants import enter
from showring.bots.hand_ins import one
from showring.bots.hand_ins.downloads import read_download
from showring.bots.programs import load_program
from showring.classroom.accounts import account_for
from showring.classroom.report import same_code
from showring.classroom.roster import read_roster
from showring.limits import HAND_IN_BYTES, HAND_IN_FILES
from showring_engine.errors import InputError
from tests.services.bots import classroom as c
from tests.services.bots.classroom import bot, lay_out, link, notebook, zipped


def read_upload(content, name, scratch):
    return one.read_upload(one.save_upload(content, name, scratch), scratch)


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {"bot.py": bot()})


def accounts(tmp_path, files, roster="", as_zip=True):
    """By source, the name of the bot or else the reason."""
    download = lay_out(tmp_path / "class", {"all.zip": zipped(files)} if as_zip else files)
    people = read_roster(lay_out(tmp_path, {"r.csv": roster}) / "r.csv") if roster else None
    read = read_download(download / "all.zip" if as_zip else download, is_class=bool(roster))
    return {each.source: each.name if each.bot else each.reason for each in account_for(read, people)}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ada.py", bot(7)),
        ("C:\\work\\..\\ADA.PY", bot(7)),
        ("a.zip", zipped({"hw\\src\\bot.py": bot(7), "hw\\tests\\test_bot.py": bot(), "hw\\old.py": "x ="})),
        ("a.zip", zipped({"main.py": bot(7), "draft.py": bot(), "data.zip": "not a zip"})),
        ("a.zip", zipped({"ada.py": bot(7), "ada.ipynb": notebook(bot()), link(".venv/bin/python"): "/x"})),
        ("a.zip", zipped({"x/bot.toml": "script = 'b.py'", "x/b.py": bot(7), "x/bot.py": bot()})),
        ("a.zip", zipped({"a.zip": zipped({"b.zip": zipped({"Zoë.py": bot(7)})})})),
    ],
    ids=range(7),
)
def test_an_upload_becomes_a_folder_that_runs_the_right_file(tmp_path, name, content):
    folder = read_upload(content.encode() if isinstance(content, str) else content, name, tmp_path)
    assert folder.is_relative_to(tmp_path)
    code = load_program(str(folder)).script.read_text()
    assert bot(7).strip() in code
    compile(code, name, "exec")


def test_java_is_built_from_its_source_root_under_the_names_of_its_classes(tmp_path):
    files = {
        "hw/src/edu/cup/Player (1).java": "\ufeff" + c.JAVA,
        "hw/src/edu/cup/Moves.java": c.JAVA_HELPER,
        "hw/src/edu/cup/Checks.java": "import org.junit.Test; class Checks {}",
    }
    folder = read_upload(zipped(files), "a.zip", tmp_path)
    manifest = tomllib.loads((folder / "bot.toml").read_text())
    assert manifest["build"][-3:] == ["_classes", "./edu/cup/Player.java", "./edu/cup/Moves.java"]
    assert manifest["command"][-1] == "edu.cup.Player"
    assert (folder / "edu/cup/Player.java").read_text() == c.JAVA


BAD = {
    "is damaged, or is not a zip": lambda: b"PK\3\4",
    "is damaged at 'bot.py'": lambda: c.with_index_changed(zipped({"bot.py": bot()}), 24, b"\5\0\0\0"),
    "is encrypted": lambda: c.encrypted({"bot.py": bot()}),
    "larger unpacked": lambda: c.with_index_changed(
        zipped({"bot.py": bot()}), 24, (HAND_IN_BYTES + 1).to_bytes(4, "little")
    ),
    "more files": lambda: zipped({f"{number}.py": "" for number in range(HAND_IN_FILES + 1)}, 0),
    "archives nested deeper": lambda: nested(4),
    "folders nested deeper": lambda: zipped({"a/" * 40 + "bot.py": bot()}),
    "has a link": lambda: zipped({link("bot.py"): "../other.py"}),
    "leaves its folder, '../../out.py'": lambda: zipped({"bot.py": bot(), "../../out.py": ""}),
    "leaves its folder, '/out.py'": lambda: zipped({"bot.py": bot(), "/out.py": ""}),
    "leaves its folder, '..": lambda: zipped({"bot.py": bot(), "..\\.profile": ""}),
    "two files called": lambda: zipped({"a": "", "a/bot.py": bot()}),
    "unusual way": lambda: zipped({"bot.py": bot()}, ZIP_BZIP2),
    "holds 'in.zip', which is encrypted": lambda: zipped({"in.zip": c.encrypted({"bot.py": bot()})}),
    "could start from any of 'a.py', 'b.py'": lambda: zipped({"a.py": bot(), "b.py": bot()}),
    "could start from any of": lambda: zipped({"ada.py": bot(), "starter/bot.py": bot()}),
    "not a notebook": lambda: zipped({"a.ipynb": "[1]"}),
    "no main function": lambda: zipped({"Bot.java": "class Bot {} // void main("}),
    "ends in .txt": lambda: zipped({"bot.py.txt": bot()}),
    "nor a tar.gz; unpack it": lambda: zipped({"bot.rar": ""}),
    "it is empty": lambda: zipped({}),
}


@pytest.mark.parametrize("why", BAD)
def test_a_bad_archive_is_refused_by_name_and_spoils_no_other(tmp_path, why):
    packed = BAD[why]()
    with pytest.raises(InputError, match=f"^bad.zip: .*{why}"):
        read_upload(packed, "bad.zip", tmp_path)
    found = accounts(tmp_path, {"ada.py": bot(), "bad.zip": packed, "cy.zip": nested(3)})
    assert why in found.pop("bad.zip")
    assert found == {"ada.py": "ada", "cy.zip": "cy"}
    assert not [*tmp_path.rglob("out.py"), *tmp_path.rglob(".profile")]


def test_any_damage_to_a_zip_gives_a_bot_or_an_input_error(tmp_path):
    rng, packed, refused = random.Random(1), zipped({"a/bot.py": bot(), "a/é.txt": "x"}), 0
    for _ in range(400):
        damaged = bytearray(packed)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(len(packed))] = rng.choice([0, 255, rng.randrange(256)])
        try:
            load_program(str(read_upload(bytes(damaged), "a.zip", tmp_path)))
        except InputError:
            refused += 1
    assert 100 < refused < 400


def test_a_fault_in_the_class_zip_itself_is_charged_to_its_own_hand_in(tmp_path):
    files = {"hw/ada/bot.py": bot(), "hw/bo/bot.py": bot(), link("hw/bo/x"): "/", "hw/cy/bot.py": bot()}
    found = accounts(tmp_path, files)
    assert "has a link" in found.pop("bo")
    assert found == {"ada": "ada", "cy": "cy"}


def test_a_link_in_a_folder_is_never_followed(tmp_path):
    folder = lay_out(tmp_path, {"class/ada.py": bot(), "class/bo/main.py": bot(), "marks.txt": ""}) / "class"
    (folder / "bo/marks.txt").symlink_to(tmp_path / "marks.txt")
    assert "has a link" in account_for(read_download(folder))[1].reason


CANVAS = {
    "lee_12_100_bot.py": bot(1),
    "lee_LATE_12_200_bot-1.py": bot(2),
    "lee_13_101_main.py": c.MAIN,
    "lee_13_102_helpers.py": "def choose(",
    "lee_13_201_helpers-1.py": c.helpers(),
    "lee_13_202_report.pdf": "",
    "roe_14_103_bot.py": bot(),
    "roe_14_203_bot.zip": "cut off",
}


def test_in_a_zip_the_latest_plays_even_if_it_is_broken(tmp_path):
    found = {source: text.partition(";")[0] for source, text in accounts(tmp_path, CANVAS).items()}
    assert found == {
        "lee_12_100_bot.py": "is replaced by the later lee_LATE_12_200_bot-1.py",
        "lee_LATE_12_200_bot-1.py": "lee",
        "lee_13_101_main.py": "lee",
        "lee_13_102_helpers.py": "is replaced by the later lee_13_201_helpers-1.py",
        "roe_14_103_bot.py": "is replaced by the later roe_14_203_bot.zip",
        "roe_14_203_bot.zip": "is damaged, or is not a zip",
    }
    assert [entrant.name for entrant in enter([str(tmp_path / "class/all.zip")])] == ["lee", "lee-2"]


def test_a_plain_folder_keeps_its_bots_names_and_versions(tmp_path):
    files = {"lee_12_100_bot.py": bot(1), "lee_LATE_12_200_bot-1.py": bot(2), "sam.py": bot(3)}
    folder = lay_out(tmp_path, files | {"sam/main.py": bot(4), "sam.ipynb": notebook(bot(5))})
    entrants = {entrant.name: entrant.version for entrant in enter([str(folder)])}
    assert {(each.name, each.version) for each in enter(list(files), folder)} < set(entrants.items())
    assert len(entrants) == 5


def test_without_upload_numbers_the_time_of_saving_decides_and_a_tie_is_reported(tmp_path):
    files = {ZipInfo("ada.py", (2030, 1, 2, 0, 0, 0)): bot(), "ada.zip": nested(1)}
    files |= {"bo.py": bot(), "bo (1).py": bot(), "cy.py": bot(), "cy.zip": nested(1)}
    found = accounts(tmp_path, files)
    assert (found["ada.py"], found["bo (1).py"]) == ("ada", "bo")
    assert all("replaced" in found[name] for name in ("ada.zip", "bo.py"))
    assert all("at the same time" in found[name] for name in ("cy.py", "cy.zip"))


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    "files",
    [
        {"bot.py": bot(), "notes.ipynb": notebook("1"), "old/draft.py": bot()},
        {"hw/main.py": c.MAIN, "hw/helpers.py": c.helpers(), "hw/tests/test_it.py": "from main import act"},
        {"src/agent.py": bot(), "docs/report.pdf": ""},
    ],
)
def test_one_persons_project_is_one_bot(tmp_path, files, as_zip):
    lay_out(tmp_path, {"ada.zip": zipped(files)}) if as_zip else lay_out(tmp_path / "ada", files)
    assert [entrant.name for entrant in enter(["ada.zip" if as_zip else "ada"], tmp_path)] == ["ada"]


PEOPLE = (
    'id,name,alias\n101,Ann Lee,a\n102,Mary Ann Lee,b\n103,"O\'Néil, Sam",c\n104,Jo Roe,d\n105,Jo Roe,e\n'
)


@pytest.mark.parametrize(
    ("name", "whose"),
    [
        ("leeann_9_100_bot.py", "a"),
        ("leemaryann_9_100_bot.py", "b"),
        ("oneil_9_100_bot.py", "c"),
        ("roejo_105_100_bot.py", "e"),
        ("Sam O\u2019Neil_7_assignsubmission_file_/bot.py", "c"),
        ("Sam O'Néil_7_assignsubmission_file_bot.py", "c"),
        ("hw1-mary-ann-lee/bot.py", "b"),
        ("00104.py", "d"),
        ("jo_roe_104_v2.py", "d"),
        ("lee_9_100_bot.py", "could be from Ann Lee (101) or Mary Ann Lee (102)"),
        ("Jo Roe_7_assignsubmission_file_/bot.py", "could be from Jo Roe (104) or Jo Roe (105)"),
        ("Ann Lee_103_assignsubmission_file_/bot.py", "could be from Ann Lee (101) or O'Néil, Sam (103)"),
        ("sam_smith.py", "matches nobody on the roster"),
    ],
)
def test_a_hand_in_is_matched_to_a_person_or_reported(tmp_path, name, whose):
    (found,) = accounts(tmp_path, {name: bot()}, PEOPLE, as_zip=False).values()
    assert found.partition(";")[0] == whose


def test_two_accounts_are_never_taken_for_one_person(tmp_path):
    found = accounts(tmp_path, {"leeann_8_100_bot.py": bot(), "leeann_9_101_bot.py": bot()}, PEOPLE)
    assert ["several accounts" in reason for reason in found.values()] == [True, True]


def test_identical_code_is_found_whatever_its_form(tmp_path):
    files = {"a.py": bot(), "b.zip": zipped({"x.py": bot().replace("\n", "\r\n"), "README": "mine"})}
    lay_out(tmp_path, files | {"c.ipynb": notebook(bot()), "d.py": bot(1)})
    assert same_code({each.name: each.bot for each in account_for(read_download(tmp_path))}) == [
        ["a", "b", "c"]
    ]


def test_odd_entries_stop_no_other(tmp_path):
    lay_out(tmp_path, {"ada.py": bot(), "x_1_22_..": "", "y_2_33_.py": "", f"{'z' * 70}.zip": nested(1)})
    os.mkfifo(tmp_path / "pipe.zip")
    (tmp_path / "gone.ipynb").symlink_to("nowhere")
    found = account_for(read_download(tmp_path))
    assert ([each.name for each in found if each.bot], len(found)) == (["ada"], 6)
