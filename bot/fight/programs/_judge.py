"""What an attack is worth, by its exact odds."""

from typing import NamedTuple

from bot.errors import UserError
from bot.fight.games import game_of
from bot.fight.games.game import CHARGE, COVER, RANGE
from bot.fight.games.names import Situation
from bot.fight.games.plans import IN_PASSING
from bot.fight.state import Combatant, Fight
from bot.fight.steps.rolling import plan_for
from bot.notation.weapons import Weapon
from bot.rules.board import Range

_UNKNOWN_HEALTH = 10
_REMEMBERED = 20_000


class Angle(NamedTuple):
    """How an attack would be made."""

    range: Range | None = None
    cover: bool = False
    charge: bool = False
    aim: bool = False


class Judge:
    """Remembers odds by what the formulas read, so it serves one game and its house rules."""

    def __init__(self, fight: Fight) -> None:
        self._game, self._rules = game_of(fight.game), fight.rules
        self._worths: dict[tuple[object, ...], float] = {}
        self._states: dict[int, tuple[Combatant, tuple[object, ...]]] = {}

    def worth(self, attacker: Combatant, target: Combatant, weapon: Weapon, angle: Angle) -> float:
        """From 0 to 1: half for the share of the target's health that it takes on average, and half
        for the chance of downing it. -1 for an attack that would be refused."""
        key = (self._state(attacker), self._state(target), weapon, angle)
        if (worth := self._worths.get(key)) is None:
            if len(self._worths) > _REMEMBERED:
                self._worths.clear()
                self._states.clear()
            worth = self._worths[key] = self._work_out(attacker, target, weapon, angle)
        return worth

    def _state(self, combatant: Combatant) -> tuple[object, ...]:
        """Worked out once for as long as the combatant doesn't change."""
        known = self._states.get(combatant.id)
        if known is None or known[0] is not combatant:
            state = combatant.health.left, *self._game.facts_of(combatant)
            known = self._states[combatant.id] = combatant, state
        return known[1]

    def _work_out(
        self, attacker: Combatant, target: Combatant, weapon: Weapon, angle: Angle
    ) -> float:
        game = self._game
        if angle.aim and game.aim:
            attacker = game.turns.after(attacker, game.aim, 1)
        situation = Situation(
            attacker=attacker,
            target=target,
            weapon=weapon,
            rules=self._rules,
            range=angle.range if RANGE in game.modifiers else None,
            cover=angle.cover and COVER in game.modifiers,
            charge=angle.charge and CHARGE in game.modifiers,
        )
        try:
            odds = plan_for(game, situation).odds(IN_PASSING * 2)
        except UserError:
            return -1
        left = target.health.left or _UNKNOWN_HEALTH
        worth = sum(
            n * (min(dealt, left) + left * (dealt >= left)) for dealt, n in odds.ways.items()
        )
        return worth / (2 * left * odds.rolls)
