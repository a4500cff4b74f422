"""Handing a job out in batches, and adding up what comes back."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import NamedTuple

from parlour.arena.job import Job
from parlour.arena.tally import Tally
from parlour.arena.worker_pool import WorkerPool
from parlour.core.machine import cores
from parlour.core.options import NumberOption

WORKERS = NumberOption("workers", "How many processes play. Unset, one a core.", None, 1, 1024)

_LARGEST_BATCH = 5000
_POLL_SECONDS = 0.2
"""On Windows, Ctrl-C is noticed only between waits."""


class Batch(NamedTuple):
    """Some deals that have been played, and how long that took by the clock."""

    tally: Tally
    seconds: float


class Venue(NamedTuple):
    """Somewhere to have a job's deals played."""

    submit: Callable[[range], Future[Batch]]
    capacity: Callable[[], int]
    """How many batches to keep in hand there."""
    batch_seconds: float
    """How long a batch should take: long enough to be worth sending, and no longer."""


def play_batch(pool: WorkerPool, deals: range) -> Batch:
    began = time.perf_counter()
    tally = Tally.of(pool.job, pool.play(pool.job.fixtures(deals)))
    return Batch(tally, time.perf_counter() - began)


@contextmanager
def local(job: Job, workers: int | None = None) -> Iterator[Venue]:
    """Processes on this machine."""
    WORKERS.check(workers)
    count, pool = workers or cores(), WorkerPool(job)
    with ThreadPoolExecutor(count) as threads:
        try:
            yield Venue(lambda deals: threads.submit(play_batch, pool, deals), lambda: count, 0.3)
        finally:
            pool.dismiss()


def run(job: Job, venue: Venue) -> Iterator[Tally]:
    """Play the job, and give the tally so far after each batch."""
    tally, handed_out, size = Tally.of(job), 0, 1
    pending: set[Future[Batch]] = set()
    while tally.deals < job.deals:
        capacity = venue.capacity()
        while len(pending) < capacity and handed_out < job.deals:
            # Batches shrink towards the end, so that all workers finish together.
            count = min(size, -(-(job.deals - handed_out) // capacity))
            pending.add(venue.submit(range(handed_out, handed_out + count)))
            handed_out += count
        done, pending = wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
        for future in done:
            batch = future.result()
            tally += batch.tally
            size = _next_size(batch, venue.batch_seconds)
            yield tally


def _next_size(batch: Batch, seconds: float) -> int:
    """As many deals as should take this long. A small batch is not trusted far."""
    growth = min(seconds / batch.seconds, 4)
    return max(1, min(round(batch.tally.deals * growth), _LARGEST_BATCH))
