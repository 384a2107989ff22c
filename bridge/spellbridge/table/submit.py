"""The way in for every request that may change a table."""

from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Struct

from spellbridge.journal.history import Row
from spellbridge.protocol.table_requests import (
    Amend,
    Blank,
    MoveClock,
    PutCaster,
    RemoveCaster,
    SetRules,
    ShowCaster,
    Undo,
)
from spellbridge.slices import Slices
from spellbridge.table import party
from spellbridge.table.actions import draft_action
from spellbridge.table.booking import book, book_for_caster
from spellbridge.table.clock import draft_clock
from spellbridge.table.corrections import draft_amend, draft_undo
from spellbridge.table.draft import Draft
from spellbridge.table.large_sheets import count_new_stocks
from spellbridge.table.late_actions import draft_late_action
from spellbridge.table.rules_change import set_rules
from spellbridge.table.table import Table
from spellrules import Action
from spellrules.system import Request

_DRAFTERS: dict[type[Request], Callable[[Table, Any], Awaitable[Struct]]] = {
    PutCaster: party.draft_put,
    RemoveCaster: party.draft_remove,
    ShowCaster: party.draft_show,
    Blank: party.draft_blank,
    MoveClock: draft_clock,
    Undo: draft_undo,
    Amend: draft_amend,
}


async def submit(table: Table, request: Request, by: str | None = None) -> Struct | Row | None:
    """Book the request and return None, or return its answer: a quote, `done`, or the row that its id has already.

    A new entry goes out through `Table.publish`. A `RuleError` changes nothing.
    """
    if isinstance(request, Action) and not request.made:
        # Such an action never pauses, so it needs the lock only to wait for other work.
        if not table.lock.locked():
            return _act(table, request, by)
        async with table.lock:
            return _act(table, request, by)
    async with table.lock:
        if booked := table.history.by_id(request.id):
            return booked
        if isinstance(request, SetRules):
            return await set_rules(table, request, by)
        slices = Slices()
        if isinstance(request, Action) and request.made:
            answer: Struct = await draft_late_action(table, request, request.made)
        else:
            answer = await _DRAFTERS[type(request)](table, request)
        if not isinstance(answer, Draft):
            return answer
        if isinstance(request, PutCaster) and answer.record:
            await count_new_stocks(answer.record.caster)
        await slices.pause()
        await book(table, request.id, answer, by)
        return None


def _act(table: Table, action: Action, by: str | None) -> Struct | Row | None:
    answer = table.history.by_id(action.id) or draft_action(table, action)
    if not isinstance(answer, Draft) or answer.record is None:
        return answer
    book_for_caster(table, action.id, answer, answer.record, by)
    return None
