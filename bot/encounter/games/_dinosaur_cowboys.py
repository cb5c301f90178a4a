"""Dinosaur Cowboys at the table: from sheets to its rules, and back into words."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import ClassVar

from bot.encounter.events import Die, Mark, Result, Throw
from bot.encounter.games import game
from bot.encounter.games.declarations import (
    CHARGE,
    CHARGE_DAMAGE,
    COVER,
    DAMAGE_ON_MISS,
    RANGE,
    REROLL_INITIATIVE,
    Ability,
)
from bot.encounter.games.game import Deed, Plan, Roller, Situation, WeaponKind, house_rule
from bot.encounter.state import Combatant
from bot.errors import UserError
from bot.notation.declared import ARMOR, DAMAGE, MOUNT_MELEE, MOUNT_MOVE, MOVE, RELOAD
from bot.notation.names import plural
from bot.notation.weapons import Weapon, write_stats
from bot.rules import dinosaur_cowboys as rules

_MARKS: tuple[Mark, ...] = ("miss", "hit", "critical")


class DinosaurCowboys(game.Game):
    key = "dinosaur-cowboys"
    title = "Dinosaur Cowboys"
    credit = "by Carlo Guglielmin"
    examples = game.Examples(
        weapon="Revolver 3A 2D 2x1",
        target="AR 6",
        sheet="name:Tex armor:6 hp:10 weapons:Revolver 3A 2D 2x1; Knife 1A 1D melee",
        enemy="name:Ripper count:4 armor:6 hp:5 weapons:Claws 2A 1D melee",
    )
    combatant_stats = (replace(ARMOR, required=True), MOVE, MOUNT_MELEE, MOUNT_MOVE)
    weapon_stats = (replace(DAMAGE, required=True), RELOAD)
    modifiers = (RANGE, COVER, CHARGE)
    house_rules = (CHARGE_DAMAGE, DAMAGE_ON_MISS, REROLL_INITIATIVE)
    abilities = (
        Ability.MOUNTS,
        Ability.MELEE,
        Ability.SNAP_ATTACKS,
        Ability.SURPRISE,
        Ability.OBJECTIVES,
        Ability.AIS,
    )
    sides = rules.SIDES
    deeds: ClassVar[Mapping[str, Deed]] = {
        "interact": Deed(slot="Main", verb="interacts", works_objective=True, needs_objective=True)
    }

    def weapon(self, line: Weapon, kind: WeaponKind | None) -> Weapon:
        typed = f"{line.name} {write_stats(line)}".strip()
        if line.kind is None and kind is None:
            raise UserError(
                f"Is {typed} a gun or a melee weapon? Add its Reload value, ranged or melee.",
                *(f"{typed} {ending}" for ending in ("2x1", "ranged", "melee")),
            )
        return replace(line, kind=line.kind or kind)

    def stats(self, combatant: Combatant) -> list[str]:
        stats = [
            _stat("AR", combatant.armor_now, combatant.armor),
            _stat("Move", combatant.move_now, combatant.move),
        ]
        if combatant.mounted:
            dice = _stat("Melee Attacks", combatant.mount_dice, combatant.mount_melee)
            stats += [
                f"riding {combatant.mount or 'a mount'}",
                dice,
                _stat("mount's Move", combatant.speed, combatant.mount_move),
            ]
        elif combatant.has_mount:
            fate = "is down" if combatant.track_full else "waits"
            stats.append(f"on foot ({combatant.mount_name} {fate})")
        elif lost := combatant.lost("melee"):
            stats.append(f"Melee −{lost}")
        return [stat for stat in stats if stat]

    def side(self, combatant: Combatant) -> str | None:
        return "The wild" if combatant.ai else None

    def objection(self, combatant: Combatant, deed: str) -> str | None:
        used = f"{combatant.name} has already used this round's Action Phase."
        return used if combatant.spent else None

    def plan(self, situation: Situation) -> Plan:
        attacker, weapon, house = situation.attacker, situation.weapon, situation.rules
        if weapon.kind == "melee":
            pool = rules.melee_pool(
                weapon.attacks,
                lost=0 if attacker.has_mount else attacker.lost("melee"),
                mount=attacker.mount_dice,
                charge=situation.charge,
                bonus=situation.bonus,
            )
        else:
            pool = rules.ranged_pool(weapon.attacks, situation.range, situation.bonus)
        attack = rules.Attack(
            dice=pool.dice,
            armor=(situation.target.armor_now or 0) + _covered(situation),
            base_damage=weapon.damage or 0,
            charge_damage=int(_charging(situation) and house.charge_damage),
            reload=weapon.reload,
            damage_on_miss=house.damage_on_miss,
        )
        base = plural(pool.base, "Attack") if pool.base else "Mount alone:"
        unrolled = Throw(
            label="Attack",
            sides=rules.SIDES,
            dice=(),
            made_of=game.made_of(pool, base, rules.SIDES),
            needs=_needs(situation, attack.armor),
        )
        roll = partial(_roll, situation, attack, unrolled)
        notes = _notes(situation, hit=True, missed=True)
        return Plan(pool, roll, attack.odds, (unrolled.arithmetic,), notes, unrolled.made_of)


def _stat(label: str, now: int | None, full: int | None) -> str:
    if full is None:
        return ""
    return f"{label} {now}" if now == full else f"{label} {now} (of {full})"


def _covered(situation: Situation) -> bool:
    return situation.cover and situation.weapon.kind != "melee"


def _charging(situation: Situation) -> bool:
    return situation.charge and situation.weapon.kind == "melee"


def _roll(situation: Situation, attack: rules.Attack, unrolled: Throw, roller: Roller) -> Result:
    faces, table = roller("dice", attack.dice, rules.SIDES)
    outcome = attack.resolve(faces)
    dice = tuple(
        Die(face, _MARKS[rules.hits_for(face, attack.armor)], face == 1 and bool(attack.reload))
        for face in faces
    )
    return Result(
        throws=(replace(unrolled, dice=dice, table=table),),
        headline=f"{plural(outcome.hits, 'hit')} · {outcome.damage} damage",
        damage=outcome.damage,
        hits=outcome.hits,
        criticals=outcome.criticals,
        sums=_sums(attack, outcome),
        emptied=outcome.emptied,
        notes=_notes(situation, hit=bool(outcome.hits), missed=not outcome.hits),
    )


def _needs(situation: Situation, armor: int) -> str:
    target = situation.target
    lost = (target.armor or 0) - (target.armor_now or 0)
    why = f"AR {target.armor}{f' −{lost} track' if lost else ''}"
    why += " +1 cover" if _covered(situation) else ""
    if armor > rules.CRITICAL:
        return f"needs 12, no criticals ({why})"
    return f"needs {armor}+ ({why})"


def _sums(attack: rules.Attack, outcome: rules.Outcome) -> str:
    if not outcome.hits and not outcome.damage:
        return "No hits, no damage"
    sums = plural(outcome.hits, "hit")
    if outcome.criticals:
        sums += f" ({plural(outcome.criticals, 'critical')})"
    sums += f" + {attack.base_damage} Damage"
    return sums + (" + 1 charge" if outcome.hits and attack.charge_damage else "")


def _notes(situation: Situation, *, hit: bool, missed: bool) -> tuple[str, ...]:
    notes = []
    if situation.weapon.kind == "melee":
        if situation.range:
            notes.append("Range has no effect in melee.")
        if situation.cover:
            notes.append("Cover has no effect in melee.")
    elif situation.charge:
        notes.append("A charge has no effect on a shot.")
    if hit and _charging(situation) and not situation.rules.charge_damage:
        notes.append(house_rule("charge_damage", False))
    if missed and situation.rules.damage_on_miss and situation.weapon.damage:
        notes.append(house_rule("damage_on_miss", True))
    return tuple(notes)
