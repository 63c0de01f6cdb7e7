"""A platform's number is taken for a person's id only where it can be theirs."""

from pathlib import Path

import pytest

from showring.bots.labels import read_label
from showring.classroom.matching import Matcher
from showring.classroom.roster import Roster
from showring.tournaments.people import Person

ROSTER = Roster(
    (Person(id="Participant 11", name="Ada Quill"), Person(id="Participant 12", name="Ben Marsh"))
)


@pytest.mark.parametrize(
    ("sources", "whose"),
    [
        (["Red Team_12_assignsubmission_file"], []),
        (["Marsh Wrens_12_assignsubmission_file"], []),
        (["Ben Marsh_12_assignsubmission_file"], ["Ben Marsh"]),
        (["Red Team-Ben Marsh_12_assignsubmission_file"], ["Ben Marsh"]),
        (["Participant_12_assignsubmission_file"], ["Ben Marsh"]),
        (["visitor_12_900_bot.py", "quillada_77_901_bot.py"], []),
        (["benny_12_900_bot.py", "quillada_11_901_bot.py"], ["Ben Marsh"]),
    ],
)
def test_a_number_that_equals_an_id_by_chance_credits_nobody(sources, whose):
    labels = [read_label(Path(source)) for source in sources]
    assert [person.name for person in Matcher(ROSTER, labels).people(labels[0])] == whose
