"""A game's actions, checked and compiled."""

from collections.abc import Callable, Mapping

from bot.errors import UserError
from bot.fight.games.file import ActionTable, GameFile
from bot.fight.games.names import at_key, formula_at, must_be_among
from bot.fight.state import Combatant
from bot.rules.formulas import Formula

ATTACK, RELOAD = "attack", "reload"

Readers = Mapping[str, Callable[[Combatant], int]]


class Rule:
    """An action's formula, with what it reads of whoever takes the action."""

    def __init__(self, formula: Formula, has: Readers) -> None:
        self.value, self._did = formula.value, [n for n in formula.names if n not in has]
        self.reads = {name: has[name] for name in sorted(formula.names) if name in has}

    def of(self, actor: Combatant, spent: tuple[str, ...] = ()) -> int:
        names = {name: spent.count(name[len("did.") :]) for name in self._did}
        return self.value(names | {name: read(actor) for name, read in self.reads.items()})


class Action(ActionTable, arbitrary_types_allowed=True):
    """On a map, the first action with a `distance` is `/move`, and the second is `/move run:True`.
    With none, a move costs no action."""

    distance: Callable[[Combatant], int] | None = None  # 0 where its `move` can't be worked out
    reach: Rule | None = None  # its `move`
    allowed: Rule | None = None  # its `only_if`
    prepares_attack: bool = False  # of no use to one who has none left


def actions_of(file: GameFile, has: Readers) -> dict[str, Action]:
    """With `attack` and `reload`, which every game has."""
    tables = {ATTACK: ActionTable(), RELOAD: ActionTable(), **file.actions}
    has = {f"attacker.{key}": read for key, read in has.items()}
    return {name: _action(file, name, tables, has) for name in tables}


def slot_name(action: Action) -> str:
    """`Utility Action`, but `Action Phase`."""
    return action.slot if "action" in action.slot.lower() else f"{action.slot} Action"


def _action(file: GameFile, name: str, every: Mapping[str, ActionTable], has: Readers) -> Action:
    table, words = every[name], name.replace("_", " ")

    def rule(key: str, *more: str) -> Rule | None:
        if not (text := getattr(table, key)):
            return None
        found = Rule(formula_at(text, [*has, *more], "actions", name, key), has)
        if not found.reads:  # one that reads a sheet can only be tried in play
            with at_key("actions", name, key):
                for spent in (), tuple(every):
                    found.of(Combatant(name=""), spent)
        return found

    def distance(mover: Combatant) -> int:
        try:
            return max(0, reach.of(mover)) if reach else 0
        except UserError:
            return 0

    with at_key("actions", name, "slot"):
        slot = table.slot or every[ATTACK].slot or file.turns.slots[-1]
        must_be_among(slot, file.turns.slots, "one of the turn's slots")
    for key in ("gives", "removes"):
        with at_key("actions", name, key):
            if (condition := getattr(table, key)) is not None:
                must_be_among(condition, file.conditions, "a condition")
    reach, (first, *rest) = rule("move"), words.split(" ")
    return Action(
        verb=table.verb or " ".join([_does(first), *rest]),
        label=table.label or words.capitalize(),
        effect=table.effect or (file.conditions[table.gives].effect if table.gives else ""),
        slot=slot,
        distance=distance if reach else None,
        reach=reach,
        allowed=rule("only_if", *(f"did.{other}" for other in every)),
        prepares_attack=any(m.action == name for m in file.modifiers.values()),
        **table.model_dump(exclude={"verb", "label", "effect", "slot"}),
    )


def _does(verb: str) -> str:
    """`aims`, `dashes`, `rallies`."""
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return f"{verb[:-1]}ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")
