"""What `analyse` tells an author."""

import json
import shlex
from dataclasses import replace

import pytest

from showring.analysis.matches import analyse_record
from showring.analysis.moments import deciding_moments, reasons
from showring.analysis.summary import summarise
from showring.cli.watching.analysis_text import print_analysis
from showring.processes.all_cores import on_all_cores
from showring.records.model import Forfeit
from showring_engine.errors import InputError
from showring_engine.registry import load_game
from showring_engine.setups import make_setup
from tests.services import made
from tests.system.stack import showring, showring_json


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    run = ("run", "fetch", "ada=random", "greedy", "--deals", 2, "--seed", "x", "-o", "max_rounds=6")
    showring(*run, "--jobs", 1, "--data", folder)
    return folder


@pytest.mark.slow
def test_a_bots_sums_are_those_of_its_matches_and_its_worst_moment_opens(data, tmp_path):
    (file := tmp_path / "cup.jsonl").write_text(showring("export", "--data", data).stdout)
    matches = list(map(json.loads, showring("analyze", file, "--json").stdout.splitlines()))
    own = [at for one in matches for at in one["steps"] if one["seats"][at["seat"]]["bot"] == "ada"]
    summary = showring_json("analyse", "--bot", "Ada", "--jobs", 2, "--data", data)
    assert summary["matches"] == len(matches) == 4
    assert summary["mistakes"] == sum(step["mistake"] for step in own) > 0
    assert {kind["kind"] for kind in summary["kinds"]} >= {"shift", "rotate"}
    worst = summary["worst"][0]
    assert (worst["declined_win"], worst["loss"]) == max((at["declined_win"], at["loss"]) for at in own)
    assert f"(ada) played: {worst['action']}" in showring(*shlex.split(worst["command"])[1:]).stdout
    told = showring("analyse", worst["match"][:8], "--data", data).stdout
    assert f'Step {worst["step"]}: ada played "{worst["action"]}", but "{worst["best"]}"' in told
    assert "or else --bot" in showring("analyse", "--data", data, status=2).stderr


def test_a_forfeit_is_the_reason_and_its_log_is_shown(capsys):
    record = made.forfeited()
    print_analysis(analyse_record(record), record, "showring replay f")
    told = capsys.readouterr().out
    assert "ada lost because it gave an illegal action" in told
    assert "answered: fly" in told and "| Zoë's log" in told and "played the seat out" not in told


def test_a_summary_weighs_each_decision_by_the_chances_of_its_own_seat():
    analysis = analyse_record(
        made.records(("a=random", "b=random"), make_setup("fetch", 2, {"max_rounds": 2}), deals=1)[0]
    )
    steps = [replace(step, chances=[0.5, 0.1], loss=0.09) for step in analysis.steps]
    found = [summarise(seat.bot, [replace(analysis, steps=steps)]) for seat in analysis.seats]
    assert [summary.loss_per_decision for summary in found] == pytest.approx([0.09, 0.25])
    assert found[1].kinds[0].loss_per_decision > 0.09


def test_a_stand_ins_play_is_not_charged_to_the_bot(monkeypatch):
    monkeypatch.setattr("showring.analysis.matches.require_same_rules", bool)  # The forfeit is made up.
    bots, setup = ("a=random", "b=random", "c=random"), make_setup("fetch", 3, {"max_rounds": 4})
    record = made.records(bots, setup, deals=1)[0]
    seat = next(step.seat for step in analyse_record(record).steps if step.mistake)
    record = made.resealed(record, forfeits=(Forfeit(seat, 0, "startup"),))
    analysis, name = analyse_record(record), record.outcome.players[seat].name
    assert all(step.stand_in == (step.seat == seat) for step in analysis.steps)
    assert (analysis.seats[seat].mistakes, analysis.seats[seat].loss) == (0, 0)
    summary = summarise(name, [analysis])
    assert (summary.decisions, summary.worst, summary.forfeits) == (0, [], {"startup": 1})
    assert any("played the seat out" in each.sentence for each in deciding_moments(analysis, record.outcome))


@pytest.mark.parametrize(
    ("loss", "luck", "words"),
    [
        (0.4, -0.1, "mainly by its play"),
        (0.1, -0.4, "mainly by luck"),
        (0, 0.1, "nothing much"),
        (0.04, 0.1, "no worse than the rest"),
    ],
)
def test_the_reason_is_the_larger_of_worse_play_and_bad_luck(loss, luck, words):
    record = made.forfeited()
    analysis = analyse_record(record)
    loser = replace(analysis.seats[0], forfeit="", loss=loss, luck=luck, mistakes=int(loss > 0))
    [reason] = reasons(replace(analysis, seats=[loser, analysis.seats[1]]), record.outcome)
    assert words in reason


def test_a_stall_is_a_moment_and_its_chances_are_the_result():
    records = made.records(setup=make_setup("forever-home", 2, {}), deals=9)
    record = next(each for each in records if each.outcome.result.ending == "round-limit")
    analysis = analyse_record(record)
    [stall] = (each for each in deciding_moments(analysis, record.outcome) if "stalled" in each.sentence)
    assert {step.action for step in analysis.steps[stall.step :]} == {"pass"}
    assert all(
        step.chances == [seat.score for seat in analysis.seats] for step in analysis.steps[stall.step :]
    )


def test_the_losers_mistakes_show_though_the_winners_were_larger():
    record = made.records(setup=make_setup("fetch", 2, {"max_rounds": 6}), deals=1)[0]
    record = made.resealed(record, result=record.outcome.result._replace(ranks=(1, 2)))
    analysis = analyse_record(record)
    steps = [replace(step, mistake=True, loss=(0.5, 0.06)[step.seat]) for step in analysis.steps]
    moments = deciding_moments(replace(analysis, steps=steps), record.outcome)
    assert sorted(moment.size for moment in moments) == [0.06, 0.06, 0.5, 0.5, 0.5]


def test_a_game_with_default_hooks_is_told_what_it_lacks(capsys):
    record = made.forfeited()
    analysis = analyse_record(record)
    seats = [replace(seat, luck=None) for seat in analysis.seats]
    steps = [replace(step, luck=None) for step in analysis.steps]
    print_analysis(
        replace(analysis, calibrated=False, set_up_luck=None, seats=seats, steps=steps), record, ""
    )
    told = capsys.readouterr().out
    assert "uncalibrated" in told and "Luck is not available" in told


def test_all_cores_keep_the_order_and_pass_an_error_on():
    assert list(on_all_cores(abs, range(0, -50, -1), jobs=2)) == list(range(50))
    with pytest.raises(InputError, match="chess"):
        list(on_all_cores(load_game, ["chess", "chess"], jobs=2))


@pytest.mark.slow
def test_hint_in_the_terminal_offers_a_legal_action(data):
    told = showring("play", "fetch", "--seat", 0, "--data", data, input="hint\nquit\n").stdout
    offered = told.partition("Try: ")[2].partition(" (your chances")[0]
    assert offered and offered in told.partition("Try: ")[0]
