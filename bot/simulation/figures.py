"""What many games add up to. Every margin and interval is for 95%."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from statistics import median, median_low
from typing import NamedTuple

from bot.simulation.games import How, Played

_Z = 1.96
_FEWEST = 10  # games in which a side went first, and in which it didn't, to measure that by


class Estimate(NamedTuple):
    value: float
    margin: float

    @property
    def is_noise(self) -> bool:
        """Of a difference: whether it may well be none."""
        return abs(self.value) <= self.margin


class Outcome(NamedTuple):
    winner: str | None
    how: How
    rounds: int
    first: str


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, which stays within 0 and 1."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0, middle - half), min(1, middle + half)


def share(wins: int, games: int) -> Estimate:
    """The interval leans toward a half, so the margin is its longer arm."""
    low, high = interval(wins, games)
    return Estimate(wins / games, max(wins / games - low, high - wins / games))


def mean_of(scores: Iterable[tuple[float, int]], reach: float = 1) -> Estimate:
    """Of scores, each with its count. As in Bonett and Price's interval for paired shares, the
    margin takes in one more at `reach` on either side of 0, so a few alike prove nothing."""
    scores = list(scores)
    games, total = sum(n for _, n in scores), sum(score * n for score, n in scores)
    squares = sum(score**2 * n for score, n in scores) + 2 * reach**2
    variance = squares / (games + 2) - (total / (games + 2)) ** 2
    centre, half = total / (games + 2), _Z * sqrt(variance / (games + 2))
    return Estimate(total / games, half + abs(total / games - centre))


class Figures:
    """Of the games played under one set of rules."""

    def __init__(self, sides: Iterable[str]) -> None:
        self.games = self.long_shots = self.refusals = 0
        self.wins = dict.fromkeys(sides, 0)
        self.ends = Counter[How]()
        self.rounds = Counter[int]()
        self.damage, self.attacks = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        self.used = Counter[tuple[str, str]]()  # the games in which each weapon attacked
        self.struck_back, self.survived = Counter[str](), Counter[str]()
        self._outcomes = Counter[Outcome]()
        self._earliest: dict[Outcome, int] = {}

    def add(self, game: Played) -> None:
        outcome = Outcome(game.winner, game.how, game.rounds, game.first)
        self._outcomes[outcome] += 1
        self._earliest.setdefault(outcome, self.games)
        self.games += 1
        if game.winner is not None:
            self.wins[game.winner] = self.wins.get(game.winner, 0) + 1
        self.ends[game.how] += 1
        self.rounds[game.rounds] += 1
        self.damage.update(game.damage)
        self.attacks.update(game.attacks)
        self.used.update(game.attacks.keys())
        self.struck_back.update(game.struck_back)
        self.survived.update(game.standing)
        self.long_shots += game.long_shots
        self.refusals += game.refusals

    def share(self, side: str) -> Estimate:
        return share(self.wins.get(side, 0), self.games)

    @property
    def stalemates(self) -> int:
        return self.ends["still fighting"] + self.ends["standoff"]

    @property
    def median_rounds(self) -> float:
        return median(self.rounds.elements())

    @property
    def ranked(self) -> list[str]:
        return sorted(self.wins, key=lambda side: -self.wins[side])

    @property
    def lead(self) -> Estimate:
        """Of the side with the most wins over the next."""
        best, second, *_ = *sorted(self.wins.values(), reverse=True), 0
        return mean_of([(1, best), (-1, second), (0, self.games - best - second)])

    def dealt(self, combatant: str) -> float:
        """In a game, on average."""
        own = sum(damage for (name, _), damage in self.damage.items() if name == combatant)
        return (own + self.struck_back[combatant]) / self.games

    @property
    def went_first(self) -> dict[str, Counter[str | None]]:
        """By the side that had the first turn, who won."""
        winners: dict[str, Counter[str | None]] = {}
        for outcome, games in self._outcomes.items():
            winners.setdefault(outcome.first, Counter())[outcome.winner] += games
        return winners

    @property
    def edge(self) -> Estimate | None:
        """How much more often a side wins when it goes first than when it doesn't, on average over
        the sides. Each is compared with itself, since a larger force goes first more often."""
        groups = self.went_first
        second = {side: self.games - winners.total() for side, winners in groups.items()}
        sides = [side for side in groups if _FEWEST <= second[side] <= self.games - _FEWEST]
        if not sides:
            return None

        def part(first: str, winners: Counter[str | None]) -> Estimate:
            worth: dict[str | None, float] = {
                side: (1 if side == first else -winners.total() / second[side]) / len(sides)
                for side in sides
            }
            scores = ((worth.get(winner, 0), n) for winner, n in winners.items())
            return mean_of(scores, max(map(abs, worth.values())))

        parts = [part(*group) for group in groups.items()]
        return Estimate(sum(p.value for p in parts), sqrt(sum(p.margin**2 for p in parts)))

    @property
    def typical(self) -> int:
        """The number of a game with the commonest end, of the median length for that end."""
        ends = Counter[tuple[str | None, How]]()
        for outcome, games in self._outcomes.items():
            ends[outcome.winner, outcome.how] += games
        ((commonest, _),) = ends.most_common(1)
        alike = [o for o in self._outcomes.elements() if (o.winner, o.how) == commonest]
        rounds = median_low(outcome.rounds for outcome in alike)
        return min(self._earliest[outcome] for outcome in alike if outcome.rounds == rounds)


class Difference:
    """From one set of rules to another, over pairs of games that had the same dice."""

    def __init__(self) -> None:
        self._winners = Counter[tuple[str | None, str | None]]()
        self._rounds = Counter[int]()
        self.alike = True  # in every pair, so far, the two games went the same way

    def add(self, before: Played, after: Played) -> None:
        self._winners[before.winner, after.winner] += 1
        self._rounds[after.rounds - before.rounds] += 1
        self.alike &= before == after

    def wins(self, side: str | None) -> Estimate:
        """In its share of them or, with no side, in that of games with no winner."""
        pairs = self._winners.items()
        return mean_of(((after == side) - (before == side), n) for (before, after), n in pairs)

    @property
    def rounds(self) -> Estimate:
        """In their mean."""
        return mean_of(self._rounds.items())
