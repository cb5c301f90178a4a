"""A user's saved rosters on one server."""

from sqlite3 import Connection
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.fight.state import handle
from bot.notation.names import fold
from bot.roster import Roster, to_json
from bot.store import bounds, receipts
from bot.store._codec import RosterCopy
from bot.store.bounds import Share
from bot.store.records import Call

_THEIRS = "guild_id = ? AND user_id = ?"
_WOUNDED = """instr(roster, '"damage_taken":') OR instr(roster, '"boxes_marked":')"""


class Listing(NamedTuple):
    name: str
    game: str
    size: int
    wounded: bool


class Outcome(NamedTuple):
    old: RosterCopy | None  # what had the name before
    done: bool  # if not, `old` is still there
    now: int  # the mark of what has the name now, or 0
    added: Share


def listings(db: Connection, call: Call) -> list[Listing]:
    query = f"SELECT name, game, size, {_WOUNDED} FROM rosters WHERE {_THEIRS} ORDER BY key"
    return [Listing(*row) for row in db.execute(query, _owner(call))]


def load(db: Connection, call: Call, name: str) -> RosterCopy | None:
    """Checking its text is slow, so that is left to the caller."""
    query = f"SELECT name, roster FROM rosters WHERE {_THEIRS} AND key = ?"
    row = db.execute(query, (*_owner(call), fold(name))).fetchone()
    return RosterCopy(*row) if row else None


def put(
    db: Connection,
    call: Call,
    name: str,
    roster: Roster | None,
    room: Share,
    *,
    over: int | None,
    button: int | None = None,
) -> Outcome:
    """Save a roster, or with none delete one, and lose nothing.

    Only the roster with the mark `over`, or with None any, gives way. Whichever of the two is not
    in place afterwards is held for a button. `button` is the one that was pressed for this.
    """
    old = load(db, call, name)
    done = old is None or over in (None, _mark(old))
    if roster and not done:
        receipts.record_once(db, call)
        held: RosterCopy | None = RosterCopy(name, to_json(roster))
    else:
        save(db, call, name, roster) if roster else _delete(db, call, name)
        held = old
    if button and not receipts.spend(db, call, button, 0):
        raise spent_button()
    added = Share(0, receipts.hold(db, call, 0, [held]) if held else 0)
    bounds.check_share(added, room)
    return Outcome(old, done, _mark(load(db, call, name)), added)


def spent_button() -> UserError:
    return receipts.spent_button("/roster list")


def save(db: Connection, call: Call, name: str, roster: Roster) -> bool:
    """True if it replaced a roster of the same name."""
    replaced = _delete(db, call, name)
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


def _delete(db: Connection, call: Call, name: str) -> bool:
    receipts.record_once(db, call)
    query = f"DELETE FROM rosters WHERE {_THEIRS} AND key = ?"
    return bool(db.execute(query, (*_owner(call), fold(name))).rowcount)


def _mark(copy: RosterCopy | None) -> int:
    """A number that changes when the roster does."""
    return handle(copy.text) if copy else 0


def _owner(call: Call) -> tuple[int, int]:
    return call.place.guild, call.caller.id
