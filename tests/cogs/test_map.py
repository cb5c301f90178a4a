"""`/map`: laying one out, placing, showing, and what becomes of it."""

import pytest

from bot.cards.map_plan import labels_of
from bot.fight.maps import ready_made
from bot.fight.state import Combatant
from bot.notation.maps import square_in
from tests.cogs.test_hidden import everything_in

ARMED = "armor:6 hp:9 weapons:Colt 2A 1D 2x1"


def pictures(reply):
    return [file.filename for file in reply.card.attachments]


async def kinds(table):
    fight = await table.fight()
    return {c.name: fight.map.board[c.at] for c in fight.combatants.values()}


async def test_sides_take_the_zones_then_the_free_edges_and_late_arrivals_join_theirs(table):
    assert pictures(await table.do("/map new name:Fern Gulch")) == ["map.png"]
    for name, side in (("Tex", "Law"), ("Bart", "Gang"), ("Doc", "Law"), ("Rex", "Wild")):
        await table.do(f"/combatant add name:{name} side:{side} {ARMED}")
    await table.do("/initiative roll", f"/combatant add name:Kid side:Gang {ARMED}")
    found = await kinds(table)
    assert [found[name] for name in ("Tex", "Doc", "Bart", "Kid")] == ["a", "a", "b", "b"]
    assert (await table.get("Rex")).at.y == 0


async def test_a_posse_that_joined_alone_closes_ranks_when_a_rival_comes(table):
    await table.do("/map new name:Fern", "/combatant add name:Tex", "/combatant add name:Doc")
    await table.do("/map place combatant:Tex at:B2")
    await table.do("/combatant add name:Bart", by=table.two)
    assert await kinds(table) == {"Tex": ".", "Doc": "a", "Bart": "b"}


async def test_a_hundred_sides_each_get_a_square_and_a_small_map_is_refused(table):
    await table.do(f"/initiative roll names:{', '.join(f'Hand {n}' for n in range(100))}")
    assert "no room" in await table.refuse("/map new name:blank size:8x8")
    await table.do("/map new size:60x48 seed:3")
    fight = await table.fight()
    squares = {c.at for c in fight.combatants.values()}
    assert len(squares) == 100 and all(map(fight.map.board.can_stand, squares))


async def test_a_map_alone_leaves_the_game_open(table):
    await table.do("/map new seed:4")
    board = (await table.fight()).map.board
    await table.do("/combatant add name:Vega ballistic:4", "/encounter end")
    await table.do("/encounter start rematch:True")
    fight = await table.fight()
    assert (fight.game, fight.map.board) == ("first-law", board) and await kinds(table) == {
        "Vega": "a"
    }
    await table.do("/encounter end", "/encounter start")
    assert (await table.fight()).map is None


async def test_a_map_laid_out_first_is_kept_by_start(table):
    await table.do("/map new name:Relay", "/encounter start")
    assert ((fight := await table.fight()).game, fight.map.name) == ("first-law", "Relay Station")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/map new size:7x7", "8"),
        ("/map new size:huge", "x"),
        ("/map new name:Atlantis", "no map called"),
        ("/map new name:Fern Gulch size:24x18", "is 16×12"),
        ("/map new name:blank seed:3", "Only a random map"),
        ("/map terrain squares:A1-C3 kind:wall", "under Tex at B2"),
        ("/map terrain squares:A1-Z9 kind:rough", "off the map"),
        ("/map terrain squares:A1 kind:lava", "no kind of terrain"),
        ("/map place combatant:Tex at:E4", "wall or a gap"),
        ("/map place combatant:Tex at:K2", "Bart is at K2"),
        ("/map place combatant:Tex at:here", "F7"),
        ("/map place combatant:Bart at:A1", "another player"),
        ("/objective add name:Well at:K6", "wall or a gap"),
    ],
)
async def test_a_slip_is_refused_with_its_cause(gulch_map, line, cause):
    assert cause in await gulch_map.refuse(line)


async def test_with_no_map_each_command_says_how_to_get_one(duel):
    for line in (
        "/move to:A1",
        "/map show",
        "/map export",
        "/map remove",
        "/objective add name:X at:A1",
    ):
        assert "/map new" in await duel.refuse(line)


