"""Groups of flags, each declared once as a dataclass.

A command's parameter whose type is a dataclass stands for a flag for each of its fields, and is given an
instance. The help lists those flags after the command's own.
"""

from collections.abc import Callable
from dataclasses import is_dataclass
from inspect import signature
from typing import Any

from typer import Typer


class Commands(Typer):
    """A `Typer` whose commands may take groups of flags."""

    def command(self, *args: Any, **settings: Any) -> Callable[[Any], Any]:
        register = super().command(*args, **settings)
        return lambda function: register(_with_each_flag(function))


def _with_each_flag(function: Callable[..., None]) -> Callable[..., None]:
    declared = signature(function).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in declared.items() if is_dataclass(each.annotation)
    }
    flags = [each for name, each in declared.items() if name not in groups]
    for group in groups.values():
        flags += signature(group).parameters.values()

    def command(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{flag: given.pop(flag) for flag in signature(group).parameters})
        function(**given)

    command.__name__ = function.__name__
    command.__signature__ = signature(function).replace(parameters=flags)  # type: ignore[attr-defined]
    return command
