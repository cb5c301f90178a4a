"""Many at once, and one too many times."""

import asyncio
import re

import pytest

from tests.faults.saloon import FIVE_DAMAGE

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("unhurried")]


async def results(calls):
    return await asyncio.gather(*(call.result(30) for call in calls))


async def pressed_twice(saloon, card, label):
    with saloon.discord.together():
        calls = [await saloon.press(card, label) for _ in range(2)]
    return await the_one_done(calls)


async def the_one_done(calls):
    """The one card that two presses give; the other is refused."""
    done, refused = sorted(await results(calls), key=lambda message: message.private)
    assert not done.private and refused.private and "Nothing was changed" in refused.text
    return done


async def test_fifty_attacks_at_once_land_one_after_another(town):
    saloon = await town.duel()
    with town.discord.together():
        calls = [await saloon.send("attack", town.discord.user(), **FIVE_DAMAGE) for _ in range(50)]
    totals = [int(re.search(r"(\d+) damage taken", card.text)[1]) for card in await results(calls)]
    assert sorted(totals) == list(range(5, 255, 5))
    assert saloon.wounds == 250 and not town.discord.violations


async def test_six_people_add_in_the_same_instant(town):
    saloon, names = town.saloon(), ["Tex", "Annie", "Doc", "Belle", "Wyatt", "Jane"]
    players = {name: town.discord.user(name) for name in names}
    with town.discord.together():
        calls = [await saloon.send("combatant add", players[name], name=name) for name in names]
    assert not any(card.private for card in await results(calls))
    assert {name: c["owner"] for name, c in saloon.cast.items()} == {
        name: player.id for name, player in players.items()
    }
    assert len({c["id"] for c in saloon.cast.values()}) == 6


async def test_two_people_press_next_at_once(town):
    saloon = await town.duel(begun=True)
    card = await saloon.do("attack", **FIVE_DAMAGE)
    with town.discord.together():
        calls = [await saloon.end_turn(card, by) for by in (saloon.tex, town.discord.user("Annie"))]
    turn = await the_one_done(calls)
    assert "Round 1 · Bandit's turn" in turn.text
    assert (saloon.state["round"], saloon.state["turn"]) == (1, saloon.cast["Bandit"]["entry"])


async def test_roll_pressed_twice_fires_once(town):
    saloon = await town.duel(begun=True)
    await saloon.do("encounter rules", count_actions=False)
    panel = await saloon.shot_lined_up()
    card = await pressed_twice(saloon, panel, "Roll")
    assert saloon.showing("Tex fires") == [card]
    assert f"{saloon.wounds} damage" in card.embeds[0]["title"] or not saloon.wounds
    await town.discord.until(lambda: panel.deleted)


async def test_undo_pressed_twice_takes_back_one_shot(town):
    saloon = await town.duel()
    await saloon.do("attack", **FIVE_DAMAGE)
    await pressed_twice(saloon, await saloon.do("attack", **FIVE_DAMAGE), "Undo")
    assert saloon.wounds == 5


async def test_do_it_anyway_pressed_twice_does_it_once(town):
    saloon = await town.duel(begun=True)
    await saloon.do("attack", **FIVE_DAMAGE)
    refusal = await saloon.say("attack", **FIVE_DAMAGE | {"force": False})
    await pressed_twice(saloon, refusal, "Do it anyway")
    assert saloon.wounds == 10


async def test_a_flooder_is_slowed_and_the_rest_of_the_channel_is_not(town):
    saloon, flooder = await town.duel(), town.discord.user("Flooder")
    with town.discord.together():
        flood = [
            await saloon.send("damage", flooder, target="Bandit", amount="1") for _ in range(200)
        ]
        shot = await saloon.send("attack", **FIVE_DAMAGE)
    assert "3 hits · 5 damage" in (await shot.result()).text
    cards = await results(flood)
    applied = sum(not card.private for card in cards)
    assert 30 <= applied < 200  # tests/test_pace.py has the exact figures
    assert sum("too fast" in card.text for card in cards) == 200 - applied
    assert saloon.wounds == applied + 5 and not town.discord.violations


async def test_a_fast_gm_is_never_slowed(town):
    """A pack of 25 without a pause, with three keystrokes of autocomplete for each."""
    saloon, gm = await town.duel(), town.discord.user("GM")
    for _ in range(25):
        for typed in ("B", "Ba", "Ban"):
            call = await town.discord.autocomplete(gm, saloon.channel, "attack", target=typed)
            assert (await call.choices())[0]["value"] == "Bandit"
        await saloon.do("attack", gm, **FIVE_DAMAGE)
    assert saloon.wounds == 125
