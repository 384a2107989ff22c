"""Answers to the requests that make no entry."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from spellbridge.downloads import foundry_module, roll20
from spellbridge.errors import UserError
from spellbridge.journal import tables
from spellbridge.protocol import requests as ask
from spellbridge.protocol.base import Done, Query
from spellbridge.protocol.codec import encode
from spellbridge.protocol.constants import Close
from spellbridge.protocol.entries import Event
from spellbridge.protocol.messages import Script, Tokens
from spellbridge.recap import build as recap
from spellbridge.server.checkup import checkup
from spellbridge.server.door import is_local
from spellbridge.server.room import Guest, Room
from spellrules.resolution import HEADLINES, Alert, SaveShown

if TYPE_CHECKING:
    from spellbridge.server.daemon import Daemon

_SAMPLE = Alert("Test alert", "strained", HEADLINES["strained"], 3, 5, "Mana", SaveShown("Will", 7, 10, 13), 6)


def answer(daemon: "Daemon", room: Room, guest: Guest, query: Query) -> Struct:
    table = room.table
    match query:
        case ask.AskRecap():
            return recap.answer(table.history, query)
        case ask.AskPresence():
            return room.presence(query.id)
        case ask.AskCheckup():
            return checkup(room, query)
        case ask.AskTokens():
            return _tokens(daemon, room, guest, query)
        case ask.AskRoll20Script():
            return Script(query.id, roll20.mod_script(tables.tokens(daemon.writer.reader, room.ref)["gm"]))
        case ask.Approve():
            if query.code not in room.pairings:
                raise UserError("Nobody is waiting with that code. Ask to pair again.")
            room.pairings.pop(query.code)[1].set_result(query.allow)
        case ask.SampleAlert():
            now, seq = time.time_ns() // 1_000_000, table.history.public_seq
            room.tell_viewers(encode(Event(seq, now, "test_alert", "This is a test alert.", alert=_SAMPLE)))
        case ask.InstallModule():
            if not is_local(guest.socket):
                raise UserError("The module can be installed only from the computer that runs Spellbridge.")
            folder = foundry_module.install(Path(query.folder) if query.folder else None)
            return Done(query.id, f"Installed in {folder}. {foundry_module.AFTER_INSTALLING}")
    return Done(query.id)


def _tokens(daemon: "Daemon", room: Room, guest: Guest, query: ask.AskTokens) -> Tokens:
    if query.replace:
        with daemon.folder.transaction() as database:
            tables.replace_token(database, room.ref, query.replace)
        for other in [other for other in room.guests if other.role == query.replace and other is not guest]:
            room.leave(other)
            daemon.dismiss(other.socket, Close.WRONG_TOKEN, "The token was replaced.")
    secret = tables.tokens(daemon.writer.reader, room.ref)
    return Tokens(query.id, secret["gm"], secret["viewer"])
