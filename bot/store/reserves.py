"""A GM's secret change to a fight's reserves."""

from sqlite3 import Connection

from bot.store import _codec, bounds
from bot.store.bounds import size
from bot.store.records import Commit


def store(db: Connection, change: Commit) -> int:
    """Write them into every snapshot, so that no undo, redo or Fix meets the change, and it needs
    no place in the log. Returns the growth in bytes."""
    fight, grown = change.after.fight, 0
    if size(now := _codec.dump_fight(fight)) > size(_codec.dump_fight(change.before.fight)):
        bounds.check_sheets(size(now))
    rows = db.execute(
        "SELECT rowid, state FROM snapshots WHERE guild_id = ? AND encounter_id = ?",
        (change.call.place.guild, change.after.fight_id),
    ).fetchall()
    for rowid, old in rows:
        if (then := _codec.load_fight(old)).game == fight.game:
            new = _codec.dump_fight(then.with_reserves(fight.reserves))
            db.execute("UPDATE snapshots SET state = ? WHERE rowid = ?", (new, rowid))
            grown += size(new) - size(old)
    return grown
