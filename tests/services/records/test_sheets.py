"""Score sheets: any match survives one, people's typing reads alike, and a fault names its line."""

import gzip
import json
import re
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from showring.records.files import read_records
from showring.records.jsonl import export_line
from showring.records.model import Clock, Forfeit, Outcome, Player, ends_by_forfeit, make_record, result_of
from showring.records.positions import positions
from showring.records.query import Query
from showring.records.service import LocalMatches
from showring.records.sheets.reading import read_sheet
from showring.records.sheets.syntax import MOST_BYTES, SheetFault, lines_of
from showring.records.sheets.writing import sheet_text
from showring.records.validation import check_record, fault_in
from showring.store.store import Store
from showring_engine import Rng
from showring_engine.playout import pack
from showring_engine.setups import make_setup

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT / "tests" / "samples"
FETCH, HOME = re.findall(r"```text\n(.*?)```", (ROOT / "docs/score-sheets.md").read_text("utf-8"), re.DOTALL)
NAMES = ["Ada", "ada", "Gates", "seat 1", "O'Neil, Zoë #2", 'a "b" \\', "  two  spaces", "sheet", "?"]
OWN = {
    "fetch": {"name": 'my, "box" #1', "tiles": ["nesw"] * 3 + ["ne"] * 7 + ["n", "ns", "nes"] * 2},
    "forever-home": {
        "shelter": {"columns": 4, "rows": 3},
        "breeds": ["löwchen", "a,b", "#1", "?", 'q"', "x:y", "bag"],
        "dogs_per_breed": 4,
        "training": [
            {"id": f"{mark}{number}", "pattern": [pattern], "points": 2, "graduates": 2}
            for mark in "c;#柴"
            for number, pattern in enumerate(["AA", "AB", "A*", "A_B", "ABA"])
        ],
        "homes": [
            {"id": kind, "kind": kind, "sets": [{"dogs": ["*"], "points": 1}]}
            for kind in ("city", "suburbs", "countryside", "foster")
        ],
    },
}


def read(text):
    return read_sheet(lines_of(text)).record


def changed(text, old, new):
    """The text with one change, and the number of the line that has it."""
    return text.replace(old, new, 1), text[: text.index(old)].count("\n") + 1


def seeded_match(setup, seed):
    """A mix of good and random play, between oddly named players, of whom some forfeit."""
    random, rng = Random(seed), Rng(seed)
    state, actions, forfeits = setup.rules.start(seed), [], []
    risk = random.choice([0, 0, 0.03])
    while (seat := state.to_act()) is not None:
        leaver = random.choice([seat, random.randrange(setup.players)])
        if random.random() < risk and leaver not in [each.seat for each in forfeits]:
            forfeits.append(Forfeit(leaver, len(actions), "timeout" if leaver == seat else "resigned"))
            if ends_by_forfeit(setup.players, forfeits):
                break
        actions.append(state.greedy_action(rng) if random.random() < 0.7 else state.random_action(rng))
        state.apply(actions[-1])
    players = tuple(Player(name, "1") for name in random.choices(NAMES, k=setup.players))
    clocks = (Clock(0, 0, 0),) * setup.players
    outcome = Outcome(
        "a" * 32,
        setup,
        players,
        result_of(state, forfeits),
        tuple(forfeits),
        clocks,
        len(actions),
        1_800_000_000,
    )
    return make_record(outcome, seed, pack(actions))


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize(
    ("game", "seats"), [*(("fetch", n) for n in (2, 3, 4)), *(("forever-home", n) for n in (2, 3, 4, 5))]
)
def test_any_seeded_match_reads_back_from_its_sheet_with_the_same_positions_and_result(game, seats, own):
    for number in range(5):
        option = {"fetch": {"open_sides": True}, "forever-home": {"graduation": "exact"}}[game]
        options = {"max_rounds": 4 + 5 * number} | (option if number % 2 else {})
        setup = make_setup(game, seats, options, OWN[game] if own else None)
        record = seeded_match(setup, f"{game} {seats} {own} {number}")
        text = sheet_text(record)
        again = read(text)
        check_record(again)
        before, after = record.outcome, again.outcome
        assert (after.setup, after.result, after.forfeits) == (setup, before.result, before.forfeits)
        assert [each.name for each in after.players] == [each.name for each in before.players]
        assert (after.rated, after.written, after.played_at) == (False, True, before.played_at)
        for seat in range(seats):
            assert list(positions(again, seat)) == list(positions(record, seat))
        assert sheet_text(again) == text


