"""Source as editors on Windows save it runs as it does at home, or the message says why."""

import pytest

from showring.bots.hand_ins.one import read_hand_in
from tests.services.bots.classroom import CPP, CPP_HELPER, JAVA, JAVA_HELPER, lay_out, zipped
from tests.services.referee.arena import FIRST_LEGAL, log_of, play, reasons, spec_of

COMMENT = "// Zoë\N{RIGHT SINGLE QUOTATION MARK}s bot, à la carte\n"


def saved(text, encoding):
    return text.replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *((encoding, COMMENT + JAVA) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("utf-8", JAVA + "class Art { String[] marks = {" + '"┌─┬┐│└┴┘█░🐕→±", ' * 200 + "}; }"),
    ],
    ids=range(5),
)
def test_java_reaches_the_compiler_as_the_same_text_in_utf_8(tmp_path, encoding, text):
    source = lay_out(tmp_path, {"Player.java": saved(text, encoding)}) / "Player.java"
    assert (read_hand_in(source, tmp_path) / "Player.java").read_bytes() == saved(text, "utf-8")


@pytest.mark.programs
@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        {"Player.java": saved(COMMENT + JAVA, "cp1252"), "Moves.java": saved(JAVA_HELPER, "utf-16")},
        {"main.cpp": saved(COMMENT + CPP, "utf-16"), "answer.cpp": saved(COMMENT + CPP_HELPER, "cp1252")},
    ],
    ids=["java", "c++"],
)
def test_compiled_source_from_windows_builds_and_plays(tmp_path, files):
    hand_in = lay_out(tmp_path, {"ada.zip": zipped(files)}) / "ada.zip"
    assert reasons(play(spec_of([str(hand_in), "random"], rounds=1))) == []


def played_as(tmp_path, name, content):
    """As a bot's own file, or as a module that it imports."""
    lay_out(tmp_path, {"bot.py": "from brain import act", name: content})
    return play(spec_of([f"ada={tmp_path / 'bot.py'}", "random"], rounds=1))


@pytest.mark.parametrize("name", ["bot.py", "brain.py"])
@pytest.mark.parametrize(
    ("encoding", "start"),
    [("utf-8-sig", "'Zoë'"), ("cp1252", "# Zoë"), ("cp1252", "# coding: cp1252\n'Zoë'")],
    ids=["mark", "comment", "declared"],
)
def test_python_that_runs_at_home_plays(tmp_path, name, encoding, start):
    assert reasons(played_as(tmp_path, name, saved(f"{start}\n{FIRST_LEGAL}", encoding))) == []


@pytest.mark.parametrize("name", ["bot.py", "brain.py"])
def test_python_in_utf_16_plays_as_the_bots_that_0_2_0_stored_did(tmp_path, name):
    assert reasons(played_as(tmp_path, name, saved(f"{FIRST_LEGAL}NAME = 'Zoë'\n", "utf-16"))) == []


@pytest.mark.parametrize("name", ["bot.py", "brain.py"])
def test_python_that_python_cannot_read_is_told_to_use_utf_8(tmp_path, name):
    records = played_as(tmp_path, name, saved(f"{FIRST_LEGAL}NAME = 'Zoë'\n", "cp1252"))
    assert f"{name}, line 3: is not UTF-8 text; save it as UTF-8" in log_of(records[0], "ada")
