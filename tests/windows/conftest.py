"""Showring on a Windows Python, under Wine. `make windows` runs these tests, and `make test` does not."""

import subprocess

import pytest

from tests.windows import wine


@pytest.fixture(scope="session", autouse=True)
def wine_server(programs):
    """Wine stays up throughout, so that no test passes because Wine ended a process on its way out."""
    assert (wine.SCRIPTS / "showring.exe").exists(), "run `make windows`"
    options = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL) | {"env": wine.environment()}
    subprocess.run(["wineserver", "--wait"], timeout=60, **options)
    subprocess.run(["wineserver", "--persistent"], check=True, **options)
    try:
        subprocess.run(["wine", "wineboot"], check=True, **options)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], **options)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder whose name is as awkward as a person's own, with a cache of its own."""
    (folder := tmp_path / "Zoë's bots").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "Zoë's cache"))
    return folder
