"""What is left of a combatant's turn, wherever it stands."""

from bot.fight.copying import replace
from bot.fight.games.turns import ATTACK, RELOAD
from bot.fight.programs._ground import Kind
from bot.fight.programs._judge import Judge
from bot.fight.queries.field import MOVE, allowance, walk_and_run
from bot.fight.state import Combatant
from bot.notation.programs import program_in


class Means:
    """`me` is the first combatant that was met in this state, so its square means nothing."""

    def __init__(self, me: Combatant, round_: int, judge: Judge) -> None:
        self.me, self._round, self.state = me, round_, judge.state(me)
        game = self._game = judge.game
        turns, actions, self._moves = game.turns, game.actions, walk_and_run(game)
        self.program, self.may_act = program_in(me.program), turns.ready(me, ATTACK)
        others = (name for name, action in turns.every_action.items() if not action.distance)
        self.is_spent = bool(me.trail) and not any(turns.ready(me, name) for name in others)
        self.reloads = bool(me.empty) and turns.ready(me, RELOAD)
        self.works = self.work(me)
        self.could_work = any(a.objective and not turns.bar(me, n) for n, a in actions.items())
        # An aim in place of a move goes with the attack.
        aim = game.aim
        self._aim = aim if aim and actions[aim].slot == self._moves[0][1].slot else None
        self.aims = self.may_aim(me)
        self._in_place = [n for n, a in actions.items() if not (a.distance or a.objective)]
        # The actions that it could take now that would change only its own state.
        self.stances = [
            name
            for name in self._in_place
            if name != self._aim and self._may_take(me, name) and turns.changes(me, name)
        ]
        moved = [me if name == MOVE else self.after(name) for name, _ in self._moves]
        self.moved = [judge.state(one) for one in moved]  # by a walk, and by a run
        self.gains_by_running = any(action.gives for _, action in self._moves[1:])
        kinds = (
            Kind(most, run, self.may_act and turns.ready(moved[run], ATTACK))
            for run, most in self._allowances(me)
        )
        # It runs where that costs nothing.
        self.kinds = tuple(sorted(kinds, key=lambda kind: (not kind.acts, not kind.run)))

    def reach(self, me: Combatant) -> int:
        """How far it could still move in this state."""
        return max((most for _, most in self._allowances(me)), default=0)

    def may_aim(self, me: Combatant) -> bool:
        return bool(self._aim and self._may_take(me, self._aim))

    def after(self, action: str) -> Combatant:
        spent = replace(self.me, spent=(*self.me.spent, action))
        return self._game.turns.after(spent, action, self._round)

    def next_turn(self, one: Combatant) -> Combatant:
        """As its next turn would find it, if that is in a later round."""
        turns = self._game.turns
        rested = replace(turns.round_ended(turns.turn_ended(one)), spent=())
        return turns.turn_began(rested, self._round + 1)

    def work(self, me: Combatant) -> str | None:
        """The action with which it could work on an objective."""
        works = (name for name, action in self._game.actions.items() if action.objective)
        return next((name for name in works if self._game.turns.ready(me, name)), None)

    def _may_take(self, me: Combatant, action: str) -> bool:
        """It keeps to its slots, even where the rules set an AI no limit."""
        turns = self._game.turns
        return not turns.is_full(turns.every_action[action].slot, me.spent) and turns.ready(
            me, action
        )

    def _allowances(self, me: Combatant) -> list[tuple[bool, int]]:
        """For each move that it may still make, whether that is a run, and what it may cost."""
        turns, held = self._game.turns, [name for name in me.spent if name in self._in_place]
        return [
            (bool(run), allowance(me, action))
            for run, (name, action) in enumerate([] if me.trail else self._moves)
            if name == MOVE or (turns.ready(me, name) and not turns.is_full(action.slot, held))
        ]


def means_of(me: Combatant, round_: int, judge: Judge) -> Means:
    when = round_ if judge.game.file.conditions else 0
    key = id(judge.state(me)), me.program, me.spent, not me.trail, when, *me.flags.values()
    if (means := judge.notes.get(key)) is None:
        means = judge.notes[key] = Means(me, round_, judge)
    return means
