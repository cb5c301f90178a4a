"""`/damage` and `/heal`."""

import re
from typing import Literal

from bot import limits
from bot.errors import UserError, mending
from bot.fight.events import Harmed
from bot.fight.games import needs
from bot.fight.requests.roll import question_of
from bot.fight.state import Combatant
from bot.fight.steps.change import Change, Request
from bot.fight.steps.finding import find_several
from bot.fight.steps.rights import must_see
from bot.fight.steps.rolling import harm
from bot.notation.names import tidy
from bot.notation.rolls import TwoReadings, read_roll
from bot.rules.expression import Roll, roll

Part = Literal["rider", "mount"]


class Adjust(Request):
    kind = "adjust"
    target: str
    amount: int | str  # a number, or dice that are rolled once for all the targets
    heal: bool
    part: Part | None = None

    def apply(self, change: Change) -> None:
        fight = change.running(*needs.of_options(self.given))
        targets = find_several(fight, self.target, "target")
        for target in targets:
            self._must_have_the_part(change, target)
        try:
            amount, rolled = _amount(change, tidy(str(self.amount)))
        except TwoReadings as unclear:
            raise question_of(unclear, self, "amount") from None
        for target in targets:
            signed = -amount if self.heal else amount
            hurt = harm(change, change[target.id], signed, on_track=self._on_track(target))
            shown = rolled if target is targets[0] else None
            change.tell(Harmed(harm=hurt, amount=amount, healed=self.heal, roll=shown))
            if change[target.id].mounted and not target.mounted:
                change.note(f"{target.name} is riding again.", about=target)

    def _must_have_the_part(self, change: Change, target: Combatant) -> None:
        if self.part:
            must_see(change, target, "choose the part", "part:")
        if self.part == "mount" and target.track is None:
            raise UserError(f"{target.name} has no Damage Track. Leave out part.", "part:")
        if self.part == "rider" and target.track and target.hp is None:
            raise UserError(f"{target.name} has only a Damage Track. Leave out part.", "part:")

    def _on_track(self, target: Combatant) -> bool:
        if self.part:
            return self.part == "mount"
        if target.hp is None:
            return target.track is not None and (
                target.on_track or target.down or not target.wounds
            )
        if not self.heal:
            return target.on_track
        # Healing goes where damage would, unless only the other part is hurt.
        return bool(target.marks) and not target.down and (target.on_track or not target.wounds)


def _amount(change: Change, typed: str) -> tuple[int, Roll | None]:
    """Dice that come to less than nothing give 0."""
    with mending("amount", "3", "1d6+1"):
        number = re.fullmatch(r"[-+]?\d+", typed)
        if len(typed) > limits.ROLL_TEXT or not (number or "d" in typed.lower()):
            raise UserError("The amount is a whole number, or dice.")
        if number:
            return limits.within("amount", int(typed), 1, limits.AMOUNT), None
        rolled = roll(read_roll(typed), change.dice)
        if len(rolled.throws) > 1 or rolled.more or rolled.throws[0].passed is not None:
            raise UserError("The amount is one roll, which counts for every target.")
        total = max(0, rolled.throws[0].total)
        return limits.within("amount", total, 0, limits.AMOUNT), rolled
