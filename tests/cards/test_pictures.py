import zlib
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from bot.cards.pictures import DieFace, TrackMarks, attack_strip, odds_chart
from bot.fight.games import GAMES
from bot.rules.track import DamageTrack, Loss

MARKS = ("plain", "miss", "hit", "critical", "save")
THEMES = ("#ffffff", "#f2f3f5", "#2b2d31")
HIT = DieFace(12, 8, "hit")
KINDS = GAMES["dinosaur-cowboys"].notation.tracks.kinds
durable, frail = KINDS["durable"].track, KINDS["frail"].track


def opened(png):
    Image.open(BytesIO(png)).verify()
    # Pillow stops at the last row, but a browser may check the stream to its end.
    start = png.index(b"IDAT")
    zlib.decompress(png[start + 4 : start + 4 + int.from_bytes(png[start - 4 : start])])
    image = Image.open(BytesIO(png))
    assert (image.format, image.mode) == ("PNG", "P") and image.width in (600, 800)
    return image.convert("RGBA")


def on_a_grey_phone(png, theme):
    image = opened(png)
    shown = Image.alpha_composite(Image.new("RGBA", image.size, theme), image).convert("L")
    return shown.resize((300, round(image.height * 300 / image.width)))


def clearly_different_pixels(one, other, theme):
    difference = ImageChops.difference(on_a_grey_phone(one, theme), on_a_grey_phone(other, theme))
    return sum(difference.histogram()[40:])


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("sides", [6, 12])
def test_every_mark_differs_without_colour(theme, sides):
    faces = [DieFace(sides, 1, mark) for mark in MARKS]
    faces += [DieFace(sides, 1, mark, one=True) for mark in ("miss", "hit")]
    for one, other in combinations(faces, 2):
        pictures = attack_strip([[one]], None), attack_strip([[other]], None)
        assert clearly_different_pixels(*pictures, theme) > 25, (one, other)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("losses", [(), (Loss(1, "move", 2),)])
def test_old_new_and_free_boxes_differ_without_colour(theme, losses):
    track = DamageTrack(1, losses)
    pictures = [attack_strip([], TrackMarks(track, *marks)) for marks in ((1, 1), (0, 1), (0, 0))]
    for one, other in combinations(pictures, 2):
        assert clearly_different_pixels(one, other, theme) > 15


def test_the_usual_dice_have_shapes_of_their_own_and_others_are_square():
    def drawn(sides):
        return attack_strip([[DieFace(sides, 4, "plain")]], None)

    assert len(set(map(drawn, (4, 6, 8, 10, 12, 20)))) == 6 and drawn(7) == drawn(6)


@pytest.mark.parametrize("count", [1, 12, 20, 100])
def test_a_reroll_and_an_added_die_show_at_the_end_of_any_pool(count):
    lasts = [HIT, replace(HIT, was=1), replace(HIT, was=2), replace(HIT, added=True)]
    lasts.append(replace(HIT, was=10, added=True))
    assert len({attack_strip([[HIT] * count + [last]], None) for last in lasts}) == len(lasts)


def test_every_face_shows_its_number():
    assert len({attack_strip([[DieFace(12, n, "plain")]], None) for n in range(1, 13)}) == 12


def test_drawing_one_picture_leaves_the_next_unchanged():
    before = attack_strip([[DieFace(12, 1, "miss")]], None), odds_chart([(0, 1)], None)
    attack_strip([[DieFace(12, 1, "miss", one=True)]], None)
    odds_chart([(0, 0.5), (3, 0.5)], 3)
    assert before == (attack_strip([[DieFace(12, 1, "miss")]], None), odds_chart([(0, 1)], None))


@pytest.mark.parametrize(
    ("pools", "track", "tallest"),
    [
        ([1], None, 90),
        ([4, 3], None, 90),
        ([4], frail(20), 180),
        ([12], durable(40), 150),
        ([100], None, 200),
        ([100, 100], None, 290),
        ([100], frail(200), 380),
    ],
)
def test_the_strip_stays_low_and_small(pools, track, tallest):
    png = attack_strip([[HIT] * count for count in pools], track and TrackMarks(track, 4, 9))
    assert opened(png).height <= tallest
    assert len(png) < 50_000


