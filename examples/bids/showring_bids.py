"""Bids: each round, every seat lays a card face down. The highest that nobody else laid takes the prize."""

import copy

from showring_engine import Chance, Game, IllegalAction, Json, Rng, Rules, State, UnreadableAction

CARDS = range(1, 8)


class BidsState(State):
    def __init__(self, rules: Rules, players: int, prizes: list[int]) -> None:
        super().__init__(rules)
        self.prizes = prizes
        self.hands = [list(CARDS) for _ in range(players)]
        """A card leaves its hand only when it is turned up, so hands can be public."""
        self.laid: list[int] = []
        self.turned_up: list[int] = []
        self.points = [0] * players

    def to_act(self) -> int | None:
        return len(self.laid) if self.prizes else None

    def legal_actions(self) -> list[int]:
        return list(self.hands[len(self.laid)])

    def apply(self, action: int) -> None:
        if action not in self.legal_actions():
            raise IllegalAction("that card is not in your hand")
        self.laid.append(action)
        if len(self.laid) == len(self.hands):
            self._turn_up()

    def _turn_up(self) -> None:
        prize = self.prizes.pop(0)
        if alone := [card for card in self.laid if self.laid.count(card) == 1]:
            self.points[self.laid.index(max(alone))] += prize
        for hand, card in zip(self.hands, self.laid, strict=True):
            hand.remove(card)
        self.turned_up = self.laid
        self.laid = []

    def action_seen_by(self, action: int, seat: int | None) -> str:
        return "bid face down"

    def clone(self) -> State:
        return copy.deepcopy(self)

    def view(self, seat: int | None) -> Json:
        laid = [card if owner == seat else None for owner, card in enumerate(self.laid)]
        return self.full_view() | {"laid": laid}

    def full_view(self) -> Json:
        return {
            "prize": self.prizes[0] if self.prizes else None,
            "prizes_to_come": sorted(self.prizes[1:]),
            "hands": [list(hand) for hand in self.hands],
            "laid": list(self.laid),
            "turned_up": list(self.turned_up),
            "points": list(self.points),
        }

    def scores(self) -> list[int]:
        return list(self.points)

    def ending(self) -> str:
        return "scored"


class BidsRules(Rules):
    def __init__(self, players: int) -> None:
        self.players = players

    def start(self, seed: str) -> State:
        prizes = list(CARDS)
        Chance(seed, "prizes").shuffle(prizes)
        return BidsState(self, self.players, prizes)

    def sample(self, view: Json, seat: int, rng: Rng) -> State:
        to_come = list(view["prizes_to_come"])
        rng.shuffle(to_come)
        state = BidsState(self, self.players, [view["prize"], *to_come] if view["prize"] else [])
        state.hands = [list(hand) for hand in view["hands"]]
        for hand, card in zip(state.hands, view["laid"], strict=False):
            state.laid.append(card or hand[rng.below(len(hand))])
        state.turned_up = list(view["turned_up"])
        state.points = list(view["points"])
        return state

    def action_text(self, action: int) -> str:
        if action not in CARDS:
            raise UnreadableAction("no action has that code")
        return f"bid {action}"

    def parse_action(self, text: str) -> int:
        for card in CARDS:
            if text.lower().split() == ["bid", str(card)]:
                return card
        raise UnreadableAction(f"the actions are 'bid 1' to 'bid {CARDS[-1]}'")

    def board(self, view: Json) -> str:
        lines = [f"prize: {view['prize'] or 'none'}; to come: {view['prizes_to_come']}"]
        for seat, hand in enumerate(view["hands"]):
            line = f"seat {seat}: {view['points'][seat]} points; holds {hand}"
            if view["turned_up"]:
                line += f"; last bid {view['turned_up'][seat]}"
            if seat < len(view["laid"]):
                line += f"; has laid {view['laid'][seat] or 'a card'}"
            lines.append(line)
        return "\n".join(lines)

    def search_nodes(self) -> int:
        return 60


class Bids(Game):
    id = "bids"
    title = "Bids"
    credit = "After Goofspiel, by Merrill Flood."
    min_players = 2
    max_players = 4
    rules_version = 1

    def rules(self, players: int, options: Json, components: Json, version: int) -> Rules:
        return BidsRules(players)

    def view_schema(self) -> Json:
        keys = ["prize", "prizes_to_come", "hands", "laid", "turned_up", "points"]
        return {"type": "object", "required": keys}


GAME = Bids()
