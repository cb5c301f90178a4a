"""The tables, as numbered migrations. A released migration is never edited: add the next one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import UserError
from bot.notation.toml_text import read_toml
from bot.store import _stats_mapping, results

APPLICATION_ID = int.from_bytes(b"Tbos")

MIGRATIONS: list[str] = [
    """
    -- The bookkeeping, which undo never rewinds. `head` is the snapshot that is in force.
    CREATE TABLE channels (
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        encounter_id INTEGER NOT NULL,
        head INTEGER NOT NULL,
        next_id INTEGER NOT NULL,
        stamps TEXT NOT NULL,
        active_at REAL NOT NULL,
        carried TEXT,
        PRIMARY KEY (guild_id, channel_id)
    );
    CREATE TABLE encounters (
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        encounter_id INTEGER NOT NULL,
        finished_at REAL,
        tracker_id INTEGER,
        PRIMARY KEY (guild_id, channel_id, encounter_id)
    ) WITHOUT ROWID;
    CREATE TABLE snapshots (
        guild_id INTEGER NOT NULL,
        encounter_id INTEGER NOT NULL,
        position INTEGER NOT NULL,
        change INTEGER NOT NULL,
        token INTEGER NOT NULL,
        author INTEGER,
        gist TEXT NOT NULL,
        replay TEXT,
        format INTEGER NOT NULL,
        state TEXT NOT NULL,
        PRIMARY KEY (guild_id, encounter_id, position)
    );
    CREATE TABLE log (
        guild_id INTEGER NOT NULL,
        encounter_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        round INTEGER NOT NULL,
        at REAL NOT NULL,
        format INTEGER NOT NULL,
        events TEXT NOT NULL,
        PRIMARY KEY (guild_id, encounter_id, number)
    );
    -- One for each interaction handled. `events` is NULL when they are in the log.
    CREATE TABLE receipts (
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        interaction_id INTEGER NOT NULL,
        at REAL NOT NULL,
        encounter_id INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        format INTEGER NOT NULL,
        events TEXT,
        PRIMARY KEY (guild_id, channel_id, interaction_id)
    ) WITHOUT ROWID;
    -- What a button would do, where that won't fit in its id.
    CREATE TABLE offers (
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        interaction_id INTEGER NOT NULL,
        slot INTEGER NOT NULL,
        user_id INTEGER NOT NULL,
        expires_at REAL NOT NULL,
        format INTEGER NOT NULL,
        actions TEXT NOT NULL,
        PRIMARY KEY (guild_id, channel_id, interaction_id, slot)
    );
    CREATE TABLE rosters (
        guild_id INTEGER NOT NULL,
        user_id INTEGER NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        size INTEGER NOT NULL,
        roster TEXT NOT NULL,
        PRIMARY KEY (guild_id, user_id, key)
    );
    CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, left_at REAL);
    CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID
    """,
    """
    -- Each person in a channel's fight. `reminded` is the last turn that they were reminded of.
    CREATE TABLE seats (
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        user_id INTEGER NOT NULL,
        seen_at REAL NOT NULL,
        acted INTEGER NOT NULL,
        turn TEXT,
        since REAL NOT NULL,
        pinged INTEGER NOT NULL,
        remind_at REAL,
        reminded TEXT,
        PRIMARY KEY (guild_id, channel_id, user_id)
    ) WITHOUT ROWID;
    CREATE INDEX reminders ON seats (remind_at)
        WHERE remind_at IS NOT NULL AND reminded IS NOT turn
    """,
    """
    -- How many of its fights have been pruned, so that the rest keep their numbers.
    ALTER TABLE channels ADD COLUMN pruned INTEGER NOT NULL DEFAULT 0;
    -- `called` is the last turn whose ping the bot posted. Nothing is posted before `retry_at`.
    ALTER TABLE seats ADD COLUMN ping_at REAL;
    ALTER TABLE seats ADD COLUMN called TEXT;
    ALTER TABLE seats ADD COLUMN retry_at REAL NOT NULL DEFAULT 0;
    CREATE INDEX pings ON seats (ping_at) WHERE ping_at IS NOT NULL AND called IS NOT turn
    """,
    "CREATE TABLE games (id TEXT PRIMARY KEY, text TEXT NOT NULL)",
    """
    ALTER TABLE games ADD COLUMN title TEXT NOT NULL DEFAULT '';
    -- What people have imported. `source` is as they typed it, and `game` the id of its whole text.
    CREATE TABLE server_games (
        guild_id INTEGER NOT NULL,
        key TEXT NOT NULL,
        user_id INTEGER NOT NULL,
        game TEXT NOT NULL,
        source TEXT NOT NULL,
        PRIMARY KEY (guild_id, key, user_id)
    );
    CREATE INDEX server_games_by_game ON server_games (game);
    CREATE INDEX server_games_by_user ON server_games (user_id);
    -- The texts that each fight has been played by. Ready-made games have none.
    CREATE TABLE fight_games (
        guild_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        encounter_id INTEGER NOT NULL,
        game TEXT NOT NULL,
        PRIMARY KEY (guild_id, channel_id, encounter_id, game)
    ) WITHOUT ROWID;
    CREATE INDEX fight_games_by_game ON fight_games (game);
    INSERT INTO fight_games SELECT DISTINCT guild_id, channel_id, encounter_id, id
        FROM games CROSS JOIN snapshots JOIN encounters USING (guild_id, encounter_id)
        WHERE instr(state, '"game":"' || id || '"')
    """,
    """
    -- What each fight counts as for each player. It outlasts the fight. `game` is a key, `rosters`
    -- a JSON list of names, and `mission` its mission's key if it has one.
    CREATE TABLE results (
        guild_id INTEGER NOT NULL,
        encounter_id INTEGER NOT NULL,
        user_id INTEGER NOT NULL,
        channel_id INTEGER NOT NULL,
        at REAL NOT NULL,
        game TEXT NOT NULL,
        title TEXT NOT NULL,
        mission TEXT,
        outcome TEXT NOT NULL,
        rivalry INTEGER NOT NULL,
        rosters TEXT NOT NULL,
        PRIMARY KEY (guild_id, encounter_id, user_id)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_user ON results (user_id, guild_id);
    -- What people have saved. `key` is the name as it is compared, and `id` the hash of `text`.
    CREATE TABLE server_missions (
        guild_id INTEGER NOT NULL,
        key TEXT NOT NULL,
        user_id INTEGER NOT NULL,
        title TEXT NOT NULL,
        id TEXT NOT NULL,
        about TEXT NOT NULL,
        game TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (guild_id, key, user_id)
    );
    CREATE INDEX server_missions_by_user ON server_missions (user_id)
    """,
]
# The first version in which stats are one mapping.
STATS_MAPPING = 4
# The first in which a server has games of its own.
SERVER_GAMES = 5
# The first with results.
RESULTS = 6


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """The file's version, 0 if it is empty. Refuses a file that this release can't use."""
    version, application, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise UserError(f"{path} is some other program's database, so it was left alone.")
    if version > len(MIGRATIONS):
        raise UserError(f"{path} is from a newer Trailboss and was left alone: upgrade to use it.")
    return int(version)


def migrate(db: sqlite3.Connection, path: Path) -> None:
    """Bring the file up to date, all or nothing. An older one first gets a backup beside it."""
    # The version is read under the lock, since another process may be doing the same.
    db.execute("BEGIN IMMEDIATE")
    with db:
        version = version_of(db, path)
        if 0 < version < len(MIGRATIONS):
            copy(path, path.with_name(f"{path.name}.v{version}.bak"))
        for migration in MIGRATIONS[version:]:
            for statement in migration.split(";"):
                db.execute(statement)
        if version < STATS_MAPPING:
            _stats_mapping.migrate(db)
        if version < SERVER_GAMES:
            texts = db.execute("SELECT text, id FROM games").fetchall()
            titles = ((read_toml(text, ["name"])["name"], id_) for text, id_ in texts)
            db.executemany("UPDATE games SET title = ? WHERE id = ?", titles)
        if version < RESULTS:
            results.count_kept_fights(db)
        # Always written, so that an unwritable file fails now and not in the middle of a fight.
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def copy(path: Path, to: Path) -> None:
    """Make a consistent copy, which appears whole or not at all. Writers need not wait for it."""
    partial = to.with_name(f"{to.name}.partial")
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(partial)) as target:
            target.execute("PRAGMA fullfsync = ON")
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        partial.replace(to)
    finally:
        partial.unlink(missing_ok=True)
