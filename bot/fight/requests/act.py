"""`/act`: whatever is in the game's table of actions."""

from dataclasses import replace

from bot.errors import UserError, mending, quoted
from bot.fight.events import Acted, Die, Throw
from bot.fight.games import needs
from bot.fight.games.needs import Need
from bot.fight.games.turns import Action
from bot.fight.queries.field import Field, walk_and_run
from bot.fight.queries.sides import Sides
from bot.fight.requests.objectives import put_objective
from bot.fight.state import Combatant, Objective
from bot.fight.steps.change import Change, NeedsSquare, Question, Ref, Request
from bot.fight.steps.finding import find, find_objective, likely_actor, or_another, who_acts
from bot.fight.steps.rights import must_run
from bot.fight.steps.spending import must_stand, spend, take_turn
from bot.fight.steps.table_dice import OR_THE_BOT_ROLLS
from bot.notation.lists import read_dice
from bot.notation.names import exact, listed, pick, possessive


class Act(Request):
    kind = "act"
    action: str
    combatant: Ref | None = None
    objective: Ref | None = None
    dice: str | None = None
    force: bool = False

    @property
    def done_key(self) -> str:
        return f"{self.action}:{self.combatant}"

    def apply(self, change: Change) -> None:
        fight = change.running(needs.ACTIONS)
        _must_be_this_games(change, self.action)
        actions = change.game.actions
        labels = {action.label: name for name, action in actions.items()}
        example = f"action:{next(iter(actions))}"
        name = exact(self.action, actions) or labels.get(exact(self.action, labels) or "")
        name = name or pick(self.action, list(actions), "action", example)
        action = actions[name]
        actor = (
            likely_actor(change, name) if self.combatant is None else find(fight, self.combatant)
        )
        if actor is None:
            raise who_acts(change, "Who acts?", self, "combatant", lambda _: True)
        must_run(change, actor)
        pinned = replace(self, combatant=actor.id)
        retry = replace(pinned, force=True)
        must_stand(change, actor, force=self.force, retry=retry)
        named = self.combatant is not None
        try:
            take_turn(change, actor, name, named=named, force=self.force, retry=retry)
            _must_have_an_objective(change, actor, action, force=self.force, retry=retry)
        except Question as refusal:
            if named:
                raise
            raise or_another(change, refusal, self, actor, name, action.verb) from None
        if action.distance and fight.map:
            walk, _ = walk_and_run(change.game)[0]
            raise NeedsSquare(actor, run=name != walk)
        turns, actor = change.game.turns, change[actor.id]
        if action.removes and not turns.changes(actor, name):
            why = f"{actor.name} isn't {turns.label(action.removes)}."
            change.refuse_unless_forced(why, force=self.force, retry=retry)
        spend(change, actor.id, name)
        freed = action.removes and turns.without(actor, action.removes) != actor
        lifted = f"No longer {turns.label(action.removes or '')}. " if freed else ""
        event = Acted(
            who=actor.who,
            action=name,
            verb=action.verb,
            effect=(lifted + action.effect).strip(),
            detail=_moved(actor, action),
        )
        objective = pinned._objective(change, actor, action)
        if objective and fight.map and not Field(fight).can_work(actor, objective):
            change.refuse_unless_forced(
                f"{actor.name} must be on or next to {objective.name}, at {objective.at}.",
                f"/move to:{objective.name} combatant:{actor.name}",
                force=self.force,
                retry=retry,
            )
        if self.dice is not None and not (objective and objective.below):
            raise UserError("This action rolls no die, so leave out dice.", "dice:")
        change.tell(self._work(change, event, objective) if objective else event)

    def _objective(self, change: Change, actor: Combatant, action: Action) -> Objective | None:
        if self.objective is not None:
            if not action.objective:
                raise UserError(
                    f"{self.action.upper()} does nothing for an objective.", "objective:"
                )
            objective = find_objective(change.fight, self.objective)
            if objective.done:
                raise UserError(f"{objective.name} is already done.", "objective:")
            if not Sides(change.fight).works_for(actor, objective):
                whose = objective.side or change.game.players_word
                raise UserError(
                    f"{objective.name} is an objective for {whose}, and not for {actor.name}.",
                    "objective:",
                )
            return objective
        open_ = Sides(change.fight).open_objectives(actor) if action.objective else []
        if change.fight.map:
            open_ = [o for o in open_ if Field(change.fight).can_work(actor, o)] or open_
        if len(open_) > 1:
            raise Question(
                f"Which objective: {listed([o.name for o in open_], 'or')}?",
                f"objective:{open_[0].name}",
                choices=[(o.name, replace(self, objective=o.name)) for o in open_],
            )
        return next(iter(open_), None)

    def _work(self, change: Change, event: Acted, objective: Objective) -> Acted:
        throw, works, sides = None, True, change.game.die
        if objective.below:
            with mending("dice", ""):
                typed = None if self.dice is None else read_dice(self.dice, sides)
            faces = typed or change.roll("dice", 1, sides)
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
        put_objective(change, worked)
        effect = "" if works else "No progress."
        verb = f"{event.verb} with {objective.name}"
        return replace(event, verb=verb, effect=effect, throw=throw, objective=worked)


def _must_be_this_games(change: Change, typed: str) -> None:
    owner = needs.owner_of(Need(typed, lambda game: exact(typed, game.actions)), change.game)
    if owner and not exact(typed, change.game.actions):
        raise UserError(
            f"{quoted(typed)} belongs to {owner.title}, not to {change.game.title}.",
            "/help topic:map" if change.fight.map else f"/encounter start game:{owner.title}",
        )


def _must_have_an_objective(
    change: Change, actor: Combatant, action: Action, *, force: bool, retry: Act
) -> None:
    open_ = [o for o in change.fight.objectives if action.objective and not o.done]
    if action.objective == "needed" and not open_:
        raise UserError("There is no open objective.", "/objective add name:Strongbox needs:2")
    if open_ and not Sides(change.fight).open_objectives(actor):
        why = f"No open objective is for {possessive(actor.name)} side."
        change.refuse_unless_forced(why, force=force, retry=retry)


def _moved(actor: Combatant, action: Action) -> str:
    if action.distance is None:
        return ""
    if actor.move is None:
        return "No Move on the sheet, so no distance. /combatant edit adds one."
    return f"Moves up to {action.distance(actor)} (Move {actor.speed})."
