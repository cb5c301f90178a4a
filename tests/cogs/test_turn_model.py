"""Both games, played at random by unnamed commands and by buttons, against `turn_model`."""

import random
import sqlite3
from contextlib import closing, contextmanager

import discord
import pytest

from bot.cards.controls import Verb, read_control
from bot.practice.text import controls
from tests.cogs.turn_model import Piece, Turns

STEPS = 60
# Name, count, side, kind and sheet, in the order of play.
CASTS = {
    "Dinosaur Cowboys": [
        ("Tex", 1, "Law", "cowboy", "armor:6 hp:40 weapons:Colt 3A 1D 1x1"),
        ("Ripper", 3, "Wild", "cowboy", "armor:6 hp:4 weapons:Claws 2A 1D melee"),
        ("Annie", 1, "Law", "cowboy", "armor:6 hp:40 weapons:Rifle 2A 1D 1x1; Axe 1A 1D melee"),
        ("Rex", 1, "Wild", "cowboy", "armor:6 hp:60 weapons:Maw 2A 1D melee"),
    ],
    "First Law": [
        ("Vega", 1, "PCs", "pc", "hp:30 weapons:Pistol 3A"),
        ("Trooper", 2, "PCs", "pc", "hp:3 weapons:Rifle 3A"),
        ("Drone", 2, "AIs", "ai", "hp:2 ai:True weapons:Stinger 3A"),
        ("Sentry", 1, "AIs", "ai", "hp:40 ai:True weapons:Autogun 3A"),
    ],
}
# For each of the cast, its owner's seat. The first seat is the GM.
OWNERS = {"one": (0, 0, 0, 0), "two": (0, 1, 0, 0), "three": (1, 2, 1, 0)}


