"""`/move`."""

from dataclasses import replace

from bot.errors import UserError, mending, quoted
from bot.fight.games.turns import Action
from bot.fight.queries.field import MOVE, Field, allowance, walk_and_run
from bot.fight.queries.whos_up import who_is_up
from bot.fight.state import Combatant, Fight, Objective, handle
from bot.fight.steps.change import Change, Postponed, Question, Ref, Request
from bot.fight.steps.finding import find, likely_actor, or_another, who_acts
from bot.fight.steps.moving import travel
from bot.fight.steps.placing import must_have_map
from bot.fight.steps.rights import must_run
from bot.fight.steps.spending import must_stand, take_turn
from bot.notation.maps import read_square, square_in
from bot.notation.names import LABEL_BREAK, exact, pick
from bot.rules.board import WALL, Square, distance
from bot.rules.paths import Route, inches

_Goal = Square | Combatant | Objective


class Move(Request):
    """`to` is a square, or a combatant or an objective to get next to."""

    kind = "move"
    per_combatant = True
    to: Ref | Square
    combatant: Ref | None = None
    run: bool = False
    force: bool = False

    def apply(self, change: Change) -> None:
        must_have_map(fight := change.running())
        moves = walk_and_run(change.game)
        if self.run and len(moves) < 2:
            raise UserError(f"There is no running in {change.game.title}.", "run:")
        (name, action), goal = moves[self.run], self._goal(fight)
        mover = self._mover(change, goal)
        must_run(change, mover)
        pinned = replace(self, combatant=mover.id)
        retry, named = replace(pinned, force=True), self.combatant is not None
        must_stand(change, mover, force=self.force, retry=retry)
        try:
            take_turn(change, mover, name, named=named, force=self.force, retry=retry)
        except Question as refusal:
            if named:
                raise
            raise or_another(change, refusal, self, mover, MOVE, action.verb) from None
        except Postponed:  # a move that can't be made must not end the round
            pinned._route(change, Field(change.fight), change[mover.id], goal, action)
            raise
        field, mover = Field(change.fight), change[mover.id]
        route = pinned._route(change, field, mover, goal, action)
        if not travel(change, field, mover, route, name) or isinstance(goal, Square):
            return
        if goal.at and not field.is_at(route.square, goal.at):
            change.note(f"{goal.name} is still {distance(route.square, goal.at)}″ away.")
            if hindrance := field.hindrance(mover, goal):
                change.note(hindrance)

    def _route(
        self, change: Change, field: Field, mover: Combatant, goal: _Goal, action: Action
    ) -> Route:
        most = allowance(mover, action)
        if isinstance(goal, Square):
            return self._to_square(change, field, mover, goal, most)
        return _next_to(field, mover, goal, most)

    def _mover(self, change: Change, goal: _Goal) -> Combatant:
        if self.combatant is not None:
            return find(change.fight, self.combatant)
        if mover := likely_actor(change, MOVE, lambda c: c is not goal):
            return mover
        raise who_acts(change, "Who moves?", self, "combatant", lambda c: c is not goal)

    def _goal(self, fight: Fight) -> _Goal:
        board = must_have_map(fight).board
        if isinstance(self.to, Square):
            return self.to
        if isinstance(self.to, int):
            placed = (o for o in fight.objectives if o.at and handle(o.name) == self.to)
            return next(placed, None) or find(fight, self.to)
        named: dict[str, Combatant | Objective] = {o.name: o for o in fight.objectives}
        named |= {c.name: c for c in fight.combatants.values()}
        text = self.to.partition(LABEL_BREAK)[0]
        name, square = exact(self.to, named), square_in(text)
        if name and square and square in board and isinstance(one := named[name], Combatant):
            raise Question(
                f"{quoted(text)} is both a square and a combatant. Which is meant?",
                choices=[
                    (f"The square {square}", replace(self, to=square)),
                    (f"Next to {name}", replace(self, to=one.id)),
                ],
            )
        if square and (square in board or not name):
            with mending("to"):
                return read_square(text, board)
        goal = named[pick(self.to, list(named), "square, combatant or objective", "to:F7")]
        if goal.at is None:
            raise UserError(
                f"{goal.name} has no place on the map.", f"/objective set name:{goal.name} at:F7"
            )
        return goal

    def _to_square(
        self, change: Change, field: Field, mover: Combatant, goal: Square, most: int
    ) -> Route:
        look = f"/map show combatant:{mover.name}"
        if goal == mover.at:
            raise UserError(f"{mover.name} is at {goal} already.", look)
        if not field.board.can_stand(goal):
            kind = "wall" if field.board[goal] == WALL else "gap"
            raise UserError(f"{goal} is a {kind}, where nobody can stand.", look)
        if other := field.standing.get(goal):
            raise UserError(f"{other.name} is at {goal}. To go next to it:", f"to:{other.name}")
        if (
            route := next((route for route in field.reachable(mover) if route.square == goal), None)
        ) is None:
            raise UserError(f"Walls, gaps or enemies leave {mover.name} no way to {goal}.", look)
        if route.cost > most:
            self._too_far(change, field, mover, route, most)
        return field.route(mover, [goal], max(most, route.cost))

    def _too_far(
        self, change: Change, field: Field, mover: Combatant, route: Route, most: int
    ) -> None:
        instead: list[tuple[str, Move]] = []
        for name, action in walk_and_run(change.game)[1:]:
            if route.cost <= allowance(mover, action) and who_is_up(change.fight).may(mover, name):
                instead.append((f"{name.title()} to {route.square}", replace(self, run=True)))
        if (part := field.stop_by(mover, route, most)).cost:
            instead.append((f"Stop at {part.square}", replace(self, to=part.square)))
        change.refuse_unless_forced(
            f"{route.square} is too far for {mover.name}: "
            f"the way there takes {inches(route.cost)}.",
            *("run:True" if move.run != self.run else f"to:{move.to}" for _, move in instead),
            hint=f"It has {inches(most)}.",
            instead=instead,
            force=self.force,
            retry=replace(self, force=True),
        )


def _next_to(field: Field, mover: Combatant, goal: Combatant | Objective, most: int) -> Route:
    """By a charge if there is one."""
    assert goal.at
    look = f"/map show combatant:{mover.name}"
    if field.is_at(mover.square, goal.at):
        raise UserError(f"{mover.name} is there already. Name a square to move to.", look)
    charge = field.charge_at(mover, goal) if isinstance(goal, Combatant) else None
    route = charge or field.toward(mover, goal.at, most)
    if not route.cost:
        why = field.hindrance(mover, goal)
        raise UserError(f"{mover.name} can get no nearer to {goal.name}. {why}".strip(), look)
    return route
