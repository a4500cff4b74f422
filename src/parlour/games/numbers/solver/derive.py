"""Deriving the strategy tables from nothing, by the package's own searches."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from parlour.games.numbers.solver.books import ALL_BOOKS, FOLDER, write
from parlour.games.numbers.solver.codes import derive as code_books
from parlour.games.numbers.solver.heat import derive as heat_books
from parlour.games.numbers.spaces import Numbers

__all__ = ["BOOKS", "FOLDER", "build"]

BOOKS = {
    game: tuple(book.name for book in ALL_BOOKS if book.game == game)
    for game in dict.fromkeys(book.game for book in ALL_BOOKS)
}
"""The names of each game's tables."""

THREADS = 2


def build(name: str, folder: Path, progress: Callable[[int, int], None]) -> str:
    """Derive a table, write it into the folder and describe it in a line.

    `progress` is told how many steps are done, and how many there are.
    """
    (book,) = (book for book in ALL_BOOKS if book.name == name)
    with ThreadPoolExecutor(THREADS) as pool:
        if isinstance(book.space, Numbers):
            table = heat_books.derive(book, book.space, pool, progress)
        else:
            table = code_books.derive(book, book.space, pool, progress)
    write(book, folder, table)
    result = (
        heat_books.summary(book, book.space, table)
        if isinstance(book.space, Numbers)
        else f"{max(line.total for line in table.values()):,} guesses"
    )
    quality = "proven best" if book.proven else "the best found"
    return f"{name}: {result} for {book.space.size:,} secrets, {quality} ({len(table):,} positions)"
