"""The `/roll` card."""

from collections import Counter
from collections.abc import Sequence

from bot.cards.card import Button, Card, File, Style, bold, clip, code, dotted, escape, length
from bot.cards.controls import Verb, control_id
from bot.fight.events import Rolled
from bot.fight.games.words import with_minus
from bot.notation.names import plural
from bot.rules.expression import Evaluation, Face, Roll, Term, joined

_DICE_ROOM = 1_500
_READING_ROOM = 900
_BIG_POOL = 10
_TALLY_ROOM = 1_300


def roll_card(event: Rolled, interaction: int, *, attach: bool) -> Card:
    """`interaction` is the one that rolled, under which the buttons' requests are stored."""
    rolls = (event.roll, *event.roll.more)
    dice = [_dice_lines(roll, several=len(rolls) > 1) for roll in rolls]
    files, after = [], []
    if length("\n".join(line for lines in dice for line in lines)) > _DICE_ROOM:
        count = sum(len(t.faces) for roll in rolls for one in roll.throws for t in one.pools())
        dice = [[] for _ in rolls]
        after = [f"{count:,} dice, {'all in the attached file' if attach else 'too many to list'}."]
        files = [File("dice.txt", "".join(map(_in_full, rolls)).encode())] * attach
    lines = []
    for roll, shown in zip(rolls, dice, strict=True):
        comment = bold(roll.comment) if roll.comment and len(rolls) > 1 else ""
        reading = clip(roll.reading, max(80, _READING_ROOM // len(rolls)), escaped=True)
        lines += [dotted([comment, reading]), *shown]
    notes = dict.fromkeys(note for roll in rolls for note in roll.notes)
    hints = [f"{escape(words)} {code(roll)}" for words, roll in event.roll.hints]
    buttons = [Button("Roll again", control_id(Verb.SAVED, None, interaction, 0, 0))]
    if event.hidden:
        buttons.append(
            Button("Reveal", control_id(Verb.SAVED, None, interaction, 1, 0), Style.MAIN)
        )
    return Card(
        above="" if event.roll.more else event.roll.comment,
        title=" · ".join(_total(roll, throw) for roll in rolls for throw in roll.throws),
        lines=[*lines, *after, *_tallies(rolls), *map(escape, notes), *hints],
        footer="A hidden roll, revealed" if event.revealed else "",
        rows=[] if event.revealed else [buttons],
        files=files,
        private=event.hidden,
    )


def roll_line(roll: Roll, *, marked: bool = True) -> str:
    """A single roll that is part of something else: `1d6 + 1: (4) + 1 = 5`."""
    (throw,) = roll.throws
    dice, reading = _sum(throw, marked=marked), roll.reading
    if marked:
        dice = "…" if length(dice) > _DICE_ROOM else dice
        reading = clip(reading, _READING_ROOM, escaped=True)
    return f"{reading}: {dice} = {_total(roll, throw)}"


def _dice_lines(roll: Roll, *, several: bool) -> list[str]:
    if several or len(roll.throws) > 1:
        return [f"**{_total(roll, one)}** ← {_sum(one, marked=True)}" for one in roll.throws]
    (throw,) = roll.throws
    by_label: Counter[str] = Counter()
    for term in throw.terms:
        by_label[term.label] += term.sign * term.value
    split = len(by_label) > 1 and all(t.label and not t.operator for t in throw.terms)
    subtotals = dotted(
        f"**{with_minus(value)}** {escape(label)}" for label, value in by_label.items()
    )
    return [_sum(throw, marked=True), *[subtotals] * split]


def _in_full(roll: Roll) -> str:
    throws = (f"{_total(roll, throw)}: {_sum(throw, marked=False)}" for throw in roll.throws)
    return "\n".join([roll.reading, *throws, ""])


def _tallies(rolls: Sequence[Roll]) -> list[str]:
    """For each big pool, how many of the dice that count show each face."""
    pools = [term for roll in rolls for throw in roll.throws for term in throw.pools()]
    lines = []
    for pool in pools:
        counts = Counter(face.value for face in pool.faces if not face.dropped)
        if counts.total() >= _BIG_POOL and counts.total() > len(counts):
            each = (f"**{_value(v, pool.fudge)}**\u00a0×{n}" for v, n in sorted(counts.items()))
            lines.append(f"Faces{f' of {escape(pool.text)}' * (len(pools) > 1)}: {dotted(each)}")
    return lines if length("\n".join(lines)) <= _TALLY_ROOM else []


def _total(roll: Roll, throw: Evaluation) -> str:
    total = plural(throw.total, "success") if roll.counting else str(throw.total)
    return total.replace("-", "−") + {None: "", True: " ✓ passes", False: " ✗ fails"}[throw.passed]


def _sum(throw: Evaluation, *, marked: bool) -> str:
    return joined(throw.terms, [_term(term, marked) for term in throw.terms])


def _term(term: Term, marked: bool) -> str:
    text = term.text
    if term.faces:
        text = f"({' '.join(_face(face, term.fudge, marked) for face in term.faces)})"
    elif len(term.inner) == 1:
        text = f"({_sum(term.inner[0], marked=marked)})"
    elif term.inner:
        both = (
            f"{_sum(t, marked=marked)} = {with_minus(t.total)}{'↓' * t.dropped}" for t in term.inner
        )
        text = f"({' or '.join(both)})"
    return f"{text} {escape(term.label) if marked else term.label}" if term.label else text


def _value(value: int, fudge: bool) -> str:
    return ("0", "+1", "−1")[value] if fudge else str(value)


def _face(face: Face, fudge: bool, marked: bool) -> str:
    text = _value(face.value, fudge)
    if face.rolled:
        text = f"{'+'.join(map(str, face.rolled))}→{text}"
    text += "💥" * face.exploded
    if face.dropped:
        return f"~~{text}~~↓" if marked else f"{text}↓"
    if face.score > 0:
        text = f"[{text}{'!' * (face.score > 1)}]"
        return f"**{text}**" if marked else text
    return f"{text}✗" if face.score else text
