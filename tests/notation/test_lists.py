import pytest

from bot.errors import UserError
from bot.notation.lists import read_dice, read_names


@pytest.mark.parametrize(
    "text", ["8 6 12 3", "8, 6, 12, 3", "[8] 6;12/3", "(8,6,12,3)", "８\n6 12 3"]
)
def test_table_dice(text):
    assert read_dice(text, 12) == (8, 6, 12, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "no dice"),
        ("1 7", "1 to 6, not 7"),
        ("0", "1 to 6"),
        ("−1", "not -1"),
        ("1-2", "“1-2”"),
        ("3d6", "“3d6”"),
        ("²", "“²”"),
        ("1 " * 101, "101 dice"),
    ],
)
def test_bad_table_dice(text, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        read_dice(text, 6)
    assert all(read_dice(example, 6) for example in refusal.value.examples)


def test_a_list_of_names():
    expected = [("Tex", None), ("Annie Oakley", None), ("Rippers", 4)]
    assert read_names("Tex, Annie Oakley, Rippers x4") == expected
    assert read_names(",Tex;; Annie\u00a0 Oakley\r\nRippers x4,") == expected


@pytest.mark.parametrize(
    "text", ["4x Rippers", "4 x Rippers", "Rippers ×4", "Rippers×4", "Rippers (x4)", "Rippers X4"]
)
def test_a_count(text):
    assert read_names(text) == [("Rippers", 4)]


@pytest.mark.parametrize("name", ["T-Rex 2", "Rex4", "Rex 4", "X4 Droid", "Weapon X 2", "4x4"])
def test_a_number_in_a_name_is_no_count(name):
    assert read_names(name) == [(name, None)]


def test_quotes_keep_a_count_in_the_name():
    assert read_names('"Droid X4", “Droid X4” x2') == [("Droid X4", None), ("Droid X4", 2)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",", "no names"),
        ("Rippers, x4", "no name"),
        ("Rippers x4 Bandits x2", "what is counted"),
        ("Rippers x0", "1 to 100"),
        ("Rippers x100, Tex", "101 combatants"),
    ],
)
def test_bad_names(text, cause):
    with pytest.raises(UserError, match=cause):
        read_names(text)
