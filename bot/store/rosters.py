"""A user's saved rosters on one server."""

from sqlite3 import Connection
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.notation.names import fold
from bot.roster import Roster, to_json
from bot.store import receipts
from bot.store.records import Call

_THEIRS = "guild_id = ? AND user_id = ?"


class Listing(NamedTuple):
    name: str
    game: str
    size: int


def listings(db: Connection, call: Call) -> list[Listing]:
    query = f"SELECT name, game, size FROM rosters WHERE {_THEIRS} ORDER BY key"
    return [Listing(*row) for row in db.execute(query, _owner(call))]


def load(db: Connection, call: Call, name: str) -> str | None:
    """The roster as JSON text. Checking it is slow, so that is left to the caller."""
    query = f"SELECT roster FROM rosters WHERE {_THEIRS} AND key = ?"
    row = db.execute(query, (*_owner(call), fold(name))).fetchone()
    return row[0] if row else None


def save(db: Connection, call: Call, name: str, roster: Roster) -> bool:
    """True if it replaced a roster of the same name."""
    replaced = delete(db, call, name)
    if len(kept := listings(db, call)) >= limits.ROSTERS:
        raise UserError(
            f"You have {limits.ROSTERS} rosters here, which is the limit. Delete one first.",
            f"/roster delete name:{kept[0].name}",
        )
    row = (*_owner(call), fold(name), name, roster.game, roster.size, to_json(roster))
    db.execute("INSERT INTO rosters VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    query = "SELECT sum(length(CAST(roster AS BLOB))) FROM rosters WHERE user_id = ?"
    if db.execute(query, (call.caller.id,)).fetchone()[0] > limits.USER_ROSTER_BYTES:
        raise UserError(
            f"Your rosters on all servers can take {limits.megabytes(limits.USER_ROSTER_BYTES)}, "
            "and this one would make them more. Delete a big one first.",
            "/roster list",
        )
    return replaced


def delete(db: Connection, call: Call, name: str) -> bool:
    receipts.record_once(db, call)
    query = f"DELETE FROM rosters WHERE {_THEIRS} AND key = ?"
    return bool(db.execute(query, (*_owner(call), fold(name))).rowcount)


def _owner(call: Call) -> tuple[int, int]:
    return call.place.guild, call.caller.id
