"""Processes of low priority that do the server's slow jobs, such as pictures and reviews.

In a thread, that work would compete with every move for the interpreter, and the memory that a
large picture needs would stay with the server. A worker is started when one is needed, and ended
when it has grown large or been idle for long. It also ends when its standard input closes, so it
outlives a server that is killed by one job at most.

Jobs and their outcomes cross the pipes as pickles. Both ends are the server's own code.
"""

import contextlib
import io
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, BinaryIO, NamedTuple, TypeVar

import cloudpickle
import psutil

from parlour import catalog
from parlour.core.errors import ParlourError
from parlour.core.files import MEGABYTE
from parlour.core.game import AnyGame, Game
from parlour.core.machine import child_environment, collect_garbage_rarely
from parlour.core.offload import WorkerLost
from parlour.kernels import cache
from parlour.web.priority import CoreSplit, Priority

T = TypeVar("T")

MOST_WORKERS = 3
"""A network may use all but one of them at a time, and a visitor one."""
IDLE_SECONDS = 600
LARGE = 400 * MEGABYTE
LARGE_IDLE_SECONDS = 10
"""A larger worker is kept just long enough for the next slice of a review, or the next hint."""
LARGEST_KEPT = 800 * MEGABYTE
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Asker(NamedTuple):
    """Whom a job is for."""

    network: str
    visitor: str


asker: ContextVar[Asker] = ContextVar("asker")
"""Set for each request. Without it, a job is the server's own."""
_SERVER = Asker("the server", "")


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Sends a function whole, and a game by its name, so that each process keeps one of each."""

    def reducer_override(self, thing: object) -> object:
        if isinstance(thing, Game):
            return catalog.get, (thing.id,)
        return super().reducer_override(thing)


class _Turns:
    """Gives out turns at the workers in the order of asking, within each asker's share."""

    def __init__(self) -> None:
        self._waiting: dict[object, Asker] = {}
        self._running: list[Asker] = []
        self._changed = threading.Condition()

    @contextlib.contextmanager
    def taken(self, own: Asker) -> Iterator[None]:
        """Wait for a turn, and hold it."""
        with self._changed:
            self._waiting[ticket := object()] = own
            self._changed.wait_for(lambda: self._next_ticket() is ticket)
            self._running.append(self._waiting.pop(ticket))
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._running.remove(own)
                self._changed.notify_all()

    def _next_ticket(self) -> object:
        return next((ticket for ticket, who in self._waiting.items() if self._has_room(who)), None)

    def _has_room(self, who: Asker) -> bool:
        for_network = sum(other.network == who.network for other in self._running)
        is_free = len(self._running) < MOST_WORKERS and for_network < MOST_WORKERS - 1
        return is_free and who not in self._running


class _Worker:
    """One process, which does one job at a time."""

    def __init__(self, cores: CoreSplit) -> None:
        self._process = psutil.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # A job's error is sent back. Ctrl+C should print nothing.
            env=child_environment() | _ONE_THREAD,
        )
        cores.place_worker(self._process.pid)
        self._priority = Priority(self._process)
        self.last_used = time.monotonic()

    def run(self, job: Callable[[], Any]) -> Any:
        """Return what the job returns, or raise what it raises. Raises WorkerLost too."""
        try:
            with self._priority.lowest():
                _Pickler(self._process.stdin).dump(job)
                self._process.stdin.flush()
                result, error = pickle.load(self._process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            self.end()
            raise WorkerLost(
                "That work was cut short, perhaps for want of memory. Try again."
            ) from None
        self.last_used = time.monotonic()
        if error:
            raise error
        return result

    def is_worth_keeping(self) -> bool:
        """Whether it is alive, and has neither grown large nor been idle for long."""
        idle_seconds = time.monotonic() - self.last_used
        if self._process.poll() is not None or idle_seconds > IDLE_SECONDS:
            return False
        largest = LARGE if idle_seconds > LARGE_IDLE_SECONDS else LARGEST_KEPT
        with contextlib.suppress(psutil.Error):
            return bool(self._process.memory_info().rss <= largest)
        return False

    def end(self) -> None:
        """Kill the process, if it is alive, and close its pipes."""
        with contextlib.suppress(OSError, psutil.Error), self._process:
            self._process.kill()


class Workers:
    """A server's workers. Any thread may use it."""

    def __init__(self) -> None:
        self._turns = _Turns()
        self._cores = CoreSplit(MOST_WORKERS)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._lock = threading.Lock()

    def can_take(self, game: AnyGame | None) -> bool:
        """Whether a job about this game, or with None about any game, would run in a worker.

        A worker would not know a game that a program has registered, and would have to compile
        again a solver that is not in the cache.
        """
        games = [game] if game else catalog.games()
        return all(catalog.is_built_in(each) and cache.is_ready(each.kernels) for each in games)

    def run(self, game: AnyGame | None, job: Callable[[], T]) -> T:
        """Call a job, as `offload` describes one, in a worker if one can take it, or else here."""
        if not self.can_take(game):
            return job()
        with self._turns.taken(asker.get(_SERVER)):
            self.end_spare()
            with self._lock:
                worker = self._idle.pop() if self._idle else _Worker(self._cores)
                self._busy.add(worker)
                self._cores.place_server(workers_are_busy=True)
            try:
                result: T = worker.run(job)
            finally:
                with self._lock:
                    self._busy.remove(worker)
                    self._idle.append(worker)
                    self._cores.place_server(workers_are_busy=bool(self._busy))
        return result

    def end_spare(self) -> None:
        """End the idle workers that are not worth keeping. Call it now and then."""
        with self._lock:
            spare = [worker for worker in self._idle if not worker.is_worth_keeping()]
            self._idle = [worker for worker in self._idle if worker not in spare]
        for worker in spare:
            worker.end()

    def close(self) -> None:
        """End every worker. A job that is under way raises WorkerLost."""
        with self._lock:
            workers = [*self._idle, *self._busy]
        for worker in workers:
            worker.end()


def _work() -> None:
    """Be a worker: do each job on standard input, and write its result or its error."""
    collect_garbage_rarely()
    outcomes = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # So that no stray print spoils a pickle.
    jobs = io.BufferedReader(io.FileIO(sys.stdin.fileno()))
    while jobs.peek(1):
        outcomes.write(_next_outcome(jobs))
        outcomes.flush()


def _next_outcome(jobs: BinaryIO) -> bytes:
    """Read a job and do it. Returns the pickle of its result and its error, one of them None."""
    try:
        outcome = io.BytesIO()
        _Pickler(outcome).dump((pickle.load(jobs)(), None))
        return outcome.getvalue()
    except ParlourError as error:
        return pickle.dumps((None, error))
    except Exception:
        return pickle.dumps((None, RuntimeError(f"In a worker:\n{traceback.format_exc()}")))


if __name__ == "__main__":
    _work()
