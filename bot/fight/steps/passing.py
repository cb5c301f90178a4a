"""How the turn passes along the order of play."""

from collections.abc import Sequence
from operator import attrgetter

from bot.errors import UserError
from bot.fight.copying import replace
from bot.fight.events import ConditionChanged, Ordered, TurnPassed
from bot.fight.games.words import house_rule
from bot.fight.queries.whos_up import Stage, Timing, WhoIsUp, who_is_up
from bot.fight.state import Combatant, Entry, Fight
from bot.fight.steps.change import Change
from bot.fight.steps.ordering import arrange, entries, places, rolled


def follow_play(change: Change, actor: Combatant, timing: Timing) -> None:
    """Move the turn to the actor, if its action falls in a turn that is its own."""
    before, passed_over = change.fight, []
    if timing is Timing.NEXT_ROUND:
        while change.fight.round == before.round:
            passed_over += next_stage(change)
    elif timing is Timing.LATER:
        passed_over += next_stage(change)
        while actor.entry != change.fight.turn and actor.entry not in who_is_up(change.fight).stage:
            passed_over += next_stage(change)
    elif timing is not Timing.NOW or not before.round:
        return
    # In a phase, the turn goes to whoever acts.
    if actor.entry != change.fight.turn and change.game.phases:
        give_turn(change, actor.entry)
    elif change.game.alternates:
        up = who_is_up(change.fight)
        if actor.entry in up.stage or not up.rerolls:
            activate(change, actor.entry)
        if timing is Timing.LATER and not passed_over:  # the action itself says who is active
            return
    if timing is not Timing.NOW:
        announce(change, before, passed_over)


def activate(change: Change, entry: int) -> None:
    """Where sides alternate, begin this combatant's turn, unless it has begun."""
    if entry != change.fight.turn:
        _begin(change, [entry])
        give_turn(change, entry)


def cut_in(change: Change, actor: Combatant) -> None:
    """Activate one whose side is not up. That ends the activation under way."""
    before = change.fight
    passed_over = _end_stage(change, who_is_up(before))
    activate(change, actor.entry)
    announce(change, before, passed_over)


def begin_round_one(change: Change) -> None:
    change.put(
        *(
            replace(_rested(change.game.turns.fight_began(c)), began=c.began or c.at)
            for c in change.fight.combatants.values()
        )
    )
    change.update(replace(change.fight, round=1, turn=None, done=()))
    up = who_is_up(change.fight)
    first = next((stage for stage, _ in up.ahead()), None)
    _enter(change, first or [change.fight.order[0].id], up)
    if first:
        announce(change, replace(change.fight, round=0), [])
    else:
        change.note("Nobody is standing, so nobody has a turn. /heal brings someone back.")


def begin_again(change: Change) -> None:
    """Give a round in which no side has activated yet to the side that is now first."""
    before = change.fight
    first = next(who_is_up(replace(before, turn=None)).ahead(), None)
    if first and first[0] != who_is_up(before).stage:
        _enter(change, first[0], who_is_up(before))
        announce(change, before, [])


def end_turn(change: Change, passers: Sequence[Combatant] = ()) -> None:
    """A side that is choosing ends its turn by the activations of these, which do nothing."""
    before = change.fight
    up = who_is_up(before)
    if not up.standing:
        raise UserError(
            "Nobody is left standing to take a turn. Heal or add someone, or end the fight.",
            "/encounter end",
        )
    ending = [entry for entry in [before.turn] if entry is not None]
    passed_over = _pass(change, passers) if up.choosing else _end(change, ending, up)
    up = who_is_up(change.fight)
    if not up.choosing and (waiting := up.waiting(up.from_the_turn())):
        give_turn(change, waiting[0].entry)
    else:
        next_stage(change)
    announce(change, before, passed_over)


def keep_order(change: Change) -> None:
    """After the cast has changed: slot in new entries, drop empty ones, and keep the turn."""
    if not change.fight.round:
        return
    wanted, gone = entries(change), not change.fight.members(change.fight.turn)
    if change.game.alternates:
        _follow_sides(change, wanted)
    known = {entry.id for entry in change.fight.order}
    if new := [replace(entry, late=True) for entry in wanted if entry.id not in known]:
        slot_in(change, rolled(change, new))
    present = {id_ for entry in wanted for id_ in (entry.id, *entry.inside)}
    if (gone or not change.fight.members(change.fight.turn)) and who_is_up(change.fight).standing:
        end_turn(change)
    left = tuple(entry for entry in change.fight.order if entry.id in present)
    turn = change.fight.turn if change.fight.turn in present else next((e.id for e in left), None)
    change.update(replace(change.fight, order=left, turn=turn))
    if new:
        change.tell(Ordered(how="late", places=places(change.fight, [e.id for e in new])))


def _follow_sides(change: Change, sides: list[Entry]) -> None:
    """Give each side in the order its name and its members as they now are."""
    fight, now = change.fight, {side.id: side for side in sides}
    order = tuple(
        replace(e, side=now[e.id].side, inside=now[e.id].inside)
        if e.id in now
        else replace(e, inside=())
        for e in fight.order
    )
    side = fight.side_of(fight.turn)
    if side and not fight.members(fight.turn):  # the active one has left: its side has had its turn
        change.update(replace(fight, turn=side.id))
    change.update(replace(change.fight, order=order))


