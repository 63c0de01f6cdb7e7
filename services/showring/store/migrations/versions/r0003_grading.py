"""What grading needs, with a function for each subject."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _privacy()
    _originals()


def _privacy() -> None:
    for table in ("tournaments", "leagues"):
        op.add_column(table, sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("tournaments_by_privacy", "tournaments", ["private", "league"])
    op.add_column("matches", sa.Column("came_sealed", sa.Boolean))


def _originals() -> None:
    op.add_column("league_submissions", sa.Column("original", sa.Text, nullable=False, server_default=""))
