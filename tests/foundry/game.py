"""A paired world with a GM, a player and her caster: the unmodified module on the stand-in, against the real daemon."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from websockets.asyncio.client import connect

from spellbridge.cli.client import GmConnection
from spellbridge.data_folder import DataFolder
from spellbridge.journal import tables
from spellbridge.server.daemon import Options, running
from tests.daemon import Client, Daemon
from tests.foundry.wire import Wire
from tests.standins.foundry import Foundry
from tests.standins.tab import until

MODULE = "game.modules.get('spellbridge')"
SAVED, STRAINED, FIZZLED = [20], [8, 3], [2, 3]
"""Dice for a level 1 spell at a deficit of 1 to 3, with a save bonus near +3. A failure deals 3 damage."""

IS_IDLE = f"""() => {{
    const tabletop = {MODULE}?.tabletop;
    if (!tabletop || tabletop.idle) return tabletop?.idle;
    if (tabletop.connection.state !== "open") standin.skip(100);
    else if (game.socket.connected) tabletop.connection.send({{type: "heartbeat", sent: Date.now()}});
}}"""
"""A tab that is not idle is spared its waits: it redials, claims the lease and tries failed work again at once."""

one_system = pytest.mark.parametrize("driver", ["pf1"], indirect=True)
"""For a test in which the adapter plays no part of its own."""


class Game(AsyncExitStack):
    def __init__(self, browser, driver, folder, **options):
        super().__init__()
        self.driver, self.folder, self.port = driver, folder, 0
        options = {"system": driver.system, "generation": driver.generation} | options
        self.world = Foundry(browser, **options)
        self.daemon = AsyncExitStack()
        self.alice = None

    async def __aenter__(self):
        await self.enter_async_context(self.daemon)
        await self.start_daemon()
        self.wire = await self.enter_async_context(Wire(f"ws://127.0.0.1:{self.port}/ws"))
        await self.enter_async_context(self.world)
        return self

    async def start_daemon(self):
        # In this process, for a quick start and a short lease.
        options = Options(port=self.port, heartbeat_seconds=1)
        address = await self.daemon.enter_async_context(running(DataFolder(self.folder), options))
        self.port = int(address.rpartition(":")[2])
        await self.connect_console()

    async def start_daemon_with(self, launcher):
        """A daemon in a process of its own, started by this script."""
        daemon = Daemon(self.folder)
        daemon.port = self.port
        await daemon.start(launcher=[launcher])
        self.daemon.push_async_callback(daemon.stop)
        await self.connect_console()

    async def connect_console(self):
        with DataFolder(self.folder).transaction() as database:
            self.token = tables.tokens(database, tables.find_table(database, None))["gm"]
        dialling = connect(f"ws://127.0.0.1:{self.port}/ws", proxy=None, max_size=None, max_queue=None)
        socket = await self.daemon.enter_async_context(dialling)
        await Client(socket).hello(self.token, "console")
        self.console = GmConnection(socket)

    async def set_rules(self, **rules):
        """Changes the rules, and waits until the acting tab has read them."""

        def readings():
            return sum("caster" not in request for request in self.wire.requests("state"))

        before = readings()
        assert (await self.ask("set_rules", rules=rules))["type"] == "done"
        await self.world.until(lambda: readings() > before)
        await self.settled()

    async def stop_daemon(self):
        await self.daemon.aclose()

    async def begin(self, data=None, **options):
        self.mira = await self.world.add_actor(data or self.driver.caster(), owner="alice")
        self.gm, self.alice = await asyncio.gather(self.join("gm", **options), self.join("alice", **options))
        await self.settled()
        return self

    async def join(self, user, *, paired=None, **options):
        """GMs join already paired."""
        if user in ("gm", "assistant") if paired is None else paired:
            owner = f"{self.world.server.facts['worldId']} {self.world.user_ids[user]}"
            options["storage"] = {"spellbridge.links": {owner: {"address": self.wire.address, "token": self.token}}}
        tab = await self.world.join(user, **options)
        await tab.eval(f"() => {MODULE}.api ? null : new Promise(done => Hooks.once('spellbridgeReady', () => done()))")
        return tab

    async def save_link(self, tab, link):
        await tab.eval("async link => (await import('/modules/spellbridge/foundry/gm/link.mjs')).saveLink(link)", link)
        await tab.eval("() => document.querySelector('.spellbridge-dialog [data-action=close]')?.click()")

    async def ask(self, kind, **fields):
        """A request from the console."""
        return await self.console.ask({"type": kind, **fields})

    async def casters(self):
        """The daemon's standings, by actor uuid."""
        casters = (await self.ask("state"))["casters"]
        return {caster["standing"]["id"].partition(":")[2]: caster["standing"] for caster in casters}

    async def standing(self, uuid=None):
        return (await self.casters())[uuid or self.mira]

    async def mana(self, uuid=None):
        return (await self.standing(uuid))["mana"]

    async def entries(self, kind):
        entries = (await self.ask("history", limit=200))["entries"]
        return [entry for entry in reversed(entries) if entry["kind"] == kind]

    async def set_mana(self, mana, uuid=None):
        await self.ask("adjust", caster=(await self.standing(uuid))["id"], set=mana, reason="Set up")
        await self.settled()

    async def settled(self, tab=None):
        """Waits until the acting tab has seen all writes and applied all entries, nothing is owed, and Alice knows."""
        tab = tab or self.gm

        async def is_applied():
            before = len(self.world.writes)
            seq = (await self.ask("history", limit=1))["seq"]
            owed = any(actor.get("flags", {}).get("spellbridge", {}).get("owed") for actor in self.world.actors)
            is_idle = await tab.eval(IS_IDLE)
            cursor = self.world.setting("spellbridge.cursor") or {}
            return is_idle and cursor.get("seq") == seq and not owed and before == len(self.world.writes)

        await until(is_applied, lambda: f"all is applied; cursor {self.world.setting('spellbridge.cursor')}")
        if self.alice and not self.alice.is_closed:
            # Writes reach her tab in order, and the cursor moves last.
            cursor = self.world.setting("spellbridge.cursor")
            await self.alice.until("seq => game.settings.get('spellbridge', 'cursor').seq >= seq", cursor["seq"])

    async def cast(self, spell=None, *, press=None, dice=(), tab=None, uuid=None):
        """A whole cast, with the button to press if it asks."""
        tab = tab or self.alice
        self.wire.dice = list(dice)
        await self.driver.cast(tab, uuid or self.mira, spell)
        if press:
            await tab.press(press)
        await self.finish(tab)
        await self.settled()

    async def cast_late(self, spell=None, *, discard=None, uuid=None):
        """A cast that Alice settles later, since nobody answers."""
        await self.driver.cast(self.alice, uuid or self.mira, spell)
        await not_answering(self.alice)
        if discard:
            await self.alice.page.get_by_label(discard).check()
        await self.alice.press("later")
        await self.finish()

    async def hand_back(self):
        await self.gm.page.click("#spellbridge-light")
        await self.gm.press("handBack")
        await self.gm.page.get_by_text("This removes").wait_for()
        await self.gm.press("handBack")
        await told(self.gm, "is handed back")

    async def public_state(self):
        """What an overlay is sent when it connects."""
        async with connect(self.wire.daemon_url, proxy=None) as socket:
            viewer = await Client(socket).hello((await self.ask("tokens"))["viewer_token"], "overlay")
            return await viewer.next("snapshot")

    async def gm_leaves(self):
        await self.gm.close()
        await self.alice.until("() => !game.users.activeGM")

    async def gm_returns(self):
        self.gm = await self.join("gm")
        await self.settled()

    async def finish(self, tab=None):
        await (tab or self.alice).eval("async () => { await window.casting }")

    async def overdraw(self, dice, mana=-2, **options):
        """Casts the driver's spell into a deficit of 1 - `mana`."""
        await self.set_mana(mana, options.get("uuid"))
        await self.cast(press="overdraw", dice=dice, **options)

    async def sheet(self, uuid=None, tab=None):
        return await self.driver.sheet(tab or self.gm, uuid or self.mira)

    def looks(self, hp=20, spent=0, penalties=()):
        """What `sheet` should give."""
        return {"hp": hp, "copies": self.driver.copies and self.driver.copies - spent, "penalties": list(penalties)}

    def cards(self, text=""):
        return [m for m in self.world.messages if "sb-card" in m["content"] and text in m["content"]]

    def notices(self, text=""):
        return [m for m in self.world.messages if "spellbridge-notice" in m["content"] and text in m["content"]]

    def spell_cards(self):
        return [message for message in self.world.messages if self.driver.is_spell_card(message)]

    async def toggle(self, status):
        script = "async ([uuid, status]) => { await fromUuidSync(uuid).toggleStatusEffect(status) }"
        await self.gm.eval(script, [self.mira, status])

    async def press_on_card(self, message, selector, tab=None):
        await (tab or self.gm).page.click(f'#chat [data-message-id="{message["_id"]}"] {selector}')

    async def api(self, tab, call, uuid=None):
        """Runs `api.<call>`, in which `actor` is the caster."""
        script = f"uuid => {{ const actor = fromUuidSync(uuid); return {MODULE}.api.{call} }}"
        return await tab.eval(script, uuid or self.mira)


