"""Damage Tracks: a number of boxes, with a ready-made kind or losses such as `5 move-2`."""

import re
from itertools import chain

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._text import any_of, lowered, number, one_line, squeezed
from bot.notation.declared import Tracks
from bot.rules.track import DamageTrack, Loss

_MOST_LOST = 100
_GAP = r"[ ,;:/|·—()\[\]]|(?<=\S)-|-(?!\d)|\.(?!\d)|(?:damage )?track(?![a-z])"


def read_track(text: str, tracks: Tracks) -> DamageTrack:
    examples = _examples(tracks)
    sizes, kinds, losses = _parts(one_line(text), tracks)
    if not sizes:
        raise UserError("A track needs its number of boxes.", *examples)
    if len(sizes) > 1:
        raise UserError(
            f"A track has one number of boxes, but this has {quoted(sizes[0])} and "
            f"{quoted(sizes[1])}. A loss is a box, a stat and an amount.",
            *examples,
        )
    boxes = number("The number of boxes", sizes[0], 1, limits.TRACK_BOXES, *examples)
    if len(kinds) + bool(losses) > 1:
        raise UserError(
            f"A track is {', or '.join(tracks.kinds)}, or has losses of its own. Give only one.",
            *examples,
        )
    if kinds:
        return tracks.kinds[kinds[0]].track(boxes)
    amounts: dict[tuple[int, str], int] = {}
    for digits, stat, amount in losses:
        box = number("The box of a loss on this track", digits, 1, boxes, examples[-1])
        if (box, stat) in amounts:
            raise UserError(f"Box {box} loses {stat.title()} twice.", examples[-1])
        amounts[box, stat] = number("A loss", amount, 1, _MOST_LOST, examples[-1])
    return DamageTrack(boxes, tuple(Loss(*place, n) for place, n in sorted(amounts.items())))


def _parts(text: str, tracks: Tracks) -> tuple[list[str], list[str], list[tuple[str, str, str]]]:
    """The numbers of boxes, the kinds, and each loss's box, stat and amount."""
    stats = {squeezed(w): key for key, labels in tracks.losses.items() for w in (key, *labels)}
    named = {squeezed(kind): kind for kind in tracks.kinds}
    stat, kind = any_of(chain(tracks.losses, *tracks.losses.values())), any_of(tracks.kinds)
    pattern = (
        rf"{_GAP}|(?:box ?)?(?P<box>\d++)[ :=(]*+(?P<stat>{stat}) ?-? ?(?P<amount>\d++)(?!\.\d)"
        rf"|(?P<size>-?\d++)(?:[ -]?box(?:es)?\b|(?!\.\d)(?! ?(?:{stat})))"
        rf"|(?P<kind>{kind})(?![a-z])|(?P<unread>.+)"
    )
    sizes: list[str] = []
    kinds, losses = [], []
    for part in re.finditer(pattern, lowered(text)):
        # "12: move-2" has lost its box, and must not be read as a loss at box 12.
        boxless = part["box"] and not sizes and ":" in part[0]
        if part["unread"] or boxless:
            choices = ", ".join([*tracks.kinds, "or losses"]).removeprefix("or ")
            raise UserError(
                f"I can't read {quoted(text[part.start('stat' if boxless else 0) :])} in this "
                f"track. After the number of boxes comes {choices}, each with its box.",
                *_examples(tracks),
            )
        if part["box"]:
            losses.append((part["box"], stats[squeezed(part["stat"])], part["amount"]))
        elif part["size"]:
            sizes.append(part["size"])
        elif part["kind"]:
            kinds.append(named[squeezed(part["kind"])])
    return sizes, kinds, losses


def _examples(tracks: Tracks) -> list[str]:
    losses = ", ".join(
        f"{box} {key}-1" for box, key in zip((5, 8, 10), tracks.losses, strict=False)
    )
    return ["20", *(f"20 {kind}" for kind in list(tracks.kinds)[:2]), f"12: {losses}".rstrip(": ")]


def write_track(track: DamageTrack, tracks: Tracks) -> str:
    """The shortest text that `read_track` reads back as this track."""
    if not track.losses:
        return str(track.boxes)
    for name, kind in tracks.kinds.items():
        if track == kind.track(track.boxes):
            return f"{track.boxes} {name}"
    losses = ", ".join(f"{loss.box} {loss.stat}-{loss.amount}" for loss in track.losses)
    return f"{track.boxes}: {losses}"
