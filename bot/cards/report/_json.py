"""The report for programs: every event as it was logged, less the users' ids."""

import json
from dataclasses import fields
from datetime import UTC, datetime
from functools import cache
from typing import Any

from bot.cards.report._ledger import Item
from bot.cards.report._story import Story

# A new key leaves this as it is. One that goes or changes its meaning raises it.
_VERSION = 1
_USER_IDS = frozenset({"owner", "gm", "gms"})


def json_of(story: Story) -> str:
    fight, game = story.fight, story.game
    document = {
        "format": "trailboss-battle-report",
        "version": _VERSION,
        "game": {"key": game.key, "title": game.title, "credit": game.credit},
        "name": fight.name,
        "outcome": story.outcome,
        "over": fight.over,
        "rounds": fight.round,
        "rules": fight.rules,
        "objectives": fight.objectives,
        "tallies": [{"id": id_, **_public(tally)} for id_, tally in story.tallies.items()],
        "combatants": [
            {**_public(c), "left": id_ not in fight.combatants} for id_, c in story.cast.items()
        ],
        "log": [_entry(story, item) for round_ in story.rounds for item in round_.items],
    }
    return json.dumps(document, default=_public, ensure_ascii=False, separators=(",", ":")) + "\n"


def _entry(story: Story, item: Item) -> dict[str, Any]:
    entry = item.entry
    table = any(throw.table for told in story.passages[entry.number] for throw in told.throws)
    return {
        "number": entry.number,
        "round": entry.round,
        "at": datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds"),
        "marks": [*item.marks, "table dice"] if table else item.marks,
        "events": [{**_public(event), "text": str(event)} for event in entry.events],
    }


def _public(value: object) -> dict[str, Any]:
    kind: type = type(value)
    return {name: getattr(value, name) for name in _public_fields(kind)}


@cache
def _public_fields(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if field.name not in _USER_IDS)
