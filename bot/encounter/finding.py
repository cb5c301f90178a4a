"""From a typed name, or none at all, to the combatant that is meant."""

from collections.abc import Callable

from bot.encounter import turns
from bot.encounter._rights import is_gm, is_theirs, must_run
from bot.encounter.scene import Ref, Scene
from bot.encounter.state import Combatant, Fight, Objective, handle
from bot.errors import UserError
from bot.notation.names import exact, listed, pick


def find(fight: Fight, ref: Ref) -> Combatant:
    if isinstance(ref, int):
        if ref not in fight.combatants:
            raise UserError("That combatant has left the fight.", "/initiative show")
        return fight.combatants[ref]
    named = {c.name: c for c in fight.combatants.values()}
    riders = {c.mount: c.name for c in named.values() if c.mount and not c.hidden}
    if riders and not exact(ref, named) and (mount := exact(ref, riders)):
        raise UserError(
            f"{mount} is the mount of {riders[mount]}, and the two are one combatant.",
            f"/attack attacker:{riders[mount]} weapon:{mount} target:…",
            f"/damage target:{riders[mount]} amount:1 part:mount",
        )
    return named[pick(ref, list(named), "combatant", "/initiative show", "/combatant add name:…")]


def find_group(fight: Fight, ref: Ref) -> list[Combatant]:
    """One combatant or, for a group's name, all its members."""
    cast = fight.combatants.values()
    if isinstance(ref, str) and exact(ref, (c.name for c in cast)) is None:
        group = exact(ref, (c.group for c in cast if c.group))
        if group is not None:
            return [c for c in cast if c.group == group]
    return [find(fight, ref)]


def find_objective(fight: Fight, ref: Ref) -> Objective:
    named = {objective.name: objective for objective in fight.objectives}
    if isinstance(ref, str):
        return named[pick(ref, list(named), "objective", "/objective add name:Hack the terminal")]
    for name, objective in named.items():
        if handle(name) == ref:
            return objective
    raise UserError("That objective has been removed.", "/initiative show")


def likely_actor(
    scene: Scene, deed: str, fits: Callable[[Combatant], bool] = lambda _: True
) -> Combatant | None:
    """The one whose turn it is, if it is the caller's or nobody's; else the caller's only one."""
    for combatant in turns.due(scene.fight, deed):
        if is_theirs(scene, combatant) and fits(combatant):
            return combatant
    owned = [c for c in scene.fight.combatants.values() if c.owner == scene.caller.id and fits(c)]
    owned = [c for c in owned if not c.down] or owned
    # In a phase, it is the turn of all who have yet to act.
    waiting = {c.id for c in turns.on_turn(scene.fight) if scene.game.ready(c, deed)}
    owned = [c for c in owned if c.id in waiting] or owned
    return owned[0] if len(owned) == 1 else None


def who_acts(scene: Scene, question: str, example: str, besides: int = 0) -> UserError:
    """The refusal when no actor is obvious. `example` has `{}` for a name."""
    standing = [c for c in scene.fight.combatants.values() if not c.down and c.id != besides]
    names = [c.name for c in standing if is_theirs(scene, c)]
    names = names or [c.name for c in standing if is_gm(scene)]
    if not names:
        return UserError(
            f"{question} You have no combatant of your own to do it with.",
            f"/combatant add {scene.game.examples.sheet}",
        )
    return UserError(f"{question} Name {listed(names, 'or')}.", example.replace("{}", names[0]))


def claim(scene: Scene, ref: Ref) -> Combatant:
    """A combatant that the caller may run."""
    combatant = find(scene.fight, ref)
    must_run(scene, combatant)
    return combatant
