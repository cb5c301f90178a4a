"""Lines as wargamers type them, in games unlike ours."""

import pytest

from bot.errors import UserError
from bot.fight.games.reading import check_examples, read_game
from bot.notation.draft import Draft
from bot.notation.posse import read_posse, write_posse
from bot.notation.stats import StatLine, read_stats
from bot.notation.weapons import Weapon, read_weapons, write_weapons

BARE = 'version = 1\nname = "Bare"\n[rolls.hit]\ndie = 6\nneeds = 4\n[values]\ndamage = "1"\n'
GRIM = read_game(
    BARE
    + """
[stats]
quality = { labels = ["Q"], min = 2, max = 6, written = "Q{}+" }
defence = { labels = ["D", "Sv", "Save"], min = 2, max = 6, written = "D{}+" }
toughness = { labels = ["T", "Tough"], min = 1, max = 9, default = 1 }
strength = { labels = ["S"], min = 1, max = 9, default = 3 }
[traits]
fearless = "Fearless"
hero = "Hero"
[weapon_stats]
strength = { labels = ["S"], min = 1, max = 12, default = 4 }
attacks = { labels = ["A"], min = 1, max = 20 }
pierce = { labels = ["AP"], max = 4, default = 0, written = "AP-{}" }
bonus = { labels = ["Hit"], max = 4, default = 0 }
damage = { labels = ["D", "Dmg"], min = 1, max = 12, default = 1, rolled = true, written = "D{}" }
[weapon_traits]
rending = "Rending"
"""
).notation
FROST = read_game(
    BARE
    + """
[stats]
fight = { min = -5, max = 9, written = "+{}" }
shoot = { min = -5, max = 9, written = "+{}", default = 0 }
[traits]
undead = "Undead"
[weapon_stats]
damage = { labels = ["Dmg"], min = -2, max = 5, default = 0 }
[weapon_traits]
magic = "Magic"
"""
).notation


def die(sides, dice=1, added=0):
    return {"attacks": 1, "damage": added, "damage_dice": dice, "damage_sides": sides}


@pytest.mark.parametrize(
    ("game", "text", "weapon"),
    [
        *(
            (GRIM, f"Gun A2 S4 {ap} D1", {"attacks": 2, "strength": 4, "pierce": 1, "damage": 1})
            for ap in ("AP-1", "AP -1", "AP(1)", "AP1", "AP 1", "AP(-1)", "AP−1")
        ),
        (GRIM, "Gun A1 AP0 D 3", {"attacks": 1, "pierce": 0, "damage": 3}),
        (GRIM, "Gun A1 D d6", die(6)),
        (GRIM, "Gun Dmg d3+1 A1", die(3, added=1)),
        (GRIM, "Gun A1 D6+2", die(6, added=2)),
        (GRIM, "Gun, A1, 2d6", die(6, 2)),
        (
            GRIM,
            'Gun (24", A1, Rending)',
            Weapon("Gun", {"attacks": 1, "rending": 1}, "gun", (6, 12, 24)),
        ),
        (GRIM, "Gun range 12 A1", Weapon("Gun", {"attacks": 1}, "gun", (3, 6, 12))),
        (FROST, "Bow", Weapon("Bow", {})),
        (FROST, "Sword melee", Weapon("Sword", {}, "melee")),
        (FROST, "Magic Sword, melee", Weapon("Magic Sword", {}, "melee")),
        (FROST, "Dagger Dmg -1 magic melee", Weapon("Dagger", {"damage": -1, "magic": 1}, "melee")),
        (FROST, '"Luger P8"', Weapon("Luger P8", {})),
    ],
)
def test_a_weapon_is_read_and_written_back(game, text, weapon):
    weapon = Weapon("Gun", weapon) if isinstance(weapon, dict) else weapon
    assert read_weapons(text, game) == [weapon]
    assert read_weapons(write_weapons([weapon], game), game) == [weapon]


