"""What is played: a game with its players, options and components, checked and in one canonical form."""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from showring_engine.dealing import Dealer, deal_json, read_deal
from showring_engine.errors import InputError, prefixed, quoted
from showring_engine.game import Json, Option, Rules, State
from showring_engine.names import fold, pick, tidy_keys
from showring_engine.plug_in import Game
from showring_engine.registry import load_game
from showring_engine.toml_files import read_toml

_FLAGS = {"true": True, "yes": True, "on": True, "1": True}
_FLAGS |= {"false": False, "no": False, "off": False, "0": False}


def canonical(value: object) -> str:
    """JSON with sorted keys, no spaces and only ASCII, so equal values give equal text."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


class Setup(NamedTuple):
    """Equal setups play alike and share a rating pool. Make one with `make_setup`."""

    game: str
    rules_version: int
    players: int
    options_json: str
    components_json: str
    """Empty for the built-in components."""

    @property
    def options(self) -> Json:
        options: Json = json.loads(self.options_json)
        return options

    @property
    def components(self) -> Json:
        """The components in use, built in or not."""
        if not self.components_json:
            return load_game(self.game).components(self.rules_version)
        components: Json = json.loads(self.components_json)
        return components

    @property
    def digest(self) -> str:
        return (_large_digest if len(self.components_json) > _LARGE_BYTES else _small_digest)(self)

    @property
    def rules(self) -> Rules:
        return (_large_rules if len(self.components_json) > _LARGE_BYTES else _small_rules)(self)

    def dealer(self) -> Dealer:
        """The game's dealer. Raises `InputError` if the game takes no written deal."""
        dealer = load_game(self.game).dealer(self.rules)
        if dealer is None:
            raise InputError(f"{self.game} takes no written deal; all its luck comes from a seed")
        return dealer

    def start(self, seed: str, written_deal: str = "") -> State:
        """A match as set up. `written_deal` is as `deal_json` gives it, and the seed gives the rest."""
        if not written_deal:
            return self.rules.start(seed)
        dealer = self.dealer()
        return dealer.start(dealer.fill(seed, read_deal(dealer, json.loads(written_deal))))


def _digest(setup: Setup) -> str:
    return sha256(canonical(setup).encode()).hexdigest()[:32]


def _rules(setup: Setup) -> Rules:
    return load_game(setup.game).rules(setup.players, setup.options, setup.components, setup.rules_version)


# The rules of the largest components take 8 MB, so few of those are kept.
_LARGE_BYTES = 32 << 10
_small_digest, _small_rules = lru_cache(64)(_digest), lru_cache(64)(_rules)
_large_digest, _large_rules = lru_cache(8)(_digest), lru_cache(8)(_rules)


def make_setup(
    game: str,
    players: int,
    options: Mapping[str, object] | None = None,
    components: Json | None = None,
    rules_version: int | None = None,
) -> Setup:
    """Check a choice of game, or raise `InputError`. It opens no file, so servers use it on requests."""
    found = load_game(game)
    version = found.rules_version if rules_version is None else rules_version
    if version > found.rules_version:
        raise InputError(
            f"{found.id} rules version {version} is newer than this installation's "
            f"({found.rules_version}); upgrade Showring or the game"
        )
    if version < 1:
        raise InputError(f"{found.id} has no rules version {version}")
    if not found.min_players <= players <= found.max_players:
        raise InputError(
            f"{found.id} is for {found.min_players} to {found.max_players} players, not {players}"
        )
    values = option_values(found, options or {})
    own = "" if components is None else _own_components(found, components, players, version)
    return Setup(found.id, version, players, canonical(values), own)


def option_values(game: Game, options: Mapping[str, object]) -> Json:
    """Every option of the game, with its checked value or its default."""
    given = tidy_keys(options, [option.name for option in game.options], f"{game.id} option")
    return {option.name: _value(option, given.get(option.name, option.default)) for option in game.options}


def read_setup(
    game: str,
    players: int,
    options: Mapping[str, object],
    folder: Path = Path(),
    read: Callable[[Path], Json] = read_toml,
) -> Setup:
    """`make_setup` for options as users give them, where `components` is a path from `folder`, for `read`."""
    found = load_game(game)
    names = [*(option.name for option in found.options), "components"]
    given = tidy_keys(options, names, f"{found.id} option")
    file = given.pop("components", None)
    plain = make_setup(game, players, given)
    if file is None:
        return plain
    path = folder / Path(str(file).replace("\\", "/")).expanduser()
    typed = read(path)
    with prefixed(f"{path}: "):
        return make_setup(game, players, given, typed)


def new_match(
    game: str,
    *,
    seed: str,
    players: int = 2,
    options: Mapping[str, object] | None = None,
    written_deal: Mapping[str, object] | None = None,
) -> State:
    """A match as set up. Raises `InputError` for an unknown game or option, or an impossible deal.

    The seed gives whatever luck `written_deal` leaves out.

    >>> state = new_match("fetch", seed="x", options={"open_sides": True})
    >>> state.apply(state.rules.parse_action("shift row left"))
    >>> new_match("fetch", seed="x", written_deal={"rolls": [8, 1, 7]}).view(0)["roll"]
    8
    """
    return read_setup(game, players, options or {}).start(seed, deal_json(written_deal))


def _own_components(game: Game, typed: Json, players: int, version: int) -> str:
    tidy = game.check_components(typed, players)
    return "" if tidy == game.components(version) else canonical(tidy)


def _value(option: Option, given: object) -> bool | int | str:
    text = str(given)
    if isinstance(option.default, bool):
        if fold(text) not in _FLAGS:
            raise InputError(f"the option {option.name} is true or false, not {quoted(given)}")
        return _FLAGS[fold(text)]
    if isinstance(option.default, str):
        return pick(f"value of {option.name}", text, option.choices)
    try:
        number = int(text)
    except ValueError:
        raise InputError(f"the option {option.name} is a whole number, not {quoted(given)}") from None
    if not option.least <= number <= option.most:
        raise InputError(
            f"the option {option.name} is from {option.least} to {option.most}, not {quoted(number)}"
        )
    return number
