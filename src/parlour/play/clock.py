"""The time of play: a stopwatch in this process, and the lease by which others can read it."""

import time
from typing import NamedTuple

PAGE_LEASE = 3600
"""A server cannot see a page close, so it takes one to show its game for this long."""
_SHORTEST_LEASE, _LONGEST_LEASE = 2, 60


class ClockReading(NamedTuple):
    """A clock as it is stored. It runs on for `lease` seconds, unless it is stored again.

    So a process that is killed loses none of its time, and is charged little more.
    """

    seconds: float
    lease: float = 0
    paused: bool = False


class Stopwatch:
    """Seconds that never go back."""

    def __init__(self, seconds: float) -> None:
        self._state: tuple[float, float | None] = seconds, None

    @property
    def running(self) -> bool:
        return self._state[1] is not None

    @property
    def seconds(self) -> float:
        banked, since = self._state
        return banked if since is None else banked + time.monotonic() - since

    def set(self, *, running: bool, at_least: float = 0) -> None:
        self._state = max(self.seconds, at_least), time.monotonic() if running else None


def terminal_lease(idle: float) -> float:
    """It grows with the seconds since the last move, so that an idle game leaves the disk alone."""
    return min(max(_SHORTEST_LEASE, idle / 10), _LONGEST_LEASE)
