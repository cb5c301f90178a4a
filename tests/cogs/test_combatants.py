"""`/combatant`, names, `/damage` and `/heal`."""

import pytest
from markdown_it import MarkdownIt

AWKWARD = [
    "@everyone",
    "**x",
    "a\\",
    "[x](http://a.b)",
    "<@1>",
    "=1+1",
    "<b>",
    "`x`",
    "||x||",
    "# x",
    "1. x",
]


async def hurt(table, typed):
    return (await table.do(f"/damage target:{typed} amount:1")).text.partition(" takes")[0]


async def test_an_exact_name_wins_and_then_a_unique_beginning(table):
    await table.do("/initiative roll names:Daniel, Dan, Ripper x12, Doc O'Malley 🦖, Zoë")
    for typed, name in {
        "dan": "Dan",
        "dani": "Daniel",
        "ripper 1": "Ripper 1",
        "Ripper1": "Ripper 1",
        "doc o’malley": "Doc O'Malley 🦖",
        "ZOE": "Zoë",
        "Ripper 2 · ▶ their turn · HP 3/5": "Ripper 2",
    }.items():
        assert await hurt(table, typed) == name
    assert "Which combatant" in await table.refuse("/damage target:rip amount:1")


async def test_a_number_is_never_the_beginning_of_another(table):
    await table.do("/combatant add name:Ripper count:10", "/combatant remove combatant:Ripper 1")
    assert "Did you mean Ripper 10" in await table.refuse("/damage target:Ripper 1 amount:1")


async def test_a_name_in_use_is_refused(duel):
    assert "Tex is already in" in await duel.refuse("/combatant add name:tex")
    assert "Bandit is already in" in await duel.refuse("/combatant edit combatant:Tex name:bandit")


@pytest.mark.parametrize("name", AWKWARD)
async def test_names_are_shown_as_typed(table, name):
    weapons = f'"{name}" 1A 1D auto'
    await table.slash(
        "combatant add", name=name, armor=6, hp=9, weapons=weapons, side=name, group=name
    )
    await table.slash("condition add", combatant=name, name=name)
    await table.do("/combatant add name:Post armor:6", "/initiative roll dice:9 3")
    await table.slash("attack", attacker=name, target="Post")
    await table.slash("attack", attacker=name, target="Post")
    await table.slash("combatant show", combatant=name)
    await table.do(
        "/initiative next", "/undo", "/encounter show", "/encounter end", "/encounter report"
    )
    shown = 0
    for message in table.channel.history():
        assert not message.mention_everyone and "<@1>" not in message.content
        embed = message.embeds[0]
        for markup in filter(None, (embed.title, embed.description)):
            blocks = MarkdownIt("gfm-like").parse(markup)
            tokens = [token for block in blocks for token in block.children or [block]]
            assert {t.type for t in tokens} <= {
                *("text", "softbreak", "code_inline", "strong_open", "strong_close"),
                *("paragraph_open", "paragraph_close"),
            }
            shown += name in "".join(token.content for token in tokens)
    assert shown >= 12


async def test_a_pack_goes_on_from_its_last_number_with_the_same_stats(table):
    await table.do(
        "/combatant add name:Ripper count:4 armor:6 hp:5", "/damage target:Ripper 4 amount:2"
    )
    card = await table.do("/combatant add name:ripper count:2")
    assert "Ripper 5 and Ripper 6 · HP 5/5\nAR 6" in card


async def test_a_groups_name_edits_and_renames_all_its_members(table):
    await table.do("/initiative roll names:Ripper x2, Tex dice:3 9")
    await table.do("/combatant edit combatant:ripper name:Raptor hp:4")
    assert (await table.get("Raptor 2")).hp == 4
    assert await table.order() == ["Tex", "Raptor"]
    table.load(2, 12)  # it keeps its group's 3, and wins the roll-off
    await table.do("/combatant edit combatant:Raptor 1 group:none")
    assert await table.order() == ["Tex", "Raptor 1", "Raptor"]
    await table.do("/combatant edit combatant:Tex group:Raptor")
    assert await table.order() == ["Raptor 1", "Raptor"]


async def test_healing_stops_at_the_maximum(duel):
    assert "HP 10/10" in await duel.do("/damage target:Tex amount:3", "/heal target:Tex amount:50")
    assert "HP 1/10" in await duel.do("/damage target:Tex amount:50", "/heal target:Tex amount:1")


async def test_rider_and_mount_are_hurt_and_healed_apart(table):
    await table.do("/combatant add name:Tex hp:10 mount:King track:5")
    assert "HP 7/10 · Track 0/5" in await table.do("/damage target:Tex amount:3 part:rider")
    assert "HP 7/10 · Track 5/5" in await table.do("/damage target:Tex amount:9")
    assert "HP 8/10 · Track 5/5" in await table.do("/heal target:Tex amount:1")
    assert "HP 8/10 · Track 3/5" in await table.do("/heal target:Tex amount:2 part:mount")
    assert (await table.get("Tex")).mounted


