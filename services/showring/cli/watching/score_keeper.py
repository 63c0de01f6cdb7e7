"""`showring play --table`: keeping the score sheet of a match at a real table.

The sheet's lines are the only state. Whatever is typed is tried as an addition to them, and kept and saved
if the sheet still reads. So a match can be left at any moment, mended in an editor, and gone on with.
"""

import shlex
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from typer import Exit

from showring.cli.terminal import STANDARD_OUTPUT, check_writable, say, write_file
from showring.cli.watching.play_menu import ask, chosen, menu
from showring.cli.watching.replay_text import print_result
from showring.limits import check_bot_name
from showring.records.sheets import syntax
from showring.records.sheets.reading import Lacking, Sheet, read_sheet, sheet_lines
from showring.records.sheets.syntax import SEED, SheetFault
from showring.records.sheets.writing import heading
from showring.text_files import load_setup
from showring_engine.dealing import Pile, read_deal
from showring_engine.errors import InputError, UnreadableAction, os_errors_as
from showring_engine.names import fold

_HELP = """\
Type what is asked for. In a turn, type an action, or several with commas between. Tab completes one.
  list    every legal action, with a number that you may then type in its place
  board   the board again
  undo    take back the last action, roll or draw
  resign  the player to act gives up; for another, type NAME: resign
  quit    leave, as Ctrl-D and Ctrl-C do. The sheet is saved already."""
_COMMANDS = ("help", "list", "board", "undo", "resign", "quit")


def keep_score(game: str, names: Sequence[str], options: Mapping[str, object], path: Path | None) -> None:
    """Begin a sheet, or with no game go on with the one at `path`."""
    if path == STANDARD_OUTPUT:
        raise InputError("--sheet needs a file, which is saved after each action")
    check_writable(path)
    if game and path and path.exists():
        raise InputError(f"{path} exists; name another file, or go on with it: {_return_to(path)}")
    if game:
        lines = _new_sheet(game, names, options)
        stem = f"{fold(game).replace('/', '-')}-{time.strftime('%Y-%m-%d')}"
        path = path or next(free for n in count(1) if not (free := Path(f"{stem}-{n}.txt")).exists())
    elif path and not options:
        with os_errors_as(f"{path}: cannot be read"), path.open("rb") as file:
            lines = sheet_lines(file.read(syntax.MOST_BYTES + 1))
    else:
        raise InputError(
            "say who plays what, as in `showring play fetch Ada Bo --table`, or give only --sheet"
        )
    try:
        keeper = _Keeper(path, lines)
    except SheetFault as fault:
        raise InputError(f"{path}: {fault}") from None
    keeper.play()


def _new_sheet(game: str, names: Sequence[str], options: Mapping[str, object]) -> list[str]:
    setup = load_setup(game, len(names), options)
    dealer = setup.dealer()
    lines = heading(setup, list(map(check_bot_name, names)), int(time.time()))
    if "components" not in map(fold, options) and dealer.components(dealer.fill(SEED, read_deal(dealer, {}))):
        lines.append(f"components: {syntax.AS_LAID}")
    return lines


def _return_to(path: Path) -> str:
    return f"showring play --table --sheet {shlex.quote(str(path))}"


