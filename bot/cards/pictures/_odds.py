"""A bar chart of the chance of each amount of damage."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.cards.pictures import _paint as p

_WIDTH = 800
_HEIGHT = 320
_MARGIN = 20
_HEADING = 32
_FLOOR = 272
_TALLEST = 176
_TEXT = 26
_SPACE = 10
_WIDEST_SLOT = 110
_ROOMY = 12
_NEGLIGIBLE = 0.0005


class _Bar(NamedTuple):
    damage: int
    chance: float
    centre: float
    top: int
    downs: bool


def odds_chart(
    chances: Sequence[tuple[int, float]],
    downs_from: int | None,
    name: str = "",
    unnamed: str = "the target",
) -> bytes:
    """`chances` ascends by damage. Bars at or above `downs_from` down `name`, which is called
    `unnamed` if it is too long or the font lacks its letters."""
    image = _panel().copy()
    draw = ImageDraw.Draw(image)
    heading = p.lettering("Chance of each total", _TEXT)
    p.paint(image, heading, p.INK, p.SILVER, (_MARGIN + heading.width / 2, _HEADING))
    if chances:
        bars, slot, breaks = _lay_out(_without_tails(chances), downs_from)
        half = max(1, slot * 0.41)
        for bar in bars:
            box = (round(bar.centre - half), bar.top, round(bar.centre + half) - 1, _FLOOR - 1)
            draw.rectangle(box, p.INDEX[p.GOLD if bar.downs else p.BLUE])
        for x in breaks:
            draw.rectangle((x - 9, _FLOOR, x + 9, _FLOOR + 1), p.INDEX[p.INK])
            for foot in (x - 12, x):
                draw.line((foot, _FLOOR + 9, foot + 10, _FLOOR - 9), p.INDEX[p.GREY], 3)
        _label(image, bars, half)
        if downs_from is not None:
            downs = _percent(sum(chance for damage, chance in chances if damage >= downs_from))
            legend, room = f"Downs {name}: {downs}", _WIDTH - 4 * _MARGIN - _SPACE - heading.width
            fits = name and name.isascii() and p.lettering(legend, _TEXT).width <= room
            words = p.lettering(legend if fits else f"Downs {unnamed}: {downs}", _TEXT)
            left = _WIDTH - _MARGIN - words.width
            p.paint(image, words, p.INK, p.GOLD, (left + words.width / 2, _HEADING))
            p.paint(image, p.rounded(20, 20, 3), p.INK, p.GOLD, (left - _SPACE - 10, _HEADING))
    return p.png(image)


@cache
def _panel() -> Image.Image:
    image = p.panel(_WIDTH, _HEIGHT)
    image.paste(p.INDEX[p.GREY], (_MARGIN, _FLOOR, _WIDTH - _MARGIN, _FLOOR + 2))
    return image


def _without_tails(chances: Sequence[tuple[int, float]]) -> Sequence[tuple[int, float]]:
    """A crowded chart gives its width to the bars that are tall enough to see."""
    if len(chances) <= _ROOMY:
        return chances
    shares = [chance for _, chance in chances]
    low = sum(total < _NEGLIGIBLE for total in accumulate(shares))
    high = sum(total < _NEGLIGIBLE for total in accumulate(reversed(shares)))
    return chances[low : len(chances) - high] or chances


def _lay_out(
    chances: Sequence[tuple[int, float]], downs_from: int | None
) -> tuple[list[_Bar], float, list[float]]:
    """The bars, the width that each has, and where the axis skips some damage."""
    skips = [n > 0 and damage > chances[n - 1][0] + 1 for n, (damage, _) in enumerate(chances)]
    gap = min(40, 200 / max(1, sum(skips)))
    room = _WIDTH - 2 * _MARGIN - gap * sum(skips)
    slot = min(_WIDEST_SLOT, room / len(chances))
    x = _MARGIN + (room - slot * len(chances)) / 2
    peak = max(chance for _, chance in chances) or 1
    bars, breaks = [], []
    for (damage, chance), skip in zip(chances, skips, strict=True):
        if skip:
            x += gap
            if gap >= 24:
                breaks.append(x - gap / 2)
        top = _FLOOR - max(2, round(_TALLEST * chance / peak))
        downs = downs_from is not None and damage >= downs_from
        bars.append(_Bar(damage, chance, x + slot / 2, top, downs))
        x += slot
    return bars, slot, breaks


def _label(image: Image.Image, bars: list[_Bar], half: float) -> None:
    """Every bar if there is room, else the tallest and as many others as fit."""
    draw = ImageDraw.Draw(image)
    size = _TEXT if len(bars) <= 10 else 22
    digit = size * 0.58
    threshold = next((bar for bar in bars if bar.downs), None)
    taken: list[tuple[float, float]] = []
    tallest = max(bars, key=lambda bar: bar.chance)
    for bar in sorted(bars, key=lambda b: (b != tallest, b != threshold, b.damage > 0, -b.chance)):
        damage, percent = str(bar.damage), _percent(bar.chance)
        reach = max(len(damage), len(percent) + 0.5) * digit / 2
        x = min(max(bar.centre, reach + 4), _WIDTH - reach - 4)
        if any(abs(x - other) < reach + its_reach + 4 for other, its_reach in taken):
            continue
        taken.append((x, reach))
        # Over thin bars a label has to clear the neighbours too, so a line leads down to its own.
        top = min(other.top for other in bars if abs(other.centre - x) < reach + half)
        if reach > 3 * half or top < bar.top:
            top -= 8
            draw.line((bar.centre, top, bar.centre, bar.top - 3), p.INDEX[p.GREY], 2)
            draw.line((bar.centre, _FLOOR, bar.centre, _FLOOR + 7), p.INDEX[p.GREY], 2)
        colour = p.GOLD if bar.downs else p.WHITE
        p.paint(image, p.lettering(percent, size), p.INK, colour, (x, top - 16))
        p.paint(image, p.lettering(damage, size), p.INK, colour, (x, _FLOOR + 24))


def _percent(chance: float) -> str:
    """Never rounds a possibility to 0%, or a risk to 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - 1e-12 else f"{chance:.0%}"
