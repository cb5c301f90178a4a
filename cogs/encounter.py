"""`/encounter`."""

from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.channel.tracker import overview_card
from bot.cards.replies.archive import history_card
from bot.cards.report import Format
from bot.errors import UserError
from bot.fight.games.game import REROLL_INITIATIVE, RULES_OF_EVERY_GAME
from bot.fight.requests.encounter import NameGM, SetRules, Start
from bot.fight.requests.ending import Concede, End
from bot.ui.host import BaseCog, Interaction
from bot.ui.options import GameName, KeptFight, RuleNames, Winner
from bot.ui.reply import Reply
from cogs import Options, answering, given, with_options

_LATEST = 5
_CANT_REMIND = (
    "The bot can't post here by itself, so no reminder could be sent. It has to be on this server, "
    "not only on someone's account, with View Channel, Send Messages and Embed Links here. "
    "In a private thread, mention the bot once to add it."
)
_START: Options = {
    "game": (GameName, "Which game, if not the last one played here"),
    "name": (str, "A name for the fight"),
    "gm": (bool, "False to play with no GM"),
    "rematch": (bool, "Bring back the last fight's combatants, fresh"),
}
_EVERY_GAMES = {
    rule.key: (bool, rule.meaning) for rule in (REROLL_INITIATIVE, *RULES_OF_EVERY_GAME)
}
_BY_NAME = (RuleNames, "Any of the game's house rules, with commas between")
_RULES: Options = {
    "charge_damage": (bool, "A charge adds damage, in a game that has this rule"),
    "damage_on_miss": (bool, "A miss deals damage, in a game that has this rule"),
    **_EVERY_GAMES,
    "turn_on": _BY_NAME,
    "turn_off": _BY_NAME,
    "remind": (int, "Hours until a waiting turn gets its one reminder; 0 for none"),
}


class _Encounter(BaseCog):
    encounter = app_commands.Group(name="encounter", description="This channel's fight")

    @encounter.command()
    @with_options(_START)
    async def start(self, interaction: Interaction, **options: Any) -> None:
        """Start a fight, with you as its GM."""
        await self.responder.play(interaction, Start(**given(options)))

    @encounter.command()
    @answering()
    async def show(self, reply: Reply) -> None:
        """Show the fight, its latest results and the turn's buttons."""
        result = await self.responder.referee.since_their_turn(reply.call, _LATEST)
        draw = partial(overview_card, pictures=reply.can_attach, acted=result.acted)
        await self.responder.show(reply, result, draw)

    @encounter.command()
    @app_commands.describe(winner="A side or any of its combatants, or draw")
    async def end(self, interaction: Interaction, winner: Winner | None = None) -> None:
        """End the fight and post its outcome."""
        await self.responder.play(interaction, End(winner=winner))

    @encounter.command()
    async def concede(self, interaction: Interaction) -> None:
        """Give up your part in the fight."""
        await self.responder.play(interaction, Concede())

    @encounter.command()
    @app_commands.describe(page="An older page of a long history")
    @answering()
    async def history(self, reply: Reply, page: int = 1) -> Card:
        """List this channel's kept fights, with their winners."""
        results, pages = await self.responder.archive.results(reply.call.place, page)
        return history_card(results, page, pages)

    @encounter.command()
    @app_commands.describe(user="The new GM")
    async def gm(self, interaction: Interaction, user: discord.User) -> None:
        """Name a GM."""
        await self.responder.play(interaction, NameGM(user=user.id))

    @encounter.command()
    @with_options(_RULES)
    @answering()
    async def rules(self, reply: Reply, **options: Any) -> None:
        """Show the house rules, or set some."""
        changes = {name: on for name, on in options.items() if isinstance(on, bool)}
        request = SetRules(
            changes=changes, **{k: v for k, v in options.items() if _RULES[k][0] is not bool}
        )
        if request.remind and not reply.call.can_post:
            raise UserError(_CANT_REMIND, "remind:")
        await self.responder.act(reply, request)

    @encounter.command()
    @app_commands.describe(
        format="Attach only this file, in place of all three",
        fight="An earlier one, by its name or its number in /encounter history",
    )
    @answering()
    async def report(
        self, reply: Reply, format: Format | None = None, fight: KeptFight | None = None
    ) -> Card:
        """The battle report of this channel's current fight, or of an earlier one."""
        place = reply.call.place
        fight_id = None if fight is None else await self.responder.archive.find(place, fight)
        if fight_id is None:
            await self.responder.referee.recent(place, 0)  # refuse before deferring
        return await self.responder.show_report(reply, fight_id, format)
