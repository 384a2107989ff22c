"""The entry that moves the table's clock, forwards or backwards."""

from msgspec.structs import replace

from spellbridge.cards.card import Card, make_card
from spellbridge.protocol.base import Done
from spellbridge.protocol.table_requests import MoveClock
from spellbridge.slices import Slices
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.draft import Draft
from spellbridge.table.entry_record import EntryRecord
from spellbridge.table.table import Table
from spellrules import Clock, RuleError
from spellrules.ongoing import DAY, HOUR, Lasting, without
from spellrules.resolution import Report
from spellrules.timing import pass_time
from spellrules.values import counted
from spellrules.views import Line


async def draft_clock(table: Table, move: MoveClock) -> Draft | Done:
    if move.time is not None and move.seconds is not None:
        raise RuleError("Move the clock with either `time` or `seconds`.", "bad_request")
    before, fighters, cast_since = table.state.clock, set(move.casters or ()), set(move.cast_since)
    own = next((table.clock_of(table.casters[id]) for id in move.casters or () if id in table.casters), before)
    if move.from_round not in (None, own.round):
        return Done(move.id, "The round has moved on already.")
    round = before.round if move.round is None or move.casters is not None else move.round
    now = Clock(round, before.time if move.time is None else move.time)
    seconds = move.seconds or (now.time - before.time if now.time is not None and before.time is not None else 0)
    title = _title(own.round, own.round if move.round is None else move.round, seconds)

    changed: list[CasterRecord] = []
    cards: list[Card] = []
    open_lines: list[Line] = []
    slices, is_back = Slices(), False
    for id, record in (table.casters | table.away).items():
        moved = record
        if id in fighters and move.round is not None:
            moved = record.with_profile(round=move.round or None)
        if record.caster.ongoing or record.caster.ended:
            her_now = Clock(moved.profile.round or now.round, now.time)
            caster, ran_out = pass_time(record.caster, table.clock_of(record), her_now, seconds, cast_since=cast_since)
            moved = replace(moved, caster=caster)
            back = [spell for spell in without(caster.ongoing, record.caster.ongoing) if isinstance(spell, Lasting)]
            is_back = is_back or bool(back)
            if not record.profile.away:
                open_lines += _tell(table, record, title, ran_out or back, cards, is_back=not ran_out)
        if _timing(moved) != _timing(record):
            changed.append(moved)
        await slices.pause()

    if now == before and not changed and not seconds and (move.from_round is not None or move.casters is not None):
        return Done(move.id)
    draft = Draft(EntryRecord("clock"), f"{title}.", state=replace(table.state, clock=now), others=changed, cards=cards)
    draft.report = _report(title, open_lines, is_back=is_back) if open_lines else None
    return draft


def _timing(record: CasterRecord) -> object:
    return record.profile.round, record.caster.ongoing, record.caster.ended


def _tell(
    table: Table, record: CasterRecord, title: str, spells: list[Lasting], cards: list[Card], *, is_back: bool
) -> list[Line]:
    """Returns the lines that everybody may read. The rest go on a card of her own, which is added to `cards`."""
    sheet = record.caster.sheet
    open_lines: list[Line] = []
    private_lines: list[Line] = []
    for spell in spells:
        if spell.kind == "lasting":
            (private_lines if spell.secret or sheet.hidden else open_lines).append((sheet.name, spell.name))
    if private_lines:
        card = make_card(_report(title, private_lines, is_back=is_back), None, entry=table.next_seq)
        card.audience, card.caster, card.for_owners = "gm", sheet.id, not sheet.hidden
        cards.append(card)
    return open_lines


def _report(title: str, lines: list[Line], *, is_back: bool) -> Report:
    if is_back:
        return Report(title, "", "note", "In force again", lines)
    return Report(title, "", "note", "These spells end" if len(lines) > 1 else "A spell ends", lines)


def _title(before: int, now: int, seconds: int) -> str:
    if now:
        return f"Back to round {now}" if now < before else f"Round {now}"
    if seconds < 0:
        passing = f"Time goes back by {_span(-seconds)}"
    else:
        passing = f"Time passes: {_span(seconds)}" if seconds else "Time passes"
    if before:
        return f"Combat ends. {passing}" if seconds else "Combat ends"
    return passing


def _span(seconds: int) -> str:
    parts = []
    for unit, length in (("day", DAY), ("hour", HOUR), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(counted(count, unit))
    return ", ".join(parts)
