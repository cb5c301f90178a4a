"""`/forget`, and what goes when its time is up."""

import pytest

from bot.store.records import Place

DAY = 86_400


def on_disk(table):
    return b"".join(path.read_bytes() for path in table.path.parent.glob("table.db*"))


async def forget(table, scope, by=None):
    return await table.press(await table.do(f"/forget scope:{scope}", by=by), "Delete", by=by)


async def test_a_channels_text_leaves_the_file_and_its_neighbours_stays(duel):
    other = duel.server.create_text_channel("other")
    await duel.do("/combatant add name:Kilimanjaro", channel=other)
    await duel.do("/attack target:Bandit", "/undo", "/roll dice:d6 # Bandit")
    assert b"Bandit" in on_disk(duel)
    assert "Deleted" in await forget(duel, "channel")
    assert b"Bandit" not in on_disk(duel) and (await duel.fight(other)).combatants
    assert "no fight" in await duel.refuse("/encounter report")
    await duel.do("/combatant add name:Anew")


async def test_a_servers_rosters_go_too_but_not_a_dms_fight(duel):
    await duel.do("/roster save name:Zanzibar")
    await duel.in_dm("/combatant add name:Kilimanjaro")
    await forget(duel, "server")
    assert b"Zanzibar" not in on_disk(duel) and b"Bandit" not in on_disk(duel)
    assert "Kilimanjaro" in await duel.in_dm("/initiative show")
    assert (await duel.in_dm("/forget scope:server")).refused


@pytest.mark.parametrize("scope", ["channel", "server"])
async def test_it_takes_manage_server(duel, scope):
    assert "Manage Server" in await duel.refuse(f"/forget scope:{scope}", by=duel.two)


async def test_it_asks_first_and_the_question_expires(duel):
    assert "Cancelled" in await duel.press(await duel.do("/forget scope:channel"), "Cancel")
    asked = await duel.do("/forget scope:channel")
    await duel.env.advance_time(3_600)
    assert "too old" in await duel.press(asked, "Delete")
    assert (await duel.fight()).combatants


async def test_me_takes_the_id_out_of_every_fight_and_undo_cannot_bring_it_back(duel):
    two = duel.two
    await duel.do("/damage target:Bandit amount:1", "/encounter gm user:@Player 2")
    lines = ("/attack target:Tex", "/roster save name:Zanzibar")
    await duel.do(*lines, "/roll dice:d6", by=two)
    await duel.do(
        "/encounter start name:Elsewhere", by=two, channel=duel.server.create_text_channel("b")
    )
    await forget(duel, "me", by=two)
    for trace in (str(two.id).encode(), two.id.to_bytes(8), b"Zanzibar"):
        assert trace not in on_disk(duel)
    fight = await duel.fight()
    assert not fight.gms and [c.owner for c in fight.combatants.values()] == [duel.one.id, None]
    await duel.do("/encounter gm user:@Player 1", "/undo", "/encounter report")
    assert str(two.id).encode() not in on_disk(duel)


async def test_finished_fights_are_pruned_but_running_ones_and_house_rules_stay(duel):
    retention, now = duel.env.bot.responder.retention, duel.env.now().timestamp()
    other = duel.server.create_text_channel("other")
    await duel.do("/combatant add name:Kilimanjaro", channel=other)
    await duel.do("/encounter rules open_table:True", "/encounter end")
    await retention.prune(now + 89 * DAY, keep_days=90)
    await duel.do("/encounter report")
    await retention.prune(now + 91 * DAY, keep_days=90)
    assert b"Bandit" not in on_disk(duel) and (await duel.fight(other)).combatants
    await duel.refuse("/undo")
    assert "open_table on" in await duel.do("/encounter start")


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(duel):
    responder, now = duel.env.bot.responder, duel.env.now().timestamp()
    await responder.retention.left(duel.server.id, now)
    await responder.retention.prune(now + 29 * DAY, keep_days=90)
    assert b"Bandit" in on_disk(duel)
    await responder.retention.prune(now + 31 * DAY, keep_days=90)
    assert b"Bandit" not in on_disk(duel)
    assert (await responder.referee.look(Place(duel.server.id, duel.channel.id))).view().fight.over


async def test_seats_go_with_their_user_their_channel_and_their_fight(duel):
    async def seated():
        query = "SELECT user_id FROM seats ORDER BY 1"
        return await (await duel.database()).read(lambda db: [u for (u,) in db.execute(query)])

    card = await duel.do("/encounter rules remind:1", "/attack target:Bandit")
    panel = await duel.press(card, "Fix", by=duel.two)
    await duel.press(await duel.choose(panel, "Modifiers", "Long", by=duel.two), "Ask", by=duel.two)
    assert await seated() == [duel.one.id, duel.two.id]
    await forget(duel, "me", by=duel.two)
    assert await seated() == [duel.one.id] and str(duel.two.id).encode() not in on_disk(duel)
    assert not await duel.wait(2)
    await duel.do("/encounter end")
    await duel.env.bot.responder.retention.prune(duel.env.now().timestamp() + 91 * DAY, 90)
    assert await seated() == []
    for scope in ("channel", "server"):
        await duel.do("/combatant add name:Anew")
        await forget(duel, scope)
        assert await seated() == []
