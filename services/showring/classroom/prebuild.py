"""Building a class's hand-ins before they are entered, so that one which fails is left out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from showring.bots.hand_ins.attempts import HandIn
from showring.errors import CannotPlay
from showring.referee.build import BuildFailed
from showring.referee.process.sandbox import has_sandbox, require_sandbox
from showring.referee.seats.lineup import line_up
from showring.tournaments.model import BotLimits
from showring_engine.setups import Setup


def prebuilt(hand_in: HandIn, setup: Setup, limits: BotLimits, hidden: Sequence[Path], local: bool) -> HandIn:
    """The hand-in, left out if it cannot be built. A build stays in this host's cache, for its matches.

    One that is to play on a server is tried in this host's sandbox. If the host lacks that or the compiler,
    the hand-in is kept, as the server's workers may have them.
    """
    assert hand_in.found
    if not local:
        if not has_sandbox():
            return hand_in
        limits = replace(limits, sandbox=True)
    if limits.sandbox:
        require_sandbox()
    lineup = line_up(setup, [hand_in.found], limits, hidden=hidden)
    try:
        lineup.program(lineup.entrants[0])
    except BuildFailed as failure:
        lines = failure.log.splitlines()
        said = next((line for line in lines if "error" in line.lower()), lines[-1] if lines else "")
        cause = f" ({said.strip()[:300]})" if said.strip() else ""
        return hand_in.left_out(f"{failure.what}{cause}; check it alone to see the whole log")
    except CannotPlay as error:
        if local:
            return hand_in.left_out(f"cannot be built here: {error.__cause__ or error}")
    return hand_in
