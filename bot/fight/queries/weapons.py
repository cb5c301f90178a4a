"""Which weapon an attack uses."""

from dataclasses import replace

from bot.errors import UserError
from bot.fight.games.game import WeaponKind
from bot.fight.queries.field import NO_SIGHT, Field, Measure
from bot.fight.state import Combatant, handle
from bot.notation.names import exact, fold, pick, unnumbered
from bot.notation.weapons import Weapon


def arsenal(combatant: Combatant) -> list[Weapon]:
    """Its weapons, then its mount if that can attack alone."""
    weapons = list(combatant.weapons)
    if combatant.mount_attacks:
        weapons.append(Weapon(combatant.mount_name, {}, kind="melee", mount=True))
    return weapons


def usual_weapon(combatant: Combatant, kind: WeaponKind | None = None) -> Weapon | None:
    """The only one that fits, else the last one used if it is loaded, else the first loaded."""
    every = arsenal(combatant)
    fits = [weapon for weapon in every if weapon.kind == kind] or every
    loaded = [weapon for weapon in fits if weapon.name not in combatant.empty]
    last = [weapon for weapon in loaded if combatant.last and weapon.name == combatant.last.weapon]
    return next(iter(last or loaded or fits), None)


def suited_weapon(
    field: Field,
    attacker: Combatant,
    target: Combatant,
    kind: WeaponKind | None = None,
    *,
    may_move: bool = True,
) -> tuple[Weapon | None, Measure]:
    """On a map: a melee weapon after a charge, else the usual one if it can hit from here, else
    another that can, else one that can with a charge. With none of those, the usual one."""
    usual = usual_weapon(attacker, kind or ("melee" if target.id in attacker.charged else None))
    found = field.measure(attacker, target, usual, may_move=False)
    if usual is None or not (found.barred or usual.name in attacker.empty):
        return usual, found
    loaded = [w for w in (usual, *arsenal(attacker)) if w.name not in attacker.empty]
    others = [w for w in loaded if kind in (None, w.kind)]
    tries = [(w, False) for w in others if w is not usual and found.barred != NO_SIGHT]
    for weapon, moving in tries + [(w, may_move) for w in others if w.kind == "melee"]:
        if not (measure := field.measure(attacker, target, weapon, may_move=moving)).barred:
            return weapon, measure
    return usual, found


def snap_weapon(combatant: Combatant) -> Weapon | None:
    """The melee weapon last used, else the first on the sheet, else the mount."""
    melee = [weapon for weapon in arsenal(combatant) if weapon.kind == "melee"]
    return next(iter([w for w in melee if w.name == combatant.last_melee] or melee), None)


def named_weapon(combatant: Combatant, ref: str | int, *examples: str) -> Weapon:
    """A brace's name is the first of its guns that is loaded."""
    weapons = arsenal(combatant)
    if isinstance(ref, str):
        names = [weapon.name for weapon in weapons]
        if name := exact(ref, names):
            return weapons[names.index(name)]
        brace = [w for w in weapons if fold(unnumbered(w.name)[0]) == fold(ref)]
        if len({replace(w, name="") for w in brace}) == 1:
            return first_loaded(combatant, brace)
        return weapons[names.index(pick(ref, names, f"weapon of {combatant.name}'s", *examples))]
    for weapon in weapons:
        if handle(weapon.name) == ref:
            return weapon
    raise UserError(f"{combatant.name} no longer has that weapon.", *examples)


def first_loaded(combatant: Combatant, brace: list[Weapon]) -> Weapon:
    return next((weapon for weapon in brace if weapon.name not in combatant.empty), brace[0])
