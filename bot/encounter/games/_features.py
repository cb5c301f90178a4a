"""A game's declarations as features: the names of the options, commands and weapon stats that it
takes. A game may give only those, as `features`, and then its declarations are made from them."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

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
_ASSUMED = frozenset({"hp", "move", "range", "cover", Ability.SURPRISE})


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


def declare_from(game: "type[Game]", features: Iterable[str]) -> None:
    game.features = named = _ASSUMED.union(features)
    game.combatant_stats = tuple(s for s in declared.STANDARD.combatant.values() if s.key in named)
    game.weapon_stats = tuple(s for n, s in _WEAPON_STATS.items() if n in named)
    game.modifiers = tuple(m for m in standard.STANDARD_MODIFIERS if m.key in named)
    game.house_rules = tuple(rule for rule in standard.STANDARD_RULES if rule.key in named)
