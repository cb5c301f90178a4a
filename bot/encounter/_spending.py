"""Spending an action: the checks that `force` overrides, and the turn that follows play."""

from dataclasses import replace

from bot.encounter import turns
from bot.encounter.games.game import house_rule
from bot.encounter.scene import Action, Scene
from bot.encounter.state import Combatant


def must_stand(scene: Scene, combatant: Combatant, *, force: bool, retry: Action) -> None:
    if combatant.down:
        heal = f"/heal target:{combatant.name} amount:1"
        scene.object(f"{combatant.name} is down.", heal, force=force, retry=retry)


def spend(scene: Scene, actor: Combatant, deed: str, *, force: bool, retry: Action) -> None:
    """Take the deed from the actor's actions for this round."""
    turns.follow_play(scene, actor, deed)
    actor, fight = scene[actor.id], scene.fight
    if fight.round:
        if why := scene.game.objection(actor, deed):
            if fight.rules.count_actions:
                hint = "If the turn is over, pass it."
                scene.object(why, "/initiative next", force=force, retry=retry, hint=hint)
            else:
                scene.note(house_rule("count_actions", False))
        if deed not in actor.spent:
            actor = replace(actor, spent=(*actor.spent, deed))
    scene.put(scene.game.after(actor, deed, fight.round))
    scene.stamps.add(f"{deed}:{actor.id}")
