"""What a player can do to a rival. Player one is the rival, and mostly the GM."""

import random
import re
from dataclasses import replace

import pytest

from bot.fight.queries.view import view_of
from bot.fight.state import stats_of
from tests.cogs.test_hidden import everything_in


@pytest.fixture
async def gulch(table):
    await table.do(
        "/encounter start",
        "/combatant add name:Ripper count:2 armor:6 hp:5 weapons:Claws 2A 1D melee",
    )
    await table.do("/combatant add name:Tex armor:6 hp:9 weapons:Colt 2A 1D 2x1", by=table.two)
    await table.do("/initiative roll dice:9 3")
    return table


async def test_stats_on_the_way_leave_a_rivals_sheet_alone(mission):
    before = stats_of(await mission.get("Vega"))
    card = await mission.do("/attack attacker:Brick target:Vega BAL 1 T 1 DEF 0", by=mission.two)
    assert "Ignored: ballistic 1, toughness 1 and defence 0" in card
    assert stats_of(await mission.get("Vega")) == before


async def test_stats_on_the_way_give_a_rival_only_what_the_attack_needs(gulch):
    await gulch.do("/combatant add name:Post")
    assert "Ignored: hp 1" in await gulch.do("/attack target:Post AR 6 HP 1", by=gulch.two)
    assert ((post := await gulch.get("Post")).stats["armor"], post.hp) == (6, None)


@pytest.mark.parametrize(
    "line", ["/combatant edit combatant:Tex group:ripper", "/combatant add name:Spy group:Ripper"]
)
async def test_nobody_joins_a_rivals_group(gulch, line):
    assert "add to its group" in await gulch.refuse(line, by=gulch.two)


@pytest.mark.parametrize(
    "lines",
    [
        ["/combatant add name:Ripper"],
        ["/combatant add name:Ripper player:@Player 1"],
        ["/initiative roll names:Ripper x3"],
        ["/roster deploy name:Mine"],
    ],
)
async def test_one_named_like_a_rivals_pack_gets_its_own_entry(gulch, lines):
    elsewhere = gulch.server.create_text_channel("elsewhere")
    own = ("/combatant add name:Ripper armor:6", "/roster save name:Mine")
    await gulch.do(*own, by=gulch.two, channel=elsewhere)
    await gulch.do(*lines, by=gulch.two)
    await gulch.do("/combatant edit combatant:Ripper hp:77")
    newcomer = await gulch.get("Ripper 3")
    assert newcomer.entry != (await gulch.get("Ripper 1")).entry and newcomer.hp != 77


async def test_a_name_cannot_catch_the_edits_meant_for_a_rivals_group(gulch):
    await gulch.do("/combatant add name:Blue group:Raptors")
    await gulch.refuse("/combatant add name:raptors", by=gulch.two)
    await gulch.refuse("/combatant edit combatant:Tex name:raptors", by=gulch.two)
    await gulch.do("/combatant add name:Spy group:Bandit", by=gulch.two)
    assert "this one is Bandit (2)" in await gulch.do("/combatant add name:Bandit count:2")


async def test_regrouping_gains_no_roll_and_no_better_place(gulch):
    await gulch.do("/combatant add name:Mule count:2", "/initiative roll dice:12", by=gulch.two)
    assert "Only a GM" in await gulch.refuse(
        "/combatant edit combatant:Tex group:Mule", by=gulch.two
    )
    await gulch.do("/initiative set combatant:Mule value:1")
    gulch.load(12, 11)
    await gulch.do("/combatant edit combatant:Mule 2 group:none", by=gulch.two)
    await gulch.refuse("/initiative roll dice:12", by=gulch.two)
    assert await gulch.order() == ["Ripper", "Tex", "Mule", "Mule 2"]


