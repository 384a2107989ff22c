"""The queries about the stream: portraits, sounds, designs, the test alert and the public log."""

import asyncio
import time

from spellbridge.protocol import stream as wire
from spellbridge.protocol.base import Done
from spellbridge.protocol.codec import encode
from spellbridge.protocol.entries import Event
from spellbridge.protocol.requests import SampleAlert
from spellbridge.server.handlers import Context, Handlers
from spellbridge.server.live_table import LiveTable
from spellbridge.stream import public_log, uploads
from spellrules.resolution import HEADLINES, Alert, SaveShown

_SAMPLE = Alert(
    spell="Test alert",
    outcome="strained",
    headline=HEADLINES["strained"],
    level=3,
    save=SaveShown("Will", die=7, total=10, dc=13),
    damage=6,
)


async def _settings(context: Context, query: wire.AskStreamSettings) -> wire.StreamSettings:
    return _settings_of(context.live, query.id)


async def _set_look(context: Context, query: wire.SetLook) -> Done:
    live = context.live
    live.table.record_of(query.caster)
    portrait = await asyncio.to_thread(uploads.portrait_from, query.picture) if query.picture else query.picture
    before = live.settings.stored
    live.settings.set_look(query, portrait)
    if live.settings.stored is not before:
        _announce(live)
    return Done(query.id)


async def _portrait(context: Context, query: wire.AskPortrait) -> wire.Portrait:
    settings = context.live.settings
    name = settings.stored.looks.get(query.caster, wire.CasterLooks()).in_force.portrait
    return wire.Portrait(query.id, settings.file(name) or b"")


async def _set_sound(context: Context, query: wire.SetSound) -> Done:
    if query.sound:
        uploads.check_sound(query.sound)
    context.live.settings.set_sound(query.cue, query.sound)
    _announce(context.live)
    return Done(query.id)


async def _save_design(context: Context, query: wire.SaveDesign) -> wire.DesignSaved:
    id = context.live.settings.save_design(query.design, query.replaces)
    _announce(context.live)
    context.live.announce_presence()
    return wire.DesignSaved(query.id, id)


async def _delete_design(context: Context, query: wire.DeleteDesign) -> Done:
    context.live.settings.delete_design(query.design)
    _announce(context.live)
    context.live.announce_presence()
    return Done(query.id)


async def _test_alert(context: Context, query: SampleAlert) -> Done:
    live = context.live
    if live.table.blank:
        return Done(query.id, "The overlays are blanked, so nobody saw the test alert.")
    now, seq = time.time_ns() // 1_000_000, live.table.history.public_seq
    live.tell_public(encode(Event(seq=seq, at=now, kind="test_alert", text="This is a test alert.", alert=_SAMPLE)))
    sources = live.overlays.sources(live.clients)
    if not sources:
        return Done(query.id, "No overlay is connected, so the test alert did not reach OBS.")
    if not any(source.view in ("all", "alerts") and not source.fault for source in sources):
        return Done(query.id, "No connected overlay shows alerts, so the test alert did not appear in OBS.")
    live.checklist.tick("test_alert")
    live.announce_presence()
    return Done(query.id)


async def _public_log(context: Context, query: wire.AskPublicLog) -> wire.PublicLog:
    return wire.PublicLog(query.id, await public_log.latest(context.live.table.history))


def _settings_of(live: LiveTable, id: str | None = None) -> wire.StreamSettings:
    stored = live.settings.stored
    return wire.StreamSettings(looks=stored.looks, designs=stored.designs, sounds=stored.sounds, id=id)


def _announce(live: LiveTable) -> None:
    live.overlays.restyle()
    for console in live.gm_consoles():
        live.tell(console, _settings_of(live))


HANDLERS: Handlers = {
    wire.AskStreamSettings: _settings,
    wire.SetLook: _set_look,
    wire.AskPortrait: _portrait,
    wire.SetSound: _set_sound,
    wire.SaveDesign: _save_design,
    wire.DeleteDesign: _delete_design,
    wire.AskPublicLog: _public_log,
    SampleAlert: _test_alert,
}
