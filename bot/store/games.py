"""Games' texts, each stored once, for as long as a server or a kept fight has it."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.fight.games.game import Game
from bot.store.bounds import size
from bot.store.records import Call, Place

# With no server, as in a DM, a person has only their own.
_HERE = "guild_id = ?1 AND (?1 OR user_id = ?2)"
_UNUSED = """NOT EXISTS (SELECT 1 FROM server_games WHERE game = id)
    AND NOT EXISTS (SELECT 1 FROM fight_games WHERE game = id)"""


class Listing(NamedTuple):
    """One of a server's games."""

    key: str
    title: str
    id: str
    author: int


def listings(db: Connection, call: Call) -> list[Listing]:
    query = f"""SELECT key, title, id, user_id FROM server_games JOIN games ON game = id
                WHERE {_HERE} ORDER BY key"""
    return [Listing(*row) for row in db.execute(query, _here(call))]


def text(db: Connection, id_: str) -> str | None:
    row = db.execute("SELECT text FROM games WHERE id = ?", (id_,)).fetchone()
    return row[0] if row else None


def keep_for_fight(db: Connection, place: Place, fight_id: int, game: Game) -> int:
    """Returns the bytes that this adds."""
    db.execute("INSERT OR IGNORE INTO fight_games VALUES (?, ?, ?, ?)", (*place, fight_id, game.id))
    return _keep_text(db, game.id, game.text, game.title)


def drop_unused(db: Connection) -> None:
    db.execute(f"DELETE FROM games WHERE {_UNUSED}")


def _keep_text(db: Connection, id_: str, text: str, title: str) -> int:
    new = db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?)", (id_, text, title)).rowcount
    return size(text) if new else 0


def _here(call: Call) -> tuple[int, int]:
    return call.place.guild, call.caller.id
