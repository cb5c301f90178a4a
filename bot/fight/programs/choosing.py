"""The five programs. Each says where it wants to be; what it does there is much the same."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from bot.fight.games import game_of
from bot.fight.games.turns import ATTACK, RELOAD
from bot.fight.programs._judge import Angle
from bot.fight.programs._judge import Judge as Judge
from bot.fight.programs._outlook import RELOADING, WORKING, Outlook, Spot
from bot.fight.programs._stances import best_stance
from bot.fight.programs.budget import Budget, OutOfThought
from bot.fight.queries.sides import Sides
from bot.fight.queries.weapons import arsenal
from bot.fight.requests.act import Act
from bot.fight.requests.attack import Attack
from bot.fight.requests.move import Move
from bot.fight.requests.reload import Reload
from bot.fight.state import Combatant, Fight, handle
from bot.fight.steps.change import Request
from bot.notation.programs import program_in
from bot.rules.board import distance
from bot.rules.paths import STRAIGHT
from bot.rules.sight import Sight

_GUARDED = 6  # inches
_TOO_CLOSE = 6

# The tactician's weights, on the scale of `Judge.worth`, where 1 is a sure kill.
_TO_A_FOE, _TO_A_GOAL = 0.012, 0.07  # for each inch


class _Intent(NamedTuple):
    """With its own square, it acts first, and may move afterwards unless it aims.
    `stake` is what it would lose with its move, if its program leaves that open to weigh."""

    spot: Spot
    aim: bool = True
    stake: float | None = None


def next_request(fight: Fight, id_: int, judge: Judge, budget: Budget) -> Request | None:
    """What a combatant's program does next in its turn, if anything."""
    me, turns = fight.combatants[id_], game_of(fight.game).turns
    if fight.map is None:
        return _with_no_map(fight, me, judge, budget)
    left = (name for name, action in turns.every_action.items() if not action.distance)
    if me.trail and not any(turns.ready(me, name) for name in left):
        return None
    try:
        return _choose(Outlook(fight, id_, judge, budget))
    except OutOfThought:
        return _choose(Outlook(fight, id_, judge, budget))


def _with_no_map(fight: Fight, me: Combatant, judge: Judge, budget: Budget) -> Request | None:
    """Only in a playtest. Everyone is in reach, in the open and at medium range."""
    game, sides = game_of(fight.game), Sides(fight)
    judge.work_for(budget)
    foes = [c for c in fight.combatants.values() if not (c.down or sides.together(c, me))]
    loaded = [weapon for weapon in arsenal(me) if weapon.name not in me.empty]
    attacks = [(foe, weapon) for foe in foes for weapon in loaded if game.turns.ready(me, ATTACK)]
    worths = [judge.worth(me, foe, weapon, Angle()) for foe, weapon in attacks]
    for name, action in game.actions.items():
        for goal in sides.open_objectives(me) if action.objective else ():
            if game.turns.ready(me, name) and max(worths, default=0) < WORKING:
                return Act(action=name, combatant=me.id, objective=handle(goal.name))
    if max(worths, default=-1) >= 0:
        foe, weapon = attacks[worths.index(max(worths))]
        return Attack(attacker=me.id, target=foe.id, weapon=handle(weapon.name))
    reloads = me.empty and game.turns.ready(me, RELOAD)
    return Reload(combatant=me.id, weapon=handle(me.empty[0])) if reloads else None


