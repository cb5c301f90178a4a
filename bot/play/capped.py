"""Reading an untrusted file in a child process, which is killed past a time or memory limit."""

import asyncio
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE
from typing import TypeVar

from bot import limits
from bot.errors import UserError

_T = TypeVar("_T")

_CHILD = f"from {__name__} import _answer; _answer()"
# The time limit is at least this many times Python's start-up, to allow for slow machines.
_START_UPS = 5
_SLOWEST = 3  # times the usual limit


async def capped(read: Callable[[], _T], than: str) -> _T:
    """What `read` gives or refuses, which like it must pickle. Cancelling ends the process.

    `than` ends the refusal of a file that takes too much.
    """
    too_much = UserError(f"This file takes far more time or memory to read than {than}")
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", _CHILD),
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl+C is for the parent, which lets a reading finish
    )
    try:
        async with asyncio.timeout(limits.READING_WAIT_SECONDS):
            answer, errors = await child.communicate(pickle.dumps(read))
    except TimeoutError:
        raise too_much from None
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if child.returncode == 1:
        raise RuntimeError(f"The file reader failed:\n{errors.decode(errors='replace')}")
    if child.returncode:
        raise too_much
    result: _T | UserError = await asyncio.to_thread(pickle.loads, answer)  # it may compile a game
    if isinstance(result, UserError):
        raise result
    return result


def _answer() -> None:
    """The child process: read the file and send the result to the parent."""
    read = pickle.load(sys.stdin.buffer)
    _cap()
    try:
        result = read()
    except UserError as error:
        result = UserError(error.message, *error.examples)  # a subclass may not unpickle
    except MemoryError:
        os._exit(2)  # a normal exit would need memory
    pickle.dump(result, sys.stdout.buffer)


def _cap() -> None:
    """Cap time and memory. It is processor time, so other load can't get a file refused."""
    if sys.platform != "win32":
        least = limits.READING_SECONDS
        seconds = min(max(least, _START_UPS * time.process_time()), _SLOWEST * least)
        signal.setitimer(signal.ITIMER_PROF, seconds)  # its signal kills, even inside C code
    cap_memory(limits.READING_BYTES)


def cap_memory(most: int) -> None:
    """Of this process, in bytes. Only Linux can."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (most, most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # Rust aborts when memory runs out
