"""A bot outside the engine: how it is run or reached, which files are its own, and its version."""

import json
import os
import re
import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from showring.bots.manifest import read_manifest, split_command
from showring.bots.named_files import class_files, named_in_code, named_in_command, node_files
from showring.bots.own_files import SCRIPT, check_size, files_under, folder_files, hand_in_top, is_environment
from showring.bots.ownership import Fence
from showring.bots.parameters import Params
from showring.bots.program_names import on_path, program_file, program_name
from showring.bots.sources import extension_files, is_python, module_files, source, version_of, with_imports
from showring.tournaments.model import BotKind
from showring_engine.errors import InputError, prefixed, quoted

_ADDRESS = re.compile(r"(?:[A-Za-z0-9_.-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\]):([0-9]{1,5})")
_INTERPRETER = re.compile(r"(python|pypy|node|deno|bun|java|ruby|perl|php|lua|luajit|julia|Rscript)[\d.]*")


class Program(NamedTuple):
    """A bot that is ready to start. Exactly one of `script`, `command` and `address` is set."""

    version: str
    folder: Path = Path("/")
    """Where it runs."""
    script: Path | None = None
    command: tuple[str, ...] = ()
    address: str = ""
    interpreter: Path | None = None
    """What runs its code, if that is known and is not our own Python."""
    entries: tuple[Path, ...] = ()
    """The files that are the bot itself, as against those that it only uses."""
    files: tuple[Path, ...] = ()
    """The files that its version covers, which are all that it is given."""
    withheld: tuple[str, ...] = ()
    """For each file that it asks for and may not have, its name and the reason."""
    build: tuple[str, ...] = ()
    """The command that must first be run, in a copy. It is empty once the bot is built."""
    params: Params = {}  # noqa: RUF012
    uploaded: bool = False
    """Whether it came over the network, and so runs only in the sandbox."""
    copy: Path | None = None
    """The folder of the stored copy that it runs from, which holds nothing of anybody else's."""
    environment: Mapping[str, str] = {}
    """Variables for the bot alone. Their names are those that a shell takes."""


def typed_path(text: str, folder: Path) -> Path:
    """An absolute path, from one that may be written with backslashes. Links are not followed."""
    if not os.path.lexists(folder / text):
        text = os.path.expanduser(text.replace("\\", "/"))
    return Path(os.path.abspath(folder / text))


def command_spec(line: str, folder: Path) -> str:
    """A command as an entrant keeps it: with its folder, so that a tournament resumes from anywhere."""
    return f"exec:cd {shlex.quote(os.path.abspath(folder))} && {shlex.join(split_command(line))}"


def load_program(
    spec: str, uploaded: bool = False, in_class: bool = False, rivals: Collection[Path] = ()
) -> Program:
    """The bot of an absolute path, `grpc:HOST:PORT` or a `command_spec`, with all its files.

    An uploaded bot plays on another host, so the programs that it names need not be installed on this one,
    and its caller adds the rest of its files.
    `in_class` and `rivals` narrow what it may have: see `Fence`. Raises `InputError`.
    """
    if BotKind.of(spec) is BotKind.REMOTE:
        return _remote(spec.removeprefix(BotKind.REMOTE.value))
    program, fence = _started(spec, uploaded, in_class, rivals)
    if program.address:
        return program
    if not program.build:
        program = covering(program, filter(fence.imports, _loaded(program, uploaded)), program.folder)
    path = Path(spec)
    if os.path.isdir(path):
        if not (program.build and _lists_files(program)):
            files = (file for file in folder_files(hand_in_top(path) or path) if file != _manifest(program))
            program = covering(program, filter(fence.lists, files), program.folder)
        program = program._replace(entries=(path, *program.entries))
    elif not (uploaded or program.build or _lists_files(program)):
        program = covering(program, _named(program, fence), program.folder)
    check_size(program.files, program.entries[0] if program.entries else program.folder)
    lacking = (item for item in fence.withheld.items() if item[0] not in program.files)
    withheld = (f"{os.path.relpath(file, program.folder)}, which {why}" for file, why in lacking)
    return program._replace(withheld=tuple(withheld))


def beside_notebook(path: Path, in_class: bool = False) -> dict[Path, Path]:
    """The other files of a lone notebook, by their paths from its folder, as a lone script would have them.

    It is read before its rivals are known, so it imports nobody's bot even when it is named by itself.
    """
    files = _named(_script(path, Fence(path, in_class=True)), Fence(path, in_class))
    return {
        file.relative_to(path.parent): file.resolve() for file in files[1:] if path.parent in file.parents
    }


def version_of_code(spec: str) -> str:
    """The version of a bot's settings, its listed files and the code that it imports, and nothing more."""
    return _started(spec, False, False, ())[0].version


