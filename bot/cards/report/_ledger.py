"""Which entries of the log still stand, and the round that each is told under."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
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

    @property
    def name(self) -> str:
        return f"Round {self.number}" if self.number else "Set-up"

    def standing(self) -> Iterator[ev.Event]:
        return (event for item in self.items if not item.fate for event in item.entry.events)


def rounds_of(log: Sequence[ev.LogEntry]) -> list[Round]:
    """A number can come twice, if the order was started over."""
    fates = _fates(log)
    rounds: list[Round] = []
    for entry in log:
        fate = fates.get(entry.number)
        # A round that was begun and taken back gets no heading, nor does the way back from it.
        aside = fate == "undone" or any(isinstance(event, ev.Rewound) for event in entry.events)
        if not rounds or (not aside and entry.round != rounds[-1].number):
            rounds.append(Round(0 if aside else entry.round, []))
        rounds[-1].items.append(Item(entry, fate))
    return rounds


def standing(rounds: Iterable[Round]) -> Iterator[ev.Event]:
    """The events that count: neither undone nor replaced by a Fix."""
    return (event for round_ in rounds for event in round_.standing())


def _fates(log: Sequence[ev.LogEntry]) -> dict[int, Fate]:
    undone: set[int] = set()
    replaces: dict[int, int] = {}
    for entry in log:
        for event in entry.events:
            match event:
                case ev.Rewound(redo=True):
                    undone.discard(event.change)
                case ev.Rewound():
                    undone.add(event.change)
                case ev.Fixed():
                    replaces[entry.number] = event.change
    fates: dict[int, Fate] = {old: "fixed" for new, old in replaces.items() if new not in undone}
    return fates | dict.fromkeys(undone, "undone")
