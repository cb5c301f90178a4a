"""The battle report's page, in a real browser."""

import pytest

from tests.practice.browser import ROOT, run

# The cells whose text does not fit inside them.
_SPILLS = """() => [...document.querySelectorAll("#tallies th, #tallies td")]
    .filter(cell => cell.scrollWidth > cell.clientWidth + 1)
    .map(cell => cell.outerHTML)"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    run("--script", ROOT / "examples" / "fern-gulch.txt", "--files", folder).check_returncode()
    return (folder / "battle-report.html").as_uri()


@pytest.mark.parametrize("text", ["100%", "200%"])
@pytest.mark.parametrize("width", [320, 360, 800, 1280])
def test_the_tallies_fit_at_any_width_and_size_of_text(browser, report, width, text):
    with browser.new_page(viewport={"width": width, "height": 700}) as page:
        page.goto(report)
        page.evaluate("size => document.documentElement.style.fontSize = size", text)
        assert page.evaluate(_SPILLS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
        criticals = page.locator("#tallies td").nth(3)
        label = criticals.evaluate("cell => getComputedStyle(cell, '::before').content")
        headed = page.get_by_role("columnheader", name="Criticals").is_visible()
        assert label == ("none" if headed else '"Criticals"')
