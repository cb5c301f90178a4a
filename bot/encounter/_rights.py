"""Who may do what."""

from bot.encounter.games.game import house_rule
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant
from bot.encounter.view import sees
from bot.errors import UserError


def is_gm(scene: Scene) -> bool:
    return scene.caller.id in scene.fight.gms


def is_theirs(scene: Scene, combatant: Combatant) -> bool:
    """Whether it is the caller's to run: their own, nobody's, or an AI that the players share."""
    return _owns(scene, combatant) or _shares(scene, combatant)


def _owns(scene: Scene, combatant: Combatant) -> bool:
    return combatant.owner in (None, scene.caller.id) and can_see(scene, combatant)


def _shares(scene: Scene, combatant: Combatant) -> bool:
    if not combatant.ai or combatant.hidden or scene.fight.gms:
        return False
    return is_playing(scene)


def is_playing(scene: Scene) -> bool:
    return any(c.owner == scene.caller.id for c in scene.fight.combatants.values())


def can_see(scene: Scene, combatant: Combatant) -> bool:
    return sees(scene.fight, scene.caller.id, combatant)


def must_see(scene: Scene, combatant: Combatant, what: str, *examples: str) -> None:
    if not can_see(scene, combatant):
        raise UserError(
            f"{combatant.name} is hidden: only its owner or a GM can {what}.", *examples
        )


def may_edit(scene: Scene, combatant: Combatant) -> bool:
    opened = scene.fight.rules.open_table and can_see(scene, combatant)
    return _owns(scene, combatant) or is_gm(scene) or opened


def must_run(scene: Scene, combatant: Combatant) -> None:
    if combatant.id != scene.program_for and not _shares(scene, combatant):
        must_edit(scene, combatant, "run it")


def must_edit(scene: Scene, combatant: Combatant, what: str, *examples: str) -> None:
    if _owns(scene, combatant) or is_gm(scene):
        return
    must_see(scene, combatant, what, *examples)
    if not scene.fight.rules.open_table:
        raise UserError(
            f"{combatant.name} belongs to another player: only its owner or a GM can {what}, "
            "unless whoever keeps the table sets /encounter rules open_table:True.",
            *examples,
        )
    scene.note(house_rule("open_table", True))


def keeps_table(scene: Scene) -> bool:
    return is_gm(scene) or not scene.fight.gms or scene.idle


def must_keep_table(scene: Scene, what: str) -> None:
    if not keeps_table(scene):
        raise UserError(
            f"Only a GM can {what}, until the fight has lain idle for 12 hours. "
            "A GM can name you with /encounter gm."
        )
