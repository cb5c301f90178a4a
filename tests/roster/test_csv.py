import pytest

from bot.fight.games import GAMES
from bot.notation.draft import OPTIONS, Draft
from bot.roster import Roster, read_file

CLEAN = "Name,AR,HP,Weapons\nZoë 🤠,6,10,Revolver 3A 2D 2x1; Knife 1A 1D melee\n"
ARMS = "Revolver 3A 2D 2x1; Knife 1A 1D melee"
ZOE = Roster("dinosaur-cowboys", (Draft.of(name="Zoë 🤠", armor=6, hp=10, weapons=ARMS),))


def read(text, game=None):
    return read_file("POSSE.CSV", text.encode(), game)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n\n,,,\n"),
        CLEAN.replace("ë", "e\u0308"),
        CLEAN.replace(",6,10", ',"6,0",10.00'),
        CLEAN.replace(",6,10", ",６,1.00E+01"),
        "sep=,\n" + CLEAN,
        "My posse; second try\nName:,Red Gulch\n\n" + CLEAN,
        CLEAN + "Name,AR,HP,Weapons\n",
        CLEAN + "Total,6,10,\n",
        f'sep=;\r\nname;armour;hitpoints;weapon\r\nZoë 🤠;6,0;10;"{ARMS}"',
        "Weapon 2,hit_points,,Armor Rating (AR),WEAPON 1,Character\n"
        "Knife 1a-1d melee,10,,6,Revolver A3 D2 R2,Zoë 🤠",
        f"Name,AR,HP,Weapon,Weapon 2,Count,AI,Mount,Defence\nZoë 🤠,6,10,{ARMS},-,1,no,none,n/a\n"
        ",,,,,,FALSE",
    ],
)
def test_every_saving_gives_the_same_roster(text):
    assert read(text).roster == ZOE


def test_a_clean_file_has_no_notes():
    assert read(CLEAN).notes == ()


def test_every_option_has_a_column():
    header = ",".join([*OPTIONS[:2], *GAMES["dinosaur-cowboys"].notation.combatant, *OPTIONS[2:]])
    assert read(f"{header}\nTex,,6").notes == ()


@pytest.mark.parametrize("word", ["yes", "Y", "x", "TRUE", "1", "1.0", "✔️"])
def test_ways_to_say_yes(word):
    assert read(f"Name,Hidden\nTex,{word}").roster.figures[0].hidden is True


@pytest.mark.parametrize("word", ["no", "FALSE", "0", "", "-"])
def test_ways_to_say_no(word):
    assert read(f"Name,Hidden\nTex,{word}").roster.figures[0].hidden is None


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Name,AR,Points,Paint\nTex,6,50,red", "“Points” and “Paint”"),
        ("Name,AR,Wepons\nTex,6,", "did you mean weapons?"),
        ("Name,AR,HP (mount)\nTex,6,9", "“HP (mount)”"),
        ("Name,AR,Player\nTex,6,blue", "chosen at /roster deploy"),
        ("My posse\nName,AR\nTex,6", "row 1 (“My posse”)"),
        (",Name,AR\n0,Tex,6", "column A"),
        ("Name,AR\nTex,6\nPrinted on Friday", "no stats: row 3"),
        (",Name,AR\n,Tex,6\nTotal,,6", "Row 3 was left out"),
        ("Name,Group,Side\nTex,Red, White,\nDoc,,", "Check row 2"),
        ("Name,AR\nTex,6\nDoc,", "No armor yet, which a target needs: Doc"),
        ("Name,HP\nTex,6", "read as Dinosaur Cowboys"),
    ],
)
def test_what_is_left_out_or_assumed_is_noted(text, note):
    assert note in " ".join(read(text).notes)


def test_the_file_then_its_stats_then_the_caller_tell_the_game():
    assert read("Name,Game\nVega,first law", "dinosaur-cowboys").roster.game == "first-law"
    assert read("Name,Weapon\nVega,Pistol 2A", "dinosaur-cowboys").roster.game == "first-law"
    assert read("Name,AR\nTex,6", "first-law").roster.game == "dinosaur-cowboys"
    assert read("Name,HP\nVega,6", "first-law").roster.game == "first-law"


def test_each_bad_cell_is_listed_by_row_and_column(refusal):
    text = "Title\n\nName,AR,HP,Weapon\nTex,99,6.5,Gun 3A 2D\nDoc,6,9,\n,6,02-Jan,Knife"
    assert [line.partition(":")[0] for line in refusal(text).splitlines()[1:]] == [
        "Row 4, column B (AR)",
        "Row 4, column C (HP)",
        "Row 4, column D (Weapon)",
        "Row 6, column A (Name)",
        "Row 6, column C (HP)",
        "Row 6, column D (Weapon)",
    ]


