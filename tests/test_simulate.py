"""`trailboss simulate`."""

import json
import subprocess

import pytest

from bot.fight.missions.file import ready_missions
from bot.fight.programs.choosing import Judge
from bot.simulation.games import interval, mission_at, opening, play, play_many
from tests.cogs.test_missions import FILE
from tests.practice.browser import COMMAND


def simulate(*arguments):
    command = [COMMAND[0], "simulate", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_one_seed_gives_one_result_on_any_number_of_cores():
    fight = opening(mission_at("raptors"))
    alone, shared = (list(play_many(fight, 12, 7, cores)) for cores in (1, 3))
    assert alone == shared and len({tuple(game.damage.items()) for game in alone}) > 6


def test_it_prints_json_for_a_file_and_text_for_a_name(tmp_path):
    (path := tmp_path / "stand.toml").write_text(FILE, encoding="utf-8-sig")
    found = json.loads(simulate(path, "--games", 3, "--json").stdout)
    assert (found["games"], found["wins"], found["draws"]) == (3, {"Posse": 3, "The wild": 0}, 0)
    text = simulate("the relay", "--games", 2, "--seed", 1).stdout
    assert "The Relay: 2 games, seed 1" in text and "Stinger" in text


def test_a_slip_gets_a_sentence():
    result = simulate("missing.toml")
    assert result.returncode == 1 and "can't be read" in result.stderr


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize("name", ready_missions())
def test_each_mission_plays_itself_within_the_rules(name):
    fight = opening(ready_missions()[name])
    game = play(fight, 1, Judge(fight))
    assert game.attacks and not game.refusals
