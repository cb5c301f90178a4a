"""Logging, with tokens removed."""

import logging
import re

_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")
_IN_PAYLOAD = re.compile(r"""(['"]token['"]: ?['"])[^'"]+""")


class _Redacting(logging.Formatter):
    """Works on the finished text, so tracebacks and other libraries' lines are covered."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "<token>")
        return _IN_PAYLOAD.sub(r"\1<token>", _IN_URL.sub(r"\1<token>", text))


def start_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    # These two would log what players type, and say nothing that a host needs.
    logging.getLogger("aiosqlite").setLevel(logging.WARNING)
    logging.getLogger("discord").setLevel(logging.INFO if level == "DEBUG" else logging.WARNING)
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in record.getMessage())
