"""Sides, and whether a fight is decided."""

from collections.abc import Iterable

from bot.encounter.games import GAMES
from bot.encounter.state import Combatant, Fight
from bot.notation.names import fold, listed


def sides(fight: Fight, cast: Iterable[Combatant]) -> dict[int, str]:
    """Each combatant's side. Where all would be on one, as under a lone GM, each entry is one."""
    game = GAMES[fight.game]
    cast = list(cast)
    found = {}
    for c in cast:
        named = c.side or game.side(c)
        found[c.id] = (
            fold(named) if named else f"owner {c.owner}" if c.owner else f"entry {c.entry}"
        )
    if len(set(found.values())) > 1 or any(c.side or game.side(c) for c in cast):
        return found
    return {c.id: f"entry {c.entry}" for c in cast}


def verdict(fight: Fight, earlier: Fight | None = None) -> str | None:
    """Why the fight is decided, if it is. A side that has left since `earlier` has lost."""
    if not all(objective.done for objective in fight.objectives):
        return None
    side_of = sides(fight, ((earlier or fight).combatants | fight.combatants).values())
    standing = [c for c in fight.combatants.values() if not c.down]
    said = ["Every objective is done."] if fight.objectives else []
    if len(set(side_of.values())) > 1 and len({side_of[c.id] for c in standing}) <= 1:
        said.append(_last_side(fight, standing))
    return " ".join(said) or None


def summary(fight: Fight) -> str:
    """How a fight stands or ended, decided or not."""
    if decided := verdict(fight):
        return decided
    names = [c.name for c in fight.combatants.values() if not c.down]
    said = [f"Still standing: {listed(names)}." if names else "Nobody is left standing."]
    if unfinished := [objective.name for objective in fight.objectives if not objective.done]:
        said.append(f"Not done: {listed(unfinished)}.")
    return " ".join(said)


def _last_side(fight: Fight, standing: list[Combatant]) -> str:
    if not standing:
        return "Nobody is left standing."
    side = standing[0].side or GAMES[fight.game].side(standing[0])
    names = listed([c.name for c in standing])
    return f"One side is left standing: {f'{side} ({names})' if side else names}."
