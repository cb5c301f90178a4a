"""The report's JSON, key by key. Other people's programs read it, so a key never goes or changes.

Each key is read from the attribute of the same name. Where that is renamed or moved, give the key
a `validation_alias`. What is not listed here, such as a user's id, is not written.
"""

from dataclasses import asdict, fields
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import (
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializeAsAny,
    model_validator,
)

from bot.cards.report._ledger import Item
from bot.cards.report._story import Story
from bot.fight import events as ev

_Square = Annotated[str, BeforeValidator(str)]  # such as "C5"
_EVENTS: dict[str, type["Event"]] = {}


def _if_any() -> Any:
    """A key that is written only where there is something to say."""
    return Field(None, exclude_if=lambda value: value in (None, []))


class _Model(BaseModel):
    model_config = ConfigDict(from_attributes=True, defer_build=True)


class _Extensible(_Model):
    """Stats and house rules that have no key here go under `own`."""

    own: dict[str, int] = Field({}, exclude_if=lambda own: not own)

    @model_validator(mode="before")
    @classmethod
    def _spread(cls, source: Any) -> Any:
        if not isinstance(source, dict):
            source = {one.name: getattr(source, one.name) for one in fields(source)}
        values = source.get("stats") or source.get("own") or {}
        own = {k: n for k, n in values.items() if k not in cls.model_fields or k in source}
        return source | {key: values[key] for key in values.keys() - own} | {"own": own}


class _Game(_Model):
    key: str
    title: str
    credit: str


class _Rules(_Extensible):
    charge_damage: bool = True
    damage_on_miss: bool = False
    minimum_die: bool
    reroll_initiative: bool
    count_actions: bool
    open_table: bool
    pictures: bool
    pings: bool = Field(True, exclude_if=lambda pings: pings)
    remind: int = Field(0, exclude_if=lambda hours: not hours)


class _Map(_Model):
    name: str
    rows: list[str] = Field(validation_alias=AliasPath("board", "rows"))


class _Objective(_Model):
    name: str
    needs: int
    below: int | None
    progress: int
    at: _Square | None = _if_any()


class _Weapon(_Extensible):
    name: str
    attacks: int | None = None
    damage: int | None = None
    reload: int | None = None
    kind: str | None
    bonus: int = 0
    ranges: list[int] = _if_any()


class _Loss(_Model):
    box: int
    stat: str
    amount: int


class _Track(_Model):
    boxes: int
    losses: list[_Loss]


class _Condition(_Model):
    name: str
    rounds: int | None
    waits: bool
    lasting: bool = Field(False, exclude_if=lambda lasting: not lasting)


class _LastAttack(_Model):
    target: int
    weapon: str
    range: str | None
    cover: bool


class Combatant(_Extensible):
    name: str
    armor: int | None = None
    hp: int | None = None
    move: int | None = None
    weapons: list[_Weapon]
    mount: str | None
    mount_melee: int | None = None
    mount_move: int | None = _if_any()
    track: _Track | None
    ballistic: int | None = None
    toughness: int | None = None
    defence: int | None = None
    ai: bool
    program: str | None
    group: str | None
    side: str | None
    hidden: bool
    notes: str | None = _if_any()
    id: int
    entry: int
    wounds: int
    marks: int
    dismounted: bool
    empty: list[str]
    spent: list[str]
    flags: dict[str, int]
    contacts: list[int]
    conditions: list[_Condition]
    last: _LastAttack | None
    last_melee: str | None
    at: _Square | None = _if_any()
    veil: str | None


class _CastMember(Combatant):
    left: bool


class _Tally(_Model):
    id: int
    name: str
    attacks: int
    dealt: int
    taken: int
    criticals: int
    reloads: int
    luck: float | None
    down: bool


class _Who(_Model):
    id: int
    name: str
    hidden: bool


class _Health(_Model):
    hp: int | None
    wounds: int
    track: _Track | None
    marks: int
    down: bool
    veil: str | None


class _Harm(_Model):
    who: _Who
    before: _Health
    after: _Health


class _Standing(_Model):
    who: _Who
    health: _Health


class _Die(_Model):
    face: int
    mark: str
    one: bool
    was: int | None = _if_any()
    added: bool = Field(False, exclude_if=lambda added: not added)


class _Throw(_Model):
    label: str
    sides: int
    dice: list[_Die]
    made_of: str
    needs: str
    by_target: bool
    table: bool


class _Result(_Model):
    throws: list[_Throw]
    headline: str
    damage: int
    hits: int
    criticals: int | None
    saves: int
    sums: str
    emptied: bool
    notes: list[str]
    self_damage: int = Field(0, exclude_if=lambda amount: not amount)
    gives: list[str] = _if_any()


class _OrderSlot(_Model):
    name: str
    rolls: list[int]
    phase: str
    surprise: bool


