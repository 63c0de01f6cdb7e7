"""Gradescope's list of who handed in what. Its folders' own names are only numbers."""

from pathlib import Path

import msgspec

from showring.bots.labels import Label, Naming, Submitter
from showring.limits import HAND_IN_BYTES
from showring_engine.errors import InputError

_LIST = "submission_metadata.yml"
_NAMING = Naming(
    if_unknown="matches nobody on the roster, or two people; give its authors their emails there"
)


class _Author(msgspec.Struct, rename=":{}".format):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Submission(msgspec.Struct, rename=":{}".format):
    submitters: list[_Author]


def listed_labels(folder: Path) -> dict[str, Label]:
    """The label of each hand-in, by its name in the folder. There are none unless this is Gradescope's."""
    if not (folder / _LIST).is_file():
        return {}
    import yaml  # Slow to import, and only this platform needs it.

    with (folder / _LIST).open("rb") as file:
        raw = file.read(HAND_IN_BYTES)
        is_whole = not file.read(1)
    try:
        # This loader makes only text, lists and mappings, so ids keep their zeros and tags do nothing.
        listed = msgspec.convert(
            yaml.load(raw, yaml.BaseLoader) if is_whole else None, dict[str, _Submission]
        )
    except (yaml.YAMLError, msgspec.ValidationError, RecursionError):
        raise InputError(
            f"its {_LIST}, which says whose each hand-in is, is damaged or is larger than "
            f"{HAND_IN_BYTES >> 20} MiB; export the submissions again"
        ) from None
    return {name: _label(name, submission.submitters) for name, submission in listed.items()}


def _label(name: str, authors: list[_Author]) -> Label:
    submitters = tuple(Submitter(each.name, each.sid, each.email) for each in authors)
    return Label(
        " & ".join(each.name for each in authors) or name,
        "",
        account=name,
        naming=_NAMING,
        submitters=submitters,
    )
