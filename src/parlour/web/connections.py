"""Taking connections without running out of open files.

A browser opens six connections and keeps them, and a Mac allows a process 256 files. So the limit
is raised if it can be. When room runs short, a connection closes after its answer, and when there
is none left, newcomers wait in the listener's backlog while idle connections are closed.

Uvicorn's own limits cannot do this. It accepts every connection and then answers 503 to those over
`limit_concurrency`, and it has no timeout for a connection that never sends a request.
"""

import asyncio
import contextlib
import socket
import sys
import time
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from parlour.core.files import MEGABYTE
from parlour.web.guard import is_for_page_file

_WANTED_FILES = 4096
_OTHER_FILES = 80
"""Open files kept back for the store, the page's files, imports and the compiler."""
_PAGE_FILES = 16
"""How many static files are open at once."""
_SHARE_KEPT = 0.6
"""Once this share of the room is in use, connections are no longer kept alive."""
MOST_UNREAD = 100 * MEGABYTE
"""The bytes of answers that may wait for their readers. Past that, the slowest are cut off."""
_IDLE_SECONDS = 1
_POLL_SECONDS = 0.01


_stalled: dict[asyncio.Transport, int] = {}
"""The connections that are not keeping up, the earliest first, with the bytes then unread."""


class HttpConnection(H11Protocol):
    """Uvicorn's HTTP connection, which also records when it was last active.

    Uvicorn would keep an answer for ever for somebody who never reads it.
    """

    _last_active = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._last_active = time.monotonic()
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._last_active = time.monotonic()
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._last_active = time.monotonic()
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        _stalled[self.transport] = self.transport.get_write_buffer_size()
        while sum(_stalled.values()) > MOST_UNREAD:
            del _stalled[slowest := next(iter(_stalled))]
            slowest.abort()

    def resume_writing(self) -> None:
        _stalled.pop(self.transport, None)
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        _stalled.pop(self.transport, None)
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """Close as the server stops, without waiting for a stream of events to end."""
        if self.cycle and self.cycle.response_started and not self.cycle.response_complete:
            self.transport.close()
        else:
            super().shutdown()

    def close_if_idle(self) -> None:
        """Close the connection if it has been silent for a second, and awaits or reads nothing."""
        if time.monotonic() - self._last_active <= _IDLE_SECONDS:
            return
        answering = self.cycle and not self.cycle.more_body and not self.cycle.response_complete
        if self.transport.get_write_buffer_size():
            self.transport.abort()  # Closing would wait for that to be read.
        elif not answering:
            self.transport.close()


class Connections:
    """Accepts connections, and is the ASGI app that passes their requests on to `app`.

    `room` is how many connections may be open at once.
    """

    def __init__(self, app: ASGIApp) -> None:
        files = _allow_files()
        self.room = max(files - _OTHER_FILES, files // 4)
        self._app = app
        self._open: set[HttpConnection] = set()
        self._page_files = asyncio.Semaphore(_PAGE_FILES)

    async def accept(self, listener: socket.socket, make: Callable[[], HttpConnection]) -> None:
        """Accept connections until cancelled, and then close the listener.

        `make` creates the protocol object for each.
        """
        with listener:
            await self._accept_for_ever(listener, make)

    async def _accept_for_ever(
        self, listener: socket.socket, make: Callable[[], HttpConnection]
    ) -> None:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            while len(self._open) >= self.room:
                for connection in list(self._open):
                    connection.close_if_idle()
                await asyncio.sleep(_POLL_SECONDS)
            try:
                accepted, _ = await loop.sock_accept(listener)
                _, connection = await loop.connect_accepted_socket(make, accepted)
                self._open = connection.connections  # type: ignore[assignment]  # Uvicorn's own.
            except OSError:  # The caller has hung up, or something else has taken the files.
                await asyncio.sleep(_POLL_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_closing(message: Message) -> None:
            crowded = len(self._open) > self.room * _SHARE_KEPT
            if crowded and message["type"] == "http.response.start":
                MutableHeaders(scope=message)["connection"] = "close"
            await send(message)

        if is_for_page_file(scope):
            for message in await self._page_file(scope, receive):
                await send_closing(message)
        else:
            await self._app(scope, receive, send_closing)

    async def _page_file(self, scope: Scope, receive: Receive) -> list[Message]:
        """Return the whole answer, so that no slow reader keeps a file open and others waiting."""
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        async with self._page_files:
            await self._app(scope, receive, keep)
        return messages


def _allow_files() -> int:
    """Raise the limit on open files as far as is wanted and allowed, and return it."""
    if sys.platform == "win32":
        return _WANTED_FILES
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (_WANTED_FILES if n == resource.RLIM_INFINITY else n for n in limits)
    wanted = min(hard, _WANTED_FILES)
    if soft < wanted:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, limits[1]))
            return wanted
    return min(soft, _WANTED_FILES)
