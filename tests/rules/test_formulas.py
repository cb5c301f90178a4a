"""The formula language."""

import random

import pytest

from bot.errors import UserError
from bot.rules.formulas import read_formula

NAMES = {"a": 7, "zero": 0, "target.armor": 5, "order": 2, "iffy": 3, "target.max": 4, "défense": 6}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (12, 12),
        (-3, -3),
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2", 5),
        ("12 / 2 / 3", 2),
        ("a / 2", 3),
        ("-a / 2", -4),
        ("+1 - -a", 8),
        ("2 × a − 1", 13),
        ("(a ≥ 7) + (a ≤ 6) + (a ≠ 1)", 2),
        ("(a < 7) + (a > 7) + (a != 7)", 0),
        ("(a = 7) + (a == 7) + (a <= 7) + (a >= 7)", 4),
        ("a + 1 > 2 * 3", 1),
        ("a and 5", 1),
        ("zero or a", 1),
        ("1 or 1 and 0", 1),
        ("not a = 3", 1),
        ("not zero and zero", 0),
        ("IF Target.Armor > 4\r\n  THEN 1\n  ELSE 2", 1),
        ("if zero then 1 else if a then 2 else 3", 2),
        ("if a then 1 else 2 + 10", 1),
        ("min(a, 3) + MAX(1, a, 2)", 10),
        ("order + iffy + target.max + Défense", 15),
        ("if zero then a / zero else 4", 4),
        ("zero and a / zero", 0),
        ("a or a / zero", 1),
    ],
)
def test_values(text, value):
    found = read_formula(text).value(NAMES)
    assert (found, type(found)) == (value, int)


def test_names_and_text():
    formula = read_formula("IF Cover\n  then min(Target.Armor, 2) else 0")
    assert formula.names == {"cover", "target.armor"}
    assert formula.text == "IF Cover then min(Target.Armor, 2) else 0"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (" ", "goes from 1 to 500, not 0"),
        ("1 +", "It ends too soon."),
        ("if a then 1", "needs a “then” and an “else”"),
        ("1 + if a then 1 else 2", "Put brackets around"),
        ("(1 + 2", "brackets don't pair up"),
        ("1 + 2)", "brackets don't pair up"),
        ("2d6", "stops making sense at “d6”"),
        ("1 < a < 3", "stops making sense at “< 3”"),
        ("min(1)", "stops making sense at “)”"),
        ("abs(a)", "stops making sense at “(a)”"),
        ("a * 1.5", "Numbers are whole"),
        ("a % 2", "can't have “%”"),
        ("a" * 501, "goes from 1 to 500, not 501"),
        ("-" * 499 + "1", "50 steps deep"),
        ("1000001", "goes from 0 to 1,000,000, not 1,000,001"),
    ],
)
def test_refusals(text, says):
    with pytest.raises(UserError) as refusal:
        read_formula(text)
    assert says in refusal.value.message


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("a / zero", "divides by 0"),
        ("1000000 * 1001", "goes past 1,000,000,000"),
        ("-1000000 * 1001", "goes past 1,000,000,000"),
    ],
)
def test_a_formula_that_fails_is_quoted(text, says):
    with pytest.raises(UserError) as refusal:
        read_formula(text).value(NAMES)
    assert refusal.value.message == f"The formula “{text}” {says}."


def test_any_words_are_a_formula_or_a_refusal():
    rng, read = random.Random(1), 0
    words = ["if", "then", "else", "and", "not", "min(", "a", "zero", "7", "²", *"()+-*/,<=.'"]
    for _ in range(5_000):
        try:
            formula = read_formula(" ".join(rng.choices(words, k=rng.randint(1, 5))))
            read += isinstance(formula.value(dict.fromkeys(formula.names, 1)), int)
        except UserError as refusal:
            assert "formula" in refusal.message
    assert read > 100
