"""Play with hours between turns: pings, reminders, `/turns` and catching up."""

import asyncio

import discord
import pytest

from bot.play.posts import Posts
from bot.play.referee import Referee
from bot.practice.text import card_text
from bot.store.database import Database

MISS = "/attack target:Bandit dice:2 2 2"
MISS_BACK = "/attack target:Tex dice:2 2"


def pinged_by(table, message):
    return table.env.backend.messages[table.channel.id][message.id].ping_user_ids


@pytest.fixture
async def post(duel):
    await duel.wait(1)
    return duel


@pytest.mark.parametrize(
    "lines",
    [
        [MISS],
        ["/initiative next"],
        ["/attack target:Bandit dice:1 1 2", "/undo", "/redo"],
        ["/combatant add name:Doc hp:5", "/initiative set combatant:Doc value:1", MISS],
        ["/combatant add name:Doc hp:5", "/initiative set combatant:Doc value:1"],
    ],
    ids=["an attack", "next", "a redo", "with a third", "nothing passes"],
)
async def test_whoever_play_falls_to_is_pinged(post, lines):
    card = await post.do(*lines)
    falls = "set" not in lines[-1]
    assert card.pings == [post.two.id] * falls
    assert ("@Player 2 Bandit is up" in card) == falls == ("Catch up" in card.buttons)


@pytest.mark.parametrize(
    "line",
    [
        "/damage target:Tex amount:10",
        "/combatant remove combatant:Tex",
        "/combatant edit combatant:Tex player:@Player 2",
    ],
)
async def test_it_falls_by_other_routes_too(duel, line):
    await duel.do("/combatant add name:Doc hp:5", "/initiative set combatant:Doc value:1")
    await duel.wait(1)
    assert (await duel.do(line)).pings == [duel.two.id]


async def test_a_turn_is_pinged_once_and_an_undo_hands_it_back(post):
    assert (await post.do(MISS)).pings
    for line in ("/condition add combatant:Bandit name:Dazed", "/initiative next", "/roll dice:d6"):
        assert not (await post.do(line)).pings
    await post.do("/encounter gm user:@Player 1")
    await post.do(MISS_BACK, by=post.two)
    await post.wait(1)
    assert (await post.do("/undo")).pings == [post.two.id]


@pytest.mark.parametrize("line", ["/help", "/condition add combatant:Tex name:Dazed", "/undo"])
async def test_one_who_used_the_bot_in_the_last_two_minutes_is_not_pinged(post, line):
    await post.say(line, by=post.two)
    await post.wait(110 / 3600)
    assert not (await post.do(MISS)).pings
    (ping,) = await post.wait(20 / 3600)
    assert pinged_by(post, ping) == [post.two.id] and "Bandit is up" in ping.content
    assert not (await post.do("/initiative next")).pings and not await post.wait(48)


async def test_using_it_in_another_channel_doesnt_count_and_a_restart_forgets_no_change(post):
    await post.do("/help", by=post.two, channel=post.server.create_text_channel("other"))
    assert (await post.do(MISS)).pings == [post.two.id]
    await post.restart()
    assert not (await post.do(MISS_BACK, by=post.two)).pings


async def test_pings_can_be_switched_off_and_typed_mentions_never_ping(post):
    await post.do(f"/combatant edit combatant:Bandit name:<@{post.one.id}> @everyone", by=post.two)
    await post.wait(1)
    assert (await post.do("/initiative next")).pings == [post.two.id]
    await post.do("/undo", "/encounter rules pings:False")
    assert not (await post.do("/initiative next")).pings


async def test_a_phase_calls_all_who_may_act_in_it(mission):
    third = mission.seat("Third")
    await mission.do("/combatant add name:Nova hp:5 weapons:Pistol 2A player:@Third")
    await mission.do("/act action:walk combatant:Brick", by=mission.two)
    for _ in range(3):
        await mission.do("/initiative next")
    await mission.wait(1)
    card = await mission.do("/initiative next")
    assert "Round 2" in card and sorted(card.pings) == [mission.two.id, third.id]
    theirs = await mission.press(card, "Catch up", by=third)
    assert "▶ Nova is up" in theirs and theirs.buttons[0].startswith("Nova")


async def test_the_ais_turn_falls_to_the_table_and_their_run_calls_the_next(table):
    card = await table.do("/mission start")
    await table.press(card, card.buttons[1], by=table.two)
    card, called = await table.do("/initiative roll"), []
    for _ in range(6):
        await table.wait(1)
        line = "/initiative auto" if "Run the AIs" in card.buttons[:2] else "/initiative next"
        card = await table.say(line)
        card = await table.do("/initiative next") if card.refused else card
        called += card.card.content.splitlines() if card.pings else []
    assert f"<@{table.two.id}> The AIs are ready to be run" in called
    assert any(line.endswith(" is up") for line in called)


