"""The sprites that go on top of the terrain: tokens, their badges, goals and hits."""

from functools import lru_cache

from bot.cards.pictures._map_colours import ASH, GOLD, GREEN, INK, RED, SHADOW, SIDES, WHITE
from bot.cards.pictures._map_sprites import Pen, Sprite, Style, text
from bot.cards.pictures._paint import Colour, Point, mix, star

HEALTH_STEPS = 12

# Shapes tell the sides apart where colours don't. Each is wide in the middle, for its label.
_SHAPES: tuple[list[Point], ...] = (
    star(32, 0.41),
    star(4, 0.52, turn=1 / 8),
    star(4, 0.49),
    [(-0.38, -0.38), (0.38, -0.38), (0.38, 0.1), (0, 0.46), (-0.38, 0.1)],
    star(6, 0.45, turn=1 / 12),
    [(-0.17, -0.39), (0.17, -0.39), (0.46, 0.36), (-0.46, 0.36)],
    star(16, 0.48, 0.35),
    [(-0.42, -0.4), (0, -0.28), (0.42, -0.4), (0.33, 0), (0.42, 0.38), (-0.42, 0.38), (-0.33, 0)],
)


def _outline(side: int, scale: float = 1, drop: float = 0) -> list[Point]:
    return [(x * scale + drop / 2, y * scale + drop) for x, y in _SHAPES[side]]


@lru_cache(maxsize=32)
def body(style: Style, side: int) -> Sprite:
    pen, colour = Pen(style, 1.4), SIDES[side]
    pen.shape(_outline(side, drop=0.07), SHADOW._replace(alpha=110), 0.08)
    pen.shape(_outline(side), INK, 0.09)
    pen.shape(_outline(side), mix(colour, WHITE, 0.5), 0.045)
    pen.shape(_outline(side), colour, 0.005)
    return pen.mark()


@lru_cache(maxsize=4)
def halo(style: Style) -> Sprite:
    """Goes behind the token whose turn it is."""
    pen = Pen(style, 1.8)
    pen.outlined(star(24, 0.72, 0.56), GOLD)
    pen.dot(0, 0, 0.55, WHITE)
    return pen.mark()


def label(style: Style, words: str, side: int) -> Sprite:
    colour = SIDES[side]
    height, room = {1: (0.52, 0.7), 2: (0.45, 0.76)}.get(len(words), (0.4, 0.94))
    if colour.green > 140:  # a pale colour
        return text(style, words, height, room, INK, colour)
    return text(style, words, height, room, WHITE, mix(colour, INK, 0.55))


@lru_cache(maxsize=32)
def fallen(style: Style, side: int) -> Sprite:
    pen = Pen(style)
    for x in (-0.33, 0.33):
        pen.line([(x, -0.33), (-x, 0.33)], 0.11, mix(INK, ASH, 0.3))
    pen.shape(_outline(side, 0.66), mix(SIDES[side], INK, 0.3), 0.05)
    pen.shape(_outline(side, 0.66), ASH)
    return pen.mark()


@lru_cache(maxsize=32)
def ghost(style: Style, side: int) -> Sprite:
    """A token's hollow outline, for where its move began."""
    pen = Pen(style)
    pen.shape(_outline(side, 0.66), INK, 0.08)
    pen.shape(_outline(side, 0.66), mix(SIDES[side], WHITE, 0.5), 0.05)
    pen.shape(_outline(side, 0.56), Colour(0, 0, 0, 0))
    return pen.mark()


@lru_cache(maxsize=64)
def health_bar(style: Style, steps: int) -> Sprite:
    pen, share = Pen(style), steps / HEALTH_STEPS
    pen.line([(-0.33, 0.39), (0.33, 0.39)], 0.21, INK)
    if steps:
        colour = GREEN if share > 0.5 else GOLD if share > 0.25 else RED
        pen.box(-0.36, 0.335, -0.36 + 0.72 * share, 0.445, colour)
    return pen.mark()


@lru_cache(maxsize=16)
def disc(style: Style, radius: float, colour: Colour) -> Sprite:
    pen = Pen(style)
    pen.dot(0, 0, radius + 0.04, INK)
    pen.dot(0, 0, radius, colour)
    return pen.mark()


@lru_cache(maxsize=64)
def flag(style: Style, side: int | None, done: bool, small: bool) -> Sprite:
    """A small one goes in the corner of a square that has something else to show."""
    pen, colour = Pen(style, 1.8), WHITE if side is None else SIDES[side]
    scale, left, top = (0.7, -0.38, -0.26) if small else (1, 0, 0)

    def placed(*points: Point) -> list[Point]:
        return [(left + x * scale, top + y * scale) for x, y in points]

    if not small:
        for radius, ring in ((0.48, INK), (0.44, colour), (0.3, mix(colour, INK, 0.55))):
            pen.dot(0, 0.24, radius, ring, 0.52)
    pole = placed((-0.1, -0.54), (-0.1, 0.24))
    pen.line(pole, 0.06 + 0.09 * scale, INK)
    pen.line(pole, 0.07 * scale, WHITE)
    if done:
        pen.outlined(placed((-0.04, -0.54), (0.5, -0.54), (0.5, -0.06), (-0.04, -0.06)), GREEN)
        pen.line(placed((0.08, -0.3), (0.19, -0.17), (0.38, -0.43)), 0.1 * scale, INK)
    else:
        cloth = placed((-0.04, -0.54), (0.54, -0.54), (0.38, -0.33), (0.54, -0.12), (-0.04, -0.12))
        pen.outlined(cloth, colour)
    return pen.mark()


@lru_cache(maxsize=256)
def arrowhead(style: Style, colour: Colour, turn: float, length: float) -> Sprite:
    pen = Pen(style)
    spokes = ((0, 1), (0.36, 1.15), (0.5, 0.4), (0.64, 1.15))
    pen.outlined([star(1, length * far, turn=turn + off)[0] for off, far in spokes], colour)
    return pen.mark()


@lru_cache(maxsize=64)
def impact(style: Style, side: int, hurt: bool) -> Sprite:
    pen = Pen(style)
    if hurt:
        pen.outlined(star(16, 0.31, 0.15, 0.25, 0.15), GOLD)
        pen.dot(0, 0, 0.11, SIDES[side])
    else:
        for width, colour in ((0.17, INK), (0.085, WHITE)):
            for x in (-0.12, 0.12):
                pen.line([(x, -0.12), (-x, 0.12)], width, colour)
    return pen.mark()


@lru_cache(maxsize=8)
def square_frame(style: Style, colour: Colour) -> Sprite:
    pen, corners = Pen(style), star(4, 0.62, turn=1 / 8)
    pen.line([*corners, corners[0]], 0.08, colour)
    return pen.mark()
