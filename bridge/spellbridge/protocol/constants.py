"""The protocol's version, limits and close codes."""

from enum import IntEnum
from typing import Any

PROTOCOL = 1
MAX_MESSAGE_BYTES = 2 * 1024 * 1024
PAGE = 200
"""The most entries in one answer."""

Message = dict[str, Any]
"""A frame as a client holds it."""


class Close(IntEnum):
    BAD_HELLO = 4400
    WRONG_TOKEN = 4401
    DECLINED = 4403
    SILENT = 4408
    TOO_MANY = 4429
