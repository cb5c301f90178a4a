"""What an edit changed, in words."""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.events import Difference
from bot.encounter.games.game import Game
from bot.encounter.sheets.drafts import draft_of
from bot.encounter.state import Combatant


def differences(
    game: Game, old: Sequence[Combatant], new: Sequence[Combatant]
) -> tuple[Difference, ...]:
    """One for all who changed alike."""
    alike: dict[tuple[str, bool], list[Combatant]] = {}
    for was, now in zip(old, new, strict=True):
        if text := "; ".join(_changes(game, was, now)):
            alike.setdefault((text, was.hidden or now.hidden), []).append(now)
    return tuple(
        Difference(tuple(replace(c.who, hidden=hidden) for c in cast), text)
        for (text, hidden), cast in alike.items()
    )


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
