"""The strip on an attack card: the dice, and under them the target's track."""

from collections.abc import Sequence

from bot.cards.pictures import _paint as p
from bot.cards.pictures._dice import DieFace, die, versus
from bot.cards.pictures._track import TrackMarks, track_image

# The size of a die with the space after it, and how many rows of that size are low enough.
_SIZES = ((74, 1), (60, 1), (50, 1), (46, 2), (37, 3), (30, 5))
_SMALLEST = 24
_GAP = 8

# None stands between two pools.
_Row = list[DieFace | None]


def attack_strip(pools: Sequence[Sequence[DieFace]], track: TrackMarks | None) -> bytes:
    """A low, wide PNG with a clear background, for either of Discord's themes."""
    pitch, rows = _arrange([pool for pool in pools if pool])
    size = pitch - pitch // 20
    height = len(rows) * pitch + (_GAP if track else size - pitch)
    boxes = track_image(track) if track else p.blank(0, 0)
    image = p.blank(p.WIDTH, max(1, height + boxes.height))
    image.paste(boxes, (0, height))
    for y, row in enumerate(rows):
        for x, face in enumerate(row):
            image.paste(die(face, size) if face else versus(size), (x * pitch, y * pitch))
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
