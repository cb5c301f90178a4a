"""The page, in a real browser, against the real process. A launch is slow, so a test does much."""

import re

import pytest
from playwright.sync_api import expect

from tests.practice.browser import PATIENCE, ROOT, Player, sample_text


def test_a_phone_opens_on_the_hint_and_buttons_and_follows_the_cards(sit_down):
    player = sit_down(width=390, height=700)
    welcome = player.card("The practice table")
    expect(welcome.get_by_role("button", name="Move")).to_be_in_viewport()
    hints = welcome.locator("code").all_inner_texts()[1:]
    assert hints[0] == "/move to:G5"
    expect(welcome.get_by_text(hints[0])).to_be_in_viewport()

    player.paste(hints[0])
    card = player.card("Tex moves B6 → G5")
    expect(card.get_by_role("button", name="Undo")).to_be_in_viewport()
    assert card.locator("img.embed-image").evaluate("image => image.naturalWidth") > 600
    player.paste(hints[1])
    expect(player.messages.last).to_contain_text("5″ · short")
    player.paste("/roll dice:1d1+41\n/roll dice:1d1+76")
    expect(player.card("77").get_by_role("button", name="Roll again")).to_be_in_viewport()


def test_an_attack_typed_with_the_picker_gets_its_card_and_edits_the_tracker(sit_down):
    player = sit_down()
    player.start_command("attack")
    player.suggestion("Old Hornface")
    player.add_option("range")
    player.suggestion("short")
    player.add_option("dice")
    player.page.locator("input[data-option=dice]").fill("8 6 12 3")
    player.send_command()

    card = player.card("Tex fires 200MW Laser Revolver at Old Hornface")
    expect(card).to_contain_text("3 hits · 5 damage")
    assert card.locator("img.embed-image").evaluate("image => image.naturalWidth") > 100
    expect(player.tracker).to_contain_text("Track 5/12")


def test_enter_sends_a_command_whose_options_are_left_out_or_chosen(sit_down):
    player = sit_down()
    player.start_command("encounter report")
    player.page.keyboard.press("Enter")
    expect(player.card("Luck")).to_be_visible()
    player.idle()
    player.start_command("help")
    player.add_option("topic")
    player.page.keyboard.type("miss")
    expect(player.page.locator(".command-suggestion")).to_have_count(1)
    for _ in range(2):
        player.idle()
        player.page.keyboard.press("Enter")
    expect(player.card("program:rush")).to_be_visible()


def test_a_pasted_line_is_played_a_slip_is_refused_in_private_and_the_clock_runs(sit_down):
    manual = (ROOT / "docs" / "practice.md").read_text(encoding="utf-8")
    player = sit_down("--sample", "none")
    opened = player.messages.last.locator("time").get_attribute("datetime")
    player.page.wait_for_timeout(2_500)
    player.paste(re.search(r"^/attack target:AR .*", manual, re.MULTILINE)[0])
    expect(player.messages.last).to_contain_text("3 hits · 5 damage")
    assert player.messages.last.locator("time").get_attribute("datetime") > opened

    player.paste("/attack target:AR 6 rnage:short")
    expect(player.messages.last).to_contain_text("Did you mean range?")
    player.paste("/roll dice:d6\n" + "#" * 1_986)
    expect(player.messages.last).to_contain_text("this paste was cut short")
    player.paste("Howdy, partner")
    expect(player.messages.last).to_contain_text("Howdy, partner")

    player.sit("Player 2")
    expect(player.messages).to_have_count(3)
    expect(player.card("rnage")).to_have_count(0)


def test_several_pasted_lines_take_their_seats(sit_down):
    player = sit_down()
    player.paste(
        "# Round 1\n"
        "/attack target:Ripper 2 dice:2 3 4\n"
        "2> /move to:Tex\n"
        "2> /attack attacker:Tex target:Ripper 1"
    )
    expect(player.card("Tex fires")).to_contain_text("0 hits · 0 damage")
    expect(player.card("Ripper 1 moves J6")).to_contain_text("Player 2 used")
    expect(player.messages.last).to_contain_text("View as Player 2")


def test_a_menu_shows_the_range_that_was_ticked_last(sit_down):
    player = sit_down()
    player.paste("/map remove")
    player.press("Tex attacks")
    for tick in ("Short range", "Long range", "Target in cover"):
        player.choose("Modifiers", tick)
    menu = player.messages.get_by_role("combobox", name="Modifiers")
    expect(menu).to_contain_text("Long range")
    expect(menu).not_to_contain_text("Short range")
    expect(player.messages.last).to_contain_text("2 dice: Attacks 3, −1 long · needs 7+")


