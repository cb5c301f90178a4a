"""`/disengage`, and the Snap Attacks that it draws."""

from dataclasses import dataclass

from bot.encounter import arms, turns
from bot.encounter._rights import is_theirs, must_run
from bot.encounter._striking import strike
from bot.encounter.events import Disengaged
from bot.encounter.finding import find, find_group, likely_actor, who_acts
from bot.encounter.games.game import EmptyPool, Situation, house_rule
from bot.encounter.scene import Action, Ref, Scene
from bot.encounter.state import Combatant, Fight
from bot.errors import UserError
from bot.notation.lists import read_names
from bot.notation.names import exact


@dataclass(frozen=True, kw_only=True)
class Disengage(Action):
    kind = "disengage"
    combatant: Ref | None = None
    others: str | None = None

    @property
    def stamp(self) -> str:
        return f"disengage:{self.combatant}"

    def apply(self, scene: Scene) -> None:
        fight = scene.running("/disengage")
        named = [c.id for c in self._named(fight)]
        actor = self._actor(scene, named)
        must_run(scene, actor)
        if actor.down:
            raise UserError(f"{actor.name} is down.", f"/heal target:{actor.name} amount:1")
        ids = dict.fromkeys([*actor.contacts, *named])
        enemies = [scene[id_] for id_ in ids if id_ != actor.id and not scene[id_].down]
        if not enemies:
            raise UserError(
                f"{actor.name} is in contact with nobody. Name any who are, but have not fought.",
                f"/disengage combatant:{actor.name} from:Ripper 1, Ripper 2",
            )
        turns.follow_play(scene, actor, "attack")
        scene.tell(Disengaged(who=actor.who, enemies=tuple(enemy.name for enemy in enemies)))
        scene.separate(actor.id, actor.contacts)
        scene.stamps.add(f"disengage:{actor.id}")
        for enemy in enemies:
            if scene[actor.id].down:
                scene.note(f"{actor.name} is down, so the other Snap Attacks are not rolled.")
                break
            _snap(scene, scene[enemy.id], scene[actor.id])

    def _named(self, fight: Fight) -> list[Combatant]:
        if self.others is None:
            return []
        whole = exact(self.others, (c.name for c in fight.combatants.values()))
        names = [whole] if whole else [name for name, _ in read_names(self.others)]
        return [c for name in names for c in find_group(fight, name)]

    def _actor(self, scene: Scene, named: list[int]) -> Combatant:
        if self.combatant is not None:
            return find(scene.fight, self.combatant)

        def fits(c: Combatant) -> bool:
            return c.id not in named if named else bool(c.contacts)

        current = [c for c in turns.on_turn(scene.fight) if fits(c) and is_theirs(scene, c)]
        if actor := likely_actor(scene, "attack", fits) or next(iter(current), None):
            return actor
        raise who_acts(scene, "Who disengages?", "/disengage combatant:{} from:Ripper 1")


def _snap(scene: Scene, enemy: Combatant, leaver: Combatant) -> None:
    weapon = arms.snap_weapon(enemy)
    if weapon is None:
        scene.note(f"{enemy.name} has nothing to make a Snap Attack with.")
        return
    situation = Situation(attacker=enemy, target=leaver, weapon=weapon, rules=scene.fight.rules)
    try:
        strike(scene, scene.game, situation, snap=True)
    except EmptyPool:
        scene.note(f"{enemy.name} has no dice to roll. {house_rule('minimum_die', False)}")
