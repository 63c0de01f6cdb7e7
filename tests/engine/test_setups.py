from importlib.metadata import EntryPoint

import pytest

from showring_engine import InputError, ShowringError, registry
from showring_engine.setups import make_setup, read_setup


def test_every_spelling_of_a_setup_is_one_setup():
    typed = make_setup("FETCH", 2, {"Open-Sides": "Yes", "max rounds": "100"})
    assert typed == make_setup("fetch", 2, {"open_sides": True})
    assert typed.options == {"open_sides": True, "max_rounds": 100}


def test_setups_that_play_differently_have_different_digests():
    setups = [
        make_setup("fetch", 2),
        make_setup("fetch", 3),
        make_setup("fetch", 2, {"max_rounds": 5}),
        make_setup("fetch", 2, components={"tiles": ["n"] * 16}),
        make_setup("forever-home", 2),
    ]
    assert len({setup.digest for setup in setups}) == len(setups)


def test_a_copy_of_the_built_in_components_is_the_built_in_setup():
    plain = make_setup("fetch", 2)
    assert make_setup("fetch", 2, components=plain.components) == plain


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (("fecth", 2), "did you mean 'fetch'"),
        (("fetch", 1), "2 to 4 players, not 1"),
        (("fetch", 5), "2 to 4 players, not 5"),
        (("fetch", 2, {"open_side": True}), "did you mean 'open_sides'"),
        (("fetch", 2, {"open_sides": "maybe"}), "true or false"),
        (("fetch", 2, {"max_rounds": 2.5}), "whole number"),
        (("fetch", 2, {"max_rounds": True}), "whole number"),
        (("fetch", 2, {"max_rounds": 0}), "from 1 to 1000"),
        (("fetch", 2, {"max_rounds": 1001}), "from 1 to 1000"),
        (("fetch", 2, {"components": "tiles.toml"}), "unknown fetch option"),
        (("forever-home", 2, {"graduation": "exactly"}), "did you mean 'exact'"),
        (("fetch", 2, {}, None, 99), "newer than this installation"),
        (("fetch", 2, {}, None, 0), "no rules version 0"),
    ],
)
def test_a_bad_setup_is_refused_with_the_cause(arguments, fault):
    with pytest.raises(InputError, match=fault):
        make_setup(*arguments)


def test_a_setup_outlives_the_components_file_that_it_was_read_from(tmp_path):
    (tmp_path / "box").mkdir()
    (tmp_path / "box/tiles.toml").write_text(f"tiles = {['nesw'] * 16}")
    setup = read_setup("fetch", 2, {"components": "box\\tiles.toml"}, tmp_path)
    (tmp_path / "box/tiles.toml").unlink()
    assert setup.rules.start("x").view(0)["tiles"] == [["nesw"] * 4] * 4


@pytest.mark.parametrize(
    ("target", "fault"),
    [
        ("no_such_module:GAME", "does not load"),
        ("json:loads", "not a Game"),
        ("showring_engine.fetch:GAME", "id"),
    ],
)
def test_a_broken_plug_in_is_explained_and_spoils_no_other_game(monkeypatch, target, fault):
    points = registry._entry_points() | {"broken": EntryPoint("broken", target, "showring.games")}
    monkeypatch.setattr(registry, "_entry_points", lambda: points)
    with pytest.raises(ShowringError, match=fault):
        registry.load_game("broken")
    assert registry.load_game("fetch").title == "FETCH"
