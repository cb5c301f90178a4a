"""The order, the turn that follows play, and one Action Phase a round."""

import pytest

THREE = "/initiative roll names:Ann, Bob, Cy dice:9 6 3"
SHOT = "target:AR 6 weapon:1A 1D ranged"


async def test_highest_goes_first_and_wins_surprise(table):
    card = await table.do("/initiative roll names:Tex, Annie, Rippers x4 dice:3 11 7")
    assert "11 Annie · Surprise\n 7 Rippers\n 3 Tex" in card
    tracker = await table.tracker()
    assert "Round 1\n11 ▶ Annie · Surprise" in tracker and tracker.count("Rippers") == 4


async def test_ties_roll_again_and_the_order_outlives_a_restart(table):
    table.load(7, 7, 7, 4, 9, 4, 2, 5)
    card = await table.do("/initiative roll names:Ann, Bob, Cy")
    assert "Cy · tie broken by 4, 5" in card
    assert await table.order() == ["Bob", "Cy", "Ann"]
    before = await table.do("/initiative show")
    await table.restart()
    assert (await table.do("/initiative show")).text == before.text


async def test_a_late_tie_never_shifts_those_already_placed(table):
    table.load(7, 7, 8, 3)
    await table.do("/initiative roll names:Ann, Bob")
    table.load(7, 8, 1, 12)
    await table.do("/combatant add name:Late")
    assert [name for name in await table.order() if name != "Late"] == ["Ann", "Bob"]


async def test_the_turn_stays_when_others_come_and_go(table):
    await table.do(THREE, "/initiative next", "/combatant remove combatant:Ann")
    table.load(12)
    assert "12 Late" in await table.do("/combatant add name:Late")
    await table.do("/initiative set combatant:Cy value:20")
    assert await table.order() == ["Cy", "Late", "Bob"]
    assert await table.turn() == (1, "Bob")


async def test_table_dice_replace_a_late_arrivals_roll(table):
    table.load(12)
    await table.do(THREE, "/combatant add name:Late", "/initiative roll dice:5")
    assert await table.order() == ["Ann", "Bob", "Late", "Cy"]
    assert "table dice" in await table.do("/initiative roll names:Ann, Dee dice:1")
    assert (await table.order())[-1] == "Dee"


async def test_one_that_joins_a_group_takes_its_place(table):
    await table.do("/initiative roll names:Tex, Ripper x2 dice:9 3")
    rolled = table.dice.rolled
    await table.do("/combatant add name:Ripper", "/combatant add name:Alpha group:ripper")
    await table.do("/initiative roll names:Ripper x5")
    assert table.dice.rolled == rolled and await table.order() == ["Tex", "Ripper"]
    assert len((await table.fight()).combatants) == 7


async def test_rolling_again_asks_before_starting_over(table):
    await table.do(THREE, *["/initiative next"] * 4)
    asked = await table.refuse("/initiative roll dice:1 2 3")
    await table.press(asked, "Start over")
    assert await table.turn() == (1, "Cy")


async def test_removing_the_last_on_its_turn_starts_the_next_round(table):
    await table.do(THREE, "/initiative next", "/initiative next", "/combatant remove combatant:Cy")
    assert await table.turn() == (2, "Ann")


@pytest.mark.parametrize("fate", ["/combatant remove combatant:{}", "/damage target:{} amount:99"])
async def test_next_with_nobody_standing_is_refused(duel, fate):
    await duel.do(fate.format("Tex"))
    await duel.do(fate.format("Bandit"), by=duel.two)
    assert "Nobody is left standing" in await duel.refuse("/initiative next")
    await duel.do("/combatant add name:Doc", "/initiative next")
    assert (await duel.turn())[1] == "Doc"


async def test_those_who_are_down_are_skipped(table):
    await table.do(THREE, "/combatant edit combatant:Bob hp:1", "/damage target:Bob amount:1")
    assert "Cy's turn" in await table.do("/initiative next")


async def test_next_pings_the_next_owner_and_nothing_else_does(duel):
    await duel.wait(1)
    await duel.do(
        "/initiative next", "/encounter gm user:@Player 2", "/combatant show combatant:Tex"
    )
    stored = duel.env.backend.messages[duel.channel.id].values()
    assert [m.ping_user_ids for m in stored if m.ping_user_ids] == [[duel.two.id]]


async def test_a_second_action_is_refused_until_the_next_round(duel):
    await duel.do("/attack target:Bandit dice:2 2 2")
    assert "Action Phase" in await duel.refuse("/attack target:Bandit")
    await duel.do("/initiative next", "/initiative next", "/attack target:Bandit")


async def test_nothing_is_counted_before_initiative_or_with_the_rule_off(table):
    await table.do("/combatant add name:Tex", f"/attack {SHOT}", f"/attack {SHOT}")
    await table.do("/initiative roll", f"/attack {SHOT}", "/encounter rules count_actions:False")
    assert "count_actions off" in await table.do(f"/attack {SHOT}")


async def test_the_turn_and_the_round_follow_play(duel):
    await duel.do("/attack target:Bandit dice:2 2 2")
    assert "Round 1 · Bandit's turn" in await duel.do("/attack target:Tex dice:2 2", by=duel.two)
    assert "Round 2 · Tex's turn" in await duel.do("/attack target:Bandit")


