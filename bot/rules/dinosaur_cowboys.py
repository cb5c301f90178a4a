"""Dinosaur Cowboys, by Carlo Guglielmin: the first combat draft, of 2009."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb

from bot.rules.odds import Odds, ways_to_score
from bot.rules.pool import Pool, Range, pool_of, range_dice

SIDES = 12
CRITICAL = 12


def hits_for(face: int, armor: int) -> int:
    """How many hits one die scores."""
    if face == CRITICAL:
        return 1 if armor > CRITICAL else 2
    return 1 if face >= armor else 0


def ranged_pool(attacks: int, distance: Range | None, bonus: int) -> Pool:
    return pool_of(attacks, (distance or "", range_dice(distance)), ("bonus", bonus))


def melee_pool(attacks: int, *, lost: int, mount: int, charge: bool, bonus: int) -> Pool:
    """`lost` is the dice lost to a wild dinosaur's track. `mount` is the dice a mount adds."""
    return pool_of(
        attacks,
        ("track", -min(lost, attacks)),
        ("mount", mount),
        ("charge", int(charge)),
        ("bonus", bonus),
    )


@dataclass(frozen=True, slots=True)
class Outcome:
    hits: int
    criticals: int
    damage: int
    emptied: bool


@dataclass(frozen=True, slots=True)
class Attack:
    """An attack with every modifier worked in: `armor` counts cover."""

    dice: int
    armor: int
    base_damage: int
    charge_damage: int = 0
    reload: int | None = None
    damage_on_miss: bool = False

    def damage_for(self, hits: int) -> int:
        if not hits:
            return self.base_damage if self.damage_on_miss else 0
        return hits + self.base_damage + self.charge_damage

    def resolve(self, faces: Sequence[int]) -> Outcome:
        scores = [hits_for(face, self.armor) for face in faces]
        hits = sum(scores)
        emptied = self.reload is not None and faces.count(1) >= self.reload
        return Outcome(hits, scores.count(2), self.damage_for(hits), emptied)

    def odds(self) -> Odds:
        scores = [hits_for(face, self.armor) for face in range(1, SIDES + 1)]
        by_hits = enumerate(ways_to_score(scores, self.dice))
        ways = {self.damage_for(hits): n for hits, n in by_hits if n}
        rolls = SIDES**self.dice
        if self.reload is None:
            return Odds(rolls, ways)
        too_few = range(min(self.reload, self.dice + 1))
        loaded = sum(comb(self.dice, ones) * (SIDES - 1) ** (self.dice - ones) for ones in too_few)
        return Odds(rolls, ways, rolls - loaded)
