"""`/roll`: dice that belong to no fight."""

from bot.errors import mending
from bot.fight.events import Rolled
from bot.fight.steps.change import Change, Question, Request
from bot.fight.steps.finding import with_option
from bot.notation.rolls import TwoReadings, read_roll
from bot.rules.expression import Roll, roll


class RollDice(Request):
    """Offers `Roll again` and then, for a hidden roll, `Reveal`."""

    kind = "roll"
    dice: str
    hidden: bool = False

    def apply(self, change: Change) -> None:
        try:
            with mending("dice"):
                rolled = roll(read_roll(self.dice), change.dice)
        except TwoReadings as unclear:
            raise question_of(unclear, self, "dice") from None
        change.tell(Rolled(roll=rolled, hidden=self.hidden))
        change.saved_requests.append(self)
        if self.hidden:
            change.saved_requests.append(Reveal(roll=rolled))


class Reveal(Request):
    kind = "reveal"
    roll: Roll

    def apply(self, change: Change) -> None:
        change.tell(Rolled(roll=self.roll, revealed=True))


def question_of(unclear: TwoReadings, request: Request, option: str) -> Question:
    """The refusal, with a button for each reading of the dice in this option."""
    choices = [(k, with_option(request, option, text)) for k, text in unclear.readings.items()]
    examples = (f"{option}:{text}" for text in unclear.readings.values())
    return Question(unclear.message, *examples, choices=choices)
