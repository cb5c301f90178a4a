"""`/condition`."""

from dataclasses import replace

from bot import limits
from bot.errors import UserError, mending
from bot.fight.events import ConditionChanged
from bot.fight.state import Combatant, Condition
from bot.fight.steps.change import Change, Request
from bot.fight.steps.finding import find_group
from bot.fight.steps.rights import must_edit
from bot.notation.names import LABEL_BREAK, fold, pick, read_name


class AddCondition(Request):
    kind = "condition add"
    combatant: str
    name: str
    rounds: int | None = None
    lasting: bool | None = None  # left out, it is as the game says, or as its bearers have it

    def apply(self, change: Change) -> None:
        bearers, turns = _bearers(change, self.combatant), change.game.turns
        if self.rounds is not None:
            limits.within("rounds", self.rounds, 1, limits.AMOUNT, "rounds:2")
            if self.lasting:
                raise UserError("A lasting condition stays until it is removed.", "rounds:")
        with mending("name", "Stunned"):
            key = turns.key_of(self.name.partition(LABEL_BREAK)[0])
            name = turns.label(key) if key else read_name(self.name)
        lasting = self.lasting
        if lasting is None:
            had = (c for one in bearers for c in one.conditions if fold(c.name) == fold(name))
            usual = bool(key and turns.lasts(key)) or any(c.lasting for c in had)
            lasting = usual and self.rounds is None
        if change.fight.over and not lasting:
            raise UserError(
                "The fight is over, so only a lasting condition can be added.", "lasting:True"
            )
        brought = lasting and not (change.fight.begun or change.fight.over)
        condition = Condition(name, self.rounds, lasting=lasting, brought=brought)
        for bearer in (turns.without(one, name) for one in bearers):
            if key and self.rounds is None and not (lasting or turns.lasts(key)):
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
        found = _bearers(change, self.combatant)
        turns = change.game.turns
        borne = list(dict.fromkeys(name for c in found for name in turns.names_on(c)))
        key = turns.key_of(self.name)
        typed = next((name for name in borne if key and turns.key_of(name) == key), self.name)
        name = pick(typed, borne, f"condition on {found[0].name}", "/initiative show")
        bearers = [c for c in found if turns.without(c, name) != c]
        change.put(*(turns.without(c, name) for c in bearers))
        names = tuple(bearer.name for bearer in bearers)
        lasting = any(one.lasting and one.name == name for c in bearers for one in c.conditions)
        gone = Condition(name, lasting=lasting)
        change.tell(ConditionChanged(names=names, condition=gone, added=False))


def _bearers(change: Change, typed: str) -> list[Combatant]:
    """In a fight anyone may label them. After it, that is for their owner or a GM."""
    found = find_group(change.running_or_ended(), typed)
    for combatant in found if change.fight.over else ():
        must_edit(change, combatant, "change its conditions after the fight")
    return found
