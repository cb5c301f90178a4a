"""What stands or lies on a single square, in each theme."""

from collections.abc import Callable
from functools import lru_cache
from math import sin
from random import Random

from bot.cards.pictures._map_colours import FRONTIER, SHADOW, STATION, Theme
from bot.cards.pictures._map_sprites import Pen, Sprite, Style
from bot.cards.pictures._paint import Colour, star
from bot.rules.board import COVER, GAP, OPEN, ROUGH, WALL

VARIANTS = 8


def _nothing(pen: Pen, rng: Random) -> None:
    pass


def _spot(rng: Random, within: float) -> tuple[float, float]:
    return rng.uniform(-within, within), rng.uniform(-within, within)


def _tuft(pen: Pen, x: float, y: float, height: float, colour: Colour) -> None:
    for lean, tall in ((-0.6, 0.7), (0, 1), (0.6, 0.75)):
        pen.line([(x + lean * 0.04, y), (x + lean * height, y - tall * height)], 0.04, colour)


def _grass(pen: Pen, rng: Random) -> None:
    _tuft(pen, *_spot(rng, 0.3), 0.11, pen.theme.ground[7])


def _pebbles(pen: Pen, rng: Random) -> None:
    for radius in (0.05, 0.03):
        pen.dot(*_spot(rng, 0.35), radius, pen.theme.ground[1], 0.7)


def _footprints(pen: Pen, rng: Random) -> None:
    turn = rng.random()
    for x, y in star(2, 0.17, turn=turn + 0.08):
        for toe in (-0.1, 0, 0.1):
            pen.line(
                [(x, y), *star(1, 0.15, turn=turn + toe, at=(x, y))], 0.05, pen.theme.ground[2]
            )


def _scrub(pen: Pen, rng: Random) -> None:
    rough = pen.theme.rough
    for n, (x, y) in enumerate(star(4, 0.27, 0.23, turn=rng.random())):
        pen.dot(x, y + 0.07, rng.uniform(0.1, 0.15), rough[2], 0.5)
        if n:
            _tuft(pen, x, y + 0.07, rng.uniform(0.15, 0.21), rough[n % 2])


def _tree(pen: Pen, rng: Random) -> None:
    leaf = pen.theme.cover
    pen.dot(0.07, 0.12, 0.44, SHADOW, 0.92)
    boughs = [(*at, rng.uniform(0.16, 0.21)) for at in star(7, 0.25, turn=rng.random())]
    boughs.append((0, 0, 0.22))
    for shade, grow, shift in ((0, 0.035, 0), (1, 0, 0), (2, -0.035, -0.03), (3, -0.09, -0.06)):
        for x, y, radius in boughs:
            if shade < 3 or x + y < 0.15:
                pen.dot(x + shift, y + shift - 0.02, radius + grow, leaf[shade])
    for x, y, _ in boughs:
        if x + y < -0.05:
            pen.dot(x * 0.9 - 0.07, y * 0.9 - 0.1, 0.045, leaf[4])


def _fern(pen: Pen, rng: Random) -> None:
    leaf, turn = pen.theme.cover, rng.random()
    pen.dot(0.06, 0.1, 0.4, SHADOW)
    for count, length, shade in ((7, 0.47, 2), (5, 0.33, 3)):
        for n in range(count):
            angle = turn + n / count
            spokes = ((0.62, -0.06), (1, 0), (0.62, 0.06))
            frond = [star(1, length * far, turn=angle + off)[0] for far, off in spokes]
            pen.shape([(0, 0), *frond], leaf[0], 0.03)
            pen.shape([(0, 0), *frond], leaf[shade])
            pen.shape([(0, 0), *frond[:2]], leaf[shade + 1])


def _crate(pen: Pen, x: float, y: float, half: float) -> None:
    wood, inner = pen.theme.crate, half - 0.07
    pen.box(x - half + 0.06, y - half + 0.06, x + half + 0.1, y + half + 0.16, SHADOW)
    pen.box(x - half - 0.03, y - half - 0.03, x + half + 0.03, y + half + 0.1, wood[0])
    pen.box(x - half, y, x + half, y + half + 0.07, wood[1])
    pen.box(x - half, y - half, x + half, y + half - 0.02, wood[3])
    pen.box(x - inner, y - inner, x + inner, y + inner - 0.02, wood[1])
    for way in (inner, -inner):
        pen.line([(x - way, y - inner), (x + way, y + inner - 0.02)], 0.06, wood[2])


def _big_crate(pen: Pen, rng: Random) -> None:
    _crate(pen, -0.01, -0.05, 0.32)


def _crates(pen: Pen, rng: Random) -> None:
    way = rng.choice((-1, 1))
    _crate(pen, -0.16 * way, -0.2, 0.22)
    _crate(pen, 0.16 * way, 0.13, 0.22)


def _crag(pen: Pen, rng: Random) -> None:
    """Facets round a peak, lit from the top left."""
    rock, (x, y) = pen.theme.wall, _spot(rng, 0.07)
    radii = [rng.uniform(0.2, 0.33) for _ in range(6)]
    foot = [(x + dx, y - 0.08 + dy * 0.8) for dx, dy in star(6, *radii, turn=rng.uniform(0, 0.08))]
    peak = (x + rng.uniform(-0.1, 0.04), y - 0.17)
    for n, shade in enumerate((4, 2, 2, 3, 5, 6)):
        pen.shape([peak, foot[n], foot[(n + 1) % 6]], rock[shade])


