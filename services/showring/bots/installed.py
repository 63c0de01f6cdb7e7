"""What this machine has installed for bots to use."""

import platform
import shutil
from importlib.metadata import distributions

from cachetools.func import ttl_cache
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

_PROGRAMS = {"javascript": "node", "java": "javac", "cpp": "c++"}
_ALWAYS_NAMED = {"numpy", "scipy"}
_NOT_FOR_BOTS = {"showring", "pip", "setuptools", "wheel", "uv"}


def python_version() -> str:
    return ".".join(platform.python_version_tuple()[:2])


def can_run(lang: str) -> bool:
    """Whether the program that a starter kit's language needs is here."""
    return lang not in _PROGRAMS or shutil.which(_PROGRAMS[lang]) is not None


@ttl_cache(ttl=60)
def python_packages() -> list[tuple[str, str]]:
    """The name and version of NumPy, SciPy, and each package that no other one needs."""
    found = {canonicalize_name(each.name): each for each in distributions() if "Name" in each.metadata}
    needed = {_needed(line) for each in found.values() for line in each.requires or ()}
    named = found.keys() - (needed - _ALWAYS_NAMED) - _NOT_FOR_BOTS
    return [(name, ".".join(found[name].version.split(".")[:2])) for name in sorted(named)]


def _needed(line: str) -> str:
    """The package that a requirement names, or nothing if it is only for an extra or another platform."""
    try:
        requirement = Requirement(line)
    except InvalidRequirement:
        return ""
    applies = not requirement.marker or requirement.marker.evaluate({"extra": ""})
    return canonicalize_name(requirement.name) if applies else ""
