import pytest

from showring_engine import InputError
from showring_engine.typed_files import MAX_FILE_BYTES, pick, read_toml, tidy_keys


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, mark, newline):
    path = tmp_path / "typed.toml"
    path.write_bytes(f'{mark}name = "Zoë"{newline}{newline}deals = 5{newline}'.encode(encoding))
    assert read_toml(path) == {"name": "Zoë", "deals": 5}


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b'name = "Zo\xeb"', "save it as UTF-8"),
        (b"a = 1\nb = ", "not valid TOML"),
        (b"a = " + b"[" * 50_000, "not valid TOML"),
        (b"#" * (MAX_FILE_BYTES + 1), "limit of 1 MiB"),
        (None, "cannot be read"),
    ],
    ids=["Latin-1", "cut off", "deep", "large", "missing"],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, content, fault):
    path = tmp_path / "typed.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"typed.toml: .*{fault}"):
        read_toml(path)


@pytest.mark.parametrize("typed", ["open_sides", "Open-Sides", " OPEN SIDES "])
def test_a_name_is_known_in_any_spelling(typed):
    assert pick("option", typed, ["open_sides", "max_rounds"]) == "open_sides"


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        ({"deal": 1}, "did you mean 'deals'"),
        ({"zzz": 1}, "choose from deals"),
        ({"deals": 1, "DEALS": 2}, "given twice"),
    ],
)
def test_a_mistyped_or_repeated_key_is_refused(table, fault):
    with pytest.raises(InputError, match=fault):
        tidy_keys(table, ["deals"])
