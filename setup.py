"""Compile the engine's hot modules with mypyc. Without a C compiler, the same source runs interpreted."""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup

ENGINE = Path("engine/showring_engine")
CORE = ["chance.py", "game.py", "playout.py", "training.py"]
COLD = {"__init__.py", "board.py", "components.py", "dealer.py", "pickling.py", "schema.py"}
C_FLAGS = [
    "-ffp-contract=off",  # Fused arithmetic rounds differently, and bots must play as they do interpreted.
    "-fvisibility=hidden",  # Lets the C compiler inline one of our functions into another.
    "-finline-limit=600",  # mypyc's error paths make small functions look too big to inline.
    "-fno-plt",
    "-Wno-misleading-indentation",  # Looking for it in mypyc's long file takes GCC a fifth of its time.
    "-Wno-error",  # A newer compiler's new warning must not fail an install.
]


def hot_modules() -> list[str]:
    """The core, the bots, and each folder that holds a game's rules."""
    games = [components.parent for components in ENGINE.glob("*/components.toml")]
    found = [path for folder in [ENGINE / "bots", *games] for path in folder.rglob("*.py")]
    return sorted(str(path) for path in [*(ENGINE / name for name in CORE), *found] if path.name not in COLD)


def can_compile() -> bool:
    """Build a trivial extension, which takes a compiler, a linker and Python's headers."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nint probe(void) { return 0; }\n")
        probe = Extension("probe", [str(source)], extra_compile_args=C_FLAGS)
        build = Distribution({"ext_modules": [probe]}).get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        try:
            build.ensure_finalized()
            build.run()
        except Exception:
            return False
    return True


def extensions() -> list[Extension]:
    if {"egg_info", "dist_info", "sdist"} & set(sys.argv[1:2]):
        return []  # These only describe the package, and an install runs several of them.
    if os.environ.get("SHOWRING_COMPILE", "").strip().lower() in {"0", "false", "no", "off"}:
        return interpreted("SHOWRING_COMPILE turns compiling off")
    if not can_compile():
        return interpreted("no working C compiler, or no Python headers, were found")
    from mypyc.build import mypycify

    effort = os.environ.get("MYPYC_OPT_LEVEL", "3")  # 0 builds sooner and runs slower.
    compiled: list[Extension] = mypycify(
        hot_modules(), group_name="showring_engine.native", opt_level=effort, debug_level="0"
    )
    for extension in compiled:
        extension.extra_compile_args = [*extension.extra_compile_args, *C_FLAGS]
    return compiled


def interpreted(reason: str) -> list[Extension]:
    print(f"Showring's engine will run interpreted, which is slower: {reason}.", file=sys.stderr)
    # What an earlier build left behind would be imported, or packed, in place of the source.
    built = ENGINE.rglob("*.so") if "editable_wheel" in sys.argv else Path("build").glob("lib*/**/*.so")
    for stale in list(built):
        stale.unlink()
    return []


setup(ext_modules=extensions())
