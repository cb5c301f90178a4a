"""The private menus behind the Attack, Fix and `Act with…` controls."""

from dataclasses import replace

from bot.cards import _combatants
from bot.cards._attacks import dice_line
from bot.cards._buttons import deed_button, member_menu
from bot.cards._measures import measured_targets, target_label
from bot.cards.card import (
    Button,
    Card,
    Choice,
    Colour,
    Menu,
    Row,
    Style,
    bold,
    code,
    dotted,
    escape,
)
from bot.cards.controls import (
    MODIFIERS,
    MORE,
    Lineup,
    Verb,
    control_id,
    letters,
    own_letters,
    paged,
)
from bot.cards.odds import preview_lines
from bot.encounter.attacks.forecast import Forecast
from bot.encounter.attacks.weapons import arsenal, suited_weapon, usual_weapon
from bot.encounter.events import Attacked, lead
from bot.encounter.finding import find
from bot.encounter.games.declarations import AIM, CHARGE, COVER, RANGE
from bot.encounter.maps.field import MOVE
from bot.encounter.sides import Sides
from bot.encounter.state import Combatant, handle
from bot.encounter.turns.whos_up import ATTACK, Timing, WhoIsUp
from bot.encounter.view import View
from bot.errors import UserError
from bot.notation.weapons import Weapon

# Among a lineup's modifiers: both ranges were ticked in the last choice.
_BOTH = "b"


def member_card(view: View, id_: int) -> Card:
    """All that one combatant can do, in the round in which it would do it."""
    up, member = WhoIsUp(view.fight), find(view.fight, id_)
    lines = [
        _combatants.state_of(view, up.when_it_acts(member)),
        *_combatants.program_lines([member]),
    ]
    deeds = up.options(member)
    if ATTACK in deeds and not arsenal(member):
        deeds.remove(ATTACK)
        target = _targets(view, member)[0]
        stats = f" {view.game.examples.target}" if _lacks_stats(view, target) else ""
        weapon = view.game.examples.weapon
        lines += [
            "It has no weapon yet. Type its first attack, and that is remembered:",
            code(f"/attack attacker:{member.name} target:{target.name}{stats} weapon:{weapon}"),
        ]
    elif not up.sides.has_foe(member):
        lines.append("No enemy is standing.")
    elif up.field and ATTACK not in deeds and up.may(member, ATTACK) and arsenal(member):
        lines.append("No enemy is within reach of a loaded weapon.")
    elif not deeds:
        lines.append(escape(up.objection(member, ATTACK) or "Nothing is left to do."))
    return Card(
        above=when_line(view, up, member),
        title=member.name,
        lines=[line for line in lines if line],
        colour=Colour.TURN,
        rows=[[deed_button(view, member, deed, named=False) for deed in deeds]],
        private=True,
    )


def members_card(view: View, page: int) -> Card:
    rows = member_menu(view, WhoIsUp(view.fight), page, least=1)
    return Card(title="Who acts?", colour=Colour.TURN, rows=rows, private=True)


def usual_lineup(view: View, id_: int) -> Lineup | None:
    """The last choice where it still makes sense, else the obvious one. None if it has no enemy
    to attack, or nothing loaded to attack with."""
    attacker, sides = find(view.fight, id_), Sides(view.fight)
    if not (targets := [c for c in _targets(view, attacker) if not sides.together(c, attacker)]):
        return None
    last = attacker.last
    if view.fight.map:
        return _lineup_on_map(view, attacker, targets)
    target = next((c for c in targets if last and c.id == last.target), targets[0])
    engaged = target.id in attacker.contacts and not last
    weapon = usual_weapon(attacker, "melee" if engaged else None)
    if weapon and weapon.name in attacker.empty:
        weapon = usual_weapon(attacker)
    if weapon is None or weapon.name in attacker.empty:
        return None
    kept = (
        (last.range, "cover" if last.cover else None) if last and last.target == target.id else ()
    )
    modifiers = "".join(MODIFIERS[key] for key in MODIFIERS if key in kept)
    lineup = Lineup(attacker=id_, target=target.id, weapon=handle(weapon.name), modifiers=modifiers)
    return _tidied(view, lineup)


def _lineup_on_map(view: View, attacker: Combatant, foes: list[Combatant]) -> Lineup | None:
    """On the enemy that it charged, else its last target, else the nearest, if it can hit that."""
    up = WhoIsUp(view.fight)
    hittable = [foe for foe, measure in measured_targets(up, attacker, foes) if not measure.barred]
    last = attacker.last.target if attacker.last else None
    for foe in sorted(hittable, key=lambda c: (c.id not in attacker.charged, c.id != last)):
        if (weapon := _suited(up, attacker, foe)) and weapon.name not in attacker.empty:
            return Lineup(attacker=attacker.id, target=foe.id, weapon=handle(weapon.name))
    return None


