"""Each rule of the stand-in fires just past its limit, and real discord.py bots run on it."""

import json
import resource
import signal
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from discord.utils import snowflake_time

from tests.standin import Discord, File, Rate, world
from tests.standin.limits import FILE_BYTES
from tests.standin.wire import snowflake

FLOOR, SAMPLE = "benchmarks.floor:main", "tests.standin.sample_bot:main"
HELLO = {"content": "Howdy"}
SECRET = {"content": "AR 6", "flags": 64}


def option(name="target", type=3, **more):
    return {"name": name, "description": "d", "type": type, **more}


def command(name="attack", *options, **more):
    return {"name": name, "description": "d", "options": list(options), **more}


class Table:
    """A scene in which the test itself plays the bot, in bare HTTP."""

    def __init__(self, discord, http):
        self.discord, self.http = discord, http
        self.server, self.user = discord.server(), discord.user()
        self.channel = self.server.channel()

    async def open(self):
        # Rules that depend on the clock are tested by moving their limits, never by waiting.
        self.discord.deadline = 3600
        self.discord.rates.overall = self.discord.rates.per_channel = Rate(1000, 3600)
        await self.sync([command("attack", option(autocomplete=True), integration_types=[0, 1])])
        return self

    async def ask(self, method, path, body=None, files=(), token=None):
        """The error code, or else the status if it isn't a success, or else None."""
        sent = {"json": body}
        if files:
            sent = {
                "data": aiohttp.FormData({"payload_json": json.dumps(body)}, quote_fields=False)
            }
            for index, data in enumerate(files):
                sent["data"].add_field(f"files[{index}]", data, filename=f"{index}.png")
        headers = {"Authorization": f"Bot {token or self.discord.token}"}
        url = f"{self.discord.origin}/api/v10{path}"
        async with self.http.request(method, url, headers=headers, **sent) as response:
            self.headers, self.body = response.headers, await response.json(content_type=None)
            return None if response.ok else self.body["code"] or response.status

    async def sync(self, commands):
        return await self.ask("PUT", "/applications/1/commands", commands)

    async def call(self, channel=None):
        return await self.discord.slash(self.user, channel or self.channel, "attack")

    async def answer(self, call, type=4, data=HELLO, files=()):
        path = f"/interactions/{call.id}/{call.token}/callback?with_response=1"
        return await self.ask("POST", path, {"type": type, "data": data}, files)

    async def follow_up(self, call, data=HELLO):
        return await self.ask("POST", f"/webhooks/1/{call.token}", data)

    async def own(self, method, call, data=None, which="@original", files=()):
        return await self.ask(method, f"/webhooks/1/{call.token}/messages/{which}", data, files)

    async def post(self, data=HELLO, channel=None, files=()):
        path = f"/channels/{(channel or self.channel).id}/messages"
        return await self.ask("POST", path, data, files)

    async def edit(self, message, data=HELLO):
        return await self.ask(
            "PATCH", f"/channels/{message.channel.id}/messages/{message.id}", data
        )

    async def pin(self, message):
        return await self.ask("PUT", f"/channels/{message.channel.id}/messages/pins/{message.id}")

    async def connect(self, op=2, **data):
        socket = await self.http.ws_connect(self.discord.gateway.url)
        assert (await socket.receive_json())["op"] == 10
        await socket.send_json({"op": op, "d": {"token": self.discord.token, "intents": 1, **data}})
        return socket

    @property
    def codes(self):
        return [violation.code or violation.status for violation in self.discord.violations]


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord


@pytest.fixture
async def table(discord):
    async with aiohttp.ClientSession() as http:
        yield await Table(discord, http).open()


def x(length):
    return "x" * length


def embed(**parts):
    return {"embeds": [parts]}


def button(custom_id="b", label="Next"):
    return {"type": 2, "style": 1, "custom_id": str(custom_id), "label": label}


def rows(*contents):
    return {"components": [{"type": 1, "components": items} for items in contents]}


def menu(count=1, label="l"):
    options = [{"label": label, "value": str(n)} for n in range(count)]
    return {"type": 3, "custom_id": "m", "options": options}


def modal(title="t", fields=1, label="l"):
    inputs = ([{"type": 4, "custom_id": str(n), "label": label}] for n in range(fields))
    return {"title": title, "custom_id": "m", **rows(*inputs)}


def choices(count=1, name="n", value="v"):
    return {"choices": [{"name": name, "value": value}] * count}


