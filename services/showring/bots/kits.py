"""The starter kits, from the files under `showring/kits`, for `showring init` and a game's page."""

from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jinja2 import StrictUndefined, Template

from showring.bots.engine_turns import greeting, to_json
from showring_engine import Rng
from showring_engine.registry import game_ids, load_game, rules_page
from showring_engine.setups import Setup, make_setup


class Language(NamedTuple):
    title: str
    bot_file: str
    """What the game's own file of the kit is called in the new folder."""
    test: str
    search_file: str = ""
    state_file: str = ""


LANGUAGES = {
    "python": Language("Python", "bot.py", "python -m unittest"),
    "javascript": Language("JavaScript", "bot.mjs", "node --test", "search.mjs", "state.mjs"),
    "java": Language(
        "Java",
        "Bot.java",
        "javac -d .classes BotTest.java && java -cp .classes BotTest",
        "Search.java",
        "State.java",
    ),
    "cpp": Language(
        "C++", "bot.cpp", "c++ -std=c++17 -o .test test.cpp bot.cpp && ./.test", "search.hpp", "state.hpp"
    ),
}
_SAVED_POSITIONS = 12


def kit_files(game: str, lang: str) -> dict[str, str]:
    """Each file's text, by its name.

    A language's folder has starters, named after their games, and the files that all its kits share.
    A game with no starter of its own gets the one called `any`.
    """
    language, kits, rules = LANGUAGES[lang], files("showring") / "kits", rules_page(game)
    texts = {file.name: file.read_text("utf-8") for file in (kits / lang).iterdir() if file.is_file()}
    suffix = Path(language.bot_file).suffix
    starters = {name: texts.pop(name + suffix, "") for name in ("any", *game_ids())}
    kit = {name: text.replace("{{ game }}", game) for name, text in sorted(texts.items())}
    kit[language.bot_file] = starters.get(game) or starters["any"]
    page = Template(
        (kits / "README.md").read_text("utf-8"), undefined=StrictUndefined, keep_trailing_newline=True
    )
    title = load_game(game).title
    kit["README.md"] = page.render(
        game=game, title=title, lang=lang, language=language, has_rules=bool(rules)
    )
    if rules:
        kit["RULES.md"] = rules
    if lang != "python":
        kit["positions.jsonl"] = _messages(make_setup(game, load_game(game).min_players))
    return kit


def _messages(setup: Setup) -> str:
    """What seat 0 is sent early in a match between greedy players."""
    state, rng, text = setup.rules.start("kit"), Rng("kit"), setup.rules.action_text
    messages: list[object] = [{"type": "start", "seat": 0, "players": setup.players, "bot_seed": "kit"}]
    since: list[tuple[int, str]] = []
    while (seat := state.to_act()) is not None and len(messages) <= _SAVED_POSITIONS:
        if seat == 0:
            asked = {"type": "act", "seat": 0, "legal": list(map(text, state.legal_actions()))}
            messages.append(asked | {"since": since, "time_left": 1.0, "view": state.view(0)})
            since = []
        action = state.greedy_action(rng)
        since.append((seat, text(action)))
        state.apply(action)
    return greeting(setup) + "".join(to_json(message).decode() + "\n" for message in messages)
