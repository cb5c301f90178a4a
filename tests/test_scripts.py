"""The shell scripts, in a scratch copy whose Python only notes what pip is asked to install."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PYTHON = f"""#!/bin/sh
case "$1 $2 $3" in
"-m venv "*)
    mkdir -p ".venv/$LAYOUT"
    cp "$0" ".venv/$LAYOUT/python"
    printf '#!/bin/sh\\necho "trailboss $*"\\n' >".venv/$LAYOUT/trailboss"
    chmod +x ".venv/$LAYOUT/trailboss" ;;
"-m pip install") for last; do :; done; echo "$last" >>installs ;;
"-m pip "*) ;;
*) exec "{sys.executable}" "$@" ;;
esac
"""


@pytest.fixture(params=["bin", "Scripts"])
def start(request, tmp_path):
    """Runs scripts/start, and gives what it ran and all that has been installed."""
    copy, python = tmp_path / "my copy", tmp_path / "python"
    shutil.copytree(ROOT / "scripts", copy / "scripts")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, copy)
    python.write_text(PYTHON)
    python.chmod(0o755)
    env = {"PATH": os.environ["PATH"], "PYTHONPATH": ROOT, "PYTHON": python}

    def start(*arguments, settings=""):
        (copy / ".env").write_text(settings)
        ran = subprocess.check_output(
            [copy / "scripts/start", *arguments],
            cwd=copy,
            env=env | {"LAYOUT": request.param},
            text=True,
        )
        return ran.strip(), (copy / "installs").read_text().split()

    return start


def test_the_practice_extra_is_installed_only_for_the_practice_table(start):
    assert start(settings="DISCORD_TOKEN=a.b.c\r\n") == ("trailboss start", ["."])
    assert start("doctor") == ("trailboss doctor", ["."])
    assert start(settings="TRAILBOSS_KEEP_DAYS=soon") == ("trailboss start", ["."])
    for _ in range(2):
        assert start(settings="DISCORD_TOKEN=") == ("trailboss start", [".", ".[practice]"])


def test_the_practice_table_can_be_asked_for_with_a_token(start):
    ran = start("practice", "--seed", "1", settings="DISCORD_TOKEN=a.b.c")
    assert ran == ("trailboss practice --seed 1", [".", ".[practice]"])


def test_git_for_windows_checks_the_scripts_out_with_lf(tmp_path):
    def git(*arguments):
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=tmp_path, check=True)

    shutil.copy(ROOT / ".gitattributes", tmp_path)
    shutil.copy(ROOT / "scripts/start", tmp_path)
    git("init", "--quiet")
    git("add", ".")
    git("checkout-index", "--all", "--prefix=out/")
    assert b"\r" not in (tmp_path / "out/start").read_bytes()
