import pytest

from bot.errors import UserError
from bot.notation.draft import Draft
from tests.notation.ours import read_posse

TEX = Draft.of(name="Tex", armor=6, hp=10, weapons="Revolver 3A 2D 2x1")
ANNIE = Draft.of(name="Annie", armor=5)
LINE = "Tex AR6 HP10; Revolver 3A 2D 2x1"


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\nAnnie AR5",
        f"\ufeff\r\n{LINE};\r\n\r\n---\r:\rAnnie\u00a0AR5\u2028",
        f"My posse:\n- {LINE}\n- Annie AR5",
        f"Weapons and armor:\n{LINE}\nAnnie AR5",
        f"# My posse\n1. {LINE}\n2) Annie AR5",
        f"**Side A:**\n  • {LINE}\n  •Annie AR5",
        f"```\n{LINE}\nAnnie AR5\n```",
        "Tex: AR 6, HP 10, Revolver 3A 2D 2x1\nAnnie – AR 5",
        "Tex, AR6, HP10, Revolver 3A 2D 2x1\nAnnie; AR5",
        "Tex (AR 6, HP 10) - Revolver 3A 2D 2x1\nAnnie (AR 5)",
        "Tex: Revolver 3A 2D 2x1; AR6 HP10\nAnnie AR5",
        "Tex AR6 HP10\n  Revolver 3A 2D 2x1\nAnnie AR5",
        "1. Tex AR6 HP10\n- Revolver 3A 2D 2x1\n2. Annie AR5",
        "Tex AR6 HP10\nRevolver 3A 2D 2x1\nAnnie AR5",
        "Tex:\nAR: 6\nHP: 10\nWeapons: Revolver 3A 2D 2x1\nAnnie:\nAR 5",
    ],
)
def test_ways_to_lay_out_a_posse(text):
    assert read_posse(text) == [TEX, ANNIE]


@pytest.mark.parametrize(
    ("more", "fields"),
    [
        ("mount King +4", {"mount": "King", "mount_melee": 4}),
        ("mount: King, melee 4", {"mount": "King", "mount_melee": 4}),
        ("Mount King (+4 Melee Attacks)", {"mount": "King", "mount_melee": 4}),
        ("mount: T-Rex", {"mount": "T-Rex"}),
        ("track 20 durable", {"track": "20 durable"}),
        (
            "track 12: 5 move-2, 8 melee-1, hidden",
            {"track": "12: 5 move-2, 8 melee-1", "hidden": 1},
        ),
        ("program: run to cover, then fire", {"program": "run to cover, then fire"}),
        ("group: Pack, side Outlaws", {"group": "Pack", "side": "Outlaws"}),
        ("ai", {"ai": True}),
        ("side Wild, hidden", {"side": "Wild", "hidden": True}),
        ("side The Hidden Hand", {"side": "The Hidden Hand"}),
        ('group "Rogue AI"', {"group": "Rogue AI"}),
        ("side AI", {"side": "AI"}),
        ("mount Bonsai", {"mount": "Bonsai"}),
        ('program: "stay hidden"', {"program": "stay hidden"}),
        ("program: stay hidden until hit", {"program": "stay hidden until hit"}),
        ("hidden blade 1A 1D melee", {"weapons": f"{TEX.weapons}; hidden blade 1A 1D melee"}),
        ("Melee weapon: Knife 1A 1D", {"weapons": f"{TEX.weapons}; Knife 1A 1D melee"}),
        ("Ranged: Bow 2A 1D", {"weapons": f"{TEX.weapons}; Bow 2A 1D ranged"}),
        ("Move 4 BAL 4", {"move": 4, "ballistic": 4}),
        ("Side arm 2A 1D", {"weapons": "Revolver 3A 2D 2x1; Side arm 2A 1D"}),
        ("AR-15 3A 2D", {"weapons": "Revolver 3A 2D 2x1; AR-15 3A 2D"}),
        ("Knife, 1A, 1D, melee", {"weapons": "Revolver 3A 2D 2x1; Knife, 1A, 1D, melee"}),
    ],
)
@pytest.mark.parametrize("gap", ["; ", "\n  - "])
def test_later_parts(more, fields, gap):
    assert read_posse(LINE + gap + more) == [TEX.with_options(fields)]


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("Rippers x4 AR6", Draft.of(name="Rippers", count=4, armor=6)),
        ("4x Rippers AR6", Draft.of(name="Rippers", count=4, armor=6)),
        ("Rippers 1 AR 6", Draft.of(name="Rippers 1", armor=6)),
        ("Drone DEF1 ai hidden", Draft.of(name="Drone", defence=1, ai=True, hidden=True)),
        ("Hidden Dragon AR6", Draft.of(name="Hidden Dragon", armor=6)),
        ("Side Winder AR6", Draft.of(name="Side Winder", armor=6)),
        ("Unit A3 AR6", Draft.of(name="Unit A3", armor=6)),
        ("R2-D2 AR6", Draft.of(name="R2-D2", armor=6)),
        ("Annie; Rifle 2A", Draft.of(name="Annie", weapons="Rifle 2A")),
        ("Annie, Rifle 2A", Draft.of(name="Annie", weapons="Rifle 2A")),
        ("Annie", Draft.of(name="Annie")),
    ],
)
def test_a_second_combatant(text, draft):
    assert read_posse(f"{LINE}\n{text}") == [TEX, draft]


