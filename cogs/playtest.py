"""`/playtest`."""

from typing import Any

from discord import app_commands

from bot import limits
from bot.cards.card import Card
from bot.play.playtests import Asked
from bot.ui import playtests
from bot.ui.host import BaseCog
from bot.ui.options import GameName, MissionName, RosterName
from bot.ui.reply import Reply
from cogs import Options, answering, with_options

_OPTIONS: Options = {
    "mission": (MissionName, "A ready-made mission, in place of this channel's fight"),
    "roster": (RosterName, "One of yours or a sample, in place of this channel's fight"),
    "versus": (RosterName, "The roster that it meets, which may be the same one"),
    "game": (GameName, "The game to play by, if not their own"),
    "against": (GameName, "A second game, such as a variant, to compare on the same dice"),
    "games": (int, f"How many to play ({limits.PLAYTEST_GAMES:,} unless given)"),
    "seed": (int, "Any other number than 1 gives other dice"),
}


class _Playtests(BaseCog):
    @app_commands.command()
    @with_options(_OPTIONS)
    @answering()
    async def playtest(self, reply: Reply, **options: Any) -> Card | None:
        """Is it fair? The bot plays every side many times, and leaves your fight untouched."""
        return await playtests.run(self.responder.playtests, reply, Asked(**options))
