"""`/disengage`, and the Snap Attacks that it draws."""

from bot.errors import UserError
from bot.fight.events import Disengaged
from bot.fight.games import needs
from bot.fight.queries.sides import Sides
from bot.fight.queries.whos_up import DISENGAGE
from bot.fight.state import Combatant
from bot.fight.steps.change import Change, NeedsSquare, Ref, Request
from bot.fight.steps.finding import find, find_several, likely_actor, who_acts
from bot.fight.steps.moving import snap_attacks
from bot.fight.steps.rights import must_run
from bot.fight.steps.spending import take_turn


class Disengage(Request):
    kind = "disengage"
    per_combatant = True
    combatant: Ref | None = None
    others: str | None = None

    def apply(self, change: Change) -> None:
        fight = change.running(needs.SNAP_ATTACKS)
        others = [] if self.others is None else find_several(fight, self.others, "from")
        named = [c.id for c in others]
        actor = self._actor(change, named)
        must_run(change, actor)
        if actor.down:
            raise UserError(f"{actor.name} is down.", f"/heal target:{actor.name} amount:1")
        if fight.map:
            raise NeedsSquare(actor)
        ids = dict.fromkeys([*actor.contacts, *named])
        enemies = [change[id_] for id_ in ids if id_ != actor.id and not change[id_].down]
        if not enemies:
            sides = Sides(fight)
            foes = [
                c for c in fight.combatants.values() if not (c.down or sides.together(c, actor))
            ]
            raise UserError(
                f"{actor.name} is in contact with nobody. Name any who are, but have not fought.",
                *(f"from:{foe.name}" for foe in foes[:1]),
            )
        take_turn(change, actor, DISENGAGE, named=True, force=False, retry=self)
        change.tell(Disengaged(who=actor.who, enemies=tuple(enemy.name for enemy in enemies)))
        change.separate(actor.id, actor.contacts)
        snap_attacks(change, actor, enemies)

    def _actor(self, change: Change, named: list[int]) -> Combatant:
        if self.combatant is not None:
            return find(change.fight, self.combatant)
        sides = Sides(change.fight)

        def fits(c: Combatant) -> bool:
            if named:
                return not any(sides.together(c, change[id_]) for id_ in named)
            return bool(c.contacts)

        # One with no contact is refused for that, which says more than asking who is meant.
        actor = likely_actor(change, DISENGAGE, fits)
        if not actor and not named and not any(map(fits, change.fight.combatants.values())):
            actor = likely_actor(change, DISENGAGE)
        if actor:
            return actor
        raise who_acts(
            change,
            "Who disengages?",
            self,
            "combatant",
            lambda c: c.id not in named if named else fits(c),
        )
