"""One die, drawn so that its verdict shows in its shape as well as its colour."""

from dataclasses import dataclass
from functools import lru_cache
from math import cos, sin, tau
from typing import Literal

from PIL import Image

from bot.cards.pictures import _paint as p


@dataclass(frozen=True, slots=True)
class DieFace:
    sides: int
    value: int
    mark: Literal["plain", "miss", "hit", "critical", "save"]
    one: bool = False  # a 1 that counts toward a reload; it may also be a hit


# The rim, the face and the number.
_COLOURS = {
    "plain": (p.GREY, p.IVORY, p.INK),
    "miss": (p.GREY, p.CLEAR, p.GREY),
    "hit": (p.LIME, p.GREEN, p.WHITE),
    "critical": (p.ORANGE, p.GOLD, p.INK),
    "save": (p.SKY, p.BLUE, p.WHITE),
}


def _ring(radii: list[float], drop: float = 0) -> list[p.Point]:
    turn = tau / len(radii)
    return [(r * sin(n * turn), drop - r * cos(n * turn)) for n, r in enumerate(radii)]


# A pentagon's centre lies below the middle of its height.
_PENTAGON_DROP = 0.07
_PENTAGON = _ring([0.8] * 5, _PENTAGON_DROP)
_SQUARE = [(-0.56, -0.56), (0.56, -0.56), (0.56, 0.56), (-0.56, 0.56)]
_BURST = _ring([0.98, 0.76] * 12)
_FLANK = [(0.36, -0.66), (0.68, -0.62), (0.68, -0.05), (0.62, 0.22), (0.48, 0.46), (0.27, 0.66)]
_SHIELD = [(0, -0.8), *_FLANK, (0, 0.82), *((-x, y) for x, y in reversed(_FLANK))]


@lru_cache(maxsize=512)
def die(face: DieFace, size: int) -> Image.Image:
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
def versus(size: int) -> Image.Image:
    image = p.blank(size, size)
    p.paint(image, p.lettering("vs", round(size * 0.42)), p.CLEAR, p.GREY)
    return image
