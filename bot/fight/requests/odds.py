"""`/odds`: what an attack would do, without making it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from bot.errors import UserError
from bot.fight.games.game import Game
from bot.fight.games.names import Situation
from bot.fight.games.plans import WHEN_ASKED, Plan
from bot.fight.games.words import made_of
from bot.fight.queries.weapons import arsenal
from bot.fight.queries.whos_up import ATTACK, who_is_up
from bot.fight.state import Combatant
from bot.fight.steps import passing
from bot.fight.steps.attack_setup import AttackOptions, AttackSetup
from bot.fight.steps.change import Change
from bot.fight.steps.measuring import MeasuredAttack, field_for, measured
from bot.fight.steps.rights import must_see
from bot.fight.steps.rolling import plan_for
from bot.notation.weapons import Weapon
from bot.rules.odds import Odds

_IN_SHORT = ("damage", "empties")


@dataclass(frozen=True, slots=True)
class Prospect:
    weapon: str
    empty: bool
    odds: Odds
    empties: Fraction
    downs: Fraction | None
    trials: int  # 0 if all its figures are exact
    self_damage: Odds | None = None
    gives: tuple[tuple[str, Fraction], ...] = ()  # conditions, by their labels


@dataclass(frozen=True, slots=True, kw_only=True)
class Forecast:
    title: str
    arithmetic: tuple[str, ...]
    notes: tuple[str, ...]
    reloads: bool
    attacker: str
    target: str
    fells: str  # who goes down: the target, or its mount
    fells_mount: bool
    fells_at: int | None
    chosen: Prospect
    others: tuple[Prospect, ...]
    pictures: bool
    game: Game
    on_map: MeasuredAttack | None


@dataclass(frozen=True, slots=True)
class Glimpse:
    """Of an attack on a hidden target: what its card will show to everyone."""

    weapon: str
    made_of: str
    game: Game
    on_map: MeasuredAttack | None


def glimpse(change: Change, attack: AttackOptions) -> Glimpse:
    setup = AttackSetup(change, attack)
    situation = _as_play_reaches_it(change, setup)
    lined_up, on_map = _armed(change, setup.attack, situation, situation.weapon)
    plan = plan_for(setup.game, lined_up)
    first = plan.pools[0]
    dice = "" if first.roll.by_target or plan.has_secret_die(first.roll) else made_of(first)
    return Glimpse(situation.weapon.name, dice, setup.game, on_map)


def forecast(
    change: Change, attack: AttackOptions, *, shared: bool, brief: bool = False
) -> Forecast:
    """The change is scratch: whatever lining up the attack writes on it is thrown away. A `brief`
    one, for a menu, has no notes and no other weapons."""
    setup = AttackSetup(change, attack)
    for party in (setup.attacker, setup.target):
        must_see(change, party.combatant, "ask for odds on it")
        if shared and party.combatant.hidden:
            raise UserError(
                f"{party.combatant.name} is hidden, so its odds can't be shared.", "share:"
            )
    game, situation = setup.game, _as_play_reaches_it(change, setup)
    attacker, with_weapon = situation.attacker, partial(_armed, change, setup.attack, situation)
    lined_up, on_map = with_weapon(situation.weapon)
    plan = plan_for(game, lined_up)
    fells, fells_at = _felling(situation.target)
    chosen = _prospect(game, lined_up, plan, fells_at, WHEN_ASKED, game.attack.goals)
    others, spare = [], [] if brief else [w for w in arsenal(attacker) if w != situation.weapon]
    for weapon in spare:
        with suppress(UserError):  # no dice, too many, or out of reach: not an option
            other, work = with_weapon(weapon)[0], WHEN_ASKED // len(spare)
            others.append(_prospect(game, other, plan_for(game, other), fells_at, work, _IN_SHORT))
    owner = f"{attacker.name}'s " if attacker.name else ""
    return Forecast(
        title=f"{owner}{situation.weapon.name} against {situation.target.name}",
        arithmetic=tuple(plan.arithmetic),
        notes=() if brief else tuple(plan.notes),
        reloads=game.can_empty(situation.weapon),
        attacker=attacker.name or "the attacker",
        target=situation.target.name,
        fells=fells,
        fells_mount=fells != situation.target.name,
        fells_at=fells_at,
        chosen=chosen,
        others=tuple(others),
        pictures=change.fight.rules.pictures,
        game=game,
        on_map=on_map,
    )


def _as_play_reaches_it(change: Change, setup: AttackSetup[AttackOptions]) -> Situation:
    attacker, up = setup.attacker.combatant, who_is_up(change.fight)
    if attacker.id and not up.rerolls:  # an aim or a run may lapse as play passes to it
        passing.follow_play(change, attacker, up.timing(attacker, ATTACK))
    situation = setup.situation()
    if setup.attack.aim and setup.game.aim:
        return replace(
            situation, attacker=setup.game.turns.after(situation.attacker, setup.game.aim, 1)
        )
    return situation


def _armed(
    change: Change, attack: AttackOptions, situation: Situation, weapon: Weapon
) -> tuple[Situation, MeasuredAttack | None]:
    """The attack with this weapon, as the map measures it."""
    armed = replace(situation, weapon=weapon)
    if (field := field_for(change.fight, situation)) is None:
        return armed, None
    on_map = measured(field, attack, armed)
    if on_map.objection and not attack.force:
        raise UserError(on_map.objection, f"/map show combatant:{situation.attacker.name}")
    return on_map.situation, on_map


def _felling(target: Combatant) -> tuple[str, int | None]:
    """Who would go down, and on how much damage."""
    if target.down:
        return target.name, None
    if target.track and target.on_track:
        who = target.name if target.hp is None else f"{target.name}'s mount"
        return who, target.track.boxes - target.marks
    return target.name, target.hp and target.hp - target.wounds


def _prospect(
    game: Game, attack: Situation, plan: Plan, fells_at: int | None, work: int, goals: Sequence[str]
) -> Prospect:
    """The damage may take all the `work`, and the other goals as much again between them."""
    rest = [goal for goal in game.attack.goals if goal in goals and goal != "damage"]
    odds = plan.odds("damage", work)
    more = {goal: plan.odds(goal, work, among=len(rest)) for goal in rest}
    name, gun = attack.weapon.name, attack.weapon.kind != "melee"
    gives = ((key, more[goal].chance_of_any) for key, goal in game.gives.items() if goal in more)
    return Prospect(
        weapon=name,
        empty=name in attack.attacker.empty,
        odds=odds,
        empties=more["empties"].chance_of_any if gun and "empties" in more else Fraction(0),
        downs=None if fells_at is None else odds.at_least(fells_at),
        trials=max((one.rolls for one in (odds, *more.values()) if one.simulated), default=0),
        self_damage=more.get("self_damage"),
        gives=tuple((game.turns.label(key), chance) for key, chance in gives if chance),
    )
