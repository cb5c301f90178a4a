"""Fights played to their end in the browser, by buttons and menus alone.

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


def test_the_table_opens_on_the_easy_mission_and_buttons_play_it_to_its_end(browser):
    with serving("--no-browser", "--seed", 1) as table:
        player = Player(browser, table.url)
        expect(player.card("Raptors at the Ford")).to_be_attached()
        player.press(label := "Begin")
        card = player.messages.filter(has=player.page.get_by_role("button", name=OFFERING)).last
        while label != "End the fight":
            assert player.taps < 150
            player.press(label := next_tap(texts(card.get_by_role("button"))))
            if re.search("^Move$|moves", label):
                player.choose_best("Move", lambda labels: best(MOVES, labels))
        expect(player.card("The fight is over").first).to_contain_text("Victory for")
        expect(player.card("Nothing was changed")).to_have_count(0)
        player.page.close()
