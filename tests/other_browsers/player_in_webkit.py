"""Play on the player's page in WebKit, the engine of an iPhone: `python -m tests.other_browsers.player_in_webkit`.

Give it a folder to keep screenshots there.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bridge.requests import adjust, focus_cast, mage, spell, wizard
from tests.daemon import Daemon
from tests.other_browsers.webdriver import eventually, webkit

# A desktop window cannot be made as narrow as a phone, so the page is narrowed instead.
NARROW = "document.head.insertAdjacentHTML('beforeend', '<style>body, dialog { max-width: 360px }</style>')"
TOO_WIDE = "[...document.querySelectorAll('main, header, .panel-body')].some(e => e.scrollWidth > e.clientWidth)"


async def play(browser, daemon, pictures):
    def tap(*names):
        for name in names:
            # A form has a Close button too while its request is out, so this waits for the card.
            panel = "//dialog[.//article]" if name == "Close" else "//dialog"
            on_top = f"{panel}//button | /html[not(//dialog)]//button"
            browser.click(f'({on_top})[starts-with(normalize-space(), "{name}")][not(@disabled)]')

    def see(words):
        eventually(lambda: words in browser.run("document.body.textContent"))
        assert not browser.run(TOO_WIDE), f"The page scrolls sideways at: {words}"
        print("ok:", words)

    def keep_picture(name):
        if pictures:
            browser.screenshot(pictures / f"{name}.png")

    gm, mira = await daemon.table().gm(), wizard()
    mira["caster"]["spellbooks"][0]["spells"] = [spell("Haste", 3), spell("Fly", 3), spell("Shield", 1)]
    await gm.do(mira)
    await gm.do(mage())
    invited = await gm.ask(type="invite", role="player", name="Alice", casters=["mira", "ilka"])
    browser.call("/url", {"url": (await gm.ask(type="invite_link", invite=invited["invite"]))["link"]})
    browser.run(NARROW)

    tap("Haste", "Cast")
    see("The spell is cast")
    await gm.do(adjust(set=0))
    tap("Close", "Shield")
    see("−2 / 5")
    keep_picture("quote")
    tap("Cancel", "Rest", "Long rest", "Rest", "Close", "Prepare")
    for name in ("Haste", "Fly"):
        browser.click(f'//dialog//label[normalize-space() = "{name}"]')
    keep_picture("prepare")
    tap("Prepare", "Close", "Spells", "Ilka")
    await gm.do(focus_cast())
    tap("Pay")
    see("1 / 3")

    await daemon.stop()
    see("Not connected")
    await daemon.start()
    browser.call("/refresh", {})
    browser.run(NARROW)
    tap("Cards")
    see("Stone Skin")
    keep_picture("cards")
    entries = (await (await daemon.table().gm()).ask(type="history"))["entries"]
    assert [entry["kind"] for entry in entries if entry.get("by")] == ["decide", "prepare", "rest", "cast"]


async def main(pictures):
    with TemporaryDirectory() as data, webkit() as browser:
        async with Daemon(Path(data)) as daemon:
            await play(browser, daemon, pictures)
        print(f"The player's page works in WebKitGTK {browser.version}.")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else None))