async def test_a_round_that_needs_a_new_order_waits_for_the_table(post):
    await post.do("/encounter rules reroll_initiative:True", MISS)
    await post.wait(1)
    assert (await post.do(MISS_BACK, by=post.two)).pings == [post.one.id]


async def test_the_next_in_the_order_can_pass_without_the_gm(post):
    await post.do("/encounter gm user:@Player 1")
    await post.refuse("/initiative next", by=post.two)
    await post.do(MISS)
    assert "Round 2" in await post.do("/initiative next", "/initiative next", by=post.two)


async def test_one_reminder_comes_after_its_hours_across_restarts(post):
    await post.do(MISS)
    assert not await post.wait(100)
    await post.do(MISS_BACK, by=post.two)
    assert "remind after 24 hours" in await post.do("/encounter rules remind:24")
    await post.do(MISS)
    assert ["A reminder" in card_text(m, post.names) for m in await post.wait(12)] == [False]
    await post.restart()
    assert not await post.wait(11.9)
    (reminder,) = await post.wait(0.2)
    assert card_text(reminder, post.names).startswith("@Player 2 Bandit is up")
    assert pinged_by(post, reminder) == [post.two.id]
    await post.do("/undo", "/redo", "/condition add combatant:Tex name:Dazed", "/initiative next")
    await post.restart()
    assert not await post.wait(100)
    await post.do(MISS_BACK, by=post.two)
    assert "@Player 1" in card_text((await post.wait(25))[0], post.names)


@pytest.mark.parametrize("line", ["/encounter rules remind:0", "/encounter end"])
async def test_no_reminder_comes_once_it_is_off_or_the_fight_is_over(post, line):
    await post.do("/encounter rules remind:1", line)
    assert not await post.wait(5)


async def test_of_two_processes_only_one_gets_a_reminder_and_only_its_own_shards(post):
    await post.do("/encounter rules remind:1")
    databases = [Database(post.path) for _ in range(2)]
    for database in databases:
        await database.open()
    try:
        one, other = (Posts(d, Referee(d, post.dice)) for d in databases)
        shard, later = (post.server.id >> 22) % 2, post.env.now().timestamp() + 7200
        assert await one.take([1 - shard], 2, later) is None
        taken = await asyncio.gather(*(a.take([shard], 2, later) for a in (one, other)))
        ((sender, due),) = [pair for pair in zip((one, other), taken, strict=True) if pair[1]]
        await sender.sent(due)
    finally:
        for database in databases:
            await database.close()
    assert list(due.waiting) == [post.one.id]
    assert not await post.wait(2)


async def test_remind_has_limits(duel):
    assert "0 to 720" in await duel.refuse("/encounter rules remind:-1")


async def test_turns_lists_this_servers_fights_that_wait_for_the_caller(duel):
    rooms = [duel.server.create_text_channel(name) for name in ("saloon", "ended")]
    shut = duel.server.create_text_channel(
        "shut", overwrites={duel.two: discord.PermissionOverwrite(view_channel=False)}
    )
    for room in (*rooms, shut):
        await duel.do(
            f"/encounter start name:In the {room.name}",
            "/combatant add name:Doc hp:5 player:@Player 2",
            "/combatant add name:Kid hp:5",
            "/initiative roll dice:9 2",
            channel=room,
        )
    await duel.do("/encounter end", channel=rooms[1])
    listed = await duel.do("/turns", by=duel.two)
    assert listed.private and "In the saloon\nDoc is up" in listed and not listed.buttons
    assert not any(word in listed for word in ("Bandit", "ended", "shut"))
    await duel.wait(1)
    await duel.do(MISS)
    listed = await duel.do("/turns", by=duel.two)
    assert listed.text.index("Doc is up") < listed.text.index("Bandit is up")
    assert "Bandit attacks" in (await duel.press(listed, "Catch up", by=duel.two)).buttons
    assert "No fight here is waiting" in await duel.do("/turns")
    assert "No fight here is waiting" in await duel.in_dm("/turns")


