"""Whose a file is: what a bot may have, of the files that it asks for.

A bot's author chooses what it imports, names, lists and links to, so every such path is judged here by where
it really leads. Nobody gets Showring's data, a roster, another bot, or anything through a link that leaves
the bot's folder.
"""

import csv
import os
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice, takewhile
from pathlib import Path

from showring.bots.endings import BUILT, has_archive_name, is_packed
from showring.bots.labels import read_label
from showring.bots.manifest import is_manifest
from showring.bots.own_files import DATABASE, SCRIPT, hand_in_top, is_environment, walk, within
from showring.bots.sources import is_python, source, until_changed, with_imports
from showring.limits import BOT_FILES
from showring.text_files import read_table, read_text
from showring.tournaments.roster_headings import find_header
from showring_engine.errors import InputError
from showring_engine.names import fold

_CODE = (*BUILT, ".c", ".h", ".hpp")
_OTHER_ARCHIVES = (".tar.bz2", ".tar.xz", ".rar", ".7z")
_TABLES = ("", ".csv", ".tsv", ".txt")
_ANOTHERS = "is another bot's"
_SHARED = "lies in a folder that several bots share"
REMEDY = "Give the bot a folder of its own, with a copy of each file that it needs"


class Fence:
    """What one bot may have. It is used once, while the bot's files are collected.

    `given` is the file or folder that stands for the bot, or for a command the folder in which it runs.
    `in_class` says that it was found among other people's bots. `rivals` are the real paths of the other
    bots in its tournament.
    """

    def __init__(self, given: Path, in_class: bool = False, rivals: Collection[Path] = ()) -> None:
        top = hand_in_top(given)
        self._given, self._real = given, given.resolve()
        self._beside = given.parent.resolve()
        self._is_lone = not os.path.isdir(given)
        self._home = (top or (given.parent if self._is_lone else given)).resolve()
        self._homes = {self._home, self._real.parent} if self._is_lone else {self._home}
        self._is_confined = in_class or bool(top)
        self._shares_folder = in_class and self._is_lone
        self._rivals = {path for path in rivals if not self._real.is_relative_to(path)}
        self._own = {self._real}
        self._starts = {self._real}
        self._holders: dict[Path, bool] = {}
        self.withheld: dict[Path, str] = {}
        """The paths that it asked for in vain, each with words that follow "which"."""

    def start(self, path: Path) -> Path:
        """Admit a file that the bot is run from, or raise `InputError`."""
        real = path.resolve()
        is_folder = not self._is_lone
        if self._is_confined and is_folder and self._given.is_symlink() and self._real.parent == self._beside:
            raise InputError(f"{self._given}: is a link to another hand-in. {REMEDY}")
        if not self._is_confined:
            self._homes.add(real.parent)
        if within(real, [self._home]) or not os.path.isfile(self._given / "bot.toml"):
            self._rivals = {rival for rival in self._rivals if not real.is_relative_to(rival)}
        why = self._forbidden(real) or (self._shares_folder and self._why_not_run(path, real))
        if why:
            raise InputError(f"{path}: {why}, so it cannot be run as this bot. {REMEDY}")
        self._own.add(real)
        self._starts.add(real)
        return path

    def interpreter(self, path: Path) -> None:
        """Raise `InputError` if a hand-in passes off a file of its class as an installed program."""
        if not (self._is_confined and path.is_absolute()):
            return
        place, real = path.parent.resolve() / path.name, path.resolve()
        is_own = self._is_named_after if self._is_lone else partial(within, folders=[self._home])
        is_installed = real.parent.name == "bin" or str(path.parent) in os.get_exec_path()
        in_class = [each for each in (place, real) if each.is_relative_to(self._beside) and not is_own(each)]
        is_class_environment = in_class == [place] and is_environment(place.parent.parent)
        if (in_class and not is_class_environment) or not (is_installed or is_own(real)):
            raise InputError(f"{path}: is neither installed nor this bot's own. {REMEDY}")

    def imports(self, path: Path) -> bool:
        """Whether it may have a module that it imports."""
        real = path.resolve()
        is_code = SCRIPT.search(real.name) or real.name == "package.json" or "node_modules" in real.parts
        folder = self._given.parent if self._is_lone else self._given
        may_lie_outside = not (self._is_confined or path.is_relative_to(folder) or path.is_symlink())
        why = self._forbidden(real, anywhere=bool(is_code and may_lie_outside))
        if not why and self._shares_folder and not self._is_named_after(real):
            is_module = is_code or real.suffix == ".so" or self._is_alone
            why = _ANOTHERS if self._is_somebodys(real) else "" if is_module else "is not a module"
        return self._judged(path, why)

    def names(self, path: Path) -> bool:
        """Whether it may have a file whose name is in its code or its command."""
        real = path.resolve()
        why = self._forbidden(real) or self._why_not_data(real)
        if not why and self._shares_folder and not self._is_alone:
            why = _SHARED
        return self._judged(path, why)

    def lists(self, path: Path) -> bool:
        """Whether it may have a file of its own folder, or one that its manifest lists."""
        real = path.resolve()
        why = self._forbidden(real)
        if not why and self._shares_folder and not self._is_named_after(real):
            why = self._why_not_data(real) or (_ANOTHERS if self._is_somebodys(real) else "")
            is_shared = SCRIPT.search(real.name) or real.suffix in _CODE or self._top(real).name[0] == "_"
            if not (why or is_shared or self._is_alone):
                why = _SHARED
        return self._judged(path, why)

    def _judged(self, path: Path, why: str) -> bool:
        if why and path.resolve() not in self._own:
            self.withheld[path] = why
            return False
        self._own.add(path.resolve())
        return True

    def _forbidden(self, real: Path, anywhere: bool = False) -> str:
        if not (anywhere or within(real, self._homes)):
            return "is outside the bot's folder"
        below = takewhile(
            lambda folder: not any(within(each, [folder]) for each in self._homes), real.parents
        )
        if real.name.startswith(DATABASE) or any(os.path.exists(folder / DATABASE) for folder in below):
            return "is in a data folder"
        return _ANOTHERS if self._rivals and not self._rivals.isdisjoint([real, *real.parents]) else ""

    def _why_not_run(self, path: Path, real: Path) -> str:
        """A manifest among a class's runs only what is named after it, unless it has no other neighbour."""
        if _is_roster(real):
            return "is a roster"
        if path == self._given:
            return "is a link to another hand-in" if path.is_symlink() and within(real, [self._home]) else ""
        if self._is_named_after(real):
            return ""
        if not self._is_somebodys(real):
            is_code = SCRIPT.search(real.name) or source(real).shebang or source(real).executable
            return "" if is_code else _SHARED
        is_only_one = self._neighbours == [self._top(real)] and not _account(self._top(real))
        return "" if is_only_one or self._given.name.lower() == "bot.toml" else _ANOTHERS

    def _why_not_data(self, real: Path) -> str:
        if _is_roster(real):
            return "is a roster"
        if _is_tournament_file(real):
            return "is a tournament file"
        top = self._top(real)
        is_own_package = top != real and any(own.is_relative_to(top) for own in self._own if own != real)
        if _is_bot(real) or self._is_described(top) or (self._holds_a_bot(top) and not is_own_package):
            return _ANOTHERS
        return "" if _account(top) in ("", _account(self._given)) else _ANOTHERS

    def _top(self, real: Path) -> Path:
        """The entry of the bot's folder that holds a file."""
        return next((top for top in (real, *real.parents) if top.parent == self._home), real)

    def _is_named_after(self, real: Path) -> bool:
        top = self._top(real)
        if account := _account(top):
            return account == _account(self._given)
        same = (top.name if top.is_dir() else top.stem) == self._given.stem
        return same and self._given.suffix.lower() == ".toml" and not _is_roster(real)

    def _is_somebodys(self, real: Path) -> bool:
        top = self._top(real)
        if _account(top):
            return True
        if top.name.startswith("_"):
            return False
        is_program = os.path.isfile(top) and top.suffix != ".so" and source(top).executable
        return self._is_described(top) or self._holds_a_bot(top) or (is_program and not is_python(top))

    def _is_described(self, top: Path) -> bool:
        """Whether it is named after another bot's manifest."""
        manifest = top.with_suffix(".toml")
        return _is_bot(manifest) and all(self._top(own).stem != top.stem for own in self._starts)

    def _holds_a_bot(self, top: Path) -> bool:
        if top not in self._holders:
            files = islice(walk(top), BOT_FILES) if os.path.isdir(top) else [top]
            is_library = top.name == "node_modules"
            is_repository = os.path.exists(top / ".git")
            self._holders[top] = not is_library and (is_repository or any(map(_is_bot, files)))
        return self._holders[top]

    @cached_property
    def _neighbours(self) -> list[Path]:
        """The first few of the folder's other entries that are somebody's."""
        others = (path for path in sorted(self._home.iterdir()) if path != self._real and path.name[0] != ".")
        return list(islice(filter(self._is_somebodys, others), 3))

    @property
    def _is_alone(self) -> bool:
        """Whether it is the only bot of its folder after all."""
        is_handed_in = bool(_account(self._given))
        own = {self._top(path) for path in self._own}
        return not is_handed_in and len(self._neighbours) < 3 and own.issuperset(self._neighbours)


