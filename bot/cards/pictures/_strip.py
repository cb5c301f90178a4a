"""The strip on an attack card: the dice, and under them the target's track."""

import unicodedata
from collections.abc import Sequence

from PIL import Image

from bot.cards.pictures import _paint as p
from bot.cards.pictures._dice import DieFace, die, versus
from bot.cards.pictures._track import TrackMarks, track_image

# The size of a die with the space after it, and how many rows of that size are low enough.
_SIZES = ((74, 1), (60, 1), (50, 1), (46, 2), (37, 3), (30, 5))
_SMALLEST = 24
_GAP = 11
_MOST_POOLS = 6

# None stands between two pools.
_Row = list[DieFace | None]


def attack_strip(pools: Sequence[Sequence[DieFace]], track: TrackMarks | None) -> bytes:
    """A low, wide PNG with a clear background, for either of Discord's themes."""
    return _stacked([_dice(*_arrange([pool for pool in pools if pool]))], track)


def labelled_strip(
    pools: Sequence[tuple[str, Sequence[DieFace]]], track: TrackMarks | None
) -> bytes:
    """Several attackers' dice, each pool under its number and as much of its name as can be
    drawn. Past a few pools, the rest are only counted."""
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
            image.paste(die(face, size) if face else versus(size), (x * pitch, y * pitch))
    return image


def _stacked(strips: list[Image.Image], track: TrackMarks | None) -> bytes:
    if track:
        strips = [*strips, p.blank(p.WIDTH, _GAP), track_image(track)]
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
