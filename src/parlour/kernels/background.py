"""Compiling packages of kernels in background processes, at most one for each core.

So no game waits for another game's solver. Each process runs `build` for one package and leaves its
work in the cache. It ends with the program that started it, and the next launch carries on from
what was cached.
"""

import contextlib
import os
import sys
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from parlour.core.machine import child_environment, cores
from parlour.kernels import cache

if TYPE_CHECKING:
    import subprocess

_POLL_SECONDS = 0.05

_changed = threading.Condition()
_queued: list[str] = []
_running: set[str] = set()
_urgent: set[str] = set()
"""The packages that a game in play needs. The others are compiled at a low priority."""
_tried: set[str] = set()
_awaited: Counter[str] = Counter()
failures: dict[str, str] = {}
"""Why a package's process failed, if it did."""
compiled_here: dict[str, set[str]] = defaultdict(set)
"""The kernels of each package that this process has had to compile itself."""


def begin(packages: Sequence[str], wanted: bool = False) -> None:
    """Queue packages for compiling, and return at once.

    A package is skipped if it was queued before, or if this process has begun to compile it.
    `wanted` packages are needed by a game in play, and run at normal priority.
    """
    with _changed:
        if wanted:
            _urgent.update(packages)
        new = [name for name in packages if name not in _tried and name not in compiled_here]
        _tried.update(new)
        _queued.extend(dict.fromkeys(new))
        _start_more()


def under_way(package: str) -> bool:
    """Whether a package is queued or being compiled in the background."""
    with _changed:
        return package in _running or package in _queued


def wait(package: str, until: Callable[[], bool] = lambda: False) -> None:
    """Block until a package's process ends or `until()` is true.

    A package that is still queued starts now, even if no core is free.
    """
    with _changed:
        if package in _queued:
            _urgent.add(package)
            _start(package)
        while package in _running and not until():
            _changed.wait(_POLL_SECONDS)


@contextlib.contextmanager
def awaiting(package: str) -> Iterator[None]:
    """Record, for `progress`, that a caller is waiting for one of the package's kernels."""
    with _changed:
        _awaited[package] += 1
    try:
        yield
    finally:
        with _changed:
            _awaited[package] -= 1


def awaited() -> list[str]:
    """The packages for whose kernels a caller is waiting."""
    with _changed:
        return list(+_awaited)


def progress(package: str) -> float | None:
    """The share of a package that is compiled, or None if no caller is waiting for more of it."""
    compiling = package in compiled_here or under_way(package)
    if not _awaited[package] or not compiling or cache.is_ready(package):
        return None
    return done(package) / cache.size(package)


def done(package: str) -> int:
    """How many of the package's kernels have been compiled."""
    if cache.is_ready(package):
        return cache.size(package)
    return len(cache.kept(package).union(compiled_here.get(package, ())))


def _start_more() -> None:
    """Start queued packages until every core has one."""
    while _queued and len(_running) < cores():
        _start(_queued[0])


def _start(package: str) -> None:
    _queued.remove(package)
    _running.add(package)
    threading.Thread(target=_build, args=[package], daemon=True).start()


def _build(package: str) -> None:
    """Compile a package in a child process, and then start the next in the queue.

    A failure is only recorded: it happens again when a kernel is needed, and is reported then.
    """
    try:
        if not cache.is_ready(package) and cache.is_writable(package):
            with contextlib.suppress(OSError), _start_process(package) as process:
                assert process.stderr
                errors = process.stderr.read().decode(errors="replace").strip()
                if process.wait():
                    failures[package] = errors.rpartition("\n")[2] or "The compiler was ended."
    finally:
        with _changed:
            _running.remove(package)
            _start_more()
            _changed.notify_all()


def _start_process(package: str) -> "subprocess.Popen[bytes]":
    """Start `build`. It ends when its standard input closes, which it does if this process dies."""
    import subprocess

    low_priority = package not in _urgent
    windows_flags = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if low_priority else 0
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "parlour.kernels.build", package],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=child_environment(),
        creationflags=windows_flags,
    )
    if low_priority and hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + 5)
    return process
