"""`/initiative auto`: the AIs play themselves."""

from bot.encounter._rights import is_gm, is_playing, is_theirs
from bot.encounter.actions.initiative import must_have_order
from bot.encounter.events import Decided, Noted, Passed, ProgramsRan
from bot.encounter.history import perform
from bot.encounter.outcome import verdict
from bot.encounter.programs.budget import Budget
from bot.encounter.programs.choosing import Judge, next_action
from bot.encounter.scene import Action, Scene
from bot.encounter.state import Combatant, Fight
from bot.encounter.turns import _passing
from bot.encounter.turns.whos_up import Timing, who_is_up
from bot.errors import UserError
from bot.notation.names import possessive
from bot.notation.programs import program_in

_DEEDS = 2  # a move and a main action
_SIMPLIFIED = "This run had a lot to work out, so the last AIs chose more simply."


class RunPrograms(Action):
    kind = "auto"
    stamp = "turn"
    slow = True

    def apply(self, scene: Scene) -> None:
        _must_be_ready(fight := scene.running())
        scene.tell(ProgramsRan())
        lead = len(scene.events) - 1
        passed_over = play_programs(scene, Judge(fight))
        scene.events[lead] = ProgramsRan(passed_over=tuple(c.name for c in passed_over))


def play_programs(scene: Scene, judge: Judge) -> list[Combatant]:
    """End the caller's turns up to the AIs', and play those up to the next person's, crossing the
    round's end once at most. Gives the combatants that lose their main action."""
    passed_over: list[Combatant] = []
    played: set[tuple[int, int]] = set()  # each by round and id
    start = announced = scene.fight
    budget, first = Budget(), len(scene.events)
    while not _is_decided(scene):
        fight = scene.fight
        up = who_is_up(fight)
        stage = [entry for entry in up.from_the_turn() if entry not in fight.done]
        machines = [c for c in up.members(stage) if fight.plays_itself(c)]
        if due := next((c for c in machines if (fight.round, c.id) not in played), None):
            if fight.round != announced.round:
                _passing.announce(scene, announced, [])
                announced = fight
            played.add((fight.round, due.id))
            _play_turn(scene, due, judge, budget)
            continue
        people = [c for c in up.waiting(stage) if not fight.plays_itself(c)]
        at_rounds_end = next(up.ahead())[1] is Timing.NEXT_ROUND
        if (played and (people or not machines)) or (at_rounds_end and fight.round > start.round):
            if people:
                _passing.give_turn(scene, people[0].entry)
            _passing.announce(scene, announced, [])
            break
        _must_be_the_callers(scene, [c for c in up.yet_to_act(stage) if c in people])
        passed_over += people
        _passing.next_stage(scene)
        if at_rounds_end and fight.in_last_round and (outcome := verdict(scene.fight)):
            _passing.announce(scene, announced, [])
            scene.tell(Decided(outcome=outcome))
    if budget.simplified:
        scene.events.insert(first, Noted(text=_SIMPLIFIED))
    return passed_over


def _play_turn(scene: Scene, combatant: Combatant, judge: Judge, budget: Budget) -> None:
    _must_be_allowed(scene, combatant)
    if combatant.entry != scene.fight.turn:
        _passing.give_turn(scene, combatant.entry)
    scene.program_for = combatant.id
    for deeds in range(_DEEDS):
        fight, told = scene.fight, len(scene.events)
        if scene[combatant.id].down or _is_decided(scene):
            break
        if (action := next_action(fight, combatant.id, judge, budget)) is None:
            if not (deeds or combatant.spent or combatant.trail):
                scene.tell(Passed(who=combatant.who))
            break
        try:
            perform(scene, action)
        except UserError:  # such as a Snap Attack on one with no Armor Rating
            scene.update(fight)
            scene.events[told:] = [Passed(who=combatant.who, refused=True)]
            break
    scene.program_for = None


def _is_decided(scene: Scene) -> bool:
    return bool(scene.events) and isinstance(scene.events[-1], Decided)


def _must_be_ready(fight: Fight) -> None:
    if outcome := verdict(fight):
        raise UserError(f"The fight is decided. {outcome}", "/encounter end")
    standing = [c for c in fight.combatants.values() if not c.down]
    if not any(program_in(c.program) for c in standing):
        edits = (
            f"/combatant edit combatant:{c.group or c.name} program:rush" for c in standing if c.ai
        )
        raise UserError(
            "Nobody standing has a program that the bot can run.", next(edits, "/initiative next")
        )
    if fight.map is None:
        raise UserError("Programs run only on a map.", "/map new")
    must_have_order(fight)


def _must_be_allowed(scene: Scene, ai: Combatant) -> None:
    fight = scene.fight
    everyones = not fight.gms and (
        is_playing(scene) or not any(c.owner for c in fight.combatants.values())
    )
    if not (ai.owner == scene.caller.id or is_gm(scene) or everyones or fight.rules.open_table):
        who = "its owner or a GM" if fight.gms else "a player in this fight"
        raise UserError(f"Only {who} can run {ai.name}.")


def _must_be_the_callers(scene: Scene, waiting: list[Combatant]) -> None:
    if other := next((c for c in waiting if not is_theirs(scene, c)), None):
        raise UserError(
            f"{possessive(other.name)} turn comes before the AIs', and it is another player's. "
            "They can run the AIs when they have acted."
        )
