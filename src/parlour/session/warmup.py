"""Getting the coaches ready in the background, so that no game waits to begin."""

import contextlib
import importlib
import pkgutil
import threading
from collections import deque

from parlour import catalog
from parlour.core import offload
from parlour.core.game import AnyGame
from parlour.core.options import Settings
from parlour.kernels import background, cache

_threads: dict[str, threading.Thread] = {}
_begun: deque[tuple[str, str]] = deque(maxlen=64)
_lock = threading.Lock()


def begin(game: AnyGame, settings: Settings) -> None:
    """Start warming a game's coach, unless that is under way or done for such a game."""
    if not (game.kernels and cache.is_ready(game.kernels)):
        compile_all(game)  # That imports every game, which only a first launch need wait for.
    kind = game.id, game.variant(settings)
    with _lock:
        if kind not in _begun and not under_way(game):
            _begun.append(kind)
            _threads[game.id] = threading.Thread(target=_warm, args=(game, settings), daemon=True)
            _threads[game.id].start()


def compile_all(first: AnyGame | None = None, *, urgent: bool = False) -> list[str]:
    """Start compiling every solver that needs it, and return the names of their packages.

    The solver of `first` is wanted first. The rest go from the largest down, to finish soonest.
    With `urgent`, somebody is waiting for them all.
    """
    packages = sorted({game.kernels for game in catalog.games()} - {""}, key=cache.size)
    packages.reverse()
    if first and first.kernels:
        background.begin([first.kernels], wanted=True)
    background.begin(packages, wanted=urgent)
    return packages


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


def before_review(game: AnyGame, settings: Settings) -> None:
    """Load the coach, so that no review is charged for that, unless a worker is to judge."""
    if not offload.is_possible(game, settings):
        game.coach().warm(settings)


def under_way(game: AnyGame | None = None) -> bool:
    """Whether this game's coach, or any coach, is still being warmed."""
    threads = list(_threads.items())
    return any(thread.is_alive() for name, thread in threads if not game or name == game.id)


def progress(game: AnyGame | None = None, step: int = 1) -> str:
    """Return a sentence on how far compiling has got, in multiples of `step` percent.

    It is empty unless somebody is waiting for this game's coach, or with no game, for any coach.
    """
    for package in [game.kernels] if game else background.awaited():
        share = background.progress(package)
        if share is not None:
            done = min(int(100 * share), 99) // step * step
            return f"Compiling the coach for this machine, once only: {done}% done."
    return ""


def _warm(game: AnyGame, settings: Settings) -> None:
    """Wait for the game's solver to be compiled, and then load it. A failure is ignored."""
    # Whatever fails here fails again when the coach is needed, where it can be reported.
    with contextlib.suppress(Exception):
        background.wait(game.kernels)
        if not (game.is_large(settings) and offload.is_possible(game, settings)):
            game.coach().warm(settings)
