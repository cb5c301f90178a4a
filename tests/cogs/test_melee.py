"""Contact, `/disengage` and Snap Attacks."""

import pytest


@pytest.fixture
async def brawl(duel):
    await duel.do(
        "/combatant add name:Ripper x2 armor:5 hp:5 weapons:Bite 1A 0D melee; Claws 2A 1D melee",
        by=duel.two,
    )
    await duel.do("/attack target:Bandit weapon:Knife dice:2")
    await duel.do("/attack attacker:Ripper 1 target:Tex weapon:Claws dice:2 2", by=duel.two)
    return duel


async def test_the_tracker_shows_who_is_in_contact(brawl):
    tracker = await brawl.tracker()
    assert "⚔ Bandit, Ripper 1" in tracker and tracker.count("⚔ Tex") == 2


async def test_disengaging_rolls_every_snap_attack_as_one_change(brawl):
    before = await brawl.fight()
    brawl.load(9, 2, 12, 3, 7)
    card = await brawl.do("/disengage from:Ripper 2")
    assert "Tex disengages from Bandit, Ripper 1 and Ripper 2" in card
    for strike in (
        "Bandit strikes Tex with Club",
        "1 strikes Tex with Claws",
        "2 strikes Tex with Bite",
    ):
        assert strike in card
    fight = await brawl.fight()
    assert (await brawl.get("Tex")).wounds == 2 + 3 + 1
    assert not any(c.contacts for c in fight.combatants.values())
    assert not (await brawl.get("Bandit")).spent
    await brawl.do("/undo")
    assert await brawl.fight() == before


async def test_snap_attacks_stop_when_the_leaver_is_down(brawl):
    await brawl.do("/damage target:Tex amount:9")
    brawl.load(9, 9)
    card = await brawl.do("/disengage")
    assert card.text.count("Snap Attack:") == 1 and "the other Snap Attacks are not rolled" in card


async def test_a_mount_snaps_and_the_unarmed_do_not(table):
    await table.do(
        "/combatant add name:Rider armor:6 mount:King mount_melee:4 weapons:Colt 2A 1D 2x1",
        "/combatant add name:Clerk armor:6",
        "/combatant add name:Tex armor:6 hp:99",
    )
    card = await table.do("/disengage combatant:Tex from:Rider, Clerk")
    assert "Rider strikes Tex with King" in card and "+ 0 Damage" in card
    assert "Clerk has nothing to make a Snap Attack with" in card


async def test_a_snap_by_hand_is_free_gets_no_charge_and_is_not_rolled_twice(brawl):
    card = await brawl.do(
        "/attack attacker:Ripper 1 target:Tex snap:True charge:True dice:9 9", by=brawl.two
    )
    assert "2 hits · 3 damage" in card and "no charge bonus" in card and "forced" not in card
    assert "from Bandit\n" in await brawl.do("/disengage")


async def test_going_down_ends_contact(brawl):
    await brawl.do("/damage target:Ripper 1 amount:5")
    assert (await brawl.get("Tex")).contacts == ((await brawl.get("Bandit")).id,)


async def test_one_removed_and_added_again_is_clean(brawl):
    await brawl.do("/condition add combatant:Bandit name:Stunned")
    await brawl.do("/combatant remove combatant:Bandit", "/combatant add name:Bandit", by=brawl.two)
    bandit = await brawl.get("Bandit")
    assert not bandit.conditions and not bandit.contacts
    assert "⚔ Ripper 1 ·" in await brawl.tracker()


async def test_refusals(duel):
    assert "from:" in await duel.refuse("/disengage combatant:Tex")
    assert "is a gun" in await duel.refuse("/attack target:Bandit snap:True weapon:Revolver")
