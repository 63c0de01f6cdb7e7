"""`showring init`: a starter kit, from the files under `showring/kits`."""

import os
import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated, NamedTuple

from jinja2 import StrictUndefined, Template
from typer import Argument, Option

from showring.bots.engine_turns import greeting, to_json
from showring.cli import options as o
from showring.cli.terminal import say
from showring.limits import check_bot_name
from showring_engine import Rng
from showring_engine.errors import InputError
from showring_engine.names import fold, pick
from showring_engine.registry import load_game, rules_page
from showring_engine.setups import Setup, make_setup


class Language(NamedTuple):
    title: str
    bot_file: str
    """What the game's own file of the kit is called in the new folder."""
    shared: tuple[str, ...]
    test: str


LANGUAGES = {
    "python": Language("Python", "bot.py", ("test_bot.py",), "python -m unittest"),
    "javascript": Language(
        "JavaScript", "bot.mjs", ("bot.toml", "main.mjs", "turns.mjs", "bot.test.mjs"), "node --test"
    ),
    "java": Language(
        "Java",
        "Bot.java",
        ("bot.toml", "Main.java", "Turn.java", "Json.java", "BotTest.java"),
        "javac -d .classes BotTest.java && java -cp .classes BotTest",
    ),
    "cpp": Language(
        "C++",
        "bot.cpp",
        ("bot.toml", "main.cpp", "turn.hpp", "json.hpp", "test.cpp"),
        "c++ -std=c++17 -o .test test.cpp bot.cpp && ./.test",
    ),
}
_OTHER_NAMES = {"py": "python", "js": "javascript", "node": "javascript", "c++": "cpp"}
_SAVED_POSITIONS = 12


def init(
    game: o.GameId,
    folder: Annotated[
        Path, Argument(metavar="[DIR]", help="The bot's folder, whose name is the bot's.")
    ] = Path("my-bot"),
    lang: Annotated[str, Option(metavar="NAME", help="python, javascript, java or cpp.")] = "python",
) -> None:
    lang = pick("language", _OTHER_NAMES.get(fold(lang), lang), LANGUAGES)
    found, whole = load_game(game), Path(os.path.abspath(folder))
    check_bot_name(whole.name)
    kit = _kit(found.id, lang)
    if os.path.lexists(whole) and not whole.is_dir():
        raise InputError(f"{folder} is a file; name a folder for the kit")
    wanted = {name.lower() for name in (*kit, "bot.toml", "bot.py")}
    if whole.is_dir() and (taken := sorted(name for name in os.listdir(whole) if name.lower() in wanted)):
        raise InputError(
            f"{folder} already has {', '.join(taken)}, so nothing was written; name another folder"
        )
    whole.mkdir(parents=True, exist_ok=True)
    for name, text in kit.items():
        (whole / name).write_text(text, "utf-8")
    bot = shlex.quote(os.path.join(".", folder))
    say(f"Wrote a {found.title} bot in {folder}. Its play is in {LANGUAGES[lang].bot_file}.")
    say(f"README.md there says what to try. To begin:\n  showring check-bot {found.id} {bot}")
    say(f"  showring run {found.id} {bot} greedy random")


def _kit(game: str, lang: str) -> dict[str, str]:
    """Each file's text, by its name. A game with no starter of its own gets one that plays any."""
    language, kits, rules = LANGUAGES[lang], files("showring") / "kits", rules_page(game)
    starters = (kits / lang / f"{stem}{Path(language.bot_file).suffix}" for stem in (game, "any"))
    kit = {
        name: (kits / lang / name).read_text("utf-8").replace("{{ game }}", game) for name in language.shared
    }
    kit[language.bot_file] = next(file for file in starters if file.is_file()).read_text("utf-8")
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
