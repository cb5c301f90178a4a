"""The notation of `/roll`: text in, an expression or a refusal out. `roll.lark` is its grammar."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from lark import Token, Tree

from bot import limits
from bot.errors import UserError
from bot.notation._roll_advice import advice
from bot.notation._roll_pools import hints_for, read_pool, sign_of, span_of
from bot.notation._roll_text import Node, RollText, Unparsed
from bot.notation._roll_text import TwoReadings as TwoReadings
from bot.notation.names import tidy
from bot.rules.expression import Bracket, DiceSet, Expression, Hint, Keep, Operator, Part, pools_in

_OPERATORS: dict[str, Operator] = {"multiplied": "×", "divided": "÷"}


def read_roll(text: str) -> Expression:
    """The first roll, with any others in its `more`."""
    if len(text) > limits.ROLL_TEXT:
        raise UserError(
            f"A roll can be {limits.ROLL_TEXT} characters long, not {len(text):,}.", "2d6+3"
        )
    typed = RollText(text)
    if not typed.plain.partition("#")[0].strip():
        raise UserError("Say which dice to roll.", "d20", "2d6+3 # damage")
    try:
        return _Reader(typed).rolls()
    except Unparsed as stuck:
        raise advice(typed, stuck, _works) from None
    except TwoReadings as unclear:
        if readings := {label: one for label, one in unclear.readings.items() if _works(one)}:
            raise TwoReadings(unclear.message, readings) from None
        raise UserError(unclear.message, "d20 adv", "3d6!!") from None


def _works(text: str) -> bool:
    with suppress(UserError, Unparsed):
        return len(text) <= limits.ROLL_TEXT and bool(_Reader(RollText(text)).rolls())
    return False


class _Reader:
    def __init__(self, text: RollText) -> None:
        self._text = text
        self._pools: list[tuple[Token, DiceSet]] = []  # of the roll being read, as is the next
        self._hints: list[Hint] = []
        self._dice = self._numbers = 0

    def rolls(self) -> Expression:
        tree = self._text.parse()
        *rolls, comment = tree.children
        first, *more = map(self._roll, rolls)
        comments = " ".join(filter(None, (first.comment, self._words(comment))))
        return replace(first, comment=comments, more=tuple(more))

    def _roll(self, roll: Node) -> Expression:
        repeats, sum_, check, remark = roll.children
        text, self._pools, self._hints = self._text, [], []
        times = repeats and text.number(
            repeats.children[0], "the number of repeats", 1, limits.ROLL_DICE
        )
        # At the very end, adv is said of the roll, and not of the last thing in it.
        last = sum_.children[-1].children[-1].children
        edge = check and check.children[2]
        if not edge and len(sum_.children) > 1:
            edge, last[2] = last[2], None
        parts = self._sum(sum_, (times or 1) * (2 if edge else 1), depth=0)
        self._must_be_alike(sum_)
        if edge:
            parts = self._with_edge(parts, edge, sum_)
        needs = check and span_of(text, sign_of(check.children[0]), check.children[1])
        self._hint_at_a_sign()
        hints = tuple(dict.fromkeys(self._hints))
        return Expression(parts, times or 1, self._words(remark), needs=needs, hints=hints)

    def _sum(self, sum_: Node, times: int, depth: int) -> tuple[Part, ...]:
        """`times` is how often it is rolled."""
        parts = []
        for part in sum_.children:
            *signs, operand = part.children
            thing, label, edge = operand.children
            rolled = self._operand(
                thing, times * (2 if edge else 1), depth, len(sum_.children) == 1
            )
            if edge and not any(pools_in(rolled)):
                raise self._text.refuse(edge, "this goes after dice, or at the end.", "d20+5 adv")
            if part.data == "divided" and rolled == 0:
                raise self._text.refuse(thing, "nothing can be divided by 0.", "1d6/2")
            parts.append(
                Part(
                    -1 if signs.count("-") % 2 else 1,
                    _twice(rolled, edge) if edge else rolled,
                    _OPERATORS.get(part.data),
                    self._words(label, -1)[: limits.NAME],
                )
            )
        return tuple(parts)

    def _operand(self, thing: Any, times: int, depth: int, alone: bool) -> DiceSet | Bracket | int:
        text, start = self._text, _start(thing)
        if isinstance(thing, Tree) and thing.data == "dice":
            pool = read_pool(text, thing)
            self._pools.append((start, pool))
            self._hints += hints_for(text, thing, pool, alone=alone)
            self._count(start, dice=pool.count * times)
            return pool
        self._count(start, numbers=times)
        if isinstance(thing, Token):
            return text.number(thing, "a number", 0)
        if depth == limits.ROLL_NESTING:
            raise text.refuse(
                start, f"brackets go {limits.ROLL_NESTING} deep at most.", "(2d6+1)*2"
            )
        return Bracket(self._sum(thing.children[1], times, depth + 1))

    def _with_edge(self, parts: tuple[Part, ...], edge: Token, sum_: Node) -> tuple[Part, ...]:
        first, *rest = parts
        leads = isinstance(first.operand, DiceSet) and first.sign > 0
        if leads and len(self._pools) == 1 and not any(part.operator for part in rest):
            return replace(first, operand=_twice(first.operand, edge)), *rest
        if leads and first.operand == DiceSet(1, 20) and self._pools[1:]:
            raise _die_or_all(self._text, edge, sum_)
        return (Part(1, _twice(Bracket(parts), edge)),)

    def _count(self, at: Token, dice: int = 0, numbers: int = 0) -> None:
        self._dice, self._numbers = self._dice + dice, self._numbers + numbers
        if max(self._dice, self._numbers) > limits.ROLL_DICE:
            what = "dice" if dice else "added numbers and brackets"
            cause = f"a roll can have {limits.ROLL_DICE:,} {what} in all, repeats included."
            raise self._text.refuse(at, cause, f"{limits.ROLL_DICE}d6", "10x 4d6+2")

    def _must_be_alike(self, sum_: Node) -> None:
        if not self._pools:
            raise self._text.refuse(_start(sum_), "there are no dice to roll.", "d20", "2d6+3")
        for at, pool in self._pools:
            if bool(pool.success) != bool(self._pools[0][1].success):
                cause = (
                    "successes can't be added to a sum of dice. Give all a target, or put the sum "
                    "in brackets to compare its total."
                )
                raise self._text.refuse(at, cause, "3d6 t4 + 2d8 t4", "(d20+d4)>=15")

    def _hint_at_a_sign(self) -> None:
        at, pool = self._pools[0]
        before = self._text.plain[: at.start_pos].rpartition(";")[2].strip()
        if before in ("+", "-") and at.type != "NUMBER":
            edge = "adv" if before == "+" else "dis"
            better = "better" if before == "+" else "worse"
            self._hints.append(
                (f"That is one die. For the {better} of two:", f"{pool.dice[1:]} {edge}")
            )

    def _words(self, token: Token | None, end: int | None = None) -> str:
        """A comment or a label as it was typed, without the marks around it."""
        return tidy(self._text.as_typed(token)[1:end]) if token else ""


def _twice(operand: DiceSet | Bracket | int, edge: Token) -> DiceSet | Bracket:
    highest = edge.startswith("adv")
    if isinstance(operand, DiceSet) and operand == DiceSet(1, operand.sides):
        return replace(operand, count=2, keep=Keep(1, highest))
    if isinstance(operand, Bracket) and operand.highest is None:
        return Bracket(operand.parts, highest)
    return Bracket((Part(1, operand),), highest)


def _start(thing: Any) -> Token:
    token: Token = thing if isinstance(thing, Token) else next(thing.scan_values(bool))
    return token


def _die_or_all(text: RollText, edge: Token, sum_: Node) -> TwoReadings:
    *_, die = sum_.children[0].scan_values(bool)
    typed, word, start = text.typed, text.as_typed(edge), _start(sum_).start_pos
    head, tail = typed[: edge.start_pos].rstrip(), typed[edge.end_pos :]
    readings = {
        "The d20": f"{head[: die.end_pos]} {word} {head[die.end_pos :].lstrip()}{tail}",
        "Everything": f"{head[:start]}({head[start:]}) {word}{tail}",
    }
    cause = "is the d20 rolled twice, or everything?"
    return TwoReadings(text.refuse(edge, cause).message, readings)
