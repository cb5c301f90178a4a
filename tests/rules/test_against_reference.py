"""Our two games' rolls against a slow and obvious reading of the rules, and against icepool."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot
from tests.rules.attacks import ANY_WORK, attack_of, chances, exact

READY_MADE = Path(bot.__file__).parent / "fight" / "games" / "ready_made"
COWBOYS, LAW = (
    attack_of((READY_MADE / name).read_text(encoding="utf-8"))
    for name in ("1-dinosaur-cowboys.toml", "2-first-law.toml")
)


def emptying(attack, facts, bonus=0):
    return 1 - attack.odds(facts, bonus, ANY_WORK, "empties").chance(0)


def situation(rng):
    melee, distance = rng.random() < 0.5, rng.choice([None, "short", "long"])
    flags = {"melee": melee, "gun": not melee, "short": distance == "short"}
    flags |= {"long": distance == "long", "cover": rng.random() < 0.5}
    return {name: int(flag) for name, flag in flags.items()}


def cowboy_facts(rng):
    facts, rider = situation(rng), rng.randint(0, 1)
    reload = None if facts["melee"] else rng.choice([None, 0, 1, 2, 3])
    return facts | {
        "charge": rng.randint(0, 1),
        "charge_damage": rng.randint(0, 1),
        "damage_on_miss": rng.randint(0, 1),
        "attacker.has_mount": rider,
        "attacker.mount_melee": rider * rng.randint(0, 4),
        "attacker.lost_melee": rng.choice([0, 0, 1, 3]),
        "target.armor": rng.randint(1, 14),
        "target.lost_armor": rng.choice([0, 0, 1, 2]),
        "weapon.attacks": rng.randint(1, 5),
        "weapon.damage": rng.randint(0, 4),
        "weapon.has_reload": int(reload is not None),
        "weapon.reload": reload or 0,
    }


def law_facts(rng):
    return situation(rng) | {
        "attacker.aimed": rng.randint(0, 1),
        "attacker.ballistic": rng.choice([1, 2, 4, 5, 7]),
        "target.ran": rng.randint(0, 1),
        "target.toughness": rng.choice([1, 2, 3, 4, 7]),
        "target.defence": rng.choice([0, 1, 2, 3, 12]),
        "weapon.attacks": rng.randint(1, 11),
        "weapon.bonus": rng.randint(-1, 2),
    }


def cowboy_pool(facts, bonus):
    dice = facts["weapon.attacks"]
    if facts["gun"]:
        dice += facts["short"] - facts["long"]
    elif facts["attacker.has_mount"]:
        dice += facts["attacker.mount_melee"] + facts["charge"]
    else:
        dice = max(0, dice - facts["attacker.lost_melee"]) + facts["charge"]
    return max(1, dice + bonus)


def cowboy_hits(facts, face):
    needed = facts["target.armor"]
    if facts["cover"] and facts["gun"]:
        needed += 1
    if needed > 12:
        return 1 if face == 12 else 0
    if face == 12:
        return 2
    return 1 if face >= needed else 0


def cowboy_damage(facts, hits):
    if hits == 0:
        return facts["weapon.damage"] if facts["damage_on_miss"] else 0
    charged = facts["charge"] and facts["melee"] and facts["charge_damage"]
    return hits + facts["weapon.damage"] + (1 if charged else 0)


def law_numbers(facts, bonus):
    dice = facts["weapon.attacks"] + facts["weapon.bonus"] + bonus
    if facts["gun"]:
        dice += facts["short"] - facts["long"] - facts["cover"]
        dice += facts["attacker.aimed"] - facts["target.ran"]
    pools = [min(10, max(1, pool)) for pool in (dice, facts["target.defence"])]
    return *pools, facts["attacker.ballistic"], facts["target.toughness"]


def rolled(attack, facts, bonus, rng):
    def roller(pool):
        return [rng.choice([1, pool.sides, rng.randint(1, pool.sides)]) for _ in range(pool.dice)]

    outcome = attack.resolve(facts, bonus, roller)
    return outcome, {pool.roll.name: faces for pool, faces, _ in outcome.rolled}


def gun(dice, armor, damage, reload=None):
    return dict.fromkeys(COWBOYS.facts, 0) | {
        "gun": 1,
        "weapon.attacks": dice,
        "target.armor": armor,
        "weapon.damage": damage,
        "weapon.has_reload": int(reload is not None),
        "weapon.reload": reload or 0,
    }


@given(st.integers(), st.integers(-2, 2))
def test_dinosaur_cowboys_attacks(seed, bonus):
    rng = random.Random(seed)
    facts = cowboy_facts(rng)
    outcome, thrown = rolled(COWBOYS, facts, bonus, rng)
    faces = thrown["attack"]
    hits = sum(cowboy_hits(facts, face) for face in faces)
    assert (len(faces), outcome.names["hits"]) == (cowboy_pool(facts, bonus), hits)
    assert outcome.damage == cowboy_damage(facts, hits)
    jammed = faces.count(1) >= facts["weapon.reload"]
    assert outcome.empties == bool(facts["weapon.has_reload"] and jammed)


@given(st.integers(), st.integers(-2, 2))
def test_first_law_shots(seed, bonus):
    rng = random.Random(seed)
    facts = law_facts(rng)
    outcome, thrown = rolled(LAW, facts, bonus, rng)
    dice, defence, ballistic, toughness = law_numbers(facts, bonus)
    hits = len([face for face in thrown["attack"] if face < ballistic])
    saves = len([face for face in thrown.get("defence", ()) if face < toughness])
    assert len(thrown["attack"]) == dice
    assert len(thrown.get("defence", ())) == (defence if hits else 0)
    assert (outcome.names["hits"], outcome.names["saves"]) == (hits, saves)
    assert outcome.damage == max(0, hits - saves)


def test_dinosaur_cowboys_odds_match_icepool():
    rng = random.Random(2009)
    for _ in range(600):
        facts, bonus = cowboy_facts(rng), rng.randint(-2, 2)
        odds, dice = COWBOYS.odds(facts, bonus, ANY_WORK), cowboy_pool(facts, bonus)
        hits = dice @ icepool.Die([cowboy_hits(facts, face) for face in range(1, 13)])
        assert chances(odds) == exact(hits.map({n: cowboy_damage(facts, n) for n in hits}))
        jams = (dice @ icepool.Die([1] + [0] * 11)).probability(">=", facts["weapon.reload"])
        assert emptying(COWBOYS, facts, bonus) == (jams if facts["weapon.has_reload"] else 0)


def test_first_law_odds_match_icepool():
    rng = random.Random(2014)
    for _ in range(300):
        facts, bonus = law_facts(rng), rng.randint(-2, 2)
        dice, defence, ballistic, toughness = law_numbers(facts, bonus)
        wounds = (dice @ (icepool.d6 < ballistic)) - (defence @ (icepool.d6 < toughness))
        assert chances(LAW.odds(facts, bonus, ANY_WORK)) == exact(wounds.clip(0, None))


@pytest.mark.parametrize("armor", [1, 7, 12, 13])
def test_odds_count_what_rolling_does(armor):
    facts = gun(3, armor, 2, reload=2)
    throws = product(range(1, 13), repeat=3)
    outcomes = [COWBOYS.resolve(facts, 0, lambda _, faces=faces: faces) for faces in throws]
    odds = COWBOYS.odds(facts, 0, ANY_WORK)
    assert odds.ways == Counter(outcome.damage for outcome in outcomes)
    assert emptying(COWBOYS, facts) * odds.rolls == sum(outcome.empties for outcome in outcomes)


def test_known_figures():
    revolver = COWBOYS.odds(gun(4, 7, 2), 0, ANY_WORK)
    assert (revolver.chance(0), revolver.mean) == (Fraction(1, 16), Fraction(101, 24))
    assert COWBOYS.odds(gun(1, 8, 3), 0, ANY_WORK).mean == Fraction(7, 4)
    for reload, percents in {2: [1.97, 3.72, 5.86, 8.31], 3: [0.06, 0.22, 0.51, 0.95]}.items():
        guns = (gun(dice, 6, 0, reload) for dice in (3, 4, 5, 6))
        assert [round(float(emptying(COWBOYS, each)) * 100, 2) for each in guns] == percents
    stats = {"attacker.ballistic": 4, "target.defence": 1, "target.toughness": 3}
    pistol = LAW.odds(dict.fromkeys(LAW.facts, 0) | stats | {"weapon.attacks": 2}, 0, ANY_WORK)
    assert chances(pistol) == {0: Fraction(5, 12), 1: Fraction(5, 12), 2: Fraction(1, 6)}


def test_the_biggest_attack_takes_little_work():
    assert COWBOYS.odds(gun(100, 7, 2, reload=9), 0, 10_000).rolls == 12**100
