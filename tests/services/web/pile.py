"""A plug-in game: take one or two sticks, and whoever takes the last one wins."""

from showring_engine import Game, Rules, State


class Sticks(State):
    left, taken = 9, 0

    def to_act(self):
        return self.taken % 2 if self.left else None

    def legal_actions(self):
        return [1, 2][: self.left]

    def apply(self, action):
        self.left, self.taken = self.left - action, self.taken + 1

    def view(self, seat):
        return {"left": self.left, "seat": seat}

    def scores(self):
        return [int(not self.left and self.taken % 2 != seat) for seat in (0, 1)]

    def ending(self):
        return "emptied"


class PileRules(Rules):
    def start(self, seed):
        return Sticks(self)

    def action_text(self, action):
        return f"take <{action}>"

    def board(self, view):
        return f"<pile> {'|' * view['left']}\nseen by {view['seat']}"


class Pile(Game):
    title, credit = "Pile", "A folk game."
    min_players = max_players = 2
    rules_version = 1

    def rules(self, players, options, components, version):
        return PileRules()
