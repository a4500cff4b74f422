"""The list of games. Each is imported when it is first asked for."""

import importlib

from parlour.core.game import AnyGame
from parlour.core.options import refuse_unknown

_MODULES = {
    "hotcold": "parlour.games.numbers.hotcold.game",
    "guessme": "parlour.games.numbers.guessme.game",
    "bulls": "parlour.games.numbers.bulls.game",
    "mines": "parlour.games.mines.game",
    "property": "parlour.games.property.game",
}
_loaded: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    """Add a game from outside the package. Every front end then offers it."""
    _loaded[game.id] = game


def names() -> list[str]:
    """The id of every game, in the order of the menu."""
    return list(_MODULES | _loaded)


def get(name: str) -> AnyGame:
    """The game with this id."""
    if name not in _loaded:
        refuse_unknown([name], names(), "game")
        _loaded[name] = importlib.import_module(_MODULES[name]).GAME
    return _loaded[name]


def games() -> list[AnyGame]:
    """Every game, in the order of the menu."""
    return [get(name) for name in names()]
