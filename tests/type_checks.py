"""Strict mypy as a user runs it: outside the checkout, and so with none of our settings."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

LINTERS_CACHE = Path(__file__).parents[1] / ".mypy_cache"


def assert_well_typed(*arguments, **options):
    """It starts from a copy of what `make lint` learnt, since the libraries alone would take it a minute."""
    with tempfile.TemporaryDirectory() as cache:
        if LINTERS_CACHE.is_dir():
            shutil.copytree(LINTERS_CACHE, cache, dirs_exist_ok=True)
        command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", cache, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
