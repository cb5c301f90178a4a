"""What an attack is worth, by its exact odds."""

from typing import NamedTuple

from bot.encounter.attacks._rolling import plan_for
from bot.encounter.games import GAMES, offers
from bot.encounter.games.declarations import CHARGE, COVER, RANGE
from bot.encounter.games.game import Situation
from bot.encounter.state import Combatant, Fight
from bot.errors import UserError
from bot.notation.weapons import Weapon
from bot.rules.pool import Range

_UNKNOWN_HEALTH = 10
_REMEMBERED = 20_000


class Angle(NamedTuple):
    """How an attack would be made."""

    range: Range | None = None
    cover: bool = False
    charge: bool = False
    aim: bool = False


class Judge:
    """Remembers odds, so it serves one fight whose sheets and house rules don't change."""

    def __init__(self, fight: Fight) -> None:
        self._game, self._rules = GAMES[fight.game], fight.rules
        self._worths: dict[tuple[object, ...], float] = {}

    def worth(self, attacker: Combatant, target: Combatant, weapon: Weapon, angle: Angle) -> float:
        """From 0 to 1: half for the share of the target's health that it takes on average, and half
        for the chance of downing it. -1 for an attack that would be refused."""
        key = (_state(attacker), _state(target), target.wounds, weapon.name, angle)
        if key not in self._worths:
            if len(self._worths) > _REMEMBERED:
                self._worths.clear()
            self._worths[key] = self._work_out(attacker, target, weapon, angle)
        return self._worths[key]

    def _work_out(
        self, attacker: Combatant, target: Combatant, weapon: Weapon, angle: Angle
    ) -> float:
        game = self._game
        situation = Situation(
            attacker=game.after(attacker, "aim", 1) if angle.aim else attacker,
            target=target,
            weapon=weapon,
            rules=self._rules,
            range=angle.range if offers(game, RANGE.key) else None,
            cover=angle.cover and offers(game, COVER.key),
            charge=angle.charge and offers(game, CHARGE.key),
        )
        try:
            odds = plan_for(game, situation).odds()
        except UserError:
            return -1
        left = target.health.left or _UNKNOWN_HEALTH
        worth = sum(
            n * (min(dealt, left) + left * (dealt >= left)) for dealt, n in odds.ways.items()
        )
        return worth / (2 * left * odds.rolls)


def _state(combatant: Combatant) -> tuple[object, ...]:
    """What changes its odds in the course of a fight."""
    return combatant.id, combatant.veil, combatant.marks, *combatant.flags
