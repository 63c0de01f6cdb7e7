"""The tables as release 0.1.0 made them, on either database, for the migrations to start from."""

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.operations import Operations


def make_first_tables(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "showring.store:migrations")
    command.stamp(config, "0001")
    op = Operations(MigrationContext.configure(connection))
    op.create_table(
        "components",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("content", sa.Text, nullable=False),
    )
    op.create_table(
        "pools",
        sa.Column("key", sa.Integer, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("players", sa.Integer, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("components", sa.Text),
    )
    op.create_table(
        "players",
        sa.Column("key", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("remote", sa.Boolean, nullable=False),
        sa.UniqueConstraint("name", "version", "remote"),
    )
    op.create_table(
        "tournaments",
        sa.Column("key", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded_name", sa.Text, unique=True),
        sa.Column("pool", sa.Integer, nullable=False),
        sa.Column("spec", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("planned", sa.BigInteger, nullable=False),
        sa.Column("played", sa.BigInteger, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("hosted", sa.Boolean, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("touched_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "matches",
        sa.Column(
            "position",
            sa.BigInteger().with_variant(sa.Integer, "sqlite"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("id", sa.LargeBinary, nullable=False, unique=True),
        sa.Column("pool", sa.Integer, nullable=False),
        sa.Column("tournament", sa.Integer),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("deal", sa.Integer, nullable=False),
        sa.Column("rated", sa.Boolean, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("steps", sa.Integer, nullable=False),
        sa.Column("ending", sa.Text, nullable=False),
        sa.Column("seats", sa.Text, nullable=False),
        sa.Column("forfeits", sa.Text),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("checksum", sa.LargeBinary, nullable=False),
        sa.Column("actions", sa.LargeBinary, nullable=False),
        sa.Index("matches_by_tournament", "tournament", "position"),
        sa.Index("matches_by_pool", "pool", "position"),
    )
    op.create_table(
        "finishes",
        sa.Column("bot", sa.Integer, primary_key=True),
        sa.Column("finish", sa.SmallInteger, primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "bot_logs",
        sa.Column("position", sa.BigInteger, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("log", sa.Text, nullable=False),
    )
    op.create_table(
        "running_matches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("request", sa.Text, nullable=False, unique=True),
        sa.Column("pool", sa.Integer, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("due", sa.BigInteger, nullable=False),
        sa.Column("tally", sa.Text, nullable=False),
        sa.Column("actions", sa.LargeBinary, nullable=False),
        sa.Column("logged_at", sa.BigInteger),
        sa.Index("running_matches_by_logged_at", "logged_at"),
    )
