"""The command's entry point: its list of commands, and how a fault becomes one message and an exit status."""

import gc
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from showring.cli import browse, check_bot, games, play, records, replay, run, servers
from showring.cli.terminal import remark, say

app = typer.Typer(
    help="Bot tournaments and match records for tabletop games.\n\nTry: showring run fetch greedy random",
    rich_markup_mode=None,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)

_COMMANDS: dict[str, Callable[..., None]] = {
    "games": games.games,
    "run": run.run,
    "duel": run.duel,
    "check-bot": check_bot.check_bot,
    "tournaments": browse.tournaments,
    "standings": browse.standings,
    "cancel": run.cancel,
    "resume": run.resume,
    "ratings": browse.ratings,
    "matches": browse.matches,
    "replay": replay.replay,
    "report": browse.report,
    "export": records.export,
    "import": records.import_,
    "verify": records.verify,
    "play": play.play,
    "up": servers.up,
    "serve": servers.serve,
    "worker": servers.worker,
    "web": servers.web,
}
for name, command in _COMMANDS.items():
    app.command(name)(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from showring_engine import COMPILED

        say(f"showring {version('showring')} ({'compiled' if COMPILED else 'interpreted'} engine)")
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
    # Records are many small tuples with no cycles, and the default would sweep for cycles every 700.
    gc.set_threshold(50_000)
    # The fits are small, and a BLAS thread for each core would only spin beside the bots.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # gRPC's own messages would only repeat ours, unstructured.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="showring")
    except Exception as error:
        from showring.errors import Unreachable
        from showring_engine.errors import InputError, ShowringError

        if not isinstance(error, ShowringError | OSError):
            raise
        remark(f"showring: {error}")
        sys.exit(2 if isinstance(error, InputError | Unreachable) else 1)
