"""The sandbox: whether this host has one, and which files it shows a bot.

It is Landlock (landlock.py) and a filter of system calls (seccomp.py). Neither needs a package, root or a
namespace.
"""

import json
import os
import site
import socket
import sys
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from showring.referee.process.bot_process import OutputClosed, TimedOut
from showring.referee.process.launch import Access, Launch
from showring.referee.process.scratch import SCRATCH_PARENT
from showring.referee.process.starting import start_process
from showring_engine.errors import InputError

if sys.platform != "win32":
    from showring.referee.process import landlock
    from showring.referee.process.system_calls import MACHINES

_SYSTEM = (
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
    "/dev/zero", "/dev/random", "/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu",
)  # fmt: skip
_SETTINGS = (
    "ld.so.*", "localtime", "timezone", "passwd", "group", "hosts", "nsswitch.conf", "mime.types", "fonts",
    "ssl/openssl.cnf", "pki/tls/openssl.cnf", "crypto-policies", "java*", "python*", "perl", "mono", "R",
)  # fmt: skip
"""What runtimes read in /etc. Many of them stop at a file that is there and cannot be read."""
_INSTALLED = ("bin", "lib", "lib64", "libexec", "include", "*-linux-gnu", "pyvenv.cfg")
_ALSO_INSTALLED = {"java": ("conf",), "javac": ("conf",), "go": ("src", "pkg", "go.env", "VERSION")}
_CANARY_SECONDS = 60.0


def require_sandbox() -> None:
    """Raise `InputError`, with the reason, where bots cannot be sandboxed."""
    if sys.platform != "linux" or os.uname().machine not in MACHINES or sys.maxsize < 1 << 32:
        raise InputError("the sandbox needs 64-bit Linux, on x86 or ARM")
    try:
        version = landlock.version()
    except OSError as error:
        raise InputError(
            f"the sandbox needs Landlock, and this host refuses it ({error.strerror}). "
            "It comes with Linux 5.13 or later, where the kernel's `lsm=` setting must not leave it out"
        ) from None
    _prove(version)


def has_sandbox() -> bool:
    try:
        require_sandbox()
    except InputError:
        return False
    return True


@cache
def _prove(version: int) -> None:
    """Run a bot that tries to get out. Only success is remembered."""
    canary = Path(__file__).with_name("canary.py")
    try:
        with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
            Path(folder, "secret").touch()
            listener.bind(address := f"\0{folder[-64:]}")
            listener.listen()
            targets = {"CANARY_TARGETS": json.dumps([f"{folder}/secret", address, os.getpid()])}
            shown = access([canary], [])._replace(landlock=version)
            said = _first_words(Launch((), str(canary), "/", targets, 256, "{}\n", False, 4, 1, shown))
    except OSError as error:
        said = str(error)
    if said != "ready":
        raise InputError(f"the sandbox does not work on this host: {said}")


def _first_words(launch: Launch) -> str:
    process = start_process(launch)
    try:
        answer, _ = process.ask(launch.greeting.encode(), _CANARY_SECONDS)
    except (TimedOut, OutputClosed):
        answer = ""
    finally:
        ending = process.stop()
    return answer or process.take_log().strip() or f"a trial bot {ending or 'was killed'}"


def installation(program: Path) -> Iterator[Path]:
    """What an interpreter needs in order to run, at each place that its links pass through."""
    for _ in range(16):
        if program.parent.name == "bin":
            prefix, also = program.parent.parent, _ALSO_INSTALLED.get(program.name, ())
            # Elsewhere, as in ~/.local, these hold a user's own things.
            of_conda = ("share", "ssl/openssl.cnf") if (prefix / "conda-meta").is_dir() else ()
            for pattern in (*_INSTALLED, *also, *of_conda):
                yield from prefix.glob(pattern)
        else:
            yield program
        if not program.is_symlink():
            return
        program = Path(os.path.normpath(program.parent / program.readlink()))


@cache
def _our_installation() -> set[Path]:
    programs = Path(sys.executable), Path(sys.base_prefix, "bin", "python")
    return {path for program in programs for path in installation(program)}


def our_python(packages: Iterable[str]) -> list[Path]:
    """This interpreter, its libraries, and the named packages, which an editable install keeps elsewhere."""
    paths = list(_our_installation())
    for module in (sys.modules[name] for name in packages):
        paths += map(Path, getattr(module, "__path__", None) or [str(module.__file__)])
    return [*paths, Path(site.getusersitepackages())]


def access(shown: Iterable[Path], hidden: Iterable[Path], writable: Iterable[Path] = ()) -> Access:
    """The system's files and `shown`, less `hidden`. Where paths nest, the inner one decides.

    Landlock can only allow. So a shown folder with something hidden in it may be listed, and the rest of
    what it holds is allowed piece by piece.
    """
    secrets = {path.resolve() for path in (*hidden, Path(SCRATCH_PARENT))}
    around_secrets = {folder for secret in secrets if os.path.exists(secret) for folder in secret.parents}
    wanted = sorted({*_system_files(), *(path.resolve() for path in shown if os.path.exists(path))})
    readable, listable = [], []
    for path in wanted:
        if path in secrets:
            continue
        if path in around_secrets:
            listable.append(str(path))
            wanted += (inner for inner in path.iterdir() if not inner.is_symlink())
        else:
            readable.append(str(path))
    return Access(readable, listable, [str(path.resolve()) for path in writable], landlock.version())


@cache
def _system_files() -> set[Path]:
    settings = [path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)]
    found = {path.resolve() for path in (*map(Path, _SYSTEM), *settings) if os.access(path, os.F_OK)}
    return {path for path in found if found.isdisjoint(path.parents)}
