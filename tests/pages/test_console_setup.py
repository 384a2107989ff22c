"""Signing in, the checklist, and the pages for the stream."""

import json

from playwright.async_api import expect
from websockets.asyncio.client import connect

from tests.pages.console import MIRA, cast, enter, press


def dial(console):
    return connect(console.address.replace("http", "ws") + "/ws", proxy=None)


async def copied(console, label):
    await press(console.page.get_by_role("group", name=label), "Copy")
    await expect(console.page.get_by_text(f"{label} copied.")).to_be_visible()
    return await console.page.evaluate("navigator.clipboard.readText()")


async def test_a_link_signs_in_once_and_leaves_no_trace_in_the_address(console):
    page, link = console.page, console.link()
    await page.goto(console.address)
    await expect(page.get_by_text("Start Spellbridge again")).to_be_visible()
    await page.goto(link)
    await expect(page.get_by_text("Get ready to play")).to_be_visible()
    assert page.url == console.address + "/"
    await page.reload()
    await expect(page.get_by_text("Get ready to play")).to_be_visible()

    await page.evaluate("localStorage.clear()")
    await page.goto(link)
    await expect(page.get_by_text("That link has been used")).to_be_visible()


async def test_the_checklist_ticks_itself_from_install_to_test_alert(console, tmp_path):
    await console.start()
    await console.open(tab="Set-up")
    page = console.page

    async def ticked(step):
        await expect(page.get_by_role("listitem", name=step).get_by_text("Done", exact=True)).to_be_visible()

    await page.get_by_role("button", name="Foundry VTT").click()
    foundry = tmp_path / "foundry"
    (foundry / "Data" / "modules").mkdir(parents=True)
    await page.get_by_text("Foundry keeps its data in another folder").click()
    await enter(page, {"Foundry's data folder": foundry})
    await press(page, "Install into Foundry on this computer")
    await ticked("Install the module")
    assert (foundry / "Data/modules/spellbridge/module.json").exists()

    async with dial(console) as asking:
        await asking.send(json.dumps({"type": "pair", "protocol": 1, "name": "<i>World</i>"}))
        await expect(page.get_by_text(json.loads(await asking.recv())["code"])).to_be_visible()
        await expect(page.get_by_text("<i>World</i>")).to_be_visible()
        await press(page, "Approve")
        token = json.loads(await asking.recv())["token"]
    async with dial(console) as tabletop:
        await tabletop.send(json.dumps({"type": "hello", "protocol": 1, "token": token, "client": "tabletop"}))
        await tabletop.send(json.dumps({"type": "heartbeat", "sent": 0}))
        await ticked("Pair Foundry")

    await console.go("Choose a rule")
    await page.get_by_role("radio", name="Linear points").check()
    await press(page, "Save house rules")
    await console.go("Set-up")
    await ticked("Choose the house rules")
    assert (await console.send({"type": "state"}))["rules"]["keep_prepared"] is True
    await console.send({"type": "put_caster", "caster": MIRA})
    await ticked("Check the party")

    await console.go("Stream")
    await expect(page.frame_locator("iframe").get_by_text("Mira")).to_be_visible()
    await expect(page.get_by_text("No overlay")).to_be_visible()
    obs = await page.context.new_page()
    await obs.goto(await copied(console, "Overlay address"))
    await console.go("Set-up")
    await ticked("Add the overlay to OBS")
    await expect(page.get_by_role("region", name="Pre-show check")).to_contain_text("1 overlay live")
    await press(page, "Send a test alert")
    await expect(obs.get_by_text("Test alert")).to_be_visible()
    await expect(page.get_by_text("7 of 7 done")).to_be_visible()


async def test_a_table_with_no_tabletop_is_not_asked_to_pair(console):
    await console.open(tab="Set-up")
    checks = console.page.get_by_role("region", name="Pre-show check")
    await expect(checks).to_contain_text("Pairing")
    await console.page.get_by_role("button", name="No tabletop").click()
    await expect(console.page.get_by_text("1 of 5 done")).to_be_visible()
    await expect(checks).not_to_contain_text("Pairing")
    await console.go("Stream")
    await press(console.page, "Send a test alert")
    await expect(console.page.get_by_text("no overlay is connected yet")).to_be_visible()
    await expect(console.page.get_by_text("This is the demo")).to_have_count(0)


async def test_tokens_are_on_screen_only_when_asked_for_and_can_be_replaced(console):
    await console.open(MIRA, tab="Set-up")
    page, old = console.page, await console.send({"type": "tokens"})
    for tab in ("Table", "Players", "Stream", "Recap", "Set-up"):
        await console.go(tab)
        values = await page.locator("input, a").evaluate_all("all => all.map(one => one.value ?? one.href).join()")
        visible = await page.inner_text("body") + values
        assert old["gm_token"] not in visible
        assert old["viewer_token"] not in visible

    field = page.get_by_role("group", name="GM token")
    await press(field, "Show")
    await expect(field.get_by_role("textbox")).to_have_value(old["gm_token"])
    await press(field, "Replace")
    await press(console.dialog, "Replace")
    await expect(page.get_by_text("GM token replaced.")).to_be_visible()
    new = await copied(console, "GM token")
    assert old["gm_token"] != new == (await console.send({"type": "tokens"}))["gm_token"]
    await page.reload()
    await expect(field).to_be_visible()

    newest = await console.send({"type": "tokens", "replace": "gm"})
    await page.get_by_text("On another device?").click()
    await enter(page, {"GM token": newest["gm_token"]})
    await press(page, "Sign in")
    await expect(field).to_be_visible()


