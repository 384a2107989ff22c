"""A caster's daily resources follow from her entries that stand, in order. Nothing is priced or rolled again."""

from collections.abc import AsyncIterator, Collection

from msgspec.structs import replace

from spellbridge.journal.history import History
from spellbridge.slices import Slices
from spellbridge.table.caster_record import CasterRecord, Unknown
from spellbridge.table.entry_record import AUDIENCES, Audience, EntryRecord
from spellbridge.table.replay_steps import Step, use_after
from spellrules.mana.conditions import LIMITS

_VERSIONS: tuple[Audience | None, ...] = (None, *AUDIENCES)


async def standing_entries(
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


async def replayed(
    history: History, record: CasterRecord, seq: int, entry: EntryRecord, resources: set[str]
) -> CasterRecord:
    """The record once `entry`, which changes the past, is booked as `seq`. Only `resources` are worked out again."""
    disguise = record.worn_disguise
    steps: list[Step] = [(entry.counts_at or seq, seq, entry)]
    if balance := record.profile.balance:
        steps.append((balance.counts_at or 0, seq, balance))
    regroupings = list(record.profile.regroupings)
    if regroupings:
        # What was spent may have moved from any of her pools to any other.
        resources = resources | {LIMITS, *regroupings[-1][1].sizes}
    # Reading stops once each version has met a rest that refills each resource.
    unfilled = {version: set(resources) for version in _VERSIONS}
    async for number, earlier in standing_entries(history, record, entry.undoes):
        if not any(unfilled.values()):
            break
        while regroupings and regroupings[-1][0] >= number:
            after, regrouping = regroupings.pop()
            # It comes after any amendment that counts with the entry before it.
            steps.append((after, seq + after, regrouping))
            for left in filter(None, unfilled.values()):
                left.difference_update(regrouping.sizes)
                left.update(regrouping.old_pools, [LIMITS])
        # Only the disguise that she wears now gives her full bars.
        if earlier.kind != "show_caster" or (disguise and disguise.began == number):
            steps.append((earlier.counts_at or number, number, earlier))
            for version, left in unfilled.items():
                left.difference_update(earlier.daily_for(version).refills)
    steps.sort(key=lambda step: step[:2])

    truth = await use_after(history, steps, resources, audience=None)
    caster = record.caster.with_used(dict.fromkeys(record.caster.keys_of(resources), 0) | truth)
    unknown: Unknown = {}
    for audience in AUDIENCES:
        known = await use_after(history, steps, resources, audience=audience)
        differences = {key: n for key, n in record.unknown.get(audience, {}).items() if key[0] not in resources}
        differences |= {key: extra for key in truth | known if (extra := truth.get(key, 0) - known.get(key, 0))}
        if differences:
            unknown[audience] = differences
    return replace(record, caster=caster, unknown=unknown)
