"""Compiling in processes of their own, one a core, so that no game waits for another's solver.

Each process runs `build` for one package and leaves its work in the cache. It ends with the
program that started it, and the next one goes on from there.
"""

import contextlib
import os
import subprocess
import sys
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from parlour.core.machine import child_environment, cores
from parlour.kernels import cache

_GLANCE_SECONDS = 0.05

_changed = threading.Condition()
_queued: list[str] = []
_running: set[str] = set()
_wanted: set[str] = set()
"""The packages that a game in play needs. The others give way to everything else that runs."""
_tried: set[str] = set()
_awaited: Counter[str] = Counter()
failures: dict[str, str] = {}
"""Why a package's process failed, if it did."""
compiled_here: dict[str, set[str]] = defaultdict(set)
"""The functions of each package that this process has had to compile itself."""


def begin(packages: Sequence[str], wanted: bool = False) -> None:
    """Have these packages compiled in turn, unless that is done or in hand."""
    with _changed:
        _wanted.update(packages if wanted else ())
        new = [name for name in packages if name not in _tried and name not in compiled_here]
        _tried.update(new)
        _queued.extend(dict.fromkeys(new))
        _start_more()


def under_way(package: str) -> bool:
    with _changed:
        return package in _running or package in _queued


def wait(package: str, until: Callable[[], bool] = lambda: False) -> None:
    """Wait for a package that is under way, which then waits for no free core."""
    with _changed:
        if package in _queued:
            _wanted.add(package)
            _start(package)
        while package in _running and not until():
            _changed.wait(_GLANCE_SECONDS)


@contextlib.contextmanager
def awaiting(package: str) -> Iterator[None]:
    """Note, for `progress`, that somebody needs one of the package's kernels."""
    with _changed:
        _awaited[package] += 1
    try:
        yield
    finally:
        with _changed:
            _awaited[package] -= 1


def progress(package: str) -> float | None:
    """The share of a package that has been compiled, if somebody is waiting for more of it."""
    if _awaited[package] and (package in compiled_here or under_way(package)):
        return None if cache.is_ready(package) else done(package) / cache.size(package)
    return None


def done(package: str) -> int:
    """How many of the package's functions have been compiled."""
    if cache.is_ready(package):
        return cache.size(package)
    return len(cache.kept(package).union(compiled_here.get(package, ())))


def _start_more() -> None:
    while _queued and len(_running) < cores():
        _start(_queued[0])


def _start(package: str) -> None:
    _queued.remove(package)
    _running.add(package)
    threading.Thread(target=_build, args=[package], daemon=True).start()


def _build(package: str) -> None:
    """Whatever fails here fails again when a kernel is needed, where it can be reported."""
    try:
        if not cache.is_ready(package) and cache.can_keep(package):
            with contextlib.suppress(OSError), _builder(package) as process:
                assert process.stderr
                last_words = process.stderr.read().decode(errors="replace").strip()
                if process.wait():
                    failures[package] = last_words.rpartition("\n")[2] or "The compiler was ended."
    finally:
        with _changed:
            _running.remove(package)
            _start_more()
            _changed.notify_all()


def _builder(package: str) -> subprocess.Popen[bytes]:
    """Its standard input closes when this process ends, however that comes about."""
    humble = package not in _wanted
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "parlour.kernels.build", package],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=child_environment(),
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) * humble,
    )
    if humble and hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + 5)
    return process
