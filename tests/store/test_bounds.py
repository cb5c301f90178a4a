"""What one action, one fight and one user can store."""

from contextlib import suppress
from itertools import count

import pytest

from bot import limits
from bot.errors import UserError
from bot.fight.requests.combatants import Add
from bot.fight.requests.encounter import End, Start
from bot.fight.requests.health import Adjust
from bot.fight.requests.roll import RollDice
from bot.fight.steps.change import Caller
from bot.notation.draft import Draft
from bot.play.referee import Referee
from bot.play.results import Answered, SavedChoices
from bot.roster import Roster
from bot.rules.dice import RandomDice
from bot.store import bounds, rosters
from bot.store.records import Call, Place
from tests.faults.saloon import sql

DAY = 86_400
IDS = count(1)
GUNS = "; ".join(f"Laser Revolver {letter}x 3A 2D 2x1" for letter in "ABCDEFGHIJKL")
BIG_ROLL = RollDice(dice="1000x d1000000+1000000", hidden=True)
HIT = Adjust(target="Ripper 1", amount=1, heal=False)


def call(user=1, channel=1, at=0, guild=1):
    return Call(Place(guild, channel), Caller(user), next(IDS), at)


def track(boxes):
    """With three losses in each box."""
    losses = (f"{box} {stat}-1" for box in range(1, boxes + 1) for stat in ("mv", "ar", "melee"))
    return f"200: {', '.join(losses)}"


def pack(size=100, **sheet):
    return Add(draft=Draft.of(name="Ripper", count=size, armor=6, hp=999, **sheet))


def stored(database, table, column):
    return sql(database.path, f"SELECT total(length({column})) FROM {table}")[0][0]


@pytest.fixture
def referee(database):
    return Referee(database, RandomDice(1))


async def undos(referee):
    done = 0
    with suppress(UserError):
        while await referee.rewind(call(), redo=False):
            done += 1
    return done


async def test_an_ordinary_big_fight_keeps_every_undo_step(referee):
    await referee.play(call(), pack(weapons=GUNS, track="40 frail"))
    for _ in range(55):
        await referee.play(call(), HIT)
    assert await undos(referee) == limits.UNDO


async def test_a_heavier_fight_keeps_fewer(referee, database):
    await referee.play(call(), pack(track=track(100)))
    for _ in range(15):
        await referee.play(call(), HIT)
    assert stored(database, "snapshots", "state") < limits.UNDO_BYTES + limits.FIGHT_BYTES
    assert await undos(referee) == 11  # of 1.1 MB each


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (pack(track=track(160)), "sheets can take 1.5 MB"),
        (BIG_ROLL, "One command can store 0.4 MB"),
    ],
)
async def test_too_much_is_refused_once_and_for_all(referee, database, monkeypatch, action, words):
    monkeypatch.setattr(limits, "ACTION_BYTES", 400_000)
    asked = call()
    with pytest.raises(UserError, match=words):
        await referee.play(asked, action)
    assert not stored(database, "offers", "actions")
    assert stored(database, "snapshots", "state") == stored(database, "log", "events") == 0
    with pytest.raises(Answered):
        await referee.play(asked, pack())


async def test_a_stored_fight_over_the_limit_can_be_played_but_not_added_to(referee, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "FIGHT_BYTES", 10**9)
        await referee.play(call(), pack(99, track=track(160)))
    referee.reread()
    await referee.play(call(), HIT)
    with pytest.raises(UserError, match="sheets can take"):
        await referee.play(call(), Add(draft=Draft(name="Tex")))
    await referee.rewind(call(), redo=False)


@pytest.mark.parametrize("ended", [False, True])
async def test_a_full_log_can_be_reported_ended_and_replaced(referee, database, monkeypatch, ended):
    monkeypatch.setattr(limits, "LOG_BYTES", 5_000)
    await referee.play(call(), pack(2))
    with pytest.raises(UserError, match="log has no room"):
        for _ in range(50):
            await referee.play(call(), HIT)
    assert 4_500 < stored(database, "log", "events") <= 5_000
    # As an earlier release left it, with no running total.
    sql(database.path, "UPDATE channels SET stamps = '{}'")
    referee.reread()
    with pytest.raises(UserError, match="log has no room"):
        await referee.play(call(), HIT)
    monkeypatch.setattr(limits, "LOG_BYTES", 3_000)
    assert (await referee.story(Place(1, 1))).view().log
    if ended:
        await referee.play(call(), End())
    await referee.play(call(), Start(rematch=True, confirmed=True))
    assert (await referee.play(call(), HIT)).changed


async def test_a_users_rolls_are_bounded_over_all_channels_and_room_comes_back(referee, database):
    with pytest.raises(UserError, match="5 MB of rolls and buttons a day"):
        for channel in range(20):
            await referee.play(call(channel=channel), BIG_ROLL)
    kept = stored(database, "offers", "actions") + stored(database, "receipts", "events")
    assert limits.DAILY_EXTRA_BYTES * 0.8 < kept <= limits.DAILY_EXTRA_BYTES
    await referee.play(call(), RollDice(dice="2d6"))
    await referee.play(call(), pack(2))
    await referee.play(call(user=2), BIG_ROLL)
    await referee.play(call(at=DAY / 8), BIG_ROLL)


async def test_a_users_fights_are_bounded_but_can_be_ended(referee, database, monkeypatch):
    monkeypatch.setattr(bounds, "DAILY", bounds.Share(fights=500_000, extras=0))
    with pytest.raises(UserError, match="of fights a day"):
        for channel in range(20):
            await referee.play(call(channel=channel), pack())
    kept = stored(database, "snapshots", "state") + stored(database, "log", "events")
    assert 400_000 < kept <= 500_000
    with pytest.raises(UserError, match="Replace it") as refused:
        await referee.play(call(), Start())
    assert not isinstance(refused.value, SavedChoices) and not stored(database, "offers", "actions")
    for channel in range(4):
        assert (await referee.play(call(channel=channel), End())).changed


async def test_an_undo_step_that_displaces_another_costs_its_user_only_the_log(
    referee, monkeypatch
):
    monkeypatch.setattr(limits, "UNDO", 2)
    monkeypatch.setattr(bounds, "DAILY", bounds.Share(fights=250_000, extras=0))
    await referee.play(call(), pack())
    for _ in range(20):
        assert (await referee.play(call(), HIT)).changed


async def test_a_users_rosters_are_bounded_over_all_servers(database):
    heavy = Roster("dinosaur-cowboys", (Draft.of(name="Rex", track=track(200)),) * 100)
    with pytest.raises(UserError, match="all servers can take 5 MB"):
        for guild in range(20):
            await database.write(rosters.save, call(guild=guild), "Herd", heavy)
    assert 4_000_000 < stored(database, "rosters", "roster") <= limits.USER_ROSTER_BYTES
    assert await database.write(rosters.save, call(guild=0), "Herd", heavy)
    assert not await database.write(rosters.save, call(user=2), "Herd", heavy)
