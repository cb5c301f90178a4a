"""The JSON that the first release wrote for four fights, which every version must still give.

Beside each file are the script that was played, with seed 1, and the database that it left.
Never regenerate them.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.cards.report import report_of
from bot.fight import events as ev
from bot.play.referee import Referee
from bot.practice.script import play_lines
from bot.rules.dice import RandomDice
from bot.store.database import Database
from bot.store.records import Place

FROZEN = Path(__file__).parents[1] / "fixtures" / "reports"
EXAMPLES = ["fern-gulch", "relay-station"]
# A line now says how much damage took effect. Its `amount` is still what was typed.
CORRECTED = {"every-event": {("log", 34, "events", 0, "text"): (str, "Ripper 1 takes 7 damage")}}
# This attack follows an undo, which the first release did not record.
AGAIN = {"fern-gulch": {("log", 25, "events", 1, "again"): (bool, True)}}
# A throw's arithmetic is now worded from the game's file. A kept fight keeps its old words.
REWORDED = {
    "1 Attack +4 mount = 5d12": "5 dice: Attacks 1, +4 mount",
    "2 Attack +1 close +1 aimed = 4d6": "4 dice: Attack 2, +1 close, +1 aimed",
    "2 Attack = 2d6": "2 dice: Attack 2",
    "2 Attack −1 target ran = 1d6": "1 die: Attack 2, −1 target ran",
    "2 Attacks +1 charge = 3d12": "3 dice: Attacks 2, +1 charge",
    "2 Attacks = 2d12": "2 dice: Attacks 2",
    "3 Attack −1 cover = 2d6": "2 dice: Attack 3, −1 cover",
    "3 Attack −1 long +1 aimed +1 equipment = 4d6": (
        "4 dice: Attack 3, −1 long, +1 aimed, +1 equipment"
    ),
    "3 Attack −1 target ran +1 equipment = 3d6": "3 dice: Attack 3, −1 target ran, +1 equipment",
    "3 Attack −1 target ran = 2d6": "2 dice: Attack 3, −1 target ran",
    "3 Attacks +1 short = 4d12": "4 dice: Attacks 3, +1 short",
    "3 Attacks = 3d12": "3 dice: Attacks 3",
    "4 Attacks +1 charge = 5d12": "5 dice: Attacks 4, +1 charge",
    "4 Attacks −1 track = 3d12": "3 dice: Attacks 4, −1 track",
    "Defence 1 = 1d6": "1 die: Defence 1",
    "Defence 2 = 2d6": "2 dice: Defence 2",
    "hits below Ballistic 4": "needs 3 or less (Ballistic 4)",
    "needs 6+ (AR 7 −1 track)": "needs 6+ (AR 7, −1 track)",
    "needs 7+ (AR 6 +1 cover)": "needs 7+ (AR 6, +1 cover)",
    "saves below Toughness 3": "needs 2 or less (Toughness 3)",
}


def values(data, path=()):
    """Every value by its path, and the length of every list."""
    if isinstance(data, dict):
        parts, found = data.items(), {}
    elif isinstance(data, list):
        parts, found = enumerate(data), {(*path, "length"): len(data)}
    else:
        return {path: (type(data), data)}
    for key, part in parts:
        found |= values(part, (*path, key))
    return found


def frozen(name):
    return values(json.loads((FROZEN / f"{name}.json").read_bytes()))


def written(view):
    return values(json.loads(dict(report_of(view, 10**7).files)["battle-report.json"]))


async def kept_fight(name, folder):
    path = folder / "kept.db"
    path.write_bytes(gzip.decompress((FROZEN / f"{name}.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as db:
        place = Place(*db.execute("SELECT guild_id, channel_id FROM channels").fetchone())
    database = Database(path)
    await database.open()
    try:
        return (await Referee(database, RandomDice(1)).story(place)).view()
    finally:
        await database.close()


@pytest.mark.parametrize("name", [*EXAMPLES, "every-event", "objectives"])
async def test_a_kept_fight_gives_the_same_keys_and_values(name, tmp_path):
    assert written(await kept_fight(name, tmp_path)) == frozen(name) | CORRECTED.get(name, {})


@pytest.mark.parametrize("name", EXAMPLES)
async def test_an_example_played_again_gives_the_same_but_for_the_time(name, table):
    script = (FROZEN / f"{name}.txt").read_text(encoding="utf-8")
    *_, last = [played async for played in play_lines(table.practice, script)]
    found = values(json.loads(await last.messages[0].attachments[-1].read()))
    times = {path: value for path, value in found.items() if path[-1] == "at"}
    said = {path: value[1] for path, value in frozen(name).items() if path[-1] != "length"}
    words = {path: (str, REWORDED[text]) for path, text in said.items() if text in REWORDED}
    assert found == frozen(name) | times | words | AGAIN.get(name, {})


async def test_a_new_field_on_an_event_is_not_written(tmp_path):
    class Grown(ev.Ended):
        winner: str = "Vega"

    view = await kept_fight("relay-station", tmp_path)
    *earlier, last = view.log
    grown = replace(last, events=(Grown(outcome=last.events[0].outcome),))
    assert written(replace(view, log=(*earlier, grown))) == frozen("relay-station")
