"""Sight and cover against shapely, and paths and contact against networkx."""

from itertools import pairwise, product
from math import ceil, sqrt
from random import Random

import networkx as nx
import pytest
import shapely

from bot.rules.board import Board, Square, column_name, distance
from bot.rules.paths import routes
from bot.rules.sight import Sight, sight

CLEAR, COVER, NONE = Sight.CLEAR, Sight.COVER, Sight.NONE
SEEDS = range(25)


def scattered(seed, kinds="........~~++##_", width=9, height=7):
    """A board, the squares on it that can be stood on, and more chance."""
    chance = Random(seed)
    board = Board(tuple("".join(chance.choices(kinds, k=width)) for _ in range(height)))
    return board, [square for square in board.squares() if board[square] not in "#_"], chance


def king_steps(one, other):
    return max(abs(one.x - other.x), abs(one.y - other.y))


def reference_sight(board, shooter, target):
    def base(square):
        return [(square.x + x, square.y + y) for x, y in product((0.25, 0.75), repeat=2)]

    lines = shapely.linestrings(list(product(base(shooter), base(target))))

    def met(squares):
        boxes = [shapely.box(x, y, x + 1, y + 1) for x, y in squares]
        return shapely.intersects(lines[:, None], boxes or [None]).any(axis=1)

    walled = met(board.squares("#"))
    if walled.all():
        return NONE
    hidden = walled | met(
        s for s in board.squares("+") if s == target or king_steps(s, shooter) > 1
    )
    return COVER if (hidden.reshape(4, 4).sum(axis=1) >= 2).all() else CLEAR


def reference_steps(board):
    """Each legal step, with its cost in inches."""
    graph = nx.DiGraph()
    graph.add_nodes_from(square for square in board.squares() if board[square] not in "#_")
    for one, other in product(list(graph), repeat=2):
        if king_steps(one, other) == 1 and {(one.x, other.y), (other.x, one.y)} <= graph.nodes:
            length = 1.5 if one.x != other.x and one.y != other.y else 1
            graph.add_edge(one, other, weight=length * (2 if board[other] in "~+" else 1))
    return graph


def without(graph, enemies):
    """The steps that are left with these enemies in the way."""
    graph = graph.copy()
    between = [(a, b) for a, b in graph.edges if {(a.x, b.y), (b.x, a.y)} <= set(enemies)]
    graph.remove_edges_from(between)
    graph.remove_nodes_from(enemies)
    return graph


def left_by(graph, path, armed):
    steps = product(pairwise(path), armed)
    return {foe for (a, b), foe in steps if a in graph[foe] and b not in graph[foe]}


def reference_routes(graph, steps, start, most, armed):
    """Each square's fewest enemies left and then least cost, by trying every walk that is the
    cheapest for its end and its set of enemies."""
    least, walks = {}, [(start, frozenset(), 0)]
    for square, left, cost in walks:
        if cost <= most and cost < least.get((square, left), most + 1):
            least[square, left] = cost
            for to, step in steps[square].items():
                more = left_by(graph, (square, to), armed)
                walks.append((to, left | more, cost + step["weight"]))
    ranked = sorted((len(left), cost, square) for (square, left), cost in least.items())
    return {square: (snaps, cost) for snaps, cost, square in reversed(ranked)}


def step_counts(one, other):
    """The straight and the diagonal steps between them on an empty map."""
    across, down = abs(one.x - other.x), abs(one.y - other.y)
    return abs(across - down), min(across, down)


def direct_steps(graph, start):
    """Those of the paths with no more steps of either kind than on an empty map."""

    def adds_no_step(one, other):
        so_far, step = step_counts(start, one), step_counts(one, other)
        return (so_far[0] + step[0], so_far[1] + step[1]) == step_counts(start, other)

    return nx.subgraph_view(graph, filter_edge=adds_no_step)


def costs(found):
    found = list(found)
    assert len({route.square for route in found}) == len(found)
    assert [route.cost for route in found] == sorted(route.cost for route in found)
    return {route.square: route.cost / 2 for route in found}


@pytest.mark.parametrize(
    ("rows", "there", "back"),
    [
        ("A....B#", CLEAR, CLEAR),
        ("######/A....B/######", CLEAR, CLEAR),
        ("A..#./..#../.#.../#...B", NONE, NONE),
        ("A.../..../..#B", COVER, CLEAR),
        ("A...+B", COVER, CLEAR),
        ("A..+..B", COVER, COVER),
        (".....+/A....B/.....+", CLEAR, CLEAR),
        ("A_~~_B", CLEAR, CLEAR),
    ],
)
def test_known_cases(rows, there, back):
    marked = Board(tuple(rows.split("/")))
    a, b = next(marked.squares("A")), next(marked.squares("B"))
    board = marked.painted([a, b], ".")
    assert (sight(board, a, b), sight(board, b, a)) == (there, back)
    assert (reference_sight(board, a, b), reference_sight(board, b, a)) == (there, back)


def test_a_diagonal_wall_has_no_way_through():
    board = Board(("...#.", "..#..", ".#...", "#...."))
    assert Square(4, 3) not in costs(routes(board, [Square(0, 0)]))


