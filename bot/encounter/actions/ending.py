"""`/encounter end` and `/encounter concede`."""

from dataclasses import dataclass, replace

from bot.encounter._rights import is_gm, is_playing, keeps_table, must_keep_table
from bot.encounter.events import Ended
from bot.encounter.outcome import summary, victory
from bot.encounter.scene import Action, Scene
from bot.encounter.sheets._joining import take_out
from bot.encounter.sides import Sides, side_key
from bot.encounter.state import Ending, Fight
from bot.errors import UserError
from bot.notation.names import exact, pick, spanned

DRAW = "draw"
_DRAWS = (DRAW, "a draw", "tie", "a tie", "nobody", "none")


@dataclass(frozen=True, kw_only=True)
class End(Action):
    kind = "end"
    winner: str | None = None

    def apply(self, scene: Scene) -> None:
        fight = scene.running()
        if not keeps_table(scene) and is_playing(scene):
            raise UserError(
                "Only a GM can end the fight, until it has lain idle for 12 hours. "
                "You can give up your own part in it:",
                "/encounter concede",
            )
        must_keep_table(scene, "end the fight")
        if self.winner is not None and fight.gms and not is_gm(scene):
            raise UserError("Only a GM can name the winner.", "winner:", "/encounter concede")
        _end(scene, None if self.winner is None else victory(_side_named(fight, self.winner)))


@dataclass(frozen=True, kw_only=True)
class Concede(Action):
    """The fight ends if that leaves one side. Otherwise it goes on without the caller."""

    kind = "concede"

    def apply(self, scene: Scene) -> None:
        fight = scene.running()
        owned = [c for c in fight.combatants.values() if c.owner == scene.caller.id]
        theirs, sides = [c for c in owned if not c.ai] or owned, Sides(fight)
        if not theirs:
            raise UserError("You own no combatant in this fight.", "/encounter end")
        if not all(sides.together(c, theirs[0]) for c in theirs):
            raise UserError(
                "You have combatants on more than one side. Name the side that has won:",
                f"/encounter end winner:{next(iter(winners(fight)))}",
            )
        rest = (c for c in fight.combatants.values() if c not in theirs and not c.down)
        standing = {sides.keys[c.id]: c for c in rest}
        if len(standing) > 1 or sides.keys[theirs[0].id] in standing:
            scene.update(replace(fight, conceded=(*fight.conceded, *theirs)))
            take_out(scene, theirs, conceded=True)
            return
        why = f"{spanned(list(dict.fromkeys(c.group or c.name for c in theirs)))} conceded"
        winner = next(map(sides.label, standing.values()), None)
        _end(scene, victory(winner, why) if winner else Ending(f"{why}."))


def winners(fight: Fight) -> dict[str, str]:
    """Each side under a name that is short enough to type, with what a card calls it."""
    sides = Sides(fight)
    firsts = (team[0] for team in sides.teams())
    return {sides.name(c) or c.group or c.name: sides.label(c) for c in firsts}


def _side_named(fight: Fight, typed: str) -> str | None:
    """By its own name or a member's. None is a draw."""
    sides, named = Sides(fight), winners(fight)
    members = {
        name: sides.label(c) for c in fight.combatants.values() for name in (c.group, c.name)
    }
    labels = {name: label for name, label in members.items() if name} | named
    labels = {label: label for label in labels.values()} | labels
    alike = (name for name in named if side_key(name) == side_key(typed))
    if name := exact(typed, labels) or next(alike, None):
        return labels[name]
    if exact(typed, _DRAWS):
        return None
    names = [name for name in labels if name in members or name in named]
    examples = (f"winner:{name}" for name in (*list(named)[:2], DRAW))
    return labels.get(pick(typed, [*names, DRAW], "side or combatant", *examples))


def _end(scene: Scene, ending: Ending | None) -> None:
    scene.update(replace(scene.fight, over=True, ending=ending))
    scene.tell(Ended(outcome=summary(scene.fight)))
