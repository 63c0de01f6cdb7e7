"""Flags that are declared as a group reach every command that takes the group."""

import pytest
from typer.testing import CliRunner

from showring.cli.main import app

LIMITS = {"--move-time", "--time-bank", "--startup-time", "--memory-mb", "--cores", "--helpers"}


@pytest.mark.parametrize("command", ["run", "duel", "check-bot", "league create"])
def test_the_help_lists_each_flag_of_a_group(command):
    words = set(CliRunner().invoke(app, [*command.split(), "--help"]).output.split())
    assert words >= LIMITS | {"--data", "--server", "--json"}
    assert ("--no-sandbox" in words) == (command != "league create")


@pytest.mark.parametrize(
    "command",
    ["run fetch greedy random", "duel fetch greedy random", "resume cup", "standings", "league show x"],
)
def test_a_spreadsheet_that_cannot_be_written_is_refused_before_any_work(command, tmp_path):
    flags = ["--csv", str(tmp_path / "missing" / "out.csv"), "--data", str(tmp_path / "data")]
    assert "cannot be written" in str(CliRunner().invoke(app, [*command.split(), *flags]).exception)
    assert not (tmp_path / "data").exists()
