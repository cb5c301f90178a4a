import json
import re
import subprocess
import sys
from collections.abc import AsyncIterator
from dataclasses import replace
from html.parser import HTMLParser
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import pytest
from markdown_it import MarkdownIt

from bot.cards.replies.archive import summary_card
from bot.cards.report import Report, Tally, report_of
from bot.errors import UserError
from bot.fight.history import Correction
from bot.fight.queries.view import View
from bot.fight.requests.act import Act
from bot.fight.requests.attack import Attack
from bot.fight.requests.combatants import Add
from bot.fight.requests.conditions import AddCondition
from bot.fight.requests.editing import Edit, Remove
from bot.fight.requests.encounter import End, NameGM, SetRules, Start
from bot.fight.requests.health import Adjust
from bot.fight.requests.initiative import NextTurn, RollInitiative
from bot.fight.requests.objectives import AddObjective
from bot.fight.requests.reload import Reload
from bot.fight.steps.change import Caller, Request
from bot.notation.draft import Draft
from bot.play.referee import Referee
from bot.play.results import ButtonOrigin
from bot.rules.dice import RandomDice
from bot.store.database import Database
from bot.store.records import Call, Place

HERE = Place(1, 2)
GM, PLAYER = 811111111111111111, 822222222222222222
ROOMY = 10_000_000
# The author's ranged example: 3 hits, one critical, 5 damage, where 101/24 is expected.
EXAMPLE = Attack(attacker="Tex", target="Ripper", range="short", cover=True, dice="8 6 12 3")


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags: list[tuple[str, dict[str, str | None]]] = []
        self.text = ""
        self.feed(re.sub("<style>.*</style>", "", html, flags=re.DOTALL))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data: str) -> None:
        self.text += data


class Files:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.html, self.markdown, self.json = (content.decode() for _, content in report.files)
        self.data = json.loads(self.json)
        self.tallies = {tally.name: tally for tally in report.tallies}
        self.marks = [entry["marks"] for entry in self.data["log"]]
        self.page = Page(self.html)
        self.rendered = Page(MarkdownIt().enable(["table", "strikethrough"]).render(self.markdown))

    @property
    def lines(self) -> dict[str, str]:
        """The chart's paths, by name."""
        return {name: path for path, name in re.findall('d="(.*)"><title>(.*)</title>', self.html)}

    def both_say(self, *texts: str) -> None:
        for text in texts:
            assert text in self.page.text
            assert text in self.rendered.text


class Table:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._ids = count(1)

    def _call(self) -> Call:
        return Call(HERE, Caller(GM), next(self._ids), 1_700_000_000)

    async def play(self, *actions: Request) -> None:
        for action in actions:
            await self._referee.play(self._call(), action)

    async def add(self, name: str, **stats: Any) -> None:
        await self.play(Add(draft=Draft.of(name=name, **stats)))

    async def undo(self) -> None:
        await self._referee.rewind(self._call(), redo=False)

    async def redo(self) -> None:
        await self._referee.rewind(self._call(), redo=True)

    async def fix(self, correction: Correction) -> None:
        view = await self.view()
        await self._referee.fix(
            self._call(), ButtonOrigin(view.fight_id, view.revision), correction
        )

    async def view(self) -> View:
        return (await self._referee.story(HERE)).view()

    async def files(self) -> Files:
        return Files(report_of(await self.view(), ROOMY))


@pytest.fixture
async def table(tmp_path: Path) -> AsyncIterator[Table]:
    database = Database(tmp_path / "fights.db")
    await database.open()
    yield Table(Referee(database, RandomDice(1)))
    await database.close()


@pytest.fixture
async def duel(table: Table) -> Table:
    await table.play(Start(name="Dry Gulch"))
    await table.add("Tex", armor=6, hp=10, weapons="Revolver 3A 2D 2x1")
    await table.add("Ripper", armor=6, hp=10, weapons="Claws 2A 1D melee")
    return table