@pytest.mark.parametrize("count", [1, 9, 10, 11, 12, 26, 27, 48, 49, 100])
def test_the_last_die_is_drawn(count):
    pool = [HIT] * (count - 1)
    assert attack_strip([[*pool, HIT]], None) != attack_strip(
        [[*pool, DieFace(12, 9, "hit")]], None
    )


@pytest.mark.parametrize("boxes", [1, 19, 20, 40, 41, 99, 101, 151, 200])
def test_the_last_box_is_drawn(boxes):
    track = DamageTrack(boxes)
    full, nearly = (attack_strip([], TrackMarks(track, 0, n)) for n in (boxes, boxes - 1))
    assert full != nearly


@pytest.mark.parametrize(("boxes", "box"), [(20, 5), (20, 19), (40, 39), (200, 5), (200, 151)])
def test_a_loss_just_reached_is_named_however_crowded_the_track(boxes, box):
    usual = frail(boxes)
    worse = tuple(Loss(box, x.stat, 2) if x.box == box else x for x in usual.losses)
    one, other = (TrackMarks(track, box - 1, box) for track in (usual, DamageTrack(boxes, worse)))
    assert attack_strip([], one) != attack_strip([], other)


@st.composite
def tracks(draw):
    boxes = draw(st.integers(1, 200))
    stats = st.sampled_from(["move", "melee", "armor"])
    loss = st.builds(Loss, st.integers(1, boxes), stats, st.integers(1, 999))
    track = DamageTrack(boxes, tuple(draw(st.lists(loss, max_size=30))))
    before = draw(st.integers(0, boxes))
    return TrackMarks(track, before, draw(st.integers(before, boxes + 5)))


faces = st.builds(
    DieFace, st.sampled_from([6, 12, 20]), st.integers(1, 20), st.sampled_from(MARKS), st.booleans()
)


@settings(max_examples=60)
@given(st.lists(st.lists(faces, max_size=100), max_size=2), st.none() | tracks())
def test_any_attack_is_a_valid_png(pools, track):
    assert opened(attack_strip(pools, track)).height <= 560


@pytest.mark.parametrize(
    "chances",
    [
        [],
        [(0, 1.0)],
        [(0, 0.0), (1, 0.0)],
        [(0, 0.25), (1001, 0.5), (1002, 0.25)],
        [(0, 0.2), *((9_999 + n, 0.004) for n in range(200))],
        [(3 * n, 0.005) for n in range(200)],
        [(n, 0.5 ** (n + 1)) for n in range(200)],
    ],
)
@pytest.mark.parametrize("downs_from", [None, 0, 1002, 99_999])
def test_any_odds_are_a_valid_png(chances, downs_from):
    assert opened(odds_chart(chances, downs_from)).height == 320


def test_bars_that_down_the_target_are_lighter_from_the_threshold_on():
    def bars(downs_from):
        image = opened(odds_chart([(1, 1 / 3), (2, 1 / 3), (3, 1 / 3)], downs_from)).convert("L")
        return [image.getpixel((x, 200)) > 160 for x in (290, 400, 510)]

    assert bars(None) == bars(4) == [False, False, False]
    assert bars(2) == [False, True, True]


@pytest.mark.parametrize("name", ["龙", "Żółw", "تنين", "Tex 🤠", "W" * 60])
def test_a_name_that_cannot_be_drawn_gives_way_to_plain_words(name):
    chances = [(0, 0.5), (3, 0.5)]
    assert odds_chart(chances, 3, name) == odds_chart(chances, 3) != odds_chart(chances, 3, "Tex")


@pytest.mark.parametrize("count", [1, 9, 11, 20, 40, 90, 200])
def test_every_mark_can_be_drawn_at_every_size(count):
    for sides in (6, 12):
        for mark in ("plain", "miss", "hit", "critical", "save"):
            assert opened(attack_strip([[DieFace(sides, 1, mark, True)] * count], None)).getbbox()
