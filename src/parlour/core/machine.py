"""This machine's cores and environment, for starting worker processes."""

import gc
import os
import sys


def cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def child_environment() -> dict[str, str]:
    """Return variables under which a child Python imports what this one does, and uses one core."""
    paths = os.pathsep.join(filter(None, sys.path))
    return {"OMP_NUM_THREADS": "1", **os.environ, "PYTHONPATH": paths}


def collect_garbage_rarely() -> None:
    """For a process of Parlour's own. At Python's usual rate, collecting slows every start."""
    gc.set_threshold(150_000)
