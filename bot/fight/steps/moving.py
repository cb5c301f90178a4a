"""Carrying out a move that has been allowed, and the Snap Attacks that it draws."""

from bot.errors import UserError
from bot.fight.copying import replace
from bot.fight.events import Moved
from bot.fight.games.names import Situation
from bot.fight.games.turns import ATTACK
from bot.fight.games.words import house_rule
from bot.fight.queries.field import MOVE, Field, walk_and_run
from bot.fight.queries.weapons import snap_weapon
from bot.fight.state import Combatant
from bot.fight.steps.change import Change
from bot.fight.steps.rolling import EmptyPool, strike
from bot.fight.steps.spending import spend
from bot.rules.paths import Route


def travel(change: Change, field: Field, mover: Combatant, route: Route, name: str) -> bool:
    """Gives whether it arrived. One that Snap Attacks down or unhorse stops where it is struck."""
    arrives, action = True, change.game.turns.moves[name]
    for stage, foes in field.snapping(mover, route) if route.snaps or change.worded else ():
        change.put(replace(change[mover.id], at=stage.square))
        snap_attacks(change, change[mover.id], foes)
        if (change[mover.id].down, change[mover.id].mounted) != (mover.down, mover.mounted):
            arrives, route = False, field.stop_by(mover, stage)._replace(direct=False)
            break
    now = field.after(replace(change[mover.id], at=mover.at), route)
    change.put(now)
    if name != MOVE:
        spend(change, now.id, name)
    runs = name != walk_and_run(change.game)[0][0]
    if now.charged and runs and not change.game.turns.ready(change[now.id], ATTACK):
        change.put(now := replace(change[now.id], charged=()))
    if not change.worded:
        return arrives
    change.tell(
        Moved(
            who=now.who,
            action=name,
            verb=action.verb,
            effect=action.effect,
            path=now.trail,
            cost=route.cost,
            charged=tuple(change[id_].who for id_ in now.charged),
        )
    )
    if route.cost and not arrives:
        change.note(f"{now.name} is stopped at {now.at}.")
    return arrives


def snap_attacks(change: Change, leaver: Combatant, enemies: list[Combatant]) -> None:
    if (lacking := change.game.lacks(leaver)) and any(map(snap_weapon, enemies)):
        raise UserError(
            f"{leaver.name} has no {lacking} yet, and the Snap Attacks need it.",
            f"/combatant edit combatant:{leaver.name} stats:{change.game.examples.target}",
        )
    for enemy in enemies:
        if change[leaver.id].down:
            change.note(f"{leaver.name} is down, so the other Snap Attacks are not rolled.")
            break
        _snap(change, change[enemy.id], change[leaver.id])


def _snap(change: Change, enemy: Combatant, leaver: Combatant) -> None:
    weapon = snap_weapon(enemy)
    if weapon is None:
        change.note(f"{enemy.name} has nothing to make a Snap Attack with.")
        return
    situation = Situation(
        attacker=enemy, target=leaver, weapon=weapon, rules=change.fight.rules, snap=True
    )
    try:
        strike(change, change.game, situation)
    except EmptyPool:
        change.note(f"{enemy.name} has no dice to roll. {house_rule('minimum_die', False)}")
