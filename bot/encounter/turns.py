"""Whose turn it is, and how it passes."""

from dataclasses import replace

from bot.encounter import order
from bot.encounter._stages import Stage, Stages
from bot.encounter.events import ConditionChanged, Ordered, TurnPassed
from bot.encounter.games.game import house_rule
from bot.encounter.scene import Scene
from bot.encounter.state import Combatant, Entry, Fight
from bot.errors import UserError
from bot.notation.names import possessive


def due(fight: Fight, deed: str) -> list[Combatant]:
    """Those whose turn it is to do this: the current entry's or, once it has, the next one's."""
    if not fight.round:
        return []
    stages = Stages(fight)
    for entry in stages.onward():
        ready = [c for c in stages.members([entry]) if stages.game.ready(c, deed)]
        if ready and entry not in fight.done:
            return ready
    stage, new_round = stages.up_next()
    members = [c for c in stages.members(stage) if new_round or stages.game.ready(c, deed)]
    return [c for c in members if c.entry == members[0].entry]


def on_turn(fight: Fight) -> list[Combatant]:
    """Those standing in the current stage whose turn is not over, the current entry first."""
    stages = Stages(fight)
    return stages.members([entry for entry in stages.onward() if entry not in fight.done])


def follow_play(scene: Scene, actor: Combatant, deed: str) -> None:
    """Move the turn to the actor if play has reached it; else say that it is out of turn."""
    fight = scene.fight
    if not fight.round:
        return
    ready = scene.game.ready(actor, deed)
    if ready and actor.entry == fight.turn:
        return
    stages = Stages(fight)
    stage, new_round = stages.up_next()
    passes = actor.entry in stage and not actor.down
    if new_round and actor.entry in stages.here:
        # Everyone has acted, so the first in the order going again is the next round.
        passes = passes and not ready and actor.entry == stages.members(stage)[0].entry
    elif new_round and ready and stages.waiting(stages.here):
        passes = False  # an action left over must not cost somebody else their shot
    if passes:
        while scene.fight.round == fight.round and (new_round or scene.fight.turn not in stage):
            _next_stage(scene)
    if actor.entry != scene.fight.turn and _may_take_turn(scene.fight, actor.entry):
        _give_turn(scene, actor.entry)
    if passes:
        _announce(scene, fight)
    if actor.entry != scene.fight.turn:
        turn = scene.fight.entry_name(scene.fight.turn)
        scene.note(f"{actor.name} acts out of turn: it is {possessive(turn)} turn.")


def _may_take_turn(fight: Fight, entry: int) -> bool:
    return entry in Stages(fight).here and entry not in fight.done


def begin_round_one(scene: Scene) -> None:
    scene.put(*(replace(c, spent=(), flags={}) for c in scene.fight.combatants.values()))
    scene.update(replace(scene.fight, round=1, turn=None, done=()))
    first = next((stage for stage, _ in Stages(scene.fight).ahead()), None)
    _enter(scene, first or [scene.fight.order[0].id])
    _announce(scene, replace(scene.fight, round=0))


def end_turn(scene: Scene) -> None:
    before = scene.fight
    if not Stages(before).standing:
        raise UserError(
            "Nobody is left standing to take a turn. Heal or add someone, or end the fight.",
            "/encounter end",
        )
    _end(scene, [entry for entry in [before.turn] if entry is not None])
    stages = Stages(scene.fight)
    if waiting := stages.waiting(stages.onward()):
        _give_turn(scene, waiting[0])
    else:
        _next_stage(scene)
    _announce(scene, before)


def keep_order(scene: Scene) -> None:
    """After the cast has changed: slot in new entries, drop empty ones, and keep the turn."""
    if not scene.fight.round:
        return
    wanted = order.entries(scene)
    known = {entry.id for entry in scene.fight.order}
    if new := [replace(entry, late=True) for entry in wanted if entry.id not in known]:
        slot_in(scene, order.rolled(scene, new))
    present = {entry.id for entry in wanted}
    if scene.fight.turn not in present and Stages(scene.fight).standing:
        end_turn(scene)
    left = tuple(entry for entry in scene.fight.order if entry.id in present)
    turn = scene.fight.turn if scene.fight.turn in present else next((e.id for e in left), None)
    scene.update(replace(scene.fight, order=left, turn=turn))
    if new:
        scene.tell(Ordered(how="late", places=order.places(scene.fight, [e.id for e in new])))


