"""The terrain: a repeating floor, then rough ground, gaps and walls as joined shapes, then props.

The pieces of a joined shape are centred on the corners where four squares meet. That way 15 pieces
make any shape, and a new board needs nothing drawn that others haven't.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.cards.map_plan import Window
from bot.cards.pictures._map_colours import FRONTIER, STATION, Theme
from bot.cards.pictures._map_props import VARIANTS, prop
from bot.cards.pictures._map_sprites import Sprite, Style, to_indexes, to_sprite
from bot.cards.pictures._paint import Colour, Point, looked_up
from bot.rules.board import COVER, GAP, OPEN, ROUGH, WALL, ZONES, Board

_FLOOR_SQUARES = 9
_QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))


class Layer(NamedTuple):
    """A shape is blurred into a hill from 0 to 255. A layer colours all that is above `level`."""

    colour: Colour
    level: int
    shift: Point = (0, 0)  # in squares


class Look(NamedTuple):
    rounding: float
    raggedness: float
    layers: list[Layer]


def _rock(theme: Theme, rounding: float, raggedness: float) -> Look:
    wall = theme.wall
    layers = [
        Layer(theme.ground[0], 120, (0.11, 0.11)),
        Layer(wall[0], 112),
        Layer(wall[1], 142),
        Layer(wall[2], 175, (0, -0.06)),
        Layer(wall[6], 142, (0, -0.2)),
        Layer(wall[5], 180, (0.015, -0.18)),
        Layer(wall[4], 205, (0.04, -0.14)),
    ]
    return Look(rounding, raggedness, layers)


def _contours(rounding: float, raggedness: float, *steps: tuple[Colour, int]) -> Look:
    return Look(rounding, raggedness, [Layer(*step) for step in steps])


_WATER, _SHAFT = FRONTIER.gap, STATION.gap
_LOOKS = {
    (FRONTIER, ROUGH): _contours(0.15, 0.5, (FRONTIER.rough[4], 118), (FRONTIER.rough[3], 150)),
    (FRONTIER, GAP): _contours(
        0.19,
        0.22,
        (FRONTIER.ground[0], 92),
        (_WATER[4], 112),
        (_WATER[3], 130),
        (_WATER[2], 168),
        (_WATER[1], 218),
    ),
    (FRONTIER, WALL): _rock(FRONTIER, 0.14, 0.46),
    (STATION, ROUGH): _contours(0.15, 0.5, (STATION.ground[1], 118), (STATION.rough[2], 150)),
    (STATION, GAP): _contours(
        0.13,
        0,
        (_SHAFT[0], 104),
        (_SHAFT[4], 128),
        (_SHAFT[3], 165),
        (_SHAFT[2], 200),
        (_SHAFT[1], 232),
    ),
    (STATION, WALL): _rock(STATION, 0.08, 0),
}


def ground(board: Board, window: Window, style: Style, zones: bool) -> Image.Image:
    """A new image of the window's terrain, which runs on into the margins."""
    size, margin = style.size, style.margin
    left, top = margin - window.left * size, margin - window.top * size
    image = Image.new("L", (window.width * size + 2 * margin, window.height * size + 2 * margin))
    floor = _floor(style)
    for x in range(left % floor.width - floor.width, image.width, floor.width):
        for y in range(top % floor.height - floor.height, image.height, floor.height):
            image.paste(floor, (x, y))

    squares: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for y in range(window.top - 1, window.top + window.height + 1):
        # Past the board's edge its last squares repeat, so that a river runs on under the frame.
        row = board.rows[min(max(y, 0), board.height - 1)]
        row = (row[0] + row + row[-1])[window.left : window.left + window.width + 2]
        for x, kind in enumerate(row, window.left - 1):
            squares[kind].append((x, y))

    if zones:
        for zone, colour in zip(ZONES, style.theme.zones, strict=True):
            index = style.theme.colours.index(colour)
            for x, y in squares[zone]:
                x, y = left + x * size, top + y * size
                image.paste(index, (x + 1, y + 1, x + size, y + size))

    for kind in (ROUGH, GAP, WALL, COVER):
        if look := _LOOKS.get((style.theme, kind)):
            period = 2 if look.raggedness else 1
            for (x, y), quarters in _corners(squares[kind]).items():
                piece = _piece(style, kind, quarters, x % period, y % period)
                piece.stamp(image, left + x * size, top + y * size)
        for x, y in squares[kind]:
            sprite = prop(style, kind, _variant(x, y))
            sprite.stamp(image, left + x * size + size // 2, top + y * size + size // 2)
    return image


def _variant(x: int, y: int) -> int:
    """Looks random, but a square always gets the same."""
    return ((x * 7919 + y * 104729 + 31) ** 2 >> 9) % 1009 % VARIANTS


def _corners(squares: list[tuple[int, int]]) -> dict[tuple[int, int], int]:
    """Each corner that these squares touch, with a bit for each of its quarters that they fill."""
    corners: dict[tuple[int, int], int] = defaultdict(int)
    for bit, (across, down) in enumerate(_QUARTERS):
        for x, y in squares:
            corners[x + 1 - across, y + 1 - down] |= 1 << bit
    return corners


@lru_cache(maxsize=16)
def _noise(size: int, bumps: int) -> Image.Image:
    """Smooth noise whose opposite edges match."""
    cell = Image.frombytes("L", (bumps, bumps), Random(bumps).randbytes(bumps * bumps))
    tiled = Image.new("L", (3 * bumps, 3 * bumps))
    for x, y in product(range(3), repeat=2):
        tiled.paste(cell, (x * bumps, y * bumps))
    middle = (bumps, bumps, 2 * bumps, 2 * bumps)
    return tiled.resize((size, size), Image.Resampling.BICUBIC, middle)


@lru_cache(maxsize=64)
def _above(level: int, softness: int) -> bytes:
    """A table that turns heights into a mask, with an edge `softness` levels wide."""
    return bytes(min(255, max(0, 128 + (value - level) * 255 // softness)) for value in range(256))


@lru_cache(maxsize=4)
def _floor(style: Style) -> Image.Image:
    theme, size = style
    span = _FLOOR_SQUARES * size
    art = Image.new("RGB", (span, span), theme.floor[:3])
    draw, rng = ImageDraw.Draw(art), Random(0)
    if theme is FRONTIER:
        lushness = Image.blend(_noise(span, 5), _noise(span, 23), 0.25)
        for shade, level in ((5, 120), (6, 152)):
            art.paste(theme.ground[shade][:3], mask=looked_up(lushness, _above(level, 1)))
    for x, y in product(range(0, span, size), repeat=2):
        if theme is STATION:
            plate, lit = theme.ground[rng.choice((3, 3, 5, 6))], theme.ground[4]
            draw.rectangle((x + 1, y + 1, x + size, y + size), plate[:3], lit[:3])
        grid = theme.ground[1][:3]
        draw.line((x, y + size, x, y, x + size, y), grid)
    floor = to_indexes(art, theme.terrain_palette)
    for x, y in product(range(size // 2, span, size), repeat=2):
        prop(style, OPEN, rng.randrange(VARIANTS)).stamp(floor, x, y)
    return floor


@lru_cache(maxsize=1024)
def _piece(style: Style, kind: str, quarters: int, column: int, row: int) -> Sprite:
    """Ragged edges repeat every two squares. `column` and `row` say which part of that this is."""
    theme, size = style
    look = _LOOKS[theme, kind]
    filled = bytes(255 * (quarters >> bit & 1) for bit in range(4))
    hill = Image.frombytes("L", (2, 2), filled).resize((2 * size,) * 2, Image.Resampling.NEAREST)
    hill = hill.filter(ImageFilter.GaussianBlur(look.rounding * size))
    if look.raggedness:
        noise = ImageChops.offset(_noise(2 * size, 7), column * size, row * size)
        noise = Image.blend(Image.new("L", noise.size, 128), noise, look.raggedness)
        hill = ImageChops.add(hill, noise, offset=-128)

    def mask(level: int, shift: Point) -> Image.Image:
        x, y = (size // 2 - round(length * size) for length in shift)
        softness = round(110 / (look.rounding * size))
        return looked_up(hill.crop((x, y, x + size, y + size)), _above(level, softness))

    art = Image.new("RGBA", (size, size), theme.floor._replace(alpha=0))
    for colour, level, shift in look.layers:
        area = mask(level, shift)
        if shift[1] < 0:
            # A wall's top is lifted to show its face, but stays on its own square.
            area = ImageChops.darker(area, mask(level, (0, 0)))
        art.paste(colour, mask=area)
    if kind != WALL:
        # The grid goes on over mud and water, for counting squares.
        grid = Image.new("L", art.size)
        ImageDraw.Draw(grid).line((size // 2, 0, size // 2, size), 255)
        ImageDraw.Draw(grid).line((0, size // 2, size, size // 2), 255)
        colour = theme.rough[1 if theme is STATION else 2] if kind == ROUGH else theme.gap[2]
        art.paste(colour, mask=ImageChops.darker(grid, area))
    return to_sprite(art, theme.floor, theme.terrain_palette)
