"""Deleted text leaves the file, even from a busy one where rows have moved between pages."""

import asyncio
import random
from itertools import count

import pytest

from bot.fight.requests.attack import Attack
from bot.fight.requests.combatants import Add
from bot.fight.requests.encounter import NameGM
from bot.fight.requests.roll import RollDice
from bot.fight.steps.change import Caller
from bot.notation.draft import Draft
from bot.play import retention
from bot.play.referee import Referee
from bot.rules.dice import RandomDice
from bot.store import erasure, fights, receipts
from bot.store.records import Call, Commit, Place

CHANNELS = 20
DAY = 86_400
IDS = count(1)


def call(channel):
    return Call(Place(1, channel), Caller(5, manages=True), next(IDS), 100 * DAY)


def word(channel):
    return f"Zanzi{channel}bar"


def left_in(database):
    stored = b"".join(path.read_bytes() for path in database.path.parent.iterdir())
    return [channel for channel in range(CHANNELS) if word(channel).encode() in stored]


@pytest.fixture
async def keeper(database):
    rng, referee = random.Random(1), Referee(database, RandomDice(1))

    def action(channel, turn):
        if turn == 0 or rng.random() < 0.1:
            return Add(draft=Draft(name=f"{word(channel)} n{turn}"))
        if rng.random() < 0.6:
            return Attack(attacker=f"{word(channel)} n0", target="6", weapon="2A 1D ranged")
        return RollDice(dice=f"{rng.randint(1, 9)}d6 # {word(channel)}")

    for turn in range(100):
        await asyncio.gather(*(referee.play(call(c), action(c, turn)) for c in range(CHANNELS)))
    return retention.Retention(database, referee)


async def test_a_small_file_is_clean_when_forget_answers(database, keeper):
    for channel in range(CHANNELS):
        assert await keeper.forget(call(channel), "channel")
        assert left_in(database) == list(range(channel + 1, CHANNELS))


async def test_a_big_file_is_clean_after_its_daily_rewrite(database, keeper, monkeypatch):
    monkeypatch.setattr(retention, "_SMALL_BYTES", 0)
    await keeper.forget(call(0), "channel")
    await keeper.prune(100 * DAY, keep_days=90)
    for channel in range(1, CHANNELS, 2):
        assert not await keeper.forget(call(channel), "channel")
    await keeper.prune(100 * DAY + 3_600, keep_days=90)
    assert (await database.read(erasure.traces)).mark
    await keeper.prune(101 * DAY, keep_days=90)
    assert not (await database.read(erasure.traces)).mark
    assert left_in(database) == list(range(2, CHANNELS, 2))


async def test_upkeep_rewrites_nothing_when_nothing_was_deleted(database):
    await retention.Retention(database, Referee(database, RandomDice(1))).prune(DAY, keep_days=90)
    assert not (await database.read(erasure.traces)).rewritten_at


async def test_me_takes_the_buttons_of_others_that_name_the_user(database):
    gone, other, asked = 10**18 + 1, 10**18 + 2, call(0)
    record = await database.read(fights.load, asked.place)
    offers = ((NameGM(user=gone),), (NameGM(user=other),))
    await database.write(
        fights.commit, Commit(call=asked, before=record, after=record, saved_requests=offers)
    )
    keeper = retention.Retention(database, Referee(database, RandomDice(1)))
    await keeper.forget(Call(asked.place, Caller(gone), next(IDS), asked.at), "me")
    left = [
        await database.read(receipts.saved_request, asked, asked.interaction, n) for n in (0, 1)
    ]
    assert left == [[], [NameGM(user=other)]]


async def test_a_fight_that_was_being_read_during_a_forget_is_not_held(database, monkeypatch):
    referee, place, read = Referee(database, RandomDice(1)), Place(1, 0), database.read
    await referee.play(call(0), Add(draft=Draft(name="Tex")))
    referee.reread()

    async def overtaken(job, *args):
        monkeypatch.undo()
        record = await read(job, *args)
        await retention.Retention(database, referee).forget(call(0), "channel")
        return record

    monkeypatch.setattr(database, "read", overtaken)
    assert (await referee.look(place)).view().fight.combatants
    assert not (await referee.look(place)).view().fight.combatants
