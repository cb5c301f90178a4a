"""A public card that follows a private one must not show as a reply to a deleted message."""

from contextlib import nullcontext

import pytest

from tests.faults.saloon import FIVE_DAMAGE

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("unhurried")]


async def only_shot(saloon, panel):
    card = await (await saloon.press(panel, "Roll")).result(30)
    await saloon.discord.until(lambda: panel.deleted)
    assert saloon.showing("Tex fires") == [card]
    return card


@pytest.mark.parametrize("place", ["channel", "thread", "dm"])
async def test_a_shot_from_the_menus_stands_alone_with_its_picture(town, place):
    channel = town.server.channel()
    places = {"thread": channel.thread(), "dm": town.discord.dm(town.discord.user())}
    saloon = await town.duel(places.get(place, channel), begun=True)
    card = await only_shot(saloon, await saloon.shot_lined_up())
    assert card.files and not card.dangling and not town.discord.violations
    assert not (await (await saloon.press(card, "Undo")).result()).private


async def test_a_refusal_overridden_stands_alone_and_so_does_its_tracker(town):
    saloon = await town.duel(begun=True)
    (first,) = saloon.trackers
    refusal = await saloon.say("initiative roll")
    call = await town.discord.click(saloon.tex, refusal, label=refusal.components[0]["label"])
    card = await call.result()
    await town.discord.until(lambda: first.deleted and refusal.deleted)
    assert saloon.channel.messages[-2:] == [card, *saloon.trackers]
    assert not any(message.dangling for message in saloon.channel.messages)
    await saloon.do("attack", **FIVE_DAMAGE)
    await town.discord.until(lambda: "5 damage taken" in saloon.trackers[0].text)
    assert not town.discord.violations


async def test_a_paste_mended_from_its_refusal_stands_alone(town):
    saloon, discord = town.saloon(), town.discord
    box = await saloon.send("combatant paste")
    refusal = await (await discord.submit_modal(box, {"posse": "Tex AR6 HP0"})).result()
    box = await discord.click(saloon.tex, refusal, label=refusal.components[0]["label"])
    card = await (await discord.submit_modal(box, {"posse": "Tex AR6 HP10"})).result()
    await discord.until(lambda: refusal.deleted)
    assert saloon.channel.messages == [card] and not (card.private or card.dangling)


@pytest.mark.parametrize("slow", [False, True], ids=["at once", "deferred"])
async def test_the_public_card_of_a_hidden_combatant_stands_alone(town, slow):
    saloon = await town.duel(hidden=True)
    with town.locked() if slow else nullcontext():
        call = await saloon.send("attack", **FIVE_DAMAGE)
        if slow:
            await call.acknowledged()
    await town.discord.until(lambda: saloon.showing("Tex fires"))
    full, public = saloon.channel.messages[-2:]
    assert full.private and not (public.private or public.dangling)


async def test_a_turn_that_is_posted_still_pings_its_player(town):
    away = town.discord.user("Away")
    saloon = await town.duel(begun=True, hidden=True, hp=20, player=away)
    await saloon.do("encounter gm", away, user=saloon.tex)
    town.sql("UPDATE seats SET seen_at = 0")
    await town.restart()
    call = await saloon.send("initiative next")
    await town.discord.until(lambda: len(call.messages) == 2)
    _, public = call.messages
    assert not public.dangling and public.content == f"<@{away.id}> Bandit is up"
    assert public.allowed_mentions["users"] == [away.id]


@pytest.mark.parametrize("permission", ["view_channel", "send_messages", "embed_links"])
async def test_where_the_bot_may_not_post_it_follows_up_without_trying(town, permission):
    saloon = await town.duel(begun=True)
    setattr(saloon.channel.permissions, permission, False)
    card = await only_shot(saloon, await saloon.shot_lined_up())
    assert card.dangling and not town.discord.violations


@pytest.mark.parametrize(
    ("fault", "posted"),
    [
        ({"status": 502, "after": True}, True),
        ({"status": 503, "after": True}, True),
        ({"status": 503, "times": 99}, False),
        ({"status": 429, "retry_after": 600, "times": 99}, False),
        ({"code": 160005}, False),
    ],
    ids=str,
)
async def test_a_post_that_fails_is_neither_lost_nor_doubled(town, fault, posted):
    saloon = await town.duel(begun=True)
    town.discord.faults.fail("POST", f"/channels/{saloon.channel.id}/", **fault)
    card = await only_shot(saloon, await saloon.shot_lined_up())
    assert (card.nonce is not None) == posted


async def test_a_post_that_a_kill_cut_off_is_made_by_the_next_delivery(town):
    saloon = await town.duel(begun=True)
    stuck = town.discord.faults.hold("POST", f"/channels/{saloon.channel.id}/")
    call = await saloon.press(await saloon.shot_lined_up(), "Roll")
    await town.discord.until(lambda: stuck.hits)
    await town.restart()
    await town.discord.redeliver(call)
    card = await call.result()
    assert saloon.showing("Tex fires") == [card]
