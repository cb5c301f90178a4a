"""What well-known games ask of the format, and what a server's odd games must not break."""

from dataclasses import dataclass

import pytest

from bot import limits
from bot.fight import games
from bot.play.uploads import to_send
from tests.cogs.test_server_games import edit, upload

pytestmark = pytest.mark.usefixtures("read_here")

HEAD = 'version = 1\nname = "Odd"\n'
PLAIN = '[rolls.hit]\ndie = 6\nneeds = 4\n[values]\ndamage = "hit.successes"\n'


async def test_a_roll_by_another_game_says_nothing_of_the_fight_in_the_channel(duel):
    card = await duel.do("/attack game:Cinder Streets target:Save 5+ weapon:Gun 2A")
    assert "standing" not in card and (await duel.fight()).round == 1


async def test_a_repeated_slot_is_any_two_actions_for_people_and_for_the_bot(table):
    turn = '[turns]\nslots = ["Action", "Action"]\n[actions.walk]\nmove = "attacker.move"\n'
    await upload(table, HEAD + PLAIN + turn)
    await table.do(
        "/encounter start game:Odd",
        "/map new name:blank size:8x8",
        "/combatant add name:Ada hp:20 weapons:Bow",
        "/combatant add name:Imp hp:20 weapons:Bow program:tactician",
    )
    assert "Action + Action left" in await table.do("/initiative roll dice:6 1", "/encounter show")
    assert "Attack" in (await table.do("/attack target:Imp", "/encounter show")).buttons
    assert "Ada fires Bow" in await table.do("/attack target:Imp")
    refusal = await table.refuse("/attack attacker:Ada target:Imp")
    assert "used this turn's Actions (ATTACK and ATTACK)" in refusal
    await table.do("/initiative auto")
    assert (await table.get("Imp")).last and (await table.turn()) == (2, "Ada")


async def test_hp_and_move_take_a_games_labels_and_a_stat_may_follow_a_slash(table):
    stats = (
        '[stats]\nhp = { labels = ["W"] }\nmove = { labels = ["M"] }\n[weapon_stats]\n'
        'normal = { labels = ["D"] }\ncrit = { labels = ["CD"], written = "/{}" }\n'
    )
    await upload(table, HEAD + stats + PLAIN)
    await table.do("/encounter start game:Odd")
    assert "D 3/4" in await table.do("/combatant add name:Ada stats:W 14 M6 weapons:Bolter D 3/4")
    ada = await table.get("Ada")
    assert (ada.hp, ada.move, ada.weapons[0].stats) == (14, 6, {"normal": 3, "crit": 4})
    assert "Its stats are HP and Move" in await table.refuse("/combatant add name:Bo stats:W 3 Q 2")
    assert "only be given labels" in await upload(table, f"{HEAD}stats.hp.max = 9\n{PLAIN}")


async def test_a_game_that_reads_hp_never_takes_it_for_0(table):
    saved = await upload(table, HEAD + PLAIN.replace('"hit.', '"target.hp * hit.'))
    assert "target:HP 10" in saved
    await table.do("/encounter start game:Odd", "/initiative roll names:Ada, Bo dice:6 1")
    assert "Bo has no hp yet" in await table.refuse("/attack target:Bo dice:6")
    assert "7 damage" in await table.do("/attack target:Bo HP 7 dice:6")


async def test_a_defender_who_wins_is_in_the_headline_and_is_credited(table):
    card = await table.do(
        "/encounter start game:Barrow Blades",
        "/combatant add name:Wight hp:14 stats:Fight +9 weapons:Axe melee",
        "/combatant add name:Maren hp:30 stats:Armour 5 weapons:Sword melee",
        "/attack attacker:Maren target:Wight dice:1 defence_dice:18",
    )
    assert "1 against 27 · 0 damage · 22 to the attacker" in card
    assert "Wight · dealt 22" in await table.do("/encounter report")


async def test_d2_is_not_taken_for_a_die(table):
    refusal = await table.refuse("/attack game:Airlock Nine target:T4 Save 6+ weapon:6A S8 D2")
    assert "Type Damage 2 for the number" in refusal


@pytest.mark.parametrize(
    "roll", ['by = "target"\ndie = 6\ndice = { Size = "target.size" }', 'die = "target.size"']
)
async def test_a_hidden_stat_shows_in_no_menu_and_no_refusal_of_table_dice(table, roll):
    rules = f'[stats]\nsize = {{}}\n[rolls.a]\n{roll}\n[values]\ndamage = "a.highest"'
    await upload(table, HEAD + rules)
    await table.do(
        "/encounter start game:Odd",
        "/combatant add name:Boss hp:90 stats:Size 14 hidden:True",
        "/combatant add name:Ada hp:90 stats:Size 2 player:@Player 2",
    )
    menu = await table.press(await table.do("/initiative roll dice:1 6"), "Attack", table.two)
    assert "Roll" in menu.buttons and "14" not in menu
    for dice in ("15", "1 1 1"):
        assert "14" not in await table.refuse(f"/attack target:Boss dice:{dice}", table.two)


async def test_a_renamed_games_roster_still_joins_the_fight_that_it_was_saved_from(table):
    await upload(table, HEAD + PLAIN)
    await table.do("/encounter start game:Odd", "/combatant add name:Ada", "/roster save name:Crew")
    await table.press(await edit(table, "Odd", lambda t: t.replace("Odd", "Even")), "Rename it")
    assert "joins the fight" in await table.do("/roster deploy name:Crew")


async def test_a_base_that_has_gone_is_not_taken_for_one_that_begins_alike(table):
    await upload(table, HEAD.replace("Odd", "Odd Plus") + PLAIN)
    refusal = await upload(table, 'name = "Mine"\nbased_on = "Odd"')
    assert refusal.refused and "Did you mean Odd Plus?" in refusal


async def test_a_pack_shares_its_turn_again_in_a_rematch_that_no_longer_alternates(table):
    await upload(table, f'{HEAD}turns.order = "alternating"\n{PLAIN}')
    await table.do("/encounter start game:Odd", "/initiative roll names:Rat x3, Cat")
    await edit(table, "Odd", lambda text: text.replace("alternating", "initiative"))
    await table.do("/encounter end", "/encounter start rematch:True", "/initiative roll dice:6 1")
    assert await table.order() == ["Rat", "Cat"]


async def test_a_mission_and_a_game_each_name_the_command_that_takes_them(table):
    await table.do("/mission start")
    mission = await (await table.do("/mission export")).card.attachments[0].read()
    assert "/mission start" in await upload(table, mission)
    game = "odd.toml", (HEAD + PLAIN).encode()
    assert "/game import" in await table.slash("mission start", file=game)


def test_a_reader_is_sent_the_games_that_are_named_and_then_the_shortest():
    @dataclass(frozen=True)
    class Stored:
        key: str
        text: str
        title = "None"
        ready_made = False

    long = [Stored(f"long-{letter}", "x" * (limits.GAME_BYTES - 10)) for letter in "abcd"]
    here = games.GAMES | {game.key: game for game in (*long, Stored("short", "x"))}
    sent = to_send(here, b'based_on = "Long-C"', "long-d")
    assert sent.keys() - games.GAMES.keys() == {"long-c", "long-d", "short"}
    assert sent.keys() > games.GAMES.keys()
