"""Every limit at once, with names that double in length when escaped. The simulated Discord
rejects a message that doesn't fit, which the bot would report as a fault."""

import pytest

from bot.cards.card import length


def long(tag):
    return f"{tag}🦖".ljust(60, "_")


async def fill(table, **sheet):
    for pack in ("a", "b"):
        await table.slash(
            "combatant add", name=long(pack), count=50, hp=9999, side=long(pack), **sheet
        )
        for n in range(10):
            await table.slash("condition add", combatant=long(pack), name=long(n), rounds=1 + n % 2)


async def fits(table):
    for message in table.channel.history(viewer=table.one):
        (embed,) = message.embeds
        assert "Something went wrong" not in embed.title
        parts = (embed.title, embed.description, embed.author.name, embed.footer.text)
        assert length(embed.description or "") <= 4096 and length(embed.title) <= 256
        assert sum(length(part or "") for part in parts) <= 6000
        assert all(len(file.description or "") <= 1024 for file in message.attachments)


@pytest.mark.parametrize("hidden", [False, True])
async def test_dinosaur_cowboys(table, hidden):
    guns = [f"{long(n)} 100A 1D auto" for n in range(11)]
    track = "200: " + ", ".join(f"{box} move-1" for box in range(1, 201))
    weapons = "; ".join([*guns, f"{long('m')} 50A 0D melee"])
    await fill(table, armor=6, weapons=weapons, mount=long("x"), track=track, hidden=hidden)
    a, b = f"{long('a')} 1", f"{long('b')} 1"
    turn = await table.do(
        "/initiative roll dice:9 3", "/encounter rules count_actions:False", "/encounter show"
    )
    for n in range(11):
        await table.do(f"/attack attacker:{a} target:{b} weapon:{long(n)}")
    await table.refuse(f"/attack attacker:{a} target:{b} weapon:{long(0)}")
    assert len((await table.refuse(f"/reload combatant:{a}")).buttons) == 11
    await table.refuse("/attack target:a")
    for line in (
        f"/odds attacker:{a} target:{b}",
        f"/disengage combatant:{a} from:{long('b')}",
        f"/combatant show combatant:{a}",
        f"/combatant show combatant:{long('a')}",
        "/roster save name:All",
        "/roster export name:All",
        "/initiative next",
        "/undo",
        "/encounter show",
    ):
        await table.do(line)
    await table.do("/reload", by=table.two)
    members = await table.choose(turn, "Act with", "More")
    panel = await table.press(await table.choose(members, "Act with", f"{long('a')} 30"), "Attack")
    reached = set()
    for _ in range(5):
        reached |= {option.label for option in panel.menu("Target").options}
        panel = await table.choose(panel, "Target", "More")
    assert len([label for label in reached if not label.startswith("More")]) == 99
    for option in ("target", "attacker", "weapon"):
        choices = await table.suggest(
            "attack", option, **({"attacker": a} if option == "weapon" else {})
        )
        assert 0 < len(choices) <= 25 and all(length(label) <= 100 for label in choices.values())
    await table.do("/encounter end", "/encounter report", "/encounter start rematch:True")
    await fits(table)


async def test_first_law_and_every_page_of_its_tracker(table):
    await fill(table, program="_" * 300, weapons="; ".join(f"{long(n)} 100A" for n in range(12)))
    await table.do(*(f"/objective add name:{long(n)} needs:9999 below:4" for n in range(25)))
    await table.do("/initiative roll", "/initiative next")
    side = (await table.get(f"{long('b')} 1")).side
    await table.do(*(f"/objective set name:{long(n)} side:{side}" for n in range(25)))
    assert len((await table.refuse("/act action:interact")).buttons) == 25
    assert f"▶ {long('b')} 1 " in await table.tracker()
    page, listed = await table.do("/initiative show page:1"), ""
    for number in range(2, 100):
        listed += page.text
        if f"Page {number}" not in page.buttons:
            break
        page = await table.press(page, f"Page {number}")
    assert all(f"{long(pack)} {n} " in listed for pack in "ab" for n in range(1, 51))
    await table.do("/encounter show", "/encounter report")
    await fits(table)


async def test_a_hundred_separate_sheets(table):
    await table.paste(
        "\n".join(f"N{n} AR{n % 30 + 1} HP{n + 1}; Gun 1A {n}D 2x1" for n in range(100))
    )
    assert "more lines" in await table.do(
        "/initiative roll", "/encounter end", "/encounter start rematch:True"
    )
    await fits(table)
