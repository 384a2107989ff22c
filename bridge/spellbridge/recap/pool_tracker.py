"""One caster's pools as they would have stood, had what was undone never happened."""

from dataclasses import dataclass, field

from spellbridge.journal.history import History, Row
from spellbridge.recap.evening import Evening
from spellbridge.recap.moments import read_entry, read_event
from spellbridge.recap.story import CasterShown
from spellbridge.slices import Slices
from spellbridge.table.caster_record import profile_after
from spellbridge.table.entry_record import Audience, DailyChange, EntryRecord
from spellrules.mana.spellbook import MANA
from spellrules.metatholm.sheet import LIFE_FORCE
from spellrules.values import Key

_FURTHEST_BACK = 100
"""The search for the figures that viewers last saw goes back past a full rest only within this many entries."""


@dataclass
class PoolTracker:
    """It takes the figures that were shown wherever they stand, and replays the entries' amounts elsewhere."""

    audience: Audience | None
    who: CasterShown | None = None
    """As she was last shown."""
    public_ids: tuple[str, ...] = ()
    replay_until: int = 0
    """Before this entry, the figures that were shown include something that does not stand."""
    has_disguise: bool = False
    wears_disguise: bool = False
    _used_as_herself: dict[Key, int] = field(default_factory=dict)
    _used_if_unmasked: dict[Key, int] = field(default_factory=dict)
    """As herself, together with what she has spent in her latest disguise."""
    _unmasked: tuple[int, ...] | None = None
    _used_in_disguise: dict[Key, int] = field(default_factory=dict)

    @property
    def used(self) -> dict[Key, int]:
        """How far each of the pools on show is below its maximum."""
        return self._used_in_disguise if self.wears_disguise else self._used_as_herself

    def note_profile(self, row: Row) -> None:
        if self.audience and (profile := profile_after(row)):
            if self._unmasked not in (None, profile.unmasked):
                self._used_as_herself = dict(self._used_if_unmasked)
            disguise, self._unmasked = profile.disguise, profile.unmasked
            self.has_disguise, self.wears_disguise = bool(disguise), bool(profile.alias)
            self.public_ids = (profile.random_id, disguise.public_id) if disguise else (profile.random_id,)

    def apply(self, entry: EntryRecord) -> None:
        change = entry.daily_for(self.audience)
        change.apply(self._used_in_disguise)
        if entry.kind == "show_caster":
            # Only a new disguise has amounts, and they fill its own bars alone.
            if change.refills:
                self._used_if_unmasked = dict(self._used_as_herself)
        else:
            change.apply(self._used_if_unmasked)
            if not (self.audience and entry.disguise) or entry.disguise in (self._unmasked or ()):
                change.apply(self._used_as_herself)
        if entry.by_difference and not self.audience:
            DailyChange(entry.by_difference.amounts).apply(self.used)

    def take_figures(self, who: CasterShown) -> None:
        self.used.update({(pool.id,): pool.max - pool.value for pool in who.pools})


async def opening_tracker(
    history: History, evening: Evening, first: EntryRecord, audience: Audience | None
) -> PoolTracker:
    """Her pools as the evening began. `first` is her first entry in it."""
    tracker = PoolTracker(audience)
    last_row = history.by_seq(first.previous)
    if last_row is None:
        return tracker
    tracker.note_profile(last_row)
    tracker.who, is_latest = await _last_shown(history, last_row, audience)
    corrections = evening.corrections_of_earlier.get(first.caster, [])
    tracker.replay_until = max((correction.seq for correction in corrections), default=0)
    if tracker.who:
        tracker.take_figures(tracker.who)
    if is_latest and not (corrections or tracker.has_disguise):
        return tracker

    pools = {pool.id for pool in tracker.who.pools} - set(LIFE_FORCE) if tracker.who else set(MANA)
    replayed = PoolTracker(audience)
    replayed.note_profile(last_row)
    await _replay(history, evening, last_row, replayed, pools)
    replayed.who, replayed.replay_until = tracker.who, tracker.replay_until
    # No rest refills Life Force, so it goes by difference from the last figure.
    regained = sum(correction.by_difference.get(LIFE_FORCE, 0) for correction in corrections)
    replayed.used[LIFE_FORCE] = max(tracker.used.get(LIFE_FORCE, 0) - regained, 0)
    if is_latest and tracker.who and not corrections:
        replayed.take_figures(tracker.who)
    return replayed


async def _last_shown(history: History, last_row: Row, audience: Audience | None) -> tuple[CasterShown | None, bool]:
    """Also says whether those were still her figures. Under a blank, they change with no event."""
    if audience is None:
        return read_entry(last_row.body).caster, True
    is_latest, has_rested, count, slices = True, False, 0, Slices()
    row: Row | None = last_row
    while row and not (has_rested and count >= _FURTHEST_BACK):
        if row.event and (who := read_event(row.event.splitlines()[-1]).caster):
            return who, is_latest
        entry = EntryRecord.of(row)
        is_latest = is_latest and entry.visibility == "secret"
        has_rested, count = has_rested or MANA[0] in entry.daily_for(audience).refills, count + 1
        row = history.by_seq(entry.previous)
        await slices.pause()
    return None, False


async def _replay(history: History, evening: Evening, last_row: Row, tracker: PoolTracker, pools: set[str]) -> None:
    """Apply her entries since `pools` were last full."""
    steps: list[tuple[int, int, EntryRecord]] = []
    undone, unfilled, slices = set(evening.undone), set(pools), Slices()
    row: Row | None = last_row
    while row and unfilled:
        entry = EntryRecord.of(row)
        undone.update(entry.undoes)
        if row.seq not in undone:
            steps.append((entry.counts_at or row.seq, row.seq, entry))
            if entry.kind == "rest" and not entry.counts_at:
                unfilled.difference_update(entry.daily_for(tracker.audience).refills)
        steps += [(row.seq, link.row.seq, link.entry) for link in evening.counted_with.get(row.seq, ())]
        row = history.by_seq(entry.previous)
        await slices.pause()
    for *_, entry in sorted(steps, key=lambda step: step[:2]):
        tracker.apply(entry)
        await slices.pause()
