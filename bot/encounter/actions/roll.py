"""`/roll`: dice that belong to no fight."""

from bot.encounter.events import Rolled
from bot.encounter.finding import with_option
from bot.encounter.scene import Action, Question, Scene
from bot.errors import mending
from bot.notation.rolls import TwoReadings, read_roll
from bot.rules.expression import Roll, roll


class RollDice(Action):
    """Offers `Roll again` and then, for a hidden roll, `Reveal`."""

    kind = "roll"
    dice: str
    hidden: bool = False

    def apply(self, scene: Scene) -> None:
        try:
            with mending("dice"):
                rolled = roll(read_roll(self.dice), scene.dice)
        except TwoReadings as unclear:
            raise question_of(unclear, self, "dice") from None
        scene.tell(Rolled(roll=rolled, hidden=self.hidden))
        scene.offers.append(self)
        if self.hidden:
            scene.offers.append(Reveal(roll=rolled))


class Reveal(Action):
    kind = "reveal"
    roll: Roll

    def apply(self, scene: Scene) -> None:
        scene.tell(Rolled(roll=self.roll, revealed=True))


def question_of(unclear: TwoReadings, action: Action, option: str) -> Question:
    """The refusal, with a button for each reading of the dice in this option."""
    choices = [(k, with_option(action, option, text)) for k, text in unclear.readings.items()]
    examples = (f"{option}:{text}" for text in unclear.readings.values())
    return Question(unclear.message, *examples, choices=choices)
