"""Reading an attack's `attacker` and `target`: a name, a stat line, or a name and then stats."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot import limits
from bot.errors import UserError, quoted
from bot.fight.events import SheetsChanged
from bot.fight.state import Combatant, Fight
from bot.fight.steps.change import Change, Ref
from bot.fight.steps.finding import find
from bot.fight.steps.rights import can_see, may_edit, must_see
from bot.notation.declared import Notation
from bot.notation.names import exact, fold, listed, read_name, tidy
from bot.notation.stats import read_stats


@dataclass(frozen=True, slots=True)
class Party:
    """A combatant of the fight or, with id 0, one made of the stat line alone."""

    combatant: Combatant
    stats: dict[str, int] = field(default_factory=dict)


def read_party(fight: Fight, ref: Ref, notation: Notation) -> Party:
    if isinstance(ref, int):
        return Party(find(fight, ref))
    named = {c.name: c for c in fight.combatants.values()}
    if name := exact(ref, named):
        return Party(named[name])
    if party := _name_then_stats(ref, named, notation):
        return party
    # The beginning of a name may be a trait's word, as in Undead Knight.
    start = fold(ref)
    if notation.traits and start.isalpha() and any(fold(n).startswith(start) for n in named):
        return Party(find(fight, ref))
    line = read_stats(ref, notation)
    if line.name and named:
        return Party(find(fight, line.name), line.stats)
    if not line.name and not line.stats:
        raise UserError(
            f"{quoted(ref)} is neither a name nor a stat line.",
            f"target:{notation.examples.target}",
        )
    label = read_name(line.name) if line.name else tidy(ref)[: limits.NAME]
    if label.isdigit() and line.stats and not line.name:
        label = " ".join(notation.write(line.stats))
    stats = {key: n for key, n in line.stats.items() if n or key not in notation.traits}
    return Party(Combatant(name=label, stats=stats), line.stats)


def fill_in(change: Change, party: Party) -> Combatant:
    """Stats after a name fill in what it and its group lack. On a sheet that the caller may not
    edit, that is only what a target can't be attacked without."""
    combatant = party.combatant
    if not combatant.id or not party.stats:
        return change[combatant.id] if combatant.id else combatant
    must_see(change, combatant, "give it stats")
    traits = change.game.notation.traits
    for key in (key for key in traits if party.stats.get(key) == 0 and key in combatant.stats):
        stands = f"{combatant.name}'s sheet has {traits[key]}, which stands."
        change.note(f"{stands} /combatant edit changes it.", about=combatant)
    party = replace(party, stats={k: n for k, n in party.stats.items() if n or k not in traits})

    def blanks(member: Combatant) -> dict[str, Any]:
        allowed = party.stats if may_edit(change, member) else change.game.needed["target"]
        return {k: v for k, v in party.stats.items() if k in allowed and k not in member.stats}

    ignored = []
    for stat, value in party.stats.items():
        if (has := combatant.stats.get(stat)) not in (None, value):
            stands = f"{combatant.name}'s sheet has {stat} {has}, which stands, not {value}."
            change.note(f"{stands} /combatant edit changes it.", about=combatant)
        elif has is None and stat not in blanks(combatant):
            ignored.append(traits.get(stat, f"{stat} {value}"))
    if ignored:
        change.note(
            f"Ignored: {listed(ignored)}. Only its owner or a GM can change {combatant.name}."
        )
    filled = [
        replace(member, stats=member.stats | lacks)
        for member in change.fight.mates(combatant)
        if (lacks := blanks(member))
        and member.hidden == combatant.hidden
        and can_see(change, member)
    ]
    if filled:
        change.put(*filled)
        change.tell(SheetsChanged(how="learned", combatants=tuple(filled)))
    return change[combatant.id]


def _name_then_stats(text: str, named: dict[str, Combatant], notation: Notation) -> Party | None:
    """A name wins even where it looks like a stat itself."""
    words = text.split(maxsplit=limits.NAME)
    for cut in range(len(words) - 1, 0, -1):
        rest = " ".join(words[cut:])
        if not rest.isdigit() and (name := exact(" ".join(words[:cut]), named)):
            try:
                line = read_stats(rest, notation)
            except UserError:
                return None
            if line.stats and not line.name:
                return Party(named[name], line.stats)
    return None
