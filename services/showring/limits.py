"""The stated limits on input. docs/server-reference.md lists them."""

import unicodedata

from showring_engine.errors import InputError, quoted

MESSAGE_BYTES = 4 << 20
BATCH_MATCHES = 1_000
PAGE_MATCHES = 1_000
NAME_LENGTH = 64
SEED_LENGTH = 256
BOTS = 500
PLANNED_MATCHES = 10_000_000
STANDINGS_CACHE_BYTES = 256 << 20
CACHED_PAIRINGS = 2_000
CACHED_LADDERS = 64
MATCH_ACTIONS = 200_000
RECORD_BYTES = 8 << 20
BOT_LOG_CHARACTERS = 4_000
BOT_THREADS = 256
SIMULATED_STATES = 100_000
SIMULATED_PLAYOUTS = 100_000
OPEN_STREAMS = 2_000
TOKENLESS_STREAMS = 100
ENTRANT_CALLS = 100
LIVE_MATCHES = 1_000
LIVE_COMPONENT_SETS = 200
LIVE_COMPONENT_BYTES = 32 << 20
IDLE_SECONDS = 7 * 86_400
ACTION_LENGTH = 256
ANALYSIS_STEPS = 5_000
LUCK_MATCHES = 20_000
ANALYSIS_SECONDS = 120
ANALYSES_WAITING = 64
ANALYSES_AN_HOUR = 300
HINTS_AN_HOUR = 10_000
CACHED_ANALYSIS_STEPS = 50_000
HAND_IN_BYTES = 128 << 20
HAND_IN_FILES = 4_000
CLASS_BYTES = 2 << 30
CLASS_FILES = 200_000
HAND_INS = 2_000
ZIP_DEPTH = 3
TAR_EXCESS = 8
FOLDER_DEPTH = 32
ROSTER_PEOPLE = 5_000
REASON_LENGTH = 500
WORKER_LENGTH = 300
REPLAYS = 100
BOT_FILES = 5_000
BOT_BYTES = 128 << 20
BOT_PIECE_BYTES = 1 << 20
BOT_CACHE_BYTES = 512 << 20
BOT_SETTINGS_CHARACTERS = 4_000
BUILD_SECONDS = 120
BUILD_MEMORY_MB = 2_048
BUILD_BYTES = 128 << 20
CONNECT_GRACE_SECONDS = 60
CONNECTED_NAMES = 2_000
CONNECTED_NAME_DAYS = 30
LEAGUE_ENTRANTS = 500
LEAGUE_ANCHORS = 10
UPLOAD_BYTES = 32 << 20
UPLOAD_PART_BYTES = 2 << 20
READING_SECONDS = 60
READING_MEMORY_MB = 1_024
UPLOAD_SECONDS = 300
FINAL_WAIT_SECONDS = 86_400
UPLOADS_A_DAY = 50
UPLOADS_WAITING = 4
DRAFT_BYTES = 256 << 10
PRACTICE_MATCHES = 10
PRACTICE_SECONDS = 600
PRACTICE_PRINT_CHARACTERS = 100_000
PRACTICES_AT_ONCE = 2
PRACTICES_AN_HOUR = 120
ENTRANT_BYTES = 512 << 20
TOKEN_LENGTH = 1_000
GUEST_CALLS = 300
GUEST_MATCHES = 100
GUEST_MATCHES_AN_HOUR = 3_000
GUEST_IDLE_SECONDS = 86_400


def check_text(kind: str, text: str, longest: int = NAME_LENGTH) -> str:
    """Refuse a name or seed that is empty, too long, or could steer a terminal."""
    if not text.strip():
        raise InputError(f"the {kind} is empty")
    if len(text) > longest:
        raise InputError(f"the {kind} {quoted(text)} is longer than the limit of {longest} characters")
    if not text.isprintable() and any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise InputError(f"the {kind} {quoted(text)} has a control character, or is not UTF-8")
    return text


def check_bot_name(name: str) -> str:
    if ":" in check_text("bot name", name) or "/" in name:
        raise InputError(f"the bot name {quoted(name)} has a ':' or '/', which a name may not")
    return name


def page_size(asked: int) -> int:
    if not 0 <= asked <= PAGE_MATCHES:
        raise InputError(f"a page holds from 1 to {PAGE_MATCHES} items, not {asked}")
    return asked or 100