async def test_only_whoever_keeps_the_table_changes_the_map(table):
    await table.do("/encounter start", "/map new name:blank", "/combatant add name:Bart")
    await table.do("/combatant add name:Tex", "/map place combatant:Tex at:C3", by=table.two)
    await table.do("/initiative roll")
    for line in ("new", "remove", "terrain squares:A1 kind:rough", "place combatant:Tex at:C4"):
        assert "Only a GM" in await table.refuse(f"/map {line}", by=table.two)
    assert (await table.paste("........\n" * 8, by=table.two, command="map paste")).refused


@pytest.mark.parametrize(
    "line",
    [
        "/map new seed:1",
        "/map remove",
        "/map terrain squares:C3-D4, G7 kind:gap",
        "/map place combatant:Tex at:J2",
        "/objective add name:Well at:C3",
        "/move to:D3",
    ],
)
async def test_undo_and_redo_take_each_change_whole(gulch_map, line):
    before = await gulch_map.fight()
    await gulch_map.do(line)
    after = await gulch_map.fight()
    await gulch_map.do("/undo")
    assert await gulch_map.fight() == before != after
    await gulch_map.restart()
    await gulch_map.do("/redo")
    assert await gulch_map.fight() == after


@pytest.mark.parametrize("size", ["16x12", "60x48"])
async def test_an_export_pastes_back(table, size):
    await table.do(f"/map new size:{size}")
    board, card = (await table.fight()).map.board, (await table.do("/map export")).card
    text = card.content or (await card.attachments[0].read()).decode()
    await table.do("/map remove")
    await table.lay_out(text)
    assert (await table.fight()).map.board == board


async def test_a_file_is_read_as_an_editor_saves_it_and_a_big_one_refused(table):
    text = "\ufeff" + "..#.....\r\n" * 8
    assert "8×8" in await table.slash("map paste", file=("map.txt", text.encode()))
    big = await table.slash("map paste", file=("map.txt", b"." * 50_001))
    assert big.refused and "50,000 bytes" in big


async def test_a_refused_paste_keeps_its_text(table):
    text = "........\n.......\n" + "........\n" * 6
    refusal = await table.paste(text, command="map paste")
    assert refusal.refused and "2" in refusal and not (await table.record()).fight_id
    box = await table.press(refusal, "Edit the text")
    assert box.result.modal["components"][0]["component"]["value"] == text


async def test_the_tracker_has_the_map_the_squares_and_the_sides(gulch_map):
    def shown():
        return next(m for m in gulch_map.channel.history() if m.id == id_).attachments

    id_ = (await gulch_map.record()).tracker
    first = await shown()[0].read()
    await gulch_map.do("/move to:C3")
    text = await gulch_map.tracker()
    assert "Tex Te · Surprise · C3 · HP 20/20 · moved" in text and "🔵 Tex against 🟥 Bart" in text
    assert await shown()[0].read() != first
    await gulch_map.do("/map remove")
    assert not shown() and "C3" not in await gulch_map.tracker()


async def test_with_pictures_off_the_text_has_the_map(gulch_map):
    await gulch_map.do("/encounter rules pictures:False")
    turn = await gulch_map.do("/initiative next")
    assert not pictures(turn) and " 2 . Te. . . . . . . . Ba." in turn
    menu = await gulch_map.press(turn, "Move", by=gulch_map.two)
    assert " 2 . Te. . . . * * * * Ba*" in menu and " 4 . . . . # . . * + * * *" in menu


async def test_a_big_map_in_text_says_which_part_it_is_and_attaches_the_whole(gulch_map):
    card = await gulch_map.do("/encounter rules pictures:False", "/map new size:30x20", "/map show")
    assert " of 30×20" in card and len((await card.card.attachments[0].read()).splitlines()) == 21
    assert "? out of sight" in await gulch_map.do("/map show combatant:Tex")


async def test_one_healed_under_another_stands_up_beside_it(gulch_map):
    await gulch_map.do("/damage target:Bart amount:20", "/map place combatant:Tex at:K2")
    assert "Placed: Bart at" in await gulch_map.do("/heal target:Bart amount:1")
    tex, bart = await gulch_map.get("Tex"), await gulch_map.get("Bart")
    assert str(tex.at) == "K2" and bart.contacts == (tex.id,)


