"""A bot on this machine as one file to upload. None of its code is run."""

import io
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from showring.bots.hand_ins.files import not_a_file
from showring.bots.hand_ins.one import OWN_ZIP
from showring.bots.notebooks import is_notebook
from showring.bots.own_files import hand_in_files
from showring.bots.programs import beside_notebook, load_program
from showring.bots.sources import is_python
from showring.limits import HAND_IN_BYTES, HAND_IN_FILES, UPLOAD_BYTES
from showring_engine.errors import InputError


def pack_hand_in(path: Path) -> tuple[str, bytes]:
    """Its file name and content. A folder is zipped, as is a bot's file that uses other files."""
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder")
    path = path.absolute()
    folder, files = path.parent, [path]
    if path.is_dir():
        folder, files = path, hand_in_files(path)
        for file in files:
            if not file.is_file():
                raise InputError(f"{path}: {not_a_file(str(file.relative_to(path)))}")
    elif is_python(path) or path.suffix.lower() == ".toml":
        with suppress(InputError):  # The server's check will say what is wrong with it.
            files = sorted({path, *(f for f in load_program(str(path)).files if f.is_relative_to(folder))})
    elif is_notebook(path):
        files += (folder / name for name in beside_notebook(path))
    as_it_is = files == [path]
    most = UPLOAD_BYTES if as_it_is else HAND_IN_BYTES
    if len(files) > HAND_IN_FILES or sum(file.stat().st_size for file in files) > most:
        raise InputError(
            f"{path}: is more than the limit of {most >> 20} MB or {HAND_IN_FILES:,} files. Leave out what "
            "the bot does not need to play, such as training data or a virtual environment"
        )
    if as_it_is:
        return path.name, path.read_bytes()
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        zipped.comment = OWN_ZIP
        for file in files:
            zipped.write(file, file.relative_to(folder))
    return f"{path.resolve().stem}.zip", packed.getvalue()
