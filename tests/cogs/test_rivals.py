"""Two players with no GM, and a bystander: nobody loses anything unasked or unseen."""

import pytest

from bot.practice.text import card_text
from tests.cogs.test_by_post import MISS, MISS_BACK, pinged_by

DAY = 24
MINUTE = 1 / 60


@pytest.fixture
async def showdown(table):
    """Player one has the Marshals. The order is Wyatt, Bart, Pearl, June, Dutch and Cole."""
    table.briefing = await table.do("/mission start name:Showdown")
    await table.press(table.briefing, "Take Dustriders", by=table.two)
    await table.do("/map place combatant:June at:M7")
    table.first = await table.do("/initiative roll dice:12 6 2 10 8 4")
    await table.wait(1)
    return table


@pytest.fixture
async def june_is_up(showdown):
    await showdown.do("/initiative next")
    await showdown.do("/initiative next", "/initiative next", by=showdown.two)
    await showdown.wait(1)
    return showdown


async def catch_up(table, by):
    return await table.press(await table.do("/encounter show", by=by), "Catch up", by=by)


# Ending a fight


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize(
    ("winner", "outcome"), [("Bandit", "Victory for Bandit"), ("draw", "A draw")]
)
async def test_your_own_win_or_a_draw_takes_a_rivals_consent(duel, down, winner, outcome):
    await duel.do(f"/damage target:Bandit amount:{20 if down else 1}")
    await duel.wait(1)
    asked = await duel.do(f"/encounter end winner:{winner}", by=duel.two)
    assert asked.pings == [duel.one.id] and not (await duel.fight()).over
    await duel.restart()
    for other in (duel.two, duel.seat("Third")):
        assert (await duel.press(asked, "Agree", by=other)).refused
    assert "Do you agree?" in await duel.do("/turns")
    seen = await duel.press(asked, "Catch up")
    assert outcome in await duel.press(seen, "Agree")
    assert (await duel.fight()).over


async def test_a_claim_is_not_granted_by_repeating_it_and_lapses_when_play_goes_on(duel):
    for _ in range(2):
        asked = await duel.do("/encounter end winner:draw", by=duel.two)
    await duel.do(MISS)
    assert "Play has gone on" in await duel.press(asked, "Agree")
    assert "A draw is offered" in await duel.do("/encounter end winner:draw")
    assert "The fight is over" in await duel.do("/encounter end winner:draw", by=duel.two)


async def test_naming_another_side_or_the_side_that_has_won_needs_nobody(duel):
    assert "Victory for Tex." in await duel.do("/encounter end winner:Tex", by=duel.two)
    await duel.refuse("/undo")
    await duel.do("/undo", "/damage target:Tex amount:10", by=duel.two)
    assert "Victory for Bandit." in await duel.do("/encounter end winner:Bandit", by=duel.two)
    await duel.do("/undo", "/undo")
    assert (await duel.get("Tex")).wounds == 0


async def test_a_player_cannot_get_round_that_by_becoming_gm(duel):
    assert "a player of Tex" in await duel.refuse("/encounter gm user:me", by=duel.two)
    third = duel.seat("Third")
    await duel.do("/encounter gm user:@Third", by=duel.two)
    assert not (await duel.fight()).gms
    await duel.do("/encounter gm user:@Third")
    assert "Victory for Tex" in await duel.do("/encounter end winner:Tex", by=third)


@pytest.mark.parametrize("seat", ["one", "two"])
async def test_a_decided_fight_ends_with_its_winner_whoever_concedes(duel, seat):
    await duel.do("/damage target:Bandit amount:20")
    assert "left standing: Tex" in await duel.do("/encounter concede", by=getattr(duel, seat))
    assert "🏆 Tex" in await duel.do("/encounter history")


@pytest.mark.parametrize("line", ["concede", "end", "end winner:Bandit"])
async def test_the_absent_player_is_pinged_once_at_the_end(duel, line):
    await duel.wait(48)
    assert (await duel.do(f"/encounter {line}")).pings == [duel.two.id]
    assert not await duel.wait(48)


async def test_nobody_is_pinged_at_the_end_who_is_there_or_has_heard(duel):
    assert not (await duel.do("/encounter end")).pings
    await duel.do("/undo")
    await duel.wait(1)
    assert (await duel.do("/damage target:Bandit amount:20")).pings == [duel.two.id]
    assert not (await duel.do("/encounter end")).pings


