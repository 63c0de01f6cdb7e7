"""Playing a sheet's turns, and saying what was possible where one goes wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from showring.records.model import Forfeit, ends_by_forfeit, forfeit_of
from showring.records.sheets.syntax import Item
from showring_engine.dealing import Dealer, Pile
from showring_engine.errors import IllegalAction, InputError
from showring_engine.game import State

_LISTED = 12


class Event(NamedTuple):
    """An item of a turn. It is a draw from a pile, a forfeit for a reason, or else an action."""

    item: Item
    seat: int
    pile: Pile | None = None
    reason: str = ""


class MatchSoFar:
    """A match, as far as its events have been taken."""

    def __init__(self, dealer: Dealer, state: State, labels: Sequence[str]) -> None:
        self.state = state
        self.actions: list[int] = []
        self.forfeits: list[Forfeit] = []
        self._dealer = dealer
        self._last_seat: int | None = None
        self._labels = labels
        self._implied = list(map(state.rules.parse_action, dealer.implied))
        self._written = {pile.name: pile.set_up for pile in dealer.piles}

    @property
    def to_act(self) -> int | None:
        return None if ends_by_forfeit(len(self._labels), self.forfeits) else self.state.to_act()

    def owed(self) -> Pile | None:
        """The pile that has been drawn from, if the sheet has yet to say what came."""
        drawn = self._dealer.drawn(self.state)
        piles = (pile for pile in self._dealer.piles if drawn.get(pile.name, 0) > self._written[pile.name])
        return next(piles, None)

    def awaited(self) -> str:
        """What must come next, as part of a sentence."""
        if self.to_act is None:
            return "the match is over"
        who, pile = self._labels[self.to_act], self.owed()
        if not pile:
            return f"{who} is to act, with {self._possible()}"
        what = f"it is {who}'s turn, which begins with" if pile.opens_turn else "next must come"
        return f"{what} `{pile.verb}` and {pile.help}"

    def take(self, event: Event) -> None:
        """Play an event, after any actions that it implies. Raises `InputError`."""
        if event.reason:
            self._forfeit(event.seat, event.reason)
        elif event.pile:
            self._draw(event, event.pile)
        else:
            self._act(event)
            self._last_seat = event.seat

    def _draw(self, event: Event, pile: Pile) -> None:
        awaited = "" if self.owed() else self.awaited()
        while self._imply():
            pass
        if self.owed() != pile or (pile.opens_turn and event.seat != self.state.to_act()):
            raise self._out_of_place(event, self.awaited() if self.owed() else awaited)
        self._written[pile.name] += 1

    def _act(self, event: Event) -> None:
        action = self.state.rules.parse_action(event.item.text)
        if event.seat == self._last_seat and [action] == self._implied[-1:] and self._is_between_turns():
            return  # Such as `stop` after the second step, which has ended the turn by itself.
        verb = self.state.rules.action_text(action).partition(" ")[0]
        refusal, was_due = None, False
        while True:
            if event.seat == self.to_act and not self.owed():
                try:
                    self._apply(action)
                    return
                except IllegalAction as error:
                    if not was_due:  # The best reason is from where such an action was due.
                        refusal = IllegalAction(f"{error}; what is possible is {self._possible(verb)}")
                        was_due = bool(self._legal(verb))
            if not self._imply():
                raise refusal or self._out_of_place(event, self.awaited())

    def _is_between_turns(self) -> bool:
        pile = self.owed()
        return self.to_act is None or bool(pile and pile.opens_turn)

    def _forfeit(self, seat: int, reason: str) -> None:
        if self.to_act is None or (reason != "resigned" and seat != self.to_act):
            raise InputError(f"{self._labels[seat]} cannot forfeit here: {self.awaited()}")
        if forfeit_of(seat, self.forfeits):
            raise InputError(f"{self._labels[seat]} has left the match already")
        self.forfeits.append(Forfeit(seat, len(self.actions), reason))

    def _imply(self) -> bool:
        """Play an action that a sheet may leave out, if one is legal."""
        if self.to_act is None or self.owed():
            return False
        legal = self.state.legal_actions()
        action = next((each for each in self._implied if each in legal), None)
        if action is not None:
            self._apply(action)
        return action is not None

    def _apply(self, action: int) -> None:
        self.state.apply(action)
        self.actions.append(action)

    def _out_of_place(self, event: Event, awaited: str) -> InputError:
        return InputError(
            f"{self._labels[event.seat]}'s `{event.item.text[:80]}` cannot come here: {awaited}"
        )

    def _legal(self, verb: str = "") -> list[str]:
        texts = map(self.state.rules.action_text, self.state.legal_actions())
        return [text for text in texts if verb in ("", text.partition(" ")[0])]

    def _possible(self, verb: str = "") -> str:
        """The legal actions with this first word, or else all. Of many, each first word has a few."""
        legal = self._legal(verb) or self._legal()
        verbs = dict.fromkeys(text.partition(" ")[0] for text in legal)
        few = [text for each in verbs for text in self._legal(each)[: max(1, _LISTED // len(verbs))]]
        shown = legal if len(legal) <= _LISTED else few[:_LISTED]
        return ", ".join(shown) + (f" or {len(legal) - len(shown)} more" if shown != legal else "")
