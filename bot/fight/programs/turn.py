"""One combatant's turn, played by its program."""

from bot.errors import UserError
from bot.fight.events import Decided, Passed
from bot.fight.games.names import Situation
from bot.fight.history import perform
from bot.fight.programs._ground import Spot
from bot.fight.programs._standpoint import Strike
from bot.fight.programs.choosing import Choice, Judge, choose
from bot.fight.queries.field import walk_and_run
from bot.fight.queries.outcome import verdict
from bot.fight.queries.sides import Sides
from bot.fight.queries.whos_up import ATTACK, WhoIsUp
from bot.fight.requests.act import Act
from bot.fight.requests.attack import Attack
from bot.fight.requests.move import Move
from bot.fight.state import Combatant, handle
from bot.fight.steps import passing
from bot.fight.steps.arriving import bring_on_due
from bot.fight.steps.change import Change, Request
from bot.fight.steps.moving import travel
from bot.fight.steps.rolling import strike
from bot.fight.steps.spending import spend
from bot.rules.board import distance


def readiest(up: WhoIsUp, waiting: list[Combatant]) -> Combatant:
    """The one to activate: the nearest to an enemy, of those with an attack to make if any has."""

    def gap(one: Combatant) -> int:
        foes = up.field.foes(one) if up.field else []
        return distance(one.square, foes[0].square) if foes else 0

    if len(waiting) == 1:
        return waiting[0]
    nearest = sorted(waiting, key=gap)
    return next((c for c in nearest if up.could_attack(c)), nearest[0])


def play_turn(change: Change, combatant: Combatant, judge: Judge, sides: Sides) -> None:
    if change.game.alternates:
        passing.activate(change, combatant.entry)
    elif combatant.entry != change.fight.turn:
        passing.give_turn(change, combatant.entry)
    id_ = change.program_for = combatant.id
    for actions in range(len(change.game.file.turns.slots) + 1):  # a move may be free
        fight, told = change.fight, len(change.events)
        if fight.combatants[id_].down or is_decided(change):
            break
        if fight.arrived and len(sides.keys) != len(fight.combatants):
            sides = Sides(fight)
        if (choice := choose(fight, id_, judge, sides)) is None:
            if not (actions or combatant.spent or combatant.trail):
                change.tell(Passed(who=combatant.who))
            break
        try:
            if change.worded:
                perform(change, request_for(id_, choice))
            else:
                _unchecked(change, id_, choice, judge, sides)
        except UserError:  # such as a Snap Attack on one with no Armor Rating
            change.update(fight)
            change.events[told:] = [Passed(who=combatant.who, refused=True)]
            break
    change.program_for = None


def is_decided(change: Change) -> bool:
    return bool(change.events) and isinstance(change.events[-1], Decided)


def request_for(id_: int, choice: Choice) -> Request:
    if isinstance(choice, Spot):
        return Move(combatant=id_, to=choice.charges or choice.square, run=choice.run)
    if isinstance(choice, Strike):
        weapon = handle(choice.weapon.name)
        return Attack(
            attacker=id_,
            target=choice.target.id,
            weapon=weapon,
            aim=choice.aim or None,
            range=choice.range,
        )
    return choice


def _unchecked(change: Change, id_: int, choice: Choice, judge: Judge, sides: Sides) -> None:
    """The steps of its request, without reading and checking what a program has just chosen.
    A test holds that whole games go alike either way."""
    fight, game, me, fallen = change.fight, change.game, change[id_], change.fallen
    if isinstance(choice, Spot):
        travel(
            change, judge.field(fight, sides), me, choice.route, walk_and_run(game)[choice.run][0]
        )
    elif isinstance(choice, Strike):
        target, weapon = change[choice.target.id], choice.weapon
        seen = fight.map and judge.field(fight, sides).measure(me, target, weapon, may_move=False)
        if choice.aim and game.aim and game.turns.after(me, game.aim, fight.round) != me:
            spend(change, id_, game.aim)
        situation = Situation(
            attacker=change[id_],
            target=target,
            weapon=weapon,
            rules=fight.rules,
            range=seen.range if seen else choice.range,
            cover=bool(seen and seen.cover),
            charge=bool(seen and seen.charge),
        )
        spend(change, id_, ATTACK)
        strike(change, game, situation, judge.plan(situation))
    elif isinstance(choice, Act) and choice.objective is None:
        spend(change, id_, choice.action)
    else:
        perform(change, choice)
    if fight.reserves:
        bring_on_due(change, fight)
    if change.fallen != fallen and (outcome := verdict(change.fight)):
        change.tell(Decided(outcome=outcome))
