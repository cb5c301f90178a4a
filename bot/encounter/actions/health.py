"""`/damage` and `/heal`."""

from dataclasses import dataclass
from typing import Literal

from bot import limits
from bot.encounter._rights import must_see
from bot.encounter.attacks._harm import harm
from bot.encounter.events import Harmed
from bot.encounter.finding import find
from bot.encounter.scene import Action, Scene
from bot.encounter.state import Combatant
from bot.errors import UserError

Part = Literal["rider", "mount"]


@dataclass(frozen=True, kw_only=True)
class Adjust(Action):
    kind = "adjust"
    target: str
    amount: int
    heal: bool
    part: Part | None = None

    def apply(self, scene: Scene) -> None:
        target = find(scene.running(*(["part"] if self.part else [])), self.target)
        limits.within("amount", self.amount, 1, limits.AMOUNT, "amount:3")
        if self.part:
            must_see(scene, target, "choose the part", "part:")
        if self.part == "mount" and target.track is None:
            raise UserError(f"{target.name} has no Damage Track. Leave out part.", "part:")
        if self.part == "rider" and target.track and target.hp is None:
            raise UserError(f"{target.name} has only a Damage Track. Leave out part.", "part:")
        amount = -self.amount if self.heal else self.amount
        hurt = harm(scene, target, amount, on_track=self._on_track(target))
        scene.tell(Harmed(harm=hurt, amount=self.amount, healed=self.heal))
        if scene[target.id].mounted and not target.mounted:
            scene.note(f"{target.name} is riding again.", about=target)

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
