"""Bots that came over the network. Such a bot names nothing outside itself, and runs only in the sandbox."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from showring.bots.endings import stem
from showring.bots.entrants import check_own_name, entrant_of
from showring.bots.hand_ins.one import read_upload, save_upload
from showring.bots.manifest import read_manifest
from showring.bots.originals import pieces_of
from showring.bots.own_files import files_under, hand_in_top
from showring.bots.packages import File, Packed
from showring.bots.programs import Program, covering, load_program, main_file
from showring.bots.storing import store_package
from showring.bots.upload_reader import read_apart
from showring.limits import BOT_BYTES, BOT_FILES, UPLOAD_BYTES, check_bot_name, check_text
from showring.tournaments.bot_store import BotStore, store_pieces
from showring.tournaments.model import BotKind, Entrant
from showring_engine.errors import InputError, os_errors_as, quoted

_LEADS_OUTSIDE = re.compile(r"(^|[=:])(~|[/\\])|(^|[=:/\\])\.\.($|[:/\\])")
_LONGEST_PATH = 400
_LONGEST_REASON = 2_000


class Kept(NamedTuple):
    """What became of an upload. The fields are those of a league's `Submission`."""

    original: str = ""
    stored_bytes: int = 0
    version: str = ""
    package: str = ""
    reason: str = ""
    """Why it holds no bot."""


def keep_upload(
    store: BotStore, name: str, file_name: str, content: bytes, check_room: Callable[[int], None]
) -> Kept:
    """Store an uploaded file as it is, and the bot in it if there is one.

    `check_room` is given the bytes that this adds to the store. If it raises `InputError`, nothing is stored.
    """
    pieces = pieces_of(content)
    kept = Kept(original=" ".join(digest for digest, _ in pieces))
    sent = {digest: memoryview(content)[place] for digest, place in pieces}
    packed = None
    with TemporaryDirectory(prefix="showring-upload-") as scratch:
        try:
            upload = save_upload(content, file_name, Path(scratch))
            bot, packed = read_apart(partial(_bot_in_file, name, upload, Path(scratch)))
            kept = kept._replace(version=bot.version, package=bot.package)
        except InputError as error:
            reason = str(error).replace(scratch, "").replace("\0", "")[:_LONGEST_REASON]
            kept = kept._replace(reason=reason.encode(errors="replace").decode())

        def piece(digest: str) -> bytes:
            return packed.piece(digest) if packed and digest not in sent else bytes(sent[digest])

        new = store.lacking(sorted({*sent, *(packed.contents.pieces if packed else ())}))
        size = sum(len(piece(digest)) for digest in new)
        if packed and store.lacking([packed.digest]):
            size += len(packed.contents.description)
        try:
            check_room(size)
        except InputError as error:
            return Kept(reason=str(error))
        store_pieces(store, map(piece, new))
        if packed:
            store_package(store, packed)
    return kept._replace(stored_bytes=size)


def store_sent_file(store: BotStore, file_name: str, pieces: Sequence[str]) -> Entrant:
    """Store the bot in a file whose pieces are in the store already. It is named after the file."""
    check_text("file name", file_name, 255)
    name = check_bot_name(stem(Path(file_name)).strip())
    if len(pieces) > BOT_FILES:
        raise InputError(f"a file is sent in at most {BOT_FILES:,} pieces")
    content = bytearray()
    for piece in pieces:
        content += store.piece(piece)
        if len(content) > UPLOAD_BYTES:
            raise InputError(f"{quoted(file_name)} is larger than the limit of {UPLOAD_BYTES >> 20} MB")
    kept = keep_upload(store, name, file_name, bytes(content), lambda size: None)
    if kept.reason:
        raise InputError(kept.reason)
    return Entrant(name, BotKind.STORED.value + name, kept.version, package=kept.package)