def _choose(outlook: Outlook) -> Request | None:
    id_, program = outlook.me.id, program_in(outlook.me.program)
    assert program
    decide = _PROGRAMS[program] if outlook.foes else _tactician  # which heads for any objective
    decide = decide if outlook.thinks else _simply
    intent = decide(outlook) if len(outlook.spots) > 1 else _Intent(outlook.here)
    spot, me = intent.spot, outlook.me
    moving = spot is not outlook.here
    stake = (inf if moving else 0) if intent.stake is None else intent.stake
    if stance := best_stance(outlook, moving=moving, stake=stake, aim=intent.aim):
        return Act(action=stance, combatant=id_)
    if moving:
        strike = outlook.strike(spot)
        # Naming the foe gets the charge, even where the best way to that square is none.
        if strike and strike.weapon.kind == "melee" and outlook.thinks and not spot.route.direct:
            charge = outlook.field.charge_at(me, strike.target)
            if charge and charge.snaps <= spot.route.snaps:
                return Move(combatant=id_, to=strike.target.id)
        return Move(combatant=id_, to=spot.square, run=spot.run)
    strike, goal = outlook.strike(spot, aim=intent.aim), outlook.goal_at(me.square)
    works = outlook.work(me)
    if goal and works and (not strike or (program == "tactician" and strike.worth < WORKING)):
        return Act(action=works, combatant=id_, objective=handle(goal.name))
    if strike:
        weapon = handle(strike.weapon.name)
        return Attack(attacker=id_, target=strike.target.id, weapon=weapon, aim=strike.aim or None)
    reloads = me.empty and outlook.game.turns.ready(me, RELOAD)
    return Reload(combatant=id_, weapon=handle(me.empty[0])) if reloads else None


def _rush(outlook: Outlook) -> _Intent:
    if any(foe.id in outlook.me.contacts for foe in outlook.foes):
        return _Intent(outlook.here)
    to_go = outlook.to_go([foe.square for foe in outlook.foes])
    best = min(map(to_go, outlook.spots))
    nearest = [spot for spot in outlook.spots if to_go(spot) == best]
    # In contact, the cheapest squares are those at the nearest foe.
    nearest = [spot for spot in nearest if spot.route.cost <= nearest[0].route.cost + 1]
    return _Intent(max(nearest, key=lambda spot: _worth(outlook, spot) - outlook.snaps(spot)))


def _cover_and_fire(outlook: Outlook) -> _Intent:
    if settled := _without_a_gun(outlook):
        return settled
    strikes = ((spot, outlook.strike(spot, guns=True)) for spot in outlook.spots)
    covered = [
        (outlook.danger(spot) + outlook.snaps(spot) - strike.worth, index, spot)
        for index, (spot, strike) in enumerate(strikes)
        if strike and outlook.sight(strike.target.square, spot.square) is Sight.COVER
    ]
    if not covered:
        return _Intent(_advance(outlook))
    cost, _, spot = min(covered)
    stays = next((cost for cost, _, at in covered if at is outlook.here), inf)
    return _Intent(spot, stake=(stays - cost) * outlook.caution if stays < inf else inf)


def _guard(outlook: Outlook) -> _Intent:
    post = outlook.me.post or outlook.me.square
    near = [spot for spot in outlook.spots if distance(spot.square, post) <= _GUARDED]
    if outlook.here in near and (outlook.strike(outlook.here) or not outlook.may_act):
        return _Intent(outlook.here)
    if armed := [spot for spot in near if outlook.strike(spot)]:
        return _Intent(max(armed, key=lambda spot: _worth(outlook, spot) - outlook.snaps(spot)))
    if outlook.here in near:
        return _Intent(outlook.here)
    return _Intent(min(outlook.spots, key=outlook.to_go([post])))


def _snipe(outlook: Outlook) -> _Intent:
    pressed = outlook.gap(outlook.here) <= _TOO_CLOSE
    if not outlook.may_act:
        return _Intent(max(outlook.spots, key=outlook.gap) if pressed else outlook.here)
    if settled := _without_a_gun(outlook):
        return settled
    firing = [spot for spot in outlook.spots if outlook.strike(spot, guns=True)]
    if outlook.here in firing and not pressed:
        return _Intent(outlook.here)
    if not firing:
        return _Intent(_advance(outlook))
    furthest = max(firing, key=outlook.gap)
    return _Intent(furthest, aim=outlook.gap(furthest) > _TOO_CLOSE, stake=inf if pressed else None)


