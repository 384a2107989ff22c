"""A player's evening on her own page, at the width of a phone."""

from tests.bridge.requests import adjust, focus_cast, mage, spell, undo, wizard

# A desktop window cannot be made as narrow as a phone, so the page is narrowed instead.
NARROW = "document.head.insertAdjacentHTML('beforeend', '<style>body, dialog { max-width: 360px }</style>')"
TOO_WIDE = "[...document.querySelectorAll('main, header, .panel-body')].some(e => e.scrollWidth > e.clientWidth)"


async def use_player_page(browser, daemon):
    def tap(*names):
        for name in names:
            # A form has a Close button too while its request is out, so this waits for the card.
            panel = "//dialog[.//article]" if name == "Close" else "//dialog"
            on_top = f"{panel}//button | /html[not(//dialog)]//button"
            browser.click(f'({on_top})[starts-with(normalize-space(), "{name}")][not(@disabled)]')

    def see(words):
        browser.see(words)
        assert not browser.run(TOO_WIDE), f"The page scrolls sideways at: {words}"

    table = daemon.add_table()
    gm, mira = await table.gm(), wizard()
    mira["caster"]["spellbooks"][0]["spells"] = [spell("Haste", 3), spell("Fly", 3), spell("Shield", 1)]
    await gm.do(mira)
    await gm.do(mage())
    invited = await gm.ask(type="invite", role="player", name="Alice", casters=["mira", "ilka"])
    browser.resize(500, 900)
    browser.go((await gm.ask(type="invite_link", invite=invited["invite"]))["link"])
    browser.run(NARROW)

    tap("Haste", "Cast")
    see("The spell is cast")
    tap("Close")
    see("2 / 5")
    browser.screenshot("player-spells")
    await gm.do(undo(await gm.next("entry", kind="cast")))
    see("5 / 5")
    await gm.do(adjust(set=0))
    tap("Shield")
    see("−2 / 5")
    browser.screenshot("player-quote")
    tap("Cancel", "Rest", "Long rest", "Rest", "Close", "Prepare")
    for name in ("Haste", "Fly"):
        browser.click(f'//dialog//label[normalize-space() = "{name}"]')
    browser.screenshot("player-prepare")
    tap("Prepare", "Close", "Spells", "Ilka")
    await gm.do(focus_cast())
    tap("Pay")
    see("1 / 3")

    await daemon.stop()
    see("Not connected")
    await daemon.start()
    browser.refresh()
    browser.run(NARROW)
    tap("Cards")
    see("Stone Skin")
    browser.screenshot("player-cards")
    entries = (await (await table.gm()).ask(type="history"))["entries"]
    assert [entry["kind"] for entry in entries if entry.get("by")] == ["decide", "prepare", "rest", "cast"]