async def told(tab, text):
    """Waits for a notification that holds the text."""
    await tab.until("text => standin.notifications.some(note => note.text.includes(text))", text)


async def dialog_text(tab):
    return await tab.page.locator(".spellbridge-dialog").last.inner_text()


async def not_answering(tab):
    """Runs down the user's patience, and returns the text of the dialog that says so."""
    await tab.until("() => { standin.skip(3000); return document.querySelector('[data-action=later]') !== null }")
    return await dialog_text(tab)


async def light(tab, state):
    await tab.page.locator(f"#spellbridge-light[data-state={state}]").wait_for()


async def ask_to_pair(game):
    """From the open dialog of the light. Returns the code that Foundry shows."""
    await game.gm.page.fill("[name=address]", f"127.0.0.1:{game.port}")
    await game.gm.press("pair")
    return await game.gm.page.inner_text(".spellbridge-code")


async def pair(game):
    await game.ask("approve", code=await ask_to_pair(game), allow=True)
    await light(game.gm, "acting")


async def diagnosis(game, **link):
    await game.save_link(game.gm, link)
    await game.gm.page.click("#spellbridge-light")
    await game.gm.press("test")
    steps = game.gm.page.locator(".spellbridge-steps")
    await steps.wait_for()
    failed = await steps.locator(".spellbridge-failed").all_inner_texts()
    await game.gm.page.locator(".spellbridge-dialog .form-footer [data-action=close]").click()
    await steps.wait_for(state="detached")
    return " ".join(failed)
