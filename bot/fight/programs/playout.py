"""A whole fight, with every combatant played by a program."""

from dataclasses import replace
from typing import NamedTuple

from bot.fight.events import Event
from bot.fight.history import perform
from bot.fight.programs.auto import play_turn, readiest
from bot.fight.programs.budget import Budget
from bot.fight.programs.choosing import Judge
from bot.fight.queries.outcome import ending_of
from bot.fight.queries.whos_up import who_is_up
from bot.fight.requests.initiative import RollInitiative
from bot.fight.state import Ending, Fight
from bot.fight.steps import passing
from bot.fight.steps.change import Caller, Change
from bot.notation.programs import program_in
from bot.rules.dice import Dice

MOST_ROUNDS = 30  # that are played of a fight that is no mission

_REFEREE = Caller(1)


class Playout(NamedTuple):
    fight: Fight  # as it ended
    ending: Ending | None  # None if `MOST_ROUNDS` didn't decide it
    first: int  # the combatant that had the first turn
    turns: list[tuple[int, list[Event]]]  # each turn's round and events


def with_programs(fight: Fight) -> Fight:
    """With `tactician` for everyone that has no program of the bot's, and nobody's leave needed."""
    cast = fight.combatants.values()
    programmed = (c if program_in(c.program) else replace(c, program="tactician") for c in cast)
    return replace(fight, combatants={c.id: c for c in programmed}, gms=(_REFEREE.id,))


def play_out(fight: Fight, dice: Dice, judge: Judge, *, worded: bool = False) -> Playout:
    """From where it stands. Unless `worded`, its events are fit to be counted but not shown."""
    change = Change(fight, _REFEREE, dice)
    if not fight.round:
        perform(change, RollInitiative())
    turns = [(change.fight.round, change.events)]
    last, first = change.fight.round + MOST_ROUNDS - 1, 0
    played: set[tuple[int, int]] = set()
    while not (ending := ending_of(now := change.fight)) and (now.mission or now.round <= last):
        up = who_is_up(now)
        stage = [entry for entry in up.from_the_turn() if entry not in now.done]
        if waiting := [c for c in up.members(stage) if (now.round, c.id) not in played]:
            due = readiest(up, waiting) if up.choosing else waiting[0]
            played.add((now.round, due.id))
            first, change.events = first or due.id, []
            play_turn(change, due, judge, Budget())
            turns.append((now.round, change.events))
        else:
            passing.next_stage(change)
    return Playout(now, ending, first, turns)
