"""A whole game with stats of its own, as docs/architecture.md describes, in this one file."""

import json
import re
from dataclasses import replace

import pytest
from bot.encounter.games.declarations import Ability, HouseRule, Modifier
from bot.rules.pool import pool_of

from bot.encounter.events import Die, Result, Throw
from bot.encounter.games import GAMES
from bot.encounter.games.game import Examples, Game, Plan, made_of
from bot.notation.declared import Stat
from bot.practice.script import play_lines
from bot.practice.text import card_text, controls_text
from bot.rules.odds import Odds, ways_to_score
from tests.cogs.test_remedies import must_all_work, remedies_in

QUALITY = Stat("quality", ("Q", "Quality"), 2, 6, "Q{}+", default=4)
DODGE = Stat("dodge", ("D", "Dodge"), 2, 6, "D{}+", required=True)
PIERCING = Stat("piercing", ("AP",), 0, 4, "AP{}")
FLANK = Modifier("flank", "From the flank")
BRUTAL = HouseRule("brutal", "Each hit deals 2 damage")


class Goblins(Game):
    key = "goblins"
    title = "Goblin Market"
    credit = "made up for this test"
    examples = Examples(
        weapon="Sling 2A AP1",
        target="Q4+ D5+",
        sheet="name:Nib stats:Q4+ D5+ HP 3 weapons:Sling 2A AP1",
        enemy="name:Rat count:2 stats:Q5+ D6+ HP 1 weapons:Teeth 1A",
    )
    combatant_stats = (QUALITY, DODGE)
    weapon_stats = (PIERCING,)
    modifiers = (FLANK,)
    house_rules = (BRUTAL,)
    sides = 6

    def plan(self, situation):
        """A die hits if it reaches the attacker's Quality, and the target's Dodge less AP."""
        pool = pool_of(situation.weapon.attacks, ("flank", situation.has(FLANK)))
        dodge = DODGE.of(situation.target) - PIERCING.of(situation.weapon)
        needs = max(QUALITY.of(situation.attacker), dodge)
        each = 2 if BRUTAL.is_on(situation.rules) else 1
        words = {"made_of": made_of(pool, f"{pool.base} Attacks", 6), "needs": f"needs {needs}+"}

        def roll(roller):
            faces, table = roller("dice", pool.dice, 6)
            dice = tuple(Die(face, "hit" if face >= needs else "miss") for face in faces)
            hits = sum(face >= needs for face in faces)
            throw = Throw(label="Attack", sides=6, dice=dice, table=table, **words)
            damage = hits * each
            return Result(throws=(throw,), headline=f"{damage} damage", damage=damage, hits=hits)

        def odds():
            scores = [each * (face >= needs) for face in range(1, 7)]
            return Odds(6**pool.dice, dict(enumerate(ways_to_score(scores, pool.dice))))

        return Plan(pool, roll, odds, tuple(words.values()))


OURS = re.compile(
    r"Surprise|d12|\bAR\b|Armor|Ballistic|Revolver|Ripper|\bTex\b|Vega|Dinosaur|First Law|"
    r"[Cc]harge|[Rr]eload|\bmount\b|[Cc]over|range:|Long range"
)
POSSE = "Nib Q3+ D5+ HP9; Sling 2A AP1\nRat x2 Quality 5+, Dodge 4+, HP 4; Teeth 1A"


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setitem(GAMES, Goblins.key, Goblins())


@pytest.fixture
async def market(table):
    """The paste alone tells the game. Afterwards, nothing shown may have been of ours."""
    card = await table.paste(POSSE)
    assert "Q3+ · D5+\n• Sling · 2A AP1" in card and "Goblin Market" in card
    await table.do("/initiative roll dice:6 2")
    yield table
    for message in table.channel.history(viewer=table.one):
        assert not OURS.search(shown := card_text(message, table.names) + controls_text(message)), (
            shown
        )


