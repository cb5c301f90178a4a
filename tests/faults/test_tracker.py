"""The live tracker. Its pace makes each scene slow, so scenes of a kind are played at once."""

import asyncio

import pytest

from tests.faults.saloon import FIVE_DAMAGE

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("unhurried")]


async def at_once(change, cases):
    async with asyncio.TaskGroup() as group:
        for case in cases:
            group.create_task(change(case))


async def current(saloon, text="5 damage taken"):
    """The newest tracker, once it has this text."""
    await saloon.discord.until(lambda: any(text in t.text for t in saloon.trackers[-1:]), 20)
    return saloon.trackers[-1]


async def only(saloon, text="5 damage taken"):
    tracker = await current(saloon, text)
    await saloon.discord.until(lambda: saloon.trackers == [tracker])
    return tracker


async def test_edits_are_merged_and_the_last_is_current(town):
    saloon = await town.duel(begun=True)
    (tracker,) = saloon.trackers
    slow = town.discord.faults.hold("PATCH", f"/messages/{tracker.id}")
    await saloon.do("attack", **FIVE_DAMAGE)
    await town.discord.until(lambda: slow.hits)
    for _ in range(9):
        await saloon.do("attack", **FIVE_DAMAGE)
    await saloon.settled()
    slow.release.set()
    assert await only(saloon, " 50 damage taken") is tracker
    assert len(tracker.edited_at) == 2


async def test_each_round_has_a_new_tracker_wherever_the_bot_is_installed(town):
    discord, friend = town.discord, town.discord.user()

    async def change(channel):
        saloon = await town.duel(channel, begun=True)
        (first,) = saloon.trackers
        assert (await saloon.do("attack", **FIVE_DAMAGE)).files
        await saloon.do("initiative next")
        await saloon.do("initiative next")
        second = await only(saloon, "Round 2")
        assert first.deleted and "5 damage taken" in second.text
        await saloon.do("encounter end")
        assert await only(saloon, "The fight is over") is second
        assert len((await saloon.do("encounter report")).files) >= 3

    elsewhere = discord.server(installed=False).channel()
    places = [town.server.channel(), town.server.channel().thread(), discord.dm(friend)]
    await at_once(change, [*places, elsewhere, discord.dm(friend, installed=False)])
    assert not discord.violations


async def test_on_a_users_account_buttons_work_and_an_expired_tracker_is_replaced(town):
    saloon = await town.duel(town.discord.server(installed=False).channel(), begun=True)
    (first,) = saloon.trackers
    panel = await saloon.shot_lined_up()
    saloon.expire_tokens()
    card = await (await saloon.press(panel, "Roll")).result()
    assert "Tex fires" in card.text and not card.private
    assert await current(saloon, "acted") is not first
    assert {violation.code for violation in town.discord.violations} == {50027}
    assert town.refused(50027) == 1


async def test_the_same_tracker_is_edited_after_its_token_expires_and_after_a_kill(town):
    saloon = await town.duel(begun=True)
    (tracker,) = saloon.trackers
    saloon.expire_tokens()
    await saloon.do("attack", **FIVE_DAMAGE)
    assert await only(saloon) is tracker
    await town.restart()
    await saloon.do("attack", **FIVE_DAMAGE)
    assert await only(saloon, "10 damage taken") is tracker
    await saloon.do("initiative next")
    await saloon.do("initiative next")
    assert await only(saloon, "Round 2") is not tracker


async def test_the_tracker_comes_back_when_it_cannot_be_edited(town):
    def delete(saloon):
        saloon.trackers[0].deleted = True

    def archive(saloon):
        saloon.channel.archived = True

    def shut_out(saloon):
        saloon.expire_tokens()
        saloon.channel.permissions.view_channel = False

    def forbid_embeds(saloon):
        saloon.expire_tokens()
        saloon.channel.permissions.embed_links = False

    async def change(mishap):
        saloon = await town.duel(town.server.channel().thread(), begun=True)
        (first,) = saloon.trackers
        mishap(saloon)
        await saloon.do("attack", **FIVE_DAMAGE)
        assert await current(saloon) is not first, mishap
        assert saloon.wounds == 5

    await at_once(change, [delete, archive, shut_out, forbid_embeds])


async def test_whatever_refuses_an_edit_one_tracker_ends_up_current(town):
    async def change(fault):
        saloon = await town.duel(begun=True)
        (first,) = saloon.trackers
        injected = town.discord.faults.fail("PATCH", f"/messages/{first.id}", **fault)
        await saloon.do("attack", **FIVE_DAMAGE)
        await town.discord.until(lambda: injected.hits)
        kept = await current(saloon) is first
        assert kept == ("code" not in fault), fault
        await town.discord.until(lambda: len(saloon.trackers) == 1)

    codes = [10003, 10008, 10015, 10062, 30003, 30046, 40060, 50001, 50013, 50027, 50035, 50083]
    lasting = [{"code": code, "times": 99} for code in (*codes, 160005)]
    passing = [{"status": 429}, {"status": 502}, {"status": 500, "after": True}]
    await at_once(change, lasting + passing)


async def test_an_edit_limited_for_an_hour_is_not_waited_for(town):
    saloon = await town.duel(begun=True)
    (first,) = saloon.trackers
    saloon.expire_tokens()
    route = f"/channels/{saloon.channel.id}/messages/"
    town.discord.faults.fail("PATCH", route, code=30046, retry_after=3_600)
    await saloon.do("attack", **FIVE_DAMAGE)
    assert await only(saloon) is not first


async def test_a_tracker_that_cannot_be_posted_says_what_is_missing(town):
    saloon = await town.duel()
    saloon.channel.permissions.send_messages = False
    town.discord.faults.fail("POST", "/webhooks/", code=50013)
    call = await saloon.send("initiative roll")
    notice = await call.followup()
    assert notice.private and "The action stands" in notice.text and "Send Messages" in notice.text
    assert saloon.state["round"] == 1 and not saloon.trackers


async def test_a_stuck_tracker_delays_no_reply(town):
    saloon = await town.duel()
    stuck = town.discord.faults.hold("POST", "/webhooks/")
    await saloon.do("initiative roll")
    await town.discord.until(lambda: stuck.hits)
    call = await saloon.send("attack", **FIVE_DAMAGE)
    assert "5 damage taken" in (await call.result()).text
    assert not saloon.trackers
