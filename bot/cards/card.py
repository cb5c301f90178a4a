"""A message before it is sent, and the limits that it has to fit."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any

TEXT_ROOM = 4_096
MENU_ROOM = 25
ROWS = 5
_ROW = 5

# Character by character: `escape_markdown` misses masked links, mentions and timestamps.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>#@]|:(?=//|[\w+-]+:)|&(?=\w+;)|^[-+]|\.(?=\w+/)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")


class Colour(IntEnum):
    PLAIN = 0xB5835A
    TURN = 0x5865F2
    HIT = 0x3BA55D
    CRITICAL = 0xF0B232
    MISS = 0x80848E
    REFUSAL = 0xDA373C
    UNSEEN = 0xE67E22  # of a public card that was forced private, and of no other


class Style(IntEnum):
    MAIN = 1
    PLAIN = 2
    GO = 3
    DANGER = 4


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str
    style: Style = Style.PLAIN

    def payload(self) -> dict[str, Any]:
        return {
            "type": 2,
            "style": int(self.style),
            "label": clip(self.label, 80),
            "custom_id": self.id,
        }


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    value: str
    detail: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    id: str
    prompt: str
    choices: Sequence[Choice]
    several: bool = False

    def payload(self) -> dict[str, Any]:
        options = [
            {"label": clip(choice.label, 100), "value": choice.value, "default": choice.chosen}
            | ({"description": clip(choice.detail, 100)} if choice.detail else {})
            for choice in self.choices
        ]
        return {
            "type": 3,
            "custom_id": self.id,
            "placeholder": self.prompt,
            "options": options,
            "min_values": 0 if self.several else 1,
            "max_values": len(options) if self.several else 1,
        }


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


Row = Sequence[Button] | Menu


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """`lines` and `content` are markup, so user text in them must be escaped. The rest is plain."""

    title: str
    lines: Sequence[str] = ()
    above: str = ""
    footer: str = ""
    colour: Colour = Colour.PLAIN
    content: str = ""
    pings: tuple[int, ...] = ()
    rows: Sequence[Row] = ()
    picture: File | None = None
    files: Sequence[File] = ()
    private: bool = False

    def embed(self) -> dict[str, Any]:
        embed: dict[str, Any] = {
            "title": clip(self.title, 256, escaped=True),
            "color": int(self.colour),
        }
        if self.lines:
            embed["description"] = "\n".join(fitted(self.lines))
        if self.above:
            embed["author"] = {"name": clip(self.above, 256)}
        if self.footer:
            embed["footer"] = {"text": clip(self.footer, 1_000)}
        if self.picture:
            embed["image"] = {"url": f"attachment://{self.picture.name}"}
        return embed

    def components(self) -> list[dict[str, Any]]:
        rows: list[Sequence[Button | Menu]] = []
        for row in self.rows:
            if isinstance(row, Menu):
                rows.append([row])
            else:
                rows += [row[start : start + _ROW] for start in range(0, len(row), _ROW)]
        return [{"type": 1, "components": [item.payload() for item in row]} for row in rows]


@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """Text that shows as typed: no markup, link, mention or emoji code."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def code(text: str) -> str:
    """Something to copy. Nothing is escaped inside code, so backticks have to be kept apart."""
    text = clip(" ".join(text.split()), 1_000)
    if "`" not in text:
        return f"`{text}`"
    return "`` " + re.sub("`(?=`)", "`\u200b", text) + " ``"


def when(at: float, style: str) -> str:
    """A time that each reader sees in their own zone: `R` for how long ago, `D` for the date."""
    return f"<t:{int(at)}:{style}>"


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, room: int, *, escaped: bool = False) -> str:
    """Plain text cut to fit, measured after any escaping."""
    shown, keep = escape(text) if escaped else text, min(len(text), room)
    while (over := length(shown) - room) > 0:
        shown = (escape(text[: keep - 1]) if escaped else text[: keep - 1]) + "…"
        keep -= max(1, min(over, keep // 8))
    return shown


def fitted(lines: Sequence[str], room: int = TEXT_ROOM, what: str = "") -> list[str]:
    """As many whole lines as fit, and then a count of the rest."""
    if sum(length(line) + 1 for line in lines) <= room:
        return list(lines)
    kept: list[str] = []
    used = 40 + len(what)
    for line in lines:
        if (used := used + length(line) + 1) > room:
            break
        kept.append(line)
    return [*kept, f"… and {len(lines) - len(kept)} more {what}".rstrip()]


def dotted(parts: Iterable[str]) -> str:
    return " · ".join(part for part in parts if part)
