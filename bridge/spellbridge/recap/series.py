"""The course of each caster's pools through an evening, as if what was undone had never happened."""

from dataclasses import dataclass, field

from spellbridge.journal.history import History, Row
from spellbridge.protocol.entries import Series
from spellbridge.recap.evening import Evening
from spellbridge.recap.moments import read_entry, read_event
from spellbridge.recap.story import Who
from spellbridge.table.entry_record import Audience, DailyChange, EntryRecord
from spellrules.values import Key

_FURTHEST_BACK = 100
"""How many of a caster's earlier entries are searched for the figures on which she began the evening."""


@dataclass
class _Course:
    who: Who | None = None
    used: dict[Key, int] = field(default_factory=dict)
    replay_until: int = 0
    """Before this entry, the figures that were shown include something that does not stand."""


class Chart:
    """Give it each entry of the evening in order."""

    def __init__(self, history: History, evening: Evening, audience: Audience | None) -> None:
        self._history, self._evening, self._audience = history, evening, audience
        self._series: dict[tuple[str, str], Series] = {}
        self._courses: dict[str, _Course] = {}
        self._began = 0

    @property
    def series(self) -> list[Series]:
        return list(self._series.values())

    @property
    def pool_ids(self) -> list[str]:
        return list(dict.fromkeys(pool for _, pool in self._series))

    def add(self, row: Row, shown: list[Who]) -> None:
        """`shown` has the figures that this entry put before the audience, if any."""
        self._began = self._began or (row.at if shown else 0)
        if row.caster is None:
            for who in shown:
                self._add_whole_table_figures(row, who)
            return
        entry, evening = EntryRecord.of(row), self._evening
        # A caster who leaves is sent off with full pools, which is not how the evening ended for her.
        if entry.kind == "remove_caster" or row.seq < evening.unsettled.get(row.caster, 0):
            return
        if row.caster not in self._courses:
            self._courses[row.caster] = self._opening(row.caster, entry)
        course = self._courses[row.caster]
        if shown and course.who and course.who.id == shown[0].id:
            self._plot(self._began, course, only_if_new=True)

        refunds = [a for a in evening.amendments.get(row.follows or row.seq, ()) if a.entry.counts_at == row.seq]
        if row.seq in evening.undone:
            course.replay_until = max(course.replay_until, evening.undone[row.seq])
        elif entry.kind != "amend":
            for counted in (entry, *(refund.entry for refund in refunds)):
                self._change(counted).apply(course.used)
            course.replay_until = max([course.replay_until, *(refund.row.seq for refund in refunds)])
        for who in shown:
            course.who = who
            if row.seq >= course.replay_until:
                course.used = _used(who)
            self._plot(row.at, course)

    def _add_whole_table_figures(self, row: Row, who: Who) -> None:
        course = next((known for known in self._courses.values() if known.who and known.who.id == who.id), _Course())
        course.who = who
        if row.seq >= course.replay_until:
            course.used = _used(who)
        self._plot(row.at, course)

    def _change(self, entry: EntryRecord) -> DailyChange:
        daily = entry.daily_for(self._audience)
        if self._audience or not entry.by_difference:
            return daily
        return DailyChange(daily.amounts | entry.by_difference.amounts, daily.limits, daily.refills)

    def _opening(self, caster: str, first: EntryRecord) -> _Course:
        """Her figures as they were last shown before the evening."""
        seq = 0 if caster in self._evening.unsettled else first.previous
        for _ in range(_FURTHEST_BACK):
            if (row := self._history.by_seq(seq)) is None:
                break
            if self._audience is None:
                who = read_entry(row.body).caster
            else:
                who = read_event(row.event.splitlines()[-1]).caster if row.event else None
            if who:
                return _Course(who, _used(who))
            seq = EntryRecord.of(row).previous
        return _Course()

    def _plot(self, at: int, course: _Course, *, only_if_new: bool = False) -> None:
        if course.who is None:
            return
        for pool in course.who.pools:
            series = self._series.setdefault((course.who.id, pool.id), Series("", "", 0, []))
            if only_if_new and series.points:
                continue
            series.name, series.pool, series.max = course.who.name, pool.name, pool.max
            value = pool.max - course.used.get((pool.id,), 0)
            if not series.points or series.points[-1][1] != value:
                series.points.append((at, value))


def _used(who: Who) -> dict[Key, int]:
    return {(pool.id,): pool.max - pool.value for pool in who.pools}