def _started(spec: str, uploaded: bool, in_class: bool, rivals: Collection[Path]) -> tuple[Program, Fence]:
    """The bot with the files that it is run from, their imports, and those that its manifest lists."""
    if BotKind.of(spec) is BotKind.COMMAND:
        _, folder, _, *words = shlex.split(spec)
        fence = Fence(Path(folder), rivals=rivals)
        return _command(words, Path(folder), fence), fence
    path = Path(spec)
    fence = Fence(path, in_class, rivals)
    if os.path.isdir(path):
        path = main_file(path) or path / "main.py"
    return _file(path, fence, uploaded), fence


def _file(path: Path, fence: Fence, uploaded: bool) -> Program:
    if not os.path.isfile(path):
        raise InputError(f"{path}: there is no such file")
    fence.start(path)
    if path.suffix.lower() == ".toml":
        return _described(path, fence, uploaded)
    if source(path).executable and not (is_python(path) and source(path).acts):
        return _command([str(path)], path.parent, fence)
    if is_python(path):
        return _script(path, fence)
    if source(path).shebang or path.suffix.lower() == ".sh":
        return _command([str(path)], path.parent, fence)  # If it only lacks the right to run, this says so.
    how = f"java {path.name}" if path.suffix == ".java" else "COMMAND"
    how = f"node {path.name}" if path.suffix in (".js", ".mjs", ".cjs") else how
    raise InputError(
        f"{path}: is not a Python file, a manifest or an executable; "
        f"give the command that runs it, as in 'exec:{how}'"
    )


def covering(program: Program, files: Iterable[Path], folder: Path) -> Program:
    """The program with these files too. If it has them all already, the version stays."""
    had = set(program.files)
    if not (more := [file for file in dict.fromkeys(files) if file not in had]):
        return program
    check_size([*had, *more], folder)
    names = [os.path.relpath(file, folder).replace(os.sep, "/") for file in more]
    return program._replace(
        version=version_of([program.version, *names], more), files=(*program.files, *more)
    )


def _manifest(program: Program) -> Path | None:
    return next((entry for entry in program.entries[:1] if entry.suffix.lower() == ".toml"), None)


def _lists_files(program: Program) -> bool:
    path = _manifest(program)
    return bool(path and read_manifest(path).files)


def _loaded(program: Program, uploaded: bool) -> list[Path]:
    """The code that it loads and that is not source: classes, compiled modules and Node's packages."""
    root = program.script.parent if program.script else program.folder
    return [
        *class_files(program.command, program.folder),
        *(module for file in program.files if is_python(file) for module in extension_files(file, root)),
        *(found for file in program.files if not uploaded for found in node_files(file)),
    ]


def _named(program: Program, fence: Fence) -> list[Path]:
    """The files that its command or its code names. Any that is code brings what it imports and names."""
    files, seen = list(program.files), {*program.files, *program.entries}

    def take(names: Iterable[Path]) -> None:
        for file in names:
            if file not in seen and fence.names(file):
                new = [each for each in with_imports(file, may_have=fence.imports) if each not in seen]
                files.extend(new)
                seen.update(new)

    take(named_in_command(program.command, program.folder))
    for file in files:
        check_size([file], program.folder)
        take(named_in_code(file, program.folder))
    return files


def main_file(folder: Path) -> Path | None:
    """What makes a folder one bot's own."""
    patterns = ("[bB][oO][tT].[tT][oO][mM][lL]", "[bB][oO][tT].[pP][yY]")
    return next(
        (file for pattern in patterns for file in sorted(folder.glob(pattern)) if os.path.isfile(file)), None
    )


def _remote(address: str) -> Program:
    found = _ADDRESS.fullmatch(address)
    if not found or not 0 < int(found[1]) < 65536:
        raise InputError(f"a remote bot's address is HOST:PORT, not {quoted(address)}")
    return Program(version_of(["grpc", address], []), address=address)


def _script(path: Path, fence: Fence, interpreter: Path | None = None) -> Program:
    files = tuple(with_imports(fence.start(path), may_have=fence.imports))
    version = version_of(["python"], files)
    return Program(version, path.parent, script=path, interpreter=interpreter, entries=(path,), files=files)


def _executable(word: str, folder: Path, uploaded: bool = False) -> Path:
    if "/" not in word and "\\" not in word:
        if uploaded:
            return Path(word)
        if found := on_path(word):
            return found
        is_own = os.path.isfile(program_file(folder / word))
        hint = f"; for the file in {folder}, write ./{word}" if is_own else ""
        raise InputError(f"the program {quoted(word)} is not on PATH{hint}")
    path = program_file(typed_path(word, folder))
    if not os.path.isfile(path):
        raise InputError(f"{path}: there is no such program")
    if not os.access(path, os.X_OK):
        raise InputError(f"{path}: is not executable; chmod +x makes it so")
    return path


