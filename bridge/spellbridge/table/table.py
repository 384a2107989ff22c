"""A table's current state. Only booking an entry, or a change of house rules, changes it."""

import asyncio
import secrets
from collections.abc import Callable
from itertools import starmap

import msgspec
from msgspec import Struct

from spellbridge.files.rules_file import RulesFile
from spellbridge.journal.history import History, Row
from spellbridge.protocol.entries import PublicCaster, Snapshot
from spellbridge.slices import Slices
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.large_sheets import count_new_stocks
from spellbridge.table.public import caster_view
from spellrules import Clock, Dice, HouseRules, RuleError, Scene

Views = dict[str, tuple[CasterRecord, PublicCaster | None]]
"""By caster: her record at some time, and what viewers saw of her then."""


class TableState(Struct, frozen=True, omit_defaults=True):
    """The state that belongs to the table, not to a caster."""

    rules: dict[str, object] | None = None
    """The rules in force, as the GM wrote them. None until the table has read its first."""
    clock: Clock = Clock()
    before_blank: dict[str, PublicCaster] | None = None
    """While the overlays are blanked: what viewers last knew of each caster, by her true id."""


class Table:
    def __init__(self, history: History, rules_file: RulesFile) -> None:
        """The table with none of its casters yet. `load` gives a whole one."""
        self.history = history
        self.rules_file = rules_file
        self.state = msgspec.json.decode(history.table_state or b"{}", type=TableState)
        self.rules = HouseRules.from_dict(self.state.rules or {})
        self.rules_conflict: str | None = None
        """Why the file's rules, though they can be read, do not suit the casters."""
        self.casters: dict[str, CasterRecord] = {}
        self.away: dict[str, CasterRecord] = {}
        self.publish: Callable[[Row, list[bytes]], None] = lambda row, viewer_frames: None
        """Called with each new entry, and the frames that viewers get for it."""
        self.announce_rules: Callable[[], None] = lambda: None
        """Called when other rules have come into force."""
        self.lock = asyncio.Lock()
        """Long work pauses for other tables, and this keeps the table's own next request waiting."""

    @classmethod
    async def load(cls, history: History, rules_file: RulesFile) -> "Table":
        table, records, slices = cls(history, rules_file), [], Slices()
        for sheet, state in history.casters():
            records.append(CasterRecord.load(sheet, state, table.rules))
            await count_new_stocks(records[-1].caster)
            await slices.pause()
        for record in sorted(records, key=lambda record: record.joined):
            table.keep(record)
        return table

    @property
    def next_seq(self) -> int:
        return self.history.seq + 1

    @property
    def blank(self) -> bool:
        return self.state.before_blank is not None

    @property
    def rules_fault(self) -> str | None:
        """While there is one, nothing is cast: other rules than the GM wrote would give wrong results."""
        return self.rules_file.fault or self.rules_conflict

    def keep(self, record: CasterRecord) -> None:
        id = record.caster.sheet.id
        here, gone = (self.away, self.casters) if record.profile.away else (self.casters, self.away)
        here[id] = record
        if gone.pop(id, None) and not record.profile.away:
            # She takes her old place, as she would after a restart.
            self.casters = dict(sorted(here.items(), key=lambda item: item[1].joined))

    def record_of(self, caster: str | None) -> CasterRecord:
        if caster is None:
            raise RuleError("The request needs a `caster`.", "bad_request")
        if (record := self.casters.get(caster)) is None:
            raise RuleError(f"`caster`: there is no caster {caster!r} at this table.", "unknown_caster")
        return record

    def clock_of(self, record: CasterRecord) -> Clock:
        own_round = record.profile.round
        return self.state.clock if own_round is None else Clock(own_round, self.state.clock.time)

    def scene(self, record: CasterRecord, faces: tuple[int, ...] = ()) -> Scene:
        if fault := self.rules_fault:
            raise RuleError(fault, "house_rules")
        return Scene(self.rules, Dice(_roll, faces), self.clock_of(record))

    async def views(self) -> Views:
        """The slow part of a snapshot, done in slices. The table may change meanwhile."""
        views, slices = {}, Slices()
        for id, record in list(self.casters.items()):
            views[id] = record, caster_view(record)
            await slices.pause()
        return views

    def snapshot(self, earlier: Views) -> Snapshot:
        """It takes from `earlier` the view of each caster who has not changed since."""

        def view_of(id: str, record: CasterRecord) -> PublicCaster | None:
            known = earlier.get(id)
            return known[1] if known and known[0] is record else caster_view(record)

        frozen = self.state.before_blank
        views = starmap(view_of, self.casters.items()) if frozen is None else frozen.values()
        return Snapshot(self.history.public_seq, self.blank, list(filter(None, views)))


def _roll(sides: int) -> int:
    return secrets.randbelow(sides) + 1
