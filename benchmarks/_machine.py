"""What the figures were taken on."""

import os
import platform
import re
import sqlite3
import time
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

from ._timing import Times

_PACKAGES = ("trailboss", "discord.py", "aiohttp", "pydantic", "pillow", "icepool")
_COMMIT_BYTES = 8 * 4096  # about what one attack adds to the write-ahead log
_SYNCS = 300


def facts() -> list[str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    packages = ", ".join(f"{name} {version(name)}" for name in _PACKAGES)
    return [
        f"Disk: {_file_system()}; writing and syncing {_COMMIT_BYTES // 1024} KiB "
        f"beside the databases takes {_sync_times()}",
        f"Hardware: {model[1] if model else platform.machine()}, "
        f"{len(os.sched_getaffinity(0))} cores shared by the bot and the stand-in, "
        f"{memory:.0f} GiB; load {os.getloadavg()[0]:.2f} at the start",
        f"Versions: Linux {platform.release()}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}, {packages}",
    ]


def _sync_times() -> Times:
    times, data = [], os.urandom(_COMMIT_BYTES)
    with TemporaryFile(buffering=0) as file:
        # SQLite writes over its log once that has grown, and then a sync has no size to record.
        file.write(data * _SYNCS)
        os.fsync(file.fileno())
        file.seek(0)
        for _ in range(_SYNCS):
            time.sleep(0.002)  # as between commands, the disk goes idle
            start = time.perf_counter()
            file.write(data)
            os.fdatasync(file.fileno())
            times.append(time.perf_counter() - start)
    return Times([times])


def _file_system() -> str:
    folder = Path(gettempdir()).resolve()
    mounts = (line.split() for line in Path("/proc/mounts").read_text().splitlines())
    kinds = {point: kind for _, point, kind, *_ in mounts if folder.is_relative_to(point)}
    return kinds[max(kinds, key=len)]
