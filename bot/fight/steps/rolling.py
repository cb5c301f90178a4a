"""Rolling an attack that has been lined up, and applying what it does."""

from collections.abc import Mapping
from dataclasses import replace

from bot.errors import UserError, mending
from bot.fight.events import Attacked, Harm, Result
from bot.fight.games.game import Game
from bot.fight.games.names import Situation
from bot.fight.games.plans import IN_PASSING, Plan
from bot.fight.games.words import house_rule, terms_of
from bot.fight.state import Combatant, LastAttack
from bot.fight.steps.change import Change
from bot.notation.lists import read_dice
from bot.notation.names import plural
from bot.rules.attack import Pool

# A remedy is one tap from being played, so it never holds dice that nobody rolled.
OR_THE_BOT_ROLLS = "Type them again, or let the bot roll:"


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
    *,
    table: Mapping[str, str] | None = None,
    aim: bool = False,
    refit: bool = False,
    inches: int | None = None,
    given: tuple[str, ...] = (),
) -> None:
    """`table` holds typed dice by option. With `refit`, as in a Fix, their number may be off.
    On a map, `inches` were measured, and `given` names the modifiers that were not."""
    plan = plan_for(game, situation)
    result = _rolled(change, plan, table or {}, refit=refit)
    snap = situation.snap
    attacker, target, weapon = situation.attacker, situation.target, situation.weapon
    if attacker.id:
        _remember(change, situation, result, snap=snap)
    if attacker.id and target.id and weapon.kind == "melee" and not snap and game.snap_attacks:
        change.engage(attacker.id, target.id)
    hurt = None
    if target.id or target.hp:
        target = change[target.id] if target.id else target
        hurt = harm(change, target, result.damage, on_track=target.on_track)
    change.tell(
        Attacked(
            attacker=attacker.who,
            target=target.who,
            weapon=weapon.name,
            title=_title(situation, snap),
            result=result,
            expected=_expected(plan),
            harm=hurt,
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


def _rolled(change: Change, plan: Plan, table: Mapping[str, str], *, refit: bool) -> Result:
    """Table dice fill their side's rolls in order."""
    left = {}
    for option, text in table.items():
        with mending(option, ""):
            left[option] = read_dice(text, plan.most_sides)
    typed = {option: len(faces) for option, faces in left.items()}
    pools: dict[str, list[Pool]] = {"dice": [], "defence_dice": []}

    def roller(pool: Pool) -> tuple[tuple[int, ...], bool]:
        option = "defence_dice" if pool.roll.by_target else "dice"
        purpose = f"{option} {pool.roll.name}" if pools[option] else option
        if pool.roll.die.names:  # a Fix may change the die, and then can't keep its faces
            purpose += f" d{pool.sides}"
        pools[option].append(pool)
        if option not in left:
            return change.roll(purpose, pool.dice, pool.sides), False
        faces, left[option] = left[option][: pool.dice], left[option][pool.dice :]
        spare = left[option] and plan.is_its_sides_last(pool)
        if (spare or len(faces) < pool.dice) and not refit:
            raise _wrong_count(option, pools[option], typed[option])
        if len(faces) < pool.dice:
            change.note(f"The bot rolled the last {pool.dice - len(faces)} of the table dice.")
        if max(faces, default=0) > pool.sides:
            raise UserError(
                f"A d{pool.sides} has no {max(faces)}. {OR_THE_BOT_ROLLS}", f"{option}:"
            )
        return faces + change.roll(purpose, pool.dice - len(faces), pool.sides), True

    result = plan.roll(roller)
    for option, faces in left.items():
        if faces and pools[option] and not refit:
            raise _wrong_count(option, pools[option], typed[option])
    return result


def _expected(plan: Plan) -> float | None:
    """For the report's luck, which does without where that would slow the attack."""
    try:
        return float(plan.odds(IN_PASSING).mean)
    except UserError:
        return None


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
    if weapon.kind == "gun":
        return f"{who} fires {weapon.name} at {target}"
    charging = situation.charge and weapon.kind == "melee"
    return f"{who} {'charges' if charging else 'attacks'} {target} with {weapon.name}"


def _wrong_count(option: str, pools: list[Pool], given: int) -> UserError:
    takes = " and then ".join(f"{pool.dice}d{pool.sides}" for pool in pools)
    takes += f" ({why})" if (why := terms_of(pools[-1].terms)) else ""
    return UserError(
        f"This roll takes {takes}, but {option} has {plural(given, 'number')}. {OR_THE_BOT_ROLLS}",
        f"{option}:",
    )


def harm(change: Change, target: Combatant, amount: int, *, on_track: bool) -> Harm:
    """Deal damage or, with a negative amount, heal. What doesn't fit is lost."""
    if on_track and target.track:
        after = replace(target, marks=_moved(target.marks, amount, target.track.boxes))
    else:
        after = replace(target, wounds=_moved(target.wounds, amount, target.hp))
    if target.id:
        change.put(after)
    return Harm(target.who, target.health, after.health)


def _moved(taken: int, amount: int, most: int | None) -> int:
    if most is None:
        return max(0, taken + amount)
    return max(0, min(most, min(taken, most) + amount))
