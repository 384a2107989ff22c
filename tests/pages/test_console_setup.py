"""Signing in, the checklist and the tokens."""

import json
import re

from playwright.async_api import expect
from websockets.asyncio.client import connect

from tests.pages.console import MIRA, enter, press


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
        await tabletop.send(json.dumps({"type": "report", "platform": "Foundry VTT"}))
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
    await press(page, "Save the design")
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
    await expect(console.page.get_by_text("No overlay is connected")).to_be_visible()
    await console.go("Set-up")
    await expect(console.page.get_by_text("1 of 5 done")).to_be_visible()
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

    other_tab = await page.context.new_page()
    await other_tab.goto(f"{console.address}/#setup")
    await expect(other_tab.get_by_role("group", name="GM token")).to_be_visible()
    field = page.get_by_role("group", name="GM token")
    await press(field, "Show")
    await expect(field.get_by_role("textbox")).to_have_value(old["gm_token"])
    await press(field, "Replace")
    async with other_tab.expect_event("load"):
        await press(console.dialog, "Replace")
        await expect(page.get_by_text("GM token replaced.")).to_be_visible()
    await expect(other_tab.get_by_role("group", name="GM token")).to_be_visible()
    await other_tab.close()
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


async def test_ticks_are_the_tables_and_go_when_what_they_rest_on_breaks(console):
    page, gm = console.page, await console.table.gm()
    await gm.ask(type="set_rules", rules={"keep_prepared": True})
    await gm.ask(type="choose_tabletop", tabletop="roll20")
    await console.open(tab="Set-up")
    done = page.locator(".steps > .done:visible > details > summary b")
    await press(page, "Copy the Mod script")
    await expect(page.get_by_text("Mod script copied.")).to_be_visible()
    await expect(page.get_by_text("Download the extension")).to_be_visible()
    await expect(done).to_have_text(["Choose where you play", "Choose the house rules"])

    tabletop = await console.table.gm("tabletop")
    await tabletop.send({"type": "report", "platform": "Roll20", "mod_ok": True})
    await tabletop.close()
    roll20 = ["Paste the Mod script", "Install the extension", "Pair the extension"]
    await expect(done).to_have_text(["Choose where you play", *roll20, "Choose the house rules"])

    console.table.rules_file.write_text("cost = ", encoding="utf-8")
    await press(page.get_by_role("group", name="GM token"), "Replace")
    await press(console.dialog, "Replace")
    await expect(page.get_by_text("GM token replaced.")).to_contain_text("paste the Mod script again")
    await expect(done).to_have_text(["Choose where you play", "Install the extension"])


async def test_a_viewer_token_that_is_replaced_elsewhere_reaches_this_console(console):
    await console.open(tab="Stream")
    await press(console.page.get_by_role("group", name="JSON state"), "Show")
    new = (await console.send({"type": "tokens", "replace": "viewer"}))["viewer_token"]
    await expect(console.page.get_by_text("Viewer token replaced.")).to_contain_text(re.compile("OBS.*Streamer.bot"))
    await expect(console.page.get_by_role("textbox", name="JSON state")).to_have_value(re.compile("^•+$"))
    assert (await copied(console, "JSON state")).endswith(new)