def _crack(pen: Pen, rng: Random) -> None:
    points = [(x, rng.uniform(-0.26, 0.04)) for x in (-0.24, -0.08, 0.06, 0.24)]
    pen.line([(x, y + 0.03) for x, y in points], 0.03, pen.theme.wall[5])
    pen.line(points, 0.035, pen.theme.wall[2])


def _ripples(pen: Pen, rng: Random) -> None:
    for y in (-0.12, 0.12):
        x = rng.uniform(-0.22, -0.02)
        pen.line([(x + n * 0.065, y + n % 2 * 0.04) for n in range(5)], 0.035, pen.theme.gap[3])


def _rivets(pen: Pen, rng: Random) -> None:
    for x, y in star(4, 0.5, turn=1 / 8):
        pen.dot(x, y, 0.025, pen.theme.ground[1])


def _vent(pen: Pen, rng: Random) -> None:
    for y in (-0.18, -0.06, 0.06, 0.18):
        pen.line([(-0.22, y), (0.22, y)], 0.045, pen.theme.ground[2])


def _debris(pen: Pen, rng: Random) -> None:
    rough = pen.theme.rough
    for colour in (rough[0], rough[4]):
        turn, phase = rng.random(), rng.uniform(0, 6)
        (ax, ay), (bx, by) = star(4, 1, turn=turn)[:2]
        waves = [(n / 15, 0.13 * sin(n * 0.6 + phase)) for n in range(-6, 7)]
        pen.line([(ax * u + bx * v, ay * u + by * v) for u, v in waves], 0.055, colour)
    for at in star(3, 0.27, 0.2, 0.3, turn=rng.random()):
        scrap = star(4, 0.13, 0.06, 0.1, 0.08, turn=rng.random(), at=at)
        pen.shape(scrap, rough[0], 0.02)
        pen.shape(scrap, rough[3])


def _console(pen: Pen, rng: Random) -> None:
    glass, metal = pen.theme.cover, pen.theme.wall
    pen.box(-0.32, -0.28, 0.48, 0.46, SHADOW)
    pen.box(-0.4, -0.38, 0.4, 0.38, glass[0])
    pen.box(-0.36, -0.34, 0.36, 0.26, metal[3])
    pen.box(-0.31, -0.29, 0.31, 0.07, glass[1])
    for y in (-0.21, -0.11, -0.01):
        pen.line([(-0.24, y), (rng.uniform(-0.05, 0.25), y)], 0.05, glass[3])
    for x in (-0.22, -0.07, 0.08, 0.23):
        pen.dot(x, 0.165, 0.045, rng.choice((glass[1], pen.theme.rough[4])))


def _panel(pen: Pen, rng: Random) -> None:
    pen.box(-0.24, -0.28, 0.24, 0.08, pen.theme.wall[3])
    pen.box(-0.21, -0.25, 0.21, 0.05, pen.theme.wall[4])


def _lamp(pen: Pen, rng: Random) -> None:
    pen.line([(-0.17, -0.1), (0.17, -0.1)], 0.17, pen.theme.wall[2])
    pen.line([(-0.17, -0.1), (0.17, -0.1)], 0.08, pen.theme.cover[4])


def _grille(pen: Pen, rng: Random) -> None:
    for x in (-0.18, -0.06, 0.06, 0.18):
        pen.line([(x, -0.24), (x, 0.04)], 0.05, pen.theme.wall[2])


def _bubbles(pen: Pen, rng: Random) -> None:
    for radius in (0.05, 0.03, 0.025):
        pen.dot(*_spot(rng, 0.24), radius, pen.theme.gap[3])


_PROPS: dict[Theme, dict[str, tuple[Callable[[Pen, Random], None], ...]]] = {
    FRONTIER: {
        OPEN: (_nothing, _grass, _nothing, _pebbles, _nothing, _grass, _nothing, _footprints),
        ROUGH: (_scrub,),
        COVER: (_tree, _fern, _tree, _tree, _fern, _tree, _tree, _crates),
        WALL: (_crag, _crack, _crag),
        GAP: (_ripples, _ripples, _nothing),
    },
    STATION: {
        OPEN: (_rivets, _nothing, _rivets, _nothing, _rivets, _nothing, _nothing, _vent),
        ROUGH: (_debris,),
        COVER: (_big_crate, _console, _crates),
        WALL: (_panel, _lamp, _panel, _grille, _panel),
        GAP: (_bubbles, _nothing),
    },
}


@lru_cache(maxsize=256)
def prop(style: Style, kind: str, variant: int) -> Sprite:
    theme, pen = style.theme, Pen(style)
    choices = _PROPS[theme][kind]
    choices[variant % len(choices)](pen, Random(variant))
    under = {ROUGH: theme.rough[2], WALL: theme.wall[4], GAP: theme.gap[1]}
    return pen.terrain(under.get(kind, theme.floor))
