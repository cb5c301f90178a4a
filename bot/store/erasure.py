"""Deleting data: on request, and when its time is up."""

import json
import secrets
from collections.abc import Callable, Collection, Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.store import _codec, archive, fights, games, notes
from bot.store.records import Place

DEPARTED_DAYS = 30
_DAY = 86_400
_BY_CHANNEL = ("channels", "encounters", "receipts", "offers", "seats", "fight_games", "results")
_BELONGINGS = ("rosters", "server_games", "server_missions")
_BY_FIGHT = ("snapshots", "log")
_USER_FIELDS = ("owner", "gm", "gms", "undoers", "newcomers")


def forget_channel(db: Connection, place: Place) -> None:
    here = "guild_id = ?1 AND channel_id = ?2"
    for table in _BY_FIGHT:
        its_fights = f"SELECT encounter_id FROM encounters WHERE {here}"
        db.execute(
            f"DELETE FROM {table} WHERE guild_id = ?1 AND encounter_id IN ({its_fights})", place
        )
    for table in _BY_CHANNEL:
        db.execute(f"DELETE FROM {table} WHERE {here}", place)
    games.drop_unused(db)
    _leave_traces(db)


def forget_server(db: Connection, guild: int) -> None:
    for table in (*_BY_FIGHT, *_BY_CHANNEL, *_BELONGINGS):
        db.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild,))
    games.drop_unused(db)
    _leave_traces(db)


def fights_naming(db: Connection, user: int) -> list[tuple[int, int]]:
    """The server and id of each fight that may hold the user's id. It reads the whole file."""
    return db.execute(
        """SELECT guild_id, encounter_id FROM snapshots WHERE author = ?1 OR instr(state, ?2)
           UNION SELECT guild_id, encounter_id FROM log WHERE instr(events, ?2)""",
        (user, str(user)),
    ).fetchall()


def forget_user_in(db: Connection, user: int, fight: tuple[int, int]) -> None:
    here = "guild_id = ? AND encounter_id = ?"
    db.execute(f"UPDATE snapshots SET author = NULL WHERE {here} AND author = ?", (*fight, user))
    for table, column in (("snapshots", "state"), ("log", "events")):
        query = f"SELECT rowid, {column} FROM {table} WHERE {here} AND instr({column}, ?)"
        for rowid, text in db.execute(query, (*fight, str(user))).fetchall():
            clean = json.loads(text, object_hook=_without(user))
            clean = json.dumps(clean, ensure_ascii=False, separators=(",", ":"))
            db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (clean, rowid))
    # Raise the revision, so that a process with the old fight in memory can't write it back.
    db.execute(f"UPDATE channels SET revision = revision + 1 WHERE {here}", fight)


def forget_belongings(db: Connection, user: int) -> None:
    for table in (*_BELONGINGS, "seats", "results"):
        db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user,))
    games.drop_unused(db)
    db.execute("DELETE FROM offers WHERE user_id = ? OR instr(actions, ?)", (user, str(user)))
    db.execute("UPDATE receipts SET events = '[]' WHERE instr(events, ?)", (str(user),))
    _leave_traces(db)


class Traces(NamedTuple):
    """Whether the file needs rewriting, and what that would cost."""

    mark: str | None  # changes with each deletion; None if there was none since the last rewrite
    file_bytes: int
    rewritten_at: float


def traces(db: Connection) -> Traces:
    (size,) = db.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    return Traces(notes.recall(db, "traces"), size, float(notes.recall(db, "rewritten") or 0))


def clear_traces(db: Connection, mark: str | None, now: float) -> None:
    db.execute("DELETE FROM notes WHERE key = 'traces' AND value = ?", (mark,))
    notes.remember(db, "rewritten", str(now))


def _leave_traces(db: Connection) -> None:
    notes.remember(db, "traces", secrets.token_hex(4))


def note_servers(db: Connection, present: Iterable[int], gone: Iterable[int], now: float) -> None:
    db.executemany("INSERT OR REPLACE INTO servers VALUES (?, NULL)", ((id_,) for id_ in present))
    db.executemany(
        "INSERT INTO servers VALUES (?1, ?2) "
        "ON CONFLICT (guild_id) DO UPDATE SET left_at = coalesce(left_at, ?2)",
        ((id_, now) for id_ in gone),
    )


def servers_joined(db: Connection) -> Collection[int]:
    return {id_ for (id_,) in db.execute("SELECT guild_id FROM servers WHERE left_at IS NULL")}


def prune(db: Connection, now: float, keep_days: int, most: int = 50) -> bool:
    """Delete a batch of expired data, so the lock is held only briefly. True if more is due."""
    db.execute("DELETE FROM receipts WHERE at < ?", (now - _DAY,))
    db.execute("DELETE FROM offers WHERE expires_at < ?", (now,))
    departed = db.execute(
        "SELECT guild_id FROM servers WHERE left_at < ? LIMIT 1", (now - DEPARTED_DAYS * _DAY,)
    ).fetchone()
    if departed:
        forget_server(db, *departed)
        db.execute("DELETE FROM servers WHERE guild_id = ?", departed)
    finished = db.execute(
        "SELECT guild_id, channel_id, encounter_id FROM encounters WHERE finished_at < ? "
        "ORDER BY encounter_id LIMIT ?",
        (now - keep_days * _DAY, most),
    ).fetchall()
    for guild, channel, fight_id in finished:
        _drop_fight(db, Place(guild, channel), fight_id)
    if finished:
        games.drop_unused(db)
        _leave_traces(db)
    return bool(departed) or len(finished) == most


def _drop_fight(db: Connection, place: Place, fight_id: int) -> None:
    archive.count_pruned(db, place, fight_id)
    record = fights.load(db, place)
    if record.fight_id == fight_id:
        db.execute(
            """UPDATE channels SET encounter_id = 0, revision = revision + 1, stamps = '{}',
                   carried = ?
               WHERE guild_id = ? AND channel_id = ?""",
            (_codec.dump_fight(record.fight.cleared()), *place),
        )
        db.execute("DELETE FROM seats WHERE guild_id = ? AND channel_id = ?", place)
    for table in (*_BY_FIGHT, "encounters", "fight_games"):
        db.execute(
            f"DELETE FROM {table} WHERE guild_id = ? AND encounter_id = ?", (place.guild, fight_id)
        )


def _without(user: int) -> Callable[[dict[str, Any]], dict[str, Any]]:
    def scrub(fields: dict[str, Any]) -> dict[str, Any]:
        for name in fields.keys() & _USER_FIELDS:
            if isinstance(fields[name], list):
                fields[name] = [id_ for id_ in fields[name] if id_ != user]
            elif fields[name] == user:
                fields[name] = None
        return fields

    return scrub
