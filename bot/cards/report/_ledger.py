"""Which log entries still count, and the round that each is listed under."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.encounter import events as ev

Fate = Literal["undone", "fixed"]


@dataclass(frozen=True, slots=True)
class Item:
    entry: ev.LogEntry
    fate: Fate | None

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
        return (event for item in self.items if not item.fate for event in item.entry.events)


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
        over = bool(rounds and rounds[-1].number and not aside and _begins_order(entry))
        if not rounds or over or (not aside and _round_of(entry) != rounds[-1].number):
            rounds.append(Round(0 if aside else _round_of(entry), [], over))
        rounds[-1].items.append(Item(entry, fate))
    return rounds


def standing(rounds: Iterable[Round]) -> Iterator[ev.Event]:
    """The events that count: neither undone nor replaced by a Fix."""
    return (event for round_ in rounds for event in round_.standing())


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


def _round_of(entry: ev.LogEntry) -> int:
    """A run of the AIs may go on into the next round. It is listed where its first deed falls."""
    first, *rest = entry.events
    if not isinstance(first, ev.ProgramsRan):
        return entry.round
    turned = (
        at for at, event in enumerate(rest) if isinstance(event, ev.TurnPassed) and event.new_round
    )
    before = rest[: next(turned, 0)]
    deeds = ev.Attacked | ev.Moved | ev.Acted | ev.Reloaded | ev.Passed
    return entry.round - any(isinstance(event, deeds) for event in before)


def _begins_order(entry: ev.LogEntry) -> bool:
    return any(isinstance(event, ev.Ordered) and event.how == "rolled" for event in entry.events)
