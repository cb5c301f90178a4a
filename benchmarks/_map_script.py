"""What the players of a fight on a map do next: each moves, then attacks if it can."""

import random
from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.fight.queries.field import Field
from bot.fight.queries.weapons import suited_weapon
from bot.fight.queries.whos_up import ATTACK, Timing, WhoIsUp
from bot.fight.state import Combatant, Fight
from bot.rules.board import Square, distance
from bot.rules.paths import STRAIGHT

from ._script import BADLY_HURT, Command

_CHOICES = 6  # a mover picks one of its best squares
_GUN_RANGE = 5  # the inches that a shooter likes to keep


class OnMap(NamedTuple):
    """A random map of this size, and the command that is timed on it. All others are chores."""

    timed: Literal["move", "attack"]
    size: str = "24x18"


class MapScript:
    """It goes by the stored fight, which `look` reads, so every command is legal."""

    def __init__(self, look: Callable[[], Fight], timed: str, seed: int) -> None:
        self._look, self._timed = look, timed
        self._random = random.Random(seed)
        self._planned: tuple[Command, bool] | None = None
        self.round = 1

    def chore(self) -> Command | None:
        self._planned = self._planned or self._plan()
        return None if self._planned[0].name == self._timed else self.action()

    def action(self) -> Command:
        """Only once no chore is left."""
        assert self._planned
        (command, new_round), self._planned = self._planned, None
        self.round += new_round
        return command

    def saw(self, attack: Command, damage: int, *, emptied: bool) -> None:
        """The stored fight says the same."""

    def _plan(self) -> tuple[Command, bool]:
        """The next command, and whether it begins a round."""
        fight = self._look()
        for one in fight.combatants.values():
            if (taken := one.health.taken) >= BADLY_HURT:
                return Command("heal", {"target": one.name, "amount": str(taken)}), False
        up = WhoIsUp(fight)
        assert up.next_up
        if command := self._action(Field(fight), up.when_it_acts(up.next_up)):
            return command, up.timing(up.next_up, ATTACK) is Timing.NEXT_ROUND
        return Command("initiative next", {}), next(up.ahead())[1] is Timing.NEXT_ROUND

    def _action(self, field: Field, one: Combatant) -> Command | None:
        if not one.trail and (squares := _best_squares(field, one)):
            return Command("move", {"to": str(self._random.choice(squares)), "combatant": one.name})
        if one.empty:
            return Command("reload", {"combatant": one.name})
        for foe in field.foes(one):
            if not suited_weapon(field, one, foe, may_move=False)[1].barred:
                return Command("attack", {"target": foe.name, "attacker": one.name})
        return None


def _best_squares(field: Field, one: Combatant) -> list[Square]:
    """Toward the nearest enemy. Two Snap Attacks could drop the mover, so it risks one at most."""
    foe = field.foes(one)[0].square
    liked = _GUN_RANGE if any(weapon.kind == "gun" for weapon in one.weapons) else 1
    routes = field.reachable(one, STRAIGHT * one.speed)
    risks = ((route, sum(len(foes) for _, foes in field.snapping(one, route))) for route in routes)
    squares = [route.square for route, snaps in risks if route.cost and snaps < 2]
    return sorted(squares, key=lambda square: abs(distance(square, foe) - liked))[:_CHOICES]
