"""How the turn passes."""

from dataclasses import replace

from bot.encounter.events import ConditionChanged, Ordered, TurnPassed
from bot.encounter.games.words import house_rule
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant, Entry, Fight
from bot.encounter.turns import _order
from bot.encounter.turns.whos_up import Stage, Timing, WhoIsUp, who_is_up
from bot.errors import UserError


def follow_play(scene: Scene, actor: Combatant, timing: Timing) -> None:
    """Move the turn to the actor, if its deed falls in a turn that is its own."""
    before, passed_over = scene.fight, []
    if timing is Timing.NEXT_ROUND:
        while scene.fight.round == before.round:
            passed_over += next_stage(scene)
    elif timing is Timing.LATER:
        passed_over += next_stage(scene)
        while actor.entry != scene.fight.turn and actor.entry not in who_is_up(scene.fight).stage:
            passed_over += next_stage(scene)
    elif timing is not Timing.NOW or not before.round:
        return
    # In a phase, the turn goes to whoever acts.
    if actor.entry != scene.fight.turn and scene.game.phases:
        give_turn(scene, actor.entry)
    if timing is not Timing.NOW:
        announce(scene, before, passed_over)


def begin_round_one(scene: Scene) -> None:
    scene.put(
        *(
            replace(_rested(c), flags={}, began=c.began or c.at)
            for c in scene.fight.combatants.values()
        )
    )
    scene.update(replace(scene.fight, round=1, turn=None, done=()))
    first = next((stage for stage, _ in who_is_up(scene.fight).ahead()), None)
    _enter(scene, first or [scene.fight.order[0].id])
    if first:
        announce(scene, replace(scene.fight, round=0), [])
    else:
        scene.note("Nobody is standing, so nobody has a turn. /heal brings someone back.")


def end_turn(scene: Scene) -> None:
    before = scene.fight
    up = who_is_up(before)
    if not up.standing:
        raise UserError(
            "Nobody is left standing to take a turn. Heal or add someone, or end the fight.",
            "/encounter end",
        )
    passed_over = _end(scene, [entry for entry in [before.turn] if entry is not None], up)
    up = who_is_up(scene.fight)
    if waiting := up.waiting(up.from_the_turn()):
        give_turn(scene, waiting[0].entry)
    else:
        next_stage(scene)
    announce(scene, before, passed_over)


def keep_order(scene: Scene) -> None:
    """After the cast has changed: slot in new entries, drop empty ones, and keep the turn."""
    if not scene.fight.round:
        return
    wanted = _order.entries(scene)
    known = {entry.id for entry in scene.fight.order}
    if new := [replace(entry, late=True) for entry in wanted if entry.id not in known]:
        slot_in(scene, _order.rolled(scene, new))
    present = {entry.id for entry in wanted}
    if scene.fight.turn not in present and who_is_up(scene.fight).standing:
        end_turn(scene)
    left = tuple(entry for entry in scene.fight.order if entry.id in present)
    turn = scene.fight.turn if scene.fight.turn in present else next((e.id for e in left), None)
    scene.update(replace(scene.fight, order=left, turn=turn))
    if new:
        scene.tell(Ordered(how="late", places=_order.places(scene.fight, [e.id for e in new])))


def slot_in(scene: Scene, entries: list[Entry]) -> None:
    """Put entries in the order, or move them. Any that land above the turn wait for next round."""
    ids = {entry.id for entry in entries}
    _order.arrange(scene, [*(e for e in scene.fight.order if e.id not in ids), *entries])
    ids.discard(scene.fight.turn or 0)
    missed = [id_ for id_ in who_is_up(scene.fight).earlier() if id_ in ids]
    done = (*(id_ for id_ in scene.fight.done if id_ not in ids), *missed)
    scene.update(replace(scene.fight, done=done))


def split_off(scene: Scene, entry: int, group: int) -> None:
    """Give a leaving member its own entry, with the group's roll and no extra turn."""
    fight = scene.fight
    beside = next(replace(e, id=entry, late=False) for e in fight.order if e.id == group)
    _order.arrange(scene, [*fight.order, beside])
    if group in fight.done:
        scene.update(replace(scene.fight, done=(*fight.done, entry)))