async def test_a_gms_seat_takes_the_consent_of_all_who_have_hidden_something(table):
    three = table.seat("Player 3")
    await table.do("/combatant add name:Boss hidden:True", by=three)
    assert "hidden numbers of Boss" in await table.refuse("/encounter gm user:me", by=table.two)
    await table.do("/combatant add name:Spy hidden:True", by=table.two)
    four = table.seat("Player 4")
    assert "Boss" in await table.do("/encounter gm user:@Player 4", by=table.two)
    assert not (await table.fight()).gms
    await table.do("/encounter gm user:@Player 4", by=three)
    assert (await table.fight()).gms == (four.id,)


async def test_a_seat_left_by_forgetting_takes_manage_server(table):
    three = table.seat("Player 3")
    await table.do("/encounter start", "/combatant add name:Boss hidden:True", by=three)
    await table.press(await table.do("/forget", by=three), "Delete", by=three)
    await table.refuse("/encounter gm user:me", by=table.two)
    await table.do("/encounter gm user:@Player 2")


async def test_a_later_gm_cannot_read_one_that_left_while_hidden(table):
    await table.do("/combatant add name:Tex weapons:Colt 2A 1D 2x1", by=table.two)
    await table.do("/combatant add name:Boss armor:9 hidden:True")
    card = await table.do("/attack target:Boss", by=table.two)
    await table.do("/combatant remove combatant:Boss")
    await table.do("/encounter gm user:me", by=table.two)
    assert (await table.press(card, "Full card", by=table.two)).refused


async def test_table_dice_for_a_hidden_defence_are_its_owners_to_give(mission):
    await mission.do("/combatant edit combatant:Drone hidden:True defence:3")
    for dice in ("1", "1 1 1"):
        line = f"/attack target:Drone 1 dice:1 1 1 1 defence_dice:{dice}"
        assert "only its owner or a GM" in await mission.refuse(line, by=mission.two)


# The property: player two types anything, and the rights table says what that may change.

RIVALS = {
    "Dinosaur Cowboys": (
        "name:Ripper count:2 armor:6 hp:999 weapons:Claws 2A 1D melee",
        "name:Bart weapons:Colt 2A 1D 2x1",
        "name:Boss hidden:True armor:23 hp:7919 move:613 weapons:Maw 2A 1D melee",
    ),
    "First Law": (
        "name:Ripper count:2 hp:999 ai:True weapons:Claws 2A",
        "name:Bart weapons:Colt 2A",
        "name:Boss hidden:True ai:True hp:7919 move:613 weapons:Maw 2A",
    ),
}
SECRETS = ("7919", "613", "AR 23")
OWN = {"Dinosaur Cowboys": "armor:6 weapons:Colt 2A 1D 2x1", "First Law": "weapons:Colt 2A"}
STATS = {"Dinosaur Cowboys": "AR 1 HP 1 Move 1", "First Law": "BAL 1 T 1 DEF 0 HP 1"}
WEAPON = {"Dinosaur Cowboys": "Bow 9A 9D auto", "First Law": "Bow 9A"}
ANY_LINE = [
    "/attack target:{who} {stats}",
    "/attack attacker:{own} target:{who} {stats} force:True",
    "/attack attacker:{who} {stats} target:{own} weapon:{weapon} force:True",
    "/act action:walk combatant:{who} force:True",
    "/act action:run",
    "/reload combatant:{who}",
    "/disengage combatant:{own} from:{who}",
    "/disengage combatant:{who} from:{own}",
    "/odds attacker:{own} target:{who}",
    "/combatant add name:{name}",
    "/combatant add name:{name} count:2 {sheet}",
    "/combatant add name:{name} player:@Player 1",
    "/combatant add name:Spy{n} group:{name}",
    "/combatant edit combatant:{own} group:{name}",
    "/combatant edit combatant:{own} group:Ripper",
    "/combatant edit combatant:{own} group:none",
    "/combatant edit combatant:{own} name:{name}",
    "/combatant edit combatant:Mule name:{name}",
    "/combatant edit combatant:{who} hp:3 hidden:False player:me",
    "/combatant remove combatant:{who}",
    "/combatant show combatant:{who}",
    "/roster save name:Mine",
    "/roster deploy name:Mine",
    "/initiative roll names:{name} x3",
    "/initiative roll dice:12",
    "/initiative set combatant:{who} value:1",
    "/initiative next",
    "/initiative next",
    "/move to:{own} combatant:{who} force:True",
    "/move to:{who} combatant:{own} force:True",
    "/map place combatant:{who} at:H8",
    "/map show combatant:{who}",
    "/encounter gm user:me",
    "/encounter report",
    "/undo",
    "/redo",
]


