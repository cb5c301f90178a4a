import io
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from subprocess import CompletedProcess

import pytest

from bot.cli import main
from tests.practice.browser import Player, chromium, serving

SAMPLE = ("--sample", "dinosaur-cowboys")  # a later flag wins


@pytest.fixture
def play(monkeypatch, capsys, caplog):
    """`trailboss practice --script -` in this process. What it logs counts as standard error."""

    def played(script, *flags):
        command = ["trailboss", "practice", "--script", "-", *map(str, flags)]
        monkeypatch.setattr(sys, "argv", command)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
        caplog.clear()
        # On a thread, since Playwright may have an event loop running on this one.
        with ThreadPoolExecutor() as pool, pytest.raises(SystemExit) as end:
            pool.submit(main).result()
        out, errors = capsys.readouterr()
        return CompletedProcess(command, end.value.code, out, errors + caplog.text)

    return played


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
