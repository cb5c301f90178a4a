"""A user's saved rosters on one server."""

from sqlite3 import Connection

from bot import limits
from bot.errors import UserError
from bot.notation.names import fold
from bot.roster import Roster, from_json, to_json
from bot.store import receipts
from bot.store.records import Call

_THEIRS = "guild_id = ? AND user_id = ?"


def names(db: Connection, call: Call) -> list[str]:
    query = f"SELECT name FROM rosters WHERE {_THEIRS} ORDER BY key"
    return [name for (name,) in db.execute(query, _owner(call))]


def load(db: Connection, call: Call, name: str) -> Roster | None:
    query = f"SELECT roster FROM rosters WHERE {_THEIRS} AND key = ?"
    row = db.execute(query, (*_owner(call), fold(name))).fetchone()
    return from_json(row[0]) if row else None


def save(db: Connection, call: Call, name: str, roster: Roster) -> bool:
    """True if it replaced one of that name."""
    replaced = delete(db, call, name)
    if len(kept := names(db, call)) >= limits.ROSTERS:
        raise UserError(
            f"You have {limits.ROSTERS} rosters here, which is the limit. Delete one first.",
            f"/roster delete name:{kept[0]}",
        )
    row = (*_owner(call), fold(name), name, to_json(roster))
    db.execute("INSERT INTO rosters VALUES (?, ?, ?, ?, ?)", row)
    return replaced


def delete(db: Connection, call: Call, name: str) -> bool:
    receipts.claim(db, call)
    query = f"DELETE FROM rosters WHERE {_THEIRS} AND key = ?"
    return bool(db.execute(query, (*_owner(call), fold(name))).rowcount)


def _owner(call: Call) -> tuple[int, int]:
    return call.place.guild, call.caller.id
