import json
import subprocess
import sys
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showring_engine import InputError
from showring_engine.forever_home import GAME
from showring_engine.setups import make_setup, read_setup
from showring_engine.toml_files import read_toml
from tests.engine.forever_home.positions import SAMPLE, rules_for, walk

CLEAN = read_toml(SAMPLE)
MISSING = object()


def changed(path, value):
    """The sample, with the value at a dotted path replaced or removed."""
    pieces = part = deepcopy(CLEAN)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        part = part[key]
    if value is MISSING:
        del part[last]
    else:
        part[last] = value
    return pieces


def paths(part, prefix=""):
    children = part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else ()
    return [path for key, child in children for path in [f"{prefix}{key}", *paths(child, f"{prefix}{key}.")]]


def test_the_format_1_sample_opens_in_the_shape_that_it_was_typed():
    assert read_setup("forever-home", 5, {"components": SAMPLE}).components | {"format": 1} == CLEAN


def test_the_built_in_set_is_valid_tidy_and_safe_to_change():
    GAME.components(1)["training"].clear()
    assert GAME.check_components(GAME.components(1), 5) == GAME.components(1)
    assert make_setup("forever-home", 2, {}, GAME.components(1)) == make_setup("forever-home", 2)


def test_playing_with_the_built_in_set_imports_no_heavy_library():
    code = (
        "import sys, showring_engine; showring_engine.new_match('forever-home', seed='x').view(0);"
        "print({'pydantic', 'scipy', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_setup_plays_the_same_after_its_file_is_deleted(tmp_path):
    file = tmp_path / "box.toml"
    file.write_bytes(SAMPLE.read_bytes())
    setup = read_setup("forever-home", 2, {"components": file})
    first = setup.rules.start("seed")
    actions = list(walk(first, "seed"))
    file.unlink()
    second = GAME.rules(2, setup.options, json.loads(setup.components_json), 1).start("seed")
    for action in actions:
        second.apply(action)
    assert second.full_view() == first.full_view()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_as_people_type_and_save_it_reads_like_a_clean_one(tmp_path, encoding):
    text = SAMPLE.read_text(encoding="utf-8")
    for clean, typed in {
        "format = 1\n": "",
        "dogs_per_breed = 5": "Dogs-Per-Breed = 5.0",
        "pattern": "PATTERN",
        "rows = 3": 'rows = "3"',
        '"city"': '" City "',
        '["AA"]': '["aa"]',
        '["löwchen", "beagle"]': '["LO\u0308WCHEN", "Beagle"]',
        '["A", "A"]': '["a", "a"]',
        "\n": "\r\n\r\n",
    }.items():
        assert clean in text
        text = text.replace(clean, typed)
    (tmp_path / "box.toml").write_bytes(text.encode(encoding))
    typed, clean = (
        read_setup("forever-home", 2, {"components": at}) for at in (tmp_path / "box.toml", SAMPLE)
    )
    assert typed == clean


def test_an_error_names_the_file_the_card_and_the_fault(tmp_path):
    file = tmp_path / "box.toml"
    file.write_bytes(SAMPLE.read_bytes().replace(b'"AB", "A."', b'"AB", "A"'))
    with pytest.raises(InputError, match=r"box\.toml: training card 'heel': the pattern is not rectangular"):
        read_setup("forever-home", 2, {"components": file})


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("format", 2, "format 2 is newer"),
        ("format", "one", "format must be a whole number"),
        ("breds", [], "did you mean 'breeds'"),
        ("Breeds", [], "given twice"),
        ("homes", MISSING, "'homes' is missing"),
        ("shelter.columns", 2, "shelter: columns must be a whole number from 3 to 8"),
        ("shelter.rows", 9, "shelter: rows must be a whole number from 3 to 8"),
        ("breeds.6", MISSING, "exactly 7 entries, not 6"),
        ("breeds.6", "A", "cannot be called 'A'"),
        ("breeds.6", "B", "cannot be called 'B'"),
        ("breeds.6", "*", "cannot be called"),
        ("breeds.6", "Beagle", "used twice"),
        ("breeds.6", "great dane", "has a space"),
        ("breeds.6", "pug\x1b[2J", "control character"),
        ("breeds.6", "\ud800", "control character"),
        ("breeds.6", "x" * 101, "1 to 100 characters"),
        ("dogs_per_breed", 2, "5 players need at least 15 dogs, and there are 14"),
        ("dogs_per_breed", 10**9, "from 1 to 1000"),
        ("dogs_per_breed", True, "whole number"),
        ("training.0", MISSING, "5 players need at least 15 training cards, and there are 14"),
        ("training", [{}] * 251, "at most 250 entries"),
        ("training.1.id", "SIT", "id 'SIT' is used twice"),
        ("training.1.id", "s t", "has a space"),
        ("training.1.id", MISSING, "training card number 2: the key 'id' is missing"),
        ("training.1.pionts", 1, "'stay': unknown key 'pionts'; did you mean 'points'"),
        ("training.1.points", -1, "'stay': points must be"),
        ("training.1.points", 1.5, "'stay': points must be"),
        ("training.1.graduates", 3, "'stay': graduates is 3, which is more than the pattern's dogs"),
        ("training.1.pattern", "A_A", "'stay': the pattern must be a list"),
        ("training.1.pattern", [], "'stay': the pattern is empty"),
        ("training.1.pattern", ["_."], "'stay': the pattern has no dog"),
        ("training.1.pattern", ["ABC"], "'stay': the pattern has the mark 'C'"),
        ("training.1.pattern", [" A", "A "], "'stay': the pattern has the mark ' '"),
        ("training.1.pattern", ["AAAA_"], "'stay': the pattern is 5 x 1, and does not fit the 4 x 3 shelter"),
        ("training.1.pattern", ["AAAA"] * 4, "does not fit"),
        ("training.1.pattern", ["A" * 10**6], "longer than 32"),
        ("homes.3", MISSING, "no home card of the kind foster"),
        ("homes.3.id", "flat", "id 'flat' is used twice"),
        ("homes.0.kind", "cty", "'flat': unknown kind 'cty'; did you mean 'city'"),
        ("homes.0.variety", [1, 2], "'flat': variety must have exactly 7"),
        ("homes.0.variety", MISSING, "'flat': give either variety or sets"),
        ("homes.0.sets", [], "not both"),
        ("homes.1.sets", [], "'semi': sets is empty"),
        ("homes.1.sets", [{}] * 51, "at most 50"),
        ("homes.1.sets.0.dogs", [], "'semi': set 1: dogs is empty"),
        ("homes.1.sets.0.dogs", ["beagel"], "'semi': set 1: unknown breed 'beagel'; did you mean 'beagle'"),
    ],
    ids=lambda value: ascii(value)[:24] if isinstance(value, str) else "",
)
def test_a_fault_is_refused_by_name(path, value, fault):
    with pytest.raises(InputError, match=fault):
        GAME.check_components(changed(path, value), 5)


@pytest.mark.parametrize("typed", [None, [], "box", 7, {1: 2}])
def test_anything_but_a_table_is_refused(typed):
    with pytest.raises(InputError, match="expected a table"):
        GAME.check_components(typed, 2)


ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.text("AB*_.", max_size=4),
    lambda part: st.lists(part, max_size=3) | st.dictionaries(st.text(max_size=3), part, max_size=2),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.sampled_from(paths(CLEAN)), ANY_JSON)
def test_any_value_anywhere_is_refused_or_gives_a_tidy_set_that_plays(path, value):
    try:
        tidy = GAME.check_components(changed(path, value), 2)
    except InputError:
        return
    assert GAME.check_components(json.loads(json.dumps(tidy)), 2) == tidy
    state = rules_for(2, tidy, max_rounds=3).start("seed")
    for action in walk(state, "seed"):
        assert state.rules.parse_action(state.rules.action_text(action).upper()) == action
