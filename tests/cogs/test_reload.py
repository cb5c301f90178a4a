"""R flags and `/reload`."""

BRACE = "/combatant add name:Kid armor:6 weapons:Six-shooter x2 2A 1D 2x1"


async def test_an_empty_gun_lands_its_shot_and_then_cannot_fire(duel):
    card = await duel.do("/attack target:Bandit dice:1 1 9")
    assert "1 hit · 3 damage" in card and "RELOAD" in card
    await duel.do("/initiative next", "/initiative next")
    refusal = await duel.refuse("/attack target:Bandit weapon:Revolver")
    assert "/reload" in refusal and "Knife" in refusal


async def test_the_r_lasts_and_shows_everywhere(duel):
    await duel.do("/attack target:Bandit dice:1 1 9", "/initiative next", "/initiative next")
    await duel.do("/attack target:Bandit weapon:Knife")
    await duel.restart()
    assert "Revolver [R]" in await duel.do("/combatant show combatant:Tex")
    assert "Revolver [R]" in await duel.do("/initiative show")
    assert "Revolver [R]" in (await duel.suggest("attack", "attacker"))["Tex"]
    assert "Revolver [R]" in (await duel.suggest("attack", "weapon"))["Revolver"]
    assert list(await duel.suggest("reload", "weapon")) == ["Revolver"]


async def test_reloading_takes_the_action_phase(duel):
    await duel.do("/attack target:Bandit dice:1 1 9")
    assert "Action Phase" in await duel.refuse("/reload")
    assert "Tex reloads Revolver" in await duel.do(
        "/initiative next", "/initiative next", "/reload"
    )
    assert not (await duel.get("Tex")).empty
    assert "Action Phase" in await duel.refuse("/attack target:Bandit")


async def test_each_gun_of_a_brace_has_its_own_r_and_it_asks_which(table):
    await table.do(BRACE, "/attack target:6 dice:1 1", "/attack target:6 dice:1 1")
    asked = await table.refuse("/reload")
    assert asked.buttons == ["Six-shooter 1", "Six-shooter 2"]
    assert "Six-shooter 1 [R] is still empty" in await table.press(asked, "Six-shooter 2")
    assert "reloads Six-shooter 1" in await table.do("/reload weapon:six")


async def test_with_none_of_the_callers_empty_it_lists_every_r(duel):
    await duel.do("/attack target:Bandit dice:1 1 9")
    assert "Tex · Revolver [R]" in await duel.do("/reload", by=duel.two)
    assert "only its owner" in await duel.refuse("/reload combatant:Tex", by=duel.two)
    assert "doesn't need reloading" in await duel.refuse("/reload weapon:Knife combatant:Tex")


async def test_an_edit_keeps_the_r_of_a_gun_that_stays(duel):
    await duel.do("/attack target:Bandit dice:1 1 9", "/damage target:Tex amount:4")
    card = await duel.do(
        "/combatant edit combatant:Tex hp:12 weapons:Bow 2A 1D ranged; revolver 4A 2D 2x1"
    )
    assert "HP 8/12" in card and "revolver [R]" in card
    await duel.do("/combatant edit combatant:Tex weapons:Bow 2A 1D ranged")
    assert not (await duel.get("Tex")).empty