def slot_in(change: Change, entries: list[Entry]) -> None:
    """Put entries in the order, or move them. Any that land above the turn wait for next round."""
    ids = {entry.id for entry in entries}
    arrange(change, [*(e for e in change.fight.order if e.id not in ids), *entries])
    ids.discard(change.fight.turn or 0)
    missed = [id_ for id_ in who_is_up(change.fight).earlier() if id_ in ids]
    done = (*(id_ for id_ in change.fight.done if id_ not in ids), *missed)
    change.update(replace(change.fight, done=done))


def split_off(change: Change, entry: int, group: int) -> None:
    """Give a leaving member its own entry, with the group's roll and no extra turn."""
    fight = change.fight
    beside = next(replace(e, id=entry, late=False) for e in fight.order if e.id == group)
    arrange(change, [*fight.order, beside])
    if group in fight.done:
        change.update(replace(change.fight, done=(*fight.done, entry)))


def next_stage(change: Change) -> list[Combatant]:
    """Pass play to the next stage. Gives the combatants that lose their main action."""
    up = who_is_up(change.fight)
    passed_over = _end_stage(change, up)
    up = who_is_up(change.fight) if up.choosing else up
    stage, timing = next(up.ahead())
    if timing is Timing.NEXT_ROUND:
        _new_round(change)
        if up.rerolls:
            stage, _ = next((up := who_is_up(change.fight)).ahead())
    _enter(change, stage, up)
    return passed_over


def _new_round(change: Change) -> None:
    turns, cast = change.game.turns, change.fight.combatants.values()
    rested = (_rested(turns.turn_ended(c)) if c.spent or c.trail else c for c in cast)
    change.put(*map(turns.round_ended, rested))
    change.update(replace(change.fight, round=change.fight.round + 1, turn=None, done=()))
    if change.fight.rules.reroll_initiative and not change.game.phases:
        arrange(change, rolled(change, entries(change)))
        change.tell(Ordered(how="rerolled", places=places(change.fight)))
        change.note(house_rule("reroll_initiative", True))


def _rested(combatant: Combatant) -> Combatant:
    conditions = combatant.conditions and tuple(
        replace(c, waits=False) for c in combatant.conditions
    )
    return replace(combatant, spent=(), conditions=conditions, trail=(), charged=())


def _begin(change: Change, stage: Stage) -> None:
    inside = [c for c in change.fight.combatants.values() if c.flags and c.entry in stage]
    for combatant in inside:
        change.put(change.game.turns.turn_began(combatant, change.fight.round))


def _enter(change: Change, stage: Stage, up: WhoIsUp) -> None:
    """`up` is any that has the order as it now is."""
    if change.game.alternates and (side := change.fight.side_of(stage[0])):
        give_turn(change, side.id)
        return
    _begin(change, stage)
    first = stage[0]
    if stage[1:]:
        up = who_is_up(replace(change.fight, turn=first))
        first = next((c.entry for c in up.waiting(stage) or up.members(stage)), first)
    # Skipped entries were down. Being healed later in the round doesn't give them a turn.
    done = tuple(dict.fromkeys([*change.fight.done, *up.before(first)]))
    give_turn(change, first, done)


def give_turn(change: Change, entry: int, done: tuple[int, ...] | None = None) -> None:
    placed, done = change.fight.order, change.fight.done if done is None else done
    if any(map(attrgetter("late"), placed)):
        placed = tuple(replace(e, late=False) for e in placed)
    if entry in done:
        done = tuple(id_ for id_ in done if id_ != entry)
    change.update(replace(change.fight, turn=entry, order=placed, done=done, acted_last=None))


def _end_stage(change: Change, up: WhoIsUp) -> list[Combatant]:
    """A side that has chosen nobody keeps its activations, unless it can do nothing with them."""
    if not up.choosing:
        return _end(change, up.stage, up)
    return [] if up.yet_to_act(up.stage) else _pass(change, up.at_turn)


def _pass(change: Change, passers: Sequence[Combatant]) -> list[Combatant]:
    """Begin and end their activations."""
    _begin(change, stage := [c.entry for c in passers])
    return _end(change, stage, who_is_up(change.fight))


def _end(change: Change, stage: Stage, up: WhoIsUp) -> list[Combatant]:
    """End these entries' turns, once a round. Gives those who had not used their main action."""
    ending = [entry for entry in stage if entry not in change.fight.done]
    for combatant in up.members(ending):
        conditions = []
        for condition in combatant.conditions:
            if condition.waits or condition.rounds is None:
                conditions.append(replace(condition, waits=False))
            elif condition.rounds > 1:
                conditions.append(replace(condition, rounds=condition.rounds - 1))
            else:
                names = (combatant.name,)
                change.tell(ConditionChanged(names=names, condition=condition, added=False))
        if combatant.conditions or combatant.charged:
            combatant = replace(combatant, conditions=tuple(conditions), charged=())
        if combatant.flags or combatant is not change[combatant.id]:
            change.put(change.game.turns.turn_ended(combatant))
    change.update(replace(change.fight, done=(*change.fight.done, *ending)))
    return up.waiting(ending) if change.worded else []


def announce(change: Change, before: Fight, passed_over: list[Combatant]) -> None:
    fight = change.fight
    change.tell(
        TurnPassed(
            round=fight.round,
            name=fight.entry_name(fight.turn),
            phase=next((entry.phase for entry in fight.order if entry.id == fight.turn), ""),
            new_round=fight.round != before.round,
            passed_over=tuple(c.name for c in passed_over),
        )
    )
