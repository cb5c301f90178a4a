import logging
import os

import pytest

from bot.errors import UserError
from bot.hosting.run import _Redacting
from bot.settings import load_settings


@pytest.fixture(autouse=True)
def bare(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("TRAILBOSS_", "DISCORD_")):
            monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b"TRAILBOSS_KEEP_DAYS=0", "TRAILBOSS_KEEP_DAYS is wrong"),
        (b"TRAILBOSS_LOG_LEVEL=loud", "TRAILBOSS_LOG_LEVEL is wrong"),
        (b"TRAILBOSS_SHARD_COUNT=0", "TRAILBOSS_SHARD_COUNT is wrong"),
        (b"TRAILBOSS_SHARD_IDS=first", "TRAILBOSS_SHARD_IDS is wrong"),
        (b"TRAILBOSS_SHARD_IDS=0", "must be below TRAILBOSS_SHARD_COUNT"),
        (b"TRAILBOSS_DATABASE=~nobody-at-all/t.db", "TRAILBOSS_DATABASE is wrong"),
        (b"TRAILBOSS_PRIVACY_URL=example.com/privacy", "must be a web address"),
        (b"TRAILBOSS_PRIVACY_URL=https://example.com/" + b"x" * 500, "PRIVACY_URL is wrong"),
        (b"DISCORD_TOKEN=Bot secret", "has a space"),
        (b"NAME=Jos\xe9", "not UTF-8"),
    ],
)
def test_a_bad_setting_is_named_and_the_token_is_not_quoted(tmp_path, line, words):
    (tmp_path / ".env").write_bytes(b"DISCORD_TOKEN=secret\n" + line)
    with pytest.raises(UserError, match=words) as refusal:
        load_settings().bot_token()
    assert "secret" not in refusal.value.message and "\n" not in refusal.value.message


def test_the_environment_wins_over_the_file(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("TRAILBOSS_KEEP_DAYS=5\nTRAILBOSS_SHARD_COUNT=4\n")
    monkeypatch.setenv("TRAILBOSS_KEEP_DAYS", "7")
    monkeypatch.setenv("TRAILBOSS_SHARD_IDS", "3, 1,3")
    settings = load_settings()
    assert (settings.keep_days, settings.shard_count, settings.shard_ids) == (7, 4, (1, 3))


def test_tokens_are_taken_out_of_messages_and_tracebacks():
    error = OSError("POST /interactions/1/aaa/callback, PATCH /webhooks/2/bbb?wait=1")
    payload = {"token": "ccc", "Authorization": "Bot ddd"}
    record = logging.makeLogRecord({"msg": str(payload), "exc_info": (OSError, error, None)})
    text = _Redacting("ddd").format(record)
    assert text.count("<token>") == 4
    assert not any(token in text for token in ("aaa", "bbb", "ccc", "ddd"))
