"""A person at the play page, who finds each choice by its spoken name."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from showring_engine.bots import built_in
from showring_engine.playout import unpack

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
WAYS = {"cw": "clockwise", "ccw": "anticlockwise"}
LINES = {"row": "row", "col": "column"}
SIDES = {"n": "north", "e": "east", "s": "south", "w": "west"}
SCRIPT = Path(__file__).with_suffix(".js").read_text()
ROOT = Path(__file__).parents[3]


def spoken(action):
    """How the names of the choices that make an action begin, as regular expressions."""
    match action.split():
        case "shift", line, way:
            return [f"Choose {LINES[line]}", f"Shift {LINES[line]} . {way}"]
        case "rotate", line, way:
            return [f"Choose {LINES[line]}", f"Rotate each tile of {LINES[line]} . {WAYS[way]}"]
        case "turn", cell, way:
            return [f"Choose tile {cell}", f"Turn {cell} {WAYS[way]}"]
        case "move", side:
            return [f"Step {SIDES[side]}"]
        case (("draft" | "dog"), breed, cell):
            return [f"Take the {breed} dog", f"Put it on {cell}"]
        case "move", source, target:
            return [f"Move the .* on {source}", f"Move it to {target}"]
        case "card", card:
            return [f"Take card {card}"]
        case "complete", card, *cells:
            return [f"Complete card {card}", *(f"Use the .* on {cell}" for cell in cells)]
        case "rehome", cell, home:
            return [f"Rehome the .* on {cell}", f"Send it to the {home}"]
    plain = {"skip": "Turn no tile", "stop": "Stop here", "done": "Rehome no more", "pass": "Pass"}
    return [plain.get(action, action)]


class Player:
    """`how` is "mouse", "touch" or "keys". The store is only read, to think of moves and to check them."""

    def __init__(self, page, store, how="mouse"):
        self.page, self.store, self.how = page, store, how
        self.note, self.ask = page.locator("[data-part=note]"), page.locator("[data-part=ask]")

    @property
    def token(self):
        return parse_qs(urlsplit(self.page.url).fragment)["seat"][0]

    @property
    def match(self):
        return self.token.split("-")[0]

    @property
    def seat(self):
        return int(self.token.split("-")[1])

    def history(self):
        """The state, and the actions that led to it."""
        config, progress = self.store.running.find(self.match)
        state, actions = config.setup.rules.start(config.seed), unpack(progress.actions)
        for action in actions:
            state.apply(action)
        return state, [state.rules.action_text(action) for action in actions]

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        {"mouse": button.click, "touch": button.tap, "keys": lambda: button.press("Enter")}[self.how]()

    def start(self):
        self.press("Start the match")
        self.hurry()

    def hurry(self):
        self.page.get_by_label("Show others").select_option("at once")
        self.page.evaluate("document.activeElement.blur()")

    def wait(self, states="choosing|over", after=-1):
        """Until the page is in one of these states, past a step. Gives the state."""
        return self.page.wait_for_function(
            """([states, after]) => {
              const { state, step } = document.querySelector(".playing").dataset;
              return states.split("|").includes(state) && Number(step) > after && state;
            }""",
            arg=[states, after],
            polling=30,
        ).json_value()

    def choose(self, name):
        if self.how != "keys":
            point = self.page.wait_for_function("(name) => player.pointOf(name)", arg=name).json_value()
            (self.page.touchscreen.tap if self.how == "touch" else self.page.mouse.click)(*point)
            return
        for _ in range(80):
            self.page.keyboard.press(key := self.page.evaluate("(name) => player.keyToward(name)", name))
            if key == "Enter":
                return
        raise AssertionError(f"Tab does not reach {name}")

    def make(self, action):
        """A completion needs only as many of its dogs as tell it from the card's other places."""
        state, before = self.history()
        names = spoken(action)
        if action.startswith("complete"):
            legal = [set(state.rules.action_text(each).split()) for each in state.legal_actions()]
            words = action.split()[1:]
            enough = (
                count
                for count in range(1, len(words) + 1)
                if sum(set(words[:count]) <= each for each in legal) == 1
            )
            names = names[: next(enough)]
        for name in names:
            self.choose(name)
        self.wait("choosing|waiting|over", len(before))
        assert self.history()[1][len(before)] == action

    def move(self):
        state, _ = self.history()
        self.make(state.rules.action_text(built_in("greedy").make("a player").choose(state)))

    def finish(self):
        while self.wait() != "over":
            self.move()

    def join_next(self, button):
        """Press a button that leads to another match."""
        left = self.match
        self.press(button)
        expect(self.page).not_to_have_url(re.compile(left))
        self.wait("choosing|waiting")

    def received(self):
        """All that the page has been sent since `player.record()`, and the views in it."""
        text = "".join(self.page.evaluate("player.received"))
        views = re.findall(r'"viewJson": ?("(?:[^"\\]|\\.)*")', text)
        return text, [json.loads(json.loads(view)) for view in views]