async def test_a_fight_is_told_with_its_dice_and_arithmetic(duel: Table) -> None:
    await duel.play(RollInitiative(dice="9 2"), EXAMPLE, NextTurn(), NextTurn(), EXAMPLE, End())
    files = await duel.files()
    report = files.report
    assert (report.title, report.rounds) == ("Battle report: Dry Gulch", 2)
    assert report.outcome == "One side is left standing: Tex."
    assert [name for name, _ in report.files] == [
        f"battle-report.{ending}" for ending in ("html", "md", "json")
    ]
    files.both_say(report.outcome, "Carlo Guglielmin", "Set-up", "Round 1", "Round 2", "Surprise")
    files.both_say("3 hits · 5 damage", "4 dice: Attacks 3, +1 short · needs 7+ (AR 6, +1 cover)")
    files.both_say("3 hits (1 critical) + 2 Damage", "HP 5/10", "HP 0/10 · DOWN", "+1.6")
    assert "`[8] 6 [12!] 3`" in files.markdown
    assert 'aria-label="8 hit, 6 miss, 12 critical, 3 miss"' in files.html
    assert files.data["version"] == 1
    logged = [[event.kind for event in entry.events] for entry in (await duel.view()).log]
    assert [[event["kind"] for event in entry["events"]] for entry in files.data["log"]] == logged
    assert files.lines == {"Tex": "M0.0 -1.2H100", "Ripper": "M0.0 1.2H25.0V101.2H75.0V200.0"}


async def test_tallies(duel: Table) -> None:
    await duel.play(
        EXAMPLE,
        replace(EXAMPLE, dice="1 1 2 3"),
        Reload(combatant="Tex"),
        Adjust(target="Tex", amount=4, heal=False),
        Adjust(target="Tex", amount=3, heal=True),
        replace(EXAMPLE, dice="12 12 7 2"),
    )
    files = await duel.files()
    tex, ripper = files.report.tallies
    assert tex.luck == pytest.approx(12 - 3 * 101 / 24)
    assert tex == Tally("Tex", 3, 12, 4, 3, 1, tex.luck, False)
    assert ripper == Tally("Ripper", 0, 0, 12, 0, 0, None, True)
    assert files.data["tallies"][0]["dealt"] == 12
    assert "| Tex | 3 | 12 | 4 | 3 | 1 | −0.6 |" in files.markdown
    assert "`1* 1* 2 3`" in files.markdown
    files.both_say("RELOAD", "Tex reloads Revolver")


async def test_an_undone_attack_is_shown_and_not_counted(duel: Table) -> None:
    before = await duel.files()
    await duel.play(EXAMPLE)
    await duel.undo()
    files = await duel.files()
    assert files.marks[-2:] == [["undone", "table dice"], []]
    assert (files.tallies, files.lines) == (before.tallies, before.lines)
    files.both_say("undone", "3 hits · 5 damage")
    await duel.redo()
    files = await duel.files()
    assert files.marks[-3:] == [["table dice"], [], []]
    assert files.tallies["Tex"].dealt == 5


async def test_fixes_chain_and_come_undone_one_at_a_time(duel: Table) -> None:
    async def state() -> tuple[list[str], int]:
        files = await duel.files()
        assert files.tallies["Tex"].attacks == 1
        return [marks[0] for marks in files.marks[3:6]], files.tallies["Ripper"].taken

    await duel.play(EXAMPLE)
    await duel.fix(Correction(target=0, range="short", cover=False, charge=False))
    await duel.fix(Correction(target=0, range="long", cover=False, charge=False))
    assert await state() == (["fixed", "fixed", "table dice"], 4)
    (await duel.files()).both_say("fixed")
    await duel.undo()
    assert await state() == (["fixed", "table dice", "undone"], 6)
    await duel.undo()
    assert await state() == (["table dice", "undone", "undone"], 5)
    await duel.redo()
    assert await state() == (["fixed", "table dice", "undone"], 6)


async def test_forced_and_table_dice_are_marked_only_where_used(duel: Table) -> None:
    await duel.play(RollInitiative(), replace(EXAMPLE, dice=None))
    assert not any((await duel.files()).marks)
    await duel.play(replace(EXAMPLE, force=True))
    files = await duel.files()
    assert files.marks[-1] == ["forced", "table dice"]
    files.both_say("forced", "table dice", "already used this round's Action Phase")


