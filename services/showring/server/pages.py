"""`showring web`: the site and the Connect bridge on one port, under uvicorn."""

import logging
import shlex
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager, closing
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from showring.backend.interface import Backend
from showring.errors import Forbidden
from showring.rpc.addresses import address, is_loopback, listen
from showring.rpc.connection import Connection
from showring.rpc.statuses import REASON_TRAILER
from showring.server.connect.bridge import PREFIX, Bridge, from_owner
from showring.server.connect.origins import Origins
from showring.server.grpc.server import raise_descriptor_limit
from showring.server.logs import log_as
from showring.server.visitors import FairToVisitors
from showring.web.site import create_app

_EXPOSED = (
    "grpc-status",
    "grpc-message",
    "grpc-status-details-bin",
    REASON_TRAILER,
    f"trailer-{REASON_TRAILER}",
)


class PagesApp:
    """The ASGI application. `request.state` tells a page whether its reader `may_call` and `may_play`.

    On a data folder, whoever asks from this machine is its owner, and sees what is private too.
    """

    def __init__(
        self,
        backend: Backend,
        services: AbstractAsyncContextManager[Connection],
        origins: Origins,
        place: Path | str,
    ) -> None:
        self._site = FairToVisitors(create_app(backend, remote=isinstance(place, str)))
        self._owners_site = None if isinstance(place, str) else create_app(backend, for_owner=True)
        self._services, self._origins = services, origins
        flags = ["--server", place] if isinstance(place, str) else ["--data", str(place.resolve())]
        self._own_flags = {"place_flags": shlex.join(flags)}
        self._lifespan = Starlette(lifespan=self._bridging)

    @asynccontextmanager
    async def _bridging(self, _: object) -> AsyncIterator[None]:
        async with self._services as services, aclosing(Bridge(services, self._origins)) as bridge:
            self._calls: ASGIApp = CORSMiddleware(
                bridge,
                allow_origins=self._origins.others,
                allow_methods=["POST"],
                allow_headers=["*"],
                expose_headers=_EXPOSED,
            )
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._lifespan(scope, receive, send)
            return
        is_direct = self._origins.is_direct(Headers(scope=scope), scope.get("http_version", ""))
        owners_site = self._owners_site if is_direct else None
        if scope["path"].startswith(PREFIX):
            from_owner.set(owners_site is not None)
            await self._calls(scope, receive, send)
        else:
            site = owners_site or self._site
            await site(scope | {"state": self._reader(scope)}, receive, send)  # type: ignore[operator]

    def _reader(self, scope: Scope) -> dict[str, object]:
        """Only a reader on this machine is told the data folder, or the server's address."""
        headers, (client, _) = Headers(scope=scope), scope.get("client") or ("", 0)
        try:
            self._origins.check(headers)
        except Forbidden:
            return {"may_call": False, "may_play": False}
        is_local = is_loopback(client) and Origins().may_play(headers) and not self._origins.public
        flags = self._own_flags if is_local else {}
        links = {"public": self._origins.public, "is_local": is_local}
        return {"may_call": True, "may_play": self._origins.may_play(headers), **links, **flags}


def serve_pages(backend: Backend, place: Path | str, host: str, port: int, origins: Origins) -> None:
    """`place` is the backend's data folder, or its server's address."""
    with listen(host, port) as listening:
        log_as("web")
        raise_descriptor_limit()
        logging.getLogger(__name__).info("serving on http://%s", address(host, port))
        app = PagesApp(backend, _services(backend, place), origins, place)
        config = uvicorn.Config(
            app,
            loop="asyncio:SelectorEventLoop",  # Windows' default loop cannot wait for a child's pipe.
            log_config=None,
            access_log=False,
            lifespan="on",
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(config).run([listening])


@asynccontextmanager
async def _services(backend: Backend, place: Path | str) -> AsyncIterator[Connection]:
    if isinstance(place, str):
        with closing(Connection.from_environment(place)) as connection:
            yield connection
    else:
        from showring.server.connect.folder import folder_services  # A server's pages open no database.
        from showring.store.store import Store

        with closing(Store.open(place)) as store:
            async with folder_services(backend.tournaments, store) as connection:
                yield connection
