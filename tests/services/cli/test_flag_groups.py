"""Flags that are declared as a group reach every command that takes the group."""

import pytest
from typer import BadParameter, Context
from typer.main import get_command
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


def test_every_flag_reads_any_value_as_typer_itself_does(tmp_path):
    def answer(read, *arguments):
        try:
            return repr(read(*arguments))
        except BadParameter as error:
            return error.format_message()

    root = get_command(app)
    context = Context(root)
    commands = [root.resolve_command(context, [name])[1] for name in root.commands]
    commands += [inner for command in commands for inner in getattr(command, "commands", {}).values()]
    texts = ["", " a ", "é", "\udcff", "0", "007", "-1", "1.5", "٣", "9" * 30, __file__, str(tmp_path), "a/b"]
    flags = [flag for command in commands for flag in command.params]
    assert len(flags) > 200
    for flag in flags:
        many = flag.multiple or flag.nargs < 0
        for value in [flag.default, *([(), *([text] for text in texts)] if many else texts)]:
            by_typer = answer(type(flag).process_value, flag, context, value)
            assert answer(flag.process_value, context, value) == by_typer, (flag.name, value)
