"""How long the costliest game files within the limits take to check, in processor time.

python -m benchmarks.games
"""

from collections.abc import Callable
from itertools import product
from string import ascii_lowercase
from time import process_time
from typing import Any

import tomli_w

from bot import limits
from bot.errors import UserError
from bot.fight.games import checked_game

_WORDS = ["".join(letters) for letters in product(ascii_lowercase[5:], repeat=4)]
_ROLLS = "abcdefgh"
_PLAIN = {
    "version": 1,
    "name": "Costly",
    "rolls": {"a": {"die": 6, "needs": 4}},
    "values": {"damage": "a.successes"},
}


def _sum(term: str, terms: int) -> str:
    return f"max({','.join(term.format(n) for n in range(terms))})"


def _dice(size: int) -> dict[str, Any]:
    """Every test of every face is long, and every example needs another number."""
    test = _sum("face", size)
    tests = dict.fromkeys(("succeeds", "critical", "fumble"), test)
    roll = {"die": 100, "dice": 100, "needs": "target.hp", **tests}
    roll |= dict.fromkeys(("reroll", "explode"), f"not {test}")
    values = {f"v{n}": "+".join([f"{_ROLLS[n % 8]}.total"] * min(size, 45)) for n in range(49)}
    example = {"dice": [1] * 8, "result": {"damage": 1}}
    return {
        "rolls": dict.fromkeys(_ROLLS, roll | {"dice": 1}),
        "values": values | {"damage": "a.total"},
        "examples": [example | {"target": f"HP {n + 1}"} for n in range(20)],
    }


def _odds(size: int) -> dict[str, Any]:
    roll = {"die": 100, "dice": 100, "reroll": "face < 50", "explode": "face > 1"}
    reads = "+".join(f"{r}.{o}" for r in _ROLLS for o in ("total", "highest", "lowest"))
    return {"rolls": dict.fromkeys(_ROLLS, roll), "values": {"damage": reads}}


def _terms(size: int) -> dict[str, Any]:
    terms = {word: f"a.total-{n}" for n, word in enumerate(_WORDS[:size])}
    rolls = {"a": {"die": 100}, "b": {"die": 100, "needs": terms}}
    return {"rolls": rolls, "values": {"damage": "b.successes"}}


def _labels(size: int) -> dict[str, Any]:
    """Each gap in a label makes its pattern longer."""

    def stats(start: int) -> dict[str, Any]:
        words = _WORDS[start : start + 10]
        labels = [" ".join(word * min(size, 7)) for word in words]
        found = {f"s{n}": {"labels": [_WORDS[start + 20 + n]], "default": 1} for n in range(9)}
        for n in range(min(size, 3)):
            more = dict.fromkeys(_WORDS[start + 40 + 10 * n :][:10], 1)
            own = [f"{label} {'abc'[n]}" for label in labels]
            found[f"long{n}"] = {"labels": own, "words": more, "default": 1}
        return found

    traits = {f"t{n}": word for n, word in enumerate(_WORDS[-20:])}
    return {"stats": stats(0), "weapon_stats": stats(100), "traits": traits}


def _notes(size: int) -> dict[str, Any]:
    return {"card": {"notes": {"".join(f"{{{n}}}" for n in range(size)): 1}}}


def _actions(size: int) -> dict[str, Any]:
    conditions = {f"c{n}": {"given": _sum("a.total", 50)} for n in range(20)}
    only_if = "+".join([*(f"did.a{n}" for n in range(8)), *(f"attacker.c{n}" for n in range(20))])
    actions = {f"a{n}": {"only_if": only_if, "gives": f"c{n}"} for n in range(8)}
    return {"conditions": conditions, "actions": actions}


def largest(shape: Callable[[int], dict[str, Any]]) -> tuple[str, float, str]:
    """The slowest of this shape's files, as its size doubles: its text, time and verdict."""
    found = []
    for size in sorted({*(2**n for n in range(14)), 5, 6, 10, 20, 50, 90}):
        if len(text := tomli_w.dumps(_PLAIN | shape(size))) > limits.GAME_BYTES:
            break
        if found and text == found[-1][0]:
            continue
        start, verdict = process_time(), "accepted"
        try:
            checked_game(text)
        except UserError as refusal:
            verdict = refusal.message.splitlines()[0][:90]
        found.append((text, process_time() - start, verdict))
    return max(found, key=lambda one: one[1])


if __name__ == "__main__":
    for shape in (_dice, _odds, _terms, _labels, _notes, _actions):
        text, seconds, verdict = largest(shape)
        print(f"{shape.__name__[1:]:8}{len(text):>7,} bytes {seconds:5.2f} s  {verdict}")
