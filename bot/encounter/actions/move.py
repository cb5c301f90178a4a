"""`/move`."""

from dataclasses import replace

from bot.encounter._rights import must_run
from bot.encounter.finding import find, likely_actor, or_another, who_acts
from bot.encounter.games.turns import Deed
from bot.encounter.maps._travel import travel
from bot.encounter.maps.field import MOVE, Field, allowance, walk_and_run
from bot.encounter.maps.placing import must_have_map
from bot.encounter.scene import Action, Postponed, Question, Ref, Scene
from bot.encounter.state import Combatant, Fight, Objective, handle
from bot.encounter.turns._spending import must_stand, take_turn
from bot.encounter.turns.whos_up import who_is_up
from bot.errors import UserError, mending, quoted
from bot.notation.maps import read_square, square_in
from bot.notation.names import LABEL_BREAK, exact, pick
from bot.rules.board import WALL, Square, distance
from bot.rules.paths import Way, inches

_Goal = Square | Combatant | Objective


class Move(Action):
    """`to` is a square, or a combatant or an objective to get next to."""

    kind = "move"
    per_combatant = True
    to: Ref | Square
    combatant: Ref | None = None
    run: bool = False
    force: bool = False

    def apply(self, scene: Scene) -> None:
        must_have_map(fight := scene.running())
        moves = walk_and_run(scene.game)
        if self.run and len(moves) < 2:
            raise UserError(f"There is no running in {scene.game.title}.", "run:")
        (name, deed), goal = moves[self.run], self._goal(fight)
        mover = self._mover(scene, goal)
        must_run(scene, mover)
        pinned = replace(self, combatant=mover.id)
        retry, named = replace(pinned, force=True), self.combatant is not None
        must_stand(scene, mover, force=self.force, retry=retry)
        try:
            take_turn(scene, mover, name, named=named, force=self.force, retry=retry)
        except Question as refusal:
            if named:
                raise
            raise or_another(scene, refusal, self, mover, MOVE, deed.verb) from None
        except Postponed:  # a move that can't be made must not end the round
            pinned._way(scene, Field(scene.fight), scene[mover.id], goal, deed)
            raise
        field, mover = Field(scene.fight), scene[mover.id]
        way = pinned._way(scene, field, mover, goal, deed)
        if not travel(scene, field, mover, way, name) or isinstance(goal, Square):
            return
        if goal.at and not field.is_at(way.square, goal.at):
            scene.note(f"{goal.name} is still {distance(way.square, goal.at)}″ away.")
            if hindrance := field.hindrance(mover, goal):
                scene.note(hindrance)

    def _way(self, scene: Scene, field: Field, mover: Combatant, goal: _Goal, deed: Deed) -> Way:
        most = allowance(mover, deed)
        if isinstance(goal, Square):
            return self._to_square(scene, field, mover, goal, most)
        return _next_to(field, mover, goal, most)

    def _mover(self, scene: Scene, goal: _Goal) -> Combatant:
        if self.combatant is not None:
            return find(scene.fight, self.combatant)
        if mover := likely_actor(scene, MOVE, lambda c: c is not goal):
            return mover
        raise who_acts(scene, "Who moves?", self, "combatant", lambda c: c is not goal)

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
        self, scene: Scene, field: Field, mover: Combatant, goal: Square, most: int
    ) -> Way:
        look = f"/map show combatant:{mover.name}"
        if goal == mover.at:
            raise UserError(f"{mover.name} is at {goal} already.", look)
        if not field.board.can_stand(goal):
            kind = "wall" if field.board[goal] == WALL else "gap"
            raise UserError(f"{goal} is a {kind}, where nobody can stand.", look)
        if other := field.standing.get(goal):
            raise UserError(f"{other.name} is at {goal}. To go next to it:", f"to:{other.name}")
        if (way := next((way for way in field.ways(mover) if way.square == goal), None)) is None:
            raise UserError(f"Walls, gaps or enemies leave {mover.name} no way to {goal}.", look)
        if way.cost > most:
            self._too_far(scene, field, mover, way, most)
        return field.route(mover, [goal], max(most, way.cost))

    def _too_far(self, scene: Scene, field: Field, mover: Combatant, way: Way, most: int) -> None:
        instead: list[tuple[str, Move]] = []
        for name, deed in walk_and_run(scene.game)[1:]:
            if way.cost <= allowance(mover, deed) and who_is_up(scene.fight).may(mover, name):
                instead.append((f"{name.title()} to {way.square}", replace(self, run=True)))
        if (part := field.stop_by(mover, way, most)).cost:
            instead.append((f"Stop at {part.square}", replace(self, to=part.square)))
        scene.refuse_unless_forced(
            f"{way.square} is too far for {mover.name}: the way there takes {inches(way.cost)}.",
            *("run:True" if move.run != self.run else f"to:{move.to}" for _, move in instead),
            hint=f"It has {inches(most)}.",
            instead=instead,
            force=self.force,
            retry=replace(self, force=True),
        )


def _next_to(field: Field, mover: Combatant, goal: Combatant | Objective, most: int) -> Way:
    """By a charge if there is one."""
    assert goal.at
    look = f"/map show combatant:{mover.name}"
    if field.is_at(mover.square, goal.at):
        raise UserError(f"{mover.name} is there already. Name a square to move to.", look)
    charge = field.charge_at(mover, goal) if isinstance(goal, Combatant) else None
    way = charge or field.toward(mover, goal.at, most)
    if not way.cost:
        why = field.hindrance(mover, goal)
        raise UserError(f"{mover.name} can get no nearer to {goal.name}. {why}".strip(), look)
    return way
