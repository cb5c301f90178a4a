"""`/reload`."""

from dataclasses import replace

from bot.encounter._rights import is_theirs, must_run
from bot.encounter.attacks.weapons import named_weapon
from bot.encounter.events import GunsListed, Reloaded
from bot.encounter.finding import find, likely_actor
from bot.encounter.games import needs
from bot.encounter.games.needs import game_for
from bot.encounter.scene import Action, Question, Ref, Scene, fight_is_over
from bot.encounter.state import Combatant
from bot.encounter.turns._spending import must_stand, spend, take_turn
from bot.encounter.turns.whos_up import RELOAD
from bot.errors import UserError
from bot.notation.names import exact, listed, pick


class Reload(Action):
    kind = "reload"
    per_combatant = True
    combatant: Ref | None = None
    weapon: Ref | None = None
    force: bool = False

    def apply(self, scene: Scene) -> None:
        game_for(scene.fight, [needs.RELOADING])
        if scene.fight.over and scene.before.combatants:
            raise fight_is_over()
        actor = self._actor(scene)
        if actor is None or (not actor.empty and self.weapon is None):
            cast = scene.fight.combatants.values()
            scene.tell(GunsListed(guns=tuple((c.name, gun) for c in cast for gun in c.empty)))
            return
        must_run(scene, actor)
        gun = self._gun(actor)
        retry = Reload(combatant=actor.id, weapon=gun, force=True)
        must_stand(scene, actor, force=self.force, retry=retry)
        named = self.combatant is not None
        take_turn(scene, actor, RELOAD, named=named, force=self.force, retry=retry)
        spend(scene, actor.id, RELOAD)
        scene.put(replace(scene[actor.id], empty=tuple(g for g in actor.empty if g != gun)))
        scene.tell(Reloaded(who=actor.who, weapon=gun))

    def _actor(self, scene: Scene) -> Combatant | None:
        if self.combatant is not None:
            return find(scene.running(), self.combatant)
        if actor := likely_actor(scene, RELOAD, lambda c: bool(c.empty) and not c.down):
            return actor
        cast = scene.fight.combatants.values()
        theirs = [c for c in cast if c.empty and not c.down and is_theirs(scene, c)]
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
