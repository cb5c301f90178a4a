"""Whether a fight is decided, and who has won."""

from bot.fight.games import game_of
from bot.fight.queries.sides import Sides, side_key
from bot.fight.state import Combatant, Ending, Fight
from bot.notation.names import listed


def verdict(fight: Fight, earlier: Fight | None = None) -> str | None:
    """Why the fight is decided, if it is. A side that has left since `earlier` has lost."""
    return ending.text if (ending := ending_of(fight, earlier)) else None


def ending_of(fight: Fight, earlier: Fight | None = None) -> Ending | None:
    if (fight.reserves or fight.lull) and is_lull(fight, earlier):
        return _out_of_time(fight)
    return _as_it_stands(fight, earlier)


def is_lull(fight: Fight, earlier: Fight | None = None) -> bool:
    """Whether it would be decided, but for those who have yet to come on."""
    if fight.ending or fight.lull:
        return not fight.ending
    if not (fight.waiting and (without := _as_it_stands(fight, earlier))):
        return False
    with_them = _as_it_stands(fight.all_on(), earlier)
    # Outside a mission a side may go by its members' names, which they would add to.
    named = fight.mission or not (without.winner and with_them and with_them.winner)
    return with_them is None or bool(named and with_them.winner != without.winner)


def _as_it_stands(fight: Fight, earlier: Fight | None) -> Ending | None:
    if fight.ending or fight.mission:
        return fight.ending or mission_ending(fight)
    everyone = (
        earlier.combatants | fight.combatants if earlier and earlier.begun else fight.combatants
    )
    cast = [c for c in everyone.values() if not c.arrived_down]
    standing = [c for c in fight.combatants.values() if not c.down]
    if len(standing) == len(cast) and not fight.objectives:
        return None
    winner = _finisher(fight, game_of(fight.game).players_word)
    if open_ := [objective.name for objective in fight.objectives if not objective.done]:
        lost = Ending(f"The mission is lost. Not done: {listed(open_)}.")
        if winner:
            return Ending(f"Every objective is done for {winner}.", winner)
        return lost if _lost(fight, cast, standing) else None
    said = ["Every objective is done."] if fight.objectives else []
    sides = Sides(fight, cast)
    if all(sides.together(c, standing[0]) for c in standing) and sides.opposed:
        said.append(_last_side(sides, standing))
        winner = winner or (sides.label(standing[0]) if standing else None)
    return Ending(" ".join(said), winner) if said else None


def mission_ending(fight: Fight) -> Ending | None:
    """A side wins by finishing its own objectives or, with none, by standing alone."""
    assert fight.mission
    if not fight.round:
        return None
    if winner := _finisher(fight, "the players"):
        return victory(winner, "every objective is done")
    sides = Sides(fight)
    standing = {sides.keys[c.id]: c for c in fight.combatants.values() if not c.down}
    if not standing:
        return victory(None, "nobody is left standing")
    if len(standing) == 1 and fight.mission.contested and _busy(fight).isdisjoint(standing):
        (last,) = standing.values()
        return victory(sides.name(last) or last.name, "no enemy is left standing")
    return _out_of_time(fight)


def _out_of_time(fight: Fight) -> Ending | None:
    if fight.mission and fight.round > fight.mission.rounds:
        return victory(fight.mission.winner_at_limit, f"round {fight.mission.rounds} is over")
    return None


def victory(winner: str | None, why: str = "") -> Ending:
    """With no winner, a draw."""
    result = f"Victory for {winner}" if winner else "A draw"
    return Ending(f"{result}: {why}." if why else f"{result}.", winner)


def summary(fight: Fight) -> str:
    """How a fight stands or ended, decided or not."""
    if decided := verdict(fight):
        return decided
    names = [c.name for c in fight.combatants.values() if not c.down]
    said = [f"Still standing: {listed(names)}." if names else "Nobody is left standing."]
    if unfinished := [objective.name for objective in fight.objectives if not objective.done]:
        said.append(f"Not done: {listed(unfinished)}.")
    return " ".join(said)


def _busy(fight: Fight) -> set[str]:
    return {side_key(objective.side) for objective in fight.objectives if not objective.done}


def _finisher(fight: Fight, unnamed: str) -> str | None:
    """A side that has done all its own objectives, though another's may be open."""
    busy = _busy(fight)
    return next((o.side or unnamed for o in fight.objectives if side_key(o.side) not in busy), None)


def _lost(fight: Fight, cast: list[Combatant], standing: list[Combatant]) -> bool:
    """Whether the players' characters have all fallen, or all who had an objective to work on."""
    sides = Sides(fight, cast)
    players = {c.id for c in cast if not c.ai}
    workers = {c.id for c in cast if sides.open_objectives(c)}
    return any(ids and ids.isdisjoint(c.id for c in standing) for ids in (players, workers))


def _last_side(sides: Sides, standing: list[Combatant]) -> str:
    if not standing:
        return "Nobody is left standing."
    side, names = sides.name(standing[0]), listed([c.name for c in standing])
    return f"One side is left standing: {f'{side} ({names})' if side else names}."
