from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.cards.map_plan import Goal, MapPlan, Shot, Token, Trail, Window
from bot.cards.pictures import map_picture
from bot.cards.pictures._map_colours import FRONTIER, STATION, TERRAIN_COLOURS
from bot.rules.board import KINDS, Board, Square

SIZE, MARGIN = 40, 25
FIELD = Board(("." * 16,) * 12)
PLAN = MapPlan(board=FIELD, theme="frontier", window=Window(0, 0, 16, 12))
HERE, NEXT = Square(5, 6), Square(6, 6)
TEX = Token(at=HERE, label="Tx", side=0, health=1)


def drawn(**changes):
    image = Image.open(BytesIO(map_picture(replace(PLAN, **changes))))
    assert (image.format, image.mode) == ("PNG", "P")
    return image.convert("RGB")


def box(square):
    left, top = MARGIN + square.x * SIZE, MARGIN + square.y * SIZE
    return left, top, left + SIZE, top + SIZE


def all_differ(images):
    return len({image.tobytes() for image in images}) == len(images)


@pytest.mark.parametrize("theme", [FRONTIER, STATION])
def test_a_theme_fits_its_palette(theme):
    assert theme.colours.index(theme.frame) == 4 * TERRAIN_COLOURS
    assert len(theme.colours) <= 256


@pytest.mark.parametrize("theme", ["frontier", "station"])
def test_the_kinds_of_terrain_differ_without_colour(theme):
    squares = [
        drawn(theme=theme, board=FIELD.painted([HERE], kind)).crop(box(HERE)).convert("L")
        for kind in KINDS.values()
    ]
    for one, other in combinations(squares, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 15


def test_an_unknown_theme_is_the_frontier():
    assert drawn(theme="moon") == drawn() != drawn(theme="station")


def test_zones_are_open_ground_unless_asked_for():
    board = FIELD.painted([HERE], "a")
    assert drawn(board=board) == drawn() != drawn(board=board, zones=True)


def test_all_that_a_token_says_can_be_seen():
    changes = [{"side": side} for side in range(8)]
    changes += [{"health": health} for health in (None, 0, 0.01, 0.5, 0.99)]
    changes += [{"label": "D#1"}, {"empty": True}, {"up": True}, {"down": True}]
    assert all_differ([drawn(tokens=[replace(TEX, **change)]) for change in changes])
    assert drawn(tokens=[replace(TEX, side=8)]) == drawn(tokens=[TEX])


def test_the_fallen_lie_under_the_standing_and_goals_still_show():
    fallen = Token(at=HERE, label="Bo", side=1, down=True)
    assert drawn(tokens=[TEX, fallen]) == drawn(tokens=[fallen, TEX]) != drawn(tokens=[TEX])
    goals = [], [Goal(at=HERE)], [Goal(at=HERE, side=1)], [Goal(at=HERE, done=True)]
    assert all_differ([drawn(tokens=[TEX], goals=some) for some in goals])


def test_shots_and_steps_show_between_neighbours():
    tokens = [TEX, replace(TEX, at=NEXT, side=1)]
    shots = [], [Shot(HERE, NEXT, 0, True)], [Shot(HERE, NEXT, 0, False)]
    assert all_differ([drawn(tokens=tokens, shots=some) for some in shots])
    assert drawn(tokens=[TEX], trails=[Trail([NEXT, HERE], 0)]) != drawn(tokens=[TEX])
    assert drawn(trails=[Trail([HERE], 0)], shots=[Shot(HERE, HERE, 0, False)]).size == (690, 530)


def test_reach_and_sight_change_just_their_squares():
    plain, seen = drawn(), set(FIELD.squares()) - {HERE}
    marked = [drawn(reach={HERE: False}), drawn(reach={HERE: True}), drawn(seen=seen)]
    assert all_differ(marked)
    for image in marked:
        assert ImageChops.difference(image, plain).getbbox() == box(HERE)


def test_a_window_has_true_coordinates_and_leaves_out_the_rest():
    board, window = Board(("." * 60,) * 48), Window(44, 36, 16, 12)
    corner = drawn(board=board, window=window)
    far = {"tokens": [TEX], "goals": [Goal(at=HERE)], "trails": [Trail([NEXT, HERE], 0)]}
    assert drawn(board=board, window=window, **far) == corner
    # Only the bottom edge is compared: there both boards end, so only the names can differ.
    names = (MARGIN, 510, 690 - MARGIN, 529)
    assert corner.crop(names) != drawn().crop(names)
    assert drawn(board=board).crop(names) != drawn().crop(names)
    assert drawn(board=board, window=Window(0, 0, 60, 48)).width > 60 * 24


def test_threads_draw_the_same_small_file():
    board = Board(tuple((".~+#_.." * 4)[y % 7 :][:16] for y in range(12)))
    plans = [replace(PLAN, board=board, tokens=[replace(TEX, side=n)]) for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(map_picture, plans))
    assert pictures == [map_picture(plan) for plan in plans]
    assert max(map(len, pictures)) < 120_000
