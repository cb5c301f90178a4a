"""The people in each channel's fight, and their reminders."""

from collections.abc import Collection
from sqlite3 import Connection

from bot.store.records import Commit, Place, Seat

_COLUMNS = ", ".join(Seat._fields)
_HERE = "guild_id = ? AND channel_id = ?"
_PENDING = "remind_at IS NOT NULL AND reminded IS NOT turn"


def load(db: Connection, place: Place) -> dict[int, Seat]:
    rows = db.execute(f"SELECT user_id, {_COLUMNS} FROM seats WHERE {_HERE}", place)
    return {user: Seat(*values) for user, *values in rows}


def store(db: Connection, change: Commit) -> None:
    """Never writes `reminded`, so a state that was read before a reminder can't repeat it."""
    before, after, place = change.before.seats, change.after.seats, change.call.place
    db.executemany(
        f"INSERT INTO seats VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, NULL) "
        f"ON CONFLICT (guild_id, channel_id, user_id) "
        f"DO UPDATE SET ({_COLUMNS}) = (?4, ?5, ?6, ?7, ?8, ?9)",
        [(*place, user, *seat) for user, seat in after.items() if seat != before.get(user)],
    )
    for user in before.keys() - after.keys():
        db.execute(f"DELETE FROM seats WHERE {_HERE} AND user_id = ?", (*place, user))


def next_reminder(db: Connection, shards: Collection[int], count: int) -> float | None:
    query = f"SELECT remind_at FROM seats WHERE {_ours(shards, count)} ORDER BY remind_at LIMIT 1"
    row = db.execute(query).fetchone()
    return float(row[0]) if row else None


def claim_reminders(
    db: Connection, shards: Collection[int], count: int, now: float
) -> tuple[Place, list[int]] | None:
    """One channel's reminders that are due. They are marked as sent, so nobody else gets them."""
    due = f"{_ours(shards, count)} AND remind_at <= ?"
    row = db.execute(
        f"SELECT guild_id, channel_id FROM seats WHERE {due} LIMIT 1", (now,)
    ).fetchone()
    if row is None:
        return None
    users = db.execute(f"SELECT user_id FROM seats WHERE {_HERE} AND {due}", (*row, now)).fetchall()
    db.execute(f"UPDATE seats SET reminded = turn WHERE {_HERE} AND {due}", (*row, now))
    return Place(*row), [user for (user,) in users]


def _ours(shards: Collection[int], count: int) -> str:
    return f"{_PENDING} AND (guild_id >> 22) % {count:d} IN ({', '.join(f'{s:d}' for s in shards)})"
