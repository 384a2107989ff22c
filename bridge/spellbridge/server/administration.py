"""The queries about set-up: tokens, pairing, downloads, presence, the pre-show check and the recap."""

import asyncio
from pathlib import Path

from msgspec import Struct

from spellbridge.downloads import foundry_module, roll20
from spellbridge.errors import UserError
from spellbridge.journal import tables
from spellbridge.protocol import requests as ask
from spellbridge.protocol.base import Done
from spellbridge.protocol.constants import Close
from spellbridge.protocol.messages import Checkup, Presence, Script, Tokens
from spellbridge.protocol.stream import ChooseTabletop
from spellbridge.recap import build as recap
from spellbridge.server.checkup import checkup
from spellbridge.server.clients import Client
from spellbridge.server.handlers import Context, Handlers
from spellbridge.server.handshake import is_local
from spellbridge.server.roles import Forbidden, Role


async def _recap(context: Context, query: ask.AskRecap) -> Struct:
    return await recap.answer(context.live.table.history, query)


async def _presence(context: Context, query: ask.AskPresence) -> Presence:
    return context.live.presence(context.client, query.id)


async def _checkup(context: Context, query: ask.AskCheckup) -> Checkup:
    return await checkup(context.live.table, context.live.presence(context.client), query)


async def _tokens(context: Context, query: ask.AskTokens) -> Tokens:
    live, asker, replaced = context.live, context.client, query.replace

    def tokens_for(client: Client, id: str | None = None) -> Tokens:
        tokens = tables.tokens(context.writer.reader, live.ref)
        gm_token = tokens["gm"] if client.sender.role is Role.GM else ""
        return Tokens(gm_token=gm_token, viewer_token=tokens["viewer"], id=id)

    if replaced == "gm" and asker.sender.role is not Role.GM:
        raise Forbidden("An invited GM may not replace the GM's token.")
    if replaced:
        await context.writer.transact(lambda database: tables.replace_token(database, live.ref, replaced))
        live.disconnect(replaced, Close.WRONG_TOKEN, "The token was replaced.", but=asker)
        # Otherwise another open console would go on handing out the dead token.
        for console in live.gm_consoles():
            if console is not asker:
                live.tell(console, tokens_for(console))
        live.announce_presence()
    return tokens_for(asker, query.id)


async def _approve(context: Context, query: ask.Approve) -> Done:
    if query.code not in context.live.pairings:
        raise UserError("Nobody is waiting with that code. Ask to pair again.")
    _, approval = context.live.pairings.pop(query.code)
    approval.set_result(query.allow)
    return Done(query.id)


async def _choose_tabletop(context: Context, query: ChooseTabletop) -> Done:
    context.live.checklist.choose(query.tabletop)
    context.live.announce_presence()
    return Done(query.id)


async def _install_module(context: Context, query: ask.InstallModule) -> Done:
    if not is_local(context.client.socket):
        raise UserError("The module can be installed only from the computer that runs Spellbridge.")
    folder = await asyncio.to_thread(foundry_module.install, Path(query.folder) if query.folder else None)
    context.live.checklist.tick("foundry:installed")
    context.live.announce_presence()
    return Done(query.id, f"Installed in {folder}. {foundry_module.AFTER_INSTALLING}")


async def _roll20_script(context: Context, query: ask.AskRoll20Script) -> Script:
    token = tables.tokens(context.writer.reader, context.live.ref)["gm"]
    return Script(query.id, await asyncio.to_thread(roll20.mod_script, token))


HANDLERS: Handlers = {
    ask.AskRecap: _recap,
    ask.AskPresence: _presence,
    ask.AskCheckup: _checkup,
    ask.AskTokens: _tokens,
    ask.Approve: _approve,
    ChooseTabletop: _choose_tabletop,
    ask.InstallModule: _install_module,
    ask.AskRoll20Script: _roll20_script,
}
