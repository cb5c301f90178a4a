"""Transactions and migrations."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.errors import UserError
from bot.store import _schema, notes
from bot.store.database import Database, Unavailable


async def opened(path):
    database = Database(path)
    await database.open()
    await database.close()


def ask(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


async def test_writes_are_durable(database):
    def pragmas(db):
        return [
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("journal_mode", "synchronous", "fullfsync")
        ]

    assert await database.write(pragmas) == ["wal", 2, 1]


async def test_one_jobs_failure_in_a_shared_commit_takes_back_only_that_job(database):
    def job(db, key):
        notes.remember(db, key, "x")
        if key == "b":
            raise KeyError(key)

    results = await asyncio.gather(*(database.write(job, k) for k in "abc"), return_exceptions=True)
    assert [type(result) for result in results] == [type(None), KeyError, type(None)]
    assert ask(database.path, "SELECT key FROM notes") == [("a",), ("c",)]


async def test_closing_finishes_the_writes_under_way_and_refuses_the_rest(database):
    await asyncio.gather(database.write(notes.remember, "a", "x"), database.close())
    assert ask(database.path, "SELECT key FROM notes") == [("a",)]
    for late in (database.read(notes.recall, "a"), database.write(notes.remember, "b", "x")):
        with pytest.raises(Unavailable):
            await late


async def test_a_migration_follows_a_backup(database, monkeypatch):
    await database.write(notes.remember, "kept", "yes")
    version = len(_schema.MIGRATIONS)
    monkeypatch.setattr(_schema, "MIGRATIONS", [*_schema.MIGRATIONS, "CREATE TABLE later (a)"])
    await opened(database.path)
    backup = database.path.with_name(f"play.db.v{version}.bak")
    assert ask(database.path, "PRAGMA user_version") == [(version + 1,)]
    assert ask(backup, "PRAGMA user_version") == [(version,)]
    assert ask(backup, "SELECT * FROM notes") == ask(database.path, "SELECT * FROM notes") != []


async def test_a_new_file_gets_no_backup(database):
    assert not list(database.path.parent.glob("*.bak"))


async def test_a_failed_migration_changes_nothing(database, monkeypatch):
    broken = "CREATE TABLE later (a); NONSENSE"
    monkeypatch.setattr(_schema, "MIGRATIONS", [*_schema.MIGRATIONS, broken])
    with pytest.raises(UserError):
        await opened(database.path)
    assert not ask(database.path, "SELECT 1 FROM sqlite_master WHERE name = 'later'")


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("PRAGMA user_version = 999", "newer Trailboss"),
        ("PRAGMA application_id = 7", "other program"),
    ],
)
async def test_a_newer_or_foreign_file_is_refused_untouched(tmp_path, statement, reason):
    path = tmp_path / "other.db"
    await opened(path)
    ask(path, statement)
    before = path.read_bytes()
    with pytest.raises(UserError, match=reason):
        await opened(path)
    assert path.read_bytes() == before


async def test_a_read_that_is_cancelled_leaves_the_others_their_own_results(database):
    reads = [
        asyncio.create_task(database.read(lambda db, n: db.execute("SELECT ?", [n]).fetchone(), n))
        for n in range(3)
    ]
    await asyncio.sleep(0)
    reads.pop(0).cancel()
    assert await asyncio.gather(*reads) == [(1,), (2,)]


async def test_writes_that_queue_up_share_a_commit(database):
    statements, busy = [], threading.Event()

    def first(db):
        db.set_trace_callback(statements.append)
        busy.wait()

    writes = [database.write(first), *(database.write(notes.remember, k, "x") for k in "abcde")]
    done = asyncio.gather(*writes)
    await asyncio.sleep(0)
    busy.set()
    await done
    assert 1 <= sum("COMMIT" in statement for statement in statements) <= 2
    assert len(ask(database.path, "SELECT key FROM notes")) == 5
