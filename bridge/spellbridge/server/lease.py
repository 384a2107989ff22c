"""Which of a table's tabletop connections acts. Two tabs of one GM must not both write to her game."""

import time

from spellbridge.server.clients import Client

HEARTBEATS_PER_LEASE = 3


class TabletopLease:
    def __init__(self, heartbeat_seconds: float) -> None:
        self.seconds = HEARTBEATS_PER_LEASE * heartbeat_seconds
        self.holder: Client | None = None
        self._ends = 0.0

    def claim(self, client: Client) -> None:
        """The tabletop counts the lease from before it asked, so the lease always ends there first."""
        now = time.monotonic()
        if client.kind == "tabletop" and (self.holder in (None, client) or now > self._ends):
            self.holder, self._ends = client, now + self.seconds

    @property
    def has_lapsed(self) -> bool:
        return self.holder is not None and time.monotonic() > self._ends
