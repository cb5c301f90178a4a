"""An attack's `weapon` option: a name, or a stat line that joins the sheet."""

from dataclasses import replace

from bot.errors import UserError, mending
from bot.fight.events import SheetsChanged
from bot.fight.games import needs
from bot.fight.games.game import Game, WeaponKind
from bot.fight.games.needs import require
from bot.fight.queries.weapons import arsenal, first_loaded, named_weapon
from bot.fight.sheets.drafts import armed, own_weapons, unarmed
from bot.fight.state import Combatant
from bot.fight.steps.change import Change, Ref
from bot.fight.steps.rights import must_edit
from bot.notation.declared import Notation
from bot.notation.names import exact, fold, unnumbered
from bot.notation.weapons import PLAIN, Weapon, has_stats, read_weapons, write_stats, write_weapons


def typed_weapon(text: str, notation: Notation) -> list[Weapon]:
    """One weapon, or a brace of them."""
    lines = read_weapons(text, notation)
    if len(set(lines)) > 1:
        raise UserError("An attack uses one weapon.", f"weapon:{write_stats(lines[0], notation)}")
    return lines


def unheld(ref: Ref | None, game: Game) -> Weapon:
    """The weapon of an attack with no combatant behind it, and with no weapon's stats."""
    if ref is None and unarmed(game):
        return PLAIN
    if isinstance(ref, str) and not game.notation.main:
        return typed_weapon(ref, game.notation)[0]
    raise UserError("With no combatant attacking, the weapon needs its stats.")


def could_hold(combatant: Combatant, text: str, notation: Notation) -> bool:
    """False for the stat line of a weapon that is not on its sheet."""
    if exact(text, (weapon.name for weapon in arsenal(combatant))) or not has_stats(text, notation):
        return True
    line = typed_weapon(text, notation)[0]
    return any(_is_line(weapon, line) for weapon in combatant.weapons)


def wield(change: Change, attacker: Combatant, ref: Ref, kind: WeaponKind | None) -> Weapon:
    """A weapon by its name or its stat line. A new line joins the sheet."""
    names = [weapon.name for weapon in arsenal(attacker)]
    held, notation = own_weapons(attacker), change.game.notation
    # Where a name alone is a weapon, it is a new one only for someone who has none.
    is_new = not (held or notation.main) or has_stats(str(ref), notation)
    if isinstance(ref, int) or exact(ref, names) or not is_new:
        example = names[0] if names else change.game.examples.weapon
        return named_weapon(attacker, ref, f"weapon:{example}")
    example = write_weapons(held[:1], notation) or change.game.examples.weapon
    with mending("weapon", example):
        lines = typed_weapon(ref, notation)
        require(change.game, needs.of_weapon(lines[0], notation))
    same = [weapon for weapon in held if _is_line(weapon, lines[0])]
    if not same:
        if held:
            must_edit(change, attacker, "give it another weapon", f"weapon:{names[0]}")
        if name := exact(lines[0].name, names):
            stats = write_stats(named_weapon(attacker, name), notation) or "a plain gun"
            raise UserError(
                f"{attacker.name}'s {name} is {stats}. Name this one anew, or edit the sheet.",
                f"weapon:{name}",
                f"/combatant edit combatant:{attacker.name} weapons:{ref[:200]}",
            )
        with mending("weapon"):
            weapons = armed(held, lines, change.game, kind)
        same = list(weapons[len(held) :])
        # The first weapon of a bare pack is every member's.
        alike = (attacker.weapons, attacker.owner, attacker.hidden)
        pack = [] if held else change.fight.mates(attacker)
        holders = [c for c in pack if (c.weapons, c.owner, c.hidden) == alike] or [attacker]
        learned = tuple(replace(c, weapons=weapons) for c in holders)
        change.put(*learned)
        change.tell(SheetsChanged(how="learned", combatants=learned))
    return first_loaded(attacker, same)


def _is_line(weapon: Weapon, line: Weapon) -> bool:
    names = ("", fold(weapon.name), fold(unnumbered(weapon.name)[0]))
    as_typed = replace(
        line, name=weapon.name, kind=line.kind or weapon.kind, ranges=line.ranges or weapon.ranges
    )
    return fold(line.name) in names and as_typed == weapon
