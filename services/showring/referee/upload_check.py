"""The check of a bot that was uploaded to a league: it is built, and plays one deal from every seat."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from showring.bots.copies import NotInstalled
from showring.errors import CannotPlay
from showring.leagues.model import NO_STYLE, League, Style
from showring.records.model import STAND_IN
from showring.referee.batch import check_rules
from showring.referee.build import BuildFailed
from showring.referee.checkup import BotFault, check
from showring.referee.process.bot_process import EXITED
from showring.referee.seats.lineup import Lineup, line_up
from showring.referee.style import style_of
from showring.tournaments.bot_store import PackageSource
from showring.tournaments.model import Entrant

_LEGAL_SHOWN = 8
_RAISED = EXITED.format(1) + " "
"""How an uncaught exception ends a Python bot."""


class Verdict(NamedTuple):
    reason: str
    """Why it is rejected. Empty if it is accepted."""
    log: str
    style: Style = NO_STYLE


def check_upload(
    league: League, bot: Entrant, packages: PackageSource, hidden: Sequence[Path], with_style: bool = True
) -> Verdict:
    """The host must have a sandbox. A fault of the host's is raised, and is no verdict."""
    check_rules(league.setup)
    limits = replace(league.limits, sandbox=True)
    seed, trial = secrets.token_hex(16), secrets.token_hex(16)
    lineup = line_up(league.setup, [bot], limits, seed, trial, [STAND_IN], hidden=hidden, packages=packages)
    if verdict := build_verdict(lineup):
        return verdict
    checkup = check(lineup, 1, repeat=False)
    if not checkup.faults:
        return Verdict("", checkup.log, style_of(lineup) if with_style else NO_STYLE)
    fault = checkup.faults[0]
    return Verdict(fault_reason(fault, f"step {fault.step} of a trial match"), fault.log)


def build_verdict(lineup: Lineup) -> Verdict | None:
    """Build the first entrant. Gives a verdict only if that fails."""
    try:
        lineup.program(lineup.entrants[0])
    except BuildFailed as failure:
        return Verdict(f"The bot {failure.what}", failure.log)
    except CannotPlay as error:
        if not isinstance(error.__cause__, NotInstalled):
            raise
        return Verdict(f"{error}. Ask your organiser what the server has installed", "")
    return None


def fault_reason(fault: BotFault, when: str = "") -> str:
    """What an entrant is told of their bot's fault."""
    at = f" ({when})" if when else ""
    reason = fault.explanation.strip().rstrip(".") + at
    if fault.reason in ("crash", "startup") and fault.log:
        last = fault.log.splitlines()[-1].strip()[:300]
        if _RAISED in reason and re.match(r"[\w.]+(Error|Exception)\b", last):
            reason = f"{reason.replace(_RAISED, 'crashed ')}: {last}"
        else:
            reason += f". The last line of its log is: {last}"
        if "ModuleNotFoundError" in reason:
            reason += ". Upload that module with your bot, or ask your organiser to install it"
    elif fault.reason == "illegal" and fault.answer == "None":
        reason = f"The bot returned None{at}. Every path through act must return one of turn.legal"
    elif fault.reason == "illegal":
        more = ", and others" * (len(fault.legal) > _LEGAL_SHOWN)
        reason += f". The legal actions were: {', '.join(fault.legal[:_LEGAL_SHOWN])}{more}"
    return reason
