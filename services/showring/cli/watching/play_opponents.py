"""A person's opponents. The engine service runs only built-in bots, so others sit here, as clients."""

import secrets
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from textwrap import indent

from showring import limits
from showring.api.answers import Turn
from showring.api.seat import Seat
from showring.bots.entrants import enter
from showring.cli.terminal import say
from showring.referee.match import Contestant
from showring.referee.seats.lineup import line_up
from showring.tournaments.model import BotLimits, Entrant
from showring_engine.chance import Rng
from showring_engine.errors import InputError
from showring_engine.history import Step
from showring_engine.names import fold
from showring_engine.setups import Setup


def invite(typed: Sequence[str], players: int | None) -> tuple[list[str], list[str], list[Entrant]]:
    """The friends' names, the built-in bots' specs, and the other bots."""
    if players is not None:
        if not len(typed) < players <= limits.BOTS:
            raise InputError(f"--players {players} does not fit you and {len(typed)} more")
        typed = list(islice(cycle(typed), players - 1))
    people = [each for each in typed if fold(each.rpartition("=")[2]) == "human"]
    entrants = enter([each for each in typed if each not in people])
    return (
        [person.rpartition("=")[0].strip() or "friend" for person in people],
        [entrant.spec for entrant in entrants if entrant.is_built_in],
        [entrant for entrant in entrants if not entrant.is_built_in],
    )


class Opponent:
    """A bot that runs as in a tournament, and sees only its seat's view. A fault makes it resign."""

    def __init__(self, entrant: Entrant, setup: Setup, terms: BotLimits, data: Path) -> None:
        self._limits = terms
        self._name, self._rules = entrant.name, setup.rules
        self._bot = line_up(setup, [entrant], terms, hidden=[data]).seat(entrant)

    def sit(self, seat: Seat) -> None:
        self._seat, self.number = seat, seat.look().seat or 0
        self._contestant = Contestant(self._bot, self.number, secrets.token_hex(16), self._limits)

    def move(self) -> Turn:
        turn, rules = self._seat.wait(), self._rules
        if turn.result:
            return turn
        state = rules.sample(turn.view, self.number, Rng(""))
        history = [Step(seat, text) for seat, text in turn.history]
        if (action := self._contestant.move(state, history)) is not None:
            return self._seat.act(turn, rules.action_text(action))
        say(f"\n{self._name} cannot go on:\n{indent(self._contestant.take_log().log, '  | ')}")
        return self._seat.resign()

    def close(self) -> None:
        self._bot.close()
