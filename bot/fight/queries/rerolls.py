"""Marking dice that are rolled in place of ones that an undo took back."""

from collections.abc import Sequence, Set
from dataclasses import replace

from bot.fight import events as ev

ROLLED_AGAIN = "Rolled again after an undo"


def rolls_in(events: Sequence[ev.Event], round_: int) -> set[str]:
    """What a change rolled dice for. A Fix keeps the dice that its attack had."""
    fixed = isinstance(events[0], ev.Fixed)
    return set() if fixed else {roll for event in events if (roll := _roll(event, round_))}


def marked(events: Sequence[ev.Event], round_: int, undone: Set[str]) -> list[ev.Event]:
    """The events, saying which of their rolls are among the `undone`."""
    again = [event for event in events if _roll(event, round_) in undone]
    shown = [
        replace(e, again=True) if isinstance(e, ev.Attacked) and e in again else e for e in events
    ]
    others = any(not isinstance(event, ev.Attacked) for event in again)
    return [*shown, *[ev.Noted(text=f"{ROLLED_AGAIN}.")] * others]


def _roll(event: ev.Event, round_: int) -> str | None:
    match event:
        case ev.Attacked() if event.attacker.id:
            return f"undone:{round_}:attack:{event.attacker.id}"
        case ev.Acted() if event.throw:
            return f"undone:{round_}:objective:{event.who.id}"
        case ev.Harmed() if event.roll:
            return f"undone:{round_}:amount:{event.harm.who.id}"
        case ev.Ordered(how="rolled" | "rerolled" | "late") if any(p.rolls for p in event.places):
            return f"undone:{round_}:order"
    return None
