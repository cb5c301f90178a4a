"""`/encounter`."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.report import Format, report_of
from bot.cards.summary import summary_card
from bot.cards.tracker import overview_card
from bot.encounter.actions.encounter import End, NameGM, SetRules, Start
from bot.encounter.games.declarations import RULES_OF_EVERY_GAME, STANDARD_RULES
from bot.ui.host import BaseCog, Host, Interaction
from bot.ui.options import GameName, RuleNames
from bot.ui.reply import Reply

_LATEST = 5


class _Encounter(BaseCog):
    encounter = app_commands.Group(name="encounter", description="This channel's fight")

    @encounter.command()
    @app_commands.describe(
        game="Which game, if not the last one played here",
        name="A name for the fight",
        gm="False to play with no GM",
        rematch="Bring back the last fight's combatants, fresh",
    )
    async def start(
        self,
        interaction: Interaction,
        game: GameName | None = None,
        name: str | None = None,
        gm: bool = True,
        rematch: bool = False,
    ) -> None:
        """Start a fight, with you as its GM."""
        await self.responder.play(interaction, Start(game=game, name=name, gm=gm, rematch=rematch))

    @encounter.command()
    async def show(self, interaction: Interaction) -> None:
        """Show the fight, its latest results and the turn's buttons."""

        async def work(reply: Reply) -> None:
            result = await self.responder.referee.recent(reply.call.place, _LATEST)
            await self.responder.show(
                reply, result, partial(overview_card, pictures=reply.can_attach)
            )

        await self.responder.answer(interaction, work)

    @encounter.command()
    async def end(self, interaction: Interaction) -> None:
        """End the fight and post its outcome."""
        await self.responder.play(interaction, End())

    @encounter.command()
    @app_commands.describe(user="The new GM")
    async def gm(self, interaction: Interaction, user: discord.User) -> None:
        """Name a GM."""
        await self.responder.play(interaction, NameGM(user=user.id))

    @encounter.command()
    @app_commands.describe(
        **{rule.key: rule.meaning for rule in (*STANDARD_RULES, *RULES_OF_EVERY_GAME)},
        turn_on="Any of the game's house rules, with commas between",
        turn_off="Any of the game's house rules, with commas between",
    )
    async def rules(
        self,
        interaction: Interaction,
        charge_damage: bool | None = None,
        damage_on_miss: bool | None = None,
        minimum_die: bool | None = None,
        reroll_initiative: bool | None = None,
        count_actions: bool | None = None,
        open_table: bool | None = None,
        pictures: bool | None = None,
        turn_on: RuleNames | None = None,
        turn_off: RuleNames | None = None,
    ) -> None:
        """Show the house rules, or set some."""
        changes = {name: on for name, on in interaction.namespace if isinstance(on, bool)}
        action = SetRules(changes=changes, turn_on=turn_on, turn_off=turn_off)
        await self.responder.play(interaction, action)

    @encounter.command()
    @app_commands.describe(format="Attach only this file, in place of all three")
    async def report(self, interaction: Interaction, format: Format | None = None) -> None:
        """The battle report of this channel's current or last fight."""

        async def work(reply: Reply) -> Card:
            await self.responder.referee.recent(reply.call.place, 0)  # refuse before deferring
            await reply.defer()
            result = await self.responder.referee.story(reply.call.place)
            report = await asyncio.to_thread(
                lambda: report_of(result.view(), interaction.filesize_limit, format)
            )
            return summary_card(report, attach=reply.can_attach)

        await self.responder.answer(interaction, work)


async def setup(bot: Host) -> None:
    await bot.add_cog(_Encounter(bot))
