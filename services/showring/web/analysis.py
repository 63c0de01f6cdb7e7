"""What a replay page needs to show an analysis. assets/analysis.js draws it."""

from showring.analysis.matches import AnalysedStep, Analysis
from showring.analysis.moments import seats_reasons
from showring.records.model import Record
from showring.web.pages import bundle
from showring.web.reel import position_reel
from showring_engine.errors import InputError
from showring_engine.game import Json
from showring_engine.playout import replay, unpack

ANALYSIS = bundle("analysis.css", "analysis.js")
"""It comes after the viewer's bundles. To ask a site for an analysis, it needs api.js too."""


def board_instead(record: Record, step: int, action: str) -> str:
    """The position that another action at this step would have led to, packed as a reel."""
    setup, actions = record.outcome.setup, unpack(record.actions)
    if not 0 <= step < len(actions):
        raise InputError(f"this match has no action at step {step}")
    state = record.start()
    replay(state, actions, 0, step)
    state.apply(setup.rules.parse_action(action))
    return position_reel(setup, state)


def carried(record: Record, analysis: Analysis) -> Json:
    """For a page that works offline: the JSON of AnalyseMatch that it reads, and a board for each mistake."""
    steps = list(map(_step, analysis.steps))
    return {
        "calibrated": analysis.calibrated,
        "setUpLuck": analysis.set_up_luck,
        "steps": steps,
        "finalChances": analysis.final_chances,
        "seats": list(map(vars, analysis.seats)),
        "reasons": seats_reasons(analysis),
        "boards": {at.step: board_instead(record, at.step, at.best) for at in analysis.steps if at.mistake},
    }


def _step(at: AnalysedStep) -> Json:
    step: Json = {"seat": at.seat, "chances": _rounded(at.chances), "luck": _rounded(at.luck)}
    if at.mistake:
        step |= {"mistake": True, "loss": at.loss, "declinedWin": at.declined_win}
        step |= {"allowedLoss": at.allowed_loss, "best": at.best, "bestLabel": at.best_label}
    return step


def _rounded(shares: list[float] | None) -> list[float]:
    return [round(share, 4) for share in shares or ()]
