"""A game's formulas in words."""

from collections.abc import Mapping

from bot.fight.games.game import Game
from bot.rules.formulas import Node, read_formula

# Each says that it holds, with `{}` where its denial has "n't".
_OF_EVERY_ATTACK = {
    "gun": "it is{} a shot",
    "melee": "it is{} melee",
    "short": "the range is{} short",
    "medium": "the range is{} medium",
    "long": "the range is{} long",
    "cover": "the target is{} in cover",
    "charge": "it is{} a charge",
    "snap": "it is{} a Snap Attack",
}
_COMPARISONS = {
    "<": "is{} below",
    "<=": "is{} at most",
    "=": "is{}",
    "==": "is{}",
    "!=": "is{} other than",
    ">=": "is{} at least",
    ">": "is{} above",
}
_OUTPUTS = {
    "total": "the total of the {} roll",
    "highest": "the highest die of the {} roll",
    "lowest": "the lowest die of the {} roll",
}
_SIGNS = {"add": " + ", "subtract": " − ", "multiply": " × ", "divide": " ÷ "}


class Phrases:
    def __init__(self, game: Game) -> None:
        self._file = file = game.file
        self._holds = dict(_OF_EVERY_ATTACK)
        self._holds |= {k: f"“{m.label}” is{{}} ticked" for k, m in file.modifiers.items()}
        self._holds |= {key: f"the house rule {key} is{{}} on" for key in file.house_rules}
        for key, action in game.turns.every_action.items():
            self._holds[f"did.{key}"] = f"it has{{}} used {action.label}"
        self._nouns = {"face": "it", "needs": "the number needed"}
        words = file.traits | {key: f"marked {self.condition(key)}" for key in file.conditions}
        for whose, stats, flags in (
            ("attacker", game.stats, words),
            ("target", game.stats, words),
            ("weapon", game.weapon_stats, file.weapon_traits),
        ):
            self._holds |= {f"{whose}.{k}": f"the {whose} is{{}} {w}" for k, w in flags.items()}
            for key, noun in ({k: s.noun for k, s in stats.items()} | {"mount": "mount"}).items():
                self._nouns[f"{whose}.{key}"] = f"the {whose}'s {noun}"
                self._holds[f"{whose}.has_{key}"] = f"the {whose} does{{}} have a {noun}"

    def condition(self, key: str) -> str:
        return self._file.conditions[key].label or key.replace("_", " ")

    def terms(self, terms: Mapping[str, str]) -> str:
        first, *rest = map(self.number, terms.values()) if terms else ["0"]
        return first + "".join(f"; less {t[1:]}" if t[0] == "−" else f"; plus {t}" for t in rest)

    def number(self, formula: str) -> str:
        return self._number(read_formula(formula).tree)

    def clause(self, formula: str) -> str:
        return self._clause(read_formula(formula).tree)

    def is_yes_or_no(self, node: Node) -> bool:
        if isinstance(node, str) and node in self._file.values:
            tree = read_formula(self._file.values[node]).tree
            return isinstance(tree, tuple) and self.is_yes_or_no(tree)
        if isinstance(node, tuple):
            return node[0] in ("and", "or", "not", *_COMPARISONS)
        return node in self._holds

    def noun(self, name: str) -> str:
        whose, _, what = name.replace("_", " ").rpartition(".")
        if whose and name.partition(".")[0] in self._file.rolls:
            return _OUTPUTS.get(what, f"the number of {what} in the {{}} roll").format(whose)
        return self._nouns.get(name) or (f"the {whose}'s {what}" if whose else f"“{what}”")

    def _number(self, node: Node) -> str:
        match node:
            case _ if self.is_yes_or_no(node):
                return f"1 if {self._clause(node)}"
            case int() | str():
                return self.noun(node) if isinstance(node, str) else str(node)
            case ("negate", part):
                return f"−{self._number(part) if self.is_yes_or_no(part) else self._part(part)}"
            case ("multiply", amount, test) if self.is_yes_or_no(test):
                return self._number(("if", test, amount, 0))
            case ("multiply", test, amount) if self.is_yes_or_no(test):
                return self._number(("if", test, amount, 0))
            case ("if", test, then, other):
                said = f"{self._part(then, *_SIGNS)} if {self._clause(test)}"
                return f"{said}, or else {self._number(other)}" if other else said
            case ("min" | "max" as pick, *parts):
                least = "the least" if pick == "min" else "the most"
                return f"{least} of {' and '.join(map(self._part, parts))}"
        sign, first, *rest = node
        tighter = ("multiply", "divide") if sign in ("add", "subtract") else ()
        plain = (*tighter, "add", "subtract") if tighter else ("multiply",)
        pieces = [self._part(first, *plain), *(self._part(part, *tighter) for part in rest)]
        return _SIGNS[sign].join(pieces) + (" rounded down" if sign == "divide" else "")

    def _part(self, node: Node, *plain: str) -> str:
        """In brackets, unless it is one thing or a `plain` kind of step."""
        said = self._number(node)
        steps = isinstance(node, tuple) and node[0] not in (*plain, "negate")
        chooses = " if " in said and not (
            isinstance(node, tuple) and node[0] in ("add", "subtract")
        )
        return f"({said})" if steps or chooses else said

    def _clause(self, node: Node, denial: str = "") -> str:
        match node:
            case ("not", part):
                return self._clause(part, "" if denial else "n't")
            case ("and" | "or" as joiner, *parts):
                said = [
                    f"({self._clause(part, denial)})"
                    if isinstance(part, tuple) and part[0] in {"and", "or"} - {joiner}
                    else self._clause(part, denial)
                    for part in parts
                ]
                return (" and " if (joiner == "and") != bool(denial) else " or ").join(said)
            case ("if", test, then, other) if not denial:
                either, else_ = self._clause(then), self._clause(other)
                return f"{either} (when {self._clause(test)}) or {else_} (when not)"
            case (str(sign), left, right) if sign in _COMPARISONS:
                verb = _COMPARISONS[sign].format(denial)
                return f"{self._part(left, *_SIGNS)} {verb} {self._part(right, *_SIGNS)}"
            case str() if node in self._holds:
                return self._holds[node].replace("{}", denial).replace("does have", "has")
            case str() if self.is_yes_or_no(node):
                return f"{self.noun(node)} is{denial} true"
        return f"{self._part(node, *_SIGNS)} {'is' if denial else 'is not'} 0"
