"""The interpreter of attacks: pools, results, odds and refusals."""

import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from bot.errors import UserError
from bot.rules.attack import OUTPUTS, Mistake
from bot.rules.odds import TooCostly
from tests.rules.attacks import ANY_WORK, attack_of, chances, exact

MUSKETS = """
[rolls.shoot]
die = 10
dice = { Shots = "shots", above = "above" }
max_dice = 5
needs = { Armor = "armor", cover = "cover" }
critical = "face = 10"
fumble = "face = 1"
[rolls.dodge]
by = "target"
when = "shoot.successes"
die = "agility"
dice = 1
needs = 4
[rolls.wound]
die = 6
dice = "shoot.criticals"
[values]
hits = "shoot.successes + shoot.criticals"
damage = "hits + wound.total - 3 * dodge.successes"
empties = "shoot.fumbles >= jams"
share = "hits / crowd"
"""
FACTS = {"shots": 2, "above": 0, "armor": 6, "cover": 1, "agility": 4, "jams": 2, "crowd": 0}
FOUR_ROLLS = """
[rolls]
hit = { die = 6, dice = "n", needs = 3, critical = "face = 6" }
wound = { die = 6, dice = "hit.successes + hit.criticals", needs = 4 }
save = { die = 6, dice = "wound.successes", needs = 5 }
harm = { die = 3, dice = "save.failures" }
[values]
damage = "harm.total"
"""


def emptying(attack, facts, bonus=0):
    return 1 - attack.odds(facts, bonus, ANY_WORK, "empties").chance(0)


def game(values="damage = 1", **rolls):
    rolls = {"hit": "die = 6, dice = 2"} | rolls
    lines = "".join(f"{name} = {{ {keys} }}\n" for name, keys in rolls.items())
    return attack_of(f"[rolls]\n{lines}[values]\n{values}")


def thrown(attack, facts, *throws):
    left = list(throws)
    return attack.resolve(facts, 0, lambda _: left.pop(0))


def test_a_pool_shows_its_arithmetic():
    shoot, dodge = attack_of(MUSKETS).pools(FACTS, 4)
    assert shoot.terms == (("Shots", 2), ("above", 0), ("bonus", 4))
    assert (shoot.sides, shoot.total, shoot.dice) == (10, 6, 5)
    assert (shoot.needs, shoot.needs_terms) == (7, (("Armor", 6), ("cover", 1)))
    assert (shoot.successes, shoot.criticals, shoot.fumbles) == ({7, 8, 9, 10}, {10}, {1})
    assert (dodge.roll.by_target, dodge.terms, dodge.dice) == (True, (("", 1),), 1)


def test_a_critical_is_a_success():
    assert attack_of(MUSKETS).pools(FACTS | {"armor": 12}, 0)[0].successes == {10}


def test_only_the_first_roll_must_have_a_die():
    pools = game(save="die = 6, dice = -1").pools({}, -5)
    assert [(pool.total, pool.dice) for pool in pools] == [(-3, 1), (-1, 0)]
    assert game(hit="die = 6, dice = 0, min_dice = 0").resolve({}, 0, None).rolled == []


def test_an_outcome_gives_facts_outputs_and_values():
    outcome = thrown(attack_of(MUSKETS), FACTS | {"spare": 9}, [10, 1], [3], [5])
    assert [fall.faces for fall in outcome.rolled] == [(10, 1), (3,), (5,)]
    assert [outcome.names[f"shoot.{output}"] for output in OUTPUTS] == [1, 1, 1, 1, 11, 10, 1]
    assert (outcome.damage, outcome.empties) == (7, False)
    assert (outcome.names["hits"], outcome.names["spare"]) == (2, 9)


def test_a_roll_that_is_not_made_gives_0():
    outcome = thrown(attack_of(MUSKETS), FACTS, [1, 1])
    assert (len(outcome.rolled), outcome.empties) == (1, True)
    assert {outcome.names[f"{roll}.{out}"] for roll in ("dodge", "wound") for out in OUTPUTS} == {0}


def test_damage_is_never_below_0():
    outcome = thrown(attack_of(MUSKETS), FACTS, [7, 2], [4])
    assert outcome.damage == outcome.names["damage"] == 0


def test_a_value_fails_only_when_it_is_read():
    attack = game('each = "6 / crowd"\ndamage = "if crowd then each else hit.lowest"')
    outcome = thrown(attack, {"crowd": 0}, [2, 3])
    assert (outcome.damage, attack.odds({"crowd": 0}, 0, 999).chance(6)) == (2, Fraction(1, 36))
    with pytest.raises(UserError, match="“6 / crowd” divides by 0"):
        outcome.names["each"]


