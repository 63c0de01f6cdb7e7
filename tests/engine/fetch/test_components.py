from pathlib import Path

import pytest

from showring_engine import InputError
from showring_engine.setups import make_setup, read_setup

SAMPLE = Path(__file__).parents[2] / "samples" / "fetch-components-1.toml"


def test_the_first_format_keeps_opening():
    assert read_setup("fetch", 2, {"components": SAMPLE}).components == {
        "name": "Crossroads",
        "tiles": ["ew"] * 4 + ["n"] * 4 + ["nesw"] * 4 + ["sw"] * 4,
    }


def test_neither_the_order_of_tiles_and_arrows_nor_letter_case_changes_a_setup():
    clean = make_setup("fetch", 2, components={"tiles": ["n"] * 8 + ["nes"] * 8})
    assert make_setup("fetch", 2, components={"Tiles": ["S, E, N", " n "] * 8, "FORMAT": "1"}) == clean


def test_a_name_may_be_in_any_script():
    name = "Zoë's 箱\u00a0👩\u200d🔧"
    assert make_setup("fetch", 2, components={"name": name, "tiles": ["n"] * 16}).components["name"] == name


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("", "tiles must be a list"),
        ("tile = []", "did you mean 'tiles'"),
        (f"tiles = {['n'] * 15}", "exactly 16 tiles, not 15"),
        (f"tiles = {['n'] * 17}", "exactly 16 tiles, not 17"),
        (f"tiles = {['n'] * 15 + ['']}", "tile 16 .* has no arrow"),
        (f"tiles = {['nx'] + ['n'] * 15}", "tile 1 .* has the arrow 'x'"),
        (f"tiles = {['nen'] * 16}", "'n' twice"),
        (f"tiles = {[3] * 16}", "must be text"),
        ("name = 3", "name is a line of text"),
        ('name = "\\u001b[31m"', "name is a line of text"),
        ("format = 2\nhexes = []", "format 2 is newer"),
        ("format = true", "format is 1"),
    ],
)
def test_a_broken_file_is_refused_by_name_with_the_tile_and_the_fault(tmp_path, content, fault):
    (tmp_path / "box.toml").write_text(content)
    with pytest.raises(InputError, match=f"box.toml: .*{fault}"):
        read_setup("fetch", 2, {"components": "box.toml"}, tmp_path)
