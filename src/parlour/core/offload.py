"""Handing a slow job to another process, so that it neither slows a server nor takes its memory.

A job is sent and answered as a pickle. So it may use games, matches and plain data, but never a
store or a session, and whatever it changes is lost. Outside a server, it is simply called.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol, TypeVar

from parlour.core.errors import ParlourError
from parlour.core.game import AnyGame
from parlour.core.options import Settings

T = TypeVar("T")

SLICE_SECONDS = 0.5
"""Long work, such as a review, is done about so much at a time, here or in another process."""


class WorkerLost(ParlourError):
    """The other process ended in the middle of a job, which may be tried again."""


class Processes(Protocol):
    """Other processes that take jobs. A `game` of None means that a job may be about any game."""

    def can_take(self, game: AnyGame | None) -> bool:
        """Whether a job about this game would run in another process."""

    def run(self, game: AnyGame | None, job: Callable[[], T]) -> T:
        """Wait for the job, and return what it returns or raise what it raises."""


class _Use(NamedTuple):
    processes: Processes
    only_large: bool


_in_use: list[_Use] = []


@contextlib.contextmanager
def using(processes: Processes, *, only_large: bool = False) -> Iterator[None]:
    """Hand every thread's jobs, or only those about large games, to these processes for a while."""
    _in_use.append(use := _Use(processes, only_large))
    try:
        yield
    finally:
        _in_use.remove(use)


def is_possible(game: AnyGame, settings: Settings) -> bool:
    """Whether `run` would hand over a job about a game with these settings."""
    processes = _processes_for(game, settings)
    return bool(processes and processes.can_take(game))


def run(game: AnyGame | None, job: Callable[[], T], settings: Settings | None = None) -> T:
    """Return the result of a job about a game, or with None, about whichever game a file holds.

    Give the game's `settings` if the job needs its solver, which takes much memory in a large game.
    """
    processes = _processes_for(game, settings)
    return processes.run(game, job) if processes else job()


def run_if_large(game: AnyGame, job: Callable[[], T], settings: Settings) -> T:
    """As `run`, for a job that in any but a large game is too quick to be worth handing over."""
    return run(game, job, settings) if _in_use and game.is_large(settings) else job()


def _processes_for(game: AnyGame | None, settings: Settings | None) -> Processes | None:
    if not _in_use:
        return None
    processes, only_large = _in_use[-1]
    is_large = game and settings is not None and game.is_large(settings)
    return processes if is_large or not only_large else None
