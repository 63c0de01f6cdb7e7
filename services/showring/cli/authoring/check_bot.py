"""`showring check-bot`: would this bot survive a tournament?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from showring.bots.hand_ins.attempts import HandIn
from showring.classroom.entering import (
    Bot,
    Item,
    built,
    is_a_class,
    is_graded,
    read_items,
    to_enter,
    with_names,
)
from showring.classroom.report import ClassReport
from showring.classroom.roster import read_roster
from showring.cli import options as o
from showring.cli.authoring.check_class import check_class
from showring.cli.competition.hand_ins import say_entered
from showring.cli.places import Place
from showring.cli.terminal import print_json, remark, say
from showring.limits import SEED_LENGTH, check_text
from showring.records.model import Record
from showring.referee import checkup
from showring.referee.checkup import BotFault, Checkup, Retrial
from showring.referee.process.sandbox import require_sandbox
from showring.referee.seats.lineup import Lineup, line_up
from showring.tournaments.fixtures import seating_seed
from showring.tournaments.model import BotLimits, Tournament
from showring.tournaments.organising import check_limits
from showring_engine.errors import InputError
from showring_engine.registry import load_game

_ADVICE = {
    "startup": (
        "A Python bot must import and define act(turn). A program must answer hello with ready. "
        "A remote bot must be serving BotService at its address."
    ),
    "crash": "A bot must not raise or exit before the end of its input, nor outgrow --memory-mb.",
    "timeout": "Answer within time_left. A program must flush its output after each line.",
    "illegal": "Answer with the text of one of the legal actions. A program logs to standard error only.",
    "breakpoint": (
        "It stopped at breakpoint(), and here it has no keyboard. Take that out, or debug it in your own "
        "process: import its act, and call showring.play(GAME, [act, 'random'])."
    ),
    "input": (
        "It called input(), and here nobody can type. Read the turn that act is given, and return the "
        "action. If it is a program on the line protocol, enter it as 'exec:python FILE'."
    ),
    "helper": "Ask only for the bots that --helpers offers, or search for yourself with turn.sample().",
    "unflushed": (
        "It wrote its answer but did not flush it: the answer came only once its input was closed. Flush "
        "after each line, with fflush(stdout), std::endl, flush() or print(..., flush=True)."
    ),
}
_LOG_LINES = 15


def check_bot(
    flags: o.LimitFlags,
    output: o.Output,
    place: Place,
    game: o.GameId,
    bot: Annotated[
        str,
        Argument(
            metavar="BOT",
            help="A Python file, exec:COMMAND, grpc:HOST:PORT, ..., or a class's folder or zip.",
        ),
    ],
    players: o.Players = None,
    deals: Annotated[int, Option(metavar="N", min=1, max=200, help="Each is played from every seat.")] = 3,
    seed: o.Seed = None,
    option: o.GameOptions = None,
    match: Annotated[
        str | None, Option("--from", metavar="ID", help="Put the bot back in this recorded match.")
    ] = None,
    step: Annotated[
        int | None, Option(metavar="N", help="The step to ask for, with --from. By default, the forfeit's.")
    ] = None,
    roster: o.RosterFile = None,
) -> None:
    if match is None and step is not None:
        raise InputError("--step needs --from, the id of a recorded match")
    if match is not None and (players or option or seed):
        raise InputError("with --from, the players, the options and the seed are those of the match")
    people = read_roster(roster, remark) if roster else None
    items: Sequence[Item] = read_items([bot], Path(), people)
    if many := bool(roster or output.csv) or is_a_class(items):
        if match is not None:
            raise InputError(f"--from puts one bot back in a match, and {bot} is checked as a class")
        if not isinstance(items[0], HandIn):
            raise InputError(f"--roster and --csv are for a folder or zip of hand-ins, and {bot} is one bot")
    else:
        say_entered([item for item in items if isinstance(item, HandIn)])
    if match is None:
        setup = o.setup(game, players, option)
        limits, seed = BotLimits(), check_text("seed", seed or "check-bot", SEED_LENGTH)
    else:
        record, tournament = _recorded(match, place)
        setup = record.outcome.setup
        if setup.game != load_game(game).id:
            raise InputError(f"the match {match} is of {setup.game}, not {game}")
        limits, seed = (
            (tournament.spec.limits, _seed_of(record, tournament)) if tournament else (BotLimits(), "")
        )
        limits = replace(limits, sandbox=limits.sandbox or None)
    limits = flags.chosen(limits)
    check_limits(limits)
    if limits.sandbox:
        require_sandbox()

    def lineup_of(tested: Bot) -> Lineup:
        # Random opponents lead to positions that sensible ones never would.
        return line_up(setup, [tested], limits, seed, opponents=["random", "greedy"], hidden=[place.folder])

    if many:
        if is_graded(items, people):
            limits = replace(limits, helpers=limits.helpers or "simple")
        items = built(items, setup, limits, [place.folder], remark)
        the_class = ClassReport(hand_ins=with_names(items, Path()), roster=people)
        raise Exit(0 if check_class(the_class, lineup_of, deals, output) else 1)
    spec = lineup_of(to_enter(items)[0])
    check = checkup.check if limits.helpers else checkup.check_for_any_terms
    report = check(spec, deals) if match is None else checkup.retry(spec, record, step)
    if output.as_json:
        print_json(_as_json(spec, report))
    elif isinstance(report, checkup.Checkup):
        _say_checkup(spec, report)
    else:
        _say_retrial(spec, report)
    if report.faults:
        raise Exit(1)


def _recorded(match: str, place: Place) -> tuple[Record, Tournament | None]:
    with place.open() as backend:
        record = backend.matches.record(match)
        home = record.outcome.tournament
        return record, backend.tournaments.get(home) if home else None


def _seed_of(record: Record, tournament: Tournament) -> str:
    """The seed that the match's bots were seeded from. A server gives none."""
    entrants = {entrant.name: entrant for entrant in tournament.spec.entrants}
    seed = tournament.spec.seed
    return seed and seating_seed(seed, [entrants[player.name] for player in record.outcome.players])