def bulky(total):
    """A command of exactly so many characters, most of them in choices."""
    options = [option(name, **choices(19, x(100), x(100))) for name in "ab"]
    options.append(option("c", **choices(1, x(100), x(100))))
    return [command("z", *options, option("e", **choices(1, x(100), x(total - 7910))))]


MESSAGE_LIMITS = {
    "content": (2000, lambda n: {"content": x(n)}),
    "embeds": (10, lambda n: {"embeds": [{"title": "t"}] * n}),
    "together": (6000, lambda n: {"embeds": [{"description": x(k)} for k in (3000, n - 3000)]}),
    "title": (256, lambda n: embed(title=x(n))),
    "description": (4096, lambda n: embed(description=x(n))),
    "footer": (2048, lambda n: embed(footer={"text": x(n)})),
    "author": (256, lambda n: embed(author={"name": x(n)})),
    "fields": (25, lambda n: embed(fields=[{"name": "n", "value": "v"}] * n)),
    "field name": (256, lambda n: embed(fields=[{"name": x(n), "value": "v"}])),
    "field value": (1024, lambda n: embed(fields=[{"name": "n", "value": x(n)}])),
    "rows": (5, lambda n: rows(*([button(k)] for k in range(n)))),
    "row": (5, lambda n: rows([button(k) for k in range(n)])),
    "custom_id": (100, lambda n: rows([button(x(n))])),
    "unique": (1, lambda n: rows(*[[button()]] * n)),
    "button label": (80, lambda n: rows([button(label=x(n))])),
    "menu options": (25, lambda n: rows([menu(n)])),
    "option label": (100, lambda n: rows([menu(label=x(n))])),
    "to itself": (0, lambda n: rows([menu(), *[button()] * n])),
    "max_values": (2, lambda n: rows([menu(2) | {"max_values": n}])),
}
OTHER_LIMITS = {
    "modal title": (9, 45, lambda n: modal(title=x(n))),
    "modal fields": (9, 5, lambda n: modal(fields=n)),
    "field label": (9, 45, lambda n: modal(label=x(n))),
    "choices": (8, 25, choices),
    "choice name": (8, 100, lambda n: choices(name=x(n))),
    "choice value": (8, 100, lambda n: choices(value=x(n))),
}
TREE_LIMITS = {
    "commands": (100, lambda n: [command(f"c{k}") for k in range(n)]),
    "options": (25, lambda n: [command("c", *(option(f"o{k}") for k in range(n)))]),
    "/group options": (25, lambda n: [command("group", *(option(f"s{k}", 1) for k in range(n)))]),
    "choices": (25, lambda n: [command("c", option(**choices(n)))]),
    "/c description": (100, lambda n: [command("c", description=x(n))]),
    "target description": (100, lambda n: [command("c", option(description=x(n)))]),
    "valid name": (32, lambda n: [command(x(n))]),
    "in all": (8000, bulky),
}
BAD_TREES = [
    ("valid name", [command("Attack")]),
    ("valid name", [command("c", option("two words"))]),
    ("description", [command(description="")]),
    ("unique", [command(), command()]),
    ("unique", [command("c", option(), option())]),
    ("required after", [command("c", option("a"), option("b", required=True))]),
    ("mixes", [command("c", option("a", 1), option("b"))]),
    ("too deeply", [command("c", option("a", 1, options=[option("b", 1)]))]),
    ("and autocomplete", [command("c", option(autocomplete=True, **choices()))]),
]


@pytest.mark.parametrize("rule", MESSAGE_LIMITS)
async def test_message_limits_hold_on_every_route(table, rule):
    most, make = MESSAGE_LIMITS[rule]
    call = await table.call()
    for send in (
        lambda data: table.answer(call, 4, data),
        lambda data: table.own("PATCH", call, data),
        lambda data: table.follow_up(call, data),
        table.post,
        lambda data: table.edit(call.original, data),
    ):
        assert await send(make(most + 1)) == 50035
        assert rule in table.discord.violations[-1].detail
        assert await send(make(most)) is None
    assert table.codes == [50035] * 5


@pytest.mark.parametrize("rule", OTHER_LIMITS)
async def test_modal_and_autocomplete_limits(table, discord, rule):
    type, most, make = OTHER_LIMITS[rule]
    call = await table.call()
    if type == 8:
        call = await discord.autocomplete(table.user, table.channel, "attack", target="R")
    assert await table.answer(call, type, make(most + 1)) == 50035
    assert rule in discord.violations[0].detail
    assert await table.answer(call, type, make(most)) is None


