"""Discord refuses a card's picture or files."""

import pytest

from tests.faults.saloon import FIVE_DAMAGE

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("unhurried")]

LIMITED = 400001
TEXT_MAP = "`#` wall"


async def on_a_map(town):
    """On a server of its own, since the bot remembers where uploads are limited."""
    saloon = await town.duel(town.discord.server().channel())
    await saloon.do("map new", name="blank", size="8x8")
    return saloon


async def begun_on_a_map(town):
    saloon = await on_a_map(town)
    saloon.opening = await saloon.do("initiative roll", dice="10 5")
    await town.discord.until(lambda: saloon.trackers and saloon.tracker_is_stored)
    return saloon


@pytest.mark.parametrize("code", [LIMITED, 50045, 20009])
@pytest.mark.parametrize("way", ["reply", "after a private card", "too late"])
async def test_a_result_is_shown_without_its_picture(town, code, way):
    saloon = await town.duel(town.discord.server().channel(), hidden=way == "after a private card")
    saloon.channel.refuses_uploads = code
    if way == "too late":
        town.discord.faults.fail("POST", "/callback", code=10062)
    await saloon.send("attack", **FIVE_DAMAGE)
    await town.discord.until(lambda: saloon.showing("Tex fires"))
    (card,) = saloon.showing("Tex fires")
    assert town.refused(code) and not (card.files or card.dangling) and saloon.wounds == 5


async def test_a_report_says_why_it_has_no_files(town):
    saloon = await town.duel(begun=True)
    saloon.channel.refuses_uploads = 50045
    assert "Discord would not take the files" in (await saloon.do("encounter report")).text


async def test_where_uploads_are_limited_the_bot_says_so_once_and_draws_maps_in_text(town):
    saloon = await on_a_map(town)
    saloon.channel.refuses_uploads = LIMITED
    assert "limited uploads in this server" in (await saloon.do("map show")).text
    assert TEXT_MAP in (await saloon.do("map show")).text
    assert town.refused(LIMITED) == 1
    assert (await (await town.duel()).do("attack", **FIVE_DAMAGE)).files


async def test_a_tracker_is_posted_with_its_map_in_text(town):
    saloon = await on_a_map(town)
    saloon.channel.refuses_uploads = 20009
    await saloon.do("initiative roll", dice="10 5")
    await town.discord.until(lambda: saloon.trackers)
    assert TEXT_MAP in saloon.trackers[0].text


@pytest.mark.parametrize("token", ["fresh", "expired"])
async def test_a_tracker_is_edited_with_its_map_in_text(town, token):
    saloon = await begun_on_a_map(town)
    (tracker,) = saloon.trackers
    saloon.channel.refuses_uploads = 50045
    if token == "expired":
        saloon.expire_tokens()
    await saloon.do("damage", target="Bandit", amount="7")
    await town.discord.until(lambda: "7 damage taken" in tracker.text)
    assert TEXT_MAP in tracker.text and not tracker.files and saloon.trackers == [tracker]


async def test_a_private_menu_is_redrawn_without_its_picture(town):
    saloon = await begun_on_a_map(town)
    await saloon.do("combatant edit", combatant="Tex", player=saloon.tex)
    turns = await saloon.say("turns")
    saloon.channel.refuses_uploads = 20009
    assert await (await saloon.press(turns, "Catch up")).result() is turns
    assert town.refused(20009) and "Tex is up" in turns.text and "Now" in turns.text
