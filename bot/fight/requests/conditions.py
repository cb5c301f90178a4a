"""`/condition`."""

from dataclasses import replace

from bot import limits
from bot.errors import UserError, mending
from bot.fight.events import ConditionChanged
from bot.fight.state import Condition
from bot.fight.steps.change import Change, Request
from bot.fight.steps.finding import find_group
from bot.notation.names import LABEL_BREAK, pick, read_name


class AddCondition(Request):
    kind = "condition add"
    combatant: str
    name: str
    rounds: int | None = None

    def apply(self, change: Change) -> None:
        bearers = find_group(change.running(), self.combatant)
        if self.rounds is not None:
            limits.within("rounds", self.rounds, 1, limits.AMOUNT, "rounds:2")
        with mending("name", "Stunned"):
            turns = change.game.turns
            key = turns.key_of(self.name.partition(LABEL_BREAK)[0])
            condition = Condition(turns.label(key) if key else read_name(self.name), self.rounds)
        for bearer in (turns.without(one, condition.name) for one in bearers):
            if key and self.rounds is None:
                change.put(turns.given(change.fight, bearer, key))
                continue
            waits = bool(bearer.spent) and bearer.entry not in change.fight.done
            if len(others := bearer.conditions) >= limits.CONDITIONS:
                raise UserError(
                    f"{bearer.name} has {limits.CONDITIONS} conditions, which is the limit.",
                    f"/condition remove combatant:{bearer.name} name:{others[0].name}",
                )
            change.put(replace(bearer, conditions=(*others, replace(condition, waits=waits))))
        names = tuple(bearer.name for bearer in bearers)
        change.tell(ConditionChanged(names=names, condition=condition, added=True))
        if key and (effect := change.game.file.conditions[key].effect):
            change.note(effect)


class RemoveCondition(Request):
    kind = "condition remove"
    combatant: str
    name: str

    def apply(self, change: Change) -> None:
        found = find_group(change.running(), self.combatant)
        turns = change.game.turns
        borne = list(dict.fromkeys(name for c in found for name in turns.names_on(c)))
        key = turns.key_of(self.name)
        typed = next((name for name in borne if key and turns.key_of(name) == key), self.name)
        name = pick(typed, borne, f"condition on {found[0].name}", "/initiative show")
        bearers = [c for c in found if turns.without(c, name) != c]
        change.put(*(turns.without(c, name) for c in bearers))
        names = tuple(bearer.name for bearer in bearers)
        change.tell(ConditionChanged(names=names, condition=Condition(name), added=False))
