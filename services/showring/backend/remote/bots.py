"""Stored bots on a server, through its public RPCs, and sending it local ones."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from showring.bots.entrants import enter, local_part
from showring.bots.packages import Packed, entered
from showring.bots.programs import Program
from showring.rpc.connection import Connection
from showring.tournaments.bot_store import StoredBot
from showring.tournaments.model import BotPath, Entrant, Function
from showring.v1 import tournament_pb2 as pb
from showring.v1.tournament_pb2_grpc import TournamentServiceStub
from showring_engine.errors import InputError
from showring_engine.names import fold

_STORING_SECONDS = 300


class RemoteBots:
    def __init__(self, connection: Connection) -> None:
        self._call, self._service = connection.call, TournamentServiceStub(connection.channel)
        self._connection = connection

    def all(self, name: str = "") -> list[StoredBot]:
        found, request = list[StoredBot](), pb.ListStoredBotsRequest(name=name, page_size=1000)
        while True:
            page = self._call(self._service.ListStoredBots, request)
            found += [
                StoredBot(Entrant(bot.name, "", bot.version, bot.remote), bot.current, bot.stored_at)
                for bot in page.bots
            ]
            if not page.next_page_token:
                return found
            request.page_token = page.next_page_token

    def serve(self, spec: str, name: str, tell: Callable[[str], None]) -> None:
        from showring.backend.remote.dial_in import serve_bot  # Only now, as a client needs no referee.

        serve_bot(self._connection, spec, name, tell)

    def add_piece(self, content: bytes) -> str:
        return self._call(self._service.StoreBotPiece, pb.StoreBotPieceRequest(content=content)).digest

    def send(self, specs: Sequence[str | BotPath | Function], folder: Path, duel: bool = False) -> list[str]:
        """Upload the specs that are local paths. Gives what the server is to enter."""
        paths = {spec: path for spec in specs if isinstance(spec, str) and (path := local_part(spec, folder))}
        if paths:  # A name that the server's folder has wins over a local file.
            theirs = {fold(bot.name) for bot in self._call(self._service.ListBots, pb.ListBotsRequest()).bots}
            paths = {spec: path for spec, path in paths.items() if fold(path) not in theirs}
        local: dict[str | BotPath | Function, Sequence[Entrant]] = {
            spec: enter([spec], folder) for spec in specs if spec in paths or isinstance(spec, BotPath)
        }
        together = {bot.spec: bot.package for bot in enter(list(local), folder, duel=duel)}
        sent: list[str] = []
        for spec in specs:
            sent += [] if spec in local else [str(spec)]
            for bot in local.get(spec, ()):
                packed = entered(together[bot.spec])
                if bot.remote or not packed:
                    raise InputError(
                        f"{bot.name} is a remote bot, and a server takes no address from a client"
                    )
                version = self._upload(bot.name, packed.program)
                pairs = [f"{key}={_typed(value)}" for key, value in json.loads(bot.params or "{}").items()]
                sent.append(f"{bot.name}@{version}" + (":" + ",".join(pairs) if pairs else ""))
        return sent

    def _upload(self, name: str, program: Program) -> str:
        """The server reads the bot afresh, so its manifest is sent too."""
        main = next(entry for entry in program.entries if entry.is_file())
        packed = Packed(program._replace(files=(*program.files, main)))
        files = packed.contents.files
        for piece in dict.fromkeys(piece for file in files for piece in file.pieces):
            self.add_piece(packed.piece(piece))
        request = pb.StoreBotRequest(
            name=name,
            files=[
                pb.BotFile(path=file.path, executable=file.executable, pieces=file.pieces) for file in files
            ],
            main=main.relative_to(packed.root).as_posix(),
        )
        return str(self._call(self._service.StoreBot, request, timeout=_STORING_SECONDS).bot.version)


def _typed(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else json.dumps(value)
