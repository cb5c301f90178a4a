"""`/game`: a server's own games, from the box to the last trace in the file."""

import gc
import pickle
import re
import sqlite3
import threading
from contextlib import closing

import pytest

from bot import limits
from bot.fight import games
from bot.fight.games import GAMES
from bot.notation import _grammar
from bot.play import games as playing
from bot.play.capped import capped
from bot.store.games import KIND
from tests.cogs.test_forget import DAY, forget, on_disk
from tests.cogs.test_game_file import POSSE, TEXT, forget_added_games
from tests.table import Reply

pytestmark = pytest.mark.usefixtures("read_here")

RUST = TEXT.partition("# Three dice need")[0]
HARDER = RUST.replace('"target.armor"', '"target.armor + 1"')
SHOT = "/attack target:AR 5 weapon:Bow S2 dice:5 5"


async def upload(table, text, by=None, name="game.toml"):
    data = text if isinstance(text, bytes) else text.encode()
    return await table.slash("game import", by=by, file=(name, data))


async def edit(table, name, change=lambda text: text, by=None):
    box = await table.say(f"/game edit name:{name}" if name else "/game edit", by)
    return await table.fill(box, change(text_in(box)), by)


def text_in(box):
    fields = (row["component"].get("value") for row in box.result.modal["components"])
    return "\n".join(filter(None, fields))


def to_copy(card):
    return re.findall(r"^`(.+)`$", card.card.embeds[0].description, re.MULTILINE)


def stored(table, of="games"):
    with closing(sqlite3.connect(table.path)) as db:
        return db.execute(f"SELECT count(*) FROM {of}").fetchone()[0]


async def restart(table):
    forget_added_games()
    await table.restart()


def move_to(table, server):
    """From now on the table is a new channel of this server, and Player 1 is in it."""
    if server is not table.server:
        table.server, table.one = server, server.add_member(table.one.user)
    table.channel = table.practice.channel = server.create_text_channel("new")


async def test_a_file_as_a_phone_saves_it_is_checked_in_a_child_and_played(table, monkeypatch):
    monkeypatch.setattr(playing, "capped", capped)
    text = re.sub('"(.*?)"', r"“\1”", TEXT).replace("\n", "\r\n")
    card = await upload(table, text.encode("utf-8-sig"), name="My game.txt")
    assert card.private and "Saved Rust and Powder\n1 example passed." in card
    started = await table.press(card, "Start a fight")
    assert "begins: Rust and Powder" in started and not started.private
    assert "2 damage" in await table.do(SHOT, by=table.two)
    assert text_in(await table.say("/game edit name:rust")).endswith("empties = 0 }")


async def test_from_nothing_to_a_fight_with_a_slip_on_the_way(table):
    refused = await edit(table, None, lambda text: text.replace("target.armor", "target.armour"))
    assert refused.refused and refused.private and "Did you mean target.armor?" in refused
    assert not stored(table)
    await restart(table)
    box = await table.press(refused, "Edit the text")
    card = await table.fill(box, text_in(box).replace("target.armour", "target.armor"))
    attack, add, line = to_copy(card)
    assert "damage" in await table.do(attack)
    await table.press(card, "Start a fight")
    await table.do(add)
    assert not (await table.paste(line.replace("Ada", "Bo"), by=table.two)).refused
    await table.do("/initiative roll dice:6 1")
    assert "4 damage" in await table.do("/attack target:Bo dice:6 5 4")
    assert 'name = "Our game 2"' in text_in(await table.say("/game edit"))


async def test_each_ready_made_game_has_a_variant_that_works_with_its_hints_taken_up(table):
    for game in list(GAMES.values()):
        box = await table.say(f"/game edit name:{game.key}")
        assert len(text_in(box).splitlines()) < 15
        card = await table.fill(box, re.sub(r"# (\[|\w+ = )", r"\1", text_in(box)))
        assert f"Saved Our {game.title}" in card
        for name in (game.title, f"Our {game.title}"):
            await table.do(to_copy(await table.slash("game show", name=name))[0])


