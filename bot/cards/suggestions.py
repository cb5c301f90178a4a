"""Autocomplete: each name with what helps to choose. The value is always the bare name."""

from collections.abc import Iterable

from bot.cards._combatants import weapon_choice
from bot.cards.card import MENU_ROOM, clip, dotted
from bot.encounter.attacks.weapons import arsenal
from bot.encounter.state import Combatant
from bot.encounter.turns.whos_up import WhoIsUp
from bot.encounter.view import View
from bot.notation.names import fold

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
