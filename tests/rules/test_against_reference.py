"""The rules against a slow and obvious reading of them, and the odds against icepool."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.encounter.games import GAMES
from bot.encounter.games.game import Situation
from bot.encounter.state import Combatant, HouseRules
from bot.notation.weapons import Weapon
from bot.rules import dinosaur_cowboys, first_law
from bot.rules.track import durable, frail

COWBOYS, LAW = GAMES["dinosaur-cowboys"], GAMES["first-law"]


def cowboy_situation(rng):
    def figure():
        track = rng.choice([None, frail(rng.randint(5, 24)), durable(rng.randint(4, 20))])
        rider = rng.random() < 0.5
        return Combatant(
            name="X",
            armor=rng.randint(1, 14),
            hp=10 if rider or not track else None,
            mount="M" if rider else None,
            mount_melee=rng.randint(0, 4) if rider else None,
            track=track,
            marks=rng.randint(0, track.boxes - (not rider)) if track else 0,
        )

    melee = rng.random() < 0.5
    reload = None if melee else rng.choice([None, 0, 1, 2, 3])
    return Situation(
        attacker=figure(),
        target=figure(),
        weapon=Weapon(
            "W", rng.randint(1, 5), rng.randint(0, 4), reload, "melee" if melee else "gun"
        ),
        rules=HouseRules(),
        range=rng.choice([None, "short", "medium", "long"]),
        cover=rng.random() < 0.5,
        charge=rng.random() < 0.5,
        bonus=rng.randint(-2, 2),
    )


def law_situation(rng):
    def flag(name):
        return {name: 1} if rng.random() < 0.5 else {}

    return Situation(
        attacker=Combatant(name="A", ballistic=rng.choice([None, 1, 2, 5, 7]), flags=flag("aimed")),
        target=Combatant(
            name="T",
            toughness=rng.choice([None, 1, 2, 4, 7]),
            defence=rng.choice([None, 0, 2, 3, 12]),
            flags=flag("ran"),
        ),
        weapon=Weapon("W", rng.randint(1, 11), bonus=rng.randint(-1, 2), kind="gun"),
        rules=HouseRules(),
        range=rng.choice([None, "short", "medium", "long"]),
        cover=rng.random() < 0.5,
        bonus=rng.randint(-2, 2),
    )


def losses(figure, stat):
    """Box by box. A mount that is down has no say."""
    if figure.track is None or (figure.mount and figure.marks == figure.track.boxes):
        return 0
    total = 0
    for box in range(1, figure.marks + 1):
        for loss in figure.track.losses:
            if loss.box == box and loss.stat == stat:
                total += loss.amount
    return total


def cowboy_pool(s):
    dice, rider = s.weapon.attacks, s.attacker
    if s.weapon.kind == "gun":
        dice += {"short": 1, "long": -1}.get(s.range, 0)
    else:
        if not rider.mount:
            dice = max(0, dice - losses(rider, "melee"))
        elif rider.track is None or rider.marks < rider.track.boxes:
            dice += max(0, rider.mount_melee - losses(rider, "melee"))
        dice += s.charge
    return max(1, dice + s.bonus)


def cowboy_hits(s, face):
    needed = max(1, s.target.armor - losses(s.target, "armor"))
    if s.cover and s.weapon.kind == "gun":
        needed += 1
    if needed > 12:
        return 1 if face == 12 else 0
    if face == 12:
        return 2
    return 1 if face >= needed else 0


def cowboy_damage(s, hits):
    if hits == 0:
        return s.weapon.damage if s.rules.damage_on_miss else 0
    charged = s.charge and s.weapon.kind == "melee" and s.rules.charge_damage
    return hits + s.weapon.damage + (1 if charged else 0)


def law_numbers(s):
    dice = s.weapon.attacks + s.weapon.bonus + s.bonus
    dice += (s.range == "short") - (s.range == "long") - s.cover
    dice += ("aimed" in s.attacker.flags) - ("ran" in s.target.flags)
    defence = 1 if s.target.defence is None else s.target.defence
    pools = [min(10, max(1, pool)) for pool in (dice, defence)]
    return *pools, s.attacker.ballistic or 4, s.target.toughness or 3


def house_rules(situation):
    for charge, miss, minimum in product((True, False), repeat=3):
        rules = HouseRules(charge_damage=charge, damage_on_miss=miss, minimum_die=minimum)
        yield replace(situation, rules=rules)


def rolled(game, situation, rng):
    thrown = {}

    def roller(option, count, sides):
        thrown[option] = tuple(rng.choice([1, sides, rng.randint(1, sides)]) for _ in range(count))
        return thrown[option], False

    return game.plan(situation).roll(roller), thrown


def chances(odds):
    return {damage: odds.chance(damage) for damage in odds.ways}


def exact(die):
    return {outcome: die.probability(outcome) for outcome in die if die.probability(outcome)}


@given(st.integers())
def test_dinosaur_cowboys_attacks(seed):
    rng = random.Random(seed)
    for s in house_rules(cowboy_situation(rng)):
        result, thrown = rolled(COWBOYS, s, rng)
        faces = thrown["dice"]
        hits = sum(cowboy_hits(s, face) for face in faces)
        assert (len(faces), result.hits) == (cowboy_pool(s), hits)
        assert result.damage == cowboy_damage(s, hits)
        assert result.emptied == (s.weapon.reload is not None and faces.count(1) >= s.weapon.reload)


@given(st.integers())
def test_first_law_shots(seed):
    rng = random.Random(seed)
    s = law_situation(rng)
    result, thrown = rolled(LAW, s, rng)
    dice, defence, ballistic, toughness = law_numbers(s)
    hits = len([face for face in thrown["dice"] if face < ballistic])
    saves = len([face for face in thrown.get("defence_dice", ()) if face < toughness])
    assert len(thrown["dice"]) == dice
    assert len(thrown.get("defence_dice", ())) == (defence if hits else 0)
    assert (result.hits, result.saves, result.damage) == (hits, saves, max(0, hits - saves))


def test_dinosaur_cowboys_odds_match_icepool():
    rng = random.Random(2009)
    for s in (s for _ in range(150) for s in house_rules(cowboy_situation(rng))):
        odds, dice = COWBOYS.plan(s).odds(), cowboy_pool(s)
        hits = dice @ icepool.Die([cowboy_hits(s, face) for face in range(1, 13)])
        assert chances(odds) == exact(hits.map({n: cowboy_damage(s, n) for n in hits}))
        ones = dice @ icepool.Die([1] + [0] * 11)
        empties = 0 if s.weapon.reload is None else ones.probability(">=", s.weapon.reload)
        assert odds.empties == empties


def test_first_law_odds_match_icepool():
    rng = random.Random(2014)
    for s in (s for _ in range(150) for s in house_rules(law_situation(rng))):
        dice, defence, ballistic, toughness = law_numbers(s)
        wounds = (dice @ (icepool.d6 < ballistic)) - (defence @ (icepool.d6 < toughness))
        assert chances(LAW.plan(s).odds()) == exact(wounds.clip(0, None))


@pytest.mark.parametrize("armor", [1, 7, 12, 13])
def test_odds_count_what_rolling_does(armor):
    attack = dinosaur_cowboys.Attack(3, armor, 2, charge_damage=1, reload=2)
    outcomes = [attack.resolve(faces) for faces in product(range(1, 13), repeat=3)]
    assert attack.odds().ways == Counter(outcome.damage for outcome in outcomes)
    assert attack.odds().emptying == sum(outcome.emptied for outcome in outcomes)


def test_known_figures():
    revolver = dinosaur_cowboys.Attack(4, 7, 2).odds()
    assert (revolver.chance(0), revolver.mean) == (Fraction(1, 16), Fraction(101, 24))
    assert dinosaur_cowboys.Attack(1, 8, 3).odds().mean == Fraction(7, 4)
    for reload, percents in {2: [1.97, 3.72, 5.86, 8.31], 3: [0.06, 0.22, 0.51, 0.95]}.items():
        guns = (dinosaur_cowboys.Attack(dice, 6, 0, reload=reload) for dice in (3, 4, 5, 6))
        assert [round(float(gun.odds().empties) * 100, 2) for gun in guns] == percents
    pistol = chances(first_law.Shot(2, 4, 1, 3).odds())
    assert pistol == {0: Fraction(5, 12), 1: Fraction(5, 12), 2: Fraction(1, 6)}


def test_the_preset_tracks():
    assert [(loss.box, str(loss)) for loss in durable(20).losses] == [
        (17, "Move −2"),
        (19, "Move −2"),
    ]
    assert [(loss.box, loss.stat) for loss in frail(11).losses] == [
        (5, "melee"),
        (7, "move"),
        (9, "armor"),
        (11, "melee"),
    ]
    assert [loss.box for loss in durable(3).losses] == [2]
