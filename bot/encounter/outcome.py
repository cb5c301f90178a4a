"""Whether a fight is decided."""

from typing import NamedTuple

from bot.encounter.games import GAMES
from bot.encounter.sides import Sides, side_key, works_for
from bot.encounter.state import Combatant, Fight
from bot.notation.names import listed


class Ending(NamedTuple):
    winner: str | None  # a side, or None for a draw
    text: str


def verdict(fight: Fight, earlier: Fight | None = None) -> str | None:
    """Why the fight is decided, if it is. A side that has left since `earlier` has lost."""
    if fight.mission:
        return ending.text if (ending := mission_ending(fight)) else None
    cast = list((earlier.combatants | fight.combatants if earlier else fight.combatants).values())
    standing = [c for c in fight.combatants.values() if not c.down]
    if len(standing) == len(cast) and not fight.objectives:
        return None
    if open_ := [objective for objective in fight.objectives if not objective.done]:
        return _won(fight) or (
            f"The mission is lost. Not done: {listed([objective.name for objective in open_])}."
            if _lost(fight, cast, standing)
            else None
        )
    said = ["Every objective is done."] if fight.objectives else []
    sides = Sides(fight, cast)
    if all(sides.together(c, standing[0]) for c in standing) and sides.opposed:
        said.append(_last_side(sides, standing))
    return " ".join(said) or None


def mission_ending(fight: Fight) -> Ending | None:
    """A side wins by finishing its own objectives or, with none, by standing alone."""
    assert fight.mission
    sides = Sides(fight)
    standing = {sides.keys[c.id]: c for c in fight.combatants.values() if not c.down}
    busy = {side_key(objective.side) for objective in fight.objectives if not objective.done}
    for objective in fight.objectives:
        if side_key(objective.side) not in busy:
            winner = objective.side or "the players"
            return Ending(winner, f"Victory for {winner}: every objective is done.")
    if not standing:
        return Ending(None, "A draw: nobody is left standing.")
    if len(standing) == 1 and fight.mission.contested and busy.isdisjoint(standing):
        (last,) = standing.values()
        winner = sides.name(last) or last.name
        return Ending(winner, f"Victory for {winner}: no enemy is left standing.")
    if fight.round > fight.mission.rounds:
        over, holder = f"round {fight.mission.rounds} is over", fight.mission.winner_at_limit
        return Ending(holder, f"Victory for {holder}: {over}." if holder else f"A draw: {over}.")
    return None


def summary(fight: Fight) -> str:
    """How a fight stands or ended, decided or not."""
    if decided := verdict(fight):
        return decided
    names = [c.name for c in fight.combatants.values() if not c.down]
    said = [f"Still standing: {listed(names)}." if names else "Nobody is left standing."]
    if unfinished := [objective.name for objective in fight.objectives if not objective.done]:
        said.append(f"Not done: {listed(unfinished)}.")
    return " ".join(said)


def _won(fight: Fight) -> str | None:
    """A side that has done all its own objectives wins, though another's are open."""
    busy = {side_key(objective.side) for objective in fight.objectives if not objective.done}
    for objective in fight.objectives:
        if side_key(objective.side) not in busy:
            return f"Every objective is done for {objective.side or 'the PCs'}."
    return None


def _lost(fight: Fight, cast: list[Combatant], standing: list[Combatant]) -> bool:
    """Whether the players' characters have all fallen, or all who had an objective to work on."""
    game, open_ = GAMES[fight.game], [o for o in fight.objectives if not o.done]
    players = {c.id for c in cast if not c.ai}
    workers = {c.id for c in cast if any(works_for(game, c, objective) for objective in open_)}
    return any(ids and ids.isdisjoint(c.id for c in standing) for ids in (players, workers))


def _last_side(sides: Sides, standing: list[Combatant]) -> str:
    if not standing:
        return "Nobody is left standing."
    side, names = sides.name(standing[0]), listed([c.name for c in standing])
    return f"One side is left standing: {f'{side} ({names})' if side else names}."
