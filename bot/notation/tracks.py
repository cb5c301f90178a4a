"""Damage Tracks: `20`, `20 durable`, `12: 5 move-2, 8 melee-1, 10 armor-1`."""

import re

from bot import limits
from bot.errors import UserError, quoted
from bot.notation._text import lowered, number, one_line
from bot.rules.track import DamageTrack, Loss, TrackStat, durable, frail

_EXAMPLES = ("20", "20 durable", "frail 12", "12: 5 move-2, 8 melee-1, 10 armor-1")
_PRESETS = {"durable": durable, "frail": frail}
_STATS: dict[str, TrackStat] = {
    "movement": "move",
    "move": "move",
    "mv": "move",
    "melee attacks": "melee",
    "melee": "melee",
    "armour": "armor",
    "armor": "armor",
    "ar": "armor",
}
_MOST_LOST = 100

_GAP = re.compile(r"(?:[ ,;:/|·—()\[\]]|(?<=\S)-|-(?!\d)|\.(?!\d)|(?:damage )?track(?![a-z]))*")
_LOSS = re.compile(
    rf"(?:box ?)?(?P<box>\d++)[ :=(]*+(?P<stat>{'|'.join(_STATS)}) ?-? ?(?P<amount>\d++)(?!\.\d)"
)
_BOXES = re.compile(rf"(-?\d++)(?:[ -]?box(?:es)?\b|(?!\.\d)(?! ?(?:{'|'.join(_STATS)})))")
_PRESET = re.compile(f"(?:{'|'.join(_PRESETS)})(?![a-z])")


def read_track(text: str) -> DamageTrack:
    text = one_line(text)
    sizes, presets, losses = _parts(text)
    if not sizes:
        raise UserError("A track needs its number of boxes.", *_EXAMPLES)
    if len(sizes) > 1:
        raise UserError(
            f"A track has one number of boxes, but this has {quoted(sizes[0])} and "
            f"{quoted(sizes[1])}. A loss is a box, a stat and an amount.",
            *_EXAMPLES,
        )
    boxes = number("The number of boxes", sizes[0], 1, limits.TRACK_BOXES, *_EXAMPLES)
    if len(presets) + bool(losses) > 1:
        raise UserError(
            "A track is durable, or frail, or has losses of its own. Give only one.", *_EXAMPLES
        )
    if presets:
        return _PRESETS[presets[0]](boxes)
    return DamageTrack(boxes, _read_losses(losses, boxes))


def _parts(text: str) -> tuple[list[str], list[str], list[re.Match[str]]]:
    folded = lowered(text)
    sizes: list[str] = []
    presets, losses = [], []
    at = 0
    while (gap := _GAP.match(folded, at)) and (at := gap.end()) < len(folded):
        # "12: move-2" has lost its box, and must not be read as a loss at box 12.
        if (part := _LOSS.match(folded, at)) and (sizes or ":" not in part[0]):
            losses.append(part)
        elif part := _BOXES.match(folded, at):
            sizes.append(part[1])
        elif part := _PRESET.match(folded, at):
            presets.append(part[0])
        else:
            raise UserError(
                f"I can't read {quoted(text[at:])} in this track. After the number of boxes "
                "comes durable, frail, or losses of Move, Melee or Armor, each with its box.",
                *_EXAMPLES,
            )
        at = part.end()
    return sizes, presets, losses


def _read_losses(parts: list[re.Match[str]], boxes: int) -> tuple[Loss, ...]:
    amounts: dict[tuple[int, TrackStat], int] = {}
    for part in parts:
        box = number("The box of a loss on this track", part["box"], 1, boxes, _EXAMPLES[-1])
        stat = _STATS[part["stat"]]
        if (box, stat) in amounts:
            raise UserError(f"Box {box} loses {stat.title()} twice.", _EXAMPLES[-1])
        amounts[box, stat] = number("A loss", part["amount"], 1, _MOST_LOST, _EXAMPLES[-1])
    return tuple(Loss(box, stat, amount) for (box, stat), amount in sorted(amounts.items()))


def write_track(track: DamageTrack) -> str:
    """The shortest text that `read_track` reads back as this track."""
    if not track.losses:
        return str(track.boxes)
    for name, preset in _PRESETS.items():
        if track == preset(track.boxes):
            return f"{track.boxes} {name}"
    losses = ", ".join(f"{loss.box} {loss.stat}-{loss.amount}" for loss in track.losses)
    return f"{track.boxes}: {losses}"
