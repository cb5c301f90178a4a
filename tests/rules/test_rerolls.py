"""Dice that are rolled again or explode, the attack's other goals, and odds that aren't exact."""

import random
from fractions import Fraction
from functools import cache

import icepool
import pytest

from bot.rules.attack import OUTPUTS, Attack, Mistake, Roll
from bot.rules.formulas import read_formula
from tests.rules.attacks import ANY_WORK, chances, exact
from tests.rules.test_attack import brute_force, emptying, game, thrown

WILD = 'die = 6, dice = "n", needs = 4, reroll = "face = 1", explode = "face = 6"'


def four_rolls():
    return game(
        'damage = "harm.total"',
        hit=WILD,
        wound='die = 6, dice = "hit.successes", needs = 4, reroll = "face < needs"',
        save='die = 6, dice = "wound.successes", needs = 5',
        harm='die = 3, dice = "save.failures"',
    )


def test_the_pool_comes_first_and_then_its_rerolls_and_then_the_added_dice():
    attack = game(hit=WILD + ', critical = "face = 6", fumble = "face = 1"')
    outcome = thrown(attack, {"n": 4}, [1, 6, 1, 3], [6, 1], [1, 5], [2])
    (fall,) = outcome.rolled
    assert (fall.faces, fall.was) == ((6, 6, 1, 3, 2, 5), {0: 1, 2: 1, 4: 1})
    assert [outcome.names[f"hit.{output}"] for output in OUTPUTS] == [3, 3, 2, 1, 23, 6, 1]


def test_a_die_adds_five_at_most_and_a_face_that_is_rolled_again_adds_none():
    assert game(hit=WILD).resolve({"n": 2}, 0, lambda p: [6] * p.dice).names["hit.total"] == 72
    both = game(hit='die = 6, dice = 1, reroll = "face = 6", explode = "face = 6"')
    assert thrown(both, {}, [6], [2]).rolled[0].faces == (2,)


def test_a_later_pool_is_cut_to_100_dice():
    attack = game('damage = "harm.total"', hit=WILD, harm='die = 1, dice = "30 * hit.successes"')
    assert attack.resolve({"n": 1}, 0, lambda pool: [pool.sides] * pool.dice).damage == 100
    assert sorted(attack.odds({"n": 1}, 0, ANY_WORK).ways) == [0, 30, 60, 90, 100]


@pytest.mark.parametrize("seed", range(25))
def test_random_games_match_brute_force(seed):
    rng = random.Random(seed)
    wild, tame = rng.sample(["hit", "next"], 2)
    one, other, last = (f"{roll}.{rng.choice(OUTPUTS)}" for roll in (wild, wild, tame))
    marks = f'needs = 2, critical = "face = 3", fumble = "face = {rng.randint(1, 2)}"'
    faces = rng.sample([1, 2, 3], 2)
    rerolls = rng.choice([f'reroll = "face = {faces[0]}", ', ""])
    dice = {"hit": "1" if rerolls else "2", "next": f"hit.{rng.choice(OUTPUTS)} > 0"}
    rolls = {
        wild: f'die = 3, dice = "{dice[wild]}", {rerolls}explode = "face = {faces[1]}", {marks}',
        tame: f'die = 2, dice = "{dice[tame]}", reroll = "face {rng.choice("<=>")} needs", {marks}',
    }
    values = f'damage = "{one} * 2 + {other} - {last}"\nempties = "{one} > {last}"'
    attack = game(values, **rolls)
    found = chances(attack.odds({}, 0, ANY_WORK)), emptying(attack, {})
    assert found == brute_force(attack, {}, 0)


def successes(die, needs, explodes, depth=5):
    more = successes(die, needs, explodes, depth - 1) if depth else 0
    return die.map(lambda face: int(face >= needs) + (more if face in explodes else 0))


@pytest.mark.parametrize("seed", range(12))
def test_random_games_match_icepool(seed):
    rng = random.Random(seed)
    sides, dice = rng.choice([4, 6, 10]), rng.randint(1, 12)
    needs, low, high = rng.randint(1, sides), rng.randint(1, sides - 1), rng.randint(2, sides)
    keys = f'die = {sides}, dice = {dice}, needs = {needs}, reroll = "face <= {low}"'
    attack = game(
        'damage = "save.failures"\nself_damage = "hit.total - 20"',
        hit=f'{keys}, explode = "face >= {high}"',
        save='die = 6, dice = "hit.successes", needs = 4, reroll = "face = 1"',
    )
    die, explodes = icepool.d(sides).reroll(range(1, low + 1), depth=1), range(high, sides + 1)
    damage = dice @ (successes(die, needs, explodes) @ (icepool.d6.reroll([1], depth=1) < 4))
    assert chances(attack.odds({}, 0, ANY_WORK)) == exact(damage)
    total = dice @ die.explode(explodes, depth=5) - 20
    assert chances(attack.odds({}, 0, ANY_WORK, "self_damage")) == exact(total.clip(0, None))


@cache
def forty():
    return four_rolls().odds({"n": 40}, 0, 500_000)


def test_forty_wild_dice_through_four_rolls_are_exact():
    hits = successes(icepool.d6.reroll([1], depth=1), 4, [6])
    wounds = Fraction(3, 4) * sum(min(n, 100) * p for n, p in exact(40 @ hits).items())
    assert forty().mean == wounds * Fraction(2, 3) * 2
    assert sum(forty().ways.values()) == forty().rolls


def test_rough_odds_are_close_and_cheap():
    rough = four_rolls().odds({"n": 40}, 0, 30_000, rough=True)
    assert float(rough.mean) == pytest.approx(forty().mean, abs=0.01)


def test_a_simulation_is_close_and_bounded_and_the_same_every_time():
    one, again = (four_rolls().simulated({"n": 40}, 0, 100_000)["damage"] for _ in range(2))
    assert one == again and one.simulated and 100_000 <= one.steps < 101_000
    assert sum(one.ways.values()) == one.rolls > 100
    assert float(one.mean) == pytest.approx(forty().mean, rel=0.06)


def test_a_mistake_in_a_conditions_formula_has_its_place():
    hit = Roll(name="hit", die=read_formula(6), dice=())
    with pytest.raises(Mistake) as mistake:
        Attack([hit], {"damage": read_formula(1), "gives dazed": read_formula("face")})
    assert mistake.value.path == ("conditions", "dazed", "given")
