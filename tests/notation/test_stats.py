import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.notation.stats import StatLine
from tests.notation.ours import read_stats


@pytest.mark.parametrize(
    ("text", "name", "stats"),
    [
        *((text, "", {"armor": 6}) for text in ("AR 6", "ar6", "Armour 6", "Armor Rating: 6")),
        *((text, "", {"armor": 6}) for text in ("6", " ６ ", "AR-6", "AR (6)", "6AR")),
        ("DEF 1 T 3", "", {"defence": 1, "toughness": 3}),
        ("Defense 2", "", {"defence": 2}),
        ("BAL 4", "", {"ballistic": 4}),
        ("6 AR 5 HP", "", {"armor": 6, "hp": 5}),
        ("ar6hp5", "", {"armor": 6, "hp": 5}),
        ("10 Hitpoints", "", {"hp": 10}),
        ("Move 4, mount melee +4", "", {"move": 4, "mount_melee": 4}),
        ("Rippers 1 AR 6 HP 5", "Rippers 1", {"armor": 6, "hp": 5}),
        ("Rippers 1 6 AR", "Rippers 1", {"armor": 6}),
        ("AR 6 Rippers 1", "Rippers 1", {"armor": 6}),
        ("Tex 6 AR 10 HP", "Tex", {"armor": 6, "hp": 10}),
        ("Tex: 10 HP", "Tex", {"hp": 10}),
        ("Tex (AR6/HP 1,000)", "Tex", {"armor": 6, "hp": 1000}),
        ("T-Rex 2 AR 8", "T-Rex 2", {"armor": 8}),
        ("T-800 DEF 2", "T-800", {"defence": 2}),
        ("Mr T AR 6", "Mr T", {"armor": 6}),
        ("Power Armor AR 8", "Power Armor", {"armor": 8}),
        ('"HP 9000" AR 8', "HP 9000", {"armor": 8}),
        *((name, name, {}) for name in ("", "Rippers 1", "T-Rex", "Mos Def", "<@1>", "a\\")),
    ],
)
def test_a_stat_line(text, name, stats):
    assert read_stats(text) == StatLine(name, stats)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Rippers 1 AR", "two ways"),
        ("Rippers 1 AR 6 HP", "two ways"),
        ("DEF 1 T", "two ways"),
        ("Tex AR", "a whole number"),
        ("AR 6.5", "a whole number"),
        ("Tex AR 6 HQ 5", "“HQ 5”"),
        ("AR 6 HQ 5", "“HQ 5”"),
        ("Tex AT6 HP10", "“AT6”"),
        ("Tex Armr 6 HP 3", "“Armr 6”"),
        ("AR 6 5", "“5”"),
        ("6 HP 5", "“6”"),
        ("AR 6 Armor 7", "twice"),
        ("AR -6", "not -6"),
        ("31", "1 to 30"),
        ("T 8", "1 to 7"),
    ],
)
def test_refusals_name_the_cause_and_give_examples_that_work(text, cause):
    with pytest.raises(UserError, match=cause) as refusal:
        read_stats(text)
    assert all(read_stats(example).stats for example in refusal.value.examples)


@given(
    name=st.sampled_from(["", "Tex", "Rippers 1", "T-Rex 12"]),
    stats=st.tuples(
        st.sampled_from(["AR 6", "ar6", "6AR", "Armour: 6"]),
        st.sampled_from(["HP 5", "5hp", "Hit points 5"]),
        st.sampled_from(["T 3", "T3", "Toughness 3"]),
    ).flatmap(st.permutations),
    gap=st.sampled_from([" ", ", ", "-", " - ", "/"]),
    case=st.sampled_from([str.lower, str.upper]),
)
def test_order_case_and_separators_do_not_matter(name, stats, gap, case):
    line = read_stats(f"{name} {case(gap.join(stats))}")
    assert line == StatLine(name, {"armor": 6, "hp": 5, "toughness": 3})


@pytest.mark.parametrize(
    "text",
    [
        "MV 5, AR 4, RMC 6, MMC 8, HP 14",
        "Mal RTN 6 CTN 8 BTN 6 SPD 4 HP 12",
        "Mal Spd 4 HP 12",
        "mal rtn6ctn8",
        "Mal 6 RMC 12 HP",
        "RMC 6+ AR 1",
        "Spd: 4, AR 1",
        *(f"AR 1 {label} 6" for label in ["RMC", "MMC", "BRV", "RTN", "CTN", "BTN", "SPD", "DIS"]),
    ],
)
def test_a_later_editions_stats_are_refused(text):
    with pytest.raises(UserError, match=r"later edition.*first combat draft of 2009"):
        read_stats(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Dis AR 6", "Dis"),
        ("SPD AR 6", "SPD"),
        ("AR 6 Dis", "Dis"),
        ("Dis 2 AR 6", "Dis 2"),
        ("Paradis 2 AR 6", "Paradis 2"),
        ('"Unit SPD 4" AR 6', "Unit SPD 4"),
    ],
)
def test_a_later_editions_label_may_be_a_name(text, name):
    assert read_stats(text) == StatLine(name, {"armor": 6})


@pytest.mark.parametrize("text", ["Tex 5-6 AR", "Tex 8/10 HP", "Tex 8–10HP AR6"])
def test_a_stat_with_two_numbers_is_refused(text):
    with pytest.raises(UserError, match="two numbers"):
        read_stats(text)
