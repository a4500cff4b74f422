"""The SQLite file behind the store: its schema, its version and its failures."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from parlour.core.errors import StoreError

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"PRLR")
_BUSY_SECONDS = 10
_LARGEST_CHECKED = 4_000_000
"""A file up to this size is checked whole on opening. In a larger one damage shows when met."""

_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL,
        game TEXT NOT NULL,
        settings TEXT NOT NULL,
        seed INTEGER NOT NULL,
        started INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        updated REAL NOT NULL,
        -- The rest follows from the events, and is kept so that lists need no replay.
        variant TEXT NOT NULL,
        mode TEXT NOT NULL,
        watched INTEGER NOT NULL,
        moves INTEGER NOT NULL,
        seconds REAL NOT NULL,
        result TEXT,
        score INTEGER
    )""",
    """CREATE TABLE events (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        place INTEGER NOT NULL,
        actor INTEGER NOT NULL,
        move TEXT NOT NULL,
        at INTEGER NOT NULL,
        PRIMARY KEY (game_id, place)
    ) WITHOUT ROWID""",
    "CREATE INDEX recent ON games (owner, updated, game)",
    """CREATE INDEX finished
        ON games (owner, game, variant, mode, updated, result, assisted, score, seconds, watched)
        WHERE result IS NOT NULL AND NOT watched""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


def default_path() -> Path:
    """The file in the user's data folder, or in PARLOUR_HOME."""
    if home := os.environ.get("PARLOUR_HOME"):
        return Path(home).expanduser() / "games.sqlite"
    import platformdirs

    return platformdirs.user_data_path("parlour", appauthor=False) / "games.sqlite"


class Database:
    """One connection, opened on first use and shared safely between threads.

    Every failure becomes a StoreError. A file found to be damaged is not touched again.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._damage = ""
        self._lock = threading.RLock()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """A transaction that is committed whole or not at all."""
        with self._lock:
            if self._damage:
                raise self._damaged(self._damage)
            try:
                connection = self._connection = self._connection or self._open()
                with connection:
                    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield connection
            except OSError as error:
                raise StoreError(f"Cannot use {self.path}: {error.strerror}.") from None
            except sqlite3.DatabaseError as error:
                if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                    raise self._damaged(str(error)) from None
                raise StoreError(f"Cannot use {self.path}: {error}.") from None

    def size(self) -> int:
        """The bytes in use. The file can be larger, as deleting does not shrink it."""
        with self.transaction() as sql:
            pages, free, page_size = (
                int(sql.execute(f"PRAGMA {name}").fetchone()[0])
                for name in ("page_count", "freelist_count", "page_size")
            )
        return (pages - free) * page_size

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _damaged(self, cause: str) -> StoreError:
        self._damage = cause
        return StoreError(
            f"{self.path} is damaged ({cause}). It has been left as it is: "
            "restore a backup, or move it away to start afresh."
        )

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return self._connect("mode=rwc")
        except sqlite3.OperationalError as error:
            read_only = _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
            if read_only and self.path.is_file():  # Even reading a WAL file needs to write.
                return self._connect("immutable=1")
            raise

    def _connect(self, access: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.absolute().as_uri()}?{access}",
            uri=True,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            if self._is_blank(connection):
                self._create(connection)
            elif self.path.stat().st_size <= _LARGEST_CHECKED:
                (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise self._damaged(verdict.splitlines()[-1])
            # In WAL mode this survives a killed process without waiting for the disk each move.
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            connection.close()
            raise
        return connection

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        """Whether the file is new. One of another program or a later version is refused."""
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > VERSION:
            raise StoreError(
                f"{self.path} was written by a newer Parlour (format {version}; this one reads "
                f"{VERSION}). It has been left as it is: upgrade Parlour to use it."
            )
        if tables and application != _APPLICATION_ID:
            raise self._damaged("it is not a Parlour database")
        return not tables

    def _create(self, connection: sqlite3.Connection) -> None:
        """Lay down the schema, unless another process gets there first."""
        give_up = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")  # It ignores the busy timeout.
                break
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            if self._is_blank(connection):
                for statement in _SCHEMA:
                    connection.execute(statement)


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