async def test_a_round_that_was_taken_back_gets_no_second_heading(duel: Table) -> None:
    await duel.play(RollInitiative(dice="9 2"), NextTurn(), NextTurn())
    await duel.undo()
    await duel.play(NextTurn())
    headings = re.findall("^## (.*)", (await duel.files()).markdown, re.MULTILINE)
    assert headings == ["Tallies", "Set-up", "Round 1", "Round 2", "Sheets"]


async def test_the_cast_keeps_those_who_left_and_drops_those_undone(duel: Table) -> None:
    await duel.add("Mistake")
    await duel.undo()
    await duel.play(EXAMPLE, EXAMPLE, Remove(combatant="Ripper"))
    await duel.add("Ripper", hp=3)
    await duel.play(Edit(combatant="Tex", draft=Draft(name="Big Tex")))
    files = await duel.files()
    assert [(t.name, t.dealt, t.taken, t.down) for t in files.report.tallies] == [
        ("Big Tex", 10, 0, False),
        ("Ripper", 0, 10, True),
        ("Ripper", 0, 0, False),
    ]
    assert [c["left"] for c in files.data["combatants"]] == [False, True, False]


async def test_a_stat_line_is_in_no_tally_and_on_no_chart(duel: Table) -> None:
    await duel.play(replace(EXAMPLE, target="AR 6 HP 9"))
    files = await duel.files()
    assert [(t.dealt, t.taken) for t in files.report.tallies] == [(5, 0), (0, 0)]
    assert list(files.lines) == ["Tex", "Ripper"]


async def test_a_track_counts_as_health_and_names_its_losses(duel: Table) -> None:
    await duel.play(Edit(combatant="Ripper", draft=Draft(track="10 frail")), EXAMPLE)
    files = await duel.files()
    assert "Ripper: HP 10/10 · Track 5/10 · Melee −1\n" in files.markdown
    assert re.findall("V([0-9.]+)", files.lines["Ripper"]) == ["1.2", "51.2"]


async def test_first_law_is_told_in_its_own_words(table: Table) -> None:
    await table.add("Vega", hp=6, weapons="Pistol 2A")
    await table.add("Drone", hp=2, ai=True)
    await table.play(
        AddObjective(name="Terminal", below=4),
        SetRules(changes={"count_actions": False}),
        RollInitiative(),
        Act(action="interact", combatant="Vega", dice="3"),
        Attack(attacker="Vega", target="Drone", dice="1 3", defence_dice="2"),
    )
    files = await table.files()
    assert files.tallies["Vega"].luck == pytest.approx(1 - 3 / 4)
    files.both_say("Doctor Loxley", "Wounds dealt", "2 hits · 1 save · 1 wound", "So far")
    files.both_say("Objective: Terminal 1/1 done", "needs below 4", "count_actions off")
    assert "Defence: `(2)`" in files.markdown
    assert not re.search("critical|reload|damage", files.page.text, re.IGNORECASE)


@pytest.mark.parametrize("leaves", [False, True])
async def test_a_hidden_enemy_gives_no_number_away(duel: Table, leaves: bool) -> None:
    await duel.add("Boss", armor=11, hp=7351, move=947, weapons="Maw 2A 3D melee")
    await duel.play(
        replace(EXAMPLE, target="Boss"),
        Edit(combatant="Boss", draft=Draft(hidden=True)),
        Attack(attacker="Boss", target="Tex", dice="12 2"),
        *([Remove(combatant="Boss")] if leaves else []),
    )
    files = await duel.files()
    assert files.tallies["Boss"] == Tally("Boss", 1, 5, 4, 0, 0, None, False)
    assert files.tallies["Tex"].luck is None
    assert list(files.lines) == ["Tex", "Ripper"]
    files.both_say("Hurt", "Stats hidden")
    for text in (files.html, files.markdown, files.json):
        assert not re.search(r"\b(7351|7347|947|AR 11|needs 12|2A 3D|Attacks 2)\b", text)


async def test_a_hidden_sheet_shows_no_default_stats_or_program(table: Table) -> None:
    await table.add("Warden", hp=9, program="guard the vault", hidden=True)
    files = await table.files()
    assert not re.search("vault|Ballistic", files.html + files.markdown + files.json)


SECRETS = r"\b(7351|7347|7343|947|AR 11|needs 12|7A 3D|Attacks 7)\b|\"armor\":11|\"attacks\":7"
BOSS = {"armor": 11, "hp": 7351, "move": 947, "weapons": "Maw 7A 3D melee"}


