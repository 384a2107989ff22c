"""Each caster's pools through an evening, as the points of a chart."""

from spellbridge.journal.history import History, Row
from spellbridge.protocol.entries import Series
from spellbridge.recap.evening import Evening
from spellbridge.recap.pool_tracker import PoolTracker, opening_tracker
from spellbridge.recap.story import CasterShown
from spellbridge.table.entry_record import Audience, EntryRecord


class Chart:
    """Give it each entry of the evening in order."""

    def __init__(self, history: History, evening: Evening, audience: Audience | None) -> None:
        self._history, self._evening, self._audience = history, evening, audience
        self._series: dict[tuple[str, str], Series] = {}
        self._trackers: dict[str, PoolTracker] = {}
        self._by_public_id: dict[str, PoolTracker] = {}
        self._began = 0

    @property
    def series(self) -> list[Series]:
        return list(self._series.values())

    @property
    def pool_ids(self) -> list[str]:
        return list(dict.fromkeys(pool for _, pool in self._series))

    async def add(self, row: Row, shown: list[CasterShown]) -> None:
        """`shown` has the figures that this entry put before the audience, if any."""
        self._began = self._began or (row.at if shown else 0)
        if row.caster is None:
            for who in shown:
                self._show(row, self._by_public_id.get(who.id) or PoolTracker(self._audience), who)
            return
        entry, evening = EntryRecord.of(row), self._evening
        # A caster who leaves is sent off with full pools, which is not how the evening ended for her.
        if entry.kind == "remove_caster":
            return
        tracker = await self._tracker_of(row.caster, entry)
        if shown and tracker.who and tracker.who.id == shown[0].id:
            self._plot(self._began, tracker, only_if_new=True)

        if row.seq in evening.undone:
            tracker.replay_until = max(tracker.replay_until, evening.undone[row.seq])
        elif not entry.counts_at:
            tracker.apply(entry)
        for later in evening.counted_with.get(row.seq, ()):
            tracker.apply(later.entry)
            tracker.replay_until = max(tracker.replay_until, later.row.seq)
        if entry.kind == "show_caster" or not entry.previous:
            tracker.note_profile(row)
            self._by_public_id |= dict.fromkeys(tracker.public_ids, tracker)
        for who in shown:
            self._show(row, tracker, who)

    async def _tracker_of(self, caster: str, entry: EntryRecord) -> PoolTracker:
        # With no entry before this one, she is new, even if a caster who has left had her id.
        if caster not in self._trackers or not entry.previous:
            tracker = self._trackers[caster] = await opening_tracker(
                self._history, self._evening, entry, self._audience
            )
            self._by_public_id |= dict.fromkeys((caster, *tracker.public_ids), tracker)
        return self._trackers[caster]

    def _show(self, row: Row, tracker: PoolTracker, who: CasterShown) -> None:
        # A change of rules may merge or split her pools, and then their earlier amounts say nothing.
        is_regrouped = tracker.who and {pool.id for pool in tracker.who.pools} != {pool.id for pool in who.pools}
        tracker.who, self._by_public_id[who.id] = who, tracker
        if row.seq >= tracker.replay_until or (is_regrouped and row.caster is None):
            tracker.take_figures(who)
        self._plot(row.at, tracker)

    def _plot(self, at: int, tracker: PoolTracker, *, only_if_new: bool = False) -> None:
        if tracker.who is None:
            return
        for pool in tracker.who.pools:
            series = self._series.setdefault((tracker.who.id, pool.id), Series("", "", 0, []))
            if only_if_new and series.points:
                continue
            series.name, series.pool, series.max = tracker.who.name, pool.name, pool.max
            value = pool.max - tracker.used.get((pool.id,), 0)
            if not series.points or series.points[-1][1] != value:
                series.points.append((at, value))
