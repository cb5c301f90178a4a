"""Which weapon an attack uses."""

from dataclasses import replace

from bot.encounter.events import Written
from bot.encounter.games import require
from bot.encounter.games.game import WeaponKind
from bot.encounter.scene import Ref, Scene
from bot.encounter.sheets import armed, weapon_features
from bot.encounter.state import Combatant, handle
from bot.errors import UserError
from bot.notation.names import exact, fold, pick, unnumbered
from bot.notation.weapons import Weapon, has_stats, read_weapons, write_stats


def arsenal(combatant: Combatant) -> list[Weapon]:
    """Its weapons, then its mount if that can attack alone."""
    weapons = list(combatant.weapons)
    if combatant.mounted and combatant.mount_melee:
        weapons.append(Weapon(combatant.mount_name, attacks=0, damage=0, kind="melee"))
    return weapons


def usual_weapon(combatant: Combatant, kind: WeaponKind | None = None) -> Weapon | None:
    """The only one that fits, else the last one used if it is loaded, else the first loaded."""
    every = arsenal(combatant)
    fits = [weapon for weapon in every if weapon.kind == kind] or every
    loaded = [weapon for weapon in fits if weapon.name not in combatant.empty]
    last = [weapon for weapon in loaded if combatant.last and weapon.name == combatant.last.weapon]
    return next(iter(last or loaded or fits), None)


def snap_weapon(combatant: Combatant) -> Weapon | None:
    """The melee weapon last used, else the first on the sheet, else the mount."""
    melee = [weapon for weapon in arsenal(combatant) if weapon.kind == "melee"]
    return next(iter([w for w in melee if w.name == combatant.last_melee] or melee), None)


def one_line(text: str) -> list[Weapon]:
    """One weapon, or a brace of them."""
    lines = read_weapons(text)
    if len(set(lines)) > 1:
        raise UserError("An attack uses one weapon.", f"weapon:{write_stats(lines[0])}")
    return lines


def named_weapon(combatant: Combatant, ref: Ref, *examples: str) -> Weapon:
    named = {weapon.name: weapon for weapon in reversed(arsenal(combatant))}
    if isinstance(ref, str):
        names = [weapon.name for weapon in arsenal(combatant)]
        return named[pick(ref, names, f"weapon of {combatant.name}'s", *examples)]
    for name, weapon in named.items():
        if handle(name) == ref:
            return weapon
    raise UserError(f"{combatant.name} no longer has that weapon.", *examples)


def wield(scene: Scene, attacker: Combatant, ref: Ref, kind: WeaponKind | None) -> Weapon:
    """A weapon by its name or its stat line. A new line joins the sheet."""
    names = [weapon.name for weapon in arsenal(attacker)]
    if isinstance(ref, int) or exact(ref, names) or not has_stats(ref):
        return named_weapon(attacker, ref, f"weapon:{scene.game.examples.weapon}")
    lines = one_line(ref)
    require(scene.game, weapon_features(lines[0]))
    same = [weapon for weapon in attacker.weapons if _is_line(weapon, lines[0])]
    if not same:
        if name := exact(lines[0].name, names):
            held = write_stats(named_weapon(attacker, name))
            raise UserError(
                f"{attacker.name}'s {name} is {held}. Name this one anew, or edit the sheet.",
                f"/combatant edit combatant:{attacker.name} weapons:{ref[:200]}",
            )
        weapons = armed(attacker.weapons, lines, scene.game, kind)
        same = list(weapons[len(attacker.weapons) :])
        scene.put(replace(attacker, weapons=weapons))
        scene.tell(Written(how="learned", combatants=(scene[attacker.id],)))
    return next((weapon for weapon in same if weapon.name not in attacker.empty), same[0])


def _is_line(weapon: Weapon, line: Weapon) -> bool:
    names = ("", fold(weapon.name), fold(unnumbered(weapon.name)[0]))
    as_typed = replace(line, name=weapon.name, kind=line.kind or weapon.kind)
    return fold(line.name) in names and as_typed == weapon
