"""A playtest's chart: a bar for each side's wins with its interval, over the games' lengths."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.cards.pictures import _paint as p

_WIDTH, _MARGIN = 720, 24
_TEXT = 28
_LINE, _BAR, _GAP = 42, 30, 6
_FIGURE = 112  # the room for a share, after its bar
_TALLEST = 84
_COLOURS = (p.BLUE, p.ORANGE)  # of each game
_LABELLED = 13  # the most rounds that are numbered


class Share(NamedTuple):
    value: float
    low: float
    high: float


class ShareRow(NamedTuple):
    """`unnamed` is for a name whose letters the font lacks."""

    name: str
    unnamed: str
    shares: Sequence[Share]  # under each game


def playtest_chart(
    rows: Sequence[ShareRow], rounds: Sequence[Mapping[int, int]], titles: Sequence[str]
) -> bytes:
    """`rounds` has, under each game, how many ended in each round."""
    legend = titles if len(titles) > 1 else ()
    row_height = _LINE + len(titles) * (_BAR + _GAP)
    top = 12 + _LINE * (1 + len(legend))
    image = p.panel(_WIDTH, top + len(rows) * row_height + 2 * _LINE + _TALLEST + 28)
    _write(image, "Share of wins, with its 95% interval", _MARGIN, 34, p.SILVER)
    for n, title in enumerate(legend):
        y = 34 + _LINE * (n + 1)
        image.paste(p.INDEX[_COLOURS[n]], (_MARGIN, y - 11, _MARGIN + 22, y + 11))
        _write(image, _legible(title, f"Game {n + 1}"), _MARGIN + 34, y, p.SILVER)
    for row in rows:
        _write(image, _legible(row.name, row.unnamed), _MARGIN, top + _LINE / 2, p.WHITE)
        for n, share in enumerate(row.shares):
            _bar(image, share, top + _LINE + n * (_BAR + _GAP), _COLOURS[n])
        top += row_height
    _write(image, "The round in which games ended", _MARGIN, top + 30, p.SILVER)
    _lengths(image, rounds, top + _LINE + 16 + _TALLEST)
    return p.png(image)


def _bar(image: Image.Image, share: Share, top: int, colour: p.Colour) -> None:
    draw, middle = ImageDraw.Draw(image), top + _BAR // 2

    def x(value: float) -> int:
        return round(_MARGIN + value * (_WIDTH - 2 * _MARGIN - _FIGURE))

    draw.rectangle((x(0), top, x(1), top + _BAR - 1), p.INDEX[p.TROUGH])
    if share.value:
        draw.rectangle((x(0), top, x(share.value), top + _BAR - 1), p.INDEX[colour])
    draw.rectangle((x(0.5) - 1, top - 3, x(0.5), top + _BAR + 2), p.INDEX[p.GREY])
    draw.rectangle((x(share.low), middle - 2, x(share.high), middle + 1), p.INDEX[p.WHITE])
    for end in (x(share.low), x(share.high)):
        draw.rectangle((end - 1, middle - 9, end + 1, middle + 8), p.INDEX[p.WHITE])
    figure = p.lettering(f"{share.value:.1%}", _TEXT)
    p.paint(image, figure, p.INK, p.WHITE, (_WIDTH - _MARGIN - figure.width / 2, middle))


def _lengths(image: Image.Image, rounds: Sequence[Mapping[int, int]], floor: int) -> None:
    draw = ImageDraw.Draw(image)
    least, most = min(map(min, rounds)), max(map(max, rounds))
    peak, count = max(max(one.values()) for one in rounds), most - least + 1
    slot = min(96, (_WIDTH - 2 * _MARGIN) / count)
    width, every = 0.8 * slot / len(rounds), -(-count // _LABELLED)
    draw.rectangle((_MARGIN, floor, _WIDTH - _MARGIN, floor + 1), p.INDEX[p.GREY])
    for at, number in enumerate(range(least, most + 1)):
        centre = _WIDTH / 2 + (at + 0.5 - count / 2) * slot
        for n, games in enumerate(one.get(number, 0) for one in rounds):
            left, height = round(centre - 0.4 * slot + n * width), _TALLEST * games / peak
            if games:
                box = left, floor - max(2, round(height)), left + max(1, round(width)), floor
                image.paste(p.INDEX[_COLOURS[n]], box)
        if at % every == 0:
            p.paint(image, p.lettering(str(number), 24), p.INK, p.WHITE, (centre, floor + 24))


def _legible(name: str, unnamed: str) -> str:
    parts = unicodedata.normalize("NFKD", name.replace("’", "'"))
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain if plain.isascii() and plain.strip() else unnamed


def _write(image: Image.Image, text: str, left: int, y: float, colour: p.Colour) -> None:
    shown, keep = text[:80], min(80, len(text))
    while p.font(_TEXT).getlength(shown) > _WIDTH - left - _MARGIN:
        shown = text[: (keep := keep - 1)] + "..."
    mask = p.lettering(shown, _TEXT)
    p.paint(image, mask, p.INK, colour, (left + mask.width / 2, y))
