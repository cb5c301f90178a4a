"""The statistics, on games that are made up."""

import random
from collections import Counter

import pytest

from bot.simulation.figures import Difference, Figures, interval, share
from bot.simulation.games import Played


def game(winner, first="A", rounds=3, how=None):
    how = how or ("won" if winner else "draw")
    return Played(winner, how, rounds, first, Counter(), Counter(), Counter(), (), 0, 0)


def figures_of(games):
    figures = Figures("AB")
    for one in games:
        figures.add(one)
    return figures


def difference_of(pairs):
    difference = Difference()
    for before, after in pairs:
        difference.add(game(before), game(after))
    return difference


def test_the_interval_is_wilsons_and_the_margin_covers_it():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share(500, 1_000) == pytest.approx((0.5, 0.0309), abs=1e-4)
    assert share(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_stalemates_are_no_draws():
    ends = ["draw", "standoff", "standoff", "still fighting"]
    figures = figures_of([game("A", how="on time"), *(game(None, how=how) for how in ends)])
    assert (figures.wins, figures.ends["draw"], figures.stalemates) == ({"A": 1, "B": 0}, 1, 3)


def test_a_strong_side_that_mostly_goes_first_has_no_edge_from_it():
    games = [game(winner, first) for first in "AAAAB" for winner in "AAAB" * 10]
    assert figures_of(games).edge.value == pytest.approx(0)


def test_the_edge_is_the_difference_of_two_shares():
    games = [game(w, "A") for w in "A" * 700 + "B" * 300] + [game(w, "B") for w in "AB" * 250]
    margin = 1.96 * (0.7 * 0.3 / 1_000 + 0.5 * 0.5 / 500) ** 0.5
    assert figures_of(games).edge == pytest.approx((0.2, margin), abs=1e-3)
    assert figures_of(games[:1_005]).edge is None


def test_pairing_finds_a_change_that_two_margins_would_hide():
    pairs = [("A", "A")] * 490 + [("B", "A")] * 20 + [("B", "B")] * 490
    moved = difference_of(pairs).wins("A")
    assert moved.value == 0.02 and not moved.is_noise and share(490, 1_000).margin > 0.02
    assert difference_of([("B", "A")] * 2).wins("A").is_noise


def test_the_paired_margin_holds_the_truth_19_times_in_20():
    chance, held = random.Random(1), 0
    for _ in range(300):
        pairs = chance.choices(["AA", "BB", "BA", "AB"], [40, 35, 15, 10], k=60)
        moved = difference_of(pairs).wins("A")
        held += abs(moved.value - 0.05) <= moved.margin
    assert 0.92 <= held / 300 <= 0.99


def test_the_typical_game_has_the_usual_winner_and_length():
    lengths = [("B", 5), ("A", 2), ("A", 9), ("A", 5), ("B", 1), ("A", 5), ("A", 6)]
    assert figures_of(game(winner, rounds=n) for winner, n in lengths).typical == 3
