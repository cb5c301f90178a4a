"""The record of what happened. Cards, the log and reports are all drawn from these.

They are stored as JSON and never recomputed. Each prints as one plain line that holds no stat,
so the line is safe to show to anyone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, dataclass_transform

from bot.fight.state import Claim, Combatant, Condition, Health, HouseRules, Map, Objective, Who
from bot.notation.names import listed, plural, possessive, spanned
from bot.rules.board import Range, Square
from bot.rules.expression import Roll

Mark = Literal["plain", "miss", "hit", "critical", "save"]


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    mark: Mark
    one: bool = False  # a fumble
    was: int | None = None  # its first face, if it was rolled again
    added: bool = False  # by a die that exploded


@dataclass(frozen=True, slots=True, kw_only=True)
class Throw:
    """One pool as it fell, with its arithmetic in the game's words."""

    label: str
    sides: int
    dice: tuple[Die, ...]
    made_of: str = ""
    needs: str = ""
    by_target: bool = False
    follows: bool = False  # another of the same attack came before it
    named: bool = False  # it needs its label even if it is the first
    table: bool = False

    @property
    def arithmetic(self) -> str:
        return " · ".join(filter(None, (self.made_of, self.needs)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """What a game made of an attack."""

    throws: tuple[Throw, ...]
    headline: str
    damage: int
    hits: int
    criticals: int | None = 0
    saves: int = 0
    sums: str = ""
    emptied: bool = False
    notes: tuple[str, ...] = ()
    self_damage: int = 0
    gives: tuple[str, ...] = ()  # the keys of conditions, for the target


@dataclass(frozen=True, slots=True)
class Harm:
    who: Who
    before: Health
    after: Health


@dataclass(frozen=True, slots=True)
class Standing:
    who: Who
    health: Health


@dataclass(frozen=True, slots=True)
class OrderSlot:
    name: str
    rolls: tuple[int, ...]
    phase: str = ""
    surprise: bool = False


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, kw_only=True)
class _Event:
    """A frozen dataclass, which is stored by its `kind`."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Attacked(_Event):
    kind: Literal["attacked"] = "attacked"
    attacker: Who
    target: Who
    weapon: str
    title: str
    result: Result
    expected: float | None  # the mean damage, for luck
    harm: Harm | None
    self_harm: Harm | None = None
    effects: tuple[str, ...] = ()  # in words: the conditions given, and the attacker's own damage
    meanings: tuple[str, ...] = ()  # what each of those conditions does
    reloads: bool = True  # its game has reloading, so a fumble may empty a gun
    range: Range | None = None
    cover: bool = False
    charge: bool = False
    snap: bool = False
    aim: bool = False  # it aimed on the way
    bonus: int = 0
    modifiers: tuple[str, ...] = ()  # the keys of the game's own
    inches: int | None = None  # on a map
    line: tuple[Square, ...] = ()  # the attacker's square and the target's
    melee: bool = False
    again: bool = False  # its attacker's last attack was undone, and this has new dice
    typed: tuple[str, ...] = ()  # which of range, cover and charge were given, and not measured

    @property
    def harms(self) -> tuple[Harm, ...]:
        return tuple(filter(None, (self.harm, self.self_harm)))

    def __str__(self) -> str:
        return " · ".join([f"{self.title}: {self.result.headline}", *self.effects])


class Harmed(_Event):
    kind: Literal["harmed"] = "harmed"
    harm: Harm
    amount: int
    healed: bool
    roll: Roll | None = None  # what gave the amount, on the first of several targets

    @property
    def harms(self) -> tuple[Harm, ...]:
        return (self.harm,)

    @property
    def change(self) -> int | None:
        """How much of the amount took effect. None where that would give away a hidden number."""
        before, after = self.harm.before, self.harm.after
        if self.harm.who.hidden or after.veil:
            return None
        return abs(after.taken - before.taken)

    def __str__(self) -> str:
        name, change = self.harm.who.name, self.change
        if change is None:
            what = "is given {} of healing" if self.healed else "is dealt {} damage"
            return f"{name} {what.format(self.amount)}"
        if self.healed:
            return f"{name} is healed for {change}" if change else f"{name} is not healed"
        return f"{name} takes {change or 'no'} damage"


class Reloaded(_Event):
    kind: Literal["reloaded"] = "reloaded"
    who: Who
    weapon: str

    def __str__(self) -> str:
        return f"{self.who.name} reloads {self.weapon}"


class Acted(_Event):
    """`detail` may hold a stat, such as the distance moved."""

    kind: Literal["acted"] = "acted"
    who: Who
    action: str
    verb: str
    effect: str = ""
    detail: str = ""
    throw: Throw | None = None
    objective: Objective | None = None

    def __str__(self) -> str:
        return f"{self.who.name} {self.verb}"


class Disengaged(_Event):
    kind: Literal["disengaged"] = "disengaged"
    who: Who
    enemies: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.who.name} disengages from {listed(self.enemies)}"


class Moved(_Event):
    """A mover that Snap Attacks have stopped has a path of one square."""

    kind: Literal["moved"] = "moved"
    who: Who
    action: str
    verb: str
    effect: str = ""
    path: tuple[Square, ...]
    cost: int  # in half inches
    charged: tuple[Who, ...] = ()

    def __str__(self) -> str:
        if len(self.path) == 1:
            return f"{self.who.name} is stopped at {self.path[0]}"
        verb = (
            f"charges {listed([who.name for who in self.charged])}:" if self.charged else self.verb
        )
        return f"{self.who.name} {verb} {self.path[0]} → {self.path[-1]}"


@dataclass(frozen=True, slots=True)
class Spot:
    who: Who
    at: Square


class Placed(_Event):
    """By hand, or by the bot for newcomers and for one that was healed under another."""

    kind: Literal["placed"] = "placed"
    by_hand: bool = False
    spots: tuple[Spot, ...]

    def __str__(self) -> str:
        return f"Placed: {listed([f'{spot.who.name} at {spot.at}' for spot in self.spots])}"


class MapChanged(_Event):
    """`map` is None if it was removed. `painted` is the kind of terrain, if only that changed."""

    kind: Literal["map"] = "map"
    map: Map | None
    painted: str | None = None
    squares: tuple[Square, ...] = ()

    def __str__(self) -> str:
        if self.map is None:
            return "The map is removed"
        if self.painted:
            return f"Now {self.painted}: {listed([str(square) for square in self.squares])}"
        return f"Map: {self.map.name}, {self.map.board.width}×{self.map.board.height}"


class ProgramsRan(_Event):
    """Leads the events of a run of the AIs. `passed_over` lost their main action to it."""

    kind: Literal["programs"] = "programs"
    passed_over: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "The AIs act"


class Passed(_Event):
    """A program found nothing to do or, if `refused`, asked for something against the rules."""

    kind: Literal["passed"] = "passed"
    who: Who
    refused: bool = False

    def __str__(self) -> str:
        why = "can do no more" if self.refused else "has nothing to do"
        return f"{self.who.name} {why}, and passes"


class Taken(_Event):
    """A player takes some of a mission's combatants."""

    kind: Literal["taken"] = "taken"
    who: tuple[Who, ...]

    def __str__(self) -> str:
        return f"A player takes {spanned([who.name for who in self.who])}"


@dataclass(frozen=True, slots=True)
class Difference:
    """What an edit changed on these sheets, such as `HP 10 → 30`."""

    who: tuple[Who, ...]
    text: str


class SheetsChanged(_Event):
    """Sheets that joined, were edited, or gained stats on the way."""

    kind: Literal["written"] = "written"
    how: Literal["joined", "edited", "learned"]
    combatants: tuple[Combatant, ...]
    differences: tuple[Difference, ...] = ()
    briefs: bool = False  # a mission's forces were changed on its briefing, which is shown again
    entrance: Literal["", "arrival", "ambush"] = ""  # of reserves that have come on

    def __str__(self) -> str:
        names = spanned([c.name for c in self.combatants])
        if self.entrance:
            ending = "" if self.combatants[1:] else "s"
            squares = listed([str(c.at) for c in self.combatants if c.at])
            where = f" at {squares}" if squares else ""
            if self.entrance == "ambush":
                return f"Ambush! {names} break{ending} cover{where}"
            return f"{names} arrive{ending}{where}"
        if self.how == "joined":
            return f"{names} {'joins' if len(self.combatants) == 1 else 'join'} the fight"
        return f"{'Edited' if self.how == 'edited' else 'New stats for'} {names}"


class Left(_Event):
    kind: Literal["left"] = "left"
    who: tuple[Who, ...]
    conceded: bool = False

    def __str__(self) -> str:
        ending = "s" if len(self.who) == 1 else ""
        verb = f"concede{ending} and leave{ending}" if self.conceded else f"leave{ending}"
        return f"{spanned([who.name for who in self.who])} {verb} the fight"


class Ordered(_Event):
    """The whole order, or only the places that arrived late or were set by hand."""

    kind: Literal["ordered"] = "ordered"
    how: Literal["rolled", "rerolled", "late", "set"]
    places: tuple[OrderSlot, ...]
    table: bool = False

    def __str__(self) -> str:
        if self.how in ("late", "set"):
            return f"A place in the order for {listed([place.name for place in self.places])}"
        return "Initiative" if any(place.rolls for place in self.places) else "The order of play"


class TurnPassed(_Event):
    kind: Literal["turn"] = "turn"
    round: int
    name: str
    phase: str = ""
    new_round: bool = False
    passed_over: tuple[str, ...] = ()  # those who lost their main action by it

    def __str__(self) -> str:
        parts = (f"Round {self.round}", self.phase, f"{possessive(self.name)} turn")
        return " · ".join(filter(None, parts))


class ConditionChanged(_Event):
    kind: Literal["condition"] = "condition"
    names: tuple[str, ...]
    condition: Condition
    added: bool

    def __str__(self) -> str:
        if self.condition.lasting:
            has, name = "has" if len(self.names) == 1 else "have", self.condition.name
            said = f"{has} a lasting condition: {name}" if self.added else f"no longer {has} {name}"
            return f"{spanned(self.names)} {said}"
        verb = "is" if len(self.names) == 1 else "are"
        state = self.condition if self.added else f"no longer {self.condition.name}"
        return f"{spanned(self.names)} {verb} {state}"


class ObjectiveChanged(_Event):
    kind: Literal["objective"] = "objective"
    how: Literal["added", "set", "removed"]
    objective: Objective

    def __str__(self) -> str:
        return f"Objective {self.how}: {self.objective}"


class Started(_Event):
    kind: Literal["started"] = "started"
    game: str
    name: str | None = None
    gm: int | None = None

    def __str__(self) -> str:
        return f"{self.name or 'A new fight'} begins: {self.game}"


class RulesSet(_Event):
    kind: Literal["rules"] = "rules"
    rules: HouseRules
    changed: tuple[str, ...]

    def __str__(self) -> str:
        now = (f"{name} {self.setting(name)}" for name in self.changed)
        return f"House rules: {', '.join(now)}" if self.changed else "House rules"

    def setting(self, name: str) -> str:
        if name == "remind" and self.rules.remind:
            return f"after {plural(self.rules.remind, 'hour')}"
        return "on" if self.rules.value(name) else "off"


class GMNamed(_Event):
    kind: Literal["gm"] = "gm"
    gm: int | None

    def __str__(self) -> str:
        return "A new GM"


class Decided(_Event):
    kind: Literal["decided"] = "decided"
    outcome: str

    def __str__(self) -> str:
        return self.outcome


class Claimed(_Event):
    kind: Literal["claimed"] = "claimed"
    claim: Claim

    def __str__(self) -> str:
        return str(self.claim)


class Ended(_Event):
    kind: Literal["ended"] = "ended"
    outcome: str
    conceded: bool = False  # whoever ended it is the only one who lost by it

    def __str__(self) -> str:
        return "The fight is over"


ActionEvent = Attacked | Acted | Reloaded | Disengaged | Moved
# What a redo repeats of its change, so that its card can offer what the first card did.
Restorable = ActionEvent | ProgramsRan | Passed | Decided


class Rewound(_Event):
    """An undo or a redo of the change with this number in the log."""

    kind: Literal["rewound"] = "rewound"
    change: int
    gist: str
    redo: bool
    standings: tuple[Standing, ...] = ()
    restored: tuple[Restorable, ...] = ()
    fixable: int | None = None  # after a Fix is undone, the revision at which its attack stands

    def __str__(self) -> str:
        return f"{'Redone' if self.redo else 'Undone'}: {self.gist}"


class Fixed(_Event):
    """The attack that follows stands in place of the change with this number."""

    kind: Literal["fixed"] = "fixed"
    change: int
    gist: str
    spared: int = 0  # the first target, if the attack now has another
    late: bool = False  # other changes came between, and what follows happened before them

    def __str__(self) -> str:
        return f"Fixed. It was: {self.gist}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """An attack's settings as they should have been. Target 0 keeps a stat line."""

    target: int
    range: Range | None
    cover: bool
    charge: bool
    modifiers: tuple[str, ...] = ()  # the game's own


class FixAsked(_Event):
    """The target's owner asks for a Fix of the change with this number in the log."""

    kind: Literal["asked"] = "asked"
    change: int
    token: int  # the revision on the attack's card
    gist: str
    attacker: Who
    target: Who
    correction: Correction
    wanted: str  # the correction in words

    def __str__(self) -> str:
        return f"{self.target.name} asks for a Fix: {self.wanted}"


class Forced(_Event):
    kind: Literal["forced"] = "forced"
    despite: str

    def __str__(self) -> str:
        return f"forced: {self.despite}"


class Noted(_Event):
    """A remark. One with a `secret` is only for those who may see that combatant's numbers."""

    kind: Literal["noted"] = "noted"
    text: str
    secret: Who | None = None

    def __str__(self) -> str:
        return self.text


class GunsListed(_Event):
    """The answer to `/reload` when there is nothing to reload."""

    kind: Literal["guns"] = "guns"
    guns: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        return "Nothing to reload"


class Rolled(_Event):
    kind: Literal["rolled"] = "rolled"
    roll: Roll
    hidden: bool = False
    revealed: bool = False

    def __str__(self) -> str:
        return "A roll"


# These hold no combatant's numbers, so anyone may see them whole. A view filters the others.
Public = (
    Reloaded
    | Disengaged
    | Moved
    | ProgramsRan
    | Passed
    | Taken
    | Placed
    | MapChanged
    | Left
    | Ordered
    | TurnPassed
    | ConditionChanged
    | ObjectiveChanged
    | Started
    | RulesSet
    | GMNamed
    | Decided
    | Claimed
    | Ended
    | Fixed
    | FixAsked
    | Forced
    | GunsListed
    | Rolled
)
Event = Attacked | Harmed | Acted | SheetsChanged | Rewound | Noted | Public


def lead(events: Sequence[Event]) -> Event:
    """The event that a change is about, among those that came with it."""
    return min(events, key=_rank)


def doer(action: ActionEvent) -> Who:
    return action.attacker if isinstance(action, Attacked) else action.who


def harm_title(events: Sequence[Harmed]) -> str:
    """What one `/damage` or `/heal` did, to all its targets."""
    first, *others = events
    what = "of healing for" if first.healed else "damage to"
    names = spanned([event.harm.who.name for event in events])
    return f"{first.amount} {what} {names}" if others else str(first)


def gist(events: Sequence[Event]) -> str:
    """A change in one line."""
    leading = lead(events)
    if any(isinstance(event, Fixed) for event in events):
        return f"the Fix that gave: {leading}"
    if isinstance(leading, Harmed):
        return harm_title([event for event in events if isinstance(event, Harmed)])
    if isinstance(leading, TurnPassed) and leading.passed_over:
        return f"Passing over {spanned(leading.passed_over)}"
    return str(leading)


def is_late_fix(events: Sequence[Event]) -> bool:
    return isinstance(first := events[0], Fixed) and first.late


def news(events: Sequence[Event]) -> tuple[Event, ...]:
    """A late Fix repeats the move and the passing turn that came with its attack. Not these."""
    late = is_late_fix(events)
    return tuple(e for e in events if not late or isinstance(e, Fixed | Attacked | Noted))


def _rank(event: Event) -> int:
    match event:
        case Started() | Disengaged() | ProgramsRan():
            return 0
        case Ordered(how="rolled"):
            return 0
        case SheetsChanged(how="learned") | Noted() | Forced() | Fixed() | Decided():
            return 7
        case Ordered(how="late" | "rerolled") | ConditionChanged(added=False) | Placed():
            return 6
        case SheetsChanged(entrance="arrival" | "ambush"):
            return 6
        case TurnPassed():
            return 5
        case Acted():
            return 4
        case Attacked(snap=True):
            return 3
        case Moved():
            return 2
    return 1


@dataclass(frozen=True, slots=True)
class LogEntry:
    """One command's events. `round` is the round that it left the fight in."""

    number: int
    round: int
    at: float
    events: tuple[Event, ...]
