"""A box can't follow a defer, so one that comes too late is offered on a button."""

import pytest

from bot.ui.reply import Reply


@pytest.fixture
def late(table, monkeypatch):
    """Gives the box of a request that is deferred just before it would open."""
    open_box = Reply.open

    async def after_the_defer(self, *args):
        await self.defer()
        await open_box(self, *args)

    async def box_of(request):
        with monkeypatch.context() as patch:
            patch.setattr(Reply, "open", after_the_defer)
            offered = await request
        assert offered.private and offered.buttons == ["Open the box"], offered
        return await table.press(offered, "Open the box")

    return box_of


def text_in(box):
    return box.result.modal["components"][0]["component"]["value"]


async def test_roster_edit(duel, late):
    await duel.do("/roster save name:My: posse")
    box = await late(duel.say("/roster edit name:my"))
    assert text_in(box).startswith("Tex AR 6 HP 10")
    assert "Saved My: posse" in await duel.fill(box, "Doc AR6 HP5")


async def test_save_with_wounds(duel, late):
    ended = await duel.do("/damage target:Tex amount:3", "/encounter end")
    box = await late(duel.press(ended, "Save with wounds"))
    assert "3 damage taken" in await duel.fill(box, "Gang")


async def test_combatant_paste_and_edit_the_text(table, late):
    refused = await table.fill(await late(table.say("/combatant paste")), "Doc AR99 HP5")
    box = await late(table.press(refused, "Edit the text"))
    assert text_in(box) == "Doc AR99 HP5"
    joined = await table.fill(box, "Doc AR6 HP5")
    assert "Doc joins" in joined and not joined.private


async def test_name_a_square(gulch_map, late):
    menu = await gulch_map.press(await gulch_map.do("/initiative next", "/undo"), "Move")
    prompt = menu.menu("").placeholder
    await gulch_map.fill(await late(gulch_map.choose(menu, prompt, "Name a square")), "C3")
    assert await gulch_map.at("Tex") == "C3"


async def test_map_paste(table, late):
    box = await late(table.say("/map paste"))
    assert "Map: Your own, 8×8" in await table.fill(box, "........\n" * 8)
