"""A game's declarations as features: the names of the options, commands and weapon stats that it
takes. A game may give only those, as `features`, and then its declarations are made from them."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from bot.encounter.games import declarations as standard
from bot.encounter.games.declarations import OPTIONS_OF, Ability
from bot.notation import declared

if TYPE_CHECKING:
    from bot.encounter.games.game import Game

DAMAGE = "A weapon's Damage"
NO_DAMAGE = "A weapon with no Damage"
RELOAD = "A Reload value"
MELEE = Ability.MELEE.value
EQUIPMENT = "An equipment modifier"

_WEAPON_STATS = {DAMAGE: declared.DAMAGE, RELOAD: declared.RELOAD, EQUIPMENT: declared.BONUS}
# A game has one of these only if it says so. Any other option is every game's.
OPTIONAL = frozenset(
    {*declared.STANDARD.combatant, *_WEAPON_STATS, NO_DAMAGE, *Ability}
    | {option for options in OPTIONS_OF.values() for option in options}
    | {modifier.key for modifier in standard.STANDARD_MODIFIERS}
    | {rule.key for rule in standard.STANDARD_RULES}
) - {"hp"}
# A game that gives `features` has these without listing them.
ASSUMED = frozenset({"move", "range", "cover", Ability.SURPRISE})


def features_of(game: "type[Game]") -> Iterator[str]:
    yield from (stat.key for stat in game.combatant_stats)
    yield from (modifier.key for modifier in game.modifiers)
    yield from (rule.key for rule in game.house_rules)
    yield from (
        name for ability in game.abilities for name in (ability, *OPTIONS_OF.get(ability, ()))
    )
    on_weapons = {stat.key: stat for stat in game.weapon_stats}
    yield from (name for name, stat in _WEAPON_STATS.items() if stat.key in on_weapons)
    if "damage" not in on_weapons or not on_weapons["damage"].required:
        yield NO_DAMAGE
    if "reload" in on_weapons:
        yield Ability.RELOADING
    if game.deeds:
        yield Ability.DEEDS
    if not game.phases:
        yield from (Ability.SET_INITIATIVE, Ability.TABLE_INITIATIVE)


def declarations_from(game: "Game") -> dict[str, object]:
    """The attributes that a game's `features` stand for. A stat that it inherits is kept."""
    named = ASSUMED.union(game.features)
    stats = {**declared.STANDARD.combatant, **{stat.key: stat for stat in game.combatant_stats}}
    on_weapons = {stat.key: stat for stat in game.weapon_stats}
    return {
        "combatant_stats": tuple(stat for key, stat in stats.items() if key in named),
        "weapon_stats": tuple(
            on_weapons.get(s.key, s) for n, s in _WEAPON_STATS.items() if n in named
        ),
        "attack_modifiers": tuple(m for m in standard.STANDARD_MODIFIERS if m.key in named),
        "house_rules": tuple(rule for rule in standard.STANDARD_RULES if rule.key in named),
    }


def must_not_shadow(stats: Iterable[declared.Stat], holder: Any) -> None:
    """A stat of a game's own with a key such as `wounds` would read the bot's field instead."""
    taken = {field.name for field in fields(holder)} - {*declared.STANDARD.combatant}
    for stat in stats:
        if stat.key in taken and stat.key not in declared.STANDARD.weapon:
            raise TypeError(
                f"{holder.__name__}.{stat.key} is the bot's own: give the stat another key"
            )
