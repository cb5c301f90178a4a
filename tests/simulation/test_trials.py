"""Whole playtests of tiny fights, against what they ought to show."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from bot.fight.events import Attacked
from bot.fight.games import GAMES, checked_game
from bot.fight.queries.view import View
from bot.fight.sheets.drafts import sheet_from
from bot.fight.state import Combatant, Fight, HouseRules, Objective, stats_of
from bot.notation.draft import Draft
from bot.roster import SAMPLES, Roster
from bot.simulation import forces, shifts, words
from bot.simulation.trial import Findings

COWBOYS = GAMES["dinosaur-cowboys"]
GUNNER = {"armor": 6, "hp": 4, "weapons": "Gun 2A 1D ranged"}


def variant(text):
    return checked_game(f'version = 1\nname = "Variant"\nbased_on = "Dinosaur Cowboys"\n{text}')


def no_map(*games, objectives=(), **sheets):
    """Each is on a side of its own name."""
    cast = {}
    for id_, (name, options) in enumerate(sheets.items(), 1):
        sheet = sheet_from(Draft.of(name=name, side=name, **options), COWBOYS)
        cast[id_] = Combatant(**stats_of(sheet), id=id_, entry=id_)
    fight = Fight(game=COWBOYS.id, combatants=cast, objectives=objectives)
    return forces.of_fight(View(fight), games or [COWBOYS])


def played(trial, games):
    findings = Findings(trial := replace(trial, games=games))
    for news in trial.play():
        findings.take(news)
    return findings


@pytest.mark.parametrize(
    ("game", "sheet"),
    [("dinosaur-cowboys", GUNNER), ("first-law", {"hp": 1, "move": 6, "weapons": "Gun 6A"})],
)
def test_identical_forces_win_half_each(game, sheet):
    roster = "Twins", Roster(game, (Draft.of(name="Sam", **sheet),))
    findings = played(forces.of_rosters([roster, roster], HouseRules(), [GAMES[game]]), 120)
    (figures,) = findings.figures
    for side in ("Twins A", "Twins B"):
        assert abs(figures.share(side).value - 0.5) <= figures.share(side).margin
        assert 45 <= figures.went_first[side].total() <= 75
    starts = Counter(c.at for fight in findings.trial.versions[0].layouts for c in fight.whole_cast)
    assert list(starts.values()) == [4, 4]
    assert len({fight.combatants[1].at for fight in findings.trial.versions[0].layouts[:2]}) == 2


def test_a_game_against_itself_shows_no_difference():
    findings = played(no_map(COWBOYS, COWBOYS, Tex=GUNNER, Bart=GUNNER), 40)
    assert findings.difference.wins("Tex").value == 0 and findings.shifts == ([], 0)
    assert 0 < findings.figures[1].wins["Tex"] < 40
    assert words.verdict(findings).startswith("No difference")


def test_one_more_damage_on_one_sides_guns_is_found():
    harder = variant('[values]\ndamage = "if hits then hits + weapon.damage + gun else 0"')
    brawler = GUNNER | {"weapons": "Club 2A 1D melee"}
    findings = played(no_map(COWBOYS, harder, Tex=GUNNER, Bart=brawler), 200)
    assert words.verdict(findings) == "More wins for Tex under Variant."
    gun, club = findings.shifts.moved  # the variant has also lost the charge's extra damage
    assert {gun[:4], club[:4]} == {
        ("Tex", "Gun", "Bart", ""),
        ("Bart", "Club", "Tex", "on a charge"),
    }
    gun = min(gun, club, key=lambda shift: shift.when)
    assert gun.after - gun.before == pytest.approx(1 - (5 / 12) ** 2)


def test_odds_that_cost_too_much_are_left_out_and_counted(monkeypatch):
    monkeypatch.setattr(shifts, "_WORK", 100)
    findings = played(no_map(COWBOYS, COWBOYS, Tex=GUNNER, Bart=GUNNER), 1)
    assert "too costly to count exactly: 2 attacks" in words.about_shifts(findings.shifts)[0]


def test_a_duel_with_no_map_agrees_with_its_exact_share():
    def damage(dice, base, armor):
        """From the rulebook: a die hits on the Armor Rating, and a 12 hits twice."""
        rolls = product(range(1, 13), repeat=dice)
        hits = Counter(sum((face >= armor) + (face == 12) for face in roll) for roll in rolls)
        return {n and n + base: ways / 12**dice for n, ways in hits.items()}

    texs, barts = damage(2, 1, 8), damage(1, 3, 6)

    @cache
    def tex_wins(tex, bart):
        """When it is his shot. A round in which both miss starts again."""
        won = sum(
            p * (1 if dealt >= bart else after_barts(tex, bart - dealt))
            for dealt, p in texs.items()
            if dealt
        )
        hit = sum(p * tex_wins(tex - dealt, bart) for dealt, p in barts.items() if 0 < dealt < tex)
        return (won + texs[0] * hit) / (1 - texs[0] * barts[0])

    def after_barts(tex, bart):
        return sum(p * tex_wins(tex - dealt, bart) for dealt, p in barts.items() if dealt < tex)

    first, second = tex_wins(6, 4), after_barts(6, 4)
    bart = {"armor": 8, "hp": 4, "weapons": "Rifle 1A 3D ranged"}
    (figures,) = played(no_map(Tex=GUNNER | {"hp": 6}, Bart=bart), 1_500).figures
    share, edge = figures.share("Tex"), figures.edge
    assert abs(share.value - (first + second) / 2) <= share.margin < 0.03
    assert abs(edge.value - (first - second)) <= edge.margin < first - second


@pytest.mark.parametrize(
    ("sheet", "how", "said"),
    [
        (GUNNER | {"hp": 999, "armor": 1}, "still fighting", "still hurting each other"),
        ({"armor": 6, "hp": 4}, "standoff", "nobody was hurt"),
    ],
)
def test_a_stalemate_is_named(sheet, how, said):
    findings = played(no_map(Tex=sheet, Bart=sheet), 1)
    (figures,) = findings.figures
    assert (figures.ends, figures.rounds) == ({how: 1}, {30: 1})
    assert said in words.stalemates(figures, findings.trial.fight)


def test_failed_objectives_are_a_win_for_those_in_the_way():
    beast = {"armor": 30, "hp": 99, "weapons": "Jaws 9A 9D melee", "ai": True}
    lost = played(no_map(objectives=(Objective("Well", needs=99),), Tex=GUNNER, Rex=beast), 2)
    won = played(no_map(objectives=(Objective("Well"),), Tex=GUNNER | {"hp": 99}, Rex=beast), 2)
    assert (lost.figures[0].wins, won.figures[0].wins) == (
        {"Tex": 0, "Rex": 2},
        {"Tex": 2, "Rex": 0},
    )


def test_a_retold_game_is_the_one_that_was_counted():
    rosters = [(name, SAMPLES[name]) for name in ("Sample delvers", "Sample skeletons")]
    trial = forces.of_rosters(rosters, HouseRules(), [GAMES["barrow-blades"]])
    (figures,), (view,) = played(trial, 1).figures, trial.retell(0, 0, 0)
    dealt = Counter()
    for attack in (e for entry in view.log for e in entry.events if isinstance(e, Attacked)):
        dealt[attack.attacker.name] += attack.result.damage
        dealt[attack.target.name] += attack.result.self_damage
    assert figures.struck_back.total() and dealt == {name: figures.dealt(name) for name in dealt}
