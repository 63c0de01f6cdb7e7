"""Who may call what. An RPC that is not listed here is refused to everyone."""

import hmac
import os
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import replace
from typing import Self

from showring.callers import Caller, Right
from showring.errors import Forbidden, Unauthenticated
from showring.leagues.admission import WRONG_TOKEN, holder_of, token_digest
from showring.leagues.model import TOKEN_PREFIX, Token
from showring.records.audience import Audience
from showring.rpc.addresses import is_loopback
from showring_engine.errors import InputError

_READER = Right.READ | Right.INSPECT
_PLAYER = _READER | Right.PLAY | Right.PLAY_FREELY | Right.CONNECT
_ENTRANT = Right.READ | Right.ENTER | Right.CONNECT
ROLES = {
    "reader": _READER,
    "player": _PLAYER,
    "operator": _PLAYER | Right.ENTER | Right.ORGANISE | Right.SUBMIT | Right.UNSEAL | Right.OVERSEE,
    "service": _READER | Right.SUBMIT | Right.COORDINATE | Right.INTERNAL | Right.OVERSEE,
    "engine": _READER | Right.APPEND | Right.INTERNAL | Right.OVERSEE,
    "pages": Right.READ | Right.PLAY,
}
USER_ROLES = ("reader", "player", "operator")
SHORTEST_TOKEN = 16
NO_OPERATOR_TOKEN = (
    "this server has no operator token, so everyone is an operator and could read every entrant's code and "
    "all that is private. Start it again with SHOWRING_OPERATOR_TOKEN set to a secret, such as one from "
    "`openssl rand -hex 16`, and give commands the same secret in SHOWRING_TOKEN"
)
_NOBODY = Caller(role="anyone", rights=Right.NONE)

_CALLS = {
    Right.NONE: "Health ServerReflection",
    Right.READ: """ListGames GetView WatchLiveMatch ListLiveMatches AnalysePosition AnalyseMatch
        GetMatch ListMatches WatchMatches ReplayMatch ExportMatches ListPools
        GetTournament ListTournaments WatchTournament GetStandings GetLadder
        ListLeagues GetLeague WatchLeague""",
    Right.PLAY: "CreateLiveMatch ClaimSeat SubmitAction Resign AbortLiveMatch",
    Right.INSPECT: "ValidateAction ListBots ListStoredBots",
    Right.PLAY_FREELY: "Play",
    Right.CONNECT: "ServeBot",
    Right.ENTER: """GetEntrant SubmitBot GetSubmission ChooseSubmission DownloadSubmission ListEntrantLogs
        Practise""",
    Right.ORGANISE: """CreateTournament CancelTournament ResumeTournament StoreBot StoreBotPiece
        ListPeople VoidMatches ListRulings UndoRuling DeleteTournament Publish
        CreateLeague EditLeague CloseLeague InviteEntrants ListEntrants RemoveEntrant GetGrades
        DownloadLeague""",
    Right.SUBMIT: "SubmitMatches",
    Right.APPEND: "AppendMatches",
    Right.COORDINATE: "RelayService",
    Right.INTERNAL: "StoreService",
}
"""The right that each RPC needs, by its name or by that of its whole service."""
_NEEDS = {name: right for right, names in _CALLS.items() for name in names.split()}

caller: ContextVar[Caller] = ContextVar("caller")
"""Who made the call that is being served."""


def needed_for(method: str) -> Right | None:
    service, name = method.rpartition(".")[2].split("/")
    return _NEEDS.get(service, _NEEDS.get(name))


def variable(role: str) -> str:
    return f"SHOWRING_{role.upper()}_TOKEN"


