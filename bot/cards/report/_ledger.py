"""The log as the report tells it: what may be shown, what still counts, and under which round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.fight import events as ev
from bot.fight.queries.view import View, view_of
from bot.fight.state import Combatant, Fight
from bot.notation.names import fold, unnumbered

Fate = Literal["undone", "fixed"]
ActionEvent = ev.ActionEvent | ev.Passed
_READER = 1  # no user's id


@dataclass(frozen=True, slots=True)
class Item:
    """An entry, or as much of it as fell in one round."""

    entry: ev.LogEntry
    fate: Fate | None
    start: int = 0
    stop: int | None = None

    @property
    def events(self) -> tuple[ev.Event, ...]:
        return self.entry.events[self.start : self.stop]

    @property
    def marks(self) -> list[str]:
        forced = any(isinstance(event, ev.Forced) for event in self.entry.events)
        return [mark for mark in (self.fate, "forced" if forced else None) if mark]


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    items: list[Item]
    started_over: bool = False

    @property
    def name(self) -> str:
        name = f"Round {self.number}" if self.number else "Set-up"
        return f"{name}, started over" if self.started_over else name

    def standing(self) -> Iterator[ev.Event]:
        """The events that count: neither undone nor replaced by a Fix."""
        return (event for item in self.items if not item.fate for event in item.events)


def numbered_from_one(log: Sequence[ev.LogEntry]) -> list[ev.LogEntry]:
    """Renumber the log, whose own numbers continue from the channel's earlier fights."""

    def renumbered(event: ev.Event) -> ev.Event:
        if isinstance(event, ev.Rewound | ev.Fixed):
            return replace(event, change=event.change - earlier)
        return event

    earlier = log[0].number - 1 if log else 0
    return [
        replace(entry, number=entry.number - earlier, events=tuple(map(renumbered, entry.events)))
        for entry in log
    ]


def rounds_of(log: Sequence[ev.LogEntry]) -> list[Round]:
    """The log by round. A round's number can come twice, if the order was started over."""
    fates = _fates(log)
    rounds: list[Round] = []
    for entry in log:
        fate = fates.get(entry.number)
        if isinstance(fixed := entry.events[0], ev.Fixed) and fixed.late:
            _put_beside(rounds, fixed.change, Item(entry, fate))
            continue
        # A round that was begun and then undone gets no heading, nor does the round returned to.
        aside = fate == "undone" or any(isinstance(event, ev.Rewound) for event in entry.events)
        begins = any(isinstance(e, ev.Ordered) and e.how == "rolled" for e in entry.events)
        over = bool(rounds and rounds[-1].number and begins and not aside)
        whole = Item(entry, fate)
        for number, item in [(0, whole)] if aside else _by_round(whole):
            if not rounds or over or (not aside and number != rounds[-1].number):
                rounds.append(Round(number, [], over))
            rounds[-1].items.append(item)
    return rounds


def undone_by(log: Sequence[ev.LogEntry]) -> dict[int, int]:
    """For each entry that is undone, the number of the entry that undid it."""
    undone: dict[int, int] = {}
    for entry in log:
        for event in entry.events:
            match event:
                case ev.Rewound(redo=True):
                    undone.pop(event.change, None)
                case ev.Rewound():
                    undone[event.change] = entry.number
    return undone


def _fates(log: Sequence[ev.LogEntry]) -> dict[int, Fate]:
    undone = undone_by(log)
    events = (event for entry in log if entry.number not in undone for event in entry.events)
    fates: dict[int, Fate] = {e.change: "fixed" for e in events if isinstance(e, ev.Fixed)}
    return fates | dict.fromkeys(undone, "undone")


def _put_beside(rounds: list[Round], number: int, item: Item) -> None:
    """A late Fix is listed where its attack was, since it happened before what came between."""
    for round_ in rounds:
        for index, other in enumerate(round_.items):
            if other.entry.number == number:
                round_.items.insert(index + 1, item)
                return


def _by_round(item: Item) -> list[tuple[int, Item]]:
    """A run of the AIs may go on into the next round. It is cut where that round opens."""
    number, events = item.entry.round, item.events
    cut = next((at for at, event in enumerate(events) if _opens_round(event)), 0)
    if any(isinstance(event, ActionEvent) for event in events[:cut]):
        return [(number - 1, replace(item, stop=cut)), (number, replace(item, start=cut))]
    return [(number, item)]


def _opens_round(event: ev.Event) -> bool:
    match event:
        case ev.TurnPassed(new_round=True) | ev.Ordered(how="rerolled"):
            return True
    return False


def safe_log(view: View) -> Iterator[ev.LogEntry]:
    """The log, with a combatant hidden for as long as a sheet that was undone was in force,
    since it may have been made public by mistake.

    A removed combatant is hidden throughout, if another of the same name is hidden.
    """
    present, undone = view.fight.combatants, undone_by(view.log)
    sheets = {c.id: c for entry in view.log for c in _sheets(entry, learned=True)} | present
    hidden = {_name(c) for c in sheets.values() if c.veil}
    removed = [
        c for c in sheets.values() if c.id not in present and not c.veil and _name(c) in hidden
    ]
    # The log is filtered again below. `_READER` owns the rest, so nothing is hidden twice.
    rest = {id_: replace(c, owner=_READER) for id_, c in sheets.items()}
    mistakes: list[tuple[Combatant, int]] = []  # each with the entry that undoes it
    for entry in view.log:
        if until := undone.get(entry.number):
            # Stats typed with an attack are its arithmetic, which stays if nothing is hidden.
            mistakes += [(c, until) for c in _sheets(entry, learned=bool(hidden)) if not c.veil]
        mistakes = [(c, until) for c, until in mistakes if entry.number < until]
        if secret := [*removed, *(c for c, _ in mistakes)]:
            cast = rest | {c.id: replace(c, hidden=True, owner=None) for c in secret}
            fight = Fight(game=view.fight.game, combatants=cast)
            entry = replace(entry, events=view_of(fight, _READER, entry.events).events)
        yield entry


def _sheets(entry: ev.LogEntry, *, learned: bool) -> Iterator[Combatant]:
    for event in entry.events:
        if isinstance(event, ev.SheetsChanged) and (learned or event.how != "learned"):
            yield from event.combatants


def _name(combatant: Combatant) -> str:
    return fold(unnumbered(combatant.name)[0])
