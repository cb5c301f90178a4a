"""The battle report of a fight on a map."""

import re
from base64 import b64decode
from dataclasses import replace
from html import unescape

import pytest

from bot.cards.parts import maps
from bot.cards.report import report_of
from bot.cards.report._replay import frames_of
from bot.cards.report._story import story_of
from bot.fight import events as ev
from bot.fight.history import Correction
from bot.fight.requests.attack import Attack
from bot.fight.requests.combatants import Add
from bot.fight.requests.editing import Edit, Remove
from bot.fight.requests.encounter import End, Start
from bot.fight.requests.initiative import NextTurn, RollInitiative
from bot.fight.requests.maps import NewMap, PlaceCombatant, RemoveMap, SetTerrain
from bot.fight.requests.move import Move
from bot.fight.requests.objectives import AddObjective
from bot.notation.draft import Draft
from bot.notation.map_text import read_map
from tests.cards.test_report import GM, ROOMY, Files, table  # noqa: F401

SHOT = Attack(attacker="Tex", target="Ripper", dice="8 6 2")
NEXT_ROUND = (NextTurn(), NextTurn())


@pytest.fixture
async def duel(table):  # noqa: F811
    await table.play(Start(name="Dry Gulch"))
    weapons = "Revolver 3A 2D 2x1 range 3/9/17"
    await table.add("Tex", armor=6, hp=10, weapons=weapons, mount="King", mount_move=7, side="Law")
    await table.add("Ripper", armor=6, hp=20, move=9, weapons="Claws 2A 1D melee", side="Wild")
    await table.play(
        NewMap(name="blank"),
        PlaceCombatant(combatant="Tex", at="B2"),
        PlaceCombatant(combatant="Ripper", at="J2"),
        AddObjective(name="Egg", at="H8"),
        RollInitiative(dice="9 2"),
    )
    return table


@pytest.fixture
def plans(monkeypatch):
    """What each picture was drawn from, in the order of drawing: the last comes first."""
    drawn, plan_of = [], maps.plan_of
    monkeypatch.setattr(maps, "plan_of", lambda *args: drawn.append(plan_of(*args)) or drawn[-1])
    return drawn


def alts(files):
    return [attrs["alt"] for tag, attrs in files.page.tags if tag == "img"]


def legends(files):
    captions = re.findall("</h4>(.*?)</figcaption>", files.html, re.DOTALL)
    return [" ".join(unescape(re.sub("<.*?>", "", text)).split()) for text in captions]


def events(files, kind):
    return [e for entry in files.data["log"] for e in entry["events"] if e["kind"] == kind]


async def test_the_set_up_and_each_round_but_an_idle_one_get_a_diagram(duel, plans):
    await duel.play(Move(to="D2"), SHOT, *NEXT_ROUND, *NEXT_ROUND, Move(to="D5"), End())
    files = await duel.files()
    assert alts(files) == [
        f"{title}, on the map Blank. Tex at {at}, Ripper at J2, Egg at H8"
        for title, at in (("Set-up", "B2"), ("Round 1", "D2"), ("Round 3", "D5"))
    ]
    assert legends(files)[1] == "🔵 Te Tex D2 · HP 10/10 🟥 Ri Ripper J2 · HP 16/20 ⚑ Egg at H8 0/1"
    last, set_up, first = plans
    assert [(len(p.trails), len(p.shots)) for p in (set_up, first, last)] == [
        (0, 0),
        (1, 1),
        (1, 0),
    ]
    assert first.shots[0] == ((3, 1), (9, 1), 0, True)
    assert [plan.tokens[1].health for plan in (set_up, first)] == [1, 0.8]
    for source in re.findall('src="(.*?)"', files.html):
        assert b64decode(source.removeprefix("data:image/png;base64,")).startswith(b"\x89PNG")
    assert "default-src 'none'; style-src 'unsafe-inline'; img-src data:\"" in files.html
    assert "left out" not in files.html


async def test_a_fight_with_no_map_allows_no_pictures(table):  # noqa: F811
    await table.add("Tex", armor=6, hp=10)
    files = await table.files()
    assert "img-src" not in files.html and "diagram shows" not in files.html


async def test_the_passages_and_the_json_say_what_was_measured(duel):
    await duel.play(Move(to="D3"), replace(SHOT, cover=True))
    files = await duel.files()
    files.both_say("Tex moves B2 → D3 · 2.5″", "7″ · medium · cover (typed)")
    rows = files.data["map"]["rows"]
    assert (len(rows[0]), len(rows)) == (16, 12)
    (block,) = re.findall("```(.*?)```", files.markdown, re.DOTALL)
    assert "A B C" in block and list(read_map(block).rows) == rows
    assert "Tex at B2, Ripper at J2, Egg at H8" in files.rendered.text
    tex = files.data["combatants"][0]
    assert (tex["at"], tex["mount_move"], tex["weapons"][0]["ranges"]) == ("D3", 7, [3, 9, 17])
    assert files.data["objectives"][0]["at"] == "H8"
    (moved,), (shot,) = events(files, "moved"), events(files, "attacked")
    assert (moved["path"][::2], moved["inches"]) == (["B2", "D3"], 2.5)
    assert (shot["inches"], shot["typed"]) == (7, ["cover"])
    assert events(files, "map")[0]["map"] == files.data["map"]
    assert events(files, "placed")[-1]["spots"][0]["at"] == "J2"
    assert not any(str(GM) in text for text in (files.html, files.markdown, files.json))