async def test_paste_takes_a_whole_posse(table):
    card = await table.paste(
        "My posse:\n- Tex AR6 HP10; Revolver 3A 2D 2x1\n\n- Ripper x3 ar 5, hp 4; Claws 2A 1D melee"
    )
    assert "Tex · HP 10/10\nAR 6\n• Revolver · 3A 2D 2x1" in card and "Ripper 1 to Ripper 3" in card
    await table.do("/undo")
    assert not (await table.fight()).combatants


async def test_a_refused_paste_adds_nobody_and_keeps_the_text(table):
    text = "Tex AR6 HP10\nAnnie AR6; Bow 2A 1D"
    refusal = await table.paste(text)
    assert refusal.refused and "“Annie”" in refusal and (await table.fight()).over
    box = (await table.press(refusal, "Edit the text")).result.modal
    assert box["components"][0]["component"]["value"] == text


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        (f"name:{'x' * 61}", "60 characters"),
        ("name:X count:99", "holds 100"),
        ("name:X count:0", "1 to 100"),
        ("name:X armor:31", "1 to 30"),
        ("name:X hp:10000", "9,999"),
        ("name:X track:201", "200"),
        ("name:X weapons:Colt x13 1A 1D 2x1", "12"),
        ("name:'", "needs a letter"),
    ],
)
async def test_limits(duel, options, limit):
    assert limit in await duel.refuse(f"/combatant add {options}")


async def test_limits_on_conditions_objectives_and_programs(mission):
    await mission.do(*(f"/condition add combatant:Vega name:c{n}" for n in range(10)))
    assert "10 conditions" in await mission.refuse("/condition add combatant:Vega name:more")
    await mission.do(*(f"/objective add name:o{n}" for n in range(25)))
    assert "25 objectives" in await mission.refuse("/objective add name:more")
    assert "300" in await mission.refuse(f"/combatant add name:X program:{'x' * 301}")


async def test_autocomplete_puts_the_likely_first_with_what_helps_to_choose(duel):
    assert await duel.suggest("attack", "target") == {
        "Bandit": "Bandit · HP 20/20",
        "Tex": "Tex · ▶ their turn · HP 10/10",
    }
    assert list(await duel.suggest("attack", "attacker", by=duel.two)) == ["Bandit", "Tex"]
    assert list(await duel.suggest("attack", "weapon", "cl", attacker="ban")) == ["Club"]
    assert await duel.suggest("attack", "weapon", attacker="nobody") == {}
    await duel.do("/combatant add name:Ripper count:6", "/condition add combatant:Tex name:Dazed")
    assert list(await duel.suggest("attack", "target", "6")) == ["6", "Ripper 6"]
    assert "Ripper" in await duel.suggest("combatant edit", "combatant", "rip")
    assert list(await duel.suggest("disengage", "from", "Ripper 1, ban")) == ["Ripper 1, Bandit"]
    assert list(await duel.suggest("condition remove", "name", combatant="Tex")) == ["Dazed"]
    assert list(await duel.suggest("act", "action", "r")) == ["interact"]
    assert list(await duel.suggest("encounter start", "game", "law")) == ["First Law: Override"]


async def test_renaming_a_group_keeps_numbers_and_names_of_their_own(table):
    await table.do("/combatant add name:Ripper x3", "/combatant add name:Alpha group:Ripper")
    await table.do(
        "/combatant remove combatant:Ripper 2", "/combatant edit combatant:Ripper name:Raptor"
    )
    cast = (await table.fight()).combatants.values()
    assert [(c.name, c.group) for c in cast] == [
        (n, "Raptor") for n in ("Raptor 1", "Raptor 3", "Alpha")
    ]


async def test_stats_typed_into_a_name_are_pointed_out(table):
    assert "only part of the name" in await table.do("/combatant add name:Doc AR6 HP10")


async def test_the_r_follows_a_gun_into_a_brace_and_back(duel):
    await duel.do("/attack target:Bandit dice:1 1 9")
    for weapons, empty in (("Revolver x2", "Revolver 1"), ("Revolver", "Revolver")):
        await duel.do(f"/combatant edit combatant:Tex weapons:{weapons} 3A 2D 2x1")
        assert (await duel.get("Tex")).empty == (empty,)


async def test_stats_takes_a_stat_line_beside_the_other_options(table):
    assert "Tex · HP 10/10\nAR 6 · Move 4" in await table.do(
        "/combatant add name:Tex stats:AR 6, HP 10 move:4"
    )
    assert "AR 7" in await table.do("/combatant edit combatant:Tex stats:armour 7")
    assert "given twice" in await table.refuse("/combatant edit combatant:Tex stats:HP 3 hp:4")
    assert "belongs to First Law" in await table.refuse("/combatant add name:Bot stats:BAL 4")
    assert "can't read “Bot”" in await table.refuse("/combatant add name:Bot stats:Bot AR 6")
    assert "First Law" in await table.do("/encounter end", "/combatant add name:Bot stats:BAL 5")
