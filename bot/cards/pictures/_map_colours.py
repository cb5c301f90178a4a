"""A map's colours, and how they share the 256 places in its palette.

The terrain's colours come four times: plain, then once for each tint. So adding a number to a
pixel tints it. The colours of tokens and marks follow.
"""

from dataclasses import dataclass
from functools import cached_property

from PIL import Image

from bot.cards.pictures._paint import Colour, mix

INK = Colour(22, 22, 28)
WHITE = Colour(255, 255, 255)
ASH = Colour(150, 150, 154)
GOLD = Colour(255, 214, 64)
GREEN = Colour(84, 226, 108)
RED = Colour(244, 58, 48)
WALK = Colour(176, 240, 255)
RUN = Colour(255, 176, 92)
SHADOW = Colour(20, 14, 10, 70)
SIDES = (
    Colour(28, 100, 232),
    Colour(214, 40, 40),
    Colour(250, 204, 40),
    Colour(134, 58, 200),
    Colour(0, 138, 104),
    Colour(255, 150, 204),
    Colour(52, 54, 64),
    Colour(110, 226, 240),
)

TERRAIN_COLOURS = 40
DIMMED, WALKED, RAN = (TERRAIN_COLOURS * n for n in (1, 2, 3))

Ramp = tuple[Colour, ...]  # from dark to light


def ramp(codes: str) -> Ramp:
    return tuple(Colour(*bytes.fromhex(code)) for code in codes.split())


@dataclass(frozen=True, eq=False, kw_only=True)
class Theme:
    """Its ramps come to TERRAIN_COLOURS in all."""

    frame: Colour
    tinting: float  # how strongly the ground in reach is tinted
    zones: Ramp
    ground: Ramp
    rough: Ramp
    cover: Ramp
    crate: Ramp
    wall: Ramp
    gap: Ramp

    @property
    def floor(self) -> Colour:
        return self.ground[3]

    @cached_property
    def colours(self) -> list[Colour]:
        flat = [*self.ground, *self.zones]
        raised = [*self.cover, *self.crate, *self.wall, *self.gap]
        terrain = [*flat, *self.rough, *raised]
        colours = terrain + [mix(colour, Colour(14, 14, 34), 0.5) for colour in terrain]
        for tint in (WALK, RUN):
            # Cover and rough ground keep most of their colour: a mover chooses by them.
            for part, share in ((flat, self.tinting), (self.rough, 0.3), (raised, 0.08)):
                colours += [mix(colour, tint, share) for colour in part]
        colours += [self.frame, ASH, WALK, RUN, *(mix(INK, WHITE, n / 9) for n in range(10))]
        # Shades between a mark and its outline or lettering keep their edges smooth.
        for colour in (*SIDES, GOLD, GREEN, RED):
            colours += [mix(colour, INK, share) for share in (0, 0.3, 0.55, 0.75)]
            colours += [mix(colour, WHITE, share) for share in (0.25, 0.5, 0.75)]
        return colours

    @cached_property
    def palette(self) -> bytes:
        return bytes(channel for colour in self.colours for channel in colour[:3])

    @cached_property
    def terrain_palette(self) -> Image.Image:
        return _holding(self.palette[: 3 * TERRAIN_COLOURS])

    @cached_property
    def whole_palette(self) -> Image.Image:
        return _holding(self.palette)


def _holding(palette: bytes) -> Image.Image:
    """Pillow takes a palette to match colours with only as part of an image."""
    image = Image.new("P", (1, 1))
    image.putpalette(palette)
    image.load()
    return image


FRONTIER = Theme(
    frame=Colour(62, 42, 30),
    tinting=0.62,
    zones=ramp("bcc8dc e8b49c f4dc80 d0b4c8"),
    ground=ramp("a8966a bcac7a cab884 dcc794 e6d4a6 d2c68c c6c484 9ca860"),
    rough=ramp("5c4828 80643c a08050 b4935e c4a872"),
    cover=ramp("143420 1f5230 2e7238 4a9442 7cb850 687848"),
    crate=ramp("4a2c18 8c5a2c b87c3c dca45c"),
    wall=ramp("2e2628 4c4242 665a56 80766e 968c82 aaa296 ccc6b8"),
    gap=ramp("2c6c9c 3a84b4 4c9cc4 78bed4 c4e8e8 f0e4bc"),
)
STATION = Theme(
    frame=Colour(20, 26, 38),
    tinting=0.68,
    zones=ramp("5474a8 84606c 888464 746498"),
    ground=ramp("3c4656 485466 505c6e 5a687a 667486 566476 5e6c80 788698"),
    rough=ramp("1e2028 38383e 4c4a50 a09a90 c87440"),
    cover=ramp("141c28 24405c 2c7890 40c8d8 c0f8f8 34506c"),
    crate=ramp("3c2814 96602c c4883c e4b468"),
    wall=ramp("10141e 2a3242 6c788c 94a0b2 b0bac8 c4ccd8 e8eef4"),
    gap=ramp("04080e 06181e 0a3038 14605c 24a088 c8a830"),
)