async def test_catching_up_shows_only_what_is_new_to_them(post):
    await post.do("/attack target:Bandit dice:9 2 2")
    await post.do("/attack target:Tex dice:7 7", by=post.two)
    await post.wait(1)
    await post.do("/damage target:Bandit amount:2", "/condition add combatant:Bandit name:Dazed")
    card = await post.do("/attack target:Bandit dice:11 10 2")
    seen = await post.press(card, "Catch up", by=post.two)
    assert seen.private and "Since your last turn" in seen and "Rifle" not in seen
    assert "[9]" not in seen and "Bandit · HP 11/20 · Dazed" in seen
    order = [seen.text.index(said) for said in ("takes 2", "is Dazed", "Round 2", "[11] [10]")]
    assert order == sorted(order)
    assert "Bandit → Tex" in await post.press(seen, "Bandit attacks", by=post.two)
    others = await post.press(card, "Catch up")
    assert "It is not your turn: Bandit is up." in others and not others.buttons
    shown = await post.do("/encounter show", by=post.two)
    assert "takes 2 damage\n⬆ Since your last turn\nBandit fires" in shown


async def test_catching_up_hides_what_is_hidden_and_fits_a_long_absence(post):
    await post.do("/combatant edit combatant:Tex hidden:True hp:977")
    card = await post.do(MISS)
    for _ in range(60):
        await post.do(
            f"/condition add combatant:Tex name:{'Very ' * 11}Dazed", "/heal target:Tex amount:1"
        )
    seen = await post.press(card, "Catch up", by=post.two)
    assert "977" not in seen and "has what came before" in seen and "▶ Bandit is up" in seen


async def test_catching_up_on_a_map_draws_it(gulch_map):
    await gulch_map.wait(1)
    await gulch_map.do("/move to:D2")
    card = await gulch_map.do("/initiative next")
    seen = await gulch_map.press(card, "Catch up", by=gulch_map.two)
    assert "Tex moves B2 → D2" in seen and seen.card.attachments and "Move" in seen.buttons


async def test_two_players_finish_a_fight_by_post_and_carry_their_wounds_into_the_next(table):
    seats = {seat.id: seat for seat in (table.one, table.two)}
    await table.do("/encounter start name:Dry Creek gm:False")
    for seat, names in zip(seats.values(), (("Tex", "Annie"), ("Bart", "Slim")), strict=True):
        sheet = "armor:6 hp:9 weapons:Colt 3A 2D 2x1; Knife 1A 1D melee"
        await table.do(*(f"/combatant add name:{name} {sheet}" for name in names), by=seat)
    await table.wait(5)
    card, turns = await table.do("/initiative roll dice:5 3 9 1"), 0
    while "End the fight" not in card.buttons:
        (seat,) = map(seats.get, card.pings)
        await table.wait(7)
        await table.restart()
        card = await table.press(card, "Catch up", by=seat)
        while not (card.pings or "End the fight" in card.buttons):
            attack = next(label for label in card.buttons if "ttack" in label)
            card = await table.press(await table.press(card, attack, by=seat), "Roll", by=seat)
        turns += 1
    assert turns > 4
    ended = await table.press(card, "End the fight", by=seat)
    first = {c.name: str(c.health) for c in (await table.fight()).combatants.values()}
    await table.wait(7 * 24)
    await table.restart()
    await table.do("/encounter start name:The Return")
    for seat in seats.values():
        await table.fill(await table.press(ended, "Save with wounds", by=seat), "Mine", by=seat)
        await table.do("/roster deploy name:Mine", by=seat)
    assert {c.name: str(c.health) for c in (await table.fight()).combatants.values()} == first
    assert sum("DOWN" in health for health in first.values()) >= 2
    assert "🏆" in await table.do("/encounter history")
    report = await table.do("/encounter report fight:Dry Creek")
    assert "Battle report: Dry Creek" in report and "One side is left standing" in report


async def test_with_no_gm_the_loser_hears_that_it_is_decided(post):
    card = await post.do("/damage target:Bandit amount:20")
    assert card.pings == [post.two.id] and "The fight is decided" in await post.do("/turns")


async def test_a_player_who_is_out_is_not_called_to_run_the_ais(table):
    card = await table.do("/mission start")
    await table.press(card, "Take Annie", by=table.two)
    await table.do("/initiative roll", "/damage target:Annie amount:99")
    for _ in range(4):
        await table.wait(1)
        assert not (await table.do("/initiative next")).pings


async def test_catching_up_has_only_their_own_buttons_and_their_state_in_the_new_round(post):
    await post.do("/attack target:Bandit weapon:Knife dice:2")
    await post.wait(1)
    card = await post.do("/attack target:Tex weapon:Club dice:2 2", by=post.two)
    seen = await post.press(card, "Catch up")
    assert seen.buttons == ["Tex attacks", "Tex disengages", "Next: end Bandit's turn"]
    assert "acted" not in seen
