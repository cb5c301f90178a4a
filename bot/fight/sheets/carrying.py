"""Combatants on their way between fights and rosters."""

from collections.abc import Iterable

from bot.fight.games.game import Game
from bot.fight.sheets.drafts import unhurt
from bot.fight.state import Combatant, handle
from bot.notation.draft import Draft
from bot.notation.names import listed, spanned

_MOST_CHARACTERS = 600


def mark_of(figures: Iterable[Draft]) -> int:
    """A number that changes when a roster does, other than in its damage."""
    return handle(str([sorted(unhurt(figure).options.items()) for figure in figures]))


def left_behind(game: Game, cast: Iterable[Combatant]) -> list[str]:
    """A line that names it, if there is any. It gives away nothing of a hidden combatant's."""
    alike: dict[str, list[str]] = {}
    for one in cast:
        lasting = {condition.name for condition in one.conditions if condition.lasting}
        left = [name for name in game.turns.names_on(one) if name not in lasting]
        left += [f"empty {gun}" for gun in one.empty]
        left += ["dismounted"] * (one.dismounted and not one.hidden)
        if left:
            alike.setdefault(listed(left), []).append(one.name)
    parts = [f"{spanned(names)} ({left})" for left, names in alike.items()]
    shown = parts[:1]
    for part in parts[1:]:
        if sum(map(len, shown)) + len(part) > _MOST_CHARACTERS:
            shown.append(f"and the like for {len(parts) - len(shown)} more")
            break
        shown.append(part)
    return [f"Not carried over: {'; '.join(shown)}."] if shown else []
