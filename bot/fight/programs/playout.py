"""A whole fight, with every combatant played by a program."""

from typing import NamedTuple, TypeVar

from bot.fight.copying import replace
from bot.fight.events import Event
from bot.fight.programs.choosing import Judge
from bot.fight.programs.turn import is_decided, play_turn, readiest
from bot.fight.queries.outcome import ending_of
from bot.fight.queries.sides import Sides
from bot.fight.queries.whos_up import who_is_up
from bot.fight.requests.initiative import RollInitiative
from bot.fight.state import Ending, Fight, Sheet
from bot.fight.steps import arriving, passing
from bot.fight.steps.change import Caller, Change
from bot.notation.programs import program_in
from bot.rules.dice import Dice

MOST_ROUNDS = 30  # that are played of a fight that is no mission

_REFEREE = Caller(1)
_S = TypeVar("_S", bound=Sheet)


class Playout(NamedTuple):
    fight: Fight  # as it ended
    ending: Ending | None  # None if `MOST_ROUNDS` didn't decide it
    first: int  # the combatant that had the first turn
    turns: list[tuple[int, list[Event]]]  # each turn's round and events


def with_programs(fight: Fight) -> Fight:
    """With `tactician` for everyone that has no program of the bot's, and nobody's leave needed."""
    cast = {id_: _programmed(c) for id_, c in fight.combatants.items()}
    reserves = tuple(replace(one, sheet=_programmed(one.sheet)) for one in fight.reserves)
    return replace(fight, combatants=cast, reserves=reserves, gms=(_REFEREE.id,))


def _programmed(sheet: _S) -> _S:
    return sheet if program_in(sheet.program) else replace(sheet, program="tactician")


def last_round(fight: Fight) -> int:
    return fight.mission.rounds if fight.mission else max(1, fight.round) + MOST_ROUNDS - 1


def play_out(fight: Fight, dice: Dice, judge: Judge, *, worded: bool = False) -> Playout:
    """From where it stands. Unless `worded`, its events are fit to be counted but not shown."""
    change, sides = Change(fight, _REFEREE, dice), Sides(fight)
    change.worded = worded
    if not fight.round:
        RollInitiative().apply(change)
    if fight.reserves:
        change.next_id = 1 + max(max(c.id, c.entry) for c in fight.combatants.values())
        change.next_id = max(change.next_id, *(id_ + 1 for id_ in (0, *fight.done)))
        arriving.bring_on_due(change, fight)
        sides = Sides(change.fight)
    turns = [(change.fight.round, change.events)]
    last, first, round_, played = last_round(fight), 0, 0, set[int]()
    while True:
        now = change.fight
        over = now.round > last
        ending = ending_of(now) if over or not round_ or is_decided(change) else None
        if ending or over:
            return Playout(now, ending, first, turns)
        if now.round != round_:
            round_, played = now.round, set()
        up = who_is_up(now)
        stage = [entry for entry in up.from_the_turn() if entry not in now.done]
        waiting = [c for c in up.members(stage) if c.id not in played]
        for due in [readiest(up, waiting)] if waiting and up.choosing else waiting:
            played.add(due.id)
            first, change.events = first or due.id, []
            play_turn(change, due, judge, sides)
            turns.append((round_, change.events))
            if is_decided(change):
                break
        else:
            passing.next_stage(change)
            if now.reserves and change.fight.round != round_:
                change.events = []
                arriving.bring_on_due(change, change.fight)
                turns.append((change.fight.round, change.events))
                sides = Sides(change.fight)