def test_the_paste_box_a_roster_upload_a_download_and_the_pages_own_end(sit_down):
    player = sit_down("--sample", "none")
    player.start_command("combatant paste")
    player.send_command()
    player.page.get_by_label("Your posse").fill("Kit AR6 HP9; Derringer 2A 1D 1x1")
    with player.acting():
        player.page.get_by_role("button", name="Submit").click()
    expect(player.card("Kit joins")).to_contain_text("HP 9/9")

    player.start_command("roster import")
    player.page.locator(".command-file-input").set_input_files(ROOT / "examples" / "posse.csv")
    player.page.locator("input[data-option=name]").fill("Posse")
    player.send_command()
    player.paste("/roster deploy name:Posse")
    expect(player.messages.last).to_contain_text("Ranch Hand 2")

    player.paste("/roster export name:Posse format:csv")
    with player.page.expect_download() as download:
        player.messages.last.get_by_label(re.compile("^Download")).click()
    assert "Scorchlance 1A 3D melee" in download.value.path().read_text(encoding="utf-8-sig")

    player.page.locator("#close").dispatch_event("click")
    assert player.process.wait(PATIENCE) == 0


def test_each_seat_has_a_tab_that_sees_a_press_and_keeps_its_seat_when_reloaded(sit_down, browser):
    one = sit_down()
    two = Player(browser, one.process.url)
    two.sit("Player 2")
    one.press("Attack")
    one.choose("Target", "Old Hornface")
    one.press("Roll")
    assert one.taps == 4
    expect(two.messages.last).to_contain_text("Tex fires 200MW Laser Revolver at Old Hornface")

    for player, seat in ((one, "Player 1"), (two, "Player 2")):
        player.page.reload()
        player.idle()
        player.paste("/roll dice:d6")
        expect(player.messages.last).to_contain_text(f"{seat} used")


def test_a_reports_summary_stays_in_view_on_a_desktop_and_a_phone(sit_down, browser):
    desktop = sit_down()
    for player in (desktop, Player(browser, desktop.process.url, width=390, height=844)):
        player.paste("/encounter report")
        card = player.card("Battle report")
        expect(card.get_by_label(re.compile("^Download")).last).to_be_in_viewport()
        expect(card.locator(".embed-title")).to_be_in_viewport()
        card.get_by_label("Toggle preview of battle-report.html").click()
        expect(card.get_by_text("This is a web page")).to_be_visible()


def test_a_kept_table_opens_on_its_fight_and_keeps_what_is_played(sit_down, play, tmp_path):
    kept = ("--database", tmp_path / "kept.db")
    play(sample_text("dinosaur-cowboys") + "/damage target:Old Hornface amount:3", *kept)
    player = sit_down(*kept)
    expect(player.tracker).to_contain_text("Track 3/12")
    player.paste("/damage target:Old Hornface amount:1")
    expect(player.tracker).to_contain_text("Track 4/12")
    player.process.terminate()
    player.process.wait()
    assert "Track 4/12" in play("/initiative show", *kept).stdout


SIDES = (
    "/combatant add name:Tex armor:6 hp:10 weapons:Revolver 3A 2D 2x1\n"
    "/combatant add name:Ripper armor:6 hp:50 weapons:Claws 2A 1D melee\n"
)
EMPTY_GUN = (
    "/initiative roll dice:9 2\n/attack target:Ripper dice:1 1 2\n" + "/initiative next\n" * 2
)


@pytest.mark.parametrize(
    ("script", "button", "answer"),
    [
        (SIDES + EMPTY_GUN, "Reload", "Tex reloads Revolver"),
        (SIDES, "Roll initiative", "Round 1"),
        (SIDES + "/encounter end", None, "/encounter show"),
        ("/roll dice:d6", None, "/mission start"),
    ],
    ids=["an empty gun", "before initiative", "an ended fight", "no fight"],
)
def test_a_kept_table_opens_on_what_can_be_done(sit_down, play, tmp_path, script, button, answer):
    play(script, "--database", tmp_path / "kept.db").check_returncode()
    player = sit_down("--database", tmp_path / "kept.db")
    welcome = player.messages.last
    expect(welcome).to_contain_text("The practice table")
    expect(player.card("Only you can see this")).to_have_count(0)
    if button:
        with player.acting():
            welcome.get_by_role("button", name=button).click()
    expect(player.card(answer)).to_be_visible()