def _command(words: Sequence[str], folder: Path, fence: Fence, uploaded: bool = False) -> Program:
    """A bot run by a command, with those of its arguments that look like code."""
    if not words or "\0" in "".join(words):
        raise InputError("the command is empty" if not words else "the command has a NUL character")
    program = _executable(words[0], folder, uploaded)
    command, settings = [str(program)], []
    entries: list[Path] = []
    files: list[Path] = []
    for place, word in enumerate(words[1:], 1):
        path = typed_path(word, folder)
        if os.path.isfile(path) and (SCRIPT.search(word) or source(path).shebang):
            word = str(path)
            entries.append(path)
            files += with_imports(fence.start(path), may_have=fence.imports)
        elif words[place - 1] == "-m":
            for module in module_files(f"{word}.__main__", folder):
                entries.append(module)
                files += with_imports(fence.start(module), folder, fence.imports)
        command.append(word)
        settings.append("FILE" if path in entries else word)
    interpreter: Path | None = program
    # An installed program, such as node, differs from host to host, so only its name counts.
    is_by_name = words[0].lower() in (program.name.lower(), program_name(program).lower())
    if is_by_name or _is_installed(program, folder, bool(entries)):
        fence.interpreter(program)
        settings.insert(0, program_name(program))
    else:
        interpreter = shebang_interpreter(program)
        entries.insert(0, program)
        files[:0] = with_imports(fence.start(program), may_have=fence.imports)
    version = version_of(["exec", *settings], files)
    return Program(
        version=version,
        folder=folder,
        command=tuple(command),
        interpreter=interpreter,
        entries=tuple(entries),
        files=tuple(files),
    )


def _is_installed(program: Path, folder: Path, runs_script: bool) -> bool:
    """Whether a program that is named by its path is installed software, and not the author's own build."""
    if program.suffix.lower() == ".exe" and _INTERPRETER.fullmatch(program_name(program)):
        return runs_script  # Windows has no one folder for programs.
    if program.parent.name != "bin":
        return False
    if is_environment(program.parent.parent):
        return True
    is_on_path = str(program.parent) in os.get_exec_path() and not program.is_relative_to(folder)
    has_library = _INTERPRETER.fullmatch(program.name) and os.path.isdir(program.parent.parent / "lib")
    return runs_script and bool(is_on_path or has_library)


def shebang_interpreter(script: Path, uploaded: bool = False) -> Path | None:
    """An uploaded script gets only what is on PATH, since a sandbox shows its interpreter's folder."""
    words = [word for word in source(script).shebang.split() if Path(word).name != "env" and word[0] != "-"]
    return on_path(Path(words[0]).name if uploaded else words[0]) if words else None


def _described(path: Path, fence: Fence, uploaded: bool) -> Program:
    manifest, folder = read_manifest(path), path.parent
    with prefixed(f"{path}: "):
        if manifest.address:
            program = _remote(manifest.address)
        elif manifest.command and manifest.build:  # The build may make what the command names.
            program = Program(version_of(["exec", *manifest.command], []), command=manifest.command)
        elif manifest.command:
            program = _command(manifest.command, folder, fence, uploaded)
        else:
            interpreter = _executable(manifest.python, folder, uploaded) if manifest.python else None
            if not os.path.isfile(script := typed_path(manifest.script, folder)):
                raise InputError(f"there is no file {quoted(manifest.script)}")
            if interpreter:
                fence.interpreter(interpreter)
            program = _script(script, fence, interpreter)
        extras = [_own_path(name, folder) for name in manifest.files]
    contents = [file for extra in extras for file in files_under(extra) if fence.lists(file)]
    check_size(contents, path)
    settings = [program.version, manifest.python, manifest.revision]
    if any(additions := (manifest.build, manifest.params, manifest.env)):
        settings.append(json.dumps(additions))
    program = program._replace(
        version=version_of(settings, contents),
        folder=folder,
        entries=(path, *program.entries),
        files=tuple(dict.fromkeys([*program.files, *contents])),
        build=manifest.build,
        params=manifest.params,
        environment=manifest.env,
    )
    if not manifest.build:
        return program
    named = (typed_path(word, folder) for word in (*manifest.build, *manifest.command))
    sources = [file for file in named if file.is_relative_to(folder) and os.path.isfile(file)]
    return covering(program, filter(fence.lists, sources if extras else folder_files(folder)), folder)


def _own_path(name: str, folder: Path) -> Path:
    path = typed_path(name, folder)
    if not path.is_relative_to(folder):
        raise InputError(f"{quoted(name)} is outside the manifest's folder")
    if not (os.path.isfile(path) or os.path.isdir(path)):
        raise InputError(f"there is no file {quoted(name)}")
    return path
