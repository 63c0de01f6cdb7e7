"""One match as a page that needs nothing else."""

from typing import NamedTuple

from showring.analysis.matches import Analysis
from showring.records.model import BotLog, Forfeit, Outcome, Record, Unfinished, no_contest
from showring.records.positions import at_step, origin_sentence, positions
from showring.records.validation import require_same_rules
from showring.web.analysis import ANALYSIS, carried
from showring.web.pages import Bundle, View, bundle, drawing, render
from showring.web.reel import match_reel
from showring.web.wording import forfeit_sentence, shown_names, won_tie_break
from showring_engine.game import Json
from showring_engine.labels import legal_labels


class ReplayFault(NamedTuple):
    """A forfeit, with what explains it."""

    forfeit: Forfeit
    legal: list[str]
    log: BotLog | None


class Replay(NamedTuple):
    """What the viewer's template shows."""

    outcome: Outcome
    reel: str
    faults: list[ReplayFault]
    seat: int | None
    step: int
    logs: list[BotLog]
    """Of the seats that did not forfeit."""
    origin: str
    """What to know of it, if it was played on from a replay or has a written deal."""
    unfinished: Unfinished | None

    @property
    def facts(self) -> Json:
        """What the viewer's script needs beside the reel."""
        names = shown_names(self.outcome.players)
        forfeits = [
            {"seat": seat, "step": step, "sentence": forfeit_sentence(names[seat], reason)}
            for seat, step, reason in self.outcome.forfeits
        ]
        result = self.outcome.result
        first = [name for name, rank in zip(names, result.ranks, strict=True) if rank == 1]
        how = " on a tie-break" if won_tie_break(self.outcome, result.ranks.index(1)) else ""
        verdict = f"{first[0]} wins{how}." if len(first) == 1 else f"{' and '.join(first)} share first place."
        if no_contest(self.outcome):
            verdict = f"Nobody wins: {first[0]} could not start either."
        if self.unfinished:
            verdict = "The match is not over."
            if self.unfinished.lacks_draw:
                verdict += " Its sheet lacks the last roll or draw, so the one shown is made up."
        ending = None if self.unfinished else result.ending
        opening = {"id": self.outcome.id, "seat": self.seat, "step": self.step}
        return opening | {"names": names, "forfeits": forfeits, "verdict": verdict, "ending": ending}


def replay_page(
    record: Record, seat: int | None = None, step: int = 0, analysis: Analysis | None = None
) -> str:
    """An HTML file that opens at `step`. It holds every seat's view and log, or only those of `seat`.

    Raises `InputError` for a seat or step that the match does not have.
    """
    bundles = viewer_bundles(record.outcome.setup.game)
    shown = prepare(record, seat, step)
    view = View("replay.html", bundles, replay=shown, tournament_name=record.tournament_name)
    if analysis:
        view.bundles.append(ANALYSIS)
        view.context["analysis"] = carried(record, analysis)
    return render(view).html


def viewer_bundles(game: str) -> list[Bundle]:
    scripts = "stage.js", "reel.js", "timeline.js", "address.js", "viewer.js", "keys.js"
    return [bundle("viewer.css", *scripts), drawing(game)]


def prepare(record: Record, seat: int | None = None, step: int = 0) -> Replay:
    require_same_rules(record)
    next(positions(record, seat, step))  # It refuses a seat or step that is out of range.
    outcome = record.outcome
    logs = {log.seat: log for log in record.logs if seat in (None, log.seat)}
    faults = []
    for each in outcome.forfeits:
        legal = legal_labels(at_step(record, each.step)[0]) if seat in (None, each.seat) else []
        faults.append(ReplayFault(each, legal, logs.pop(each.seat, None)))
    origin = origin_sentence(record)
    printed = [log for log in logs.values() if log.log]
    return Replay(outcome, match_reel(record, seat), faults, seat, step, printed, origin, record.unfinished)
