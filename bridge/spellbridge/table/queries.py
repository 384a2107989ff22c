"""Answers to the questions about a table that change nothing."""

from msgspec import Raw, Struct, json

from spellbridge.journal.history import History
from spellbridge.protocol import play as ask
from spellbridge.protocol.constants import PAGE
from spellbridge.protocol.entries import CasterState, Entries, State, StockLeft
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.corrections import is_undone
from spellbridge.table.table import Table
from spellrules import figures, standing


async def answer(table: Table, query: ask.TableQuery) -> Struct:
    match query:
        case ask.AskState():
            return _state(table, query)
        case ask.AskHistory():
            return _history(table.history, query)
        case ask.CatchUp():
            return _catch_up(table.history, query)


class _Keyed(Struct):
    key: str


def key_of(history: History, seq: int) -> str:
    row = history.by_seq(seq)
    return json.decode(row.body, type=_Keyed).key if row else ""


def _state(table: Table, query: ask.AskState) -> State:
    table.refresh_rules()
    seats = [table.record_of(query.caster)] if query.caster else table.casters.values()
    casters = [_caster_state(table, seat) for seat in seats]
    stage = table.stage
    return State(query.id, table.history.seq, table.rules, table.rules_file.chosen, stage.clock, stage.blank, casters)


def _caster_state(table: Table, seat: CasterRecord) -> CasterState:
    caster = seat.caster
    stock = [
        StockLeft(key[0], key[1:], s.name, caster.left(key), caster.maximum(key)) for key, s in caster.stock.items()
    ]
    lines = figures(caster, table.rules)
    return CasterState(standing(caster), caster.sheet, seat.is_shown, seat.alias, seat.public_id, stock, lines)


def _history(history: History, query: ask.AskHistory) -> Entries:
    last = history.seq if query.before is None else min(query.before - 1, history.seq)
    rows = history.between(last - query.limit, last)[::-1]
    undone = [row.seq for row in rows if is_undone(history, row)]
    return Entries(query.id, [Raw(row.body) for row in rows], history.seq, key_of(history, history.seq), undone)


def _catch_up(history: History, query: ask.CatchUp) -> Entries:
    rows = history.between(query.after, query.after + PAGE)
    page = Entries(query.id, [Raw(row.body) for row in rows], history.seq, key_of(history, history.seq))
    if query.after > history.seq or key_of(history, query.after) != query.key:
        page.restored = "journal"
    elif query.after < history.applied:
        page.restored = "world"
    return page