async def test_what_was_undone_or_fixed_is_not_drawn(duel):
    await duel.play(Move(to="B7"))
    await duel.undo()
    await duel.play(NextTurn(), Attack(attacker="Ripper", target="Tex"))
    await duel.fix(Correction(target=1, range=None, cover=False, charge=False))
    view = await duel.view()
    *_, frame = frames_of(story_of(view))
    assert (len(frame.marks.trails), len(frame.marks.shots)) == (1, 1)
    assert frame.places == "Tex at B2, Ripper at C2, Egg at H8"
    assert [c.health for c in frame.cast.values()] == [
        c.health for c in view.fight.combatants.values()
    ]


async def test_a_map_may_be_painted_replaced_and_removed(duel, plans):
    await duel.play(Move(to="D2"), SetTerrain(squares="F5", terrain="wall"))
    await duel.play(NewMap(name="blank", size="8x8"), replace(SHOT, dice=None))
    await duel.play(RemoveMap(), *NEXT_ROUND, replace(SHOT, dice=None, force=True))
    files = await duel.files()
    titles = [alt.partition(", on the map")[0] for alt in alts(files)]
    assert titles == ["Set-up", *["Round 1, before the map was changed"] * 2]
    small, set_up, painted = plans
    assert (set_up.board[5, 4], painted.board[5, 4], len(painted.trails)) == (".", "#", 1)
    assert (small.board.width, small.trails, len(small.goals), len(small.shots)) == (8, [], 1, 1)
    assert files.markdown.count("```") == 6
    assert "map" not in files.data and "at" not in files.data["combatants"][0]


async def test_labels_and_colours_outlast_joining_leaving_and_renaming(duel, plans):
    await duel.play(Move(to="D2"), *NEXT_ROUND)
    await duel.add("Teo", armor=6, hp=5, side="Posse")
    await duel.play(Remove(combatant="Tex"), Edit(combatant="Ripper", draft=Draft(name="Gnash")))
    await duel.play(Move(combatant="Gnash", to="J4", force=True))
    files = await duel.files()
    last, set_up, first = ([(t.label, t.side) for t in plan.tokens] for plan in plans)
    assert set_up == first == [("Te", 0), ("Gn", 1)]
    assert last == [("Gn", 1), ("To", 2)]
    assert "🟥 Gn Ripper" in legends(files)[0] and "Tex" not in legends(files)[-1]


async def test_a_hidden_combatant_shows_its_place_and_no_number(duel, plans):
    await duel.play(Move(to="D2"), SHOT)
    await duel.play(*(Edit(combatant=name, draft=Draft(hidden=True)) for name in ("Tex", "Ripper")))
    files = await duel.files()
    assert legends(files)[1].startswith("🔵 Te Tex D2 · Unhurt 🟥 Ri Ripper J2 · Hurt")
    assert [token.health for token in plans[0].tokens] == [1, 0.75]
    for text in (files.page.text, files.markdown, files.json):
        assert not re.search("medium|3/9/17|ranges|mount_move|/20", text)


async def test_a_long_fight_in_a_crowd_gets_a_bounded_number_of_diagrams(table, plans):  # noqa: F811
    await table.play(Start())
    for name in ("Raptor", "Ripper", "Rustler", "Ranger", "Rex"):
        await table.play(Add(draft=Draft.of(name=name, armor=6, hp=5, count=20)))
    await table.play(NewMap(size="60x48", seed=1))
    view = await table.view()
    one = view.fight.combatants[1]
    step = ev.Moved(who=one.who, action="move", verb="moves", path=(one.at, one.at), cost=2)
    rounds = (ev.LogEntry(view.log[-1].number + n, n, 0, (step,)) for n in range(1, 1_001))
    files = Files(report_of(replace(view, log=(*view.log, *rounds)), ROOMY))
    drawn = alts(files)
    assert drawn[0].startswith("Set-up") and drawn[-1].startswith("Round 1000")
    assert f"{1_001 - len(drawn)} left out" in files.page.text
    assert len(plans) <= len(drawn) + 1 and len(files.html) < 3_000_000


async def test_small_diagrams_are_bounded_too(duel):
    for _ in range(31):
        await duel.play(replace(SHOT, dice="2 2 2"), *NEXT_ROUND)
    files = await duel.files()
    assert f"{32 - len(alts(files))} left out" in files.page.text and 20 < len(alts(files)) <= 30