class Play:
    def __init__(self, table, model, seats, rng):
        self.table, self.model, self.seats, self.rng = table, model, seats, rng
        self.card = None
        self.pressed = set()

    async def check(self, reply, passed_over):
        fight, model = await self.table.fight(), self.model
        assert (fight.round, fight.entry_name(fight.turn)) == (model.round, model.group), reply
        for piece, combatant in zip(model.pieces, fight.combatants.values(), strict=True):
            assert piece.done == list(combatant.spent), reply
            piece.down = combatant.down
        named = next((n for n in reply.text.splitlines() if n.startswith("Passed over")), "")
        assert bool(named) == bool(passed_over) and all(n in named for n in passed_over[:1]), reply
        if marker := model.marker():
            assert f"▶ {marker.name} " in await self.table.tracker()
        self.card = reply

    async def type_something(self):
        """A action with no name, from any seat, whether or not that has anything to do."""
        model, fight = self.model, await self.table.fight()
        empty = {c.name for c in fight.combatants.values() if c.empty}
        loaded = {c.name for c in fight.combatants.values() if len(c.empty) < len(c.weapons)}
        due = model.this_stage() + model.could_pass_to()
        seat = self.rng.choice([f.owner for f in due] + [self.rng.choice(model.pieces).owner])
        target = self.rng.choice([f for f in model.pieces if not f.down])
        actions = (
            ["reload"] if fight.game == "dinosaur-cowboys" else ["walk", "aim", "run", "interact"]
        )
        action = self.rng.choice(["attack", "attack", *actions])
        lines = {"attack": f"/attack target:{target.name}", "reload": "/reload"}
        line = lines.get(action, f"/act action:{action}")

        def fits(f):
            foe = action != "attack" or f.side != target.side
            return f.owner == seat and foe and (action != "reload" or f.name in empty)

        actor = model.unnamed(action, fits)
        if actor is None:
            await self._nobody_is_due(line, seat, [f for f in model.pieces if fits(f)])
        elif actor == "slip" or (action == "attack" and actor.name not in loaded):
            await self.table.refuse(line, by=self.seats[seat])
        else:
            reply = await self.table.do(line, by=self.seats[seat])
            await self.check(reply, model.do(actor, action))

    async def _nobody_is_due(self, line, seat, fitting):
        """Only the caller's one fitting combatant may act, and then the turn stays where it is."""
        before = await self.table.fight()
        with self.scratch():
            await self.table.say(line, by=self.seats[seat])
            after = await self.table.fight()
        assert (after.round, after.turn) == (before.round, before.turn), line
        acted = [c for c in after.combatants.values() if c.spent != before.combatants[c.id].spent]
        if acted:
            assert [c.name for c in acted] == [f.name for f in fitting if not f.down], line
            assert acted[0].ai or after.game == "dinosaur-cowboys" or acted[0].entry in after.done
            assert self.model.at == 0 or acted[0].ai or after.game == "dinosaur-cowboys"

    async def press(self, button):
        """Press it as the player that it is meant for, and go on through any menus."""
        control, fight = read_control(button.custom_id), await self.table.fight()
        verb, args, piece = control.verb, control.args, None
        if verb in (Verb.OPEN, Verb.ROLL, Verb.ACT, Verb.RELOAD, Verb.DISENGAGE):
            name = fight.combatants[int(args[0])].name
            piece = next(f for f in self.model.pieces if f.name == name)
        holder = piece or (self.model.marker() if verb is Verb.NEXT else None)
        seat = self.seats[holder.owner if holder else 0]
        reply = await self.table.press(self.card, button.label, by=seat)
        assert not reply.refused, f"{button.label}\n{self.card}\n{reply}"
        if verb is Verb.OPEN:
            (target,) = reply.chosen("Target")
            assert next(f.side for f in self.model.pieces if f.name == target) != piece.side
        if verb in (Verb.OPEN, Verb.FIX):
            reply = await self.table.press(reply, reply.buttons[0], by=seat)
            assert not reply.refused, f"{button.label}\n{self.card}\n{reply}"
        self.pressed.add(verb)
        actions = {Verb.OPEN: "attack", Verb.ROLL: "attack", Verb.RELOAD: "reload"}
        return reply, piece, args[1] if verb is Verb.ACT else actions.get(verb, verb)

    async def press_something(self):
        playing = (Verb.OPEN, Verb.ROLL, Verb.ACT, Verb.RELOAD, Verb.NEXT)
        buttons = [b for b in self.buttons() if read_control(b.custom_id).verb in playing]
        reply, piece, action = await self.press(self.rng.choice(buttons))
        await self.check(reply, self.model.do(piece, action) if piece else self.model.end_turn())

    async def try_every_button(self):
        for button in self.buttons():
            with self.scratch():
                await self.press(button)

    def buttons(self):
        return [item for item in controls(self.card.card) if isinstance(item, discord.Button)]

    @contextmanager
    def scratch(self):
        """Put the file and the channel back afterwards. Undo would spend the card's buttons."""
        messages = self.table.env.backend.messages[self.table.channel.id]
        kept = dict(messages)
        file, copy = sqlite3.connect(self.table.path), sqlite3.connect(":memory:")
        with closing(file), closing(copy):
            file.backup(copy)
            yield
            copy.backup(file)
        self.table.env.bot.responder.referee.reread()
        messages.clear()
        messages.update(kept)


@pytest.mark.parametrize("owners", OWNERS)
@pytest.mark.parametrize("game", CASTS)
async def test_every_deed_goes_where_the_model_says(table, game, owners):
    seats = [table.one, table.two, table.seat("Player 3")]
    await table.do(f"/encounter start game:{game}", "/encounter rules pictures:False")
    pieces, law = [], game == "First Law"
    for (name, count, side, kind, sheet), owner in zip(CASTS[game], OWNERS[owners], strict=True):
        named = "" if law else f"side:{side}"
        await table.do(f"/combatant add name:{name} count:{count} {named} {sheet}", by=seats[owner])
        names = [f"{name} {n + 1}" for n in range(count)] if count > 1 else [name]
        pieces += [Piece(one, owner, side, name, kind) for one in names]
    groups = [name for name, *_ in CASTS[game]]
    model = Turns(pieces, [groups[:2], groups[2:]] if law else [[group] for group in groups])
    play = Play(table, model, seats, random.Random(f"{game} {owners}"))
    await play.check(await table.do("/initiative roll" + " dice:12 9 6 3" * (not law)), [])
    for step in range(STEPS):
        if step % 4 == 0:
            await play.try_every_button()
        if step % 10 == 9:
            play.card = await table.do("/encounter show")
        if law and model.at == 1 and not model.could_pass_to():
            await table.refuse("/act action:walk combatant:Vega")  # her actions have lapsed
        await play.rng.choice([play.type_something, play.type_something, play.press_something])()
    assert model.round > 2
    assert play.pressed >= {Verb.OPEN, Verb.NEXT, Verb.UNDO, Verb.FIX}
