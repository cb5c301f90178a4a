"""A game's formulas: text in, a function of names out."""

import operator
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from bot.errors import UserError, quoted
from bot.limits import within

if TYPE_CHECKING:
    from lark import Lark

LONGEST = 500
DEEPEST = 50
BIGGEST_NUMBER = 1_000_000
BIGGEST_RESULT = 1_000_000_000

Names = Mapping[str, int]
Function = Callable[[Names], int]
# A number, a name, or an operation followed by what it works on.
Node: TypeAlias = int | str | tuple[Any, ...]

_AS_TYPED = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<=", "≠": "!="})
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class Formula:
    def __init__(self, text: str, tree: Node) -> None:
        self.text = text
        self.tree = tree
        self.parts = _parts(tree)
        self.names = frozenset(part for part in self.parts if isinstance(part, str))
        self._function = self.linked({})

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def value(self, names: Names) -> int:
        return int(self._function(names))

    def linked(self, values: Mapping[str, Function]) -> Function:
        """As a function that works out these values, and looks up every other name."""
        return _function(self.tree, values, self.text)


@lru_cache(maxsize=1024, typed=True)
def read_formula(text: str | int) -> Formula:
    from lark import UnexpectedCharacters, UnexpectedToken

    text = " ".join(str(text).split())
    within("The number of characters in a formula", len(text), 1, LONGEST)
    plain = text.lower().translate(_AS_TYPED)
    try:
        return Formula(text, _node(_parser().parse(plain), 0))
    except UnexpectedCharacters as error:
        problem = f"A formula can't have {quoted(error.char)} there."
        if error.char == ".":
            problem += " Numbers are whole, and a name has no space around its dot."
    except UnexpectedToken as error:
        problem = _unexpected(plain, error.token)
    raise UserError(f"{quoted(text)} isn't a formula. {problem}")


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark.open("formula.lark", __file__, start="formula", parser="lalr", lexer="basic")


def _unexpected(text: str, token: Any) -> str:
    if text.count("(") != text.count(")"):
        return "Its brackets don't pair up."
    if token == "if":
        return "Put brackets around the “if … then … else …”."
    if token.type != "$END":
        return f"It stops making sense at {quoted(text[token.start_pos :])}."
    if "if" in text.replace("(", " ").split():
        return "It ends too soon. Each “if” needs a “then” and an “else”."
    return "It ends too soon."


def _node(parsed: Any, depth: int) -> Node:
    if depth > DEEPEST:
        raise UserError(f"A formula can go {DEEPEST} steps deep. Make a part of this one a value.")
    if isinstance(parsed, str):
        if parsed.isascii() and parsed.isdigit():
            return within("A number in a formula", int(parsed), 0, BIGGEST_NUMBER)
        return str(parsed)
    operation, parts = str(parsed.data), [_node(child, depth + 1) for child in parsed.children]
    match operation, parts:
        case "add", [("add", first, second), third]:  # one step is quicker than two
            return operation, first, second, third
    return (parts.pop(1) if operation == "compare" else operation, *parts)


def _parts(node: Node) -> list[Node]:
    inner = node[1:] if isinstance(node, tuple) else ()
    return [node, *(part for child in inner for part in _parts(child))]


def _function(node: Node, values: Mapping[str, Function], text: str) -> Function:
    if isinstance(node, int):
        return lambda _: node
    if isinstance(node, str):
        return values.get(node) or operator.itemgetter(node)

    def refuse(problem: str = f"goes past {BIGGEST_RESULT:,}") -> NoReturn:
        raise UserError(f"The formula {quoted(text)} {problem}.")

    parts = [_function(part, values, text) for part in node[1:]]
    a, b, low, high = parts[0], parts[-1], -BIGGEST_RESULT, BIGGEST_RESULT
    match node[0]:
        case "if":
            then = parts[1]
            return lambda n: then(n) if a(n) else b(n)
        case "or":
            return lambda n: 1 if a(n) or b(n) else 0
        case "and":
            return lambda n: 1 if a(n) and b(n) else 0
        case "not":
            return lambda n: 0 if a(n) else 1
        case "negate":
            return lambda n: -a(n)
        case "add" if len(parts) == 3:
            middle = parts[1]
            return lambda n: a(n) + middle(n) + b(n)
        case "add":
            return lambda n: a(n) + b(n)
        case "subtract":
            return lambda n: a(n) - b(n)
        case "multiply":  # the only step that can grow fast
            return lambda n: x if low <= (x := a(n) * b(n)) <= high else refuse()
        case "divide":
            return lambda n: a(n) // x if (x := b(n)) else refuse("divides by 0")
        case "min" | "max":
            pick = min if node[0] == "min" else max
            return lambda n: pick([part(n) for part in parts])
    holds = _COMPARISONS[node[0]]
    return lambda n: 1 if holds(a(n), b(n)) else 0
