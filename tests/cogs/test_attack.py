"""`/attack` in Dinosaur Cowboys."""

import pytest

TEX = (
    "/combatant add name:Tex armor:6 hp:10 weapons:200MW Laser Revolver 3A 2D 2x1; "
    "Scorchlance 1A 3D melee mount:King mount_melee:4 track:20 durable"
)
RIPPERS = "/combatant add name:Ripper count:4 armor:6 hp:5 weapons:Claws 2A 1D melee"
HORNFACE = "/combatant add name:Hornface armor:8 move:6 track:12 frail weapons:Horns 4A 2D melee"
LANCE = "/attack attacker:Tex target:Hornface charge:True dice:2 4 9 4 8 10"


async def test_the_authors_ranged_example(table):
    await table.do(TEX, RIPPERS)
    card = await table.do(
        "/attack attacker:Tex target:Ripper 1 range:short cover:True dice:8 6 12 3"
    )
    assert card.text.splitlines() == [
        "Tex fires 200MW Laser Revolver at Ripper 1",
        "3 hits · 5 damage",
        "[8] 6 [12!] 3",
        "4 dice: Attacks 3, +1 short · needs 7+ (AR 6, +1 cover) · table dice",
        "3 hits (1 critical) + 2 Damage",
        "Ripper 1 · HP 0/5 · DOWN",
    ]


async def test_the_authors_melee_example_follows_the_rule(table):
    card = await table.do(TEX, HORNFACE, LANCE)
    assert "3 hits · 7 damage" in card
    assert "6 dice: Attacks 1, +4 mount, +1 charge · needs 8+" in card
    assert "Track 7/12\n▣▣▣▣◈ ▣◈□◇□ ◇□\n◈ Loses Melee −1 at box 5, Move −1 at box 7" in card
    assert "House rule" not in card


async def test_the_authors_melee_example_as_printed(table):
    card = await table.do("/encounter rules charge_damage:False", TEX, HORNFACE, LANCE)
    assert "3 hits · 6 damage" in card and "charge_damage off" in card


@pytest.mark.parametrize("rolls", [(12, 1), (1, 12)])
@pytest.mark.parametrize("shot", [(1, 1, 9, 9), (2, 3, 4, 5), (12, 12, 12, 12)])
async def test_an_evening_works_whoever_wins_initiative(table, rolls, shot):
    table.load(*rolls, *shot)
    reload = await table.do(
        TEX,
        RIPPERS,
        "/initiative roll",
        "/attack attacker:Tex target:Ripper 1 range:short cover:True",
        "/initiative next",
        "/initiative next",
        "/reload",
    )
    assert ("Tex reloads" if shot[0] == 1 else "Nothing to reload") in reload
    assert (await table.fight()).round == 2


@pytest.mark.parametrize("rolls", [(12, 5, 1), (1, 5, 12), (5, 12, 1)])
async def test_a_quick_fight_remembers_stats_given_on_the_way(table, rolls):
    table.load(*rolls, 1, 1, 9)
    card = await table.do(
        "/initiative roll names:Tex, Annie, Rippers x4",
        "/attack attacker:Tex target:Rippers 1 AR 6 weapon:3A 2D 2x1",
    )
    assert "Tex fires Gun at Rippers 1" in card and "Rippers 1 · 3 damage taken" in card
    assert "Remembered: Tex; Gun · 3A 2D 2x1" in card and "RELOAD · Gun [R]" in card
    assert (await table.get("Rippers 4")).stats["armor"] == 6
    again = await table.refuse("/attack attacker:Tex target:Rippers 2 weapon:a3 d2 r2")
    assert "Gun is empty" in again


async def test_a_roll_alone_needs_no_fight(table):
    line = "/attack target:AR 6 weapon:3A 2D 2x1 range:short dice:8 6 12 3"
    for card in (await table.do(line), await table.in_dm(line)):
        assert "4 hits · 6 damage" in card and not card.private
    assert (await table.fight()).over


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("target:AR 13 weapon:2A 1D ranged dice:12 11", "1 hit · 2 damage"),
        ("target:AR 12 weapon:2A 1D ranged dice:12 11", "2 hits · 3 damage"),
        ("target:AR 12 weapon:2A 1D ranged cover:True dice:12 11", "needs 12, no criticals"),
        ("target:6 weapon:2A 5D ranged dice:5 2", "0 hits · 0 damage"),
        ("target:6 weapon:1A 1D range:long dice:7", "1 die (at least): Attacks 1, −1 long"),
        ("target:1 weapon:2A 0D 2x1 dice:1 1", "2 hits · 2 damage\n[(1)] [(1)]"),
        ("target:1 weapon:2A 0D 2x1 dice:1 1", "RELOAD"),
        ("target:6 weapon:Grenade 1A 3D auto dice:9", "RELOAD"),
        ("target:6 weapon:1A 1D melee range:short dice:9", "Range has no effect in melee."),
        ("target:6 weapon:1A 1D melee cover:True dice:6", "1 hit · 2 damage"),
        ("target:6 weapon:1A 1D 2x1 charge:True dice:9", "A charge has no effect on a shot."),
        ("target:6 weapon:1A 1D charge:True dice:9 2", "1 hit · 3 damage"),
        ("target:6 weapon:3A 1D bonus:-1 dice:9 2", "2 dice: Attacks 3, −1 bonus"),
        ("target:AR 6 HP 4 weapon:1A 1D range:close dice:9 2", "HP 2/4"),
    ],
)
async def test_rules_on_the_card(table, options, expected):
    assert expected in await table.do(f"/attack {options}")


