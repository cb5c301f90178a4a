"""The moves that people mean: charge, take cover, close in, fall back, go to an objective."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.encounter.attacks.weapons import suited_weapon
from bot.encounter.maps.field import Field, allowance, walk_and_run
from bot.encounter.state import Combatant
from bot.encounter.turns.whos_up import WhoIsUp
from bot.rules.board import Square, distance
from bot.rules.paths import Way
from bot.rules.sight import Sight, sight

# These bound the work for a fast mover in a crowd.
_FOES, _CHARGES, _APPROACHES, _GOALS, _SQUARES = 6, 8, 3, 3, 300
_DANGER = {Sight.CLEAR: 3, Sight.COVER: 1, Sight.NONE: 0}


@dataclass(frozen=True, slots=True)
class Advice:
    what: str
    way: Way
    run: bool = False
    charges: Combatant | None = None


def reach_of(up: WhoIsUp, field: Field, mover: Combatant) -> dict[Square, bool]:
    """The squares that it could move to, each with whether that takes a run."""
    moves = walk_and_run(field.game)
    walk = allowance(mover, moves[0][1])
    most = allowance(mover, moves[-1][1]) if up.may(mover, moves[-1][0]) else walk
    return {way.square: way.cost > walk for way in field.ways(mover, most) if way.cost}


def advice_for(up: WhoIsUp, field: Field, mover: Combatant, *, run: bool = False) -> list[Advice]:
    """Walks, and then the runs that get further. With `run`, only runs."""
    found: dict[tuple[str, Square], Advice] = {}
    for running, (name, deed) in zip((False, True), walk_and_run(field.game), strict=False):
        wanted = (run or up.may(mover, name)) if running else not run
        meant = _meant(field, mover, allowance(mover, deed), shoots=not running) if wanted else ()
        for what, way, foe in meant:
            if way.cost:
                found.setdefault((what, way.square), Advice(what, way, running, foe))
    return list(found.values())


def _meant(
    field: Field, mover: Combatant, most: int, *, shoots: bool
) -> Iterator[tuple[str, Way, Combatant | None]]:
    foes = field.foes(mover)
    charges = [(foe, way) for foe in foes if shoots and (way := field.charge_at(mover, foe))]
    yield from ((f"Charge {foe.name}", way, foe) for foe, way in charges[:_CHARGES])
    goals = field.sides.open_objectives(mover)
    for goal in islice((o for o in goals if not field.can_work(mover, o)), _GOALS):
        yield f"Go to {goal.name}", field.toward(mover, goal.at or mover.square, most), None
    near, ways = foes[:_FOES], list(islice(field.ways(mover, most), _SQUARES))
    if not near:
        return
    danger = {
        w.square: sum(_DANGER[sight(field.board, f.square, w.square)] for f in near) for w in ways
    }

    def target_from(way: Way) -> Combatant | None:
        there = field.after(mover, way)
        hittable = (f for f in near if not suited_weapon(field, there, f, may_move=False)[1].barred)
        return next(hittable, None)

    def gap(way: Way) -> int:
        return min(distance(way.square, foe.square) for foe in near)

    safest = sorted(ways, key=lambda way: danger[way.square])
    firing = next(((w, foe) for w in safest if shoots and (foe := target_from(w))), None)
    here = danger[mover.square]
    if firing and not target_from(ways[0]) and not field.charged_by(mover, firing[0]):
        yield f"Get within reach of {firing[1].name}", firing[0], None
    if firing and danger[firing[0].square] < here:
        yield "Take cover", firing[0], None
    elif danger[safest[0].square] < here:
        yield "Take cover", safest[0], None
    rest = (f for f in foes if f.id not in mover.contacts and all(f is not c for c, _ in charges))
    for foe in islice(rest, _APPROACHES if shoots else 1):
        yield f"Close in on {foe.name}", field.toward(mover, foe.square, most), None
    yield "Fall back", max(ways, key=lambda way: (gap(way), -danger[way.square])), None
