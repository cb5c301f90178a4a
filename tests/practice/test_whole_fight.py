"""Fights played to their end by buttons and menus alone, and how one leads to the next.

The two seats' cast is cut down first, since the page slows as its channel grows.
"""

import re

from playwright.sync_api import expect

from tests.practice.browser import Player, serving

# What the players would rather do, best first.
TAPS = (
    *("End the fight", "^Roll$", "^Strike", "nteract", "does the same"),
    *("[Aa]ttack|[Ss]hoot", "[Rr]eload", "moves", "^Move$", "^Run the AIs", "^Next|^End turn"),
)
MOVES = ("^Charge", "^Go to", "^Get within", "^Close in", "")
MISSIONS = ("Raptors at the Ford", "Smoke at Tallow Wells", "The Bonepick Payroll")
PLAYER_TWOS = "Ripper|Hornface"
SHORTER = (
    "/combatant remove combatant:Ripper\n/damage target:Old Hornface amount:1\n/encounter show"
)
OFFERING = re.compile("Undo|Roll$")
NAME = re.compile(f"Tex|{PLAYER_TWOS}")


def best(wishes, labels):
    return next(label for wish in wishes for label in labels if re.search(wish, label))


def next_tap(labels):
    """One who has attacked stays where it is."""
    return best(TAPS, [label for label in labels if label != "Move" or "Fix" not in labels])


def texts(found):
    return [text.strip() for text in found.all_inner_texts()]


def test_two_seats_play_a_whole_fight(sit_down):
    player = sit_down("--sample", "dinosaur-cowboys", "--seed", 3)
    page, seat = player.page, "Player 1"
    assert texts(player.messages.last.get_by_role("button"))[0] == "Move"
    player.paste(SHORTER)
    player.press("Move")
    player.press("Name a square")
    page.get_by_role("dialog").get_by_role("textbox").fill("G5")
    with player.acting():
        page.get_by_role("button", name="Submit").click()
    expect(player.card("Tex moves B6 → G5")).to_be_visible()

    offering = player.messages.filter(has=page.get_by_role("button", name=OFFERING))
    card, seats, told, label = offering.last, set(), "", None
    while label != "End the fight":
        assert player.taps < 100
        label, text = next_tap(texts(card.get_by_role("button"))), card.locator(".embed-card")
        told += (said := text.inner_text())
        whose = (
            "the GM"
            if label in ("End the fight", "Run the AIs")
            else NAME.search(f"{label} {said}")[0]
        )
        if seat != (owner := "Player 2" if whose in PLAYER_TWOS else "Player 1"):
            player.sit(seat := owner)
        seats.add(seat)
        player.press(label)
        if re.search("^Move$|moves", label):
            player.choose_best("Move", lambda labels: best(MOVES, labels))

    expect(player.card("The fight is over").first).to_be_visible()
    expect(player.card("Nothing was changed")).to_have_count(0)
    assert len(seats) == 2 and "typed" not in told
    assert "″ · " in told


async def test_a_newcomer_takes_a_sample_through_three_missions_by_buttons(table, no_workers):
    """Through the cogs, since the page would take minutes over so many cards."""
    no_workers.most = 0
    table.practice.wait_for_playtests(False)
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


def test_on_a_phone_a_sample_is_handed_from_mission_to_mission(browser):
    """The test above plays the missions. Here a typed line stands for each one's play."""
    with serving("--no-browser", "--seed", 1) as table:
        player = Player(browser, table.url, width=390, height=844)
        player.choose("Bring a posse", "Sample posse")
        expect(player.card(MISSIONS[0])).to_contain_text(re.compile("(Easy|Fair|Hard) for Posse"))
        for left, name in zip((7, 5), MISSIONS[1:], strict=True):
            player.press("Begin")
            player.paste("/damage target:Doc amount:2\n/encounter end")
            player.press("Next mission")
            expect(player.card(name)).to_contain_text(f"HP {left}/9")
        player.press("Begin")
        player.paste("/encounter end")
        player.press("Save Tex's posse")
        expect(player.card("Saved Tex's posse")).to_contain_text("4 damage taken")
        expect(player.card("Nothing was changed")).to_have_count(0)
        player.page.close()