@pytest.mark.parametrize("weapon", ["3A 1D ranged", "3A 1D melee", "3A 1D 3x1"])
async def test_what_does_not_empty(table, weapon):
    assert "RELOAD" not in await table.do(f"/attack target:6 weapon:{weapon} dice:1 1 9")


async def test_a_tracks_losses_change_later_attacks(table):
    await table.do(TEX, HORNFACE, "/damage target:Hornface amount:9")
    assert "needs 7+ (AR 8, −1 track)" in await table.do(
        "/attack attacker:Tex target:Hornface dice:2 2 2"
    )
    assert "3 dice: Attacks 4, −1 track" in await table.do("/attack attacker:Hornface target:Tex")
    assert "AR 7 (of 8) · Move 5 (of 6)" in await table.do("/combatant show combatant:Hornface")
    await table.do("/heal target:Hornface amount:9")
    assert "4 dice: Attacks 4 ·" in await table.do("/attack attacker:Hornface target:Tex")


async def test_a_rider_fights_on_when_the_mount_is_down(table):
    await table.do(TEX, HORNFACE, "/combatant edit combatant:Tex track:6: 2 melee-3, 3 armor-2")
    await table.do("/damage target:Tex amount:3")
    assert "2 dice: Attacks 1, +1 mount" in await table.do(
        "/attack attacker:Tex target:Hornface weapon:Scorch dice:1 1"
    )
    assert "1 die: +1 mount" in await table.do(
        "/attack attacker:Tex target:Hornface weapon:king dice:1"
    )
    felled = await table.do("/attack attacker:Hornface target:Tex dice:4 4 4 4")
    assert "HP 10/10 · Track 6/6" in felled and "The mount is down" in felled
    on_foot = await table.do("/attack attacker:Hornface target:Tex dice:4 5 6 1")
    assert "needs 6+ (AR 6)" in on_foot and "HP 7/10" in on_foot
    assert "1 die: Attacks 1 ·" in await table.do(
        "/attack attacker:Tex target:Hornface weapon:Scorch"
    )
    await table.refuse("/attack attacker:Tex target:Hornface weapon:King")


async def test_a_dismounted_rider_takes_damage_on_hitpoints(table):
    await table.do(TEX, HORNFACE, "/combatant edit combatant:Tex mounted:False")
    assert "HP 7/10 · Track 0/20" in await table.do(
        "/attack attacker:Hornface target:Tex dice:9 1 1 1"
    )


async def test_a_wild_dinosaur_with_a_full_track_is_down(table):
    assert "Track 12/12 · DOWN" in await table.do(HORNFACE, "/damage target:Hornface amount:40")


async def test_the_default_weapon(table):
    await table.do(
        "/combatant add name:Tex armor:6 weapons:Knife 1A 1D melee; Colt x2 1A 1D 1x1",
        "/combatant add name:Post armor:30",
    )
    steps = [
        ("dice:2", "Knife"),  # the first loaded
        ("cover:True dice:1", "Colt 1"),  # cover means a gun
        ("range:medium dice:2", "Colt 2"),  # the first is empty
        ("dice:2", "Colt 2"),  # the last used
        ("charge:True dice:2 2", "Knife"),
    ]
    for options, weapon in steps:
        assert weapon in (await table.do(f"/attack target:Post {options}")).text.splitlines()[0]


async def test_the_default_attacker_is_never_the_target(table):
    await table.do(TEX, RIPPERS, "/initiative roll dice:1 12")
    card = await table.do("/attack target:Ripper 1")
    assert "Tex fires" in card and "out of turn" in card


