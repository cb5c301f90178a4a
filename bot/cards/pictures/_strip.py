"""The strip on an attack card: the dice, and under them the target's track."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from PIL import Image

from bot.cards.pictures import _paint as p
from bot.cards.pictures._track import TrackLayout, TrackMarks

# The size of a die with the space after it, and how many rows of that size are low enough.
_SIZES = ((74, 1), (60, 1), (50, 1), (46, 2), (37, 3), (30, 5))
_SMALLEST = 24
_GAP = 11
_MOST_POOLS = 6


@dataclass(frozen=True, slots=True)
class DieFace:
    sides: int
    value: int
    mark: Literal["plain", "miss", "hit", "critical", "save"]
    one: bool = False  # a 1 that counts toward a reload; it may also be a hit


# None stands between two pools.
_Row = list[DieFace | None]

# The rim, the face and the number.
_COLOURS = {
    "plain": (p.GREY, p.IVORY, p.INK),
    "miss": (p.GREY, p.CLEAR, p.GREY),
    "hit": (p.LIME, p.GREEN, p.WHITE),
    "critical": (p.ORANGE, p.GOLD, p.INK),
    "save": (p.SKY, p.BLUE, p.WHITE),
}


# A pentagon's centre lies below the middle of its height.
_PENTAGON_DROP = 0.07
_PENTAGON = p.star(5, 0.8, at=(0, _PENTAGON_DROP))
_SQUARE = [(-0.56, -0.56), (0.56, -0.56), (0.56, 0.56), (-0.56, 0.56)]
_BURST = p.star(24, 0.98, 0.76)
_FLANK = [(0.36, -0.66), (0.68, -0.62), (0.68, -0.05), (0.62, 0.22), (0.48, 0.46), (0.27, 0.66)]
_SHIELD = [(0, -0.8), *_FLANK, (0, 0.82), *((-x, y) for x, y in reversed(_FLANK))]


@lru_cache(maxsize=512)
def _die(face: DieFace, size: int) -> Image.Image:
    """Its verdict shows in its shape as well as its colour."""
    image = _body(face.sides, face.mark, size).copy()
    _, ground, ink = _COLOURS[face.mark]
    text = str(face.value)
    height = 0.54 if len(text) == 1 else 0.92 / len(text)
    if size < 50:
        height *= 1.12
    drop = {"critical": 0, "save": -0.03}.get(face.mark, _PENTAGON_DROP * (face.sides == 12))
    centre = (size / 2, size / 2 * (1 + drop))
    p.paint(image, p.lettering(text, max(6, round(size * height))), ground, ink, centre)
    if face.one:
        _badge(image)
    return image


@lru_cache(maxsize=64)
def _body(sides: int, mark: str, size: int) -> Image.Image:
    rim, ground, _ = _COLOURS[mark]
    if mark == "critical":
        outer = p.polygon(size, _BURST, 0.02)
        inner = p.polygon(size, [(x * 0.88, y * 0.88) for x, y in _BURST])
    else:
        corners, rounding = (_PENTAGON, 0.18) if sides == 12 else (_SQUARE, 0.29)
        if mark == "save":
            corners, rounding = _SHIELD, 0.15
        outer = p.polygon(size, corners, rounding)
        inner = p.polygon(size, corners, max(0, rounding - max(0.08, 4 / size)))
    image = p.blank(size, size)
    p.paint(image, outer, p.CLEAR, rim)
    p.paint(image, inner, rim, ground)
    return image


def _badge(image: Image.Image) -> None:
    """An R in the corner, set off from the die by a clear ring."""
    across = round(image.width * 0.4)
    left = image.width - across
    ring = max(1, image.width // 28)
    moat = p.rounded(across + 2 * ring, across + 2 * ring, across / 2 + ring)
    image.paste(p.INDEX[p.CLEAR], (left - ring, -ring), moat.convert("1", dither=Image.Dither.NONE))
    centre = (left + across / 2, across / 2)
    p.paint(image, p.rounded(across, across, across / 2), p.CLEAR, p.RED, centre)
    p.paint(image, p.lettering("R", round(across * 0.76)), p.RED, p.WHITE, centre)


@lru_cache(maxsize=8)
def _versus(size: int) -> Image.Image:
    image = p.blank(size, size)
    p.paint(image, p.lettering("vs", round(size * 0.42)), p.CLEAR, p.GREY)
    return image


def attack_strip(pools: Sequence[Sequence[DieFace]], track: TrackMarks | None) -> bytes:
    """A low, wide PNG with a clear background, for either of Discord's themes."""
    return _stacked([_dice(*_arrange([pool for pool in pools if pool]))], track)


def labelled_strip(
    pools: Sequence[tuple[str, Sequence[DieFace]]], track: TrackMarks | None
) -> bytes:
    """Several attackers' or rolls' dice, each under its number and as much of its name as can
    be drawn. Past a few pools, the rest are only counted."""
    pitch = 50 if max(len(dice) for _, dice in pools) <= p.WIDTH // 50 else _SMALLEST
    strips = []
    for number, (name, dice) in enumerate(pools[:_MOST_POOLS], 1):
        drawable = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        strips += [
            _label(f"{number}. {drawable[:36]}"),
            _dice(pitch, _rows([dice], p.WIDTH // pitch)),
        ]
    if more := len(pools[_MOST_POOLS:]):
        strips.append(_label(f"and {more} more"))
    return _stacked(strips, track)


def _label(text: str) -> Image.Image:
    image, words = p.blank(p.WIDTH, 34), p.lettering(text, 24)
    p.paint(image, words, p.CLEAR, p.GREY, (words.width / 2 + 2, 18))
    return image


def _dice(pitch: int, rows: list[_Row]) -> Image.Image:
    size = pitch - pitch // 20
    image = p.blank(p.WIDTH, max(1, len(rows) * pitch + size - pitch))
    for y, row in enumerate(rows):
        for x, face in enumerate(row):
            image.paste(_die(face, size) if face else _versus(size), (x * pitch, y * pitch))
    return image


def _stacked(strips: list[Image.Image], track: TrackMarks | None) -> bytes:
    if track:
        strips = [*strips, p.blank(p.WIDTH, _GAP), TrackLayout(track).draw()]
    if len(strips) == 1:
        return p.png(strips[0])
    image, top = p.blank(p.WIDTH, sum(strip.height for strip in strips)), 0
    for strip in strips:
        image.paste(strip, (0, top))
        top += strip.height
    return p.png(image)


def _arrange(pools: list[Sequence[DieFace]]) -> tuple[int, list[_Row]]:
    for pitch, most in _SIZES:
        rows = _rows(pools, p.WIDTH // pitch)
        if len(rows) <= most:
            return pitch, rows
    return _SMALLEST, _rows(pools, p.WIDTH // _SMALLEST)


def _rows(pools: list[Sequence[DieFace]], across: int) -> list[_Row]:
    """A pool joins the row before it if all of it fits there."""
    rows: list[_Row] = []
    for pool in pools:
        cells: _Row = [None, *pool] if rows else [*pool]
        if rows and len(rows[-1]) + len(cells) <= across:
            rows[-1] += cells
        else:
            rows += [cells[start : start + across] for start in range(0, len(cells), across)]
    return rows
