"""What a fight's last card leads on to: Play again, Next fight and Next mission."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import UserError
from bot.fight.games import GAMES, game_of
from bot.fight.games.game import Game
from bot.fight.missions.file import game_in, ready_missions
from bot.fight.missions.posse import (
    back_up,
    bring_along,
    give_to_bot,
    is_hurt,
    spare_sides,
)
from bot.fight.missions.start import StartMission, tell_anew
from bot.fight.queries.sides import Sides
from bot.fight.requests.encounter import Start
from bot.fight.sheets.carrying import left_behind
from bot.fight.sheets.drafts import with_wounds, wounded
from bot.fight.state import Combatant, Condition, Fight, Reserve
from bot.fight.steps.change import Change
from bot.fight.steps.placing import settle
from bot.notation.draft import Draft
from bot.notation.names import spanned


class PlayAgain(Start):
    """A rematch under the same GMs: fresh or, as Next fight, with their `wounds`."""

    kind = "again"
    slow = True
    rematch: bool = True
    wounds: bool = False

    def apply(self, change: Change) -> None:
        last = _ended(change.before)
        super().apply(change)
        if self.wounds:
            _wound(change, last)
            settle(change, last.cleared())
            tell_anew(change)
            change.begin(change.fight)
        elif mended := [c.name for c in last.whole_cast if any(map(_is_new, c.conditions))]:
            change.note(f"Without the lasting conditions from that fight: {spanned(mended)}.")

    def gms(self, change: Change, last: Fight | None) -> tuple[int, ...]:
        return change.before.gms

    def reserves(self, last: Fight, gms: tuple[int, ...]) -> tuple[Reserve, ...]:
        """One of a GM's that has come on stays on, if it has wounds to carry."""
        stay = last.arrived if self.wounds else {}
        return tuple(one for one in last.reserves if not (one.owner and one.number in stay))


def _is_new(condition: Condition) -> bool:
    return condition.lasting and not condition.brought


def _wound(change: Change, last: Fight) -> None:
    """The down stay down. A side that was wiped out gets up, or if it is AIs comes back fresh."""
    game, sides = game_of(last.game), Sides(last, last.whole_cast)
    for team in sides.teams():
        team = [c for c in team if c.id in change.fight.combatants]
        hurt = [wounded(change[c.id], with_wounds(Draft(), c)) for c in team]
        if not all(c.down for c in hurt):
            change.put(*hurt)
        elif not all(c.ai for c in hurt):
            change.put(*back_up(change, hurt))
        elif hurt:
            change.note(f"All were down, so they are fresh: {spanned([c.name for c in hurt])}.")
    for line in left_behind(game, last.whole_cast):
        change.note(line)
    if mission := change.fight.mission:
        eased = any(c.ai and is_hurt(c) for c in change.fight.combatants.values())
        change.update(replace(change.fight, mission=replace(mission, recast=True, eased=eased)))


class NextMission(StartMission):
    """With the caller's side of the fight that has ended. The bot plays any rivals."""

    kind = "next mission"

    def recast(self, ready: Change, last: Fight) -> None:
        cast = posse_in(_ended(last), ready.caller.id)
        bring_along(ready, cast)
        for side in spare_sides(ready.fight):
            give_to_bot(ready, side)
        for line in left_behind(game_of(last.game), cast):
            ready.note(line)
        others = (c for c in (*last.whole_cast, *last.removed) if c not in cast)
        if gone := [c.name for c in others if c.deployed and not c.ai]:
            ready.note(f"Left behind, as rivals or out of the last fight: {spanned(gone)}.")


def posse_in(fight: Fight, player: int) -> list[Combatant]:
    """This player's side, with their friends' combatants and without the mission's own AIs."""
    cast, sides = fight.whole_cast, Sides(fight, fight.whole_cast)
    theirs = sorted((c for c in cast if c.owner == player), key=lambda c: (c.ai, not c.deployed))
    if not theirs:
        raise UserError("You had no combatant in that fight to take along.", "/mission start")
    return [c for c in cast if c.owner and sides.together(c, theirs[0])]


def ready_for(game: Game) -> list[str]:
    """The ready-made missions that it can play, other than those for rivals."""
    return [
        name
        for name, file in ready_missions().items()
        if game.takes(game_in(file, GAMES).key)
        and len({c.side for c in file.combatants if not (c.ai or c.program)}) < 2
    ]


def mission_after(fight: Fight, game: Game, saved: Sequence[str]) -> str:
    """The next of the ready-made ones and then the server's, and after the last the first."""
    if not (names := [*ready_for(game), *saved]):
        raise UserError(
            f"{game.title} has no mission here yet. Set a fight up on a map, and keep it as one:",
            "/mission save",
        )
    order = [*ready_missions(), *saved]
    later = order[order.index(fight.name) + 1 :] if fight.mission and fight.name in order else ()
    return next((name for name in later if name in names), names[0])


def _ended(fight: Fight) -> Fight:
    if not fight.over:
        raise UserError("That fight's end was taken back, so it is still on.", "/encounter show")
    return fight
