"""One live match, from a person's chair."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from textwrap import fill

from typer import Exit

from showring.analysis.positions import LiveSeat
from showring.api.answers import Turn
from showring.api.seat import Seat, Viewer, create_match
from showring.backend.interface import Backend
from showring.cli.terminal import say
from showring.cli.watching.analysis_text import hint_text
from showring.cli.watching.play_menu import ask, chosen, menu
from showring.cli.watching.play_opponents import Opponent
from showring.errors import Busy, Forbidden, MatchOver, NotHosted, StaleStep, Unavailable
from showring.live.creation import BranchPoint, MatchRequest
from showring.live.views import Viewpoint
from showring.records.model import Result
from showring_engine.errors import IllegalAction, UnreadableAction
from showring_engine.labels import labelled, labels_in
from showring_engine.registry import rules_page

_HELP = """\
Type an action, or its number. Tab completes an action.
  list     every action, with its number
  hint     the best actions, judged from your view, in an unrated match
  board    the board again
  history  the actions so far
  rules    how the game is played
  undo     take back your last action, in an unrated match against built-in bots
  resign   give the match up
  quit     leave the table, as Ctrl-D and Ctrl-C do"""
_COMMANDS = ("help", "list", "hint", "board", "history", "rules", "undo", "resign", "quit")


def _legal(turn: Turn) -> list[str]:
    """By their labels, if the game has labels. So is `_history`."""
    labels = labels_in(turn._setup.rules, turn.view)
    return [labels.get(text, text) for text in turn.legal]


def _history(turn: Turn) -> Sequence[tuple[int, str]]:
    return labelled(turn._setup.rules, turn.view, turn.history)


class TerminalMatch:
    def __init__(self, backend: Backend, token: str, opponents: Sequence[Opponent], place: str) -> None:
        """`place` has the flags that a later command needs, to find the match."""
        self._live, self._analyses, self._place = backend.live, backend.analyses, place
        self._opponents = {opponent.number: opponent for opponent in opponents}
        self._sit(token)

    def _sit(self, token: str) -> None:
        self._token, self._seat = token, Seat(self._live, token)
        self._return = f"showring play --join {token}{self._place}"
        self._first = self._seat.look()
        self._you, self._told_forfeits = self._first.seat, 0
        yours = (step for step, (seat, _) in enumerate(self._first.history, 1) if seat == self._you)
        self._told = max(yours, default=0)

    def play(self) -> None:
        turn = self._first
        try:
            say(f"Match {turn.match}: {turn.game}")
            say(", ".join(self._who(seat) for seat in range(len(turn.players))) + ". Type `help` for help.")
            if self._live.view(Viewpoint(self._token, from_step=turn.step))[0].written:
                say("This match has a written deal, so whoever wrote it knows the luck.")
            while not turn.result:
                turn = self._go_on(turn)
                self._tell(turn)
        except (EOFError, KeyboardInterrupt) as leaving:
            self._leave()
            raise Exit(130 if isinstance(leaving, KeyboardInterrupt) else 0) from None
        except Unavailable as error:
            raise Unavailable(f"{error}. The match is kept; go on with: {self._return}") from None
        self._tell(turn)
        self._tell_result(self._seat.look(), turn.result)

    def _go_on(self, turn: Turn) -> Turn:
        with suppress(MatchOver, StaleStep):  # It changed while someone here was thinking.
            if not self._is_awaited_here(turn):
                return self._wait(turn)
            if turn.to_act in self._opponents:
                return self._opponents[turn.to_act].move()
            return self._ask()
        return self._seat.look()

    def _is_awaited_here(self, turn: Turn) -> bool:
        playing = all(forfeit.seat != turn.to_act for forfeit in turn.forfeits)
        return playing and turn.to_act in (self._you, *self._opponents)

    def _wait(self, turn: Turn) -> Turn:
        """Until the seat to act has finished its turn."""
        if sys.stdout.isatty():
            print(f"Waiting for seat {turn.to_act}...", end="\r", flush=True)
        try:
            return next(
                now
                for now in Viewer(self._live, Viewpoint(match_id=turn.match)).watch()
                if now.to_act != turn.to_act or now.forfeits != turn.forfeits or self._is_awaited_here(now)
            )
        finally:
            if sys.stdout.isatty():
                print("\x1b[K", end="")

    def _ask(self) -> Turn:
        turn = self._seat.look()
        self._tell(turn)
        if not turn.legal:
            return turn
        legal = _legal(turn)
        say(f"\n{turn.board().rstrip()}\n\n{menu(legal)}")
        while True:
            typed = ask(f"seat {self._you}> ", (*legal, *_COMMANDS))
            command = "" if typed.lower() in legal else typed.lower()
            if command == "resign":
                if ask("Resign this match? [y/N] ").lower() in ("y", "yes"):
                    return self._seat.resign()
            elif command == "undo":
                if self._undo(turn):
                    return self._seat.look()
            elif command in ("quit", "exit", "q"):
                raise EOFError
            elif answer := self._answer(command, turn):
                say(answer)
            elif typed:
                try:
                    return self._seat.act(turn, chosen(typed, legal))
                except (IllegalAction, UnreadableAction) as refusal:
                    say(f"Refused: {refusal}")

    def _undo(self, turn: Turn) -> bool:
        """Go on in a branch from before your last action, and abort this match."""
        yours = [step for step, (seat, _) in enumerate(turn.history) if seat == self._you]
        if not yours:
            say("You have made no action yet.")
            return False
        point = BranchPoint(turn.match, yours[-1], (self._token,))
        idle_seconds = self._live.view(Viewpoint(self._token, from_step=turn.step))[0].idle_seconds
        try:
            branch = create_match(self._live, MatchRequest(point, idle_seconds=idle_seconds), (), (), None)
        except (Busy, Forbidden) as refusal:
            say(f"Refused: {refusal}")
            return False
        self._sit(branch.tokens[0])
        self._told = point.step
        self._live.abort(turn.match, point.seat_tokens)
        say(f"Took back {_history(turn)[point.step][1]}. This is now match {branch.id}.")
        return True

    def _answer(self, command: str, turn: Turn) -> str:
        match command:
            case "help" | "?":
                goal = rules_page(turn.game).split("\n\n")[1:2]
                return "\n".join([*(fill(f"Goal: {text}", 79) for text in goal), _HELP])
            case "rules":
                # From the options on, the page is for organisers and for authors of bots.
                return rules_page(turn.game).partition("\n## Options")[0] or "This game has no page of rules."
            case "list":
                return menu(_legal(turn), in_full=True)
            case "hint":
                try:
                    hint = self._analyses.position(LiveSeat(self._token))
                    return hint_text(hint, labels_in(turn._setup.rules, turn.view))
                except (Busy, Forbidden, NotHosted) as refusal:
                    return f"Refused: {refusal}"
            case "board":
                return turn.board().rstrip()
            case "history":
                return "\n".join(self._lines(_history(turn))) or "Nothing has been played yet."
        return ""

    def _tell(self, turn: Turn) -> None:
        """What has happened since it was last told. An opponent's turn is told once it is whole."""
        if turn.to_act in self._opponents and turn.history and turn.history[-1][0] == turn.to_act:
            return
        for line in self._lines(_history(turn)[self._told :]):
            say(line)
        for seat, _, reason in turn.forfeits[self._told_forfeits :]:
            stand_in = "" if turn.result else " The greedy bot plays that seat out."
            say(f"{self._who(seat)} {reason} the match.{stand_in}")
        self._told, self._told_forfeits = turn.step, len(turn.forfeits)

    def _lines(self, moves: Sequence[tuple[int, str]]) -> list[str]:
        turns = groupby(moves, key=lambda move: move[0])
        return [f"{self._who(seat)}: {', '.join(text for _, text in run)}" for seat, run in turns]

    def _tell_result(self, turn: Turn, result: Result) -> None:
        say(f"\n{turn.board().rstrip()}\n\nResult ({result.ending}):")
        for rank, seat in sorted((rank, seat) for seat, rank in enumerate(result.ranks)):
            say(f"  {rank}. {self._who(seat)}, score {result.scores[seat]}")
        say(f"What decided it: showring analyse {turn.match[:12]}{self._place}")
        say(f"See it again: showring replay {turn.match[:12]}{self._place}")

    def _leave(self) -> None:
        if self._opponents:
            with suppress(MatchOver):
                self._seat.resign()
            say("\nYour bots run only while this command does, so you have resigned.")
        else:
            say(f"\nThe match is kept. Go on with: {self._return}")

    def _who(self, seat: int) -> str:
        return f"Seat {seat} ({'you' if seat == self._you else self._first.players[seat]})"
