"""Every way that a roll's dice can fall, against icepool's exact distribution."""

from collections import Counter
from fractions import Fraction

import pytest
from icepool import Die, d, highest, lowest

from bot.notation.rolls import read_roll
from bot.rules.expression import roll

# A chain of explosions has no end, so ways with more dice than this are left out, and their weight
# is how far the two may differ. Every other roll must agree exactly.
MOST_DICE = 9
D4, D6, D20 = d(4), d(6), d(20)
CHAIN = D4.explode(depth=20)


class NextDie(Exception):
    pass


class Fallen:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        if (face := next(self.faces, None)) is None:
            raise NextDie(sides)
        return face


def distribution(text):
    expression, totals, ways = read_roll(text), Counter(), [((), Fraction(1))]
    while ways:
        faces, chance = ways.pop()
        try:
            (throw,) = roll(expression, Fallen(faces)).throws
            totals[throw.total if throw.passed is None else throw.passed] += chance
        except NextDie as wanted:
            (sides,) = wanted.args
            more = range(1, sides + 1) if len(faces) < MOST_DICE else ()
            ways += [((*faces, face), chance / sides) for face in more]
    return totals


CASES = {
    "(2d6+1)*2": (2 @ D6 + 1) * 2,
    "1d6/2": D6 // 2,
    "(d6-4)/2": (D6 - 4) // 2,
    "10-d6*d4/3": 10 - (D6 * D4) // 3,
    "d20/d4": D20 // D4,
    "d6*10+d6": D6 * 10 + D6,
    "3d4e4": 3 @ D4.explode(depth=1),
    "3d4e": 3 @ D4.explode(depth=1),
    "2d6 e5": 2 @ D6.explode([5, 6], depth=1),
    "2d4!": 2 @ CHAIN,
    "2d4!!": 2 @ CHAIN,
    "2d4!!kh1": highest(CHAIN, CHAIN),
    "2d4!! t6": 2 @ (CHAIN >= 6),
    "3d6mi2": 3 @ D6.clip(2, None),
    "3d6max5": 3 @ D6.clip(None, 5),
    "3d6min2ma4kh2": D6.clip(2, 4).highest(3, 2),
    "4d6-L": D6.highest(4, 3),
    "4d6-H": D6.lowest(4, 3),
    "d20 adv": highest(D20, D20),
    "d20+5 dis": lowest(D20, D20) + 5,
    "2d4+1 adv": highest(2 @ D4, 2 @ D4) + 1,
    "10-d6 adv": highest(10 - D6, 10 - D6),
    "d6+d4 dis": lowest(D6 + D4, D6 + D4),
    "d20 adv + d4": highest(D20, D20) + D4,
    "1d8[fire]+1d6[cold]": d(8) + D6,
    "2d6 ! falling rocks": 2 @ D6,
    "(2d6)>=7": 2 @ D6 >= 7,
    "2d6ro1": 2 @ D6.reroll([1], depth=1),
    "d6rr<3": Die([3, 4, 5, 6]),
    "4dF": 4 @ Die([-1, 0, 1]),
    "3d6 t5 f1 ds6": 3 @ Die([-1, 0, 0, 0, 1, 2]),
}


@pytest.mark.parametrize("text", CASES)
def test_the_distribution_is_icepools(text):
    ours, theirs = distribution(text), CASES[text]
    left_out = 1 - ours.total()
    assert left_out < Fraction(1, 1_000) if "!" in text[:4] or "rr" in text else left_out == 0
    for total in {*ours, *theirs.outcomes()}:
        assert 0 <= theirs.probability(total) - ours[total] <= left_out, total
