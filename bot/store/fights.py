"""Fights: the channel state, the snapshots for undo, and the log."""

import json
from sqlite3 import Connection
from typing import NamedTuple

from bot.fight.events import Event, LogEntry, SheetsChanged
from bot.fight.games import no_fight
from bot.fight.history import Snapshot
from bot.store import _codec, bounds, games, people, receipts, reserves, results
from bot.store.bounds import Share, size
from bot.store.records import ChannelState, Commit, Place, Stale

_IN_FIGHT = "guild_id = ? AND encounter_id = ?"
_ENCOUNTER = "guild_id = ? AND channel_id = ? AND encounter_id = ?"
# The log's size is kept among the done keys, which every commit writes and a new fight empties.
_LOG_BYTES = "log_bytes"


def load(db: Connection, place: Place) -> ChannelState:
    newest = receipts.newest(db, place)
    row = db.execute(
        """SELECT c.encounter_id, revision, head, next_id, stamps, active_at, tracker_id,
                  coalesce(state, carried)
           FROM channels AS c
           LEFT JOIN encounters USING (guild_id, channel_id, encounter_id)
           LEFT JOIN snapshots AS s ON s.guild_id = c.guild_id
               AND s.encounter_id = c.encounter_id AND position = head
           WHERE c.guild_id = ? AND channel_id = ?""",
        place,
    ).fetchone()
    if row is None:
        return ChannelState(fight=no_fight(), newest=newest)
    fight_id, revision, head, next_id, done_keys, active_at, tracker, state = row
    return ChannelState(
        fight=_codec.load_fight(state),
        fight_id=fight_id,
        revision=revision,
        head=head,
        next_id=next_id,
        last_done=json.loads(done_keys),
        active_at=active_at,
        newest=newest,
        tracker=tracker,
        people=people.load(db, place),
    )


def snapshot(db: Connection, place: Place, fight_id: int, position: int) -> Snapshot | None:
    row = db.execute(
        "SELECT state, change, token, author, gist, replay FROM snapshots "
        f"WHERE {_IN_FIGHT} AND position = ?",
        (place.guild, fight_id, position),
    ).fetchone()
    if row is None:
        return None
    state, change, token, author, gist, replay = row
    return Snapshot(
        fight=_codec.load_fight(state),
        change=change,
        token=token,
        author=author,
        gist=gist,
        replay=_codec.load_replay(replay),
    )


class InForce(NamedTuple):
    """A change that is in force, without its snapshot."""

    position: int
    base: int | None  # for an attack or its Fix, the position that the attack started from
    events: tuple[Event, ...]


def position_of(db: Connection, place: Place, fight_id: int, token: int) -> int | None:
    query = f"SELECT position FROM snapshots WHERE {_IN_FIGHT} AND token = ?"
    row = db.execute(query, (place.guild, fight_id, token)).fetchone()
    return int(row[0]) if row else None


def changes(db: Connection, place: Place, fight_id: int, first: int, last: int) -> list[InForce]:
    """Those at these positions and between them."""
    rows = db.execute(
        f"""SELECT position, json_extract(replay, '$.base'), events
            FROM snapshots JOIN log USING (guild_id, encounter_id)
            WHERE {_IN_FIGHT} AND position BETWEEN ? AND ? AND number = change ORDER BY position""",
        (place.guild, fight_id, first, last),
    )
    return [InForce(position, base, _codec.load_events(text)) for position, base, text in rows]


def log(
    db: Connection, place: Place, fight_id: int, last: int = -1, up_to: int = 2**62
) -> list[LogEntry]:
    """The whole log, oldest first, or its `last` entries `up_to` a number."""
    rows = db.execute(
        f"SELECT number, round, at, events FROM log WHERE {_IN_FIGHT} AND number <= ? "
        "ORDER BY number DESC LIMIT ?",
        (place.guild, fight_id, up_to, last),
    ).fetchall()
    return [LogEntry(n, round_, at, _codec.load_events(text)) for n, round_, at, text in rows[::-1]]


def set_tracker(db: Connection, place: Place, fight_id: int, message: int) -> int:
    """Store the id of the tracker's message, and return the channel's revision."""
    query = f"UPDATE encounters SET tracker_id = ? WHERE {_ENCOUNTER}"
    db.execute(query, (message, *place, fight_id))
    return _revision(db, place)


def _revision(db: Connection, place: Place) -> int:
    query = "SELECT revision FROM channels WHERE guild_id = ? AND channel_id = ?"
    row = db.execute(query, place).fetchone()
    return int(row[0]) if row else 0


