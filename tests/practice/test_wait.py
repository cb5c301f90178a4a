"""A script's `wait` step."""

import pytest

from bot.practice.script import play_lines
from bot.practice.text import card_text


async def test_a_wait_shows_the_reminder_that_falls_due_in_it(duel):
    script = "/encounter rules remind:4\nwait 3 hours\nwait 3 hours"
    _, early, due = [played async for played in play_lines(duel.practice, script)]
    assert (early.refused, early.messages, due.refused) == (False, [], False)
    (reminder,) = due.messages
    assert card_text(reminder, duel.names).startswith("@Player 1 Tex is up")


async def test_a_wait_shows_the_ping_that_was_held_back(duel):
    script = "2> /roll dice:d6\n/initiative next\nwait 110 seconds\n/roll dice:d6\nwait 20 seconds"
    *_, early, _, due = [played async for played in play_lines(duel.practice, script)]
    (ping,) = due.messages
    assert not early.messages and card_text(ping, duel.names).startswith("@Player 2")


async def test_a_wait_is_in_minutes_hours_or_days(table):
    for time, seconds in {"90 minutes": 5_400, "5m": 300, "1 HR": 3_600, "2 days": 172_800}.items():
        before = table.env.now()
        (played,) = [played async for played in play_lines(table.practice, f"Wait {time}")]
        assert not played.refused
        assert (table.env.now() - before).total_seconds() == pytest.approx(seconds, abs=30)


async def test_any_other_wait_is_refused_with_an_example(table):
    script = "wait 3\nwait 2 weeks\nwait -1 hours\nwait 1000 days"
    errors = [played.error async for played in play_lines(table.practice, script)]
    assert [error.examples for error in errors] == [("wait 3 hours",)] * 4
