"""One browser tab, driven as its user would drive it."""

import asyncio
import inspect
from urllib.parse import urljoin

PATIENCE = 30


async def until(condition, description):
    """Waits for a condition, plain or async, and returns its value."""
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while asyncio.get_running_loop().time() < deadline:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        await asyncio.sleep(0.01)
    raise AssertionError(f"Never came true: {description()}")


class Tab:
    def __init__(self, page, user, errors):
        self.page, self.user, self.errors = page, user, errors
        self.is_closed = False
        self.listeners = {"pageerror": self.note_error, "console": self.note_console}
        for event, listener in self.listeners.items():
            page.on(event, listener)

    def stop_listening(self):
        for event, listener in self.listeners.items():
            self.page.remove_listener(event, listener)

    def note_error(self, error):
        self.errors.append(f"{self.user}: {error.stack or error.message}")

    def note_console(self, message):
        # The browser logs each failed dial itself, and no script can stop it.
        dialling = "WebSocket connection to" in message.text or "net::ERR_" in message.text
        if message.type == "error" and not dialling:
            self.errors.append(f"{self.user}: {message.text} ({message.location['url']})")

    async def eval(self, script, argument=None):
        return await self.page.evaluate(script, argument)

    async def until(self, script, argument=None):
        return await until(lambda: self.eval(script, argument), lambda: f"{script}; errors so far: {self.errors}")

    async def loaded(self):
        await self.eval("() => standin.booted")

    async def reload(self):
        await self.page.reload()
        await self.loaded()

    async def reload_with(self, pattern, change):
        """Reloads, with the script at this address changed by a function of its text."""

        async def serve(route):
            source = await (await route.fetch()).text()
            # The next test to use this page must not find the changed script in its cache.
            headers = {"Content-Type": "text/javascript; charset=utf-8", "Cache-Control": "no-store"}
            await route.fulfill(body=change(source), headers=headers)

        await self.page.route(pattern, serve)
        await self.reload()

    async def close(self):
        """Leaves the game. The page itself is kept for another test."""
        self.is_closed = True
        await self.page.goto(urljoin(self.page.url, "/blank"))

    async def dice(self, *faces):
        await self.eval("faces => { standin.faces.push(...faces) }", faces)

    async def chat(self, text):
        await self.page.fill("#chat-message", text)
        await self.page.press("#chat-message", "Enter")

    async def roll_mode(self, mode):
        await self.page.select_option("#roll-privacy", mode)

    async def open_sheet(self, uuid):
        await self.eval("async uuid => { await fromUuidSync(uuid).sheet.render(true) }", uuid)

    async def click_item(self, name):
        await self.page.locator(".sheet .item").get_by_role("button", name=name, exact=True).last.click()

    async def open_hud(self, actor_uuid):
        await self.page.locator(f'#board [data-actor="{actor_uuid}"]').first.dispatch_event("contextmenu")

    async def open_menu(self, key):
        await self.eval("key => standin.openMenu(key)", key)

    async def press(self, action):
        await self.page.locator(".application, .window-app").locator(f'button[data-action="{action}"]').last.click()

    async def notifications(self):
        return await self.eval("() => standin.notifications")

    async def freeze(self):
        await self.eval("() => standin.freeze()")

    async def thaw(self, after_ms=0):
        """The tab's clock jumps by `after_ms`, as if it had been frozen that much longer."""
        await self.eval("ms => standin.thaw(ms)", after_ms)

    async def throttle(self, ms=60_000):
        await self.eval("ms => standin.throttle(ms)", ms)

    async def skip(self, ms):
        """Fires the timers that are due within this time, in place of waiting for them."""
        await self.eval("ms => standin.skip(ms)", ms)

    async def disconnect(self):
        await self.eval("() => standin.link.cut()")

    async def reconnect(self):
        await self.eval("() => standin.link.dial()")
