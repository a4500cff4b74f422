"""Handing a guest's games over to another device, by a link.

The word in the link is a secret, as whoever has it can take the games. So it lasts for minutes,
works once, and is kept only in the server's memory. Looking at an offer never uses it up.
"""

import contextlib
import itertools
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from parlour.core.errors import BadOption, NoSuchPage, ParlourError
from parlour.learning.positions import digest_at
from parlour.storage import owners
from parlour.storage.store import Store

MINUTES = 10
"""How long a link works."""

_WORD_BYTES = 16
_GONE = (
    "This link has been used or cancelled, is out of date, or is mistyped. "
    "Make a new one on the device that has the games."
)


@dataclass
class Handover:
    """An offer of all one guest's games. `giver` and `receiver` are owners' names in the store."""

    word: str
    giver: str
    expires: float
    """In seconds since 1970."""
    receiver: str | None = None
    """Who has accepted it, if anyone has."""
    is_done: bool = False


class Handovers:
    """The offers on one server, of which each guest has one at most. Any thread may use it."""

    def __init__(self) -> None:
        self._by_giver: dict[str, Handover] = {}
        self._lock = threading.Lock()

    def offer(self, giver: str) -> None:
        """Make an offer with a new word. Any earlier word of this guest's stops working."""
        now = time.time()
        with self._lock:
            live = (each for each in self._by_giver.values() if now < each.expires)
            self._by_giver = {each.giver: each for each in live}
            word = secrets.token_hex(_WORD_BYTES)
            self._by_giver[giver] = Handover(word, giver, now + 60 * MINUTES)

    def cancel(self, giver: str) -> None:
        """Forget a guest's offer, if they have one."""
        with self._lock:
            self._by_giver.pop(giver, None)

    def made_by(self, giver: str) -> Handover | None:
        """Return a guest's offer, accepted or not, unless it is out of date."""
        handover = self._by_giver.get(giver)
        return handover if handover and time.time() < handover.expires else None

    def look_up(self, word: str, asker: str) -> Handover:
        """Return the offer with this word. Raises NoSuchPage if it is gone, or another's now."""
        with self._lock:
            return self._find(word, asker)

    def accept(self, word: str, receiver: str, carry_out: Callable[[str], None]) -> None:
        """Use an offer up, and call `carry_out` with its giver. If that raises, it stays open.

        The receiver may accept again, as after a lost answer, and nothing more happens. Raises
        NoSuchPage as `look_up` does, and BadOption if the offer is the receiver's own.
        """
        with self._lock:
            handover = self._find(word, receiver)
            if handover.giver == receiver:
                raise BadOption("These games are here already. Open the link on the other device.")
            if handover.receiver == receiver:
                return
            handover.receiver = receiver
        try:
            carry_out(handover.giver)
        except BaseException:
            handover.receiver = None
            raise
        # It is kept for as long again, so that both pages can say what became of it.
        handover.is_done, handover.expires = True, time.time() + 60 * MINUTES

    def _find(self, word: str, asker: str) -> Handover:
        typed = word.strip().lower().encode(errors="replace")
        for each in self._by_giver.values():
            is_open = time.time() < each.expires and each.receiver in (None, asker)
            if is_open and secrets.compare_digest(each.word.encode(), typed):
                return each
        raise NoSuchPage(_GONE)


def position_digests(giver: Store, receiver: str) -> dict[int, int]:
    """Return the receiver's digest for each position that the giver has to practise.

    It replays the games that they arose in, so it may be slow. One that fails is passed over.
    """
    digests = {}
    by_log = itertools.groupby(
        owners.position_sources(giver), lambda source: (source.game_id, source.first_ending)
    )
    for (game_id, first_ending), sources in by_log:
        with contextlib.suppress(ParlourError):
            match = giver.load(game_id, first_ending=first_ending)[0].replay_aside()
            for source in sources:
                if source.place < len(match.events):  # Another window may have undone it just now.
                    digests[source.digest] = digest_at(receiver, match, source.place)
    return digests