@pytest.mark.parametrize(
    ("game", "text", "name", "stats"),
    [
        (GRIM, "Q4+ D5+", "", {"quality": 4, "defence": 5}),
        (GRIM, 'Sv3+ T4 Move 6"', "", {"defence": 3, "toughness": 4, "move": 6}),
        (
            GRIM,
            "Ogre Save 4+, Tough(3), fearless",
            "Ogre",
            {"defence": 4, "toughness": 3, "fearless": 1},
        ),
        (GRIM, "Hero Q3+", "", {"hero": 1, "quality": 3}),
        (GRIM, "no fearless -Hero", "", {"hero": 0, "fearless": 0}),
        (FROST, "Thug Fight +3 Shoot -1", "Thug", {"fight": 3, "shoot": -1}),
    ],
)
def test_a_stat_line(game, text, name, stats):
    assert read_stats(text, game) == StatLine(name, stats)


@pytest.mark.parametrize(
    ("game", "text", "options"),
    [
        (
            GRIM,
            "Orc Q4+ D5+ S4 HP 3 Fearless; Rifle A1 S4 D2",
            {
                "quality": 4,
                "defence": 5,
                "strength": 4,
                "hp": 3,
                "fearless": 1,
                "weapons": "Rifle A1 S4 D2",
            },
        ),
        (GRIM, "Orc D5+\n- Rifle, A1, S4", {"defence": 5, "weapons": "Rifle, A1, S4"}),
        (GRIM, "Orc T4 D5+: Rifle A1", {"toughness": 4, "defence": 5, "weapons": "Rifle A1"}),
        (GRIM, "Orc Hero Q3+, Fearless", {"name": "Orc Hero", "quality": 3, "fearless": 1}),
        (GRIM, "Hero Q3+ hero", {"name": "Hero", "quality": 3, "hero": 1}),
        (FROST, "Orc Fight +2; Bow; Sword melee", {"fight": 2, "weapons": "Bow; Sword melee"}),
        (FROST, "Orc Fight +2, Undead, Bow", {"fight": 2, "undead": 1, "weapons": "Bow"}),
        (FROST, "Orc Fight +2\n  Bow\nAxe melee", {"fight": 2, "weapons": "Bow; Axe melee"}),
    ],
)
def test_a_paste_is_read_and_written_back(game, text, options):
    posse = read_posse(text, game)
    assert posse == [Draft.of(**{"name": "Orc"} | options)]
    assert read_posse(write_posse(posse, game), game) == posse


@pytest.mark.parametrize(
    ("game", "read", "text", "cause"),
    [
        (GRIM, read_weapons, "Gun A1 Hit-1", "looks like a minus.*type Hit 1"),
        (GRIM, read_weapons, "Gun A1 D3", "Type D 3 for the number, or D d3 for the die"),
        (GRIM, read_weapons, "Gun A1 rendign", "Did you mean Rending"),
        (GRIM, read_weapons, "Gun rendng A1", "Did you mean Rending"),
        (FROST, read_weapons, "Sword mele", "Did you mean melee"),
        (FROST, read_weapons, "Bow Dmg d6", "not dice"),
        (FROST, read_weapons, "Revolver 3A 2D", "“2D”"),
        (GRIM, read_stats, "Fearles Q4+", "Did you mean Fearless"),
        (GRIM, read_posse, "Orc Q4+ Fearles", "Did you mean Fearless"),
        (FROST, read_posse, "Orc Fight +1; Undeed", "Did you mean Undead"),
    ],
)
def test_a_slip_is_refused_by_its_cause(game, read, text, cause):
    with pytest.raises(UserError, match=cause):
        read(text, game)


@pytest.mark.parametrize(
    "written", ["", "{}", "+{}", "{}+", '{}\\"', "{}x1", "-{}", "({})", "Z{}", "{} Z", "Z({})"]
)
def test_generated_examples_read_however_stats_are_written(written):
    form = f', written = "{written}"' * bool(written)
    for keys in (["aim"], ["aim", "s2"]):
        stats = "".join(f"{key} = {{ min = 1{form.replace('Z', key[0] + 'z')} }}\n" for key in keys)
        game = read_game(f"{BARE}[stats]\n{stats}[weapon_stats]\n{stats}")
        check_examples(game)
        (ada,) = read_posse(game.examples.posse[0], game.notation)
        assert (ada.name, ada.stats) == ("Ada", dict.fromkeys(keys, 3) | {"hp": 8})
        assert read_weapons(ada.weapons, game.notation) == [Weapon("Rifle", dict.fromkeys(keys, 3))]
