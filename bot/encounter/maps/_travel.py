"""Carrying out a move that has been allowed."""

from bot.encounter.attacks._snapping import snap_attacks
from bot.encounter.events import Moved
from bot.encounter.maps.field import MOVE, Field, moves_of
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant
from bot.encounter.turns._spending import spend
from bot.rules.paths import Way


def travel(scene: Scene, field: Field, mover: Combatant, way: Way, name: str) -> bool:
    """Gives whether it arrived. One that Snap Attacks down or unhorse stays where it was."""
    snap_attacks(scene, mover, field.snapping(mover, way))
    now, deed = scene[mover.id], moves_of(scene.game)[name]
    arrives = (now.down, now.mounted) == (mover.down, mover.mounted)
    now = field.after(now, way if arrives else Way(mover.square, 0, True, None))
    scene.put(now)
    if name != MOVE:
        spend(scene, now.id, name)
    scene.tell(
        Moved(
            who=now.who,
            deed=name,
            verb=deed.verb,
            effect=deed.effect,
            path=now.trail,
            cost=way.cost if arrives else 0,
            charged=tuple(scene[id_].who for id_ in now.charged),
        )
    )
    return arrives
