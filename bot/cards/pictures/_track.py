"""A Damage Track: rows of boxes, with the losses labelled under them."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.cards.pictures import _paint as p
from bot.rules.track import DamageTrack, Loss

_State = Literal["old", "new", "free"]

_GROUP = 5
_GROUP_GAP = 6
_ROW_GAP = 6
_LEADER = 10
_LABEL_HEIGHT = 30
_LABEL_GAP = 4
_MOST_LABELS = 10
_MOST_SLIDE = 64
_SHORT = {"Armor": "AR"}


@dataclass(frozen=True, slots=True)
class TrackMarks:
    track: DamageTrack
    before: int
    after: int


class _Label(NamedTuple):
    loss: Loss
    image: Image.Image
    left: int


class TrackLayout:
    def __init__(self, marks: TrackMarks) -> None:
        self._marks = marks
        boxes = marks.track.boxes
        rows = 1 if boxes <= 40 else max(2, ceil(boxes / 40))
        groups = max(1, ceil(boxes / rows / _GROUP))
        self._across = groups * _GROUP
        self._pitch = min(36, (p.WIDTH - (groups - 1) * _GROUP_GAP) // self._across)
        self._size = self._pitch - (4 if self._pitch > 24 else 2)

        losses = [loss for loss in marks.track.losses if 1 <= loss.box <= boxes]
        self._loss_boxes = {loss.box for loss in losses}
        # A crowded track names the losses just reached, then those nearest the last mark.
        losses.sort(key=lambda x: (self._state(x.box) != "new", abs(x.box - marks.after - 1)))
        self._labels = [
            self._fit([x for x in losses[:_MOST_LABELS] if (x.box - 1) // self._across == row])
            for row in range(rows)
        ]

    def draw(self) -> Image.Image:
        image = p.blank(p.WIDTH, sum(map(self._row_height, self._labels)) - _ROW_GAP)
        draw = ImageDraw.Draw(image)
        top = 0
        for row, labels in enumerate(self._labels):
            first = row * self._across + 1
            for box in range(first, min(first + self._across, self._marks.track.boxes + 1)):
                sprite = _box(self._state(box), box in self._loss_boxes, self._size)
                image.paste(sprite, (self._left(box), top))
            foot = top + self._size
            for loss, sprite, left in labels:
                start = self._left(loss.box) + self._size // 2
                end = min(max(start, left + 12), left + sprite.width - 12)
                colour = p.RED if self._state(loss.box) == "new" else p.GREY
                draw.line((start, foot, end, foot + _LEADER), p.INDEX[colour], 3)
                image.paste(sprite, (left, foot + _LEADER))
            top += self._row_height(labels)
        return image

    def _state(self, box: int) -> _State:
        if box > self._marks.after:
            return "free"
        return "new" if box > self._marks.before else "old"

    def _left(self, box: int) -> int:
        column = (box - 1) % self._across
        return column * self._pitch + column // _GROUP * _GROUP_GAP

    def _row_height(self, labels: list[_Label]) -> int:
        return self._size + _ROW_GAP + (_LEADER + _LABEL_HEIGHT if labels else 0)

    def _fit(self, losses: list[Loss]) -> list[_Label]:
        """Whole words if they fit, else short ones, else fewer: the last are left out first."""
        labels = self._spread(losses, short=False)
        while losses and not labels:
            labels, losses = self._spread(losses, short=True), losses[:-1]
        return labels

    def _spread(self, losses: list[Loss], short: bool) -> list[_Label]:
        """Labels slid apart until none overlap, or none if that takes one far from its box."""
        losses = sorted(losses, key=lambda loss: loss.box)
        sprites = [_label(_name(loss, short), self._state(loss.box)) for loss in losses]
        wanted = [
            self._left(loss.box) + (self._size - sprite.width) // 2
            for loss, sprite in zip(losses, sprites, strict=True)
        ]
        lefts = _apart(wanted, [sprite.width + _LABEL_GAP for sprite in sprites])
        if any(x < 0 or abs(x - want) > _MOST_SLIDE for x, want in zip(lefts, wanted, strict=True)):
            return []
        return list(map(_Label, losses, sprites, lefts))


def _apart(wanted: list[int], widths: list[int]) -> list[int]:
    """Left edges near those wanted. Neighbours that collide move as one run, about their mean."""
    runs: list[tuple[int, int, list[int]]] = []  # left edge, width, where each would put the run
    for want, width in zip(wanted, widths, strict=True):
        votes = [want]
        while True:
            left = min(max(0, sum(votes) // len(votes)), p.WIDTH + _LABEL_GAP - width)
            if not runs or runs[-1][0] + runs[-1][1] <= left:
                break
            _, before, earlier = runs.pop()
            width, votes = before + width, earlier + [vote - before for vote in votes]
        runs.append((left, width, votes))
    shifts = [left - vote for left, _, votes in runs for vote in votes]
    return [want + shift for want, shift in zip(wanted, shifts, strict=True)]


def _name(loss: Loss, short: bool) -> str:
    word = loss.stat.title()
    return f"{_SHORT.get(word, word[:3])}-{loss.amount}" if short else f"{word} -{loss.amount}"


@lru_cache(maxsize=128)
def _box(state: _State, loss: bool, size: int) -> Image.Image:
    """Slashed if marked before, crossed if marked now. One with a loss is round."""
    image = p.blank(size, size)
    radius = size / 2 if loss else size / 7
    colour = {"old": p.SLATE, "new": p.RED, "free": p.GREY}[state]
    p.paint(image, p.rounded(size, size, radius), p.CLEAR, colour)
    reach = 0.36 if loss else 0.44
    slash = [(-reach, reach), (reach, -reach)]
    if state == "free":
        edge = 3 if size > 24 else 2
        inside = p.rounded(size - 2 * edge, size - 2 * edge, max(0, radius - edge))
        p.paint(image, inside, p.GREY, p.CLEAR)
    elif state == "old":
        p.paint(image, p.polygon(size, slash, 0.09), p.SLATE, p.SILVER)
    else:
        cross = [*slash, (0, 0), (reach, reach), (-reach, -reach), (0, 0)]
        p.paint(image, p.polygon(size, cross, 0.12), p.RED, p.WHITE)
    return image


@lru_cache(maxsize=128)
def _label(text: str, state: _State) -> Image.Image:
    words = p.lettering(text, 22)
    width = words.width + (20 if state == "new" else 14)
    image = p.blank(width, _LABEL_HEIGHT)
    if state == "free":
        p.paint(image, words, p.CLEAR, p.GREY)
        return image
    pill = p.rounded(width, _LABEL_HEIGHT, 8)
    if state == "old":
        p.paint(image, pill, p.CLEAR, p.SLATE)
        p.paint(image, words, p.SLATE, p.WHITE)
    else:
        p.paint(image, pill, p.CLEAR, p.RED)
        p.paint(image, p.rounded(width - 6, _LABEL_HEIGHT - 6, 5), p.RED, p.WHITE)
        p.paint(image, words, p.WHITE, p.INK)
    return image
