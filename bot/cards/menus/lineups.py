"""The attack being chosen in the menus: where it starts, and what each choice changes."""

from dataclasses import replace

from bot.cards.controls import MODIFIERS, MORE, Lineup, Verb, lineup_of, own_letters
from bot.cards.parts.measures import measured_targets
from bot.fight.events import Attacked, Moved, lead
from bot.fight.games.game import MEASURED, RANGE
from bot.fight.queries.field import MOVE, Measure
from bot.fight.queries.sides import Sides
from bot.fight.queries.view import View
from bot.fight.queries.weapons import arsenal, suited_weapon, usual_weapon
from bot.fight.queries.whos_up import WhoIsUp, who_is_up
from bot.fight.state import Combatant, handle
from bot.fight.steps.finding import find
from bot.notation.weapons import Weapon

# Among a lineup's modifiers: both ranges were ticked in the last choice.
_BOTH = "b"


def usual_lineup(view: View, id_: int) -> Lineup | None:
    """The last choice where it still makes sense, else the obvious one. None if it has no enemy
    to attack, or nothing loaded to attack with."""
    attacker, sides = find(view.fight, id_), Sides(view.fight)
    if not (targets := [c for c in targets_for(view, attacker) if not sides.together(c, attacker)]):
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
    up = who_is_up(view.fight)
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
    up, cast = who_is_up(view.fight), view.fight.combatants
    if not (up.field and lineup.attacker in cast and lineup.target in cast):
        return lineup
    attacker, target = cast[lineup.attacker], cast[lineup.target]
    ((_, measure),) = measured_for(view, up, lineup, [target])
    if lineup.fixing:
        attack = replace(attack_to_fix(view), aim=False)
        ticked = replace(attack, range=measure.range, cover=measure.cover, charge=measure.charge)
        return replace(lineup, modifiers=lineup_of(view.game, ticked).modifiers)
    weapon = _suited(up, attacker, target) if measure.barred else None
    return _tidied(view, replace(lineup, weapon=handle(weapon.name))) if weapon else lineup


def measured_for(
    view: View, up: WhoIsUp, lineup: Lineup, targets: list[Combatant]
) -> list[tuple[Combatant, Measure]]:
    """With the lineup's weapon. A Fix measures from where the attack was made."""
    attacker = view.fight.combatants[lineup.attacker]
    if lineup.fixing and (moved := next((e for e in view.events if isinstance(e, Moved)), None)):
        charged = tuple(who.id for who in moved.charged)
        attacker = replace(up.when_it_acts(attacker), at=moved.path[-1], charged=charged)
    return measured_targets(up, attacker, targets, weapon_in(view, lineup), stays=lineup.fixing)


def lineup_to_fix(view: View) -> Lineup:
    return replace(lineup_of(view.game, replace(attack_to_fix(view), aim=False)), fixing=True)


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


def attack_to_fix(view: View) -> Attacked:
    attack = lead(view.events)
    assert isinstance(attack, Attacked)
    return attack


def targets_for(view: View, attacker: Combatant | None) -> list[Combatant]:
    """Enemies in contact, then other enemies, then its own side."""
    cast = [c for c in view.fight.combatants.values() if not c.down and c is not attacker]
    if attacker is None:
        return cast
    sides = Sides(view.fight)
    return sorted(cast, key=lambda c: (sides.together(c, attacker), c.id not in attacker.contacts))


def weapon_in(view: View, lineup: Lineup) -> Weapon | None:
    attacker = view.fight.combatants.get(lineup.attacker)
    weapons = arsenal(attacker) if attacker else []
    return next((weapon for weapon in weapons if handle(weapon.name) == lineup.weapon), None)


def modifiers_for(view: View, lineup: Lineup) -> dict[str, str]:
    """The letter and label of each that this game has and this attack can use."""
    game, weapon = view.game, weapon_in(view, lineup)
    labels, letter_of = {}, MODIFIERS | own_letters(game)
    for modifier in game.modifiers:
        if weapon and weapon.kind and modifier.weapon not in (None, weapon.kind):
            continue
        if view.fight.map and not lineup.fixing and modifier in MEASURED:
            continue  # the map measures these
        if modifier == RANGE:
            labels[letter_of["short"]] = f"{game.short_word.title()} range"
            labels[letter_of["long"]] = "Long range"
        elif not modifier.action:
            labels[letter_of[modifier.key]] = modifier.label
        elif _may_do(view, lineup, modifier.action):
            labels[MODIFIERS["aim"]] = modifier.label
    return labels


def _may_do(view: View, lineup: Lineup, action: str) -> bool:
    if lineup.fixing or (attacker := view.fight.combatants.get(lineup.attacker)) is None:
        return False
    return view.game.turns.ready(who_is_up(view.fight).when_it_acts(attacker), action)


def _tidied(view: View, lineup: Lineup) -> Lineup:
    kept = (letter for letter in modifiers_for(view, lineup) if letter in lineup.modifiers)
    return replace(lineup, modifiers="".join(kept))
