"""A seat that plays a script's lines, which simcord's page would otherwise post as chat."""

from typing import Any

import discord
import simcord

from bot.cards.card import length
from bot.errors import UserError
from bot.practice._notes import offer_box, post_refusal, post_time
from bot.practice._steps import read_steps
from bot.practice.script import EmptyBox, is_playable, is_wait, play_lines
from bot.practice.table import Table

_BOX = 2_000  # characters that the page's message box holds


class PageSeat(simcord.MemberActor):
    """All of this runs inside the page's own request."""

    def __init__(self, table: Table, seat: simcord.MemberActor) -> None:
        super().__init__(table.env, seat.guild, seat.user)
        self._table = table
        self._boxes: dict[int, simcord.InteractionResult] = {}  # by the note that offers each

    async def send(
        self, channel: simcord.ChannelHandle, content: str = "", **more: Any
    ) -> discord.Message:
        if not any(map(is_playable, read_steps(content))):
            return await super().send(channel, content, **more)
        if length(content) >= _BOX:
            cut = UserError(
                f"The box holds {_BOX:,} characters, so this paste was cut short, and none of it "
                "was played. Paste it in parts."
            )
            post_refusal(self._table, self, content.splitlines()[-1], cut)
        else:
            await self._play(content)
        return channel.history(viewer=self)[-1]

    async def click(self, message: Any, **which: Any) -> simcord.InteractionResult:
        if box := self._boxes.pop(message.id, None):
            self._table.env.backend.delete_message(self._table.channel.id, message.id)
            return box
        return await super().click(message, **which)

    async def _play(self, script: str) -> None:
        last = read_steps(script)[-1]
        async for played in play_lines(self._table, script, self):
            step, error, own = played.step, played.error, played.seat.id == self.id
            if error is None and played.refused and not own:
                error = UserError(f"It was refused in private. View as {played.seat.name} to see.")
            if isinstance(error, EmptyBox) and own and step == last:
                self._boxes[offer_box(self._table, self, step.line)] = error.opened
            elif error:
                post_refusal(self._table, self, step.line, error)
            elif is_wait(step) and not played.messages:
                post_time(self._table)
