"""Taking the turn and spending an action, with the checks that `force` overrides."""

from dataclasses import replace

from bot.encounter.games.words import house_rule
from bot.encounter.outcome import verdict
from bot.encounter.scene import Action, Postponed, Scene
from bot.encounter.state import Combatant
from bot.encounter.turns import _passing
from bot.encounter.turns.whos_up import Timing, who_is_up
from bot.errors import UserError
from bot.notation.names import possessive


def must_stand(scene: Scene, combatant: Combatant, *, force: bool, retry: Action) -> None:
    if combatant.down:
        heal = f"/heal target:{combatant.name} amount:1"
        scene.refuse_unless_forced(f"{combatant.name} is down.", heal, force=force, retry=retry)


def take_turn(
    scene: Scene, actor: Combatant, deed: str, *, named: bool, force: bool, retry: Action
) -> None:
    """Check that the actor may do the deed, and pass play to it if play has reached it."""
    if scene.fight.mission and (outcome := verdict(scene.fight)):
        raise UserError(f"The mission is decided. {outcome}", "/encounter end")
    up = who_is_up(scene.fight)
    _must_have_action(scene, up.objection(actor, deed, named=named), force, retry)
    timing = up.timing(actor, deed)
    _passing.follow_play(scene, actor, timing)
    fight = scene.fight
    if timing is Timing.NEXT_ROUND and up.fight.in_last_round:
        scene.note(f"That was the last round, so {actor.name} does nothing more.")
        raise Postponed
    if actor.entry == fight.turn:
        scene.update(replace(fight, acted_last=actor.id))
    elif timing is Timing.NEXT_ROUND and not force:
        scene.note(f"The new order is rolled first, and {actor.name} has to wait for its turn.")
        raise Postponed
    elif fight.round:
        turn = possessive(fight.entry_name(fight.turn))
        scene.note(f"{actor.name} acts out of turn: it is {turn} turn.")


def prepare(scene: Scene, actor: Combatant, deed: str, *, force: bool, retry: Action) -> None:
    """Spend a deed on the way to an attack, in the turn that the attack has taken."""
    if scene.fight.round:
        _must_have_action(scene, scene.game.turns.objection(actor, deed), force, retry)
    spend(scene, actor.id, deed)


def spend(scene: Scene, id_: int, deed: str) -> None:
    """Take the deed from the combatant's actions for this round."""
    actor = scene[id_]
    if scene.fight.round and deed not in actor.spent:
        actor = replace(actor, spent=(*actor.spent, deed))
    scene.put(scene.game.turns.after(actor, deed, scene.fight.round))


def _must_have_action(scene: Scene, objection: str | None, force: bool, retry: Action) -> None:
    if objection and scene.fight.rules.count_actions:
        scene.refuse_unless_forced(
            objection, force=force, retry=retry, hint="/initiative next ends a turn."
        )
    elif objection:
        scene.note(house_rule("count_actions", False))