async def test_a_player_whose_fight_is_replaced_is_told(duel):
    await duel.wait(1)
    asked = await duel.say("/mission start", by=duel.two)
    card = await duel.press(asked, "Replace it", by=duel.two)
    assert card.pings == [duel.one.id] and "Bandit 5" in await duel.press(card, "Catch up")


# Bystanders


@pytest.mark.parametrize(
    "line",
    ["/mission start name:The Relay", "/encounter start", "/encounter end", "/map remove"],
)
async def test_a_bystander_leaves_a_fight_alone_for_14_days(table, line):
    await table.press(await table.do("/mission start name:Raptors"), "Begin")
    await table.wait(13 * DAY)
    refusal = await table.refuse(line, by=table.two)
    assert not refusal.buttons and ("Open a thread" in refusal or "map" in line)
    await table.wait(DAY)
    before, card = await table.fight(), await table.say(line, by=table.two)
    if "Replace it" in card.buttons:
        await table.press(card, "Replace it", by=table.two)
    assert await table.fight() != before


async def test_a_question_asked_before_the_fight_began_does_not_replace_it_afterwards(table):
    briefing = await table.do("/mission start name:Raptors")
    asked = await table.say("/mission start name:The Relay", by=table.two)
    await table.press(briefing, "Begin")
    assert "Open a thread" in await table.press(asked, "Replace it", by=table.two)


async def test_a_fight_of_bare_names_belongs_to_those_who_play_it(table):
    await table.do("/initiative roll names:Tex, Bart", by=table.two)
    await table.wait(1)
    await table.restart()
    await table.refuse("/encounter end", by=table.seat("Third"))
    await table.do("/encounter end", "/undo", by=table.two)
    await table.do("/encounter end")  # with Manage Server


@pytest.mark.parametrize(
    "line", ["/encounter rules open_table:True", "/map new", "/encounter start"]
)
async def test_half_a_day_is_an_ordinary_wait_for_a_gm(duel, line):
    await duel.do("/encounter gm user:@Player 1")
    await duel.wait(13)
    assert "14 days" in await duel.refuse(line, by=duel.two)


async def test_a_map_with_nobody_on_it_is_not_lost_in_one_step(table):
    await table.lay_out(*["#......."] * 8)
    asked = await table.refuse("/mission start", by=table.two)
    assert "A map is laid out" in asked and asked.buttons == ["Replace it"]
    await table.do("/map new", by=table.two)
    await table.do("/undo", "/encounter start")
    assert (await table.fight()).map.name == "Your own"


# Skipping, and what else costs a rival


async def test_the_button_asks_before_it_skips_a_rival(showdown):
    barts = await showdown.press(showdown.first, "End turn: Wyatt")
    asked = await showdown.press(barts, "End turn: Bart")
    assert asked.private and asked.buttons == ["Skip Bart"] and await showdown.turn() == (1, "Bart")
    assert "Passed over: Bart" in await showdown.press(asked, "Skip Bart")


async def test_a_rival_sees_a_skip_and_undoes_back_to_it(showdown):
    two = showdown.two
    called = await showdown.do("/initiative next")
    await showdown.do("/initiative next", "/initiative next", "/attack target:Bart dice:9 9 9")
    await showdown.restart()
    card = await showdown.press(called, "Catch up", by=two)
    assert "Passed over: Bart" in card and "Passed over: Pearl" in card
    assert "at a time: Passing over Bart; Passing over Pearl" in card
    for _ in range(3):
        undo = next(label for label in card.buttons if label.startswith("Undo: "))
        card = await showdown.press(card, undo, by=two)
    assert await showdown.turn() == (1, "Bart") and (await showdown.get("Bart")).wounds == 0
    assert not any(label.startswith("Undo") for label in card.buttons)
    await showdown.refuse("/undo", by=two)


