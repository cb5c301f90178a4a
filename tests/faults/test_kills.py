from tests.faults.kills import kill_under_load, shots_shown, shots_stored
from tests.faults.saloon import FIVE_DAMAGE, open_town


async def test_no_shot_is_lost_or_doubled_by_a_kill():
    tally = await kill_under_load(kills=4, seed=1)
    assert (tally.kills, tally.lost, tally.doubled, tally.damaged) == (4, 0, 0, 0)
    assert tally.sent == tally.stored == tally.shown
    assert tally.cut_off > 0


async def test_the_audit_notices_a_shot_missing_from_the_file():
    async with open_town() as town:
        await town.bot.start()
        saloon = await town.duel()
        await saloon.do("attack", **FIVE_DAMAGE)
        shown = shots_shown([saloon])
        assert shown == {(saloon.channel.id, (7, 8, 9), 5): 1}
        assert shots_stored(town.path) == (shown, True)
        town.sql("DELETE FROM log WHERE instr(events, 'attacked')")
        assert shots_stored(town.path) == ({}, False)
