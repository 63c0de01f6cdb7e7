"""`showring init`: a starter kit, written into a folder."""

import os
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from showring.bots.kits import LANGUAGES, kit_files
from showring.cli import options as o
from showring.cli.terminal import say
from showring.limits import check_bot_name
from showring_engine.errors import InputError
from showring_engine.names import fold, pick
from showring_engine.registry import load_game

_OTHER_NAMES = {"py": "python", "js": "javascript", "node": "javascript", "c++": "cpp"}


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
    kit = kit_files(found.id, lang)
    if os.path.lexists(whole) and not whole.is_dir():
        raise InputError(f"{folder} is a file; name a folder for the kit")
    wanted = {name.lower() for name in (*kit, "bot.toml", "bot.py")}
    if whole.is_dir() and (taken := sorted(name for name in os.listdir(whole) if name.lower() in wanted)):
        raise InputError(
            f"{folder} already has {', '.join(taken)}, so nothing was written; name another folder"
        )
    whole.mkdir(parents=True, exist_ok=True)
    for name, text in kit.items():
        (whole / name).write_text(text, "utf-8", newline="\n")
    bot = shlex.quote(os.path.join(".", folder).replace(os.sep, "/"))
    say(f"Wrote a {found.title} bot in {folder}. Its play is in {LANGUAGES[lang].bot_file}.")
    say(f"README.md there says what to try. To begin:\n  showring check-bot {found.id} {bot}")
    say(f"  showring run {found.id} {bot} greedy random")
