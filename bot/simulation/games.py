"""Playing whole games with no Discord and no database."""

import asyncio
import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from bot.encounter.actions.auto import play_programs
from bot.encounter.actions.initiative import RollInitiative
from bot.encounter.events import Attacked, Passed
from bot.encounter.games import add_games, added_games
from bot.encounter.history import perform
from bot.encounter.missions.file import MissionFile, check_size, read_mission, ready_missions
from bot.encounter.missions.setup import set_up
from bot.encounter.outcome import mission_ending
from bot.encounter.programs.choosing import Judge
from bot.encounter.scene import Caller, Scene
from bot.encounter.state import Fight, HouseRules
from bot.errors import UserError
from bot.notation.names import pick
from bot.play.uploads import mission_in
from bot.rules.dice import RandomDice

_PLAYER = Caller(1)
_BATCH = 10


@dataclass(frozen=True, slots=True)
class Played:
    winner: str | None
    rounds: int
    damage: Counter[tuple[str, str]]  # by combatant and weapon
    attacks: int
    long_shots: int
    refusals: int  # actions that a program asked for and the rules refused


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
    scene = Scene(fight, _PLAYER, RandomDice(seed))
    perform(scene, RollInitiative())
    while not (ending := mission_ending(scene.fight)):
        play_programs(scene, judge)
    attacks = [event for event in scene.events if isinstance(event, Attacked)]
    damage: Counter[tuple[str, str]] = Counter()
    for attack in attacks:
        damage[attack.attacker.name, attack.weapon] += attack.result.damage
    return Played(
        winner=ending.winner,
        rounds=min(scene.fight.round, fight.mission.rounds),
        damage=damage,
        attacks=len(attacks),
        long_shots=sum(attack.range == "long" for attack in attacks),
        refusals=sum(isinstance(event, Passed) and event.refused for event in scene.events),
    )


def play_many(fight: Fight, games: int, seed: int, cores: int | None = None) -> Iterator[Played]:
    """Each game has dice of its own, so the results don't depend on the number of cores."""
    seeds = [(seed << 32) + game for game in range(games)]
    batches = [seeds[start : start + _BATCH] for start in range(0, games, _BATCH)]
    workers, texts = min(len(batches), cores or os.cpu_count() or 1, 60), [*added_games().values()]
    with ProcessPoolExecutor(workers, initializer=add_games, initargs=(texts,)) as pool:
        try:
            for batch in pool.map(partial(_play_batch, fight), batches):
                yield from batch
        finally:
            pool.shutdown(cancel_futures=True)


def _play_batch(fight: Fight, seeds: list[int]) -> list[Played]:
    judge = Judge(fight)
    return [play(fight, seed, judge) for seed in seeds]