async def test_a_hidden_combatants_place_is_public_but_not_its_reach(gulch_map):
    await gulch_map.do(
        "/combatant edit combatant:Tex hidden:True move:7 weapons:Gun 1A 1D range 17/53/71"
    )
    assert "Move 7″" in await gulch_map.do("/map show combatant:Tex")
    rival = await gulch_map.do("/map show combatant:Tex", by=gulch_map.two)
    assert rival.text == "Tex at B2\nBart · 9″"
    await gulch_map.do("/encounter rules pictures:False")
    assert "*" not in await gulch_map.do("/map show combatant:Tex", by=gulch_map.two)
    assert list(await gulch_map.suggest("move", "to", by=gulch_map.two, combatant="Tex")) == [
        "Bart"
    ]
    card = await gulch_map.do("/attack target:Bart")
    assert "9″ · short" in card.private_text and "9″" in card and "short" not in card
    assert (await gulch_map.press(card, "Tex moves", by=gulch_map.two)).refused
    report = await gulch_map.do("/encounter report", by=gulch_map.two)
    assert "17/53" not in str(await everything_in(report.card, gulch_map.names))


async def test_the_ready_made_maps_are_suggested_with_this_games_first(mission):
    found = list(await mission.suggest("map new", "name"))
    assert found[:2] == ["random", "blank"] and ready_made()[found[2]].game == "first-law"


def test_labels_differ_and_none_reads_as_a_square():
    names = [
        "Tex",
        "Tex Junior",
        "Ted",
        "Ripper 1",
        "Ripper 2",
        "Drone 1",
        "Dog 1",
        "Иван",
        "龍",
        "🦖",
        "R2",
        "A",
        "Unit 100",
    ]
    names += [f"Tex {letter * 2}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    labels = list(labels_of(Combatant(name=n, id=i) for i, n in enumerate(names)).values())
    assert labels[:8] == ["Te", "Tj", "Td", "1", "2", "D#1", "O#1", "Iv"]
    assert len(set(labels)) == len(names) and not any(map(square_in, labels))
    assert all(label.isascii() and 0 < len(label) <= 4 for label in labels)


async def test_a_map_pasted_in_mid_fight_leaves_everyone_where_they_are(gulch_map):
    await gulch_map.do("/objective add name:Well at:G7", "/move to:D3")
    before = await gulch_map.fight()
    await gulch_map.lay_out("#" + before.map.board.rows[0][1:], *before.map.board.rows[1:])
    after = await gulch_map.fight()
    assert after.objectives == before.objectives and after.map.board[0, 0] == "#"
    places = [(str(c.at), str(c.post)) for c in after.combatants.values()]
    assert places == [("D3", "B2"), ("K2", "K2")]
    assert "already moved" in await gulch_map.refuse("/move to:D2 combatant:Tex")
    await gulch_map.do("/attack target:Bart")
    report = await gulch_map.do("/encounter report")
    text = (await report.card.attachments[0].read()).decode()
    assert text.count("Tex at D3, Bart at K2, Well at G7") == 2


async def test_whatever_loses_its_square_goes_to_the_nearest_free_one(gulch_map):
    await gulch_map.do("/objective add name:Well at:A8", "/map place combatant:Tex at:H2")
    card = await gulch_map.lay_out(*["........"] * 7, "##......")
    assert "so Bart is now at H1" in card and "so Well is now at A7" in card
    tex, bart = await gulch_map.get("Tex"), await gulch_map.get("Bart")
    assert (str(tex.at), str(bart.post), bart.contacts) == ("H2", "H2", (tex.id,))


async def test_before_initiative_a_new_map_lines_up_only_those_that_nobody_placed(table):
    await table.do("/map new name:blank", "/combatant add name:Tex", "/combatant add name:Bart")
    await table.do("/map place combatant:Tex at:D4", "/map new name:blank size:24x18")
    assert await table.at("Tex") == "D4" and (await table.get("Bart")).at.x > 15


async def test_the_last_fights_map_can_be_shown_and_exported_but_not_changed(gulch_map):
    text = (await gulch_map.do("/map export")).card.content
    await gulch_map.do("/encounter concede")
    assert (await gulch_map.do("/map export")).card.content == text
    card = await gulch_map.do("/map show")
    assert "last fight's map" in card and "Bart · K2" in card and pictures(card) == ["map.png"]
    assert "Bart · 9″" in await gulch_map.do("/map show combatant:Tex")
    await gulch_map.refuse("/map terrain squares:A1 kind:wall")