def _suited(up: WhoIsUp, attacker: Combatant, target: Combatant) -> Weapon | None:
    assert up.field
    return suited_weapon(up.field, attacker, target, may_move=up.may(attacker, MOVE))[0]


def _retargeted(view: View, lineup: Lineup) -> Lineup:
    """On a map, a Fix's ticks follow the new target, and a weapon that can't reach it gives way."""
    up, cast = WhoIsUp(view.fight), view.fight.combatants
    if not (up.field and lineup.attacker in cast and lineup.target in cast):
        return lineup
    attacker, target = cast[lineup.attacker], cast[lineup.target]
    ((_, measure),) = measured_targets(up, attacker, [target], _weapon(view, lineup))
    if lineup.fixing:
        ticked = replace(
            _attack(view),
            range=measure.range,
            cover=measure.cover,
            charge=measure.charge,
            aim=False,
        )
        return replace(lineup, modifiers=letters(view.game, ticked))
    weapon = _suited(up, attacker, target) if measure.barred else None
    return _tidied(view, replace(lineup, weapon=handle(weapon.name))) if weapon else lineup


def lineup_to_fix(view: View) -> Lineup:
    attack = _attack(view)
    return Lineup(
        attacker=attack.attacker.id,
        target=attack.target.id,
        weapon=handle(attack.weapon),
        modifiers=letters(view.game, replace(attack, aim=False)),
        fixing=True,
    )


def chosen(view: View, lineup: Lineup, menu: Verb, values: list[str]) -> Lineup:
    """The lineup after a choice from one of its menus."""
    lineup = replace(lineup, choices_made=lineup.choices_made + 1)
    if menu is Verb.MODIFIERS:
        return replace(lineup, modifiers="".join(sorted(_one_range(lineup, set(values)))))
    if values == [MORE]:
        return replace(lineup, page=lineup.page + 1)
    if menu is Verb.TARGET:
        return _retargeted(view, replace(lineup, target=int(values[0])))
    return _tidied(view, replace(lineup, weapon=int(values[0])))


def _one_range(lineup: Lineup, ticked: set[str]) -> set[str]:
    """The range ticked last wins."""
    ranges = {MODIFIERS["short"], MODIFIERS["long"]}
    if not ranges <= ticked:
        return ticked
    shown = {MODIFIERS[lineup.range or "long"]}
    # A client that still shows both sends both again when something else is ticked.
    others_changed = ticked - ranges != set(lineup.modifiers) - ranges - {_BOTH}
    kept = shown if _BOTH in lineup.modifiers and others_changed else ranges - shown
    return ticked - ranges | kept | {_BOTH}


def panel_card(view: View, lineup: Lineup, odds: Forecast | UserError | None) -> Card:
    """`odds` are the attack's as it is lined up, or why it can't be made. A hidden target has
    neither."""
    up, attacker = WhoIsUp(view.fight), view.fight.combatants.get(lineup.attacker)
    target = view.fight.combatants.get(lineup.target)
    targets = [
        Choice(label, str(c.id), _target_detail(up, attacker, c), c.id == lineup.target)
        for c, label in _labelled_targets(view, up, lineup)
    ]
    lines = [
        *_preview(view, attacker, target, odds),
        *_combatants.condition_lines(attacker, target),
    ]
    go = Button(
        "Apply" if lineup.fixing else "Roll", control_id(Verb.ROLL, view, *lineup.args), Style.GO
    )
    buttons = [] if isinstance(odds, UserError) else [go]
    modifiers = [
        Choice(label, letter, chosen=letter in lineup.modifiers)
        for letter, label in _modifiers(view, lineup).items()
    ]
    rows: list[Row] = []
    if targets:
        menu = control_id(Verb.TARGET, view, *lineup.args)
        rows.append(Menu(menu, "Target", paged(targets, lineup.page)))
    if lineup.fixing:
        attack = _attack(view)
        title = f"Fix: {attack.title}"
        kept = "The dice stay as they fell. A bigger pool rolls more; a smaller drops the last."
        lines = [
            dotted([attack.result.headline, *map(dice_line, attack.result.throws)]),
            kept,
            *lines,
        ]
    else:
        attacker = find(view.fight, lineup.attacker)
        title = f"{attacker.name} → {find(view.fight, lineup.target).name}"
        rows += _weapon_menu(view, lineup, attacker)
        if view.fight.rules.count_actions and (why := up.objection(attacker, ATTACK)):
            lines.append(bold(why))
        if lineup.weapon in map(handle, attacker.empty):
            reload = control_id(Verb.RELOAD, view, attacker.id, lineup.weapon)
            buttons = [Button("Reload", reload, Style.GO)]
    if modifiers:
        rows.append(
            Menu(
                control_id(Verb.MODIFIERS, view, *lineup.args), "Modifiers", modifiers, several=True
            )
        )
    rows.append([*buttons, Button("Cancel", control_id(Verb.CANCEL, None))])
    above = when_line(view, up, attacker) if attacker and not lineup.fixing else ""
    return Card(above=above, title=title, lines=lines, colour=Colour.TURN, rows=rows, private=True)


