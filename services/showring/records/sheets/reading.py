"""Reading a sheet: its heading, then the deal that all its lines make up, and then its turns."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from showring.limits import check_bot_name
from showring.records.model import (
    CLIENT_VERSION,
    FORFEIT_REASONS,
    Clock,
    Outcome,
    Player,
    Record,
    Unfinished,
    compact_json,
    make_record,
    result_of,
)
from showring.records.sheets import syntax
from showring.records.sheets.syntax import SEED, Item, Part, SheetFault, on_line
from showring.records.sheets.turns import Event, MatchSoFar
from showring.text_files import read_table, text_of
from showring_engine.dealing import Deal, Dealer, DealFault, Pile, deal_json, read_piece
from showring_engine.errors import InputError, UnreadableAction, quoted, unknown
from showring_engine.game import Json
from showring_engine.names import fold, pick
from showring_engine.playout import pack
from showring_engine.registry import load_game
from showring_engine.setups import Setup, make_setup

_ANDS = ("and", "&")


class Lacking(SheetFault):
    """The heading has too few of the pieces that are laid out from a pile."""

    def __init__(self, line: int, pile: Pile, count: int) -> None:
        super().__init__(line, f"`{pile.name}:` needs {pile.set_up}, but has {count}; write {pile.help}")
        self.pile = pile
        self.count = count


class Sheet(NamedTuple):
    """A sheet with no fault. It may stop before the match does."""

    record: Record
    progress: MatchSoFar
    events: list[Event]
    labels: list[str]
    """What to call each seat."""


def sheet_lines(raw: bytes) -> list[str]:
    """The lines of a sheet's file. Read one byte more than the limit, so that a longer file is refused."""
    with on_line(1):
        if len(raw) > syntax.MOST_BYTES:
            raise InputError(f"the sheet is larger than the limit of {syntax.MOST_BYTES >> 20} MiB")
        return syntax.lines_of(text_of(raw, "the sheet"))


def read_sheet(lines: Sequence[str], folder: Path = Path()) -> Sheet:
    """Raises `SheetFault`. A components file is looked for from `folder`."""
    parts = syntax.parts_of(lines)
    first = _first_of_each(parts)
    names = _names(first["players"])
    setup = _setup(first, len(names), folder)
    with on_line(first["game"].line):
        dealer = setup.dealer()
    heading, turns = _divided(parts, names, dealer)
    deal = _WrittenDeal(setup, dealer, heading, names)
    events = [deal.event(item, seat) for seat, part in turns for item in part.items]
    if _is_as_laid(heading):
        setup = deal.as_laid(heading["components"].line)
        dealer = setup.dealer()
    labels = syntax.labels_for(names, dealer)
    progress = MatchSoFar(dealer, dealer.start(deal.whole(dealer)), labels)
    for event in events:
        with on_line(event.item.line):
            progress.take(event)
    with on_line(len(lines)):
        written = deal_json(deal.pieces)
    return Sheet(_record(setup, names, _date(heading), written, progress), progress, events, labels)


def _first_of_each(parts: list[Part]) -> dict[str, Part]:
    """The keys that say what is played, which are needed to tell the rest of the heading from the turns."""
    first = {fold(part.label): part for part in reversed(parts) if fold(part.label) in syntax.KEYS}
    for key, example in ("sheet", syntax.VERSION), ("game", "fetch"), ("players", "Ada, Bo"):
        if key not in first:
            raise SheetFault(parts[0].line if parts else 1, f"the sheet needs a line like `{key}: {example}`")
        if key == "sheet" and (version := _number(first[key])) != syntax.VERSION:
            known = f"this installation reads version {syntax.VERSION} of score sheets"
            raise SheetFault(first[key].line, f"{known}, not {version}; upgrade Showring")
    return first


def _number(part: Part) -> int:
    if not (part.text.isdecimal() and len(part.text) < 10 and int(part.text)):
        raise SheetFault(part.line, f"`{fold(part.label)}:` takes a number from 1, not {quoted(part.text)}")
    return int(part.text)


