"""`/roster`."""

from pathlib import Path

import pytest

FILES = Path(__file__).parents[1] / "fixtures" / "rosters"
OURS = ["Sample posse", "Sample raptors"]


async def test_a_saved_posse_deploys_fresh_in_any_channel(duel):
    await duel.do("/attack target:Bandit dice:1 1 9", "/damage target:Tex amount:4")
    saved = await duel.do("/roster save name:My Posse")
    assert saved.private and "1 combatant" in saved
    other = duel.server.create_text_channel("other")
    card = await duel.do("/roster deploy name:my side:Law player:@Player 2", channel=other)
    assert "Tex · HP 10/10 · side Law" in card and "[R]" not in card
    assert [c.owner for c in (await duel.fight(other)).combatants.values()] == [duel.two.id]
    assert "no roster" in await duel.refuse("/roster deploy name:My Posse", by=duel.two)


async def test_clashes_are_numbered_and_rival_packs_stay_apart(table):
    await table.do("/combatant add name:Tex", "/combatant add name:Ripper count:2 armor:6")
    await table.do("/roster save name:Mine", "/roster deploy name:Mine player:@Player 2")
    assert [(c.name, c.group) for c in (await table.fight()).combatants.values()][3:] == [
        ("Tex 2", None),
        ("Ripper 3", "Ripper (2)"),
        ("Ripper 4", "Ripper (2)"),
    ]


@pytest.mark.parametrize(
    "pair", [("Sample posse", "Sample raptors"), ("Sample crew", "Sample drones")]
)
async def test_the_samples_are_ready_to_fight(table, pair):
    await table.do(*(f"/roster deploy name:{name}" for name in pair))
    turn = await table.do("/initiative roll")
    panel = await table.press(turn, turn.buttons[0])
    assert " hit" in await table.press(panel, "Roll")


async def test_a_roster_of_the_other_game_is_refused_by_name(duel):
    refusal = await duel.refuse("/roster deploy name:Sample crew")
    assert "Sample crew is for First Law: Override" in refusal


async def test_list_and_delete(duel):
    await duel.do("/roster save name:mine")
    listing = await duel.do("/roster list")
    assert "mine · Dinosaur Cowboys · 1 combatant" in listing and "our own stats" in listing
    assert list(await duel.suggest("roster deploy", "name")) == ["mine", *OURS]
    assert "whole name" in await duel.refuse("/roster delete name:mi")
    assert "always there" in await duel.refuse("/roster delete name:Sample posse")
    assert "mine" not in await duel.do("/roster delete name:Mine", "/roster list")


async def test_fifty_rosters_is_the_limit(duel):
    await duel.do(*(f"/roster save name:r{n}" for n in range(50)))
    assert "50 rosters" in await duel.refuse("/roster save name:more")
    assert "Saved r7" in await duel.press(await duel.say("/roster save name:r7"), "Replace it")
    deleted = await duel.do("/roster delete name:r7")
    await duel.do("/roster save name:more")
    assert "50 rosters" in await duel.press(deleted, "Undo")
    await duel.do("/roster delete name:more")
    assert "Saved r7" in await duel.press(deleted, "Undo")


@pytest.mark.parametrize("name", ["untidy-twelve.csv", "untidy-twelve.xlsx"])
async def test_an_untidy_spreadsheet_reaches_a_first_attack_in_three_more_commands(table, name):
    imported = await table.slash(
        "roster import", name="Gang", file=(name, (FILES / name).read_bytes())
    )
    assert "12 combatants" in imported
    card = await table.do(
        "/roster deploy name:Gang", "/initiative roll", "/attack attacker:Tex target:Bandit"
    )
    assert " damage" in card


@pytest.mark.parametrize("format_", ["csv", "xlsx", "json"])
async def test_export_then_import_changes_nothing(table, format_):
    async def export(options):
        (file,) = (await table.do(f"/roster export {options}")).card.attachments
        return file.filename, await file.read()

    await table.slash(
        "roster import", name="Copy", file=await export(f"name:Sample posse format:{format_}")
    )
    assert (await export("name:Copy format:json"))[1] == (
        await export("name:Sample posse format:json")
    )[1]
    assert not (
        await table.slash("roster import", name="T", file=await export(f"format:{format_}"))
    ).refused


async def test_a_bad_file_lists_its_cells_and_saves_nothing(table):
    refusal = await table.slash(
        "roster import", name="Bad", file=("a.csv", b"name,AR,HP\nTex,6,x\nDoc,99,3\n")
    )
    assert refusal.refused and "Row 2" in refusal and "Row 3" in refusal
    assert "1 MB" in await table.slash(
        "roster import", name="Big", file=("a.csv", b"x" * 1_100_000)
    )
    assert list(await table.suggest("roster deploy", "name")) == OURS
