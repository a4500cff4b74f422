"""The store as one whole file, in folders where WAL cannot work, and under another's lock."""

import os
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from command import Dialogue, play

from parlour import Session, catalog
from parlour.play import autosave
from parlour.play.database import Database, default_path
from parlour.play.store import Store


def guess_once(store):
    session = Session.new(catalog.get("guessme"), {}, 1, store)
    session.play("1000")
    return session


def moves_in_a_copy(tmp_path):
    with closing(sqlite3.connect(shutil.copy(default_path(), tmp_path / "copy"))) as copy:
        return [moves for (moves,) in copy.execute("SELECT moves FROM games")]


@pytest.fixture
def no_shared_memory(monkeypatch):
    """Once called, SQLite has no shared memory, as in a network folder."""
    if os.name != "posix":
        pytest.skip("this way of locking is for Unix")
    connect = sqlite3.connect

    def dotfile(name, **options):
        return connect(f"{name}&vfs=unix-dotfile" if options.get("uri") else name, **options)

    return lambda: monkeypatch.setattr(sqlite3, "connect", dotfile)


@pytest.fixture
def left_with_a_wal_file(tmp_path):
    """A store whose one game is in its -wal file alone."""
    with closing(Database(tmp_path / "old" / "games.sqlite", serving=True)) as old:
        guess_once(Store(old))
        default_path().parent.mkdir(exist_ok=True)
        for name in ("games.sqlite", "games.sqlite-wal"):
            shutil.copy(old.path.with_name(name), default_path().parent)
    assert moves_in_a_copy(tmp_path) == []


def test_a_copy_is_whole_after_line_mode_ends_or_is_killed(tmp_path):
    play("guessme", "--seed", 1, typing=["1000", "1001"])
    with Dialogue("play", "guessme", "--seed", 1) as game:
        game.type("1000")
    assert moves_in_a_copy(tmp_path) == [2, 1]


def test_a_copy_is_whole_when_a_terminal_and_a_server_leave_in_either_order(tmp_path):
    server, terminal = Store(Database(default_path(), serving=True)), Store()
    guess_once(server)
    guess_once(terminal)
    assert moves_in_a_copy(tmp_path) == [1, 1]
    guess_once(server)
    server.database.close()
    assert moves_in_a_copy(tmp_path) == [1, 1, 1]
    terminal.database.close()
    assert [path.name for path in default_path().parent.glob("games*")] == ["games.sqlite"]


@pytest.mark.usefixtures("left_with_a_wal_file")
def test_only_reading_a_store_takes_in_its_wal_file(tmp_path):
    assert len(Store().history()) == 1
    assert moves_in_a_copy(tmp_path) == [1]


@pytest.mark.usefixtures("left_with_a_wal_file")
@pytest.mark.parametrize("serving", [False, True])
def test_saving_works_where_wal_cannot(tmp_path, no_shared_memory, serving):
    no_shared_memory()
    assert not guess_once(Store(Database(default_path(), serving=serving))).warning
    assert moves_in_a_copy(tmp_path) == [1, 1]


def test_a_server_saves_where_wal_is_accepted_and_then_fails(tmp_path):
    default_path().parent.mkdir(exist_ok=True)
    default_path().with_name("games.sqlite-shm").symlink_to(tmp_path / "no" / "such")
    assert not guess_once(Store(Database(default_path(), serving=True))).warning
    assert moves_in_a_copy(tmp_path) == [1]


def test_no_part_of_a_path_is_read_as_part_of_a_uri(tmp_path, monkeypatch):
    names, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda n, **o: names.append(n) or connect(n, **o))
    path = tmp_path / "50% é #1&" / "games.sqlite"
    assert not guess_once(Store(path)).warning
    assert path.stat().st_size
    assert not any(name.startswith("file://") or urlsplit(name).fragment for name in names)


def test_a_lock_is_waited_for_once_and_the_last_moves_are_saved_when_it_is_gone():
    store = Store(Database(default_path(), serving=True))
    ended, helped = guess_once(store), guess_once(store)
    with closing(sqlite3.connect(default_path(), isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        ended.play("resign")
        statements = []
        with store.database.transaction() as sql:
            sql.set_trace_callback(statements.append)
        helped.mark_assisted()
        begun = guess_once(store)
        assert "locked" in ended.warning
        assert {s for s in statements if "busy_timeout" in s} == {"PRAGMA busy_timeout = 0"}
        assert autosave.catch_up() >= 3
    autosave.catch_up()
    saved = {entry.id: (entry.result, entry.assisted) for entry in store.history()}
    assert saved == {ended.id: ("loss", False), helped.id: (None, True), begun.id: (None, False)}
    assert not ended.warning
