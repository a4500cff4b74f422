"""Doing a run of jobs on all the cores at once, for a caller that takes their results in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from parlour.core.machine import cores

T = TypeVar("T")

_MOST_THREADS = 8


def results_of(jobs: Iterator[Callable[[], T]]) -> Iterator[T]:
    """Yield each job's result, or raise its error. That is quicker only if they release the GIL.

    A job is begun only while a result is awaited and a core is free. So a caller that stops asking
    leaves little work behind, as it would not with `Executor.map`.
    """
    width = min(cores(), _MOST_THREADS)
    threads = ThreadPoolExecutor(width, "side by side")  # They end when it is freed.
    begun: deque[Future[T]] = deque()
    while True:
        while not (begun and begun[0].done()):
            running = [future for future in begun if not future.done()]
            if len(running) < width and (job := next(jobs, None)):
                begun.append(threads.submit(job))
            elif begun:
                wait(running, return_when=FIRST_COMPLETED)
            else:
                return
        yield begun.popleft().result()
