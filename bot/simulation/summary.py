"""What many games of a mission add up to."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import median

from pydantic import BaseModel

from bot.encounter.attacks.weapons import arsenal
from bot.encounter.state import Fight
from bot.simulation.games import Played

_Z = 1.96  # for 95%


class Summary(BaseModel):
    """Other programs read this as JSON, so a key never goes or changes. Damage is as rolled, and
    the mean for one game."""

    mission: str
    seed: int
    games: int
    wins: dict[str, int]
    draws: int
    intervals: dict[str, tuple[float, float]]
    rounds: dict[str, float]
    long_range: float  # the share of attacks
    damage: dict[str, dict[str, float]]  # by combatant, then by weapon

    def text(self) -> str:
        width = max(map(len, [*self.wins, *self.damage, "Draws"])) + 2
        lines = [f"{self.mission}: {self.games:,} games, seed {self.seed}"]
        lines += ["", "Wins, with a 95% interval"]
        for side, wins in self.wins.items():
            low, high = self.intervals[side]
            lines.append(f"  {side:<{width}}{wins / self.games:>6.1%}  ({low:.1%} to {high:.1%})")
        lines.append(f"  {'Draws':<{width}}{self.draws / self.games:>6.1%}")
        lines += ["", "Rounds: median {median:g}, from {least:g} to {most:g}".format(**self.rounds)]
        lines.append(f"Attacks at long range: {self.long_range:.0%}")
        lines += ["", "Damage in a game, on average"]
        for name, weapons in self.damage.items():
            each = ", ".join(f"{weapon} {dealt:.1f}" for weapon, dealt in weapons.items())
            lines.append(f"  {name:<{width}}{sum(weapons.values()):>6.1f}  {each}".rstrip())
        return "\n".join(lines)


def summary_of(fight: Fight, seed: int, games: Sequence[Played]) -> Summary:
    winners = Counter(game.winner for game in games)
    damage = sum((game.damage for game in games), Counter[tuple[str, str]]())
    cast, rounds = fight.combatants.values(), [game.rounds for game in games]
    wins = {c.side or "": winners[c.side] for c in cast}
    return Summary(
        mission=fight.name or "",
        seed=seed,
        games=len(games),
        wins=wins,
        draws=winners[None],
        intervals={side: interval(won, len(games)) for side, won in wins.items()},
        rounds={"median": median(rounds), "least": min(rounds), "most": max(rounds)},
        long_range=round(
            sum(g.long_shots for g in games) / max(1, sum(g.attacks for g in games)), 4
        ),
        damage={
            c.name: {w.name: round(damage[c.name, w.name] / len(games), 2) for w in arsenal(c)}
            for c in cast
        },
    )


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, which stays within 0 and 1."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return round(max(0, middle - half), 4), round(min(1, middle + half), 4)
