"""What counts: who has met which puzzle, and the result that stands for each game.

`puzzles` keeps a digest of every puzzle met, and outlives the games. `results` keeps a player's
first ending of each game, which no undo changes, or else that the game is abandoned.
"""

import sqlite3
from collections.abc import Mapping

from parlour.core.randomness import derive

COPIES = """puzzles AS other WHERE other.digest = own.digest
    AND other.chosen >= (NOT own.chosen) AND other.game_id != own.game_id"""
"""The other games of the puzzle in the row `own`. Where neither chose it, that was luck."""

COUNT = """INSERT OR IGNORE INTO results
    SELECT id, owner, game, variant, mode, updated, coalesce(result, 'abandoned'), score, seconds,
        assisted, first_attempt AND NOT assisted
    FROM games WHERE role = 'player'"""


def digests(owner: str, game: str, fingerprints: Mapping[str, bool]) -> list[tuple[int, bool]]:
    return [(derive(owner, game, name), chosen) for name, chosen in fingerprints.items()]


def meet(sql: sqlite3.Connection, number: int, puzzle: list[tuple[int, bool]]) -> None:
    """Note a game's puzzle. If it is known, neither this nor an unfinished copy comes first."""
    for digest, chosen in puzzle:
        own = digest, chosen, number
        if not sql.execute("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?)", own).rowcount:
            continue
        row = "WITH own (digest, chosen, game_id) AS (VALUES (?, ?, ?))"
        copies = f"{row} SELECT other.game_id FROM own, {COPIES}"
        if sql.execute(copies, own).fetchone():
            sql.execute("UPDATE games SET first_attempt = 0 WHERE id = ?", (number,))
            sql.execute(
                f"UPDATE games SET first_attempt = 0 WHERE id IN ({copies}) AND result ISNULL", own
            )


def finish(sql: sqlite3.Connection, number: int) -> None:
    """Count a game that has ended, unless it has ended before."""
    sql.execute(f"{COUNT} AND id = ?", (number,))


def abandon_all(sql: sqlite3.Connection, owner: str) -> None:
    """Count the games that are under way as abandoned."""
    sql.execute(f"{COUNT} AND id IN (SELECT id FROM games WHERE owner = ? AND live)", (owner,))
    sql.execute("UPDATE games SET live = 0 WHERE owner = ? AND live", (owner,))


def take_back(sql: sqlite3.Connection, number: int) -> None:
    """Have a game be under way again, if it was abandoned."""
    delete = "DELETE FROM results WHERE game_id = ? AND result = 'abandoned'"
    if sql.execute(delete, (number,)).rowcount:
        sql.execute("UPDATE games SET live = 1 WHERE id = ?", (number,))
