"""The moves that people mean: charge, take cover, close in, fall back, go to an objective."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from bot.fight.queries.field import Field, Measure, allowance, walk_and_run
from bot.fight.queries.weapons import suited_weapon
from bot.fight.queries.whos_up import WhoIsUp
from bot.fight.state import Combatant, Objective
from bot.rules.board import Square, distance
from bot.rules.paths import Route
from bot.rules.sight import Sight, sight

# These bound the work for a fast mover in a crowd.
_FOES, _CHARGES, _APPROACHES, _GOALS, _SQUARES = 6, 8, 3, 3, 300
_DANGER = {Sight.CLEAR: 3, Sight.COVER: 1, Sight.NONE: 0}


@dataclass(frozen=True, slots=True)
class Advice:
    what: str
    route: Route
    run: bool = False
    charges: Combatant | None = None
    goal: Objective | None = None
    drawback: str = ""


def reach_of(up: WhoIsUp, field: Field, mover: Combatant) -> dict[Square, bool]:
    """The squares that it could move to, each with whether that takes a run."""
    moves = walk_and_run(field.game)
    walk = allowance(mover, moves[0][1])
    most = allowance(mover, moves[-1][1]) if up.may(mover, moves[-1][0]) else walk
    return {route.square: route.cost > walk for route in field.reachable(mover, most) if route.cost}


def advice_for(up: WhoIsUp, field: Field, mover: Combatant, *, run: bool = False) -> list[Advice]:
    """Walks, and then the runs that get further. With `run`, only runs."""
    found: dict[tuple[str, Square], Advice] = {}
    for running, (name, action) in zip((False, True), walk_and_run(field.game), strict=False):
        wanted = (run or up.may(mover, name)) if running else not run
        meant = _meant(field, mover, allowance(mover, action), shoots=not running) if wanted else ()
        for advice in meant:
            if advice.route.cost:
                found.setdefault((advice.what, advice.route.square), replace(advice, run=running))
    return list(found.values())


def goals_of(field: Field, mover: Combatant) -> list[Objective]:
    """The first few objectives that it would have to move to."""
    return [o for o in field.sides.open_objectives(mover) if not field.can_work(mover, o)][:_GOALS]


def _meant(field: Field, mover: Combatant, most: int, *, shoots: bool) -> Iterator[Advice]:
    foes = field.foes(mover)
    charged = [foe for foe in foes if shoots and field.can_charge(mover, foe)]
    for foe in charged[:_CHARGES]:
        if route := field.charge_at(mover, foe):
            yield Advice(f"Charge {foe.name}", route, charges=foe)
    for goal in goals_of(field, mover):
        route = field.toward(mover, goal.at or mover.square, most)
        yield Advice(f"Go to {goal.name}", route, goal=goal)
    near, routes = foes[:_FOES], list(islice(field.routes(mover, most), _SQUARES))
    if not near:
        return
    danger = {
        w.square: sum(_DANGER[sight(field.board, f.square, w.square)] for f in near) for w in routes
    }

    def attack_from(route: Route) -> tuple[Combatant, Measure] | None:
        there = field.after(mover, route)
        tries = ((foe, suited_weapon(field, there, foe, may_move=False)[1]) for foe in near)
        return next(((foe, measure) for foe, measure in tries if not measure.barred), None)

    def gap(route: Route) -> int:
        return min(distance(route.square, foe.square) for foe in near)

    safest = sorted(routes, key=lambda route: danger[route.square])
    firing = next(((w, *attack) for w in safest if shoots and (attack := attack_from(w))), None)
    here, attacks_here = danger[mover.square], shoots and attack_from(routes[0])
    shelter = Advice("Take cover", safest[0], drawback="no attack from there" * bool(attacks_here))
    if firing:
        route, foe, measure = firing
        drawback = f"worsens your shot: {foe.name} gets cover too" * measure.cover
        if not attacks_here and not field.charged_by(mover, route):
            yield Advice(f"Get within reach of {foe.name}", route)
        if danger[route.square] < here:
            shelter = Advice("Take cover", route, drawback=drawback)
    if danger[shelter.route.square] < here:
        yield shelter
    rest = (foe for foe in foes if foe.id not in mover.contacts and foe not in charged)
    for foe in islice(rest, _APPROACHES if shoots else 1):
        yield Advice(f"Close in on {foe.name}", field.toward(mover, foe.square, most))
    yield Advice("Fall back", max(routes, key=lambda route: (gap(route), -danger[route.square])))
