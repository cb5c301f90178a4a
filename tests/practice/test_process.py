"""Starting and stopping the page's process."""

import os
import signal
import socket
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.practice.browser import PATIENCE, run, serving


@contextmanager
def ended_by(number, tmp_path, *flags, **env):
    """A table that this signal must end quietly, leaving no files."""
    (folder := tmp_path / "temporary").mkdir()
    with serving(*flags, env=os.environ | env | {"TMPDIR": str(folder)}) as process:
        assert process.url.startswith("http://127.0.0.1:")
        assert len(list(folder.iterdir())) == 1
        yield process
        process.send_signal(number)
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")
    assert list(folder.iterdir()) == []


def test_a_busy_port_gets_one_sentence_and_costs_no_sample(play, tmp_path):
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
    assert "Spitter" in play("/encounter show", "--database", kept).stdout


def test_the_table_answers_only_its_own_page_and_ends_on_ctrl_c(tmp_path):
    with ended_by(signal.SIGINT, tmp_path, "--no-browser", "--sample", "none") as process:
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


def test_a_browser_that_stays_open_gets_the_address_and_does_not_hold_up_sigterm(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser.py"
    browser.write_text(
        "import os, pathlib, sys, time\n"
        "os.close(2)  # or the table's standard error would not end\n"
        "opened = pathlib.Path(sys.argv[1])\n"
        "opened.write_text(sys.argv[2])\n"
        "while opened.exists(): time.sleep(0.05)\n"
    )
    command = f"'{sys.executable}' '{browser}' '{opened}' %s"
    try:
        with ended_by(signal.SIGTERM, tmp_path, BROWSER=command) as process:
            deadline = time.monotonic() + PATIENCE
            while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
                time.sleep(0.05)
            assert opened.read_text() == process.url
    finally:
        opened.unlink(missing_ok=True)
