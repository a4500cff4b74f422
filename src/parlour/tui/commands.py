"""What a key or a click can do. The footer and the list of keys are both made from these."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

Action = Callable[[], object]

_KEY_NAMES = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


class Command(NamedTuple):
    """`keys` are parted by spaces. One with a `label` is in the footer, under its first key."""

    keys: str
    run: Action
    help: str = ""
    label: str = ""
    urgent: bool = False
    """Whether it goes ahead of keys that are waiting for the computer."""
    subject: Hashable = None
    """What it acts on, where that changes. A held key stops when it does."""


def key_name(key: str) -> str:
    """A key as the keyboard has it: `Tab`, `^Z`, `f`."""
    if key.startswith("ctrl+"):
        return "^" + key.removeprefix("ctrl+").upper()
    return _KEY_NAMES.get(key, key if len(key) == 1 else key.capitalize())
