"""Queues that run slow work in threads, shared out so that no visitor can hold up the rest."""

import asyncio
import contextlib
import contextvars
import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple, TypeVar

from parlour.web.counts import Counts
from parlour.web.refusals import Refusal

T = TypeVar("T")

_FULL_NETWORKS = 4
"""A pool is full once this many networks' worth of jobs wait in it."""
_IDLE_SECONDS = 10


class _Thread:
    """A daemon thread that runs one job after another, and ends once it has been idle for long.

    The executors of asyncio and AnyIO do the same, at several times the cost for each job.
    """

    def __init__(self) -> None:
        self._jobs = queue.SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]]()
        threading.Thread(target=self._work, name="jobs", daemon=True).start()

    def give(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """Start a job in the caller's context, and return the future of its result."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((partial(contextvars.copy_context().run, job), future))
        return future

    def _work(self) -> None:
        while True:
            try:
                self._run(*self._jobs.get(timeout=_IDLE_SECONDS))
            except queue.Empty:
                if _idle.pop(self, False):  # Otherwise it has just been chosen for a job.
                    return

    def _run(self, job: Callable[[], Any], future: asyncio.Future[Any]) -> None:
        try:
            settle = partial(future.set_result, job())
        except StopIteration as error:  # A future cannot hold that one.
            settle = partial(future.set_exception, RuntimeError(error))
        except BaseException as error:
            settle = partial(future.set_exception, error)
        _idle[self] = True
        with contextlib.suppress(RuntimeError):  # The event loop has closed.
            future.get_loop().call_soon_threadsafe(lambda: future.cancelled() or settle())


_idle: dict[_Thread, bool] = {}
"""The threads without a job, the latest last. Whoever removes one decides what it does next."""


def _in_thread(job: Callable[[], T]) -> asyncio.Future[T]:
    """Start a job in the thread that was last used, or in a new one if all are busy."""
    try:
        thread, _ = _idle.popitem()
    except KeyError:
        thread = _Thread()
    return thread.give(job)


class _Lines:
    """A waiting line for each key, from which `width` jobs run at once."""

    def __init__(self, width: int) -> None:
        self._turns = defaultdict[Hashable, asyncio.Semaphore](lambda: asyncio.Semaphore(width))
        self.jobs = Counts()
        """How many jobs are running or waiting in each line."""

    def join(self, key: Hashable) -> asyncio.Semaphore:
        """Join a line until `leave`, and return the semaphore that gives a turn in it."""
        self.jobs.add(key, 1)
        return self._turns[key]

    def leave(self, key: Hashable) -> None:
        self.jobs.add(key, -1)
        if not self.jobs[key]:
            del self._turns[key]


class ThreadPool:
    """Runs one kind of work off the event loop.

    Each game has threads of its own, so a solver that is being compiled delays no other game. A
    visitor's jobs for a game run one at a time and in order, and `most_each` of them may wait.

    Anyone can make up new keys, so a network may use `threads` of a game's threads, and have
    `most_for_network` jobs waiting in all. A game has one thread more, for everybody else. A
    regular with no job in the pool may add one even to a network that is full.
    """

    def __init__(self, threads: int, most_each: int, most_for_network: int) -> None:
        self._visitors = _Lines(1)
        self._networks = _Lines(threads)
        self._threads = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(threads + 1))
        self._most_each, self._most_for_network = most_each, most_for_network
        self._jobs, self._jobs_by_visitor = Counts(), Counts()
        self.unawaited: dict[tuple[str, str], asyncio.Task[Any]] = {}
        """For a visitor and a game, a job that goes on even if its request has been answered."""

    async def run(
        self, network: str, is_regular: bool, visitor: str, game: str, job: Callable[[], T]
    ) -> T:
        """Run the job in a thread and return its result. Raises a Refusal if too many wait."""
        has_spare = is_regular and not self._jobs_by_visitor[visitor]
        if (
            self._visitors.jobs[visitor, game] >= self._most_each
            or (self._jobs[network] >= self._most_for_network and not has_spare)
            or self._jobs.total >= _FULL_NETWORKS * self._most_for_network
        ):
            raise Refusal(
                HTTPStatus.TOO_MANY_REQUESTS,
                "Too many requests are waiting for an answer. Try again in a moment.",
            )
        self._jobs.add(network, 1)
        self._jobs_by_visitor.add(visitor, 1)
        own, networks = self._visitors.join((visitor, game)), self._networks.join((network, game))
        try:
            async with own, networks, self._threads[game]:
                return await _in_thread(job)
        except asyncio.CancelledError:  # The server is stopping, or a feed has lost its page.
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.") from None
        finally:
            self._jobs.add(network, -1)
            self._jobs_by_visitor.add(visitor, -1)
            self._visitors.leave((visitor, game))
            self._networks.leave((network, game))


class WorkQueue(NamedTuple):
    """The way into a pool for the regulars of one network, or for its other visitors."""

    pool: ThreadPool
    network: str
    is_regular: bool

    async def run(self, visitor: str, game: str, job: Callable[[], T]) -> T:
        """Run the job in a thread and return its result. Raises a Refusal if too many wait."""
        return await self.pool.run(self.network, self.is_regular, visitor, game, job)

    async def run_within(
        self, seconds: float, visitor: str, game: str, job: Callable[[], T]
    ) -> T | None:
        """As `run`, but return None after so many seconds. For a slice of some longer work.

        The job then goes on, and the visitor's next one for the game begins only after it.
        """
        unawaited, key = self.pool.unawaited, (visitor, game)

        def forget(task: asyncio.Task[T]) -> None:
            del unawaited[key]
            if not task.cancelled():
                task.exception()  # A lasting fault is met again by the next slice.

        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while key in unawaited:
                    await asyncio.wait([unawaited[key]])
                task = asyncio.create_task(self.run(visitor, game, job))
                unawaited[key] = task
                task.add_done_callback(forget)
                await asyncio.wait([task])
                return task.result()
        return None


class WorkQueues(NamedTuple):
    """A queue for each kind of work, so that quick work never waits for slow work."""

    moves: WorkQueue
    """For short jobs that need no solver."""
    deals: WorkQueue
    """For laying out puzzles."""
    coach: WorkQueue
    """For hints and the computer's moves."""
    study: WorkQueue
    """For analyses, reviews and files."""


class ThreadPools:
    """A server's pool for each kind of work."""

    def __init__(self) -> None:
        # A move waits for the disk, and as many as have a thread can share one commit.
        self._moves = ThreadPool(threads=32, most_each=32, most_for_network=1000)
        self._deals = ThreadPool(threads=4, most_each=32, most_for_network=1000)
        self._coach = ThreadPool(threads=4, most_each=8, most_for_network=500)
        self._study = ThreadPool(threads=2, most_each=3, most_for_network=100)

    def queues_for(self, network: str, is_regular: bool) -> WorkQueues:
        """Return the queues that requests from this network join."""
        pools = self._moves, self._deals, self._coach, self._study
        return WorkQueues(*(WorkQueue(pool, network, is_regular) for pool in pools))
