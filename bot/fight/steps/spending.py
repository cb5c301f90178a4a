"""Taking the turn and spending an action, with the checks that `force` overrides."""

from bot.errors import UserError
from bot.fight.copying import replace
from bot.fight.games.words import house_rule
from bot.fight.queries.outcome import verdict
from bot.fight.queries.whos_up import DISENGAGE, Timing, who_is_up
from bot.fight.state import Combatant
from bot.fight.steps import passing
from bot.fight.steps.change import Change, Postponed, Request
from bot.notation.names import possessive


def must_stand(change: Change, combatant: Combatant, *, force: bool, retry: Request) -> None:
    if combatant.down:
        heal = f"/heal target:{combatant.name} amount:1"
        change.refuse_unless_forced(f"{combatant.name} is down.", heal, force=force, retry=retry)


def take_turn(
    change: Change, actor: Combatant, action: str, *, named: bool, force: bool, retry: Request
) -> None:
    """Check that the actor may do the action, and pass play to it if play has reached it."""
    if change.fight.mission and (outcome := verdict(change.fight)):
        raise UserError(f"The mission is decided. {outcome}", "/encounter end")
    up = who_is_up(change.fight)
    if barred := up.bar(actor, action):
        change.refuse_unless_forced(barred, force=force, retry=retry)
    else:
        _must_have_action(change, up.objection(actor, action, named=named), force, retry)
    timing = up.timing(actor, action)
    passing.follow_play(change, actor, timing)
    waits = actor.entry not in (change.fight.turn, *change.fight.done) and action != DISENGAGE
    if change.fight.side_of(actor.entry) and waits and (force or timing is Timing.OUT_OF_TURN):
        passing.cut_in(change, actor)
    fight = change.fight
    if timing is Timing.NEXT_ROUND and up.fight.in_last_round:
        change.note(f"That was the last round, so {actor.name} does nothing more.")
        raise Postponed
    if actor.entry == fight.turn:
        change.update(replace(fight, acted_last=actor.id))
    elif timing is Timing.NEXT_ROUND and not force:
        change.note(f"The new order is rolled first, and {actor.name} has to wait for its turn.")
        raise Postponed
    elif fight.round:
        turn = possessive(fight.entry_name(fight.turn))
        change.note(f"{actor.name} acts out of turn: it is {turn} turn.")


def prepare(change: Change, actor: Combatant, action: str, *, force: bool, retry: Request) -> None:
    """Spend an action on the way to an attack, in the turn that the attack has taken."""
    if change.fight.round:
        _must_have_action(change, change.game.turns.objection(actor, action), force, retry)
    spend(change, actor.id, action)


def spend(change: Change, id_: int, action: str) -> None:
    """Count the action against what the combatant may do in this round."""
    actor = change[id_]
    if change.fight.round and actor.spent.count(action) < change.game.turns.room(action):
        actor = replace(actor, spent=(*actor.spent, action))
    change.put(change.game.turns.after(actor, action, change.fight.round))


def _must_have_action(change: Change, objection: str | None, force: bool, retry: Request) -> None:
    if objection and change.fight.rules.count_actions:
        hint = "/initiative next ends a turn." * bool(change.fight.round)
        if change.fight.side_of(change.fight.turn):
            hint = f"It is {who_is_up(change.fight).awaited}."
        change.refuse_unless_forced(objection, force=force, retry=retry, hint=hint)
    elif objection:
        change.note(house_rule("count_actions", False))
