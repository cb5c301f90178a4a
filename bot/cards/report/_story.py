"""A view, worked out once for all three files."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import UTC, datetime

from bot.cards.report._cast import cast_of
from bot.cards.report._ledger import Round, rounds_of, standing
from bot.cards.report._passages import Passage, passage_of
from bot.cards.report._tallies import Tally, tallies_of
from bot.encounter import events as ev
from bot.encounter.games.game import Game, counted, house_rule
from bot.encounter.outcome import summary
from bot.encounter.state import Combatant, Fight, HouseRules
from bot.encounter.view import View


@dataclass(frozen=True, slots=True)
class Story:
    fight: Fight
    game: Game
    outcome: str
    rounds: list[Round]
    cast: dict[int, Combatant]
    tallies: dict[int, Tally]
    passages: dict[int, list[Passage]]  # by the entry's number

    @property
    def name(self) -> str:
        return self.fight.name or self.game.title

    @property
    def title(self) -> str:
        return f"Battle report: {self.name}"

    @property
    def facts(self) -> list[str]:
        rounds = self.fight.round
        facts = [counted(rounds, "round")] if rounds else []
        facts.append(counted(len(self.cast), "combatant"))
        if self.rounds:
            began = datetime.fromtimestamp(self.rounds[0].items[0].entry.at, UTC)
            facts.append(f"{began.day} {began:%B %Y, %H:%M} UTC")
        return facts

    @property
    def terms(self) -> list[str]:
        """Its objectives, and the house rules that were not at their defaults."""
        rules, usual = self.fight.rules, HouseRules()
        names = (field.name for field in fields(rules) if field.name != "pictures")
        changed = (name for name in names if getattr(rules, name) != getattr(usual, name))
        return [
            *(f"Objective: {objective}" for objective in self.fight.objectives),
            *(house_rule(name, getattr(rules, name)) for name in changed),
        ]

    def status(self, id_: int) -> list[str]:
        down = ["DOWN"] if self.cast[id_].down else []
        return down if id_ in self.fight.combatants else [*down, "left"]

    def throws(self) -> Iterator[ev.Throw]:
        return (throw for told in self.passages.values() for p in told for throw in p.throws)


def story_of(view: View) -> Story:
    fight, game, rounds = view.fight, view.game, rounds_of(view.log)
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
            entry.number: [passage_of(game, event) for event in entry.events] for entry in view.log
        },
    )