@pytest.mark.parametrize(
    ("kinds", "width", "height", "boards"),
    [("........~++#_", 9, 7, 25), ("...++#", 4, 4, 15), ("." * 70 + "+#", 60, 48, 4)],
    ids=["middling", "crowded", "biggest"],
)
def test_sight_agrees_with_shapely(kinds, width, height, boards):
    seen = set()
    for seed in range(boards):
        board, free, chance = scattered(seed, kinds, width, height)
        for _ in range(40):
            one, other = chance.sample(free, 2)
            result = sight(board, one, other)
            assert result == reference_sight(board, one, other), (board, one, other)
            assert (result == NONE) == (sight(board, other, one) == NONE)
            seen.add(result)
    assert seen == set(Sight)


@pytest.mark.parametrize("seed", SEEDS)
def test_paths_agree_with_networkx(seed):
    board, free, chance = scattered(seed)
    start, second, *blocked = chance.sample(free, 2 + seed % 6)
    graph = without(reference_steps(board), blocked)
    cheapest = nx.single_source_dijkstra_path_length(graph, start)
    direct = nx.single_source_dijkstra_path_length(direct_steps(graph, start), start)

    assert costs(routes(board, [start], blocked=[start, *blocked])) == cheapest
    for route in routes(board, [start], blocked=blocked):
        assert (route.path[0], route.path[-1]) == (start, route.square)
        assert nx.path_weight(graph, route.path, "weight") == route.cost / 2
        assert route.direct == (direct.get(route.square) == route.cost / 2)
    for route in routes(board, [start], blocked=blocked, direct=True):
        steps = [step_counts(*step) for step in pairwise(route.path)]
        assert (steps.count((1, 0)), steps.count((0, 1))) == step_counts(start, route.square)
        assert nx.path_weight(graph, route.path, "weight") == route.cost / 2

    for most in (0, 1.5, 4, 6.5, 999):
        halves = int(2 * most)
        within = {square: cost for square, cost in direct.items() if cost <= most}
        assert costs(routes(board, [start], halves, blocked, direct=True)) == within
        for starts, backward in product(([start], [start, second]), (False, True)):
            steps = graph.reverse(copy=False) if backward else graph
            expected = nx.multi_source_dijkstra_path_length(steps, starts, most)
            assert costs(routes(board, starts, halves, blocked, backward=backward)) == expected


@pytest.mark.parametrize("seed", range(40))
def test_routes_draw_the_fewest_snap_attacks_that_any_walk_could(seed):
    board, free, chance = scattered(seed, "...........~+#_")
    start, *enemies = chance.sample(free, 3 + seed % 8)
    graph, armed = reference_steps(board), enemies[seed % 2 :]
    for most, direct in product((4, 6.5, 10, 30), (False, True)):
        steps = without(graph, enemies)
        steps = direct_steps(steps, start) if direct else steps
        found = list(routes(board, [start], int(2 * most), enemies, armed=armed, direct=direct))
        ranks = [(route.snaps, route.cost / 2) for route in found]
        assert ranks == sorted(ranks)
        expected = reference_routes(graph, steps, start, most, armed)
        assert dict(zip((route.square for route in found), ranks, strict=True)) == expected
        for route in found:
            assert nx.path_weight(steps, route.path, "weight") == route.cost / 2
            assert len(left_by(graph, route.path, armed)) == route.snaps


def test_in_a_great_crowd_every_square_in_reach_still_has_a_true_route():
    board, free, chance = scattered(1, "." * 20 + "~#", 30, 24)
    start, *enemies = chance.sample(free, 100)
    graph = reference_steps(board)
    found = list(routes(board, [start], 60, enemies, armed=enemies))
    steps = without(graph, enemies)
    reach = nx.single_source_dijkstra_path_length(steps, start, 30)
    assert sorted(route.square for route in found) == sorted(reach)
    for route in found[::10]:
        assert nx.path_weight(steps, route.path, "weight") == route.cost / 2 <= 30
        assert len(left_by(graph, route.path, enemies)) == route.snaps


@pytest.mark.parametrize("seed", range(10))
def test_contact_is_one_legal_step(seed):
    board, free, _ = scattered(seed)
    graph = reference_steps(board)
    for one in free:
        assert {other for other in free if board.in_contact(one, other)} == set(graph[one])
        assert sorted(board.beside(one)) == sorted(graph[one])


@pytest.mark.parametrize("seed", range(10))
def test_turning_and_mirroring_change_nothing(seed):
    board, free, chance = scattered(seed)

    def measures(board, squares):
        start = squares[0]
        found = {route.square: (route.cost, route.direct) for route in routes(board, [start])}
        return [(sight(board, start, s), distance(start, s), found.get(s)) for s in squares[1:]]

    chance.shuffle(free)
    expected = measures(board, free)
    # Two mirrors, taken in turn, go through all eight ways to lay a board down.
    for turn in range(7):
        if turn % 2:
            free = [Square(board.width - 1 - x, y) for x, y in free]
            board = Board(tuple(row[::-1] for row in board.rows))
        else:
            free = [Square(y, x) for x, y in free]
            board = Board(tuple(map("".join, zip(*board.rows, strict=True))))
        assert measures(board, free) == expected


def test_distance_is_rounded_up():
    for x, y in product(range(60), range(48)):
        assert distance(Square(0, 0), Square(x, y)) == ceil(sqrt(x * x + y * y))


def test_columns_run_on_after_z():
    assert [column_name(x) for x in (0, 25, 26, 51, 52, 59)] == ["A", "Z", "AA", "AZ", "BA", "BH"]
