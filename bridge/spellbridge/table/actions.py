"""Any rule system's action, drafted as an entry. Nothing here knows which system it is."""

from msgspec.structs import replace

from spellbridge.journal.history import Row
from spellbridge.protocol.requests import REQUESTS
from spellbridge.table.caster_record import CasterRecord, Day
from spellbridge.table.draft import Draft, Memo
from spellbridge.table.table import Table
from spellrules import Action, Dice, Quote, Resolution, Rest, RuleError
from spellrules.resolution import Report
from spellrules.values import Key, counted

_KINDS: dict[type, str] = {request: str(request.__struct_config__.tag) for request in REQUESTS}


def draft_action(table: Table, action: Action) -> Draft | Quote:
    memo = Memo(_KINDS[type(action)], action.caster, None, None, action.secret, action.secret, action.origin)
    earlier = _follow(table, action.follows, memo) if action.follows else None
    seat = table.record_of(memo.caster)
    scene = table.scene(action.dice)
    resolution = action.resolve(seat.caster, scene)
    if not isinstance(resolution, Resolution):
        return resolution
    if action.dice:
        note_entered_dice(resolution.report, scene.dice)

    rests = isinstance(action, Rest)
    memo.unseen = memo.unseen or not seat.is_shown
    apparent: dict[Key, int] | None = None
    # A hidden caster's rest still refills what viewers will see of her, once she is shown.
    if memo.unseen and (memo.secret or not rests):
        apparent = {}
    elif seat.veil:
        apparent = action.apparent(resolution, seat.as_seen(), scene)
    if rests:
        memo.day, seat = seat.day, replace(seat, day=Day(table.next_seq))
    return draft_resolution(table, seat, resolution, memo, apparent, earlier)


def draft_resolution(
    table: Table,
    seat: CasterRecord,
    resolution: Resolution,
    memo: Memo,
    apparent: dict[Key, int] | None,
    follows: Row | None,
) -> Draft:
    seat, memo.delta, memo.apparent = seat.after(table.next_seq, resolution.delta, apparent)
    report = resolution.report
    summary = f"{seat.caster.sheet.name}: {report.title}. {report.headline}."
    return Draft(memo, summary, seat, report, resolution.result, resolution.alert, follows, memo.delta)


def note_entered_dice(report: Report, dice: Dice) -> None:
    if dice.entered:
        report.lines.append(("Dice", f"{counted(dice.entered, 'roll')} entered from real dice"))


def _follow(table: Table, request_id: str, memo: Memo) -> Row:
    """An action that continues another has its caster, and is as secret as it was."""
    row = table.history.by_id(request_id)
    if row is None:
        raise RuleError(f"No cast at this table has the id {request_id!r}.", "unknown_entry")
    earlier = Memo.of(row)
    memo.caster = memo.caster or earlier.caster
    memo.secret, memo.unseen = memo.secret or earlier.secret, memo.unseen or earlier.unseen
    memo.origin = earlier.origin if earlier.secret else memo.origin or earlier.origin
    return row
