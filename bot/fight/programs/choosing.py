"""The five programs. Each says where it wants to be; what it does there is much the same."""

from collections.abc import Callable, Iterable, Sequence
from math import inf
from operator import add, sub
from typing import NamedTuple

from bot.fight.games.turns import ATTACK
from bot.fight.programs._ground import Spot
from bot.fight.programs._judge import Judge as Judge
from bot.fight.programs._means import Means, means_of
from bot.fight.programs._outlook import Outlook
from bot.fight.programs._stances import best_stance
from bot.fight.programs._standpoint import RELOADING, WORKING, Standpoint, Strike
from bot.fight.programs.budget import OutOfThought
from bot.fight.queries.sides import Sides
from bot.fight.queries.weapons import arsenal
from bot.fight.requests.act import Act
from bot.fight.requests.reload import Reload
from bot.fight.state import Combatant, Fight, Objective, handle
from bot.rules.board import distance
from bot.rules.paths import STRAIGHT

_GUARDED = 6  # inches
_TOO_CLOSE = 6

# The tactician's weights, on the scale of `Judge.worth`, where 1 is a sure kill.
_TO_A_FOE, _TO_A_GOAL = 0.012, 0.07  # for each inch

# A move, an attack, or another request.
Choice = Spot | Strike | Act | Reload


class _Intent(NamedTuple):
    """`to` is an index into the outlook's spots. With 0, its own square, it acts first, and may
    move afterwards unless it aims. `stake` is what it would lose with its move, if its program
    leaves that open to weigh."""

    to: int = 0
    aim: bool = True
    stake: float | None = None


_STAY = _Intent()


def choose(fight: Fight, id_: int, judge: Judge, sides: Sides) -> Choice | None:
    """What a combatant's program does next in its turn, if anything."""
    judge.tidy()
    if (means := means_of(me := fight.combatants[id_], fight.round, judge)).is_spent:
        return None
    if fight.map is None:
        return _with_no_map(fight, me, means, judge, sides)
    try:
        return _choose(Outlook(fight, means, id_, judge, sides))
    except OutOfThought:
        return _choose(Outlook(fight, means, id_, judge, sides))


def _choose(outlook: Outlook) -> Choice | None:
    me, means = outlook.me, outlook.means
    assert means.program
    # With no foe, a tactician heads for any objective.
    decide = _PROGRAMS[means.program] if outlook.foes else _tactician
    decide = decide if outlook.thinks else _simply
    intent = decide(outlook) if len(outlook.spots) > 1 else _STAY
    spot, moving = outlook.spots[intent.to], intent.to > 0
    stake = (inf if moving else 0) if intent.stake is None else intent.stake
    if means.stances and (stance := best_stance(outlook, moving, stake, aim=intent.aim)):
        return Act(action=stance, combatant=me.id)
    if not moving:
        return _in_place(me, means, outlook.strike(spot, aim=intent.aim), outlook.goal())
    # It takes the charge, even where the best way to that square is none.
    strike = outlook.strike(spot) if outlook.thinks and not spot.route.direct else None
    if strike and strike.weapon.kind == "melee":
        charge = outlook.field.charge_at(me, strike.target)
        if charge and charge.snaps <= spot.route.snaps:
            return Spot(charge.square, charge, False, spot.acts, charges=strike.target.id)
    return spot


def _in_place(
    me: Combatant, means: Means, strike: Strike | None, goal: Objective | None
) -> Choice | None:
    fights = strike and (means.program != "tactician" or strike.worth >= WORKING)
    if goal and means.works and not fights:
        return Act(action=means.works, combatant=me.id, objective=handle(goal.name))
    if strike or not means.reloads:
        return strike
    return Reload(combatant=me.id, weapon=handle(me.empty[0]))


