"""The same combatants under another game, or a refusal that says who doesn't fit, and why."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from bot.errors import UserError
from bot.fight.games import game_of
from bot.fight.games.game import Game
from bot.fight.sheets.drafts import draft_of, sheet_from
from bot.fight.state import Combatant, Fight, Sheet
from bot.notation.draft import Draft
from bot.notation.names import spanned

_T = TypeVar("_T", Draft, Combatant)
_S = TypeVar("_S", bound=Sheet)
_SHOWN = 8


def each_fitted(
    cast: Iterable[_T], fit: Callable[[_T], _S], heading: str, *examples: str
) -> list[_S]:
    """Those with the same fault share a line of the refusal."""
    fitted, faults = [], dict[str, list[str]]()
    for one in cast:
        try:
            fitted.append(fit(one))
        except UserError as error:
            faults.setdefault(error.message, []).append(one.name or "")
    if lines := [f"{spanned(names)}: {fault}" for fault, names in faults.items()]:
        more = [f"And {len(lines) - _SHOWN} more."] * (len(lines) > _SHOWN)
        raise UserError("\n".join([heading, *lines[:_SHOWN], *more]), *examples)
    return fitted


def complete(sheet: _S, game: Game, *, mortal: bool = True) -> _S:
    """The sheet, if it can attack and be attacked and, if `mortal`, go down."""
    if lacking := game.lacks(sheet) or game.lacks(sheet, "attacker"):
        raise UserError(f"{game.stats[lacking].name} ({lacking}) is missing.")
    if mortal and sheet.hp is None and sheet.track is None:
        raise UserError("With no Hitpoints (hp), nothing can bring it down.")
    return sheet


def refitted(fight: Fight, game: Game) -> Fight:
    own = game_of(fight.game)
    if game is own:
        return fight

    def fit(one: Combatant) -> Combatant:
        for key in one.stats:
            if key not in game.stats and key not in game.file.traits:
                name = own.stats[key].name if key in own.stats else own.file.traits.get(key, key)
                raise UserError(f"{game.title} has no {name} ({key}).")
        for weapon in one.weapons:
            for key in weapon.stats:
                if key not in game.weapon_stats and key not in game.file.weapon_traits:
                    raise UserError(
                        f"A weapon in {game.title} has no {key}, and {weapon.name} has."
                    )
        if one.track and not game.tracks:
            raise UserError(f"{game.title} has no Damage Track (track).")
        sheet = sheet_from(replace(draft_of(one, game.notation), side=None), game, saved=True)
        fitted = replace(one, stats=sheet.stats, weapons=sheet.weapons, track=sheet.track)
        return fitted if one.down else complete(fitted, game, mortal=False)

    heading = f"These forces are for {own.title}, and don't fit {game.title}."
    cast = each_fitted(fight.combatants.values(), fit, heading, "/game list")
    return replace(fight, game=game.id, combatants={c.id: c for c in cast})
