import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from bot.cards.channel.rolls import roll_card
from bot.errors import UserError
from bot.fight.events import Rolled
from bot.notation.rolls import TwoReadings, read_roll
from bot.rules.dice import RandomDice
from bot.rules.expression import Roll, roll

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
    "(2d6 + 1) × 2": ["(2d6+1)*2", "( 2d6 + 1 ) * 2", "（２ｄ６＋１）＊２"],
    "1d6 ÷ 2": ["1d6/2", "d6÷2", "d6//2"],
    "2d6 + 1": ["2d6--1"],
    "3d6, exploding each 6 once": ["3d6e6", "3d6e", "3d6 E"],
    "3d6, exploding each 5 or more once": ["3d6 e5", "3d6e>4"],
    "3d6, exploding each 6 onto its own die": ["3d6!!", "3d6!! # boom"],
    "3d6, exploding each 5 or more onto its own die": ["3d6ie5!!"],
    "4d6, each at least 2": ["4d6mi2", "4d6min2", "4d6 MIN 2"],
    "4d6, each at most 5": ["4d6ma5", "4d6max5"],
    "4d6, dropping the highest 1": ["4d6-H", "4d6 - h"],
    "4d6 (dropping the lowest 1) + 2": ["4d6-L+2", "4d6−l + 2"],
    "2d20, keeping the highest 1": ["d20 adv", "1d20adv", "d20 Advantage"],
    "2d20 (keeping the lowest 1) + 3": ["d20+3 dis", "d20 dis + 3", "d20+3 disadvantage"],
    "the better of two of (2d6)": ["2d6 adv", "(2d6) adv"],
    "the worse of two of (10 − 1d6)": ["10-d6 dis"],
    "6 rolls of 4d6, keeping the highest 3": ["6 4d6k3"],
    "6d6": ["6 d6"],
    "1d8 [Fire] + 1d6 [cold; #2]": ["1d8[Fire]+1d6 [ cold; #2 ]"],
    "2d6": [
        "2d6 ! falling rocks",
        "2d6 !fire",
        "2d6 ! ok",
        "2d6 ! advantage",
        "2d6 ! 2 rocks",
        "2d6 ! 落石",
        "2d6;",
    ],
    "3d6, exploding each 6, keeping the highest 2": ["3d6 ! kh2", "3d6 ! k2 ! red"],
    "1d20 + 5, needing a total of 15 or more": ["d20+5>=15", "d20+5 > 14"],
}


STORED = TypeAdapter(Roll)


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
        ("2d6 3", 5, "needs a sign"),
        ("2d6 1d8", 5, "needs a sign"),
        ("2d6+1 2", 7, "needs a +"),
        ("1d20+5 t6", 8, "not to a total"),
        ("5d6!e", 5, "already"),
        ("(" * 11 + "d6" + ")" * 11, 11, "10 deep"),
        ("(" * 240 + "d6" + ")" * 240, 11, "10 deep"),
        ("501d6 adv", 1, "1,000 dice"),
        ("600d6; 401d6", 8, "1,000 dice"),
        ("d6/0", 4, "divided by 0"),
        ("(2d6", "end", "not closed"),
        ("2d6)", 4, "never opened"),
        ("2d6[fire", 4, "label"),
        ("d6+(3 adv)", 7, "after dice"),
        ("4d6mi5ma2", 4, "above the ceiling"),
        ("d6;" * 21, None, "20 different rolls"),
        ("d6; 5", 5, "no dice"),
        ("d1!!", 3, "never end"),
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


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("4d6r1+2d8r1", ["4d6ro1+2d8ro1", "4d6rr1+2d8rr1"]),
        ("2d6r1[Hammer] ! after 1", ["2d6ro1[Hammer] ! after 1", "2d6rr1[Hammer] ! after 1"]),
        ("5+d20+d4 dis", ["5+d20 dis +d4", "(5+d20+d4) dis"]),
        ("4d6r2", ["4d6ro2", "4d6rr2", "4d6ro<=2"]),
        ("4d6 r<3 # Str", ["4d6ro<3 # Str", "4d6rr<3 # Str"]),
        ("5d6 4+2", ["5d6 t4 + 2", "5d6+4+2"]),
        ("4d6 d2", ["4d6dl2", "4d6+d2"]),
        ("5d6!5", ["5d6ie=5", "5d6ie5"]),
        ("5d6!!>4", ["5d6!! >4", "5d6ie>4!!"]),
        ("2d6! Rocks", ["2d6! # Rocks", "2d6 # Rocks"]),
        ("2d6 × 3", ["2d6*3", "3x 2d6"]),
        ("3(2d6)", ["3*(2d6)", "3x (2d6)"]),
        ("d20+d4+1 adv", ["d20 adv +d4+1", "(d20+d4+1) adv"]),
    ],
)
def test_what_has_two_readings_gives_each(text, readings):
    with pytest.raises(TwoReadings) as unclear:
        read_roll(text)
    assert list(unclear.value.readings.values()) == readings


