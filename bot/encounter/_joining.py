"""Bringing combatants into a fight: their names, numbers and groups."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot import limits
from bot.encounter import turns
from bot.encounter._rights import must_see
from bot.encounter.events import Written
from bot.encounter.scene import Scene
from bot.encounter.sheets import stats_of
from bot.encounter.state import Combatant, Sheet
from bot.errors import UserError
from bot.notation.names import exact, fold, next_numbers, unnumbered


def pack(scene: Scene, name: str) -> list[Combatant]:
    """Those numbered under this name, as `Ripper 1` to `Ripper 4` are under `Ripper`."""
    split = ((c, *unnumbered(c.name)) for c in scene.fight.combatants.values())
    return [c for c, base, number in split if number and c.group and fold(base) == fold(name)]


def enlist(
    scene: Scene, sheet: Sheet, count: int | None, owner: int | None, *, numbered: bool = False
) -> list[Combatant]:
    """Add one combatant, or a numbered pack. More of a pack goes on from its last number."""
    cast = scene.fight.combatants.values()
    if len(cast) + (count or 1) > limits.COMBATANTS:
        raise UserError(
            f"A fight holds {limits.COMBATANTS} combatants, and this one has {len(cast)}.",
            "/combatant remove combatant:Ripper 1",
        )
    taken = [c.name for c in cast]
    names, group = [sheet.name], sheet.group
    if (others := pack(scene, sheet.name)) or (count or 1) > 1 or numbered:
        base = unnumbered(others[0].name)[0] if others else sheet.name
        names = next_numbers(base, taken, count or 1)
        group = group or (others[-1].group if others else sheet.name)
    else:
        must_be_free(sheet.name, taken)
    joined = []
    for name in names:
        stats = stats_of(replace(sheet, name=name, group=group))
        combatant = Combatant(**stats, id=scene.new_id(), owner=owner)
        joined.append(seated(scene, combatant, combatant.id))
        scene.put(joined[-1])
    return joined


def must_be_free(name: str, taken: Iterable[str]) -> None:
    if clash := next((other for other in taken if fold(other) == fold(name)), None):
        raise UserError(
            f"{clash} is already in the fight. Pick another name, or edit that one.",
            f"/combatant edit combatant:{clash} hp:10",
        )


def seated(scene: Scene, combatant: Combatant, alone: int) -> Combatant:
    """In its group's place in the order if it has one, else in the entry `alone`."""
    others = [c for c in scene.fight.combatants.values() if c.id != combatant.id and c.group]
    group = combatant.group and exact(combatant.group, (c.group or "" for c in others))
    phase = scene.game.phase(combatant)
    mates = [c for c in others if c.group == group]
    # Or an edit of the whole group would write the hidden numbers on the newcomer's sheet.
    if not any(c.entry == combatant.entry for c in mates):
        for mate in mates:
            must_see(scene, mate, "add to its group")
    entry = next((c.entry for c in mates if scene.game.phase(c) == phase), alone)
    return replace(combatant, group=group or combatant.group, entry=entry)


def welcome(scene: Scene, joined: Sequence[Combatant]) -> None:
    scene.tell(Written(how="joined", combatants=tuple(joined)))
    turns.keep_order(scene)
