"""`showring simulate`, which lends the engine to a bot in any language. docs/simulate.md has its protocol.

The bot starts it as its own child, so the bot's sandbox and limits hold for it. It hears nothing from the
referee: every state is guessed from a view that the bot gives it, and so holds no real secret.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import Annotated, BinaryIO, Literal, NamedTuple

from msgspec import DecodeError, Meta, Struct
from msgspec.json import Decoder

from showring.bots.engine_turns import to_json
from showring.limits import MATCH_ACTIONS, MESSAGE_BYTES, SIMULATED_PLAYOUTS, SIMULATED_STATES
from showring_engine import Json, Rng, State
from showring_engine.errors import InputError, ShowringError
from showring_engine.game import shares
from showring_engine.setups import make_setup


class _Hello(Struct, tag="hello"):
    game: str
    players: int
    rules_version: int | None = None
    options: Json = {}
    components: Json | None = None
    helpers: Literal["all", "simple", "none"] = "all"


class _Sample(Struct, tag="sample", forbid_unknown_fields=True):
    view: Json
    seat: int
    seed: str | int


class _Apply(Struct, tag="apply", forbid_unknown_fields=True):
    state: int
    actions: list[str]


class _View(Struct, tag="view", forbid_unknown_fields=True):
    state: int
    seat: int | None


class _Greedy(Struct, tag="greedy", forbid_unknown_fields=True):
    state: int


class _Playout(Struct, tag="playout", forbid_unknown_fields=True):
    state: int
    count: Annotated[int, Meta(ge=1, le=SIMULATED_PLAYOUTS)] = 1
    policy: Literal["random", "greedy"] = "random"
    steps: Annotated[int, Meta(ge=0, le=MATCH_ACTIONS)] = MATCH_ACTIONS
    seed: str | int | None = None


class _Forget(Struct, tag="forget", forbid_unknown_fields=True):
    pass


_Request = _Hello | _Sample | _Apply | _View | _Greedy | _Playout | _Forget
_decode = Decoder(_Request).decode


class _Guess(NamedTuple):
    """A state, with the seat and the generator of the `sample` that it comes from."""

    state: State
    seat: int
    rng: Rng


class Simulator:
    """Answers requests. A refused one changes nothing."""

    def __init__(self) -> None:
        self._hello: _Hello | None = None
        self._guesses: dict[int, _Guess] = {}
        self._numbers = count(1)
        """No number is used twice, so a forgotten state is never taken for a newer one."""

    def answer(self, line: bytes) -> bytes:
        """The line of JSON that answers a line, whatever it holds."""
        try:
            return to_json(self._answer(_request(line))) + b"\n"
        except ShowringError as error:
            reason = str(error)
        except Exception as error:  # A view that was made up can be a position that no match reaches.
            reason = f"the game failed, perhaps on a view that cannot occur: {error!r}"
        return to_json({"error": reason[:1000]}) + b"\n"

    def _answer(self, request: _Request) -> Json:
        if isinstance(request, _Hello):
            self._greet(request)
            return {}
        if not self._hello:
            raise InputError("send the bot's hello line first")
        match request:
            case _Apply():
                return self._apply(request)
            case _Playout():
                return self._play_out(request)
            case _Sample():
                self._check_seat(request.seat)
                rng = Rng(str(request.seed))
                state = self._rules.sample(request.view, request.seat, rng)
                return self._keep(_Guess(state, request.seat, rng))
            case _View():
                self._check_seat(request.seat or 0)
                return {"view": self._guess(request.state).state.view(request.seat)}
            case _Greedy():
                self._check_greedy()
                state, _, rng = self._guess(request.state)
                if state.to_act() is None:
                    raise InputError("the match is over")
                return {"action": self._text(state.greedy_action(rng))}
            case _Forget():
                self._guesses.clear()
                return {}

    def _greet(self, hello: _Hello) -> None:
        setup = make_setup(hello.game, hello.players, hello.options, None, hello.rules_version)
        if hello.components not in (None, setup.components):
            setup = make_setup(
                hello.game, hello.players, hello.options, hello.components, setup.rules_version
            )
        self._rules = setup.rules
        self._text = lru_cache(maxsize=1 << 15)(self._rules.action_text)
        self._hello = hello
        self._guesses.clear()

    def _check_seat(self, seat: int) -> None:
        assert self._hello
        if not 0 <= seat < self._hello.players:
            raise InputError(f"the seats are 0 to {self._hello.players - 1}, so there is no seat {seat}")

    def _check_greedy(self) -> None:
        assert self._hello
        if self._hello.helpers == "none":
            raise InputError("greedy is not offered with --helpers none; random playouts are")

    def _guess(self, number: int) -> _Guess:
        if guess := self._guesses.get(number):
            return guess
        raise InputError(f"there is no state {number}; it was never made, or has been forgotten")

    def _keep(self, guess: _Guess) -> Json:
        """Give a state its number, and describe it."""
        if len(self._guesses) >= SIMULATED_STATES:
            raise InputError(f"no more than {SIMULATED_STATES:,} states are kept; send forget to drop them")
        state = guess.state
        legal = list(map(self._text, state.legal_actions()))
        answer: Json = {"to_act": state.to_act(), "legal": legal, "scores": state.scores()}
        if not legal:
            answer["ranks"] = state.ranks()
        answer["state"] = number = next(self._numbers)
        self._guesses[number] = guess
        return answer

    def _apply(self, request: _Apply) -> Json:
        before, seat, rng = self._guess(request.state)
        state = before.clone()
        for place, text in enumerate(request.actions):
            try:
                state.apply(self._rules.parse_action(text))
            except InputError as error:
                raise InputError(f"actions[{place}]: {error}") from None
        return self._keep(_Guess(state, seat, rng))

    def _play_out(self, request: _Playout) -> Json:
        """Each playout has a generator of its own, so that with one seed the n-th always meets one luck."""
        if request.policy == "greedy":
            self._check_greedy()
        start, seat, own = self._guess(request.state)
        seed = own.below(1 << 30) if request.seed is None else request.seed
        scores, ranks = [], []
        for number in range(request.count):
            rng = Rng(f"{seed}/{number}")
            state = start if start.to_act() is None else start.resample(seat, rng)
            choose = state.greedy_action if request.policy == "greedy" else state.random_action
            for _ in range(request.steps):
                if state.to_act() is None:
                    break
                state.apply(choose(rng))
            scores.append(state.scores())
            ranks.append(state.ranks())
        return {"scores": _means(scores), "shares": _means(list(map(shares, ranks)))}


def _means(rows: list[list[int]] | list[list[float]]) -> list[float]:
    return [sum(column) / len(rows) for column in zip(*rows, strict=True)]


def _request(line: bytes) -> _Request:
    if len(line) > MESSAGE_BYTES:
        raise InputError(f"a line may have {MESSAGE_BYTES >> 20} MiB at most")
    try:
        request: _Request = _decode(line)
    except (DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"this line is not a request: {error}") from None
    return request


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line. Of one that is too long, only enough is kept to tell so."""
    while line := stream.readline(MESSAGE_BYTES + 1):
        rest = line
        while len(rest) > MESSAGE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MESSAGE_BYTES + 1)
        yield line


def serve() -> None:
    """Answer each line of standard input, until it ends or nobody reads the answers."""
    gc.set_threshold(100_000)  # Kept states would otherwise be swept over and over.
    simulator = Simulator()
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        sys.stdout = sys.stderr  # What a game prints is no answer.
        for line in _lines(sys.stdin.buffer):
            answers.write(simulator.answer(line))
            answers.flush()
