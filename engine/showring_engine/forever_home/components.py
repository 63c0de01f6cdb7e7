"""Checking a components file, and putting it in one tidy form. The content may come from anyone."""

import json
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from showring_engine.errors import InputError, prefixed, quoted, unknown
from showring_engine.forever_home.box import slots_for
from showring_engine.forever_home.homes import KINDS
from showring_engine.forever_home.notation import Names, caseless
from showring_engine.forever_home.patterns import extent, marks_of
from showring_engine.forever_home.shelter import BREEDS
from showring_engine.forever_home.table import DEALT, DRAFTED
from showring_engine.game import Json
from showring_engine.names import pick, tidy_keys
from showring_engine.toml_files import read_toml

FORMAT = 1
MOST_CARDS = 250
MOST_DOGS_PER_BREED = 1000
MOST_POINTS = 10_000
MOST_SETS = 50
MOST_DOGS_IN_A_SET = 64
LONGEST_NAME = 100
LONGEST_PATTERN_SIDE = 32

_ANY_BREED = ("A", "B", "*")
_WHOLE = re.compile(r" *[0-9]{1,9}(\.0)? *")


def built_in() -> Json:
    pieces: Json = json.loads(_built_in_json())
    return pieces


@cache
def _built_in_json() -> str:
    pieces = read_toml(Path(__file__).with_name("components.toml"))
    del pieces["format"]
    return json.dumps(pieces)


def check(typed: object, players: int) -> Json:
    _check_format(typed)
    needed = ["shelter", "breeds", "dogs_per_breed", "training", "homes"]
    given = _table(typed, needed, ["name", "format"])
    name = _text("name", "custom" if given.get("name", "") == "" else given["name"])
    with prefixed("shelter: "):
        sides = _table(given["shelter"], ["columns", "rows"], [])
        shelter = {side: _number(side, sides[side], 3, 8) for side in ("columns", "rows")}
    breeds = _breeds(given["breeds"])
    per_breed = _number("dogs_per_breed", given["dogs_per_breed"], 1, MOST_DOGS_PER_BREED)
    training = _cards("training", given["training"], lambda card: _training_card(card, shelter))
    homes = _cards("homes", given["homes"], lambda card: _home_card(card, breeds))
    for kind in KINDS:
        if not any(card["kind"] == kind for card in homes):
            raise InputError(f"there is no home card of the kind {kind}")
    for what, there, each in ("dogs", BREEDS * per_breed, DRAFTED), ("training cards", len(training), DEALT):
        if there < (least := slots_for(players) + each * players):
            raise InputError(f"{players} players need at least {least} {what}, and there are {there}")
    return {
        "name": name,
        "shelter": shelter,
        "breeds": breeds,
        "dogs_per_breed": per_breed,
        "training": training,
        "homes": homes,
    }


def _check_format(typed: object) -> None:
    """This comes first, because a newer format may have other keys."""
    version = _number("format", _peek(typed, "format", FORMAT), 1, 1000)
    if version > FORMAT:
        raise InputError(f"format {version} is newer than this installation's ({FORMAT}); upgrade Showring")


def _peek(table: object, key: str, default: object) -> object:
    """A value from a table that has not been checked yet."""
    entries = table.items() if isinstance(table, dict) else ()
    return next((value for typed, value in entries if str(typed).strip().lower() == key), default)


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return "a huge number" if isinstance(value, int) and abs(value) > 10**30 else quoted(value)


def _table(value: object, needed: list[str], optional: list[str]) -> Json:
    if not isinstance(value, dict) or not all(isinstance(key, str) for key in value):
        raise InputError(f"expected a table with {', '.join(needed)}, not {_shown(value)}")
    table = tidy_keys(value, needed + optional)
    for key in needed:
        if key not in table:
            raise InputError(f"the key {key!r} is missing")
    return table


def _list(what: str, value: object, least: int, most: int) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"{what} must be a list in [ ], not {_shown(value)}")
    if not value and least:
        raise InputError(f"{what} is empty")
    if not least <= len(value) <= most:
        raise InputError(
            f"{what} must have {'exactly' if least == most else 'at most'} {most} entries, not {len(value)}"
        )
    return value


def _number(what: str, value: object, least: int, most: int) -> int:
    if isinstance(value, str | float) and _WHOLE.fullmatch(str(value)):
        value = int(float(value))
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise InputError(f"{what} must be a whole number from {least} to {most}, not {_shown(value)}")
    return value


