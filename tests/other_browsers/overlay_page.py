"""The overlays, as OBS shows them."""

import json

from spellbridge.downloads import overlay_file
from tests.bridge.requests import adjust, cast, focus_cast, mage, sorcerer
from tests.other_browsers.browser import eventually

VIDEO = "document.documentElement.style = 'background: linear-gradient(120deg, #486a8c, #c9b48a, #27331f) !important'"
SETTLED = "document.getAnimations().every(a => a.playState != 'running' || a.effect.getComputedTiming().endTime > 3000)"
OFF_SCREEN = """[...document.querySelectorAll('.caster, .alert')].filter(each => {
  const box = each.getBoundingClientRect();
  return box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
}).map(each => each.className)"""


async def use_overlays(browser, daemon):
    def look(name):
        browser.run(VIDEO)
        eventually(lambda: browser.run(SETTLED), "The end of the animations")
        browser.screenshot(f"overlay-{name}")
        assert browser.run(OFF_SCREEN) == [], name

    table = daemon.add_table()
    gm, address = await table.gm(), f"{daemon.url}/overlay?token={table.viewer_token}&hold=60&sounds=all"
    await gm.do(sorcerer())
    await gm.do(mage())
    local_file = daemon.data.with_name("overlay.html")
    local_file.write_text(overlay_file.render(daemon.url, address.partition("?")[2]), encoding="utf-8")
    browser.go(local_file.as_uri())
    browser.see("6 / 6", ".caster")
    assert browser.run("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    options = json.loads(browser.run("import('/pages/overlay/options.mjs').then(JSON.stringify)"))

    for theme in (each["id"] for each in options["THEMES"]):
        await gm.do(adjust(set=1))
        browser.go(f"{address}&theme={theme}")
        browser.see("1 / 6", ".caster")
        await gm.do(cast(2, f"Fireball {theme}", dice=[5, 1]))
        browser.see(f"Fireball {theme}", ".alert")
        browser.see("−1", ".caster")
        look(theme)

    browser.go(address)
    browser.see("Ilka", ".caster")
    await gm.do(focus_cast())
    browser.see("Stone Skin", ".alert")
    look("opposed-dice")
    await gm.ask(type="blank", on=True)
    eventually(lambda: not browser.run("document.body.innerText.trim()"), "A blank overlay")

    # These come last, because the GM's connection answers no ping while the browser is being driven.
    for option, choices in {"view": options["VIEWS"], "position": options["POSITIONS"]}.items():
        for choice in (each["id"] for each in choices):
            browser.go(f"{daemon.url}/overlay?sample=1&{option}={choice}")
            eventually(lambda: browser.run("document.body.innerText.trim()"), f"Anything in {option}={choice}")
            look(f"{option}-{choice}")