def secrets_in(files: Files) -> list[str]:
    return re.findall(SECRETS, files.page.text + files.markdown + files.json)


async def test_an_undone_add_prints_no_stats_unless_it_is_redone(duel: Table) -> None:
    await duel.add("Boss", **BOSS)
    await duel.undo()
    files = await duel.files()
    assert not secrets_in(files)
    files.both_say("Boss joins the fight", "Revolver 3A 2D 2x1")
    await duel.redo()
    (await duel.files()).both_say("HP 7351/7351")


@pytest.mark.parametrize(
    ("mistake", "name"),
    [
        (Add(draft=Draft.of(name="Oops", **BOSS)), "Oops"),
        (Edit(combatant="Ripper", draft=Draft.of(**BOSS)), "Ripper"),
    ],
)
async def test_nothing_played_on_an_undone_sheet_gives_it_away(
    duel: Table, mistake: Request, name: str
) -> None:
    shot = replace(EXAMPLE, target=name)
    await duel.play(mistake, shot, shot, Attack(attacker=name, target="Tex"))
    assert secrets_in(await duel.files())
    for step in (duel.undo, duel.undo, duel.redo, duel.undo, duel.undo, duel.undo):
        await step()
    await duel.add("Boss", hidden=True, **BOSS)
    await duel.play(EXAMPLE)
    files = await duel.files()
    assert not secrets_in(files)
    files.both_say("needs 7+ (AR 6, +1 cover)", "HP 5/10")


async def test_stats_typed_with_an_undone_attack_go_once_someone_is_hidden(duel: Table) -> None:
    await duel.play(Attack(attacker="Ripper", target="Tex", weapon="Maw 7A 3D melee"))
    await duel.undo()
    (await duel.files()).both_say("Attacks 7")
    await duel.add("Boss", hidden=True, **BOSS)
    assert not secrets_in(await duel.files())


async def test_one_that_was_removed_and_added_again_hidden_prints_no_stats(duel: Table) -> None:
    await duel.add("Boss", count=2, **BOSS)
    await duel.play(Remove(combatant="Boss"))
    await duel.add("Boss", hidden=True, **BOSS)
    await duel.play(replace(EXAMPLE, target="Boss"))
    files = await duel.files()
    assert not secrets_in(files)
    assert files.data["log"][-1]["events"][0]["harm"]["after"]["veil"] == "Hurt"


async def test_criticals_that_stay_hidden_after_a_reveal_are_noted(duel: Table) -> None:
    await duel.play(EXAMPLE)
    assert not (await duel.files()).report.caveat
    await duel.add("Boss", hidden=True, **BOSS)
    await duel.play(
        replace(EXAMPLE, target="Boss"), Edit(combatant="Boss", draft=Draft(hidden=False))
    )
    files = await duel.files()
    note = "Luck and any criticals leave out attacks by or on a combatant that was hidden."
    files.both_say(note)
    assert "| Tex | 2 | 9 | 0 | 1+ |" in files.markdown
    assert note in summary_card(files.report, attach=True).footer


@pytest.mark.parametrize("rounds", [1, 3])
async def test_rounds_before_a_start_over_count(duel: Table, rounds: int) -> None:
    await duel.play(RollInitiative(), *[NextTurn()] * 2 * (rounds - 1))
    await duel.play(RollInitiative(start_over=True))
    files = await duel.files()
    assert files.report.rounds == files.data["rounds"] == rounds + 1
    files.both_say(f"{rounds + 1} rounds", "Round 1, started over")
    await duel.undo()
    assert (await duel.files()).report.rounds == rounds


async def test_a_second_fight_numbers_its_entries_from_one(duel: Table) -> None:
    await duel.play(End(), Start(rematch=True), EXAMPLE)
    await duel.fix(Correction(target=0, range="short", cover=False, charge=False))
    await duel.undo()
    files = await duel.files()
    log = files.data["log"]
    assert [entry["number"] for entry in log] == [1, 2, 3, 4]
    assert [entry["events"][0]["change"] for entry in log[2:]] == [2, 3]
    assert files.marks[2][0] == "undone"
    assert "- `1` Dry Gulch begins" in files.markdown
    files.both_say("entry 2", "entry 3")