def store_upload(store: BotStore, name: str, folder: Path, main: str = ".") -> Entrant:
    """Store a folder of untrusted files as one bot, whose version covers them all. Nothing in it is run.

    `main` is its manifest or its program, by default its `bot.toml` or `bot.py`. The entrant can go straight
    into a tournament. `BotStore.add_versions` lists it under its name, if that is wanted.
    """
    bot, packed = read_apart(partial(_bot_in_folder, name, folder, main))
    store_package(store, packed)
    return bot


def read_draft(name: str, file_name: str, text: str, scratch: Path) -> tuple[Entrant, Packed]:
    """The bot that an upload of this small file would be. It is stored nowhere but under `scratch`."""
    return _bot_in_file(name, save_upload(text.encode(), file_name, scratch), scratch)


def _bot_in_file(name: str, upload: Path, scratch: Path) -> tuple[Entrant, Packed]:
    folder = read_upload(upload, scratch)
    top = hand_in_top(folder) or folder
    return _bot_in_folder(name, top, str(folder.relative_to(top)))


def _bot_in_folder(name: str, folder: Path, main: str) -> tuple[Entrant, Packed]:
    folder = folder.resolve()
    try:
        program = _load(folder, main)
        packed = Packed(program)
    except InputError as error:
        cause = str(error).replace(f"{folder}/", "").replace(str(folder), "its folder")
        raise InputError(f"the bot {quoted(name)} cannot be stored: {cause}") from None
    return entrant_of(check_bot_name(name), BotKind.STORED.value + name, program, packed.digest), packed


def store_files(store: BotStore, name: str, files: Sequence[File], main: str) -> Entrant:
    """`store_upload` for files whose pieces are in the store already."""
    check_own_name(name)
    if len(files) > BOT_FILES or sum(len(file.pieces) for file in files) > 2 * BOT_FILES:
        raise InputError(f"the bot has more than the limit of {BOT_FILES:,} files, or twice as many pieces")
    with TemporaryDirectory(prefix="showring-upload-") as scratch:
        room = BOT_BYTES
        for file in files:
            path = Path(scratch, _inside(check_text("file name", file.path, _LONGEST_PATH)))
            with os_errors_as(f"{quoted(file.path)} cannot be a file of the bot"):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(0o700 if file.executable else 0o600, exist_ok=False)
            with path.open("wb") as stream:
                for piece in file.pieces:
                    if (room := room - stream.write(store.piece(piece))) < 0:
                        raise InputError(f"the bot is larger than the limit of {BOT_BYTES >> 20} MB")
        return store_upload(store, name, Path(scratch), main or ".")


def _load(folder: Path, main: str) -> Program:
    for path in folder.rglob("*"):
        if path.is_symlink() or not (path.is_file() or path.is_dir()):
            raise InputError(f"{path}: is a link or a device, and an uploaded bot may have only plain files")
    path = folder / _inside(check_text("main file", main, _LONGEST_PATH))
    if not (entry := main_file(path) if os.path.isdir(path) else path):
        raise InputError(f"{path}: has no bot.py or bot.toml")
    if entry.suffix.lower() == ".toml" and os.path.isfile(entry):
        _check_manifest(entry)
    program = load_program(str(entry), uploaded=True)
    if not all(file.is_relative_to(folder) for file in program.files):
        raise InputError("it uses a file outside its own folder")
    return covering(program, files_under(folder), folder)._replace(uploaded=True)


def _check_manifest(path: Path) -> None:
    manifest = read_manifest(path)
    if manifest.address:
        raise InputError(f"{path}: an uploaded bot cannot name an address")
    if "/" in manifest.python or "\\" in manifest.python:
        raise InputError(f"{path}: an uploaded bot's python is the name of an installed one, not a path")
    for word in (manifest.script, *manifest.files, *manifest.command, *manifest.build):
        if _LEADS_OUTSIDE.search(word):
            raise InputError(
                f"{path}: {quoted(word)} is outside the bot; use a path from the manifest's folder"
            )


def _inside(typed: str) -> PurePosixPath:
    path = PurePosixPath(typed)
    if path.is_absolute() or ".." in path.parts:
        raise InputError(f"{quoted(typed)} is outside the bot's folder")
    return path
