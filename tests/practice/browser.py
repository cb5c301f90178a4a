"""The real `trailboss practice` process, and a player at its page in a real browser."""

import os
import re
import shutil
import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
COMMAND = [str(Path(sysconfig.get_path("scripts")) / "trailboss"), "practice"]
PATIENCE = 90  # seconds; only a failure waits this long

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# The page drops a click that comes while it has a request out, a resize or a suggestion included.
_IDLE = """after => {
    const page = window.simcordPreview;
    return page?.ready && page.awaitingRevision === null && !page.pendingQuery && !page.queuedQuery
        && page.commandPicker.catalog.state === "ready"
        && page.publishedRevision > after;
}"""


def sample_text(name):
    return (ROOT / "bot" / "practice" / "samples" / f"{name}.txt").read_text(encoding="utf-8")


def run(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        check=False,
        **options,
    )


@contextmanager
def serving(*arguments, **options):
    """Gives the process, with the page's address as its `url`."""
    pipe = subprocess.PIPE
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, **options) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, process.stderr.read()
            process.url = address[0]
            yield process
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    # The headless shell is the same engine, and doesn't draw a browser's window for each page.
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    path = os.environ.get("CHROMIUM") or installed
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


class Player:
    """Each method returns once the page has drawn the answer. `taps` counts the clicks."""

    def __init__(self, browser, url, width=1280, height=720, scale=1, touch=False):
        self.page = browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale, has_touch=touch
        )
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.goto(url)
        self.box = self.page.locator("#channel-composer-input")
        self.messages = self.page.locator("#channel-message-list .channel-message")
        self.tracker = self.messages.filter(
            has=self.page.locator(".embed-title", has_text=re.compile(r"^Round \d+( · .. phase)?$"))
        )
        self.taps = 0
        self.idle()

    def idle(self, after=1):
        """Revision 1 is the page as served, before it has reported its size."""
        # Not `wait_for_function`, which needs an `eval` that the page's security policy forbids.
        for _ in range(PATIENCE * 20):
            if self.page.evaluate(_IDLE, after):
                return
            self.page.wait_for_timeout(50)
        raise TimeoutError(self.page.evaluate("JSON.stringify(simcordPreview)"))

    @contextmanager
    def acting(self):
        self.idle()
        before = self.page.evaluate("simcordPreview.publishedRevision")
        yield
        self.idle(before)

    def card(self, text):
        """The newest message that has this text."""
        return self.messages.filter(has_text=text).last

    def paste(self, text):
        with self.acting():
            self.box.fill(text)
            self.page.locator("#send-message").click()

    def press(self, label):
        with self.acting():
            self._tap(self.messages.get_by_role("button", name=label, exact=True).last)

    def choose(self, prompt, *labels):
        menu = self.messages.get_by_role("combobox", name=prompt).last
        with self.acting():
            self._tap(menu)
            for label in labels:
                self._tap(self.page.get_by_role("option", name=label))
            if (apply := self.page.locator(".select-apply:visible")).count():
                self._tap(apply)

    def choose_best(self, prompt, best):
        """Open a menu of one choice, and take the one that `best` picks from its labels."""
        with self.acting():
            self._tap(self.messages.get_by_role("combobox", name=prompt).last)
            options = self.page.get_by_role("option").locator(".option-label")
            expect(options.first).to_be_visible()
            labels = options.all_inner_texts()
            self._tap(options.nth(labels.index(best(labels))))

    def sit(self, seat):
        with self.acting():
            self.page.get_by_label("Viewing as").select_option(label=seat)

    def start_command(self, name):
        self.box.press_sequentially(f"/{name}")
        expect(self.page.locator(".command-entry").first).to_contain_text(f"/{name}")
        self.box.press("Tab")

    def suggestion(self, text):
        """Click one of the command box's suggestions: a value, or an option to add."""
        wanted = self.page.locator(".command-suggestion", has_text=re.compile(f"^{text}"))
        expect(wanted).to_be_visible()
        self.idle()
        wanted.click()

    def add_option(self, name):
        self.page.locator(".command-ghost").click()
        self.suggestion(name)

    def send_command(self):
        expect(self.page.locator(".command-chip")).to_be_visible()
        self.idle()
        self.page.locator("#send-message").click()
        expect(self.page.locator(".command-chip")).to_be_hidden()
        self.idle()

    def _tap(self, control):
        self.taps += 1
        control.click()
