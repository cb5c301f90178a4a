"""The readers know only the stats that they are given."""

import re

import pytest

from bot.errors import UserError
from bot.notation.declared import HP, MOVE, Examples, Notation, Stat
from bot.notation.draft import Draft
from bot.notation.posse import read_posse, write_posse
from bot.notation.stats import StatLine, read_stats
from bot.notation.weapons import Weapon, read_weapons, write_weapons

COMBATANT = [
    Stat(key="save", labels=["Save"], min=2, max=6, written="Save {}+"),
    Stat(key="nerve", labels=["Nerve"], min=2, max=6, written="{}+", optional=True),
    Stat(key="will", labels=["WP"], min=-3, max=3, default=0),
    HP,
    MOVE,
]
WEAPON = [
    Stat(key="shots", labels=["Shots", "S"], min=1, max=10),
    Stat(key="power", labels=["Power", "D"], min=0, max=10, default=1),
    Stat(key="hit", labels=["Hit"], min=-9, max=9, written="Hit +{}", default=0),
    Stat(
        key="reach",
        labels=["Reach"],
        min=1,
        max=99,
        written='{}"',
        optional=True,
        words={"far": 0},
        guns_only=True,
    ),
    Stat(key="pierce", labels=["Pierce"], min=0, max=5, written="AP{}", default=0),
]
GAME = Notation(
    combatant={stat.key: stat for stat in COMBATANT},
    weapon={stat.key: stat for stat in WEAPON},
    weapon_traits={"scatter": "Scatter", "twin": "Twin-linked"},
    examples=Examples(
        weapons=["Musket S2 D3"], target="Save 4+", posse=["Ada Save 4+ HP 8; Musket S2 D3"]
    ),
)


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Musket S2 D3", Weapon("Musket", {"shots": 2, "power": 3})),
        ("S2 D3 Musket", Weapon("Musket", {"shots": 2, "power": 3})),
        ("Blunderbuss S3 scatter", Weapon("Blunderbuss", {"shots": 3, "scatter": 1})),
        ("Scatter Gun S3 twin linked", Weapon("Scatter Gun", {"shots": 3, "twin": 1})),
        ("Sword 2S melee", Weapon("Sword", {"shots": 2}, "melee")),
        ("Bow S1 Hit +5", Weapon("Bow", {"shots": 1, "hit": 5})),
        ("Bow Hit -2 S1", Weapon("Bow", {"shots": 1, "hit": -2})),
        ("Bow S1 Hit-2 AP1", Weapon("Bow", {"shots": 1, "hit": -2, "pierce": 1})),
        ('Bow S1 24"', Weapon("Bow", {"shots": 1, "reach": 24}, "gun")),
        ("Bow S1 far", Weapon("Bow", {"shots": 1, "reach": 0}, "gun")),
        ("Colt 3A auto S1", Weapon("Colt 3A auto", {"shots": 1})),
    ],
)
def test_a_weapon_is_read_and_written_back(text, weapon):
    assert read_weapons(text, GAME) == [weapon]
    assert read_weapons(write_weapons([weapon], GAME), GAME) == [weapon]


@pytest.mark.parametrize(
    ("text", "name", "stats"),
    [
        *((text, "", {"save": 4}) for text in ("Save 4+", "save4+", "4+ Save", "Save: 4", "4")),
        ("Ada Save 4+ HP 8", "Ada", {"save": 4, "hp": 8}),
        ("Ada 3+ Save 4+", "Ada", {"nerve": 3, "save": 4}),
        ("Ada Save 4+ Nerve 3+ WP -2", "Ada", {"save": 4, "nerve": 3, "will": -2}),
        ("RMC 6 WP-2", "RMC 6", {"will": -2}),
    ],
)
def test_a_stat_line(text, name, stats):
    assert read_stats(text, GAME) == StatLine(name, stats)


def test_a_posse_has_no_mounts_or_tracks_unless_its_game_does():
    posse = read_posse("Ada Save 4+ WP -1; Musket S2 D3, Sword 2S melee\nMount Doom\nTrack 9", GAME)
    ada = Draft.of(name="Ada", save=4, will=-1, weapons="Musket S2 D3, Sword 2S melee")
    assert posse == [ada, Draft(name="Mount Doom"), Draft(name="Track 9")]
    assert read_posse(write_posse(posse, GAME), GAME) == posse


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_weapons, "Revolver", "no Shots"),
        (read_weapons, "Musket S2 +1", "“\\+1”"),
        (read_weapons, "Musket S2 scater", "“scater”"),
        (read_weapons, "Sword S2 melee far", "no Reach"),
        (read_weapons, "Musket S2, Knife, Bow S1", "semicolon"),
        (read_stats, "Save 7+", "2 to 6"),
        (read_stats, "Ada Save HP 8", "a whole number"),
        (read_posse, "Ada HP 8; Musket", "its Shots"),
        (read_posse, "Ada HP 8 Musket 2S", "semicolon"),
    ],
)
def test_a_refusal_has_no_word_of_another_game(read, text, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        read(text, GAME)
    said = " ".join([refusal.value.message, *refusal.value.examples])
    assert not re.search(r"Attack|Damage|Reload|Armor|\bAR\b|\dA\b|mount|track", said)
    assert all(read(example, GAME) for example in refusal.value.examples)
