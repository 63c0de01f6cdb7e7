"""Tournament files: the settings of a tournament, written down in TOML."""

from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, ClassVar

from showring.text_files import read_table
from showring.tournaments.model import BotLimits, Plan
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold, tidy_keys
from showring_engine.registry import load_game
from showring_engine.toml_files import BACKSLASH_ADVICE

VERSION = 1


@dataclass(frozen=True, kw_only=True)
class TournamentFile:
    """The keys of a tournament file. Its paths start from the file's folder."""

    __pydantic_config__: ClassVar = {"coerce_numbers_to_str": True, "str_strip_whitespace": True}

    version: int = VERSION
    game: str
    bots: list[str]
    against: list[str] = field(default_factory=list)
    roster: str | None = None
    name: str = ""
    seed: str = ""
    players: int = 2
    options: dict[str, Any] = field(default_factory=dict)
    format: str = Plan.format
    deals: int = Plan.deals
    tables: int = Plan.tables
    rounds: int = Plan.rounds
    tiebreak_deals: int = Plan.tiebreak_deals
    unrated: bool = Plan.unrated
    public: bool = False
    move_time: float = BotLimits.move_time
    time_bank: float = BotLimits.time_bank
    startup_time: float = BotLimits.startup_time
    memory_mb: int = BotLimits.memory_mb
    cores: int = BotLimits.cores
    helpers: str = BotLimits.helpers
    sandbox: bool | None = BotLimits.sandbox
    jobs: int | None = None
    csv: str | None = None
    data: str | None = None
    server: str | None = None

    def options_under(self, options: dict[str, object]) -> dict[str, object]:
        """Its game options, with these in their place. Their paths start from the current folder."""
        given = {fold(key): value for key, value in options.items()}
        if "components" in given:
            given["components"] = Path(str(given["components"])).absolute()
        return {key: value for key, value in self.options.items() if fold(key) not in given} | given


_KEYS = [key.name for key in fields(TournamentFile)]


def path_in(folder: Path, typed: str | None) -> Path | None:
    """A path as a tournament file in this folder gives it, if it gives one."""
    return None if typed is None else folder / typed.replace("\\", "/")


def read_tournament(path: Path) -> TournamentFile:
    """The file's settings, checked. Its name defaults to its stem."""
    from pydantic import TypeAdapter, ValidationError  # Slow to import, and most runs have no file.

    typed = read_table(path)
    try:
        version = next((value for key, value in typed.items() if key.lower() == "version"), VERSION)
        if isinstance(version, int) and version > VERSION:
            raise InputError(
                f"version {version} is newer than this installation's ({VERSION}); upgrade Showring"
            )
        _refuse_loose_options(typed)
        keys = tidy_keys(typed, _KEYS)
        file = TypeAdapter(TournamentFile).validate_python(keys)
        for text in (*file.bots, *file.against, *file.options.values(), file.csv, file.data, file.roster):
            if isinstance(text, str) and any(letter in text for letter in "\b\t\n\f\r"):
                raise InputError(f"{quoted(text)} has a control character. {BACKSLASH_ADVICE}")
        if file.jobs is not None and not 1 <= file.jobs <= 256:
            raise InputError(f"jobs is from 1 to 256, not {file.jobs}")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except ValidationError as error:
        raise InputError(f"{path}: {_sentence(dict(error.errors()[0]), typed)}") from None
    return file if "name" in keys else replace(file, name=path.stem)


def _refuse_loose_options(typed: dict[str, Any]) -> None:
    keys = {fold(key): value for key, value in typed.items()}
    if "game" in keys:
        for name in (*(option.name for option in load_game(str(keys["game"])).options), "components"):
            if fold(name) in keys and name not in _KEYS:
                raise InputError(f"{name} is an option of the game, so it belongs under an [options] line")


def _sentence(first: dict[str, Any], typed: dict[str, Any]) -> str:
    key = first["loc"][0]
    if first["type"] != "missing":
        return f"{key}: {first['msg'].lower()}, not {quoted(first['input'])}"
    misplaced = any(isinstance(table, dict) and key in table for table in typed.values())
    return f"the key {key!r} " + ("must come before the [options] line" if misplaced else "is missing")
