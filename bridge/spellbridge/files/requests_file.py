"""Reads a JSON Lines file of requests. What a request says is for the daemon to judge."""

from pathlib import Path
from typing import Any

import msgspec

from spellbridge.errors import UserError
from spellbridge.files import text

MAX_MEGABYTES = 200


def read(path: Path) -> dict[int, dict[str, Any]]:
    """Each request by its line number. Raises `UserError` at the first line that is no JSON object."""
    requests = {}
    # Not splitlines: a JSON string may hold other line separators.
    for number, line in enumerate(text.read(path, MAX_MEGABYTES).split("\n"), 1):
        if line := line.strip():
            try:
                requests[number] = msgspec.json.decode(line, type=dict[str, Any])
            except (msgspec.DecodeError, RecursionError) as error:
                raise UserError(f"{path}, line {number}: {_cause(error, line)}") from None
    if not requests:
        raise UserError(f"{path} has no requests.")
    return requests


def _cause(error: Exception, line: str) -> str:
    if isinstance(error, RecursionError):
        return "its lists or objects are nested too deeply."
    return f"{error} in `{text.clipped(line)}`. {text.remedy(line) or 'Each line is one whole JSON object.'}"
