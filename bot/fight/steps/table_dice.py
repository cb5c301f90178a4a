"""Where an attack's dice come from: the real table, the attack that a Fix repeats, or the bot."""

from collections.abc import Mapping
from itertools import groupby

from bot.errors import UserError, mending
from bot.fight.events import Result
from bot.fight.games.plans import Plan
from bot.fight.games.words import roll_label, terms_of
from bot.fight.steps.change import Change
from bot.notation.lists import read_dice
from bot.notation.names import plural
from bot.rules.attack import Pool, Roll

# A remedy is one tap from being played, so it never holds dice that nobody rolled.
OR_THE_BOT_ROLLS = "Type them again, or let the bot roll:"


class TableDice:
    """Typed dice fill their side's rolls in order. Each is then kept with its roll, for a Fix.

    Their number must be right, unless the player couldn't know it: in a Fix (`refit`), or where
    it depends on the bot's own dice or on a hidden stat.
    """

    def __init__(
        self, change: Change, plan: Plan, table: Mapping[str, str], *, refit: bool
    ) -> None:
        self._change, self._plan, self._refit = change, plan, refit
        self._typed: dict[str, tuple[int, ...]] = {}
        for option, text in table.items():
            with mending(option, ""):
                self._typed[option] = read_dice(text, plan.most_sides)
        own = [roll for roll in plan.rolls if not roll.by_target]
        if "dice" in table and not own:
            raise UserError("In this game only the target rolls, in defence_dice.", "dice:")
        if "dice" in table and any(map(plan.has_secret_die, own)):
            raise UserError("The size of the die is a hidden number, so the bot rolls it:", "dice:")
        self._asked: list[Pool] = []
        self._topped_up = 0

    def result(self) -> Result:
        result = self._plan.roll(self._roll)
        for option in self._typed:
            rolls = [roll for roll in self._plan.rolls if _option(roll) == option]
            if self._left(option) and self._pools(option) and all(map(self._foreseen, rolls)):
                raise self._wrong_count(option)
        if self._topped_up:
            self._change.note(f"The bot rolled the last {self._topped_up} of the table dice.")
        return result

    def _roll(self, pool: Pool) -> tuple[list[int], bool]:
        self._asked.append(pool)
        roll, option = pool.roll, _option(pool.roll)
        first = next(one for one in self._plan.rolls if one.by_target == roll.by_target)
        name = option if roll is first else f"{option} {roll.name}"
        # A Fix may change the die, and then can't keep the bot's faces.
        die = f" d{pool.sides}" if roll.die.names else ""
        lots = {f"{name} {pool.purpose} {place}": 1 for place in pool.places} or {name: pool.dice}
        faces: list[int] = []
        rolled = 0
        for purpose, count in lots.items():
            typed = self._from_the_table(pool, purpose, count) if option in self._typed else []
            faces += *typed, *self._change.roll(purpose + die, count - len(typed), pool.sides)
            rolled += count - len(typed)
        self._topped_up += rolled * (option in self._typed)
        return faces, rolled < pool.dice

    def _from_the_table(self, pool: Pool, purpose: str, count: int) -> list[int]:
        option = _option(pool.roll)
        kept = self._change.draws.setdefault(f"table {purpose}", list(self._left(option)[:count]))
        if (most := max(kept[:count], default=0)) > pool.sides:
            raise UserError(f"A d{pool.sides} has no {most}. {OR_THE_BOT_ROLLS}", f"{option}:")
        if len(kept) < count and self._foreseen(pool.roll):
            raise self._wrong_count(option)
        return kept[:count]

    def _left(self, option: str) -> tuple[int, ...]:
        draws = self._change.draws.items()
        used = sum(len(faces) for key, faces in draws if key.startswith(f"table {option}"))
        return self._typed[option][used:]

    def _pools(self, option: str) -> list[Pool]:
        return [pool for pool in self._asked if _option(pool.roll) == option]

    def _foreseen(self, roll: Roll) -> bool:
        """Whether the player could know how many dice this roll takes."""
        plan = self._plan
        if self._refit or (plan.secret and (roll.reroll or roll.explode)):
            return False
        earlier = plan.rolls[: plan.rolls.index(roll)]
        unseen = (p.roll in earlier and _option(p.roll) not in self._typed for p in self._asked)
        fixed = all(any(p.roll is roll for p in pools) for pools in (plan.pools, self._asked))
        return fixed or not (plan.secret or any(unseen))

    def _wrong_count(self, option: str) -> UserError:
        pools, given = self._pools(option), len(self._typed[option])
        has, last = f"{option} has {plural(given, 'number')}", pools[-1]
        if len(pools) == sum(_option(roll) == option for roll in self._plan.rolls) == 1:
            why = f" ({terms})" if (terms := terms_of(last.terms)) else ""
            said = f"This roll takes {last.dice}d{last.sides}{why}, but {has}."
        else:
            rolls = groupby(pools, lambda pool: roll_label(pool.roll.name))
            takes = ", then ".join(f"{' + '.join(map(_lot, lots))} for {to}" for to, lots in rolls)
            if (short := sum(pool.dice for pool in pools) - given) > 0:
                wanted = f"Add {short} more for {roll_label(last.roll.name)}."
                said = f"So far this takes {takes}, but {has}. {wanted}"
            else:
                said = f"This takes {takes}, but {has}: {-short} too many."
        return UserError(f"{said} {OR_THE_BOT_ROLLS}", f"{option}:")


def _option(roll: Roll) -> str:
    return "defence_dice" if roll.by_target else "dice"


def _lot(pool: Pool) -> str:
    if pool.purpose == "rerolls":
        return plural(pool.dice, "reroll")
    return f"{pool.dice} added" if pool.purpose else f"{pool.dice}d{pool.sides}"
