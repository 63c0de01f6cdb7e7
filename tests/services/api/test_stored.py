"""`showring.matches` reads a folder or an export, and a match gives the arrays that a learner needs."""

import numpy as np
import pytest

import showring
from tests.released.sample import command


def test_a_folder_and_its_export_give_the_same_matches(tmp_path):
    data, file = tmp_path / "data", tmp_path / "all.jsonl"
    for name, bots in (("first", ["random", "greedy"]), ("second", ["random", "b=greedy"])):
        showring.run("fetch", bots, deals=2, name=name, data=data)
    file.write_text(command("export", "--data", data))

    def found(*source, **filters):
        return [(match.id, match.actions) for match in showring.matches(*source, **filters)]

    everything = found(data=data)
    assert len(everything) == 8 and found(file) == found(data) == everything
    assert found(data=data, tournament="second") == found(data=data, bot="B") == everything[4:]
    assert found(file, bot="B") == everything[4:]
    with pytest.raises(showring.InputError, match="give them or a file"):
        found(file, tournament="first")
    with pytest.raises(showring.NotFound, match="nothing is stored"):
        found(data=tmp_path / "none")
    file.write_text(file.read_text() + '{"format": 1}\n')
    with pytest.raises(showring.InputError, match="line 9"):
        found(file)


@pytest.mark.parametrize("game", ["fetch", "forever-home"])
def test_a_matchs_arrays_are_what_its_bots_saw_and_did(game):
    match = showring.play(game, ["greedy", "random", "random"], seed="x", options={"max_rounds": 5})
    rows = match.arrays()
    assert {len(array) for array in rows.values()} == {len(match.actions)}
    for step, action in enumerate(match.actions):
        turn, ranks = match.turn(step), match.result.ranks
        assert (rows["seat"][step], turn.action(rows["action"][step])) == (turn.seat, action)
        np.testing.assert_array_equal(rows["observation"][step], turn.observation(), strict=True)
        np.testing.assert_array_equal(rows["action_mask"][step], turn.action_mask(), strict=True)
        assert rows["reward"][step] == sum(np.sign(rank - ranks[turn.seat]) for rank in ranks) / 2
