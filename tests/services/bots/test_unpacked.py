import zipfile

from showring.bots.entrants import enter
from showring.bots.packages import Packed
from showring.bots.programs import load_program


def test_a_hand_in_is_stored_the_same_wherever_it_was_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "ada.zip", "w") as archive:
        archive.writestr("main.py", "def act(turn):\n    return turn.legal[0]\n")
    first, again = (Packed(load_program(enter([str(tmp_path / "ada.zip")])[0].spec)) for _ in range(2))
    assert first.root != again.root and first.digest == again.digest
