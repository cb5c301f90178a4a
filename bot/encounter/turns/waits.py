"""Which people a fight is waiting for."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.encounter.outcome import verdict
from bot.encounter.state import Combatant, Fight
from bot.encounter.turns.deeds import ATTACK
from bot.encounter.turns.whos_up import Timing, WhoIsUp
from bot.notation.names import spanned


@dataclass(frozen=True, slots=True)
class Wait:
    """`turn` is the same for as long as it is the same turn that is waited for."""

    turn: str
    what: str  # in words that anyone may read
    combatants: tuple[int, ...] = ()  # theirs that are up


def waits_in(fight: Fight) -> dict[int, Wait]:
    """By user. A turn counts as theirs as soon as they could take it without being out of turn."""
    if fight.over or fight.turn is None:
        return {}
    up = WhoIsUp(fight)
    if (fight.mission or len(up.sides.standing) < 2) and verdict(fight):
        everyone = fight.gms or _owners(fight.combatants.values())
        return dict.fromkeys(everyone, Wait("end", "The fight is decided, and can be ended"))
    if (first := up.next_up) is None:
        return _for_the_table(fight, Wait(f"{fight.round} over", "The round has to be ended"))
    timing = up.timing(first, ATTACK)
    phase = up.game.phase(first)
    turn = f"{fight.round + (timing is Timing.NEXT_ROUND)} {phase or first.entry}"
    stage = [e.id for e in fight.order if e.id == first.entry or (phase and e.phase == phase)]
    due = (up.members(stage) if timing is Timing.NEXT_ROUND else up.waiting(stage)) or [first]
    if not (people := [c for c in due if not fight.plays_itself(c)]):
        wait = Wait(turn, "The AIs are ready to be run")
        return dict.fromkeys(_owners(due), wait) or _for_the_table(fight, wait)
    waits = {}
    for user in _owners(people) or fight.gms:
        theirs = [c for c in people if c.owner == user] or people
        names = f"{spanned([c.name for c in theirs])} {'are' if theirs[1:] else 'is'} up"
        waits[user] = Wait(turn, names, tuple(c.id for c in theirs))
    return waits


def _for_the_table(fight: Fight, wait: Wait) -> dict[int, Wait]:
    """What is nobody's turn falls to the GMs or, with none, to everyone who is still in it."""
    cast = fight.combatants.values()
    return dict.fromkeys(fight.gms or _owners(c for c in cast if not c.down) or _owners(cast), wait)


def _owners(combatants: Iterable[Combatant]) -> list[int]:
    return list(dict.fromkeys(c.owner for c in combatants if c.owner))