class Event(_Model):
    """The keys of every event. A subclass adds those of the `kinds` that it names."""

    kind: str
    text: str = ""

    def __init_subclass__(cls, kinds: list[str]) -> None:
        _EVENTS.update(dict.fromkeys(kinds, cls))


class _Attacked(Event, kinds=["attacked"]):
    attacker: _Who
    target: _Who
    weapon: str
    title: str
    result: _Result
    expected: float | None
    harm: _Harm | None
    self_harm: _Harm | None = _if_any()
    range: str | None
    cover: bool
    charge: bool
    snap: bool
    inches: int | None = _if_any()
    typed: list[str] = _if_any()
    again: bool = Field(False, exclude_if=lambda again: not again)


class _Face(_Model):
    value: int
    dropped: bool
    rolled: list[int] = _if_any()


class _Term(_Model):
    text: str
    faces: list[_Face]


class _Roll(_Model):
    reading: str
    terms: Annotated[list[_Term], BeforeValidator(lambda throws: list(throws[0].pools()))] = Field(
        validation_alias="throws"
    )


class _Harmed(Event, kinds=["harmed"]):
    harm: _Harm
    amount: int
    healed: bool
    roll: _Roll | None = _if_any()


class _Reloaded(Event, kinds=["reloaded"]):
    who: _Who
    weapon: str


class _Acted(Event, kinds=["acted"]):
    who: _Who
    deed: str = Field(validation_alias="action")
    verb: str
    effect: str
    detail: str
    throw: _Throw | None
    objective: _Objective | None


class _Disengaged(Event, kinds=["disengaged"]):
    who: _Who
    enemies: list[str]


class _Moved(Event, kinds=["moved"]):
    who: _Who
    deed: str = Field(validation_alias="action")
    verb: str
    effect: str
    path: list[_Square]
    inches: Annotated[float, BeforeValidator(lambda halves: halves / 2)] = Field(
        validation_alias="cost"
    )
    charged: list[_Who]


class _Spot(_Model):
    who: _Who
    at: _Square


class _Placed(Event, kinds=["placed"]):
    by_hand: bool
    spots: list[_Spot]


class _MapChanged(Event, kinds=["map"]):
    map: _Map | None
    painted: str | None
    squares: list[_Square]


class _Written(Event, kinds=["written"]):
    how: str
    combatants: list[Combatant]


class _Left(Event, kinds=["left"]):
    who: list[_Who]


class _Ordered(Event, kinds=["ordered"]):
    how: str
    places: list[_OrderSlot]
    table: bool


class _TurnPassed(Event, kinds=["turn"]):
    round: int
    name: str
    phase: str
    new_round: bool


class _ConditionChanged(Event, kinds=["condition"]):
    names: list[str]
    condition: _Condition
    added: bool


class _ObjectiveChanged(Event, kinds=["objective"]):
    how: str
    objective: _Objective


class _Started(Event, kinds=["started"]):
    game: str
    name: str | None


class _RulesSet(Event, kinds=["rules"]):
    rules: _Rules
    changed: list[str]


class _Outcome(Event, kinds=["decided", "ended"]):
    outcome: str


class _Rewound(Event, kinds=["rewound"]):
    change: int
    gist: str
    redo: bool
    standings: list[_Standing]


class _Fixed(Event, kinds=["fixed"]):
    change: int
    gist: str
    late: bool = Field(False, exclude_if=lambda late: not late)


class _Forced(Event, kinds=["forced"]):
    despite: str


class _Noted(Event, kinds=["noted"]):
    secret: _Who | None


class Entry(_Model):
    number: int
    round: int
    at: str
    marks: list[str]
    events: list[SerializeAsAny[Event]]


class Document(_Model):
    format: Literal["trailboss-battle-report"] = "trailboss-battle-report"
    # Raise this only if a key goes or changes its meaning, not for a new key.
    version: Literal[1] = 1
    game: _Game
    name: str | None
    outcome: str
    winner: str | None = _if_any()
    over: bool
    rounds: int
    rules: _Rules
    map: _Map | None = _if_any()
    objectives: list[_Objective]
    tallies: list[_Tally]
    combatants: list[_CastMember]
    log: list[Entry]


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
            dict(Combatant.model_validate(c), left=id_ not in fight.combatants)
            for id_, c in story.cast.items()
        ],
        "log": [_entry(story, item) for item in sorted(items, key=lambda i: i.entry.number)],
    }
    return Document.model_validate(document).model_dump_json() + "\n"


def _entry(story: Story, item: Item) -> Entry:
    entry = item.entry
    table = any(throw.table for told in story.passages[entry.number] for throw in told.throws)
    return Entry(
        number=entry.number,
        round=entry.round,
        at=datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds"),
        marks=[*item.marks, "table dice"] if table else item.marks,
        events=[_event(event) for event in entry.events],
    )


def _event(event: ev.Event) -> Event:
    written = _EVENTS.get(event.kind, Event).model_validate(event)
    written.text = str(event)
    return written
