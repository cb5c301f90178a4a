"""One written line, read against the bot's real commands."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.practice._lines import read_line
from bot.practice.table import open_table
from bot.rules.dice import RandomDice

ADD = "/combatant add "


@pytest.fixture(scope="module")
def read():
    async def commands():
        async with open_table(RandomDice()) as table:
            where = {"user_id": table.seats[0].id, "channel_id": table.channel.id}
            return table.env.backend.visible_commands(**where)

    tree = asyncio.run(commands())
    return lambda line: read_line(line, tree, {"Player 1": 1, "Player 2": 2})


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("/ATTACK Target:Ripper 1 RANGE:Short", {"target": "Ripper 1", "range": "short"}),
        ("/attack\ttarget: Tex\u00a0cover : yes ", {"target": "Tex", "cover": True}),
        ("/attack target=Tex,bonus=−1", {"target": "Tex", "bonus": -1}),
        ("/attack target:Tex defence-dice:1, 2", {"target": "Tex", "defence_dice": "1, 2"}),
        ("/attack target:Rex AR:6 hp: 5", {"target": "Rex AR:6 hp: 5"}),
        ("/attack target:6 weapon:a:3 d:2 r:2", {"target": "6", "weapon": "a:3 d:2 r:2"}),
        ("/attack target:6 weapon:Gun Attack: 2", {"target": "6", "weapon": "Gun Attack: 2"}),
        (ADD + "name:Rex track:12: 5 move-2", {"name": "Rex", "track": "12: 5 move-2"}),
        (ADD + "name:Rex player:@player 2", {"name": "Rex", "player": 2}),
        (ADD + 'name:"Old Rex" hp:"5"', {"name": "Old Rex", "hp": 5}),
        (ADD + "name:“Rex hp: 5 # x”, armor:6", {"name": "Rex hp: 5 # x", "armor": 6}),
        (ADD + "name:'Rex' # a comment hp:5", {"name": "Rex"}),
        (ADD + 'name:"Doc" Holliday', {"name": '"Doc" Holliday'}),
        (ADD + "name:'Tater O'Neil", {"name": "'Tater O'Neil"}),
        (ADD + "name:Rex #2 # the big one", {"name": "Rex #2"}),
        (ADD + "name:Bot program:if hurt: run", {"name": "Bot", "program": "if hurt: run"}),
        ("/encounter start game:First Law: Override", {"game": "First Law: Override"}),
        ("/encounter start game:first law:override", {"game": "first law:override"}),
        ("/encounter start name:The End: High Noon", {"name": "The End: High Noon"}),
        ("/roll dice:2d6 # to hit: Rex hidden:True", {"dice": "2d6 # to hit: Rex", "hidden": True}),
        ("/roll dice:4d6 >=4", {"dice": "4d6 >=4"}),
        ("/undo # oops", {}),
    ],
)
def test_a_line_as_typed(read, line, options):
    assert read(line)[1] == options


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("/atack target:Tex", "Try /attack."),
        ("/initiative", "/initiative next"),
        ("/attack Ripper 1", "“Ripper 1” needs an option's name"),
        ("/attack range:short", "/attack needs target."),
        ("/attack target:Tex target:Rex", "target is given twice"),
        ("/attack target: range:short", "target has no value"),
        ("/attack target:Tex range:far", "short, close, medium or long"),
        ("/attack target:Tex cover:maybe", "True or False"),
        ("/attack target:6 weapon:Gun 3A 2D 2x1 Rnage: short", "Did you mean range?"),
        ("/attack target:Tex defense_dice:2", "Did you mean defence_dice?"),
        ("/roll dice:2d6 # ambush hiden: True", "Did you mean hidden?"),
        (ADD + "name:Tex armour: 6", "Did you mean armor?"),
        (ADD + "name:Tex Health: 10", "no option “Health”"),
        (ADD + "name:Tex AR:6", "no option “AR”"),
        (ADD + "name:Tex colour:red", "If it is part of name, put that in quotes."),
        (ADD + "name:Tex armor 6", "armor needs a colon"),
        (ADD + 'name:"Old Tex armor:6', "not closed"),
        (ADD + 'name:"Tex" "Rex" hp:1.5', "whole number, not “1.5”"),
        (ADD + "name:Tex player:Bob", "Player 1 or Player 2"),
        ("/roster import name:Posse file:no-such.csv", "no-such.csv can't be read"),
        ("/roster import name:Posse file:a\0.csv", "can't be read"),
    ],
)
def test_a_slip_is_refused_with_its_remedy(read, line, remedy):
    with pytest.raises(UserError) as refusal:
        read(line)
    assert remedy in refusal.value.message


_BITS = ["name:", "hp:", "program:", "5", "Tex", "x", ":", "=", " ", '"', "'", "“", "#", ",", "/"]


@given(st.lists(st.sampled_from(_BITS), max_size=14).map("".join))
def test_any_line_is_read_or_refused_and_no_text_is_made_up(read, text):
    try:
        command, options = read(ADD + text)
    except UserError as refusal:
        assert refusal.message.endswith((".", "?"))
    else:
        assert command == "combatant add"
        assert options["name"] in text
