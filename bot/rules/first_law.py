"""First Law: Override, by Doctor Loxley: the combat rules v2, of 2014."""

from dataclasses import dataclass

from bot.rules.odds import Odds, ways_to_score
from bot.rules.pool import Pool, Range, pool_of, range_dice

SIDES = 6
MOST_DICE = 10
BALLISTIC = 4
TOUGHNESS = 3
DEFENCE = 1


def succeeds(face: int, stat: int) -> bool:
    """A hit, a save and a roll for an objective all need a die below the number."""
    return face < stat


def wounds_for(hits: int, saves: int) -> int:
    return max(0, hits - saves)


def run_distance(move: int) -> int:
    """150% of Move, rounded up."""
    return move + (move + 1) // 2


def attack_pool(
    attack: int,
    distance: Range | None,
    *,
    cover: bool,
    aimed: bool,
    target_ran: bool,
    equipment: int,
    bonus: int,
) -> Pool:
    return pool_of(
        attack,
        ("close" if distance == "short" else "long", range_dice(distance)),
        ("cover", -cover),
        ("aimed", int(aimed)),
        ("target ran", -target_ran),
        ("equipment", equipment),
        ("bonus", bonus),
        cap=MOST_DICE,
    )


def defence_pool(defence: int) -> Pool:
    return pool_of(defence, cap=MOST_DICE)


@dataclass(frozen=True, slots=True)
class Shot:
    dice: int
    ballistic: int
    defence_dice: int
    toughness: int

    def odds(self) -> Odds:
        ways: dict[int, int] = {}
        saving = _ways_to_succeed(self.defence_dice, self.toughness)
        for hits, hitting in enumerate(_ways_to_succeed(self.dice, self.ballistic)):
            for saves, saved in enumerate(saving):
                if hitting and saved:
                    wounds = wounds_for(hits, saves)
                    ways[wounds] = ways.get(wounds, 0) + hitting * saved
        return Odds(SIDES ** (self.dice + self.defence_dice), ways)


def _ways_to_succeed(dice: int, stat: int) -> list[int]:
    return ways_to_score([succeeds(face, stat) for face in range(1, SIDES + 1)], dice)