def when_line(view: View, up: WhoIsUp, combatant: Combatant, deed: str = ATTACK) -> str:
    timing = up.timing(combatant, deed)
    if timing is Timing.NEXT_ROUND:
        return f"Acting opens round {view.fight.round + 1}"
    return "Out of turn" if timing is Timing.OUT_OF_TURN else ""


def _preview(
    view: View,
    attacker: Combatant | None,
    target: Combatant | None,
    odds: Forecast | UserError | None,
) -> list[str]:
    if odds is None:
        return ["The target is hidden, so there are no odds to show."]
    if isinstance(odds, Forecast):
        return preview_lines(odds)
    lines = [escape(odds.message)]
    if attacker and target and _lacks_stats(view, target):
        stats = view.game.examples.target
        lines.append(code(f"/attack attacker:{attacker.name} target:{target.name} {stats}"))
    return lines


def _lacks_stats(view: View, target: Combatant) -> bool:
    return not target.veil and view.game.lacks(target) is not None


def _target_detail(up: WhoIsUp, attacker: Combatant | None, target: Combatant) -> str:
    friend = "same side" if attacker and up.sides.together(attacker, target) else ""
    return dotted([friend, str(target.health), *map(str, target.conditions)])


def _weapon_menu(view: View, lineup: Lineup, attacker: Combatant) -> list[Row]:
    choices = {}
    for weapon in arsenal(attacker):
        key, (label, detail) = (
            handle(weapon.name),
            _combatants.weapon_choice(view, attacker, weapon),
        )
        choices[key] = Choice(label, str(key), detail, key == lineup.weapon)
    menu = Menu(control_id(Verb.WEAPON, view, *lineup.args), "Weapon", list(choices.values()))
    return [menu] if len(choices) > 1 else []


def _attack(view: View) -> Attacked:
    attack = lead(view.events)
    assert isinstance(attack, Attacked)
    return attack


def _targets(view: View, attacker: Combatant | None) -> list[Combatant]:
    """Enemies in contact, then other enemies, then its own side."""
    cast = [c for c in view.fight.combatants.values() if not c.down and c is not attacker]
    if attacker is None:
        return cast
    sides = Sides(view.fight)
    return sorted(cast, key=lambda c: (sides.together(c, attacker), c.id not in attacker.contacts))


def _labelled_targets(view: View, up: WhoIsUp, lineup: Lineup) -> list[tuple[Combatant, str]]:
    attacker = view.fight.combatants.get(lineup.attacker)
    targets = _targets(view, attacker)
    if attacker is None or up.field is None:
        return [(c, c.name) for c in targets]
    weapon = _weapon(view, lineup)
    found = measured_targets(up, attacker, targets, weapon if lineup.fixing else None)
    chosen = [c for c in targets if c.id == lineup.target]
    # The others are measured for the weapon that choosing them would bring.
    as_armed = {
        c.id: measure
        for c, measure in measured_targets(up, attacker, targets, weapon)
        if c in chosen or not measure.barred
    }
    return [(c, target_label(view.game, c, as_armed.get(c.id, measure))) for c, measure in found]


def _weapon(view: View, lineup: Lineup) -> Weapon | None:
    attacker = view.fight.combatants.get(lineup.attacker)
    weapons = arsenal(attacker) if attacker else []
    return next((weapon for weapon in weapons if handle(weapon.name) == lineup.weapon), None)


def _modifiers(view: View, lineup: Lineup) -> dict[str, str]:
    """The letter and label of each that this game has and this attack can use."""
    game, weapon = view.game, _weapon(view, lineup)
    labels, letter_of = {}, MODIFIERS | own_letters(game)
    for modifier in game.attack_modifiers:
        if weapon and weapon.kind and modifier.weapon not in (None, weapon.kind):
            continue
        if view.fight.map and not lineup.fixing and modifier in (RANGE, COVER, CHARGE):
            continue  # the map measures these
        if modifier == RANGE:
            labels[letter_of["short"]] = f"{game.short_word.title()} range"
            labels[letter_of["long"]] = "Long range"
        elif modifier != AIM or _may_aim(view, lineup):
            labels[letter_of[modifier.key]] = modifier.label
    return labels


def _may_aim(view: View, lineup: Lineup) -> bool:
    if lineup.fixing or (attacker := view.fight.combatants.get(lineup.attacker)) is None:
        return False
    return view.game.ready(WhoIsUp(view.fight).when_it_acts(attacker), "aim")


def _tidied(view: View, lineup: Lineup) -> Lineup:
    kept = (letter for letter in _modifiers(view, lineup) if letter in lineup.modifiers)
    return replace(lineup, modifiers="".join(kept))
