"""`/mission save` and `/mission list`: a server's own missions, and the menu that starts one."""

import re
import tomllib

import pytest

from bot.store.missions import KIND
from tests.cogs.test_any_games_files import FISTS, HARD, TAMER, file_of
from tests.cogs.test_forget import forget
from tests.cogs.test_server_games import move_to, restart, stored
from tests.cogs.test_server_games import upload as upload_game
from tests.table import Reply

pytestmark = pytest.mark.usefixtures("read_here")

WELL = """name = "The Well"
game = "Dinosaur Cowboys"
map = "Fern Gulch"
[[combatants]]
name = "Tex"
armor = 6
hp = 10
weapons = "Revolver 3A 2D 2x1"
[[combatants]]
name = "Ripper"
armor = 6
hp = 5
weapons = "Claws 2A 1D melee"
program = "rush"
"""
SECRET = WELL.replace("hp = 5", "hp = 4321\nhidden = true")


async def upload(table, text, by=None, **options):
    return await table.slash("mission save", by=by, file=("m.toml", text.encode()), **options)


def fields_of(box):
    fields = (row["component"] for row in box.result.modal["components"])
    return {field["custom_id"]: field.get("value") or "" for field in fields}


async def send(table, box, by=None, **typed):
    return Reply(table, await (by or table.one).submit_modal(box.result, fields_of(box) | typed))


async def test_a_fight_is_saved_as_set_up_and_a_mistake_keeps_what_was_typed(gulch_map):
    table = gulch_map
    await table.do("/move to:D2", "/damage target:Bart amount:3")
    box = await table.say("/mission save name:High *Noon*")
    typed = {"briefing": "Draw, @everyone.\n\nOr don't.", "difficulty": "fair"}
    for slip, why in (
        ({"rounds": "six"}, "such as 8"),
        ({"rounds": "101"}, "from 1 to 100"),
        ({"rounds": " 6 Rounds", "winner": "Sioux"}, "no side called"),
        ({"winner": "bart", "name": "meltdown"}, "The bot has a mission called Meltdown"),
    ):
        refused = await send(table, box, **typed, **slip)
        assert refused.refused and refused.private and why in refused
        box = await table.press(refused, "Edit the text")
        assert fields_of(box).items() >= (typed | slip).items()
    assert not stored(table, "server_missions")
    await table.restart()
    saved = await send(table, box, name="High *Noon*")
    assert saved.private and "Saved High *Noon*" in saved and "fair · 2 rivals" in saved

    assert "High *Noon*" in await table.suggest("mission start", "name", "hi", by=table.two)
    listed = await table.do("/mission list", by=table.two)
    asked = await table.choose(listed, "Start one of this server's", "High", by=table.two)
    briefing = await table.press(asked, "Replace it", by=table.two)
    assert not briefing.private and not briefing.pings and "at most 6 rounds" in briefing
    assert "Draw, @everyone." in briefing
    assert (await table.fight()).mission.winner_at_limit == (await table.get("Bart")).side
    assert await table.at("Tex") == "B2" and not (await table.get("Bart")).wounds
    assert not fields_of(await table.say("/mission save", by=table.two))["name"]


async def test_a_fight_that_cannot_be_a_mission_is_refused_before_any_typing(table):
    assert "no fight" in (await table.refuse("/mission save")).text.lower()
    await table.do("/combatant add name:Tex armor:6 hp:9 hidden:True weapons:Colt 2A 1D 2x1")
    assert "/map new" in await table.refuse("/mission save")
    await table.do("/map new name:blank")
    assert "Tex is hidden, but has no program" in await table.refuse("/mission save")
    assert "only its owner" in await table.refuse("/mission save", by=table.two)
    await table.do("/combatant edit combatant:Tex hidden:False")
    box = await table.say("/mission save name:Alone")
    refused = await send(table, box)
    assert "two sides" in refused
    box = await table.press(refused, "Edit the text")
    await table.do("/encounter end", "/mission start")
    refused = await send(table, box)
    assert "Another fight has begun" in refused
    assert "Saved Alone" in await send(table, await table.press(refused, "Edit the text"))


