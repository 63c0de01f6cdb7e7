"""Flags that several commands share, and the values that groups of them make."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, Option

from showring.text_files import load_setup
from showring.tournaments.files import TournamentFile
from showring.tournaments.model import HELPERS, BotLimits
from showring_engine.errors import InputError, quoted
from showring_engine.names import pick
from showring_engine.setups import Setup

T = TypeVar("T")
BOT_HELP = "[NAME=]SPEC: random, greedy, search, bot.py, exec:COMMAND, grpc:HOST:PORT, a folder or a zip."


def setting(flag: str, metavar: str | None, text: str, **more: Any) -> Any:
    """A flag that a variable can give too: `--elo-k` is SHOWRING_ELO_K."""
    variable = "SHOWRING_" + flag.removeprefix("--").replace("-", "_").upper()
    return Option(flag, metavar=metavar, envvar=more.pop("envvar", variable), help=text, **more)


Data = Annotated[
    Path | None,
    Option(
        "--data", metavar="DIR", help="The data folder.  [env var: SHOWRING_DATA; default: ./showring-data]"
    ),
]
Server = Annotated[
    str | None,
    Option(
        "--server", metavar="HOST:PORT", help="Use a server, not a data folder.  [env var: SHOWRING_SERVER]"
    ),
]
AsJson = Annotated[bool, Option("--json", help="Put only JSON on standard output.")]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Also write a spreadsheet.")]
RosterFile = Annotated[
    Path | None,
    Option("--roster", metavar="FILE", help="A class list: a CSV with id, name and perhaps alias."),
]
GameId = Annotated[str, Argument(metavar="GAME", help="A game's id, from `showring games`.")]
TournamentName = Annotated[str, Argument(metavar="TOURNAMENT", help="A name, or the start of an id.")]
LatestTournament = Annotated[
    str,
    Argument(
        metavar="[TOURNAMENT]",
        help="A name, or the start of an id. The newest by default.",
        show_default=False,
    ),
]
OnlyTournament = Annotated[
    str, Option("--tournament", metavar="T", help="Only this tournament's.", show_default=False)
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
TimeBank = Annotated[
    float | None, Option("--time-bank", metavar="SECONDS", help="Extra time for a whole match.  [default: 0]")
]
StartupTime = Annotated[
    float | None, Option("--startup-time", metavar="SECONDS", help="For a bot to start.  [default: 10]")
]
MemoryMb = Annotated[int | None, Option("--memory-mb", metavar="N", help="For each bot.  [default: 1024]")]
Cores = Annotated[
    int | None, Option("--cores", metavar="N", help="For each bot, on its own turn.  [default: 1]")
]
Helpers = Annotated[
    str | None,
    Option(
        "--helpers",
        metavar="all|simple|none",
        help="The built-in bots that turn.ask offers. Where bots are graded, simple: random and greedy.",
    ),
]
Sandbox = Annotated[
    bool | None,
    setting(
        "--sandbox/--no-sandbox",
        None,
        "Bots play in the sandbox. --sandbox refuses a host that has none; --no-sandbox lets them out.",
        envvar="SHOWRING_SANDBOX",
        show_default=False,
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


def limits(
    move_time: MoveTime,
    time_bank: TimeBank,
    startup_time: StartupTime,
    memory_mb: MemoryMb,
    cores: Cores,
    helpers: Helpers,
    sandbox: Sandbox,
    otherwise: BotLimits | TournamentFile | type[BotLimits] = BotLimits,
) -> BotLimits:
    """The limits that these flags set. Those that are not given come from `otherwise`."""
    helpers = given(helpers, otherwise.helpers)
    return BotLimits(
        move_time=given(move_time, otherwise.move_time),
        time_bank=given(time_bank, otherwise.time_bank),
        startup_time=given(startup_time, otherwise.startup_time),
        memory_mb=given(memory_mb, otherwise.memory_mb),
        sandbox=given(sandbox, otherwise.sandbox),
        cores=given(cores, otherwise.cores),
        helpers=pick("helpers", helpers, HELPERS) if helpers else "",
    )
