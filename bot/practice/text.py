"""Messages as plain text."""

import re
from collections.abc import Mapping

import discord

_MARKUP = re.compile(r"\\(.)|`` (.*?) ``|`([^`]*)`|\*\*|__|~~")


def plain(markup: str) -> str:
    """What a reader would see."""
    return _MARKUP.sub(lambda match: match[1] or match[2] or match[3] or "", markup)


def card_text(message: discord.Message, names: Mapping[int, str]) -> str:
    lines = [re.sub(r"<@(\d+)>", lambda m: f"@{names.get(int(m[1]), m[1])}", message.content)]
    for embed in message.embeds:
        lines += [embed.author.name or "", plain(embed.title or ""), plain(embed.description or "")]
        lines.append(embed.footer.text or "")
    return "\n".join(line for line in lines if line)


def controls(message: discord.Message) -> list[discord.Button | discord.SelectMenu]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    kinds = discord.Button | discord.SelectMenu
    return [item for row in rows for item in row.children if isinstance(item, kinds)]


def controls_text(message: discord.Message) -> str:
    return " ".join(
        f"[{item.label}]" if isinstance(item, discord.Button) else f"<{item.placeholder}>"
        for item in controls(message)
    )
