"""A full disk, and a database that another program has locked."""

import asyncio
import time
from contextlib import AsyncExitStack

import pytest

from bot.fight.requests.health import Adjust
from bot.fight.steps.change import Caller
from bot.play.referee import Referee
from bot.rules.dice import RandomDice
from bot.store.database import Database
from bot.store.records import Call, Place
from tests.faults.saloon import FIVE_DAMAGE
from tests.standin.wire import snowflake

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_full_disk_refuses_changes_until_there_is_room(town):
    saloon = await town.duel()
    await saloon.do("attack", **FIVE_DAMAGE)
    town.bot.limit_file_size(1)
    with town.discord.together():
        calls = [await saloon.send("attack", **FIVE_DAMAGE) for _ in range(3)]
        calls.append(await town.saloon().send("roll", dice="d6"))
    for call in calls:
        refusal = await call.result()
        assert refusal.private and "disk is full" in refusal.text
    assert "5 damage taken" in (await saloon.do("encounter show")).text
    town.bot.limit_file_size(None)
    assert "10 damage taken" in (await saloon.do("attack", **FIVE_DAMAGE)).text
    assert saloon.wounds == 10 and not town.discord.violations


async def test_a_disk_that_fills_in_the_middle_of_a_commit_keeps_none_of_it(town):
    saloon = await town.duel()
    town.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    town.bot.limit_file_size(6_000)  # room for one page of the write-ahead log, and half another
    assert "disk is full" in (await saloon.say("attack", **FIVE_DAMAGE)).text
    await town.restart()
    assert "5 damage taken" in (await saloon.do("attack", **FIVE_DAMAGE)).text


async def test_a_lock_that_lasts_is_refused_in_private_after_a_defer(town):
    saloon = await town.duel()
    card = await saloon.do("attack", **FIVE_DAMAGE)
    with town.locked():
        shot = await saloon.send("attack", **FIVE_DAMAGE)
        typing = await town.discord.autocomplete(saloon.tex, saloon.channel, "attack", target="B")
        assert (await typing.choices())[0]["value"] == "Bandit"
        assert "5 damage taken" in (await saloon.do("encounter show")).text
        refusal = await shot.followup(within=30)
    assert shot.deferred and shot.original.deleted
    assert refusal.private and "another program has the database locked" in refusal.text
    assert saloon.wounds == 5 and not town.discord.violations
    await (await saloon.press(card, "Undo")).result()
    assert saloon.wounds == 0


async def test_a_lock_that_passes_only_delays_commands_and_presses(town):
    saloon, other = await town.duel(), await town.duel()
    card = await other.do("attack", **FIVE_DAMAGE)
    with town.locked():
        shot, undo = await saloon.send("attack", **FIVE_DAMAGE), await other.press(card, "Undo")
        secret = await town.saloon().send("roll", dice="d6", hidden=True)
        for call in (shot, undo, secret):
            await call.acknowledged()
            assert call.deferred
    result = await shot.result()
    assert result is shot.original and "3 hits · 5 damage" in result.text and result.files
    assert not (await undo.result()).private and not card.deleted
    assert (await secret.result()).private
    assert (saloon.wounds, other.wounds) == (5, 0) and not town.discord.violations


async def test_a_look_does_not_wait_for_an_action_that_the_lock_holds_up(town):
    """Autocomplete can't be deferred, even if pruning has just emptied the bot's memory."""
    saloon = await town.duel()
    place = Place(town.server.id, saloon.channel.id)
    call = Call(place, Caller(saloon.tex.id, False), snowflake(), time.time())
    database = Database(town.path)
    await database.open()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(database.close)
        referee = Referee(database, RandomDice())
        await referee.look(place)
        with town.locked():
            action = Adjust(target="Bandit", amount=3, heal=False)
            held_up = asyncio.create_task(referee.play(call, action))
            await asyncio.sleep(0)
            referee.reread()
            seen = (await referee.look(place)).view().fight
            assert not held_up.done()
        await held_up
    assert [c.wounds for c in seen.combatants.values()] == [0, 0] and saloon.wounds == 3
