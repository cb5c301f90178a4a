"""Discord's client sends the same pick again only once the menu's message has been edited."""

import pytest

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("unhurried")]


async def pack(town, count=3):
    """A pack's turn: the saloon, the turn's card and the tracker."""
    saloon = town.saloon()
    await saloon.do(
        "combatant add", name="Ripper", count=count, armor=6, weapons="Bite 2A 1D melee"
    )
    await saloon.do("combatant add", name="Bandit", armor=6)
    card = await saloon.do("initiative roll", dice="10 5")
    await town.discord.until(lambda: saloon.trackers and saloon.tracker_is_stored)
    return saloon, card, saloon.trackers[0]


async def pick(saloon, card, choice, by=None):
    return await (await saloon.discord.select(by or saloon.tex, card, choice)).result()


async def test_the_same_member_can_be_picked_again_and_the_card_is_unchanged(town):
    saloon, *cards = await pack(town)
    for card in cards:
        before = card.text, card.rows
        for _ in range(2):
            member = await pick(saloon, card, "Ripper 2")
            assert member.private and member.embeds[0]["title"] == "Ripper 2"
        assert (card.text, card.rows) == before and not card.deleted
    assert not town.discord.violations


async def test_a_pick_leaves_the_card_its_picture(town):
    saloon, _, tracker = await pack(town)
    await saloon.do("map new", size="8x8")
    await town.discord.until(lambda: tracker.files)
    for _ in range(2):
        await pick(saloon, tracker, "Ripper 2")
        assert [file.name for file in tracker.files] == ["map.png"]


async def test_more_can_be_picked_again(town):
    saloon, card, _ = await pack(town, 30)
    for _ in range(2):
        assert "Ripper 30" in str((await pick(saloon, card, "more")).rows)


async def test_a_pick_that_was_refused_can_be_made_again(town):
    saloon, card, _ = await pack(town)
    stranger = town.discord.user("Stranger")
    page = await (await saloon.open_attack(card)).result()
    for _ in range(2):
        assert "Nothing was changed" in (await pick(saloon, card, "Ripper 2", stranger)).text
    await saloon.do("encounter end")
    for _ in range(2):
        assert "Nothing was changed" in (await pick(saloon, page, "Bandit")).text
    assert not page.deleted


async def test_a_slow_pick_does_not_put_an_old_tracker_back(town):
    saloon, _, tracker = await pack(town)
    slow = town.discord.faults.hold("PATCH", f"/messages/{tracker.id}")
    await saloon.do("damage", target="Bandit", amount="7")
    await town.discord.until(lambda: slow.hits)
    late = town.discord.faults.hold("POST", "/callback")
    call = await town.discord.select(saloon.tex, tracker, "Ripper 2")
    await town.discord.until(lambda: late.hits)
    slow.release.set()
    await town.discord.until(lambda: "7 damage taken" in tracker.text)
    late.release.set()
    await call.result()
    assert "7 damage taken" in tracker.text and not tracker.picked
