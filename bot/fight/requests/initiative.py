"""`/initiative roll`, `next` and `set`."""

from bot import limits
from bot.errors import UserError, mending
from bot.fight.copying import replace
from bot.fight.events import Ordered, SheetsChanged
from bot.fight.games import needs
from bot.fight.games.words import house_rule
from bot.fight.queries.sides import side_key
from bot.fight.queries.whos_up import WhoIsUp, who_is_up
from bot.fight.sheets.drafts import unarmed
from bot.fight.state import Combatant, Entry, Fight, Sheet
from bot.fight.steps import ordering, passing
from bot.fight.steps.change import Change, Confirmation, Question, Request
from bot.fight.steps.finding import find_group
from bot.fight.steps.joining import enlist, pack
from bot.fight.steps.rights import (
    is_gm,
    is_theirs,
    keeps_table,
    may_edit,
    must_edit,
    must_keep_table,
)
from bot.fight.steps.table_dice import OR_THE_BOT_ROLLS
from bot.notation.lists import read_dice, read_names
from bot.notation.names import exact, listed, plural, possessive, read_name, spanned

_HIGHEST = 99
_PASSERS = 19


class RollInitiative(Request):
    kind = "order"
    names: str | None = None
    dice: str | None = None
    start_over: bool = False

    def apply(self, change: Change) -> None:
        needed = [] if self.dice is None else [needs.TABLE_INITIATIVE]
        if self.names is not None:
            change.open(needed)
        change.running(*needed)
        joined = self._bare_combatants(change)
        if change.fight.vacant and not change.fight.round:
            raise UserError(
                "This mission needs a posse first. Choose one on its briefing, or deploy one:",
                "/roster deploy",
            )
        if not change.fight.combatants:
            raise UserError(
                "Nobody is in the fight yet.",
                f"/initiative roll names:{change.game.examples.names}",
            )
        if joined:
            change.tell(SheetsChanged(how="joined", combatants=tuple(joined)))
        if self.start_over or not change.fight.round:
            self._for_all(change)
        else:
            self._for_newcomers(change, joined)

    def _bare_combatants(self, change: Change) -> list[Combatant]:
        joined = []
        with mending("names", change.game.examples.names):
            typed = [] if self.names is None else read_names(self.names)
            names = [(read_name(name), count) for name, count in typed]
        for name, count in names:
            cast = change.fight.combatants.values()
            known = [known for c in cast for known in (c.name, c.group or c.name)]
            others = pack(change, name)
            present = len(others) or int(exact(name, known) is not None)
            if (missing := (count or 1) - present) > 0:
                hidden = any(c.hidden and may_edit(change, c) for c in others)
                sheet = Sheet(name=name, hidden=hidden, weapons=unarmed(change.game))
                owner = change.caller.id if sheet.hidden else None
                joined += enlist(change, sheet, missing, owner, numbered=bool(present))
        return joined

    def _for_all(self, change: Change) -> None:
        must_keep_table(change, "set the order")
        # A rematch may be of a game that has changed its order.
        fight, alone = change.fight, change.game.alternates
        cast = fight.combatants.values()
        shared = {c.id: fight.mates(c)[0].entry for c in cast if c.group and not alone}
        change.put(*(replace(c, entry=shared.get(c.id, c.id if alone else c.entry)) for c in cast))
        ordering.arrange(change, self._rolled(change, ordering.entries(change)))
        standing = {c.entry for c in change.fight.combatants.values() if not c.down}
        rolled = (e for e in change.fight.order if e.rolls)
        first = next((e.id for e in rolled if standing.intersection((e.id, *e.inside))), None)
        if change.game.surprise:
            change.update(replace(change.fight, surprise=first))
        table = self.dice is not None
        change.tell(Ordered(how="rolled", places=ordering.places(change.fight), table=table))
        passing.begin_round_one(change)
        for phase in change.game.phases:
            if not any(entry.phase == phase for entry in change.fight.order):
                change.note(f"Nobody is in the {phase} yet: /combatant edit moves someone there.")

    def _for_newcomers(self, change: Change, joined: list[Combatant]) -> None:
        placed = {entry.id: entry for entry in change.fight.order}
        new = [e for e in ordering.entries(change) if e.id not in placed]
        late = [e for e in ordering.entries(change) if e.id in placed and placed[e.id].late]
        if not (joined or late):
            must_keep_table(change, "start the order over")
            raise Confirmation(
                "The order stands and nobody is new. Start over at round 1, with a new order?",
                choices=[("Start over", replace(self, names=None, start_over=True))],
            )
        if joined:
            late = []
        elif self.dice is not None:
            if not keeps_table(change):
                for entry in late:
                    for member in change.fight.members(entry.id):
                        must_edit(change, member, "roll for it")
            new, late = late, []
        settled = [entry.id for entry in (*new, *late)]
        kept = (replace(e, late=False) if e.id in settled else e for e in change.fight.order)
        change.update(replace(change.fight, order=tuple(kept)))
        passing.slot_in(change, self._rolled(change, new))
        passing.keep_order(change)
        if settled:
            places = ordering.places(change.fight, settled)
            change.tell(Ordered(how="late", places=places, table=self.dice is not None))

    def _rolled(self, change: Change, entries: list[Entry]) -> list[Entry]:
        if self.dice is None:
            return ordering.rolled(change, entries)
        with mending("dice", ""):
            faces = read_dice(self.dice, change.game.die)
        if len(faces) != len(entries):
            names = listed([e.side or change.fight.entry_name(e.id) for e in entries]) or "nobody"
            raise UserError(
                f"Give one die each for {names}, in that order: "
                f"{plural(len(entries), 'number')}, not {len(faces)}. {OR_THE_BOT_ROLLS}",
                "dice:",
            )
        return ordering.rolled(change, entries, faces)