def _tactician(outlook: Outlook) -> _Intent:
    goals = [goal.at for goal in outlook.goals if goal.at]
    if not (goals or outlook.foes):
        return _Intent(outlook.here)
    caution = outlook.caution
    actions = {spot.square: _action(outlook, spot) for spot in outlook.spots}
    # With an attack to make, or just made, a foe is near enough already.
    engaged = max(actions.values()) > RELOADING if outlook.may_act else "attack" in outlook.me.spent
    pull = (
        _TO_A_GOAL if goals else 0 if engaged else _TO_A_FOE * (1 + outlook.round / 2)
    ) / STRAIGHT
    to_go = outlook.to_go(goals or [foe.square for foe in outlook.foes]) if pull else lambda _: 0
    places = {
        spot.square: -caution * outlook.danger(spot) - outlook.snaps(spot) - pull * to_go(spot)
        for spot in outlook.spots
    }
    here = outlook.me.square
    far = to_go(outlook.here)

    def is_sound(spot: Spot) -> bool:
        """A dash must close ground. With an attack to give up, the long way round doesn't count."""
        if not outlook.is_a_dash(spot):
            return True
        nearer = (distance(spot.square, goal) < distance(here, goal) for goal in goals)
        return to_go(spot) < far and (not engaged or any(nearer))

    spots = filter(is_sound, outlook.spots)
    spot = max(spots, key=lambda spot: actions[spot.square] + places[spot.square])
    best, stays = (actions[at] + places[at] for at in (spot.square, here))
    if actions[here] and not goals:  # with an attack from here, getting nearer can wait
        stays += pull * (far - to_go(spot))
    aimed = outlook.strike(outlook.here, aim=True)
    plans = [
        (best, _Intent(spot, aim=False, stake=best - stays)),
        (aimed.worth + places[here] if aimed else -1e9, _Intent(outlook.here)),
    ]
    if actions[here]:  # it could act, and then move on foot
        after = max(places[spot.square] for spot in outlook.spots if spot.acts)
        intent = _Intent(outlook.here, aim=False, stake=after - places[here])
        plans.append((actions[here] + after, intent))
    return max(plans, key=lambda plan: plan[0])[1]


def _simply(outlook: Outlook) -> _Intent:
    """Any program, once the run's budget is spent: it acts where it is if it can, and else heads
    for its objective or the nearest foe. A guard stays."""
    me, here = outlook.me, outlook.here
    program = program_in(me.program)
    goals = [o.at for o in outlook.goals if o.at and (program == "tactician" or not outlook.foes)]
    goals = goals or [foe.square for foe in outlook.foes]
    busy = not outlook.may_act or outlook.goal_at(me.square) or outlook.strike(here)
    if busy or program == "guard" or not goals:
        return _Intent(here)
    return _Intent(min(outlook.spots, key=outlook.to_go(goals)))


def _action(outlook: Outlook, spot: Spot) -> float:
    """What the best use of its main action there is worth."""
    if not spot.acts:
        return 0
    works = WORKING if outlook.goals and outlook.goal_at(spot.square) else 0
    return max(works, _worth(outlook, spot) or RELOADING * bool(outlook.me.empty))


def _worth(outlook: Outlook, spot: Spot) -> float:
    strike = outlook.strike(spot)
    return strike.worth if strike else 0


def _without_a_gun(outlook: Outlook) -> _Intent | None:
    """What a gunner does with none loaded, with none at all, or once it has fired."""
    if not any(weapon.kind != "melee" for weapon in arsenal(outlook.me)):
        return _rush(outlook)
    if not outlook.may_act:
        return _Intent(outlook.here)
    if any(weapon.kind != "melee" for weapon in outlook.weapons):
        return None
    if outlook.strike(outlook.here):
        return _Intent(outlook.here)
    safe = (spot for spot in outlook.spots if spot.acts)
    return _Intent(min(safe, key=lambda spot: outlook.danger(spot) + outlook.snaps(spot)))


def _advance(outlook: Outlook) -> Spot:
    """Toward the nearest foe, but not into contact, and not past a square with a shot."""
    if outlook.strike(outlook.here, guns=True) and outlook.gap(outlook.here) <= _TOO_CLOSE:
        return outlook.here
    to_go = outlook.to_go([foe.square for foe in outlook.foes])
    firing = [spot for spot in outlook.spots if outlook.strike(spot, guns=True)]
    return min(
        firing or outlook.spots, key=lambda spot: max(to_go(spot), 3 * STRAIGHT * bool(firing))
    )


_PROGRAMS: dict[str, Callable[[Outlook], _Intent]] = {
    "cover and fire": _cover_and_fire,
    "rush": _rush,
    "guard": _guard,
    "snipe": _snipe,
    "tactician": _tactician,
}