def _names(part: Part) -> list[str]:
    """They are divided by commas, or if there is none by `and`, or else by spaces."""
    names = [item.text for item in part.items]
    with on_line(part.line):
        if len(names) == 1:
            words = part.items[0].words
            runs = [
                list(run) for is_and, run in groupby(words, lambda word: word.lower() in _ANDS) if not is_and
            ]
            divided = runs if len(runs) > 1 else [[word] for word in words]
            names = [" ".join(map(syntax.unquoted, name)) for name in divided]
        return list(map(check_bot_name, names))


def _setup(first: dict[str, Part], players: int, folder: Path) -> Setup:
    """It is made again with each key, so that a fault is blamed on its own line."""
    with on_line(first["game"].line):
        game = load_game(first["game"].text).id
    with on_line(first["players"].line):
        setup = make_setup(game, players)
    version = None
    if part := first.get("rules"):
        version = _number(part)
        with on_line(part.line):
            setup = make_setup(game, players, rules_version=version)
    options: dict[str, str] = {}
    for item in first["options"].items if "options" in first else ():
        name, equals, value = map(str.strip, item.text.partition("="))
        with on_line(item.line):
            if not equals or name in options:
                raise InputError(f"write each option once, as NAME=VALUE, not {quoted(item.text)}")
            options[name] = value
            setup = make_setup(game, players, options, None, version)
    if (part := first.get("components")) and not _is_as_laid(first):
        with on_line(part.line):
            setup = make_setup(game, players, options, _components(part.text, folder), version)
    return setup


def _is_as_laid(heading: dict[str, Part]) -> bool:
    return "components" in heading and fold(heading["components"].text) == fold(syntax.AS_LAID)


def _components(text: str, folder: Path) -> Json:
    if not text.startswith("{"):
        if not text or not text.isprintable():
            raise InputError(f"`components:` takes a file's name, or `{syntax.AS_LAID}`")
        return read_table(folder / text.replace("\\", "/"))
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError):
        raise InputError("the components are cut off, or are not JSON on one line") from None


def _divided(
    parts: list[Part], names: list[str], dealer: Dealer
) -> tuple[dict[str, Part], list[tuple[int, Part]]]:
    """The heading by its keys, and the turns with their seats."""
    keys = {fold(key): key for key in syntax.keys_for(dealer)}
    heading: dict[str, Part] = {}
    turns: list[tuple[int, Part]] = []
    for part in parts:
        with on_line(part.line):
            key, is_name = keys.get(fold(part.label)), fold(part.label) in map(fold, names)
            if key in heading:
                advice = "; call this player by seat, as in `seat 0:`" if is_name else ""
                raise InputError(f"`{key}:` is given twice{advice}")
            if key:
                heading[key] = part
            elif turns or is_name or fold(part.label).startswith("seat"):
                turns.append((syntax.seat_of(part.label, names), part))
            else:
                raise InputError(unknown("key or player", part.label, [*keys, *names]))
    return heading, turns


