"""Which weapon an attack uses."""

from dataclasses import replace

from bot.encounter._rights import must_edit
from bot.encounter.events import SheetsChanged
from bot.encounter.games import needs
from bot.encounter.games.game import WeaponKind
from bot.encounter.games.needs import require
from bot.encounter.maps.field import NO_SIGHT, Field, Measure
from bot.encounter.scene import Ref, Scene
from bot.encounter.sheets.drafts import armed
from bot.encounter.state import Combatant, handle
from bot.errors import UserError, mending
from bot.notation.declared import Notation
from bot.notation.names import exact, fold, pick, unnumbered
from bot.notation.weapons import Weapon, has_stats, read_weapons, write_stats, write_weapons


def arsenal(combatant: Combatant) -> list[Weapon]:
    """Its weapons, then its mount if that can attack alone."""
    weapons = list(combatant.weapons)
    if combatant.mount_attacks:
        weapons.append(Weapon(combatant.mount_name, {}, kind="melee"))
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


def typed_weapon(text: str, notation: Notation) -> list[Weapon]:
    """One weapon, or a brace of them."""
    lines = read_weapons(text, notation)
    if len(set(lines)) > 1:
        raise UserError("An attack uses one weapon.", f"weapon:{write_stats(lines[0], notation)}")
    return lines


def named_weapon(combatant: Combatant, ref: Ref, *examples: str) -> Weapon:
    """A brace's name is the first of its guns that is loaded."""
    weapons = arsenal(combatant)
    if isinstance(ref, str):
        names = [weapon.name for weapon in weapons]
        if name := exact(ref, names):
            return weapons[names.index(name)]
        brace = [w for w in weapons if fold(unnumbered(w.name)[0]) == fold(ref)]
        if len({replace(w, name="") for w in brace}) == 1:
            return _loaded(combatant, brace)
        return weapons[names.index(pick(ref, names, f"weapon of {combatant.name}'s", *examples))]
    for weapon in weapons:
        if handle(weapon.name) == ref:
            return weapon
    raise UserError(f"{combatant.name} no longer has that weapon.", *examples)


def could_hold(combatant: Combatant, text: str, notation: Notation) -> bool:
    """False for the stat line of a weapon that is not on its sheet."""
    if exact(text, (weapon.name for weapon in arsenal(combatant))) or not has_stats(text, notation):
        return True
    line = typed_weapon(text, notation)[0]
    return any(_is_line(weapon, line) for weapon in combatant.weapons)


def wield(scene: Scene, attacker: Combatant, ref: Ref, kind: WeaponKind | None) -> Weapon:
    """A weapon by its name or its stat line. A new line joins the sheet."""
    names = [weapon.name for weapon in arsenal(attacker)]
    if isinstance(ref, int) or exact(ref, names) or not has_stats(ref, scene.game.notation):
        example = names[0] if names else scene.game.examples.weapon
        return named_weapon(attacker, ref, f"weapon:{example}")
    example = write_weapons(attacker.weapons[:1], scene.game.notation) or scene.game.examples.weapon
    with mending("weapon", example):
        lines = typed_weapon(ref, scene.game.notation)
        require(scene.game, needs.of_weapon(lines[0], scene.game.notation))
    same = [weapon for weapon in attacker.weapons if _is_line(weapon, lines[0])]
    if not same:
        if attacker.weapons:
            must_edit(scene, attacker, "give it another weapon", f"weapon:{names[0]}")
        if name := exact(lines[0].name, names):
            held = write_stats(named_weapon(attacker, name), scene.game.notation)
            raise UserError(
                f"{attacker.name}'s {name} is {held}. Name this one anew, or edit the sheet.",
                f"weapon:{name}",
                f"/combatant edit combatant:{attacker.name} weapons:{ref[:200]}",
            )
        with mending("weapon"):
            weapons = armed(attacker.weapons, lines, scene.game, kind)
        same = list(weapons[len(attacker.weapons) :])
        # The first weapon of a bare pack is every member's.
        alike = (attacker.weapons, attacker.owner, attacker.hidden)
        pack = [] if attacker.weapons else scene.fight.members(attacker.entry)
        holders = [c for c in pack if (c.weapons, c.owner, c.hidden) == alike] or [attacker]
        learned = tuple(replace(c, weapons=weapons) for c in holders)
        scene.put(*learned)
        scene.tell(SheetsChanged(how="learned", combatants=learned))
    return _loaded(attacker, same)


def _loaded(combatant: Combatant, brace: list[Weapon]) -> Weapon:
    return next((weapon for weapon in brace if weapon.name not in combatant.empty), brace[0])


def _is_line(weapon: Weapon, line: Weapon) -> bool:
    names = ("", fold(weapon.name), fold(unnumbered(weapon.name)[0]))
    as_typed = replace(
        line, name=weapon.name, kind=line.kind or weapon.kind, ranges=line.ranges or weapon.ranges
    )
    return fold(line.name) in names and as_typed == weapon
