"""A playtest as it is asked for, its games as a worker plays them, and what they have shown."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.fight.games.game import Game
from bot.fight.programs.choosing import Judge
from bot.fight.queries.view import View
from bot.fight.state import Fight
from bot.simulation.figures import Difference, Figures
from bot.simulation.games import Played, play, retell
from bot.simulation.shifts import Shifts, shifts

# A game's number and how it went under each set of rules, or else how the weapons moved.
News = tuple[int, tuple[Played, ...]] | Shifts


@dataclass(frozen=True, slots=True)
class Version:
    """The forces under one game. It comes along so that a worker has it too."""

    game: Game
    layouts: tuple[Fight, ...]  # taken in turn

    @property
    def fight(self) -> Fight:
        return self.layouts[0]


@dataclass(frozen=True, slots=True)
class Trial:
    versions: tuple[Version, ...]  # one, or two to compare
    notes: tuple[str, ...] = ()  # what its reader has to know of the set-up
    private: bool = False  # it uses numbers that others may not see
    games: int = 1
    seed: int = 1

    @property
    def fight(self) -> Fight:
        return self.versions[0].fight

    @property
    def name(self) -> str:
        return self.fight.name or "This fight"

    @property
    def titles(self) -> list[str]:
        """Of its games, told apart."""
        titles = [version.game.title for version in self.versions]
        if len(set(titles)) < len(titles):
            return [f"{titles[0]} (game)", f"{titles[1]} (against)"]
        return titles

    def play(self, worker: int = 0, workers: int = 1) -> Iterator[News]:
        """One worker's share. Each game has dice of its own, so it is the same in any of them."""
        if len(self.versions) > 1 and not worker:
            yield shifts(*(version.fight for version in self.versions))

        judges = [Judge(version.fight) for version in self.versions]
        for number in range(worker, self.games, workers):
            layout, dice = self._set_up(number)
            each = zip(self.versions, judges, strict=True)
            yield number, tuple(play(one.layouts[layout], dice, judge) for one, judge in each)

    def retell(self, version: int, number: int, at: float) -> Iterator[View]:
        """As a worker's one answer."""
        layout, dice = self._set_up(number)
        yield retell(self.versions[version].layouts[layout], dice, at)

    def _set_up(self, number: int) -> tuple[int, int]:
        """A game's layout, and the seed of its dice."""
        return number % len(self.versions[0].layouts), (self.seed << 32) + number


class Findings:
    """Games are counted in their order, so a run that stops early is the same as a shorter one."""

    def __init__(self, trial: Trial) -> None:
        sides = [c.side or "" for c in trial.fight.all_on().combatants.values() if not c.down]
        self.trial = trial
        self.figures = [Figures(sides) for _ in trial.versions]
        self.difference = Difference() if len(trial.versions) > 1 else None
        self.shifts = Shifts([], 0)
        self._early: dict[int, tuple[Played, ...]] = {}

    @property
    def games(self) -> int:
        return self.figures[0].games

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(side for figures in self.figures for side in figures.wins))

    def take(self, news: News) -> None:
        if isinstance(news, Shifts):
            self.shifts = news
            return
        self._early[news[0]] = news[1]
        while played := self._early.pop(self.games, None):
            for figures, game in zip(self.figures, played, strict=True):
                figures.add(game)
            if self.difference:
                self.difference.add(*played)
