"""`Match`, a finished match to look into, and `load`, which reads one."""

import json
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from functools import cached_property
from html import escape
from os import PathLike, environ, fspath
from pathlib import Path

from showring.analysis.matches import Analysis, analyse_record
from showring.bots.engine_turns import TurnMaker, bot_match
from showring.bots.parameters import checked_params
from showring.bots.turn import BotTurn, Draws
from showring.errors import NotFound
from showring.records.files import read_records
from showring.records.model import Forfeit, Record, Result
from showring.records.positions import at_step
from showring.records.validation import fault_in, require_same_rules
from showring.tournaments.fixtures import bot_seeds
from showring.tournaments.model import BotLimits, Entrant
from showring_engine.errors import InputError, quoted
from showring_engine.playout import unpack


class Match:
    """A finished match, from `play` or `load`. In a notebook it shows as the replay viewer."""

    id: str
    game: str
    players: tuple[str, ...]
    """Their names, by seat."""
    seed: str
    """The deal's own seed, from which `showring_engine.new_match` sets the same match up."""
    result: Result
    forfeits: tuple[Forfeit, ...]
    logs: tuple[str, ...]
    """By seat, the end of what a bot in its own process printed, and why it forfeited."""

    def __init__(
        self,
        record: Record,
        seed: str,
        entrants: Sequence[Entrant],
        limits: BotLimits,
        asked: Mapping[int, tuple[float, Draws]],
    ) -> None:
        """Showring makes matches. `seed` is the tournament's, and `asked` what functions had at each step."""
        outcome, logs = record.outcome, {log.seat: log.log for log in record.logs}
        self.id, self.game, self.seed = outcome.id, outcome.setup.game, record.seed
        self.players = tuple(player.name for player in outcome.players)
        self.result, self.forfeits = outcome.result, outcome.forfeits
        self.logs = tuple(logs.get(seat, "") for seat in range(len(self.players)))
        self._record, self._asked = record, asked
        self._bot_seeds = bot_seeds(seed, outcome.round, outcome.deal, len(self.players))
        self._params = {entrant.name: entrant.params for entrant in entrants}
        self._time = float(limits.move_time + limits.time_bank)
        self._helpers = limits.helpers

    @cached_property
    def actions(self) -> list[str]:
        """The text of the action at each step."""
        return list(map(self._record.outcome.setup.rules.action_text, unpack(self._record.actions)))

    def turn(self, step: int, *, params: Mapping[str, object] | None = None) -> BotTurn:
        """The turn of the seat that was to act at `step`, with other `params` if you give them.

        For a function that `play` ran, its `rng` is as it was then. Otherwise it is as at the match's start.
        """
        setup, actions = self._record.outcome.setup, unpack(self._record.actions)
        last = len(actions) - (self.result.ending != "forfeit")
        if not 0 <= step <= last:
            raise InputError(f"this match has turns at steps 0 to {last}, not {step}")
        state, history = at_step(self._record, step)
        seat = state.to_act() or 0
        own = (
            self._params.get(self.players[seat], "") if params is None else json.dumps(checked_params(params))
        )
        match = bot_match(setup, own, seat, self._bot_seeds[seat], self._helpers)
        time_left = self._time
        if step in self._asked:
            time_left, draws = self._asked[step]
            match.go_back_to(draws)
        return TurnMaker(setup).turn(match, state, history, time_left)

    def analyse(self) -> Analysis:
        """Each step's chances and loss, and each seat's luck. Its fields are the keys of `analyse --json`."""
        return analyse_record(self._record)

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write the replay viewer as one page that works offline."""
        Path(path).write_text(self._page(), "utf-8")

    def _page(self) -> str:
        from showring.web.replay import replay_page

        return replay_page(self._record)

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="{escape(repr(self))}" sandbox="allow-scripts" '
            f'style="width: 100%; height: 820px; border: 0" srcdoc="{escape(self._page())}"></iframe>'
        )

    def __repr__(self) -> str:
        seats = ", ".join(
            f"{name} {score}" for name, score in zip(self.players, self.result.scores, strict=True)
        )
        return f"<Match of {self.game}: {seats} ({self.result.ending})>"


def load(source: str | PathLike[str], *, match: str = "", data: str | PathLike[str] | None = None) -> Match:
    """A match from a data folder, by the start of its id, or from an exported file.

    `data` defaults to SHOWRING_DATA, or ./showring-data. `match` is an id, to choose among a file's matches.
    """
    typed = fspath(source)
    if not isinstance(source, str) or "." in typed or "/" in typed or Path(typed).is_file():
        record = _exported(Path(typed), match.lower())
        return Match(record, record.seed, (), BotLimits(), {})
    from showring.backend.local import has_data, open_folder

    folder = Path(data or environ.get("SHOWRING_DATA") or "showring-data")
    if not has_data(folder):
        raise NotFound(f"there is no file {quoted(typed)}, and nothing is stored in {folder}")
    with closing(open_folder(folder)) as backend:
        record = backend.matches.record(typed, logs=True)
        require_same_rules(record)
        with suppress(NotFound):
            if home := record.outcome.tournament:
                spec = backend.tournaments.get(home).spec
                return Match(record, spec.seed or record.seed, spec.entrants, spec.limits, {})
    return Match(record, record.seed, (), BotLimits(), {})


def _exported(path: Path, match: str) -> Record:
    found = None
    for entry in read_records(path):
        if entry.match.startswith(match):
            if fault := fault_in(entry.record) if entry.record else entry.fault:
                raise InputError(f"{path}: {entry.place}: {fault}")
            if found:
                raise InputError(f"{path} holds several matches; choose one, as in match={entry.match[:8]!r}")
            found = entry.record
    if not found:
        raise NotFound(
            f"{path} holds no match" + (f" whose id starts with {quoted(match)}" if match else "es")
        )
    return found
