"""An event in the parts that both the page and the Markdown print."""

from collections import defaultdict
from dataclasses import dataclass

from bot.cards.channel.rolls import roll_line
from bot.cards.parts.measures import measure_line
from bot.fight import events as ev
from bot.fight.games.game import Game
from bot.fight.state import Combatant
from bot.notation.names import listed, plural, possessive
from bot.notation.weapons import write_stats
from bot.rules.paths import inches

# One line, in the parts that it may be broken between.
Clauses = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Passage:
    kind: str
    text: str
    headline: str = ""
    reload: bool = False
    marks: tuple[str, ...] = ()
    throws: tuple[ev.Throw, ...] = ()
    details: tuple[Clauses, ...] = ()
    harms: tuple[ev.Harm, ...] = ()
    about: int | None = None  # the entry that it undoes, redoes or fixes


def passage_of(game: Game, event: ev.Event) -> Passage:
    kind, text = event.kind, str(event)
    match event:
        case ev.Attacked():
            return _attack(game, event)
        case ev.Moved() if event.cost:
            return Passage(kind, f"{text} · {inches(event.cost)}", details=_lines(event.effect))
        case ev.Harmed():
            dice = _lines(roll_line(event.roll, marked=False) if event.roll else "")
            return Passage(kind, text, details=dice, harms=(event.harm,))
        case ev.Acted():
            details = _lines(event.detail, event.effect, str(event.objective or ""))
            throws = (event.throw,) if event.throw else ()
            return Passage(kind, text, throws=throws, details=details)
        case ev.SheetsChanged():
            return Passage(kind, text, details=_sheets(game, event))
        case ev.Ordered():
            return _order(game, event)
        case ev.TurnPassed(new_round=False):
            return Passage(kind, " · ".join(_said(event.phase, f"{possessive(event.name)} turn")))
        case ev.Rewound():
            healths = tuple(ev.Harm(s.who, s.health, s.health) for s in event.standings)
            return Passage(kind, text, harms=healths, about=event.change)
        case ev.Fixed():
            return Passage(kind, text, about=event.change)
        case ev.Forced():
            return Passage(kind, event.despite)
        case ev.Ended():
            return Passage(kind, text, details=_lines(event.outcome))
    return Passage(kind, text)


def _attack(game: Game, event: ev.Attacked) -> Passage:
    result = event.result
    expected = "" if event.expected is None else f"{event.expected:.1f} expected"
    return Passage(
        event.kind,
        event.title,
        headline=result.headline,
        reload=result.emptied,
        marks=("rolled again after an undo",) * event.again,
        throws=tuple(throw for throw in result.throws if throw.dice),
        details=(
            *(_unseen(throw, result) for throw in result.throws if not throw.dice),
            *_lines(measure_line(game, event)),
            *filter(None, [_said(result.sums, expected)]),
            *filter(None, [event.effects]),
            *_lines(*result.notes),
        ),
        harms=event.harms,
    )


def _unseen(throw: ev.Throw, result: ev.Result) -> Clauses:
    """A pool with no dice to show: an empty one, or a hidden target's."""
    if throw.by_target and not throw.arithmetic:
        return f"{throw.label}: {plural(result.saves, 'save')}", "dice hidden"
    return _said(f"{throw.label}: no dice", throw.made_of)


def _sheets(game: Game, event: ev.SheetsChanged) -> tuple[Clauses, ...]:
    """One line for all combatants with the same sheet, such as a pack."""
    alike: defaultdict[Clauses, list[str]] = defaultdict(list)
    for c in event.combatants:
        health = "" if c.veil else str(c.health)
        alike[_said(*stats_of(game, c), health, *weapons_of(game, c))].append(c.name)
    if len(alike) == 1:
        return tuple(filter(None, alike))
    return tuple(
        (f"{listed(names)}: {line[0]}", *line[1:]) for line, names in alike.items() if line
    )


def _order(game: Game, event: ev.Ordered) -> Passage:
    throws = []
    unrolled: defaultdict[str, list[str]] = defaultdict(list)
    for place in event.places:
        if event.how == "set":
            unrolled[place.name] += map(str, place.rolls)
        elif not place.rolls:
            unrolled[place.phase].append(place.name)
        else:
            tied = len(place.rolls) > 1
            remarks = _said("Surprise" * place.surprise, "tied, and rolled again" * tied)
            throws.append(
                ev.Throw(
                    label=place.name,
                    sides=game.die,
                    dice=tuple(ev.Die(face, "plain") for face in place.rolls),
                    made_of=" · ".join(remarks),
                    table=event.table,
                )
            )
    details = (": ".join(_said(label, ", ".join(names))) for label, names in unrolled.items())
    return Passage(event.kind, str(event), throws=tuple(throws), details=_lines(*details))


def _lines(*texts: str) -> tuple[Clauses, ...]:
    return tuple((text,) for text in texts if text)


def _said(*parts: str) -> Clauses:
    return tuple(filter(None, parts))


def stats_of(game: Game, combatant: Combatant) -> list[str]:
    # A game fills in defaults for what a sheet lacks, which would misstate a hidden one.
    return ["Stats hidden"] if combatant.veil else game.sheet_words(combatant)


def weapons_of(game: Game, combatant: Combatant) -> list[str]:
    return [
        f"{weapon.name}{' [R]' if weapon.name in combatant.empty else ''} "
        + write_stats(weapon, game.notation)
        for weapon in combatant.weapons
    ]
