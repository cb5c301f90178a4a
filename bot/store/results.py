"""What each fight counted as for each of its players. Results outlast their fights."""

from sqlite3 import Connection

from bot.store.records import Call


def missions_won(db: Connection, call: Call) -> set[str]:
    """The keys of those that the caller has won on this server, or in any DM."""
    rows = db.execute(
        """SELECT DISTINCT mission FROM results
           WHERE user_id = ? AND guild_id = ? AND outcome = 'win' AND mission IS NOT NULL""",
        (call.caller.id, call.place.guild),
    )
    return {name for (name,) in rows}
