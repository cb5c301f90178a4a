"""`/initiative auto`: the AIs play themselves."""

from dataclasses import replace

from bot.errors import UserError
from bot.fight.events import ActionEvent, Decided, Noted, Passed, ProgramsRan, TurnPassed
from bot.fight.programs.budget import Budget
from bot.fight.programs.choosing import Judge
from bot.fight.programs.turn import is_decided, play_turn, readiest
from bot.fight.queries.outcome import verdict
from bot.fight.queries.sides import Sides
from bot.fight.queries.whos_up import Timing, who_is_up
from bot.fight.requests.initiative import must_have_order
from bot.fight.state import Combatant, Fight
from bot.fight.steps import arriving, passing
from bot.fight.steps.change import Change, Request
from bot.fight.steps.rights import is_gm, is_playing, is_theirs
from bot.notation.names import possessive
from bot.notation.programs import program_in

_Played = ActionEvent | Passed
_SIMPLIFIED = "This run had a lot to work out, so the last AIs chose more simply."


class RunPrograms(Request):
    kind = "auto"
    done_key = "turn"
    slow = True

    def apply(self, change: Change) -> None:
        _must_be_ready(fight := change.running())
        change.tell(ProgramsRan())
        lead = len(change.events) - 1
        passed_over = play_programs(change)
        names = tuple(c.name for c in passed_over)
        change.events[lead] = ProgramsRan(passed_over=names)
        if change.game.alternates and not any(isinstance(e, _Played) for e in change.events):
            if change.fight is fight:
                raise UserError(f"No AI is up. It is {who_is_up(fight).awaited}.")
            # All that it came to was the end of the caller's turn.
            change.events[lead:] = [
                replace(e, passed_over=names) if isinstance(e, TurnPassed) else e
                for e in change.events[lead + 1 :]
            ]


def play_programs(change: Change) -> list[Combatant]:
    """End the caller's turns up to the AIs', and play those up to the next person's, crossing the
    round's end once at most. Gives the combatants that lose their main action."""
    passed_over: list[Combatant] = []
    played: set[tuple[int, int]] = set()  # each by round and id
    start = announced = change.fight
    judge, sides, first = Judge(start, Budget()), Sides(start), len(change.events)
    while not is_decided(change):
        fight = change.fight
        up = who_is_up(fight)
        stage = [entry for entry in up.from_the_turn() if entry not in fight.done]
        machines = [c for c in up.members(stage) if fight.plays_itself(c)]
        waiting = up.yet_to_act(stage) if up.choosing else up.waiting(stage)
        people = [c for c in waiting if not fight.plays_itself(c)]
        unplayed = [c for c in machines if (fight.round, c.id) not in played]
        # A side that has people to activate is theirs to choose for, unless one of them asks.
        asked = not played and (is_gm(change) or any(is_theirs(change, c) for c in people))
        if up.choosing and people and not (unplayed and asked):
            passing.announce(change, announced, [])
            break
        if unplayed:
            due = readiest(up, unplayed) if up.choosing else unplayed[0]
            if fight.round != announced.round:
                passing.announce(change, announced, [])
                announced = fight
            played.add((fight.round, due.id))
            _must_be_allowed(change, due)
            play_turn(change, due, judge, sides)
            continue
        at_rounds_end = next(up.ahead())[1] is Timing.NEXT_ROUND
        theirs = not change.game.alternates and (people or not machines)
        if (played and theirs) or (at_rounds_end and fight.round > start.round):
            if people:
                passing.give_turn(change, people[0].entry)
            passing.announce(change, announced, [])
            break
        _must_be_the_callers(change, [c for c in up.yet_to_act(stage) if c in people])
        passed_over += people
        passing.next_stage(change)
        if at_rounds_end and fight.in_last_round and (outcome := verdict(change.fight)):
            passing.announce(change, announced, [])
            change.tell(Decided(outcome=outcome))
        elif fight.reserves and arriving.due(change.fight, fight):
            passing.announce(change, announced, [])
            announced = change.fight
            arriving.bring_on_due(change, fight)
    if judge.budget.simplified:
        change.events.insert(first, Noted(text=_SIMPLIFIED))
    return passed_over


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


def _must_be_allowed(change: Change, ai: Combatant) -> None:
    fight = change.fight
    everyones = not fight.gms and (
        is_playing(change) or not any(c.owner for c in fight.combatants.values())
    )
    if not (ai.owner == change.caller.id or is_gm(change) or everyones or fight.rules.open_table):
        who = "its owner or a GM" if fight.gms else "a player in this fight"
        raise UserError(f"Only {who} can run {ai.name}.")


def _must_be_the_callers(change: Change, waiting: list[Combatant]) -> None:
    if other := next((c for c in waiting if not is_theirs(change, c)), None):
        raise UserError(
            f"{possessive(other.name)} turn comes before the AIs', and it is another player's. "
            "They can run the AIs when they have acted."
        )