def _with_no_map(
    fight: Fight, me: Combatant, means: Means, judge: Judge, sides: Sides
) -> Choice | None:
    outlook = Standpoint(fight, means, me.id, judge, sides)
    if means.stances and (stance := best_stance(outlook, False, 0, aim=True)):
        return Act(action=stance, combatant=me.id)
    return _in_place(me, means, outlook.strike_as(None, aim=True), outlook.goal())


def _rush(outlook: Outlook) -> _Intent:
    if outlook.field.touching(outlook.me, outlook.me.square):
        return _STAY
    to_go, spots = outlook.to_go([foe.square for foe in outlook.foes]), outlook.spots
    least = min(to_go)
    nearest = [n for n, cost in enumerate(to_go) if cost == least]
    # In contact, the cheapest squares are those at the nearest foe.
    most = spots[nearest[0]].route.cost + 1
    return _Intent(_best(_gains(outlook), [n for n in nearest if spots[n].route.cost <= most]))


def _cover_and_fire(outlook: Outlook) -> _Intent:
    if settled := _without_a_gun(outlook):
        return settled
    worths = outlook.worths(guns=True)
    if not (covered := [n for n in _armed(worths) if outlook.fires_from_cover(outlook.spots[n])]):
        return _Intent(_advance(outlook))
    gains = list(map(sub, worths, map(add, outlook.dangers(), outlook.snaps())))
    best = _best(gains, covered)
    return _Intent(best, stake=(gains[best] - gains[0]) * outlook.caution if 0 in covered else inf)


def _guard(outlook: Outlook) -> _Intent:
    post, worths = outlook.me.post or outlook.me.square, outlook.worths()
    at_its_post = distance(outlook.me.square, post) <= _GUARDED
    if at_its_post and (worths[0] >= 0 or not outlook.may_act):
        return _STAY
    if armed := [n for n in _armed(worths) if distance(outlook.spots[n].square, post) <= _GUARDED]:
        return _Intent(_best(_gains(outlook), armed))
    return _STAY if at_its_post else _Intent(_least(outlook.to_go([post])))


def _snipe(outlook: Outlook) -> _Intent:
    gaps = outlook.gaps()
    pressed = gaps[0] <= _TOO_CLOSE
    if not outlook.may_act:
        return _Intent(gaps.index(max(gaps))) if pressed else _STAY
    if settled := _without_a_gun(outlook):
        return settled
    if not (firing := _armed(outlook.worths(guns=True))):
        return _Intent(_advance(outlook))
    if 0 in firing and not pressed:
        return _STAY
    furthest = _best(gaps, firing)
    return _Intent(furthest, aim=gaps[furthest] > _TOO_CLOSE, stake=inf if pressed else None)


def _tactician(outlook: Outlook) -> _Intent:
    goals, spots = [goal.at for goal in outlook.goals if goal.at], outlook.spots
    if not (goals or outlook.foes):
        return _STAY
    caution, actions = outlook.caution, _actions(outlook)
    # With an attack to make, or just made, a foe is near enough already.
    engaged = max(actions) > RELOADING if outlook.may_act else ATTACK in outlook.me.spent
    pull = _TO_A_GOAL if goals else 0 if engaged else _TO_A_FOE * (1 + outlook.round / 2)
    pull /= STRAIGHT
    snaps, dangers = outlook.snaps(), outlook.dangers()
    places = [-caution * danger - snap for danger, snap in zip(dangers, snaps, strict=True)]
    to_go: Sequence[int] = [0] * len(spots)
    if pull:
        to_go = outlook.to_go(goals or [foe.square for foe in outlook.foes])
        places = [place - pull * cost for place, cost in zip(places, to_go, strict=True)]
    totals, here = list(map(add, actions, places)), outlook.me.square

    def is_sound(n: int) -> bool:
        """A dash must close ground. With an attack to give up, the long way round doesn't count."""
        if not outlook.is_a_dash(spots[n]):
            return True
        nearer = (distance(spots[n].square, goal) < distance(here, goal) for goal in goals)
        return to_go[n] < to_go[0] and (not engaged or any(nearer))

    while not is_sound(to := totals.index(best := max(totals))):
        totals[to] = -inf
    stays = totals[0]
    if actions[0] and not goals:  # with an attack from here, getting nearer can wait
        stays += pull * (to_go[0] - to_go[to])
    intent = _Intent(to, aim=False, stake=best - stays)
    aimed = outlook.means.aims and outlook.strike(outlook.here, aim=True)
    if aimed and aimed.worth + places[0] > best:
        best, intent = aimed.worth + places[0], _STAY
    if actions[0]:  # it could act, and then move on foot
        on_foot = (place for place, spot in zip(places, spots, strict=True) if spot.acts)
        after = max(places if spots[-1].acts else on_foot)
        if actions[0] + after > best:
            intent = _Intent(aim=False, stake=after - places[0])
    return intent


