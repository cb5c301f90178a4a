"""Finding fights other than a channel's current one: its earlier ones, and other channels'."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.errors import UserError
from bot.fight.state import Fight
from bot.store import _codec
from bot.store.records import Place

# A channel's fights that had anyone in them, each with the snapshot in force. An earlier fight
# keeps no other.
_KEPT = """FROM encounters AS e JOIN snapshots USING (guild_id, encounter_id)
    JOIN channels AS c USING (guild_id, channel_id)
    WHERE guild_id = ? AND channel_id = ? AND (e.encounter_id != c.encounter_id OR position = head)
        AND json_extract(state, '$.combatants') != '{}'"""


class Kept(NamedTuple):
    number: int  # from 1, the channel's first, which may have been pruned
    fight_id: int
    name: str | None
    game: str
    title: str | None  # its game's, if that is stored
    began: float
    current: bool


def kept(db: Connection, place: Place) -> list[Kept]:
    rows = db.execute(
        f"""SELECT pruned + row_number() OVER (ORDER BY e.encounter_id), e.encounter_id,
                json_extract(state, '$.name'), json_extract(state, '$.game'),
                (SELECT title FROM games WHERE id = json_extract(state, '$.game')),
                (SELECT at FROM log WHERE log.guild_id = e.guild_id
                    AND log.encounter_id = e.encounter_id ORDER BY number LIMIT 1),
                e.encounter_id = c.encounter_id
            {_KEPT} ORDER BY e.encounter_id""",
        place,
    )
    return [Kept(*row) for row in rows]


def count_pruned(db: Connection, place: Place, fight_id: int) -> None:
    """Call before a fight is deleted. Its number, if it had one, is never given again."""
    db.execute(
        f"""UPDATE channels SET pruned = pruned + (SELECT count(*) {_KEPT} AND e.encounter_id = ?)
            WHERE guild_id = ? AND channel_id = ?""",
        (*place, fight_id, *place),
    )


def fight(db: Connection, place: Place, fight_id: int) -> Fight | None:
    row = db.execute(f"SELECT state {_KEPT} AND e.encounter_id = ?", (*place, fight_id)).fetchone()
    return _codec.load_fight(row[0]) if row else None


def still_kept(db: Connection, place: Place, fight_id: int) -> Fight:
    if (found := fight(db, place, fight_id)) is None:
        raise UserError("That fight is no longer kept.", "/encounter history")
    return found


def last_cast(db: Connection, place: Place) -> tuple[int, Fight] | None:
    """The id and last state of the latest fight before the channel's current one."""
    row = db.execute(
        f"SELECT e.encounter_id, state {_KEPT} AND e.encounter_id != c.encounter_id "
        "ORDER BY e.encounter_id DESC LIMIT 1",
        place,
    ).fetchone()
    return (row[0], _codec.load_fight(row[1])) if row else None


def running_with(db: Connection, guild: int, user: int) -> list[Place]:
    """The server's channels whose running fight may have this user in it."""
    rows = db.execute(
        """SELECT channel_id FROM channels
           JOIN encounters USING (guild_id, channel_id, encounter_id)
           JOIN snapshots USING (guild_id, encounter_id)
           WHERE guild_id = ? AND position = head AND finished_at IS NULL AND instr(state, ?)""",
        (guild, str(user)),
    )
    return [Place(guild, channel) for (channel,) in rows]
