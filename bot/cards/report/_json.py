"""The report for programs. `_schema.py` says what is in it."""

from dataclasses import asdict
from datetime import UTC, datetime

from bot.cards.report import _schema as schema
from bot.cards.report._ledger import Item
from bot.cards.report._story import Story
from bot.encounter.events import Event


def json_of(story: Story) -> str:
    fight = story.fight
    items = (item for round_ in story.rounds for item in round_.items if not item.start)
    document = {
        "game": story.game,
        "name": fight.name,
        "outcome": story.outcome,
        "winner": fight.ending and fight.ending.winner,
        "over": fight.over,
        "rounds": story.rounds_played,
        "rules": fight.rules,
        "map": fight.map,
        "objectives": fight.objectives,
        "tallies": [{"id": id_, **asdict(tally)} for id_, tally in story.tallies.items()],
        "combatants": [
            dict(schema.Combatant.model_validate(c), left=id_ not in fight.combatants)
            for id_, c in story.cast.items()
        ],
        "log": [_entry(story, item) for item in sorted(items, key=lambda i: i.entry.number)],
    }
    return schema.Document.model_validate(document).model_dump_json() + "\n"


def _entry(story: Story, item: Item) -> schema.Entry:
    entry = item.entry
    table = any(throw.table for told in story.passages[entry.number] for throw in told.throws)
    return schema.Entry(
        number=entry.number,
        round=entry.round,
        at=datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds"),
        marks=[*item.marks, "table dice"] if table else item.marks,
        events=[_event(event) for event in entry.events],
    )


def _event(event: Event) -> schema.Event:
    written = schema.EVENTS.get(event.kind, schema.Event).model_validate(event)
    written.text = str(event)
    return written