async def test_an_npc_goes_on_air_under_an_alias_is_revealed_and_is_blanked(console):
    await console.open(MIRA | {"name": "Widow", "hidden": True})
    page, dialog = console.page, console.dialog
    viewer = (await console.send({"type": "tokens"}))["viewer_token"]

    async def on_air():
        state = await (await page.request.get(f"{console.address}/state?token={viewer}")).json()
        return state["blank"], [caster["name"] for caster in state["casters"]]

    await press(console.caster("Widow"), "More")
    await press(dialog, "Alias or hide")
    await enter(dialog, {"Viewers see this caster": True, "Alias": "A stranger"})
    await press(dialog, "Save")
    await expect(console.caster("Widow")).to_contain_text("On air as A stranger")
    assert await on_air() == (False, ["A stranger"])
    await press(console.caster("Widow"), "More")
    await press(dialog, "Reveal to viewers")
    await expect(console.caster("Widow")).not_to_contain_text("A stranger")
    assert await on_air() == (False, ["Widow"])
    await press(page, "Blank overlays")
    await expect(page.get_by_role("button", name="Blanked: show overlays")).to_be_visible()
    assert (await on_air())[0] is True


async def test_the_builder_previews_and_saves_the_overlay_that_was_designed(console):
    await console.open(MIRA, MIRA | {"id": "oswin", "name": "Oswin"}, tab="Stream")
    page = console.page
    await enter(page, {"Shows": "One caster", "Theme": "Neon", "Caster": "Oswin"})
    preview = page.frame_locator("iframe")
    await expect(preview.locator("html")).to_have_attribute("data-theme", "neon")
    await expect(preview.get_by_text("Oswin")).to_be_visible()
    await expect(preview.get_by_text("Mira")).to_have_count(0)
    async with page.expect_download() as saving:
        await press(page, "Download the overlay file")
    assert "theme=neon" in (await (await saving.value).path()).read_text(encoding="utf-8")


async def test_the_recap_charts_the_evening_and_exports_secrets_only_when_asked(console):
    await console.open(MIRA)
    await console.send(cast("Haste", 3), cast("Charm", 1, secret=True))
    await console.go("Recap")
    page = console.page

    async def export(label):
        async with page.expect_download() as saving:
            await press(page, label)
        return (await (await saving.value).path()).read_text(encoding="utf-8")

    await expect(page.get_by_role("img", name="Mana: lowest 2, ended on 2 of 5")).to_be_visible()
    for label in ("Markdown", "CSV", "JSON Lines"):
        text = await export(label)
        assert "Haste" in text
        assert "Charm" not in text
    await enter(page, {"Include secret casts and hidden casters": True})
    await expect(page.get_by_role("img", name="Mana: lowest 0")).to_be_visible()
    assert "Charm" in await export("Markdown")


async def test_the_demo_plays_its_evening_twice_and_can_be_stopped(console):
    await console.page.clock.install()
    await console.start_demo()
    await console.open()
    at_first = (await console.send({"type": "state"}))["seq"]
    page = console.page
    script = (await (await page.request.get(f"{console.address}/demo.jsonl")).text()).splitlines()
    progress = page.get_by_role("progressbar")

    await expect(page.get_by_text("This is the demo")).to_be_visible()
    await page.evaluate("""() => {
        const caption = document.querySelector("p.caption");
        window.captions = new Set();
        new MutationObserver(() => captions.add(caption.textContent)).observe(caption, { childList: true });
    }""")

    for playing in (1, 2):
        await press(page, "Play an evening")
        while await progress.is_visible():
            await page.clock.fast_forward(5000)
        await expect(page.get_by_text("That was the evening")).to_be_visible()
        assert (await console.send({"type": "state"}))["seq"] == at_first + playing * len(script)
    await expect(page.frame_locator("iframe").get_by_text("Brother Oswin").first).to_be_visible()
    captions = await page.evaluate("[...captions]")
    unseen = {line for line in captions if "Viewers see nothing" in line}
    assert unseen == {line for line in captions if "Widow" in line or "Silence" in line} != set()
    entries = (await console.send({"type": "history", "limit": len(script)}))["entries"]
    pauses = "async (entries) => entries.map((await import('/pages/console/demo.mjs')).pauseAfter)"
    assert sum(await page.evaluate(pauses, entries)) <= 58_000, "With its round trips, it must fit in a minute."

    await press(page, "Play an evening")
    await press(page, "Stop")
    await expect(progress).to_be_hidden()
