"""One request, from its role check to its answer."""

import structlog
from msgspec import Struct, json
from msgspec.structs import replace

from spellbridge.errors import UserError
from spellbridge.journal.history import Row
from spellbridge.protocol import codec
from spellbridge.protocol.base import Query
from spellbridge.protocol.messages import Asked, Error
from spellbridge.protocol.table_requests import TableQuery
from spellbridge.server import (
    administration,
    inviting,
    player_checks,
    player_view,
    roles,
    rule_editing,
    sheet_drafts,
    streaming,
)
from spellbridge.server.handlers import Context
from spellbridge.server.referrals import Refused
from spellbridge.server.roles import PLAYERS, Forbidden, Role, Sender
from spellbridge.table import queries
from spellbridge.table.submit import submit
from spellrules import Action, Question, Refusal, RuleError
from spellrules.errors import Outdated
from spellrules.system import Request

_HANDLERS = (
    administration.HANDLERS | streaming.HANDLERS | inviting.HANDLERS | rule_editing.HANDLERS | sheet_drafts.HANDLERS
)
_ID_TAKEN = "`id`: somebody else has used this id. Send the request with a new one."

log = structlog.get_logger()

Answer = Struct | Row | None
"""A message, the entry that the request's id has already, or None for a new entry, which the table has published."""


class _Authored(Struct):
    kind: str
    by: str | None = None


async def answer(context: Context, request: Request | Error, frame: bytes) -> Answer:
    """`request` is an `Error` if `frame` could not be decoded. Every failure is returned as a message."""
    client = context.client
    sender = client.sender
    try:
        if isinstance(request, Error):
            return _unreadable(context, request, frame)
        if request.player and client.is_gm:
            sender = Sender.relayed(request.player)
        roles.check(sender, request)
        if sender.role in PLAYERS:
            return await _for_player(context, sender, request)
        if sender.role is Role.PRODUCER:
            return await _for_producer(context, request)
        if isinstance(request, Query):
            return context.live.table.history.by_id(request.id) or await _query(context, request)
        return await submit(context.live.table, request, by=sender.name)
    except Question as question:
        return Asked(request.id or "", message=str(question), field=question.field, options=question.options)
    except Outdated as fault:
        return Error(request.id, fault.code, str(fault), choices=fault.choices)
    except RuleError as fault:
        # The fault of a house-rules file names a path on the GM's computer.
        is_masked = sender.role in PLAYERS and str(fault) == context.live.table.rules_fault
        message = player_view.RULES_FAULT if is_masked else str(fault)
        return Error(request.id, fault.code, message, waivable=isinstance(fault, Refusal))
    except UserError as fault:
        return Error(request.id, "refused", str(fault))
    except Exception:
        log.exception("request failed", table=context.live.ref.name, request=type(request).__name__)
        return Error(request.id, "internal", "Spellbridge could not do that. Its log, spellbridge.log, says why.")


def _unreadable(context: Context, error: Error, frame: bytes) -> Answer:
    client = context.client
    # A request that she may not send is forbidden, however it is written.
    if not client.is_gm:
        roles.check_type(client.sender, codec.type_named_in(frame))
    # For a GM, an id that has an entry gets that entry again, whatever comes with it.
    if error.id and client.is_gm and not codec.is_relayed(frame):
        return context.live.table.history.by_id(error.id) or error
    return error


async def _query(context: Context, query: Query) -> Struct:
    if isinstance(query, TableQuery):
        return await queries.answer(context.live.table, query)
    return await _HANDLERS[type(query)](context, query)


async def _for_producer(context: Context, request: Request) -> Answer:
    if isinstance(request, Query):
        return await _query(context, request)
    table = context.live.table
    answer = await submit(table, request, by=context.client.sender.name)
    if answer is not None and not isinstance(answer, Row):
        return answer
    # Entries are not published to a producer, and she may see none but her own.
    booked = table.history.by_id(request.id)
    if booked is None or json.decode(booked.body, type=_Authored) != _Authored("blank", context.client.sender.name):
        raise Forbidden(_ID_TAKEN)
    return booked


async def _for_player(context: Context, player: Sender, request: Request) -> Answer:
    table = context.live.table
    booked = table.history.by_id(request.id)
    if booked is None:
        request = await player_checks.checked(table, player, request)
        if isinstance(request, TableQuery):
            return await player_view.answer(table, player, request)
        if isinstance(request, Query):
            return await _query(context, request)
        answer = await _submit_with_referral(context, player, request)
        if not isinstance(answer, Row):
            return answer
        booked = answer
    body = player_view.entry_for(player, booked) if booked.caster else None
    if body is None:
        raise Forbidden(_ID_TAKEN)
    return booked._replace(body=body)


async def _submit_with_referral(context: Context, player: Sender, request: Request) -> Answer:
    """A refusal that the GM has waved through is waived, and any other is remembered so that she can be asked."""
    live, invite = context.live, player.invite
    try:
        return await submit(live.table, request, by=player.name)
    except Refusal as refusal:
        if not (invite and isinstance(request, Action) and request.caster and hasattr(request, "waive")):
            raise
        refused = Refused.of(request, live.table.record_of(request.caster).caster, str(refusal))
        if not live.referrals.allows(invite, refused):
            live.referrals.remember(invite, request.id, refused)
            raise
    answer = await submit(live.table, replace(request, waive=True), by=player.name)
    if answer is None:
        live.referrals.drop(invite)
        live.announce_referral(invite)
    return answer
