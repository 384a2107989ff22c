"""One admitted connection, from its welcome to its last request."""

from typing import TYPE_CHECKING

import structlog
from msgspec import Struct

from spellbridge import __version__
from spellbridge.errors import UserError
from spellbridge.journal.history import Row
from spellbridge.protocol import codec
from spellbridge.protocol.base import Query
from spellbridge.protocol.constants import PAGE
from spellbridge.protocol.messages import Asked, Error, Welcome
from spellbridge.protocol.play import TableQuery
from spellbridge.protocol.requests import Applied, Notice, Renew, TabletopReport
from spellbridge.server import queries
from spellbridge.server.room import GM_UNREAD_BYTES, Guest, Room, deliver
from spellbridge.table import queries as table_queries
from spellbridge.table.rules_change import refresh_rules
from spellbridge.table.submit import submit
from spellrules import Question, Refusal, RuleError
from spellrules.errors import Outdated
from spellrules.system import Request

if TYPE_CHECKING:
    from spellbridge.server.daemon import Daemon

# With this many answers waiting for the disk, a client's next request waits too.
MAX_BACKLOG = 500

log = structlog.get_logger()


async def serve_gm(daemon: "Daemon", room: Room, guest: Guest, after: int | None) -> None:
    socket, history, writer = guest.socket, room.table.history, daemon.writer
    await refresh_rules(room.table)
    head = history.saved_seq
    welcome = Welcome(head, "gm", room.ref.name, __version__, table_queries.key_of(history, head), daemon.options.demo)
    await socket.send(codec.encode(welcome), text=True)

    # A long backlog goes at the client's own pace. The last page and the live entries join up with no wait between.
    sent = head if after is None else min(after, head)
    while history.saved_seq > sent and history.seq - sent > 20 and guest in room.guests:
        for row in history.between(sent, min(sent + PAGE, history.saved_seq)):
            if socket.is_behind and not await socket.keeps_up():
                return
            deliver((socket,), row.body, GM_UNREAD_BYTES)
            sent = row.seq
        await writer.settle()
    if guest not in room.guests:
        await socket.wait_closed()
        return
    for row in history.between(sent, history.seq):
        room.post((socket,), row.body)
    room.enter(guest)

    def is_ready() -> bool:
        return writer.backlog < MAX_BACKLOG and not socket.is_behind

    while guest in room.guests:
        frame = await socket.recv(decode=False)
        while not is_ready():
            if not await socket.keeps_up():
                return
            await writer.settle()
        await _receive(daemon, room, guest, frame)
    await socket.wait_closed()


async def serve_viewer(room: Room, guest: Guest) -> None:
    table = room.table
    if guest.client != "feed":
        room.tell(guest, Welcome(table.history.public_seq, "viewer", room.ref.name, __version__))
    room.tell(guest, table.snapshot())
    room.enter(guest)
    while True:
        frame = await guest.socket.recv(decode=False)
        if not isinstance(codec.decode(frame), Notice):
            room.tell(guest, Error(codec.request_id(frame), "forbidden", "A viewer may only watch."))


async def _receive(daemon: "Daemon", room: Room, guest: Guest, frame: bytes) -> None:
    if guest not in room.guests:
        return
    request = codec.decode(frame)
    if isinstance(request, Notice):
        _heed(room, guest, request)
        return
    try:
        if request.id and (booked := room.table.history.by_id(request.id)):
            room.post((guest.socket,), booked.body)
            return
        answer = request if isinstance(request, Error) else await _answer(daemon, room, guest, request)
    except Question as question:
        answer = Asked(request.id or "", str(question), question.field, question.options)
    except Outdated as fault:
        answer = Error(request.id, fault.code, str(fault), choices=fault.choices)
    except RuleError as fault:
        answer = Error(request.id, fault.code, str(fault), waivable=isinstance(fault, Refusal))
    except UserError as fault:
        answer = Error(request.id, "refused", str(fault))
    except Exception:
        log.exception("request failed", table=room.ref.name, request=type(request).__name__)
        answer = Error(request.id, "internal", f"Spellbridge could not do that. See {daemon.folder.log.name}.")
    if answer:
        room.tell(guest, answer)


async def _answer(daemon: "Daemon", room: Room, guest: Guest, request: Request) -> Struct | None:
    """None if the answer is an entry, which goes to every GM connection."""
    if isinstance(request, TableQuery):
        return await table_queries.answer(room.table, request)
    if isinstance(request, Query):
        await refresh_rules(room.table)
        return queries.answer(daemon, room, guest, request)
    answer = await submit(room.table, request)
    if isinstance(answer, Row):
        room.post((guest.socket,), answer.body)
        return None
    return answer


def _heed(room: Room, guest: Guest, notice: Notice) -> None:
    history = room.table.history
    match notice:
        case Renew():
            room.renew_lease(guest, notice.sent)
        case Applied() if history.applied < notice.seq <= history.seq:
            history.save_applied(notice.seq)
        case TabletopReport():
            guest.report = notice
            room.announce()
