"""A bot for the stand-in's own tests: it proves that discord.py understands every payload."""

import io
import os
import signal
import sys
from pathlib import Path

import discord
from discord import Interaction, app_commands, ui

bot = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
if shard := os.environ.get("TRAILBOSS_SHARD_IDS"):
    bot = discord.AutoShardedClient(intents=bot.intents, shard_count=2, shard_ids=[int(shard)])
tree = app_commands.CommandTree(
    bot, allowed_installs=app_commands.AppInstallationType(guild=True, user=True)
)
posse = app_commands.Group(name="posse", description="A group.")
tree.add_command(posse)


class Form(ui.Modal, title="Rename"):
    name: ui.Label["Form"] = ui.Label(text="Name", component=ui.TextInput())

    async def on_submit(self, interaction: Interaction) -> None:
        await interaction.response.edit_message(content=f"Now {self.name.component}")


class Panel(ui.View):
    @ui.button(label="Rename")
    async def rename(self, interaction: Interaction, _: ui.Button["Panel"]) -> None:
        await interaction.response.send_modal(Form())

    @ui.select(options=[discord.SelectOption(label="Rifle", value="r")])
    async def pick(self, interaction: Interaction, menu: ui.Select["Panel"]) -> None:
        await interaction.response.defer()
        await interaction.edit_original_response(content=f"Picked {menu.values}")


@posse.command()
async def add(
    interaction: Interaction,
    name: str,
    armor: app_commands.Range[int, 1, 30] = 1,
    player: discord.User | None = None,
    role: discord.Role | None = None,
) -> None:
    content = f"{name} {armor} {player and player.name} {role and role.name}"
    await interaction.response.send_message(content, view=Panel())


@tree.command()
async def echo(interaction: Interaction, file: discord.Attachment) -> None:
    await interaction.response.defer(ephemeral=True)
    copy = discord.File(io.BytesIO(await file.read()), file.filename)
    await interaction.edit_original_response(attachments=[copy])
    await interaction.followup.send("Done")


@tree.command()
async def where(interaction: Interaction) -> None:
    facts = (
        type(interaction.channel).__name__,
        "user" if interaction.is_user_integration() else "server",
        f"embeds={interaction.app_permissions.embed_links}",
        f"servers={len(bot.guilds)}",
        f"pid={os.getpid()}",
        *(name for name in sys.modules if name.startswith(("tests.standin.", "aiohttp.web"))),
    )
    await interaction.response.send_message(" ".join(facts))


@tree.command()
async def track(interaction: Interaction, edits: int) -> None:
    await interaction.response.defer()
    message = await bot.get_partial_messageable(interaction.channel_id or 0).send("Round 0")
    await message.pin()
    for number in range(1, edits + 1):
        await message.edit(content=f"Round {number}")
    await interaction.edit_original_response(content="Done")


@tree.command()
async def save(interaction: Interaction) -> None:
    try:
        outcome = str(Path("saved").write_bytes(bytes(10_000)))  # noqa: ASYNC240
    except OSError as error:
        outcome = str(error)
    await interaction.response.send_message(outcome)


@bot.event
async def setup_hook() -> None:
    await tree.sync()


def main() -> None:
    print("arguments:", *sys.argv[1:])
    signal.signal(signal.SIGTERM, lambda *_: os._exit(7))
    bot.run(os.environ["DISCORD_TOKEN"])
