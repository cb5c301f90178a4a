"""What the process itself remembers between starts."""

from sqlite3 import Connection


def recall(db: Connection, key: str) -> str | None:
    row = db.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def remember(db: Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, value))
