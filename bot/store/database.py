"""The two connections: one that writes, in grouped transactions, and one that reads."""

import asyncio
import logging
import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, TypeVar, TypeVarTuple

import aiosqlite

from bot.errors import UserError
from bot.store._schema import migrate, version_of

_log = logging.getLogger(__name__)
_Args = TypeVarTuple("_Args")
_P = ParamSpec("_P")
_T = TypeVar("_T")
_Job = Callable[[Connection], Any]

_LOCK_WAIT = 5.0
_TROUBLE = {
    sqlite3.SQLITE_BUSY: "another program has the database locked",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
    sqlite3.SQLITE_FULL: "the bot's disk is full",
    sqlite3.SQLITE_IOERR: "the bot's disk is full or failing",
    sqlite3.SQLITE_READONLY: "the database is read-only",
}
# Errors that keep an undamaged file from opening.
_NOT_DAMAGE = {*_TROUBLE, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM} - {sqlite3.SQLITE_CORRUPT}
_REMEDY = "run `trailboss doctor`, and put a backup in its place with `trailboss restore FILE`"


class Unavailable(UserError):
    """The disk failed or the file is locked. Nothing was stored, and trying again is safe."""


class _Worker:
    """Runs a whole job as one SQL function, which SQLite calls on the connection's own thread.
    So no other task comes between a job's statements, and it changes threads only once."""

    def __init__(self, link: aiosqlite.Connection, db: Connection) -> None:
        self.link, self._db = link, db
        self._jobs: dict[int, tuple[_Job, Future[Any]]] = {}

    @classmethod
    async def to(cls, path: Path) -> "_Worker":
        # Opened first, since aiosqlite's thread would outlive a failure to open it.
        db = await asyncio.to_thread(
            sqlite3.connect, path, _LOCK_WAIT, isolation_level=None, check_same_thread=False
        )
        worker = cls(link := await aiosqlite.Connection(lambda: db, iter_chunk_size=64), db)
        await link.create_function("run_job", 1, worker._run_job)
        return worker

    async def run(self, job: Callable[[Connection], _T]) -> _T:
        outcome: Future[_T] = Future()
        self._jobs[id(outcome)] = job, outcome
        await self.link.execute_fetchall("SELECT run_job(?)", [id(outcome)])
        return outcome.result()

    def _run_job(self, key: int) -> None:
        job, outcome = self._jobs.pop(key)
        try:
            outcome.set_result(job(self._db))
        except Exception as error:  # SQLite would put an error of its own in its place
            outcome.set_exception(error)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open: list[_Worker] = []
        self._queue: deque[tuple[_Job, Future[Any]]] = deque()
        self._closed = False

    async def open(self) -> None:
        try:
            # SQLite treats a file of under two bytes as a new database.
            emptied = self.path.is_file() and self.path.stat().st_size < 2
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._open.append(await _Worker.to(self.path))
            await self._open[0].run(partial(_prepare, path=self.path))
            self._open.append(await _Worker.to(self.path))
        except (OSError, UnicodeError, sqlite3.Error, UserError) as error:
            await self.close()
            if isinstance(error, UserError):
                raise
            raise _unusable(self.path, error) from error
        if emptied:
            _log.warning("%s was empty: if it held fights, stop the bot, %s", self.path, _REMEDY)

    async def close(self) -> None:
        """Finish the writes that are already queued, and refuse any later job."""
        self._closed = True
        while self._open:
            await self._open.pop().link.close()

    async def read(self, job: Callable[[Connection, *_Args], _T], *args: *_Args) -> _T:
        """Run a function on one consistent view of the file."""
        self._must_be_open()
        return await self._open[1].run(lambda db: _read(db, job, *args))

    async def read_at_length(self, job: Callable[[Connection, *_Args], _T], *args: *_Args) -> _T:
        """As `read`, on a connection of its own, so that play doesn't wait for it."""
        worker = await _Worker.to(self.path)
        try:
            return await worker.run(lambda db: _read(db, job, *args))
        finally:
            await worker.link.close()

    async def write(
        self, job: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **kw: _P.kwargs
    ) -> _T:
        """Run a function all or nothing, and return once it is on disk."""
        self._must_be_open()
        outcome: Future[_T] = Future()
        self._queue.append((lambda db: job(db, *args, **kw), outcome))
        await self._open[0].run(partial(self._flush, outcome))
        return outcome.result()

    async def rewrite(self) -> bool:
        """Build the file anew, while every writer waits. False if that could not be done.

        `secure_delete` wipes a row where it is, but not the copies that it left behind when
        SQLite moved it between pages. Only this gets rid of those.
        """
        return await self._maintain("VACUUM")

    async def empty_wal(self) -> bool:
        """The write-ahead log keeps deleted text too. False if a reader elsewhere is using it."""
        return await self._maintain("PRAGMA wal_checkpoint(TRUNCATE)")

    def _must_be_open(self) -> None:
        if self._closed:
            raise Unavailable("The bot is stopping. Nothing was changed. Try again in a moment.")

    async def _maintain(self, statement: str) -> bool:
        self._must_be_open()
        try:
            rows = await self._open[0].link.execute_fetchall(statement)
        except sqlite3.OperationalError as error:
            _log.warning("%s failed: %s", statement, error)
            return False
        return not any(busy for busy, *_ in rows)

    def _flush(self, wanted: Future[Any], db: Connection) -> None:
        """Commit the queued writes. All that queue up during one commit share the next."""
        if wanted.done():
            return
        batch = [self._queue.popleft() for _ in range(len(self._queue))]
        try:
            results = _commit([job for job, _ in batch], db)
        except Exception as error:
            results = [_explained(error)] * len(batch)
        for (_, outcome), result in zip(batch, results, strict=True):
            if isinstance(result, Exception):
                outcome.set_exception(result)
            else:
                outcome.set_result(result)


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def is_damage(error: Exception) -> bool:
    """Whether a failure to read the file lies in the file itself."""
    return not isinstance(error, OSError) and _code(error) not in _NOT_DAMAGE


