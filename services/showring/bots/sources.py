"""A bot's source files: what each imports, and one hash over them all. No code is run to find out."""

import ast
import codecs
import hashlib
import json
import os
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from importlib.machinery import EXTENSION_SUFFIXES
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, TypeVar

from showring.bots.notebooks import code_cells, is_notebook
from showring.bots.outline import is_costly_to_parse, outline
from showring.bots.program_names import ENDINGS
from showring.bots.turn import ENGINE_METHODS
from showring_engine.errors import InputError, os_errors_as

T = TypeVar("T")

_JAVASCRIPT = (".js", ".mjs", ".cjs", ".ts")
_OTHER_SCRIPTS = (".sh", ".rb", ".pl", ".php", ".lua", ".r", ".jl", ".go", ".exs", ".hs", ".java")
_JAVASCRIPT_IMPORT = re.compile(r"""\b(?:from|import|require)[\s(]{0,20}["'](\.{1,2}/[^"'\0\n]{1,200})["']""")
_JAVASCRIPT_PACKAGE = re.compile(
    r"""\b(?:from|import|require)[\s(]{0,20}["']((?:@[\w-][\w.-]{0,99}/)?[\w-][\w.-]{0,99})["'/]"""
)
_QUOTED_NAME = re.compile(r"""["']([\w./][\w ./-]{0,112})(?=["'])""")
_BARE_NAME = re.compile(r"(?<![\w.-])[\w.][\w./-]{0,112}")
_MOST_MENTIONS = 1_000
_BINARY_HEADS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_COMPILED = EXTENSION_SUFFIXES[-1]
_LARGEST_PARSED = 4 << 20
_SETTLED_NS = 100_000_000


class Source(NamedTuple):
    digest: str
    executable: bool
    """Whether the system can run the file itself."""
    shebang: str
    acts: bool | None = False
    """Whether it is Python that defines `act`. None if that cannot be told, as after a syntax error."""
    modules: tuple[str, ...] = ()
    """Python imports, each with a leading dot for each level of a relative import."""
    paths: tuple[str, ...] = ()
    """JavaScript's relative imports."""
    samples: bool = False
    """Whether it is Python that names a method such as `.sample`, for which a turn needs the engine."""
    packages: tuple[str, ...] = ()
    """JavaScript's other imports."""
    broken: bool = False
    """Whether it is Python that cannot be parsed."""
    mentions: tuple[str, ...] = ()
    """The texts in it that could be names of files or folders."""


def until_changed(read: Callable[[Path], T]) -> Callable[[Path], T]:
    """Remember what `read` made of a file for as long as the file is untouched."""

    @lru_cache(maxsize=8192)
    def remembered(path: Path, *stamp: int) -> T:
        return read(path)

    def current(path: Path) -> T:
        with os_errors_as(f"{path}: cannot be read"):
            stat = path.stat()
            # File times are coarse, so a file that was just written could change again under the same stamp.
            if any(0 <= time.time_ns() - at < _SETTLED_NS for at in (stat.st_ctime_ns, stat.st_mtime_ns)):
                return read(path)
            return remembered(path, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)

    return current


@until_changed
def source(path: Path) -> Source:
    with path.open("rb") as file:
        head = file.readline(256)
        file.seek(0)
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        small = file.tell() <= _LARGEST_PARSED
    first_line = head.decode("utf-8-sig", "replace")
    shebang = first_line[2:].strip() if first_line.startswith("#!") else ""
    is_binary = head.startswith(_BINARY_HEADS) or path.suffix.lower() in ENDINGS
    is_program = first_line.startswith("#!") or is_binary
    plain = Source(digest, is_program and os.access(path, os.X_OK), shebang)
    if is_python(path) or "python" in shebang:
        return _with_python_facts(plain, path.read_bytes()) if small else plain._replace(acts=None)
    if is_notebook(path):
        return _with_notebook_facts(plain, path)
    if small and (path.suffix in _JAVASCRIPT or "node" in shebang):
        text = path.read_text("utf-8", "replace")
        return plain._replace(
            paths=tuple(_JAVASCRIPT_IMPORT.findall(text)),
            packages=tuple(dict.fromkeys(_JAVASCRIPT_PACKAGE.findall(text))),
            mentions=_mentions(_QUOTED_NAME, text),
        )
    if small and (shebang or path.suffix.lower() in _OTHER_SCRIPTS):
        return plain._replace(mentions=_mentions(_BARE_NAME, path.read_text("utf-8", "replace")))
    return plain