def _account(path: Path) -> str:
    """The person's number in a name that a learning platform gave."""
    return read_label(path).account


def _is_bot(file: Path) -> bool:
    """Whether a file is a bot, or was probably handed in as one."""
    name = file.name.lower()
    if not os.path.isfile(file):
        return False
    with suppress(InputError, OSError):
        if is_python(file):
            facts = source(file)
            passes_on = facts.acts is None and any(source(each).acts for each in with_imports(file))
            return bool(facts.acts) or facts.broken or passes_on
        if name.endswith(".toml"):
            return is_manifest(file)
        if has_archive_name(file):
            from showring.bots.hand_ins.archive_formats import members_of
            from showring.bots.hand_ins.files import Allowance  # Quick commands unpack nothing.

            with members_of(file, Allowance()) as members:
                return any(SCRIPT.search(each.name) or _may_hold_a_bot(Path(each.name)) for each in members)
    return _may_hold_a_bot(file) or name.endswith((".py", ".py.txt", ".toml"))


def _may_hold_a_bot(file: Path) -> bool:
    return is_packed(file) or file.name.lower().endswith(_OTHER_ARCHIVES)


def _is_tournament_file(file: Path) -> bool:
    with suppress(InputError):
        return file.suffix.lower() == ".toml" and "game" in map(fold, read_table(file))
    return False


def _is_roster(file: Path) -> bool:
    return file.suffix.lower() in _TABLES and os.path.isfile(file) and _reads_as_roster(file)


@until_changed
def _reads_as_roster(file: Path) -> bool:
    """Its headings are enough, since a class list with a faulty row is as private as a sound one."""
    with suppress(InputError, csv.Error):
        return bool(find_header(read_text(file)))
    return False
