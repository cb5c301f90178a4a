import pytest

from bot.errors import AmbiguousName, UserError
from bot.notation.names import pick, read_name

CAST = [
    *("Black Bart", "Rippers 1", "Rippers 2", "Rippers 12", "Raptor (Red)", "Raptor (Blue)"),
    *("Old T-Rex", "Doc O'Malley", "Señor Żółw", "Spitter 1"),
]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("bart", "Black Bart"),
        ("bl bart", "Black Bart"),
        ("ripper 2", "Rippers 2"),
        ("rip1", "Rippers 1"),
        ("ripper #12", "Rippers 12"),
        ("spitters 1", "Spitter 1"),
        ("raptor red", "Raptor (Red)"),
        ("red raptor", "Raptor (Red)"),
        ("raptor r", "Raptor (Red)"),
        ("rex", "Old T-Rex"),
        ("o’malley", "Doc O'Malley"),
        ("zolw", "Señor Żółw"),
    ],
)
def test_a_name_is_found_by_its_words(typed, name):
    assert pick(typed, CAST, "combatant") == name


@pytest.mark.parametrize("typed", ["art", "ripper 3", "2", "raptor green", "bart bart", "()", ""])
def test_what_fits_nobody_is_refused(typed):
    with pytest.raises(UserError, match="There is no combatant"):
        pick(typed, CAST, "combatant")


def test_a_beginning_wins_over_a_later_word():
    assert pick("bart", ["Black Bart", "Bartender"], "combatant") == "Bartender"


def test_several_that_fit_are_the_candidates():
    with pytest.raises(AmbiguousName) as refusal:
        pick("bart", ["Black Bart", "Tex", "Old Bart"], "combatant")
    assert (refusal.value.typed, refusal.value.candidates) == ("bart", ["Black Bart", "Old Bart"])


@pytest.mark.parametrize(
    "name", ["\u2060", "\u3164", "\uffa0", "\u115f", "\u2800 \u00ad", "\U000e0041", "\ufe00\u180e"]
)
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(UserError, match="needs a letter"):
        read_name(name)


@pytest.mark.parametrize("name", ["👩‍🌾", "한", "कि", "?", "\U0001fae8"])
def test_any_name_that_can_be_seen_is_kept(name):
    assert read_name(name) == name