def rivals_of(fight, ids):
    """Their sheets, owners, squares and entries, and who else is in those."""
    cast = [fight.combatants[id_] for id_ in ids]

    def place(c):
        return None if c.ai and not (c.hidden or fight.gms) else c.at  # players share those

    def unarmored(c):
        """The one blank that an attack may fill."""
        return replace(c, stats={key: n for key, n in c.stats.items() if key != "armor"})

    sheets = [stats_of(unarmored(c) if c.name == "Bart" else c) for c in cast]
    return sheets, [(c.owner, place(c), [m.id for m in fight.members(c.entry)]) for c in cast]


def places_of(fight, ids):
    entries = {fight.combatants[id_].entry for id_ in ids if id_ in fight.combatants}
    return [(entry.id, entry.rolls[:1]) for entry in fight.order if entry.id in entries]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("game", RIVALS)
async def test_no_run_of_a_players_commands_reaches_past_their_rights(table, game, gm, seed):
    rng = random.Random(f"{game} {gm} {seed}")
    await table.do(
        f"/encounter start game:{game} gm:{gm}", *(f"/combatant add {s}" for s in RIVALS[game])
    )
    rivals = list((await table.fight()).combatants)
    await table.do(
        f"/combatant add name:Tex {OWN[game]}",
        f"/combatant add name:Mule count:2 {OWN[game]}",
        by=table.two,
    )
    await table.do(*["/map new name:blank"] * seed, "/initiative roll")
    first = await table.fight()
    lines, changes = [*ANY_LINE, *rng.choices(ANY_LINE, k=30)], 0
    rng.shuffle(lines)
    for n, line in enumerate(lines):
        before = await table.fight()
        cast = before.combatants.values()
        line = line.format(
            who=rng.choice([before.combatants[id_].name for id_ in rivals]),
            own=rng.choice([c.name for c in cast if c.owner == table.two.id]),
            name=rng.choice(["Ripper", "Bart", "Boss", "Mule"]),
            stats=STATS[game],
            sheet=OWN[game],
            weapon=WEAPON[game],
            n=n,
        )
        reply = await table.say(line, by=table.two)
        after = await table.fight()
        changes += after != before
        assert rivals_of(after, rivals) == rivals_of(first, rivals), line
        assert after.gms == first.gms, line
        shown = str([await everything_in(message, table.names) for message in reply.messages])
        shown = re.sub(r"base64,[\w+/]+", "", shown)  # a report's pictures hold any digits
        assert not any(secret in shown for secret in SECRETS), line
        assert view_of(after, table.two.id).fight.combatants[rivals[-1]].veil
        if not gm:
            continue  # with no GM, the order and the turns are anyone's to keep
        assert places_of(after, rivals) == places_of(first, rivals), line
        rolls = {e.id: e.rolls[:1] for e in before.order if not e.late}
        for c in after.combatants.values():
            old = before.combatants.get(c.id)
            if old and old.entry in rolls and not line.endswith("do"):
                assert [rolls[old.entry]] == [e.rolls[:1] for e in after.order if e.id == c.entry]
        for id_ in rivals:
            rival = before.combatants[id_]
            ended = after.round > before.round or rival.entry in after.done
            if ended and rival.entry not in before.done and not rival.down:
                assert rival.spent or line.endswith("do"), line
            assert after.round != before.round or after.combatants[id_].spent == rival.spent
        if n % 5 == 4:
            await table.say("/initiative next")
    assert changes > 10
