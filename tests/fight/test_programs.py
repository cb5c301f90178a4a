"""The programs, on small boards that trip other games' bots."""

from dataclasses import replace

import pytest

from benchmarks.programs import mission, on_a_random_map
from bot.fight.events import Attacked, Moved, Noted, Passed, Reloaded
from bot.fight.history import perform
from bot.fight.missions.setup import set_up
from bot.fight.programs import budget
from bot.fight.programs.auto import play_programs
from bot.fight.programs.choosing import Judge, choose
from bot.fight.programs.turn import request_for
from bot.fight.queries.sides import Sides
from bot.fight.requests.initiative import RollInitiative
from bot.fight.state import HouseRules, Objective
from bot.fight.steps.change import Change
from bot.notation.programs import PROGRAMS, program_in
from bot.rules.board import Board, Square, distance
from bot.rules.sight import Sight, sight
from bot.simulation.forces import opening
from bot.simulation.games import play
from tests.table import LoadedDice

CLAWS, GUN = "Claws 2A 1D melee", "Rifle 2A 1D 2x1"


def arena(picture, program, arms, game="Dinosaur Cowboys", **hero):
    """`H` is a hero that never acts, and each `M` an AI. The AIs are up."""
    board = Board(tuple(row.ljust(12, "#") for row in [*picture.split(), *[""] * 8][:8]))
    armor = {"armor": 6} if game.startswith("Dino") else {}
    cast = [
        {"name": "Mob", "count": len(at), "at": at, "hp": 9, "program": program, "weapons": arms}
        for at in [[str(square) for square in board.squares("M")]]
    ]
    cast.append({"name": "Hero", "at": str(next(board.squares("H"))), "hp": 999} | hero)
    text = "\n".join(board.rows).replace("M", ".").replace("H", ".")
    file = mission(game, name="Test", map=text, combatants=[c | armor for c in cast])
    ready = set_up(file, 1, HouseRules())
    change = Change(ready.fight, ready.caller, LoadedDice(), next_id=ready.next_id)
    perform(change, RollInitiative(dice=None if change.game.phases else "6 2"))
    return change


def run(change, times=1):
    """The actions of so many runs."""
    start = len(change.events)
    for _ in range(times):
        play_programs(change)
    actions = [
        e for e in change.events[start:] if isinstance(e, Attacked | Moved | Passed | Reloaded)
    ]
    assert not any(isinstance(action, Passed) and action.refused for action in actions)
    return actions


def attackers(actions):
    return {action.attacker.name for action in actions if isinstance(action, Attacked)}


@pytest.mark.parametrize(
    ("text", "program"),
    [
        *((name, name) for name in PROGRAMS),
        ("Run to cover, then fire at the nearest PC.", "cover and fire"),
        ("takes cover & shoots", "cover and fire"),
        ("fire from cover", "cover and fire"),
        ("run at the enemy and hit them", "rush"),
        ("Runs at the nearest enemy", "rush"),
        ("CHARGE!", "rush"),
        ("attack the nearest", "rush"),
        ("hold still and fire at the nearest PC", "guard"),
        ("hold position", "guard"),
        ("Sniper", "snipe"),
        ("keep your distance and shoot", "snipe"),
        ("tactical", "tactician"),
        ("running to cover and firing", "cover and fire"),
        ("running at the enemy to hit them", "rush"),
        ("keep your distance", "snipe"),
        ("run from the enemy", None),
        ("don't rush", None),
        ("run away", None),
        ("run away from cover", None),
        ("guard the prisoner", None),
        ("Walk toward the nearest objective, then fire", None),
        ("", None),
    ],
)
def test_everyday_wordings(text, program):
    assert program_in(text) == program


def test_rush_charges_the_nearest():
    move, attack = run(arena("M...H", "rush", CLAWS))
    assert str(move) == "Mob charges Hero: A1 → D1" and attack.charge


@pytest.mark.parametrize("program", ["rush", "tactician", "cover and fire", "snipe"])
def test_it_leaves_a_u_shaped_wall_and_never_steps_back(program):
    change = arena("......... ..####... ....M#..H ..####... .........", program, CLAWS)
    actions = run(change, 5)
    ends = [action.path[-1] for action in actions if isinstance(action, Moved)]
    first = next(at for at, action in enumerate(actions) if isinstance(action, Attacked))
    assert len(set(ends[:first])) == first


def test_a_friend_in_a_corridor_is_passed_and_the_last_one_waits():
    change = arena("MM.......H", "rush", CLAWS)
    actions = run(change, 4)
    assert len(attackers(actions)) == 1 and isinstance(actions[-1], Passed | Attacked)
    assert {c.at.x for c in change.fight.combatants.values()} == {7, 8, 9}