class _Keeper:
    def __init__(self, path: Path, lines: list[str]) -> None:
        self._path = path
        self._lines = lines
        self._now = self._read(lines)
        self._listed: Sheet | Lacking | None = None
        """Where `list` was last typed. Anywhere else, a number is likelier to be a roll typed too soon."""

    def play(self) -> None:
        say(f"The score sheet is {self._path}. Type `help` for help.")
        try:
            while self._ask():
                pass
        except (EOFError, KeyboardInterrupt) as leaving:
            if isinstance(self._now, Lacking) or self._now.record.unfinished:
                self._keep(self._lines)
                say(f"\nThe sheet is saved. Go on with: {_return_to(self._path)}")
                raise Exit(130 if isinstance(leaving, KeyboardInterrupt) else 0) from None
        assert isinstance(self._now, Sheet)
        print_result(self._now.record)
        say(f"What decided it: showring analyse {shlex.quote(str(self._path))}")
        say(f"To store it: showring import {shlex.quote(str(self._path))}")

    def _ask(self) -> bool:
        """Ask until the sheet changes. False once the players agree that the match is over."""
        now, legal = self._now, self._legal()
        is_over = isinstance(now, Sheet) and not now.record.unfinished
        prompt = self._introduce(now)
        while self._now is now:
            typed = ask(f"{prompt}> ", (*legal, *_COMMANDS))
            if is_over and not typed:
                return False
            try:
                self._obey(typed, legal)
            except _Refused as refusal:
                say(f"Refused: {refusal}")
        return True

    def _introduce(self, now: Sheet | Lacking) -> str:
        """Say what is wanted, and give the prompt for it."""
        if isinstance(now, Lacking):
            say(f"Type {now.pile.set_up - now.count}{' more' if now.count else ''}: {now.pile.help}.")
            return now.pile.name
        seat = now.progress.to_act
        if pile := self._owed():
            return f"{now.labels[seat or 0]}'s {pile.verb}" if pile.opens_turn else f"from the {pile.verb}"
        say(f"\n{_board(now)}\n")
        if seat is None:
            say("The match is over. Press Enter to score it, or type `undo`.")
        return "end" if seat is None else now.labels[seat]

    def _obey(self, typed: str, legal: list[str]) -> None:
        now = self._now
        match typed.lower():
            case "help" | "?":
                say(_HELP)
            case "quit" | "exit" | "q":
                raise EOFError
            case "list":
                self._listed = now
                say(menu(legal, in_full=True) if legal else "No action is awaited.")
            case "board":
                say(_board(now) if legal and isinstance(now, Sheet) else "No action is awaited.")
            case "undo":
                self._undo()
            case "":
                pass
            case _:
                self._add(typed, legal)

    def _add(self, typed: str, legal: list[str]) -> None:
        if isinstance(now := self._now, Sheet):
            if legal and typed.isdecimal() and typed not in legal and self._listed is not now:
                raise _Refused(f"{now.progress.awaited()}. To choose by number, first type `list`")
            if self._owed() and _is_action(now, typed):
                raise _Refused(now.progress.awaited())
        try:
            first, *others = self._readings(chosen(typed, legal) if legal else typed)
        except InputError as error:
            raise _Refused(error) from None
        try:
            self._keep(first)
        except SheetFault as fault:
            for lines in others:
                with suppress(SheetFault):
                    return self._keep(lines)
            raise _Refused(fault.cause) from None

    def _readings(self, typed: str) -> list[list[str]]:
        """The sheets that these words could make, the likeliest first."""
        now, lines = self._now, self._lines
        if isinstance(now, Lacking):
            begun = [part for part in syntax.parts_of(lines) if fold(part.label) == fold(now.pile.name)]
            if not begun:
                return [[*lines, f"{now.pile.name}: {typed}"]]
            last = begun[0].items[-1].line if begun[0].items else begun[0].line
            return [[*lines[:last], f"  {typed}", *lines[last:]]]
        if ":" in typed:
            return [[*lines, typed]]
        last_seat = now.events[-1].seat if now.events else 0
        seat, pile = now.progress.to_act, self._owed()
        verb = typed.lower().replace(",", " ").partition(" ")[0]
        if pile and verb not in (pile.verb, "resign"):
            typed = f"{pile.verb} {typed}"
        if seat is None or (pile and not pile.opens_turn):
            seat = last_seat
        # A face-down card may be completed after its owner's last action, when the turn seems to be over.
        seats = [seat] if verb in ("resign", "forfeit") else [seat, last_seat]
        return [self._with_items(now, each, typed) for each in seats]

    def _with_items(self, now: Sheet, seat: int, typed: str) -> list[str]:
        *before, last = self._lines
        event = now.events[-1] if now.events else None
        if event and (event.seat, event.item.line, event.item.end) == (seat, len(self._lines), len(last)):
            return [*before, f"{last}, {typed}"]
        return [*self._lines, *([] if event else [""]), f"{now.labels[seat]}: {typed}"]

    def _undo(self) -> None:
        """Take out the sheet's last item, and its label if that is left alone. Comments stay."""
        part = syntax.parts_of(self._lines)[-1]
        if fold(part.label) in syntax.KEYS:
            raise _Refused("there is nothing to take back")
        lines = list(self._lines)
        if part.items:
            item = part.items[-1]
            line = lines[item.line - 1]
            lines[item.line - 1] = line[: item.start].rstrip(" ,;") + line[item.end :]
        if len(part.items) < 2:
            lines[part.line - 1] = lines[part.line - 1][part.start :].lstrip(" ,;")
        self._keep(syntax.lines_of("\n".join(lines)))
        say(f"Took back {part.items[-1].text if part.items else part.label}.")

    def _keep(self, lines: list[str]) -> None:
        now = self._read(lines)
        write_file(self._path, ["\n".join(lines), "\n"])
        self._lines = lines
        self._now = now

    def _read(self, lines: list[str]) -> Sheet | Lacking:
        try:
            return read_sheet(lines, self._path.parent)
        except Lacking as lacking:
            return lacking

    def _owed(self) -> Pile | None:
        now = self._now
        return now.progress.owed() if isinstance(now, Sheet) and now.record.unfinished else None

    def _legal(self) -> list[str]:
        if isinstance(self._now, Lacking) or not self._now.record.unfinished or self._owed():
            return []
        state = self._now.progress.state
        return list(map(state.rules.action_text, state.legal_actions()))


class _Refused(Exception):
    """What was typed cannot be done, and the sheet is as it was."""


def _is_action(sheet: Sheet, typed: str) -> bool:
    with suppress(UnreadableAction):
        sheet.progress.state.rules.parse_action(typed)
        return True
    return False


def _board(sheet: Sheet) -> str:
    state = sheet.progress.state
    return state.rules.board(state.view(None)).rstrip()
