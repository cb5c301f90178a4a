"""Starting and ending, GMs and rights, undo, and help."""

from typing import get_args

import pytest

from bot.cards.replies.help import Topic

KEEPING = (
    "/initiative set combatant:Bandit value:1",
    "/encounter rules pictures:False",
    "/encounter end",
    "/initiative next",
)


async def test_start_asks_before_it_replaces_a_fight_and_house_rules_carry_over(duel):
    await duel.do("/encounter rules damage_on_miss:True")
    asked = await duel.refuse("/encounter start name:Second")
    card = await duel.press(asked, "Replace it")
    assert "Second begins" in card and "damage_on_miss on" in card
    fight = await duel.fight()
    assert not fight.combatants and fight.gms == (duel.one.id,)
    assert "nothing to undo" in await duel.refuse("/undo")


@pytest.mark.parametrize("typed", ["First Law", "first law: override", "FL", "first-law", "first"])
async def test_the_game_by_any_of_its_names(table, typed):
    await table.slash("encounter start", game=typed, gm=False)
    fight = await table.fight()
    assert (fight.game, fight.gms) == ("first-law", ())


async def test_with_no_gm_anyone_keeps_the_table_but_owners_keep_their_own(duel):
    for line in ("/combatant edit combatant:Tex hp:1", "/combatant remove combatant:Tex"):
        assert "only its owner or a GM" in await duel.refuse(line, by=duel.two)
    for line in KEEPING:
        await duel.do(line, "/undo", by=duel.two)


async def test_a_gm_keeps_the_table_until_it_lies_idle(duel):
    await duel.do("/encounter gm user:@Player 1")
    for line in (*KEEPING, "/encounter start", "/encounter gm user:@Player 2"):
        assert "GM" in await duel.refuse(line, by=duel.two)
    await duel.do("/attack attacker:Bandit target:Tex")
    await duel.do(
        "/damage target:Tex amount:1", "/condition add combatant:Tex name:Sad", by=duel.two
    )
    await duel.env.advance_time(13 * 86_400)
    await duel.refuse("/encounter end", by=duel.two)
    await duel.env.advance_time(86_400)
    await duel.do("/encounter end", by=duel.two)


async def test_manage_server_can_take_the_gms_role(duel):
    await duel.do("/encounter gm user:@Player 2")
    assert not (await duel.do("/encounter gm user:@Player 1")).private


async def test_the_last_side_standing_is_announced(duel):
    card = await duel.do("/damage target:Bandit amount:20")
    assert "One side is left standing: Tex." in card and "End the fight" in card.buttons


async def test_named_sides_override_owners(duel):
    await duel.do("/combatant edit combatant:Tex side:Law")
    await duel.do("/combatant add name:Deputy hp:1 side:law", by=duel.two)
    assert "Law (Tex and Deputy)" in await duel.do(
        "/combatant remove combatant:Bandit", by=duel.two
    )


async def test_the_end_can_be_undone_until_another_fight_starts(duel):
    before = await duel.fight()
    await duel.do("/encounter end")
    assert "no fight" in await duel.refuse("/initiative next")
    await duel.do("/undo")
    assert await duel.fight() == before
    await duel.do("/encounter end", "/combatant add name:New", "/undo")
    await duel.refuse("/undo")


async def test_a_rematch_brings_everyone_back_fresh(duel):
    await duel.do(
        "/attack target:Bandit dice:1 1 9", "/encounter end", "/encounter start", "/encounter end"
    )
    card = await duel.do("/encounter start rematch:True")
    assert "Bandit · HP 20/20" in card and "[R]" not in card
    assert (await duel.get("Bandit")).owner == duel.two.id
    await duel.press(card, "Roll initiative")
    assert (
        len(
            {
                c.id
                for c in (
                    await duel.do("/combatant add name:Doc") and await duel.fight()
                ).combatants.values()
            }
        )
        == 3
    )


async def test_undo_takes_back_boxes_losses_the_r_and_the_action(duel):
    await duel.do("/combatant add name:Rex armor:6 track:12 frail", "/damage target:Rex amount:4")
    before = await duel.fight()
    card = await duel.do("/attack attacker:Tex target:Rex dice:1 1 12")
    assert "RELOAD" in card and "Melee −1 at box 5, Move −1 at box 7" in card
    after = await duel.fight()
    assert "Undone: Tex fires Revolver at Rex: 2 hits · 4 damage" in await duel.do("/undo")
    assert await duel.fight() == before
    await duel.do("/redo")
    assert await duel.fight() == after


async def test_only_its_author_or_a_gm_undoes_a_change(duel):
    await duel.do("/attack target:Bandit")
    assert "somebody else's" in await duel.refuse("/undo", by=duel.two)
    await duel.do("/encounter gm user:@Player 2", "/damage target:Bandit amount:1")
    await duel.do("/undo", by=duel.two)


async def test_a_new_change_clears_redo_and_undo_goes_back_fifty(duel):
    await duel.do("/damage target:Tex amount:1", "/undo", "/combatant add name:Post")
    await duel.refuse("/redo")
    await duel.do(*["/damage target:Post amount:1"] * 52, *["/undo"] * 50)
    assert "50 changes" in await duel.refuse("/undo")
    assert (await duel.get("Post")).wounds == 2


async def test_show_gives_the_latest_results_with_their_dice(duel):
    card = await duel.do("/attack target:Bandit dice:1 1 12", "/encounter show")
    assert "Bandit: 2 hits · 4 damage · (1) (1) [12!] · RELOAD" in card


async def test_the_report_sums_up_and_attaches_the_fight(duel):
    await duel.do(
        "/attack target:Bandit dice:12 12 12", "/undo", "/attack target:Bandit dice:1 1 12"
    )
    card = await duel.do("/encounter end", "/encounter report")
    assert "Tex · dealt 4 · took 0 · 1 critical · luck +0.1" in card
    assert [a.filename.rpartition(".")[2] for a in card.card.attachments] == ["html", "md", "json"]


@pytest.mark.parametrize("game", ["Dinosaur Cowboys", "First Law"])
async def test_help_is_for_the_game_in_play_and_its_first_page_can_be_copied(table, game):
    await table.do(f"/encounter start game:{game}")
    pages = {topic: await table.do(f"/help topic:{topic}") for topic in get_args(Topic)}
    assert all(page.private and game in page for page in pages.values())
    assert ("/reload" in pages["attack"]) == (game == "Dinosaur Cowboys")
    await table.do(*(line for line in pages["start"].text.splitlines() if line.startswith("/")))
