"""Keeping one game in the store, and carrying on when the store fails."""

import atexit
import contextlib
import threading

from parlour.core.errors import NoSuchGame, StaleMove, StoreError
from parlour.play.match import Match
from parlour.play.store import Saved, Store

_MOST_OWED = 1000

_owed: dict["Autosave", None] = {}
"""The games whose last change could not be saved, the oldest first."""


class Autosave:
    """Saves every change. After a failure it keeps `warning`, and catches up when it can."""

    def __init__(self, store: Store | None, started: int, saved: Saved | None = None) -> None:
        self.store = store
        self.started = started
        self.saved = saved
        self.warning = ""
        self._unsaved: tuple[Match, bool, int] | None = None
        self._assisted = False
        self._lock = threading.RLock()

    def save(self, match: Match, assisted: bool, revision: int) -> None:
        """Commit the match, or raise StaleMove if the saved game has been changed elsewhere."""
        if not self.store:
            return
        with self._lock:
            self._unsaved = None
            assisted |= self._assisted
            try:
                if self.saved:
                    # After an undo, the events that follow will differ from those in the store.
                    length = min(self.saved.length, len(match.events))
                    self.saved = self.saved._replace(length=length)
                    self.saved = self.store.update(self.saved, match, assisted, revision)
                else:
                    self.saved = self.store.add(match, self.started, assisted, revision)
                self.warning = ""
            except StoreError as error:
                self.warning = f"This game is not being saved. {error}"
                if not isinstance(error, NoSuchGame):
                    self._unsaved = match, assisted, revision
                    self._owe()

    def mark_assisted(self) -> None:
        with self._lock:
            self._assisted = True
            if self.store and self.saved:
                try:
                    self.store.mark_assisted(self.saved.id)
                except StoreError:
                    self._owe()

    def retry(self) -> None:
        """Save what could not be saved, unless the game has been changed elsewhere since."""
        with self._lock, contextlib.suppress(StaleMove):
            if self._unsaved:
                self.save(*self._unsaved)
            elif self._assisted:
                self.mark_assisted()

    def _owe(self) -> None:
        if len(_owed) < _MOST_OWED:
            _owed[self] = None

    def is_behind(self) -> bool:
        """Whether the saved game has been changed elsewhere."""
        if not (self.store and self.saved):
            return False
        try:
            return self.store.revision(self.saved.id) != self.saved.revision
        except StoreError:
            return False


@atexit.register
def catch_up() -> int:
    """Save the games that are behind, which may have no further move. Gives how many still are."""
    failing = set()
    for autosave in list(_owed):
        if autosave.store and autosave.store.database not in failing:
            _owed.pop(autosave, None)
            autosave.retry()
            if autosave in _owed:
                failing.add(autosave.store.database)
    return len(_owed)
