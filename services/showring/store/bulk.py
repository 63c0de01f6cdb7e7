"""Statements on a whole batch, given straight to the driver to spare SQLAlchemy's work on each row."""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Column, Connection, Table

_ROWS_A_STATEMENT = 250
"""Not one, since SQLite's driver gives up the GIL for each statement, and may wait long to have it back."""


def insert_rows(connection: Connection, table: Table, rows: list[tuple[object, ...]]) -> None:
    """Each row has the table's first columns, in the order of `schema.py`."""
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        part = rows[start : start + _ROWS_A_STATEMENT]
        names = [f'"{column.name}"' for column in table.columns][: len(part[0])]
        values = ",".join([f"({_marks(connection, len(names))})"] * len(part))
        statement = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES {values}"
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(part)))


def present(connection: Connection, column: Column[bytes], values: Sequence[bytes]) -> list[bytes]:
    """Those of the values that the column holds."""
    marks = _marks(connection, len(values))
    chosen = f"SELECT {column.name} FROM {column.table.name} WHERE {column.name} IN ({marks})"
    return list(connection.exec_driver_sql(chosen, tuple(values)).scalars())


def _marks(connection: Connection, count: int) -> str:
    return ",".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * count)
