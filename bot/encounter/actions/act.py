"""`/act`: whatever is in the game's table of deeds."""

from dataclasses import replace

from bot.encounter._rights import must_run
from bot.encounter.actions.objectives import put_objective
from bot.encounter.attacks._rolling import OR_THE_BOT_ROLLS
from bot.encounter.events import Acted, Die, Throw
from bot.encounter.finding import find, find_objective, likely_actor, or_another, who_acts
from bot.encounter.games import needs
from bot.encounter.games.needs import Need
from bot.encounter.games.turns import Deed
from bot.encounter.maps.field import Field, walk_and_run
from bot.encounter.scene import Action, NeedsSquare, Question, Ref, Scene
from bot.encounter.sides import Sides
from bot.encounter.state import Combatant, Objective
from bot.encounter.turns._spending import must_stand, spend, take_turn
from bot.errors import UserError, mending, quoted
from bot.notation.lists import read_dice
from bot.notation.names import exact, listed, pick, possessive


class Act(Action):
    kind = "act"
    action: str
    combatant: Ref | None = None
    objective: Ref | None = None
    dice: str | None = None
    force: bool = False

    @property
    def stamp(self) -> str:
        return f"{self.action}:{self.combatant}"

    def apply(self, scene: Scene) -> None:
        fight = scene.running(needs.DEEDS)
        _must_be_this_games(scene, self.action)
        deeds = scene.game.deeds
        name = pick(self.action, list(deeds), "action", f"action:{next(iter(deeds))}")
        deed = deeds[name]
        actor = likely_actor(scene, name) if self.combatant is None else find(fight, self.combatant)
        if actor is None:
            raise who_acts(scene, "Who acts?", self, "combatant", lambda _: True)
        must_run(scene, actor)
        pinned = replace(self, combatant=actor.id)
        retry = replace(pinned, force=True)
        must_stand(scene, actor, force=self.force, retry=retry)
        named = self.combatant is not None
        try:
            take_turn(scene, actor, name, named=named, force=self.force, retry=retry)
            _must_have_an_objective(scene, actor, deed, force=self.force, retry=retry)
        except Question as refusal:
            if named:
                raise
            raise or_another(scene, refusal, self, actor, name, deed.verb) from None
        if deed.distance and fight.map:
            walk, _ = walk_and_run(scene.game)[0]
            raise NeedsSquare(actor, run=name != walk)
        spend(scene, actor.id, name)
        event = Acted(
            who=actor.who, deed=name, verb=deed.verb, effect=deed.effect, detail=_moved(actor, deed)
        )
        objective = pinned._objective(scene, actor, deed)
        if objective and fight.map and not Field(fight).can_work(actor, objective):
            scene.refuse_unless_forced(
                f"{actor.name} must be on or next to {objective.name}, at {objective.at}.",
                f"/move to:{objective.name} combatant:{actor.name}",
                force=self.force,
                retry=retry,
            )
        if self.dice is not None and not (objective and objective.below):
            raise UserError("This action rolls no die, so leave out dice.", "dice:")
        scene.tell(self._work(scene, event, objective) if objective else event)

    def _objective(self, scene: Scene, actor: Combatant, deed: Deed) -> Objective | None:
        if self.objective is not None:
            if not deed.works_objective:
                raise UserError(
                    f"{self.action.upper()} does nothing for an objective.", "objective:"
                )
            objective = find_objective(scene.fight, self.objective)
            if objective.done:
                raise UserError(f"{objective.name} is already done.", "objective:")
            if not Sides(scene.fight).works_for(actor, objective):
                whose = objective.side or "the PCs"
                raise UserError(
                    f"{objective.name} is an objective for {whose}, and not for {actor.name}.",
                    "objective:",
                )
            return objective
        open_ = Sides(scene.fight).open_objectives(actor) if deed.works_objective else []
        if scene.fight.map:
            open_ = [o for o in open_ if Field(scene.fight).can_work(actor, o)] or open_
        if len(open_) > 1:
            raise Question(
                f"Which objective: {listed([o.name for o in open_], 'or')}?",
                f"objective:{open_[0].name}",
                choices=[(o.name, replace(self, objective=o.name)) for o in open_],
            )
        return next(iter(open_), None)

    def _work(self, scene: Scene, event: Acted, objective: Objective) -> Acted:
        throw, works, sides = None, True, scene.game.die
        if objective.below:
            with mending("dice", ""):
                typed = None if self.dice is None else read_dice(self.dice, sides)
            faces = typed or scene.roll("dice", 1, sides)
            if len(faces) != 1:
                raise UserError(
                    f"This roll takes 1d{sides}, but dice has {len(faces)}. {OR_THE_BOT_ROLLS}",
                    "dice:",
                )
            works = faces[0] < objective.below
            throw = Throw(
                label="Roll",
                sides=sides,
                dice=(Die(faces[0], "hit" if works else "miss"),),
                made_of=f"1d{sides}",
                needs=f"needs below {objective.below}",
                table=self.dice is not None,
            )
        worked = replace(objective, progress=objective.progress + works)
        put_objective(scene, worked)
        effect = "" if works else "No progress."
        verb = f"{event.verb} with {objective.name}"
        return replace(event, verb=verb, effect=effect, throw=throw, objective=worked)


def _must_be_this_games(scene: Scene, typed: str) -> None:
    owner = needs.owner_of(Need(typed, lambda game: exact(typed, game.deeds)), scene.game)
    if owner and not exact(typed, scene.game.deeds):
        raise UserError(
            f"{quoted(typed)} belongs to {owner.title}, not to {scene.game.title}.",
            "/help topic:map" if scene.fight.map else f"/encounter start game:{owner.title}",
        )


def _must_have_an_objective(
    scene: Scene, actor: Combatant, deed: Deed, *, force: bool, retry: Act
) -> None:
    open_ = [o for o in scene.fight.objectives if deed.works_objective and not o.done]
    if deed.needs_objective and not open_:
        raise UserError("There is no open objective.", "/objective add name:Strongbox needs:2")
    if open_ and not Sides(scene.fight).open_objectives(actor):
        why = f"No open objective is for {possessive(actor.name)} side."
        scene.refuse_unless_forced(why, force=force, retry=retry)


def _moved(actor: Combatant, deed: Deed) -> str:
    if deed.distance is None:
        return ""
    if actor.move is None:
        return "No Move on the sheet, so no distance. /combatant edit adds one."
    return f"Moves up to {deed.distance(actor.move)} (Move {actor.move})."
