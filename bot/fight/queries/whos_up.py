"""Who is up, and what they may do. Commands, cards, buttons and menus all ask here.

A stage is a run of the order whose entries may act in any order: a whole phase, or else a single
entry. Where sides alternate it is a whole side, until one of them acts and so becomes the stage.
A combatant's main action is its attack, or whatever it may do in place of that.
On a map it also has one move a round. `MOVE` stands for that, whichever action it is in the game.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import groupby, takewhile

from bot.fight.copying import replace
from bot.fight.games import game_of
from bot.fight.games.turns import ATTACK as ATTACK
from bot.fight.games.turns import RELOAD as RELOAD
from bot.fight.games.turns import Action
from bot.fight.queries.field import MOVE, Field, allowance, walk_and_run
from bot.fight.queries.sides import Sides
from bot.fight.queries.weapons import arsenal, suited_weapon
from bot.fight.state import Combatant, Fight
from bot.notation.names import possessive, spanned
from bot.rules.board import distance
from bot.rules.paths import FAR

DISENGAGE = "disengage"  # costs no action

Stage = list[int]


class Timing(Enum):
    """When an action would fall, if it were done now."""

    NOW = auto()  # in the turn or the phase under way
    LATER = auto()  # in this round, once the action has passed play to its doer
    NEXT_ROUND = auto()
    OUT_OF_TURN = auto()
    LAPSED = (
        auto()
    )  # its phase or its activation is over or, for a move, its turn; the round is not


class WhoIsUp:
    """The answers for one state of a fight. It needs no hidden number, so a view will do."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.game = game_of(fight.game)
        self._moves = [*self.game.turns.moves, MOVE] if fight.map else []
        self._options: dict[int, list[str]] = {}
        self.standing: dict[int, list[Combatant]] = {}  # by entry
        for combatant in fight.combatants.values():
            if not combatant.down:
                self.standing.setdefault(combatant.entry, []).append(combatant)
        self._stages = [[entry.id] for entry in fight.order]
        if self.game.phases:
            runs = groupby(fight.order, lambda entry: entry.phase)
            self._stages = [[entry.id for entry in run] for _, run in runs]
        self._at = -1
        for index, stage in enumerate(self._stages):
            self._at = index if fight.turn in stage else self._at
        self.stage: Stage = self._stages[self._at] if self._at >= 0 else []
        self.choosing = False  # whether a side is up, and none of it has become active yet
        if self.game.alternates:
            self._stages = [list(side.inside) for side in fight.order]
            if side := fight.side_of(fight.turn):
                self._at, self.choosing = fight.order.index(side), side.id == fight.turn
                self.stage = list(side.inside) if self.choosing else [fight.turn or 0]

    # The order

    def members(self, stage: Stage) -> list[Combatant]:
        """The combatants of these entries that are not down."""
        return [c for entry in stage for c in self.standing.get(entry, ())]

    def waiting(self, stage: Stage) -> list[Combatant]:
        """The members whose turn is not over, and that still have a main action to use."""
        return [c for c in self._with_main_action(stage) if not self._is_idle(c)]

    def from_the_turn(self) -> Stage:
        """The stage under way, beginning with the entry whose turn it is."""
        at = self.stage.index(self.fight.turn) if self.fight.turn in self.stage else 0
        return self.stage[at:] + self.stage[:at]

    def earlier(self) -> list[int]:
        """The entries of the stages that play has left behind in this round."""
        return [] if self.game.alternates or self._at < 0 else self.before(self.stage[0])

    def before(self, entry: int) -> list[int]:
        """The entries of the stages that come before this one's."""
        found: list[int] = []
        for stage in self._stages:
            if entry in stage:
                break
            found += stage
        return found

    def ahead(self) -> Iterator[tuple[Stage, Timing]]:
        """The stages that are still owed a turn, and then the next round's first."""
        stages, over, standing = self._stages, {*self.fight.done, self.fight.turn}, {*self.standing}
        if self.game.alternates:  # the sides go round and round, whatever the round
            stages = stages[self._at + 1 :] + stages[: self._at + 1]
        for stage in stages:
            if stage is not self.stage and not over.issuperset(standing.intersection(stage)):
                yield [entry for entry in stage if entry != self.fight.turn], Timing.LATER
        if first := next((stage for stage in stages if self.members(stage)), None):
            yield first, Timing.NEXT_ROUND

    @property
    def rerolls(self) -> bool:
        """Whether each round has a new order."""
        return self.fight.rules.reroll_initiative and not self.game.phases

    # Who is up

    @cached_property
    def at_turn(self) -> list[Combatant]:
        """Those standing whose turn it is: a combatant, a group, or what is left of a side."""
        return self.members(self._open(self.stage) if self.choosing else [self.fight.turn or 0])

    @cached_property
    def choice(self) -> list[Combatant]:
        """Where sides alternate, those of whom one activates next, if one can do so now."""
        if not self.game.alternates:
            return []
        barred = [Timing.NOW] * (not self.choosing)
        barred += [Timing.NEXT_ROUND] * (self.rerolls or self.fight.in_last_round)
        due = [(c, when) for c, when in self.due() if when not in barred and self._is_able(c, when)]
        return [c for c, when in due if when is due[0][1]]

    @cached_property
    def marked(self) -> Combatant | None:
        """Who has the `▶`. In a group that is the last to act, until it has nothing left to do."""
        members = self.standing.get(self.fight.turn or 0, [])
        members = sorted(members, key=lambda c: c.id != self.fight.acted_last)
        actions = (ATTACK, *self.game.actions)
        busy = (c for c in members if any(self._would(c, action) for action in actions))
        if self._moves:
            busy = (c for c in members if self._is_busy(c))
        return next(busy, None) or next(iter(members), None)

    def due(self) -> Iterator[tuple[Combatant, Timing]]:
        """All who could act now without being out of turn, from `▶` onward."""
        if self.marked:
            yield self.marked, Timing.NOW
        here = self.members(self._open(self.from_the_turn()))
        yield from ((c, Timing.NOW) for c in here if c is not self.marked)
        for stage, timing in self._within_reach:
            yield from ((c, timing) for c in self.members(stage))

    @cached_property
    def next_up(self) -> Combatant | None:
        """Whose main action comes next. Nobody's, if that waits for a new order, or time is up."""
        for combatant, timing in self.due():
            if timing is Timing.NEXT_ROUND:
                return None if self.rerolls or self.fight.in_last_round else combatant
            has_main = self.game.turns.has_main(self._as_of(combatant, timing))
            if has_main and not self._is_idle(combatant):
                return combatant
            if not has_main and combatant in self.yet_to_act([combatant.entry]):  # it can only move
                return combatant
        return None

    @cached_property
    def programs_due(self) -> bool:
        """Whether play has reached a combatant that plays itself."""
        due = (
            c
            for c, timing in self.due()
            if timing is not Timing.NEXT_ROUND or not self.fight.in_last_round
        )
        return bool(self.fight.map) and any(map(self.fight.plays_itself, due))

    @cached_property
    def awaited(self) -> str:
        """Where sides alternate, what play waits for, in words that follow "It is"."""
        first = self.choice[0] if self.choice and self.next_up is not self.marked else None
        side = first and self.fight.side_of(first.entry)
        turn = f"{possessive(self.fight.entry_name(side.id if side else self.fight.turn))} turn"
        opens = first and self.timing(first, ATTACK) is Timing.NEXT_ROUND
        return f"{turn} to open round {self.fight.round + 1}" if opens else turn

    def could_act(self) -> list[Combatant]:
        """The due combatants with something to do. A round that needs a new order is left out."""
        due = {
            c.id: c for c, when in self.due() if not (self.rerolls and when is Timing.NEXT_ROUND)
        }
        return list(filter(self._is_busy, due.values()))

    def default(
        self, action: str, fits: Callable[[Combatant], bool], user: int
    ) -> Combatant | None:
        """The combatant, of those that fit, that gets an action typed with no name.

        The search stops at a combatant that still has its main action, even if it can't do this
        action: a slip is likelier than a move by the next in line. The action is then refused.
        """
        if action in self._moves:  # a pack moves up one after another, and may attack afterwards
            pack = (c for c, _ in self.due() if c.entry == self.fight.turn and fits(c))
            if mover := next((c for c in pack if self._can(c, action)), None):
                return mover
        spent = None
        for combatant, timing in self.due():
            if fits(combatant):
                then = self._as_of(combatant, timing)
                has_main = self.game.turns.has_main(then) and not self._is_idle(combatant)
                if self._would(then, action) or has_main:
                    if not self.game.alternates or (timing is Timing.NOW and not self.choosing):
                        return combatant
                    # A choice of whom to activate is its player's to make.
                    peers = (c for c, when in self.due() if when is timing and fits(c))
                    free = [c for c in peers if not self.bar(c, action)] or [combatant]
                    return None if free[1:] else free[0]
                spent = spent or combatant
        owned = [c for c in self.fight.combatants.values() if c.owner == user and fits(c)]
        owned = [c for c in owned if not c.down] or owned
        return owned[0] if len(owned) == 1 else spent

    # What they may do

    def timing(self, combatant: Combatant, action: str) -> Timing:
        if not self.fight.round:
            return Timing.NOW
        here = combatant.entry in self.stage and combatant.entry not in self.fight.done
        if here and (self._can(combatant, action) or self.game.turns.has_main(combatant)):
            return Timing.NOW
        for stage, timing in self._within_reach:
            if combatant.entry in stage and not combatant.down:
                return timing
        if here:
            return Timing.NOW
        lapsed = self.game.phases and combatant.entry in self.earlier()
        if action in self._moves or self.game.alternates:
            lapsed = lapsed or combatant.entry in self.fight.done
        return Timing.LAPSED if lapsed else Timing.OUT_OF_TURN

    def when_it_acts(self, combatant: Combatant, action: str = ATTACK) -> Combatant:
        """The combatant as it will stand in the round in which this action would fall."""
        return self._as_of(combatant, self.timing(combatant, action))

    def objection(self, combatant: Combatant, action: str, *, named: bool = True) -> str | None:
        """Why it can't take this action. Without its name, a likely slip counts too."""
        if not self.fight.round or action == DISENGAGE:
            return self.bar(combatant, action)
        timing = self.timing(combatant, action)
        if self.game.alternates and timing in (Timing.LAPSED, Timing.OUT_OF_TURN):
            if timing is Timing.LAPSED:
                return f"{combatant.name} has already activated this round."
            return f"{combatant.name} has to wait: sides take turns, one combatant at a time."
        if timing is Timing.LAPSED:
            if not (self.game.phases and combatant.entry in self.earlier()):
                return f"{combatant.name} can't move: its turn is over for this round."
            over = f"{combatant.name} can't act: the {self.game.phase(combatant)} is over"
            idle = [c.name for c in self.yet_to_act(self.stage)]
            verb = "has" if len(idle) == 1 else "have"
            return f"{over}, and {spanned(idle)} {verb} yet to act." if idle else f"{over}."
        then = self._as_of(combatant, timing)
        if action in self._moves and then.trail:
            return f"{combatant.name} has already moved this round."
        if action == MOVE and self._moves[0] == MOVE:
            return None
        action = self._moves[0] if action == MOVE else action
        if (why := self.game.turns.objection(then, action)) or named or self._would(then, action):
            return why
        if self.game.turns.has_main(then):
            return f"{combatant.name} is still up, and has already moved or done this."
        return f"{combatant.name} is done for this round."

    def bar(self, combatant: Combatant, action: str) -> str | None:
        """Why its stats, traits or conditions forbid this, however little it has done."""
        name = self._moves[0] if action == MOVE and self._moves else action
        if name not in self.game.turns.every_action:
            return None
        return self.game.turns.bar(self.when_it_acts(combatant, action), name)

    def options(self, combatant: Combatant) -> list[str]:
        """The actions worth a button: each is allowed, and has something to act on."""
        if combatant.id not in self._options:
            self._options[combatant.id] = [] if combatant.down else self._useful_actions(combatant)
        return list(self._options[combatant.id])

    def _useful_actions(self, combatant: Combatant) -> list[str]:
        """On a map, `MOVE` takes the place of disengaging and of the game's own moves."""
        on_map, attacks = bool(self.fight.map), self.could_attack(combatant)
        of_use = {
            MOVE: self._is_mobile(combatant),
            ATTACK: attacks,
            RELOAD: bool(combatant.empty),
            DISENGAGE: bool(combatant.contacts) and not on_map and self.game.snap_attacks,
        }
        for name, action in self.game.actions.items():
            if not self.game.turns.changes(self.when_it_acts(combatant, name), name):
                continue
            if action.prepares_attack:
                of_use[name] = attacks and self.game.turns.ready(
                    self.when_it_acts(combatant, name), ATTACK
                )
            elif not (on_map and action.distance):
                of_use[name] = self._has_objective(combatant, action)
        return [
            action for action, useful in of_use.items() if useful and self.may(combatant, action)
        ]

    def could_attack(self, combatant: Combatant) -> bool:
        return self.may(combatant, ATTACK) and self._has_target(combatant)

    def _has_target(self, combatant: Combatant) -> bool:
        weapons = [weapon.name for weapon in arsenal(combatant)]
        if weapons and all(name in combatant.empty for name in weapons):
            return False
        if (field := self.field) is None:
            return self.sides.has_foe(combatant)
        may_move = self.may(combatant, MOVE)
        furthest = max(
            (field.furthest(combatant, weapon) for weapon in arsenal(combatant)), default=FAR
        )
        near = takewhile(
            lambda foe: distance(combatant.square, foe.square) <= furthest, field.foes(combatant)
        )
        tries = (suited_weapon(field, combatant, foe, may_move=may_move) for foe in near)
        return any(
            not (measure.barred or (w and w.name in combatant.empty)) for w, measure in tries
        )

    def _has_objective(self, combatant: Combatant, action: Action) -> bool:
        """Or needs none: with no map, a player may interact with whatever is on the table."""
        if not (action.objective and (combatant.ai or action.objective == "needed" or self.field)):
            return True
        goals = self.sides.open_objectives(combatant)
        return any(not self.field or self.field.can_work(combatant, goal) for goal in goals)

    def keeps_turn(self, combatant: Combatant) -> bool:
        """Whether it can still move in the turn under way."""
        can = self._is_mobile(combatant) and not combatant.down
        return can and self.may(combatant, MOVE) and self.timing(combatant, MOVE) is Timing.NOW

    def _is_mobile(self, combatant: Combatant) -> bool:
        """On a map. A view can't tell how far a hidden one goes."""
        if not self._moves or self.bar(combatant, MOVE):
            return False
        then = self.when_it_acts(combatant, MOVE)
        return bool(combatant.veil or allowance(then, walk_and_run(self.game)[0][1]))

    def _is_able(self, combatant: Combatant, timing: Timing) -> bool:
        """False for one whose conditions leave it nothing to do with its turn."""
        free = self._moves[:1] == [MOVE] and bool(combatant.speed)
        return free or self.game.turns.has_main(self._as_of(combatant, timing))

    def _is_busy(self, combatant: Combatant) -> bool:
        if self._is_mobile(combatant) and self.may(combatant, MOVE):
            return True
        done = self.game.turns.is_done(self.when_it_acts(combatant))
        return not done and bool(self.options(combatant))

    def _is_idle(self, combatant: Combatant) -> bool:
        """Whether it has moved, and has nothing to use its main action on from there."""
        return bool(combatant.trail) and not self._is_busy(combatant)

    def may(self, combatant: Combatant, action: str) -> bool:
        """Whether it can still take this action."""
        if not self.fight.round or not self.fight.rules.count_actions:
            return not self.bar(combatant, action)
        timing = self.timing(combatant, action)
        return timing is not Timing.LAPSED and self._can(self._as_of(combatant, timing), action)

    @cached_property
    def sides(self) -> Sides:
        return Sides(self.fight)

    @cached_property
    def field(self) -> Field | None:
        return Field(self.fight, self.sides) if self.fight.map else None

    @cached_property
    def _within_reach(self) -> list[tuple[Stage, Timing]]:
        """The entries that an action of theirs would pass play to.

        None until all in this stage have acted, nor where one entry stands alone: its second
        action is more likely a slip.
        """
        if not self.stage or self.yet_to_act(self.stage):
            return []
        if self.standing.keys() == {self.fight.turn}:
            return []
        reach: list[tuple[Stage, Timing]] = []
        for stage, timing in self.ahead():
            if timing is Timing.NEXT_ROUND:
                # With a new order anyone may be first, but the last to act has likely slipped.
                others = (e for one in self._stages for e in one if e not in (*stage, *self.stage))
                reach.append(([*stage, *others] if self.rerolls else stage, timing))
            elif self.yet_to_act(stage):
                return [*reach, (self._open(stage), timing)]
            elif self._with_main_action(stage):
                reach.append((self._open(stage), timing))
        return reach

    def _open(self, stage: Stage) -> Stage:
        return [entry for entry in stage if entry not in self.fight.done]

    def _with_main_action(self, stage: Stage) -> list[Combatant]:
        members = self.members(self._open(stage))
        return [c for c in members if self.game.turns.has_main(self._as_of(c, Timing.LATER))]

    def yet_to_act(self, stage: Stage) -> list[Combatant]:
        """The members that have done nothing, so that play doesn't pass them unasked."""
        members = self.members(self._open(stage))
        fresh = (c for c in members if not (c.trail or self.game.turns.has_acted(c)))
        return [c for c in fresh if self._is_able(c, Timing.LATER)]

    def _can(self, combatant: Combatant, action: str) -> bool:
        if action in self._moves:
            action = self._moves[0] if action == MOVE else action
            return not combatant.trail and (
                action == MOVE or self.game.turns.ready(combatant, action)
            )
        return action == DISENGAGE or self.game.turns.ready(combatant, action)

    def _would(self, combatant: Combatant, action: str) -> bool:
        """Whether an action that names nobody may go to it."""
        done = action not in self._moves and self.game.turns.is_done(combatant)
        return self._can(combatant, action) and not done

    def _as_of(self, combatant: Combatant, timing: Timing) -> Combatant:
        turns = self.game.turns
        if timing is Timing.LATER or (timing is Timing.NOW and self.choosing):
            return turns.turn_began(combatant, self.fight.round)
        if timing is not Timing.NEXT_ROUND:
            return combatant
        rested = replace(turns.round_ended(turns.turn_ended(combatant)), spent=(), trail=())
        return turns.turn_began(replace(rested, charged=()), self.fight.round + 1)


_latest: WhoIsUp | None = None


def who_is_up(fight: Fight) -> WhoIsUp:
    """A command asks about one state several times, so the latest answers are kept."""
    global _latest
    if (up := _latest) is None or up.fight is not fight:
        up = _latest = WhoIsUp(fight)
    return up
