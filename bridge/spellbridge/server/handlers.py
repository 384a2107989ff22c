"""What the answer to one of the daemon's own queries is given, and how it is registered."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from spellbridge.journal.writer import Writer
from spellbridge.protocol.base import Query
from spellbridge.server.clients import Client
from spellbridge.server.listener import Listener
from spellbridge.server.live_table import LiveTable


@dataclass(frozen=True, slots=True, kw_only=True)
class Context:
    """Who asks, and at which table. The role has been checked already."""

    client: Client
    live: LiveTable
    writer: Writer
    listener: Listener


Handlers = dict[type[Query], Callable[[Context, Any], Awaitable[Struct]]]
"""A handler raises `UserError` or `RuleError` to refuse. Slow work belongs in a thread, or in slices."""