async def test_attacks_odds_and_the_house_rule(market):
    odds = await market.do("/odds target:Rat 1 modifiers:flank")
    assert "2.00 damage on average" in odds and "2 Attacks +1 flank = 3d6" in odds
    assert "brutal on" in await market.do("/encounter rules turn_on:brutal")
    await market.restart()
    card = await market.do("/attack target:Rat 1 modifiers:Flank dice:3 2 2")
    assert "2 damage\n[3] 2 2" in card and "needs 3+" in card and "HP 2/4" in card
    assert "needs 5+" in await market.do("/attack target:Nib")
    assert list(await market.suggest("attack", "modifiers")) == ["flank"]


async def test_menus_repeats_and_fix(market):
    turn = await market.do("/initiative next")
    panel = await market.press(turn, "Rat 1 attacks")
    assert [option.label for option in panel.menu("Modifiers").options] == ["From the flank"]
    first = await market.press(await market.choose(panel, "Modifiers", "From"), "Roll")
    second = await market.press(first, "Rat 2 does the same")
    assert "+1 flank = 2d6" in first and "+1 flank = 2d6" in second
    panel = await market.press(second, "Fix")
    assert panel.chosen("Modifiers") == ["From the flank"]
    assert "= 1d6" in await market.press(await market.choose(panel, "Modifiers"), "Apply")


async def test_editing_and_hiding(market):
    card = await market.do("/combatant edit combatant:Rat stats:D6+ hidden:True")
    assert "Q5+ · D6+" in card.private_text and "D6" not in card
    for line in ("/combatant show combatant:Rat 1", "/attack target:Rat 1 attacker:Nib"):
        seen = await market.say(line, by=market.two)
        assert not re.search(r"[QD]\d|needs", seen.text + seen.private_text)
    for file in (await market.do("/encounter report")).card.attachments:
        assert not re.search(rb'Q5|D6\+|"quality":5', await file.read())


async def test_the_report(market):
    await market.do("/encounter rules turn_on:brutal", "/attack target:Rat 1")
    html, markdown, data = [
        await f.read() for f in (await market.do("/encounter report")).card.attachments
    ]
    assert b"Q3+" in html and "Sling 2A AP1" in markdown.decode() and b"brutal on" in markdown
    assert not OURS.search(markdown.decode())
    nib = json.loads(data)["combatants"][0]
    assert (nib["own"], nib["weapons"][0]["own"]) == ({"dodge": 5, "quality": 3}, {"piercing": 1})


@pytest.mark.parametrize("format", ["csv", "xlsx", "json"])
async def test_save_export_import_and_deploy_in_a_fresh_channel(market, tmp_path, format):
    assert "Q3+ · D5+ · Sling 2A AP1" in await market.do("/roster save name:Mine")
    (file,) = (await market.do(f"/roster export name:Mine format:{format}")).card.attachments
    (path := tmp_path / file.filename).write_bytes(await file.read())
    await market.restart()
    fresh = market.server.create_text_channel("fresh")
    await market.do(
        f"/roster import name:Copy file:{path}", "/roster deploy name:Copy", channel=fresh
    )
    there, here = await market.fight(fresh), await market.fight()
    cast = {id_: replace(c, deployed=None) for id_, c in there.combatants.items()}
    assert there.game == "goblins" and cast == here.combatants


async def test_a_csv_is_known_by_its_columns(table, tmp_path):
    (path := tmp_path / "band.csv").write_text("Name;Q;Dodge;HP;Weapon\nNib;3+;5;9;Sling 2A AP1\n")
    card = await table.do(f"/roster import name:Band file:{path}")
    assert "Goblin Market" in card and "Q3+ · D5+" in card
    path.write_text("Name,Quality,Dodge\nNib,9+,5+\n")
    assert "from 2 to 6, not 9" in await table.refuse(f"/roster import name:Band file:{path}")


async def test_it_needs_no_set_up(table):
    assert "needs 4+" in await table.do("/attack target:D5+ weapon:2A AP1")
    assert "Q4+ · D6+" in await table.do("/combatant add name:Nib stats:d 6+ weapons:Sling 2A")