@pytest.mark.parametrize(
    ("text", "name", "nearest"),
    [
        ("3d6!p", "penetrating", "3d6!"),
        ("4d6ra6", "reroll-and-add", "4d6e=6"),
        ("4d6pl1", "drop dice", "4d6dl1"),
        ("4d6 ir2", "reroll", "4d6rr<=2"),
        ("4d6ro", "names no face", "4d6ro1"),
        ("d20cs>18+1", "criticals", "d20+1"),
        ("4d6sd", "sorting", "4d6"),
        ("!r d20", "command", "d20"),
        ("(Attack) 1d20+5", "label before", "1d20+5 # Attack"),
        ("4wod8", "shortcut", "4d10 t8 f1"),
        ("{d20,d20}kh1+5", "set of rolls", "(d20) adv+5"),
        ("{4d6,3d8}kh1", "set of rolls", "4d6; 3d8"),
        ("4d6s[spells]", "sorting", "4d6[spells]"),
        ("sw8+2", "shortcut", "d8!!+2; d6!!+2"),
        ("4d6 drop lowest", "in words", "4d6dl"),
        ("d20+2 with advantage", "in words", "d20+2 advantage"),
        ("d20+2 DC 15", "in words", "(d20+2)>=15"),
        ("1d8 slashing + 1d6 Fire", "not dice notation", "1d8[slashing] + 1d6[Fire]"),
        ("3d6 ! t4 shooting", "not dice notation", "3d6 ! t4 # shooting"),
        ("d20 to hit", "not dice notation", "d20 # to hit"),
        ("floor(1d6/2)", "function", "(1d6/2)"),
        ("d6*1.5", "decimal", "d6*3/2"),
        ("2w6", "German", "2d6"),
        ("d20 Stealth check", "comment goes after #", "d20 # Stealth check"),
        ("p 2d6", "private", "/roll dice:2d6 hidden:True"),
    ],
)
def test_another_bots_notation_is_named_with_the_nearest_of_ours(text, name, nearest):
    with pytest.raises(UserError, match=name) as refusal:
        read_roll(text)
    assert refusal.value.examples == (nearest,)


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("+d20", ["d20 adv"]),
        ("-d20+5", ["d20 dis+5"]),
        ("3d6!>4", ["3d6ie>4", "(3d6!)>4"]),
        ("2d6>=7", ["(2d6)>=7"]),
        ("5+d20>=15 # Stealth", ["(5+d20)>=15 # Stealth"]),
        ("d66", ["d6*10+d6"]),
        ("2*d66+1", ["2*(d6*10+d6)+1"]),
        ("10d6 e5 k8 +4", ["10d6 ie5 k8 +4"]),
        ("4d6k>3", ["4d6>3"]),
        ("2 d20+3", ["2x d20+3"]),
        ("3 +d20", ["3x d20 adv"]),
        ("2d6+3*2", ["(2d6+3)*2"]),
        ("2d20+5 adv", ["d20+5 adv"]),
        ("3d6 ! max 5", ["3d6 # max 5"]),
        ("d20 ! T1", ["d20 # T1"]),
        ("2×d6", ["2*(d6)"]),
    ],
)
def test_what_other_bots_read_differently_says_how_to_get_their_reading(text, others):
    result = rolled(text)
    assert [roll for _, roll in result.hints] == others
    assert all(rolled(other).reading != result.reading for other in others)


