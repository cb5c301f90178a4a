"""The order of play: rolling it, breaking ties, and slotting in late arrivals."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.encounter.events import OrderSlot
from bot.encounter.scene import Scene
from bot.encounter.state import Entry, Fight


def entries(scene: Scene) -> list[Entry]:
    """One for each combatant or group, unrolled, in the order of joining."""
    phases = {c.entry: scene.game.phase(c) for c in scene.fight.combatants.values()}
    return [Entry(id_, phase=phase) for id_, phase in phases.items()]


def rolled(scene: Scene, new: Sequence[Entry], table: Sequence[int] | None = None) -> list[Entry]:
    if scene.game.phases:
        return list(new)
    faces = table or scene.roll("initiative", len(new), scene.game.die)
    return [replace(entry, rolls=(face,)) for entry, face in zip(new, faces, strict=True)]


def arrange(scene: Scene, order: Sequence[Entry]) -> None:
    """Sort these into the fight's order. Those already in one keep their places."""
    if phases := scene.game.phases:
        order = sorted(order, key=lambda entry: phases.index(entry.phase))
    else:
        order = _untied(scene, order)
    scene.update(replace(scene.fight, order=tuple(order)))


def places(fight: Fight, only: Sequence[int] | None = None) -> tuple[OrderSlot, ...]:
    return tuple(
        OrderSlot(fight.entry_name(entry.id), entry.rolls, entry.phase, entry.id == fight.surprise)
        for entry in fight.order
        if only is None or entry.id in only
    )


def _untied(scene: Scene, order: Sequence[Entry]) -> list[Entry]:
    """Highest first. Those who tie roll again, until no one's rolls begin another's."""
    while True:
        order = sorted(order, key=lambda entry: entry.rolls, reverse=True)
        tied = {
            low.rolls for high, low in pairwise(order) if high.rolls[: len(low.rolls)] == low.rolls
        }
        if not tied:
            return order
        order = [
            replace(entry, rolls=entry.rolls + scene.roll("ties", 1, scene.game.die))
            if entry.rolls in tied
            else entry
            for entry in order
        ]
