"""The same combatants under another game, or a refusal that says who doesn't fit, and why."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from bot.errors import UserError, quoted
from bot.fight.games import game_of
from bot.fight.games.game import Game
from bot.fight.sheets.drafts import draft_of, sheet_from
from bot.fight.state import Combatant, Fight, Sheet, stats_of
from bot.notation.draft import Draft
from bot.notation.names import listed, spanned

_T = TypeVar("_T", bound=Draft | Combatant)
_S = TypeVar("_S", bound=Sheet)
_SHOWN = 8


def each_fitted(
    cast: Iterable[_T], fit: Callable[[_T], _S], heading: str, *examples: str
) -> list[_S]:
    """Those with the same fault share a line of the refusal."""
    fitted: list[_S] = []
    faults: dict[str, list[str]] = {}
    for one in cast:
        try:
            fitted.append(fit(one))
        except UserError as error:
            faults.setdefault(error.message, []).append(one.name or "")
    if faults:
        lines = [f"{spanned(names)}: {fault}" for fault, names in faults.items()]
        more = [f"And {len(lines) - _SHOWN} more."] * (len(lines) > _SHOWN)
        raise UserError("\n".join([heading, *lines[:_SHOWN], *more]), *examples)
    return fitted


def ready(sheet: _T, game: Game, *, mortal: bool = True) -> _T:
    """The same, if it has its game's stats and no others and, if `mortal`, can go down."""
    if foreign := [k for k in sheet.stats if k not in game.stats and k not in game.file.traits]:
        raise UserError(f"{game.title} has no {listed([*map(quoted, foreign)], 'or')}.")
    if lacking := game.lacks_to_fight(sheet):
        raise UserError(f"{quoted(lacking)} is missing.")
    if mortal and "hp" not in sheet.stats and sheet.track is None:
        raise UserError("With no “hp”, it can't go down.")
    return sheet


def refitted(fight: Fight, game: Game) -> Fight:
    own = game_of(fight.game)
    if game is own:
        return fight

    def fit(one: Combatant) -> Combatant:
        if not one.down:
            ready(one, game, mortal=False)
        for weapon in one.weapons:
            for key in weapon.stats:
                if key not in game.weapon_stats and key not in game.file.weapon_traits:
                    raise UserError(
                        f"A weapon in {game.title} has no {quoted(key)}, and {weapon.name} has."
                    )
        if one.track and not game.tracks:
            raise UserError(f"{game.title} has no “track”.")
        sheet = sheet_from(replace(draft_of(one, game.notation), side=None), game, saved=True)
        return replace(one, stats=sheet.stats, weapons=sheet.weapons, track=sheet.track)

    heading = f"These forces are for {own.title}, and don't fit {game.title}."
    cast = each_fitted(fight.all_on().combatants.values(), fit, heading, "/game list")
    return held_back(replace(fight, game=game.id, combatants={c.id: c for c in cast}), fight)


def held_back(all_on: Fight, fight: Fight) -> Fight:
    """Undo the `all_on` of this fight, and keep what has been done to the sheets since."""
    cast = all_on.combatants
    reserves = (
        replace(one, sheet=Sheet(**stats_of(cast[-one.number])), owner=None)
        for one in fight.waiting
    )
    on = {id_: c for id_, c in cast.items() if id_ > 0}
    return replace(all_on, combatants=on, reserves=tuple(reserves), arrived={})
