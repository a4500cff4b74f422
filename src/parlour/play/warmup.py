"""Compiling the solvers in the background, so that no game waits to begin."""

import contextlib
import importlib
import pkgutil
import threading
from collections import deque

from parlour import catalog
from parlour.core import compiling
from parlour.core.game import AnyGame
from parlour.core.options import Settings

WAITING = (
    "The coach is getting ready. The first time, it is compiled for this machine, "
    "which can take a minute."
)

_threads: dict[str, threading.Thread] = {}
_begun: deque[tuple[str, str]] = deque(maxlen=64)
_lock = threading.Lock()


def begin(game: AnyGame, settings: Settings) -> None:
    """Start warming a game's coach, unless that is under way or done for such a game."""
    kind = game.id, game.variant(settings)
    with _lock:
        if kind not in _begun and not under_way(game):
            _begun.append(kind)
            _threads[game.id] = threading.Thread(target=_warm, args=(game, settings), daemon=True)
            _threads[game.id].start()


def import_solvers() -> None:
    """Import now what the games would import on first use. For a process with many threads.

    Two threads that enter one package by different modules can leave it half imported for good.
    """
    games = importlib.import_module("parlour.games")
    for module in pkgutil.walk_packages(games.__path__, f"{games.__name__}."):
        with contextlib.suppress(ImportError):  # It belongs to an extra that is not installed.
            importlib.import_module(module.name)
    for game in catalog.games():
        game.coach()


def under_way(game: AnyGame | None = None) -> bool:
    """Whether this game's coach, or any coach, is still being warmed."""
    threads = list(_threads.items())
    return any(thread.is_alive() for name, thread in threads if not game or name == game.id)


def progress(game: AnyGame | None = None) -> str:
    """How far the compiling has got that somebody is waiting for. Empty if nobody is."""
    return WAITING if compiling.STARTED.is_set() and (not game or under_way(game)) else ""


def _warm(game: AnyGame, settings: Settings) -> None:
    # Whatever fails here fails again when the coach is needed, where it can be reported.
    with contextlib.suppress(Exception):
        game.coach().warm(settings)