@pytest.mark.parametrize("program", PROGRAMS)
def test_with_no_way_to_the_enemy_it_says_so_and_passes(program):
    actions = run(arena("M..#..H", program, CLAWS), 2)
    assert list(map(str, actions)) == ["Mob has nothing to do, and passes"] * 2


@pytest.mark.parametrize("program", ["rush", "cover and fire", "snipe", "tactician"])
def test_across_a_gap_it_walks_to_where_it_has_a_shot(program):
    assert attackers(
        run(arena("M#_### .#_### .#_### .#_### .#_### .#_### .._..H", program, GUN), 3)
    )


def test_cover_and_fire_goes_to_cover():
    change = arena("............ M..........H ..+.........", "cover and fire", GUN)
    move, attack = run(change)
    assert sight(change.fight.map.board, attack.line[1], move.path[-1]) is Sight.COVER


def test_a_guard_stays_near_its_post():
    change = arena("M..........H", "guard", CLAWS)
    assert all(isinstance(action, Passed) for action in run(change, 2))
    change = arena("M....H", "guard", CLAWS)
    assert attackers(run(change))


def test_a_sniper_aims_from_afar_and_backs_off_when_pressed():
    (attack,) = run(arena("M..........H", "snipe", "Rifle 2A", "First Law"))
    assert attack.aim
    move, attack = run(arena(".......M.H", "snipe", "Rifle 2A", "First Law"))
    assert distance(*attack.line) == 8 and move.action == "run" and not attack.aim


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_empty_gun_is_reloaded_or_another_weapon_used(program):
    kinds = [
        type(d)
        for d in run(arena("M..._..H", program, "Bomb 2A 1D auto"), 3)
        if not isinstance(d, Moved)
    ]
    assert kinds == [Attacked, Reloaded, Attacked]
    actions = run(arena("MH", program, f"Bomb 9A 1D auto; {CLAWS}"), 2)
    assert [d.weapon for d in actions if isinstance(d, Attacked)] == ["Bomb", "Claws"]


def test_a_program_goes_round_an_enemy_to_draw_no_snap_attack():
    change = arena("M....... ........ ........ ..H.....", "tactician", GUN, weapons=CLAWS)
    mob, hero = change.fight.combatants.values()
    change.put(replace(mob, at=Square(0, 3), stats=mob.stats | {"move": 7}))
    goal = Objective("Nest", side=Sides(change.fight).name(mob), at=Square(5, 3))
    change.update(replace(change.fight, objectives=(goal,)))
    actions = run(change)
    (move,) = (action for action in actions if isinstance(action, Moved))
    assert move.path[-1].x >= 4 and hero.name not in attackers(actions)


@pytest.mark.parametrize("program", PROGRAMS)
def test_past_the_budget_they_choose_simply_and_the_run_says_so(program, monkeypatch):
    monkeypatch.setattr(budget, "STEPS", 0)
    change = arena("M.......... ........... M....H.....", program, CLAWS)
    actions = run(change, 2)
    assert len(attackers(actions)) == (0 if program == "guard" else 2)
    assert sum(isinstance(e, Noted) and "more simply" in e.text for e in change.events) == 2


def test_the_budget_bounds_the_work_of_fast_movers_in_a_crowd(monkeypatch):
    monkeypatch.setattr(budget, "STEPS", 2_000)
    picture = "MMMMMMMMMMMM " + "............ " * 6 + "H..........."
    change = arena(picture, "tactician", GUN, hp=9_999)
    change.put(
        *(replace(c, stats=c.stats | {"move": 99}) for c in change.fight.combatants.values())
    )
    assert len(attackers(run(change))) == 12
    assert any("more simply" in str(event) for event in change.events)


def test_a_hidden_number_changes_no_choice():
    choices = set()
    for sheet in (
        {"hp": 1, "weapons": "Pin 1A 0D melee"},
        {"hp": 99, "move": 30, "weapons": "Cannon 9A 9D auto"},
    ):
        fight = arena("M....+.. ..#..... .......H", "tactician", GUN, hidden=True, **sheet).fight
        choices.add(request_for(1, choose(fight, 1, Judge(fight), Sides(fight))))
    assert len(choices) == 1


@pytest.mark.parametrize("seed", range(12))
def test_random_fights_break_no_rule(seed):
    bold, played = on_a_random_map(seed)
    assert not played.refusals and (played.winner or not bold)


def test_two_careful_sides_close():
    sides = [
        {"name": side, "side": side, "hp": 3, "weapons": "Pistol 3A", "program": "tactician"}
        for side in ("East", "West")
    ]
    fight = opening(mission("First Law", name="Duel", map="Relay Station", combatants=sides))
    assert play(fight, 1, Judge(fight)).winner
