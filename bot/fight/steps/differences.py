"""What an edit changed, in words."""

from collections.abc import Sequence
from dataclasses import replace

from bot.fight.events import Difference, SheetsChanged
from bot.fight.games.game import Game
from bot.fight.sheets.drafts import draft_of
from bot.fight.state import Combatant, Who
from bot.fight.steps.change import Change


def tell_edited(change: Change, old: Sequence[Combatant]) -> None:
    """How these have changed, with one difference for all who changed alike."""
    new = tuple(change[c.id] for c in old)
    alike: dict[tuple[str, bool], list[Who]] = {}
    for was, now in zip(old, new, strict=True):
        if text := "; ".join(_changes(change.game, was, now)):
            who = replace(now.who, hidden=was.hidden or now.hidden)
            alike.setdefault((text, who.hidden), []).append(who)
    differences = tuple(Difference(tuple(cast), text) for (text, _), cast in alike.items())
    change.tell(SheetsChanged(how="edited", combatants=new, differences=differences))


def _changes(game: Game, was: Combatant, now: Combatant) -> list[str]:
    old, new = (draft_of(c, game.notation).options | {"mounted": c.mounted} for c in (was, now))
    changes = []
    for key in old | new:
        stat, values = game.notation.combatant.get(key), (old.get(key), new.get(key))
        label = (
            stat.labels[0] if stat and stat.labels and not stat.written else key.replace("_", " ")
        )
        if any(isinstance(value, bool) for value in values):
            changes += [label if values[1] else f"no longer {label}"] * (values[0] != values[1])
        elif values[0] != values[1]:
            unset = stat.default if stat and stat.default is not None else "none"
            changes.append(f"{label} {' → '.join(str(unset if v is None else v) for v in values)}")
    return changes + ["another player runs it"] * (was.owner != now.owner)
