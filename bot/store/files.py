"""The database as a file: checking it, backing it up and restoring it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from pydantic import ValidationError

from bot.errors import UserError
from bot.store import _codec
from bot.store._schema import copy, version_of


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
        if not (version := version_of(db, path)):
            raise UserError(f"{path} holds no Trailboss data.")
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise UserError(f"{path} is damaged ({' '.join(verdict.split())}).")
        in_force = "channels JOIN snapshots USING (guild_id, encounter_id) WHERE position = head"
        for channel, state in db.execute(f"SELECT channel_id, state FROM {in_force}"):
            try:
                _codec.load_fight(state)
            except ValidationError:
                raise UserError(f"The fight of channel {channel} in {path} is damaged.") from None
        counts = "SELECT (SELECT count(*) FROM encounters), (SELECT count(*) FROM rosters)"
        return Checked(version, *db.execute(counts).fetchone())


def check_writable(path: Path) -> None:
    with _plainly(f"{path} can't be written"), closing(sqlite3.connect(path)) as db:
        db.execute("BEGIN IMMEDIATE")
        db.execute("CREATE TABLE trial (a)")
        db.rollback()


def nearest_folder(path: Path) -> Path:
    """The file's folder or, if that is yet to be made, the closest above it."""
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
    with _plainly(f"{path} can't be copied to {to}"):
        copy(path, to)
    return check(to)


def restore(source: Path, path: Path) -> Path | None:
    """Put a backup in the database's place. Gives where the replaced file now is, if any."""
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
        copy(source, ready)
        # The old write-ahead log must go too, or SQLite would play it into the new file.
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{path}{suffix}")).exists():
                old.replace(f"{aside}{suffix}") if aside else old.unlink()
        ready.replace(path)
    return aside


def _must_be_unused(path: Path) -> None:
    with closing(sqlite3.connect(path, timeout=0)) as db:
        try:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            # Anything else means damage, which is what a restore is for.
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise UserError(f"{path} is in use: stop the bot, then restore.") from None


@contextmanager
def _plainly(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"{failure} ({getattr(error, 'strerror', None) or error}).") from error
