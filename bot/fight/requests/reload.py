"""`/reload`."""

from dataclasses import replace

from bot.errors import UserError
from bot.fight.events import GunsListed, Reloaded
from bot.fight.games import needs
from bot.fight.games.needs import game_for
from bot.fight.queries.weapons import named_weapon
from bot.fight.queries.whos_up import RELOAD
from bot.fight.state import Combatant
from bot.fight.steps.change import Change, Question, Ref, Request, fight_is_over
from bot.fight.steps.finding import find, likely_actor
from bot.fight.steps.rights import is_theirs, must_run
from bot.fight.steps.spending import must_stand, spend, take_turn
from bot.notation.names import exact, listed, pick


class Reload(Request):
    kind = "reload"
    per_combatant = True
    combatant: Ref | None = None
    weapon: Ref | None = None
    force: bool = False

    def apply(self, change: Change) -> None:
        game_for(change.fight, [needs.RELOADING], change.games)
        if change.fight.over and change.before.combatants:
            raise fight_is_over()
        actor = self._actor(change)
        if actor is None or (not actor.empty and self.weapon is None):
            cast = change.fight.combatants.values()
            change.tell(GunsListed(guns=tuple((c.name, gun) for c in cast for gun in c.empty)))
            return
        must_run(change, actor)
        gun = self._gun(actor)
        retry = Reload(combatant=actor.id, weapon=gun, force=True)
        must_stand(change, actor, force=self.force, retry=retry)
        named = self.combatant is not None
        take_turn(change, actor, RELOAD, named=named, force=self.force, retry=retry)
        spend(change, actor.id, RELOAD)
        change.put(replace(change[actor.id], empty=tuple(g for g in actor.empty if g != gun)))
        change.tell(Reloaded(who=actor.who, weapon=gun))

    def _actor(self, change: Change) -> Combatant | None:
        if self.combatant is not None:
            return find(change.running(), self.combatant)
        if actor := likely_actor(change, RELOAD, lambda c: bool(c.empty) and not c.down):
            return actor
        cast = change.fight.combatants.values()
        theirs = [c for c in cast if c.empty and not c.down and is_theirs(change, c)]
        if len(theirs) > 1:
            raise Question(
                f"Who reloads: {listed([c.name for c in theirs], 'or')}?",
                f"combatant:{theirs[0].name}",
                choices=[(c.name, replace(self, combatant=c.id)) for c in theirs],
            )
        return next(iter(theirs), None)

    def _gun(self, actor: Combatant) -> str:
        if self.weapon is None:
            if len(actor.empty) == 1:
                return actor.empty[0]
            raise Question(
                f"Which gun does {actor.name} reload: {listed(actor.empty, 'or')}?",
                f"weapon:{actor.empty[0]}",
                choices=[(g, replace(self, combatant=actor.id, weapon=g)) for g in actor.empty],
            )
        names = [weapon.name for weapon in actor.weapons]
        example = f"weapon:{next(iter(actor.empty), '')}"
        if isinstance(self.weapon, str) and actor.empty and not exact(self.weapon, names):
            return pick(self.weapon, actor.empty, f"empty gun of {actor.name}'s", example)
        gun = named_weapon(actor, self.weapon, example).name
        if gun not in actor.empty:
            raise UserError(f"{actor.name}'s {gun} doesn't need reloading.", example)
        return gun
