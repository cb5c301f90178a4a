"""Discord fails or refuses a reply, or the gateway drops."""

import re

import pytest

from tests.faults.saloon import FIVE_DAMAGE

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def shoot_through(saloon, **fault):
    """One attack, whose first response meets a fault."""
    injected = saloon.discord.faults.fail("POST", "/callback", **fault)
    call = await saloon.send("attack", **FIVE_DAMAGE)
    await saloon.discord.until(lambda: injected.hits)
    return call


async def shown_once(saloon):
    await saloon.discord.until(lambda: saloon.showing("3 hits · 5 damage"))
    saloon.discord.faults.clear()
    await saloon.settled()
    (card,) = saloon.showing("Tex fires")
    assert saloon.wounds == 5
    return card


@pytest.mark.parametrize(
    "fault",
    [{"status": 429, "times": 2}, {"status": 429, "is_global": True}, {"status": 503}],
    ids=str,
)
async def test_a_passing_fault_still_gets_its_reply(town, fault):
    saloon = await town.duel()
    call = await shoot_through(saloon, **fault)
    card = await shown_once(saloon)
    assert card is call.original and [file.name for file in card.files] == ["dice.png"]


async def test_a_reply_that_landed_before_a_5xx_still_gets_its_second_half(town):
    saloon = await town.duel(hidden=True)
    call = await shoot_through(saloon, status=502, after=True)
    await town.discord.until(lambda: saloon.showing("Tex fires"))
    full, public = call.messages
    assert full.private and "3 hits · 5 damage" in full.text
    assert saloon.showing("Tex fires") == [public] and saloon.wounds == 5


async def test_a_tracker_that_landed_before_a_5xx_is_the_live_one(town):
    saloon = await town.duel(begun=True)
    town.discord.faults.fail("POST", "/callback", status=500, after=True)
    tracker = await saloon.do("initiative show")
    await town.discord.until(lambda: saloon.trackers == [tracker] and saloon.tracker_is_stored)


async def test_a_press_whose_defer_landed_before_a_5xx_shows_its_shot(town):
    saloon = await town.duel(begun=True)
    panel = await saloon.shot_lined_up()
    town.discord.faults.fail("POST", "/callback", status=502, after=True)
    card = await (await saloon.press(panel, "Roll")).result()
    await town.discord.until(lambda: panel.deleted)
    assert saloon.showing("Tex fires") == [card]


@pytest.mark.parametrize(
    "fault", [{"status": 502, "times": 99}, {"status": 429, "retry_after": 600}], ids=str
)
async def test_a_lasting_fault_puts_the_result_in_the_channel(town, fault):
    saloon = await town.duel()
    call = await shoot_through(saloon, **fault)
    assert (await shown_once(saloon)).nonce == str(call.id)


@pytest.mark.parametrize(
    "code", [10062, 10015, 50027, 10008, 10003, 50001, 50013, 50083, 160005, 30003, 30046]
)
async def test_a_result_is_shown_whatever_code_refuses_its_reply(town, code):
    saloon = await town.duel()
    call = await shoot_through(saloon, code=code, times=99, retry_after=0.001)
    assert (await shown_once(saloon)).nonce == str(call.id)


async def test_a_picture_that_is_refused_leaves_the_text_card(town):
    saloon = await town.duel()
    call = await shoot_through(saloon, code=50013)
    card = await shown_once(saloon)
    assert card is call.original and not card.files and "image" not in card.embeds[0]


async def test_without_attach_files_the_text_card_stands_alone(town):
    saloon = await town.duel()
    saloon.channel.permissions.attach_files = False
    card = await saloon.do("attack", **FIVE_DAMAGE)
    assert "**[7]** **[8]** **[9]**" in card.text
    assert not card.files and "image" not in card.embeds[0] and not town.discord.violations


async def test_a_result_that_the_channel_cannot_be_shown_goes_to_the_player(town):
    saloon = await town.duel()
    saloon.channel.permissions.send_messages = False
    card = await (await shoot_through(saloon, code=160005)).result()
    assert card.private and "3 hits · 5 damage" in card.text and "permissions" in card.text
    assert saloon.wounds == 5


async def test_a_result_that_could_not_be_shown_at_all_is_in_encounter_show(town):
    saloon = await town.duel(town.discord.server(installed=False).channel())
    call = await shoot_through(saloon, code=10062)
    assert "3 hits · 5 damage" in (await saloon.do("encounter show")).text
    assert not call.messages and not town.refused(50001)


async def test_a_follow_up_doubled_by_a_5xx_is_still_one_shot(town):
    saloon = await town.duel(town.discord.server(installed=False).channel(), hidden=True)
    town.discord.faults.fail("POST", "/webhooks/", status=502, after=True)
    await (await saloon.send("attack", **FIVE_DAMAGE)).followup(2)
    assert saloon.wounds == 5


@pytest.mark.parametrize("code", [10015, 50027, 10008])
async def test_a_follow_up_that_is_refused_is_posted_in_the_channel(town, code):
    saloon = await town.duel(hidden=True)
    town.discord.faults.fail("POST", f"/channels/{saloon.channel.id}/", code=50001)
    refusal = town.discord.faults.fail("POST", "/webhooks/", code=code)
    call = await saloon.send("attack", **FIVE_DAMAGE)
    await town.discord.until(lambda: refusal.hits and saloon.showing("Tex fires"))
    assert [card.nonce for card in saloon.showing("Tex fires")] == [str(call.id)]


async def traceback_of(town, card):
    reference = re.search(r"reference: `(\w{8})`", card.text)[1]
    await town.discord.until(lambda: f"Reference {reference}" in town.bot.log)
    town.tracebacks = 1
    assert card.private
    return town.bot.log.partition(f"Reference {reference}")[2]


async def test_a_card_that_discord_calls_invalid_gives_a_reference(town):
    saloon = await town.duel()
    card = await (await shoot_through(saloon, code=50035)).result()
    assert "The result was saved" in card.text and saloon.wounds == 5
    assert re.search(r"(?s)Traceback.*error code: 50035", await traceback_of(town, card))


async def test_an_unexpected_error_gives_a_reference_to_its_traceback(town):
    saloon = town.saloon()
    row = town.server.id, saloon.channel.id, "not a fight"
    town.sql("INSERT INTO channels VALUES (?, ?, 1, 0, 0, 1, '{}', 0, ?, 0)", *row)
    card = await saloon.say("encounter show")
    assert "Something went wrong" in card.text and "not a fight" not in card.text
    assert re.search(r"(?s)Traceback.*ValidationError", await traceback_of(town, card))
    await town.saloon().do("roll", dice="d6")


async def test_a_shot_sent_while_the_gateway_was_down_lands_on_the_resume(town):
    saloon, gateway = await town.duel(), town.discord.gateway
    logins, resumes = gateway.logins, gateway.resumes
    gateway.drop()
    await saloon.send("attack", **FIVE_DAMAGE)
    await shown_once(saloon)
    assert (gateway.logins, gateway.resumes) == (logins, resumes + 1)


async def test_a_shot_under_way_survives_a_session_that_cannot_be_resumed(town):
    saloon, gateway = await town.duel(), town.discord.gateway
    logins, slow = gateway.logins, town.discord.faults.delay("POST", "/callback", 0.3)
    await saloon.send("attack", **FIVE_DAMAGE)
    await town.discord.until(lambda: slow.hits)
    gateway.drop(resumable=False)
    await town.discord.until(lambda: gateway.logins == logins + 1, 30)
    await shown_once(saloon)
    assert "10 damage taken" in (await saloon.do("attack", **FIVE_DAMAGE)).text