async def test_it_is_its_authors_to_replace_and_delete(table):
    assert "Saved The Well" in await upload(table, WELL, table.two)
    assert "Somebody has a mission called The Well" in await upload(table, WELL)
    assert "Saved Mine" in await upload(table, WELL, name="Mine")
    asked = await upload(table, SECRET, table.two)
    export = "/mission export name:well"
    assert b"4321" not in await file_of(await table.do(export, by=table.two))
    again = await upload(table, WELL.replace("hp = 5", "hp = 7"), table.two)
    assert "Replaced The Well" in await table.press(again, "Replace it", table.two)
    asked = await table.press(asked, "Replace it", table.two)  # it named the text before that
    assert "Replaced The Well" in await table.press(asked, "Replace it", table.two)
    assert b"4321" in await file_of(await table.do(export, by=table.two))

    assert list(await table.suggest("mission delete", "name", by=table.two)) == ["The Well"]
    assert "Only its author" in await table.refuse("/mission delete name:Mine", table.two)
    assert "comes with the bot" in await table.refuse("/mission delete name:Meltdown")
    listed, asked = await table.do("/mission list"), await table.say("/mission delete name:well")
    assert stored(table, "server_missions") == 2
    assert "Deleted The Well" in await table.press(asked, "Delete")
    assert "deleted since" in await table.choose(listed, "Start one", "The Well")


async def test_limits_other_places_and_forgetting(table, monkeypatch):
    monkeypatch.setattr(KIND, "each", 1)
    monkeypatch.setattr(KIND, "on_a_server", 2)
    assert "not a mission" in await upload(table, "what?\n= 3")
    assert "is hidden, but" in await upload(table, SECRET.replace('program = "rush"', "ai = true"))
    await upload(table, WELL)
    assert "You have 1 missions here" in await upload(table, WELL, name="More")
    with monkeypatch.context() as patch:
        patch.setattr(KIND, "bytes", 100)
        assert "on all servers" in await upload(table, WELL, table.two, name="Two")
    await upload(table, WELL, table.two, name="Two")
    assert "This server has 2" in await upload(table, WELL, table.seat("Three"), name="Three")

    assert "The Well" not in await table.in_dm("/mission list")
    await table.one.user.slash("mission save", file=("m.toml", WELL.encode()), name="Private")
    assert "Private" in await table.in_dm("/mission start name:Private")
    assert "Private" not in Reply(table, await table.two.user.slash("mission list"))
    assert "Private" not in await table.do("/mission list")
    await forget(table, "me")
    assert stored(table, "server_missions") == 1
    move_to(table, table.env.create_guild("Elsewhere"))
    assert "no mission called" in await table.refuse("/mission start name:Two")


async def test_it_outlasts_its_game(table):
    await upload_game(table, FISTS)
    brawl = WELL.replace("Dinosaur Cowboys", "Fisticuffs").replace("armor = 6", "grit = 6")
    await upload(table, "\n".join(one for one in brawl.splitlines() if "weapons" not in one))
    await table.press(await upload_game(table, TAMER), "Replace it")
    assert "its own copy of Fisticuffs" in await table.do("/mission start name:the well")
    await table.press(await table.say("/game delete name:Fisticuffs"), "Delete")
    await forget(table, "channel")
    await restart(table)
    assert "Fisticuffs" in await table.do("/mission start name:the well", by=table.two)
    assert (
        tomllib.loads((await file_of(await table.do("/mission export name:well"))).decode())[
            "version"
        ]
        == 2
    )


async def test_hidden_numbers_are_for_its_author_alone(table, no_workers):
    await upload(table, SECRET, table.two)
    seen = [
        await table.do(line)
        for line in (
            "/mission list",
            "/playtest mission:the well games:2",
            "/mission start name:the well",
            "/combatant show combatant:Ripper",
        )
    ]
    assert "stand-ins" in seen[1] and not seen[1].private
    seen += [
        await table.refuse(line)
        for line in ("/mission export", "/mission export name:well", "/mission save")
    ]
    await upload_game(table, HARD)
    assert "Only its author" in await table.refuse("/mission start name:the well game:Hard")
    assert not any("4321" in reply.text + reply.private_text for reply in seen)
    assert "4321" in (await table.do("/combatant show combatant:Ripper", by=table.two)).private_text
    assert (await table.do("/playtest mission:the well games:2", by=table.two)).private


