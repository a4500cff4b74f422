"""The server behind `parlour serve`: it opens the port, keeps the token and runs Uvicorn."""

import asyncio
import contextlib
import ipaddress
import socket
import sys
import threading
from functools import partial

import uvicorn

from parlour.core import offload
from parlour.session import warmup
from parlour.storage import autosave, files
from parlour.storage.database import Database
from parlour.storage.files import default_path
from parlour.web import addresses, garbage, owner
from parlour.web.app import create_app
from parlour.web.callers import ServerState
from parlour.web.connections import Connections, HttpConnection
from parlour.web.proxy import Proxy
from parlour.web.workers import Workers

_SWITCH_SECONDS = 0.0005
"""How long a thread may keep the interpreter from others. A move needs it a dozen times, and at
Python's usual 5 ms would crawl beside an analysis or the compiler."""
_KEEP_ALIVE_SECONDS = 60
_POLL_SECONDS = 0.5


class _Uvicorn(uvicorn.Server):
    """Uvicorn, which takes no more connections from `accepting` once it is told to stop.

    A page whose stream of events has been closed opens another at once, and would hold it up.
    """

    accepting: asyncio.Task[None]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.accepting.cancel()
        await asyncio.wait([self.accepting])
        await super().shutdown(sockets)


class Server:
    """The web server. It listens from the moment it is made, and answers once `run` is called.

    Port 0 picks any free port, and `new_token` replaces the owner's stored token. Raises BadOption
    if it cannot listen. `warning` is a message for the user, or "".

    With a `proxy`, guests are sent to its public address. With `workers`, pictures are read,
    positions analysed and large games coached in other processes. If guests can join, those also
    deal with reviews and files of games.
    """

    def __init__(
        self,
        host: str,
        port: int,
        *,
        new_token: bool = False,
        proxy: Proxy | None = None,
        workers: bool = False,
    ) -> None:
        self._listener = addresses.listen(host, port)
        bound, port = self._listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        own = "localhost" if address.is_unspecified else host
        self.address = addresses.url(own, port)
        self.takes_guests = not address.is_loopback
        self.guest_addresses = [
            addresses.url(found, port) for found in addresses.for_guests(self._listener)
        ]
        if proxy:
            self.guest_addresses = [f"{proxy.origin}/"]
        path, self.warning = default_path(), ""
        self.token_file = path.with_name(files.TOKEN_NAME)
        try:
            token = owner.kept_token(path.parent, renew=new_token)
        except OSError as error:
            token = owner.fresh_token()
            self.warning = (
                f"Its token cannot be kept in {path.parent} ({error.strerror}), "
                "so it lasts only until the server stops."
            )
        self.server_state = ServerState(
            Database(path, serving=True),
            token,
            next(iter(self.guest_addresses), ""),
            takes_guests=self.takes_guests,
            proxy=proxy,
            workers=Workers() if workers else None,
        )
        machine = socket.gethostname()
        names = [own] if address.is_loopback else [own, machine, f"{machine}.local"]
        self._connections = Connections(create_app(self.server_state, names))
        feeds = self.server_state.feeds
        feeds.most = min(feeds.most, self._connections.room // 2)  # The rest are for moves.
        config = uvicorn.Config(
            self._connections,
            log_level="warning",
            access_log=False,  # It would hold the token.
            proxy_headers=False,  # Only the quotas believe them: see `proxy.network_of`.
            server_header=False,
            date_header=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = _Uvicorn(config)
        self._stopped = threading.Event()

    @property
    def passing_address(self) -> str:
        """A URL that opens the owner's games from anywhere, until the server stops."""
        return f"{self.address}?token={self.server_state.passing_token}"

    def ticket_address(self, *, brief: bool = False) -> str:
        """Return a URL that opens the owner's games only for this user on this machine.

        If `brief`, it works once, and only for a few minutes.
        """
        tickets = self.server_state.tickets
        return f"{self.address}?ticket={tickets.issue_brief() if brief else tickets.printed}"

    def run(self) -> None:
        """Serve until Ctrl+C or `stop`."""
        workers = self.server_state.workers
        with contextlib.ExitStack() as stack:
            stack.callback(self.server_state.database.close)
            if workers:
                stack.callback(workers.close)
                # Somebody who plays alone slows nobody, and so need not wait for a worker to start.
                is_alone = not (self.takes_guests or self.server_state.proxy)
                stack.enter_context(offload.using(workers, only_large=is_alone))
            # The threads that a daemon starts are daemons too, so none keeps the process alive.
            threading.Thread(target=self._serve, daemon=True).start()
            self._tend_until_stopped(workers)

    def _tend_until_stopped(self, workers: Workers | None) -> None:
        collections = garbage.FullCollections()
        while not self._stopped.is_set():
            try:
                self._stopped.wait(_POLL_SECONDS)  # On Windows, Ctrl+C cannot end an endless wait.
                autosave.catch_up()
                collections.tend(self.server_state.database.last_move)
                if workers:
                    workers.end_spare()
            except KeyboardInterrupt:
                self.stop()

    def stop(self) -> None:
        """Make `run` return. It may be called from any thread."""
        self._uvicorn.should_exit = True

    def _serve(self) -> None:
        try:
            make_loop = self._uvicorn.config.get_loop_factory()  # uvloop's, except on Windows.
            with self._listener, asyncio.Runner(loop_factory=make_loop) as runner:
                runner.run(self._answer())
        finally:
            self._stopped.set()

    async def _answer(self) -> None:
        """Uvicorn is given no socket, as it would accept more connections than there are files."""
        make = partial(HttpConnection, self._uvicorn.config, self._uvicorn.server_state, {})
        accept = self._connections.accept(self._listener, make)
        self._uvicorn.accepting = asyncio.create_task(accept)
        await self._uvicorn.serve(sockets=[])


def prepare_process() -> None:
    """Load the solvers and favour short pauses. For a process that does nothing but serve."""
    warmup.compile_all()
    warmup.import_solvers()
    garbage.favour_short_pauses()
    sys.setswitchinterval(_SWITCH_SECONDS)
