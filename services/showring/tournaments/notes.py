"""What a worker wrote, as those who are not its operator may read it."""

import re

_PLACE = re.compile(
    r"""(?<![\w.])/(?:[^/'"\n:]+/)+|(?:\w+://\S*?)?(?:[\w.-]+|\[[\da-f:]+\]):\d{2,5}\b(?!\.\d)"""
)
"""The folders of a path, or a network address."""
_FOLDERS = re.compile(r"""(?<=File ")/[^"\n]*/|(?<![\w./:])/(?:[^\s/'":]+/){2,}""")
"""Those of a file in a traceback, or of any absolute path that is at least two deep."""


def without_folders(log: str) -> str:
    """A bot's log, with only the names of the files that it mentions. Their folders are the worker's."""
    return _FOLDERS.sub("", log)


def without_places(note: str) -> str:
    """A tournament's note may quote an error, whose folders and addresses are not for the public."""
    return _PLACE.sub("…", note)
