"""The steps of set-up that the daemon has seen to work, for the console's checklist."""

from collections.abc import Callable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from spellbridge.journal.history import History
from spellbridge.journal.tables import digest
from spellbridge.protocol.requests import TabletopReport
from spellbridge.protocol.stream import Platform, SetupState

_DOCUMENT = ("stream", "set-up")
# Each step, with the token whose replacement undoes it.
_STEPS = {
    "foundry:installed": None,
    "foundry:paired": "gm",
    "roll20:installed": None,
    "roll20:paired": "gm",
    "roll20:mod": "gm",
    "test_alert": "viewer",
}


class _Stored(Struct, frozen=True):
    tabletop: Platform | None = None
    ticks: dict[str, str] = {}
    """Each step that has worked, with a fingerprint of the token that it worked with."""


class Checklist:
    def __init__(self, history: History, read_tokens: Callable[[], dict[str, str]]) -> None:
        """Tokens are read afresh each time, since a command or a restore may also replace them."""
        self._history = history
        self._read_tokens = read_tokens
        self._stored = msgspec.json.decode(history.document(*_DOCUMENT) or b"{}", type=_Stored)

    def state(self, rules_fault: str | None) -> SetupState:
        ticks = self._stored.ticks
        current = self._fingerprints() if ticks else {}
        done = [step for step in current if ticks.get(step) == current[step]]
        return SetupState(tabletop=self._stored.tabletop, done=done, rules_fault=rules_fault)

    def choose(self, tabletop: Platform) -> None:
        self._store(replace(self._stored, tabletop=tabletop))

    def tick(self, *steps: str) -> None:
        current = self._fingerprints()
        self._store(replace(self._stored, ticks=self._stored.ticks | {step: current[step] for step in steps}))

    def take_report(self, report: TabletopReport) -> None:
        """A tabletop that reports is installed and paired. It is also the table's choice, until the GM makes one."""
        platforms: tuple[Platform, ...] = ("foundry", "roll20")
        for platform in platforms:
            if report.platform.lower().startswith(platform):
                self.tick(f"{platform}:installed", f"{platform}:paired", *(["roll20:mod"] if report.mod_ok else []))
                self.choose(self._stored.tabletop or platform)

    def _fingerprints(self) -> dict[str, str]:
        tokens = self._read_tokens()
        return {step: digest(tokens[role])[:8].hex() if role else "" for step, role in _STEPS.items()}

    def _store(self, new: _Stored) -> None:
        if new != self._stored:
            self._history.save_document(*_DOCUMENT, msgspec.json.encode(new))
            self._stored = new
