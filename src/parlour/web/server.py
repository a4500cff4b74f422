"""A port, a token and Uvicorn."""

import contextlib
import errno
import gc
import ipaddress
import secrets
import socket
import sys
import threading

import uvicorn

from parlour.core.errors import BadOption
from parlour.core.text import quoted
from parlour.play import warmup
from parlour.play.database import Database, default_path
from parlour.web.app import create_app
from parlour.web.callers import ServerState

_SWITCH_SECONDS = 0.0005
"""How long a thread may keep the interpreter from others. A move needs it a dozen times, and at
Python's usual 5 ms would crawl beside an analysis or the compiler."""

_KEEP_ALIVE_SECONDS = 60
_POLL_SECONDS = 0.5
_BACKLOG = 1024


class Server:
    """Listens from the moment it is made, and answers once it is run."""

    def __init__(self, host: str, port: int) -> None:
        self._listener = _listen(host, port)
        bound, port = self._listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        if address.is_unspecified:
            own, public = "localhost", _own_address()
        else:
            own, public = host, "" if address.is_loopback else host
        self.server_state = ServerState(
            Database(default_path()), secrets.token_urlsafe(24), public and _url(public, port)
        )
        self.address = _url(own, port)
        machine = socket.gethostname()
        names = [own] if address.is_loopback else [own, machine, f"{machine}.local"]
        config = uvicorn.Config(
            create_app(self.server_state, names),
            log_level="warning",
            access_log=False,  # It would hold the token.
            proxy_headers=False,
            server_header=False,
            date_header=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)
        self._stopped = threading.Event()

    @property
    def owner_address(self) -> str:
        """The address that opens the owner's own games."""
        return f"{self.address}?token={self.server_state.token}"

    def run(self) -> None:
        """Serve until Ctrl+C or `stop`."""
        # The workers of a daemon thread are daemons too, so no slow one keeps the process alive.
        threading.Thread(target=self._serve, daemon=True).start()
        while not self._stopped.is_set():
            try:
                self._stopped.wait(_POLL_SECONDS)  # On Windows, Ctrl+C cannot end an endless wait.
            except KeyboardInterrupt:
                self.stop()

    def stop(self) -> None:
        """Have `run` return, from any thread."""
        self._uvicorn.should_exit = True

    def _serve(self) -> None:
        try:
            with self._listener, contextlib.closing(self.server_state.database):
                self._uvicorn.run([self._listener])
        finally:
            self._stopped.set()


def prepare_process() -> None:
    """Load the solvers and favour short pauses. For a process that does nothing but serve."""
    warmup.import_solvers()
    gc.freeze()  # Collections then skip all that has been imported.
    sys.setswitchinterval(_SWITCH_SECONDS)


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family, backlog=_BACKLOG)
    except (socket.gaierror, UnicodeError):
        raise BadOption(f"The host {quoted(host)} is not a name or an address.") from None
    except OSError as error:
        raise BadOption(_why_not(error, host, port)) from None
    # Connections inherit this. Without it a response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _why_not(error: OSError, host: str, port: int) -> str:
    match error.errno:
        case errno.EADDRINUSE:
            return (
                f"Port {port} is in use, perhaps by another parlour serve. "
                "Choose another with --port, or any free one with --port 0."
            )
        case errno.EADDRNOTAVAIL:
            return f"The host {quoted(host)} is not an address of this machine."
        case errno.EACCES:
            return f"You may not use port {port}. Choose one above 1023 with --port."
    return f"Cannot listen on {quoted(host)}, port {port}: {error.strerror}."


def _own_address() -> str:
    """This machine's address on its network, or else its name."""
    name = socket.gethostname()
    with contextlib.suppress(OSError):
        for address in socket.gethostbyname_ex(name)[2]:
            if not ipaddress.ip_address(address).is_loopback:
                return address
    return name


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
