"""Rolling an attack that has been lined up, and applying what it does."""

from collections.abc import Mapping
from dataclasses import replace

from bot import limits
from bot.encounter.attacks._harm import harm
from bot.encounter.events import Attacked, Result
from bot.encounter.games import offers
from bot.encounter.games.declarations import Ability
from bot.encounter.games.game import EmptyPool, Game, Plan, Situation
from bot.encounter.scene import Scene
from bot.encounter.state import LastAttack
from bot.errors import UserError, mending
from bot.notation.lists import read_dice
from bot.notation.names import plural

# A remedy is one tap from being played, so it never holds dice that nobody rolled.
OR_THE_BOT_ROLLS = "Type them again, or let the bot roll:"


def plan_for(game: Game, situation: Situation) -> Plan:
    if lacking := game.lacks(target := situation.target):
        missing = f"{target.name} has no {lacking} yet."
        if target.hidden:
            raise UserError(
                f"{missing} Its owner or a GM can give it after the name, or on the sheet."
            )
        remedy = f"target:{target.name} {game.examples.target}"
        raise UserError(f"{missing} Give it after the name, or on the sheet.", remedy)
    plan = game.plan(situation)
    if plan.pool.total < 1 and not situation.rules.minimum_die:
        raise EmptyPool
    limits.within(
        "The number of dice in an attack", plan.pool.dice, 1, limits.ATTACK_DICE, "bonus:"
    )
    return plan


def strike(
    scene: Scene,
    game: Game,
    situation: Situation,
    *,
    table: Mapping[str, str] | None = None,
    snap: bool = False,
    aim: bool = False,
    refit: bool = False,
    inches: int | None = None,
    given: tuple[str, ...] = (),
) -> None:
    """`table` holds typed dice by option. With `refit`, as in a Fix, their number may be off.
    On a map, `inches` were measured, and `given` names the modifiers that were not."""
    plan = plan_for(game, situation)
    typed = {}
    for option, text in (table or {}).items():
        with mending(option, ""):
            typed[option] = read_dice(text, game.sides)

    def roller(option: str, count: int, sides: int) -> tuple[tuple[int, ...], bool]:
        if (faces := typed.get(option)) is None:
            return scene.roll(option, count, sides), False
        if len(faces) != count and not refit:
            raise _wrong_count(option, count, sides, len(faces), plan)
        if len(faces) < count:
            scene.note(f"The bot rolled the last {count - len(faces)} of the table dice.")
        return faces[:count] + scene.roll(option, max(0, count - len(faces)), sides), True

    result = plan.roll(roller)
    attacker, target, weapon = situation.attacker, situation.target, situation.weapon
    if attacker.id:
        _remember(scene, situation, result, snap=snap)
    # Without Snap Attacks nothing would end the contact, though an older game may want to read it.
    tracked = game.by_features or offers(game, Ability.SNAP_ATTACKS)
    if attacker.id and target.id and weapon.kind == "melee" and not snap and tracked:
        scene.engage(attacker.id, target.id)
    hurt = None
    if target.id or target.hp:
        target = scene[target.id] if target.id else target
        hurt = harm(scene, target, result.damage, on_track=target.on_track)
    scene.tell(
        Attacked(
            attacker=attacker.who,
            target=target.who,
            weapon=weapon.name,
            title=_title(situation, snap),
            result=result,
            expected=float(plan.odds().mean),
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


def _remember(scene: Scene, situation: Situation, result: Result, *, snap: bool) -> None:
    attacker, name = scene[situation.attacker.id], situation.weapon.name
    melee = situation.weapon.kind == "melee"
    last = LastAttack(
        situation.target.id,
        name,
        None if melee else situation.range,
        situation.cover and not melee,
        attacker.at,
        result.damage > 0,
    )
    scene.put(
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


def _wrong_count(option: str, count: int, sides: int, given: int, plan: Plan) -> UserError:
    why = ""
    if option == "dice" and plan.pool.modifiers:
        terms = (f"{dice:+} {name}" for name, dice in plan.pool.modifiers)
        why = f" ({plan.pool.base} {' '.join(terms)})"
    return UserError(
        f"This roll takes {count}d{sides}{why}, but {option} has {plural(given, 'number')}. "
        + OR_THE_BOT_ROLLS,
        f"{option}:",
    )