async def test_a_dot_in_a_name_breaks_no_line(duel: Table) -> None:
    await duel.add("Kid", weapons="Salt · Pepper 1A 1D melee")
    assert '<span class="clause">Salt · Pepper 1A 1D melee</span>' in (await duel.files()).html


async def test_no_user_id_is_in_any_file(duel: Table) -> None:
    await duel.play(Add(draft=Draft(name="Annie"), player=PLAYER), NameGM(user=PLAYER), EXAMPLE)
    await duel.undo()
    await duel.play(Remove(combatant="Annie"), End())
    for _, content in (await duel.files()).report.files:
        assert not re.search(f"{GM}|{PLAYER}".encode(), content)


@pytest.mark.parametrize(
    "name",
    [
        *("@everyone", "**x", "a\\", "[x](http://a.b)", "<@1>", "=1+1", "<b>", "a|b", "`x`"),
        *("1. x", "- x", "# x #", "> x", "&amp;", "~~x~~", "_x_", '"><img src=x>', "{{ 7*7 }}"),
    ],
)
async def test_users_text_stays_text(table: Table, name: str) -> None:
    async def fight(name: str) -> Files:
        await table.play(Start(name=name))
        await table.add(name, armor=6, hp=20, side=name, mount=name)
        await table.add("Tex", weapons="Revolver 3A 2D 2x1")
        await table.play(
            RollInitiative(dice="9 2"),
            AddCondition(combatant=name, name=name),
            replace(EXAMPLE, target=name),
            End(),
        )
        return await table.files()

    def shape(page: Page) -> tuple[list[str], str]:
        return [tag for tag, _ in page.tags], re.sub("[0-9]+", "", page.text)

    plain, odd = await fight("Zed"), await fight(name)
    for expected, found in ((plain.page, odd.page), (plain.rendered, odd.rendered)):
        expected.text = expected.text.replace("Zed", name)
        assert shape(found) == shape(expected)
    assert odd.data["tallies"][0]["name"] == name
    assert not re.search(r"(?<!\\)@|http://", odd.markdown)


async def test_the_page_needs_nothing_else(duel: Table) -> None:
    await duel.play(EXAMPLE)
    await duel.undo()
    files = await duel.files()
    assert not re.search(r"<script|<link|<img|src=|url\(|@import|https?:", files.html)
    ids = {f"#{attrs['id']}" for _, attrs in files.page.tags if "id" in attrs}
    assert {attrs["href"] for _, attrs in files.page.tags if "href" in attrs} <= ids


async def test_a_hundred_combatants_each_get_a_line_unlike_its_neighbours(table: Table) -> None:
    await table.add("W" * 60, count=100, hp=5)
    files = await table.files()
    assert len(files.lines) == len(files.tallies) == 100
    for plot in re.findall('<svg class="plot".*?<figcaption>', files.html, re.DOTALL):
        styles = re.findall('class="trace (s[0-9]+)"', plot)
        assert len(set(styles)) == len(styles)
        assert all(f".{style} {{" in files.html for style in styles)


async def test_a_fight_that_nobody_joined(table: Table) -> None:
    await table.play(Start())
    report = (await table.files()).report
    assert (report.outcome, report.tallies) == ("Nobody has joined the fight.", ())


async def test_too_much_is_zipped_and_then_refused(duel: Table) -> None:
    view = await duel.view()
    files = report_of(view, ROOMY).files
    size = sum(len(content) for _, content in files)
    assert report_of(view, size).files == files
    [(name, packed)] = report_of(view, size - 1).files
    assert name == "battle-report.zip"
    with ZipFile(BytesIO(packed)) as archive:
        assert tuple((name, archive.read(name)) for name in archive.namelist()) == files
    assert report_of(view, len(packed)).files == ((name, packed),)
    assert "unpack it" in summary_card(report_of(view, len(packed)), attach=True).lines[1]
    with pytest.raises(UserError, match="too large"):
        report_of(view, len(packed) - 1)


def test_jinja_is_not_imported_until_a_report_is_written() -> None:
    check = "import sys, bot.cards.report; sys.exit('jinja2' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=Path(__file__).parents[2])
