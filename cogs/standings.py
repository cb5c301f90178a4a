"""`/standings`."""

from discord import app_commands

from bot import limits
from bot.cards.card import Card
from bot.cards.replies.standings import standings_card
from bot.ui.host import BaseCog
from bot.ui.options import GameName
from bot.ui.reply import Reply
from cogs import answering


class _Standings(BaseCog):
    @app_commands.command()
    @app_commands.describe(
        game="Only this game's fights",
        since="Only from this day on: 1 March, 2026-03-01 or 3 weeks ago",
        page="A later page of a long table",
    )
    @answering()
    async def standings(
        self, reply: Reply, game: GameName | None = None, since: str | None = None, page: int = 1
    ) -> Card:
        """Each player's wins, losses and draws on this server."""
        standings = await self.responder.archive.standings(reply.call, game, since)
        return standings_card(standings, limits.within("page", page, 1, standings.pages, "page:1"))
