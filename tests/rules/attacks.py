"""Attacks from the text of a game file, and their odds as fractions."""

import tomllib

from bot.rules.attack import Attack, Roll
from bot.rules.formulas import read_formula

ANY_WORK = 10**7


def attack_of(text):
    game = tomllib.loads(text)
    values = {name: read_formula(formula) for name, formula in game["values"].items()}
    return Attack([_roll(name, keys) for name, keys in game["rolls"].items()], values)


def _roll(name, keys):
    read = {"by_target": keys.pop("by", None) == "target"}
    for key, value in keys.items():
        if key in ("dice", "needs"):
            terms = value if isinstance(value, dict) else {"": value}
            read[key] = tuple((label, read_formula(term)) for label, term in terms.items())
        else:
            read[key] = value if key in ("min_dice", "max_dice") else read_formula(value)
    return Roll(name=name, **read)


def chances(odds):
    return {damage: odds.chance(damage) for damage in odds.ways}


def exact(die):
    return {outcome: die.probability(outcome) for outcome in die if die.probability(outcome)}
