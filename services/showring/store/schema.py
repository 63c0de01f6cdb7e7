"""The tables as they are today. Every change needs a migration, and a new `REVISION`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    false,
)

REVISION = "0003"

# SQLite keeps an INTEGER key, and only that, in the row's own 64-bit id.
Position = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()

components = Table(
    "components",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("content", Text, nullable=False),
)

pools = Table(
    "pools",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("game", Text, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("players", Integer, nullable=False),
    Column("options", Text, nullable=False),
    Column("components", Text),
)

players = Table(
    "players",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("remote", Boolean, nullable=False),
    UniqueConstraint("name", "version", "remote"),
)

# A league's round is `private` whenever its league is.
tournaments = Table(
    "tournaments",
    metadata,
    Column("key", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, unique=True),
    Column("pool", Integer, nullable=False),
    Column("spec", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("planned", BigInteger, nullable=False),
    Column("played", BigInteger, nullable=False),
    Column("note", Text, nullable=False),
    Column("hosted", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("touched_at", BigInteger, nullable=False),
    Column("ruling", Integer, nullable=False, server_default="0"),
    Column("replays", Integer, nullable=False, server_default="0"),
    Column("owner", Text),
    Column("league", Text),
    Column("league_round", Integer),
    Column("private", Boolean, nullable=False, server_default=false()),
    Index("tournaments_by_league", "league", "league_round"),
    Index("tournaments_by_privacy", "private", "league"),
)

# `seats` is JSON: a list for each seat of [player key, rank, score, moves, total µs, longest µs].
# `forfeits` is JSON too: [seat, step, reason] for each, or null for none.
# `ruling` is null unless it is voided. Of the rulings that stand, it is the newest, but one to replay wins.
# `came_sealed` is true while a match that was imported as sealed stays so, and otherwise null.
matches = Table(
    "matches",
    metadata,
    Column("position", Position, primary_key=True, autoincrement=False),
    Column("id", LargeBinary, nullable=False, unique=True),
    Column("pool", Integer, nullable=False),
    Column("tournament", Integer),
    Column("round", Integer, nullable=False),
    Column("deal", Integer, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("played_at", BigInteger, nullable=False),
    Column("steps", Integer, nullable=False),
    Column("ending", Text, nullable=False),
    Column("seats", Text, nullable=False),
    Column("forfeits", Text),
    Column("seed", Text, nullable=False),
    Column("checksum", LargeBinary, nullable=False),
    Column("actions", LargeBinary, nullable=False),
    Column("worker", Text),
    Column("luck", Text),
    Column("ruling", Integer),
    Column("came_sealed", Boolean),
    Column("from_match", Text),
    Column("from_step", Integer),
    Column("written_deal", Text),
    Index("matches_by_tournament", "tournament", "position"),
    Index("matches_by_pool", "pool", "position"),
)

# An index of matches by bot. `bot` is the lowest player key with that name; `finish` indexes FINISHES.
finishes = Table(
    "finishes",
    metadata,
    Column("bot", Integer, primary_key=True),
    Column("finish", SmallInteger, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    sqlite_with_rowid=False,
)

bot_logs = Table(
    "bot_logs",
    metadata,
    Column("position", BigInteger, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("answer", Text, nullable=False),
    Column("log", Text, nullable=False),
)

# `onward` is true if the later matches of `bot` join it, in the tournaments that it has touched.
rulings = Table(
    "rulings",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("request", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("made_by", Text, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("matches", BigInteger, nullable=False),
    Column("replay", Boolean, nullable=False),
    Column("undone_by", Integer, nullable=False),
    Column("bot", Text, nullable=False, server_default=""),
    Column("onward", Boolean, nullable=False, server_default=false()),
)

# The matches that each ruling voided. They stay here when it is undone.
voids = Table(
    "voids",
    metadata,
    Column("ruling", Integer, primary_key=True),
    Column("position", BigInteger, primary_key=True),
    Index("voids_by_position", "position"),
    sqlite_with_rowid=False,
)

# `head` is the highest position used by then. A match played after `closed_at` cannot revive the tournament.
deletions = Table(
    "deletions",
    metadata,
    Column("ruling", Integer, primary_key=True, autoincrement=False),
    Column("tournament", Text, primary_key=True),
    Column("head", BigInteger, nullable=False),
    Column("closed_at", BigInteger, nullable=False),
)

# Live matches, until a while after they reach `matches`. `terms` and `tally` are JSON; times are in µs.
running_matches = Table(
    "running_matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("request", Text, nullable=False, unique=True),
    Column("pool", Integer, nullable=False),
    Column("terms", Text, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("due", BigInteger, nullable=False),
    Column("tally", Text, nullable=False),
    Column("actions", LargeBinary, nullable=False),
    Column("logged_at", BigInteger),
    Index("running_matches_by_logged_at", "logged_at"),
)

# The contents of bots' files, in pieces that fit a message, each kept once.
bot_pieces = Table(
    "bot_pieces",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("stored_at", BigInteger, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

# `description` is JSON: a bot's files, and how it is run.
bot_packages = Table(
    "bot_packages",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("stored_at", BigInteger, nullable=False),
    Column("description", Text, nullable=False),
)

# `entrant` is JSON. Of one name's versions, the one that was entered last has the highest `entry`.
bot_versions = Table(
    "bot_versions",
    metadata,
    Column("name", Text, primary_key=True),
    Column("version", Text, primary_key=True),
    Column("package", Text, nullable=False),
    Column("entrant", Text, nullable=False),
    Column("stored_at", BigInteger, nullable=False),
    Column("entry", BigInteger, nullable=False),
)

# Bots that dial in. `spec` has the folded name.
connected_names = Table(
    "connected_names",
    metadata,
    Column("spec", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("key_digest", Text, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
)

# `terms` and `summary` are JSON. `revision` rises when the bots that play in it change.
leagues = Table(
    "leagues",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False, unique=True),
    Column("pool", Integer, nullable=False),
    Column("terms", Text, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("summary", Text, nullable=False),
    Column("private", Boolean, nullable=False, server_default=false()),
    Column("final_round", Integer, nullable=False, server_default="0"),
)

# `current` is the number of the submission that plays, or 0, and `bot` is its entrant as JSON.
# `chosen_at` is when the upload or the choice that made it so arrived.
league_members = Table(
    "league_members",
    metadata,
    Column("league", Text, primary_key=True),
    Column("folded_name", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("removed", Text, nullable=False),
    Column("current", Integer, nullable=False),
    Column("bot", Text, nullable=False),
    Column("chosen_at", Float, nullable=False, server_default="0"),
)

# Whose each entrant is. `owner` is the id of a league or a tournament, and `hand_ins` is a list in JSON.
people = Table(
    "people",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("place", Integer, primary_key=True),
    Column("id", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("alias", Text, nullable=False),
    Column("username", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("team", Text, nullable=False),
    Column("public_name", Text, nullable=False),
    Column("hand_ins", Text, nullable=False),
)

# Only hashes. A withdrawn one stays, so that its holder can be told why it is refused.
# `person` is the key of the member who holds it, or empty if the entrant had none then.
league_tokens = Table(
    "league_tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("league", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("person", Text, nullable=False, server_default=""),
    Index("league_tokens_by_entrant", "league", "name"),
)

league_submissions = Table(
    "league_submissions",
    metadata,
    Column("league", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("request_id", Text, nullable=False),
    Column("file_name", Text, nullable=False),
    Column("submitted_at", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("package", Text, nullable=False),
    Column("stored_bytes", BigInteger, nullable=False),
    Column("reason", Text, nullable=False),
    Column("log", Text, nullable=False),
    Column("original", Text, nullable=False, server_default=""),
    Column("arrived_at", Float, nullable=False, server_default="0"),
    Column("late", Boolean, nullable=False, server_default=false()),
    Column("like_bot", Text, nullable=False, server_default=""),
    Column("like_share", Float, nullable=False, server_default="0"),
    Column("moves_digest", Text, nullable=False, server_default=""),
    Index("league_submissions_by_status", "status"),
)

# Each entrant's unfinished upload, if any.
league_upload_parts = Table(
    "league_upload_parts",
    metadata,
    Column("league", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("start", BigInteger, primary_key=True),
    Column("request_id", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Column("began_at", Float, nullable=False, server_default="0"),
)

league_history = Table(
    "league_history",
    metadata,
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("league", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("version", Text, nullable=False),
    Column("place", Integer, nullable=False),
    Column("elo", Float, nullable=False),
    Column("elo_low", Float, nullable=False),
    Column("elo_high", Float, nullable=False),
    Column("matches", Integer),
    Index("league_history_by_entrant", "league", "name", "key"),
)
