"""Starting and stopping the page's process."""

import os
import signal
import socket
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.practice.browser import PATIENCE, run, serving


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_quietly_and_leaves_no_files(number, tmp_path):
    with serving("--no-browser", env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        assert process.url.startswith("http://127.0.0.1:")
        assert len(list(tmp_path.iterdir())) == 1
        process.send_signal(number)
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")
    assert list(tmp_path.iterdir()) == []


def test_a_busy_port_gets_one_sentence_and_costs_no_sample(tmp_path):
    kept = tmp_path / "kept.db"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("--no-browser", "--port", port, "--database", kept)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == (
        f"Port {port} is in use or not allowed: choose another, or leave out --port.\n"
    )
    with serving("--no-browser", "--database", kept):
        pass
    assert "Spitter" in run("--script", "-", "--database", kept, input="/encounter show").stdout


def test_the_table_answers_only_its_own_page():
    with serving("--no-browser", "--sample", "none") as process:
        address = urlsplit(process.url)

        def status(**headers):
            headers = {"X-Simcord-Capability": address.fragment, **headers}
            with closing(HTTPConnection(address.netloc, timeout=PATIENCE)) as connection:
                connection.request("POST", "/api/pages", "{}", headers)
                return connection.getresponse().status

        assert status() == status(Origin=f"http://{address.netloc}") == 200
        assert status(Host=f"localhost:{address.port}") == 200
        assert status(Host="other.invalid") == status(Origin="http://other.invalid") == 403
        assert status(**{"X-Simcord-Capability": "wrong"}) == 401


def test_a_browser_that_stays_open_gets_the_address_and_holds_nothing_up(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser.py"
    browser.write_text(
        "import pathlib, sys, time\n"
        "opened = pathlib.Path(sys.argv[1])\n"
        "opened.write_text(sys.argv[2])\n"
        "while opened.exists(): time.sleep(0.05)\n"
    )
    env = os.environ | {"BROWSER": f"'{sys.executable}' '{browser}' '{opened}' %s"}
    with serving(env=env) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
                time.sleep(0.05)
            assert opened.read_text() == process.url
            process.terminate()
            assert process.wait(PATIENCE) == 0
        finally:
            opened.unlink(missing_ok=True)
