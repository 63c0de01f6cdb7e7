"""A package: a bot's files and the way to run them, with no tie to where they lay."""

import json
import os
import threading
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self

from cachetools import FIFOCache

from showring.bots.parameters import Params
from showring.bots.program_names import on_path, program_name
from showring.bots.programs import Program
from showring.bots.sources import until_changed
from showring.limits import BOT_PIECE_BYTES, BOTS
from showring_engine.errors import InputError, os_errors_as

FORMAT = 2


class File(NamedTuple):
    path: str
    executable: bool
    pieces: list[str]
    """The digests of its content, in order."""
    private: bool = False
    """Whether no sandbox shows it. Only format 1 has such files, which are other bots'."""


class Package(NamedTuple):
    """Paths start from the root, the innermost folder that holds the whole bot."""

    files: list[File]
    folder: str
    script: str
    command: list[str]
    own_words: list[int]
    """The places in `command` of the paths that start from the root."""
    interpreter: str
    address: str
    build: list[str]
    params: Params
    environment: dict[str, str]
    uploaded: bool

    @property
    def description(self) -> str:
        return json.dumps({"format": FORMAT, **self._asdict()})

    @property
    def pieces(self) -> set[str]:
        return {piece for file in self.files for piece in file.pieces}

    @classmethod
    def read(cls, description: str) -> Self:
        fields = json.loads(description)
        if (format := fields.pop("format")) > FORMAT:
            raise InputError("it was stored by a newer Showring; upgrade this one")
        if format == 1:
            del fields["origin"], fields["needs_folder"]
            fields["files"] = [[*file[:3], file[4]] for file in fields["files"]]
        return cls(**fields | {"files": [File(*file) for file in fields["files"]]})


def is_partial(description: str) -> bool:
    """Whether it is a package of format 1 whose bot could also read the files beside its original."""
    return bool(json.loads(description).get("origin"))


def digest_of(content: bytes) -> str:
    return sha256(content).hexdigest()


class Packed:
    """A bot on this host, described as a package, and the `PackageSource` of just that one."""

    def __init__(self, program: Program) -> None:
        """Raises `InputError` if a file cannot be read."""
        self.program = program
        paths = sorted(set(program.files), key=lambda path: path.parts)
        self.root = root = Path(os.path.commonpath([program.folder, *(path.parent for path in paths)]))
        places = {str(path): path.relative_to(root).as_posix() for path in paths}
        files = [File(places[str(path)], os.access(path, os.X_OK), _pieces(path)) for path in paths]
        command = [places.get(word, word) for word in program.command]
        if command and program.command[0] not in places:
            command[0] = _portable(command[0])
        self.contents = Package(
            files=files,
            folder=program.folder.relative_to(root).as_posix(),
            script=places[str(program.script)] if program.script else "",
            command=command,
            own_words=[place for place, word in enumerate(program.command) if word in places],
            interpreter=_portable(str(program.interpreter)) if program.script and program.interpreter else "",
            address=program.address,
            build=list(program.build),
            params=dict(program.params),
            environment=dict(program.environment),
            uploaded=program.uploaded,
        )
        self.digest = digest_of(self.contents.description.encode())
        self._places = {
            piece: (root / file.path, number) for file in files for number, piece in enumerate(file.pieces)
        }

    def package(self, digest: str) -> str:
        return self.contents.description

    def piece(self, digest: str) -> bytes:
        path, number = self._places[digest]
        with os_errors_as(f"{path}: cannot be read"), path.open("rb") as file:
            file.seek(number * BOT_PIECE_BYTES)
            content = file.read(BOT_PIECE_BYTES)
        if digest_of(content) != digest:
            raise InputError(f"{path}: changed while it was being read; try again")
        return content


_entered = FIFOCache[str, Packed](4 * BOTS)
_entering = threading.Lock()


def remember(packed: Packed) -> str:
    """Keep a bot that this process has entered, for whoever stores or plays it. Gives its digest."""
    with _entering:
        _entered[packed.digest] = packed
    return packed.digest


def entered(digest: str) -> Packed | None:
    """The files of an entrant's package, if this process collected them."""
    return _entered.get(digest)


def is_unchanged(path: Path, file: File) -> bool:
    return os.path.isfile(path) and _pieces(path) == file.pieces


@until_changed
def _pieces(path: Path) -> list[str]:
    with path.open("rb") as file:
        return [digest_of(piece) for piece in iter(lambda: file.read(BOT_PIECE_BYTES), b"")]


def _portable(program: str) -> str:
    """The name alone of a program on PATH, since each host has its own."""
    name = program_name(program)
    return name if on_path(name) == Path(program) else program
