from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.fight.games import GAMES
from bot.notation import weapons as in_any_game
from bot.notation.weapons import Weapon
from tests.notation.ours import has_stats, read_weapons, write_stats, write_weapons


def armed(name, attacks, damage=None, reload=None, kind=None, bonus=None):
    stats = {"attacks": attacks, "damage": damage, "reload": reload, "bonus": bonus}
    return Weapon(name, {key: n for key, n in stats.items() if n is not None}, kind)


GUN = armed("", 3, 2, 2, "gun")
REVOLVER = replace(GUN, name="Revolver")
KNIFE = armed("Knife", 1, 1, None, "melee")

NAMES = [
    *("200MW Laser Revolver", "Colt 45", "M16 A2", "M16 A2 Rifle", "AK-47", "AR-15", "R2 Blaster"),
    *("R2-D2", "Auto Pistol", "Semi-auto", "Melee weapon", "Gun 2", "Six-shooter 1", "12 Gauge"),
    *("Weapon X 2", "X2 Blaster", "D20 Launcher", ".45", "Colt (old)", "Sneak Attack", "Type A"),
    *("Reload and", "D20 R2-D2", "Weapon X 12 D20", "Max Damage", "D20 X2 R2-D2"),
    *("🔫", ":gun:", "Épée İ", "Tex’s “Betsy”", '12" Cannon', "Smith & Wesson", "Claws, Bite"),
    *("@everyone", "**x", "a\\", "[x](http://a.b)", "<@1>", "=1+1", "<b>"),
]


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Revolver 3A 2D 2x1", REVOLVER),
        ("3a-2d 2×1", GUN),
        ("3a-2d-2x1", GUN),
        ("A3 D2 R2", GUN),
        ("3A2D2x1", GUN),
        ("3 A 2 D 2 x 1", GUN),
        ("３Ａ ٢D 2✕1", GUN),
        ("Revolver (3 Attacks, 2 Damage, Reload 2x1)", REVOLVER),
        ("Revolver: Attacks: 3, Damage: 2, Reload: 2.", REVOLVER),
        ("Revolver\u00a0– 3A / 2D / 2x1\u200b", REVOLVER),
        ("(Revolver 3A 2D 2x1)", REVOLVER),
        ("3A 2D 2x1 Revolver", REVOLVER),
        ("3A Revolver 2D 2x1", REVOLVER),
        ("Grenade 4A 3D auto", armed("Grenade", 4, 3, 0, "gun")),
        ("Bow 2A 1D ranged", armed("Bow", 2, 1, None, "gun")),
        ("Scorchlance 1A 3D melee", armed("Scorchlance", 1, 3, None, "melee")),
        ("Auto Shotgun 3A 2D", armed("Auto Shotgun", 3, 2)),
        ("3A 2D Colt Auto Pistol", armed("Colt Auto Pistol", 3, 2)),
        ("Melee weapon 1A 1D melee", replace(KNIFE, name="Melee weapon")),
        ("2x4 1A 1D melee", replace(KNIFE, name="2x4")),
        ('"3D Printed Gun" 3A 0D', armed("3D Printed Gun", 3, 0)),
        ("4 Attacks 2 Damage", armed("", 4, 2)),
        ("4 Attacks and 2 Damage", armed("", 4, 2)),
        ("Attacks 4 Damage 2", armed("", 4, 2)),
        ("Colt 45 Attacks 4 Damage 2", armed("Colt 45", 4, 2)),
        ("Sneak Attack 4 Attacks 2 Damage", armed("Sneak Attack", 4, 2)),
        ("Attack: 2", armed("", 2)),
        ("Pistol 2A", armed("Pistol", 2)),
        ("Pistol 2 Attack", armed("Pistol", 2)),
        ("Pistol 2 Attack +1", armed("Pistol", 2, bonus=1)),
        ("Scoped Rifle 3A +1", armed("Scoped Rifle", 3, bonus=1)),
        ("Rifle 3A+1", armed("Rifle", 3, bonus=1)),
        ("Rifle 3A-1", armed("Rifle", 3, bonus=-1)),
        ("Rifle 3A −1", armed("Rifle", 3, bonus=-1)),
    ],
)
def test_one_weapon(text, weapon):
    assert read_weapons(text) == [weapon]
    assert has_stats(text)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_as_typed(name):
    assert read_weapons(f"{name} 3A 2D 2x1") == [replace(GUN, name=name)]
    assert write_weapons([replace(GUN, name=name)]) == f"{name} 3A 2D 2x1"


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("Revolver x2 3A 2D 2x1", [REVOLVER] * 2),
        ("2x Revolver 3A 2D 2x1", [REVOLVER] * 2),
        ("Revolver×2 3A 2D 2x1", [REVOLVER] * 2),
        ("Colt 45 x2 3A", [armed("Colt 45", 3)] * 2),
        ("Revolver 3A 2D 2x1; Knife 1A 1D melee;", [REVOLVER, KNIFE]),
        ("Revolver 3A 2D 2x1\r\n\r\nKnife 1A 1D melee", [REVOLVER, KNIFE]),
        ("Revolver 3A 2D 2x1, Knife 1A 1D melee", [REVOLVER, KNIFE]),
        ("Revolver, 3A, 2D, 2x1, Knife, 1A, 1D, melee", [REVOLVER, KNIFE]),
        ("3A 2D 2x1, 1A 1D melee", [GUN, replace(KNIFE, name="")]),
    ],
)
def test_several_weapons(text, weapons):
    assert read_weapons(text) == weapons


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ; ", "no weapon"),
        ("Revolver", "no number of Attacks"),
        ("3Q", "“3Q”"),
        ("Revolver 3A 2Q", "“2Q”"),
        ("Revolver 2Q 3A", "“2Q”"),
        ("3A 2Q", "“2Q”"),
        ("3A 2D 2x2", "“2x2”"),
        ("Revolver 2x2 3A 2D", "“2x2”"),
        ("3A 2D 2x", "“2x”"),
        ("3A 2D 2", "“2”"),
        ("3A-2D-2", "“2”"),
        ("1A 3D melle", "“melle”"),
        ("Colt 2 Damge 3A", "“Damge”"),
        ("Colt 3A 2.5D", "“2.5D”"),
        ("Colt 3A 2D Knife 1A 1D", "“Knife”"),
        ("Colt A3 D2 Knife A1 D1", "“Knife”"),
        ("Colt 3A 2D, Knife", "“Knife”"),
        ("Colt 3A 2D, Knife, Bow 2A 1D", "semicolon"),
        ("3A 2D, Knife, 1A 1D", "semicolon"),
        ("Colt 3 Attacks 2 Damage 2", "two ways"),
        ("Colt 3A 4A", "twice"),
        ("Colt A3 3A", "twice"),
        ("Colt 3A 2D 2x1 auto", "Reload value is given twice"),
        ("Sword 1A 1D melee 2x1", "no Reload value"),
        ("Sword 1A 1D melee ranged", "either melee or ranged"),
        ("0A", "1 to 100"),
        ("101A", "1 to 100"),
        ("3A -2D", "not -2"),
        ("3A 10000D", "0 to 9,999"),
        ("3A 2D 0x1", "Reload value goes"),
        ("Colt x13 3A", "1 to 12"),
        ("Colt x12 3A; Knife 1A", "at most 12"),
    ],
)
def test_refusals_name_the_cause_and_give_examples_that_work(text, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        read_weapons(text)
    for example in refusal.value.examples:
        read_weapons(example)


@pytest.mark.parametrize("text", ["3A 2D", "Revolver 3A", "3Q", "3A 2Q", "2 Damage", "2x2"])
def test_a_try_at_stats(text):
    assert has_stats(text)


@pytest.mark.parametrize(
    "text",
    ["", "Revolver", "200MW Laser Revolver", "Six-shooter 2", "Colt 45", "R2-D2", "Auto Pistol"],
)
def test_only_a_name(text):
    assert not has_stats(text)


@pytest.mark.parametrize(
    "text", ["3A 2D 2x1", "1A 3D melee", "2A 1D ranged", "4A 3D auto", "3A +1"]
)
def test_stats_are_written_as_in_the_rules(text):
    assert write_stats(read_weapons(text)[0]) == text


def test_a_first_law_gun_is_shown_without_its_kind_but_saved_with_it():
    pistol = armed("Pistol", 2, kind="gun")
    notation = GAMES["first-law"].notation
    assert in_any_game.write_stats(pistol, notation) == "2A"
    assert in_any_game.write_weapons([pistol], notation) == "Pistol 2A ranged"


@given(
    stats=st.tuples(
        st.sampled_from(["3A", "A3", "3 Attacks", "Attacks: 3"]),
        st.sampled_from(["2D", "D2", "2 Damage", "Damage 2"]),
        st.sampled_from(["2x1", "2×1", "R2", "Reload 2x1"]),
    ).flatmap(st.permutations),
    gap=st.sampled_from([" ", ", ", ",", "-", " - ", "/", " | ", ") ("]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
)
def test_order_case_and_separators_do_not_matter(stats, gap, case):
    assert read_weapons(f"Revolver{gap.lstrip(')')}{case(gap.join(stats))}") == [REVOLVER]


WORDS = [*NAMES, "x", "A", "R", "D", "2", "x2", "A2", "auto", "Attack", "+1", ",", "(", '"', "-"]


@given(
    name=st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join) | st.text(max_size=8),
    layout=st.sampled_from(["{} 3A", "{} 2A ranged -1", "1A 0D melee {}", '"{}" 3A 2D 2x1']),
    suffix=st.sampled_from(["", " 1", " 2"]),
)
def test_what_is_written_reads_back(name, layout, suffix):
    try:
        weapons = read_weapons(layout.format(name))
    except UserError:
        return
    weapons = [replace(weapon, name=(weapon.name + suffix).strip()) for weapon in weapons]
    assert read_weapons(write_weapons(weapons)) == weapons


@pytest.mark.parametrize(
    "text",
    [
        *(f"Gun 2{join}3A 2D ranged" for join in "-–—/,"),
        *(
            "Gun 1-2D 3A ranged",
            "Gun 3-2 Attacks 2D",
            "Gun 2-3A-2D",
            "Colt 45-3A-2D",
            "Rifle Attacks 2-3",
        ),
    ],
)
def test_a_stat_with_two_numbers_is_refused(text):
    with pytest.raises(UserError, match=r"two numbers|can't read “3”"):
        read_weapons(text)


@pytest.mark.parametrize("text", ["Colt 45 3A-2D", "Colt 45, 3A,2D", "Colt 45 - 3A 2D"])
def test_a_name_may_end_in_a_number_before_a_separator(text):
    assert read_weapons(text) == [armed("Colt 45", 3, 2)]