@pytest.mark.parametrize("rule", TREE_LIMITS)
async def test_command_limits(table, discord, rule):
    most, make = TREE_LIMITS[rule]
    assert await table.sync(make(most + 1)) == 50035
    assert rule in discord.violations[0].detail and discord.syncs == 1
    assert await table.sync(make(most)) is None
    assert discord.syncs == 2


@pytest.mark.parametrize(("rule", "commands"), BAD_TREES)
async def test_command_rules(table, discord, rule, commands):
    assert await table.sync(commands) == 50035
    assert rule in discord.violations[0].detail


async def test_file_limits(table):
    assert await table.post(files=[b"."] * 11) == 50035
    assert await table.post(files=[b"."] * 10) is None
    assert await table.post(files=[bytes(FILE_BYTES + 1)]) == 40005
    assert await table.post({"attachments": [{"id": 3}]}, files=[b"."]) == 50035


async def test_an_edit_keeps_what_it_does_not_name(table):
    call = await table.call()
    await table.answer(call, 4, HELLO | embed(title="Card"), files=[b"\r\n--one\r\n"])
    await table.own("PATCH", call, {"content": "Edited"}, files=[b"two"])
    message = await call.result()
    assert message.text == "Edited\nCard"
    assert [file.data for file in message.files] == [b"\r\n--one\r\n", b"two"]
    await table.own("PATCH", call, {"attachments": []})
    assert not message.files and len(message.edited_at) == 2


async def test_an_update_drops_the_picture_that_attachments_does_not_list(table, discord):
    card = embed(image={"url": "attachment://0.png"}) | rows([button()])
    await table.post(card, files=[b"picture", b"file"])
    assert [file["filename"] for file in table.body["attachments"]] == ["1.png"]
    (message,) = table.channel.messages
    await table.answer(await discord.click(table.user, message, label="Next"), 7, {})
    assert not message.files


async def test_a_channel_can_refuse_uploads_on_every_route(table):
    table.channel.refuses_uploads, call = 400001, await table.call()
    assert await table.post(files=[b"."]) == await table.answer(call, files=[b"."]) == 400001
    assert await table.answer(call) is None
    assert await table.own("PATCH", call, HELLO, files=[b"."]) == 400001


async def test_a_nonce_stops_a_second_copy_for_a_while_if_it_is_enforced(table, discord):
    once = HELLO | {"nonce": x(25), "enforce_nonce": True}
    discord.faults.fail("POST", "/messages$", status=503, after=True)
    assert [await table.post(once) for _ in range(2)] == [503, None]
    assert [str(message.id) for message in table.channel.messages] == [table.body["id"]]
    await table.post(once | {"enforce_nonce": False})
    discord.nonce_lifetime = 0
    await table.post(once)
    assert len(table.channel.messages) == 3
    assert await table.post(once | {"nonce": x(26)}) == 50035


async def test_a_private_thread_takes_replies_but_no_posts_until_the_bot_is_added(table, discord):
    thread = table.channel.private_thread(table.user)
    assert await table.answer(await table.call(thread)) is None
    assert await table.post(channel=thread) == 50001
    thread.add(discord.me)
    assert await table.post(channel=thread) is None


async def test_empty_malformed_and_unknown_requests_are_violations(table):
    await table.post({"content": " "})
    await table.post({"embeds": [3]})
    await table.ask("GET", "/guilds/1/members")
    await table.ask("GET", "/users/@me", token="wrong")
    assert table.codes == [50006, 50035, 404, 401]


async def test_the_first_response_is_due_in_three_seconds(table, discord):
    discord.deadline = Discord().deadline
    call = await table.call()
    call.sent_at -= 3.001
    assert await table.answer(call) == 10062
    with pytest.raises(TimeoutError, match="10062"):
        await call.acknowledged(within=0)


async def test_an_interaction_is_acknowledged_once_and_first(table):
    call = await table.call()
    assert await table.follow_up(call) == 10015
    assert await table.answer(call, 7) == await table.answer(call, 8, choices()) == 50035
    assert await table.answer(call, 5, {}) is None
    assert await table.answer(call, 9, modal()) == 40060