async def test_with_no_obvious_attacker_it_asks(table):
    await table.do(TEX, RIPPERS, HORNFACE)
    assert "/attack target:Tex attacker:Ripper 1" in await table.refuse("/attack target:Tex")


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("/attack target:Bandid", "Did you mean Bandit?"),
        ("/attack target:Bandit weapon:3Q", "/attack target:Bandit weapon:Revolver 3A 2D 2x1"),
        ("/attack target:Bandit weapon:Bazooka", "Revolver or Knife"),
        (
            "/attack target:Bandit range:short dice:8 6 12",
            "takes 4d12 (Attacks 3, +1 short), but dice has 3",
        ),
        ("/attack target:Bandit dice:8 6 13", "12"),
        ("/attack attacker:Bandit target:Tex", "only its owner or a GM"),
        ("/attack attacker:Bandit target:Tex force:True", "only its owner or a GM"),
        ("/attack attacker:Tex target:Tex", "/damage"),
        ("/attack target:Bandit weapon:Bow 2A 1D", "Bow 2A 1D ranged"),
        ("/attack target:Bandit weapon:Revolver 9A 9D 2x1", "/combatant edit"),
        ("/attack target:Bandit weapon:Pistol 2A", "no Damage belongs to First Law"),
        ("/attack target:Bandit bonus:98", "1 to 100"),
        ("/attack target:Bandit defence_dice:2", "“defence_dice” belongs to First Law"),
        ("/attack target:Bandit aim:True", "“aim” belongs to First Law"),
        ("/attack target:AR 31", "1 to 30"),
        ("/act action:walk", "“walk” belongs to First Law"),
        ("/combatant add name:Bot ballistic:4", "“ballistic” belongs to First Law"),
    ],
)
async def test_bad_input_gets_a_remedy_and_changes_nothing(duel, line, remedy):
    assert remedy in await duel.refuse(line)


async def test_a_target_with_no_armor_is_refused_with_the_form_that_gives_it(table):
    await table.do("/initiative roll names:Tex, Annie dice:9 3")
    assert "target:Annie AR 6" in await table.refuse("/attack target:Annie weapon:3A 2D 2x1")


async def test_stats_on_the_way_never_overwrite_a_sheet_in_silence(duel):
    card = await duel.do("/attack target:Bandit AR 9 dice:7 2 2")
    assert "needs 6+" in card and "has armor 6, which stands, not 9" in card


async def test_a_name_wins_over_a_stat_line(table):
    await table.do(
        "/initiative roll names:Tex, AR 15, T3 dice:9 3 1", "/encounter rules count_actions:False"
    )
    assert "at T3" in await table.do("/attack attacker:Tex target:T3 AR 4 weapon:1A 1D 2x1")
    assert "needs 5+" in await table.do("/attack attacker:Tex target:ar 15 AR 5")
    assert "needs 5+" in await table.do("/attack attacker:Tex target:AR 15")


async def test_force_overrides_and_says_so(duel):
    await duel.do("/attack target:Bandit dice:1 1 9", "/damage target:Bandit amount:99")
    assert "Bandit is down" in await duel.refuse("/attack target:Bandit weapon:Revolver")
    card = await duel.do("/attack target:Bandit weapon:Revolver force:True")
    assert card.text.count("forced") == 3
    assert "forced" in await duel.do("/encounter show")


async def test_damage_on_miss(duel):
    card = await duel.do("/encounter rules damage_on_miss:True", "/attack target:Bandit dice:2 3 4")
    assert "0 hits · 2 damage" in card and "damage_on_miss on" in card


async def test_with_no_minimum_die_an_empty_pool_costs_no_action(duel):
    await duel.do("/encounter rules minimum_die:False")
    assert "minimum_die off" in await duel.refuse("/attack target:Bandit range:long bonus:-2")
    await duel.do("/attack target:Bandit")


async def test_an_open_table_lets_anyone_run_anything(duel):
    card = await duel.do("/encounter rules open_table:True", "/attack attacker:Bandit target:Tex")
    assert "open_table on" in card


async def test_two_stat_lines_are_a_roll_alone_unless_the_weapon_is_the_actors(duel):
    before = await duel.fight()
    assert "9A 1D 2x1 against AR 6" in await duel.do("/attack target:AR 6 weapon:9A 1D 2x1")
    assert await duel.fight() == before
    assert "Tex fires Revolver" in await duel.do("/attack target:AR 6 weapon:3A 2D 2x1")


async def test_a_bare_pack_shares_its_first_weapon(table):
    await table.do("/initiative roll names:Rippers x2, Tex dice:9 3")
    card = await table.do("/attack target:Tex AR 6 weapon:Claws 2A 1D melee")
    assert "Rippers 2 attacks Tex with Claws" in await table.press(card, "Rippers 2 does the same")


async def test_a_braces_name_is_its_first_loaded_gun(table):
    await table.do(
        "/combatant add name:Kid weapons:Colt x2 1A 1D auto", "/attack target:6 weapon:colt"
    )
    assert "Colt 2" in await table.do("/attack target:6 weapon:colt")


async def test_a_mounts_name_points_to_its_rider(table):
    await table.do(TEX, RIPPERS)
    assert "attacker:Tex weapon:King" in await table.refuse("/attack attacker:King target:Ripper 1")


async def test_modifiers_are_the_options_in_one_list(duel):
    assert "2 dice: Attacks 3, −1 long · needs 7+" in await duel.do(
        "/odds target:Bandit modifiers:Long, cover"
    )
    assert "given twice" in await duel.refuse("/attack target:Bandit modifiers:long range:short")
    assert "with Knife" in await duel.do("/attack target:Bandit modifiers:charge")
