"""What a fight's last card leads on to."""

import re

import pytest

from tests.tapping import MISSIONS, MOVES, TAPS, best

POSSE = "/mission start roster:Sample posse"
GUNMAN = "armor:6 hp:10 weapons:Revolver 3A 2D 2x1"


async def healths(table):
    return {c.name: str(c.health) for c in (await table.fight()).combatants.values()}


async def test_next_fight_keeps_wounds_and_play_again_does_not(duel):
    ended = await duel.do(
        "/damage target:Tex amount:3",
        "/condition add combatant:Tex name:Stunned",
        "/damage target:Bandit amount:50",
        "/encounter end",
    )
    assert {"Play again", "Next mission", "Report", "Next fight", "Undo"} <= {*ended.buttons}
    await duel.restart()
    card = await duel.press(ended, "Next fight", by=duel.two)
    assert await healths(duel) == {"Tex": "HP 7/10", "Bandit": "HP 1/20"}
    assert re.search("Not carried over.*Stunned", card.text) and "barely back up: Bandit" in card
    assert (await duel.get("Tex")).owner == duel.one.id and not (await duel.fight()).gms
    for label in ("Next fight", "Play again", "Next mission"):
        assert "earlier fight" in await duel.press(ended, label)
    assert "Tex" in await duel.press(ended, "Report")

    await duel.press(card, "Rest first", by=duel.two)
    assert await healths(duel) == {"Tex": "HP 7/10", "Bandit": "HP 20/20"}
    await duel.press(await duel.do("/encounter end"), "Play again")
    assert await healths(duel) == {"Tex": "HP 10/10", "Bandit": "HP 20/20"}


async def test_an_end_that_was_undone_leads_nowhere(duel):
    ended = await duel.do("/encounter end")
    await duel.press(ended, "Undo")
    for label in ("Next fight", "Play again", "Next mission"):
        assert "taken back" in await duel.press(ended, label)


async def test_next_mission_takes_the_down_along_and_gets_a_wiped_out_posse_up(table):
    await table.do(POSSE, "/combatant edit combatant:Doc player:@Player 2", "/initiative roll")
    ended = await table.do("/damage target:Annie amount:99", "/encounter end")
    assert (await table.press(ended, "Next mission", by=table.seat("Third"))).refused
    card = await table.press(ended, "Next mission")
    assert "Smoke at Tallow Wells" in card and "/playtest" in card
    assert (await table.get("Annie")).down and (await table.get("Doc")).owner == table.two.id

    await table.press(card, "Begin")
    await table.do("/damage target:Tex amount:99", "/damage target:Tex, Doc amount:99")
    card = await table.press(await table.do("/encounter end"), "Next mission", by=table.two)
    assert "The Bonepick Payroll" in card and "barely back up" in card
    assert [(await table.get(name)).health.left for name in ("Tex", "Annie", "Doc")] == [1, 1, 1]
    assert (await table.get("Tex")).deployed.roster == "Sample posse"
    card = await table.press(await table.do("/encounter end"), "Next mission")
    assert "Raptors at the Ford" in card


async def test_next_fight_in_a_mission_brings_beaten_ais_back_fresh(table):
    await table.do(POSSE, "/initiative roll", "/damage target:Doc amount:2")
    ended = await table.do("/damage target:Ripper, Spitter amount:9", "/encounter end")
    card = await table.press(ended, "Next fight")
    assert "HP 7/9" in card and (await healths(table))["Spitter"] == "HP 6/6"
    assert not (await table.fight()).mission.eased
    await table.do("/initiative roll", "/damage target:Spitter amount:9")
    await table.press(await table.do("/encounter end"), "Next fight")
    assert (await table.get("Spitter")).down and (await table.fight()).mission.eased
    await table.press(await table.do("/encounter end"), "Play again")
    await table.do("/initiative roll", "/damage target:Ripper, Spitter amount:9")
    assert "✓ Raptors" in await table.do("/mission list")


async def test_one_press_saves_the_roster_that_was_deployed(table):
    first = await table.do(POSSE, "/damage target:Doc amount:2", "/encounter end")
    assert (await table.press(first, "Save Tex's posse", by=table.two)).refused
    assert "2 damage taken" in await table.press(first, "Save Tex's posse")
    await table.do("/mission start roster:Tex's posse", "/damage target:Doc amount:3")
    saved = await table.press(await table.do("/encounter end"), "Save Tex's posse")
    assert "5 damage taken" in saved and saved.buttons == ["Undo"]
    assert "Replace it" in (await table.press(first, "Save Tex's posse")).buttons


