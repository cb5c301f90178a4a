"""Playing whole games with no Discord and no database, and what many of them add up to."""

import asyncio
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import median

from pydantic import BaseModel

from bot.errors import UserError
from bot.fight.events import Attacked, Passed
from bot.fight.games import game_of
from bot.fight.games.game import Game
from bot.fight.history import perform
from bot.fight.missions.file import MissionFile, check_size, read_mission, ready_missions
from bot.fight.missions.setup import set_up
from bot.fight.programs.auto import play_programs
from bot.fight.programs.choosing import Judge
from bot.fight.queries.outcome import mission_ending
from bot.fight.queries.weapons import arsenal
from bot.fight.requests.initiative import RollInitiative
from bot.fight.state import Fight, HouseRules
from bot.fight.steps.change import Caller, Change
from bot.notation.names import pick
from bot.play.uploads import mission_in
from bot.rules.dice import RandomDice

_PLAYER = Caller(1)
_BATCH = 10
_Z = 1.96  # for 95%


@dataclass(frozen=True, slots=True)
class Played:
    winner: str | None
    rounds: int
    damage: Counter[tuple[str, str]]  # by combatant and weapon
    attacks: int
    long_shots: int
    refusals: int  # requests that a program asked for and the rules refused


def mission_at(typed: str) -> MissionFile:
    """A file if there is one or it ends in .toml, and else a ready-made mission."""
    path = Path(typed)
    try:
        if path.suffix.lower() == ".toml" or path.is_file():
            check_size(path.stat().st_size)
            return read_mission(asyncio.run(mission_in(path.read_bytes())))
    except OSError as error:
        raise UserError(f"{typed} can't be read ({error.strerror}).") from None
    return ready_missions()[pick(typed, list(ready_missions()), "file or mission")]


def opening(mission: MissionFile) -> Fight:
    """With `tactician` for everyone that has no program of the bot's."""
    fight = set_up(mission, _PLAYER.id, HouseRules()).fight
    cast = fight.combatants.values()
    programmed = (c if fight.plays_itself(c) else replace(c, program="tactician") for c in cast)
    return replace(fight, combatants={c.id: c for c in programmed})


def play(fight: Fight, seed: int, judge: Judge) -> Played:
    assert fight.mission
    change = Change(fight, _PLAYER, RandomDice(seed))
    perform(change, RollInitiative())
    while not (ending := mission_ending(change.fight)):
        play_programs(change)
    attacks = [event for event in change.events if isinstance(event, Attacked)]
    damage: Counter[tuple[str, str]] = Counter()
    for attack in attacks:
        damage[attack.attacker.name, attack.weapon] += attack.result.damage
    return Played(
        winner=ending.winner,
        rounds=min(change.fight.round, fight.mission.rounds),
        damage=damage,
        attacks=len(attacks),
        long_shots=sum(attack.range == "long" for attack in attacks),
        refusals=sum(isinstance(event, Passed) and event.refused for event in change.events),
    )


def play_many(fight: Fight, games: int, seed: int, cores: int | None = None) -> Iterator[Played]:
    """Each game has dice of its own, so the results don't depend on the number of cores."""
    seeds = [(seed << 32) + game for game in range(games)]
    batches = [seeds[start : start + _BATCH] for start in range(0, games, _BATCH)]
    with ProcessPoolExecutor(min(len(batches), cores or os.cpu_count() or 1, 60)) as pool:
        try:
            for batch in pool.map(partial(_play_batch, game_of(fight.game), fight), batches):
                yield from batch
        finally:
            pool.shutdown(cancel_futures=True)


def _play_batch(_: Game, fight: Fight, seeds: list[int]) -> list[Played]:
    """The game comes along so that this process has it too."""
    judge = Judge(fight)
    return [play(fight, seed, judge) for seed in seeds]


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
