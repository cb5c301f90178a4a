"""The Snap Attacks on a combatant that leaves melee."""

from bot.encounter.attacks._rolling import EmptyPool, strike
from bot.encounter.attacks.weapons import snap_weapon
from bot.encounter.games.names import Situation
from bot.encounter.games.words import house_rule
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant
from bot.errors import UserError


def snap_attacks(scene: Scene, leaver: Combatant, enemies: list[Combatant]) -> None:
    if (lacking := scene.game.lacks(leaver)) and any(map(snap_weapon, enemies)):
        raise UserError(
            f"{leaver.name} has no {lacking} yet, and the Snap Attacks need it.",
            f"/combatant edit combatant:{leaver.name} stats:{scene.game.examples.target}",
        )
    for enemy in enemies:
        if scene[leaver.id].down:
            scene.note(f"{leaver.name} is down, so the other Snap Attacks are not rolled.")
            break
        _snap(scene, scene[enemy.id], scene[leaver.id])


def _snap(scene: Scene, enemy: Combatant, leaver: Combatant) -> None:
    weapon = snap_weapon(enemy)
    if weapon is None:
        scene.note(f"{enemy.name} has nothing to make a Snap Attack with.")
        return
    situation = Situation(
        attacker=enemy, target=leaver, weapon=weapon, rules=scene.fight.rules, snap=True
    )
    try:
        strike(scene, scene.game, situation)
    except EmptyPool:
        scene.note(f"{enemy.name} has no dice to roll. {house_rule('minimum_die', False)}")
