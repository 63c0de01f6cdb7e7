"""A recorded match as text for a terminal."""

from textwrap import indent

from showring.cli.terminal import say, when
from showring.records.model import Record
from showring.records.positions import Position, origin_sentence, positions
from showring_engine.labels import labels_in


def print_match(record: Record, seat: int | None) -> None:
    """The board as set up, then each turn's actions and the board that they leave."""
    actor: int | None = None
    turn: list[str] = []
    for at in positions(record, seat):
        if not at.step:
            _print_heading(record)
        if at.to_act != actor or not at.step:
            if actor is not None:
                span = (
                    f"Step {at.step - 1}"
                    if len(turn) == 1
                    else f"Steps {at.step - len(turn)} to {at.step - 1}"
                )
                say(f"{span}, {_who(record, actor)}: {', '.join(turn)}\n")
            _print_board(record, at)
            actor, turn = at.to_act, []
        turn.append(_label(record, at))
    print_result(record)


def print_position(record: Record, seat: int | None, step: int) -> None:
    at = next(positions(record, seat, step))
    _print_heading(record)
    _print_board(record, at)
    if at.to_act is None:
        print_result(record)
    else:
        say(f"Step {step}, {_who(record, at.to_act)} played: {_label(record, at)}")


def _print_board(record: Record, at: Position) -> None:
    """Not a last one that would show a roll or draw that its sheet lacks."""
    if at.action or not (record.unfinished and record.unfinished.lacks_draw):
        say(record.outcome.setup.rules.board(at.state).rstrip() + "\n")


def _label(record: Record, at: Position) -> str:
    text = at.action or ""
    return labels_in(record.outcome.setup.rules, at.state).get(text, text)


def _who(record: Record, seat: int) -> str:
    return f"seat {seat} ({record.outcome.players[seat].name})"


def _print_heading(record: Record) -> None:
    outcome = record.outcome
    say(f"Match {outcome.id}: {outcome.setup.game}, {outcome.steps} steps, {when(outcome.played_at)}")
    if origin := origin_sentence(record):
        say(origin)
    if outcome.voided:
        say(f"Voided: {outcome.voided}")
    say(", ".join(_who(record, seat) for seat in range(outcome.setup.players)) + "\n")


def print_result(record: Record) -> None:
    if record.unfinished:
        say(record.unfinished.sentence)
        return
    ranks, scores, ending = record.outcome.result
    say(f"Result ({ending}):")
    for seat in sorted(range(len(ranks)), key=ranks.__getitem__):
        say(f"  {ranks[seat]}. {_who(record, seat)}, score {scores[seat]}")
    logs = {log.seat: log for log in record.logs}
    for seat, step, reason in record.outcome.forfeits:
        say(f"At step {step}, {_who(record, seat)} forfeited: {reason}.")
        if seat in logs and logs[seat].answer:
            say(f"  It answered: {logs[seat].answer}")
        if seat in logs and logs[seat].log:
            say(indent(logs[seat].log.rstrip(), "  | "))
    say()
