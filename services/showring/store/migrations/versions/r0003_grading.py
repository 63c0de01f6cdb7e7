"""What grading needs, with a function for each subject."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _privacy()
    _originals()
    _people()
    _limits()


def _privacy() -> None:
    for table in ("tournaments", "leagues"):
        op.add_column(table, sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("tournaments_by_privacy", "tournaments", ["private", "league"])
    op.add_column("matches", sa.Column("came_sealed", sa.Boolean))


def _originals() -> None:
    op.add_column("league_submissions", sa.Column("original", sa.Text, nullable=False, server_default=""))


def _limits() -> None:
    """Bots had every helper. A sandbox of false was only the default, so it becomes unsaid."""
    connection = op.get_bind()
    for name, column in (("tournaments", "spec"), ("leagues", "terms")):
        table = sa.table(name, sa.column("id"), sa.column(column))
        for key, text in connection.execute(sa.select(table)).all():
            stored = json.loads(text)
            stored["limits"] |= {"helpers": "all", "sandbox": stored["limits"].get("sandbox") or None}
            connection.execute(table.update().where(table.c.id == key).values({column: json.dumps(stored)}))


def _people() -> None:
    texts = ("id", "name", "alias", "username", "email", "public_name", "hand_ins")
    op.create_table(
        "people",
        sa.Column("owner", sa.Text, primary_key=True),
        sa.Column("place", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
    )
    op.add_column("league_tokens", sa.Column("person", sa.Text, nullable=False, server_default=""))
