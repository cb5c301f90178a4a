"""`/playtest`, with its games played in this process."""

import asyncio
import json
import re

import pytest

from bot import limits

pytestmark = pytest.mark.usefixtures("no_workers")

HARD = """version = 1
name = "Hard Cowboys"
based_on = "Dinosaur Cowboys"
[values]
damage = "if hits then hits + weapon.damage + charging + gun else 0"
"""


async def latest(table, begun):
    """The same card, once it no longer shows progress."""
    async with asyncio.timeout(30):
        while True:
            begun.card = next(m for m in table.channel.history() if m.id == begun.card.id)
            if "Stop" not in begun.buttons:
                return begun.card.embeds[0].description
            await asyncio.sleep(0.01)


async def test_the_fight_is_played_as_it_stands_and_left_untouched(duel):
    await duel.do("/damage target:Bandit amount:19")
    before, rolled = await duel.record(), duel.dice.rolled
    reply = await duel.do("/playtest games:60")
    assert (await duel.record(), duel.dice.rolled) == (before, rolled)
    for said in ("One-sided, for Tex", "the fight has begun", "With no map", "players are a bot"):
        assert said in reply
    assert not reply.private and "bar chart of wins" in reply.card.attachments[0].description

    details = await duel.press(reply, "Details", by=duel.two)
    assert details.private and "Revolver: " in details and "Knife: " in details
    typical = await duel.press(reply, "A typical game", by=duel.two)
    assert typical.private and "Bandit DOWN" in typical and len(typical.card.attachments) == 3

    await duel.restart()
    assert "until it restarts" in await duel.press(reply, "Details")


async def test_a_missions_typical_game_has_its_map_and_rounds(table):
    await table.do("/encounter rules reroll_initiative:True")
    reply = await table.do("/playtest mission:raptors games:1")
    assert "reroll_initiative on" in reply
    files = (await table.press(reply, "A typical game")).card.attachments
    page, _, data = [(await file.read()).decode() for file in files]
    rounds = json.loads(data)["rounds"]
    assert f"Rounds: {rounds}\n" in reply and page.count("Tex at ") > rounds


async def test_two_games_are_compared_and_a_misfit_is_named(duel):
    await duel.slash("game import", file=("hard.toml", HARD.encode()))
    reply = await duel.do("/playtest against:hard games:4")
    assert "Dinosaur Cowboys → Hard Cowboys" in reply and "within the noise" in reply
    assert "Tex's Revolver on Bandit: 3.86 → 4.78\nBandit's Rifle on Tex" in reply
    assert "Knife" not in reply
    assert "of Hard Cowboys" in await duel.press(reply, "Typical: Hard Cowboys")
    misfit = await duel.refuse("/playtest against:First Law")
    assert "Tex and Bandit: First Law: Override has no “armor”" in misfit

    sides = HARD.replace("Hard", "Turning") + '[turns]\norder = "alternating"\n'
    await duel.slash("game import", file=("turning.toml", sides.encode()))
    assert "the order starts over" in await duel.do("/playtest against:turning games:2")


async def test_rosters_meet_and_a_fixed_order_is_stated(table):
    reply = await table.do("/playtest roster:Sample crew versus:Sample drones games:4")
    assert "always Sample crew, by the game's fixed order" in reply
    assert "Sample crew" in await table.suggest("playtest", "versus", "crew")


async def test_slips_are_refused_with_something_to_type(table):
    for options, said in {
        "": "/playtest mission:Showdown",
        "roster:Sample crew": "/playtest roster:Sample crew versus:Sample crew",
        "mission:relay roster:Sample crew": "not both",
        "mission:relay games:0": "/playtest mission:relay games:2000",
        "mission:relay against:Chess": "/playtest mission:relay against:Dinosaur Cowboys",
        "roster:Sample crew versus:Sample posse": "Annie and Doc: First Law: Override has no",
    }.items():
        assert said in await table.refuse(f"/playtest {options}")
    await table.do("/combatant add name:Tex armor:6 hp:5")
    assert "needs two sides" in await table.refuse("/playtest")
    await table.do("/combatant add name:Bart armor:6")
    refusal = await table.refuse("/playtest")
    assert "Bart: With no “hp”" in refusal
    await table.do(refusal.text.splitlines()[-1], "/playtest games:1")


async def test_names_stay_text(table):
    sheet = "armor:6 hp:2 weapons:Gun 3A 2D ranged"
    await table.do(f"/combatant add name:@everyone side:**Ünï** {sheet}")
    await table.do(f"/combatant add name:[a](b) side:強盗 {sheet}")
    reply = await table.do("/playtest games:4")
    for card in (reply.card, (await table.press(reply, "Details")).card):
        text = card.embeds[0].description
        assert r"\@everyone" in text and r"\[a\](b)" in text and r"\*\*Ünï\*\*" in text


