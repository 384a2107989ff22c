"""Whether a spell is in force follows from the entries that stand, so the order of corrections cannot matter."""

from collections.abc import Collection

from msgspec.structs import replace

from spellbridge.journal.history import History
from spellbridge.slices import Slices
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.entry_record import EntryRecord
from spellbridge.table.links import ENDING_OR_CONTINUING, CastResult, Link, is_undone, links_that_stand, result_of
from spellbridge.table.replay import entries_that_stand
from spellrules import Caster, Delta
from spellrules.ongoing import Begun, Lasting, Ongoing, Pending, Running, without
from spellrules.shared_actions import LONG_REST_HOURS
from spellrules.timing import rest_outlasts


async def after_undo(history: History, record: CasterRecord, links: list[Link], reverse: Delta) -> Caster:
    """The caster once `links` are undone. `reverse` takes back what they did by difference."""
    # A rest or a later cast may have ended a spell whose own cast has been undone since.
    returning = tuple(s for s in reverse.added if not ((cast := history.by_id(s.id)) and is_undone(history, cast)))
    caster, _ = record.caster.after(replace(reverse, added=returning))
    caster = caster.holding(without(caster.ended, without(reverse.removed, returning)) + caster.ongoing)

    in_doubt = {spell.id for spell in returning}
    if links[0].entry.kind in ("rest", "cast"):
        # A spell that an entry ended may have stayed ended, after that entry's undo, only because of this one.
        in_doubt.update(spell.id for spell in caster.ended if spell.stopped)
    undone, began, slices = {link.row.seq for link in links}, {}, Slices()
    # One that has run out is included, since time may yet be taken back.
    spells = [s for s in caster.ended + caster.ongoing if s.id in in_doubt and not isinstance(s, Pending)]
    for spell in spells:
        if number := _in_force_since(spell, _links_of(history, spell, undone)):
            began[spell] = number
        await slices.pause()
    return _with_only(caster, spells, await _not_ended_since(history, record, began, undone))


async def after_amendment(history: History, record: CasterRecord, caster: Caster, added: tuple[Ongoing, ...]) -> Caster:
    """`caster` has the spells that an amendment added. A lasting one stays ended if something else has ended it."""
    spells: list[Begun] = [spell for spell in added if isinstance(spell, Lasting) and not spell.stopped]
    began, revived = {}, []
    for spell in spells:
        links = _links_of(history, spell, undone=())
        if additions := _additions(spell, links):
            revived.append(spell)
            if not _is_ended(spell, links, since=additions[0]):
                began[spell] = additions[0]
    return _with_only(caster, revived, await _not_ended_since(history, record, began, undone=()))


def _with_only(caster: Caster, spells: list[Begun], in_force: Collection[Begun]) -> Caster:
    """Each of `spells` is stopped unless it is `in_force`."""
    stopped = {spell.id: spell not in in_force for spell in spells}
    return caster.holding(
        spell if isinstance(spell, Pending) or spell.id not in stopped else replace(spell, stopped=stopped[spell.id])
        for spell in caster.ended + caster.ongoing
    )


def _links_of(history: History, spell: Begun, undone: Collection[int]) -> list[Link]:
    """The spell's cast and those of its followers that stand, or nothing if the cast is undone."""
    is_slow = isinstance(spell, Lasting) and spell.kind == "slow"
    cast = history.by_id(spell.id.removesuffix("/slow") if is_slow else spell.id)
    if cast is None or cast.seq in undone or is_undone(history, cast):
        return []
    # The round of a slow cast is spent, whatever becomes of the spell.
    links = links_that_stand(history, cast)[: 1 if is_slow else None]
    return [link for link in links if link.row.seq not in undone]


def _in_force_since(spell: Begun, links: list[Link]) -> int | None:
    """The entry with which it began, or None if its own cast and that cast's followers leave it ended."""
    additions = _additions(spell, links)
    if not additions:
        return None
    if isinstance(spell, Lasting) and spell.kind == "slow":
        return additions[0]
    # A running spell that is amended to one that works has yet to be played, so it begins again.
    began = additions[-1 if isinstance(spell, Running) else 0]
    outcome = result_of(next(link.row for link in reversed(links) if link.entry.kind not in ENDING_OR_CONTINUING))
    return began if outcome and outcome.works and not _is_ended(spell, links, since=began) else None


def _additions(spell: Begun, links: list[Link]) -> list[int]:
    """The numbers of the cast, decision and amendments that gave her the spell."""
    casts = (link for link in links if link.entry.kind not in ENDING_OR_CONTINUING)
    return [link.row.seq for link in casts if _has(_delta(link).added, spell)]


def _is_ended(spell: Begun, links: list[Link], *, since: int) -> bool:
    uses = (_delta(link) for link in links if link.entry.kind in ENDING_OR_CONTINUING and link.row.seq > since)
    return any(_has(use.removed, spell) and not _has(use.added, spell) for use in uses)


def _delta(link: Link) -> Delta:
    return link.entry.by_difference or Delta()


def _has(spells: tuple[Ongoing, ...], spell: Begun) -> bool:
    return not without((spell,), spells)


async def _not_ended_since(
    history: History, record: CasterRecord, began: dict[Begun, int], undone: Collection[int]
) -> list[Begun]:
    """Those of the spells that no rest or new cast has ended since they began."""
    # Only the clock ends a spell of hours or days.
    alive: list[Begun] = [spell for spell in began if isinstance(spell, Lasting) and not spell.in_rounds]
    undecided = [spell for spell in began if spell not in alive]
    async for number, entry in entries_that_stand(history, record, undone):
        alive += [spell for spell in undecided if began[spell] >= number]
        undecided = [spell for spell in undecided if began[spell] < number]
        if not undecided:
            break
        cast = result_of(history.by_seq(number)) if entry.kind == "cast" else None
        undecided = [spell for spell in undecided if not _ends(entry, cast, spell)]
    return alive + undecided


def _ends(entry: EntryRecord, cast: CastResult | None, spell: Begun) -> bool:
    """Whether this rest or cast ended the spell, or would have if it had still been in force."""
    if entry.by_difference and _has(entry.by_difference.removed, spell) and entry.kind in ("rest", "cast"):
        return True
    is_long_rest = entry.kind == "rest" and "prepared" in entry.daily.refills
    if isinstance(spell, Lasting):
        return entry.kind == "rest" and rest_outlasts(spell, LONG_REST_HOURS if is_long_rest else 1)
    return is_long_rest or (cast is not None and (cast.spellbook, cast.spell_id) == (spell.spellbook, spell.spell))
