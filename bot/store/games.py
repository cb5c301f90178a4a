"""A server's games. Each text is stored once, for as long as a server or a kept fight has it."""

from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.fight.games import GAMES
from bot.fight.games.game import Game
from bot.notation.names import fold
from bot.store import receipts
from bot.store.authored import HERE, ONE, Kind, here, hold, mark
from bot.store.bounds import Share, size
from bot.store.records import Call, GameDraft, Place

KIND = Kind("game", limits.SERVER_GAMES, limits.USER_GAMES, limits.USER_GAME_BYTES)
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


def listings(db: Connection, call: Call) -> list[Listing]:
    query = f"""SELECT key, title, id, user_id FROM server_games JOIN games ON game = id
                WHERE {HERE} ORDER BY key"""
    return [Listing(*row) for row in db.execute(query, here(call))]


def text(db: Connection, id_: str) -> str | None:
    row = db.execute("SELECT text FROM games WHERE id = ?", (id_,)).fetchone()
    return row[0] if row else None


def source_and_text(db: Connection, call: Call, key: str) -> tuple[str, str] | None:
    query = f"SELECT source, text FROM server_games JOIN games ON game = id WHERE {ONE}"
    row = db.execute(query, (*here(call), key)).fetchone()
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
        raise KIND.spent_button()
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
        KIND.must_have_room(listed, call)
    _keep_text(db, game.id, game.text, game.title)
    row = (call.place.guild, game.key, call.caller.id, game.id, draft.source)
    db.execute("INSERT INTO server_games VALUES (?, ?, ?, ?, ?)", row)
    _check_bytes(db, call)
    return Outcome(old, True, None if edited is old else edited)


def delete(db: Connection, call: Call, listing: Listing) -> None:
    receipts.record_once(db, call)
    if not _remove(db, call, listing):
        raise KIND.just_changed(listing)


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
            raise UserError(
                KIND.name_taken(call, other) + (", and take out its key." if game.file.key else ".")
            )
    return own


def _remove(db: Connection, call: Call, listing: Listing) -> bool:
    query = f"DELETE FROM server_games WHERE {ONE} AND game = ?4 AND user_id = ?5"
    removed = db.execute(query, (*here(call), listing.key, listing.id, listing.author)).rowcount
    db.execute(f"DELETE FROM games WHERE id = ? AND {_UNUSED}", (listing.id,))
    return bool(removed)


def _move_rosters(db: Connection, call: Call, old: str, new: str) -> None:
    db.execute(
        f"""UPDATE rosters SET game = ?4, roster = json_set(roster, '$.game', ?4)
            WHERE {HERE} AND game = ?3 AND game != ?4""",
        (*here(call), old, new),
    )


def _check_bytes(db: Connection, call: Call) -> None:
    query = """SELECT sum(length(CAST(source || text AS BLOB)))
               FROM server_games JOIN games ON game = id WHERE user_id = ?"""
    KIND.check_bytes(db.execute(query, (call.caller.id,)).fetchone()[0])


def _keep_text(db: Connection, id_: str, text: str, title: str) -> int:
    new = db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?)", (id_, text, title)).rowcount
    return size(text) if new else 0
