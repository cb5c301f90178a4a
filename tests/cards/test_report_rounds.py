"""Which round the report puts each action in, and what it marks."""

import re

import pytest

from bot.cards.report import report_of
from bot.practice.script import play_lines
from bot.store.records import Place
from tests.cards.test_report import ROOMY, Files
from tests.practice.browser import sample_text

SHOT = "/attack attacker:Vega target:Drone 1 weapon:Pistol dice:1 2 defence_dice:1"


async def files_of(table):
    story = await table.env.bot.responder.referee.story(Place(table.server.id, table.channel.id))
    return Files(report_of(story.view(), ROOMY))


def outline(files):
    """The page's headings, turns of the round and diagrams, in order."""
    found = re.findall(r"<(h3|h4|span)>(Set-up|Round \d+)", files.html)
    return [{"h3": "{}", "h4": "{} drawn", "span": "{} opens"}[tag].format(n) for tag, n in found]


@pytest.fixture
async def station(table):
    """The First Law sample, with Vega on its objective."""
    script = sample_text("first-law").replace("Vega at:C10", "Vega at:I7")
    async for played in play_lines(table.practice, script):
        assert not played.refused
    return table


async def test_first_law_draws_each_round_before_the_next_one_opens(station):
    await station.do("/combatant remove combatant:Brick", *["/initiative auto"] * 2)
    files = await files_of(station)
    assert outline(files) == [
        *("Set-up", "Set-up drawn"),
        *("Round 1", "Round 1 opens", "Round 1 drawn"),
        *("Round 2", "Round 2 opens", "Round 2 drawn"),
        *("Round 3", "Round 3 opens"),
    ]
    assert re.search(r"## Round 2\n\n- `\d+` Round 2 · PC phase", files.markdown)
    numbers = [entry["number"] for entry in files.data["log"]]
    assert numbers == list(range(1, len(numbers) + 1))
    ids = [attrs["id"] for _, attrs in files.page.tags if attrs.get("id", "").startswith("entry")]
    assert ids == [f"entry-{number}" for number in numbers]


async def test_a_run_of_the_ais_across_a_rounds_end_is_drawn_in_both(table):
    await table.lay_out(*["." * 30] * 8)
    beast = "armor:6 hp:9 move:4 weapons:Claws 2A 1D melee ai:True program:rush"
    await table.do(
        "/combatant add name:Tex armor:6 hp:10",
        f"/combatant add name:Fast {beast}",
        f"/combatant add name:Slow {beast}",
        "/map place combatant:Tex at:A1",
        "/map place combatant:Fast at:Z1",
        "/map place combatant:Slow at:Z8",
        "/initiative roll dice:8 9 7",
        "/initiative auto",
    )
    after_round_one = await table.at("Fast")
    await table.do("/initiative next", "/initiative auto")
    files = await files_of(table)
    _, first, second = (attrs["alt"] for tag, attrs in files.page.tags if tag == "img")
    assert first.startswith("Round 1") and f"Fast at {after_round_one}," in first
    assert second.startswith("Round 2") and f"Fast at {await table.at('Fast')}," in second
    assert "Fast" in files.markdown.partition("## Round 2")[2].partition("## Sheets")[0]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/act action:interact combatant:Vega dice:1", "Hack the relay at I7 1/2"),
        ("/damage target:Vega amount:1", "HP 5/6"),
    ],
)
async def test_a_round_with_no_move_or_attack_is_drawn(station, line, shown):
    await station.do(line)
    files = await files_of(station)
    assert outline(files)[-1] == "Round 1 drawn"
    assert shown in files.html.partition("<h4>Round 1")[2].partition("</figure>")[0]


async def test_a_pack_with_one_ai_in_it_is_on_the_trackers_side(duel):
    await duel.do(
        "/combatant add name:Hound count:2 armor:6 hp:4",
        "/combatant edit combatant:Hound 1 ai:True",
    )
    files = await files_of(duel)
    assert "The wild" not in await duel.tracker() + files.page.text + files.markdown
    await duel.do("/combatant edit combatant:Hound 2 ai:True")
    assert (await files_of(duel)).markdown.count("- Side: The wild") == 2


async def test_only_an_attack_that_was_rolled_again_is_marked(mission):
    shot = SHOT.partition(" dice:")[0]
    await mission.do(shot)
    plain = await files_of(mission)
    assert "again" not in plain.page.text + plain.markdown + plain.json
    await mission.do("/undo", shot)
    files = await files_of(mission)
    files.both_say("rolled again after an undo")
    assert files.data["log"][-1]["events"][0]["again"] is True


async def test_a_hidden_targets_defence_is_told_by_its_saves(mission):
    await mission.do("/combatant edit combatant:Drone 1 hidden:True", SHOT)
    files = await files_of(mission)
    files.both_say("Defence: 1 save · dice hidden")
    assert "``" not in files.markdown and 'aria-label=""' not in files.html
    result = files.data["log"][-1]["events"][0]["result"]
    assert (result["throws"][1]["dice"], result["saves"]) == ([], 1)
