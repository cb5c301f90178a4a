"""The private menus behind the Attack, Fix and `Act with…` controls."""

from dataclasses import replace

from bot.cards import _figures
from bot.cards._attacks import dice_line
from bot.cards._buttons import member_menu, own_buttons
from bot.cards.card import Button, Card, Choice, Colour, Menu, Row, Style, dotted
from bot.cards.controls import MODIFIERS, MORE, Lineup, Verb, control_id, letters, paged
from bot.encounter import arms
from bot.encounter.events import Attacked
from bot.encounter.finding import find
from bot.encounter.games import offers
from bot.encounter.outcome import sides
from bot.encounter.state import Combatant, handle
from bot.encounter.view import View
from bot.errors import UserError
from bot.notation.weapons import Weapon


def member_card(view: View, id_: int) -> Card:
    member = find(view.fight, id_)
    lines = [_figures.state_of(view, member), *_figures.program_lines([member])]
    buttons = own_buttons(view, member)
    return Card(
        title=member.name,
        lines=[line for line in (*lines, "" if buttons else "Nothing is left to do.") if line],
        colour=Colour.TURN,
        rows=[buttons],
        private=True,
    )


def members_card(view: View, page: int) -> Card:
    return Card(title="Who acts?", colour=Colour.TURN, rows=member_menu(view, page), private=True)


def usual_lineup(view: View, id_: int) -> Lineup:
    """The last choice where it still makes sense, else the obvious one."""
    attacker = find(view.fight, id_)
    targets = _targets(view, attacker)
    if not targets:
        raise UserError("Nobody else is standing.", "/encounter end")
    last = attacker.last
    target = next((c for c in targets if last and c.id == last.target), targets[0])
    engaged = target.id in attacker.contacts and not last
    weapon = arms.usual_weapon(attacker, "melee" if engaged else None)
    if weapon is None:
        raise UserError(
            f"{attacker.name} has no weapon yet. Type its first attack, and that is remembered.",
            f"/attack attacker:{attacker.name} target:{target.name} "
            f"weapon:{view.game.examples.weapon}",
        )
    same = last and last.target == target.id
    modifiers = letters(last.range, cover=last.cover) if last and same else ""
    lineup = Lineup(attacker=id_, target=target.id, weapon=handle(weapon.name), modifiers=modifiers)
    return _tidied(view, lineup)


def lineup_to_fix(view: View) -> Lineup:
    attack = _attack(view)
    return Lineup(
        attacker=attack.attacker.id,
        target=attack.target.id,
        weapon=handle(attack.weapon),
        modifiers=letters(attack.range, cover=attack.cover, charge=attack.charge),
        fixing=True,
    )


def chosen(view: View, lineup: Lineup, menu: Verb, values: list[str]) -> Lineup:
    """The lineup after a choice from one of its menus."""
    if menu is Verb.MODIFIERS:
        picked = set(values)
        if {MODIFIERS["short"], MODIFIERS["long"]} <= picked:
            picked.remove(MODIFIERS[lineup.range or "long"])  # the range picked last wins
        return replace(lineup, modifiers="".join(sorted(picked)))
    if values == [MORE]:
        return replace(lineup, page=lineup.page + 1)
    if menu is Verb.TARGET:
        return replace(lineup, target=int(values[0]))
    return _tidied(view, replace(lineup, weapon=int(values[0])))


def panel_card(view: View, lineup: Lineup, preview: list[str]) -> Card:
    attacker = view.fight.combatants.get(lineup.attacker)
    targets = [
        Choice(c.name, str(c.id), str(c.health), c.id == lineup.target)
        for c in _targets(view, attacker)
    ]
    modifiers = [
        Choice(label, MODIFIERS[name], chosen=lineup.has(name))
        for name, label in _modifiers(view, lineup).items()
    ]
    rows: list[Row] = []
    if targets:
        menu = control_id(Verb.TARGET, view, *lineup.args)
        rows.append(Menu(menu, "Target", paged(targets, lineup.page)))
    if lineup.fixing:
        attack = _attack(view)
        title = f"Fix: {attack.title}"
        preview = [
            dotted([attack.result.headline, *map(dice_line, attack.result.throws)]),
            *preview,
        ]
    else:
        attacker = find(view.fight, lineup.attacker)
        title = f"{attacker.name} → {find(view.fight, lineup.target).name}"
        rows += _weapon_menu(view, lineup, attacker)
    if modifiers:
        rows.append(
            Menu(
                control_id(Verb.MODIFIERS, view, *lineup.args), "Modifiers", modifiers, several=True
            )
        )
    go = Button(
        "Apply" if lineup.fixing else "Roll", control_id(Verb.ROLL, view, *lineup.args), Style.GO
    )
    rows.append([go, Button("Cancel", control_id(Verb.CANCEL, None))])
    return Card(title=title, lines=preview, colour=Colour.TURN, rows=rows, private=True)


def _weapon_menu(view: View, lineup: Lineup, attacker: Combatant) -> list[Row]:
    choices = {}
    for weapon in arms.arsenal(attacker):
        key, (label, detail) = handle(weapon.name), _figures.weapon_choice(attacker, weapon)
        choices[key] = Choice(label, str(key), detail, key == lineup.weapon)
    menu = Menu(control_id(Verb.WEAPON, view, *lineup.args), "Weapon", list(choices.values()))
    return [menu] if len(choices) > 1 else []


def _attack(view: View) -> Attacked:
    return next(event for event in view.events if isinstance(event, Attacked))


def _targets(view: View, attacker: Combatant | None) -> list[Combatant]:
    """Those in contact, then other enemies, then its own side."""
    cast = [c for c in view.fight.combatants.values() if not c.down and c is not attacker]
    if attacker is None:
        return cast
    side = sides(view.fight, view.fight.combatants.values())
    return sorted(
        cast, key=lambda c: (c.id not in attacker.contacts, side[c.id] == side[attacker.id])
    )


def _weapon(view: View, lineup: Lineup) -> Weapon | None:
    attacker = view.fight.combatants.get(lineup.attacker)
    weapons = arms.arsenal(attacker) if attacker else []
    return next((weapon for weapon in weapons if handle(weapon.name) == lineup.weapon), None)


def _modifiers(view: View, lineup: Lineup) -> dict[str, str]:
    """Those that this game has and this weapon can use."""
    weapon = _weapon(view, lineup)
    ranged = {
        "short": f"{view.game.short_word.title()} range",
        "long": "Long range",
        "cover": "Target in cover",
    }
    attacker = view.fight.combatants.get(lineup.attacker)
    if attacker and not lineup.fixing and view.game.ready(attacker, "aim"):
        ranged["aim"] = "Aim first"
    kinds = {"gun": ranged, "melee": {"charge": "Charge"}}
    usable = kinds[weapon.kind] if weapon and weapon.kind else ranged | kinds["melee"]
    return {name: label for name, label in usable.items() if offers(view.game, name)}


def _tidied(view: View, lineup: Lineup) -> Lineup:
    kept = (MODIFIERS[name] for name in _modifiers(view, lineup) if lineup.has(name))
    return replace(lineup, modifiers="".join(kept))
