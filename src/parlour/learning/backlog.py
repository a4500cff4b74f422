"""Reviewing the finished games that have no stored review: on demand, or in the background."""

import contextlib
import threading
import time
from collections.abc import Generator, Hashable, Iterator, Sequence
from functools import partial

from parlour.core.analysis import Progress
from parlour.core.errors import StoreError
from parlour.core.offload import SLICE_SECONDS, WorkerLost
from parlour.learning.review import Reviewer
from parlour.session import warmup
from parlour.session.session import Session
from parlour.storage import reviews
from parlour.storage.database import Database
from parlour.storage.store import Store

LATEST = 200
"""How many of a player's latest games are reviewed without being asked for."""
SMALL_STORE = 1000
"""With more games than this, a command that must answer at once reviews none."""
LONGEST_REVIEW = 60
"""The processor seconds after which a review that nobody asked for is given up."""
STEPS = 100
"""Progress is reported in this many steps for each game."""
FEW = 5
"""So many of the latest games are worth a wait even in a large store."""

_MOST_BEGUN = 16
_QUIET_SECONDS = 0.5
"""How long after the last saved move the background thread goes on."""
_YIELD_SECONDS = 0.001


def needed(store: Store, game: str = "", at_least: int = 0) -> list[int]:
    """Return the ids of the games that a command should review before it answers.

    They are among the LATEST games, or in a large store among the `at_least` latest.
    """
    return reviews.waiting(store, game, at_least if store.count() > SMALL_STORE else LATEST)


def fill_in(
    store: Store,
    game_ids: Sequence[int],
    progress: Progress = lambda done, total: None,
    patience: float = LONGEST_REVIEW,
) -> None:
    """Review the games with these ids, and store each review at once, or raise StoreError.

    `progress` may raise an error to stop the work. A review that fails, or takes more than
    `patience` seconds of processor time, is noted as failed and passed over.
    """
    if game_ids:
        reviews.check_writable(store, game_ids[0])
    for done, game_id in enumerate(game_ids):
        for share in _steps_of_review(store, game_id, patience):
            progress(int(STEPS * (done + share)), STEPS * len(game_ids))


def review_for(seconds: float, store: Store, game_ids: Sequence[int]) -> int:
    """As `fill_in`, but stop after about this long, and return how many games were finished.

    A later call goes on from the middle of a game.
    """
    pause = time.monotonic() + seconds
    if game_ids:
        reviews.check_writable(store, game_ids[0])
    for done, game_id in enumerate(game_ids):
        for share in _steps_of_review(store, game_id, LONGEST_REVIEW):
            if (done or share) and time.monotonic() > pause:
                return done
    return len(game_ids)


class _Begun:
    """The steps that are left of one game's review. Several threads may take turns at them."""

    def __init__(self, steps: Iterator[float]) -> None:
        self._steps, self._lock = steps, threading.Lock()
        self._taken = 0
        self._share: float | None = 0

    def step(self) -> float | None:
        """Take a step, or wait for one under way. Returns the share done, or None at the end."""
        taken = self._taken
        with self._lock:
            if self._taken == taken:
                self._share = next(self._steps, None)
                self._taken += 1
            return self._share


_begun: dict[Hashable, _Begun] = {}
"""The reviews that are under way, the one that was last asked for last."""


def _steps_of_review(store: Store, game_id: int, patience: float) -> Iterator[float]:
    """Go on with a game's review from wherever any thread left it, yielding the share done."""
    yield 0
    if not (endings := reviews.unreviewed_endings(store, game_id)):
        return
    key = store.database, store.database.edition, store.owner, game_id, endings.revision, patience
    with _lock:
        begun = _begun.pop(key, None) or _Begun(_review_game(store, game_id, endings, patience))
        _begun[key] = begun
        if len(_begun) > _MOST_BEGUN:
            del _begun[next(iter(_begun))]
    while True:
        share = None
        try:
            share = begun.step()
        finally:
            if share is None:  # It is finished, or has failed.
                with _lock:
                    _begun.pop(key, None)
        if share is None:
            return
        yield share


def _review_game(
    store: Store, game_id: int, endings: reviews.UnreviewedEndings, patience: float
) -> Iterator[float]:
    """Review and store a game's first ending and any later one. Yields the share that is done."""
    revisions: list[int | None] = [None] if endings.first else []
    if endings.latest:
        revisions.append(endings.revision)
    for revision in revisions:
        try:
            found = yield from _review_ending(store, game_id, revision is None, patience)
        except WorkerLost:  # The server may be stopping, so the game goes on waiting.
            return
        except Exception:  # One game must not stop the rest. Its own review shows the cause.
            continue
        reviews.keep(store, game_id, revision, found)
    reviews.stop_waiting(store, game_id, endings.revision)


def _review_ending(
    store: Store, game_id: int, first_ending: bool, patience: float
) -> Generator[float, None, reviews.Findings]:
    """Review one ending of a saved game, yielding the share done, and return its findings.

    Raises TimeoutError after `patience` seconds of processor time, and NoSuchGame soon after the
    game is deleted.
    """
    record, saved = store.load(game_id, first_ending=first_ending)
    match = record.replay_aside()
    warmup.before_review(match.game, match.settings)
    session = Session.of(match, seat=saved.pairing.seat if saved.pairing else None)
    reviewer = Reviewer(session, for_findings=True)
    look_at = SLICE_SECONDS
    while reviewer.advance():
        if reviewer.seconds > patience:
            raise TimeoutError
        if reviewer.seconds > look_at:
            store.revision(game_id)
            look_at = reviewer.seconds + SLICE_SECONDS
        yield reviewer.done / reviewer.total
    return reviewer.findings(reviewer.finish(), store.owner)


_queue: dict[tuple[Database, str], Store] = {}
"""The stores in which a game has just ended, once for each owner, the earliest first."""
_working = threading.Event()
_lock = threading.Lock()


def review_soon(store: Store) -> None:
    """Have a background thread review the owner's latest games. For `Store`'s `on_ending`."""
    with _lock:
        _queue[store.database, store.owner] = store
        if not _working.is_set():
            _working.set()
            threading.Thread(target=_work, name="reviews", daemon=True).start()


def under_way() -> bool:
    """Whether the background thread is running."""
    return _working.is_set()


def _work() -> None:
    """Review the latest games of each store in the queue, and return once it is empty."""
    while True:
        with _lock:
            if not _queue:
                _working.clear()
                return
            store = _queue.pop(next(iter(_queue)))
        _wait_for_quiet(store)
        with contextlib.suppress(StoreError):  # The games go on waiting.
            if store.database.is_open:
                fill_in(store, reviews.waiting(store, latest=FEW), partial(_wait_for_quiet, store))


def _wait_for_quiet(store: Store, *progress: int) -> None:
    """Wait until no coach is being warmed and no move has just been saved.

    A save must win back the interpreter after each statement, with every other player's save
    queued behind it, so one busy thread slows a whole class.
    """
    time.sleep(_YIELD_SECONDS)
    while warmup.under_way() or time.monotonic() < store.database.last_move + _QUIET_SECONDS:
        time.sleep(_QUIET_SECONDS / 5)
