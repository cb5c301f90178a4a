"""Whole fights on a map by buttons alone, at random. Every button that is offered must work."""

import random

import discord
import pytest

from bot.cards.controls import Verb, read_control
from bot.fight.queries.outcome import verdict
from bot.practice.text import controls

CASTS = {
    "Dinosaur Cowboys": (
        "Tex AR6 HP6; Colt 3A 1D 1x1 range 3/6/9; Axe 2A 1D melee; "
        "mount King +2; mount move 7; track 4\nAnnie AR6 HP6; Rifle 2A 2D 2x1",
        "Ripper x3 AR6 HP4 Move 6; Claws 2A 1D melee\nRex AR6 HP8 hidden; Maw 3A 1D melee",
    ),
    "First Law": (
        "Vega HP3; Pistol 4A\nTrooper x2 HP2; Rifle 4A",
        "Drone x2 HP2 ai; Stinger 4A\nHound HP2 Move 6 ai; Bite 4A melee",
    ),
}
FOR_ONE = (Verb.OPEN, Verb.ROLL, Verb.ACT, Verb.RELOAD, Verb.MOVE)
WEIGHTS = {
    Verb.OPEN: 30,
    Verb.ROLL: 30,
    Verb.RELOAD: 10,
    Verb.MOVE: 10,
    Verb.ACT: 3,
    Verb.NEXT: 1,
    Verb.FIX: 2,
}


def must_be_sound(fight):
    board, standing = fight.map.board, [c for c in fight.combatants.values() if not c.down]
    assert len({c.at for c in standing}) == len(standing)
    for one in standing:
        foes = {c.id for c in standing if c.owner != one.owner and board.in_contact(c.at, one.at)}
        assert board.can_stand(one.at) and set(one.contacts) == foes


@pytest.mark.parametrize("game", CASTS)
async def test_two_players_finish_a_fight_by_buttons(table, game):
    rng, seats = random.Random(game), {seat.id: seat for seat in (table.one, table.two)}
    await table.do(f"/encounter start game:{game} gm:False", "/encounter rules pictures:False")
    for posse, seat in zip(CASTS[game], seats.values(), strict=True):
        await table.paste(posse, by=seat)
    card = await table.do("/map new size:12x8 seed:2", "/initiative roll")
    pressed, seat = set(), table.one
    for _ in range(150):
        must_be_sound(fight := await table.fight())
        if verdict(fight):
            break
        buttons = [item for item in controls(card.card) if isinstance(item, discord.Button)]
        weights = [WEIGHTS.get(read_control(button.custom_id).verb, 0) for button in buttons]
        (button,) = rng.choices(buttons, weights)
        control = read_control(button.custom_id)
        if control.verb in FOR_ONE:
            seat = seats[fight.combatants[int(control.args[0])].owner]
        reply = await table.press(card, button.label, by=seat)
        if control.verb is Verb.MOVE:
            labels = [option.label for option in reply.menu("Move").options]
            bold = [label for label in labels if label.startswith(("Charge", "Close", "Get"))]
            label = rng.choice(bold * 4 + labels[:-1] or [None])
            reply = await (
                table.choose(reply, "Move", label, by=seat)
                if label
                else table.do("/initiative next")
            )
        elif control.verb in (Verb.OPEN, Verb.FIX) and {"Roll", "Apply"} & {*reply.buttons}:
            reply = await table.press(reply, reply.buttons[0], by=seat)
        elif control.verb is Verb.OPEN:  # a public card can't tell what a hidden one could hit
            assert fight.combatants[int(control.args[0])].hidden, reply
            reply = await (
                table.do("/initiative next") if rng.random() < 0.3 else table.do("/encounter show")
            )
        assert not reply.private and "typed" not in reply and "out of turn" not in reply, (
            f"{button.label}\n{card}\n{reply}"
        )
        pressed.add(control.verb)
        card = reply
    assert verdict(fight) and pressed >= {Verb.MOVE, Verb.OPEN, Verb.FIX}
