"""The `/roll` card."""

from bot.cards.card import Button, Card, File, Style, escape, length
from bot.cards.controls import Verb, control_id
from bot.encounter.events import Rolled
from bot.notation.names import plural
from bot.rules.expression import Evaluation, Face, Roll, Term

_DICE_ROOM = 1_500


def roll_card(event: Rolled, interaction: int, *, attach: bool) -> Card:
    """`interaction` is the one that rolled, under which the buttons' actions are stored."""
    roll = event.roll
    totals = [_total(roll, throw) for throw in roll.throws]
    dice = [_sum(throw, marked=True) for throw in roll.throws]
    if len(dice) > 1:
        dice = [f"**{total}** ← {line}" for total, line in zip(totals, dice, strict=True)]
    files = []
    if length("\n".join(dice)) > _DICE_ROOM:
        count = sum(len(term.faces) for throw in roll.throws for term in throw.terms)
        dice = [f"{count:,} dice, {'all in the attached file' if attach else 'too many to list'}."]
        every = (f"{_total(roll, t)}: {_sum(t, marked=False)}" for t in roll.throws)
        files = [File("dice.txt", "\n".join([roll.reading, *every, ""]).encode())] * attach
    buttons = [Button("Roll again", control_id(Verb.OFFER, None, interaction, 0, 0))]
    if event.hidden:
        buttons.append(
            Button("Reveal", control_id(Verb.OFFER, None, interaction, 1, 0), Style.MAIN)
        )
    return Card(
        above=roll.comment,
        title=" · ".join(totals),
        lines=[escape(roll.reading), *dice, *map(escape, roll.notes)],
        footer="A hidden roll, revealed" if event.revealed else "",
        rows=[] if event.revealed else [buttons],
        files=files,
        private=event.hidden,
    )


def roll_line(roll: Roll, *, marked: bool = True) -> str:
    """A single roll that is part of something else: `1d6 + 1: (4) + 1 = 5`."""
    (throw,) = roll.throws
    dice = _sum(throw, marked=marked)
    reading = escape(roll.reading) if marked else roll.reading
    dice = "…" if marked and length(dice) > _DICE_ROOM else dice
    return f"{reading}: {dice} = {_total(roll, throw)}"


def _total(roll: Roll, throw: Evaluation) -> str:
    total = plural(throw.total, "success") if roll.counting else str(throw.total)
    return total.replace("-", "−")


def _sum(throw: Evaluation, *, marked: bool) -> str:
    parts = [f"{'+' if term.sign > 0 else '−'} {_term(term, marked)}" for term in throw.terms]
    return " ".join(parts).removeprefix("+ ")


def _term(term: Term, marked: bool) -> str:
    if not term.faces:
        return term.text
    return f"({' '.join(_face(face, term.fudge, marked) for face in term.faces)})"


def _face(face: Face, fudge: bool, marked: bool) -> str:
    text = ("0", "+1", "−1")[face.value] if fudge else str(face.value)
    text += "💥" * face.exploded
    if face.dropped:
        return f"~~{text}~~↓" if marked else f"{text}↓"
    if face.score > 0:
        text = f"[{text}{'!' * (face.score > 1)}]"
        return f"**{text}**" if marked else text
    return f"{text}✗" if face.score else text
