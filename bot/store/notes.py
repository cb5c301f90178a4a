"""What the process itself remembers between starts."""

from collections.abc import Mapping
from sqlite3 import Connection


def recall(db: Connection, key: str) -> str | None:
    row = db.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def remember(db: Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, value))


def keep_games(db: Connection, texts: Mapping[str, str]) -> list[tuple[str, str]]:
    """Store games' texts by their ids, for the fights that keep to them, and give them all."""
    db.executemany("INSERT OR IGNORE INTO games VALUES (?, ?)", texts.items())
    return db.execute("SELECT id, text FROM games").fetchall()