async def test_a_variant_keeps_its_base_and_its_export_stands_alone(table):
    await upload(table, RUST)
    change = '\n[values]\ndamage = "7"'
    card = await edit(table, "Rust", lambda text: text + change, by=table.two)
    assert "7 damage" in await table.do(to_copy(card)[0])
    assert "2 damage" in await table.do(f"{SHOT} game:rust")
    assert text_in(await table.say("/game edit name:our", table.two)).endswith(change)
    itself = await edit(table, "our", lambda t: t.replace('on = "', 'on = "Our '), by=table.two)
    assert "needs a name of its own" in itself
    await edit(table, "Rust", lambda _: HARDER)
    assert "needs 5+" in await table.do(f"{SHOT} game:our")
    await table.press(await table.do("/game delete name:Rust"), "Delete")
    assert "based_on" not in text_in(await table.say("/game edit name:our", table.two))
    exported = await (await table.do("/game export name:our")).card.attachments[0].read()

    move_to(table, table.env.create_guild("Elsewhere"))
    assert "None yet" in await table.do("/game list")
    assert len(await table.suggest("encounter start", "game")) == len(GAMES)
    for line in ("/encounter start game:Our Rust", "/game show name:our-rust-and-powder"):
        assert "no game called" in await table.refuse(line)
    assert "Saved Our Rust" in await upload(table, exported)
    assert "7 damage" in await table.do("/encounter start game:Our Rust", SHOT)
    assert stored(table) == 1


async def test_whose_it_is(table):
    one, two, three = table.one, table.two, table.seat("Player 3")
    await upload(table, RUST, by=two)
    for text in (RUST, RUST.replace('name = "Rust and', 'key = "rustandpowder"\nname = "')):
        assert "Somebody has a game called Rust and Powder" in await upload(table, text, by=one)
    for name in ("DINOSAUR cowboys", "First Law"):
        assert "The bot has a game" in await upload(table, RUST.replace("Rust and Powder", name))
    assert "Manage Server" in await table.refuse("/game delete name:Rust", by=three)
    assert "comes with the bot" in await table.refuse("/game delete name:Dinosaur")
    assert await table.suggest("game delete", "name", by=three) == {}
    assert list(await table.suggest("game delete", "name")) == ["Rust and Powder"]
    assert next(iter(await table.suggest("encounter start", "game", by=three))) == "Rust and Powder"
    assert "Rust and Powder · @Player 2" in await table.do("/game list", by=three)

    deleting = await table.do("/game delete name:Rust")
    asked = await upload(table, HARDER, by=two)
    assert "Replace it?" in asked and "needs 5+" in await table.do(SHOT)
    await restart(table)
    assert "Saved Rust" in await table.press(asked, "Replace it", by=two)
    assert "needs 6+" in await table.do(SHOT)
    asked_again = await table.press(deleting, "Delete")
    assert "Are you sure?" in asked_again
    shown = await table.do("/game show name:Rust")
    assert "Deleted Rust" in await table.press(asked_again, "Delete")
    assert "has been deleted" in await table.press(shown, "Start a fight")
    assert not stored(table)


async def test_a_dm_has_only_its_users_own(table):
    async def in_dm(seat, command, **options):
        return Reply(table, await seat.user.slash(command, **options))

    await in_dm(table.one, "game import", file=("a.toml", RUST.encode()))
    assert "Rust" in await in_dm(table.one, "encounter start", game="Rust")
    assert "None yet" in await in_dm(table.two, "game list")
    assert "None yet" in await table.do("/game list")
    assert "Saved" in await in_dm(table.two, "game import", file=("a.toml", HARDER.encode()))
    assert "needs 5+" in await table.in_dm(SHOT)


