"""Flags that several commands share, and the values that groups of them make."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, Option

from showring.cli.terminal import check_writable
from showring.text_files import load_setup
from showring.tournaments.files import TournamentFile
from showring.tournaments.model import HELPERS, BotLimits
from showring_engine.errors import InputError, quoted
from showring_engine.names import pick
from showring_engine.setups import Setup

T = TypeVar("T")
BOT_HELP = "[NAME=]SPEC: random, greedy, search, bot.py, exec:COMMAND, grpc:HOST:PORT, a folder or a zip."
_HELPERS_HELP = "The built-in bots that turn.ask offers. Where bots are graded, simple: random and greedy."


def setting(flag: str, metavar: str | None, text: str, **more: Any) -> Any:
    """A flag that a variable can give too: `--elo-k` is SHOWRING_ELO_K."""
    variable = "SHOWRING_" + flag.removeprefix("--").replace("-", "_").upper()
    return Option(flag, metavar=metavar, envvar=more.pop("envvar", variable), help=text, **more)


AsJson = Annotated[bool, Option("--json", help="Put only JSON on standard output.")]
RosterFile = Annotated[
    Path | None,
    Option("--roster", metavar="FILE", help="A class list: a CSV with id, name and perhaps alias."),
]
GameId = Annotated[str, Argument(metavar="GAME", help="A game's id, from `showring games`.")]
LeagueName = Annotated[str, Argument(metavar="NAME", help="The league's name.")]
TournamentName = Annotated[str, Argument(metavar="TOURNAMENT", help="A name, or the start of an id.")]
LatestTournament = Annotated[
    str,
    Argument(metavar="[TOURNAMENT]", help="A name, or the start of an id. The newest by default."),
]
OnlyTournament = Annotated[
    str, Option("--tournament", metavar="T", help="Only this tournament's or league's.")
]
Players = Annotated[int | None, Option("--players", metavar="N", help="Seats at a table.  [default: 2]")]
GameOptions = Annotated[
    list[str] | None, Option("--option", "-o", metavar="KEY=VALUE", help="A game option. Repeatable.")
]
Seed = Annotated[str | None, Option("--seed", metavar="TEXT", help="The same seed gives the same deals.")]
Name = Annotated[str | None, Option("--name", metavar="TEXT", help="Running a name again resumes it.")]
Jobs = Annotated[
    int | None, setting("--jobs", "N", "Local processes. One a core by default.", min=1, max=256)
]
MoveTime = Annotated[
    float | None, Option("--move-time", metavar="SECONDS", help="For each action.  [default: 1]")
]
Sandbox = Annotated[
    bool | None,
    setting(
        "--sandbox/--no-sandbox",
        None,
        "Bots play in the sandbox. --sandbox refuses a host that has none; --no-sandbox lets them out.",
        envvar="SHOWRING_SANDBOX",
    ),
]
Unrated = Annotated[bool, Option("--unrated", help="Keep the matches off the ladder.")]
LuckAdjusted = Annotated[
    bool, Option("--luck-adjusted", help="Also score with the dice and draws taken out.")
]
Yes = Annotated[bool, Option("--yes", help="Do not ask first. With no terminal, it is required.")]
EloK = Annotated[float, setting("--elo-k", "K", "The live ladder's step.", min=0.01, max=400)]


def game_options(pairs: list[str] | None) -> dict[str, object]:
    """The `-o KEY=VALUE` flags as a table."""
    options: dict[str, object] = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"-o takes KEY=VALUE, not {quoted(pair)}")
        options[key.strip()] = value.strip()
    return options


def moment(flag: str, typed: str, end_of_day: bool = False) -> int:
    """A TIME in seconds since 1970. It is local unless it has an offset. A date is its day's start or end."""
    text = typed.strip().upper()
    try:
        time = datetime.fromisoformat(text)
        if end_of_day and len(text) <= len("2026-03-01"):
            time += timedelta(days=1)
        return int(time.timestamp())
    except (ValueError, OverflowError):
        raise InputError(
            f"{flag} takes a date or a time, such as 2026-03-01 or 2026-03-01T18:00, not {quoted(typed)}"
        ) from None


def given(flag: T | None, otherwise: T) -> T:
    return otherwise if flag is None else flag


def setup(game: str, players: int | None, option: list[str] | None) -> Setup:
    """The setup that GAME, `--players` and `-o` choose."""
    return load_setup(game, given(players, 2), game_options(option))


@dataclass(frozen=True)
class Output:
    """How results are given. A spreadsheet that could not be written is refused before any work."""

    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write a spreadsheet.")] = None
    as_json: AsJson = False

    def __post_init__(self) -> None:
        check_writable(self.csv)


@dataclass(frozen=True)
class LeagueLimitFlags:
    """The flags for the bots' limits, but for the sandbox, on which a league insists."""

    move_time: MoveTime = None
    time_bank: Annotated[
        float | None, Option(metavar="SECONDS", help="Extra time for a whole match.  [default: 0]")
    ] = None
    startup_time: Annotated[
        float | None, Option(metavar="SECONDS", help="For a bot to start.  [default: 10]")
    ] = None
    memory_mb: Annotated[int | None, Option(metavar="N", help="For each bot.  [default: 1024]")] = None
    cores: Annotated[int | None, Option(metavar="N", help="For each bot, on its own turn.  [default: 1]")] = (
        None
    )
    helpers: Annotated[str | None, Option(metavar="all|simple|none", help=_HELPERS_HELP)] = None

    def chosen(self, otherwise: BotLimits | TournamentFile | type[BotLimits] = BotLimits) -> BotLimits:
        """The limits that these flags set. Those that are not given come from `otherwise`."""
        limits = {name: given(flag, getattr(otherwise, name)) for name, flag in vars(self).items()}
        if limits["helpers"]:
            limits["helpers"] = pick("helpers", limits["helpers"], HELPERS)
        return BotLimits(**limits)


@dataclass(frozen=True)
class LimitFlags(LeagueLimitFlags):
    sandbox: Sandbox = None
