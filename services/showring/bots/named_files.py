"""The files that a bot asks for without importing them: by a name in its code, or in its command."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from showring.bots.own_files import files_under, folder_files
from showring.bots.program_names import program_name
from showring.bots.sources import source

_CLASS_PATH_FLAGS = ("-cp", "-classpath", "--class-path")


def named_in_code(file: Path, folder: Path) -> Iterator[Path]:
    """The files that texts in a source file name, from its own folder or from the one in which it runs.

    A path may be written in two parts, as in `HERE / "models" / "w.txt"`.
    """
    mentions = source(file).mentions
    for start in dict.fromkeys([file.parent, folder]):
        paths = [Path(os.path.normpath(start / name)) for name in mentions]
        folders = [path for path in paths if path != start and os.path.isdir(path)][:10]
        paths += [Path(os.path.normpath(inner / name)) for inner in folders for name in mentions]
        yield from (path for path in paths if path.is_relative_to(folder) and os.path.isfile(path))


def named_in_command(command: Sequence[str], folder: Path) -> Iterator[Path]:
    """The files in or below its folder that a command's words name, alone, after `=`, or by a subfolder."""
    for before, word in pairwise(command):
        for name in dict.fromkeys([word, word.partition("=")[2], *word.split()]):
            path = Path(os.path.normpath(folder / name))
            if folder in path.parents and before not in (*_CLASS_PATH_FLAGS, "-m"):
                yield from filter(os.path.isfile, files_under(path))


def class_files(command: Sequence[str], folder: Path) -> list[Path]:
    """The classes and archives on those parts of a Java command's class path that are not installed."""
    if not command or program_name(command[0]) != "java" or "-jar" in command:
        return []
    paths = [word for flag, word in pairwise(command) if flag in _CLASS_PATH_FLAGS]
    paths += [word.partition("=")[2] for word in command if word.startswith("--class-path=")]
    if not paths and any(word.endswith(".java") for word in command):
        return []
    found = []
    for part in (paths or ["."])[-1].split(os.pathsep):
        path = Path(os.path.abspath(folder / part))
        if os.path.isabs(part):
            continue
        if path.name == "*":
            found += sorted(path.parent.glob("*.jar"), key=str)
        elif os.path.isdir(path):
            found += [file for file in folder_files(path) if file.suffix == ".class"]
        elif os.path.isfile(path):
            found.append(path)
    return found


def node_files(script: Path) -> Iterator[Path]:
    """What Node finds for a script in the folders above it: its package.json, and the packages it imports."""
    if script.suffix in (".js", ".ts") and "node_modules" not in script.parts:  # It gives their module type.
        yield from _nearest(script, "package.json")
    wanted, found = [(script, name) for name in source(script).packages], set()
    for importer, name in wanted:
        for package in _nearest(importer, f"node_modules/{name}"):
            if package not in found:
                found.add(package)
                yield from folder_files(package)
                wanted += [(package / "package.json", needed) for needed in _dependencies(package)]


def _nearest(file: Path, name: str) -> list[Path]:
    return [folder / name for folder in file.parents if os.path.exists(folder / name)][:1]


def _dependencies(package: Path) -> list[str]:
    with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
        described = json.loads((package / "package.json").read_bytes())
        kinds = ("dependencies", "optionalDependencies", "peerDependencies")
        return [name for kind in kinds for name in described.get(kind, ()) if ".." not in name]
    return []
