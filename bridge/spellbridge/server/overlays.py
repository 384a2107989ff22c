"""The overlays that are connected to a table: what each one shows, and the styling that it is sent."""

from collections.abc import Callable

from msgspec import Struct

from spellbridge.protocol.requests import OverlayReport
from spellbridge.protocol.stream import Design, PublicLook, Source, Styling
from spellbridge.server.clients import Client
from spellbridge.server.roles import Role
from spellbridge.stream.settings import Settings
from spellbridge.table.table import Table

_UNREPORTED = OverlayReport()


class Overlays:
    def __init__(self, table: Table, settings: Settings, tell: Callable[[Client, Struct], None]) -> None:
        self._table = table
        self._settings = settings
        self._tell = tell
        self._reports: dict[Client, OverlayReport] = {}
        self._sent: dict[Client, Styling] = {}
        self._looks: dict[str, tuple[str, PublicLook]] = {}
        """The public ids and looks that were last sent, by true id."""

    def add(self, client: Client, report: OverlayReport) -> bool:
        """Only a connection's first report counts."""
        if client in self._reports:
            return False
        self._reports[client] = report
        self.restyle()
        return True

    def remove(self, client: Client) -> None:
        self._reports.pop(client, None)
        self._sent.pop(client, None)

    def follow_entry(self, caster: str | None) -> None:
        """An entry may hide, reveal or rename its caster. One with no caster may be a blank."""
        if self._reports and (caster is None or self._settings.public_look(caster) != self._looks.get(caster)):
            self.restyle()

    def restyle(self) -> None:
        """An overlay is sent only what differs, so a change to a hidden caster's look sends nothing."""
        stored = self._settings.stored
        self._looks = {id: look for id in stored.looks if (look := self._settings.public_look(id))}
        looks = dict(self._looks.values())
        for client, report in self._reports.items():
            styling = Styling(looks=looks, sounds=stored.sounds, design=self._design(report))
            if styling != self._sent.get(client):
                self._sent[client] = styling
                self._tell(client, styling)

    def sources(self, clients: set[Client]) -> list[Source]:
        """The overlays that are live. A preview in the console is none."""
        live = (client for client in clients if client.kind == "overlay" and client.sender.role is Role.VIEWER)
        found = [self._source(self._reports.get(client, _UNREPORTED)) for client in live]
        return sorted(found, key=lambda source: (source.design or "", source.view))

    def _design(self, report: OverlayReport) -> Design | None:
        return self._settings.stored.designs.get(report.design or "")

    def _source(self, report: OverlayReport) -> Source:
        design = self._design(report)
        view = report.view or (design.view if design else "all")
        fault = "Its design was deleted, so it shows nothing." if report.design and not design else None
        return Source(view=view, design=design.name if design else None, fault=fault)
