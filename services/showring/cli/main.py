"""The entry point: the table of commands, and how a fault becomes one message and an exit status."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from keyword import iskeyword
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from showring.cli.flag_groups import Commands

# Under each heading of the help: a name, then its module in this package and its line of help. The module
# has a function of that name, or a `Typer` of subcommands. docs/commands.md has the same groups.
_GROUPS = {
    "Run a competition": {
        "games": ("competition.games", "List the games, their options and the built-in bots."),
        "run": ("competition.run", "Play a tournament and print its standings."),
        "standings": (
            "competition.tournaments",
            "Show a tournament's standings, head-to-head table and luck.",
        ),
        "tournaments": ("competition.tournaments", "List the tournaments, newest first."),
        "cancel": (
            "competition.tournaments",
            "Stop a tournament. Its matches are kept, and it can be resumed.",
        ),
        "resume": ("competition.run", "Play the matches that a tournament still lacks."),
        "league": ("competition.league", "Run a league, which plays by itself on bots that entrants upload."),
        "grades": ("competition.grades", "Turn ratings into points, and fill them into a gradebook."),
        "publish": ("competition.publish", "Let anyone see a private tournament or league, or undo that."),
        "void": ("competition.rulings", "Take matches out of standings and ladders, or undo that."),
        "delete": ("competition.rulings", "Remove a tournament or a league for good, with its matches."),
    },
    "Write a bot": {
        "init": ("authoring.init", "Write a starter bot, with a test and the rules."),
        "check-bot": ("authoring.check_bot", "Would this bot survive a tournament? Exits 1 if not."),
        "duel": ("authoring.duel", "Play until a sequential test says whether NEW is better than OLD."),
        "simulate": ("authoring.simulate", "Lend the engine to a bot in any language, by lines of JSON."),
        "bots": ("authoring.bots", "List the stored bots and their versions."),
        "submit": ("authoring.entrant", "Upload your bot to a league, and wait for its check."),
        "practice": ("authoring.entrant", "Play unrated matches against a league's anchor or a classmate."),
        "versions": ("authoring.entrant", "List your uploads to a league, their ratings, and your losses."),
        "logs": ("authoring.entrant", "Show what your bot printed in a league's matches."),
    },
    "Integrate a client": {
        "connect": ("clients.connect", "Run a bot on this machine, for a server's tournaments."),
        "export": ("clients.records", "Write finished matches to standard output, one JSON record a line."),
        "import": ("clients.records", "Validate exported matches and store them, each only once."),
        "verify": ("clients.records", "Replay exported matches, and report any that break the rules."),
    },
    "Watch and analyse": {
        "play": ("watching.play", "Play a match in the terminal, against bots or friends."),
        "matches": ("watching.results", "List matches and their results, oldest first."),
        "replay": ("watching.replay", "Replay a match, turn by turn."),
        "analyse": ("watching.analyse", "Say why a match was lost, or where a bot loses most."),
        "analyze": ("watching.analyse", "The same as analyse."),
        "ratings": ("watching.results", "Show the Elo ladder for a game, number of players and options."),
        "report": ("watching.report", "Write a tournament's report as one page that works offline."),
        "web": ("watching.web", "Serve the pages, and the RPCs for browsers and curl."),
    },
    "Operate": {
        "up": ("operating.servers", "Run the services, workers, pages and Redis on this machine."),
        "service": ("operating.service", "Write a systemd unit that keeps `up` running, with these flags."),
        "backup": (
            "operating.backup",
            "Copy the database to one checked file, even while matches are played.",
        ),
        "restore": ("operating.backup", "Make the database hold what a backup does."),
        "serve": ("operating.servers", "Host any of the three services on one port."),
        "worker": ("operating.servers", "Play batches and update ratings, as a Celery worker."),
    },
}
_COMMANDS = {name: command for group in _GROUPS.values() for name, command in group.items()}
_SERVERS = ("connect", "serve", "up", "web", "worker")


class _LazyGroup(TyperGroup):
    """A group that lists placeholders, and imports a command's module only to run it."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, _COMMANDS))
        for heading, group in _GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), summary) for name, (_, summary) in group.items()])

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str, Any, list[str]]:
        super().resolve_command(ctx, args)  # Refuses an unknown name, with a suggestion.
        name, *rest = args
        module, summary = _COMMANDS[name]
        function = f"{name}_" if iskeyword(name) else name.replace("-", "_")
        command = getattr(import_module(f"showring.cli.{module}"), function)
        loaded = Commands(rich_markup_mode=None)
        if isinstance(command, typer.Typer):
            loaded.add_typer(command, name=name, help=summary)
        else:
            loaded.command(name, help=summary)(command)
        return name, typer.main.get_group(loaded).commands[name], rest


app = typer.Typer(
    cls=_LazyGroup,
    help="Bot tournaments and match records for tabletop games.\n\nTry: showring run fetch greedy random",
    rich_markup_mode=None,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for name, (_, summary) in _COMMANDS.items():
    app.command(name, help=summary)(lambda: None)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from showring_engine import COMPILED

        print(f"showring {version('showring')} ({'compiled' if COMPILED else 'interpreted'} engine)")
        raise typer.Exit


@app.callback()
def _before(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="The version, and which engine runs."
        ),
    ] = False,
) -> None:
    """The flags that come before a command."""


@contextmanager
def _standard_streams() -> Iterator[None]:
    """Inside it all three exist and take any letter. On leaving, unwritten results raise an `OSError`."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # It takes the closed stream's number, which a pipe or the database would otherwise get.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
            os.set_inheritable(getattr(sys, name).fileno(), True)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        yield
    finally:
        for stream in (sys.stderr, sys.stdout):
            try:
                stream.flush()
            except OSError as error:
                # Python would try again as it exits, and report that in its own words.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
                if stream is sys.stdout and not isinstance(error, BrokenPipeError):
                    raise OSError(f"standard output cannot be written: {error.strerror}") from None


def main() -> None:
    # Modules and records leave few cycles, so most commands need never sweep for them. A server sweeps
    # sooner, since its callers wait for as long as a sweep takes.
    gc.set_threshold(50_000 if sys.argv[1:] and sys.argv[1] in _SERVERS else 500_000)
    atexit.register(gc.freeze)  # Python's last sweeps, over every module, take a tenth of a quick command.
    # The fits are small, and a BLAS thread for each core would only spin beside the bots.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # gRPC's own messages would only repeat ours, unstructured.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    try:
        with _standard_streams():
            app(prog_name="showring")
    except Exception as error:
        from showring.cli.terminal import remark, with_flags
        from showring.errors import Unreachable
        from showring_engine.errors import InputError, ShowringError

        if not isinstance(error, ShowringError | OSError):
            raise
        remark(f"showring: {with_flags(str(error))}")
        sys.exit(2 if isinstance(error, InputError | Unreachable) else 1)
