"""Sampling bots with py-spy while a measure runs."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from ._contenders import Contender

_RATE = 250


@asynccontextmanager
async def profiled(folder: Path | None, *contenders: Contender) -> AsyncIterator[None]:
    async with AsyncExitStack() as spies:
        for contender in contenders:
            if folder:
                await spies.enter_async_context(_spy(contender, folder / f"{contender.name}.txt"))
        yield


@asynccontextmanager
async def _spy(contender: Contender, file: Path) -> AsyncIterator[None]:
    file.parent.mkdir(parents=True, exist_ok=True)
    spy = await asyncio.create_subprocess_exec(
        *("py-spy", "record", "--format", "raw", "--threads", "--rate", str(_RATE)),
        # Pausing a bot for each sample makes it several times slower, and idle threads look busy.
        *("--nonblocking", "--gil"),
        *("--pid", str(contender.bot.pid), "--output", str(file)),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    cpu = contender.cpu()
    try:
        yield
        cpu = contender.cpu() - cpu
    finally:
        if spy.returncode is None:
            spy.send_signal(signal.SIGINT)
        said, _ = await spy.communicate()
    if spy.returncode:
        raise RuntimeError(f"py-spy failed: {said.decode()}")
    print(f"{file}: {_RATE} samples a second, {cpu:.2f} s of CPU", file=sys.stderr)
