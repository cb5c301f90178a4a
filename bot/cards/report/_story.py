"""A view, worked out once for all three files."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise

from bot.cards.report._cast import cast_of, sheet_of
from bot.cards.report._ledger import Item, Round, numbered_from_one, rounds_of, standing
from bot.cards.report._passages import Passage, passage_of
from bot.cards.report._tallies import Tally, tallies_of
from bot.cards.report._withheld import safe_log
from bot.encounter import events as ev
from bot.encounter.games.game import Game
from bot.encounter.games.words import house_rule
from bot.encounter.outcome import summary
from bot.encounter.sides import Sides
from bot.encounter.state import Combatant, Fight
from bot.encounter.view import View
from bot.notation.names import plural


@dataclass(frozen=True, slots=True)
class Story:
    fight: Fight
    game: Game
    outcome: str
    rounds: list[Round]
    cast: dict[int, Combatant]
    tallies: dict[int, Tally]
    passages: dict[int, list[Passage]]  # by the entry's number
    uncounted: set[int]  # combatants with an attack whose luck and criticals are hidden

    @property
    def name(self) -> str:
        return self.fight.name or self.game.title

    @property
    def title(self) -> str:
        return f"Battle report: {self.name}"

    @property
    def rounds_played(self) -> int:
        """Includes the rounds played before the order was started over."""
        earlier = (last.number for last, then in pairwise(self.rounds) if then.started_over)
        mission, last = self.fight.mission, self.fight.round
        return sum(earlier) + (min(last, mission.rounds) if mission else last)

    @property
    def caveat(self) -> str:
        """What the tallies leave out, if anything."""
        if not self.uncounted:
            return ""
        return "Luck and any criticals leave out attacks by or on a combatant that was hidden."

    @property
    def facts(self) -> list[str]:
        facts = [plural(self.rounds_played, "round")] if self.rounds_played else []
        facts.append(plural(len(self.cast), "combatant"))
        if self.rounds:
            began = datetime.fromtimestamp(self.rounds[0].items[0].entry.at, UTC)
            facts.append(f"{began.day} {began:%B %Y, %H:%M} UTC")
        return facts

    @property
    def terms(self) -> list[str]:
        """The fight's objectives, and the house rules that were not at their defaults."""
        changed = self.game.changed_rules(self.fight.rules)
        return [
            *(f"Objective: {objective}" for objective in self.fight.objectives),
            *(
                house_rule(rule.key, not rule.default)
                for rule in changed
                if rule.key not in ("pictures", "pings")
            ),
        ]

    def status(self, id_: int) -> list[str]:
        down = ["DOWN"] if self.cast[id_].down else []
        gone = "conceded" if any(c.id == id_ for c in self.fight.conceded) else "left"
        return down if id_ in self.fight.combatants else [*down, gone]

    def told(self, item: Item) -> list[Passage]:
        return self.passages[item.entry.number][item.start : item.stop]

    def sheets(self) -> dict[int, list[tuple[str, list[str]]]]:
        sides = Sides(self.fight, self.cast.values())
        return {id_: sheet_of(self.game, sides, c) for id_, c in self.cast.items()}

    def throws(self) -> Iterator[ev.Throw]:
        return (throw for told in self.passages.values() for p in told for throw in p.throws)


def story_of(view: View) -> Story:
    log = numbered_from_one(list(safe_log(view)))
    fight, game, rounds = view.fight, view.game, rounds_of(log)
    events = list(standing(rounds))
    cast = cast_of(fight, events)
    ended = [event.outcome for event in events if isinstance(event, ev.Ended)]
    outcome = ended[-1] if ended else summary(fight)
    return Story(
        fight=fight,
        game=game,
        outcome=outcome if cast else "Nobody has joined the fight.",
        rounds=rounds,
        cast=cast,
        tallies=tallies_of(cast, events),
        passages={
            entry.number: [passage_of(game, event) for event in entry.events] for entry in log
        },
        uncounted={
            e.attacker.id for e in events if isinstance(e, ev.Attacked) and e.expected is None
        },
    )
