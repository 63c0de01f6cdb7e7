"""Groups of flags, each declared once as a dataclass.

A command's parameter whose type is a dataclass stands for a flag for each of its fields, and is given an
instance. The help lists those flags after the command's own.
"""

import os
import re
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any, get_args

from typer import Typer
from typer.core import TyperCommand


class Commands(Typer):
    """A `Typer` whose commands may take groups of flags."""

    def command(self, *args: Any, **settings: Any) -> Callable[[Any], Any]:
        register = super().command(*args, cls=_Command, **settings)
        return lambda function: register(_with_each_flag(function))


class PlainHelp:
    """For a command or a group: `--help` is off by default, and not unset, which Typer would validate."""

    def get_help_option(self, ctx: Any) -> Any:
        option = super().get_help_option(ctx)  # type: ignore[misc]
        option.default = False
        return option


class _Command(PlainHelp, TyperCommand):
    """A command that reads plain values itself, since Typer's import of Pydantic is an eighth of a start."""

    def __init__(self, *args: Any, callback: Callable[..., None], params: list[Any], **settings: Any) -> None:
        super().__init__(*args, callback=callback, params=params, **settings)
        declared = signature(callback).parameters
        for flag in params:
            flag.process_value = partial(_read, flag, *get_args(declared[flag.name].annotation))


def _read(flag: Any, kind: object, rules: Any, context: Any, value: Any) -> object:
    """The value as Typer would give it. Any that it might refuse is left to it."""
    if not flag.required and value == flag.default:
        return () if value is None and (flag.multiple or flag.nargs < 0) else value
    if isinstance(value, list | tuple) and kind in (list[str], list[str] | None):
        if (value or not flag.required) and "".join(value).isprintable():
            return list(value)
    elif isinstance(value, str) and value.isprintable():
        if kind in (str, str | None):
            return value
        if kind in (int, int | None) and rules.min is rules.max is None and re.fullmatch("[0-9]{1,9}", value):
            return int(value)
        is_any_path = kind in (Path, Path | None) and rules.file_okay and rules.dir_okay and not rules.exists
        if is_any_path and (os.access(value, os.R_OK) or not os.path.exists(value)):
            return Path(value)
    return type(flag).process_value(flag, context, value)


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
