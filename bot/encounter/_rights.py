"""Who may do what."""

from bot.encounter.games.words import house_rule
from bot.encounter.scene import IDLE_DAYS, Scene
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
    """A GM does. With none, anyone does until the fight has begun, and then its players."""
    fight, caller = scene.fight, scene.caller
    if scene.idle or fight.gms:
        return scene.idle or is_gm(scene)
    players = fight.players(scene.seated) if fight.begun else ()
    return not players or caller.id in players or caller.manages


def must_keep_table(scene: Scene, what: str) -> None:
    if keeps_table(scene):
        return
    until = f"until it has lain idle for {IDLE_DAYS} days"
    if scene.fight.gms:
        raise UserError(
            f"Only a GM of this fight can {what}, {until}. A GM can name you with /encounter gm."
        )
    raise UserError(f"Only a player in this fight can {what}, {until}.")


def must_be_free_to_end(scene: Scene, what: str) -> None:
    if keeps_table(scene) or scene.caller.manages:
        return
    only = f"can {what} it, until it has lain idle for {IDLE_DAYS} days."
    if is_playing(scene):
        raise UserError(
            f"Only a GM of this fight {only} You can give up your own part in it:",
            "/encounter concede",
        )
    who = "its GM" if scene.fight.gms else "its players"
    raise UserError(
        f"Somebody else's fight is running here. Only {who} or someone with Manage Server {only} "
        "Open a thread for a fight of your own."
    )
