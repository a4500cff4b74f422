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
_COPIES_OF = f"""WITH own (digest, chosen, game_id) AS (VALUES (?, ?, ?))
    SELECT other.game_id FROM own, {COPIES}"""

COUNT = """INSERT OR IGNORE INTO results
    SELECT id, owner, game, variant, mode, updated, coalesce(result, 'abandoned'), score, seconds,
        assisted, first_attempt AND NOT assisted
    FROM games WHERE role = 'player'"""


def digests(owner: str, game: str, fingerprints: Mapping[str, bool]) -> list[tuple[int, bool]]:
    return [(derive(owner, game, name), chosen) for name, chosen in fingerprints.items()]


def is_practice(sql: sqlite3.Connection, number: int, puzzle: list[tuple[int, bool]]) -> bool:
    """Whether a game is no first attempt, or will be none once it is played."""
    if not sql.execute("SELECT first_attempt FROM games WHERE id = ?", (number,)).fetchone()[0]:
        return True
    met = "SELECT 1 FROM puzzles WHERE digest = ? AND chosen = ? AND game_id = ?"
    rows = ((*each, number) for each in puzzle)
    return any(
        not sql.execute(met, own).fetchone() and sql.execute(_COPIES_OF, own).fetchone()
        for own in rows
    )


def meet(sql: sqlite3.Connection, number: int, puzzle: list[tuple[int, bool]]) -> None:
    """Note a game's puzzle. If it is known, neither this nor an unfinished copy comes first."""
    for digest, chosen in puzzle:
        own = digest, chosen, number
        if not sql.execute("INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?)", own).rowcount:
            continue
        if sql.execute(_COPIES_OF, own).fetchone():
            sql.execute("UPDATE games SET first_attempt = 0 WHERE id = ?", (number,))
            sql.execute(
                f"UPDATE games SET first_attempt = 0 WHERE id IN ({_COPIES_OF}) AND result ISNULL",
                own,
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
