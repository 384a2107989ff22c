"""The queries about invited people: invitations, their links, the home network and referrals."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection
from typing import TypeVar

from msgspec.structs import replace
from websockets.frames import CloseCode

from spellbridge.errors import UserError
from spellbridge.journal import invites
from spellbridge.journal.invites import StoredInvitation
from spellbridge.protocol import invitations as wire
from spellbridge.protocol.base import Done
from spellbridge.protocol.constants import Close
from spellbridge.server.handlers import Context, Handlers
from spellbridge.server.handshake import is_local, origin_of
from spellbridge.server.roles import Forbidden, Role
from spellrules import RuleError

_PAGES = {"player": "/player", "producer": "/producer", "gm": "/"}

T = TypeVar("T")


async def _invite(context: Context, query: wire.Invite) -> wire.Invited:
    _check_authority(context, query.role)
    name, options = _checked_name(query.name), invites.InvitationOptions(own_dice=query.own_dice)
    casters = _checked_casters(query.role, query.casters)
    made = await _write(
        context,
        lambda database: invites.add(
            database, context.live.ref, role=query.role, name=name, casters=casters, options=options
        ),
    )
    return wire.Invited(query.id, invite=made.id, token=made.token)


async def _change(context: Context, query: wire.ChangeInvite) -> Done:
    def change(database: Connection) -> None:
        # It is read again inside the transaction, so that a change from another console is not undone.
        before = invites.of_table(database, context.live.ref).get(query.invite, known)
        after = replace(before, name=name or before.name, casters=before.casters if casters is None else casters)
        if query.own_dice is not None:
            after = replace(after, options=replace(before.options, own_dice=query.own_dice))
        invites.update(database, after)

    known = _find(context, query.invite)
    name = query.name and _checked_name(query.name)
    casters = None if query.casters is None else _checked_casters(known.role, query.casters)
    await _write(context, change)
    # Her clients reconnect by themselves, and so start afresh with what she may now see.
    context.live.disconnect(known.id, CloseCode.GOING_AWAY, "The invitation was changed.")
    return Done(query.id)


async def _revoke(context: Context, query: wire.Revoke) -> Done:
    invitation = _find(context, query.invite)
    await _write(context, lambda database: invites.revoke(database, invitation))
    context.live.referrals.drop(invitation.id)
    context.live.disconnect(invitation.id, Close.WRONG_TOKEN, "The GM has revoked this invitation.")
    context.live.announce_presence()
    return Done(query.id)


async def _link(context: Context, query: wire.AskInviteLink) -> wire.InviteLink:
    invitation, listener, socket = _find(context, query.invite), context.listener, context.client.socket
    await listener.refresh()
    # A console that is itself on another device, or behind a proxy, has an address that is known to work.
    own = [] if is_local(socket) else [origin_of(socket, tls=bool(listener.tls))]
    addresses = [*own, *listener.network_addresses]
    if query.address and query.address not in addresses:
        raise UserError(f"Spellbridge is no longer reached at {query.address}. Choose one of its present addresses.")
    address = query.address or next(iter(addresses), listener.address)
    # A browser never sends the part after `#`, so the token reaches no server's or proxy's log.
    link = f"{address}{_PAGES[invitation.role]}#token={invitation.token}"
    return wire.InviteLink(query.id, link=link, qr=await asyncio.to_thread(_qr_code, link), reachable=bool(addresses))


def _qr_code(link: str) -> str:
    import segno

    return str(segno.make(link, error="m", micro=False).svg_data_uri(scale=6, light="white"))


async def _network(context: Context, query: wire.AskNetwork) -> wire.Network:
    listener = context.listener
    if query.open is None or query.open == listener.is_open:
        await listener.refresh()
    elif context.client.sender.role is not Role.GM:
        raise Forbidden("An invited GM may not open or close the network.")
    elif not is_local(context.client.socket):
        raise UserError("The network can be opened or closed only on the computer that runs Spellbridge.")
    else:
        await listener.set_open(query.open)
    return wire.Network(query.id, open=listener.is_open, addresses=listener.network_addresses, fixed=listener.is_fixed)


async def _ask_gm(context: Context, query: wire.AskGm) -> Done:
    live, invite, name = context.live, context.client.credential, context.client.sender.name or ""
    if query.refused:
        live.referrals.refer(live.table, invite=invite, player=name, request_id=query.refused)
    else:
        live.referrals.drop(invite)
    live.announce_referral(invite)
    return Done(query.id)


async def _answer_referral(context: Context, query: wire.AnswerReferral) -> Done:
    context.live.announce_referral(context.live.referrals.answer(query.referral, allow=query.allow))
    return Done(query.id)


async def _write(context: Context, change: Callable[[Connection], T]) -> T:
    live, result = context.live, await context.writer.transact(change)
    live.invitations = invites.of_table(context.writer.reader, live.ref)
    live.announce_presence()
    return result


def _find(context: Context, id: str) -> StoredInvitation:
    if (invitation := context.live.invitations.get(id)) is None:
        raise UserError("`invite`: this table has no such invitation. It may have been revoked already.")
    _check_authority(context, invitation.role)
    return invitation


def _check_authority(context: Context, invited_role: str) -> None:
    """An invited GM who could hold a second GM's token would stay in after her own was revoked."""
    if invited_role == "gm" and context.client.sender.role is not Role.GM:
        raise Forbidden("An invited GM may manage the invitations of players and producers only.")


def _checked_name(name: str) -> str:
    if not name.strip():
        raise RuleError("`name`: an invitation needs a name, so that the log can say who did what.", "bad_request")
    return name.strip()


def _checked_casters(role: str, casters: tuple[str, ...]) -> tuple[str, ...]:
    """A caster need not be at the table yet."""
    if casters and role != "player":
        raise RuleError("`casters`: only a player's invitation names casters.", "bad_request")
    return tuple(dict.fromkeys(casters))


HANDLERS: Handlers = {
    wire.Invite: _invite,
    wire.ChangeInvite: _change,
    wire.Revoke: _revoke,
    wire.AskInviteLink: _link,
    wire.AskNetwork: _network,
    wire.AskGm: _ask_gm,
    wire.AnswerReferral: _answer_referral,
}
