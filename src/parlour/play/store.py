"""Saved games. Each belongs to an owner: the machine's user, or a guest of the web server."""

import json
import sqlite3
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from parlour.core.errors import NoSuchGame, StaleMove, StoreError
from parlour.core.game import Event, Result
from parlour.play.database import Database, default_path
from parlour.play.match import Match
from parlour.play.record import Record

_LARGEST_ID = 2**63 - 1


class Saved(NamedTuple):
    """What the store holds of a game: its id, its revision and how many events."""

    id: int
    revision: int
    length: int


@dataclass(frozen=True)
class HistoryEntry:
    """A line of the history. `result` is the first person's, and None until the game ends."""

    id: int
    game: str
    variant: str
    mode: str
    started: int
    moves: int
    seconds: float
    result: Result | None
    score: int | None
    assisted: bool


class Store:
    """One owner's games in one database. The machine's user is the owner with no name."""

    def __init__(self, database: Database | Path | None = None, owner: str = "") -> None:
        if not isinstance(database, Database):
            database = Database(database or default_path())
        self.database = database
        self.owner = owner

    def add(self, match: Match, started: int, assisted: bool, revision: int = 0) -> Saved:
        """Save a game that the store does not have yet."""
        row = {
            "owner": self.owner,
            "game": match.game.id,
            "settings": json.dumps(dict(match.settings)),
            "seed": match.seed,
            "started": started,
            "assisted": assisted,
            "revision": revision,
            "mode": match.mode,
            "watched": not match.people,
            **_progress(match),
        }
        insert = f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        with self.database.transaction(write=True) as sql:
            number = sql.execute(insert, row).lastrowid
            assert number is not None
            _write_events(sql, number, match, 0)
        return Saved(number, revision, len(match.events))

    def update(self, saved: Saved, match: Match, assisted: bool, revision: int) -> Saved:
        """Replace all but the first `saved.length` events, unless somebody else has moved."""
        with self.database.transaction(write=True) as sql:
            if self._revision(sql, saved.id) != saved.revision:
                raise StaleMove(
                    "This game has moved on in another window, so that move was not made."
                )
            sql.execute(
                """UPDATE games SET revision = :revision, assisted = assisted OR :assisted,
                updated = :updated, moves = :moves, seconds = :seconds, result = :result,
                score = :score, variant = :variant WHERE id = :id""",
                {"id": saved.id, "revision": revision, "assisted": assisted, **_progress(match)},
            )
            _write_events(sql, saved.id, match, saved.length)
        return Saved(saved.id, revision, len(match.events))

    def mark_assisted(self, number: int) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute(
                "UPDATE games SET assisted = 1 WHERE id = ? AND owner = ?", (number, self.owner)
            )

    def revision(self, number: int) -> int:
        """How many times a game has changed."""
        with self.database.transaction() as sql:
            return self._revision(sql, number)

    def load(self, number: int) -> tuple[Record, Saved]:
        with self.database.transaction() as sql:
            revision = self._revision(sql, number)
            game, settings, seed, started, assisted = sql.execute(
                "SELECT game, settings, seed, started, assisted FROM games WHERE id = ?", (number,)
            ).fetchone()
            rows = sql.execute(
                "SELECT actor, move, at FROM events WHERE game_id = ? ORDER BY place", (number,)
            )
            events = tuple(map(Event._make, rows))
        try:
            record = Record(game, json.loads(settings), seed, events, started, bool(assisted))
        except ValueError:
            raise StoreError(f"The settings of game {number} are damaged.") from None
        return record, Saved(number, revision, len(events))

    def find(self, record: Record) -> int | None:
        """The id of a saved game with this very log, if there is one."""
        with self.database.transaction() as sql:
            twins = sql.execute(
                "SELECT id FROM games WHERE owner = ? AND game = ? AND seed = ? AND started = ?",
                (self.owner, record.game, record.seed, record.started),
            ).fetchall()
        return next((number for (number,) in twins if self.load(number)[0] == record), None)

    def delete(self, number: int) -> None:
        with self.database.transaction(write=True) as sql:
            self._revision(sql, number)
            sql.execute("DELETE FROM games WHERE id = ?", (number,))

    def delete_unplayed(self, before: float) -> None:
        """Delete the games in which nothing has happened, if untouched since this time."""
        with self.database.transaction(write=True) as sql:
            sql.execute(
                "DELETE FROM games WHERE owner = ? AND updated < ? AND moves = 0 AND result ISNULL",
                (self.owner, before),
            )

    def count(self) -> int:
        """How many games this owner has."""
        select = "SELECT count(*) FROM games WHERE owner = ?"
        with self.database.transaction() as sql:
            return int(sql.execute(select, (self.owner,)).fetchone()[0])

    def history(
        self, limit: int = 20, *, offset: int = 0, game: str = "", unfinished: bool = False
    ) -> list[HistoryEntry]:
        """Games in which something has happened, the most recently played first."""
        with self.database.transaction() as sql:
            rows = sql.execute(
                """SELECT id, game, variant, mode, started, moves, seconds, result, score, assisted
                FROM games INDEXED BY recent
                WHERE owner = ? AND (moves > 0 OR result NOTNULL)
                    AND ? IN ('', game) AND NOT (? AND result NOTNULL)
                ORDER BY updated DESC, id DESC LIMIT ? OFFSET ?""",
                (self.owner, game, unfinished, limit, offset),
            ).fetchall()
        return [replace(HistoryEntry(*row), assisted=bool(row[-1])) for row in rows]

    def latest(self, *, unfinished: bool = False) -> int:
        """The id of the game played last."""
        entries = self.history(1, unfinished=unfinished)
        if not entries:
            raise NoSuchGame(f"There is no {'unfinished' if unfinished else 'saved'} game.")
        return entries[0].id

    def _revision(self, sql: sqlite3.Connection, number: int) -> int:
        select = "SELECT revision FROM games WHERE id = ? AND owner = ?"
        row = 0 < number <= _LARGEST_ID and sql.execute(select, (number, self.owner)).fetchone()
        if not row:
            raise NoSuchGame(f"There is no saved game {number}.")
        return int(row[0])


def _progress(match: Match) -> dict[str, object]:
    outcome = match.outcome
    return {
        "updated": time.time(),
        "variant": match.variant,
        "moves": match.moves_made,
        "seconds": match.milliseconds / 1000,
        "result": outcome.results[min(match.people, default=0)] if outcome else None,
        "score": outcome.score if outcome else None,
    }


def _write_events(sql: sqlite3.Connection, number: int, match: Match, first: int) -> None:
    sql.execute("DELETE FROM events WHERE game_id = ? AND place >= ?", (number, first))
    sql.executemany(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?)",
        ((number, place, *event) for place, event in enumerate(match.events[first:], first)),
    )
