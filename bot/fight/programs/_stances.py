"""The actions that only change a combatant's own state, such as to aim, brace or rally."""

from bot.fight.games.turns import ATTACK, RELOAD
from bot.fight.programs._standpoint import RELOADING, WORKING, Standpoint
from bot.fight.state import Combatant

# On the scale of `Judge.worth`.
_LATER = 0.5  # how much each of its next turns counts
_TURNS = 2
_SLIGHT = 1e-9


def best_stance(outlook: Standpoint, moving: bool, stake: float, *, aim: bool) -> str | None:
    """The one to take now, if any is worth what it costs. `stake` is the worth of the move that
    it would make, first if it is `moving`, and else after its attack."""
    means, useful = outlook.means, outlook.means.stances
    me = means.me
    if not (useful and outlook.thinks):
        frees = (name for name in useful if _frees(outlook, means.after(name)))
        return next(frees, None)
    gains, usual = {}, _prospects(outlook, me, aim)
    for name in useful:
        then = means.after(name)
        gain = _prospects(outlook, then, aim) - usual
        if means.reach(then) < means.reach(me):
            gain -= 0 if _frees(outlook, then) and gain > 0 else stake
        elif moving and means.reach(then) == means.reach(me) and not _frees(outlook, then):
            continue  # it can be weighed again after the move
        elif means.reach(then) > means.reach(me):
            gain += outlook.judge.mobility(then) - outlook.judge.mobility(me)
        gains[name] = gain
    return max(
        (name for name in gains if gains[name] > _SLIGHT), key=gains.__getitem__, default=None
    )


def _frees(outlook: Standpoint, then: Combatant) -> bool:
    """Whether it could then attack, now or in a later turn, which it can't as it is."""
    turns, me = outlook.game.turns, outlook.means.me
    if turns.ready(then, ATTACK) and not outlook.means.may_act:
        return True
    barred, still = (turns.bar(outlook.means.next_turn(one), ATTACK) for one in (me, then))
    return bool(barred and not still)


def _prospects(outlook: Standpoint, me: Combatant, aim: bool) -> float:
    """For one in this state that stays put: its main action, its danger and its next turns."""
    turns = outlook.game.turns
    strike = outlook.strike_as(me, aim=aim)
    works = outlook.goal() and outlook.means.work(me)
    reloads = bool(me.empty) and turns.ready(me, RELOAD)
    worth = max(strike.worth if strike else RELOADING * reloads, WORKING * bool(works))
    if strike:
        me = turns.after(me, ATTACK, outlook.round)
    # The foes' fire is shared among its side, and to hide wins nothing by itself.
    caution = outlook.caution / outlook.crowd
    worth -= caution * outlook.danger(turns.turn_ended(me))
    for _ in range(_TURNS):
        me = outlook.means.next_turn(me)
        worth += _LATER * outlook.judge.mobility(me)
        if not turns.bar(me, ATTACK):
            worth += _LATER * outlook.might(me)
            me = turns.after(me, ATTACK, outlook.round)
    return worth
