"""A tar is read as a zip is."""

import gzip
import random
import tarfile
from pathlib import Path

import pytest

from showring.bots.entrants import enter
from showring.bots.hand_ins.files import Allowance
from showring.bots.hand_ins.one import read_upload, save_upload
from showring.bots.hand_ins.packing import pack_hand_in
from showring.bots.hand_ins.unpacking import unpack
from showring.bots.own_files import hand_in_files
from showring.limits import HAND_IN_BYTES, HAND_IN_FILES, TAR_EXCESS
from showring_engine.errors import InputError
from tests.services.bots.classroom import MAIN, bot, helpers, lay_out, link, tarred, zipped

FORMS = {
    "a.zip": zipped,
    "a.tar": lambda files: tarred(files, "w"),
    "a.tar.gz": tarred,
    "a.TGZ": tarred,
    "a.tar (1).gz": tarred,
    "gunzipped.tar.gz": lambda files: tarred(files, "w"),
}
PROJECT = {"hw/main.py": MAIN, "hw/helpers.py": helpers(), "hw/data/Zoë.bin": b"\0\xff"}


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def unpacked(tmp_path, name, content):
    unpack(save_upload(content, name, tmp_path), tmp_path / "out", Allowance())
    return contents(tmp_path / "out")


def header(size, kind=tarfile.REGTYPE, name="big"):
    member = tarfile.TarInfo(name)
    member.size, member.type = size, kind
    return member.tobuf(tarfile.GNU_FORMAT)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_archive_gives_the_same_bot(tmp_path, name):
    plain = lay_out(tmp_path / "plain", PROJECT)
    upload = tmp_path / name
    upload.write_bytes(FORMS[name]({f"./{path}": content for path, content in PROJECT.items()}))
    assert contents(read_upload(upload, tmp_path)) == contents(read_upload(plain, tmp_path))


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz"])
@pytest.mark.parametrize("home", ["hw/myenv/", "hw/"])
def test_a_virtual_environment_is_left_out_whatever_its_name(tmp_path, name, home):
    parts = {f"{home}pyvenv.cfg": "", f"{home}Lib/site-packages/bot.py": bot(), f"{home}bin/pip": ""}
    files = PROJECT | parts
    assert set(unpacked(tmp_path, name, FORMS[name](files | {link(f"{home}lib64"): "lib"}))) == set(PROJECT)
    folder = lay_out(tmp_path / "folder", files)
    assert {file.relative_to(folder) for file in hand_in_files(folder)} == set(map(Path, PROJECT))


BAD = {
    "is damaged, or is not a tar": lambda: b"Rar!",
    "is damaged, or": lambda: tarred({"bot.py": bot()})[:-4],
    "is damaged,": lambda: header(0, name="bot.py") + b"x" * 512 + bytes(1024),
    "is damaged": lambda: gzip.compress(header(1 << 20, tarfile.GNUTYPE_LONGNAME) + bytes(2 << 20)),
    "larger unpacked": lambda: (
        gzip.compress(header(HAND_IN_BYTES + 512) + bytes(1024))
        + gzip.compress(bytes(1 << 20)) * (1 + (HAND_IN_BYTES >> 20))
    ),
    "larger unpacked than": lambda: header(TAR_EXCESS * HAND_IN_BYTES, name=".git/pack"),
    "more files": lambda: b"".join(header(0, name=str(n)) for n in range(HAND_IN_FILES + 1)) + bytes(1024),
    "archives nested deeper": lambda: tarred({"b.tgz": tarred({"c.zip": zipped({"d.tar": b""})})}),
    "folders nested deeper": lambda: tarred({"a/" * 40 + "bot.py": bot()}),
    "has a link": lambda: tarred({link("bot.py"): "../out.py"}),
    "has a link or": lambda: header(0, tarfile.LNKTYPE) + bytes(1024),
    "or special file": lambda: header(0, tarfile.FIFOTYPE) + bytes(1024),
    "leaves its folder, '../out.py'": lambda: tarred({"bot.py": bot(), "../out.py": ""}),
    "leaves its folder, '/": lambda: tarred({"bot.py": bot(), "/out.py": ""}),
    "two files called": lambda: tarred({"a": "", "a/bot.py": bot()}),
}


@pytest.mark.parametrize("why", BAD)
def test_a_bad_tar_is_refused_as_a_bad_zip_is(tmp_path, why):
    with pytest.raises(InputError, match=f"^bad.tgz: .*{why}"):
        read_upload(save_upload(BAD[why](), "bad.tgz", tmp_path), tmp_path)
    assert not list(tmp_path.rglob("out.py"))


@pytest.mark.parametrize("mode", ["w", "w:gz"])
def test_damage_to_a_tar_never_loses_a_file_in_silence(tmp_path, mode):
    rng, packed, refused = random.Random(1), tarred(PROJECT, mode), 0
    for trial in range(200):
        damaged = bytearray(packed[: rng.choice([len(packed), rng.randrange(1, len(packed))])])
        damaged[rng.randrange(min(len(damaged), 4096))] ^= rng.randrange(1, 256)
        (scratch := tmp_path / str(trial)).mkdir()
        try:
            assert len(unpacked(scratch, "a.tar", bytes(damaged))) == len(PROJECT)
        except InputError:
            refused += 1
    assert 20 < refused < 200


@pytest.mark.parametrize("prefix", ["", "ann_12_345_"])
def test_packed_data_beside_a_bot_is_no_second_hand_in(tmp_path, prefix):
    files = {"agent.py": bot(), "book.tar.gz": tarred({"book.txt": ""}), "best.pth.tar": "weights"}
    lay_out(tmp_path, {"ann.zip": zipped({prefix + name: content for name, content in files.items()})})
    assert [each.name for each in enter(["ann.zip"], tmp_path)] == ["ann"]


def test_a_class_may_come_as_a_tar_and_hold_tars(tmp_path):
    files = {"ann.tar.gz": tarred(PROJECT), "bo/bot.py": bot(), "cy.tgz": tarred({link("bot.py"): "/"})}
    files["dee_12_345_hw.tar-1.gz"] = tarred({"bot.py": bot(2)})
    lay_out(tmp_path, {"class.tar.gz": tarred(files), "eve.tar.gz": tarred(PROJECT)})
    assert [each.name for each in enter(["class.tar.gz", "eve.tar.gz"], tmp_path)] == [
        "ann",
        "bo",
        "dee",
        "eve",
    ]


@pytest.mark.parametrize("target", ["models", "gone"])
def test_a_folder_with_a_link_to_no_file_is_not_packed(tmp_path, target):
    lay_out(tmp_path, {"ada/bot.py": MAIN, "models/w.txt": "woof"})
    (tmp_path / "ada/data").symlink_to(tmp_path / target)
    with pytest.raises(InputError, match="ada: has a link or special file, 'data'"):
        pack_hand_in(tmp_path / "ada")


@pytest.mark.parametrize("sent", ["ada", "ada.zip"])
def test_a_rejected_upload_is_called_what_its_sender_named(tmp_path, sent):
    lay_out(tmp_path, {"ada/notes.md": "soon", "ada.zip": zipped({"notes.md": "soon"})})
    name, content = pack_hand_in(tmp_path / sent)
    with pytest.raises(InputError, match=f"^{sent}: holds no bot"):
        read_upload(save_upload(content, name, tmp_path), tmp_path)
