"""The way in for every request that may change a table."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from spellbridge.journal.history import Row
from spellbridge.protocol.base import Done
from spellbridge.protocol.play import Amend, Blank, MoveClock, PutCaster, RemoveCaster, SetRules, ShowCaster, Undo
from spellbridge.table import upkeep
from spellbridge.table.actions import draft_action
from spellbridge.table.corrections import draft_amend, draft_undo
from spellbridge.table.draft import Draft
from spellbridge.table.table import Table
from spellrules import Quote
from spellrules.system import Request

_DRAFTERS: dict[type[Request], Callable[[Table, Any], Draft | Quote]] = {
    PutCaster: upkeep.draft_put,
    RemoveCaster: upkeep.draft_remove,
    ShowCaster: upkeep.draft_show,
    Blank: upkeep.draft_blank,
    MoveClock: upkeep.draft_clock,
    Undo: draft_undo,
    Amend: draft_amend,
}


async def submit(table: Table, request: Request, by: str | None = None) -> Struct | Row | None:
    """Book the request and return None, or return its answer: a quote, `done`, or the row that its id has already.

    A new entry goes out through `Table.publish`. A `RuleError` changes nothing.
    """
    if booked := table.history.by_id(request.id):
        return booked
    if isinstance(request, SetRules):
        table.rules_file.save(request.rules)
        table.refresh_rules()
        return Done(request.id)
    draft = _DRAFTERS.get(type(request), draft_action)(table, request)
    if not isinstance(draft, Draft):
        return draft
    row = table.book(request.id, draft)
    table.publish(row, (row.event,) if row.event else ())
    return None
