"""A server's games. Each text is stored once, for as long as a server or a kept fight has it."""

from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.fight.games import GAMES, version_of
from bot.fight.games.game import Game
from bot.notation.names import fold
from bot.store import bounds, receipts
from bot.store.bounds import Share, size
from bot.store.records import Call, GameDraft, Place

# With no server, as in a DM, a person has only their own.
_HERE = "guild_id = ?1 AND (?1 OR user_id = ?2)"
_ONE = f"{_HERE} AND key = ?3"
_UNUSED = """NOT EXISTS (SELECT 1 FROM server_games WHERE game = id)
    AND NOT EXISTS (SELECT 1 FROM fight_games WHERE game = id)"""


class Listing(NamedTuple):
    """One of a server's games."""

    key: str
    title: str
    id: str
    author: int

    def clashes_with(self, game: Game) -> bool:
        """Whether a typed name could mean either."""
        return not {fold(self.key), fold(self.title)}.isdisjoint(map(fold, (game.key, game.title)))


class Outcome(NamedTuple):
    old: Listing | None  # the caller's game that gave way or, if not `done`, would have to
    done: bool
    kept: Listing | None = None  # the game that it was edited from, if that stays beside it
    added: Share = Share(0, 0)


def mark(name: str) -> str:
    """A game's key or id, short enough for a button."""
    return version_of(name)[:16]


def listings(db: Connection, call: Call) -> list[Listing]:
    query = f"""SELECT key, title, id, user_id FROM server_games JOIN games ON game = id
                WHERE {_HERE} ORDER BY key"""
    return [Listing(*row) for row in db.execute(query, _here(call))]


def text(db: Connection, id_: str) -> str | None:
    row = db.execute("SELECT text FROM games WHERE id = ?", (id_,)).fetchone()
    return row[0] if row else None


def source_and_text(db: Connection, call: Call, key: str) -> tuple[str, str] | None:
    query = f"SELECT source, text FROM server_games JOIN games ON game = id WHERE {_ONE}"
    row = db.execute(query, (*_here(call), key)).fetchone()
    return (row[0], row[1]) if row else None


def put(
    db: Connection,
    call: Call,
    draft: GameDraft,
    game: Game,
    room: Share,
    *,
    button: int = 0,
    keep_both: bool = False,
) -> Outcome:
    """Save a checked draft. If that needs a question first, hold it for the question's buttons.
    `button` is the one that was pressed for this."""
    if button and not receipts.spend(db, call, button, 0):
        raise spent_button()
    listed = listings(db, call)
    namesake = _own_namesake(listed, call, game)
    own = (one for one in listed if one.author == call.caller.id)
    edited = next((one for one in own if mark(one.key) == draft.edits), None)
    old = namesake or (None if keep_both else edited)
    agreed = old and mark(old.id) == draft.over and (namesake or button)
    if old and old.id != game.id and not agreed:
        added = hold(db, call, replace(draft, id=game.id, text=game.text), room)
        return Outcome(old, False, added=added)
    receipts.record_once(db, call)
    if old:
        _remove(db, call, old)
        _move_rosters(db, call, old.key, game.key)
    else:
        must_have_room(listed, call)
    _keep_text(db, game.id, game.text, game.title)
    row = (call.place.guild, game.key, call.caller.id, game.id, draft.source)
    db.execute("INSERT INTO server_games VALUES (?, ?, ?, ?, ?)", row)
    _check_bytes(db, call)
    return Outcome(old, True, None if edited is old else edited)


def hold(db: Connection, call: Call, draft: GameDraft, room: Share) -> Share:
    receipts.record_once(db, call)
    bounds.check_share(added := Share(0, receipts.hold(db, call, 0, [draft])), room)
    return added


def delete(db: Connection, call: Call, listing: Listing) -> None:
    receipts.record_once(db, call)
    if not _remove(db, call, listing):
        raise UserError(f"{listing.title} has just been changed or deleted.", "/game list")


def must_have_room(listed: Sequence[Listing], call: Call) -> None:
    if len(own := [one for one in listed if one.author == call.caller.id]) >= limits.USER_GAMES:
        raise UserError(
            f"You have {limits.USER_GAMES} games here, which is the limit. Delete one first.",
            f"/game delete name:{own[0].key}",
        )
    if len(listed) >= limits.SERVER_GAMES:
        raise UserError(
            f"This server has {limits.SERVER_GAMES} games, which is the limit. A game's author, or "
            "someone with Manage Server, can delete one.",
            "/game list",
        )


def spent_button() -> UserError:
    return UserError(
        f"This button has been used, or is over {receipts.SAVED_DAYS} days old.", "/game list"
    )


def keep_for_fight(db: Connection, place: Place, fight_id: int, game: Game) -> int:
    """Returns the bytes that this adds."""
    db.execute("INSERT OR IGNORE INTO fight_games VALUES (?, ?, ?, ?)", (*place, fight_id, game.id))
    return _keep_text(db, game.id, game.text, game.title)


def drop_unused(db: Connection) -> None:
    db.execute(f"DELETE FROM games WHERE {_UNUSED}")


def _own_namesake(listed: Sequence[Listing], call: Call, game: Game) -> Listing | None:
    """The caller's game with this one's name. Anyone else's is refused."""
    same = [one for one in listed if one.clashes_with(game)]
    own = next((one for one in same if one.author == call.caller.id), None)
    # A game that was here before the bot came to have one of its name is still its author's.
    everywhere = () if own and own.key in GAMES else GAMES.values()
    for other in (*(Listing(g.key, g.title, g.id, 0) for g in everywhere), *same):
        if other is not own and other.clashes_with(game):
            has = {0: "The bot has", call.caller.id: "You have"}.get(other.author, "Somebody has")
            raise UserError(
                f"{has} a game called {other.title} here. Give this another name"
                + (", and take out its key." if game.file.key else ".")
            )
    return own


def _remove(db: Connection, call: Call, listing: Listing) -> bool:
    query = f"DELETE FROM server_games WHERE {_ONE} AND game = ?4 AND user_id = ?5"
    removed = db.execute(query, (*_here(call), listing.key, listing.id, listing.author)).rowcount
    db.execute(f"DELETE FROM games WHERE id = ? AND {_UNUSED}", (listing.id,))
    return bool(removed)


def _move_rosters(db: Connection, call: Call, old: str, new: str) -> None:
    db.execute(
        f"""UPDATE rosters SET game = ?4, roster = json_set(roster, '$.game', ?4)
            WHERE {_HERE} AND game = ?3 AND game != ?4""",
        (*_here(call), old, new),
    )


def _check_bytes(db: Connection, call: Call) -> None:
    query = """SELECT sum(length(CAST(source || text AS BLOB)))
               FROM server_games JOIN games ON game = id WHERE user_id = ?"""
    if db.execute(query, (call.caller.id,)).fetchone()[0] > limits.USER_GAME_BYTES:
        raise UserError(
            f"Your games on all servers can take {limits.megabytes(limits.USER_GAME_BYTES)}, "
            "and this one would make them more. Delete a big one first.",
            "/game list",
        )


def _keep_text(db: Connection, id_: str, text: str, title: str) -> int:
    new = db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?)", (id_, text, title)).rowcount
    return size(text) if new else 0


def _here(call: Call) -> tuple[int, int]:
    return call.place.guild, call.caller.id