def test_the_manuals_examples_are_finished_matches():
    fetch, home = read(FETCH), read(HOME)
    assert fault_in(fetch) == fault_in(home) == ""
    assert (fetch.outcome.result.ending, home.outcome.result.ending) == ("won", "round-limit")
    last = list(positions(home))[-1].state["players"]
    assert [(each["hand"], each["completed"]) for each in last] == [
        ([None, "T30"], ["T01"]),
        ([None, None], ["T12"]),
    ]
    named = read(HOME.replace("pool:", "hands: T01 T17 ? ?\npool:"))
    assert next(positions(named, 0)).state["players"][0]["hand"] == ["T01", "T17"]


def test_a_last_draw_may_be_left_out_and_is_not_made_up():
    record = read(HOME.replace("move c1 c2", "dog red e5"))
    assert fault_in(record) == ""
    assert sheet_text(record).endswith("dog red e5\n")


def test_the_kept_samples_still_read():
    (sheet,) = read_records(SAMPLES / "score-sheet-1.txt")
    entries = list(read_records(SAMPLES / "export-format-2.jsonl"))
    assert [fault_in(each.record) for each in (sheet, *entries)] == ["", "", ""]
    assert (sheet.match, sheet.record.actions) == (entries[1].match, entries[1].record.actions)
    lines = (SAMPLES / "export-format-2.jsonl").read_text().splitlines()
    assert [export_line(each.record) for each in entries] == lines


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"format": 1}, "is in format 2"),
        ({"written_deal": None}, "any other in format 1"),
        ({"format": 3}, "newer than this installation's"),
        ({"rated": True}, "is unrated"),
        ({"tournament": "b" * 32}, "in no tournament"),
        ({"written_deal": {"rolls": [9]}}, "a roll is from 1 to 8"),
        ({}, "checksum does not agree"),
    ],
)
def test_a_record_with_a_written_deal_cannot_be_rated_or_altered(tmp_path, change, fault):
    line = json.loads(export_line(read(FETCH)))
    line["written_deal"]["rolls"].append(1)
    (tmp_path / "file").write_text(json.dumps(line | change))
    (entry,) = read_records(tmp_path / "file")
    assert fault in (entry.fault or fault_in(entry.record))


