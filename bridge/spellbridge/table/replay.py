"""A caster's daily resources follow from her entries that stand, in order. Nothing is priced or rolled again."""

import heapq
from collections.abc import AsyncIterator, Collection
from operator import itemgetter

from msgspec.structs import replace

from spellbridge.journal.history import History
from spellbridge.slices import Slices
from spellbridge.table.caster_record import CasterRecord, Unknown
from spellbridge.table.entry_record import AUDIENCES, NO_CHANGE, Audience, EntryRecord
from spellbridge.table.replay_steps import Step, use_after
from spellrules.mana.conditions import LIMITS
from spellrules.values import differences

_VERSIONS: tuple[Audience | None, ...] = (None, *AUDIENCES)
"""The truth, and what each audience knows."""


async def entries_that_stand(
    history: History, record: CasterRecord, undone: Collection[int] = ()
) -> AsyncIterator[tuple[int, EntryRecord]]:
    """Her entries that are not undone, newest first, each with its number."""
    seq, left_out, slices = record.latest, set(undone), Slices()
    while seq >= record.joined and (row := history.by_seq(seq)):
        entry = EntryRecord.of(row)
        left_out.update(entry.undoes)
        if seq not in left_out:
            yield seq, entry
        seq = entry.previous
        await slices.pause()


async def as_it_stood(history: History, record: CasterRecord, seq: int) -> CasterRecord:
    """The record with the daily resources that she had after entry `seq`, as the entries stand now."""
    resources = {*record.caster.outline.daily_resources, *(key[0] for key in record.caster.daily_use())}
    return await replayed(history, record, history.seq + 1, EntryRecord("none"), resources, until=seq)


async def replayed(
    history: History,
    record: CasterRecord,
    seq: int,
    entry: EntryRecord,
    resources: set[str],
    *,
    until: int | None = None,
) -> CasterRecord:
    """The record once `entry`, which changes the past, is booked as `seq`. Only `resources` are worked out again.

    With `until`, all that counts after that entry is left out.
    """
    if record.profile.regroupings:
        # What was spent may have moved from any of her pools to any other.
        resources = resources | {LIMITS, *record.profile.regroupings[-1][1].sizes}
    steps = await _steps(history, record, seq, entry, resources, until=until or seq)
    truth = await use_after(history, steps, resources, audience=None)
    caster = record.caster.with_used(dict.fromkeys(record.caster.keys_in_use(resources), 0) | truth)
    unknown: Unknown = {}
    for audience in AUDIENCES:
        known = await use_after(history, steps, resources, audience=audience)
        unchanged = {key: n for key, n in record.unknown.get(audience, {}).items() if key[0] not in resources}
        if missed := unchanged | differences(truth, known):
            unknown[audience] = missed
    return replace(record, caster=caster, unknown=unknown)


async def _steps(
    history: History, record: CasterRecord, seq: int, entry: EntryRecord, resources: set[str], *, until: int
) -> list[Step]:
    """What counts towards `resources`, in the order in which it counts."""
    disguise, regroupings = record.worn_disguise, list(record.profile.regroupings)
    newest_first: list[Step] = []
    # These count with an earlier entry. They are few, so only they are sorted.
    backdated: list[Step] = [(entry.counts_at or seq, seq, _without_other_disguises(entry, record))]
    if balance := record.profile.balance:
        backdated.append((balance.counts_at or 0, seq, balance))
    # Reading stops once each version has met a rest that refills each resource.
    unfilled = {version: set(resources) for version in _VERSIONS}
    async for number, earlier in entries_that_stand(history, record, entry.undoes):
        if not any(unfilled.values()):
            break
        while regroupings and regroupings[-1][0] >= number:
            after, regrouping = regroupings.pop()
            # It comes after any amendment that counts with the entry before it.
            backdated.append((after, seq + after, regrouping))
            for left in filter(None, unfilled.values()):
                left.difference_update(regrouping.sizes)
                left.update(regrouping.old_pools, [LIMITS])
        if (earlier.counts_at or number) > until:
            continue
        # Only the disguise that she wears now gives her full bars.
        if earlier.kind != "show_caster" or (disguise and disguise.began == number):
            step = (earlier.counts_at or number, number, _without_other_disguises(earlier, record))
            if earlier.counts_at:
                backdated.append(step)
                continue
            newest_first.append(step)
            for version, left in unfilled.items():
                left.difference_update(earlier.daily_for(version).refills)
    steps, slices, place = [], Slices(), itemgetter(0, 1)
    for next_step in heapq.merge(reversed(newest_first), sorted(backdated, key=place), key=place):
        steps.append(next_step)
        await slices.pause()
    return steps


def _without_other_disguises(entry: EntryRecord, record: CasterRecord) -> EntryRecord:
    """What she spent in a disguise does not count for viewers, unless they know that the disguise was hers."""
    worn = record.worn_disguise
    if not entry.disguise or entry.disguise in record.profile.unmasked or (worn and worn.began == entry.disguise):
        return entry
    return replace(entry, known=entry.known | {"viewers": NO_CHANGE})
