"""An attack on a map: the weapon that suits, the charge on the way, and its range and cover."""

from dataclasses import dataclass, replace
from typing import Any

from bot.fight.games.names import Situation
from bot.fight.queries.field import MOVE, NO_SIGHT, OUT_OF_RANGE, Field, Measure
from bot.fight.queries.whos_up import who_is_up
from bot.fight.state import Fight
from bot.fight.steps.attack_setup import AttackOptions
from bot.notation.names import possessive
from bot.rules.paths import Route


@dataclass(frozen=True, slots=True)
class MeasuredAttack:
    """`situation` has the attacker at the end of the `route`, if it charges there first. It and
    `measure` have the `typed` options in place of what the map says."""

    situation: Situation
    measure: Measure
    route: Route | None
    typed: tuple[str, ...]
    objection: str | None


def field_for(fight: Fight, situation: Situation) -> Field | None:
    """None with no map, or where a party is only a stat line."""
    return Field(fight) if fight.map and situation.attacker.id and situation.target.id else None


def measured(field: Field, attack: AttackOptions, situation: Situation) -> MeasuredAttack:
    attacker, target = situation.attacker, situation.target
    route = _route(field, attack, situation)
    arrived = field.after(attacker, route) if route else attacker
    measure = field.measure(arrived, target, situation.weapon, may_move=False)
    found = {"range": measure.range, "cover": measure.cover, "charge": measure.charge}
    given: dict[str, Any] = {key: getattr(attack, key) for key in found}
    if attack.refit:  # a Fix gives all three, and only what differs from the map counts as typed
        medium = "medium" if measure.range else None
        given = {
            "range": attack.range or medium,
            "cover": bool(attack.cover),
            "charge": bool(attack.charge),
        }
        given = {key: value for key, value in given.items() if value != found[key]}
    typed = {key: value for key, value in given.items() if value is not None}
    values: Any = found | typed | ({"charge": False} if attack.snap else {})
    situation = replace(situation, attacker=arrived, **values)
    used = replace(measure, **values, barred="")
    return MeasuredAttack(situation, used, route, tuple(typed), _objection(situation, measure))


def _route(field: Field, attack: AttackOptions, situation: Situation) -> Route | None:
    attacker, target = situation.attacker, situation.target
    if attack.refit:  # a Fix moves nobody anywhere new
        routes = field.charge_routes(attacker) if attack.moved_to else ()
        return next((route for route in routes if route.square == attack.moved_to), None)
    if situation.weapon.kind != "melee" or attack.snap or target.id in attacker.contacts:
        return None
    return field.charge_at(attacker, target) if who_is_up(field.fight).may(attacker, MOVE) else None


def _objection(situation: Situation, measure: Measure) -> str | None:
    attacker, target = situation.attacker, situation.target
    if not measure.barred:
        return None
    if measure.barred == NO_SIGHT:
        return f"{attacker.name} has no sight of {target.name}: a wall is in the way."
    away = f"{target.name} is {measure.inches}″ away"
    if measure.barred == OUT_OF_RANGE:
        return f"{away}, out of range of {possessive(attacker.name)} {situation.weapon.name}."
    return f"{away}, out of contact, and {attacker.name} can't get there as part of this attack."