def slot_in(scene: Scene, entries: list[Entry]) -> None:
    """Put entries in the order, or move them. Any that land above the turn wait for next round."""
    ids = {entry.id for entry in entries}
    order.arrange(scene, [*(e for e in scene.fight.order if e.id not in ids), *entries])
    ids.discard(scene.fight.turn or 0)
    missed = [id_ for id_ in Stages(scene.fight).above() if id_ in ids]
    done = (*(id_ for id_ in scene.fight.done if id_ not in ids), *missed)
    scene.update(replace(scene.fight, done=done))


def _next_stage(scene: Scene) -> None:
    stages = Stages(scene.fight)
    _end(scene, stages.here)
    stage, new_round = next(stages.ahead())
    if new_round:
        _new_round(scene)
        stage, _ = next(Stages(scene.fight).ahead())
    _enter(scene, stage)


def _new_round(scene: Scene) -> None:
    acted = [c for c in scene.fight.combatants.values() if c.spent]
    scene.put(*(replace(scene.game.turn_ended(c), spent=()) for c in acted))
    scene.update(replace(scene.fight, round=scene.fight.round + 1, turn=None, done=()))
    if scene.fight.rules.reroll_initiative and not scene.game.phases:
        order.arrange(scene, order.rolled(scene, order.entries(scene)))
        scene.tell(Ordered(how="rerolled", places=order.places(scene.fight)))
        scene.note(house_rule("reroll_initiative", True))


def _enter(scene: Scene, stage: Stage) -> None:
    inside = [c for c in scene.fight.combatants.values() if c.entry in stage]
    scene.put(*(scene.game.phase_began(c, scene.fight.round) for c in inside))
    stages = Stages(scene.fight)
    standing = [entry for entry in stage if entry in stages.standing] or stage
    _give_turn(scene, (stages.waiting(stage) or standing)[0])
    # Those passed over were down, and getting up again doesn't win them the turn back.
    done = dict.fromkeys([*scene.fight.done, *Stages(scene.fight).above()])
    scene.update(replace(scene.fight, done=tuple(done)))


def _give_turn(scene: Scene, entry: int) -> None:
    fight = scene.fight
    placed = fight.order
    if any(e.late for e in placed):
        placed = tuple(replace(e, late=False) for e in placed)
    done = tuple(id_ for id_ in fight.done if id_ != entry)
    scene.update(replace(fight, turn=entry, order=placed, done=done))


def _end(scene: Scene, stage: Stage) -> None:
    """End these entries' turns, once a round: conditions count down."""
    ending = [entry for entry in stage if entry not in scene.fight.done]
    for combatant in Stages(scene.fight).members(ending):
        conditions = []
        for condition in combatant.conditions:
            if condition.waits or condition.rounds is None:
                conditions.append(replace(condition, waits=False))
            elif condition.rounds > 1:
                conditions.append(replace(condition, rounds=condition.rounds - 1))
            else:
                names = (combatant.name,)
                scene.tell(ConditionChanged(names=names, condition=condition, added=False))
        if combatant.conditions:
            combatant = replace(combatant, conditions=tuple(conditions))
        scene.put(scene.game.turn_ended(combatant))
    scene.update(replace(scene.fight, done=(*scene.fight.done, *ending)))


def _announce(scene: Scene, before: Fight) -> None:
    fight = scene.fight
    scene.tell(
        TurnPassed(
            round=fight.round,
            name=fight.entry_name(fight.turn),
            phase=next(entry.phase for entry in fight.order if entry.id == fight.turn),
            new_round=fight.round != before.round,
        )
    )
