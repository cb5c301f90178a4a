"""Fights played to their end by buttons and menus alone, and how one leads to the next.

The two seats' cast is cut down first, since the page slows as its channel grows.
"""

import re

from playwright.sync_api import expect

from tests.practice.browser import Player, serving
from tests.tapping import MISSIONS, MOVES, TAPS, best

PLAYER_TWOS = "Ripper|Hornface"
SHORTER = (
    "/combatant remove combatant:Ripper\n/damage target:Old Hornface amount:1\n/encounter show"
)
OFFERING = re.compile("Undo|Roll$")
NAME = re.compile(f"Tex|{PLAYER_TWOS}")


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


def test_on_a_phone_a_sample_is_handed_from_mission_to_mission(browser):
    """`test_last_card.py` plays the missions. Here a typed line stands for each one's play."""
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
