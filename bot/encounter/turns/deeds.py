"""Which of a combatant's deeds have something to act on, and so are worth a button."""

from itertools import takewhile
from typing import TYPE_CHECKING

from bot.encounter.attacks.weapons import arsenal, suited_weapon
from bot.encounter.events import Attacked
from bot.encounter.games.names import Situation
from bot.encounter.games.plans import Plan
from bot.encounter.games.turns import ATTACK, RELOAD, Deed
from bot.encounter.maps.field import MOVE
from bot.encounter.state import Combatant
from bot.rules.board import distance
from bot.rules.paths import FAR

if TYPE_CHECKING:
    from bot.encounter.turns.whos_up import WhoIsUp

DISENGAGE = "disengage"  # costs no action


def useful_deeds(up: "WhoIsUp", combatant: Combatant) -> list[str]:
    """On a map, `MOVE` takes the place of disengaging and of the game's own moves."""
    on_map, attacks = bool(up.fight.map), up.may(combatant, ATTACK) and _has_target(up, combatant)
    of_use = {
        MOVE: on_map and bool(combatant.speed),
        ATTACK: attacks,
        RELOAD: bool(combatant.empty),
        DISENGAGE: bool(combatant.contacts) and not on_map and up.game.snap_attacks,
    }
    for name, deed in up.game.deeds.items():
        if deed.prepares_attack:
            of_use[name] = attacks and up.game.turns.ready(up.when_it_acts(combatant, name), ATTACK)
        elif not (on_map and deed.distance):
            of_use[name] = _has_objective(up, combatant, deed)
    return [deed for deed, useful in of_use.items() if useful and up.may(combatant, deed)]


def could_repeat(up: "WhoIsUp", attack: Attacked) -> Combatant | None:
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


def _can_repeat(up: "WhoIsUp", mate: Combatant, target: Combatant, attack: Attacked) -> bool:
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


def _has_target(up: "WhoIsUp", combatant: Combatant) -> bool:
    weapons = [weapon.name for weapon in arsenal(combatant)]
    if weapons and all(name in combatant.empty for name in weapons):
        return False
    if (field := up.field) is None:
        return up.sides.has_foe(combatant)
    may_move = up.may(combatant, MOVE)
    furthest = max(
        (field.furthest(combatant, weapon) for weapon in arsenal(combatant)), default=FAR
    )
    near = takewhile(
        lambda foe: distance(combatant.square, foe.square) <= furthest, field.foes(combatant)
    )
    tries = (suited_weapon(field, combatant, foe, may_move=may_move) for foe in near)
    return any(not (measure.barred or (w and w.name in combatant.empty)) for w, measure in tries)


def _has_objective(up: "WhoIsUp", combatant: Combatant, deed: Deed) -> bool:
    """Or needs none: with no map, a player may interact with whatever is on the table."""
    if not (deed.works_objective and (combatant.ai or deed.needs_objective or up.field)):
        return True
    goals = up.sides.open_objectives(combatant)
    return any(not up.field or up.field.can_work(combatant, goal) for goal in goals)