def _as_json(spec: Lineup, report: Checkup | Retrial) -> dict[str, object]:
    bot, details = spec.entrants[0], report._asdict()
    if clock := details.pop("clock", None):
        details["time_used"] = clock._asdict()
    details["faults"] = [fault._asdict() for fault in report.faults]
    return {
        "bot": bot.name,
        "version": bot.version,
        "game": spec.setup.game,
        "ok": not report.faults,
    } | details


def _say_checkup(spec: Lineup, report: Checkup) -> None:
    bot, clock, limit = spec.entrants[0], report.clock, spec.limits.move_time
    opponents = ", ".join(entrant.name for entrant in spec.entrants[1:])
    say(f"{bot.name} (version {bot.version}) played {spec.setup.game} from every seat, against {opponents}.")
    say(f"It won {report.won} of {report.matches} matches.")
    if clock.moves:
        mean, longest = clock.total_us / clock.moves / 1000, clock.longest_us / 1000
        say(f"Move times: mean {mean:.2f} ms, longest {longest:.2f} ms, of {limit * 1000:g} ms allowed.")
    if not report.faults and clock.longest_us > limit * 500_000:
        say("Its longest move took over half of the limit, so it could run out of time on a slower host.")
    if not (report.faults or report.finishes):
        say(
            "Warning: it never finished a match. "
            + ("It won only by leading at" if report.won else "It lost, or ran to")
            + " the limit on rounds. That is no fault, but is slow, and suggests that it does not play "
            "toward the goal."
        )
    if report.repeats is False:
        say(
            "It does not repeat: given the same deal again, it played differently, so one --seed will not "
            "give one result. It may read the clock, keep something from match to match, or draw from a "
            "generator of its own that it does not seed from turn.rng or bot_seed."
        )
    if report.borrows:
        say(
            "A league or a graded run would refuse it, because there turn.ask offers only random and "
            "greedy. To see where it asks for another bot, check it with --helpers simple."
        )
    _say_log(report.log, "The end of what it printed in one match:")
    _say_faults(report.faults)
    if report.faults:
        say(f"\nNot ready: it forfeited {len(report.faults)} of {report.matches} matches.")
    else:
        say("\nOK: no faults.")


def _say_retrial(spec: Lineup, report: Retrial) -> None:
    say(f"Step {report.step} was {report.player}'s move, in seat {report.seat}. As it saw it:")
    say(f"\n{report.board}\n")
    say(f"Played then: {report.recorded or 'nothing, as the match ended here'}")
    if report.answer is not None:
        say(f"{spec.entrants[0].name} plays now: {report.answer} (in {report.seconds * 1000:.2f} ms)")
    if not spec.seed:
        say("The tournament's seed is not to be had here, so the bot's rng is not the one that it had.")
    _say_log(report.log, "It printed:")
    _say_faults(report.faults)


def _say_faults(faults: list[BotFault]) -> None:
    """Each different fault once."""
    alike: dict[tuple[str, str], list[BotFault]] = {}
    for fault in faults:
        last_words = fault.log.rpartition("\n")[2] if fault.reason == "crash" else ""
        alike.setdefault((fault.reason, last_words), []).append(fault)
    for first, *others in alike.values():
        more = f", and {len(others)} more like it" if others else ""
        say(f"\nForfeit ({first.reason}) in seat {first.seat} at step {first.step}{more}")
        say(f"  {first.explanation}")
        if first.reason == "illegal":
            rest = f", and {len(first.legal) - 8} more" if len(first.legal) > 8 else ""
            say(f"  Legal there: {', '.join(first.legal[:8])}{rest}")
        say(f"  {_ADVICE[first.cause or first.reason]}")
        _say_log(first.log, "  The end of its log:")


def _say_log(log: str, heading: str) -> None:
    if lines := log.splitlines()[-_LOG_LINES:]:
        say(heading)
        for line in lines:
            say(f"    {line}")
