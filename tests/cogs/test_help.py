"""Every line of `/help` works as it is copied, in the fight that its first page sets up."""

import re
from typing import get_args

import pytest

from bot import limits
from bot.cards.replies.help import Topic
from bot.fight.games import GAMES

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
# The other pages say the same in any game.
GAMES_OWN = ("attack", "turns", "stats")
PAGES = [
    pytest.param(game, topic, id=f"{game.key}-{topic}")
    for game in GAMES.values()
    for topic in get_args(Topic)[1:]
    if topic in GAMES_OWN or game.file.mistaken_for
]


async def lines_of(table, topic):
    card = (await table.do(f"/help topic:{topic}")).card
    return re.findall(r"(.+)\n`(.+)`", card.embeds[0].description)


def typed(purpose, line):
    """A line of the stats page goes into the option that it is for."""
    if line.startswith("/"):
        return line
    if "Track" in purpose:
        return f"/combatant add name:Beast track:{line}"
    if "target" in purpose:
        return f"/attack target:{line}"
    return f"/combatant add name:Sam weapons:{line}"


@each_game
async def test_the_first_page_works_from_top_to_bottom_with_no_fight(table, game):
    await table.do(f"/encounter start game:{game.title}", "/encounter end")
    await table.do(*(line for _, line in await lines_of(table, "start")))
    assert (await table.fight()).game == game.key


@pytest.mark.parametrize(("game", "topic"), PAGES)
async def test_each_line_of_the_other_pages_works(table, game, topic, no_workers, monkeypatch):
    monkeypatch.setattr(limits, "PLAYTEST_GAMES", 1)
    await table.do(f"/encounter start game:{game.title}")
    adds = [line for _, line in await lines_of(table, "start") if line.startswith("/combatant")]
    begin = "/initiative roll" if game.phases else f"/initiative roll dice:{game.die} 1"
    lines = await lines_of(table, topic)
    assert len(lines) >= 3
    for purpose, line in lines:
        table.channel = table.server.create_text_channel("table")
        await table.do(
            f"/encounter start game:{game.title}",
            *adds,
            *["/map new name:blank"] * (topic in ("map", "missions")),
            *[begin] * (not line.startswith("/initiative roll")),
            channel=table.channel,
        )
        if "concede" in line:
            await table.do(
                f"/combatant edit combatant:{game.examples.pack} player:@Player 2",
                channel=table.channel,
            )
        reply = await table.say(typed(purpose, line), channel=table.channel)
        if "Are you sure?" in reply:
            reply = await table.press(reply, reply.buttons[0])
        assert not reply.refused, f"{line}\n{reply}"


@each_game
async def test_every_command_that_a_page_names_can_be_tapped(table, game):
    await table.do(f"/encounter start game:{game.title}")
    known = {command.qualified_name for command in table.env.bot.tree.walk_commands()}
    for topic in get_args(Topic):
        text = (await table.do(f"/help topic:{topic}")).text
        assert [other for other in GAMES.values() if other.title in text] == [game]
        tapped = re.findall(r"</([a-z ]+):\d+>", text)
        lines = [line for _, line in await lines_of(table, topic) if line.startswith("/")]
        assert set(tapped) == {re.sub(r" \w+:.*", "", line)[1:] for line in lines} <= known
