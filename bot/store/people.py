"""The people in each channel's fight, and their reminders."""

from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.records import Commit, Person, Place

_COLUMNS = ", ".join(Person._fields)
_HERE = "guild_id = ? AND channel_id = ?"
_REMINDER = "remind_at IS NOT NULL AND reminded IS NOT turn"
_PING = "ping_at IS NOT NULL AND called IS NOT turn"


class Due(NamedTuple):
    """A post that one person is due, for one turn."""

    user: int
    turn: str
    reminder: bool  # or else only the ping


def load(db: Connection, place: Place) -> dict[int, Person]:
    rows = db.execute(f"SELECT user_id, {_COLUMNS} FROM seats WHERE {_HERE}", place)
    return {user: Person(*values) for user, *values in rows}


def store(db: Connection, change: Commit) -> None:
    """What was sent for a turn is no part of a `Person`, so a stale one can't resend it."""
    before, after, place = change.before.people, change.after.people, change.call.place
    values = "?4, ?5, ?6, ?7, ?8, ?9, ?10"
    db.executemany(
        f"INSERT INTO seats (guild_id, channel_id, user_id, {_COLUMNS}) "
        f"VALUES (?1, ?2, ?3, {values}) ON CONFLICT (guild_id, channel_id, user_id) "
        f"DO UPDATE SET ({_COLUMNS}) = ({values}), retry_at = retry_at * (turn IS ?6), "
        "called = CASE WHEN turn IS ?6 THEN called END",
        [(*place, user, *person) for user, person in after.items() if person != before.get(user)],
    )
    for user in before.keys() - after.keys():
        db.execute(f"DELETE FROM seats WHERE {_HERE} AND user_id = ?", (*place, user))


def next_due(db: Connection, shards: Collection[int], count: int) -> float | None:
    (at,) = db.execute(f"SELECT min(at) FROM {_pending(shards, count)}").fetchone()
    return None if at is None else float(at)


def claim_due(
    db: Connection, shards: Collection[int], count: int, now: float, until: float
) -> tuple[Place, list[Due]] | None:
    """One channel's posts that are due. Nobody else gets them `until` then, when they fall due
    again unless they have been marked as sent."""
    due = f"{_pending(shards, count)} WHERE at <= ?"
    if not (row := db.execute(f"SELECT guild_id, channel_id FROM {due}", (now,)).fetchone()):
        return None
    query = f"SELECT user_id, turn, max(reminder) FROM {due} AND {_HERE} GROUP BY user_id"
    claimed = [Due(*one) for one in db.execute(query, (now, *row))]
    postpone(db, Place(*row), [one.user for one in claimed], until)
    return Place(*row), claimed


def postpone(db: Connection, place: Place, users: Collection[int], until: float) -> None:
    query = f"UPDATE seats SET retry_at = ? WHERE {_HERE} AND user_id = ?"
    db.executemany(query, [(until, *place, user) for user in users])


def mark_sent(db: Connection, place: Place, sent: Collection[Due]) -> None:
    db.executemany(
        "UPDATE seats SET called = ?4, reminded = CASE WHEN ?5 THEN ?4 ELSE reminded END "
        "WHERE guild_id = ?1 AND channel_id = ?2 AND user_id = ?3",
        [(*place, *one) for one in sent],
    )


def _pending(shards: Collection[int], count: int) -> str:
    ours = f"(guild_id >> 22) % {count:d} IN ({', '.join(f'{shard:d}' for shard in shards)})"
    select = "SELECT guild_id, channel_id, user_id, turn"
    return f"""({select}, max(remind_at, retry_at) AS at, 1 AS reminder
               FROM seats WHERE {_REMINDER} AND {ours}
               UNION ALL
               {select}, max(ping_at, retry_at), 0 FROM seats WHERE {_PING} AND {ours})"""
