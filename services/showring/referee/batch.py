"""Playing one table over a run of deals."""

import time
from collections.abc import Sequence
from pathlib import Path

from showring.records.model import Clock, Outcome, Record, make_record, result_of
from showring.tournaments.fixtures import fixtures
from showring.tournaments.model import Spec, Table
from showring_engine.bots import built_in
from showring_engine.playout import pack, play


def play_table(
    tournament_id: str, spec: Spec, table: Table, bots_folder: Path | None = None, hidden: Sequence[Path] = ()
) -> list[Record]:
    rules = spec.setup.rules
    entrants = [spec.entrants[bot] for bot in table.bots]
    makers = [built_in(entrant.spec).make for entrant in entrants]
    records = []
    for deal in fixtures(tournament_id, spec, table):
        for match in deal:
            state = rules.start(match.seed)
            bots = [makers[slot](seed) for slot, seed in zip(match.seating, match.bot_seeds, strict=True)]
            actions, clocks = play(state, bots)
            outcome = Outcome(
                match.id,
                spec.setup,
                tuple(entrants[slot].player for slot in match.seating),
                result_of(state),
                (),
                tuple(Clock(*clock) for clock in clocks),
                len(actions),
                int(time.time()),
                True,
                tournament_id,
                table.round,
                match.deal,
            )
            records.append(make_record(outcome, match.seed, pack(actions)))
    return records
