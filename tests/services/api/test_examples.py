"""The notebook, the tuning example and the guides, run as their readers would."""

import os
import re
import runpy
import sys

import nbclient
import nbformat
import pytest

import showring
import showring_engine
from showring.bots.kits import kit_files
from tests.services.referee.arena import ROOT
from tests.type_checks import assert_well_typed

pytestmark = pytest.mark.slow
NOTEBOOK = ROOT / "examples" / "workbench.ipynb"
GUIDES = ("python", "stronger-bot")


def code_of(page):
    return "\n".join(
        re.findall(r"```python\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(), re.DOTALL)
    )


def test_the_notebook_goes_from_a_function_to_a_replay_a_tournament_and_a_duel(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(NOTEBOOK, 4)
    assert not re.search(r"\._|(from|import) showring\.", "".join(cell.source for cell in notebook.cells))
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=240, startup_timeout=240)
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    replay, table, frame, duel = (output["text/html"] for output in outputs if "text/html" in output)
    assert replay.startswith("<iframe")
    assert "<td>careful</td>" in table and "60 matches on 10 deals" in table
    assert 'class="dataframe"' in frame and "<td>rash</td>" in frame
    assert "act is better than act-2" in duel


@pytest.mark.parametrize("page", GUIDES)
def test_a_guides_code_runs(page, tmp_path, monkeypatch):
    stops, names = [], {}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "breakpointhook", lambda: stops.append(sys._getframe(1).f_code.co_name))
    exec(code_of(page), names)
    if page == "stronger-bot":
        assert (stops, names["result"].duel.verdict) == (["watched"], "better")
    else:
        assert names["table"].standings[-1].bot == "rash"


def test_optuna_finds_better_parameters_than_the_first_guess(capsys):
    runpy.run_path(str(ROOT / "examples" / "tune.py"))["main"](trials=6, deals=2)
    assert capsys.readouterr().out.splitlines()[-1] == "better"


def test_every_example_passes_strict_mypy(tmp_path):
    """Outside the checkout, so with none of our settings, and with Showring as an installed package."""
    installed, tmp_path = tmp_path / "installed", tmp_path / "examples"
    installed.mkdir(), tmp_path.mkdir()
    for package in (showring, showring_engine):  # mypy cannot follow an editable install's import hook.
        (installed / package.__name__).symlink_to(package.__path__[0])
    cells = (cell.source for cell in nbformat.read(NOTEBOOK, 4).cells if cell.cell_type == "code")
    files = {"the_notebook.py": "\n".join(cells)}
    files |= {f"{page.replace('-', '_')}_guide.py": code_of(page) for page in GUIDES}
    files |= {name: text for name, text in kit_files("fetch", "python").items() if name.endswith(".py")}
    for starter in (ROOT / "services" / "showring" / "kits" / "python").glob("[!t]*.py"):
        files[f"kit_{starter.name.replace('-', '_')}"] = starter.read_text()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    examples = [
        file for file in (ROOT / "examples").rglob("*.py") if not {"node_modules", "build"} & {*file.parts}
    ]
    assert len(examples) >= 4
    assert_well_typed(*files, *examples, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(installed)})
