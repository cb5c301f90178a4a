"""The strip on an attack card: the dice, and under them the target's track."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.cards.pictures import _paint as p
from bot.cards.pictures._track import TrackLayout, TrackMarks

# The size of a die with the space after it, and how many rows of that size are low enough.
_SIZES = ((74, 1), (60, 1), (50, 1), (46, 2), (37, 3), (30, 5))
_SMALLEST = 24
_GAP = 11
_MOST_POOLS = 6
_WAS, _PLUS = 0.7, 0.4
# As `_SIZES`, for the longest of several labelled pools.
_LABELLED_SIZES = ((50, 1), (46, 3), (37, 4))


@dataclass(frozen=True, slots=True)
class DieFace:
    sides: int
    value: int
    mark: Literal["plain", "miss", "hit", "critical", "save"]
    one: bool = False  # a fumble; it may also be a hit
    was: int | None = None  # its first face, if it was rolled again
    added: bool = False
    badge: str = "R"  # a fumble's

    @property
    def width(self) -> float:
        """In dice, with what is written before it."""
        return 1 + _WAS * bool(self.was) + _PLUS * self.added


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


class _Shape(NamedTuple):
    corners: Sequence[p.Point]
    rounding: float
    drop: float = 0  # how far its number lies below the middle
    scale: float = 1  # of its number


_SQUARE = _Shape([(-0.56, -0.56), (0.56, -0.56), (0.56, 0.56), (-0.56, 0.56)], 0.29)
_SHAPES = {
    4: _Shape([(0, -0.76), (0.85, 0.72), (-0.85, 0.72)], 0.14, 0.24, 0.85),
    8: _Shape([(0, -0.85), (0.8, 0), (0, 0.85), (-0.8, 0)], 0.14),
    10: _Shape(
        [(0, -0.85), (0.82, 0.1), (0.76, 0.38), (0, 0.84), (-0.76, 0.38), (-0.82, 0.1)], 0.14, 0.12
    ),
    12: _Shape(p.star(5, 0.8, at=(0, 0.07)), 0.18, 0.07),
    20: _Shape(p.star(6, 0.85), 0.14),
}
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
    shape = _shape(face.sides, face.mark)
    height, centre = height * shape.scale, (size / 2, size / 2 * (1 + shape.drop))
    p.paint(image, p.lettering(text, max(6, round(size * height))), ground, ink, centre)
    if face.one:
        _badge(image, face.badge)
    return image


def _shape(sides: int, mark: str) -> _Shape:
    if mark == "critical":
        return _Shape(_BURST, 0.02)
    return _Shape(_SHIELD, 0.15, -0.03) if mark == "save" else _SHAPES.get(sides, _SQUARE)


@lru_cache(maxsize=128)
def _before(text: str, width: int, size: int, *, struck: bool) -> Image.Image:
    """A plus before an added die, or the face that a reroll replaced. It leans on its die."""
    image = p.blank(width, size)
    words = p.lettering(text, round(size * (0.7 if not struck else min(0.62, 0.95 / len(text)))))
    middle = width - words.width / 2 - size * 0.1 * struck
    if struck:
        wide = Image.new("L", (words.width + size // 6, words.height))
        wide.paste(words, (size // 12, 0))
        rise = size * 0.1
        ends = (0, wide.height / 2 + rise, wide.width, wide.height / 2 - rise)
        ImageDraw.Draw(wide).line(ends, 255, max(1, size // 30))
        words = wide
    p.paint(image, words, p.CLEAR, p.ORANGE, (middle, size / 2))
    return image


@lru_cache(maxsize=64)
def _body(sides: int, mark: str, size: int) -> Image.Image:
    rim, ground, _ = _COLOURS[mark]
    corners, rounding, *_ = _shape(sides, mark)
    outer = p.polygon(size, corners, rounding)
    if mark == "critical":
        inner = p.polygon(size, [(x * 0.88, y * 0.88) for x, y in corners])
    else:
        inner = p.polygon(size, corners, max(0, rounding - max(0.08, 4 / size)))
    image = p.blank(size, size)
    p.paint(image, outer, p.CLEAR, rim)
    p.paint(image, inner, rim, ground)
    return image


def _badge(image: Image.Image, letter: str) -> None:
    """A letter in the corner, set off from the die by a clear ring."""
    across = round(image.width * 0.4)
    left = image.width - across
    ring = max(1, image.width // 28)
    moat = p.rounded(across + 2 * ring, across + 2 * ring, across / 2 + ring)
    image.paste(p.INDEX[p.CLEAR], (left - ring, -ring), moat.convert("1", dither=Image.Dither.NONE))
    centre = (left + across / 2, across / 2)
    p.paint(image, p.rounded(across, across, across / 2), p.CLEAR, p.RED, centre)
    p.paint(image, p.lettering(letter, round(across * 0.76)), p.RED, p.WHITE, centre)


@lru_cache(maxsize=8)
def _versus(size: int) -> Image.Image:
    image = p.blank(size, size)
    p.paint(image, p.lettering("vs", round(size * 0.42)), p.CLEAR, p.GREY)
    return image


def attack_strip(pools: Sequence[Sequence[DieFace]], track: TrackMarks | None) -> bytes:
    """A low, wide PNG with a clear background, for either of Discord's themes."""
    return _stacked([_dice(*_arrange([pool for pool in pools if pool], _SIZES))], track)


def labelled_strip(
    pools: Sequence[tuple[str, Sequence[DieFace]]], track: TrackMarks | None
) -> bytes:
    """Several attackers' or rolls' dice, each under its number and as much of its name as can
    be drawn. Past a few pools, the rest are only counted."""
    pitch = min(_arrange([dice], _LABELLED_SIZES)[0] for _, dice in pools)
    strips = []
    for number, (name, dice) in enumerate(pools[:_MOST_POOLS], 1):
        drawable = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        strips += [
            _label(f"{number}. {drawable[:36]}"),
            _dice(pitch, _rows([dice], pitch)),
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
        x = 0
        for face in row:
            for piece in _pieces(face, pitch, size):
                image.paste(piece, (x, y * pitch))
                x += piece.width
            x += pitch - size
    return image


def _pieces(face: DieFace | None, pitch: int, size: int) -> Iterator[Image.Image]:
    if face and face.added:
        yield _before("+", int(pitch * _PLUS), size, struck=False)
    if face and face.was:
        yield _before(str(face.was), int(pitch * _WAS), size, struck=True)
    yield _die(face, size) if face else _versus(size)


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


def _arrange(
    pools: list[Sequence[DieFace]], sizes: Sequence[tuple[int, int]]
) -> tuple[int, list[_Row]]:
    for pitch, most in sizes:
        if len(rows := _rows(pools, pitch)) <= most:
            return pitch, rows
    return _SMALLEST, _rows(pools, _SMALLEST)


def _rows(pools: list[Sequence[DieFace]], pitch: int) -> list[_Row]:
    """A pool joins the row before it if all of it fits there."""
    rows: list[_Row] = []
    across, left = p.WIDTH / pitch, 0.0
    for pool in pools:
        cells: _Row = [None, *pool] if rows else [*pool]
        widths = [cell.width if cell else 1 for cell in cells]
        left = left if sum(widths) <= left else 0
        for cell, width in zip(cells, widths, strict=True):
            if width > left:
                rows.append([])
                left = across
            rows[-1].append(cell)
            left -= width
    return rows
