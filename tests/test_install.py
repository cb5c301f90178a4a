"""The distribution runs with nothing from the checkout, and the bot without the practice extra."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
FIGHT = """\
/initiative roll names:Tex, Annie dice:9 3
/attack target:Annie AR 6 weapon:3A 2D 2x1 range:short cover:True dice:8 6 12 3
/encounter report
"""


def test_the_wheel_holds_all_that_it_needs(tmp_path):
    def run(*command, **options):
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", **options
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    site = tmp_path / "site"
    offline = ("--no-deps", "--no-build-isolation", "--no-index")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, ROOT)
    env = os.environ | {"PYTHONPATH": str(site)}
    found = run(sys.executable, "-c", "import bot; print(bot.__file__)", env=env)
    assert Path(found.strip()).is_relative_to(site)
    shipped = (path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.*"))
    missing = (path for path in shipped if not (site / path.relative_to(ROOT)).exists())
    assert [path for path in missing if "__pycache__" not in path.parts] == []
    data = {path.name for kind in ("toml", "lark") for path in site.rglob(f"*.{kind}")}
    assert {"1-dinosaur-cowboys.toml", "2-first-law.toml", "formula.lark"} <= data
    printed = run(site / "bin" / "trailboss", "practice", "--script", "-", input=FIGHT, env=env)
    assert "3 hits · 5 damage" in printed and "battle-report.html" in printed


def test_the_bot_starts_without_the_heavy_libraries():
    script = (
        "import importlib, pkgutil, sys, cogs, bot.cli, bot.hosting.run\n"
        "for m in pkgutil.iter_modules(cogs.__path__): importlib.import_module('cogs.' + m.name)\n"
        "heavy = {'simcord', 'openpyxl', 'python_calamine', 'jinja2', 'discord'}\n"
        "print(sorted(heavy & sys.modules.keys()))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "['discord']\n", done.stderr