@pytest.mark.parametrize("sheet", [FETCH, HOME], ids=["fetch", "home"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.upper().encode(),
        lambda text: text.lower().encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace(":", " : ").replace(" ", " \t\N{NO-BREAK SPACE}").encode(),
        lambda text: text.replace(", ", ";").rstrip().encode(),
        lambda text: ("# Zoë's café, März: \"1\n" * 400 + text.replace("\n", " # a: b, c\n")).encode(
            "cp1252"
        ),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_a_sheet_as_people_type_and_save_it_reads_like_a_clean_one(tmp_path, sheet, saved):
    (tmp_path / "sheet").write_bytes(saved(sheet))
    (entry,) = read_records(tmp_path / "sheet")
    clean = read(sheet)
    assert entry.fault == ""
    assert (entry.record.actions, entry.record.written_deal) == (clean.actions, clean.written_deal)


@pytest.mark.parametrize(
    ("sheet", "old", "new", "fault"),
    [
        (FETCH, "sheet: 1", "sheet: 2", "reads version 1 of score sheets, not 2"),
        (FETCH, "sheet: 1", "Our match\nsheet: 1", "a comment with #"),
        (FETCH, "game: fetch", "game: fletch", "did you mean 'fetch'"),
        (FETCH, "Ada, Bo", "Ada", "for 2 to 4 players"),
        (FETCH, "gates:", "gate:", "did you mean 'gates'"),
        (FETCH, "gates:", "date: 3/4/26\ngates:", "a date is like"),
        (FETCH, "Bo: roll", "Bo: roll 9, roll", "a roll is from 1 to 8, not '9'"),
        (FETCH, "Bo: roll", "Bob: roll", "choose from Ada, Bo"),
        (FETCH, "Bo: roll", "Ada: roll", "it is Bo's turn"),
        (FETCH, "Bo: roll", "Bo: shift row left, roll", "begins with `roll` and a number from 1 to 8"),
        (
            FETCH,
            "Bo: roll",
            "Bo: roll 1, move n, roll",
            "what is possible is shift row left, shift row right",
        ),
        (FETCH, "Bo: roll", "Bo roll", "a colon after the name: `Bo:`"),
        (FETCH, "Bo: roll", "Bo: rolled", "write `roll`, a space and a number from 1 to 8"),
        (FETCH, "Bo: roll", "Bo:", "write `roll`, a space and a number from 1 to 8"),
        (FETCH, "Bo: roll", "Bo: stop, roll", "Bo's `stop` cannot come here"),
        (FETCH, "Bo: roll", 'Bo: "roll', "not closed"),
        (HOME, "max_rounds=2", "max_rounds=2, miror=true", "did you mean 'mirror'"),
        (HOME, "boxes:", "components: lost.toml\nboxes:", "lost.toml: cannot be read"),
        (HOME, "boxes:", "components: as laid\nboxes:", "name their file"),
        (HOME, "T44 T46", "T44", "`cards:` needs 4, but has 3"),
        (HOME, "T44 T46", "T44 T46 T47", "'T47' is one too many"),
        (HOME, "deck T20", "deck T30", "'T30' has come out already; what is left is T02, T03"),
        (HOME, "deck T20", "deck T01", "'T01' has come out already"),
        (HOME, "bag green, ", "", "next must come `bag` and the breed"),
        (HOME, "bag green", "deck T40", "next must come `bag`"),
        (HOME, "dog pink d1", "dog pink c1", "what is possible is dog red a1"),
        (HOME, "rehome c1 foster", "rehome e5 foster", "what is possible is rehome a1 city"),
        (HOME, "move c1 c2", "move c1 c2, move c2 c3", "the match is over"),
        (HOME, "move c1 c2", "resign, resign", "cannot forfeit here"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_its_line_and_what_was_possible(sheet, old, new, fault):
    text, line = changed(sheet, old, new)
    with pytest.raises(SheetFault, match=f"^line {line}: .*{re.escape(fault)}"):
        read(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ada, Bo", "Ada and Bo"),
        ("Ada, Bo", "Ada & Bo"),
        ("Ada, Bo", "Ada Bo"),
        ("move n\n", "move n, stop\n"),
    ],
)
def test_words_that_a_person_adds_make_the_same_match(old, new):
    assert old in FETCH
    assert read(FETCH.replace(old, new)).outcome.id == read(FETCH).outcome.id


def test_a_tile_that_the_box_lacks_is_refused_unless_the_box_is_as_laid():
    lines = [line for line in lines_of(FETCH) if not line.startswith("components")]
    with pytest.raises(
        SheetFault, match=r"no tile 'nesw'; what is left is n, .*components: as laid"
    ) as fault:
        read_sheet(lines)
    assert "nesw" in lines[fault.value.line - 1]


def test_a_components_file_is_found_beside_the_sheet(tmp_path):
    own = read(FETCH).outcome.setup
    (tmp_path / "my box.toml").write_text(f"tiles = {own.components['tiles']}")
    (tmp_path / "sheet").write_text(FETCH.replace("as laid", "my box.toml"))
    (entry,) = read_records(tmp_path / "sheet")
    assert entry.record.outcome.setup == own


def test_a_sheet_past_the_limit_is_refused(tmp_path):
    (tmp_path / "sheet").write_text(FETCH + "\n" * MOST_BYTES)
    assert [entry.fault for entry in read_records(tmp_path / "sheet")] == [
        "the sheet is larger than the limit of 2 MiB"
    ]


def mangled(random):
    """One of the examples, with a few of its words dropped, swapped or replaced."""
    words = re.findall(r"\w+|\W", random.choice([FETCH, HOME]))
    odd = [*'",:;#?{\\\n\0=', "resign", "forfeit crash", "seat 9", "\ud800", "²", "9" * 5000, "components:"]
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(words) + 1)
        words[at : at + random.choice([0, 1, 1, 4, 400])] = random.choices(
            random.choice([words or odd, odd]), k=random.randint(0, 2)
        )
    return "".join(words)


def test_a_mangled_sheet_has_a_fault_on_one_of_its_lines_or_is_a_match_that_verifies():
    random, sound = Random(30), 0
    for _ in range(400):
        text = mangled(random)
        try:
            record = read(text)
        except SheetFault as fault:
            assert 1 <= fault.line <= len(lines_of(text))
            continue
        sound += 1
        assert record.unfinished or not fault_in(record)
        assert read(sheet_text(record)).outcome.id == record.outcome.id
    assert 20 < sound < 300


def test_a_written_deal_is_stored_whole(database_url):
    records = [entry.record for entry in read_records(SAMPLES / "export-format-2.jsonl")]
    with closing(Store.open(database_url)) as store:
        assert [receipt.status for receipt in LocalMatches(store).submit(records)] == ["stored"] * 2
        assert list(map(export_line, store.records(Query()))) == list(map(export_line, records))
        assert [(each.written, each.rated) for each in store.outcomes(Query())] == [(True, False)] * 2
