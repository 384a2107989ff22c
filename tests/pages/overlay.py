"""An overlay in a browser, on a table of its own."""

import pytest

from tests.pages.console import cast

# Records what arrives and what goes on air, and stops animation frames as a hidden OBS source may.
WATCH = """
window.heard = [];
window.aired = [];
window.requestAnimationFrame = () => 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => data.includes('"heartbeat"') || heard.push(JSON.parse(data)));
  }
};
new MutationObserver(() => {
  const spells = [...document.querySelectorAll(".alert:not([data-seen]) .spell")];
  if (spells.length) aired.push([...document.querySelectorAll(".spell")].map((spell) => spell.textContent).join("+"));
  for (const spell of spells) spell.closest(".alert").dataset.seen = "";
}).observe(document, { childList: true, subtree: true });
"""


class Overlay:
    def __init__(self, console):
        self.console, self.page, self.send = console, console.page, console.send
        self.casters = self.page.locator(".caster:visible")
        self.names = self.casters.locator(".name")
        self.values = self.casters.locator(".value")
        self.alert = self.page.locator(".alert")

    async def address(self, options="", path="/overlay"):
        token = (await self.send({"type": "tokens"}))["viewer_token"]
        return f"{self.console.address}{path}?token={token}&{options}"

    async def open(self, options="", *sheets, paused=False):
        """With `paused`, the page's timers move only by `page.clock.run_for`."""
        if sheets:
            await self.send(*({"type": "put_caster", "caster": sheet} for sheet in sheets))
        if paused:
            await self.page.clock.install(time=0)
            await self.page.clock.pause_at(3600)
        await self.page.goto(await self.address(options))
        await self.hears("styling", 1)

    async def hears(self, kind, count):
        while await self.page.evaluate("kind => heard.filter(({type}) => type === kind).length", kind) < count:
            await self.page.wait_for_timeout(20)

    async def aired(self):
        return await self.page.evaluate("aired")


@pytest.fixture
async def overlay(console):
    await console.page.add_init_script(WATCH)
    return Overlay(console)


def free(name, **fields):
    return cast(name, 1, free=True, **fields)
