"""What databases 1 to 3 hold comes through to database 4, where stats are one mapping.

`frozen-v3-offers.txt` is the practice script that made its database, with seed 3. Never regenerate
that file.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import _codec, _schema
from tests.store.test_frozen import press_posted, take_up

FIXTURES = Path(__file__).parents[1] / "fixtures"
FROZEN_AT = 1798587040
FIGHT = 1587613857617018880
STORED = {
    "SELECT state FROM snapshots": lambda text: _codec.dump_fight(_codec.load_fight(text)),
    "SELECT events FROM log": lambda text: _codec.dump_events(_codec.load_events(text)),
    "SELECT actions FROM offers": lambda text: _codec.dump_requests(_codec._choices(text)),
}


@pytest.fixture(autouse=True)
def frozen(tmp_path):
    """Where the table will look for its database."""
    return shutil.copy(FIXTURES / "frozen-v3-offers.db", tmp_path / "table.db")


def numbers(data, path=()):
    """Each number and truth by its path, whether or not it is under `stats` or `own`."""
    if isinstance(data, dict | list):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield from numbers(part, path if key in ("stats", "own") else (*path, key))
    elif isinstance(data, int) and (data or path[-1] != "bonus"):
        yield path, data


@pytest.mark.parametrize("name", ["v1", "v2", "v3", "v3-offers"])
def test_every_stored_number_is_read_back_in_its_place(name, tmp_path):
    path = shutil.copy(FIXTURES / f"frozen-{name}.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db:
        before = {query: db.execute(query).fetchall() for query in STORED}
        _schema.migrate(db, path)
        for query, through in STORED.items():
            assert before[query]
            for (old,), (new,) in zip(before[query], db.execute(query), strict=True):
                lost = set(numbers(json.loads(old))) - set(numbers(json.loads(through(new))))
                assert lost == set()


async def test_do_it_anyway_works(table):
    await take_up(table, table.one, FROZEN_AT, FIGHT, 6, 1587613857617018894)
    assert (await table.get("Bandit")).wounds == 5 + 4


async def test_a_button_that_holds_stats_gives_them(table):
    await take_up(table, table.two, FROZEN_AT, FIGHT, 6, 1587613857617018898)
    assert (await table.get("Bandit")).stats == {"armor": 9, "hp": 25, "move": 3}


async def test_fix_takes_an_attack_that_was_worded_otherwise(table):
    panel = await press_posted(table, f"tb1:fix:{FIGHT}:6")
    fixed = await table.press(await table.choose(panel, "Modifiers", "Target in cover"), "Apply")
    assert "2 hits · 4 damage" in fixed and "HP 16/20" in fixed


async def test_undo_goes_back_to_a_fight_with_its_house_rules(table):
    await table.do("/undo")
    assert "0 hits · 2 damage" in await table.do("/attack target:Bandit dice:2 3 4")
