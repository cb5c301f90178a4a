"""`/standings`: what counts, for whom, for how long, and what can't be cooked."""

import json
from datetime import UTC, datetime
from itertools import chain, product

import pytest

from bot.fight.steps.change import Caller
from bot.store import results
from bot.store.records import Call, Place
from tests.faults.saloon import sql

WEEK = 7 * 24
NOTHING = "No results yet"
ONE_BEAT_TWO = "1 @Player 1 · 1 won\n2 @Player 2 · 1 lost"
APART = "Against the bot or a GM\n"


async def shown(table, options=""):
    return (await table.do(f"/standings {options}")).text


async def shoot_bandit(duel):
    """By ordinary play, with a typed range."""
    await duel.do("/damage target:Bandit amount:19", by=duel.two)
    await duel.do("/attack target:Bandit range:medium dice:9 9 9")


async def test_an_end_counts_until_it_is_undone_and_again_when_redone(duel):
    await shoot_bandit(duel)
    assert NOTHING in await shown(duel)
    await duel.do("/encounter end")
    card = await duel.do("/standings")
    assert f"Against players\n{ONE_BEAT_TWO}" in card and not card.private
    history = await duel.do("/encounter history")
    assert "@Player 1 vs @Player 2" in history and not history.pings + card.pings
    await duel.do("/undo")
    assert NOTHING in await shown(duel)
    await duel.do("/redo", "/encounter start rematch:True gm:False", "/encounter end")
    assert ONE_BEAT_TWO in await shown(duel)  # the second had no winner


async def test_allies_share_a_win_unless_they_concede_and_every_other_side_loses(duel):
    third, fourth = duel.seat("Third"), duel.seat("Fourth")
    await duel.do("/combatant add name:Doc hp:5 side:Law", by=third)
    await duel.do("/combatant add name:Kid hp:5 side:Law", by=fourth)
    await duel.do("/encounter concede", by=fourth)
    await duel.do("/encounter concede")
    await duel.do("/encounter concede", by=duel.two)
    text = await shown(duel)
    assert "1 @Third · 1 won" in text and text.count("\n2 @") == text.count("1 lost") == 3


async def test_a_draw_and_narrowing_by_game_and_day(duel):
    await duel.press(await duel.do("/encounter end winner:draw"), "Agree", by=duel.two)
    await duel.wait(WEEK)
    assert (await shown(duel, "game:dino since:2 weeks ago")).count("1 drawn") == 2
    for options in ("game:First Law", "since:yesterday"):
        assert "No results fit" in await shown(duel, options)
    assert "/standings since:3 April 2020" in await duel.refuse("/standings since:3/4/2020")
    assert "no game called" in await duel.refuse("/standings game:Chess")
    assert "/standings page:1" in await duel.refuse("/standings page:2")


@pytest.mark.parametrize(
    ("enemy", "expected"),
    [
        ("hp:5 hidden:True", f"{APART}1 @Player 2 · 1 won"),
        ("hp:5 ai:True", f"{APART}1 @Player 2 · 1 won"),
        ("hp:5", "1 @Player 2 · 1 won\n2 @Player 1 · 1 lost"),
        ("hp:5 player:@Player 2", NOTHING),
    ],
)
async def test_a_gm_is_a_rival_only_with_open_characters(table, enemy, expected):
    await table.do("/encounter start", f"/combatant add name:Ripper side:Wild {enemy}")
    await table.do("/combatant add name:Tex hp:5 side:Law", by=table.two)
    await table.do("/encounter end winner:Law")
    text = await shown(table)
    assert expected in text and text.count("@") == expected.count("@")


async def test_a_decided_mission_counts_apart_when_it_is_replaced(table):
    await table.press(await table.do("/mission start name:Raptors"), "Begin")
    enemies = [c.name for c in (await table.fight()).combatants.values() if c.ai]
    await table.do(f"/damage target:{', '.join(enemies)} amount:99")
    call = Call(Place(table.server.id, table.channel.id), Caller(table.one.id), 0, 0)
    for _ in range(2):
        won = await (await table.database()).read(results.missions_won, call)
        assert won == {"ready:Raptors at the Ford"}
        await table.say("/mission start")
    assert f"{APART}1 @Player 1 · 1 won" in await shown(table)
    assert "@Player 1 vs the AIs" in await table.do("/encounter history")


@pytest.mark.parametrize(("scope", "left"), [("me", 1), ("channel", 0), ("server", 0)])
async def test_results_outlast_their_fights_but_not_forget(duel, scope, left):
    await duel.do("/encounter concede", by=duel.two)
    await duel.env.bot.responder.retention.prune(datetime(2100, 1, 1, tzinfo=UTC).timestamp(), 90)
    assert "no kept fight" in await duel.refuse("/encounter history")
    assert ONE_BEAT_TWO in await shown(duel)
    await duel.press(await duel.do(f"/forget scope:{scope}"), "Delete")
    assert sql(duel.path, "SELECT user_id FROM results") == [(duel.two.id,)] * left


@pytest.mark.parametrize("next_fight", ["/encounter start", "/combatant add name:Kid"])
async def test_a_win_that_was_not_played_for_is_not_kept(duel, next_fight):
    ended = await duel.do("/damage target:Bandit amount:20", "/encounter end")
    assert "isn't in /standings until the player of Bandit accepts it" in ended
    await duel.do(next_fight)
    assert NOTHING in await shown(duel)
    assert "Not agreed" in await duel.do("/encounter history")


