"""Adding to a briefing, once it has been sent, how hard its posse makes the mission."""

import asyncio
from collections.abc import Callable

from bot.cards.card import Card
from bot.cards.channel.missions import rated, to_rate
from bot.fight.queries.view import View
from bot.play.playtests import Playtests
from bot.ui.reply import Reply


async def rate(
    playtests: Playtests, reply: Reply, view: View, sent: int | None, draw: Callable[[View], Card]
) -> None:
    """`view` is the channel's, so the playtest knows nothing that is hidden from anyone."""
    if sent is None or not to_rate(view):
        return
    figures = await playtests.quick(reply.call, view)
    await reply.rewrite(sent, rated(await asyncio.to_thread(draw, view), view, figures))
