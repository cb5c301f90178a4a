"""An attack that is ready to roll, with its card's arithmetic and its odds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from bot.errors import UserError
from bot.fight.events import Die, Mark, Result, Throw
from bot.fight.games.game import Game, HouseRule
from bot.fight.games.names import Situation
from bot.fight.games.words import foreseen, house_rule, made_of, needs_of, roll_label
from bot.rules.attack import MOST_SIDES, Fall, Outcome, Pool, Roll
from bot.rules.dice import Dice
from bot.rules.odds import Odds, TooCostly

# The most steps that odds may take: when they are asked for, and on the way to an attack.
WHEN_ASKED, IN_PASSING = 1_000_000, 10_000

# Gives a pool's faces, and whether they came from the table.
Roller = Callable[[Pool], tuple[Sequence[int], bool]]


class Plan:
    def __init__(self, game: Game, situation: Situation) -> None:
        self._game, self.facts, self._bonus = game, game.facts(situation), situation.bonus
        self._rules = situation.rules
        self._gun, self.rolls = situation.weapon.kind != "melee", game.attack.rolls
        self.secret = situation.attacker.hidden or situation.target.hidden
        self._target_is_hidden = situation.target.hidden
        self._terse = self.secret and game.tells_stats

    @cached_property
    def _changed(self) -> list[HouseRule]:
        return [r for r in self._game.house_rules if r.is_on(self._rules) != r.default]

    @cached_property
    def pools(self) -> list[Pool]:
        """The first roll's, and those of the others that don't depend on its dice."""
        return list(map(self._shown, self._game.attack.pools(self.facts, self._bonus)))

    def has_secret_die(self, roll: Roll) -> bool:
        """Whether its sides would tell a number of a hidden target's."""
        facts = (self._game.attack.reads(name, rolls=False) for name in roll.die.names)
        return self._target_is_hidden and any(f.startswith("target.") for fs in facts for f in fs)

    @property
    def most_sides(self) -> int:
        dice = (roll.die.tree for roll in self.rolls)
        return max(die if isinstance(die, int) else MOST_SIDES for die in dice)

    @property
    def arithmetic(self) -> list[str]:
        """A line for each roll that may be made."""
        outlines = self._game.attack.outlines(self.facts, self._bonus)
        shown = (one._replace(pool=one.pool and self._shown(one.pool)) for one in outlines)
        return [line for one in shown if (line := foreseen(one, named=len(self.rolls) > 1))]

    @property
    def notes(self) -> list[str]:
        """Those that hold whatever the dice show, and the house rules that change the odds."""
        facts = self.facts
        notes = [note.said(facts) for note in self._game.words.notes if note.names <= facts.keys()]
        notes += [house_rule(r.key, not r.default) for r in self._changed if self._matters(r)]
        return list(filter(None, notes))

    def odds(self, of: str = "damage", most_work: int = WHEN_ASKED, *, among: int = 1) -> Odds:
        """Of one of the attack's goals, `among` so many that share the work. Where that is too
        little to count them exactly, they share one simulation."""
        try:
            return self._game.attack.odds(self.facts, self._bonus, most_work // among, of)
        except TooCostly:
            return self._simulated(of, most_work)

    def estimate(self, of: str = "damage", most_work: int = 3 * IN_PASSING) -> Odds:
        """Quick odds, which may leave out freak results."""
        try:
            return self._game.attack.odds(self.facts, self._bonus, most_work, of, rough=True)
        except TooCostly:
            return self._simulated(of, most_work)

    @property
    def expected(self) -> float | None:
        """For the report's luck, which does without where that would slow the attack."""
        try:
            odds = self._game.attack.odds(self.facts, self._bonus, IN_PASSING, rough=True)
        except UserError:
            return None
        return float(odds.mean)

    def resolve(self, roller: Roller) -> tuple[Outcome, list[Throw]]:
        typed = set()

        def faces_for(pool: Pool) -> Sequence[int]:
            faces, table = roller(self._shown(pool))
            if table:
                typed.add(pool.roll.name)
            return faces

        outcome = self._game.attack.resolve(self.facts, self._bonus, faces_for)
        return outcome, [
            self._throw(fall, table=fall.pool.roll.name in typed, follows=bool(index))
            for index, fall in enumerate(outcome.rolled)
        ]

    def unworded(self, dice: Dice) -> Result:
        """Only what it does, for a game that nobody reads."""

        def faces_for(pool: Pool) -> list[int]:
            return [dice.roll(pool.sides) for _ in range(pool.dice)]

        return self._effects(self._game.attack.resolve(self.facts, self._bonus, faces_for))

    def _effects(self, outcome: Outcome) -> Result:
        game, names = self._game, outcome.names
        return Result(
            throws=(),
            headline="",
            damage=outcome.damage,
            hits=0,
            emptied=outcome.empties and self._gun,
            self_damage=int(names["self_damage"]) if "self_damage" in game.file.values else 0,
            gives=tuple([key for key, name in game.gives.items() if names[name]]),
        )

    def roll(self, roller: Roller) -> Result:
        outcome, throws = self.resolve(roller)
        game, names, words = self._game, outcome.names, self._game.words
        marks = [die.mark for throw in throws if not throw.by_target for die in throw.dice]
        saving = [die.mark for throw in throws if throw.by_target for die in throw.dice]
        saves = saving.count("save") + saving.count("critical")
        notes = [note.said(names) for note in words.notes if not self._terse]
        notes += [house_rule(r.key, not r.default) for r in self._changed if self._told(r, outcome)]
        headline = words.plain if self._terse else words.headline
        lost = (effects := self._effects(outcome)).self_damage
        unsaid = lost > 0 and "self_damage" not in headline.names
        return replace(
            effects,
            throws=tuple(throws),
            headline=headline.said(names) + f" · {lost} to the attacker" * unsaid,
            hits=int(names[words.hits]) if words.hits else int(outcome.damage > 0),
            criticals=marks.count("critical"),
            saves=int(names["saves"]) if "saves" in game.file.values else saves,
            sums=words.sums(names),
            notes=tuple(filter(None, notes)),
        )

    def _simulated(self, of: str, work: int) -> Odds:
        """Its steps include those of the count that was given up."""
        odds = self._game.attack.simulated(self.facts, self._bonus, work)[of]
        return odds._replace(steps=work + odds.steps)

    def _shown(self, pool: Pool) -> Pool:
        return replace(pool, terms=()) if self._terse else pool

    def _without(self, rule: HouseRule) -> dict[str, int]:
        return self.facts | {rule.key: rule.default}

    def _matters(self, rule: HouseRule) -> bool:
        """Whether this house rule changes the odds, or may."""
        attack = self._game.attack

        def odds(facts: dict[str, int], of: str) -> object:
            found = attack.odds(facts, self._bonus, IN_PASSING, of, rough=True)
            return found.rolls, found.ways

        goals = (goal for goal in attack.goals if rule.key in attack.reads(goal))
        try:
            return any(odds(self._without(rule), of) != odds(self.facts, of) for of in goals)
        except UserError:
            return True

    def _told(self, rule: HouseRule, outcome: Outcome) -> bool:
        """Whether the same dice would have given something else without this house rule, or may."""
        attack, dealt = self._game.attack, {f.pool.roll.name: _as_drawn(f) for f in outcome.rolled}
        if attack.work_of(outcome) * len(self._changed) > 5 * IN_PASSING:
            return True

        def same_dice(pool: Pool) -> Sequence[int]:
            first, again = dealt.get(pool.roll.name, ([], []))
            left = again if pool.purpose == "rerolls" else first
            return [min(left.pop(0), pool.sides) if left else 1 for _ in range(pool.dice)]

        def result(one: Outcome) -> object:
            goals = [one.names[goal] for goal in attack.goals]
            return goals, [(fall.faces, fall.was) for fall in one.rolled]

        try:
            usual = attack.resolve(self._without(rule), self._bonus, same_dice)
            return result(usual) != result(outcome)
        except UserError:
            return True

    def _throw(self, fall: Fall, *, table: bool, follows: bool) -> Throw:
        pool, roll = self._shown(fall.pool), fall.pool.roll
        success: Mark = "save" if roll.by_target else "hit"

        def mark(face: int) -> Mark:
            if face in pool.criticals:
                return "critical"
            return "plain" if not roll.counts else success if face in pool.successes else "miss"

        return Throw(
            label=roll_label(roll.name),
            sides=pool.sides,
            dice=tuple(
                Die(face, mark(face), face in pool.fumbles, fall.was.get(at), at >= pool.dice)
                for at, face in enumerate(fall.faces)
            ),
            made_of=made_of(pool),
            needs=needs_of(pool),
            by_target=roll.by_target,
            follows=follows,
            named=len(self.rolls) > 2 or (len(self.rolls) == 2 and not roll.counts),
            table=table,
        )


def _as_drawn(fall: Fall) -> tuple[list[int], list[int]]:
    """Each die as it first fell, and the rerolls."""
    first = [fall.was.get(at, face) for at, face in enumerate(fall.faces)]
    return first, [fall.faces[at] for at in fall.was]
