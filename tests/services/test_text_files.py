import random

import pytest

from showring.text_files import decode, load_setup, read_table


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, mark, newline):
    path = tmp_path / "typed.toml"
    path.write_bytes(f'{mark}name = "Zoë"{newline}{newline}deals = 5{newline}'.encode(encoding))
    assert read_table(path) == {"name": "Zoë", "deals": 5}


@pytest.mark.parametrize("name", ["犬", "cup™", "week №1", "cup\u200b"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, name):
    path = tmp_path / "typed.toml"
    path.write_bytes(f'name = "{name}"\ngame = "fetch"\nbots = ["greedy", "random"]\n'.encode())
    assert read_table(path)["name"] == name


def test_no_valid_utf_8_is_misread():
    pieces = ["id,name\n", "+AGEAYg-", "~{<:Ky2;S{#,~}", "\x1b$B", "# coding: cp1251\n", "BM", "%PDF-", "ID3"]
    pieces += ['<meta charset="utf-16">', "Zoë", "Ã©", "犬", "🐕", "Ю", " ", "\r\n", "7"]
    rng = random.Random(1)
    for _ in range(300):
        text = "".join(rng.choices(pieces, k=rng.randrange(6)))
        assert decode(text.encode()) == text
    late = "id,name\n" * 100_000 + "Zoë"
    assert decode(late.encode()) == late


def test_a_components_file_may_be_in_utf_16(tmp_path):
    (tmp_path / "box.toml").write_text(f"name = 'Zoë'\ntiles = {['nesw'] * 16}", "utf-16")
    setup = load_setup("fetch", 2, {"components": "box.toml"}, tmp_path)
    assert setup.components == {"name": "Zoë", "tiles": ["nesw"] * 16}
