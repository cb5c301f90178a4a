"""`/condition`."""

from dataclasses import replace

from bot import limits
from bot.errors import UserError, mending
from bot.fight.events import ConditionChanged
from bot.fight.state import Combatant, Condition
from bot.fight.steps.change import Change, Request
from bot.fight.steps.finding import find_group
from bot.notation.names import fold, pick, read_name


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
            condition = Condition(read_name(self.name), self.rounds)
        for bearer in bearers:
            waits = bool(bearer.spent) and bearer.entry not in change.fight.done
            others = _without(bearer, condition.name)
            if len(others) >= limits.CONDITIONS:
                raise UserError(
                    f"{bearer.name} has {limits.CONDITIONS} conditions, which is the limit.",
                    f"/condition remove combatant:{bearer.name} name:{others[0].name}",
                )
            change.put(replace(bearer, conditions=(*others, replace(condition, waits=waits))))
        names = tuple(bearer.name for bearer in bearers)
        change.tell(ConditionChanged(names=names, condition=condition, added=True))


class RemoveCondition(Request):
    kind = "condition remove"
    combatant: str
    name: str

    def apply(self, change: Change) -> None:
        found = find_group(change.running(), self.combatant)
        borne = list(dict.fromkeys(condition.name for c in found for condition in c.conditions))
        name = pick(self.name, borne, f"condition on {found[0].name}", "/initiative show")
        bearers = [c for c in found if _without(c, name) != c.conditions]
        change.put(*(replace(c, conditions=_without(c, name)) for c in bearers))
        names = tuple(bearer.name for bearer in bearers)
        change.tell(ConditionChanged(names=names, condition=Condition(name), added=False))


def _without(bearer: Combatant, name: str) -> tuple[Condition, ...]:
    return tuple(c for c in bearer.conditions if fold(c.name) != fold(name))