def _simply(outlook: Outlook) -> _Intent:
    """Any program, once the run's budget is spent: it acts where it is if it can, and else heads
    for its objective or the nearest foe. A guard stays."""
    program = outlook.means.program
    goals = [o.at for o in outlook.goals if o.at and (program == "tactician" or not outlook.foes)]
    goals = goals or [foe.square for foe in outlook.foes]
    busy = not outlook.may_act or outlook.goal() or outlook.strike(outlook.here)
    return (
        _STAY if busy or program == "guard" or not goals else _Intent(_least(outlook.to_go(goals)))
    )


def _actions(outlook: Outlook) -> list[float]:
    """What the best use of its main action is worth, at each spot."""
    if not outlook.may_act:
        return [0] * len(outlook.spots)
    idle = RELOADING * bool(outlook.me.empty)
    actions = [worth if worth > 0 else idle for worth in outlook.worths()]
    if idle:
        actions = [action * spot.acts for action, spot in zip(actions, outlook.spots, strict=True)]
    for n in outlook.at_a_goal() if outlook.goals else ():
        actions[n] = max(actions[n], WORKING * outlook.spots[n].acts)
    return actions


def _gains(outlook: Outlook) -> list[float]:
    """What it would deal from each spot, less the Snap Attacks on the way."""
    each = zip(outlook.worths(), outlook.snaps(), strict=True)
    return [(worth if worth > 0 else 0) - snaps for worth, snaps in each]


def _without_a_gun(outlook: Outlook) -> _Intent | None:
    """What a gunner does with none loaded, with none at all, or once it has fired."""
    if not (guns := [weapon for weapon in arsenal(outlook.me) if weapon.kind != "melee"]):
        return _rush(outlook)
    if not outlook.may_act:
        return _STAY
    if any(gun.name not in outlook.me.empty for gun in guns):
        return None
    if outlook.strike(outlook.here):
        return _STAY
    risks = list(map(add, outlook.dangers(), outlook.snaps()))
    return _Intent(min((n for n, s in enumerate(outlook.spots) if s.acts), key=risks.__getitem__))


def _advance(outlook: Outlook) -> int:
    """Toward the nearest foe, but not into contact, and not past a square with a shot."""
    firing = _armed(outlook.worths(guns=True))
    if 0 in firing and outlook.gaps()[0] <= _TOO_CLOSE:
        return 0
    to_go = outlook.to_go([foe.square for foe in outlook.foes])
    return min(firing, key=lambda n: max(to_go[n], 3 * STRAIGHT)) if firing else _least(to_go)


def _armed(worths: list[float]) -> list[int]:
    """The spots from which it has an attack."""
    return [n for n, worth in enumerate(worths) if worth >= 0]


def _best(figures: Sequence[float], among: Iterable[int]) -> int:
    return max(among, key=figures.__getitem__)


def _least(costs: Sequence[int]) -> int:
    return costs.index(min(costs))


_PROGRAMS: dict[str, Callable[[Outlook], _Intent]] = {
    "cover and fire": _cover_and_fire,
    "rush": _rush,
    "guard": _guard,
    "snipe": _snipe,
    "tactician": _tactician,
}
