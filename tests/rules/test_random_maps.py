from itertools import product

import networkx as nx
import pytest

from bot.notation.map_text import read_map, write_map
from bot.rules.paths import routes
from bot.rules.random_maps import blank_board, random_board
from bot.rules.sight import Sight, sight

SIZES = [
    (8, 8),
    (9, 9),
    (8, 48),
    (60, 8),
    (16, 12),
    (17, 13),
    (23, 11),
    (24, 8),
    (24, 18),
    (60, 48),
]


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_a_random_board_is_connected_and_fair(width, height):
    for seed in range(-1, 2 + 2000 // (width * height)):
        board = random_board(width, height, seed)
        text, area = write_map(board), width * height
        assert (board.width, board.height) == (width, height)
        assert read_map(text) == board
        assert text[::-1].translate(str.maketrans("ab", "ba")) == text
        zone = list(board.squares("a"))
        assert len(zone) >= max(6, area // 60)
        assert all(square.x < width / 3 for square in zone)
        assert text.count("#") >= area * (0.18 if width >= 24 else 0.1)
        assert "+" in text and "~" in text
        assert len(list(routes(board, zone[:1]))) == area - text.count("#") - text.count("_")


@pytest.mark.parametrize(("width", "height"), [(8, 8), (16, 12), (24, 18)])
def test_zones_have_lanes_and_few_clear_shots_between_them(width, height):
    for seed in range(8):
        board = random_board(width, height, seed)
        shots = [sight(board, *pair) for pair in product(board.squares("a"), board.squares("b"))]
        assert shots.count(Sight.CLEAR) <= len(shots) / 10
        graph = nx.grid_2d_graph(width, height)
        graph.remove_nodes_from(board.squares("#_"))
        graph.add_edges_from((zone, square) for zone in "ab" for square in board.squares(zone))
        assert nx.node_connectivity(graph, "a", "b") >= 2


def test_terrain_comes_in_clumps():
    boards = [random_board(24, 18, seed) for seed in range(20)]
    assert len(set(boards)) == 20
    assert sum("_" in write_map(board) for board in boards) > 10
    for kind in "#+~_":
        joined = [
            kind in (board[x - 1, y], board[x + 1, y], board[x, y - 1], board[x, y + 1])
            for board in boards
            for x, y in board.squares(kind)
        ]
        assert sum(joined) > 0.8 * len(joined)


def test_a_seed_always_gives_the_same_board():
    assert random_board(12, 10, 7).rows == (
        "......+.~~~.",
        ".....+++~~..",
        "aa..###+~...",
        "aa.####+....",
        "aa.##..+#.bb",
        "aa.#+..##.bb",
        "....+####.bb",
        "...~+###..bb",
        "..~~+++.....",
        ".~~~.+......",
    )


def test_a_blank_board_is_all_open():
    assert blank_board(9, 8).rows == (".........",) * 8