async def test_acting_out_of_turn_is_allowed_and_play_passes_over_it(table):
    await table.do(THREE)
    assert "Bob acts out of turn" in await table.do(f"/attack attacker:Bob {SHOT}")
    assert await table.turn() == (1, "Ann")
    await table.do(f"/attack {SHOT}")
    assert "Cy fires" in await table.do(f"/attack {SHOT}")
    assert await table.turn() == (1, "Cy")


async def test_each_member_of_a_group_has_its_own_action(table):
    await table.do("/initiative roll names:Ripper x2, Tex dice:9 3")
    for name in ("Ripper 1", "Ripper 2", "Tex", "Ripper 1"):
        assert f"{name} fires" in await table.do(f"/attack {SHOT}")
    assert "out of turn" in await table.do(f"/attack attacker:Tex {SHOT}")
    await table.do("/initiative next")
    assert await table.turn() == (2, "Tex")


async def test_a_new_order_every_round_keeps_the_first_surprise(table):
    await table.do("/encounter rules reroll_initiative:True", THREE, *["/initiative next"] * 2)
    table.load(1, 2, 3)
    card = await table.do("/initiative next")
    assert "Round 2 · Cy's turn" in card and " 1 Ann · Surprise" in card
    assert "reroll_initiative on" in card


async def test_conditions_count_down_at_the_end_of_their_bearers_turns(duel):
    await duel.do("/condition add combatant:Bandit name:Stunned rounds:2")
    await duel.do("/condition add combatant:Bandit name:Cursed", "/initiative next")
    assert "Stunned (2 rounds), Cursed" in await duel.tracker()
    await duel.do("/initiative next", "/initiative next")
    assert "Stunned (1 round)" in await duel.tracker()
    assert "Bandit is no longer Stunned" in await duel.do("/initiative next")
    await duel.do("/condition remove combatant:Bandit name:cur")
    assert not (await duel.get("Bandit")).conditions


async def test_the_tracker_stays_current_and_is_posted_afresh_each_round(duel):
    first = (await duel.record()).tracker
    await duel.do("/attack target:Bandit dice:1 1 9")
    assert (await duel.record()).tracker == first
    assert "Tex · Surprise · HP 10/10 · Revolver [R] · ✓ acted" in await duel.tracker()
    await duel.do("/initiative next", "/initiative next")
    history = [message.id for message in duel.channel.history()]
    assert first not in history and history[-1] == (await duel.record()).tracker
    await duel.do("/encounter end")
    assert "The fight is over" in await duel.tracker()


async def test_a_deleted_tracker_comes_back(duel):
    duel.env.backend.delete_message(duel.channel.id, (await duel.record()).tracker)
    await duel.do("/damage target:Tex amount:3")
    assert "HP 7/10" in await duel.tracker()


async def test_channels_and_threads_have_their_own_fights(table):
    other = table.server.create_text_channel("other")
    table.env.backend.create_thread(table.channel.id, "aside", table.one.id)
    places = {"Ann": table.channel, "Bob": other, "Cy": table.channel.threads[0]}
    for name, channel in places.items():
        await table.do(f"/initiative roll names:{name}", channel=channel)
    for name, channel in places.items():
        assert [c.name for c in (await table.fight(channel)).combatants.values()] == [name]


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("/initiative roll", "no fight"),
        ("/initiative next", "no fight"),
        ("/initiative show", "no fight"),
        ("/initiative roll names:Ann, Bob dice:3", "Ann and Bob, in that order"),
    ],
)
async def test_refusals(table, line, remedy):
    assert remedy in await table.refuse(line)


@pytest.mark.parametrize(
    ("lines", "turns"),
    [
        (["/initiative set combatant:Ann value:1"], [(1, "Bob"), (1, "Cy"), (2, "Bob")]),
        (["/initiative set combatant:Ann value:4"], [(1, "Bob"), (1, "Cy"), (2, "Bob")]),
        (["/initiative next", "/initiative set combatant:Bob value:12"], [(1, "Cy"), (2, "Bob")]),
        (["/initiative set combatant:Cy value:12"], [(1, "Bob"), (2, "Cy")]),
        (["/initiative roll names:Dee dice:12"], [(1, "Bob"), (1, "Cy"), (2, "Dee")]),
    ],
)
async def test_moving_one_in_the_order_costs_nobody_else_a_turn(table, lines, turns):
    await table.do(THREE, *lines)
    for turn in turns:
        await table.do("/initiative next")
        assert await table.turn() == turn


async def test_the_round_passes_when_the_last_to_act_is_first_in_the_order(duel):
    await duel.do("/attack target:Tex dice:2 2", by=duel.two)
    await duel.do("/attack target:Bandit dice:2 2 2")
    assert "Round 2 · Tex's turn" in await duel.do("/attack target:Bandit")


async def test_a_condition_put_on_one_who_has_just_acted_lasts_through_its_next_turn(duel):
    await duel.do(
        "/attack target:Bandit dice:2 2 2", "/condition add combatant:Tex name:Stunned rounds:1"
    )
    await duel.do("/initiative next", "/initiative next")
    assert "no longer Stunned" in await duel.do("/initiative next")


async def test_two_rivals_packs_of_one_name_take_separate_turns(table):
    for seat in (table.one, table.two, table.one):
        await table.do("/combatant add name:Bandit count:2 armor:6", by=seat)
    await table.do("/initiative roll dice:9 3")
    assert await table.order() == ["Bandit", "Bandit (2)"]
    assert (await table.get("Bandit 6")).group == "Bandit"
