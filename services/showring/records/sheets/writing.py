"""Writing a match as a sheet."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from operator import itemgetter

from showring.records.model import Record
from showring.records.sheets.syntax import SEED, VERSION, labels_for, spelled
from showring_engine.dealing import Deal, Dealer, read_deal
from showring_engine.playout import unpack
from showring_engine.setups import Setup, make_setup


def heading(setup: Setup, names: Sequence[str], played_at: int) -> list[str]:
    """The lines that say what is played, by whom and when."""
    usual = make_setup(setup.game, setup.players, rules_version=setup.rules_version).options
    options = [f"{name}={spelled(value)}" for name, value in setup.options.items() if value != usual[name]]
    keys = {
        "sheet": VERSION,
        "game": setup.game,
        "rules": setup.rules_version,
        "players": ", ".join(map(spelled, names)),
        "date": f"{datetime.fromtimestamp(played_at):%Y-%m-%d %H:%M}",
        "options": ", ".join(options),
        "components": setup.components_json,
    }
    return [f"{key}: {value}" for key, value in keys.items() if value]


def sheet_text(record: Record) -> str:
    """It has only the luck that came out, and needs no other file. Raises `InputError` for some games."""
    outcome, dealer = record.outcome, record.outcome.setup.dealer()
    names = [player.name for player in outcome.players]
    labels = labels_for(names, dealer)
    written = read_deal(dealer, json.loads(record.written_deal or "{}"))
    whole = dealer.fill(record.seed, written)
    lines = heading(outcome.setup, names, outcome.played_at)
    for pile in dealer.piles:
        if pile.set_up:
            lines.append(f"{pile.name}: {' '.join(map(spelled, whole[pile.name][: pile.set_up]))}")
    lines.append("")
    for seat, turn in groupby(_items(record, dealer, whole, written), itemgetter(0)):
        lines.append(f"{labels[seat]}: {', '.join(text for _, text in turn)}")
    return "\n".join(lines) + "\n"


def _items(record: Record, dealer: Dealer, whole: Deal, written: Deal) -> Iterator[tuple[int, str]]:
    """The seat and text of each draw, forfeit and action."""
    state, actions = dealer.start(whole), unpack(record.actions)
    told = Counter({pile.name: pile.set_up for pile in dealer.piles})
    seat = state.to_act() or 0
    for step in range(len(actions) + 1):
        drawn = Counter(dealer.drawn(state))
        # A sheet need not give its last draw, and none is made up for it.
        known = written if step == len(actions) and record.seed == SEED else whole
        for pile in dealer.piles:
            for piece in known[pile.name][told[pile.name] : drawn[pile.name]]:
                yield (state.to_act() or 0) if pile.opens_turn else seat, f"{pile.verb} {spelled(piece)}"
        told |= drawn
        for leaver, at, reason in record.outcome.forfeits:
            if at == step:
                yield leaver, "resign" if reason == "resigned" else f"forfeit {reason}"
        if step < len(actions):
            seat = state.to_act() or 0
            yield seat, " ".join(map(spelled, state.rules.action_text(actions[step]).split()))
            state.apply(actions[step])
