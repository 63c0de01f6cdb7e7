"""A batch of records, worked on a field at a time, which is several times quicker than a record at a time."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from showring.records.model import Clock, Outcome, Record, Result

Columns = dict[str, Any]
"""For each field of a named tuple, in order, its value in every row."""

_clock, _result, _outcome, _record = Clock._make, Result._make, Outcome._make, Record._make


def with_worker(records: Sequence[Record], worker: str) -> list[Record]:
    outer, inner = columns_of(records)
    return _records(outer, inner | {"worker": repeat(worker, len(records))})


def flattened(records: Sequence[Record]) -> tuple[Columns, Columns]:
    """The records in a form that pickles quickly. Pickle makes a call for each named tuple that it meets."""
    outer, inner = columns_of(records)
    inner["result"] = list(map(tuple, inner["result"]))
    inner["clocks"] = [list(map(tuple, clocks)) for clocks in inner["clocks"]]
    return outer | {"outcome": ()}, inner


def unflattened(flat: tuple[Columns, Columns]) -> list[Record]:
    outer, inner = flat
    clocks = [tuple(map(_clock, clocks)) for clocks in inner["clocks"]]
    return _records(outer, inner | {"result": map(_result, inner["result"]), "clocks": clocks})


def columns_of(records: Sequence[Record]) -> tuple[Columns, Columns]:
    """Those of the records, and of their outcomes."""
    outer = _named(Record._fields, records)
    return outer, _named(Outcome._fields, outer["outcome"])


def _named(fields: Sequence[str], rows: Iterable[Sequence[object]]) -> Columns:
    return dict.fromkeys(fields, ()) | dict(zip(fields, zip(*rows, strict=True), strict=False))


def _records(outer: Columns, inner: Columns) -> list[Record]:
    outcomes = map(_outcome, zip(*inner.values(), strict=True))
    return list(map(_record, zip(*(outer | {"outcome": outcomes}).values(), strict=True)))