async def test_refusals_and_their_remedies(market):
    await market.do("/combatant add name:Post")
    await must_all_work(
        market,
        [
            "/attack target:Post",
            "/attack target:Q9+",
            "/attack target:Rat 1 weapon:Bow 2A AP9",
            "/attack target:Rat 1 modifiers:sneak",
            "/attack target:Rat 1 dice:1",
            "/combatant add name:Imp stats:Q1+",
            "/combatant add name:Imp stats:fast",
            "/combatant add name:Imp weapons:Bow",
            "/encounter rules turn_on:gentle",
        ],
    )
    assert "Quality goes from 2 to 6" in await market.paste("Imp Q7+ D2+")


async def test_every_line_of_its_help_works(table):
    await table.do("/encounter start game:Goblin")
    for topic in ("start", "attack", "stats", "table"):
        card = await table.do(f"/help topic:{topic}")
        assert not OURS.search(card.text), card
    assert "Quality is from 2 to 6, and 4 unless given" in await table.do("/help topic:stats")
    await table.do(*remedies_in(await table.do("/help"))[:5], "/map remove")
    await table.do(
        "/initiative set combatant:Nib value:9", "/encounter rules turn_off:count_actions"
    )
    lines = remedies_in(await table.do("/help topic:attack"))
    assert "/attack target:Rat 1 modifiers:flank" in lines
    for line in lines:
        await table.do(line, "/heal target:Rat 1 amount:9")


@pytest.mark.parametrize("example", ["fern-gulch", "relay-station"])
async def test_adding_it_changes_nothing_of_ours(table, monkeypatch, request, example):
    script = (request.config.rootpath / "examples" / f"{example}.txt").read_text(encoding="utf-8")
    odd = "/combatant paste\n| Agent Q HP3\n/combatant add name:D5 stats:HP 2\n/encounter report\n"
    played = []
    for _ in range(2):
        table.channel = table.practice.channel = table.server.create_text_channel("new")
        steps = play_lines(
            table.practice,
            script.replace("/initiative roll", f"{odd}/undo\n/undo\n/initiative roll"),
        )
        played.append([card_text(m, table.names) async for step in steps for m in step.messages])
        monkeypatch.delitem(GAMES, Goblins.key, raising=False)
    assert played[0] == played[1] and not any("Nothing was changed" in text for text in played[0])


async def test_our_stat_lines_and_files_read_as_before(table, tmp_path):
    assert "Dinosaur" in await table.paste("Q4 AR6 HP5; Rifle AP1 A3 D2 R2")
    (path := tmp_path / "posse.csv").write_text("Name,AR,HP,Quality\nKid,6,5,good\n")
    card = await table.do(f"/roster import name:Posse file:{path}")
    assert "Dinosaur Cowboys" in card and "Unknown column left out: “Quality”" in card


class Brawl(Goblins):
    combatant_stats = (Stat("agility", ("A",), 1, 6, "A{}"), Stat("will", ("WP",), -3, 3, "WP{}"))
    abilities = (Ability.MELEE,)
    target_needs = None


async def test_a_label_that_weapons_share_a_minus_sign_and_a_melee_weapon(table, monkeypatch):
    monkeypatch.setitem(GAMES, Goblins.key, Brawl())
    await table.do("/encounter start game:Goblin")
    sheet = "A2 · WP-2\n• Axe · 2A melee"
    assert sheet in await table.paste("Grub A2 WP-2 HP5; Axe 2A melee")
    await table.do("/roster save name:Mob", "/encounter end")
    assert sheet in await table.do("/roster deploy name:Mob")


def test_a_stat_may_not_take_a_key_of_the_bots():
    with pytest.raises(TypeError, match="wounds"):

        class Wounded(Goblins):
            combatant_stats = (Stat("wounds", ("W",), 1, 9),)
