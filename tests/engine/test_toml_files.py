import pytest

from showring_engine import InputError
from showring_engine.toml_files import MAX_FILE_BYTES, read_toml


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b'name = "Zo\xeb"', "save it as UTF-8"),
        ("a =\u00a01".encode(), "line 1.*no-break space"),
        (b"a = 1\nb = ", "not valid TOML"),
        (b"a = " + b"[" * 50_000, "not valid TOML"),
        (b"#" * (MAX_FILE_BYTES + 1), "limit of 1 MiB"),
        (None, "cannot be read"),
    ],
    ids=["Latin-1", "pasted", "cut off", "deep", "large", "missing"],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, content, fault):
    path = tmp_path / "typed.toml"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"typed.toml: .*{fault}"):
        read_toml(path)


def test_utf_8_may_have_a_mark_and_any_line_ending(tmp_path):
    path = tmp_path / "typed.toml"
    path.write_bytes('name = "Zoë"\r\n\rdeals = 5'.encode("utf-8-sig"))
    assert read_toml(path) == {"name": "Zoë", "deals": 5}