async def test_a_new_name_asks_and_an_old_box_replaces_nothing_unasked(table):
    await table.press(await upload(table, RUST), "Start a fight")
    await table.paste(POSSE)
    await table.do("/roster save name:Crew", "/encounter end")
    old_box = await table.say("/game edit name:Rust")
    assert "It replaces your earlier text" in await edit(table, "Rust", lambda _: HARDER)
    assert "Replace it?" in await table.fill(old_box, RUST)

    asked = await edit(table, "Rust", lambda text: text.replace("Rust and", "Black"))
    assert "Rust and Powder stays as it was" in await table.press(asked, "Keep both")
    asked = await edit(table, "Rust", lambda text: text.replace("Rust and", "Gun"))
    assert "Renamed Rust and Powder to Gun Powder" in await table.press(asked, "Rename it")
    assert list(await table.suggest("game delete", "name")) == ["Black Powder", "Gun Powder"]
    assert "Ada" in await table.do("/roster deploy name:Crew")
    assert (await table.fight()).game.startswith("gun-powder@")


async def test_a_fight_goes_on_after_its_game_is_edited_and_deleted(table):
    await table.press(await upload(table, RUST), "Start a fight")
    await table.paste(POSSE)
    await table.do("/initiative roll dice:6 2")
    card = await table.do("/attack target:Bram 1 dice:5 4")
    await edit(table, "Rust", lambda _: HARDER)
    await restart(table)
    assert "HP 20/20" in await table.press(card, "Undo")
    assert "needs 5+" in await table.do("/attack target:Bram 1 dice:5 5")
    before = (await table.record()).revision
    assert "needs 6+" in await table.do(f"{SHOT} game:rust")
    assert "Revolver" in await table.do("/odds target:AR 6 weapon:Revolver 3A 2D game:dc")
    assert (await table.record()).revision == before
    assert "As this channel's fight plays it" in await table.do("/game show")
    await table.do("/encounter end", "/encounter start rematch:True", "/initiative roll dice:6 2")
    assert "needs 6+" in await table.do("/attack target:Bram 1")

    await edit(table, "Rust", lambda text: text.replace("damage = {", "kick = {}\ndamage = {"))
    await table.do("/encounter end")
    assert "keeps the old rules" in await table.do("/encounter start rematch:True")
    await table.press(await table.do("/game delete name:Rust"), "Delete")
    for line in ("/turns", "/encounter history", "/encounter report fight:1"):
        await restart(table)
        await table.do(line)
    await table.do("/encounter end", "/encounter start rematch:True", "/initiative roll dice:6 2")
    assert "needs 6+" in await table.do("/attack target:Bram 1")
    assert stored(table) == 2

    await table.do("/encounter end")
    await table.env.bot.responder.retention.prune(table.env.now().timestamp() + 91 * DAY, 90)
    assert not stored(table) and b"Scatter" not in on_disk(table)
    await restart(table)
    assert "Dinosaur Cowboys" in await table.do("/help")


async def test_forgetting(table):
    await upload(table, RUST, by=table.two)
    await table.do("/encounter start game:Rust")
    await upload(table, RUST.replace("Rust", "Zanzibar"), by=table.two)
    await upload(table, "Timbuktu", by=table.two)
    await forget(table, "me", by=table.two)
    assert not re.search(b"Zanzibar|Timbuktu", on_disk(table))
    assert "None yet" in await table.do("/game list") and "2 damage" in await table.do(SHOT)
    await forget(table, "channel")
    assert b"Scatter" not in on_disk(table)
    await table.press(await upload(table, RUST), "Start a fight")
    await forget(table, "server")
    assert b"Scatter" not in on_disk(table) and "None yet" in await table.do("/game list")

    await upload(table, RUST)
    retention, now = table.env.bot.responder.retention, table.env.now().timestamp()
    await retention.left(table.server.id, now)
    await retention.prune(now + 31 * DAY, keep_days=90)
    assert b"Scatter" not in on_disk(table)


