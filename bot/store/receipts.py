"""What makes an interaction, or a stored button, count only once."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.errors import UserError
from bot.fight.events import Event
from bot.fight.steps.change import Request
from bot.store import _codec
from bot.store._codec import H, Held, RosterCopy
from bot.store.bounds import size
from bot.store.records import Call, Commit, Place, Stale

SAVED_DAYS = 14
_ROW_BYTES = 100  # a saved request's keys, which can outweigh its text
_SAVED = "guild_id = ? AND channel_id = ? AND interaction_id = ? AND slot = ?"


class Receipt(NamedTuple):
    """What a handled interaction did. It has no events if it was refused or was not play."""

    fight_id: int
    revision: int
    events: tuple[Event, ...]
    undoable: bool
    logged: bool = False  # its events are the log's entry for that revision


def newest(db: Connection, place: Place) -> int:
    query = "SELECT max(interaction_id) FROM receipts WHERE guild_id = ? AND channel_id = ?"
    return db.execute(query, place).fetchone()[0] or 0


def find(db: Connection, call: Call) -> Receipt | None:
    row = db.execute(
        """SELECT r.encounter_id, revision, coalesce(r.events, log.events, '[]'),
               r.events IS NULL AND EXISTS (SELECT 1 FROM snapshots AS s WHERE token = revision
                   AND s.guild_id = r.guild_id AND s.encounter_id = r.encounter_id),
               r.events IS NULL
           FROM receipts AS r
           LEFT JOIN log ON log.guild_id = r.guild_id AND log.encounter_id = r.encounter_id
               AND number = revision
           WHERE r.guild_id = ? AND channel_id = ? AND interaction_id = ?""",
        (*call.place, call.interaction),
    ).fetchone()
    return Receipt(row[0], row[1], _codec.load_events(row[2]), *map(bool, row[3:])) if row else None


def record_once(
    db: Connection, call: Call, fight_id: int = 0, revision: int = 0, events: str | None = "[]"
) -> None:
    """Raise `Stale` if this interaction has been handled before."""
    row = (*call.place, call.interaction, call.at, fight_id, revision, _codec.FORMAT, events)
    if not db.execute(
        "INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row
    ).rowcount:
        raise Stale


def issue(db: Connection, change: Commit) -> int:
    """Store the receipt and the offers. Returns the bytes that the result and the offers take."""
    call, after = change.call, change.after
    logged = after.revision != change.before.revision
    events = None if logged else _codec.dump_events(change.events)
    record_once(db, call, after.fight_id, after.revision, events)
    if change.consumed and not spend(db, call, *change.consumed):
        raise Stale
    saved_requests = sum(
        hold(db, call, slot, choices) for slot, choices in enumerate(change.saved_requests)
    )
    return (size(events) if change.events else 0) + saved_requests


def hold(db: Connection, call: Call, slot: int, choices: Sequence[Request | Held]) -> int:
    """Store a saved request. Returns the bytes that it takes."""
    key, text = (*call.place, call.interaction, slot), _codec.dump_requests(choices)
    db.execute(
        "INSERT OR REPLACE INTO offers VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*key, call.caller.id, call.at + SAVED_DAYS * 86_400, _codec.FORMAT, text),
    )
    return _ROW_BYTES + size(text)


def spend(db: Connection, call: Call, interaction: int, slot: int) -> bool:
    """Delete a saved request. False if it had gone already."""
    query = f"DELETE FROM offers WHERE {_SAVED}"
    return bool(db.execute(query, (*call.place, interaction, slot)).rowcount)


def roster_copy(db: Connection, call: Call, interaction: int) -> RosterCopy | None:
    return held(db, call, interaction, RosterCopy)


def held(db: Connection, call: Call, interaction: int, kind: type[H]) -> H | None:
    """What a button would save, if it is the caller's and is still there."""
    row = db.execute(
        f"SELECT actions FROM offers WHERE {_SAVED} AND user_id = ? AND expires_at > ?",
        (*call.place, interaction, 0, call.caller.id, call.at),
    ).fetchone()
    return _codec.load_held(row[0], kind) if row else None


def saved_request(db: Connection, call: Call, interaction: int, slot: int) -> list[Request]:
    """The choices of a saved request; none if it has been taken or has expired."""
    row = db.execute(
        f"SELECT actions FROM offers WHERE {_SAVED} AND expires_at > ?",
        (*call.place, interaction, slot, call.at),
    ).fetchone()
    return _codec.load_requests(row[0]) if row else []


def spent_button(example: str) -> UserError:
    return UserError(f"This button has been used, or is over {SAVED_DAYS} days old.", example)