def test_a_heading_tells_the_kind_of_the_weapons_under_it():
    text = "Tex AR6\nMelee weapons:\n- Knife 1A 1D\nGuns:\n- Bow 2A 1D\nAnnie AR5; Axe 1A 1D"
    weapons = [combatant.weapons for combatant in read_posse(text)]
    assert weapons == ["Knife 1A 1D melee; Bow 2A 1D ranged", "Axe 1A 1D"]


def test_names_alone_are_all_combatants():
    assert read_posse("Tex\nAnnie") == [Draft.of(name="Tex"), Draft.of(name="Annie")]
    assert read_posse("Tex\nRippers x4") == [
        Draft.of(name="Tex"),
        Draft.of(name="Rippers", count=4),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "no combatants"),
        ("My posse:", "no combatants"),
        (f"My posse\n{LINE}", "Line 1: .*a title or a combatant"),
        (f"{LINE}\nEnemies:\nAnnie AR5", "Line 2: .*only the first line"),
        ("Revolver 3A 2D", "Line 1: .*needs a combatant's name"),
        ("1. Tex AR6\n2. Annie Rifle 2A", "Line 2: .*needs a combatant's name"),
        ("Rippers AR6, Claws 2A 1D, x4", "the weapon or the combatant"),
        ("My posse:\n\nTex AR6 Revolver 3A 2D", "Line 3: .*semicolon"),
        (f"{LINE}\nAnnie AR5 Rifle 2A", "Line 2: .*semicolon"),
        (f"{LINE}\n  Knife", "Line 2: .*no stats"),
        (f"{LINE}\nSide Winder", "Line 2: .*may be a combatant"),
        (f"{LINE}\nAR5 HP3", "Line 2: Armor is given twice"),
        ("Tex AR6, Annie AR5", "own line"),
        ("Tex, Annie, Rifle 2A", "“Annie”"),
        ("Tex AR6; Revolver", "“Revolver”"),
        ("Tex AR6; Revolver 3A 2Q", "“2Q”"),
        ("Tex AR6; Colt x12 3A; Knife 1A", "at most 12"),
        ("Tex AR6; track 20 durabel", "“durabel”"),
        ("Tex AR6; mount King 4", "number in the mount"),
        ("Tex AR6; mount King +4 track 20", "number in the mount"),
        ("Tex AR6; side Outlaws HP10", "stats in its name"),
        ("Tex AR6; group:", "Nothing follows"),
        ("Drone BAL4; program: fire, Pistol 2A", "part of the program"),
        ("Mal RTN 6 CTN 8 BTN 6 SPD 4 HP 12", "Line 1: RTN, CTN, BTN and SPD are from a later"),
        ("Mal: MV 5, AR 1, RMC 6", "Line 1: RMC is from a later"),
        ("Mal HP 12\n  BRV 7", "Line 2: BRV is from a later"),
        ("Mal HP 12; Rifle RMC 6 3A 2D 2x1", "RMC is from a later"),
        ("hidden Boss AR6", "whether hidden"),
        ("Boss *hidden* AR6", "whether hidden"),
        ("Hidden enemies:\nBoss AR6", "Line 1: .*hides nobody"),
        ("Tex AR6; Melee weapon:", "Nothing follows"),
        ("Rippers x100 AR6\nTex AR6", "101 combatants"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read_posse(text)


@pytest.mark.parametrize(
    "part",
    [
        *("side Wild", "group: Pack", "mount King", "mount King +4", "track 20 durable"),
        *("program: fire", "Claws 2A 1D melee", "2A 1D melee", "2A 1D melee Claws"),
    ],
)
@pytest.mark.parametrize(
    "ending", ["hidden", "HIDDEN", "(hidden)", "- Hidden.", "hidden: yes", "ai hidden", "hidden ai"]
)
def test_hidden_is_never_swallowed_by_the_part_before_it(part, ending):
    with pytest.raises(UserError, match=r"(?i)hidden|whether ai") as refusal:
        read_posse(f"Boss AR6 HP37; {part} {ending}")
    assert read_posse(refusal.value.examples[0])


@pytest.mark.parametrize("part", ["side Wild", "group Pack", "mount King", "track 20", "2A"])
def test_ai_is_never_swallowed_by_the_part_before_it(part):
    with pytest.raises(UserError, match="whether ai"):
        read_posse(f"Boss HP37; {part} ai")


def test_one_refusal_lists_the_bad_lines():
    with pytest.raises(UserError) as refusal:
        read_posse(f"{LINE}\n\n" + "Annie AR99\n  Rifle 2A\n" * 10)
    lines = refusal.value.message.splitlines()
    assert [line.partition(":")[0] for line in lines[:2]] == ["Line 3", "Line 5"]
    assert lines[6:] == ["And 4 more lines."]
