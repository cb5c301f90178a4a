"""Lasting conditions and notes, from one fight to the next."""

import json

import pytest

from bot.fight.missions.file import read_mission, write_mission
from tests.cogs.test_server_games import text_in, upload

pytestmark = pytest.mark.usefixtures("read_here")

BONES = """
version = 1
name = "Bones"
[conditions.broken_leg]
given = "damage >= 1"
lasting = true
[conditions.weary]
lasting = true
[conditions.dazed]
until = "its turn ends"
[actions.strain]
gives = "weary"
[actions.splint]
removes = "broken_leg"
[rolls.hit]
die = 6
needs = { base = "5", leg = "-2 * target.broken_leg", dazed = "-target.dazed" }
[values]
damage = "hit.successes"
"""
LEG = "/condition add combatant:Tex name:Broken leg lasting:True"


async def conditions(table, name):
    return list(map(str, (await table.get(name)).conditions))


async def next_week(table, deploy=""):
    await table.do("/encounter end")
    await table.restart()
    return await table.do(f"/roster deploy name:Posse {deploy}")


async def test_a_roster_keeps_what_lasts_and_names_the_rest(duel):
    assert "lasting" in await duel.do(LEG)
    await duel.do("/attack target:Bandit weapon:Revolver dice:1 1 5")
    await duel.do("/condition add combatant:Tex name:Stunned", "/damage target:Tex amount:3")
    await duel.do("/combatant edit combatant:Tex notes:12 XP, @everyone")
    saved = await duel.do("/roster save name:Posse wounds:True")
    assert "Not carried over: Tex (Stunned and empty Revolver)." in saved
    deployed = await next_week(duel, "fresh:True")
    assert "HP 10/10 · Broken leg (lasting)" in deployed and "Notes: 12 XP" in deployed
    assert not deployed.pings
    await duel.do("/condition remove combatant:Tex name:broken")
    await duel.do("/combatant edit combatant:Tex notes:none")
    tex = await duel.get("Tex")
    assert (tex.conditions, tex.notes) == ((), None)


async def test_they_are_changed_after_the_end_and_in_the_rosters_box(duel):
    await duel.do("/encounter end winner:Bandit")
    notes = "/combatant edit combatant:Tex notes:3 XP"
    for line in (notes, LEG):
        assert "belongs to another player" in await duel.refuse(line, by=duel.two)
    assert "lasting:True" in await duel.refuse("/condition add combatant:Tex name:Stunned")
    assert "The fight is over" in await duel.refuse(f"{notes} hp:12")
    await duel.do(notes, LEG, "/undo", "/redo")
    assert (await duel.fight()).over
    assert "🏆 Bandit" in await duel.do("/encounter history")
    assert "No results" not in await duel.do("/standings")
    await duel.do("/roster save name:Posse")
    box = await duel.say("/roster edit name:Posse")
    assert text_in(box).endswith("; lasting: Broken leg; notes: 3 XP")
    await duel.fill(box, text_in(box).replace("Broken leg", "Limp") + ", $5")
    await duel.do("/roster deploy name:Posse")
    sheet = await duel.do("/combatant show combatant:Tex")
    assert "Limp (lasting)" in sheet and "Notes: 3 XP, $5" in sheet


@pytest.mark.parametrize("button", ["Next fight", "Next mission"])
async def test_the_last_card_carries_on_what_was_written_after_it(table, button):
    await table.do(
        "/roster deploy name:Sample posse", "/combatant add name:Foe armor:6 hp:5 ai:True"
    )
    ended = await table.do("/condition add combatant:Tex name:Stunned", "/encounter end")
    await table.do(LEG, "/combatant edit combatant:Tex notes:3 XP")
    card = await table.press(ended, button)
    assert "Not carried over: Tex (Stunned)." in card and "Broken leg (lasting)" in card
    await table.do("/encounter end", "/encounter start rematch:True")
    assert await conditions(table, "Tex") == ["Broken leg (lasting)"]
    assert (await table.get("Tex")).notes == "3 XP"


async def test_a_mission_with_notes_is_version_3(table):
    await table.do("/mission start", "/combatant add name:Kid armor:6 hp:5 notes:Wanted, $500")
    file = read_mission(write_mission(await table.fight()))
    assert (file.version, file.combatants[-1].notes) == (3, "Wanted, $500")