def _mentions(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    """Those with a dot come first, so that a long table of words crowds out no file's name."""
    names = (name for name in dict.fromkeys(pattern.findall(text)) if re.search(r"[^\W\d]", name))
    return tuple(sorted(names, key=lambda name: "." not in name)[:_MOST_MENTIONS])


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


@lru_cache(maxsize=8)  # A hand-in that was just unpacked is too new for `until_changed` to remember.
def _with_python_facts(plain: Source, raw: bytes) -> Source:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = raw.decode("utf-16", "replace").encode()
    text = raw.decode("utf-8-sig", "replace")
    plain = plain._replace(mentions=_mentions(_QUOTED_NAME, text))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = outline(text) if is_costly_to_parse(text) else ast.parse(raw)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return plain._replace(acts=None, broken=True)
    names = set(_bound_names(tree))
    acts = True if "act" in names else None if "*" in names else False
    samples = any(isinstance(node, ast.Attribute) and node.attr in ENGINE_METHODS for node in ast.walk(tree))
    return plain._replace(acts=acts, modules=tuple(dict.fromkeys(_imported_names(tree))), samples=samples)


def _with_notebook_facts(plain: Source, path: Path) -> Source:
    """Only its outline is parsed, since its cells need not be plain Python."""
    try:
        code = "\n".join(code_cells(path).values())
    except InputError:
        return plain
    modules = tuple(dict.fromkeys(_imported_names(outline(code))))
    return plain._replace(modules=modules, mentions=_mentions(_QUOTED_NAME, code))


def _bound_names(module: ast.Module) -> Iterator[str]:
    waiting: list[ast.AST] = [module]
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.alias(name=name, asname=other):
                yield other or name
            case ast.Name(id=name, ctx=ast.Store()):
                yield name
            case _:
                waiting.extend(ast.iter_child_nodes(node))


def _imported_names(module: ast.Module) -> Iterator[str]:
    for node in ast.walk(module):
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=origin, names=names, level=level) if level + len(origin or "") < 256:
                prefix = "." * level + (f"{origin}." if origin else "")
                yield from (prefix + alias.name for alias in names)
            case ast.Call(
                func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"),
                args=[ast.Constant(value=str(name)), *_],
            ):
                yield name


def module_files(name: str, folder: Path) -> Iterator[Path]:
    """The files under `folder` that importing a dotted name runs."""
    for part in name.split("."):
        if not part.isidentifier():
            return
        package, module = folder / part / "__init__.py", folder / f"{part}.py"
        if os.path.isfile(package):
            yield package
        elif os.path.isfile(module):
            yield module
            return
        folder /= part


def _own_imports(path: Path, root: Path) -> Iterator[tuple[str, Path]]:
    """Each dotted name that a file imports, less the standard library's, and the folder to seek it in."""
    for name in source(path).modules:
        level = len(name) - len(name.lstrip("."))
        if level <= len(path.parents) and name.partition(".")[0] not in sys.stdlib_module_names:
            yield name[level:], path.parents[level - 1] if level else root


def extension_files(path: Path, root: Path) -> Iterator[Path]:
    """The compiled modules under `root` that a Python file imports."""
    for name, folder in _own_imports(path, root):
        for part in takewhile(str.isidentifier, name.split(".")):
            yield from sorted([*folder.glob(part + _COMPILED), *folder.glob(f"{part}.*{_COMPILED}")])
            if not os.path.isdir(folder := folder / part):
                break


def _imported_files(path: Path, root: Path) -> Iterator[Path]:
    for name, folder in _own_imports(path, root):
        yield from module_files(name, folder)
    for relative in source(path).paths:
        stem = os.path.normpath(path.parent / relative)
        spellings = (stem + ending for ending in ("", *_JAVASCRIPT, ".json", "/index.js"))
        yield from (Path(spelling) for spelling in spellings if os.path.isfile(spelling))


def with_imports(main: Path, root: Path | None = None, may_have: Callable[[Path], bool] = bool) -> list[Path]:
    """`main`, then every file that it imports from beside it (or from `root`), directly or not.

    A file that it may not have is left out, with what only that file imports.
    """
    files, seen = [main], {main}
    for path in files:
        for imported in _imported_files(path, root or main.parent):
            if imported not in seen:
                seen.add(imported)
                if may_have(imported):
                    files.append(imported)
    return files


def version_of(settings: Iterable[str], files: Iterable[Path]) -> str:
    """A hash of settings and contents but not places, so a copy on another host has the same version."""
    described = json.dumps([list(settings), [source(file).digest for file in files]])
    return hashlib.sha256(described.encode()).hexdigest()[:12]
