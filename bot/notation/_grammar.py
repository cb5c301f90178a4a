"""Cutting a line into words and stats, with `stat_line.lark` and a game's labels."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import Any, NamedTuple

from lark import Lark, Tree

from bot.notation._text import any_of, lowered, squeezed
from bot.notation.declared import Notation, Stat

_GAP = r" ,;:=/|·•—()\[\]{}\-"
# A hyphen is a minus sign only where it joins nothing to the number.
_MINUS = rf"(?<![^{_GAP}])(?<![)\]])-(?=\d)"
_NUMBER = rf"((?:\+ ?|{_MINUS})?(?:\d,\d{{3}}(?!\d)|\d++))"
_VALUE = rf'{_NUMBER}(?:\+(?!\d)|")?'  # as in `Save 4+` and `Move 6"`
DICE = r"(?:\d{1,3})?d\d{1,3}(?: ?\+ ?\d{1,4}(?![\w+]))?(?!\d)"


class Token(NamedTuple):
    """A stat has a `key`. A number has `digits`. A stat that is only a word has its `meaning`."""

    text: str
    start: int
    key: str = ""
    digits: str = ""
    meaning: int = 1

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_model(self) -> bool:
        """One letter and a number, as in the names R2 and T-800."""
        return self.key not in ("", "count") and bool(re.fullmatch(r"[a-z][ -]?\d+", self.text))

    @property
    def is_word(self) -> bool:
        """A stat with no number, such as melee."""
        return self.key not in ("", "ranges") and not self.digits

    def as_word(self) -> "Token":
        return Token(self.text, self.start)


class Grammar:
    """Reads these stats, the `words` by key, and `others`: keys with patterns of one group."""

    def __init__(
        self,
        stats: Mapping[str, Stat],
        words: Mapping[str, str],
        others: list[tuple[str, str]],
        examples: list[str],
        foreign: Set[str],
    ) -> None:
        self.stats, self.examples, self.foreign = stats, examples, foreign
        self.words = {lowered(word): word for word in words.values()}
        self.words |= {word: word for stat in stats.values() for word in stat.words}
        self.labels = {squeezed(w): key for key, stat in stats.items() for w in _labels(stat)}
        self.by_form = {'{}"': self.labels.get("range") or self.labels.get("rng", "")}
        self.by_form |= {stat.written: key for key, stat in stats.items()}
        label = any_of(word for stat in stats.values() for word in _labels(stat))
        rolled = [stat for stat in stats.values() if stat.rolled]
        forms = [_form(s.key, rf"(?:{any_of(_labels(s))}) ?[:=]? ?({DICE})") for s in rolled]
        # Dice with no label are the last such stat's, which is damage more often than not.
        forms += [_form(stat.key, f"({DICE})") for stat in rolled[-1:]]
        forms += [form for stat in stats.values() for form in _forms(stat, _VALUE)]
        if traits := sorted(words, key=lambda key: -len(words[key])):
            pattern = rf"(?!(?:{label})\b){_one_of(words[key] for key in traits)}"
            forms.append(_Form(pattern, [(key, 1) for key in traits]))
        forms += [_form(*other) for other in others]
        self._groups = [group for form in forms for group in form.groups]
        self._stat = re.compile("|".join(form.pattern for form in forms))
        parts = {"stat": self._stat.pattern, "label": label, "number": _VALUE}
        parts |= {"gap": _GAP, "minus": _MINUS}

        def fill(terminal: Any) -> None:
            pattern = terminal.pattern
            pattern.value = re.sub(r"<(\w+)>", lambda part: parts[part[1]], pattern.value)

        self._parser = Lark.open(
            "stat_line.lark", rel_to=__file__, parser="lalr", lexer="basic", edit_terminals=fill
        )
        # A part of a pasted line is scanned several times, to tell what it is.
        self.scan = lru_cache(maxsize=16)(self._scan)

    def _scan(self, text: str) -> tuple[Token, ...]:
        # A capital X on its own is kept, as the initial in "Weapon X 2" is no count.
        tokens = list(self._parsed("X ".join(map(lowered, re.split(r"\bX ", text)))))
        trios = zip(tokens, tokens[1:], tokens[2:], strict=False)
        fillers = {b for a, b, c in trios if a.key and c.key and b.text in ("and", "&")}
        return tuple(token for token in tokens if token not in fillers)

    def _parsed(self, text: str) -> Iterator[Token]:
        nodes: list[Any] = self._parser.parse(text).children
        for node in nodes:
            if isinstance(node, Tree):
                yield from self._paired(text, node.children)
            elif node.type == "WORD":
                yield Token(str(node), node.start_pos)
            else:
                at = node.start_pos
                while at < node.end_pos and (stat := self._stat.match(text, at)):
                    key, meaning = self._groups[(stat.lastindex or 0) - 1]
                    yield Token(stat[0], at, key, stat[stat.lastindex or 0], meaning)
                    at = stat.end()

    def _paired(self, text: str, chain: list[Any]) -> Iterator[Token]:
        # A spare number with a sign stands alone, unless its label is of a stat that takes one.
        stat = self.stats.get(self.labels.get(squeezed("".join(chain[-2:-1])), ""))
        is_loose = len(chain) % 2 and chain[-1][0] in "+-" and stat and stat.min >= 0
        last = [chain.pop()] if is_loose else []
        spare = len(chain) % 2
        yield from (self._alone(text, word) for word in chain[:spare])
        for left, right in zip(chain[spare::2], chain[spare + 1 :: 2], strict=True):
            number, label = (left, right) if left.type == "NUMBER" else (right, left)
            key, digits = self.labels[squeezed(label)], number.rstrip('+"')
            yield Token(text[left.start_pos : right.end_pos], left.start_pos, key, digits)
        yield from (self._alone(text, word) for word in last)

    def _alone(self, text: str, word: Any) -> Token:
        """A sign before a number, or a mark after it, tells its stat if one is written so."""
        form = "+{}" if word[0] in "+-" else "{}" + word[-1] if word[-1] in '+"' else "-"
        if word.isdigit() and text[: word.start_pos].endswith("/"):  # the 4 of `D 3/4`
            form = "/{}"
        digits = word.rstrip('+"') * (word.type == "NUMBER")
        return Token(str(word), word.start_pos, self.by_form.get(form, ""), digits)


def kept(build: Callable[[Notation], Grammar]) -> Callable[[Notation], Grammar]:
    """A grammar is slow to build, so it lives as long as its notation."""

    def grammar_of(notation: Notation) -> Grammar:
        if (grammar := notation.grammars.get(build.__name__)) is None:
            grammar = notation.grammars[build.__name__] = build(notation)
        return grammar

    return grammar_of


class _Form(NamedTuple):
    pattern: str
    groups: list[tuple[str, int]]  # for each of its groups, a key and a word's value


def _form(key: str, pattern: str) -> _Form:
    return _Form(pattern, [(key, 1)])


def _one_of(words: Iterable[str]) -> str:
    """Each has an empty group, which says that it was the one."""
    return f"(?:{'|'.join(f'{any_of([word])}()' for word in words)})" + r"(?![^\W\d])"


def _labels(stat: Stat) -> list[str]:
    """With any word that it is written with."""
    words = (word.strip(" +-:=()") for word in stat.written.split("{}"))
    return [*stat.labels, *(word for word in words if word.replace(" ", "").isalpha())]


def _forms(stat: Stat, number: str) -> Iterator[_Form]:
    """Each way to type a stat that needs no pairing."""
    label = f"(?:{any_of(_labels(stat))})"
    before, after = f"(?:{label} ?[:=-]? ?)?", rf"(?: {label}(?![^,)\]])(?! ?\d))?"
    if stat.words:
        meanings = [(stat.key, meaning) for meaning in stat.words.values()]
        yield _Form(before + _one_of(stat.words) + after, meanings)
    prefix, _, suffix = lowered(stat.written).partition("{}")
    is_labelled = re.fullmatch(r"[^\W\d]+ ?(?:-|\(\))", prefix + suffix)  # AP-1 and AP(1)
    if re.search(r"[^\w +]|\d", prefix + suffix) and not is_labelled:
        marks = ("[xX×*]" if c == "x" else re.escape(c) for c in suffix.replace(" ", ""))
        written = f"{re.escape(prefix.rstrip('+'))}{_NUMBER}{''.join(f' ?{c}' for c in marks)}"
        yield _form(stat.key, rf"{before}{written}(?!\d){after}")
    yield _form(stat.key, rf"{number}{label}(?![a-z])")
    yield _form(stat.key, label + number)
