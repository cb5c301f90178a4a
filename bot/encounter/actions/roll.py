"""`/roll`: dice that belong to no fight."""

from dataclasses import dataclass

from bot.encounter.events import Rolled
from bot.encounter.scene import Action, Scene
from bot.errors import mending
from bot.notation.rolls import read_roll
from bot.rules.expression import Roll, roll


@dataclass(frozen=True, kw_only=True)
class RollDice(Action):
    """Offers `Roll again` and then, for a hidden roll, `Reveal`."""

    kind = "roll"
    dice: str
    hidden: bool = False

    def apply(self, scene: Scene) -> None:
        with mending("dice"):
            rolled = roll(read_roll(self.dice), scene.dice)
        scene.tell(Rolled(roll=rolled, hidden=self.hidden))
        scene.offers.append(self)
        if self.hidden:
            scene.offers.append(Reveal(roll=rolled))


@dataclass(frozen=True, kw_only=True)
class Reveal(Action):
    kind = "reveal"
    roll: Roll

    def apply(self, scene: Scene) -> None:
        scene.tell(Rolled(roll=self.roll, revealed=True))
