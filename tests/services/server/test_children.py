import pytest

from showring.server.children import SILENT_SECONDS, Silence


def probes_until_restart(silence, seconds, load):
    for number in range(1, 10_000):
        silence.count(False, seconds, load)
        if silence.is_too_long:
            return number
    return None


@pytest.mark.parametrize(
    ("seconds", "load", "probes"),
    [(1, 0.1, SILENT_SECONDS), (1, 1, SILENT_SECONDS), (1, 8, 8 * SILENT_SECONDS), (3600, 0.1, 3)],
    ids=["idle host", "full host", "busy host", "host that slept"],
)
def test_only_the_time_in_which_a_part_could_have_answered_counts(seconds, load, probes):
    silence = Silence()
    silence.count(True, 1, load)
    assert probes_until_restart(silence, seconds, load) == probes


def test_a_part_has_longer_to_start_and_an_answer_wipes_its_silence():
    silence = Silence()
    assert probes_until_restart(silence, 1, 0) == 60 + SILENT_SECONDS
    silence.count(True, 1, 0)
    assert not silence.is_too_long