def _unusable(path: Path, error: Exception) -> UserError:
    """Suggests another path only if there is no file, since the bot would start empty there."""
    if is_damage(error):
        return UserError(f"The database {path} is damaged: {_REMEDY}.")
    reason = getattr(error, "strerror", None) or error
    remedy = (
        "put that right, and check it with `trailboss doctor`"
        if os.path.isfile(path)  # noqa: PTH113 (`Path.is_file` raises in a forbidden folder)
        else "set TRAILBOSS_DATABASE to a file that can"
    )
    return UserError(f"The database {path} can't be written ({reason}): {remedy}.")


def _prepare(db: Connection, path: Path) -> None:
    version_of(db, path)
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("its pages don't add up")
    # Two processes that start together can deadlock here, which SQLite reports without waiting.
    for tries_left in reversed(range(5)):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if not tries_left or not is_busy(error):
                raise
            time.sleep(0.05)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # a plain sync on macOS stops at the drive's cache
    db.execute("PRAGMA secure_delete = ON")
    migrate(db, path)


def _read(db: Connection, job: Callable[[Connection, *_Args], _T], *args: *_Args) -> _T:
    try:
        db.execute("BEGIN")
        with db:
            return job(db, *args)
    except sqlite3.DatabaseError as error:
        raise _explained(error) from None


def _commit(jobs: list[_Job], db: Connection) -> list[Any]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        return [jobs[0](db)] if len(jobs) == 1 else [_in_savepoint(job, db) for job in jobs]


def _in_savepoint(job: _Job, db: Connection) -> Any:
    """A job that fails is rolled back alone. A disk or lock error fails the whole batch."""
    db.execute("SAVEPOINT job")
    try:
        result = job(db)
    except sqlite3.OperationalError:
        raise
    except Exception as error:
        db.execute("ROLLBACK TO job")
        result = _explained(error)
    db.execute("RELEASE job")
    return result


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(error: Exception) -> Exception:
    if (trouble := _TROUBLE.get(_code(error))) is None:
        return error
    _log.warning("The database is unavailable: %s (%s)", trouble, error)
    return Unavailable(
        f"That could not be saved, because {trouble}. Nothing was changed. "
        "Try again, and tell whoever hosts the bot if it goes on."
    )