async def test_a_rematch_has_only_those_from_before_the_fight(table):
    await table.paste("Tex AR6 HP9; lasting: Limp; notes: 1 XP\nDoc AR6 HP9")
    await table.do(LEG, "/initiative roll", "/condition add combatant:Tex name:Scar lasting:True")
    await table.do("/encounter end", "/encounter start rematch:True")
    assert await conditions(table, "Tex") == ["Limp (lasting)", "Broken leg (lasting)"]
    assert (await table.get("Tex")).notes == "1 XP"


async def test_a_games_own_change_the_dice_in_the_next_fight(table):
    assert not (await upload(table, BONES)).refused
    assert "from one fight to the next" in await table.do("/game show name:Bones")
    await table.do("/encounter start game:Bones", "/combatant add name:Tex hp:9")
    await table.do("/combatant add name:Foe hp:9", by=table.two)
    shot = "/attack attacker:Foe target:Tex dice:5"
    assert "needs 5+" in await table.do(shot, by=table.two)
    await table.do("/act action:strain combatant:Tex")
    await table.do(
        "/condition add combatant:Tex name:dazed lasting:True", "/roster save name:Posse"
    )
    await next_week(table)
    await table.do("/combatant add name:Foe hp:9", by=table.two)
    assert "needs 2+" in await table.do(shot, by=table.two)
    await table.do("/act action:splint combatant:Tex")
    await table.do("/condition add combatant:Foe name:weary")
    await table.do("/condition add combatant:Foe name:broken leg lasting:False")
    assert await conditions(table, "Tex") == ["weary (lasting)", "dazed (lasting)"]
    assert await conditions(table, "Foe") == ["weary (lasting)", "broken leg"]


async def test_a_games_lasting_condition_has_no_end(table):
    refusal = await upload(table, BONES.replace("until =", "lasting = true\nuntil ="))
    assert refusal.refused and "Leave out until, or lasting" in refusal


async def test_a_game_may_still_have_a_stat_called_notes(table):
    assert not (await upload(table, BONES + '[stats.notes]\nlabels = ["Notes"]')).refused
    await table.do("/encounter start game:Bones", "/combatant add name:Tex hp:9 stats:Notes 3")
    assert "notes is a stat" in await table.refuse("/combatant edit combatant:Tex notes:rich")
    await table.do("/roster save name:Posse")
    box = await table.say("/roster edit name:Posse")
    assert not (await table.fill(box, text_in(box).replace("Notes 3", "; Notes: 4"))).refused
    await next_week(table)
    assert (await table.get("Tex")).stats["notes"] == 4


async def test_a_hidden_combatants_notes_are_as_secret_as_its_stats(table):
    added = await table.do("/combatant add name:Tex armor:6 hp:9 hidden:True notes:gold map")
    edited = await table.do("/combatant edit combatant:Tex notes:gold mine", LEG)
    assert "gold map" in added.private_text
    assert "gold mine" in await table.do("/combatant show combatant:Tex")
    await table.do("/encounter end", "/combatant edit combatant:Tex notes:gold bar")
    theirs = await table.do("/combatant show combatant:Tex", by=table.two)
    public = [embed.to_dict() for message in table.channel.history() for embed in message.embeds]
    assert "gold" not in f"{theirs}{edited}{json.dumps(public)}"


async def test_the_longest_notes_on_the_most_combatants_fit_the_cards(table):
    await table.do(f"/combatant add name:Rip count:100 armor:6 hp:5 notes:{'*' * 300}")
    for n in range(1, 10, 2):
        await table.do(f"/combatant edit combatant:Rip {n} notes:{'_' * 300}")
    await table.do("/combatant show combatant:Rip", "/roster save name:Posse")
    assert "join the fight" in await next_week(table)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f"{LEG} rounds:2", "stays until it is removed"),
        ("/combatant edit combatant:Tex notes:" + "x" * 301, "300 characters"),
    ],
    ids=["rounds", "notes"],
)
async def test_slips(duel, line, why):
    assert why in await duel.refuse(line)
