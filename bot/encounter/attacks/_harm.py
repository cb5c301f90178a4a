"""Where damage and healing land."""

from dataclasses import replace

from bot.encounter.events import Harm
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant


def harm(scene: Scene, target: Combatant, amount: int, *, on_track: bool) -> Harm:
    """Deal damage or, with a negative amount, heal. What doesn't fit is lost."""
    if on_track and target.track:
        after = replace(target, marks=_moved(target.marks, amount, target.track.boxes))
    else:
        after = replace(target, wounds=_moved(target.wounds, amount, target.hp))
    if target.id:
        scene.put(after)
    return Harm(target.who, target.health, after.health)


def _moved(taken: int, amount: int, most: int | None) -> int:
    if most is None:
        return max(0, taken + amount)
    return max(0, min(most, min(taken, most) + amount))
