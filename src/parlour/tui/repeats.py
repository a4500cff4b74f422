"""Telling a held key and a double click from separate presses.

Neither may act on whatever its first press brings up. A terminal reports no releases of keys,
so a held one is known only by the pace of its repeats.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from textual import events

REPEAT_SECONDS = 0.1
"""A held key repeats faster than this, and a finger is slower."""
_FIRST_REPEAT_SECONDS = 0.8
_BURST_SECONDS = 0.005
"""Keys this close together were read at once, having been typed ahead."""
DOUBLE_CLICK_SECONDS = 0.4


@dataclass
class KeyRun:
    """Presses of one key in quick succession."""

    meaning: Hashable = None
    """What the key did when it last acted."""


@dataclass
class Keystroke:
    key: str
    time: float = 0
    run: KeyRun = field(default_factory=KeyRun)
    repeat: bool | None = False
    """Whether it comes of holding the key down. None until the next one shows, or fails to come."""

    def followed_by(self, key: str, time: float) -> "Keystroke":
        """The next keystroke, which settles what this one was."""
        gap = time - self.time
        same = key == self.key and gap < _FIRST_REPEAT_SECONDS
        held = same and gap < REPEAT_SECONDS and (gap > _BURST_SECONDS or bool(self.repeat))
        if self.repeat is None:
            self.repeat = held
        if not same:
            return Keystroke(key, time)
        return Keystroke(key, time, self.run, held or (None if gap > _BURST_SECONDS else False))


class DoubleClicks:
    """Picks out the second half of a double click, so that it can be ignored."""

    def __init__(self) -> None:
        self._first: events.MouseDown | None = None
        self._target: Hashable = None
        self._ignored: set[int] = set()

    def is_second_press(self, event: events.MouseDown, target: Hashable) -> bool:
        """`target` names what is under the pointer, if that is meant to be clicked at speed."""
        first = self._first
        if (
            first
            and (target is None or target != self._target)
            and event.button == first.button
            and event.time - first.time < DOUBLE_CLICK_SECONDS
            and max(abs(event.x - first.x), abs(event.y - first.y)) <= 1
        ):
            self._ignored.add(event.button)
            return True
        self._first, self._target = event, target
        self._ignored.discard(event.button)
        return False

    def is_second_release(self, event: events.MouseUp) -> bool:
        return event.button in self._ignored
