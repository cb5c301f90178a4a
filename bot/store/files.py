"""The database as a file: checking it, sharing it, backing it up and restoring it."""

import json
import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from pydantic import TypeAdapter

from bot.errors import UserError
from bot.fight import games
from bot.roster import Roster
from bot.store import _codec
from bot.store._schema import SERVER_GAMES, STATS_MAPPING, copy, version_of
from bot.store._stats_mapping import upgraded
from bot.store.database import is_busy, is_damage

COPY_DAYS = 30
UNSAFE_TO_SHARE = (
    "This Python's SQLite can corrupt a database that several processes share: run one process, "
    "without TRAILBOSS_SHARD_IDS, or use SQLite 3.51.3 or later, as the Docker image does."
)

# What follows the database's name in a copy made by an upgrade or a restore, finished or not.
_OWN_COPY = r"\.(v\d+\.bak|replaced-\d+|restoring)(\.partial)?"
_PARTS = ("", "-wal", "-shm", "-journal")
_FIGHT = "'fight ' || encounter_id"
_CHANNEL = "'channel ' || channel_id"
# Every column of JSON: what it is, whose it is, where it is, and what decodes it.
_STORED: tuple[tuple[str, str, str, Callable[[str], object]], ...] = (
    (
        "the state",
        _CHANNEL,
        """coalesce(state, carried, '') FROM (SELECT *, head AS position FROM channels)
           LEFT JOIN snapshots USING (guild_id, encounter_id, position)""",
        _codec.load_fight,
    ),
    ("the record", _CHANNEL, "stamps FROM channels", TypeAdapter(dict[str, int]).validate_json),
    ("an undo step", _FIGHT, "state FROM snapshots", _codec.load_fight),
    ("an undo step", _FIGHT, "replay FROM snapshots", _codec.load_replay),
    ("the log", _FIGHT, "events FROM log", _codec.load_events),
    ("a receipt", _CHANNEL, "coalesce(events, '[]') FROM receipts", _codec.load_events),
    ("a button", _CHANNEL, "actions FROM offers", _codec.load_requests),
    # Check only the shape: a stat line that an earlier release accepted must not fail a backup.
    ("a roster", "'user ' || user_id", "roster FROM rosters", TypeAdapter(Roster).validate_json),
    ("a note", "'the bot'", "value FROM notes WHERE key LIKE 'starts %'", json.loads),
)


class Damaged(UserError):
    """Only a backup can mend this file."""


@dataclass(frozen=True, slots=True)
class Checked:
    version: int
    fights: int
    rosters: int


def check(path: Path) -> Checked:
    """Refuse a file that is missing, foreign, too new or damaged. It is not changed."""
    if not path.is_file():
        raise UserError(f"There is no database at {path}.")
    with _plainly(f"{path} can't be read"), closing(sqlite3.connect(path)) as db:
        db.execute("BEGIN")  # one view of a file that may be in use
        if not (version := version_of(db, path)):
            raise Damaged(f"{path} holds no Trailboss data.")
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(f"{path} is damaged ({' '.join(verdict.split())}).")
        _decode_all(db, path, version)
        if version >= SERVER_GAMES:
            _check_games(db, path)
        counts = "SELECT (SELECT count(*) FROM encounters), (SELECT count(*) FROM rosters)"
        return Checked(version, *db.execute(counts).fetchone())


def _decode_all(db: sqlite3.Connection, path: Path, version: int) -> None:
    for what, whose, column, decode in _STORED:
        for owner, text in db.execute(f"SELECT {whose}, {column}"):
            try:
                decode(upgraded(text) if text and version < STATS_MAPPING else text)
            except (KeyError, TypeError, ValueError):
                raise Damaged(f"{path} is damaged ({what} of {owner} can't be read).") from None


def _check_games(db: sqlite3.Connection, path: Path) -> None:
    """Each text that is in use must be there, and have the hash that its id names."""
    used = "SELECT game FROM server_games UNION SELECT game FROM fight_games"
    for id_, text in db.execute(f"SELECT game, text FROM ({used}) LEFT JOIN games ON id = game"):
        key, _, version = id_.partition("@")
        if not (isinstance(text, str) and games.version_of(text).startswith(version)):
            raise Damaged(f"{path} is damaged (the game {key} can't be read).")