def commit(db: Connection, change: Commit, room: Share = bounds.DAILY) -> Share:
    """Return the bytes added. Past a limit or the user's `room`, only ending a fight is allowed."""
    before, after = change.before, change.after
    extras = receipts.issue(db, change)
    if after.revision == before.revision:
        if _revision(db, change.call.place) != before.revision:
            raise Stale
        entry = log_bytes = snapshots = 0
        if after.fight.reserves != before.fight.reserves:
            snapshots = reserves.store(db, change)
    else:
        events = _codec.dump_events(change.events)
        entry = size(events)
        log_bytes = entry + _log_bytes(db, change.call.place, after.fight_id)
        _keep_books(db, change, log_bytes)
        snapshots = _advance(db, change, events)
        people.store(db, change)
        results.keep(db, change)
    if change.drawn:
        token, replay = change.drawn
        db.execute(
            f"UPDATE snapshots SET replay = ? WHERE {_IN_FIGHT} AND token = ?",
            (_codec.dump_replay(replay), change.call.place.guild, after.fight_id, token),
        )
    added = Share(max(0, entry + snapshots), extras)
    if before.fight.over or not after.fight.over:
        bounds.check_action(entry + extras)
        bounds.check_log(log_bytes)
        bounds.check_share(added, room)
    return added


def _log_bytes(db: Connection, place: Place, fight_id: int) -> int:
    """The log itself is measured only for a fight that has no running total yet."""
    row = db.execute(
        f"""SELECT coalesce(json_extract(stamps, '$.{_LOG_BYTES}'),
                (SELECT sum(length(CAST(events AS BLOB))) FROM log
                 WHERE guild_id = ?1 AND encounter_id = ?3), 0)
            FROM channels WHERE guild_id = ?1 AND channel_id = ?2 AND encounter_id = ?3""",
        (*place, fight_id),
    ).fetchone()
    return int(row[0]) if row else 0


def _advance(db: Connection, change: Commit, events: str) -> int:
    """Store the snapshots, their games and the log entry. Returns the growth, without the log's."""
    before, after, call = change.before, change.after, change.call
    fight = (call.place.guild, after.fight_id)
    grown = sum(games.keep_for_fight(db, call.place, after.fight_id, one) for one in change.games)
    if change.opening:
        _begin(db, change)
        grown += _add_snapshot(db, change, 0, Snapshot(fight=change.opening))
    if change.snapshot:
        grown += _add_snapshot(db, change, after.head, change.snapshot)
    elif change.redone:
        db.execute(
            f"UPDATE snapshots SET token = ? WHERE {_IN_FIGHT} AND position = ?",
            (after.revision, *fight, after.head),
        )
    if after.fight.over != before.fight.over:
        db.execute(
            f"UPDATE encounters SET finished_at = ? WHERE {_ENCOUNTER}",
            (call.at if after.fight.over else None, *call.place, after.fight_id),
        )
    db.execute(
        "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?)",
        (*fight, after.revision, after.fight.round, call.at, _codec.FORMAT, events),
    )
    return grown


def _keep_books(db: Connection, change: Commit, log_bytes: int) -> None:
    after, place = change.after, change.call.place
    done_keys = json.dumps(after.last_done | {_LOG_BYTES: log_bytes}, separators=(",", ":"))
    books = (after.revision, after.fight_id, after.head, after.next_id, done_keys, after.active_at)
    if change.before.revision:
        written = db.execute(
            """UPDATE channels SET revision = ?, encounter_id = ?, head = ?, next_id = ?,
                   stamps = ?, active_at = ?
               WHERE guild_id = ? AND channel_id = ? AND revision = ?""",
            (*books, *place, change.before.revision),
        )
    else:
        written = db.execute(
            "INSERT OR IGNORE INTO channels VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, 0)",
            (*place, *books),
        )
    if not written.rowcount:
        raise Stale


def _begin(db: Connection, change: Commit) -> None:
    """Start a new fight. The previous fight keeps only its snapshot in force and its log."""
    place, before, fight_id = change.call.place, change.before, change.after.fight_id
    db.execute(
        f"DELETE FROM snapshots WHERE {_IN_FIGHT} AND position != ?",
        (place.guild, before.fight_id, before.head),
    )
    db.execute(
        f"UPDATE encounters SET finished_at = coalesce(finished_at, ?) WHERE {_ENCOUNTER}",
        (change.call.at, *place, before.fight_id),
    )
    db.execute("INSERT INTO encounters VALUES (?, ?, ?, NULL, NULL)", (*place, fight_id))


def _add_snapshot(db: Connection, change: Commit, position: int, new: Snapshot) -> int:
    """Add a snapshot, and delete the undone and too old ones. Returns the growth in bytes."""
    fight = (change.call.place.guild, change.after.fight_id)
    replay, state = _codec.dump_replay(new.replay), _codec.dump_fight(new.fight)
    state_bytes = size(state)
    # A fight that is over the limit can still be played, and cut down.
    sheets = any(isinstance(e, SheetsChanged) and e.how != "learned" for e in change.events)
    if sheets and state_bytes > size(_codec.dump_fight(change.before.fight)):
        bounds.check_sheets(state_bytes)
    displaced = f"FROM snapshots WHERE {_IN_FIGHT} AND position NOT BETWEEN ? AND ?"
    kept = (*fight, position - bounds.undo_steps(state_bytes), position - 1)
    (freed,) = db.execute(f"SELECT total(length(CAST(state AS BLOB))) {displaced}", kept).fetchone()
    db.execute(f"DELETE {displaced}", kept)
    row = (position, new.change, new.token, new.author, new.gist, replay, _codec.FORMAT, state)
    db.execute("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*fight, *row))
    return state_bytes - int(freed)
