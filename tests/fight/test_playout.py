"""A playtest skips the checks and the wording, and remembers much. Neither may change a game."""

import random

import pytest

from bot.fight import games
from bot.fight.copying import replace
from bot.fight.events import Attacked, Passed
from bot.fight.missions.file import read_mission, ready_missions
from bot.fight.missions.setup import set_up
from bot.fight.programs.choosing import Judge
from bot.fight.programs.playout import play_out, with_programs
from bot.fight.state import HouseRules
from bot.notation.programs import PROGRAMS
from bot.notation.stats import read_stats
from bot.rules.dice import RandomDice
from tests.cogs.test_game_file import forget_added_games
from tests.fight.random_games import posse, random_game


def record(playout):
    events = [event for _, events in playout.turns for event in events]
    assert not any(isinstance(event, Passed) and event.refused for event in events)
    attacks = [e for e in events if isinstance(e, Attacked)]
    cast = playout.fight.combatants.values()
    return (
        [
            (a.attacker, a.target, a.weapon, a.range, a.cover, a.charge, a.result.damage)
            for a in attacks
        ],
        [(c.at, c.health, c.empty, c.flags) for c in cast],
        (playout.fight.arrived, playout.fight.order),
        (playout.ending, playout.fight.round, playout.first),
    )


def must_go_alike(fight, seeds):
    remembering = Judge(fight)
    for seed in seeds:
        quick = play_out(fight, RandomDice(seed), remembering)
        assert record(quick) == record(play_out(fight, RandomDice(seed), Judge(fight), worded=True))


@pytest.mark.parametrize("name", ready_missions())
def test_a_mission_goes_as_it_would_by_checked_requests_and_a_fresh_judge(name):
    fight = with_programs(set_up(ready_missions()[name], 1, HouseRules()).fight)
    must_go_alike(fight, range(3))


@pytest.mark.parametrize("seed", range(8))
def test_so_does_a_random_game_with_or_without_a_map_or_reserves(seed):
    rng = random.Random(seed)
    game = games.add_game(random_game(rng, "Anything"))
    text = 'name = "Any"\ngame = "Anything"\nrounds = 5\nmap = "Fern Gulch"\n'
    for number, line in enumerate(posse(rng, game, *"ABCD").splitlines()):
        stats, _, weapons = line.partition("; ")
        sheet = read_stats(stats, game.notation).stats
        text += f'[[combatants]]\nname = "N{"abcd"[number]}"\nside = "{"XY"[number % 2]}"\n'
        text += f'weapons = "{weapons}"\nprogram = "{rng.choice(list(PROGRAMS))}"\n'
        text += "".join(f"{key} = {value}\n" for key, value in sheet.items())
        if number > 1 and seed % 3 == 0:
            text += ("arrives = 2\n", 'ambush = true\nat = "N3"\n')[number % 2]
    try:
        fight = with_programs(set_up(read_mission(text), 1, HouseRules()).fight)
        must_go_alike(fight if seed % 4 else replace(fight, map=None), range(2))
    finally:
        forget_added_games()


def test_two_who_would_rather_guard_fight_it_out_before_the_mission_ends():
    duellist = 'name = "{0}"\nside = "{0}"\nhp = 6\nweapons = "Sword melee"\n'
    text = 'name = "Duel"\ngame = "Barrow Blades"\nrounds = 12\nmap = "Fern Gulch"\n'
    text += "".join(f"[[combatants]]\n{duellist.format(name)}" for name in ("East", "West"))
    fight = with_programs(set_up(read_mission(text), 1, HouseRules()).fight)
    judge = Judge(fight)
    assert sum(bool(play_out(fight, RandomDice(n), judge).ending.winner) for n in range(20)) > 15
