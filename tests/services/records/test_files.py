import gzip
import json
import tracemalloc
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from showring.records import files
from showring.records.files import read_records
from showring.records.jsonl import export_line
from showring.records.validation import fault_in
from showring_engine.playout import pack
from showring_engine.setups import make_setup
from tests.services import made

SAMPLE = Path(__file__).parents[2] / "samples" / "export-format-1.jsonl"
RECORDS = [*made.records(), made.forfeited()]
LINES = [export_line(record) for record in RECORDS]
TEXT = "\n".join(LINES) + "\n"


def read(folder, content):
    path = folder / "records"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_records(path))


def faults(folder, content):
    found = (
        (entry, fault_in(entry.record) if entry.record else entry.fault) for entry in read(folder, content)
    )
    return [f"{entry.place}: {fault}" for entry, fault in found if fault]


def indented(spaces):
    return "\n".join(json.dumps(json.loads(line), indent=spaces, sort_keys=True) for line in LINES)


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.rstrip().encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n\r\n  \r\n").encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-be"),
        b"".join(f"{line}\n".encode("utf-8-sig") for line in LINES),
        indented(2).encode(),
        indented(0).encode(),
        indented(4).replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=range(9),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content, zipped):
    assert [
        entry.record for entry in read(tmp_path, gzip.compress(content) if zipped else content)
    ] == RECORDS


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"seed": "another"}, ""),
        ({"actions": ["stop"]}, "step 0: stop"),
        ({"actions": ["fly"]}, "step 0: "),
        ({"result": {"ranks": [2, 2], "scores": [0, 0], "ending": "round-limit"}}, "the result gives ranks"),
        ({"bots": ["b", "a"]}, "checksum"),
        ({"rated": False}, "checksum"),
        ({"options": {"max_rounds": 3, "open_sides": True}}, ""),
        ({"format": 3}, "format 3 is newer"),
        ({"rules_version": 99}, "rules version 99 is newer"),
        ({"game": "fetsh"}, "did you mean 'fetch'"),
        ({"deal": "1"}, "deal: "),
    ],
)
def test_an_altered_record_is_named_and_the_rest_are_read(tmp_path, change, said):
    lines = [LINES[1], json.dumps(json.loads(LINES[0]) | change), LINES[2]]
    [fault] = faults(tmp_path, "\n".join(lines))
    assert fault.startswith(f"line 2, match {RECORDS[0].outcome.id}: ")
    assert said in fault


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@given(key=st.sampled_from(sorted(set(json.loads(LINES[-1])) - {"tournament_name", "logs"})), value=JSON)
def test_any_value_in_any_place_is_a_fault_and_never_a_crash(tmp_path_factory, key, value):
    line = json.loads(LINES[-1])
    found = faults(tmp_path_factory.mktemp("fuzz"), json.dumps(line | {key: value}))
    assert found or value == line[key] or (key, value) == ("tournament", "")


def test_a_cut_off_file_is_caught_zipped_or_not(tmp_path):
    [fault] = faults(tmp_path, TEXT[:-40])
    assert fault.startswith(f"line 5, match {'f' * 32}: it is cut off")
    assert "cut off" in faults(tmp_path, gzip.compress(TEXT.encode())[:-20])[-1]
    assert "cut off" in faults(tmp_path, indented(2)[:-20])[0]


@pytest.mark.parametrize("spaces", [None, 2])
def test_an_array_of_records_is_one_fault_that_says_what_to_do(tmp_path, spaces):
    [fault] = faults(tmp_path, json.dumps([json.loads(line) for line in LINES], indent=spaces))
    assert "JSON array" in fault


def test_a_line_past_the_limit_is_refused_and_the_next_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "RECORD_BYTES", 2000)
    long, after = read(tmp_path, "x" * 9000 + "\n" + LINES[-1])
    assert "limit" in long.fault
    assert (after.line, after.record) == (2, RECORDS[-1])


def test_reading_holds_one_record_at_a_time(tmp_path):
    path = tmp_path / "many"
    path.write_text(TEXT * 400)
    tracemalloc.start()
    count = sum(entry.record is not None for entry in read_records(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < path.stat().st_size / 2


def test_the_format_1_sample_still_verifies_and_exports_unchanged():
    records = [entry.record for entry in read_records(SAMPLE)]
    assert [fault_in(record) for record in records] == [""] * len(records)
    assert [json.loads(export_line(record)) for record in records] == list(
        map(json.loads, SAMPLE.read_text().splitlines())
    )
    assert {record.outcome.setup.game for record in records} == {"fetch", "forever-home"}


@pytest.mark.parametrize(
    "line", [json.loads(line) for line in SAMPLE.read_text().splitlines()], ids=lambda line: line["id"]
)
def test_the_checksum_is_as_the_docs_specify(line):
    def compact(value):
        return json.dumps(value, separators=(",", ":"), sort_keys=True)

    seats, components = len(line["bots"]), line.get("components")
    setup = [
        line["game"],
        line["rules_version"],
        seats,
        compact(line["options"]),
        compact(components) if components else "",
    ]
    header = [
        line["format"],
        line["id"],
        sha256(compact(setup).encode()).hexdigest()[:32],
        line["seed"],
        list(zip(line["bots"], line["versions"], line["remote"], strict=True)),
        [[each["seat"], each["step"], each["reason"]] for each in line["forfeits"]],
        [line["result"][key] for key in ("ranks", "scores", "ending")],
        [[each["moves"], each["total_us"], each["longest_us"]] for each in line["time_used"]],
        *(line["played_at"], line["rated"], line["tournament"] or "", line["round"], line["deal"]),
    ]
    rules = make_setup(line["game"], seats, line["options"], components).rules
    actions = pack([rules.parse_action(text) for text in line["actions"]])
    assert sha256(compact(header).encode() + b"\n" + actions).hexdigest()[:32] == line["checksum"]
