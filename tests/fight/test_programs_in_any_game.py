"""The programs in games that they have never met: actions, conditions and costly odds."""

from dataclasses import replace

import pytest

from bot.fight import games
from bot.fight.events import Acted, Attacked, Moved, Noted, Passed
from bot.fight.programs import budget, choosing
from bot.fight.programs.auto import play_programs
from bot.fight.programs.choosing import Judge
from bot.notation.programs import PROGRAMS
from bot.simulation.forces import opening
from bot.simulation.games import play
from tests.cogs.test_game_file import forget_added_games
from tests.fight.drill import DRILL
from tests.fight.test_programs import arena, mission

RIFLE, BLADE = "Rifle Shots 3", "Blade Shots 3 melee"
COSTLY = """
version = 1
name = "Costly"
weapon_stats = { shots = { min = 1, max = 40 }, edge = { max = 20 } }
values = { damage = "f.total / 9 + e.highest - d.lowest + c.criticals + a.criticals" }
[rolls]
a = { die = 20, dice = "weapon.shots", needs = "weapon.edge", critical = "face = 20" }
b = { die = 12, dice = "a.successes", needs = 3, reroll = "face = 1" }
c = { die = 10, dice = "b.successes", needs = 3, critical = "face = 10" }
d = { die = 8, dice = "c.successes", needs = 2, by = "target" }
e = { die = 6, dice = "d.successes", needs = 2, explode = "face = 6" }
f = { die = 20, dice = "e.successes" }
"""


@pytest.fixture(autouse=True, scope="module")
def _games():
    games.add_game(DRILL)
    yield
    forget_added_games()


def turn(picture, program, arms, *conditions, game="Drill", **hero):
    """What the AIs do in one turn, each action in a word."""
    change = arena(picture, program, arms, game, **{"hp": 9, "weapons": RIFLE} | hero)
    mob = change.fight.combatants[1]
    change.put(replace(mob, flags=dict.fromkeys(conditions, 1)))
    play_programs(change)
    assert not any(isinstance(event, Passed) and event.refused for event in change.events)
    done = (e for e in change.events if isinstance(e, Acted | Moved | Attacked))
    return [e.weapon if isinstance(e, Attacked) else e.action for e in done]


@pytest.mark.parametrize("program", ["guard", "snipe", "tactician"])
def test_with_no_need_to_move_it_aims_or_steadies_itself(program):
    assert turn("M........H", program, RIFLE) == ["aim", "Rifle"]
    assert turn("M........H", program, RIFLE, "shaken") == ["steady", "Rifle"]


@pytest.mark.parametrize("program", PROGRAMS)
def test_it_rallies_when_pinned_and_passes_when_stunned(program):
    assert turn("M........H", program, RIFLE, "pinned")[0] == "rally"
    assert turn("M........H", program, RIFLE, "stunned") == []


def test_an_ai_with_no_limit_obeys_its_conditions_and_keeps_to_its_slots():
    games.add_game(DRILL.replace('"Drill"', '"Wild"\nais = { unlimited = true }'))
    assert turn("M........H", "guard", RIFLE, "stunned", game="Wild") == []
    assert turn("M........H", "guard", RIFLE, "shaken", game="Wild") == ["steady", "Rifle"]
    assert turn("M....H", "rush", BLADE, "shaken", game="Wild") == ["dash", "Blade"]


def test_with_nothing_to_attack_it_digs_in():
    assert turn("M..........H", "guard", BLADE) == ["dig_in"]


@pytest.mark.parametrize("program", ["rush", "tactician"])
def test_it_dashes_only_to_close_ground(program):
    assert turn("M..........H", program, BLADE) == ["dash"]
    assert turn("M....H", program, BLADE) == ["walk", "Blade"]
    assert "Rifle" in turn("M..........H", program, RIFLE)


def test_it_counts_a_condition_that_it_gives_and_the_harm_to_itself():
    assert turn("M........H", "guard", f"{RIFLE}; Prod Shots 2 Shock")[-1] == "Prod"
    unarmed = turn("M........H", "guard", f"{RIFLE}; Prod Shots 2 Shock", weapons="Pin Shots 0 Hot")
    assert unarmed[-1] == "Rifle"
    assert turn("M........H", "guard", f"Plasma Shots 5 Hot; {RIFLE}")[-1] == "Rifle"
    assert turn("M........H", "guard", "Plasma Shots 5 Hot") == ["dig_in"]
    assert turn("M........H", "guard", "Plasma Shots 3 Hot", hp=1)[-1] == "Plasma"


def test_a_side_that_uses_its_actions_beats_one_that_does_not(monkeypatch):
    best = choosing.best_stance
    monkeypatch.setattr(
        choosing,
        "best_stance",
        lambda o, *how, aim: best(o, *how, aim=aim) if o.me.side == "Ours" else None,
    )
    sides = [
        {"name": side, "side": side, "count": 2, "hp": 6, "weapons": RIFLE, "program": "tactician"}
        for side in ("Ours", "Theirs")
    ]
    fight = opening(mission("Drill", name="Duel", map="Fern Gulch", combatants=sides))
    judge = Judge(fight)
    played = [play(fight, seed, judge) for seed in range(16)]
    assert sum(game.winner == "Ours" for game in played) > 10
    assert not any(game.refusals for game in played)


def test_costly_odds_use_up_the_budget_and_the_best_weapon_is_still_fired(monkeypatch):
    monkeypatch.setattr(budget, "ODDS", 100_000)
    games.add_game(COSTLY)
    arms = "; ".join(f"Gun {'abcdef'[n]} Shots 40 Edge {17 - 3 * n}" for n in range(6))
    play_programs(change := arena("MMM......H", "tactician", arms, "Costly", weapons=arms))
    assert any(isinstance(event, Noted) and "more simply" in event.text for event in change.events)
    assert [e.weapon for e in change.events if isinstance(e, Attacked)] == ["Gun f"] * 3
