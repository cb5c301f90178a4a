"""Smooth shapes and text on palette images.

A palette PNG encodes many times faster than a true-colour one, but can't blend. So the palette
holds a ramp for each pair of colours that meet, and painting names the colour underneath.
"""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from math import cos, sin, tau
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

# Twice the width at which a phone shows an embed's image.
WIDTH = 600

Point = tuple[float, float]


class Colour(NamedTuple):
    red: int
    green: int
    blue: int
    alpha: int = 255


CLEAR = Colour(128, 132, 142, 0)
# Stands out equally from Discord's light and dark backgrounds.
GREY = Colour(128, 132, 142)
SLATE = Colour(98, 103, 114)
INK = Colour(30, 31, 36)
WHITE = Colour(255, 255, 255)
IVORY = Colour(244, 238, 224)
GREEN = Colour(24, 124, 70)
LIME = Colour(62, 184, 112)
GOLD = Colour(255, 212, 84)
ORANGE = Colour(226, 116, 16)
BLUE = Colour(36, 98, 200)
SKY = Colour(104, 164, 250)
RED = Colour(218, 48, 48)
SILVER = Colour(190, 195, 204)

_MEETINGS = (
    *((CLEAR, over) for over in (GREY, SLATE, INK, LIME, ORANGE, SKY, RED)),
    *((under, WHITE) for under in (SLATE, INK, GREEN, BLUE, RED)),
    (GREY, CLEAR),
    (GREY, IVORY),
    (IVORY, INK),
    (LIME, GREEN),
    (ORANGE, GOLD),
    (GOLD, INK),
    (SKY, BLUE),
    (SLATE, SILVER),
    (INK, SILVER),
    (INK, GOLD),
    (WHITE, INK),
)
_STEPS = 8
_OVERSAMPLE = 4


def mix(under: Colour, over: Colour, share: float) -> Colour:
    return Colour(*(round(a + (b - a) * share) for a, b in zip(under, over, strict=True)))


def _blend(under: Colour, over: Colour, share: float) -> Colour:
    # Fading to nothing changes only the alpha, or edges would get a grey fringe.
    start = under if under.alpha else over._replace(alpha=0)
    end = over if over.alpha else under._replace(alpha=0)
    mixed = mix(start, end, share)
    return mixed if mixed.alpha else CLEAR


_RAMPS = {pair: [_blend(*pair, n / _STEPS) for n in range(_STEPS + 1)] for pair in _MEETINGS}
TROUGH = _RAMPS[INK, SILVER][1]  # just seen on a panel
_COLOURS = dict.fromkeys(colour for ramp in _RAMPS.values() for colour in ramp)
INDEX = {colour: index for index, colour in enumerate(_COLOURS)}
_PALETTE = bytes(channel for colour in INDEX for channel in colour[:3])
_ALPHAS = bytes(colour.alpha for colour in INDEX)
_STEP_OF = [round(coverage * _STEPS / 255) for coverage in range(256)]
_TOUCHED = bytes(255 if step else 0 for step in _STEP_OF)
_SHADES = {pair: bytes(INDEX[ramp[step]] for step in _STEP_OF) for pair, ramp in _RAMPS.items()}


def blank(width: int, height: int, colour: Colour = CLEAR) -> Image.Image:
    """An image of palette indexes. The palette itself is added when it is encoded."""
    return Image.new("L", (width, height), INDEX[colour])


def panel(width: int, height: int) -> Image.Image:
    """Small type needs more contrast than any one colour has on both of Discord's themes."""
    image, corners = blank(width, height, INK), blank(32, 32)
    paint(corners, rounded(32, 32, 16), CLEAR, INK)
    for x, left in ((0, 0), (16, width - 16)):
        for y, top in ((0, 0), (16, height - 16)):
            image.paste(corners.crop((x, y, x + 16, y + 16)), (left, top))
    return image


def png(image: Image.Image, palette: bytes = _PALETTE, alphas: bytes | None = _ALPHAS) -> bytes:
    image.putpalette(palette)
    out = BytesIO()
    image.save(out, "PNG", compress_level=1, transparency=alphas)
    return out.getvalue()


def paint(
    image: Image.Image, mask: Image.Image, under: Colour, over: Colour, centre: Point | None = None
) -> None:
    x, y = centre or (image.width / 2, image.height / 2)
    shades, touched = looked_up(mask, _SHADES[under, over]), looked_up(mask, _TOUCHED)
    image.paste(shades, (round(x - mask.width / 2), round(y - mask.height / 2)), touched)


def polygon(size: int, corners: Sequence[Point], rounding: float = 0) -> Image.Image:
    """A square mask, of a shape grown by `rounding`. Its edges are at -1 and 1."""
    half = size * _OVERSAMPLE / 2
    mask = Image.new("L", (size * _OVERSAMPLE, size * _OVERSAMPLE))
    draw = ImageDraw.Draw(mask)
    points = [((x + 1) * half, (y + 1) * half) for x, y in corners]
    draw.polygon(points, 255)
    if rounding:
        draw.line([*points, points[0]], 255, round(2 * rounding * half))
        for point in points:
            draw.circle(point, max(0, rounding * half - 0.5), 255)
    return mask.reduce(_OVERSAMPLE)


def rounded(width: int, height: int, radius: float) -> Image.Image:
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * _OVERSAMPLE, 255)
    return mask.reduce(_OVERSAMPLE)


@lru_cache(maxsize=512)
def lettering(text: str, size: int) -> Image.Image:
    """A mask of ASCII text, with its capitals centred from top to bottom."""
    face = font(size)
    # The bundled font has one weight, too thin to survive being scaled down.
    stroke = size / 44
    mask = Image.new("L", (round(face.getlength(text) + size / 4), round(size * 1.3)))
    baseline = round(mask.height / 2 + size * 0.35)
    draw = ImageDraw.Draw(mask)
    draw.text((size / 8, baseline), text, 255, face, "ls", stroke_width=stroke)
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 0)
    return mask.crop((left, 0, right, mask.height))


@lru_cache(maxsize=32)
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def star(count: int, *radii: float, turn: float = 0, at: Point = (0, 0)) -> list[Point]:
    """Corners round a circle, clockwise from the top, taking each radius in turn."""
    spokes = ((radii[n % len(radii)], (n / count + turn) * tau) for n in range(count))
    return [(at[0] + length * sin(angle), at[1] - length * cos(angle)) for length, angle in spokes]


def looked_up(image: Image.Image, table: bytes) -> Image.Image:
    """The same as `image.point(table)`, and much faster on small images."""
    return Image.frombytes("L", image.size, image.tobytes().translate(table))
