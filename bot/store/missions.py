"""A server's missions. Each text carries any game that isn't ready-made."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.fight.games import version_of
from bot.fight.missions.start import ready_key
from bot.notation.names import fold
from bot.store import receipts
from bot.store.authored import HERE, ONE, Kind, here, hold, mark
from bot.store.bounds import Share
from bot.store.records import Call, MissionDraft

KIND = Kind("mission", limits.SERVER_MISSIONS, limits.USER_MISSIONS, limits.USER_MISSION_BYTES)
_THIS = f"{ONE} AND id = ?4 AND user_id = ?5"


class Listing(NamedTuple):
    """All that anyone may know of a mission before it is started."""

    key: str
    title: str
    about: str
    game: str = ""  # its key
    id: str = ""
    author: int = 0  # 0 if it is ready-made

    @property
    def mission_key(self) -> str:
        """What its fights and their results know it by."""
        return f"server:{self.key}" if self.author else ready_key(self.title)


class Outcome(NamedTuple):
    new: Listing
    old: Listing | None  # the caller's mission that gave way or, if not `done`, would have to
    done: bool
    added: Share = Share(0, 0)


def listings(db: Connection, call: Call) -> list[Listing]:
    query = f"""SELECT key, title, about, game, id, user_id FROM server_missions
                WHERE {HERE} ORDER BY key"""
    return [Listing(*row) for row in db.execute(query, here(call))]


def text(db: Connection, call: Call, listing: Listing) -> str:
    query = f"SELECT text FROM server_missions WHERE {_THIS}"
    if not (row := db.execute(query, _this(call, listing)).fetchone()):
        raise KIND.just_changed(listing)
    return str(row[0])


def put(
    db: Connection,
    call: Call,
    draft: MissionDraft,
    ready_made: Iterable[Listing],
    room: Share,
    *,
    button: int = 0,
    over: str = "",
) -> Outcome:
    """Save a checked draft. If that needs a question first, hold it for the question's buttons.
    `button` is the one that was pressed for this, and `over` the mark of the id that it named."""
    if button and not receipts.spend(db, call, button, 0):
        raise KIND.spent_button()
    id_ = version_of(draft.text)
    new = Listing(fold(draft.name), draft.name, draft.about, draft.game, id_, call.caller.id)
    listed = listings(db, call)
    old = next((one for one in (*listed, *ready_made) if one.key == new.key), None)
    if old and old.author != new.author:
        raise UserError(f"{KIND.name_taken(call, old)}.", f"name:{old.title} 2")
    if old and old.id != new.id and mark(old.id) != over:
        return Outcome(new, old, False, hold(db, call, draft, room))
    receipts.record_once(db, call)
    if not old:
        KIND.must_have_room(listed, call)
    db.execute(
        """INSERT OR REPLACE INTO server_missions
               (guild_id, key, title, about, game, id, user_id, text)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (call.place.guild, *new, draft.text),
    )
    query = "SELECT sum(length(CAST(text AS BLOB))) FROM server_missions WHERE user_id = ?"
    KIND.check_bytes(db.execute(query, (new.author,)).fetchone()[0])
    return Outcome(new, old, True)


def delete(db: Connection, call: Call, listing: Listing) -> None:
    receipts.record_once(db, call)
    if not db.execute(f"DELETE FROM server_missions WHERE {_THIS}", _this(call, listing)).rowcount:
        raise KIND.just_changed(listing)


def _this(call: Call, listing: Listing) -> tuple[int | str, ...]:
    return *here(call), listing.key, listing.id, listing.author
