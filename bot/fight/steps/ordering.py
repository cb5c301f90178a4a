"""The order of play: its entries, their rolls, and how they are sorted."""

from collections.abc import Sequence
from itertools import count, pairwise

from bot.fight.copying import replace
from bot.fight.events import OrderSlot
from bot.fight.queries.sides import Sides
from bot.fight.state import Entry, Fight
from bot.fight.steps.change import Change

_NAMES = 2  # of its members, in the name of a side that has none


def entries(change: Change) -> list[Entry]:
    """One for each combatant or group, or else for each side: unrolled, in order of joining."""
    if change.game.alternates:
        return _sides(change.fight)
    phases = {c.entry: change.game.phase(c) for c in change.fight.combatants.values()}
    return [Entry(id_, phase=phase) for id_, phase in phases.items()]


def _sides(fight: Fight) -> list[Entry]:
    """Each has the id of the side in the order that has its name, or else most of its members.
    Their ids are below 0, where no combatant's entry is."""
    sides, found = Sides(fight), []
    for team in sides.teams():
        names = list(dict.fromkeys(c.group or c.name for c in team))
        name = " and ".join(names if len(names) <= _NAMES else [names[0], "company"])
        found.append(
            Entry(0, side=sides.name(team[0]) or name, inside=tuple(c.entry for c in team))
        )
    likeness = {
        (at, old.id): (new.side == old.side, len({*new.inside} & {*old.inside}))
        for at, new in enumerate(found)
        for old in fight.order
    }
    ids: dict[int, int] = {}
    for at, id_ in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if any(likeness[at, id_]) and at not in ids and id_ not in ids.values():
            ids[at] = id_
    unused = count(min((old.id for old in fight.order), default=0) - 1, -1)
    return [replace(new, id=ids.get(at) or next(unused)) for at, new in enumerate(found)]


def rolled(change: Change, new: Sequence[Entry], table: Sequence[int] | None = None) -> list[Entry]:
    if change.game.phases:
        return list(new)
    faces = table or change.roll("initiative", len(new), change.game.die)
    return [replace(entry, rolls=(face,)) for entry, face in zip(new, faces, strict=True)]


def arrange(change: Change, order: Sequence[Entry]) -> None:
    """Sort these into the fight's order. Those already in one keep their places."""
    if phases := change.game.phases:
        order = sorted(order, key=lambda entry: phases.index(entry.phase))
    else:
        order = _untied(change, order)
    change.update(replace(change.fight, order=tuple(order)))


def places(fight: Fight, only: Sequence[int] | None = None) -> tuple[OrderSlot, ...]:
    return tuple(
        OrderSlot(fight.entry_name(entry.id), entry.rolls, entry.phase, entry.id == fight.surprise)
        for entry in fight.order
        if only is None or entry.id in only
    )


def _untied(change: Change, order: Sequence[Entry]) -> list[Entry]:
    """Highest first. Those who tie roll again, until no one's rolls begin another's."""
    while True:
        order = sorted(order, key=lambda entry: entry.rolls, reverse=True)
        tied = {
            low.rolls for high, low in pairwise(order) if high.rolls[: len(low.rolls)] == low.rolls
        }
        if not tied:
            return order
        order = [
            replace(entry, rolls=entry.rolls + change.roll("ties", 1, change.game.die))
            if entry.rolls in tied
            else entry
            for entry in order
        ]
