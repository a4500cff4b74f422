"""Five classic games, with a computer that plays at record strength and teaches.

>>> import parlour
>>> game = parlour.start("bulls", length=3, seed=7)
>>> game.play("012")
>>> len(game.view.history)
1
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parlour.catalog import register
    from parlour.core.errors import BadOption, IllegalMove, MalformedMove, ParlourError
    from parlour.core.game import Outcome
    from parlour.games.numbers.guessme.array_game import ArrayGame
    from parlour.play.session import Session, start

__version__ = "0.1.0"

__all__ = [
    "ArrayGame",
    "BadOption",
    "IllegalMove",
    "MalformedMove",
    "Outcome",
    "ParlourError",
    "Session",
    "register",
    "start",
]

_HOMES = {
    "ArrayGame": "games.numbers.guessme.array_game",
    "BadOption": "core.errors",
    "IllegalMove": "core.errors",
    "MalformedMove": "core.errors",
    "Outcome": "core.game",
    "ParlourError": "core.errors",
    "Session": "play.session",
    "register": "catalog",
    "start": "play.session",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import each public name on first use, so that the command starts at once."""
        if name not in _HOMES:
            raise AttributeError(f"module 'parlour' has no attribute {name!r}")
        return getattr(importlib.import_module(f"parlour.{_HOMES[name]}"), name)
