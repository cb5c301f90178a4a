"""A game's turn: its actions, the slots that they spend and the conditions that they give."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import product

from bot.fight.games.file import ActionTable, GameFile
from bot.fight.games.names import at_key, formula_at, must_be_among
from bot.fight.state import Combatant

ATTACK, RELOAD = "attack", "reload"


class Action(ActionTable):
    """On a map, the first action with a `distance` is `/move`, and the second is `/move run:True`.
    With none, a move costs no action."""

    distance: Callable[[int], int] | None = None  # its `move`, for a mover with this Move
    allowed: Callable[[Mapping[str, int]], int] | None = None  # its `only_if`
    prepares_attack: bool = False  # of no use to one who has none left


class Turns:
    """`actions` are those behind `/act`. The main slot is the one that an attack spends."""

    def __init__(self, file: GameFile, has: Mapping[str, Callable[[Combatant], int]]) -> None:
        self._has = has
        self._file, self._slots = file, file.turns.slots
        tables = {ATTACK: ActionTable(), RELOAD: ActionTable(), **file.actions}
        self._all = {name: self._action(name, table, tables) for name, table in tables.items()}
        self.actions = {
            name: action for name, action in self._all.items() if name not in (ATTACK, RELOAD)
        }
        self.attack_word, self._main = self._all[ATTACK].label, self._all[ATTACK].slot
        self._moves = {name for name, action in self.actions.items() if action.distance}
        self._refusal = lru_cache(maxsize=1024)(self._work_out_refusal)

    def objection(self, combatant: Combatant, action: str) -> str | None:
        """Why it can't do this (`attack`, `reload` or one of `actions`) in this round."""
        why = None if self._is_unlimited(combatant) else self._refusal(action, combatant.spent)
        return why and why.replace("{name}", combatant.name)

    def ready(self, combatant: Combatant, action: str) -> bool:
        """Whether it is a likely one to do this next. One with no limit is not likely to move
        twice, or to do anything after its main action."""
        if not self._is_unlimited(combatant):
            return self._refusal(action, combatant.spent) is None
        if action in self._moves:
            return self._moves.isdisjoint(combatant.spent)
        return action not in combatant.spent and not self.is_done(combatant)

    def is_done(self, combatant: Combatant) -> bool:
        """Whether it gets no more actions this round unless it is named, though it has no limit."""
        main = (self._all[name].slot == self._main for name in combatant.spent)
        return self._is_unlimited(combatant) and any(main)

    def has_acted(self, combatant: Combatant) -> bool:
        """Whether play may move on from it unasked."""
        if self._is_unlimited(combatant):
            return bool(combatant.spent)
        return any(not self._all[name].prepares_attack for name in combatant.spent)

    def after(self, combatant: Combatant, name: str, round_: int) -> Combatant:
        """What doing this leaves in its flags. Round 0 is before initiative."""
        action = self._all[name]
        if action.slot == self._main:
            combatant = self._without(combatant, "it acts")
        elif not round_:
            combatant = replace(combatant, flags={})  # with no turns, this is its next one
        if action.gives is None:
            return combatant
        since = round_ if self._file.conditions[action.gives].until == "its next turn" else 1
        return replace(combatant, flags=combatant.flags | {action.gives: since})

    def given(self, combatant: Combatant, condition: str, round_: int) -> Combatant:
        """With a condition that an attack has given it."""
        return replace(combatant, flags=combatant.flags | {condition: 0})

    def turn_ended(self, combatant: Combatant) -> Combatant:
        return self._without(combatant, "it acts", "its turn ends")

    def turn_began(self, combatant: Combatant, round_: int) -> Combatant:
        return self._without(combatant, "its next turn", before=round_)

    def status(self, combatant: Combatant, round_: int) -> list[str]:
        """What the tracker says about its actions."""
        flags = [flag for flag in self._file.conditions if flag in combatant.flags]
        if not round_:
            return flags
        if self.is_done(combatant):
            return ["✓ acted", *flags]
        if self._is_unlimited(combatant):
            return ["moved"] * (not flags and not self._moves.isdisjoint(combatant.spent)) + flags
        if len(self._slots) == 1:
            return ["✓ acted"] * bool(combatant.spent) + flags
        open_ = {
            d.slot
            for name, d in self._all.items()
            if name != RELOAD and self.ready(combatant, name)
        }
        left = [slot for slot in self._slots if slot in open_]
        return [f"{' + '.join(left)} left" if left else "✓ acted", *flags]

    def _is_unlimited(self, combatant: Combatant) -> bool:
        return (self._file.ais if combatant.ai else self._file.players).unlimited

    def _work_out_refusal(self, name: str, spent: tuple[str, ...]) -> str | None:
        action = self._all[name]
        if used := [self._all[done] for done in spent if self._all[done].slot == action.slot]:
            if len(self._slots) == 1:
                return f"{{name}} has already used this round's {slot_name(action)}."
            how = used[-1].label.upper()
            return f"{{name}} has already used this turn's {slot_name(action)} ({how})."
        did = {f"did.{other}": other in spent for other in self._all}
        return action.or_else if action.allowed and not action.allowed(did) else None

    def _without(self, combatant: Combatant, *ends: str, before: int | None = None) -> Combatant:
        if not combatant.flags:
            return combatant
        kept = {
            flag: since
            for flag, since in combatant.flags.items()
            if self._file.conditions[flag].until not in ends or (before and since >= before)
        }
        return combatant if kept == combatant.flags else replace(combatant, flags=kept)

    def _action(self, name: str, table: ActionTable, every: Mapping[str, ActionTable]) -> Action:
        with at_key("actions", name, "slot"):
            slot = table.slot or every[ATTACK].slot or self._slots[-1]
            must_be_among(slot, self._slots, "one of the turn's slots")
        with at_key("actions", name, "gives"):
            if table.gives:
                must_be_among(table.gives, self._file.conditions, "a condition")
        did, path = [f"did.{other}" for other in every], ("actions", name)
        move = formula_at(table.move, ["attacker.move"], *path, "move") if table.move else None
        only_if = formula_at(table.only_if, did, *path, "only_if") if table.only_if else None
        if only_if:  # tried in every case now, so that it can't fail while a card is drawn
            with at_key(*path, "only_if"):
                for case in product((0, 1), repeat=len(only_if.names)):
                    only_if.value(dict(zip(only_if.names, case, strict=True)))
        return Action(
            verb=table.verb or f"{name}s",
            label=table.label or name.title(),
            slot=slot,
            distance=(lambda n: max(0, move.value({"attacker.move": n}))) if move else None,
            allowed=only_if.value if only_if else None,
            prepares_attack=any(m.action == name for m in self._file.modifiers.values()),
            **table.model_dump(exclude={"verb", "label", "slot"}),
        )


def slot_name(action: Action) -> str:
    """`Utility Action`, but `Action Phase`."""
    return action.slot if "action" in action.slot.lower() else f"{action.slot} Action"
