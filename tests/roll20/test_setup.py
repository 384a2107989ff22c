"""A newcomer follows the console's checklist, with nothing set behind its back."""

from pathlib import Path

from playwright.async_api import expect

from tests.roll20.browsers import chromium_with_extension
from tests.roll20.game import POOL, Game


async def test_the_checklist_leads_from_nothing_to_a_first_cast(browser, playwright, daemon, sheet, tmp_path):
    context = await browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    console = await context.new_page()
    await console.goto(daemon.table().console_link())

    async def ticked(step):
        done = console.get_by_role("listitem", name=step).get_by_text("Done", exact=True)
        await expect(done).to_be_visible(timeout=30_000)

    async def downloaded(label):
        async with console.expect_download() as download:
            await console.get_by_text(label).click()
        return Path(await (await download.value).path()).read_bytes()

    await console.get_by_role("button", name="Roll20").click()
    await console.get_by_text("Mods need a Pro game").wait_for()
    await console.get_by_role("button", name="Copy the Mod script").click()
    await console.get_by_text("Mod script copied.").wait_for()
    script = await console.evaluate("navigator.clipboard.readText()")
    assert (await downloaded("Download it")).decode() == script.replace("\r\n", "\n")

    async with (
        chromium_with_extension(playwright, tmp_path, await downloaded("Download the extension")) as chromium,
        Game(daemon.table(), sheet, chromium) as game,
    ):
        popup = chromium.popup
        await game.roll20.start(script=script)
        await popup.get_by_text("Not paired yet").wait_for()
        await popup.get_by_text("Another address").click()
        await popup.get_by_label("Address").fill(f"127.0.0.1:{daemon.port}")
        await popup.get_by_role("button", name="Pair").click()
        await console.get_by_text(await popup.locator("#code:visible").inner_text()).wait_for()
        await console.get_by_role("button", name="Approve").click()
        await ticked("Pair the extension")
        await popup.get_by_text("Open your Roll20 game").wait_for()

        await game.open_tab()
        await ticked("Open the game")
        await ticked("Paste the Mod script")
        await ticked("Check the party")
        await game.cast()
        assert await game.mana() == POOL - 1

        await game.console.ask(type="tokens", replace="gm")
        await popup.get_by_text("The token was replaced").wait_for()
    await context.close()
