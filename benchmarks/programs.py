"""How well the programs play. Nothing here is timed, so the machine need not be quiet.

python -m benchmarks.programs                     # both measures, 1,000 games to a figure
python -m benchmarks.programs random --games 100
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from bot.fight.games import GAMES, game_named
from bot.fight.maps import ready_made
from bot.fight.missions.file import MissionFile
from bot.fight.programs.choosing import Judge
from bot.notation.map_text import write_map
from bot.notation.programs import PROGRAMS
from bot.rules.random_maps import random_board
from bot.simulation.figures import interval
from bot.simulation.forces import opening
from bot.simulation.games import Played, play

ROUNDS = 20
FORCES = {
    "dinosaur-cowboys": [
        {"armor": 7, "hp": 9, "move": 5, "weapons": "Revolver 3A 2D 2x1; Knife 2A 1D melee"},
        {"armor": 6, "hp": 8, "move": 4, "weapons": "Rifle 2A 3D 2x1; Butt 1A 1D melee"},
        {"armor": 7, "hp": 9, "move": 6, "weapons": "Pistol 2A 1D 2x1; Sabre 3A 2D melee"},
    ],
    "first-law": [
        {"hp": 4, "move": 4, "weapons": "Pistol 3A"},
        {"hp": 4, "move": 3, "weapons": "Rifle 3A +1"},
        {"hp": 4, "move": 5, "weapons": "Needler 2A; Blade 4A melee"},
    ],
}
SIZES = [(8, 8), (12, 10), (16, 12), (16, 12), (20, 14), (24, 18)]


def mission(game: str, **keys: object) -> MissionFile:
    return MissionFile.model_validate({"game": game, **keys}, context=game_named(game, GAMES))


def duel(game: str, map_: str, programs: dict[str, str], seed: int) -> Played:
    """Equal forces. The first side takes zone `a` and, in First Law, acts first."""
    combatants = [
        {"name": f"{side} {'ABC'[n]}", "side": side, "program": program, **sheet}
        for side, program in programs.items()
        for n, sheet in enumerate(FORCES[game])
    ]
    file = mission(game, name="Duel", rounds=ROUNDS, map=map_, combatants=combatants)
    fight = opening(file)
    return play(fight, seed, Judge(fight))


def against(other: str, seed: int) -> Played:
    """Each ready-made map in turn, with the ends swapped at every other game."""
    maps = list(ready_made().values())
    made, sides = maps[seed // 2 % len(maps)], [("Ours", "tactician"), ("Theirs", other)]
    return duel(made.game, made.name, dict(sides[:: -1 if seed % 2 else 1]), seed)


def on_a_random_map(seed: int) -> tuple[bool, Played]:
    """With whether `rush` or `tactician` is on a side."""
    rng = random.Random(seed)
    programs = {side: rng.choice(list(PROGRAMS)) for side in ("East", "West")}
    map_ = write_map(random_board(*rng.choice(SIZES), seed))
    bold = not {"rush", "tactician"}.isdisjoint(programs.values())
    return bold, duel(rng.choice(list(FORCES)), map_, programs, seed)


def tournament(pool: ProcessPoolExecutor, games: int) -> None:
    for other in [name for name in PROGRAMS if name != "tactician"]:
        winners = [g.winner for g in pool.map(partial(against, other), range(games), chunksize=10)]
        wins, draws = winners.count("Ours"), winners.count(None)
        low, high = interval(wins, games)
        print(
            f"tactician against {other}: wins {wins / games:.1%} ({low:.1%} to {high:.1%}), "
            f"draws {draws / games:.1%}",
            flush=True,
        )


def random_maps(pool: ProcessPoolExecutor, games: int) -> None:
    """An error stops the run."""
    played = list(pool.map(on_a_random_map, range(games), chunksize=10))
    bold = [game for is_bold, game in played if is_bold]
    decided = sum(game.winner is not None for game in bold)
    print(
        f"{games:,} random maps: {sum(game.refusals for _, game in played)} illegal actions; "
        f"{decided} of the {len(bold)} with rush or tactician decided in {ROUNDS} rounds"
    )


def main() -> None:
    measures = {"tournament": tournament, "random": random_maps}
    parser = argparse.ArgumentParser(description="How well the programs play.")
    parser.add_argument("measure", nargs="?", choices=measures)
    parser.add_argument("--games", type=int, default=1_000)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in [options.measure] if options.measure else measures:
            measures[name](pool, options.games)


if __name__ == "__main__":
    main()