async def test_playing_on_accepts_it(duel):
    await duel.do("/damage target:Bandit amount:1", MISS)
    assert "undo this: Bandit takes 1 damage" in await duel.do(MISS_BACK, by=duel.two)
    assert "undo this" not in await duel.do("/encounter rules remind:24", MISS)
    await duel.refuse("/undo", by=duel.two)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/damage target:Bandit amount:7", "Bandit takes 7 damage"),
        ("/heal target:Tex amount:3", "Tex is healed for 3"),
        ("/condition add combatant:Bandit name:Blind", "Bandit is Blind"),
        ("/combatant edit combatant:Tex hp:30", "Tex: HP 10 → 30"),
        ("/combatant add name:Tank armor:12 hp:99", "Tank · HP 99; AR 12"),
        ("/encounter rules open_table:True", "open_table on"),
        ("/initiative set combatant:Bandit value:0", "Bandit 0"),
        ("/map new", "Map: Random"),
        ("/objective add name:Flag", "Objective added"),
        ("/attack target:Bandit snap:True", "Snap Attack"),
        ("/encounter gm user:@Player 1", "A new GM"),
        ("/attack target:Bandit weapon:Cannon 9A 9D ranged", "Cannon · 9A 9D"),
        ("/attack target:Bandit bonus:9", "bonus +9"),
        ("/combatant edit combatant:Tex hidden:True", "Tex; Hidden"),
    ],
)
async def test_whatever_is_not_a_turns_play_is_told_and_theirs_to_undo(duel, line, told):
    await duel.do(MISS)
    await duel.do("/attack target:Tex dice:9 2", by=duel.two)
    before = await duel.fight()
    await duel.do(line)
    assert told in await catch_up(duel, duel.two)
    await duel.refuse("/undo", by=duel.seat("Third"))
    await duel.do("/undo", by=duel.two)
    assert await duel.fight() == before


async def test_a_forced_or_early_deed_is_the_rivals_to_undo(duel):
    await duel.do(MISS_BACK, by=duel.two)
    await duel.do("/undo", MISS, f"{MISS} force:True")
    await duel.do("/undo", by=duel.two)
    await duel.refuse("/undo", by=duel.two)


async def test_what_a_player_says_of_an_attack_is_told(duel):
    await duel.wait(1)
    await duel.do("/attack target:Bandit", "/undo")
    line = "/attack target:Bandit weapon:Cannon 1A 9D auto range:short bonus:1 dice:12 12 12"
    seen = await duel.press(await duel.do(line), "Catch up", by=duel.two)
    assert "Cannon · 1A 9D" in seen and "Undone: Tex fires" in seen
    assert "short range · bonus +1 · table dice · ↻ rolled again after an undo" in seen


async def test_harm_before_a_mission_begins_is_told(table):
    briefing = await table.do("/mission start name:Showdown")
    await table.press(briefing, "Take Dustriders", by=table.two)
    await table.wait(1)
    card = await table.do("/damage target:Bart amount:4", "/initiative roll dice:2 3 4 12 5 6")
    assert "Bart takes 4 damage" in await table.press(card, "Catch up", by=table.two)
    await table.do("/undo", "/undo", by=table.two)
    assert (await table.get("Bart")).wounds == 0


async def test_nor_can_a_rival_make_themselves_gm_before_it_begins(table):
    await table.press(
        await table.do("/mission start name:Showdown"), "Take Dustriders", by=table.two
    )
    await table.refuse("/encounter gm user:me", by=table.two)


async def test_how_a_fight_ended_is_told_even_after_the_next_has_started(duel):
    await duel.wait(5)
    called = await duel.do("/damage target:Tex amount:20", by=duel.two)
    await duel.do("/encounter end", "/encounter start", by=duel.two)
    assert "Tex takes 10 damage · DOWN" in await duel.press(called, "Catch up")


@pytest.mark.parametrize(
    "line", ["/combatant remove combatant:Bandit", f"{MISS_BACK} attacker:Bandit"]
)
async def test_on_an_open_table_what_is_done_with_your_combatant_is_yours_to_undo(duel, line):
    await duel.do("/encounter rules open_table:True", MISS)
    await duel.do("/condition add combatant:Tex name:Sad", by=duel.two)
    await duel.do(line)
    await duel.do("/undo", by=duel.two)


async def test_an_ally_can_undo_a_fight_that_is_given_away(duel):
    third = duel.seat("Third")
    await duel.do("/combatant edit combatant:Bandit side:Gang", by=duel.two)
    await duel.do("/combatant add name:Doc hp:5 side:Gang", by=third)
    await duel.do("/encounter end winner:Tex", by=duel.two)
    await duel.do("/undo", by=third)


async def test_a_rival_redoes_only_what_they_undid(duel):
    await duel.do("/damage target:Tex amount:10", "/undo")
    await duel.refuse("/redo", by=duel.two)
    await duel.do("/redo")
    await duel.do("/undo", "/redo", by=duel.two)


