"""A stand-in for Discord's REST API and gateway, on 127.0.0.1, for real bot processes.

    async with Discord() as discord:
        saloon, tex = discord.server().channel(), discord.user("Tex")
        bot = await discord.bot("bot.cli:main", "run").start()

        call = await discord.slash(tex, saloon, "combatant add", name="Tex", armor=6)
        card = await call.result()
        assert "Tex" in card.text and not card.private

        discord.faults.fail("POST", "/callback", status=502, after=True)
        undo = await discord.click(tex, card, label="Undo")
        await undo.acknowledged()

        await bot.kill()
        await bot.start()
        assert not discord.violations

It refuses what Discord would, with Discord's error codes, and lists each refusal in `violations`.
Injected faults are not violations. What Discord's own client would never send, such as an unknown
option or a click on a disabled button, raises `ValueError` in the test.

It shows what a user would see. A public reply to a private or deleted message is `dangling`. A menu
won't send the same pick twice until its message is edited. Where the bot is not installed, all
replies to a `discord.user(use_external_apps=False)` are private. The bot's token has no access
to a `channel.private_thread()` until `thread.add(discord.me)`.

To change the scene, assign: `channel.permissions.embed_links = False`, `thread.archived = True`,
`message.deleted = True`, `channel.refuses_uploads = 400001`, `discord.deadline = 0.1`,
`discord.rates.per_channel = Rate(2, 1.0)`.

In benchmarks, read `call.latency`, send bursts inside `with discord.together():`, and soak with
`Discord(history=False)`. All times come from `time.perf_counter`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .calls import Call as Call
    from .driver import Discord as Discord
    from .messages import File as File
    from .messages import Message as Message
    from .places import Channel as Channel
    from .places import Server as Server
    from .places import User as User
    from .process import BotProcess as BotProcess
    from .rates import Rate as Rate

_HOMES = {
    "BotProcess": "process",
    "Call": "calls",
    "Channel": "places",
    "Discord": "driver",
    "File": "messages",
    "Message": "messages",
    "Rate": "rates",
    "Server": "places",
    "User": "places",
}


# Lazy, because the bot's process imports this package to reach `launch` and its memory is measured.
def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
