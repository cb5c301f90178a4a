"""The page's boxes, clock, second tab and pictures, in a real browser."""

from playwright.sync_api import expect

from tests.practice.browser import Player


def test_a_line_sent_whole_opens_its_box_or_presses_its_button(sit_down):
    player = sit_down()
    page, box = player.page, player.page.get_by_role("dialog").get_by_role("textbox")

    def fill(text):
        player.idle()
        box.fill(text)
        with player.acting():
            page.get_by_role("button", name="Submit").click()

    player.paste("/roster save name:G")
    player.box.press_sequentially("/roster edit name:G")
    player.box.press("Enter")
    expect(box).to_be_visible()
    assert box.input_value().startswith("Tex")
    fill("Kit AR6 HP9; Derringer 2A 1D 1x1")
    expect(player.messages.last).to_contain_text("Kit")
    player.paste("/map paste")
    expect(box).to_be_visible()
    fill("\n".join(["." * 9] * 8))
    expect(player.card("9×8")).to_be_visible()
    expect(player.card("Fill in the box")).to_have_count(0)

    player.paste("2> /combatant paste")
    expect(player.messages.last).to_contain_text("Put the box's text on the next lines")
    player.paste("press End turn")
    expect(player.messages.last).to_contain_text("Ripper")


def test_both_tabs_see_a_pick_a_wait_and_a_reminder_that_falls_due_after_it(sit_down, browser):
    one = sit_down()
    two = Player(browser, one.process.url)
    two.sit("Player 2")
    one.paste("wait 3 hours")
    expect(two.messages.last).to_contain_text("The clock moved on")
    one.paste("/turns")
    expect(one.messages.last).to_contain_text("#table Trouble at Fern Gulch")
    expect(one.messages.last).to_contain_text("3 hours ago")

    one.paste("/attack target:Old Hornface dice:2 3 4")
    one.press("Move")
    one.choose_best("Move", lambda labels: labels[0])
    expect(two.card("Tex moves B6")).to_contain_text("@Player 2")

    one.paste("/encounter rules remind:1\n/initiative next\nwait 59 minutes\nwait 55 seconds")
    for player in (one, two):
        expect(player.messages.last).to_contain_text("A reminder")


def test_a_map_opens_zoomed_on_a_phone_and_a_tap_shows_it_whole(sit_down):
    player = sit_down(width=390, height=844, touch=True)
    page = player.page
    player.paste("/map show")
    card = player.messages.last.locator("img.embed-image")
    card.tap(position={"x": card.bounding_box()["width"] - 5, "y": 90})
    picture = page.locator(".media-lightbox-image")
    opened = picture.bounding_box()
    assert opened["width"] >= 2 * 390
    assert 380 < opened["x"] + opened["width"] <= 390

    page.mouse.move(100, 450)
    page.mouse.down()
    page.mouse.move(300, 450)
    page.mouse.up()
    assert picture.bounding_box() == opened | {"x": opened["x"] + 200}
    page.touchscreen.tap(200, 450)
    expect(picture).to_have_css("width", "390px")
