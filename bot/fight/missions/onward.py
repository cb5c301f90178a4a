"""What a fight's last card leads on to: Play again, Next fight and Next mission."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import UserError
from bot.fight.events import Started
from bot.fight.games import GAMES, game_of
from bot.fight.games.game import Game
from bot.fight.missions.file import game_in, ready_missions
from bot.fight.missions.posse import (
    back_up,
    bring_along,
    give_to_bot,
    players_sides,
    spare_sides,
)
from bot.fight.missions.start import StartMission, tell_anew
from bot.fight.queries.sides import Sides
from bot.fight.requests.encounter import Start
from bot.fight.sheets.carrying import left_behind
from bot.fight.sheets.drafts import with_wounds, wounded
from bot.fight.state import Combatant, Fight
from bot.fight.steps.change import Change
from bot.fight.steps.placing import settle
from bot.notation.draft import Draft
from bot.notation.names import spanned


class PlayAgain(Start):
    """A rematch under the same GMs: fresh or, as Next fight, with their `wounds`."""

    kind = "again"
    slow = True
    rematch: bool = True
    gm: bool = False
    wounds: bool = False

    def apply(self, change: Change) -> None:
        last = _ended(change.before)
        super().apply(change)
        change.update(replace(change.fight, gms=last.gms))
        gm = next(iter(last.gms), None)
        change.events = [replace(e, gm=gm) if isinstance(e, Started) else e for e in change.events]
        if self.wounds:
            _wound(change, last)
            settle(change, last.cleared())
            tell_anew(change)
        change.begin(change.fight)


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
        # To beat what is left of the enemy is not to win the mission.
        eased = any(c.ai and (c.wounds or c.marks) for c in change.fight.combatants.values())
        mission = replace(mission, recast=True, key="" if eased else mission.key)
        change.update(replace(change.fight, mission=mission))


class NextMission(StartMission):
    """With the caller's side of the fight that has ended. The bot plays any rivals."""

    kind = "next mission"

    def recast(self, ready: Change, last: Fight) -> None:
        cast = posse_in(_ended(last), ready.caller.id)
        bring_along(ready, cast)
        for side in spare_sides(ready.fight) if len(players_sides(ready.fight)) > 1 else ():
            give_to_bot(ready, side)
        for line in left_behind(game_of(last.game), cast):
            ready.note(line)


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
