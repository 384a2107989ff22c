"""The tables that are in memory."""

import asyncio
from collections import defaultdict
from functools import partial

import structlog
from websockets.frames import CloseCode

from spellbridge.data_folder import DataFolder
from spellbridge.files.rules_file import RulesFile
from spellbridge.journal import invites
from spellbridge.journal.history import History
from spellbridge.journal.tables import TableRef, tokens
from spellbridge.journal.writer import Writer
from spellbridge.server.live_table import LiveTable
from spellbridge.slices import Slices
from spellbridge.stream.checklist import Checklist
from spellbridge.table.rules_change import refresh_rules
from spellbridge.table.table import Table

log = structlog.get_logger()


class OpenTables:
    def __init__(self, folder: DataFolder, writer: Writer, *, heartbeat_seconds: float) -> None:
        self._folder = folder
        self._writer = writer
        self._heartbeat_seconds = heartbeat_seconds
        self._tables: dict[int, LiveTable] = {}
        self._loading: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def get(self, ref: TableRef) -> LiveTable:
        """A table is read from the journal when it is first needed, so start-up reads none."""
        async with self._loading[ref.id]:
            # If a commit fails meanwhile, the table lands in a dictionary that was abandoned, and is read again.
            while ref.id not in (tables := self._tables):
                tables[ref.id] = await self._load(ref)
            return tables[ref.id]

    async def heartbeat(self) -> None:
        slices = Slices()
        for live in list(self._tables.values()):
            if not live.clients:
                continue
            # One table's fault, or its long request, must not hold up every table's heartbeat.
            try:
                live.heartbeat()
                if not live.table.lock.locked():
                    await refresh_rules(live.table)
            except Exception:
                log.exception("heartbeat failed", table=live.ref.name)
            await slices.pause()

    def abandon(self, reason: str) -> None:
        """Answer nobody, and read each table from disk again. Clients reconnect and send the same ids."""
        tables, self._tables = self._tables, {}
        for live in tables.values():
            live.abandon(CloseCode.INTERNAL_ERROR, reason)

    async def _load(self, ref: TableRef) -> LiveTable:
        table = await Table.load(History(self._writer, ref.id), RulesFile(self._folder.rules_file(ref)))
        await refresh_rules(table)
        invitations = invites.of_table(self._writer.reader, ref)
        checklist = Checklist(table.history, partial(tokens, self._writer.reader, ref))
        return LiveTable(ref, table, invitations, checklist, heartbeat_seconds=self._heartbeat_seconds)
