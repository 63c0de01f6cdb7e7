"""`showring simulate` as a bot's own child, and the kits' classes that wrap it."""

import shutil
from pathlib import Path

import pytest

from showring.bots.kits import LANGUAGES, kit_files
from showring.referee.checkup import check
from showring.referee.seats.lineup import line_up
from showring.tournaments.model import BotLimits
from showring_engine import registry
from showring_engine.setups import make_setup

pytestmark = pytest.mark.slow

SHELL_BOT = r"""#!/bin/bash
coproc showring simulate
ask() { echo "$1" >&"${COPROC[1]}"; read -r answer <&"${COPROC[0]}"; }
read -r hello; ask "$hello"; echo ready
while read -r line; do
    [[ $line == *'"view":'* ]] || continue
    view=${line#*'"view":'}
    seat=${line#*'"seat":'}
    ask '{"type":"sample","seed":"s","seat":'"${seat%%,*}"',"view":'"$view"
    state=${answer##*:}
    ask '{"type":"playout","count":COUNT,"policy":"greedy","state":'"$state"
    ask '{"type":"greedy","state":'"$state"
    echo "$answer" | cut -d'"' -f4
done
"""

# Each walks a whole match through its kit's class, and logs what it finds at the end.
WALKERS = {
    "javascript": """export async function act(turn) {
  const start = await turn.sample(), state = start.clone();
  const refusal = await state.apply('a"\\\\\\n\u00e9').catch((error) => error.message);
  while (state.toAct() !== null) await state.apply(state.legalActions()[0]);
  const { scores, shares } = await state.playout(2, "random");
  const phases = [(await start.view(turn.seat)).phase, (await state.view(0)).phase];
  console.error(...phases, state.scores()[0] === scores[0], state.ranks().length,
    shares[0] + shares[1], refusal);
  return start.greedyAction();
}""",
    "java": """final class Bot { static String act(Turn turn) {
  State start = turn.sample(), state = start.clone();
  String refusal = "";
  try { state.apply("a\\"\\\\\\n\u00e9"); }
  catch (IllegalArgumentException error) { refusal = error.getMessage(); }
  while (state.toAct() >= 0) state.apply(state.legalActions().get(0));
  State.Means means = state.playout(2, "random");
  new java.io.PrintStream(System.err, true, java.nio.charset.StandardCharsets.UTF_8).printf(
    "%s %s %b %d %.0f %s%n", start.view(turn.seat).get("phase").text(), state.view(0).get("phase").text(),
    state.scores()[0] == means.scores()[0], state.ranks().length,
    means.shares()[0] + means.shares()[1], refusal);
  return start.greedyAction();
}}""",
    "cpp": """#include <iostream>
#include "turn.hpp"
std::string act(Turn& turn) {
  State start = turn.sample(), state = start.clone();
  std::string refusal;
  try { state.apply("a\\"\\\\\\n\u00e9"); }
  catch (const std::invalid_argument& error) { refusal = error.what(); }
  while (state.to_act() >= 0) state.apply(state.legal_actions()[0]);
  const Means means = state.playout(2, "random");
  std::cerr << start.view(turn.seat)["phase"].text << ' ' << state.view(0)["phase"].text << ' '
    << std::boolalpha << (state.scores()[0] == means.scores[0]) << ' ' << state.ranks().size() << ' '
    << means.shares[0] + means.shares[1] << ' ' << refusal << '\\n';
  return start.greedy_action();
}""",
}


def checked(bot, game="fetch", rounds=2, repeat=False, **limits):
    limits = BotLimits(**{"move_time": 30, "startup_time": 60, "sandbox": True} | limits)
    setup = make_setup(game, 2, {"max_rounds": rounds} if rounds else {})
    lineup = line_up(setup, [str(bot), "random"], limits, "simulate")
    return check(lineup, 1, repeat=repeat)


def shell_bot(folder, playouts):
    (bot := folder / "ada.sh").write_text(SHELL_BOT.replace("COUNT", str(playouts)))
    bot.chmod(0o755)
    return bot


@pytest.mark.parametrize("sandbox", [True, False])
def test_a_bot_finds_the_command_though_our_path_lacks_it(tmp_path, monkeypatch, sandbox):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    assert checked(shell_bot(tmp_path, 1), sandbox=sandbox, helpers="simple").faults == []


def test_its_time_and_its_memory_are_the_bots(tmp_path):
    bot = shell_bot(tmp_path, 100_000)
    late = checked(bot, "forever-home", 100, move_time=0.1).faults
    assert [fault.reason for fault in late] == ["timeout"] * 2
    large = checked(bot, "forever-home", 100, memory_mb=16).faults
    assert ["more than its 16 MB" in fault.explanation for fault in large] == [True] * 2
    bot.write_text(SHELL_BOT.replace("showring simulate", "cat"))
    small = checked(bot, "forever-home", 100, memory_mb=16).faults
    assert [fault.reason for fault in small] == ["illegal"] * 2


@pytest.mark.programs
@pytest.mark.parametrize("lang", WALKERS)
def test_a_kits_state_class_plays_and_so_does_its_searching_bot(tmp_path, lang):
    (folder := tmp_path / "ada").mkdir()
    for name, text in (kit_files("fetch", lang) | {LANGUAGES[lang].bot_file: WALKERS[lang]}).items():
        (folder / name).write_text(text.replace(" -O2 ", " -O0 "), "utf-8")  # test_init.py optimises.
    walked = checked(folder)
    assert walked.faults == []
    first = walked.log.splitlines()[0]
    assert first.startswith("line over true 2 1 showring simulate: actions[0]: ")
    assert repr('a"\\\né') in first
    searched = checked(f"{folder}:search=true", "forever-home", 8, repeat=True, helpers="simple")
    assert (searched.faults, searched.won, searched.repeats, searched.log) == ([], 2, True, "")


def test_it_loads_a_plug_in_whose_package_is_all_that_the_sandbox_shows(tmp_path, monkeypatch, request):
    """As after `pip install -e`, the package lies among its author's other files."""
    package = tmp_path / "src" / "piglet"
    (info := package / "installed" / "piglet-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: piglet\n")
    (info / "entry_points.txt").write_text("[showring.games]\npig = piglet:GAME\n")
    shutil.copy(Path(__file__).parents[3] / "examples" / "pig" / "showring_pig.py", package / "__init__.py")
    for folder in (package.parent, info.parent):
        monkeypatch.syspath_prepend(folder)
    registry._entry_points.cache_clear()
    request.addfinalizer(registry._entry_points.cache_clear)
    (tmp_path / "bot").mkdir()
    assert checked(shell_bot(tmp_path / "bot", 1), "pig", None).faults == []