async def test_limits_and_bad_files(table, monkeypatch):
    for data, words in (
        (b"#" * 50_001, "50,000 bytes"),
        (RUST.encode("utf-16"), "not UTF-8"),
        (b"", "no game in this text"),
        (RUST.replace("Rust and Powder", "\u2800").encode(), "name"),
    ):
        refused = await upload(table, data)
        assert refused.refused and refused.private and words in refused
    monkeypatch.setattr(KIND, "each", 1)
    monkeypatch.setattr(KIND, "on_a_server", 2)
    await upload(table, RUST)
    assert "which is the limit" in await table.refuse("/game edit")
    assert "which is the limit" in await upload(table, RUST.replace("Rust", "Ash"))
    assert "Saved" in await edit(table, "Rust", lambda _: HARDER)
    with monkeypatch.context() as patch:
        patch.setattr(KIND, "bytes", 1_000)
        assert "on all servers" in await upload(table, RUST.replace("Rust", "Ash"), by=table.two)
    await upload(table, RUST.replace("Rust", "Ash"), by=table.two)
    assert "This server has 2" in await table.refuse("/game edit name:Ash", table.seat("Three"))
    assert stored(table) == stored(table, "server_games") == 2


async def test_a_long_game_goes_over_several_fields_and_a_longer_one_in_a_file(table):
    def padded(lines):
        return RUST + "\n".join(f"# {n} {'🎲' * 40}" for n in range(lines))

    await upload(table, padded(120))
    box = await table.say("/game edit name:Rust")
    assert len(box.result.modal["components"]) == 5 and text_in(box) == padded(120)
    assert "Saved" in await table.fill(box, text_in(box) + "\n# more")
    await table.press(await upload(table, padded(250)), "Replace it")
    assert "/game export" in await table.refuse("/game edit name:Rust")


async def test_its_words_stay_text_and_its_rules_are_paged(table, monkeypatch):
    sentences = [f"{n} <@{table.two.id}> **{'long ' * 100}" for n in range(12)]
    monkeypatch.setattr("bot.cards.replies.games.explained", lambda _: [("# Rules", sentences)])
    card = await upload(table, RUST.replace("Rust and Powder", "@everyone [a](b) `*`"))
    first = await table.press(card, "The rules")
    assert "Page 1 of 2" in first and "\\<\\@" in first.card.embeds[0].description
    assert "11 " in await table.press(first, "More")
    listed = await table.do("/game list")
    assert "\\@everyone \\[a\\](b)" in listed.card.embeds[0].description and not listed.pings
    await table.do(to_copy(first)[0])


async def test_nothing_is_compiled_on_the_event_loop_nor_for_a_line_of_ours(table, monkeypatch):
    await upload(table, RUST)
    await table.do("/attack target:AR 6 weapon:3A 2D 2x1", SHOT)
    threads = []

    def watched(make):
        return lambda *args: threads.append(threading.current_thread()) or make(*args)

    monkeypatch.setattr(games, "read_game", watched(games.read_game))
    monkeypatch.setattr(_grammar.Grammar, "__init__", watched(_grammar.Grammar.__init__))
    await restart(table)
    await table.suggest("encounter start", "game")
    assert not threads
    await table.do("/attack target:AR 6 weapon:3A 2D 2x1", "/attack target:T3 weapon:2A")
    assert len(threads) == 1
    await table.do("/odds target:AR 5 weapon:Bow S2", "/combatant add name:Ada weapons:Bow S2")
    await restart(table)
    await table.suggest("attack", "target", "AR 5")
    await table.do(SHOT)
    assert len(threads) == 6 and threading.main_thread() not in threads


def test_compiled_games_are_bounded_but_one_in_use_stays():
    forget_added_games()
    used = games.stored_game("used@0", RUST)
    tiny = 'version = 1\nname = "T"\nrolls.a.die = 6\nvalues.damage = "1"'
    for number in range(limits.GAMES_IN_MEMORY + 5):
        games.stored_game(f"t@{number}", tiny)
    gc.collect()
    assert len(games._compiled) == limits.GAMES_IN_MEMORY + 1
    assert games.game_of(used.id) is used is pickle.loads(pickle.dumps(used))
    forget_added_games()
