"""Analysis in the calling process, for whoever owns it. A service uses `Analyst`, which shares its cores."""

from showring.analysis.matches import Analysis, analyse_record
from showring.analysis.positions import (
    LiveSeat,
    PositionAnalysis,
    PositionSource,
    StoredStep,
    analyse_seat_view,
    analyse_step,
    view_for_hint,
)
from showring.live.blocking import LocalLive
from showring.live.views import Viewpoint
from showring.records.query import MatchReader


class LocalAnalyses:
    def __init__(self, matches: MatchReader, live: LocalLive) -> None:
        self._matches, self._live = matches, live

    def match(self, match: str) -> Analysis:
        return analyse_record(self._matches.record(match))

    def position(self, source: PositionSource) -> PositionAnalysis:
        if isinstance(source, StoredStep):
            return analyse_step(self._matches.record(source.match), source.step)
        if isinstance(source, LiveSeat):
            source = view_for_hint(*self._live.view(Viewpoint(source.token)))
        return analyse_seat_view(source)