class Tokens:
    """The tokens that a server accepts. A role may have several, separated by commas, to rotate them."""

    def __init__(self, by_role: Mapping[str, str]) -> None:
        self._by_role = {
            role: [t.strip() for t in by_role.get(role, "").split(",") if t.strip()] for role in ROLES
        }
        self._holders: dict[bytes, Caller] = {}
        for role, tokens in self._by_role.items():
            for token in tokens:
                if len(token) < SHORTEST_TOKEN or not (token.isascii() and token.isprintable()):
                    raise InputError(
                        f"{variable(role)} needs at least {SHORTEST_TOKEN} printable ASCII characters"
                    )
                if token.encode() in self._holders:
                    raise InputError("two roles have the same token; give each its own")
                self._holders[token.encode()] = Caller(role=role, rights=ROLES[role])
        self.guards_users = any(self._by_role[role] for role in USER_ROLES)
        self.find_entrant: Callable[[str], Token | None] = lambda digest: None
        """The store's look-up of entrants' tokens."""
        anonymous = Right.NONE
        if not self.guards_users:
            anonymous = (ROLES["operator"] if self._holders else ~Right.NONE) & ~Right.UNSEAL
        self._anyone = Caller(role="anyone", rights=anonymous)

    @classmethod
    def from_environment(cls) -> Self:
        return cls({role: os.environ.get(variable(role), "") for role in ROLES})

    def first(self, role: str) -> str:
        """The token that a part in this role presents."""
        return next(iter(self._by_role[role]), "")

    def may_block(self, method: str, authorization: str) -> bool:
        """Whether `admit` may ask the store, and so must be called off the event loop."""
        return _token(authorization).startswith(TOKEN_PREFIX) and needed_for(method) is not Right.NONE

    def admit(self, method: str, authorization: str, visitor: str = "") -> Caller:
        """The caller, if it may call `method`, a path such as `/package.Service/Method`."""
        needed = needed_for(method)
        who = self._identify(authorization, visitor)
        if who.role == "anyone" and self.may_block(method, authorization):
            league, name = holder_of(self.find_entrant(token_digest(_token(authorization))))
            who = Caller(role="entrant", rights=_ENTRANT, name=name, league=league)
        if needed is not None and needed in who.rights:
            return _narrowed(who, visitor)
        able = [
            role for role, has in ROLES.items() if needed is not None and needed in has and role != "pages"
        ]
        roles = " or ".join(able)
        if needed is not None and needed in _ENTRANT:
            roles = f"entrant or {roles}"
        if needed is Right.ENTER and who.role == "anyone" and authorization:
            raise Unauthenticated(WRONG_TOKEN)
        if who.role == "entrant":
            raise Forbidden(
                f"this needs the {roles} token, not the entrant's. "
                "To run a command on your own machine, leave out --server and unset SHOWRING_SERVER"
            )
        if who.role in ROLES:
            raise Forbidden(f"this needs the {roles} token, not the {who.role}'s")
        if who.role == "guest" and needed is Right.PLAY:
            raise Unauthenticated(f"this site is not open for play (--play), so this needs the {roles} token")
        unknown = authorization and who.role != "guest"
        sent = "the token is not one of this server's" if unknown else "no token was sent"
        raise Unauthenticated(f"{sent}; this needs the {roles} token (commands read it from SHOWRING_TOKEN)")

    def _identify(self, authorization: str, visitor: str) -> Caller:
        offered = _token(authorization).encode(errors="replace")
        who = _NOBODY if visitor == "token" else self._anyone
        for token, holder in self._holders.items():
            if hmac.compare_digest(offered, token):
                who = holder
        may, _, whom = visitor.partition(" ")
        if may in ("", "token", "public"):
            return who
        most = ROLES["pages"] if may.removesuffix("+private") == "play" else Right.READ
        if may.endswith("+private"):
            most |= Right.OVERSEE
        if who.role in ("reader", "player"):  # They could make up visitors, each with limits of its own.
            whom = who.role
        return Caller(role="guest", rights=who.rights & most, name=whom)


def _narrowed(who: Caller, visitor: str) -> Caller:
    """The caller, seeing only what is public if it asks for that, and a league that it sees and names."""
    may, _, league = visitor.partition(" ")
    if may != "public":
        return who
    audience = Audience(league=league if who.audience.sees(True, league) else "")
    return replace(who, rights=who.rights & ~Right.OVERSEE, reads_for=audience)


def _token(authorization: str) -> str:
    return authorization.partition(" ")[2].strip()


def require_operator_token() -> None:
    """For what only the operator may read. A server with no tokens takes every caller for one."""
    if caller.get().role != "operator":
        raise Forbidden(NO_OPERATOR_TOKEN)


def check_exposure(host: str, tokens: Tokens, allow_open: bool) -> None:
    if not (is_loopback(host) or tokens.guards_users or allow_open):
        names = ", ".join(map(variable, USER_ROLES))
        raise InputError(f"binding {host} would let anyone in. Set a token ({names}), or pass --allow-open")
