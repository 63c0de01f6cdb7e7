"""Which tests need another program, and so are left out of `make check`, and which may run at once."""

import os
import subprocess
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
PROGRAMS = {
    *("redis-server", "initdb", "postgres", "nginx", "prometheus", "promtool", "docker-compose"),
    *("node", "npm", "grpcurl", "openssl", "wget", "git", "java", "javac", "c++"),
}
_may_start_programs = True
_start = subprocess.Popen.__init__


@pytest.fixture(scope="session")
def programs():
    """A fixture that starts another program asks for this one, which marks every test that uses it."""


def _needs_programs(item):
    chosen = item.callspec.params if hasattr(item, "callspec") else {}
    return (
        item.path.is_relative_to(TESTS / "system")
        or "programs" in item.fixturenames
        or any(isinstance(value, str) and value == "postgres" for value in chosen.values())
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a process, for their fixtures. All heavy files share one, so they take turns.

    Files with slow tests go first, so that the quick ones are left to keep every process busy to the end.
    """
    for item in items:
        if _needs_programs(item):
            item.add_marker("programs")
        group = "heavy" if item.get_closest_marker("heavy") else item.path.relative_to(TESTS).as_posix()
        item.add_marker(pytest.mark.xdist_group(group))
    slow = {item.path for item in items if any(map(item.get_closest_marker, ("slow", "programs")))}
    items.sort(key=lambda item: (not item.get_closest_marker("heavy"), item.path not in slow))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    global _may_start_programs
    _may_start_programs = bool(item.get_closest_marker("programs"))


def _start_if_marked(process, args, *more, **options):
    """This keeps the marker true on machines that have every program."""
    if not _may_start_programs:
        words = list(args) if isinstance(args, list | tuple) else [args]
        name = os.path.basename(os.fsdecode(options.get("executable") or words[0]))
        if words[1:4] == ["-m", "showring", "up"]:
            name = "redis-server"
        if name in PROGRAMS:
            pytest.fail(
                f"this starts {name}: mark the test `programs`, or give its fixture the `programs` fixture"
            )
    _start(process, args, *more, **options)


def pytest_configure():
    subprocess.Popen.__init__ = _start_if_marked  # An audit hook would be called for every `id` too.
