"""One admitted connection, from its welcome to its last request."""

import asyncio
from time import perf_counter

from spellbridge import __version__
from spellbridge.journal.history import Row
from spellbridge.protocol import codec
from spellbridge.protocol.constants import PAGE
from spellbridge.protocol.messages import Welcome
from spellbridge.protocol.requests import Applied, Notice, OverlayReport, Renew, TabletopReport
from spellbridge.server import dispatch, player_view
from spellbridge.server.delivery import BEHIND_BYTES, deliver, has_caught_up, unread_bytes
from spellbridge.server.handlers import Context
from spellbridge.server.roles import Role
from spellbridge.slices import give_way
from spellbridge.table.queries import key_of
from spellbridge.table.rules_change import refresh_rules

# With this many answers waiting for the disk, a client's next request waits too.
MAX_BACKLOG = 500
# A client that has sent many requests at once lets the others have a turn after this much work.
TURN_SECONDS = 0.003
# Decoding a request of this size is a turn of its own.
LONG_FRAME_BYTES = 100_000


async def serve(context: Context, *, after: int | None, demo: bool) -> None:
    """Returns when the client has gone. `after` is the last entry that it has."""
    client, live = context.client, context.live
    live.clients.add(client)
    try:
        views = {} if client.is_gm else await live.table.views()
        if client.is_gm or client.sender.role is Role.PLAYER:
            await _send_entries(context, await _welcome(context, demo=demo), after)
        elif client.kind != "feed":
            role, name = client.sender.role.value, client.sender.name
            seq = live.table.history.public_seq
            live.tell(client, Welcome(seq=seq, role=role, table=live.ref.name, version=__version__, name=name))
        if client in live.clients:
            if not client.is_gm:
                live.tell(client, live.table.snapshot(views))
                views.clear()
            if client.sender.role is Role.PLAYER:
                live.tell(client, live.referrals.state(client.credential))
            live.subscribe(client)
            await _answer_requests(context)
        await client.socket.wait_closed()
    finally:
        live.remove(client)


async def _welcome(context: Context, *, demo: bool) -> int:
    """Greet a client that is sent entries. Returns the last entry that it need not be sent."""
    client, live, sender = context.client, context.live, context.client.sender
    history = live.table.history
    await refresh_rules(live.table)
    head = history.saved_seq if client.is_gm else history.seq
    seq = head if client.is_gm else player_view.last_seq(live.table, sender)
    while history.saved_seq < head and client in live.clients:
        await context.writer.wait_for_commit()
    if client in live.clients:
        welcome = Welcome(seq=seq, role="gm", table=live.ref.name, version=__version__, demo=demo, name=sender.name)
        welcome.key = key_of(history, seq)
        if not client.is_gm:
            welcome.role, welcome.casters = "player", tuple(sorted(sender.casters))
            welcome.own_dice = "dice" in sender.granted
        await client.socket.send(codec.encode(welcome), text=True)
        client.gets_heartbeats = True
    return head


async def _send_entries(context: Context, head: int, after: int | None) -> None:
    """Send a long backlog at the client's own pace. Its last page joins the live entries with no wait between."""
    client, live, history = context.client, context.live, context.live.table.history

    def body_of(row: Row) -> bytes | None:
        return row.body if client.is_gm else player_view.entry_for(client.sender, row)

    sent = head if after is None else min(after, head)
    while history.saved_seq > sent and history.seq - sent > 20 and client in live.clients:
        for row in history.between(sent, min(sent + PAGE, history.saved_seq)):
            if not await has_caught_up(client.socket):
                live.remove(client)
                return
            if body := body_of(row):
                deliver((client.socket,), body)
            sent = row.seq
        await context.writer.wait_for_commit()
    if client in live.clients:
        for body in filter(None, map(body_of, history.between(sent, history.seq))):
            live.post((client.socket,), body)


async def _answer_requests(context: Context) -> None:
    client, live, writer = context.client, context.live, context.writer
    socket, worked = client.socket, 0.0
    while True:
        frame = await socket.recv(decode=False)
        while writer.backlog >= MAX_BACKLOG or unread_bytes(socket) > BEHIND_BYTES:
            if not await has_caught_up(client.socket):
                return
            await writer.wait_for_commit()
        began = perf_counter()
        request = codec.decode(frame)
        if len(frame) > LONG_FRAME_BYTES:
            await give_way()
        if client not in live.clients:
            return
        if isinstance(request, Notice):
            _take_notice(context, request)
        elif (answer := await dispatch.answer(context, request, frame)) is not None and client in live.clients:
            if isinstance(answer, Row):
                live.post((socket,), answer.body)
            else:
                live.tell(client, answer)
            # A long answer's parts are freed as they are sent, if nothing else holds them.
            del answer
        worked += perf_counter() - began
        if worked > TURN_SECONDS:
            worked = 0
            await asyncio.sleep(0)


def _take_notice(context: Context, notice: Notice) -> None:
    """A notice gets no error, so one that its sender may not send is ignored."""
    client, live, history = context.client, context.live, context.live.table.history
    if not client.is_gm:
        if isinstance(notice, OverlayReport) and live.overlays.add(client, notice):
            live.announce_presence()
        return
    match notice:
        case Renew():
            live.renew_lease(client, notice.sent)
        case Applied() if history.applied < notice.seq <= history.seq:
            history.save_applied(notice.seq)
        case TabletopReport():
            client.report = notice
            live.checklist.take_report(notice)
            live.announce_presence()