async def test_with_a_gm_it_is_the_gms_to_undo(duel):
    duel.seat("Third")
    await duel.do("/encounter gm user:@Third")
    await duel.do("/condition add combatant:Tex name:Dazed", by=duel.two)
    await duel.do("/damage target:Bandit amount:1")
    await duel.refuse("/undo", by=duel.two)


# Pings


async def test_the_ping_waits_until_the_shooter_has_moved(june_is_up):
    table = june_is_up
    shot = await table.do("/attack target:Bart dice:2 2 2")
    assert not shot.pings and shot.buttons[:2] == ["June moves", "End turn: June"]
    assert (await table.do("/move to:L7")).pings == [table.two.id]
    assert not await table.wait(48)


async def test_or_until_she_has_been_quiet_for_two_minutes(june_is_up):
    table = june_is_up
    shot = await table.do("/attack target:Bart dice:2 2 2")
    assert not await table.wait(1.5 * MINUTE)
    await table.press(shot, "June moves")
    assert not await table.wait(1.5 * MINUTE)
    (ping,) = await table.wait(MINUTE)
    assert pinged_by(table, ping) == [table.two.id]
    assert card_text(ping, table.names).startswith("@Player 2 Dutch is up")
    assert not (await table.do("/move to:L7")).pings and not await table.wait(48)


async def test_a_turn_that_falls_again_is_pinged_again(june_is_up):
    for _ in range(2):
        await june_is_up.do("/attack target:Bart dice:2 2 2")
        assert len(await june_is_up.wait(5)) == 1
        await june_is_up.do("/undo")


async def test_a_move_that_a_rival_cuts_off_can_be_had_back(june_is_up):
    await june_is_up.do("/attack target:Bart dice:2 2 2")
    await june_is_up.do("/initiative next", by=june_is_up.two)
    await june_is_up.do("/undo", "/move to:L7")


async def test_ending_a_rivals_turn_does_not_count_as_your_own(june_is_up):
    table = june_is_up
    shot = await table.do("/attack target:Bart dice:9 2 2")
    await table.press(shot, "Next", by=table.two)
    seen = await catch_up(table, table.two)
    assert "Since your last turn" in seen and "June fires Rifle at Bart" in seen


async def test_one_who_had_just_been_there_is_pinged_when_the_two_minutes_are_up(duel):
    await duel.do("/roll dice:1d6", by=duel.two)
    await duel.wait(MINUTE)
    assert not (await duel.do(MISS)).pings
    await duel.restart()
    (ping,) = await duel.wait(48)
    assert pinged_by(duel, ping) == [duel.two.id]


async def test_but_not_if_they_act_and_never_for_their_own_change(gulch_map):
    table = gulch_map
    assert not await table.wait(1)
    await table.do("/help", by=table.two)
    await table.do("/initiative next")
    await table.do("/move to:J2", by=table.two)
    assert not await table.wait(48)


async def test_a_fix_for_a_bare_names_attack_is_asked_of_whoever_rolled_it(duel):
    third = duel.seat("Third")
    await duel.do("/initiative roll names:Thug")
    shot = await duel.do("/attack attacker:Thug target:Bandit weapon:Colt 2A 1D 2x1", by=third)
    panel = await duel.press(shot, "Fix", by=duel.two)
    panel = await duel.choose(panel, "Modifiers", "Target in cover", by=duel.two)
    assert (await duel.press(panel, "Ask", by=duel.two)).pings == [third.id]


# Taking a side


async def test_a_side_that_has_not_acted_can_still_be_taken(table):
    briefing = await table.do("/mission start name:Showdown")
    await table.do("/initiative roll dice:12 6 2 10 8 4", "/move to:C7")
    refusal = await table.press(briefing, "Take Marshals", by=table.two)
    assert refusal.refused and "combatant:Wyatt" in refusal
    await table.press(briefing, "Take Dustriders", by=table.two)
    assert (await table.get("Dutch")).owner == table.two.id


async def test_a_players_last_side_cannot_be_taken_once_it_has_begun(showdown):
    assert (await showdown.press(showdown.briefing, "Take Marshals", by=showdown.two)).refused


async def test_nobody_takes_both_sides(table):
    briefing = await table.do("/mission start name:Showdown")
    await table.press(briefing, "Take Dustriders", by=table.two)
    assert "its rival" in await table.press(briefing, "Take Marshals", by=table.two)
