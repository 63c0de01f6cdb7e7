"""One person's files, made into a folder that is one bot. None of their code is run.

An `InputError` from here completes a sentence that starts with the hand-in's name, and says what to do.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp

from showring.bots.endings import CODE_AS_TEXT, CPP, OTHER_ARCHIVES, OTHER_CODE, is_archive
from showring.bots.hand_ins.compiled import cpp_manifest, has_main, is_java, java_manifest
from showring.bots.hand_ins.files import Allowance, check_nesting, copy
from showring.bots.hand_ins.unpacking import unpack
from showring.bots.manifest import is_manifest
from showring.bots.notebooks import code_cells, defines_act, is_notebook, notebook_manifest, python_copies
from showring.bots.own_files import HAND_IN, hand_in_files, is_clutter
from showring.bots.sources import is_python, source, with_imports
from showring.tournaments.people import bot_name
from showring_engine.errors import InputError, prefixed, quoted

OWN_ZIP = b"Zipped by Showring"
"""The comment that ends a zip of ours. Its sender knows it as a folder or a file, and not as a zip."""
_MAIN_NAMES = ("bot", "main")
_TEST = re.compile(r"tests?|test_.*|.*_test|conftest|.*[a-z]Tests?")


class NoCode(InputError):
    """A hand-in is empty, or has only such things as a report."""


def save_upload(data: bytes, file_name: str, scratch: Path) -> Path:
    """An uploaded file, under a safe name in a new folder under `scratch`."""
    name = bot_name(re.split(r"[/\\]", file_name)[-1][-50:].lstrip("."))
    upload = Path(mkdtemp(dir=scratch), name)
    upload.write_bytes(data)
    return upload


def read_upload(upload: Path, scratch: Path) -> Path:
    """The bot in an uploaded file, as a new folder under `scratch` that `load_program` takes."""
    name = upload.stem if upload.is_file() and upload.read_bytes().endswith(OWN_ZIP) else upload.name
    with prefixed(f"{name}: "):
        return read_hand_in(upload, scratch)


def read_hand_in(path: Path, scratch: Path, beside: dict[Path, Path] | None = None, name: str = "") -> Path:
    """The bot in a file, archive or folder, as a new folder under `scratch`.

    A file is copied as `name`, with the files of `beside`, which are given by their names in the copy.
    """
    folder, allowance = Path(mkdtemp(prefix=HAND_IN, dir=scratch), "bot"), Allowance()
    folder.mkdir()
    main = folder / (name or path.name)
    if path.is_dir():
        copy({file.relative_to(path): file for file in hand_in_files(path)}, folder, allowance)
    elif is_archive(path):
        unpack(path, folder, allowance)
    else:
        copy({**(beside or {}), Path(main.name): path.resolve()}, folder, allowance)
        if can_start(main):
            return _bot_folder(main, folder)
    return _bot_folder(_find_start(folder, allowance, depth=int(is_archive(path))), folder)


def can_start(file: Path) -> bool:
    """Whether a bot could start from this file. Python that cannot be parsed might."""
    if not file.is_file():
        return False
    if is_python(file):
        return source(file).acts is not False
    if is_notebook(file):
        try:
            return any(map(defines_act, code_cells(file).values()))
        except InputError:
            return True
    if file.suffix.lower() == ".toml":
        return _is_manifest(file)
    return has_main(file)


def starts_among(files: Sequence[Path]) -> list[Path]:
    """The files that a bot could start from, less those that another of them imports or describes."""
    starts = [file for file in files if can_start(file)]
    if manifests := [file for file in starts if file.suffix.lower() == ".toml"]:
        homes = {manifest.parent for manifest in manifests}
        return [file for file in starts if file in manifests or not homes.intersection(file.parents)]
    imported = {
        used for file in starts if is_python(file) and source(file).acts for used in with_imports(file)[1:]
    }
    return [file for file in starts if file not in imported or file.stem.lower() == "bot"] or starts


def _is_manifest(file: Path) -> bool:
    try:
        return file.name.lower() == "bot.toml" or is_manifest(file)
    except InputError:
        return False


def _find_start(folder: Path, allowance: Allowance, depth: int) -> Path:
    """Archives are unpacked only while no bot is in sight, since one beside a bot is its data."""
    while True:
        files = [
            file for file in hand_in_files(folder) if "node_modules" not in file.relative_to(folder).parts
        ]
        untested = [file for file in files if not _is_test(file.relative_to(folder))]
        if starts := starts_among(untested) or starts_among(files):
            return _likeliest(starts, folder)
        if not (archives := [file for file in files if is_archive(file)]):
            raise _why_no_bot(files)
        depth += 1
        check_nesting(depth)
        for inner in archives:
            packed = inner.rename(Path(mkdtemp(dir=folder.parent), inner.name))
            with prefixed(f"holds {quoted(inner.name)}, which "):
                unpack(packed, inner, allowance)


def _is_test(path: Path) -> bool:
    return any(_TEST.fullmatch(part) for part in path.with_suffix("").parts)


def _likeliest(starts: list[Path], folder: Path) -> Path:
    """The file that is best both by its name and by being nearest the top. Anything else would be a guess."""

    def by_name(file: Path) -> int:
        names = (*_MAIN_NAMES, file.stem.lower())
        return -1 if file.name.lower() == "bot.toml" else names.index(file.stem.lower())

    def is_doubtful(file: Path) -> bool:
        if is_notebook(file):
            return any(each in starts for each in python_copies(file))
        return is_python(file) and source(file).acts is None and file.stem.lower() not in _MAIN_NAMES

    starts = [file for file in starts if not is_doubtful(file)] or starts
    best = min(map(by_name, starts)), min(len(file.parts) for file in starts)
    chosen = [file for file in starts if (by_name(file), len(file.parts)) == best]
    if len(chosen) != 1:
        listed = ", ".join(quoted(str(file.relative_to(folder))) for file in (chosen or starts)[:5])
        raise InputError(f"could start from any of {listed}; remove the others, or add a bot.toml")
    return chosen[0]


def _why_no_bot(files: list[Path]) -> InputError:
    for endings, why in (
        ((".py",), "has no function act(turn); define one at the top level of the file"),
        ((".ipynb",), "has no function act(turn); define one at the top level of a cell"),
        ((".java", *CPP), "has no main function; add one that speaks the line protocol"),
        (CODE_AS_TEXT, "has code in a file that ends in .txt; rename it"),
        (OTHER_CODE, "is not Python, Java or C++; put it in a folder with a bot.toml that gives its command"),
        (
            OTHER_ARCHIVES,
            "is packed in an archive that is neither a zip nor a tar.gz; unpack it, or hand in a zip",
        ),
    ):
        if any(file.name.lower().endswith(endings) for file in files):
            return InputError(why)
    return NoCode(
        f"holds no bot{'' if files else ', as it is empty'}; hand in Python, a notebook, Java or C++"
    )


def _bot_folder(start: Path, top: Path) -> Path:
    folder = start.parent
    if start.suffix.lower() == ".toml":
        return start.rename(folder / "bot.toml").parent
    if is_notebook(start):
        manifest = notebook_manifest(start)
    elif is_python(start):
        manifest = {"script": start.name}
    else:
        folder, manifest = (java_manifest if is_java(start) else cpp_manifest)(start, top)
    if not is_notebook(start):  # A build that lists no files has the whole hand-in.
        manifest["files"] = sorted(path.name for path in folder.iterdir() if not is_clutter(path.name))
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in manifest.items())
    (folder / "bot.toml").write_text("".join(lines), "utf-8", "replace")
    return folder
