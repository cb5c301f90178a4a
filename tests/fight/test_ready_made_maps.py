from importlib.resources import files
from itertools import combinations, product

import pytest

from bot.fight.maps import ready_made
from bot.notation.map_text import write_map
from bot.rules.board import Square, distance
from bot.rules.paths import routes
from bot.rules.sight import Sight, sight

each_map = pytest.mark.parametrize("made", ready_made().values(), ids=list(ready_made()))


def zones(board):
    return [squares for zone in "abcd" if (squares := list(board.squares(zone)))]


def test_each_game_has_three_and_starts_with_a_small_one():
    maps = list(ready_made().values())
    assert [made.game for made in maps] == ["dinosaur-cowboys", "first-law"] * 3
    assert [made.name for made in maps[:2]] == ["Fern Gulch", "Relay Station"]
    assert [(made.board.width, made.board.height) for made in maps[:4]] == [(16, 12)] * 4
    assert all(len(made.about) < 70 for made in maps)
    assert {len(zones(made.board)) for made in maps} == {2, 4}


def test_every_file_is_offered_and_is_a_bare_map():
    folder = files("bot.fight.maps")
    texts = [file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith(".txt")]
    assert sorted(texts) == sorted(write_map(made.board) + "\n" for made in ready_made().values())


@each_map
def test_it_is_connected_with_room_to_start_and_cover_in_the_middle(made):
    board = made.board
    assert len({len(zone) for zone in zones(board)}) == 1
    assert len(zones(board)[0]) >= 8
    reached = {route.square for route in routes(board, zones(board)[0][:1])}
    assert reached == set(filter(board.can_stand, board.squares()))
    middle = Square(board.width // 2, board.height // 2)
    assert sum(distance(middle, square) <= 4 for square in board.squares("+")) >= 2


@each_map
def test_sides_start_hidden_and_meet_by_round_two(made):
    board = made.board
    for one, other in combinations(zones(board), 2):
        shots = [sight(board, *pair) for pair in product(one, other)]
        assert shots.count(Sight.CLEAR) <= len(shots) / 10
    a, b = zones(board)[:2]
    apart = next(route.cost for route in routes(board, a) if route.square in b) / 2
    move = 4 if board.width == 16 else 6
    assert apart - 1 <= 4 * move
    # Even at Move 4, two moves each bring them within short range.
    near_a, near_b = ([route.square for route in routes(board, zone, 16)] for zone in (a, b))
    pairs = product(near_a, near_b)
    assert any(distance(*pair) <= 6 and sight(board, *pair) != Sight.NONE for pair in pairs)


@each_map
def test_most_lines_of_sight_are_not_long(made):
    board = made.board
    pairs = list(combinations(filter(board.can_stand, board.squares()), 2))[::11]
    lines = [distance(*pair) for pair in pairs if sight(board, *pair) != Sight.NONE]
    assert sum(line <= 12 for line in lines) >= 0.85 * len(lines)
