"""The tables that are in memory."""

import asyncio

import structlog
from websockets.frames import CloseCode

from spellbridge.data_folder import DataFolder
from spellbridge.files.house_rules import RulesFile
from spellbridge.journal import invites
from spellbridge.journal.history import History
from spellbridge.journal.tables import TableRef
from spellbridge.journal.writer import Writer
from spellbridge.server.live_table import LiveTable
from spellbridge.table.table import Table

log = structlog.get_logger()


class OpenTables:
    def __init__(self, folder: DataFolder, writer: Writer, *, heartbeat_seconds: float) -> None:
        self._folder = folder
        self._writer = writer
        self._heartbeat_seconds = heartbeat_seconds
        self._tables: dict[int, LiveTable] = {}

    def get(self, ref: TableRef) -> LiveTable:
        """A table is read from the journal when it is first needed, so start-up reads none."""
        if ref.id not in self._tables:
            table = Table(History(self._writer, ref.id), RulesFile(self._folder.rules_file(ref)))
            invitations = invites.of_table(self._writer.reader, ref)
            self._tables[ref.id] = LiveTable(ref, table, invitations, heartbeat_seconds=self._heartbeat_seconds)
        return self._tables[ref.id]

    async def heartbeat(self) -> None:
        for live in list(self._tables.values()):
            if not live.clients:
                continue
            # One table's fault must not end every table's heartbeat.
            try:
                live.heartbeat()
                live.table.refresh_rules()
            except Exception:
                log.exception("heartbeat failed", table=live.ref.name)
            await asyncio.sleep(0)

    def abandon(self, reason: str) -> None:
        """Answer nobody, and read each table from disk again. Clients reconnect and send the same ids."""
        tables, self._tables = self._tables, {}
        for live in tables.values():
            live.abandon(CloseCode.INTERNAL_ERROR, reason)
