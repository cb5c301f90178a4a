"""An attack that is ready to roll, with its card's arithmetic and its odds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from bot.fight.events import Die, Mark, Result, Throw
from bot.fight.games.game import Game, HouseRule
from bot.fight.games.names import Situation
from bot.fight.games.words import house_rule, made_of, needs_of
from bot.rules.attack import GOALS, MOST_SIDES, Outcome, Pool
from bot.rules.odds import Odds

# The most steps that odds may take: when they are asked for, and on the way to an attack.
WHEN_ASKED, IN_PASSING = 200_000, 10_000

# Gives a pool's faces, and whether they came from the table.
Roller = Callable[[Pool], tuple[Sequence[int], bool]]


class Plan:
    def __init__(self, game: Game, situation: Situation) -> None:
        self._game, self._facts, self._bonus = game, game.facts(situation), situation.bonus
        self._changed = [r for r in game.house_rules if r.is_on(situation.rules) != r.default]
        self._gun = situation.weapon.kind != "melee"
        self._terse = (situation.attacker.hidden or situation.target.hidden) and game.tells_stats

    @cached_property
    def pools(self) -> list[Pool]:
        """The first roll's, and those of the others that don't depend on its dice."""
        return list(map(self._shown, self._game.attack.pools(self._facts, self._bonus)))

    @property
    def most_sides(self) -> int:
        dice = (roll.die.tree for roll in self._game.attack.rolls)
        return max(die if isinstance(die, int) else MOST_SIDES for die in dice)

    @property
    def arithmetic(self) -> list[str]:
        return [_throw(pool, (), False, follows=False).arithmetic for pool in self.pools]

    @property
    def notes(self) -> list[str]:
        """Those that hold whatever the dice show, and the house rules that change the odds."""
        facts = self._facts
        odds = partial(self._game.attack.odds, bonus=self._bonus, most_work=WHEN_ASKED)
        notes = [note.said(facts) for note in self._game.words.notes if note.names <= facts.keys()]
        for rule in self._changed:
            if any(odds(self._without(rule), of=of) != odds(facts, of=of) for of in GOALS):
                notes.append(house_rule(rule.key, not rule.default))
        return list(filter(None, notes))

    def is_its_sides_last(self, pool: Pool) -> bool:
        rolls = self._game.attack.rolls
        return pool.roll is [roll for roll in rolls if roll.by_target == pool.roll.by_target][-1]

    def odds(self, most_work: int = WHEN_ASKED) -> Odds:
        return self._game.attack.odds(self._facts, self._bonus, most_work)

    @property
    def chance_of_emptying(self) -> Fraction:
        odds = self._game.attack.odds(self._facts, self._bonus, WHEN_ASKED, "empties")
        return (1 - odds.chance(0)) * self._gun

    def resolve(self, roller: Roller) -> tuple[Outcome, list[Throw]]:
        throws: list[Throw] = []

        def faces_for(pool: Pool) -> Sequence[int]:
            faces, table = roller(pool := self._shown(pool))
            throws.append(_throw(pool, faces, table, follows=bool(throws)))
            return faces

        return self._game.attack.resolve(self._facts, self._bonus, faces_for), throws

    def roll(self, roller: Roller) -> Result:
        outcome, throws = self.resolve(roller)
        names, words = outcome.names, self._game.words
        marks = [die.mark for throw in throws if not throw.by_target for die in throw.dice]
        saves = sum(d.mark != "miss" for throw in throws if throw.by_target for d in throw.dice)
        notes = [note.said(names) for note in words.notes if not self._terse]
        notes += [house_rule(r.key, not r.default) for r in self._changed if self._told(r, outcome)]
        return Result(
            throws=tuple(throws),
            headline=(words.plain if self._terse else words.headline).said(names),
            damage=outcome.damage,
            hits=int(names[words.hits]),
            criticals=marks.count("critical"),
            saves=int(names["saves"]) if "saves" in self._game.file.values else saves,
            sums=words.sums(names),
            emptied=outcome.empties and self._gun,
            notes=tuple(filter(None, notes)),
        )

    def _shown(self, pool: Pool) -> Pool:
        return replace(pool, terms=()) if self._terse else pool

    def _without(self, rule: HouseRule) -> dict[str, int]:
        return self._facts | {rule.key: rule.default}

    def _told(self, rule: HouseRule, outcome: Outcome) -> bool:
        """Whether the same dice would have given something else without this house rule."""
        dealt = {pool.roll.name: faces for pool, faces in outcome.rolled}

        def same_dice(pool: Pool) -> Sequence[int]:
            return [*dealt.get(pool.roll.name, ()), *[1] * pool.dice][: pool.dice]

        usual = self._game.attack.resolve(self._without(rule), self._bonus, same_dice)
        faces = [faces for _, faces in usual.rolled]
        return (usual.damage, usual.empties, faces) != (
            outcome.damage,
            outcome.empties,
            [*dealt.values()],
        )


def _throw(pool: Pool, faces: Sequence[int], table: bool, *, follows: bool) -> Throw:
    success: Mark = "save" if pool.roll.by_target else "hit"
    counts = bool(pool.roll.needs or pool.roll.succeeds)

    def mark(face: int) -> Mark:
        if face in pool.criticals:
            return "critical"
        return "plain" if not counts else success if face in pool.successes else "miss"

    return Throw(
        label=pool.roll.name.replace("_", " ").capitalize(),
        sides=pool.sides,
        dice=tuple(Die(face, mark(face), face in pool.fumbles) for face in faces),
        made_of=made_of(pool),
        needs=needs_of(pool),
        by_target=pool.roll.by_target,
        follows=follows,
        table=table,
    )
