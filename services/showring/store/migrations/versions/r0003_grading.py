"""What grading needs: new columns, the people behind entrants, and stored JSON in today's shapes."""

import json
import time
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _columns()
    _people()
    _finals()
    _deleted_leagues()
    _stored_json()


def _columns() -> None:
    _add("tournaments", "private", sa.Boolean, sa.false())
    op.create_index("tournaments_by_privacy", "tournaments", ["private", "league"])
    _add("matches", "came_sealed", sa.Boolean)
    _add("matches", "from_match", sa.Text)
    _add("matches", "from_step", sa.Integer)
    _add("matches", "written_deal", sa.Text)
    _add("rulings", "bot", sa.Text, "")
    _add("rulings", "onward", sa.Boolean, sa.false())
    _add("leagues", "private", sa.Boolean, sa.false())
    _add("leagues", "final_round", sa.Integer, "0")
    _add("league_members", "chosen_at", sa.Float, "0")
    _add("league_tokens", "person", sa.Text, "")
    _add("league_submissions", "original", sa.Text, "")
    _add("league_submissions", "like_bot", sa.Text, "")
    _add("league_submissions", "moves_digest", sa.Text, "")
    _add("league_submissions", "like_share", sa.Float, "0")
    _add("league_submissions", "arrived_at", sa.Float, "0")
    _add("league_submissions", "late", sa.Boolean, sa.false())
    _add("league_upload_parts", "began_at", sa.Float, "0")
    _add("league_history", "matches", sa.Integer)


def _add(table: str, name: str, kind: Any, default: Any = None) -> None:
    """Only a column with no default may be null."""
    op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))


def _stored_json() -> None:
    _rewrite("tournaments", "spec", _with_limits, _with_one_version, _whole_spec)
    _rewrite("leagues", "terms", _with_limits, _with_one_version)
    _rewrite("bot_versions", "entrant", _with_one_version)
    _rewrite("league_members", "bot", _with_one_version)
    _rewrite("running_matches", "terms", upgraded_terms)


def _rewrite(name: str, column: str, *changes: Callable[[str], str]) -> None:
    """Change the text in one column of every row that has any."""
    connection = op.get_bind()
    keys = sa.inspect(connection).get_pk_constraint(name)["constrained_columns"]
    table = sa.table(name, *map(sa.column, [column, *keys]))
    for text, *key in connection.execute(sa.select(table).where(table.c[column] != "")).all():
        for change in changes:
            text = change(text)
        row = table.update().filter_by(**dict(zip(keys, key, strict=True)))
        connection.execute(row.values({column: text}))


def _with_limits(text: str) -> str:
    """Bots had every helper and every core. A sandbox of false was only the default, so it becomes unsaid."""
    stored = json.loads(text)
    stored["limits"] |= {"cores": 0, "helpers": "all", "sandbox": stored["limits"].get("sandbox") or None}
    return json.dumps(stored)


def _with_one_version(text: str) -> str:
    """An entrant had a second version, under `old_version`, by the hash of release 0.1.0."""

    def without_it(stored: dict[str, object]) -> dict[str, object]:
        is_entrant = {"spec", "version", "remote"} <= stored.keys()
        return {key: value for key, value in stored.items() if not (is_entrant and key == "old_version")}

    return json.dumps(json.loads(text, object_hook=without_it))


def _whole_spec(text: str) -> str:
    """Release 0.1.0 stored no tables in a spec, and no package in an entrant."""
    spec = {"tables": []} | json.loads(text)
    spec["entrants"] = [{"package": ""} | entrant for entrant in spec["entrants"]]
    return json.dumps(spec)


def upgraded_terms(text: str) -> str:
    """A running match's terms in format 3, from those in format 1 or 2."""
    terms = {"seals_after": 0} | json.loads(text) | {"format": 3}
    terms["request_digest"] = terms.pop("wish")
    return json.dumps(terms)


def _people() -> None:
    texts = ("id", "name", "alias", "username", "email", "team", "public_name", "hand_ins")
    op.create_table(
        "people",
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("place", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
    )


def _finals() -> None:
    """A league that has closed keeps its table, as a final that began with its first round."""
    connection = op.get_bind()
    closed = sa.text("UPDATE leagues SET final_round = 1 WHERE closes_at BETWEEN 1 AND :now")
    connection.execute(closed, {"now": int(time.time())})
    ruled = sa.text("SELECT COALESCE(MAX(ruling), 0) FROM tournaments WHERE league = :id")
    store = sa.text("UPDATE leagues SET summary = :summary, revision = revision + :stale WHERE id = :id")
    for league, text in connection.execute(sa.text("SELECT id, summary FROM leagues")).all():
        summary = json.loads(text)
        is_stale = summary.pop("ruling") < connection.scalar(ruled, {"id": league})
        connection.execute(store, {"id": league, "summary": json.dumps(summary), "stale": int(is_stale)})


def _deleted_leagues() -> None:
    """One ruling deletes all of a league's rounds, so a deletion's key takes in its tournament."""
    connection = op.get_bind()
    rows = [dict(row) for row in connection.execute(sa.text("SELECT * FROM deletions")).mappings()]
    op.drop_table("deletions")
    table = op.create_table(
        "deletions",
        sa.Column("ruling", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("tournament", sa.Text, primary_key=True),
        sa.Column("head", sa.BigInteger, nullable=False),
        sa.Column("closed_at", sa.BigInteger, nullable=False),
    )
    op.bulk_insert(table, rows)
