"""`/disengage`, and the Snap Attacks that it draws."""

from bot.encounter._rights import must_run
from bot.encounter.attacks._snapping import snap_attacks
from bot.encounter.events import Disengaged
from bot.encounter.finding import find, find_several, likely_actor, who_acts
from bot.encounter.games import needs
from bot.encounter.scene import Action, NeedsSquare, Ref, Scene
from bot.encounter.sides import Sides
from bot.encounter.state import Combatant
from bot.encounter.turns._spending import take_turn
from bot.encounter.turns.whos_up import DISENGAGE
from bot.errors import UserError


class Disengage(Action):
    kind = "disengage"
    per_combatant = True
    combatant: Ref | None = None
    others: str | None = None

    def apply(self, scene: Scene) -> None:
        fight = scene.running(needs.SNAP_ATTACKS)
        others = [] if self.others is None else find_several(fight, self.others, "from")
        named = [c.id for c in others]
        actor = self._actor(scene, named)
        must_run(scene, actor)
        if actor.down:
            raise UserError(f"{actor.name} is down.", f"/heal target:{actor.name} amount:1")
        if fight.map:
            raise NeedsSquare(actor)
        ids = dict.fromkeys([*actor.contacts, *named])
        enemies = [scene[id_] for id_ in ids if id_ != actor.id and not scene[id_].down]
        if not enemies:
            sides = Sides(fight)
            foes = [
                c for c in fight.combatants.values() if not (c.down or sides.together(c, actor))
            ]
            raise UserError(
                f"{actor.name} is in contact with nobody. Name any who are, but have not fought.",
                *(f"from:{foe.name}" for foe in foes[:1]),
            )
        take_turn(scene, actor, DISENGAGE, named=True, force=False, retry=self)
        scene.tell(Disengaged(who=actor.who, enemies=tuple(enemy.name for enemy in enemies)))
        scene.separate(actor.id, actor.contacts)
        snap_attacks(scene, actor, enemies)

    def _actor(self, scene: Scene, named: list[int]) -> Combatant:
        if self.combatant is not None:
            return find(scene.fight, self.combatant)
        sides = Sides(scene.fight)

        def fits(c: Combatant) -> bool:
            if named:
                return not any(sides.together(c, scene[id_]) for id_ in named)
            return bool(c.contacts)

        # One with no contact is refused for that, which says more than asking who is meant.
        actor = likely_actor(scene, DISENGAGE, fits)
        if not actor and not named and not any(map(fits, scene.fight.combatants.values())):
            actor = likely_actor(scene, DISENGAGE)
        if actor:
            return actor
        raise who_acts(
            scene,
            "Who disengages?",
            self,
            "combatant",
            lambda c: c.id not in named if named else fits(c),
        )