async def test_a_newcomer_takes_a_sample_through_three_missions_by_buttons(table):
    """Through the cogs, since the page would take minutes over so many cards."""
    await table.do("/encounter rules pictures:False")
    card = await table.choose(await table.do("/mission start"), "Bring a posse", "Sample posse")
    taken = []
    for name in MISSIONS:
        assert name in card
        card = await played_out(table, await table.press(card, "Begin"))
        assert "Victory for" in card
        before = await health_of_the_posse(table)
        taken.append(sum(health.taken for health in before))
        card = await table.press(card, "Next mission")
        if not all(health.down for health in before):
            assert list(map(str, await health_of_the_posse(table))) == list(map(str, before))
    assert 0 < taken[0] <= taken[1]


async def played_out(table, card):
    for _ in range(300):
        if "Next mission" in card.buttons:
            return card
        acted = "Fix" in card.buttons or " interacts with " in card
        label = best(TAPS, [label for label in card.buttons if label != "Move" or not acted])
        offered, card = card, await table.press(card, label)
        if re.search("^Move$|moves", label):
            choice = best(MOVES, [option.label for option in card.menu("Move").options])
            if choice.startswith("Name"):  # it has nowhere to go
                card = await table.press(offered, best(TAPS[-2:], offered.buttons))
            else:
                card = await table.choose(card, "Move", choice)
        assert not card.refused, f"{label}\n{card}"
    raise AssertionError(card)


async def health_of_the_posse(table):
    return [c.health for c in (await table.fight()).combatants.values() if c.deployed]


@pytest.fixture
async def gang(table):
    """A roster of Ann and Bob, on a mission that has begun."""
    await table.do(
        *(f"/combatant add name:{name} {GUNMAN}" for name in ("Ann", "Bob")),
        *("/roster save name:Gang", "/encounter end", "/mission start roster:Gang"),
        "/initiative roll",
    )
    return table


async def test_wounds_are_saved_fight_after_fight_with_no_question(gang):
    for taken in (1, 2):
        ended = await gang.do("/damage target:Ann amount:1", "/encounter end")
        saved = await gang.press(ended, "Save Gang")
        assert "Saved Gang" in saved and f"{taken} damage taken" in saved
        await gang.press(ended, "Next mission")


async def test_save_asks_before_it_loses_an_edit_to_the_roster(gang):
    await gang.fill(await gang.do("/roster edit name:Gang"), "Ann AR6 HP14\nBob AR6 HP10")
    asked = await gang.press(await gang.do("/encounter end"), "Save Gang")
    assert "Replace it" in asked.buttons and re.search("Would go.*HP 14", asked.text, re.DOTALL)


@pytest.mark.parametrize("line", ["remove combatant:Bob", "edit combatant:Bob player:@Player 2"])
async def test_or_a_figure(gang, line):
    card = await gang.press(await gang.do(f"/combatant {line}", "/encounter end"), "Next mission")
    assert ("out of the last fight: Bob" in card) == ("remove" in line)
    asked = await gang.press(await gang.do("/encounter end"), "Save Gang")
    assert "Replace it" in asked.buttons and "Would go\n• Bob" in asked


async def test_one_who_holds_both_sides_saves_their_own_posse(gang):
    await gang.do("/encounter end", "/mission start name:Showdown roster:Gang")
    assert "2 combatants" in await gang.press(await gang.do("/encounter end"), "Save Gang")


async def test_a_returning_player_gets_the_briefings_buttons(gang):
    await gang.press(await gang.do("/damage target:Ann amount:3", "/encounter end"), "Next mission")
    shown = await gang.do("/encounter show")
    assert {"Begin", "Rest first"} <= {*shown.buttons} and shown.menu("Bring a posse")


async def test_play_again_names_those_whose_lasting_conditions_it_drops(gang):
    ended = await gang.do("/condition add combatant:Ann name:Limp lasting:True", "/encounter end")
    assert "lasting conditions from that fight: Ann." in await gang.press(ended, "Play again")
