"""Carrying out a move that has been allowed."""

from dataclasses import replace

from bot.encounter.attacks._snapping import snap_attacks
from bot.encounter.events import Moved
from bot.encounter.maps.field import MOVE, Field, moves_of
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant
from bot.encounter.turns._spending import spend
from bot.rules.paths import Way


def travel(scene: Scene, field: Field, mover: Combatant, way: Way, name: str) -> bool:
    """Gives whether it arrived. One that Snap Attacks down or unhorse stops where it is struck."""
    arrives, deed = True, moves_of(scene.game)[name]
    for stage, foes in field.snapping(mover, way):
        scene.put(replace(scene[mover.id], at=stage.square))
        snap_attacks(scene, scene[mover.id], foes)
        if (scene[mover.id].down, scene[mover.id].mounted) != (mover.down, mover.mounted):
            arrives, way = False, field.stop_by(mover, stage)._replace(direct=False)
            break
    now = field.after(replace(scene[mover.id], at=mover.at), way)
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
            cost=way.cost,
            charged=tuple(scene[id_].who for id_ in now.charged),
        )
    )
    if way.cost and not arrives:
        scene.note(f"{now.name} is stopped at {now.at}.")
    return arrives
