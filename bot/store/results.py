"""What each fight counted as for each of its players. Results outlast their fights."""

import json
from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection
from typing import NamedTuple

from bot.errors import UserError
from bot.fight.games import game_of, in_memory, key_of, stored_game
from bot.fight.missions.start import ready_key
from bot.fight.queries.scores import closed_by, doubters, scores
from bot.fight.state import Fight, Outcome
from bot.store import _codec, games
from bot.store.records import Call, Commit, Place

# With no server, as in a DM, a channel stands alone.
_HERE = "guild_id = ?1 AND (?1 OR channel_id = ?2)"
_IN_FIGHT = "guild_id = ? AND encounter_id = ?"


class Count(NamedTuple):
    """How many of one player's results are alike."""

    user: int
    rivalry: bool
    outcome: Outcome
    rosters: tuple[str, ...]
    fights: int


def keep(db: Connection, change: Commit) -> None:
    """A fight counts while it is over, or once it has been replaced. After its end, only an
    acceptance changes its results."""
    call, before, after = change.call, change.before, change.after
    fight = before.fight
    if not change.opening:
        now = after.fight
        if fight.over != now.over or (now.over and fight.dispute != now.dispute):
            _write(db, call.place, after.fight_id, now if now.over else None, call.at)
    elif in_memory(fight.game) and (not fight.over or doubters(fight)):
        lapsed = doubters(fight) if before.is_idle(call.at) else ()
        fight = closed_by(fight, call.caller.id, *lapsed)
        _write(db, call.place, before.fight_id, fight, before.active_at)


def _write(db: Connection, place: Place, fight_id: int, fight: Fight | None, at: float) -> None:
    db.execute(f"DELETE FROM results WHERE {_IN_FIGHT}", (place.guild, fight_id))
    if fight is None or not in_memory(fight.game):
        return
    about = (place.channel, at, key_of(fight.game), game_of(fight.game).title, _mission(fight))
    db.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (place.guild, fight_id, s.owner, *about, s.outcome, s.rivalry, json.dumps(s.rosters))
            for s in scores(fight)
            if s.owner
        ],
    )


def _mission(fight: Fight) -> str | None:
    """The key of the mission that a win in it counts for."""
    return (fight.mission.key or None) if fight.mission and not fight.mission.eased else None


def count_kept_fights(db: Connection) -> None:
    """Give results to the fights that were finished before any were stored."""
    rows = db.execute(
        """SELECT guild_id, channel_id, e.encounter_id, state,
               coalesce((SELECT max(at) FROM log WHERE log.guild_id = e.guild_id
                   AND log.encounter_id = e.encounter_id), finished_at)
           FROM encounters AS e JOIN snapshots USING (guild_id, encounter_id)
           JOIN channels AS c USING (guild_id, channel_id)
           WHERE finished_at IS NOT NULL
               AND (e.encounter_id != c.encounter_id OR position = head)"""
    )
    for guild, channel, fight_id, state, at in rows:
        with suppress(UserError, ValueError):  # one that can't be read must not stop the upgrade
            fight = _codec.load_fight(state)
            if not in_memory(fight.game) and (text := games.text(db, fight.game)):
                stored_game(fight.game, text)
            if fight.mission and fight.name and not fight.mission.owner:
                fight = replace(fight, mission=replace(fight.mission, key=ready_key(fight.name)))
            _write(db, Place(guild, channel), fight_id, fight, at)


def counts(db: Connection, place: Place, game: str | None, since: float) -> list[Count]:
    rows = db.execute(
        f"""SELECT user_id, rivalry, outcome, rosters, count(*) FROM results
            WHERE {_HERE} AND game = coalesce(?3, game) AND at >= ?4
            GROUP BY user_id, rivalry, outcome, rosters""",
        (*place, game, since),
    )
    return [
        Count(user, bool(rivalry), outcome, tuple(json.loads(rosters)), fights)
        for user, rivalry, outcome, rosters, fights in rows
    ]


def titles(db: Connection, place: Place) -> dict[str, str]:
    """By key, each game that has results here, under its latest title."""
    query = f"SELECT game, title, max(at) FROM results WHERE {_HERE} GROUP BY game"
    return {key: title for key, title, _ in db.execute(query, place)}


def outcomes(db: Connection, place: Place, fight_id: int) -> dict[int, Outcome]:
    query = f"SELECT user_id, outcome FROM results WHERE {_IN_FIGHT}"
    return dict(db.execute(query, (place.guild, fight_id)))


def missions_won(db: Connection, call: Call) -> set[str]:
    """The keys of those that the caller has won on this server, or in any DM. This channel's
    counts as soon as it is decided."""
    user = call.caller.id
    rows = db.execute(
        """SELECT DISTINCT mission FROM results
           WHERE user_id = ? AND guild_id = ? AND outcome = 'win' AND mission IS NOT NULL""",
        (user, call.place.guild),
    )
    won = {key for (key,) in rows}
    for (state,) in db.execute(
        """SELECT state FROM channels JOIN snapshots USING (guild_id, encounter_id)
           WHERE guild_id = ? AND channel_id = ? AND position = head""",
        call.place,
    ):
        fight = _codec.load_fight(state)
        if (key := _mission(fight)) and in_memory(fight.game):
            won |= {key for s in scores(fight) if (s.owner, s.outcome) == (user, "win")}
    return won
