"""Which people a fight is waiting for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.fight.games.turns import ATTACK
from bot.fight.queries.outcome import verdict
from bot.fight.queries.rivals import must_agree
from bot.fight.queries.whos_up import Timing, WhoIsUp, who_is_up
from bot.fight.state import Combatant, Fight
from bot.notation.names import spanned

DECIDED = "end"


@dataclass(frozen=True, slots=True)
class Wait:
    """`turn` is the same for as long as it is the same turn that is waited for."""

    turn: str
    what: str  # in words that anyone may read
    combatants: tuple[int, ...] = ()  # theirs that are up
    after: frozenset[int] = frozenset()  # others who have acted before them, and may still move
    fight_id: int = 0  # set if the news may be of a fight that has been replaced


def waits_in(fight: Fight) -> dict[int, Wait]:
    """By user. A turn counts as theirs as soon as they could take it without being out of turn."""
    if fight.over:
        return {}
    up = who_is_up(fight)
    waits = {} if fight.turn is None else _for_the_turn(up)
    if waits and fight.map:
        here = (c for c in up.members(up.stage) if c.spent and not fight.plays_itself(c))
        movers = frozenset(_owners(c for c in here if up.keeps_turn(c)))
        for user, wait in waits.items():
            # In a phase that is theirs too, nobody has to wait for another to move.
            shared = any(fight.combatants[id_].entry in up.stage for id_ in wait.combatants)
            if movers and not shared and wait.turn != DECIDED:
                waits[user] = replace(wait, after=movers - {user})
    if claim := fight.claim:
        waits |= dict.fromkeys(
            must_agree(fight, claim), Wait(f"{fight.round} claim", f"{claim}. Do you agree?")
        )
    return waits


def _for_the_turn(up: WhoIsUp) -> dict[int, Wait]:
    fight = up.fight
    if (fight.mission or len(up.sides.standing) < 2) and verdict(fight):
        everyone = fight.gms or _owners(fight.combatants.values())
        return dict.fromkeys(everyone, Wait(DECIDED, "The fight is decided, and can be ended"))
    if (first := up.next_up) is None:
        what = "The round has to be ended" if len(up.sides.standing) > 1 else "No enemy is left"
        return _for_the_table(fight, Wait(f"{fight.round} over", what))
    timing = up.timing(first, ATTACK)
    place, due = _turn_of(up, first, timing)
    turn = f"{fight.round + (timing is Timing.NEXT_ROUND)} {place}"
    if not (people := [c for c in due if not fight.plays_itself(c)]):
        wait = Wait(turn, "The AIs are ready to be run")
        return dict.fromkeys(_owners(due), wait) or _for_the_table(fight, wait)
    waits = {}
    for user in _owners(people) or fight.gms:
        theirs = [c for c in people if c.owner == user] or people
        names = f"{spanned([c.name for c in theirs])} {'are' if theirs[1:] else 'is'} up"
        if fight.side_of(first.entry) and theirs[1:]:
            names = f"Activate one of {spanned([c.name for c in theirs])}"
        waits[user] = Wait(turn, names, tuple(c.id for c in theirs))
    return waits


def _turn_of(up: WhoIsUp, first: Combatant, timing: Timing) -> tuple[str, list[Combatant]]:
    """What tells this one's turn from the others of its round, and all who are up with it."""
    fight = up.fight
    if side := fight.side_of(first.entry):
        active = timing is Timing.NOW and not up.choosing
        over = {*fight.done, fight.turn} - {first.entry} if timing is not Timing.NEXT_ROUND else ()
        nth = sum(entry in over for entry in side.inside)
        return f"{side.id} {nth}", [first] if active else up.choice or [first]
    phase = up.game.phase(first)
    stage = [e.id for e in fight.order if e.id == first.entry or (phase and e.phase == phase)]
    due = up.members(stage) if timing is Timing.NEXT_ROUND else up.waiting(stage)
    return str(phase or first.entry), due or [first]


def _for_the_table(fight: Fight, wait: Wait) -> dict[int, Wait]:
    """What is nobody's turn falls to the GMs or, with none, to everyone who is still in it."""
    cast = fight.combatants.values()
    return dict.fromkeys(fight.gms or _owners(c for c in cast if not c.down) or _owners(cast), wait)


def _owners(combatants: Iterable[Combatant]) -> list[int]:
    return list(dict.fromkeys(c.owner for c in combatants if c.owner))
