"""The course of each caster's pools through an evening, as the points of a chart."""

from spellbridge.journal.history import History, Row
from spellbridge.protocol.entries import Series
from spellbridge.recap.course import Course, opening
from spellbridge.recap.evening import Evening
from spellbridge.recap.story import Who
from spellbridge.table.entry_record import Audience, EntryRecord


class Chart:
    """Give it each entry of the evening in order."""

    def __init__(self, history: History, evening: Evening, audience: Audience | None) -> None:
        self._history, self._evening, self._audience = history, evening, audience
        self._series: dict[tuple[str, str], Series] = {}
        self._courses: dict[str, Course] = {}
        self._by_public_id: dict[str, Course] = {}
        self._began = 0

    @property
    def series(self) -> list[Series]:
        return list(self._series.values())

    @property
    def pool_ids(self) -> list[str]:
        return list(dict.fromkeys(pool for _, pool in self._series))

    async def add(self, row: Row, shown: list[Who]) -> None:
        """`shown` has the figures that this entry put before the audience, if any."""
        self._began = self._began or (row.at if shown else 0)
        if row.caster is None:
            for who in shown:
                self._show(row, self._by_public_id.get(who.id) or Course(self._audience), who)
            return
        entry, evening = EntryRecord.of(row), self._evening
        # A caster who leaves is sent off with full pools, which is not how the evening ended for her.
        if entry.kind == "remove_caster":
            return
        course = await self._course_of(row.caster, entry)
        if shown and course.who and course.who.id == shown[0].id:
            self._plot(self._began, course, only_if_new=True)

        if row.seq in evening.undone:
            course.replay_until = max(course.replay_until, evening.undone[row.seq])
        elif entry.kind != "amend":
            course.apply(entry)
            for amendment in evening.amendments_counted_with(row):
                course.apply(amendment.entry)
                course.replay_until = max(course.replay_until, amendment.row.seq)
        if entry.kind == "show_caster" or not entry.previous:
            course.note_profile(row)
            self._by_public_id |= dict.fromkeys(course.public_ids, course)
        for who in shown:
            self._show(row, course, who)

    async def _course_of(self, caster: str, entry: EntryRecord) -> Course:
        # With no entry before this one, she is new, even if a caster who has left had her id.
        if caster not in self._courses or not entry.previous:
            course = self._courses[caster] = await opening(self._history, self._evening, entry, self._audience)
            self._by_public_id |= dict.fromkeys((caster, *course.public_ids), course)
        return self._courses[caster]

    def _show(self, row: Row, course: Course, who: Who) -> None:
        # A change of rules may merge or split her pools, and then their earlier amounts say nothing.
        is_regrouped = course.who and {pool.id for pool in course.who.pools} != {pool.id for pool in who.pools}
        course.who, self._by_public_id[who.id] = who, course
        if row.seq >= course.replay_until or (is_regrouped and row.caster is None):
            course.take_figures(who)
        self._plot(row.at, course)

    def _plot(self, at: int, course: Course, *, only_if_new: bool = False) -> None:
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
