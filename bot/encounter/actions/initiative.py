"""`/initiative roll`, `next` and `set`."""

from dataclasses import replace

from bot import limits
from bot.encounter._rights import (
    is_gm,
    is_theirs,
    keeps_table,
    may_edit,
    must_edit,
    must_keep_table,
)
from bot.encounter.attacks._rolling import OR_THE_BOT_ROLLS
from bot.encounter.events import Ordered, SheetsChanged
from bot.encounter.finding import find_group
from bot.encounter.games import needs
from bot.encounter.games.words import house_rule
from bot.encounter.scene import Action, Confirmation, Scene
from bot.encounter.sheets._joining import enlist, pack
from bot.encounter.state import Combatant, Entry, Fight, Sheet
from bot.encounter.turns import _order, _passing
from bot.encounter.turns.whos_up import who_is_up
from bot.errors import UserError, mending
from bot.notation.lists import read_dice, read_names
from bot.notation.names import exact, listed, plural, possessive, read_name, spanned

_HIGHEST = 99


class RollInitiative(Action):
    kind = "order"
    names: str | None = None
    dice: str | None = None
    start_over: bool = False

    def apply(self, scene: Scene) -> None:
        needed = [] if self.dice is None else [needs.TABLE_INITIATIVE]
        if self.names is not None:
            scene.open(needed)
        scene.running(*needed)
        joined = self._bare_combatants(scene)
        if not scene.fight.combatants:
            raise UserError(
                "Nobody is in the fight yet.", f"/initiative roll names:{scene.game.examples.names}"
            )
        if joined:
            scene.tell(SheetsChanged(how="joined", combatants=tuple(joined)))
        if self.start_over or not scene.fight.round:
            self._for_all(scene)
        else:
            self._for_newcomers(scene, joined)

    def _bare_combatants(self, scene: Scene) -> list[Combatant]:
        joined = []
        with mending("names", scene.game.examples.names):
            typed = [] if self.names is None else read_names(self.names)
            names = [(read_name(name), count) for name, count in typed]
        for name, count in names:
            cast = scene.fight.combatants.values()
            known = [known for c in cast for known in (c.name, c.group or c.name)]
            others = pack(scene, name)
            present = len(others) or int(exact(name, known) is not None)
            if (missing := (count or 1) - present) > 0:
                hidden = any(c.hidden and may_edit(scene, c) for c in others)
                sheet = Sheet(name=name, hidden=hidden)
                owner = scene.caller.id if sheet.hidden else None
                joined += enlist(scene, sheet, missing, owner, numbered=bool(present))
        return joined

    def _for_all(self, scene: Scene) -> None:
        must_keep_table(scene, "set the order")
        _order.arrange(scene, self._rolled(scene, _order.entries(scene)))
        standing = {c.entry for c in scene.fight.combatants.values() if not c.down}
        first = next((e.id for e in scene.fight.order if e.rolls and e.id in standing), None)
        if scene.game.surprise:
            scene.update(replace(scene.fight, surprise=first))
        table = self.dice is not None
        scene.tell(Ordered(how="rolled", places=_order.places(scene.fight), table=table))
        _passing.begin_round_one(scene)
        for phase in scene.game.phases:
            if not any(entry.phase == phase for entry in scene.fight.order):
                scene.note(f"Nobody is in the {phase} yet: /combatant edit moves someone there.")

    def _for_newcomers(self, scene: Scene, joined: list[Combatant]) -> None:
        placed = {entry.id: entry for entry in scene.fight.order}
        new = [e for e in _order.entries(scene) if e.id not in placed]
        late = [e for e in _order.entries(scene) if e.id in placed and placed[e.id].late]
        if not (joined or late):
            must_keep_table(scene, "start the order over")
            raise Confirmation(
                "The order stands and nobody is new. Start over at round 1, with a new order?",
                choices=[("Start over", replace(self, names=None, start_over=True))],
            )
        if joined:
            late = []
        elif self.dice is not None:
            if not keeps_table(scene):
                for entry in late:
                    for member in scene.fight.members(entry.id):
                        must_edit(scene, member, "roll for it")
            new, late = late, []
        settled = [entry.id for entry in (*new, *late)]
        kept = (replace(e, late=False) if e.id in settled else e for e in scene.fight.order)
        scene.update(replace(scene.fight, order=tuple(kept)))
        _passing.slot_in(scene, self._rolled(scene, new))
        _passing.keep_order(scene)
        if settled:
            places = _order.places(scene.fight, settled)
            scene.tell(Ordered(how="late", places=places, table=self.dice is not None))

    def _rolled(self, scene: Scene, entries: list[Entry]) -> list[Entry]:
        if self.dice is None:
            return _order.rolled(scene, entries)
        with mending("dice", ""):
            faces = read_dice(self.dice, scene.game.die)
        if len(faces) != len(entries):
            names = listed([scene.fight.entry_name(entry.id) for entry in entries]) or "nobody"
            raise UserError(
                f"Give one die each for {names}, in that order: "
                f"{plural(len(entries), 'number')}, not {len(faces)}. {OR_THE_BOT_ROLLS}",
                "dice:",
            )
        return _order.rolled(scene, entries, faces)


class NextTurn(Action):
    kind = "turn"
    confirmed: bool = False

    def apply(self, scene: Scene) -> None:
        must_have_order(fight := scene.running())
        up, turn = who_is_up(fight), [fight.turn or 0]
        members = up.members(turn)
        # In a group with several owners, nobody ends the turn of another's that has yet to act.
        theirs = any(is_theirs(scene, c) for c in members) and all(
            is_theirs(scene, c) for c in up.waiting(turn)
        )
        # The next in the order could end it by acting, and so may also end it to pass.
        if up.next_up and up.next_up.entry not in up.stage:
            theirs = theirs or is_theirs(scene, up.next_up)
        if members and not theirs and not keeps_table(scene):
            if not fight.rules.open_table:
                other = "a GM" if fight.gms else "another player in this fight"
                raise UserError(
                    f"It is {possessive(fight.entry_name(fight.turn))} turn, and only its owner or "
                    f"{other} can end that. Once it has acted, the next in the order can simply go."
                )
            scene.note(house_rule("open_table", True))
        skipped = [c.name for c in up.waiting(turn) if c.owner and not is_theirs(scene, c)]
        if skipped and scene.pressed and not (self.confirmed or is_gm(scene)):
            raise Confirmation(
                f"Another player still has an action to take with {spanned(skipped)}. Skip it? "
                "They will see that you did.",
                choices=[(f"Skip {spanned(skipped)}", replace(self, confirmed=True))],
            )
        _passing.end_turn(scene)


class SetInitiative(Action):
    kind = "initiative set"
    combatant: str
    value: int

    def apply(self, scene: Scene) -> None:
        must_have_order(fight := scene.running(needs.SET_INITIATIVE))
        must_keep_table(scene, "set the order")
        limits.within("value", self.value, 0, _HIGHEST, "value:7")
        moved = find_group(fight, self.combatant)[0].entry
        _passing.slot_in(scene, [Entry(moved, (self.value,))])
        scene.tell(Ordered(how="set", places=_order.places(scene.fight, [moved])))


def must_have_order(fight: Fight) -> None:
    if not fight.round:
        raise UserError("Initiative has not been rolled yet.", "/initiative roll")