@pytest.mark.parametrize(
    "text",
    [
        "d20",
        "d4+d20",
        "-1d20",
        "5d6 t4",
        "d20>=15",
        "3d6! t5",
        "d100",
        "3d6e1",
        "-d20 adv",
        "d20+5>=15",
        "2d6ro<3",
        "d8[a e] # e",
        "d6*10+d6",
    ],
)
def test_what_all_bots_read_alike_has_no_hint(text):
    assert not rolled(text).hints


def test_several_rolls_each_have_their_own_remark():
    first = rolled("d20+3 ! To hit; 2x 2d6 ! damage")
    assert [(r.comment, len(r.throws)) for r in (first, *first.more)] == [
        ("To hit", 1),
        ("damage", 2),
    ]


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("d20 # a; 2d6", ["a", ""]),
        ("d20 # hit；3x (D6+1) # harm; 4dF ! luck", ["hit", "harm", "luck"]),
        ("d20 # hit; 2 dogs; don't miss; d% # where", ["hit; 2 dogs; don't miss", "where"]),
        ("d20; # hit", ["hit"]),
    ],
)
def test_a_comment_ends_at_a_semicolon_that_dice_follow(text, comments):
    first = rolled(text)
    assert [roll.comment for roll in (first, *first.more)] == comments


def test_a_roll_after_a_comment_has_its_hints_and_refusals():
    assert rolled("d20 # a; d66").hints[0][1] == "d20 # a; d6*10+d6"
    with pytest.raises(UserError, match="character 13"):
        rolled("d20 # a; 4d6r1")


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
RULES += ["e", "e5", "mi2", "ma5", "-L", "-H"]
PIECES = [*RULES, *"0126dfxkrtpsu%+-<>=#!.,;*/()[]{} ", "999", "²", "٣", "İ", "!!", " adv", "dis"]
PIECES += ["d20", "4d6", "3d2", "[fire]", " ! rocks", "cs", "cod", "floor", "*1000000", "/d1"]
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


def must_be_rolled_or_refused(text):
    try:
        result = rolled(text)
    except UserError as refusal:
        assert refusal.examples, text
        assert all(rolled(one) for one in refusal.examples if not one.startswith("/roll")), text
        return False
    throws = [throw for one in (result, *result.more) for throw in one.throws]
    assert sum(len(pool.faces) for throw in throws for pool in throw.pools()) <= 1000
    assert STORED.validate_json(STORED.dump_json(result)) == result
    embed = roll_card(Rolled(roll=result), 1, attach=True).embed()
    assert len(embed["title"]) <= 256 and len(embed["description"]) <= 4096
    return True


@settings(max_examples=200)
@given(st.text() | plausible)
def test_any_text_is_rolled_or_refused_with_examples_that_work(text):
    must_be_rolled_or_refused(text)


def test_seeded_scraps_of_notation_give_only_results_and_refusals():
    chance = random.Random(14)
    texts = (
        chance.choice(["", "(", "4d6", "d20"])
        + "".join(chance.choices(PIECES, k=chance.randint(0, 7)))
        for _ in range(2_500)
    )
    assert 200 < sum(map(must_be_rolled_or_refused, texts)) < 2_300


@given(plausible)
def test_case_and_spacing_do_not_matter(text):
    spaced = " ".join(re.findall(r"\d+|\S", text))
    spaced = re.sub("m ([ia])", r"m\1", spaced).replace("! !", "!!")
    spaced = re.sub("!! (?=[<>=])", "!!", spaced)
    results = [outcome(one) for one in (text, text.upper(), f" {spaced}\t")]
    assert len({result and (result.reading, result.throws) for result in results}) == 1


@settings(max_examples=200)
@given(plausible)
def test_the_canonical_text_means_the_same(text):
    if result := outcome(text):
        terms = "".join(f"{'+' if x.sign > 0 else '-'}{x.text}" for x in result.throws[0].terms)
        assert rolled(f"{len(result.throws)}x {terms}").throws == result.throws
