"""`/odds`: what an attack would do, without making it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from bot.encounter._rights import must_see
from bot.encounter.attacks._rolling import plan_for
from bot.encounter.attacks._setup import AttackOptions, AttackSetup
from bot.encounter.attacks.measuring import MeasuredAttack, field_for, measured
from bot.encounter.attacks.weapons import arsenal
from bot.encounter.games.game import Game
from bot.encounter.games.names import Situation
from bot.encounter.games.plans import Plan
from bot.encounter.games.words import made_of
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant
from bot.encounter.turns import _passing
from bot.encounter.turns.whos_up import ATTACK, who_is_up
from bot.errors import UserError
from bot.notation.weapons import Weapon
from bot.rules.odds import Odds


@dataclass(frozen=True, slots=True)
class Prospect:
    weapon: str
    empty: bool
    odds: Odds
    empties: Fraction
    downs: Fraction | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Forecast:
    title: str
    unit: str
    arithmetic: tuple[str, ...]
    notes: tuple[str, ...]
    reloads: bool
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


def glimpse(scene: Scene, attack: AttackOptions) -> Glimpse:
    setup = AttackSetup(scene, attack)
    situation = _as_play_reaches_it(scene, setup)
    lined_up, on_map = _armed(scene, setup.attack, situation, situation.weapon)
    return Glimpse(
        situation.weapon.name, made_of(plan_for(setup.game, lined_up).pools[0]), setup.game, on_map
    )


def forecast(scene: Scene, attack: AttackOptions, *, shared: bool) -> Forecast:
    """The scene is scratch: whatever lining up the attack writes on it is thrown away."""
    setup = AttackSetup(scene, attack)
    for party in (setup.attacker, setup.target):
        must_see(scene, party.combatant, "ask for odds on it")
        if shared and party.combatant.hidden:
            raise UserError(
                f"{party.combatant.name} is hidden, so its odds can't be shared.", "share:"
            )
    game, situation = setup.game, _as_play_reaches_it(scene, setup)
    attacker, with_weapon = situation.attacker, partial(_armed, scene, setup.attack, situation)
    lined_up, on_map = with_weapon(situation.weapon)
    plan = plan_for(game, lined_up)
    fells, fells_at = _felling(situation.target)
    chosen = _prospect(lined_up, plan, fells_at)
    others = []
    for weapon in arsenal(situation.attacker):
        if weapon != situation.weapon:
            with suppress(UserError):  # no dice, too many, or out of reach: not an option
                other, _ = with_weapon(weapon)
                others.append(_prospect(other, plan_for(game, other), fells_at))
    owner = f"{attacker.name}'s " if attacker.name else ""
    return Forecast(
        title=f"{owner}{situation.weapon.name} against {situation.target.name}",
        unit=game.damage_word,
        arithmetic=tuple(plan.arithmetic),
        notes=tuple(plan.notes),
        reloads=game.can_empty(situation.weapon),
        fells=fells,
        fells_mount=fells != situation.target.name,
        fells_at=fells_at,
        chosen=chosen,
        others=tuple(others),
        pictures=scene.fight.rules.pictures,
        game=game,
        on_map=on_map,
    )


def _as_play_reaches_it(scene: Scene, setup: AttackSetup[AttackOptions]) -> Situation:
    attacker, up = setup.attacker.combatant, who_is_up(scene.fight)
    if attacker.id and not up.rerolls:  # an aim or a run may lapse as play passes to it
        _passing.follow_play(scene, attacker, up.timing(attacker, ATTACK))
    situation = setup.situation()
    if setup.attack.aim and setup.game.aim:
        return replace(
            situation, attacker=setup.game.turns.after(situation.attacker, setup.game.aim, 1)
        )
    return situation


def _armed(
    scene: Scene, attack: AttackOptions, situation: Situation, weapon: Weapon
) -> tuple[Situation, MeasuredAttack | None]:
    """The attack with this weapon, as the map measures it."""
    armed = replace(situation, weapon=weapon)
    if (field := field_for(scene.fight, situation)) is None:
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


def _prospect(situation: Situation, plan: Plan, fells_at: int | None) -> Prospect:
    odds, name = plan.odds(), situation.weapon.name
    downs = None if fells_at is None else odds.at_least(fells_at)
    return Prospect(name, name in situation.attacker.empty, odds, plan.chance_of_emptying, downs)