def _text(what: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text in quotes, not {_shown(value)}")
    text = value.strip()
    if len(text) <= 4 * LONGEST_NAME:
        text = unicodedata.normalize("NFC", text)
    if not 0 < len(text) <= LONGEST_NAME:
        raise InputError(f"{what} must have 1 to {LONGEST_NAME} characters, not {len(text)}")
    if any(_is_unprintable(character) for character in text):
        raise InputError(f"{what} {quoted(text)} has a control character")
    return text


def _is_unprintable(character: str) -> bool:
    """Joiners are part of some scripts and of emoji, and new Unicode versions assign more characters."""
    return (
        unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in "\u200c\u200d"
    )


def _word(what: str, value: object) -> str:
    word = _text(what, value)
    if len(word.split()) > 1:
        raise InputError(f"{what} {quoted(word)} has a space; join its words with -")
    return word


def _check_unique(what: str, names: list[str]) -> None:
    seen = set()
    for name in names:
        if caseless(name) in seen:
            raise InputError(f"{what} {quoted(name)} is used twice (letter case does not count)")
        seen.add(caseless(name))


def _breeds(value: object) -> list[str]:
    breeds = [_word("the breed", breed) for breed in _list("breeds", value, BREEDS, BREEDS)]
    for breed in breeds:
        if breed in _ANY_BREED:
            raise InputError(f"a breed cannot be called {breed!r}, because sets use A, B and *")
    _check_unique("the breed", breeds)
    return breeds


def _cards(key: str, value: object, read: Callable[[object], Json]) -> list[Json]:
    kind = "training card" if key == "training" else "home card"
    cards = []
    for number, typed in enumerate(_list(key, value, 1, MOST_CARDS), 1):
        card_id = _peek(typed, "id", None)
        with prefixed(f"{kind} {quoted(card_id) if isinstance(card_id, str) else f'number {number}'}: "):
            cards.append(read(typed))
    _check_unique(f"the {kind} id", [card["id"] for card in cards])
    return cards


def _training_card(typed: object, shelter: dict[str, int]) -> Json:
    card = _table(typed, ["id", "pattern", "points", "graduates"], [])
    pattern = _pattern(card["pattern"], shelter)
    dogs = sum(mark in _ANY_BREED for row in pattern for mark in row)
    graduates = _number("graduates", card["graduates"], 0, MOST_POINTS)
    if graduates > dogs:
        raise InputError(f"graduates is {graduates}, which is more than the pattern's dogs ({dogs})")
    return {
        "id": _word("the id", card["id"]),
        "pattern": pattern,
        "points": _number("points", card["points"], 0, MOST_POINTS),
        "graduates": graduates,
    }


def _pattern(value: object, shelter: dict[str, int]) -> list[str]:
    typed = _list("the pattern", value, 1, LONGEST_PATTERN_SIDE)
    for row in typed:
        if not isinstance(row, str):
            raise InputError(f"a row of the pattern must be text in quotes, not {_shown(row)}")
        if len(row) > LONGEST_PATTERN_SIDE:
            raise InputError(f"a row of the pattern is longer than {LONGEST_PATTERN_SIDE} marks")
        if strays := [mark for mark in row if mark not in "ABab*_."]:
            raise InputError(f"the pattern has the mark {quoted(strays[0])}; use A, B, *, _ and .")
        if len(row) != len(typed[0]):
            raise InputError("the pattern is not rectangular; pad its short rows with .")
    rows = [row.upper() for row in typed]
    if not any(mark in _ANY_BREED for row in rows for mark in row):
        raise InputError("the pattern has no dog")
    width, height = extent(marks_of(rows))
    if max(width, height) > max(shelter.values()) or min(width, height) > min(shelter.values()):
        size = f"{shelter['columns']} x {shelter['rows']}"
        raise InputError(f"the pattern is {width} x {height}, and does not fit the {size} shelter")
    return rows


def _home_card(typed: object, breeds: list[str]) -> Json:
    card = _table(typed, ["id", "kind"], ["variety", "sets"])
    tidy: Json = {"id": _word("the id", card["id"]), "kind": pick("kind", _text("kind", card["kind"]), KINDS)}
    if ("variety" in card) == ("sets" in card):
        raise InputError("give either variety or sets" + (", not both" if "sets" in card else ""))
    if "variety" in card:
        figures = _list("variety", card["variety"], BREEDS, BREEDS)
        return tidy | {"variety": [_number("a variety figure", figure, 0, MOST_POINTS) for figure in figures]}
    names = Names("breed", breeds)
    spellings = {name: name for name in (*breeds, *_ANY_BREED)}
    sets = []
    for number, entry in enumerate(_list("sets", card["sets"], 1, MOST_SETS), 1):
        with prefixed(f"set {number}: "):
            given = _table(entry, ["dogs", "points"], [])
            typed_dogs = _list("dogs", given["dogs"], 1, MOST_DOGS_IN_A_SET)
            for dog in typed_dogs:
                if not isinstance(dog, str) or dog not in spellings:
                    spellings[dog] = _dog(dog, breeds, names)
            dogs = [spellings[dog] for dog in typed_dogs]
            sets.append({"dogs": dogs, "points": _number("points", given["points"], 0, MOST_POINTS)})
    return tidy | {"sets": sets}


def _dog(value: object, breeds: list[str], names: Names) -> str:
    name = _text("a dog", value)
    if name not in _ANY_BREED and (breed := names.find(name)) is not None:
        return breeds[breed]
    if name.upper() in _ANY_BREED:
        return name.upper()
    raise InputError(unknown("breed", name, [*breeds, *_ANY_BREED]))