@pytest.mark.parametrize("how", ["/encounter concede", "/encounter start", "silence"])
async def test_it_counts_once_the_loser_accepts_it(duel, how):
    await duel.do("/damage target:Bandit amount:19", "/attack target:Bandit dice:9 9 9")
    await duel.do("/encounter end")
    assert NOTHING in await shown(duel)
    if how == "silence":
        await duel.wait(2 * WEEK)
        await duel.do("/encounter start")
    else:
        await duel.do(how, by=duel.two)
    assert ONE_BEAT_TWO in await shown(duel)
    assert "Not agreed" not in await duel.do("/encounter history")


@pytest.mark.parametrize(
    "dodge", ["/heal target:Bandit amount:5", "/combatant remove combatant:Bandit"]
)
async def test_a_loss_cant_be_wriggled_out_of(duel, dodge):
    await shoot_bandit(duel)
    await duel.do(dodge, by=duel.two)
    assert "counts it as it was" in await duel.do("/encounter end")
    await duel.do("/encounter start", by=duel.two)
    assert ONE_BEAT_TWO in await shown(duel)


async def test_nobody_loses_a_fight_that_they_never_came_to(table):
    await table.do(
        "/encounter start",
        "/combatant add name:Tex hp:5",
        "/combatant add name:Dummy hp:1 player:@Player 2",
        "/encounter end winner:Tex",
    )
    assert NOTHING in await shown(table)


async def test_a_bystander_who_joins_late_waits_for_a_player_to_play_on(duel):
    third = duel.seat("Third")
    await duel.do("/combatant add name:Doc hp:5", "/combatant add name:Kid hp:5", by=third)
    for line in ("/encounter start", "/mission start", "/encounter end", "/map new"):
        assert "came in after this fight began" in await duel.refuse(line, by=third)
    await duel.do("/attack attacker:Tex target:Bandit")
    await duel.do("/encounter end", by=third)


async def test_nor_does_one_share_a_win_by_joining_it(duel):
    await duel.do("/combatant edit combatant:Tex side:Law")
    await shoot_bandit(duel)
    await duel.do("/combatant add name:Doc hp:5 side:Law", by=duel.seat("Third"))
    await duel.do("/encounter end")
    text = await shown(duel)
    assert ONE_BEAT_TWO in text and "Third" not in text


async def test_rematches_against_an_absent_rival_win_nothing(duel):
    await duel.do("/encounter concede", by=duel.two)
    ended = await duel.do("/encounter start rematch:True", "/encounter end winner:Tex")
    assert "isn't in /standings" in ended
    await duel.do("/encounter start rematch:True")
    assert ONE_BEAT_TWO in await shown(duel)


async def test_the_longest_pages_fit_and_roster_names_stay_text(table):
    rosters = [f"<@1> **{letter}" + "_" * 50 for letter in "abcd"]
    rows = [
        (table.server.id, fight, 10**18 + user, 1, outcome, rivalry, json.dumps([roster]))
        for user in range(11)
        for fight, (outcome, rivalry, roster) in enumerate(
            product(("win", "loss", "draw"), (0, 1), rosters)
        )
    ]
    values = ", ".join(["(?, ?, ?, ?, 0, 'gone', 'Gone', NULL, ?, ?, ?)"] * len(rows))
    sql(table.path, f"INSERT INTO results VALUES {values}", *chain(*rows))
    text = (await table.do("/standings game:gone")).card.embeds[0].description
    assert text.count("<@1000") == 20 and "<@1>" not in text.replace("\\<@1", "")
    assert (await shown(table, "page:2")).count("4 won, 4 lost, 4 drawn") == 2


@pytest.mark.parametrize(
    ("last", "counted"),
    [
        ("/objective set name:Relay progress:1", "1 won"),
        ("/damage target:Vega, Ode amount:99", "1 lost"),
    ],
)
async def test_friends_after_an_objective_win_or_lose_together(table, last, counted):
    await table.do("/objective add name:Relay", "/combatant add name:Vega hp:5")
    await table.do("/combatant add name:Drone hp:5 ai:True")
    await table.do("/combatant add name:Ode hp:5", by=table.two)
    await table.do(last)
    await table.do("/encounter end", by=table.two)
    assert f"{APART}1 @Player 1 · {counted}\n1 @Player 2 · {counted}" in await shown(table)


@pytest.mark.parametrize(
    ("mission", "lines"),
    [
        ("Relay", ["/damage target:Drone amount:20"]),
        ("Smoke", ["/damage target:Rustler amount:99", "/damage target:Dutch amount:99"]),
        ("Raptors", ["/combatant edit combatant:Spitter side:Loners"]),
    ],
)
async def test_conceding_to_the_bot_is_a_loss_whoever_is_standing(table, mission, lines):
    await table.do(f"/mission start name:{mission}", "/initiative roll", *lines)
    assert "Victory for" in await table.do("/encounter concede")
    assert "@Player 1 · 1 lost" in await shown(table)


async def test_an_ally_who_conceded_has_no_result_to_accept(table):
    await table.press(await table.do("/mission start"), "Take Annie", by=table.two)
    await table.do("/initiative roll", "/encounter concede")
    await table.do("/damage target:Ripper, Spitter amount:9", "/encounter end", by=table.two)
    assert "1 @Player 2 · 1 won\n2 @Player 1 · 1 lost" in await shown(table)


async def test_notes_after_the_end_leave_the_results_as_they_were(duel):
    await duel.do("/encounter concede", by=duel.two)
    await duel.wait(WEEK)
    await duel.press(await duel.do("/forget scope:me", by=duel.two), "Delete", by=duel.two)
    await duel.do("/combatant edit combatant:Tex notes:12 XP", "/encounter start")
    assert "Against players\n1 @Player 1 · 1 won" in await shown(duel)
    assert "No results fit" in await shown(duel, "since:3 days ago")