def next_stage(scene: Scene) -> list[Combatant]:
    """Pass play to the next stage. Gives the combatants that lose their main action."""
    up = who_is_up(scene.fight)
    passed_over = _end(scene, up.stage, up)
    stage, timing = next(up.ahead())
    if timing is Timing.NEXT_ROUND:
        _new_round(scene)
        stage, _ = next(who_is_up(scene.fight).ahead())
    _enter(scene, stage)
    return passed_over


def _new_round(scene: Scene) -> None:
    acted = [c for c in scene.fight.combatants.values() if c.spent or c.trail]
    scene.put(*(_rested(scene.game.turns.turn_ended(c)) for c in acted))
    scene.update(replace(scene.fight, round=scene.fight.round + 1, turn=None, done=()))
    if scene.fight.rules.reroll_initiative and not scene.game.phases:
        _order.arrange(scene, _order.rolled(scene, _order.entries(scene)))
        scene.tell(Ordered(how="rerolled", places=_order.places(scene.fight)))
        scene.note(house_rule("reroll_initiative", True))


def _rested(combatant: Combatant) -> Combatant:
    conditions = tuple(replace(condition, waits=False) for condition in combatant.conditions)
    return replace(combatant, spent=(), conditions=conditions, trail=(), charged=())


def _enter(scene: Scene, stage: Stage) -> None:
    inside = [c for c in scene.fight.combatants.values() if c.entry in stage]
    _put_changed(scene, [scene.game.turns.turn_began(c, scene.fight.round) for c in inside])
    up = who_is_up(replace(scene.fight, turn=stage[0]))
    # Skipped entries were down. Being healed later in the round doesn't give them a turn.
    scene.update(
        replace(scene.fight, done=tuple(dict.fromkeys([*scene.fight.done, *up.earlier()])))
    )
    first = up.waiting(stage) or up.members(stage)
    give_turn(scene, first[0].entry if first else stage[0])


def give_turn(scene: Scene, entry: int) -> None:
    fight = scene.fight
    placed = fight.order
    if any(e.late for e in placed):
        placed = tuple(replace(e, late=False) for e in placed)
    done = tuple(id_ for id_ in fight.done if id_ != entry)
    scene.update(replace(fight, turn=entry, order=placed, done=done, acted_last=None))


def _end(scene: Scene, stage: Stage, up: WhoIsUp) -> list[Combatant]:
    """End these entries' turns, once a round. Gives those who had not used their main action."""
    ending = [entry for entry in stage if entry not in scene.fight.done]
    for combatant in up.members(ending):
        conditions = []
        for condition in combatant.conditions:
            if condition.waits or condition.rounds is None:
                conditions.append(replace(condition, waits=False))
            elif condition.rounds > 1:
                conditions.append(replace(condition, rounds=condition.rounds - 1))
            else:
                names = (combatant.name,)
                scene.tell(ConditionChanged(names=names, condition=condition, added=False))
        if combatant.conditions or combatant.charged:
            combatant = replace(combatant, conditions=tuple(conditions), charged=())
        _put_changed(scene, [scene.game.turns.turn_ended(combatant)])
    scene.update(replace(scene.fight, done=(*scene.fight.done, *ending)))
    return up.waiting(ending)


def _put_changed(scene: Scene, combatants: list[Combatant]) -> None:
    if changed := [c for c in combatants if c is not scene[c.id]]:
        scene.put(*changed)


def announce(scene: Scene, before: Fight, passed_over: list[Combatant]) -> None:
    fight = scene.fight
    scene.tell(
        TurnPassed(
            round=fight.round,
            name=fight.entry_name(fight.turn),
            phase=next(entry.phase for entry in fight.order if entry.id == fight.turn),
            new_round=fight.round != before.round,
            passed_over=tuple(c.name for c in passed_over),
        )
    )
