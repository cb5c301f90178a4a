from contextlib import ExitStack

import pytest

from tests.practice.browser import Player, chromium, serving

SAMPLE = ("--sample", "dinosaur-cowboys")  # a later flag wins


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright's event loop would get in the way of the async tests."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def sit_down(browser):
    """Starts a table with these flags, and gives Player 1. The table must end with no complaint."""
    processes = []
    with ExitStack() as stack:

        def start(*flags, **window):
            processes.append(
                stack.enter_context(serving("--no-browser", "--seed", 1, *SAMPLE, *flags))
            )
            player = Player(browser, processes[-1].url, **window)
            player.process = processes[-1]
            return player

        yield start
        for context in browser.contexts:
            context.close()
        for process in processes:
            process.terminate()
            assert (process.stderr.read(), process.wait()) == ("", 0)
