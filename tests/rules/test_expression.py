import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from bot.errors import UserError
from bot.notation.rolls import read_roll
from bot.rules.dice import RandomDice
from bot.rules.expression import Face, Roll, Term, roll


class Loaded:
    def __init__(self, faces):
        self.left = list(faces)

    def roll(self, sides):
        assert 1 <= self.left[0] <= sides
        return self.left.pop(0)


def rolled(text, *faces):
    dice = Loaded(faces)
    result = roll(read_roll(text), dice)
    assert not dice.left
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        ("d20 - 1d4 - 2", [3, 4], -3),
        ("-d4+10", [3], 7),
        ("d%", [100], 100),
        ("4dF+1", [1, 2, 3, 3], 2),
        ("3dFkh2", [1, 2, 3], 1),
        ("4d6kh3", [2, 6, 2, 5], 13),
        ("2d20kl1", [17, 4], 4),
        ("4d6dl1", [1, 6, 3, 5], 14),
        ("4d6dh1", [1, 6, 3, 5], 9),
        ("2d6ro1", [1, 1, 4], 5),
        ("2d6rr1", [1, 1, 3, 4], 7),
        ("2d6ro2", [1, 2, 6], 7),
        ("2d6ro<3", [1, 5, 2, 6], 11),
        ("2d6!", [6, 6, 1, 3], 16),
        ("1d6ie5", [5, 6, 4], 15),
        ("1d6ro1!", [1, 6, 1, 2], 8),
        ("2d6!kh2", [6, 5, 1], 11),
        ("5d6t4", [1, 3, 4, 5, 6], 3),
        ("5d6>4", [1, 3, 4, 5, 6], 2),
        ("5d6tl3", [1, 3, 4, 5, 6], 2),
        ("5d6<3", [1, 3, 4, 5, 6], 1),
        ("5d6=5", [1, 3, 4, 5, 6], 1),
        ("4d10t8f2", [1, 2, 3, 8], -1),
        ("3d6tl2f5ds1", [1, 2, 6], 2),
        ("4d12t7ds12", [8, 6, 12, 3], 3),
        ("3d6kl2t4", [6, 5, 1], 1),
        ("2d6t4 - 2d8t5 + 1", [4, 4, 4, 5], 2),
        ("1+2*d6-7/2", [3], 4),
        ("(d4-4)/2", [1], -2),
        ("-d4/2", [3], -1),
        ("d6/2*2", [5], 4),
        ("2d6e5", [5, 6, 2], 13),
        ("2d6!!kh1", [6, 6, 1, 5], 13),
        ("1d6ro1!!ma8", [6, 1, 4], 8),
        ("3d6mi3t3", [1, 2, 6], 3),
        ("2d6+1 dis", [6, 1, 2, 3], 6),
    ],
)
def test_totals(text, faces, total):
    assert [throw.total for throw in rolled(text, *faces).throws] == [total]


def test_every_die_is_recorded_in_the_order_rolled():
    result = rolled("3d6 ro2 ! dl1 t5 ds6 f1 - 3 # ambush", 2, 6, 5, 1, 1)
    faces = (
        Face(2, dropped=True),
        Face(6, exploded=True, score=2),
        Face(5, score=1),
        Face(1, dropped=True),
        Face(1, score=-1),
    )
    assert result.throws[0].terms == (Term(1, "3d6ro2!dl1t5ds6f1", faces, 2), Term(-1, "3", (), 3))
    assert (result.counting, result.comment, result.throws[0].total) == (True, "ambush", -1)
    stored = TypeAdapter(Roll)
    assert stored.validate_json(stored.dump_json(result)) == result


def test_fudge_faces_run_from_minus_one_to_one():
    (term,) = rolled("3dF", 1, 2, 3).throws[0].terms
    assert term == Term(1, "3dF", (Face(-1), Face(0), Face(1)), 0, fudge=True)


@pytest.mark.parametrize(
    ("text", "faces", "why"),
    [("6/(d2-1)", [1], "came to 0"), ("d6*1000000*1000000*1000000", [1], "at most")],
)
def test_what_can_only_be_known_by_rolling_is_refused_then(text, faces, why):
    with pytest.raises(UserError, match=why):
        rolled(text, *faces)


def test_each_repeat_is_rolled_afresh():
    assert [throw.total for throw in rolled("3x d6+1", 1, 2, 3).throws] == [2, 3, 4]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("2d6 t6", ()),
        ("2d6 t7", ("No d6 can reach 7.",)),
        ("d6 t7 + d6 t7", ("No d6 can reach 7.",)),
        ("2d6 ie8", ("No d6 can reach 8.",)),
        ("2d6 < 1", ("No d6 can roll as low as 0.",)),
    ],
)
def test_a_face_that_no_die_has_is_noted(text, notes):
    assert rolled(text, 1, 2).notes == notes


@pytest.mark.parametrize(("text", "again"), [("2x d6!", 6), ("2x d6rr6", 6)])
def test_the_limit_counts_explosions_and_rerolls_across_repeats(text, again):
    rolled(text, *([again] * 499 + [1]) * 2)
    with pytest.raises(UserError, match="1,000 dice"):
        rolled(text, *([again] * 500 + [1]) * 2)


@given(
    count=st.integers(2, 8),
    sides=st.integers(4, 12),
    reroll=st.sampled_from(["", "ro1", "rr1"]),
    explode=st.sampled_from(["", "!"]),
    keep=st.sampled_from(["", "kh2", "kl2", "dh1", "dl1"]),
    target=st.sampled_from(["", "t3", "tl3", "t3f1", "t3ds4"]),
    bonus=st.integers(-9, 9),
    seed=st.integers(0, 999),
)
def test_totals_agree_with_rolling_by_hand(
    count, sides, reroll, explode, keep, target, bonus, seed
):
    dice, table, owed = RandomDice(seed), [], count
    while owed:
        face = dice.roll(sides)
        if reroll == "ro1" and face == 1:
            face = dice.roll(sides)
        if reroll == "rr1" and face == 1:
            continue
        table.append(face)
        if not (explode and face == sides):
            owed -= 1
    table.sort()
    table = {"": table, "kh2": table[-2:], "kl2": table[:2], "dh1": table[:-1], "dl1": table[1:]}[
        keep
    ]
    worth = {
        "": lambda face: face,
        "t3": lambda face: face >= 3,
        "tl3": lambda face: face <= 3,
        "t3f1": lambda face: (face >= 3) - (face == 1),
        "t3ds4": lambda face: (face >= 3) + (face >= 4),
    }[target]

    text = f"{count}d{sides}{target}{keep}{explode}{reroll}{bonus:+}"
    assert roll(read_roll(text), RandomDice(seed)).throws[0].total == sum(map(worth, table)) + bonus
