"""Two players, three weeks by post, and a restart between each."""

WEEK = 7 * 24


async def health(table):
    return [str(c.health) for c in (await table.fight()).combatants.values()]


async def a_week_later(table, last_card, by):
    await table.wait(WEEK)
    await table.restart()
    assert not (await table.press(last_card, "Next fight", by=by)).refused


async def test_the_standings_names_and_wounds_are_right_at_the_end(table):
    one, two = table.one, table.two
    for seat, name, roster in ((one, "Tex", "The Law"), (two, "Bandit", "Red_Gang")):
        await table.do(
            f"/combatant add name:{name} armor:6 hp:12 weapons:Revolver 3A 2D 2x1",
            f"/roster save name:{roster}",
            f"/combatant remove combatant:{name}",
            f"/roster deploy name:{roster}",
            by=seat,
        )

    async def shoot(by, target, dice):
        await table.wait(12)
        return await table.do(f"/attack target:{target} range:medium dice:{dice}", by=by)

    # Tex shoots Bandit down.
    await table.do("/initiative roll dice:10 5")
    await shoot(one, "Bandit", "9 9 9")
    await shoot(two, "Tex", "9 2 2")
    await shoot(one, "Bandit", "9 9 9")
    await shoot(two, "Tex", "9 2 2")
    await shoot(one, "Bandit", "9 9 9")
    await a_week_later(table, await table.do("/encounter end"), two)
    assert await health(table) == ["HP 6/12", "HP 1/12"]

    # Bandit hits back, and Tex gives up.
    await table.do("/initiative roll dice:5 10")
    await shoot(two, "Tex", "9 9 2")
    await a_week_later(table, await table.do("/encounter concede"), one)
    assert await health(table) == ["HP 2/12", "HP 1/12"]

    # Bandit misses, and Tex doesn't.
    await table.do("/initiative roll dice:5 10")
    await shoot(two, "Tex", "2 2 2")
    await shoot(one, "Bandit", "9 2 2")
    await table.do("/encounter end")
    await table.restart()

    assert await health(table) == ["HP 2/12", "HP 0/12 · DOWN"]
    standings = await table.do("/standings")
    assert standings.text.splitlines()[2:7] == [
        "Against players",
        "1 @Player 1 · 2 won, 1 lost",
        "with The Law",
        "2 @Player 2 · 1 won, 2 lost",
        "with Red_Gang",
    ]
    assert "1 @Player 1 · 1 won\n" in await table.do("/standings since:3 days ago")
    history = await table.do("/encounter history")
    lines = history.text.splitlines()
    assert [line.split(" · ")[0] for line in lines[2::3]] == ["🏆 Tex", "🏆 Bandit", "🏆 Tex"]
    assert lines[3::3] == ["@Player 1 vs @Player 2"] * 3
    assert not standings.pings and not history.pings