class NextTurn(Request):
    kind = "turn"
    confirmed: bool = False
    passers: tuple[int, ...] = ()  # of a side that is choosing, those that give up their activation

    def apply(self, change: Change) -> None:
        must_have_order(fight := change.running())
        up = who_is_up(fight)
        members = self._passers(change, up) if up.choosing or self.passers else up.at_turn
        waiting = up.waiting(list(dict.fromkeys(c.entry for c in members)))
        # In a group with several owners, nobody ends the turn of another's that has yet to act.
        theirs = any(is_theirs(change, c) for c in members) and all(
            is_theirs(change, c) for c in waiting
        )
        # The next in the order could end it by acting, and so may also end it to pass.
        if up.next_up and up.next_up.entry not in up.stage:
            theirs = theirs or any(is_theirs(change, c) for c in up.choice or [up.next_up])
        if members and not theirs and not keeps_table(change):
            if not fight.rules.open_table:
                other = "a GM" if fight.gms else "another player in this fight"
                raise UserError(
                    f"It is {possessive(fight.entry_name(fight.turn))} turn, and only its owner or "
                    f"{other} can end that. Once it has acted, the next in the order can simply go."
                )
            change.note(house_rule("open_table", True))
        skipped = [c.name for c in waiting if c.owner and not is_theirs(change, c)]
        if up.choosing and not self.passers and len(members) > 1:
            raise self._who_passes(fight, members)
        if skipped and change.pressed and not (self.confirmed or is_gm(change)):
            raise Confirmation(
                f"Another player still has an action to take with {spanned(skipped)}. Skip it? "
                "They will see that you did.",
                choices=[(f"Skip {spanned(skipped)}", replace(self, confirmed=True))],
            )
        passing.end_turn(change, members if up.choosing else ())

    def _passers(self, change: Change, up: WhoIsUp) -> list[Combatant]:
        """Those that were chosen or, until then, those that the caller would choose from."""
        if not self.passers:
            people = [c for c in up.at_turn if not change.fight.plays_itself(c)]
            return [c for c in people if is_theirs(change, c)] or people or up.at_turn
        if chosen := [c for c in up.at_turn if up.choosing and c.id in self.passers]:
            return chosen
        raise UserError("The turn has moved on since this button was posted.", "/initiative show")

    def _who_passes(self, fight: Fight, waiting: list[Combatant]) -> Question:
        each = [(f"{c.name} passes", replace(self, passers=(c.id,))) for c in waiting[:_PASSERS]]
        return Question(
            f"Nobody has activated for {fight.entry_name(fight.turn)}. "
            "Who passes? It does nothing this round.",
            choices=[*each, ("They all pass", replace(self, passers=tuple(c.id for c in waiting)))],
        )


class SetInitiative(Request):
    kind = "initiative set"
    combatant: str
    value: int

    def apply(self, change: Change) -> None:
        must_have_order(fight := change.running(needs.SET_INITIATIVE))
        must_keep_table(change, "set the order")
        limits.within("value", self.value, 0, _HIGHEST, "value:7")
        moved = replace(self._entry(fight), rolls=(self.value,), late=False)
        passing.slot_in(change, [moved])
        change.tell(Ordered(how="set", places=ordering.places(change.fight, [moved.id])))
        if who_is_up(fight).choosing and not fight.done:
            passing.begin_again(change)

    def _entry(self, fight: Fight) -> Entry:
        """Where sides alternate, the side of this name, or of this combatant."""
        for side in fight.order:
            if side.side and side_key(side.side) == side_key(self.combatant):
                return side
        entry = find_group(fight, self.combatant)[0].entry
        return fight.side_of(entry) or Entry(entry)


def must_have_order(fight: Fight) -> None:
    if not fight.round:
        raise UserError("Initiative has not been rolled yet.", "/initiative roll")