def test_a_roll_that_is_never_made_cannot_fail():
    attack = game('damage = "2 - save.total"', save='when = "s", die = "s", dice = 1')
    assert len(attack.pools({"s": 0}, 0)) == 1
    assert chances(attack.odds({"s": 0}, 0, 999)) == {2: 1}


def test_what_is_read():
    attack = attack_of(MUSKETS)
    assert attack.facts == set(FACTS)
    assert attack.reads("hits") == {"shots", "above", "armor", "cover"}
    assert attack.reads("damage") == attack.reads("hits") | {"agility"}
    assert attack.reads("empties") == attack.reads("hits") | {"jams"}


def test_odds_are_remembered_by_the_facts_that_matter():
    attack = attack_of(MUSKETS)
    odds = attack.odds(FACTS, 0, ANY_WORK)
    assert attack.odds(FACTS | {"crowd": 3}, 0, ANY_WORK) is odds
    assert emptying(attack, FACTS | {"jams": 1}) > emptying(attack, FACTS)
    assert attack.odds(FACTS, 1, ANY_WORK).mean > odds.mean


DOUBLING = "\n".join(f'v{n} = "v{n + 1} - v{n + 1}"' for n in range(40))


@pytest.mark.parametrize(
    ("keys", "path", "says"),
    [
        ({"values": 'damage = "damage"'}, "values.damage", "“damage” reads “damage”"),
        (
            {"values": 'damage = "a"\na = "b"\nb = "damage"'},
            "values.damage",
            "“damage” reads “a”, which reads “b”, which reads “damage”",
        ),
        ({"values": 'damage = "face"'}, "values.damage", "“face” can be used only in"),
        ({"values": "damage = 1\nneeds = 2"}, "values.needs", "already has a meaning"),
        ({"values": 'damage = "hit.sucesses"'}, "values.damage", "Did you mean “hit.successes”?"),
        ({"values": f"damage = 1\n{DOUBLING}"}, "values.v32", "over 500 parts"),
        ({"hit": 'die = 6, dice = "needs"'}, "rolls.hit.dice", "“needs” can be used only in"),
        ({"hit": 'die = 6, dice = 1, when = "gun"'}, "rolls.hit.when", "always made"),
        ({"hit": 'die = 6, dice = 1, fumble = "hit.total"'}, "rolls.hit.fumble", "before it is"),
        (
            {
                "hit": 'die = 6, dice = 1, needs = "damage"',
                "save": "die = 6, dice = 1",
                "values": 'damage = "1 - saves"\nsaves = "save.successes"',
            },
            "rolls.hit.needs",
            "“damage” reads the roll “save” before it is rolled",
        ),
    ],
)
def test_mistakes(keys, path, says):
    with pytest.raises(Mistake) as mistake:
        game(**keys)
    assert says in mistake.value.message
    assert mistake.value.path == tuple(path.split("."))


@pytest.mark.parametrize(
    ("sides", "bonus", "says", "examples"),
    [
        (0, 0, "The number of sides on the die “sides” goes from 1 to 100, not 0.", ()),
        (101, 0, "The number of sides on the die “sides” goes from 1 to 100, not 101.", ()),
        (6, 99, "The number of dice in an attack goes from 1 to 100, not 101.", ("bonus:",)),
    ],
)
def test_dice_that_cannot_be_rolled(sides, bonus, says, examples):
    attack, facts = game('damage = "hit.total"', hit='die = "sides", dice = 2'), {"sides": sides}
    for method, *more in ((attack.pools,), (attack.resolve, None), (attack.odds, ANY_WORK)):
        with pytest.raises(UserError) as refusal:
            method(facts, bonus, *more)
        assert (refusal.value.message, refusal.value.examples) == (says, examples)


@pytest.mark.parametrize("damage", ["hit.total", "hit.total - hit.highest * hit.lowest"])
def test_costly_odds_are_refused(damage):
    attack = game(f'damage = "{damage}"', hit="die = 100, dice = 100")
    with pytest.raises(TooCostly):
        attack.odds({}, 0, 100_000)


def test_forty_dice_through_four_rolls():
    attack = attack_of(FOUR_ROLLS)
    harm = (icepool.d6 >= 4) @ ((icepool.d6 < 5) @ icepool.d3)
    one_die = icepool.Die([0, 0, 1, 1, 1, 2]) @ harm
    with pytest.raises(TooCostly):
        attack.odds({"n": 40}, 0, 5_000)
    assert chances(attack.odds({"n": 40}, 0, 500_000)) == exact(40 @ one_die)


