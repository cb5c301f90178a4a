"""Every line that a refusal offers works as it stands, and never turns a question into a shot."""

import re

import pytest

from bot.practice.text import plain

COWBOYS = [
    "/attack target:Bandid cover:True",
    "/attack target:Ripp range:long",
    "/attack target:AR 31 range:long",
    "/attack target:DEF 1",
    "/attack target:Post cover:True",
    "/attack target:Mule",
    "/attack target:Bandit attacker:Nobody",
    "/attack target:Bandit weapon:3Q",
    "/attack target:Bandit weapon:Bazooka",
    "/attack target:Bandit weapon:Bow 2A 1D",
    "/attack target:Bandit weapon:Pistol 2A",
    "/attack target:Bandit weapon:Revolver 9A 9D 2x1",
    "/attack target:Bandit weapon:Bow 1A 1D auto; Axe 1A 1D melee",
    "/attack target:Bandit weapon:Revolver snap:True",
    "/attack target:Bandit range:short dice:8 6 12",
    "/attack target:Bandit range:short dice:8 6 13 x",
    "/attack target:Bandit bonus:98",
    "/attack target:Bandit bonus:101",
    "/attack target:Bandit aim:True",
    "/attack target:Fallen attacker:Tex",
    "/odds target:Post range:long",
    "/odds target:Ripp",
    "/odds target:Bandit aim:True",
    "/odds target:Bandit weapon:Pistol 2A",
    "/odds target:Mule attacker:Tex share:True",
    "/odds target:King",
    "/reload combatant:Tex weapon:Knife",
    "/disengage",
    "/disengage from:Ripper x2",
    "/disengage from:Ripp",
    "/disengage combatant:Cook from:Bandit",
    "/damage target:Bandit amount:0",
    "/heal target:Bandit amount:2 part:mount",
    "/damage target:Nobody amount:2",
    "/condition add combatant:Tex name:Dazed rounds:0",
    "/condition add combatant:Tex name:- rounds:2",
    "/condition remove combatant:Tex name:Dazed",
    "/combatant add name:Tex hp:4",
    "/combatant add name:- hp:4",
    "/combatant add name:Kid hp:0 armor:6 player:@Player 2",
    "/combatant add name:Kid count:101",
    "/combatant add name:Kid weapons:Bow 2A 1D",
    "/combatant add name:Kid weapons:Pistol 2A",
    "/combatant add name:Kid weapons:Bow",
    "/combatant add name:Kid track:lots",
    "/combatant add name:Kid ballistic:4 hp:3",
    "/combatant add name:Kid group:Ripper",
    "/combatant edit combatant:Tex",
    "/combatant edit combatant:Tex name:Bandit",
    "/combatant edit combatant:Tex mounted:True",
    "/combatant show combatant:Ripp",
    "/initiative roll names:Ann x2 x3",
    "/initiative roll names:Ann, Bob dice:3",
    "/initiative set combatant:Tex value:100",
    "/initiative show page:9",
    "/act action:walk",
    "/roster deploy name:Nothing",
    "/roster save name:Sample posse",
    "/roll dice:banana hidden:True",
    "/encounter start game:Chess",
]
FIRST_LAW = [
    "/attack target:AR 6",
    "/attack target:Drone 1 charge:True range:close",
    "/attack target:Drone 1 weapon:3A 2D 2x1",
    "/attack target:Drone 1 dice:1 1 defence_dice:1 2",
    "/attack target:Drone 1 dice:1 7",
    "/odds target:Dro",
    "/odds target:AR 6",
    "/act action:fly",
    "/act action:walk dice:3",
    "/act action:walk objective:Door",
    "/act action:interact",
    "/act action:interact objective:Vault",
    "/act action:interact objective:Relay dice:2 3",
    "/act action:interact objective:Relay dice:9",
    "/objective add name:Door",
    "/objective add name:Gate needs:0",
    "/objective add name:Gate below:9 needs:2",
    "/objective set name:Door",
    "/objective set name:Door progress:5",
    "/combatant add name:Bot ai:False program:fire",
    "/combatant add name:Bot armor:6 hp:2",
    "/reload",
]
NO_FIGHT = [
    "/attack target:AR 6",
    "/attack target:Bandit weapon:3A 2D 2x1",
    "/attack target:AR 6 weapon:3A",
    "/attack target:AR 6 weapon:3A 2D charge:True range:short",
    "/odds target:AR 6",
    "/odds target:DEF 1 weapon:3A 2D 2x1",
    "/initiative roll",
    "/roster deploy name:Sample",
    "/disengage",
    "/encounter start rematch:True",
]


def remedies_in(reply):
    lines = reply.card.embeds[0].description.splitlines()
    return [plain(line) for line in lines if re.fullmatch("`.*`", line)]


async def must_all_work(table, lines):
    failures = []
    for line in lines:
        remedies = remedies_in(await table.refuse(line))
        if not remedies and line != "/odds target:King":
            failures.append(f"{line} has no remedy")
        for remedy in remedies:
            if remedy.startswith("/attack") and not line.startswith("/attack"):
                failures.append(f"{line} suggests {remedy}")
            before = await table.fight()
            reply = await table.say(remedy) if remedy.startswith("/") else None
            if reply is None or (reply.refused and "Are you sure?" not in reply):
                failures.append(f"{line} suggests {remedy}: {reply}")
            if await table.fight() != before:
                await table.do("/undo" if not before.over else "/encounter end")
            if before.over:
                table.channel = table.practice.channel = table.server.create_text_channel("new")
    assert not failures, "\n".join(failures)


async def test_in_dinosaur_cowboys(duel):
    await duel.do(
        "/combatant add name:Ripper count:3 armor:6 hp:5",
        "/combatant add name:Post",
        "/combatant add name:Fallen armor:6 hp:1 mount:King",
        "/damage target:Fallen amount:1",
        by=duel.two,
    )
    await duel.do("/combatant add name:Mule armor:6 hidden:True", "/combatant add name:Cook")
    await must_all_work(duel, COWBOYS)


async def test_in_first_law(mission):
    await mission.do("/objective add name:Door", "/objective add name:Relay below:4")
    await must_all_work(mission, FIRST_LAW)


@pytest.mark.parametrize("line", NO_FIGHT)
async def test_with_no_fight(table, line):
    await must_all_work(table, [line])


async def test_a_remedy_keeps_the_other_options(duel):
    refusal = await duel.refuse("/odds target:Bandit range:long aim:True share:True")
    assert remedies_in(refusal)[0] == "/odds target:Bandit range:long share:True"