async def test_nothing_tells_anyone_else_of_its_ambushers(table, no_workers):
    lurker = WELL[WELL.rindex("[[") :].replace("Ripper", "Lurker")
    lurking = WELL + lurker + "arrives = 2\n" + lurker + 'ambush = true\nat = "N8"\n'

    async def all_that_is_seen(text):
        await forget(table, "server")
        assert "Saved" in await upload(table, text, table.two)
        lines = (
            "/mission list",
            "/playtest mission:The Well games:2",
            "/mission start name:the well",
        )
        replies = [await table.do(line) for line in (*lines, "/mission export")]
        await send(table, await table.say("/mission save name:Copy"))
        replies.append(await table.do("/mission export name:Copy"))
        return (
            [(re.sub(r"[\d.]+ s\b", "", one.text), one.private_text) for one in replies],
            [await file_of(one) for one in replies[-2:]],
            await table.suggest("mission start", "name"),
        )

    assert await all_that_is_seen(WELL) == await all_that_is_seen(lurking)
    assert (await table.do("/playtest mission:The Well games:2", by=table.two)).private
    assert "lies in wait" in await upload(
        table,
        WELL + lurker.replace("program = ", "at = ").replace("rush", "N8") + "ambush = true",
        name="No",
    )


async def test_those_that_have_come_on_are_saved_as_waiting(table):
    await upload(table, WELL + WELL[WELL.rindex("[[") :].replace("Ripper", "Late") + "arrives = 1")
    await table.do("/mission start name:The Well", "/initiative roll")
    assert await table.get("Late")
    await send(table, await table.say("/mission save name:Again"))
    file = tomllib.loads((await file_of(await table.do("/mission export name:Again"))).decode())
    assert [one.get("arrives") for one in file["combatants"]] == [None, None, 1]
    await upload(table, WELL + WELL[WELL.rindex("[[") :] + "arrives = 5", name="Slow")
    await table.do("/encounter end", "/mission start name:Slow")
    assert "in round 5" in await send(table, await table.say("/mission save"), rounds="4")


async def test_the_list_starts_a_mission_and_marks_those_that_the_reader_has_won(table):
    saved = await upload(table, WELL)
    await table.press(await table.press(saved, "Start it"), "Begin")
    await table.do("/damage target:Ripper amount:9", "/encounter end")
    listed = await table.do("/mission list")
    assert "✓ The Well" in listed and "• Meltdown" in listed
    assert [one.label for one in listed.menu("Start one").options] == ["The Well ✓"]
    assert "✓" not in await table.do("/mission list", by=table.two)
    await table.restart()
    briefing = await table.choose(listed, "Start a ready-made", "Meltdown")
    assert not briefing.private and (await table.fight()).name == "Meltdown"


LATE = WELL + '[[combatants]]\nname = "Boss"\nside = "Cabal"\narmor = 7\nhp = 77\narrives = 2\n'
LATE_SECRET = f'winner_at_limit = "Cabal"\n{LATE}program = "guard"\nhidden = true\n'


async def test_neither_a_gm_nor_a_variant_gets_at_a_secret_to_come(table):
    await upload_game(table, HARD)
    seen = []
    for text in (WELL, LATE_SECRET):
        await upload(table, text)
        await table.do("/mission start name:The Well", by=table.two)
        lines = ("/encounter gm user:@Player 2", "/mission start name:The Well game:Hard")
        seen.append([(await table.refuse(line, by=table.two)).text for line in lines])
        exported = await table.do("/mission export", by=table.two)
        seen[-1].append(await exported.card.attachments[0].read())
        await table.do("/encounter end", by=table.two)
        await table.press(await table.do("/mission delete name:The Well"), "Delete")
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (LATE, "Boss comes against the players"),
        (
            WELL.replace("hp = 10", 'hp = 10\nside = "A"\nprogram = "rush"'),
            "Everyone in it is an AI",
        ),
    ],
    ids=["late", "AIs"],
)
async def test_one_that_nobody_could_play_against_the_bot_is_refused(table, text, said):
    reply = await upload(table, text)
    assert reply.refused and said in reply


async def test_a_refusal_keeps_the_examples_that_it_speaks_of(table):
    reply = await upload(table, WELL.replace("1D melee", "1D"))
    assert "one of these endings" in reply and "Claws 2A 1D ranged" in reply
