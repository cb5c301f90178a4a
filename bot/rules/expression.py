"""Free-form dice expressions, and what rolling one gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot import limits
from bot.errors import UserError
from bot.rules.dice import Dice
from bot.rules.dice_set import DiceSet as DiceSet
from bot.rules.dice_set import Face as Face
from bot.rules.dice_set import Keep as Keep
from bot.rules.dice_set import Span, faces_of, out_of_reach

Operator = Literal["×", "÷"]
Hint = tuple[str, str]  # how to get what another bot would have rolled: some words, then a roll


@dataclass(frozen=True, slots=True)
class Bracket:
    """With `highest` set it is rolled twice, and the higher or the lower total counts."""

    parts: tuple["Part", ...]
    highest: bool | None = None


@dataclass(frozen=True, slots=True)
class Part:
    """With no `operator` it is added. With one, it multiplies or divides what comes before it."""

    sign: int
    operand: DiceSet | Bracket | int
    operator: Operator | None = None
    label: str = ""


@dataclass(frozen=True, slots=True)
class Expression:
    parts: tuple[Part, ...]
    repeats: int = 1
    comment: str = ""
    needs: Span | None = None  # the totals that pass
    hints: tuple[Hint, ...] = ()
    more: tuple["Expression", ...] = ()  # the rolls that were typed after it


@dataclass(frozen=True, slots=True)
class Term:
    sign: int
    text: str
    faces: tuple[Face, ...]
    value: int  # before `sign` is applied
    fudge: bool = False
    operator: Operator | None = None
    label: str = ""
    inner: tuple["Evaluation", ...] = ()  # a bracket's one or two rolls


@dataclass(frozen=True, slots=True)
class Evaluation:
    terms: tuple[Term, ...]
    total: int
    dropped: bool = False  # the other of two counts
    passed: bool | None = None

    def pools(self) -> Iterator[Term]:
        """Every term with dice, those in brackets too."""
        for term in self.terms:
            yield from [term] if term.faces else (t for one in term.inner for t in one.pools())


@dataclass(frozen=True, slots=True)
class Roll:
    reading: str
    comment: str
    counting: bool
    throws: tuple[Evaluation, ...]
    notes: tuple[str, ...]
    hints: tuple[Hint, ...] = ()
    more: tuple["Roll", ...] = ()


def roll(expression: Expression, dice: Dice) -> Roll:
    """Rolls all of it, or refuses if explosions and rerolls pass the limit on dice."""
    dice = _Rationed(dice)
    first, *more = (_roll(one, dice) for one in (expression, *expression.more))
    return replace(first, more=tuple(more))


def pools_in(operand: DiceSet | Bracket | int) -> Iterator[DiceSet]:
    if isinstance(operand, DiceSet):
        yield operand
    elif isinstance(operand, Bracket):
        yield from (pool for part in operand.parts for pool in pools_in(part.operand))


def joined(things: Sequence[Part | Term], texts: Sequence[str]) -> str:
    """The texts with their things' signs and operators between."""
    pieces = []
    for thing, text in zip(things, texts, strict=True):
        sign = "+" if thing.sign > 0 else "−"
        pieces.append(
            f"{thing.operator} {sign.strip('+')}{text}" if thing.operator else f"{sign} {text}"
        )
    return " ".join(pieces).removeprefix("+ ")


class _Rationed:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = limits.ROLL_DICE

    def roll(self, sides: int) -> int:
        if not self._left:
            raise UserError(
                f"With its explosions and rerolls, that went past {limits.ROLL_DICE:,} dice. "
                "Roll fewer, or explode or reroll fewer faces.",
                "100d6!",
            )
        self._left -= 1
        return self._dice.roll(sides)


def _roll(expression: Expression, dice: Dice) -> Roll:
    throws = [_evaluate(expression.parts, dice) for _ in range(expression.repeats)]
    reading = _reading(expression.parts)
    if needs := expression.needs:
        throws = [replace(throw, passed=throw.total in needs) for throw in throws]
        reading += f", needing a total of {needs}"
    pools = list(pools_in(Bracket(expression.parts)))
    return Roll(
        reading=reading if expression.repeats == 1 else f"{expression.repeats} rolls of {reading}",
        comment=expression.comment,
        counting=any(pool.success for pool in pools),
        throws=tuple(throws),
        notes=tuple(dict.fromkeys(note for pool in pools for note in out_of_reach(pool))),
        hints=expression.hints,
    )


def _evaluate(parts: Sequence[Part], dice: Dice) -> Evaluation:
    """A product is worked out from the left, each division rounding down, before its sign."""
    terms = tuple(_term(part, dice) for part in parts)
    products: list[tuple[int, int]] = []
    for term in terms:
        if term.operator is None:
            products.append((term.sign, term.value))
            continue
        (sign, value), by = products.pop(), term.sign * term.value
        if term.operator == "÷" and not by:
            raise UserError("What that divides by came to 0. Divide by something else.", "1d6/2")
        products.append((sign, value * by if term.operator == "×" else value // by))
        if abs(products[-1][1]) > limits.ROLL_TOTAL:
            raise UserError(f"A product can come to {limits.ROLL_TOTAL:,} at most.", "(2d6+1)*2")
    return Evaluation(terms, sum(sign * value for sign, value in products))


def _term(part: Part, dice: Dice) -> Term:
    term, thing = Term(part.sign, "", (), 0, operator=part.operator, label=part.label), part.operand
    if isinstance(thing, int):
        return replace(term, text=str(thing), value=thing)
    if isinstance(thing, DiceSet):
        faces = faces_of(thing, dice)
        value = sum(f.score if thing.success else f.value for f in faces if not f.dropped)
        return replace(term, text=str(thing), faces=tuple(faces), value=value, fudge=thing.fudge)
    rolls = [_evaluate(thing.parts, dice) for _ in range(1 if thing.highest is None else 2)]
    kept = (max if thing.highest else min)(rolls, key=lambda one: one.total)
    inner = tuple(replace(one, dropped=one is not kept) for one in rolls)
    return replace(term, value=kept.total, inner=inner)


def _reading(parts: Sequence[Part]) -> str:
    texts = []
    for part in parts:
        if isinstance(thing := part.operand, DiceSet):
            words = f", {thing.words}" if len(parts) == 1 else f" ({thing.words})"
            text = thing.dice + words * bool(thing.words)
        elif isinstance(thing, Bracket):
            which = {None: "", True: "the better of two of ", False: "the worse of two of "}
            text = f"{which[thing.highest]}({_reading(thing.parts)})"
        else:
            text = str(thing)
        texts.append(f"{text} [{part.label}]" if part.label else text)
    return joined(parts, texts)
