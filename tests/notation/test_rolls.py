import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.notation.rolls import read_roll
from bot.rules.dice import RandomDice
from bot.rules.expression import roll

READINGS = {
    "2d6 + 3": ["2d6+3", " 2D6 + 3 ", "２ｄ６＋３", "٢d٦+٣", "+2d6+3", "2d6\u00a0+\u200b3"],
    "1d20": ["d20", "1 d 20", "1x d20", "d20 #"],
    "1d20 − 2": ["d20-2", "d20−2", "d20 – 2", "d20+-2"],
    "− 1d4 + 5": ["-d4+5"],
    "1d100": ["d%", "1D %"],
    "4dF": ["4dF", "4df"],
    "3 rolls of 2d6": ["3x 2d6", "3x2d6", "3 × 2d6"],
    "3 rolls of 1d6 + 1": ["3xd6+1"],
    "4d6, keeping the highest 3": ["4d6kh3", "4d6 k3"],
    "4d6, dropping the lowest 1": ["4d6dl1", "4d6d1", "4d6dl"],
    "2d20 (keeping the lowest 1) + 5": ["2d20kl+5", "2d20 kl1 + 5"],
    "4d6, rerolling each 2 once": ["4d6ro2", "4d6ro=2"],
    "4d6, rerolling each 2 or less every time": ["4d6rr<3", "4d6rr<=2"],
    "3d6, exploding each 6": ["3d6!", "3d6ie6", "3d6ie"],
    "3d6, exploding each 5 or more": ["3d6ie5", "3d6ie>4"],
    "5d6, counting each 5 or more": ["5d6 5+", "5d6 t5", "5d6>=5", "5d6>4", "5d6≥5", "5d6 5 +"],
    "5d6, counting each 3 or less": ["5d6tl3", "5d6<4", "5d6<=3", "5d6≤3"],
    "5d6 (counting each 4 or more) + 2": ["5d6t4+2", "5d6 4+ +2"],
    "5d6 (counting each 4 or more) − 1": ["5d6t4-1", "5d6 4+ -1"],
    "5d6, exploding each 6, counting each 5 or more": ["5d6!>=5", "5d6! 5+", "5d6 5+ !"],
    "5d10, counting each 8 or more, taking 1 off for each 1": ["5d10t8f1", "5d10 f1 8+"],
    "4d12, counting each 7 or more, doubling each 12": ["4d12 7+ ds12"],
}


def rolled(text):
    return roll(read_roll(text), RandomDice(1))


@pytest.mark.parametrize(
    ("text", "reading"), [(text, reading) for reading in READINGS for text in READINGS[reading]]
)
def test_readings(text, reading):
    assert rolled(text).reading == reading


