"""`trailboss simulate`."""

import json
import re
import subprocess

import pytest
from PIL import Image

from bot.fight.missions.file import ready_missions
from bot.fight.programs.choosing import Judge
from bot.hosting.simulate import simulate as in_workers
from bot.hosting.simulate import trial_at
from bot.simulation.forces import opening
from bot.simulation.games import play
from bot.simulation.summary import summary_of, text_of
from tests.cogs.test_missions import FILE
from tests.cogs.test_playtest import HARD
from tests.practice.browser import COMMAND


def simulate(*arguments):
    command = [COMMAND[0], "simulate", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_one_seed_gives_one_result_on_any_number_of_cores(no_workers):
    trial = trial_at("raptors", None, "Dinosaur Cowboys", 6, 7)
    alone, shared = (summary_of(in_workers(trial, cores)) for cores in (1, 4))
    assert alone == shared and alone.rounds["least"] < alone.rounds["most"]


def test_real_workers_compare_two_files_and_draw_the_chart(tmp_path, no_workers):
    (variant := tmp_path / "hard.toml").write_text(HARD, encoding="utf-8")
    flags = ["--game", "DC", "--against", variant, "--games", 4, "--seed", 7, "--cores", 2]
    found = json.loads(simulate("raptors", *flags, "--json", "--chart", tmp_path / "a.png").stdout)
    findings = in_workers(trial_at("raptors", None, str(variant), 4, 7), 1)
    assert found == summary_of(findings).model_dump(mode="json")
    assert (found["game"], found["against"]["game"]) == ("Dinosaur Cowboys", "Hard Cowboys")
    assert found["change"]["weapons"][0]["weapon"] == "Revolver"
    assert Image.open(tmp_path / "a.png").format == "PNG"
    assert "Tex's Revolver on Ripper: 3.86 → 4.78" in text_of(findings)


def test_a_mission_may_be_for_a_game_that_is_only_a_file(tmp_path):
    (variant := tmp_path / "hard.toml").write_text(HARD, encoding="utf-8")
    (path := tmp_path / "stand.toml").write_text(re.sub("game = .*", 'game = "Hard Cowboys"', FILE))
    trial = trial_at(str(path), str(variant), "Dinosaur Cowboys", 1, 1)
    assert trial.titles == ["Hard Cowboys", "Dinosaur Cowboys"]


def test_it_prints_json_for_a_file_and_text_for_a_name(tmp_path):
    (path := tmp_path / "stand.toml").write_text(FILE, encoding="utf-8-sig")
    found = json.loads(simulate(path, "--games", 3, "--cores", 1, "--json").stdout)
    assert (found["games"], found["wins"], found["draws"]) == (3, {"Posse": 3, "The wild": 0}, 0)
    text = simulate("the relay", "--games", 2, "--seed", 1, "--cores", 1).stdout
    assert "The Relay: 2 games, seed 1" in text and "Stinger" in text


def test_a_slip_gets_a_sentence():
    result = simulate("missing.toml")
    assert result.returncode == 1 and "can't be read" in result.stderr


@pytest.mark.parametrize("name", ready_missions())
def test_each_mission_plays_itself_within_the_rules(name):
    fight = opening(ready_missions()[name])
    game = play(fight, 1, Judge(fight))
    assert game.attacks and not game.refusals