class _WrittenDeal:
    """The pieces that a sheet names, and the line of each."""

    def __init__(self, setup: Setup, dealer: Dealer, heading: dict[str, Part], names: list[str]) -> None:
        self.pieces: Deal = {pile.name: [] for pile in dealer.piles}
        self._setup = setup
        self._dealer = dealer
        self._names = names
        self._lines: dict[tuple[str, int], int] = {}
        self._verbs = {pile.verb: pile for pile in dealer.piles if pile.verb}
        self._lacking: list[Lacking] = []
        for pile in dealer.piles:
            self._lay_out(pile, heading.get(pile.name), max(part.line for part in heading.values()))

    def _lay_out(self, pile: Pile, part: Part | None, last_line: int) -> None:
        pieces = self.pieces[pile.name]
        if not part and pile.face_down:
            pieces += [None] * pile.set_up
        for item in part.items if part else ():
            for word in item.words:
                if len(pieces) == pile.set_up:
                    fault = f"`{pile.name}:` takes only {pile.set_up}, so {quoted(word)} is one too many"
                    raise SheetFault(item.line, fault)
                self._add(pile, word, item.line)
        if len(pieces) < pile.set_up:
            self._lacking.append(Lacking(part.line if part else last_line, pile, len(pieces)))

    def _add(self, pile: Pile, word: str, line: int) -> None:
        pieces = self.pieces[pile.name]
        self._lines[pile.name, len(pieces)] = line
        try:
            pieces.append(
                read_piece(pile, len(pieces), None if word == syntax.UNNAMED else syntax.unquoted(word))
            )
        except DealFault as fault:
            raise SheetFault(line, fault.cause) from None

    def event(self, item: Item, seat: int) -> Event:
        """What an item of a turn is. Any piece that it shows is added to the deal."""
        if self._lacking:
            raise self._lacking[0]
        verb, *rest = item.words
        verb = verb.lower()
        with on_line(item.line):
            if pile := self._verbs.get(verb):
                if len(rest) != 1:
                    raise InputError(f"after `{verb}` write {pile.help}, and then a comma")
                self._add(pile, rest[0], item.line)
                return Event(item, seat, pile)
            if verb == "resign" and not rest:
                return Event(item, seat, reason="resigned")
            if verb == "forfeit":
                return Event(item, seat, reason=pick("reason", " ".join(rest), FORFEIT_REASONS))
            if shown := self._dealer.reveal(self.pieces, seat, self._action(item)):
                name, place, piece = shown
                self.pieces[name][place] = piece
                self._lines[name, place] = item.line
            return Event(item, seat)

    def _action(self, item: Item) -> int:
        """If it is none, the fault says what else it may have been meant for."""
        try:
            return self._setup.rules.parse_action(item.text)
        except UnreadableAction:
            typed = item.text.casefold()
            for name in self._names:
                if f"{typed} ".startswith(f"{name.casefold()} "):
                    raise InputError(
                        f"a turn begins a line, with a colon after the name: `{name}:`"
                    ) from None
            for verb, pile in self._verbs.items():
                if typed.startswith(verb) or (typed.isdecimal() and pile.opens_turn):
                    raise InputError(
                        f"write `{verb}`, a space and {pile.help}, not {quoted(item.text)}"
                    ) from None
            raise

    def as_laid(self, line: int) -> Setup:
        """The setup whose components are the pieces that were laid out."""
        setup, components = self._setup, self._dealer.components(self.pieces)
        if components is None and self._lacking:
            raise self._lacking[0]
        with on_line(line):
            if components is None:
                raise InputError(f"{setup.game} does not lay out all its components, so name their file")
            return make_setup(setup.game, setup.players, setup.options, components, setup.rules_version)

    def whole(self, dealer: Dealer) -> Deal:
        try:
            whole = dealer.fill(SEED, self.pieces)
        except DealFault as fault:
            is_built_in = dealer is self._dealer and not self._setup.components_json
            advice = ""
            if is_built_in and fault.pile in (dealer.components(self.pieces) or ()):
                advice = f". For your own box, add the line `components: {syntax.AS_LAID}`"
            raise SheetFault(self._lines.get((fault.pile, fault.place), 1), fault.cause + advice) from None
        if self._lacking:
            raise self._lacking[0]
        return whole


def _date(heading: dict[str, Part]) -> int:
    if not (part := heading.get("date")):
        return int(time.time())
    with suppress(ValueError, OverflowError, OSError):
        if 0 <= (seconds := int(datetime.fromisoformat(part.text.upper()).timestamp())) < 1 << 37:
            return seconds
    raise SheetFault(part.line, f"a date is like 2026-03-28 or 2026-03-28 19:30, not {quoted(part.text)}")


def _record(setup: Setup, names: list[str], played_at: int, written: str, progress: MatchSoFar) -> Record:
    """Its id comes from what was played, so a sheet that is imported twice is stored once."""
    actions, forfeits = pack(progress.actions), tuple(progress.forfeits)
    played = compact_json([setup.digest, names, written, forfeits]).encode() + actions
    outcome = Outcome(
        id=sha256(played).hexdigest()[:32],
        setup=setup,
        players=tuple(Player(name, CLIENT_VERSION, remote=True) for name in names),
        result=result_of(progress.state, forfeits),
        forfeits=forfeits,
        clocks=(Clock(0, 0, 0),) * len(names),
        steps=len(progress.actions),
        played_at=played_at,
    )
    record = make_record(outcome, SEED, actions, written_deal=written)
    if progress.to_act is None:
        return record
    return record._replace(unfinished=Unfinished(progress.awaited(), bool(progress.owed())))
