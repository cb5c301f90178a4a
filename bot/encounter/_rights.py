"""Who may do what."""

from bot.encounter.games.game import house_rule
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant
from bot.encounter.view import sees
from bot.errors import UserError


def is_gm(scene: Scene) -> bool:
    return scene.caller.id in scene.fight.gms


def is_theirs(scene: Scene, combatant: Combatant) -> bool:
    """Whether it is the caller's, or nobody's."""
    return combatant.owner in (None, scene.caller.id) and can_see(scene, combatant)


def can_see(scene: Scene, combatant: Combatant) -> bool:
    return sees(scene.fight, scene.caller.id, combatant)


def must_see(scene: Scene, combatant: Combatant, what: str) -> None:
    if not can_see(scene, combatant):
        raise UserError(f"{combatant.name} is hidden: only its owner or a GM can {what}.")


def must_run(scene: Scene, combatant: Combatant, verb: str = "run") -> None:
    if is_theirs(scene, combatant) or is_gm(scene):
        return
    must_see(scene, combatant, f"{verb} it")
    if not scene.fight.rules.open_table:
        raise UserError(
            f"{combatant.name} belongs to another player: only its owner or a GM can {verb} it. "
            "Use one of your own, or have whoever keeps the table open it to all.",
            "/encounter rules open_table:True",
        )
    scene.note(house_rule("open_table", True))


def keeps_table(scene: Scene) -> bool:
    return is_gm(scene) or not scene.fight.gms or scene.idle


def must_keep_table(scene: Scene, what: str) -> None:
    if not keeps_table(scene):
        raise UserError(
            f"Only a GM can {what}, until the fight has lain idle for 12 hours. A GM can name you.",
            "/encounter gm user:@you",
        )