async def test_a_free_for_all_fits_its_cards(table):
    lines = (f"{'Long ' * 10}{n} AR1 HP1; Gun 1A 9D ranged" for n in "abcdefghijklmnopqrstuvwx")
    pasted = await table.paste("\n".join(lines))
    assert not pasted.refused, pasted
    reply = await table.do("/playtest games:2")
    assert "20 more sides, under Details" in reply and "deals" not in reply
    details = await table.press(reply, "Details")
    (more,) = details.buttons
    assert "deals" in await table.press(details, more) and more.startswith("More…")


async def test_hidden_numbers_change_nothing_for_a_player_and_stay_with_the_gm(table):
    await table.do("/encounter start")
    await table.do("/combatant add name:Tex armor:6 hp:6 weapons:Gun 3A 2D ranged", by=table.two)
    await table.do("/combatant add name:Rex hidden:True ai:True")
    seen = []
    for sheet in ("hp:2", "armor:11 hp:90 move:9 weapons:Jaws 9A 9D melee program:rush"):
        await table.do(f"/combatant edit combatant:Rex {sheet}")
        reply = await table.do("/playtest games:12", by=table.two)
        more = [await table.press(reply, label, by=table.two) for label in reply.buttons]
        seen.append([one.text for one in (reply, *more)] + [await reply.card.attachments[0].read()])
    assert seen[0] == seen[1] and "stand-ins play for the hidden: Rex" in reply

    shown = len(table.channel.history(viewer=table.two))
    gms = await table.do("/playtest games:12")
    assert "Rex deals" in gms and "stand-ins" not in gms
    assert "Jaws" in await table.press(gms, "Details")
    await table.press(gms, "A typical game")
    assert len(table.channel.history(viewer=table.two)) == shown


async def test_stop_gives_the_figures_so_far(duel, no_workers):
    shorter = await duel.do("/playtest games:6")
    no_workers.most = 3
    duel.practice.wait_for_playtests(False)
    begun = await duel.do("/playtest games:500", by=duel.two)
    assert begun.buttons == ["Stop"] and "of 500 games" in begun
    assert "still running" in await duel.refuse("/playtest", by=duel.two)
    assert "Only whoever began" in await duel.press(begun, "Stop", by=duel.seat("Sam"))
    await duel.do("/attack target:Bandit")

    await duel.press(begun, "Stop", by=duel.two)
    verdict, why, *rest = (await latest(duel, begun)).splitlines()
    assert why == "It was stopped. These figures are from 6 of 500 games."
    assert [verdict, *rest] == shorter.card.embeds[0].description.splitlines()
    assert not no_workers.running


async def test_only_so_many_run_at_once_and_they_end_with_the_bot(duel, no_workers):
    no_workers.most = 1
    duel.practice.wait_for_playtests(False)
    begun = [await duel.do("/playtest", by=seat) for seat in (duel.one, duel.two)]
    assert "This server has" in await duel.refuse("/playtest", by=duel.seat("Sam"))
    await duel.env.bot.responder.close()
    for one in begun:
        assert "The bot had to restart. These figures are from 2 of" in await latest(duel, one)
    assert not no_workers.running


async def test_a_run_a_person_and_a_server_each_have_a_budget(duel, no_workers, monkeypatch):
    no_workers.most = 0
    monkeypatch.setattr(limits, "PLAYTEST_SECONDS", 0.05)
    monkeypatch.setattr(limits, "USER_PLAYTEST_MINUTES", 5.01 / 60)
    assert "seconds ran out. No game had finished" in await duel.do("/playtest")
    assert not no_workers.running
    assert "You have used your" in await duel.refuse("/playtest")
    await duel.do("/playtest", by=duel.two)
    monkeypatch.setattr(limits, "SERVER_PLAYTEST_MINUTES", 5.01 / 60)
    refusal = await duel.refuse("/playtest", by=duel.seat("Sam"))
    assert "This server has used" in refusal and "Try again in 60 minutes" in refusal
    await duel.wait(1.01)
    await duel.do("/playtest")


async def test_forgetting_takes_the_playtests_too(duel):
    reply = await duel.do("/playtest games:1")
    await duel.press(await duel.say("/forget scope:channel"), "Delete")
    assert "no longer has that playtest" in await duel.press(reply, "Details")


async def test_with_no_map_the_order_of_joining_favours_nobody(table):
    for name in ("Al", "Bo", "Cy"):
        await table.do(f"/combatant add name:{name} side:{name} armor:6 hp:6 weapons:3A 2D ranged")
    shares = re.findall(r"^\w\w ([\d.]+)% ±", (await table.do("/playtest games:240")).text, re.M)
    assert len(shares) == 3 and all(25 < float(share) < 42 for share in shares)
    await table.do("/objective add name:Door")
    assert "Whose objective is Door?" in await table.refuse("/playtest")


async def test_with_no_map_a_shot_is_at_medium_range(duel):
    variant = 'name = "Mid"\nbased_on = "Dinosaur Cowboys"\nrolls.attack.needs.mid = "5 * medium"'
    await duel.slash("game import", file=("mid.toml", variant.encode()))
    assert "No difference" not in await duel.do("/playtest against:Mid games:10")
