"""The one place where hidden numbers and reserves are removed. Cards only ever get a view."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import assert_never

from bot.fight import events as ev
from bot.fight.games import game_of
from bot.fight.games.game import Game
from bot.fight.games.words import roll_label
from bot.fight.queries.outcome import is_lull
from bot.fight.queries.reserves import known_to
from bot.fight.state import DOWN, Combatant, Fight, Health, Who
from bot.notation.programs import program_in


@dataclass(frozen=True, slots=True)
class View:
    """A fight and some events as one reader may see them.

    `fight_id` and `revision` say which fight this is and how far it had got, for buttons.
    """

    fight: Fight
    events: tuple[ev.Event, ...] = ()
    log: tuple[ev.LogEntry, ...] = ()
    fight_id: int = 0
    revision: int = 0
    undoable: bool = False  # the events are a change that Undo would take back
    latest: tuple[int, str] | None = None  # the revision and gist of what Undo would take back
    accepted: tuple[str, ...] = ()  # what was done at its author's cost before this change
    veiled: bool = False  # something is hidden from this reader

    @property
    def game(self) -> Game:
        return game_of(self.fight.game)


def sees(fight: Fight, reader: int | None, who: Who | Combatant) -> bool:
    """Whether the reader may know its numbers. No reader means the whole channel.

    What happened while it was hidden stays hidden, or an undo could give it away.
    """
    now = fight.combatants.get(who.id, who)
    if not (who.hidden or now.hidden):
        return True
    # A GM named after it left never had its owner's consent.
    gms = fight.gms if who.id in fight.combatants else ()
    return reader is not None and (reader == fight.keeper(now) or reader in gms)


def view_of(
    fight: Fight,
    reader: int | None,
    events: Iterable[ev.Event] = (),
    log: Iterable[ev.LogEntry] = (),
) -> View:
    log = tuple(log)
    veil = _Veil(fight, reader, log)
    shown = fight
    if any(c.hidden for c in (*fight.whole_cast, *fight.removed)):
        shown = replace(
            fight,
            combatants={id_: veil.sheet(c) for id_, c in fight.combatants.items()},
            conceded=tuple(map(veil.sheet, fight.conceded)),
            removed=tuple(map(veil.sheet, fight.removed)),
        )
    if fight.reserves:
        known = tuple(known_to(fight, reader))
        shown = replace(shown, reserves=known, arrived={}, lull=is_lull(fight))
        veil.used |= len(known) < len(fight.waiting)
    entries = tuple(replace(entry, events=veil.events(entry.events)) for entry in log)
    events = veil.events(events)
    return View(shown, events, entries, veiled=veil.used)


class _Veil:
    def __init__(self, fight: Fight, reader: int | None, log: tuple[ev.LogEntry, ...]) -> None:
        self._fight = fight
        self._reader = reader
        self.used = False
        # One that left while hidden stays hidden, in its earlier events too.
        self._left = {
            who.id: who
            for entry in log
            for event in entry.events
            if isinstance(event, ev.Left)
            for who in event.who
        }

    def _hides(self, who: Who | Combatant) -> bool:
        lately = (who, self._left.get(who.id, who))
        hides = not all(sees(self._fight, self._reader, one) for one in lately)
        self.used |= hides
        return hides

    def sheet(self, combatant: Combatant) -> Combatant:
        if not self._hides(combatant):
            return combatant
        # Built up from what is public, so that a new stat is hidden until it is listed here.
        return Combatant(
            id=combatant.id,
            name=combatant.name,
            owner=combatant.owner,
            entry=combatant.entry,
            group=combatant.group,
            side=combatant.side,
            ai=combatant.ai,
            hidden=True,
            arrived_down=combatant.arrived_down,
            empty=combatant.empty,
            spent=combatant.spent,
            flags=combatant.flags,
            contacts=combatant.contacts,
            conditions=combatant.conditions,
            at=combatant.at,
            zone=combatant.zone,
            deployed=combatant.deployed,
            trail=combatant.trail,
            charged=combatant.charged,
            veil=_vague(combatant.health).veil,
            programmed=program_in(combatant.program) is not None,
        )

    def events(self, events: Iterable[ev.Event]) -> tuple[ev.Event, ...]:
        return tuple(shown for event in events if (shown := self._event(event)))

    def _event(self, event: ev.Event) -> ev.Event | None:
        match event:
            case ev.Attacked():
                return self._attack(event)
            case ev.Harmed():
                return replace(event, harm=self._harm(event.harm))
            case ev.Acted():
                return replace(event, detail="") if self._hides(event.who) else event
            case ev.SheetsChanged():
                sheets = tuple(map(self.sheet, event.combatants))
                said = tuple(d for d in event.differences if not any(map(self._hides, d.who)))
                return replace(event, combatants=sheets, differences=said)
            case ev.Rewound():
                standings = tuple(map(self._standing, event.standings))
                restored = (e for e in self.events(event.restored) if isinstance(e, ev.Restorable))
                return replace(event, standings=standings, restored=tuple(restored))
            case ev.Noted():
                return None if event.secret and self._hides(event.secret) else event
            case _ if isinstance(event, ev.Public):
                return event
            case _:
                assert_never(event)

    def _attack(self, event: ev.Attacked) -> ev.Attacked:
        if not self._hides(event.attacker) and not self._hides(event.target):
            return event
        throws = tuple(self._throw(throw, event) for throw in event.result.throws)
        result = replace(event.result, throws=throws, sums="", criticals=None)
        harm = event.harm and self._harm(event.harm)
        own = event.self_harm and self._harm(event.self_harm)
        # Beside the distance, the band would give away the gun's ranges.
        secret = event.inches is not None and self._hides(event.attacker)
        band = None if secret else event.range
        return replace(event, result=result, expected=None, harm=harm, self_harm=own, range=band)

    def _throw(self, throw: ev.Throw, attack: ev.Attacked) -> ev.Throw:
        """How many dice a hidden target rolls is one of its stats, so they are left out."""
        secret = self._hides(attack.target if throw.by_target else attack.attacker)
        dice = () if secret and throw.by_target else throw.dice
        # Which dice were rolled again may show what they needed.
        plain = tuple(ev.Die(die.face, "plain", added=die.added) for die in dice)
        rolls = game_of(self._fight.game).attack.rolls
        if any(roll.die.names and roll_label(roll.name) == throw.label for roll in rolls):
            throw = replace(throw, sides=0, made_of="")  # the die itself may be a stat
        return replace(throw, dice=plain, needs="", made_of="" if secret else throw.made_of)

    def _harm(self, harm: ev.Harm) -> ev.Harm:
        if not self._hides(harm.who):
            return harm
        return ev.Harm(harm.who, _vague(harm.before), _vague(harm.after))

    def _standing(self, standing: ev.Standing) -> ev.Standing:
        hidden = self._hides(standing.who)
        return replace(standing, health=_vague(standing.health)) if hidden else standing


def _vague(health: Health) -> Health:
    if health.down:
        return Health(down=True, veil=DOWN)
    if not health.wounds and not health.marks:
        return Health(veil="Unhurt")
    badly = health.left is not None and health.left * 2 <= health.full
    return Health(veil="Badly hurt" if badly else "Hurt")
