"""The text of every game that a fight may keep to, each stored once."""

from collections.abc import Mapping
from sqlite3 import Connection


def keep(db: Connection, texts: Mapping[str, str]) -> list[tuple[str, str]]:
    """Store these by their ids, and give all that have ever been stored."""
    db.executemany("INSERT OR IGNORE INTO games VALUES (?, ?)", texts.items())
    return db.execute("SELECT id, text FROM games").fetchall()
