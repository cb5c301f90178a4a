"""The zip around a workbook, measured before any of it is parsed."""

import io
import re
import zipfile

from bot import limits
from bot.errors import UserError

SPRAWLING = (
    "This workbook spreads over far more cells than a roster needs. "
    "Copy the roster into a new one, or save it as CSV UTF-8."
)

_MOST_TAGS = 400_000  # a few seconds of parsing
_MOST_SHEETS = 50
_SHEET = re.compile(rb"<(?:[\w.-]+:)?sheet\s")


def unpacked(data: bytes) -> io.BytesIO:
    """The same archive with nothing compressed, so no part can outgrow its declared size."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(plain, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if sum(part.file_size for part in parts.values()) > limits.ROSTER_UNPACKED_BYTES:
            raise UserError(
                f"This workbook unpacks to more than {limits.ROSTER_UNPACKED_BYTES / 1e6:g} MB. "
                "Copy the roster into a new one, or save it as CSV UTF-8."
            )
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("a compression that workbooks don't use")
            with source.open(part) as packed:
                content = packed.read(part.file_size)
            _check_markup(content.replace(b"\0", b""))
            target.writestr(name, content)
    if plain.getvalue().count(b"<") > _MOST_TAGS:
        raise UserError(SPRAWLING)
    return plain


def _check_markup(content: bytes) -> None:
    # Entities, and sheets that share one part, both multiply the work past the size limit.
    if b"<!ENTITY" in content:
        raise zipfile.BadZipFile("XML entities")
    if len(_SHEET.findall(content)) > _MOST_SHEETS:
        raise UserError(
            f"This workbook has more than {_MOST_SHEETS} sheets. Copy the roster into a new one."
        )
