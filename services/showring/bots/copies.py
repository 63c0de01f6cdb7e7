"""This host's copies of stored bots: a bounded cache on disk, which all its processes share.

Each copy is a folder. A process that uses one holds a shared lock on it, and only an unlocked one is evicted.
"""

import os
import secrets
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from showring.bots.packages import File, Package, is_unchanged
from showring.bots.program_names import on_path, program_file
from showring.bots.programs import Program, shebang_interpreter
from showring.bots.sources import is_python
from showring.errors import CannotPlay
from showring.limits import BOT_CACHE_BYTES
from showring.tournaments.bot_store import PackageSource

if sys.platform == "win32":
    from showring.processes import windows
else:
    import fcntl

_LEAST_WEIGHT = 256 << 10
"""What even the smallest copy counts as, which bounds their number too."""


class NotInstalled(CannotPlay):
    """This host lacks a program that a bot names."""


def cache_folder() -> Path:
    """The account's cache, or a temporary folder where its home cannot be written."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "showring", "bots")
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        folder = Path(tempfile.gettempdir(), f"showring-bots-{os.getuid()}")
        folder.mkdir(0o700, exist_ok=True)
        if folder.lstat().st_uid != os.getuid():
            raise CannotPlay(f"{folder} belongs to another account; set XDG_CACHE_HOME to a folder of yours")
    return folder.resolve()


class Copy:
    """A package, unpacked. It stays on disk for at least as long as this object lives."""

    def __init__(self, digest: str, source: PackageSource | None, sandbox: bool) -> None:
        """With no source, it must be in the cache. A copy for the sandbox is never run outside it."""
        self.home = cache_folder() / (digest[:24] + "-sandbox" * sandbox)
        self.root = self.home / "files"
        weakref.finalize(self, os.close, _hold(self.home))
        described = self.home / "description"
        with self.locked("unpacking"):
            fresh = not described.exists()
            if fresh and not source:
                raise CannotPlay("its copy was removed from this host's cache")
            self.package = Package.read(source.package(digest) if fresh and source else described.read_text())
            self.sandbox = sandbox or self.package.uploaded
            self._files = [file for file in self.package.files if not (file.private and self.sandbox)]
            (self.root / self.package.folder).mkdir(parents=True, exist_ok=True)
            for file in self._files:
                path = self.root / file.path
                if source and not is_unchanged(path, file):
                    _write(path, file, source)
            if fresh:
                (draft := self.home / "draft").write_text(self.package.description)
                draft.replace(described)
                self.weigh()

    @contextmanager
    def locked(self, job: str) -> Iterator[None]:
        """One process at a time does this job."""
        with (self.home / f"{job}.lock").open("a") as lock:
            if sys.platform == "win32":
                windows.lock(lock.fileno())
            else:
                fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def weigh(self) -> None:
        """Note its size, and make room for it by evicting the copies that have lain unused the longest."""
        (self.home / "bytes").write_text(str(bytes_under(self.home)))
        room = BOT_CACHE_BYTES
        for _, weight, home in sorted(_weights(self.home.parent), reverse=True):
            if (room := room - weight) < 0:
                _evict(home)

    def program(self, root: Path) -> Program:
        """The bot as it runs from `root`, which is this copy's own or that of its build."""
        package = self.package
        folder = root / package.folder
        command = [str(root / w) if at in package.own_words else w for at, w in enumerate(package.command)]
        interpreter = installed(package.interpreter, folder) if package.interpreter else None
        if command:
            command[0], interpreter = self.runner(command[0], folder)
        paths = (root / file.path for file in self._files)
        return Program(
            version="",
            folder=folder,
            script=root / package.script if package.script else None,
            command=tuple(command),
            address=package.address,
            interpreter=interpreter,
            files=(root, *(path for path in paths if is_python(path) and is_plain_file(path, root))),
            params=package.params,
            environment=package.environment,
            uploaded=package.uploaded,
            copy=root,
        )

    def runner(self, word: str, folder: Path) -> tuple[str, Path | None]:
        """A command's first word as a path, and the installed program that it needs."""
        path = program_file(Path(os.path.normpath(folder / word)))
        if os.path.dirname(word) and path.is_relative_to(self.home):
            readable = is_plain_file(path, self.home)
            return str(path), shebang_interpreter(path, self.package.uploaded) if readable else None
        found = installed(word, folder)
        return str(found), found


def installed(word: str, folder: Path) -> Path:
    """A program that is not the bot's own, so that its absence is the host's fault."""
    if found := on_path(str(folder / word) if os.path.dirname(word) else word):
        return found
    raise NotInstalled(f"it needs the program {word}, which this host lacks; install it")


def is_plain_file(path: Path, root: Path) -> bool:
    """A build can leave a pipe, or a link to anywhere, in a file's place."""
    return os.path.isfile(path) and path.resolve().is_relative_to(root)


def bytes_under(top: Path) -> int:
    """The room that a folder takes, in which each entry is at least a block. Links are not followed."""
    total = 0
    for folder, folders, names in os.walk(top):
        for name in (*folders, *names):
            with suppress(OSError):
                total += max(os.lstat(os.path.join(folder, name)).st_size, 4096)
    return total


def remove_tree(top: Path) -> None:
    """Remove a folder, even if a bot has taken the rights to parts of it away."""
    with suppress(OSError):
        top.chmod(0o700)
    for folder, folders, _ in os.walk(top):
        for path in (Path(folder, name) for name in folders):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(0o700)
    shutil.rmtree(top, ignore_errors=True)


def _write(path: Path, file: File, source: PackageSource) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".showring-draft")
    with draft.open("wb") as stream:
        stream.writelines(map(source.piece, file.pieces))
    draft.chmod(0o700 if file.executable else 0o600)
    draft.replace(path)


def _hold(home: Path) -> int:
    """A descriptor with a shared lock on the folder, which is made if need be."""
    while True:
        home.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):  # It was evicted just then.
            if sys.platform == "win32":
                held = windows.hold_folder(home)
            else:
                held = os.open(home, os.O_RDONLY)
                fcntl.flock(held, fcntl.LOCK_SH)
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(held), home.stat()):
                    os.utime(home)
                    return held
            os.close(held)


def _weights(cache: Path) -> Iterator[tuple[float, int, Path]]:
    for home in cache.iterdir():
        weight = _LEAST_WEIGHT
        with suppress(OSError, ValueError):
            weight = max(weight, int((home / "bytes").read_text()))
        with suppress(FileNotFoundError):
            yield home.stat().st_mtime, weight, home


def _evict(home: Path) -> None:
    evicted = home.with_name(f"evicted-{secrets.token_hex(8)}")
    if sys.platform == "win32":
        with suppress(PermissionError, FileNotFoundError):  # A folder that is held cannot be renamed.
            remove_tree(home.rename(evicted))
        return
    with suppress(BlockingIOError, FileNotFoundError):
        held = os.open(home, os.O_RDONLY)
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.path.samestat(os.fstat(held), home.stat()):
                remove_tree(home.rename(evicted))
        finally:
            os.close(held)
