"""The check that every game must pass, for its author to call from a test."""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from json import dumps

from showring_engine.conformance.dealing import check_dealer
from showring_engine.conformance.match import check_match
from showring_engine.conformance.position import Fault, require
from showring_engine.errors import ShowringError
from showring_engine.game import Json, Option
from showring_engine.plug_in import Game
from showring_engine.registry import load_game
from showring_engine.setups import option_values


def check_game(
    game: Game | str,
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    components: Json | None = None,
    matches: int = 2,
) -> None:
    """Play seeded matches of a game, or of the installed game with that id, and test its positions.

    Unless they are given, it tries every number of players, with the default options and with each option
    changed alone. Raises `AssertionError`, naming the setup, the seed, the step and the fault.
    It needs the `jsonschema` package.

    >>> check_game("fetch", players=2, options={"max_rounds": 5})
    """
    found = load_game(game) if isinstance(game, str) else game
    counts = range(found.min_players, found.max_players + 1)
    if matches < 1 or (players is not None and players not in counts):
        raise ValueError(f"give at least 1 match, and from {counts[0]} to {counts[-1]} players")
    schema_fault = _schema_check(found)
    for count in counts if players is None else [players]:
        pieces = _components(found, components, count)
        for given in _variants(found.options) if options is None else [options]:
            values = option_values(found, given)
            rules = found.rules(count, values, pieces, found.rules_version)
            for number in range(matches):
                seed = f"check {number}"
                try:
                    check_match(rules, count, seed, 80 if number % 2 == 0 else 0, schema_fault)
                    if not number and (dealer := found.dealer(rules)):
                        check_dealer(dealer, rules, seed)
                except Fault as fault:
                    where = f"{found.id}, {count} players, options {dumps(values)}, seed {seed!r}"
                    raise AssertionError(f"{where}, {fault}") from fault


def _variants(options: tuple[Option, ...]) -> Iterator[Json]:
    yield {}
    for option in options:
        others = (False, True) if isinstance(option.default, bool) else option.choices or (option.least,)
        yield from ({option.name: value} for value in others if value != option.default)


def _components(game: Game, typed: Json | None, players: int) -> Json:
    tidy = game.components(game.rules_version) if typed is None else game.check_components(typed, players)
    if tidy:
        require(game.check_components(tidy, players) == tidy, "tidy components change when checked again")
    return tidy


def _schema_check(game: Game) -> Callable[[Json], str]:
    try:
        validators = import_module("jsonschema.validators")
    except ImportError:
        raise ShowringError(
            "check_game holds views against the game's schema with the jsonschema package; "
            "install it with: pip install jsonschema"
        ) from None
    schema = game.view_schema()
    validator = validators.validator_for(schema)
    validator.check_schema(schema)
    errors = validator(schema).iter_errors
    return lambda view: next((f"{error.json_path}: {error.message}" for error in errors(view)), "")
