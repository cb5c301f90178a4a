"""Messages as plain text."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

import discord

_MARKUP = re.compile(r"\\(.)|`` (.*?) ``|`([^`]*)`|\*\*|__|~~")
_TAG = re.compile(r"<(@|#|t:)(\d+)(?::\w)?>")  # a user, a channel or a time


def plain(markup: str) -> str:
    """What a reader would see."""
    return _MARKUP.sub(lambda match: match[1] or match[2] or match[3] or "", markup)


def card_text(message: discord.Message, names: Mapping[int, str]) -> str:
    def spelled_out(tag: re.Match[str]) -> str:
        if tag[1] == "t:":
            return f"{datetime.fromtimestamp(int(tag[2]), UTC):%Y-%m-%d %H:%M} UTC"
        return f"{tag[1]}{names.get(int(tag[2]), tag[2])}"

    lines = [_TAG.sub(spelled_out, message.content)]
    for embed in message.embeds:
        description = plain(_TAG.sub(spelled_out, embed.description or ""))
        lines += [embed.author.name or "", plain(embed.title or ""), description]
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