async def test_a_token_expires_but_the_bot_token_can_still_edit(table, discord):
    old, expired = await table.call(), await table.call()
    for call in (old, expired):
        await table.answer(call)
    old.sent_at -= 15 * 60
    assert await table.follow_up(old) == 50027
    assert await table.follow_up(expired) is None
    discord.expire_tokens()
    assert await table.own("PATCH", expired, HELLO) == 50027
    assert await table.edit(expired.original) is None


async def test_a_public_defer_makes_a_private_followup_public(table):
    call = await table.call()
    await table.answer(call, 5, {})
    assert call.deferred and call.result_at is None
    await table.follow_up(call, SECRET)
    assert not (await call.result()).private
    assert call.sent_at < call.acknowledged_at < call.result_at
    assert table.codes == [200]


async def test_settling_the_placeholder_allows_a_private_followup(table):
    call = await table.call()
    await table.answer(call, 5, {})
    await table.own("PATCH", call, HELLO)
    await table.own("DELETE", call)
    await table.follow_up(call, SECRET)
    assert (await call.result()).private
    assert table.channel.messages == [await call.followup()] and not table.codes


async def test_a_private_message_stays_private(table, discord):
    call = await table.call()
    await table.answer(call, 5, {"flags": 64})
    await table.own("PATCH", call, rows([button()]) | {"flags": 0})
    assert call.original.private
    assert await table.edit(call.original) == 10008
    with pytest.raises(ValueError, match="can't see"):
        await discord.click(discord.user("Stranger"), call.original, label="Next")


async def test_deleted_messages_and_channels(table):
    call = await table.call()
    await table.answer(call)
    await table.follow_up(call)
    extra = await call.followup()
    assert await table.own("PATCH", call, HELLO, extra.id) is None
    assert await table.own("DELETE", call, which=extra.id) is None
    assert await table.own("PATCH", call, HELLO, extra.id) == await table.edit(extra) == 10008
    await table.ask("DELETE", f"/channels/{table.channel.id}/messages/{call.original.id}")
    assert await table.own("GET", call) == 10008
    table.channel.delete()
    assert await table.post() == await table.follow_up(call) == 10003


@pytest.mark.parametrize(
    ("permission", "code"),
    [
        ("send_messages", 50013),
        ("embed_links", 50013),
        ("attach_files", 50013),
        ("view_channel", 50001),
    ],
)
async def test_permissions_bind_the_bot_token_but_not_replies(table, permission, code):
    assert await table.post(embed(title="t"), files=[b"."]) is None
    table.channel.permissions.update(**{permission: False})
    assert await table.post(embed(title="t"), files=[b"."]) == code
    call = await table.call()
    assert json.loads(call.event)["app_permissions"] == str(table.channel.permissions.value)
    assert await table.answer(call, 4, embed(title="t"), files=[b"."]) is None


async def test_pins(table):
    await table.post()
    [message] = table.channel.messages
    table.channel.pinned_ids.update(range(250))
    assert await table.pin(message) == 30003
    table.channel.permissions.pin_messages = False
    assert await table.pin(message) == 50013


async def test_archived_and_locked_threads(table):
    thread = table.channel.thread()
    await table.post(channel=thread)
    [message] = thread.messages
    thread.archived = thread.locked = True
    assert await table.edit(message) == await table.pin(message) == 50083
    assert await table.post(channel=thread) == 160005
    thread.locked = False
    assert await table.post(channel=thread) is None and not thread.archived


async def test_a_user_install_can_only_answer(table, discord):
    channel = discord.server(installed=False).channel()
    call = await table.call(channel)
    assert json.loads(call.event)["authorizing_integration_owners"] == {"1": str(table.user.id)}
    await table.answer(call)
    assert [await table.follow_up(call) for _ in range(6)] == [None] * 5 + [40094]
    assert await table.post(channel=channel) == await table.edit(call.original) == 50001


async def test_the_rate_limit_of_a_channel(table, discord):
    assert Discord().rates.per_channel == (5, 5)
    discord.rates.per_channel = Rate(5, 3600)
    assert [await table.post() for _ in range(6)] == [None] * 5 + [429]
    assert table.headers["Via"] and table.headers["X-RateLimit-Remaining"] == "0"
    assert table.body["retry_after"] > 0 and not table.body["global"]
    assert await table.post(channel=table.server.channel()) is None
    discord.rates.per_channel = Rate(5, 0)
    assert await table.post() is None


