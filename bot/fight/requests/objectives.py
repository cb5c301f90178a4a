"""`/objective`."""

from dataclasses import replace
from typing import Any

from bot import limits
from bot.errors import UserError, mending
from bot.fight.events import ObjectiveChanged
from bot.fight.games import needs
from bot.fight.queries.sides import side_key
from bot.fight.requests.maps import open_square
from bot.fight.state import Combatant, Objective
from bot.fight.steps.change import Change, Request
from bot.fight.steps.finding import find_objective
from bot.fight.steps.rights import must_keep_table
from bot.notation.names import exact, fold, read_name


class _Options(Request):
    name: str
    needs: int | None = None
    below: int | None = None
    progress: int | None = None
    side: str | None = None
    at: str | None = None

    def _written_over(self, change: Change, objective: Objective) -> Objective:
        numbers: dict[str, Any] = self.given | {"name": objective.name}
        if self.side is not None:
            numbers["side"] = _side(change, self.side)
        if self.at is not None:
            numbers["at"] = None if fold(self.at) == "none" else open_square(change, self.at)
        objective = replace(objective, **numbers)
        limits.within("needs", objective.needs, 1, limits.AMOUNT, "needs:3")
        if self.progress is not None:
            limits.within("progress", self.progress, 0, objective.needs, "progress:1")
        if objective.below:
            limits.within("below", objective.below, 2, change.game.die + 1, "below:4", "below:0")
        progress = min(objective.progress, objective.needs)
        return replace(objective, below=objective.below or None, progress=progress)


class AddObjective(_Options):
    kind = "objective add"

    def apply(self, change: Change) -> None:
        change.open([needs.OBJECTIVES])
        must_keep_table(change, "set objectives")
        with mending("name", "Hack the terminal"):
            name, objectives = read_name(self.name), change.fight.objectives
        if clash := exact(name, (objective.name for objective in objectives)):
            raise UserError(
                f"{clash} is already an objective.", f"/objective set name:{clash} needs:3"
            )
        if len(objectives) >= limits.OBJECTIVES:
            raise UserError(
                f"A fight holds {limits.OBJECTIVES} objectives.",
                f"/objective remove name:{objectives[0].name}",
            )
        objective = self._written_over(change, Objective(name))
        put_objective(change, objective)
        change.tell(ObjectiveChanged(how="added", objective=objective))


class SetObjective(_Options):
    kind = "objective set"

    def apply(self, change: Change) -> None:
        found = find_objective(change.running(needs.OBJECTIVES), self.name)
        must_keep_table(change, "set objectives")
        if len(self.given) == 1:
            raise UserError("Say what to change.", "progress:1")
        objective = self._written_over(change, found)
        put_objective(change, objective)
        change.tell(ObjectiveChanged(how="set", objective=objective))


class RemoveObjective(Request):
    kind = "objective remove"
    name: str

    def apply(self, change: Change) -> None:
        fight = change.running(needs.OBJECTIVES)
        must_keep_table(change, "set objectives")
        objective = find_objective(fight, self.name)
        change.update(
            replace(fight, objectives=tuple(o for o in fight.objectives if o != objective))
        )
        change.tell(ObjectiveChanged(how="removed", objective=objective))


def _side(change: Change, typed: str) -> str | None:
    """A side by its name as it is in use. None is the players' characters."""
    players, ais = (change.game.side(Combatant(name="", ai=ai)) for ai in (False, True))
    known = [players, ais, *(c.side for c in change.fight.combatants.values())]
    if fold(typed) in ("none", ""):
        return None
    for key in (side_key(typed), f"{side_key(typed)}s"):
        if name := next((name for name in known if side_key(name) == key), None):
            return None if name == players else name
    with mending("side", ais or ""):
        name = read_name(typed, "The side's name")
    change.note(f"Nobody is on the side {name} yet.")
    return name


def put_objective(change: Change, objective: Objective) -> None:
    named = {o.name: o for o in (*change.fight.objectives, objective)}
    change.update(replace(change.fight, objectives=tuple(named.values())))