def has_checkpoint_race() -> bool:
    """Whether this SQLite can corrupt a file that one process writes as another checkpoints it."""
    version = sqlite3.sqlite_version_info
    return version < {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Where SQLite has that race, keep a second bot off the file until this process ends."""
    with ExitStack() as held:
        try:
            if has_checkpoint_race():
                path.parent.mkdir(parents=True, exist_ok=True)
                lock = sqlite3.connect(f"{os.path.realpath(path)}.lock", timeout=1)
                held.enter_context(closing(lock)).execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            # Anything else is wrong with the folder, which opening the database will explain.
            if is_busy(error):
                raise UserError(f"Another bot is using {path}. {UNSAFE_TO_SHARE}") from None
        yield


def check_writable(path: Path) -> None:
    with _plainly(f"{path} can't be written"), closing(sqlite3.connect(path)) as db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("CREATE TABLE trial (a)")
        db.rollback()


def nearest_folder(path: Path) -> Path:
    """The file's folder or, if that doesn't exist yet, the nearest parent that does."""
    return next(folder for folder in path.absolute().parents if folder.exists())


def check_creatable(path: Path) -> None:
    folder = nearest_folder(path)
    with _plainly(f"{path} can't be made"):
        TemporaryFile(dir=folder).close()


def backup(path: Path, to: Path) -> Checked:
    if not path.is_file():
        raise UserError(f"There is no database at {path}.")
    if to.exists():
        raise UserError(f"{to} exists already: name a new file.")
    if _is_own_copy(to, path):
        raise UserError(f"The bot deletes a file called {to.name} in time: choose another name.")
    with _plainly(f"{path} can't be copied to {to}"):
        copy(path, to)
    return check(to)


def restore(source: Path, path: Path) -> Path | None:
    """Put a backup in the database's place. Returns the replaced file's new path, if any."""
    check(source)
    if path.exists() and source.samefile(path):
        raise UserError(f"{source} is the database itself: name a backup.")
    with _plainly(f"{path} can't be replaced"):
        path.parent.mkdir(parents=True, exist_ok=True)
        ready = path.with_name(f"{path.name}.restoring")
        aside = None
        if path.exists():
            _must_be_unused(path)
            names = (path.with_name(f"{path.name}.replaced-{n}") for n in range(1, 10_000))
            aside = next(name for name in names if not name.exists())
            path.touch()  # its days as a copy count from now
        copy(source, ready)
        # The old write-ahead log must go too, or SQLite would play it into the new file.
        for suffix in _PARTS:
            if (old := Path(f"{path}{suffix}")).exists():
                old.replace(f"{aside}{suffix}") if aside else old.unlink()
        ready.replace(path)
    return aside


def own_copies(path: Path) -> dict[Path, float]:
    """The copies that the bot has left beside the database, and when each is to be deleted."""
    with _plainly(f"The copies of {path} can't be listed"):
        found = sorted(file for file in path.parent.iterdir() if _is_own_copy(file, path))
        return {file: file.stat().st_mtime + COPY_DAYS * 86_400 for file in found}


def delete_copy(file: Path) -> None:
    with _plainly(f"{file} can't be deleted"):
        for suffix in reversed(_PARTS):
            Path(f"{file}{suffix}").unlink(missing_ok=True)


def _is_own_copy(file: Path, path: Path) -> bool:
    return bool(re.fullmatch(re.escape(path.name) + _OWN_COPY, file.name))


def _must_be_unused(path: Path) -> None:
    with closing(sqlite3.connect(path, timeout=0)) as db:
        try:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
        except (sqlite3.DatabaseError, UnicodeError) as error:
            # Anything else means damage, which is what a restore is for.
            if is_busy(error):
                raise UserError(f"{path} is in use: stop the bot, then restore.") from None


@contextmanager
def _plainly(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError, sqlite3.Error) as error:
        kind = Damaged if is_damage(error) else UserError
        raise kind(f"{failure} ({getattr(error, 'strerror', None) or error}).") from error