async def test_the_global_rate_limit_spares_replies(table, discord):
    assert Discord().rates.overall == (50, 1)
    discord.rates.overall = Rate(50, 3600)
    outcomes = [await table.post(channel=table.server.channel()) for _ in range(50)]
    assert outcomes == [None] * 49 + [429], "the sync was the first of the 50"
    assert table.body["global"] and table.headers["X-RateLimit-Global"]
    assert await table.answer(await table.call()) is None


async def test_faults_strike_before_or_after_the_effect(table, discord):
    fault = discord.faults.fail("POST", "/messages$", code=50013, times=2)
    discord.faults.fail("*", "/channels/", status=502, after=True)
    assert await table.ask("GET", "/users/@me") is None
    assert [await table.post() for _ in range(4)] == [50013, 50013, 502, None]
    assert len(table.channel.messages) == 2 and fault.hits == 2 and not table.codes


async def test_a_delayed_request_can_miss_the_deadline(table, discord):
    discord.deadline = 0.02
    discord.faults.delay("POST", "/callback", 0.03)
    assert await table.answer(await table.call()) == 10062


async def test_a_delayed_response_follows_the_effect(table, discord):
    discord.faults.delay("POST", "/callback", 0.01, after=True)
    assert await table.answer(await table.call()) is None and not table.codes


