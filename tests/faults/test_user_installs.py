"""Where the bot is only on someone's account."""

import pytest

from bot.cards.card import Colour
from tests.faults.saloon import FIVE_DAMAGE

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("unhurried")]

UNSEEN = "The table can't see this card"


async def duel(town):
    return await town.duel(town.discord.server(installed=False).channel(), begun=True)


@pytest.mark.parametrize("place", ["server", "dm"])
async def test_a_friends_press_never_uses_the_bots_own_token(town, place):
    discord, friend = town.discord, town.discord.user("Friend")
    dm = discord.dm(friend, installed=False)
    saloon = await (town.duel(dm, begun=True) if place == "dm" else duel(town))
    (first,) = saloon.trackers
    saloon.expire_tokens()
    panel = await (await saloon.open_attack(saloon.opening, friend)).result()
    card = await (await saloon.press(panel, "Roll", friend)).result()
    await discord.until(lambda: saloon.trackers[-1] is not first and saloon.tracker_is_stored)
    assert saloon.showing("Tex fires") == [card] and not town.refused(50001)


@pytest.mark.parametrize("since", ["nothing", "allowed", "invited", "an upgrade"])
async def test_a_result_that_is_forced_private_says_so_and_is_no_menu(town, since):
    saloon = await duel(town)
    saloon.tex.permissions.use_external_apps = False
    card = await saloon.say("attack", **FIVE_DAMAGE)
    assert card.private and UNSEEN in card.content and "Use External Apps" in card.content
    saloon.tex.permissions.use_external_apps = since == "allowed"
    if since == "invited":
        saloon.channel.server.invite_bot()
    card.content = ""  # nothing is read out of its words
    if since == "an upgrade":
        card.embeds[0]["color"] = Colour.HIT.value
    before = card.text
    panel = await (await saloon.press(card, "Fix")).result()
    undone = await (await saloon.press(card, "Undo")).result()
    await saloon.say("help")
    assert card.text == before and not card.deleted and UNSEEN not in panel.text
    assert (UNSEEN in undone.text) == undone.private == (since in ("nothing", "an upgrade"))


async def test_menus_are_still_redrawn_and_closed_where_replies_are_forced_private(town):
    saloon = await duel(town)
    saloon.tex.permissions.use_external_apps = False
    panel = await saloon.shot_lined_up()
    assert await (await town.discord.select(saloon.tex, panel, "Bandit")).result() is panel
    card = await (await saloon.press(panel, "Roll")).result()
    refusal = await saloon.say("attack", **FIVE_DAMAGE | {"force": False})
    await saloon.press(refusal, refusal.components[0]["label"])
    await town.discord.until(lambda: panel.deleted and refusal.deleted)
    assert UNSEEN in card.text and not card.deleted


async def test_one_player_without_the_permission_does_not_take_the_tracker_away(town):
    saloon = await duel(town)
    (tracker,) = saloon.trackers
    saloon.tex.permissions.use_external_apps = False
    for command in ("initiative show", "initiative next", "initiative next"):
        assert UNSEEN in (await saloon.say(command)).text
    await town.discord.until(lambda: "Round 2" in tracker.text)
    assert saloon.trackers == [tracker] and saloon.tracker_is_stored


@pytest.mark.parametrize(("size", "in_content"), [("16x12", True), ("48x40", False)])
async def test_the_notice_never_costs_a_card_its_text(town, size, in_content):
    saloon = town.saloon(town.discord.server(installed=False).channel())
    await saloon.do("map new", size=size)
    whole = (await saloon.do("map export")).content
    saloon.tex.permissions.use_external_apps = False
    card = await saloon.say("map export")
    assert whole and card.content.endswith(whole)
    assert UNSEEN in card.text and (UNSEEN in card.content) == in_content
