"""Statements on a whole batch, given straight to the driver to spare SQLAlchemy's work on each row.

Give bytes as `bytearray`. SQLite's driver takes that at once, but looks for an adapter for each `bytes`.
"""

from collections.abc import Sequence
from itertools import chain
from typing import TypeVar

from sqlalchemy import Column, Connection, Table

Value = TypeVar("Value")

_ROWS_A_STATEMENT = 250
"""Not one, since SQLite's driver gives up the GIL for each statement, and may wait long to have it back."""
_VALUES_A_QUERY = 1000
"""A database limits the values in a statement, and a run on many cores can append more at once."""


def insert_columns(connection: Connection, table: Table, **columns: Sequence[object]) -> None:
    """At least one row. A column that is null throughout is left out, as the driver is slow with None too."""
    given = {name: column for name, column in columns.items() if any(each is not None for each in column)}
    values, width = tuple(chain.from_iterable(zip(*given.values(), strict=True))), len(given)
    start = f"""INSERT INTO {table.name} ("{'", "'.join(given)}") VALUES """
    for first in range(0, len(values), width * _ROWS_A_STATEMENT):
        part = values[first : first + width * _ROWS_A_STATEMENT]
        rows = ",".join([f"({_marks(connection, width)})"] * (len(part) // width))
        connection.exec_driver_sql(start + rows, part)


def present(connection: Connection, column: Column[Value], values: Sequence[object]) -> list[Value]:
    """Those of the values that the column holds."""
    found: list[Value] = []
    for first in range(0, len(values), _VALUES_A_QUERY):
        part = tuple(values[first : first + _VALUES_A_QUERY])
        marks = _marks(connection, len(part))
        chosen = f"SELECT {column.name} FROM {column.table.name} WHERE {column.name} IN ({marks})"
        found += connection.exec_driver_sql(chosen, part).scalars()
    return found


def _marks(connection: Connection, count: int) -> str:
    return ",".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * count)
