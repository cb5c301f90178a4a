"""Who in a group could make the same attack again."""

from bot.fight.events import Attacked
from bot.fight.games.names import Situation
from bot.fight.games.plans import Plan
from bot.fight.games.turns import ATTACK
from bot.fight.queries.field import MOVE
from bot.fight.queries.weapons import arsenal
from bot.fight.queries.whos_up import WhoIsUp
from bot.fight.state import Combatant


def could_repeat(up: WhoIsUp, attack: Attacked) -> Combatant | None:
    """The next of the attacker's group for whom the very same attack is allowed."""
    cast = up.fight.combatants
    attacker, target = cast.get(attack.attacker.id), cast.get(attack.target.id)
    if attack.snap or not attacker or not attacker.group or not target or target.down:
        return None
    for mate in up.standing.get(attacker.entry, ()):
        fresh = up.game.turns.ready(mate, ATTACK) if up.fight.round else mate.id > attacker.id
        if not fresh or mate.id in (attacker.id, target.id) or attack.weapon in mate.empty:
            continue
        aims = not attack.aim or up.game.turns.ready(mate, up.game.aim or ATTACK)
        if aims and up.may(mate, ATTACK) and _can_repeat(up, mate, target, attack):
            return mate
    return None


def _can_repeat(up: WhoIsUp, mate: Combatant, target: Combatant, attack: Attacked) -> bool:
    weapon = next((w for w in arsenal(mate) if w.name == attack.weapon), None)
    if up.field:
        return (
            bool(weapon)
            and not up.field.measure(mate, target, weapon, may_move=up.may(mate, MOVE)).barred
        )
    if weapon is None or target.veil or up.fight.rules.minimum_die:
        return weapon is not None or bool(mate.veil)
    situation = Situation(
        attacker=mate,
        target=target,
        weapon=weapon,
        rules=up.fight.rules,
        range=attack.range,
        cover=attack.cover,
        charge=attack.charge,
        bonus=attack.bonus,
        modifiers=attack.modifiers,
    )
    return Plan(up.game, situation).pools[0].total > 0
