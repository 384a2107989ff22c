"""A GM's first minutes in the console."""

from tests.bridge.requests import mage, standing
from tests.other_browsers.browser import eventually

OSWIN = 'article[aria-label="Oswin"]'
PREVIEW = "[...document.querySelectorAll('iframe')].map(frame => frame.contentDocument?.body?.textContent).join()"


async def use_console(browser, daemon):
    def press(name, within="//dialog[@open]"):
        browser.click(f'{within}//button[normalize-space() = "{name}"][not(@disabled)]')

    def enter(answers):
        for label, answer in answers.items():
            labelled = f'//label[normalize-space() = "{label}" or span[normalize-space() = "{label}"]]'
            control = f'[@aria-label = "{label}" or @id = {labelled}/@for] | //dialog[@open]{labelled}//input'
            browser.type(f"(//dialog[@open]//input{control})[1]", answer)

    table = daemon.add_table()
    browser.resize(1440, 1000)
    browser.go(table.console_link())
    browser.click('//nav/a[. = "Table"]')
    press("Add caster", "//main")
    press("Full sheet")
    press("Add spellbook")
    enter(
        {"Name": "Oswin", "Hit points": "20", "Fortitude": "2", "Will": "5", "Spellbook": "Wizard", "1": "3", "2": "2"}
    )
    press("Add prepared spell")
    enter({"Spell": "Mirror Image", "Level": "2"})
    browser.screenshot("console-sheet")
    press("Save caster")
    browser.see("7 / 7", OSWIN)
    gm = await table.gm()
    await gm.do(mage())

    browser.click('//article//button[contains(., "Mirror Image")]')
    browser.see("5 / 7", "dialog .sb-quote")
    browser.screenshot("console-quote")
    press("Cast")
    browser.see("5 / 7", OSWIN)
    browser.screenshot("console-cast")
    casters = (await gm.ask(type="state"))["casters"]
    [id] = (caster["sheet"]["id"] for caster in casters if caster["sheet"]["name"] == "Oswin")
    assert (await standing(gm, id))["mana"] == 5
    browser.click('//li[contains(., "Mirror Image")]//button[@data-sb-undo]')
    browser.see("7 / 7", OSWIN)
    assert (await standing(gm, id))["mana"] == 7

    # The sign-in must outlast a reload, because its link works only once.
    browser.refresh()
    browser.see("7 / 7", OSWIN)
    tabs = browser.run("[...document.querySelectorAll('header nav a')].map(tab => tab.getAttribute('href'))")
    assert len(tabs) >= 6, tabs
    for tab in tabs:
        browser.click(f'//nav/a[@href = "{tab}"]')
        browser.see(browser.text(f'nav a[href="{tab}"]'), "nav [aria-current]")
        eventually(lambda: len(browser.run("document.querySelector('main').innerText")) > 100, f"Text on {tab}")
        eventually(lambda: browser.run("[...document.images].every(image => image.complete)"))
        if tab == "#stream":
            eventually(lambda: "Oswin" in browser.run(PREVIEW), "The overlay's preview")
        browser.screenshot(f"console-{tab[1:]}")
        assert not browser.run("document.documentElement.scrollWidth > innerWidth"), f"{tab} scrolls sideways."
