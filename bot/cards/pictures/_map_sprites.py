"""Small pictures that are drawn once, smooth and in full colour, and then stamped on maps."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from bot.cards.pictures._map_colours import INK, Theme
from bot.cards.pictures._paint import Colour, Point, font, looked_up

MARGIN = 0.62  # in squares

_OVERSAMPLE = 3
_SHOWS = bytes([0] * 32 + [255] * 224)
_GLYPH_SIZE = 40


class Style(NamedTuple):
    theme: Theme
    size: int  # of a square, in pixels

    @property
    def margin(self) -> int:
        """The pixels on each side that hold the coordinates."""
        return round(self.size * MARGIN)


class Sprite(NamedTuple):
    indexes: Image.Image
    mask: Image.Image
    left: int  # from its centre
    top: int

    def stamp(self, image: Image.Image, x: float, y: float) -> None:
        image.paste(self.indexes, (self.left + int(x), self.top + int(y)), self.mask)


def to_sprite(art: Image.Image, under: Colour, palette: Image.Image) -> Sprite:
    """Palette images can't blend, so soft edges are blended now, with what is usually under."""
    mask = _mask(art.getchannel("A"))
    box = mask.getbbox() or (0, 0, 1, 1)
    flat = Image.new("RGB", art.size, under[:3])
    flat.paste(art, mask=art)
    left, top = box[0] - art.width // 2, box[1] - art.height // 2
    return Sprite(to_indexes(flat.crop(box), palette), mask.crop(box), left, top)


def _mask(coverage: Image.Image) -> Image.Image:
    return looked_up(coverage, _SHOWS).convert("1", dither=Image.Dither.NONE)


def to_indexes(art: Image.Image, palette: Image.Image) -> Image.Image:
    matched = art.quantize(palette=palette, dither=Image.Dither.NONE)
    return Image.frombytes("L", art.size, matched.tobytes())


class Pen:
    """Draws a sprite. Lengths are in squares, and (0, 0) is the middle."""

    def __init__(self, style: Style, span: float = 1.2) -> None:
        self.theme = style.theme
        self._scale = style.size * _OVERSAMPLE
        self._middle = round(style.size * span / 2) * _OVERSAMPLE
        self._art = Image.new("RGBA", (2 * self._middle, 2 * self._middle))
        self._draw = ImageDraw.Draw(self._art)

    def _at(self, x: float, y: float) -> Point:
        return self._middle + x * self._scale, self._middle + y * self._scale

    def dot(self, x: float, y: float, radius: float, colour: Colour, squash: float = 1) -> None:
        tall = radius * squash
        self._draw.ellipse((self._at(x - radius, y - tall), self._at(x + radius, y + tall)), colour)

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        self._draw.rectangle((self._at(left, top), self._at(right, bottom)), colour)

    def line(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        self._draw.line([self._at(*point) for point in points], colour, round(width * self._scale))
        for x, y in points:
            self.dot(x, y, width / 2 - 0.004, colour)

    def shape(self, corners: Sequence[Point], colour: Colour, grow: float = 0) -> None:
        self._draw.polygon([self._at(*corner) for corner in corners], colour)
        if grow:
            self.line([*corners, corners[0]], 2 * grow, colour)

    def outlined(self, corners: Sequence[Point], colour: Colour) -> None:
        self.shape(corners, INK, 0.045)
        self.shape(corners, colour)

    def terrain(self, under: Colour) -> Sprite:
        return to_sprite(self._art.reduce(_OVERSAMPLE), under, self.theme.terrain_palette)

    def mark(self) -> Sprite:
        return to_sprite(self._art.reduce(_OVERSAMPLE), self.theme.floor, self.theme.whole_palette)


@lru_cache(maxsize=768)
def text(
    style: Style, words: str, height: float, room: float, colour: Colour, edge: Colour = INK
) -> Sprite:
    """Bold, outlined ASCII, with capitals `height` squares tall, squeezed to fit `room`."""
    glyphs = [_glyph(character) for character in words]
    pad = 4
    strip = Image.new("L", (sum(glyph.width for glyph in glyphs) + 2 * pad, _GLYPH_SIZE * 5 // 4))
    x = pad
    for glyph in glyphs:
        strip.paste(glyph, (x, 0))
        x += glyph.width
    scale = height * style.size / (0.78 * _GLYPH_SIZE)
    width = min(strip.width * scale, room * style.size + 2)
    letters = strip.resize((round(width), round(strip.height * scale)), Image.Resampling.HAMMING)
    outlined = _mask(letters.filter(ImageFilter.BoxBlur(1)))
    indexes = looked_up(letters, _shades(style.theme, edge, colour))
    return Sprite(indexes, outlined, -(letters.width // 2), -(letters.height // 2))


@lru_cache(maxsize=64)
def _shades(theme: Theme, under: Colour, over: Colour) -> bytes:
    """The palette's nearest colour for each step from one colour to another."""
    blend = Image.new("RGB", (256, 1), under[:3])
    blend.paste(over[:3], mask=Image.frombytes("L", blend.size, bytes(range(256))))
    return to_indexes(blend, theme.whole_palette).tobytes()


@lru_cache(maxsize=128)
def _glyph(character: str) -> Image.Image:
    """Setting type is slow, so each character is set once and words are put together from them."""
    mask = Image.new("L", (2 * _GLYPH_SIZE, _GLYPH_SIZE * 5 // 4))
    ImageDraw.Draw(mask).text(
        (10, _GLYPH_SIZE - 1), character, 255, font(_GLYPH_SIZE), "ls", stroke_width=1.4
    )
    left, _, right, _ = mask.getbbox() or (1, 0, 9, 0)
    return mask.crop((left - 1, 0, right + 1, mask.height))
