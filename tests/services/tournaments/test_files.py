from pathlib import Path

import pytest

from showring.tournaments.files import read_tournament
from showring_engine.errors import InputError
from tests.system.stack import exported, plays, showring, showring_json

SAMPLE = Path(__file__).parents[2] / "samples" / "tournament-version-1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")
FIRST_LEGAL = "def act(turn):\n    return turn.legal[0]\n"


def test_a_file_from_notepad_in_another_spelling_plays_the_samples_matches(tmp_path):
    typed = TEXT
    for clean, odd in {
        "game": "Game",
        '"fetch"': '"FETCH"',
        "round-robin": "Round_Robin",
        "move_time": "Move-Time",
        '"greedy"': '"Greedy"',
        "[options]": "[Options]",
        "open_sides": "OPEN-SIDES",
    }.items():
        typed = typed.replace(clean, odd)
    (tmp_path / "CUP.TOML").write_bytes(typed.replace("\n", "\r\n\r\n").encode("utf-16"))
    showring("run", SAMPLE, "--data", tmp_path / "clean")
    showring("run", tmp_path / "CUP.TOML", "--data", tmp_path / "odd")
    records = exported("--data", tmp_path / "clean")
    assert (len(records), records[0]["options"]) == (6, {"open_sides": True, "max_rounds": 12})
    assert plays(exported("--data", tmp_path / "odd")) == plays(records)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TEXT.replace("deals", "deels"), "unknown key 'deels'; did you mean 'deals'"),
        (TEXT.replace("version = 1", "version = 2\nnew_key = 1"), "version 2 is newer"),
        (TEXT.replace("deals = 3", "deals = 'many'"), "deals: .* not 'many'"),
        (TEXT.replace("deals = 3", "deals = 3\nDeals = 4"), "given twice"),
        ('game = "fetch"', "'bots' is missing"),
        ('game = "fetch"\n[options]\nbots = ["random"]', r"must come before the \[options\] line"),
        ("game = fetch", "not valid TOML"),
        ('game = "fetch"\nbots = ["bots\\tom.py"]', "in single quotes"),
        ('game = "fetch"\nbots = ["bots\\ada.py"]', "in single quotes"),
        ('game = "fetch"\nbots = []\nOpen-Sides = true', r"belongs under an \[options\] line"),
    ],
)
def test_a_fault_names_the_file_and_the_cause(tmp_path, text, said):
    (tmp_path / "cup.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=rf"cup\.toml: .*{said}"):
        read_tournament(tmp_path / "cup.toml")


@pytest.mark.slow
def test_running_a_file_again_plays_only_what_was_added_and_never_mixes_versions(tmp_path):
    (tmp_path / "class" / "bots").mkdir(parents=True)
    file, bot = tmp_path / "class" / "cup.toml", tmp_path / "class" / "bots" / "ada.py"
    bot.write_text(FIRST_LEGAL)

    def run(bots, deals, status=0):
        file.write_text(f'game = "fetch"\ndeals = {deals}\nbots = {bots}\n[options]\nmax_rounds = 2\n')
        return showring("run", file, cwd=tmp_path, status=status).stderr, exported(cwd=tmp_path)

    _, first = run(["random", "bots/ada.py"], 2)
    assert run(["random", "bots/ada.py"], 2)[1] == first
    _, more = run(["greedy", "random", "bots/ada.py"], 3)
    added = {record["seed"] for record in more if "greedy" in record["bots"]}
    assert (len(added), added & {record["seed"] for record in first}) == (3, set())
    assert (len(first), len(more), more[:4]) == (4, 18, first)
    bot.write_text(FIRST_LEGAL.replace("0", "-1"))
    refusal, after = run(["greedy", "random", "bots/ada.py"], 4, status=2)
    assert "ada" in refusal
    assert after == more
    assert [each["name"] for each in showring_json("tournaments", cwd=tmp_path)] == ["cup"]


def test_a_flag_wins_over_the_files_key(tmp_path):
    showring("run", SAMPLE, "--deals", 1, "-o", "max-rounds=2", "--data", tmp_path)
    assert [record["options"] for record in exported("--data", tmp_path)] == [
        {"open_sides": True, "max_rounds": 2}
    ] * 2
