"""Autocomplete: each name with what helps to choose. The value is always the bare name."""

from collections.abc import Iterable

from bot.cards.card import MENU_ROOM, clip, dotted
from bot.cards.parts.combatants import weapon_choice
from bot.cards.parts.measures import measured_targets, target_label
from bot.fight.games.game import Game
from bot.fight.queries.likely_moves import advice_for
from bot.fight.queries.view import View
from bot.fight.queries.weapons import arsenal
from bot.fight.queries.whos_up import WhoIsUp
from bot.fight.state import Combatant
from bot.notation.maps import square_in
from bot.notation.names import fold
from bot.notation.weapons import Weapon
from bot.rules.board import distance
from bot.rules.paths import inches

Suggestion = tuple[str, str]  # a label and a value


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """Those that begin with the text, then those that contain it."""
    key = fold(typed)
    found = [name for name in dict.fromkeys(names) if key in fold(name)]
    return sorted(found, key=lambda name: not fold(name).startswith(key))[:MENU_ROOM]


def suggestion(name: str, *details: str) -> Suggestion:
    return clip(dotted([name, *details]), 100), name


def combatants(
    up: WhoIsUp, typed: str, cast: Iterable[Combatant], *, groups: bool = False
) -> list[Suggestion]:
    named = {c.name: c for c in cast}
    packs = [c.group for c in named.values() if c.group] if groups else []
    return [
        _combatant(named[name], up) if name in named else suggestion(name, "the whole group")
        for name in matching(typed, [*named, *packs])
    ]


def targets(
    up: WhoIsUp,
    game: Game,
    typed: str,
    attacker: Combatant,
    cast: Iterable[Combatant],
    weapon: Weapon | None,
) -> list[Suggestion]:
    """On a map: each with its distance, range and cover."""
    others = [c for c in cast if c.id != attacker.id and not c.down]
    found = {c.name: (c, measure) for c, measure in measured_targets(up, attacker, others, weapon)}
    return [(clip(target_label(game, *found[name]), 100), name) for name in matching(typed, found)]


def destinations(up: WhoIsUp, typed: str, mover: Combatant, *, run: bool) -> list[Suggestion]:
    """A typed square, else what the Move menu offers; and then whom or what to go to."""
    field = up.field
    assert field
    if (square := square_in(typed)) and square in field.board:
        return [(str(square), str(square))]
    places = {c.name: c.square for c in field.foes(mover)}
    places |= {o.name: o.at for o in field.fight.objectives if o.at}
    places |= {c.name: c.square for c in field.standing.values() if c.id != mover.id}
    advice = [] if typed or mover.veil else advice_for(up, field, mover, run=run)
    squares = [
        (
            clip(dotted([str(a.route.square), a.what, inches(a.route.cost)]), 100),
            str(a.route.square),
        )
        for a in advice
        if a.run == run and not a.charges
    ]
    named = [
        suggestion(name, f"{distance(mover.square, places[name])}″")
        for name in matching(typed, places)
    ]
    return squares + named


def weapons(view: View, combatant: Combatant, typed: str, *, empty: bool) -> list[Suggestion]:
    """Its weapons or, for a reload, only those that are empty."""
    named = {w.name: w for w in arsenal(combatant) if not empty or w.name in combatant.empty}
    return [
        (suggestion(*weapon_choice(view, combatant, named[name]))[0], name)
        for name in matching(typed, named)
    ]


def _combatant(combatant: Combatant, up: WhoIsUp) -> Suggestion:
    turn = "▶ their turn" if combatant is up.marked else ""
    guns = (f"{gun} [R]" for gun in combatant.empty)
    return suggestion(combatant.name, turn, str(combatant.health), *guns)
