import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.rules.track import DamageTrack, Loss
from tests.notation.ours import NOTATION, read_track, write_track

durable, frail = (kind.track for kind in NOTATION.tracks.kinds.values())

CUSTOM = DamageTrack(12, (Loss(5, "move", 2), Loss(8, "melee", 1), Loss(10, "armor", 1)))


@pytest.mark.parametrize(
    ("text", "track", "written"),
    [
        ("20", DamageTrack(20), "20"),
        ("20 boxes", DamageTrack(20), "20"),
        ("20 durable", durable(20), "20 durable"),
        ("Track: 20 (Durable)", durable(20), "20 durable"),
        ("20: 17 move-2, 19 move-2", durable(20), "20 durable"),
        ("frail 12", frail(12), "12 frail"),
        ("frail 4", DamageTrack(4), "4"),
        ("12: 5 move-2, 8 melee-1, 10 armour-1", CUSTOM, "12: 5 move-2, 8 melee-1, 10 armor-1"),
        ("12 10 AR −1; 5: Move -2 / 8 melee–1", CUSTOM, "12: 5 move-2, 8 melee-1, 10 armor-1"),
    ],
)
def test_a_track(text, track, written):
    assert read_track(text) == track
    assert write_track(track) == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("durable", "needs its number of boxes"),
        ("20 12", "one number of boxes"),
        ("201", "1 to 200"),
        ("-5", "not -5"),
        ("2.5", "“2.5”"),
        ("20 durabel", "“durabel”"),
        ("20 durable frail", "only one"),
        ("20 frail 5 move-1", "only one"),
        ("12: move-2", "“move-2”"),
        ("12: 5 move+2", r"“5 move\+2”"),
        ("12: 13 move-1", "1 to 12"),
        ("12: 5 move-0", "A loss goes"),
        ("12: 5 move-1, 5 move-2", "twice"),
    ],
)
def test_refusals_name_the_cause_and_give_examples_that_work(text, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        read_track(text)
    assert all(read_track(example) for example in refusal.value.examples)


@given(st.integers(1, 200), st.data())
def test_what_is_written_reads_back(boxes, data):
    places = st.tuples(st.integers(1, boxes), st.sampled_from(["move", "melee", "armor"]))
    amounts = data.draw(st.dictionaries(places, st.integers(1, 100), max_size=5))
    losses = tuple(Loss(*place, amount) for place, amount in sorted(amounts.items()))
    for track in (DamageTrack(boxes, losses), durable(boxes), frail(boxes)):
        assert read_track(write_track(track)) == track