def test_a_comment_is_kept_as_typed_and_never_read_as_dice():
    result = rolled("d6 #  Tex’s +2d6 # SHOT ")
    assert (result.reading, result.comment) == ("1d6", "Tex’s +2d6 # SHOT")


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", None, "which dice"),
        ("# why", None, "which dice"),
        ("d6" + " " * 499, None, "500 characters"),
        ("20", 1, "no dice"),
        ("0d6", 1, "number of dice"),
        ("1d0", 3, "number of sides"),
        ("d1000001", 2, "1,000,000"),
        ("9999999d999999999", 1, "1,000"),
        ("d6+" + "9" * 490, 4, "1,000,000"),
        ("600d6+401d6", 7, "1,000 dice"),
        ("11x 100d6", 5, "1,000 dice"),
        ("1000x d6+1+1", 12, "added numbers"),
        ("0x d6", 1, "repeats"),
        ("2d", "end", "sides is missing"),
        ("5d6t", "end", "face is missing"),
        ("2d6 + 4+", "end", "dice or a number"),
        ("2d6--1", 5, "dice or a number"),
        ("2d6 3", 5, "needs a sign"),
        ("2d6 1d8", 5, "needs a sign"),
        ("2d6+1 2", 7, "needs a +"),
        ("5d6 4+2", 5, "target or part of a sum"),
        ("5d6 4+ d8", 5, "target or part of a sum"),
        ("1d20+5 t6", 8, "not to a total"),
        ("1d20+5>=15", 7, "not to a total"),
        ("4d6 d2", 5, "drop dice or add a die"),
        ("4d6r1", 4, "reroll once"),
        ("5d6!5", 4, "takes no number"),
        ("5d6!!", 5, "already"),
        ("5d6 t4 t5", 8, "already"),
        ("2d6kh3", 6, "1 to 2"),
        ("2d6dl2", 6, "number to drop"),
        ("d6dl1", 3, "only die"),
        ("4dFf1", 4, "Fudge"),
        ("5d6f1", 4, "need a target"),
        ("5d6t4f4", 6, "both"),
        ("5d6t4ds3", 6, "only a success"),
        ("3d6 + 2d6t4", 7, "successes"),
        ("1d1!", 4, "never end"),
        ("d6ie1", 3, "never end"),
        ("d6rr<7", 3, "never end"),
        ("d6rr<6!", 7, "never end"),
        ("2d6x3", 4, "repeat goes first"),
        ("2d6*2", 4, "add and subtract"),
        ("1.5d6", 2, "whole numbers"),
        ("2d6²", 4, "not dice notation"),
        ("2d6 Fire", 5, "comment"),
    ],
)
def test_refusals_name_the_place_and_the_cause(text, place, cause):
    with pytest.raises(UserError) as refusal:
        read_roll(text)
    message = refusal.value.message
    assert cause in message and len(message) < 250
    if place:
        assert message.startswith("At the end" if place == "end" else f"At character {place},")
    assert refusal.value.examples
    for example in refusal.value.examples:
        rolled(example)


@pytest.mark.parametrize("text", ["1000d1000000", "1000x d6+1", "d1", "d1ro1", "d2ro1!", "d6ie7"])
def test_rolls_at_the_edge_of_a_limit(text):
    assert rolled(text).throws


def test_the_documented_examples_are_read_or_refused_as_it_says():
    page = (Path(__file__).parents[2] / "docs/roll.md").read_text(encoding="utf-8")
    read, refused = (
        [text for cell in re.findall(r"(?m)^\| (`.*?) \|", half) for text in cell.split("`")[1::2]]
        for half in page.split("## What is refused")
    )
    assert read and refused
    for text in read:
        rolled(text)
    for text in refused:
        with pytest.raises(UserError):
            read_roll(text)


RULES = ["kh", "k2", "kl1", "dl1", "dh1", "d1", "ro1", "rr<3", "rr>1", "!", "ie2", "ie<2", "ie=3"]
RULES += ["t4", "tl2", ">3", "<=1", "=2", " 4+", "f1", "f=2", "ds6", "ds>=5", "+2", "-d4", "+3d6"]
PIECES = [*RULES, *"0126dfxkrt%+-<>=#!. ", "999", "²", "٣", "İ"]
plausible = st.builds(
    lambda dice, rules: dice + "".join(rules),
    st.sampled_from(["d1", "3d2", "4d6", "2x 3d10", "4dF", "2d%", "900d6"]),
    st.lists(st.sampled_from(RULES), max_size=4),
)


def outcome(text):
    try:
        return rolled(text)
    except UserError:
        return None


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join) | plausible)
def test_any_text_is_rolled_or_refused_with_examples_that_work(text):
    try:
        result = rolled(text)
    except UserError as refusal:
        assert refusal.examples and all(map(rolled, refusal.examples))
    else:
        assert sum(len(term.faces) for throw in result.throws for term in throw.terms) <= 1000


@given(plausible)
def test_case_and_spacing_do_not_matter(text):
    spaced = " ".join(re.findall(r"\d+|\S", text))
    assert outcome(text) == outcome(text.upper()) == outcome(f" {spaced}\t")


@settings(max_examples=200)
@given(plausible)
def test_the_canonical_text_means_the_same(text):
    if result := outcome(text):
        terms = "".join(f"{'+' if x.sign > 0 else '-'}{x.text}" for x in result.throws[0].terms)
        assert rolled(f"{len(result.throws)}x {terms}") == result