async def test_the_driver_sends_only_what_a_client_could(table, discord):
    armor = option("armor", 4, required=True, min_value=1, max_value=30)
    add = option("add", 1, options=[armor, option("side", **choices(1, "Posse", "p"))])
    await table.sync([command("combatant", add)])
    for path, options, complaint in [
        ("dance", {}, "No command"),
        ("combatant", {}, "has subcommands"),
        ("combatant add", {}, "needs armor"),
        ("combatant add", {"armor": "6"}, "can't be"),
        ("combatant add", {"armor": 31}, "from 1 to 30"),
        ("combatant add", {"armor": 6, "hat": 1}, "No option"),
        ("combatant add", {"armor": 6, "side": "Law"}, "No choice"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            await discord.slash(table.user, table.channel, path, **options)
    with pytest.raises(ValueError, match="isn't offered"):
        await discord.slash(table.user, discord.dm(table.user, installed=False), "combatant add")


def test_snowflakes_increase_and_carry_the_time():
    ids = [snowflake() for _ in range(1000)]
    assert ids == sorted(set(ids))
    assert abs(snowflake_time(ids[-1]) - datetime.now(UTC)) < timedelta(minutes=5)


@pytest.mark.parametrize(
    ("identify", "code"),
    [({"token": "wrong"}, 4004), ({"shard": [2, 2]}, 4010), ({"intents": 1 << 15}, 4014)],
)
async def test_the_gateway_turns_away_a_bad_login(table, discord, identify, code):
    socket = await table.connect(**identify)
    assert (await socket.receive()).data == code
    assert table.codes == [code] and discord.gateway.logins == 0


async def test_the_gateway_can_refuse_connections(table, discord):
    discord.gateway.refuse()
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await table.connect()
    discord.gateway.accept()
    socket = await table.connect(op=6, session_id="unknown", seq=1)
    assert (await socket.receive_json())["op"] == 9


async def test_without_history_memory_is_bounded_and_old_messages_can_be_edited(monkeypatch):
    monkeypatch.setattr(world, "REMEMBERED_CALLS", 3)
    async with Discord(history=False) as discord, aiohttp.ClientSession() as http:
        table = await Table(discord, http).open()
        await table.post()
        tracker = f"/channels/{table.channel.id}/messages/{table.body['id']}"
        for _ in range(10):
            await table.answer(await table.call())
        assert len(discord.calls) == len(table.channel.messages) == 3
        assert await table.ask("PATCH", tracker, HELLO) is None
        await table.ask("DELETE", tracker)
        assert await table.ask("PATCH", tracker, HELLO) == 10008


async def test_the_floor_answers_a_burst_and_survives_the_gateway(discord):
    discord.deadline = 3600
    server, tex = discord.server(), discord.user()
    channels = [server.channel() for _ in range(50)]
    bot = await discord.bot(FLOOR).start()
    assert [session.intents for session in discord.gateway.sessions.values()] == [1]

    typing = await discord.autocomplete(tex, channels[0], "attack", target="Ri")
    assert len(await typing.choices()) == 12
    with discord.together():
        calls = [await discord.slash(tex, c, "attack", target="Ripper 1") for c in channels]
    assert all("3 hits" in card.text for card in [await call.result() for call in calls])
    assert len({call.sent_at for call in calls}) == 1 and calls[0].latency > 0

    discord.gateway.drop()
    missed = await discord.slash(tex, channels[0], "attack", target="Ripper 1")
    await missed.result()
    assert (discord.gateway.logins, discord.gateway.resumes) == (1, 1)

    discord.gateway.drop(resumable=False)
    await discord.until(lambda: discord.gateway.connected)
    assert discord.gateway.logins == 2 and discord.gateway.heartbeats and not discord.violations

    call = await discord.slash(tex, channels[0], "attack", target="Ripper 1")
    await discord.redeliver(call)
    await discord.until(lambda: discord.violations)
    assert [violation.code for violation in discord.violations] == [40060]
    assert 10e6 < bot.rss < 1e9 and await bot.kill() == -signal.SIGKILL and bot.peak_rss > 10e6


async def test_discord_py_understands_every_kind_of_interaction(discord):
    discord.deadline = 3600
    server, tex = discord.server(), discord.user()
    saloon = server.channel()
    bot = await discord.bot(SAMPLE).start()

    options = {"name": "Doc", "armor": 6, "player": tex, "role": server.role("GM")}
    card = await (await discord.slash(tex, saloon, "posse add", **options)).result()
    assert card.text == "Doc 6 Tex GM"

    upload = File("my posse.csv", b"name\r\nDoc\r\n")
    call = await discord.slash(tex, saloon, "echo", file=upload)
    copy = await call.result()
    assert copy.private and [(f.name, f.data) for f in copy.files] == [(upload.name, upload.data)]
    assert not (await call.followup()).private

    pick = await discord.select(tex, card, "Rifle")
    assert await pick.result() is card and card.text == "Picked ['r']"
    opener = await discord.click(tex, card, label="Rename")
    await opener.modal()

    async def where(channel):
        return (await (await discord.slash(tex, channel, "where")).result()).text

    assert (await where(saloon.thread())).startswith("Thread server embeds=True")
    assert (await where(discord.dm(tex))).startswith("DMChannel server")
    form = await discord.submit_modal(opener, {"Name": "Kid"})
    assert (await form.result()).text == "Now Kid"

    other = discord.server()
    assert "servers=2" in await where(saloon)
    other.kick_bot()
    assert "servers=1" in await where(saloon)
    assert (await where(other.channel())).startswith("TextChannel user")

    discord.rates.per_channel = Rate(2, 0.05)
    fault = discord.faults.fail("PATCH", "/channels/", status=429, retry_after=0.01)
    await (await discord.slash(tex, saloon, "track", edits=3)).result()
    tracker = saloon.messages[-1]
    assert tracker.text == "Round 3" and tracker.pinned and fault.hits == 1

    saloon.permissions.embed_links = False
    report = await where(saloon)
    assert "embeds=False" in report
    assert report.endswith(f"pid={bot.pid} tests.standin.sample_bot"), "it imported server code"
    assert "ERROR" not in bot.log
    assert all(violation.status == 429 for violation in discord.violations)


async def test_two_processes_share_the_servers(discord):
    discord.deadline = 3600
    tex = discord.user()
    channels = [discord.server(shard=(n, 2)).channel() for n in (0, 1)] + [discord.dm(tex)]
    bots = [await discord.bot(SAMPLE, env={"TRAILBOSS_SHARD_IDS": n}).start() for n in (0, 1)]
    for channel, bot in zip(channels, [*bots, bots[0]], strict=True):
        reply = await (await discord.slash(tex, channel, "where")).result()
        assert f"servers=1 pid={bot.pid} " in reply.text


async def test_a_bot_with_two_shards_restarts_and_meets_a_full_disk(discord):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))

    async def save():
        return (await (await discord.slash(tex, discord.dm(tex), "save")).result()).text

    discord.deadline, discord.gateway.recommended_shards, tex = 3600, 2, discord.user()
    bot = await discord.bot(SAMPLE, "run", preexec=fill_the_disk).start()
    assert discord.gateway.connected == {0, 1}
    assert "too large" in await save()
    bot.limit_file_size(None)
    assert await save() == "10000"
    assert await bot.stop() == 7
    await bot.start()
    assert discord.gateway.logins == 4 and bot.log.count("arguments: run\n") == 2


async def test_a_bot_with_the_wrong_token_fails_to_start(discord):
    with pytest.raises(RuntimeError, match="LoginFailure"):
        await discord.bot(FLOOR, env={"DISCORD_TOKEN": "wrong"}).start()
    assert [violation.status for violation in discord.violations] == [401]