def test_a_long_list_of_faults_is_cut_short(refusal):
    message = refusal("Name,AR,HP\n" + "".join(f"F{n},{'z' * 900},z\n" for n in range(100)))
    assert len(message) < 3_000
    assert "200 problems" in message
    assert message.endswith("more.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name\nTex\nTÉX", "already used by row 2"),
        ("Name,Count\nRipper,4\nRipper 2,", "“Ripper 2” is already used"),
        ("Name,AR,DEF\nTex,6,\nDoc,6,\nVega,,1", "Row 4, column C (DEF): This belongs to First"),
        ("Name,Game\nTex,DC\nVega,First Law", "one game"),
        ("Name,Game\nTex,Chess", "no game called"),
        ("Name,AR,Armour\nTex,6,6", "repeats column B (AR)"),
        ("Name,Weapon,Weapon\nTex,,", "Weapon 1, Weapon 2"),
        ("Name,AR\nBart, Jr.,6", "more cells than the header"),
        ("Name,Count\nRipper,60\nSpitter,41", "has 101"),
        ("Name\n" + "Tex\n" * 101, "has 101"),
        ("Name\n" + "Tex\n" * 6_000, "over 5,000 rows"),
        ("Name,Weapon\n" + f"Tex,{'a ' * 4_000}\n" * 20, "weapons of this roster"),
        ("Name,Weapon 1,Weapon 2\nTex,Colt x7 2A,Rifle x7 2A", "12 weapons"),
        ("Name,AI,Program\nDrone,no,fire", "Only an AI"),
        ("Name,HP\nTex,1.000", "thousands or a decimal"),
        ("Name,Track\nTex,2024-12-05", "date or time"),
        ("Name,Hidden\nTex,maybe", "yes or no"),
        ("Name\n#NAME?", "spreadsheet error"),
        ('Name,AR\n"Tex,6\nDoc,7', "Row 2 has a double quote"),
        ("Annie,5,8\nName,AR,HP\nTex,6,10", "above the header"),
        ("Tex,6,10", "can't find the header"),
        ("Name,AR\n", "no combatants"),
        ("", "empty"),
    ],
    ids=lambda text: text[:40],
)
def test_refusals_name_their_cause(refusal, text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_are_refused_with_the_remedy(refusal, encoding):
    assert "CSV UTF-8" in refusal("Name\nJosé".encode(encoding))


def test_a_table_copied_from_a_chat_loses_its_fence():
    assert read(f"```csv\n{CLEAN}```\n") == read(CLEAN)


@pytest.mark.parametrize("heading", ["RMC", "mmc", "BRV+", "Speed (SPD)", "RTN/CTN", "Dis."])
def test_a_later_editions_columns_are_refused(refusal, workbook, heading):
    combatant = f'{{"name": "Mal", "{heading}": 6}}'
    for message in (
        refusal(f"Name,AR,{heading}\nMal,1,6"),
        refusal(workbook(Posse=[["Name", "AR", heading], ["Mal", 1, 6]]), "posse.xlsx"),
        refusal(f'{{"version": 1, "figures": [{combatant}]}}', "posse.json"),
    ):
        assert "later edition" in message and "first combat draft of 2009" in message


@pytest.mark.parametrize(
    ("heading", "cell", "weapons"),
    [
        ("Melee weapon", "Knife 1A 1D", "Knife 1A 1D melee"),
        ("Melee Weapons 2", "Knife 1A 1D; Axe 2A 1D", "Knife 1A 1D melee; Axe 2A 1D melee"),
        ("Weapon (melee)", "Knife 1A 1D", "Knife 1A 1D melee"),
        ("Ranged weapon", "Bow 2A 1D", "Bow 2A 1D ranged"),
        ("Gun", "Colt 3A 2D 2x1; Bow 2A 1D", "Colt 3A 2D 2x1; Bow 2A 1D ranged"),
        ("Gun", "Stock 1A 1D melee", "Stock 1A 1D melee"),
        ("Gun", "Pistol 2A", "Pistol 2A"),
    ],
)
def test_the_heading_tells_a_weapons_kind(heading, cell, weapons):
    assert read(f"Name,{heading}\nTex,{cell}").roster.figures[0].weapons == weapons


def test_an_invisible_name_is_refused(refusal):
    assert "Row 2, column A (Name): A name needs a letter" in refusal("Name,AR\n\u3164,6")


@pytest.mark.parametrize(("cell", "why"), [("left arm", "not a whole number"), ("12", "not 12")])
def test_a_wound_that_does_not_fit_is_refused_with_its_cell(refusal, cell, why):
    message = refusal(f"Name,HP,Wounds taken\nTex,10,3\nDoc,10,{cell}")
    assert "Row 3, column C (Wounds taken)" in message and why in message


def test_the_reply_asks_what_a_column_called_wounds_is():
    notes = read("Name,AR,Wounds\nTex,6,3").notes
    assert "“Wounds” (did you mean hp or damage_taken?)" in notes[0]
