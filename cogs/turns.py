"""`/turns`."""

from dataclasses import replace

from discord import app_commands

from bot.cards.card import Card
from bot.cards.channel.by_post import turns_card
from bot.play.archive import Waiting
from bot.ui.host import BaseCog
from bot.ui.reply import Reply
from cogs import answering


class _Turns(BaseCog):
    @app_commands.command()
    @answering(private=True)
    async def turns(self, reply: Reply) -> Card:
        """List the fights on this server that are waiting for you."""
        waiting = await self.responder.archive.waiting_for(reply.call)
        shown = [await self._as_shown(reply, one) for one in waiting]
        return turns_card([one for one in shown if one], reply.call.place.channel)

    async def _as_shown(self, reply: Reply, one: Waiting) -> Waiting | None:
        """Anyone can be given a combatant in a channel that they can't open. In doubt, a fight is
        named only to one who has played in it. Others get the link, which Discord guards."""
        if (may_open := await reply.may_open(one.place.channel)) is not None:
            return one if may_open else None
        there = replace(reply.call, place=one.place)
        if (await self.responder.referee.since_their_turn(there)).acted:
            return one
        return one._replace(name="A fight", wait=replace(one.wait, what=""))
