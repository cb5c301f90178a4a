"""Whatever is typed gives a value or a refusal, and soon."""

import cProfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.notation.lists import read_dice, read_names
from tests.notation.ours import has_stats, read_posse, read_stats, read_track, read_weapons

READERS = [read_weapons, read_stats, read_track, read_names, read_posse, lambda t: read_dice(t, 12)]
PIECES = [
    *'  ,;:-+()\n#.x×X"ad1٣²İ',
    *("Tex ", "3A", " 2D", "2x1", "A2", "AR ", "HP", "T", "melee", "auto", "ai", " x4", "1,000"),
    *("mount ", "track ", "program", "side ", "weapons:", "frail", "5 move-2", " and "),
]


def read_every_way(text):
    looks_like_stats = has_stats(text)
    for read in READERS:
        with suppress(UserError):
            read(text)
            assert looks_like_stats or read is not read_weapons


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_value_or_a_refusal(text):
    read_every_way(text)


@pytest.mark.parametrize("piece", ["9", "3A", "A2 ", "1 A ", "a,", "3A\n", ' "', "(", "+1", "a: "])
@pytest.mark.parametrize("layout", ["{}A", "Tex; mount {}!"])
def test_the_work_grows_no_faster_than_the_text(piece, layout):
    def calls(length):
        with cProfile.Profile() as profile:
            read_every_way(layout.format(piece * (length // len(piece))))
        return sum(entry.callcount for entry in profile.getstats())

    read_every_way("Tex AR6; Colt 3A")  # builds the grammars
    # Twice the text is twice the calls, where reading it again from each word would be four times.
    assert calls(1_500) * 2.5 > calls(3_000)
