"""Dates as people type them."""

from datetime import date

import pytest

from bot.errors import UserError
from bot.notation.dates import read_day, written

TODAY = date(2026, 10, 15)  # a Thursday
READ = {
    "2026-03-04": "2026-03-04; 2026/3/4; 20260304; 4 March; March 4th, 2026; the 4th of mar;"
    " 4MAR26; Wed, 4 Mar. 2026; ２０２６-03-04; 2026 March 4; <t:1772600000:D>",
    "2026-03-25": "25/3; 3/25; 25.03.2026; 3/25/26; March 25",
    "2026-03-03": "3/3",
    "2026-09-01": "September; sept 2026; 2026-09; 9/2026; since 1 Sep",
    "2025-12-01": "December; 1 Dec",
    "2026-01-01": "2026; this year",
    "2026-10-01": "this month; 2 weeks ago; two weeks; 14d; last 14 days; a fortnight ago",
    "2026-10-12": "Monday; last mon; this week",
    "2026-10-08": "last Thursday; a week ago; past week",
    "2026-10-14": " Yesterday ",
    "2026-10-15": "today; thursday",
    "2026-10-16": "16 October",
    "2026-07-15": "3 months ago",
}


@pytest.mark.parametrize("day", READ)
def test_a_day_is_read_however_it_is_typed(day):
    for typed in READ[day].split(";"):
        assert str(read_day(typed, TODAY, "since")) == day, typed


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("3/4/2026", ["4 March 2026", "3 April 2026"]),
        ("03.04", ["4 March 2026", "3 April 2026"]),
        ("26-09-01", ["26 September 2001", "1 September 2026"]),
        ("last month", ["1 September 2026", "15 September 2026"]),
    ],
)
def test_one_that_could_be_two_days_is_refused_with_both(typed, days):
    with pytest.raises(UserError, match="could be") as refusal:
        read_day(typed, TODAY, "since")
    assert list(refusal.value.examples) == [f"since:{day}" for day in days]
    assert [written(read_day(day, TODAY, "since")) for day in days] == days


def test_what_is_no_day_in_the_past_is_refused():
    with pytest.raises(UserError, match="1 January 2027 is still to come"):
        read_day("2027", TODAY, "since")
    for typed in (
        "",
        "soon",
        "5",
        "31 Feb",
        "13/13",
        "1 2 3 4",
        "0001",
        "²",
        "9" * 40 + "d",
        "9" * 9000,
    ):
        with pytest.raises(UserError, match="not a date"):
            read_day(typed, TODAY, "since")
