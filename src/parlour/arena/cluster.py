"""Playing a job on a Dask cluster. Each Dask worker keeps a pool, just as a local run does."""

import contextlib
import gc
import re
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import CancelledError
from typing import TYPE_CHECKING

import parlour
from parlour.arena.job import Job
from parlour.arena.run import Batch, Venue, play_batch
from parlour.arena.worker_pool import ArenaError, WorkerPool
from parlour.core.errors import BadOption, MissingExtra
from parlour.core.text import printable, quoted

if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
"""How long a scheduler may be without any worker at the start."""

_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[0-9a-fA-F:.]+\]):[0-9]{1,5}")
_BATCH_SECONDS = 2.0
_BATCHES_A_THREAD = 2
"""One to play, and one to have ready."""

_pools: dict[str, WorkerPool] = {}
"""In a Dask worker, the pool of each run."""
_lock = threading.Lock()


@contextlib.contextmanager
def cluster(job: Job, address: str) -> Iterator[Venue]:
    """The workers of the scheduler at this address. They may come and go during the run."""
    client, run_id = _connect(address), uuid.uuid4().hex
    from distributed import KilledWorker

    def capacity() -> int:
        threads: dict[str, int] = client.nthreads()  # type: ignore[no-untyped-call]
        return _BATCHES_A_THREAD * max(1, sum(threads.values()))

    try:
        _check_workers(client)
        tasks = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        yield Venue(lambda deals: tasks.submit(_play, run_id, job, deals), capacity, _BATCH_SECONDS)
    except (OSError, CancelledError, KilledWorker) as error:
        cause = printable(str(error)) or "the scheduler has gone"
        raise ArenaError(f"The cluster failed: {cause}") from None
    finally:
        with contextlib.suppress(Exception):  # The next run clears up after this one, if need be.
            client.run(_dismiss, run_id, on_error="ignore")
        client.close()  # type: ignore[no-untyped-call]


def _connect(address: str) -> "Client":
    if not _ADDRESS.fullmatch(address):
        raise BadOption(f"scheduler must be like tcp://127.0.0.1:8786, not {quoted(address)}.")
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtra.named("cluster", "--scheduler") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, OverflowError, RuntimeError, TypeError, ValueError) as error:
        message = f"Cannot reach a Dask scheduler at {quoted(address)}: {printable(str(error))}"
    gc.collect()  # A half-made client that is still there at exit holds the exit up.
    raise ArenaError(message)


def _check_workers(client: "Client") -> None:
    """Another version of Parlour could play differently, and spoil the figures unnoticed."""
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise ArenaError("The scheduler has no workers. Start one with: dask worker") from None

    def version() -> str:  # A local function is sent whole, so it runs where Parlour is missing.
        import parlour

        return parlour.__version__

    for worker, found in client.run(version, on_error="return").items():
        if found != parlour.__version__:
            raise ArenaError(f"Install Parlour {parlour.__version__} on the worker {worker}.")


def _play(run_id: str, job: Job, deals: range) -> Batch:
    with _lock:
        if run_id not in _pools:
            for other in _pools.values():  # Their clients may have gone without a word.
                other.release_idle()
            _pools[run_id] = WorkerPool(job)
        pool = _pools[run_id]
    return play_batch(pool, deals)


def _dismiss(run_id: str) -> None:
    with _lock:
        if pool := _pools.pop(run_id, None):
            pool.dismiss()