def random_game(rng):
    """Up to three small rolls, each of which may read the ones before it."""
    names, rolls, values = ["x", "y"], {}, {}

    def formula(depth=2):
        if not depth or rng.random() < 0.2:
            return rng.choice([str(rng.randint(0, 3)), *rng.choices(names, k=4)])
        forms = ["({} + {})", "({} - {})", "({} * {})", "({} / 2)", "({} > {})", "max({}, {})"]
        forms += ["({} and {})", "(not {})", "(if {} then {} else {})"]
        return rng.choice(forms).format(*(formula(depth - 1) for _ in range(3)))

    for name in "abc"[: rng.randint(1, 3)]:
        keys = {"die": f"2 + ({formula(1)} > 1)", "dice": f"1 + {formula(1)}", "needs": formula(1)}
        maybe = {"succeeds": "face < needs", "critical": "face = 3"}
        maybe |= {"fumble": f"face = {formula(0)}"} | ({"when": formula(1)} if rolls else {})
        keys |= {key: text for key, text in maybe.items() if rng.random() < 0.5}
        bounds = f"max_dice = {2 if rolls else 3}" + rng.choice(["", "", ", min_dice = 0"])
        rolls[name] = ", ".join([*(f'{key} = "{text}"' for key, text in keys.items()), bounds])
        outputs = [f"{name}.{output}" for output in OUTPUTS]
        values[f"sum_{name}"] = "{} + 2 * {}".format(*rng.sample(outputs, 2))
        names += [*outputs, *[f"sum_{name}"] * 3]
        values[f"any_{name}"] = formula()
        names.append(f"any_{name}")
    values |= {"damage": f"{formula()} + {rng.choice(names[-11:])}", "empties": formula()}
    lines = ["[rolls]", *(f"{name} = {{ {keys} }}" for name, keys in rolls.items()), "[values]"]
    return attack_of("\n".join(lines + [f'{name} = "{text}"' for name, text in values.items()]))


class NextRoll(Exception):
    pass


def brute_force(attack, facts, bonus):
    """Resolve every way that the dice can fall."""
    damages, empties, ways = Counter(), 0, [((), Fraction(1))]
    while ways:
        faces, chance = ways.pop()
        left = list(faces)

        def roller(pool, left=left):
            if len(left) < pool.dice:
                raise NextRoll(pool.sides)
            return [left.pop(0) for _ in range(pool.dice)]

        try:
            outcome = attack.resolve(facts, bonus, roller)
            damages[outcome.damage] += chance
            empties += chance * outcome.empties
        except NextRoll as wanted:
            (sides,) = wanted.args
            ways += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return damages, empties


@pytest.mark.parametrize("seed", range(10))
def test_random_games_match_brute_force(seed):
    rng = random.Random(seed)
    for _ in range(20):
        attack, bonus = random_game(rng), rng.randint(-1, 1)
        facts = {"x": rng.randint(0, 2), "y": rng.randint(0, 3)}
        odds = attack.odds(facts, bonus, ANY_WORK)
        assert (chances(odds), emptying(attack, facts, bonus)) == brute_force(attack, facts, bonus)


@pytest.mark.parametrize("seed", range(30))
def test_random_games_match_icepool(seed):
    rng = random.Random(seed)
    sides, dice, worth = rng.choice([4, 6, 10]), rng.randint(1, 8), rng.randint(0, 3)
    needs, saves_on, jams = rng.randint(1, sides + 1), rng.randint(1, 7), rng.randint(1, 3)
    end, extra = rng.choice(["highest", "lowest"]), rng.randint(1, 3)
    attack = game(
        f'damage = "save.failures * {worth} + hit.criticals + blast.{end} - 2"\n'
        f'empties = "hit.fumbles >= {jams}"',
        hit=f'die = {sides}, dice = {dice}, needs = {needs}, critical = "face = {sides}", '
        'fumble = "face = 1"',
        save=f'die = 6, dice = "hit.successes - hit.criticals", needs = {saves_on}',
        blast=f'die = 4, dice = {extra}, when = "hit.criticals"',
    )

    def damage(hits, criticals):
        blast = getattr(icepool.d4, end)(extra) if criticals else 0
        return (hits @ (icepool.d6 < saves_on)) * worth + criticals + blast - 2

    die = icepool.d(sides)
    kinds = die.map(lambda face: icepool.Vector([int(needs <= face < sides), int(face == sides)]))
    odds = attack.odds({}, 0, ANY_WORK)
    assert chances(odds) == exact((dice @ kinds).map(damage, star=True).clip(0, None))
    assert emptying(attack, {}) == (dice @ die.map(lambda face: int(face == 1))).probability(
        ">=", jams
    )
