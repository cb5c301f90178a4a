"""Rolling an attack that has been lined up, and applying what it does."""

from collections.abc import Mapping

from bot.errors import UserError
from bot.fight.copying import replace
from bot.fight.events import Attacked, Harm, Result
from bot.fight.games.game import Game
from bot.fight.games.names import Situation
from bot.fight.games.plans import Plan
from bot.fight.games.words import house_rule
from bot.fight.state import Combatant, LastAttack
from bot.fight.steps.change import Change
from bot.fight.steps.table_dice import TableDice
from bot.notation.weapons import PLAIN


class EmptyPool(UserError):
    def __init__(self) -> None:
        rule = house_rule("minimum_die", False)
        super().__init__(
            f"That leaves no dice to roll, and costs no action. {rule}.",
            "/encounter rules minimum_die:True",
        )


def plan_for(game: Game, situation: Situation) -> Plan:
    for role, party in (("target", situation.target), ("attacker", situation.attacker)):
        if lacking := game.lacks(party, role):
            missing = f"{party.name or 'The attacker'} has no {lacking} yet."
            if party.hidden:
                raise UserError(
                    f"{missing} Its owner or a GM can give it after the name, or on the sheet."
                )
            remedy = f"{role}:{f'{party.name} ' * bool(party.id)}{game.examples.target}"
            raise UserError(f"{missing} Give it after the name, or on the sheet.", remedy)
    plan = Plan(game, situation)
    if not situation.rules.minimum_die and plan.pools[0].total < 1:
        raise EmptyPool
    return plan


def strike(
    change: Change,
    game: Game,
    situation: Situation,
    plan: Plan | None = None,
    *,
    table: Mapping[str, str] | None = None,
    aim: bool = False,
    refit: bool = False,
    inches: int | None = None,
    given: tuple[str, ...] = (),
) -> None:
    """`table` holds typed dice by option. With `refit`, as in a Fix, their number may be off.
    On a map, `inches` were measured, and `given` names the modifiers that were not."""
    plan = plan or plan_for(game, situation)
    if change.worded:
        result = TableDice(change, plan, table or {}, refit=refit).result()
    else:
        result = plan.unworded(change.dice)
    snap = situation.snap
    attacker, target, weapon = situation.attacker, situation.target, situation.weapon
    if attacker.id:
        _remember(change, situation, result, snap=snap)
    if attacker.id and target.id and weapon.kind == "melee" and not snap and game.snap_attacks:
        change.engage(attacker.id, target.id)
    hurt = _hurt(change, target, result.damage)
    backfire = _hurt(change, attacker, result.self_damage) if result.self_damage else None
    for condition in result.gives if target.id else ():
        change.put(game.turns.given(change.fight, change[target.id], condition))
    # Conditions don't matter to one who is down.
    news = () if hurt and hurt.after.down else result.gives
    effects = [f"{target.name} is {game.turns.label(key)}" for key in news]
    if result.self_damage:
        lost = f"{result.self_damage} {game.damage_word}"
        effects.append(f"{attacker.name or 'The attacker'} takes {lost}")
    change.tell(
        Attacked(
            attacker=attacker.who,
            target=target.who,
            weapon=weapon.name,
            title=_title(situation, snap) if change.worded else "",
            result=result,
            expected=plan.expected if change.worded else None,
            harm=hurt,
            self_harm=backfire,
            effects=tuple(effects),
            meanings=tuple(game.file.conditions[key].effect for key in news),
            reloads=game.reloads,
            range=situation.range,
            cover=situation.cover,
            charge=situation.charge,
            snap=snap,
            aim=aim,
            bonus=situation.bonus,
            modifiers=situation.modifiers,
            inches=inches,
            line=(attacker.at, target.at) if attacker.at and target.at else (),
            melee=weapon.kind == "melee",
            typed=given,
        )
    )


def _hurt(change: Change, party: Combatant, amount: int) -> Harm | None:
    """A stat line with no HP has nothing to lose."""
    party = change[party.id] if party.id else party
    if not change.worded:
        change.put(*[_harmed(party, amount, on_track=party.on_track)] if amount else ())
        return None
    return harm(change, party, amount, on_track=party.on_track) if party.id or party.hp else None


def _remember(change: Change, situation: Situation, result: Result, *, snap: bool) -> None:
    attacker, name = change[situation.attacker.id], situation.weapon.name
    melee = situation.weapon.kind == "melee"
    last = LastAttack(
        situation.target.id,
        name,
        None if melee else situation.range,
        situation.cover and not melee,
        attacker.at,
        result.damage > 0,
    )
    change.put(
        replace(
            attacker,
            empty=(*attacker.empty, name)
            if result.emptied and name not in attacker.empty
            else attacker.empty,
            last=attacker.last if snap else last,
            charged=attacker.charged if snap else (),
            last_melee=name if melee else attacker.last_melee,
        )
    )


def _title(situation: Situation, snap: bool) -> str:
    who, weapon, target = situation.attacker.name, situation.weapon, situation.target.name
    if snap:
        return f"Snap Attack: {who or weapon.name} strikes {target}" + (
            f" with {weapon.name}" if who else ""
        )
    if not who:
        return f"{weapon.name} against {target}"
    if weapon.name == PLAIN.name:
        return f"{who} attacks {target}"
    if weapon.kind == "gun":
        return f"{who} fires {weapon.name} at {target}"
    charging = situation.charge and weapon.kind == "melee"
    return f"{who} {'charges' if charging else 'attacks'} {target} with {weapon.name}"


def harm(change: Change, target: Combatant, amount: int, *, on_track: bool) -> Harm:
    """Deal damage or, with a negative amount, heal. What doesn't fit is lost."""
    after = _harmed(target, amount, on_track=on_track)
    if target.id:
        change.put(after)
    return Harm(target.who, target.health, after.health)


def _harmed(target: Combatant, amount: int, *, on_track: bool) -> Combatant:
    if on_track and target.track:
        return replace(target, marks=_moved(target.marks, amount, target.track.boxes))
    return replace(target, wounds=_moved(target.wounds, amount, target.hp))


def _moved(taken: int, amount: int, most: int | None) -> int:
    if most is None:
        return max(0, taken + amount)
    return max(0, min(most, min(taken, most) + amount))
