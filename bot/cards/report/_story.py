"""A view, worked out once for all three files."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import pairwise

from bot.cards.report._ledger import (
    ActionEvent,
    Item,
    Round,
    numbered_from_one,
    rounds_of,
    safe_log,
    undone_by,
)
from bot.cards.report._passages import Passage, passage_of, stats_of, weapons_of
from bot.cards.report._tallies import Table, Tally, table_of, tallies_of
from bot.fight import events as ev
from bot.fight.games.game import Game
from bot.fight.games.words import house_rule
from bot.fight.queries.outcome import summary
from bot.fight.queries.sides import Sides
from bot.fight.queries.view import View
from bot.fight.state import Combatant, Fight
from bot.notation.names import plural


@dataclass(frozen=True, slots=True)
class Story:
    fight: Fight
    game: Game
    outcome: str
    rounds: list[Round]
    cast: dict[int, Combatant]  # in the order of joining, as they are now or were when they left
    sides: Sides
    tallies: dict[int, Tally]
    passages: dict[int, list[Passage]]  # by the entry's number
    uncounted: set[int]  # combatants with an attack whose luck and criticals are hidden
    unweighed: int  # other attacks, whose odds were not worked out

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
    def table(self) -> Table:
        return table_of(self.tallies, self.game.damage_word, self.uncounted, self.caveat)

    @property
    def caveat(self) -> str:
        hidden = "Luck and any criticals leave out attacks by or on a combatant that was hidden."
        costly = f"Luck leaves out {plural(self.unweighed, 'attack')} with too many outcomes."
        return " ".join([hidden] * bool(self.uncounted) + [costly] * bool(self.unweighed))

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

    def sheet(self, combatant: Combatant) -> list[tuple[str, list[str]]]:
        """Without its name and health, as labels and the clauses under each."""
        losses = combatant.track.losses if combatant.track else ()
        rows = {
            "Side": [self.sides.name(combatant) or ""],
            "Stats": ["Hidden"] if combatant.veil else stats_of(self.game, combatant),
            "Weapons": weapons_of(self.game, combatant),
            "Track": [f"{loss} at box {loss.box}" for loss in losses],
            "Program": [combatant.program or ""],
            "Conditions": [", ".join(self.game.turns.borne(combatant))],
            "Notes": [combatant.notes or ""],
        }
        return [(label, clauses) for label, clauses in rows.items() if any(clauses)]

    def key(self) -> list[tuple[ev.Die, str]]:
        """A sample of each kind of die that fell in this fight, and what it means."""
        throws = (throw for told in self.passages.values() for p in told for throw in p.throws)
        dice = {die for throw in throws for die in throw.dice}
        key: list[tuple[ev.Die, str]] = []
        for mark in ("miss", "hit", "critical", "save"):
            if faces := [die.face for die in dice if die.mark == mark]:
                key.append((ev.Die(max(faces), mark), mark))
        if fumbles := [die.face for die in dice if die.one]:
            empties = self.game.reloads and max(fumbles) == 1
            meaning = "a 1, which can empty a gun" if empties else "a fumble"
            key.append((ev.Die(min(fumbles), "miss", one=True), meaning))
        if again := [(die.was or 0, die.face) for die in dice if die.was]:
            key.append((ev.Die(max(again)[1], "plain", was=max(again)[0]), "rolled again"))
        if added := [die.face for die in dice if die.added]:
            key.append((ev.Die(max(added), "plain", added=True), "added by a die that exploded"))
        return key


def story_of(view: View) -> Story:
    log = numbered_from_one(list(safe_log(view)))
    fight, game, rounds = view.fight, view.game, rounds_of(log)
    events = [event for round_ in rounds for event in round_.standing()]
    cast: dict[int, Combatant] = {}
    for event in events:
        note_in(cast, event)
    replaced = set(_replaced(log))
    cast = {id_: c for id_, c in cast.items() if id_ not in replaced} | fight.combatants
    attacks = [event for event in events if isinstance(event, ev.Attacked)]
    ended = [event.outcome for event in events if isinstance(event, ev.Ended)]
    outcome = ended[-1] if ended else summary(fight)
    return Story(
        fight=fight,
        game=game,
        outcome=outcome if cast else "Nobody has joined the fight.",
        rounds=rounds,
        cast=cast,
        sides=Sides(fight, cast.values()),
        tallies=tallies_of(game, cast, events),
        passages={
            entry.number: [passage_of(game, event) for event in entry.events] for entry in log
        },
        uncounted={e.attacker.id for e in attacks if e.result.criticals is None},
        unweighed=sum(e.expected is None and e.result.criticals is not None for e in attacks),
    )


def _replaced(log: list[ev.LogEntry]) -> Iterator[int]:
    """Those who gave way to a posse on a briefing, before anybody had acted."""
    undone = undone_by(log)
    for entry in log:
        lead = ev.lead(entry.events)
        if any(isinstance(event, ActionEvent | ev.Harmed) for event in entry.events):
            return
        if isinstance(lead, ev.SheetsChanged) and lead.briefs and entry.number not in undone:
            yield from (who.id for e in entry.events if isinstance(e, ev.Left) for who in e.who)


def note_in(cast: dict[int, Combatant], event: ev.Event) -> None:
    """Bring sheets and health up to date with an event. Squares stay as they are in `cast`."""
    match event:
        case ev.SheetsChanged():
            for c in event.combatants:
                # These fields change with no new sheet, so they'd be stale for a removed combatant.
                at = cast[c.id].at if c.id in cast else None
                cast[c.id] = replace(c, empty=(), conditions=(), flags={}, at=at)
        case ev.Attacked() | ev.Harmed():
            for harm in (harm for harm in event.harms if harm.who.id in cast):
                id_, now = harm.who.id, harm.after
                cast[id_] = replace(cast[id_], wounds=now.wounds, marks=now.marks, veil=now.veil)
