"""The notation of `/roll`: text in, an expression or a refusal out. `roll.lark` is its grammar."""

from contextlib import suppress
from dataclasses import replace

from lark import Token

from bot import limits
from bot.errors import UserError
from bot.notation._roll_advice import advice
from bot.notation._roll_hints import hints_for
from bot.notation._roll_pools import read_pool, sign_of, span_of
from bot.notation._roll_text import Node, RollText, Unparsed
from bot.notation._roll_text import TwoReadings as TwoReadings
from bot.notation.names import tidy
from bot.rules.expression import Bracket, DiceSet, Expression, Keep, Operator, Part, pools_in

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
    if len(typed.find(r";\s*[^\s#]")) >= limits.ROLLS:
        raise UserError(f"That is over {limits.ROLLS} different rolls.", "d20; 2d6", "30x 2d6")
    try:
        read = _Reader(typed).rolls()
    except Unparsed as stuck:
        raise advice(typed, stuck, _works) from None
    except TwoReadings as unclear:
        if readings := {label: one for label, one in unclear.readings.items() if _works(one)}:
            raise TwoReadings(unclear.message, readings) from None
        raise UserError(unclear.message, "d20 adv") from None
    pools = (pool for one in (read, *read.more) for pool in pools_in(Bracket(one.parts)))
    counting = any(pool.success for pool in pools)
    return replace(read, hints=tuple(hints_for(typed, counting=counting, works=_works)))


def _works(text: str) -> bool:
    with suppress(UserError, Unparsed):
        return len(text) <= limits.ROLL_TEXT and bool(_Reader(RollText(text)).rolls())
    return False


class _Reader:
    def __init__(self, text: RollText) -> None:
        self._text = text
        self._pools: list[tuple[Node, DiceSet]] = []  # of the roll being read
        self._dice = self._numbers = 0

    def rolls(self) -> Expression:
        *nodes, comment = self._text.parse().children
        rolls = list(map(self._roll, nodes))
        comments = filter(None, (rolls[-1].comment, self._words(comment)))
        rolls[-1] = replace(rolls[-1], comment=" ".join(comments))
        return replace(rolls[0], more=tuple(rolls[1:]))

    def _roll(self, roll: Node) -> Expression:
        repeats, sum_, check, remark = roll.children
        text, times, self._pools = self._text, 1, []
        if repeats:
            times = text.number(repeats.children[0], "the number of repeats", 1, limits.ROLL_DICE)
        # At the very end, adv is said of the roll, and not of the last thing in it.
        last = sum_.children[-1].children[-1].children
        edge = check and check.children[2]
        if not edge and len(sum_.children) > 1:
            edge, last[2] = last[2], None
        parts = self._sum(sum_, times * (2 if edge else 1), depth=0)
        self._must_be_alike(sum_)
        if edge:
            parts = self._with_edge(parts, edge, sum_)
        needs = check and span_of(text, sign_of(check.children[0]), check.children[1])
        return Expression(parts, times, self._words(remark), needs=needs)

    def _sum(self, sum_: Node, times: int, depth: int) -> tuple[Part, ...]:
        """`times` is how often it is rolled."""
        parts = []
        for part in sum_.children:
            *signs, operand = part.children
            thing, label, edge = operand.children
            rolled = self._operand(thing, times * (2 if edge else 1), depth)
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

    def _operand(self, thing: Node, times: int, depth: int) -> DiceSet | Bracket | int:
        text = self._text
        if isinstance(thing, Token):
            self._count(thing, numbers=times)
            return text.number(thing, "a number", 0)
        if thing.data == "dice":
            self._pools.append((thing, pool := read_pool(text, thing)))
            self._count(thing.meta.start_pos, dice=pool.count * times)
            return pool
        opening, inside = thing.children
        self._count(opening, numbers=times)
        if depth == limits.ROLL_NESTING:
            raise text.refuse(opening, f"brackets go {depth} deep at most.", "(2d6+1)*2")
        return Bracket(self._sum(inside, times, depth + 1))

    def _with_edge(self, parts: tuple[Part, ...], edge: Token, sum_: Node) -> tuple[Part, ...]:
        first, *rest = parts
        leads = isinstance(first.operand, DiceSet) and first.sign > 0
        if leads and len(self._pools) == 1 and not any(part.operator for part in rest):
            return replace(first, operand=_twice(first.operand, edge)), *rest
        d20s = [node for node, pool in self._pools if pool.dice == "1d20"]
        if d20s and len(self._pools) > 1:
            raise _die_or_all(self._text, edge, d20s[0].meta.end_pos, sum_.meta.start_pos)
        return (Part(1, _twice(Bracket(parts), edge)),)

    def _count(self, at: Token | int, dice: int = 0, numbers: int = 0) -> None:
        self._dice, self._numbers = self._dice + dice, self._numbers + numbers
        if max(self._dice, self._numbers) > limits.ROLL_DICE:
            what = "dice" if dice else "added numbers and brackets"
            cause = f"a roll can have {limits.ROLL_DICE:,} {what} in all, repeats included."
            raise self._text.refuse(at, cause, f"{limits.ROLL_DICE}d6", "10x 4d6+2")

    def _must_be_alike(self, sum_: Node) -> None:
        if not self._pools:
            cause = "there are no dice to roll."
            raise self._text.refuse(sum_.meta.start_pos, cause, "d20", "2d6+3", "6x 4d6k3")
        for node, pool in self._pools:
            if bool(pool.success) != bool(self._pools[0][1].success):
                cause = (
                    "successes can't be added to a sum of dice. Give all a target, or put the sum "
                    "in brackets to compare its total."
                )
                examples = "3d6 t4 + 2d8 t4", "(d20+d4)>=15"
                raise self._text.refuse(node.meta.start_pos, cause, *examples)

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


def _die_or_all(text: RollText, edge: Token, after_die: int, start: int) -> TwoReadings:
    word = text.as_typed(edge)
    head, tail = text.typed[: edge.start_pos].rstrip(), text.typed[edge.end_pos :]
    readings = {
        "The d20": f"{head[:after_die]} {word} {head[after_die:].lstrip()}{tail}".strip(),
        "Everything": f"{head[:start]}({head[start:]}) {word}{tail}",
    }
    cause = "is the d20 rolled twice, or everything?"
    return TwoReadings(text.refuse(edge, cause).message, readings)
