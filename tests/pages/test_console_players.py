"""The Players page, with players that speak the protocol."""

from playwright.async_api import expect

from tests.pages.console import ILKA, MIRA, cast, enter, press


async def invite(console, answers):
    """Returns the link, and leaves its dialog open."""
    await press(console.page, "Invite")
    await enter(console.dialog, answers)
    await press(console.dialog, "Invite")
    await press(console.dialog.get_by_role("group", name="Invitation link"), "Copy")
    await expect(console.page.get_by_text("Invitation link copied.")).to_be_attached()
    return await console.page.evaluate("navigator.clipboard.readText()")


async def test_a_player_is_invited_allowed_dice_waved_through_and_revoked(console):
    await console.open(MIRA, ILKA, tab="Players")
    page, dialog = console.page, console.dialog
    token = (await invite(console, {"Name": "Alice", "Mira": True})).partition("#token=")[2]
    await expect(dialog).to_contain_text("only on the computer that runs Spellbridge")
    assert token not in await page.content() + await dialog.get_by_role("textbox").input_value()
    await expect(dialog.locator("img")).to_have_count(0)
    await press(dialog, "Show QR code")
    await page.wait_for_function("() => document.querySelector('.qr img').naturalWidth > 0")
    await press(dialog, "Close")

    row = page.get_by_role("listitem", name="Alice")
    await expect(row).to_contain_text("MiraNot connected")
    alice = await (await console.table.daemon.dial()).hello(token, "player")
    await expect(row).to_contain_text("MiraConnected")
    assert (await alice.ask(cast("Haste", 3, dice=[20])))["code"] == "forbidden"
    await press(row, "Change")
    await enter(dialog, {"May type the dice that she rolls": True})
    await press(dialog, "Save")
    await expect(row).to_contain_text("Types own dice")
    # A changed invitation closes her connection, and her page then makes another.
    alice = await (await console.table.daemon.dial()).hello(token, "player")
    await alice.do(cast("Haste", 3, dice=[20]))

    refused = cast("Shield", 1, situation={"antimagic": True})
    await alice.ask(type="ask_gm", refused=(await alice.ask(refused))["id"])
    await console.go("Table")
    await expect(console.entry(3)).to_contain_text("By Alice")
    await expect(page.locator(".banner.request")).to_contain_text("anti-magic")
    await press(page, "Wave it through")
    await expect(page.locator(".banner.request")).to_have_count(0)
    await alice.do(refused)

    await console.go("Players")
    await press(row, "Revoke")
    await press(dialog, "Revoke")
    await expect(row).to_have_count(0)
    assert await alice.closed() == 4401


async def test_a_co_gm_signs_in_by_her_link_and_is_offered_only_what_she_may_do(console):
    await console.open(MIRA, tab="Players")
    link = await invite(console, {"Name": "Bob", "Role": "Co-GM"})
    page = console.page
    await page.goto(link)
    await expect(console.caster("Mira")).to_be_visible()
    assert page.url == console.address + "/"
    await console.go("Set-up")
    await expect(page.get_by_role("group", name="Viewer token")).to_be_visible()
    await expect(page.get_by_role("group", name="GM token")).to_have_count(0)
    await console.go("Players")
    await expect(page.get_by_text("Only this computer can reach")).to_be_visible()
    await expect(page.get_by_role("switch")).to_be_disabled()
    await expect(page.get_by_role("listitem", name="Bob").get_by_role("button")).to_have_count(0)

    invitation = (await console.send({"type": "presence"}))["invitations"][0]
    await console.send({"type": "revoke", "invite": invitation["invite"]})
    await expect(page.get_by_text("replaced or revoked")).to_be_visible()


async def test_the_home_network_is_closed_until_the_gm_opens_it(console):
    await console.start()
    await console.open(tab="Players")
    switch = console.page.get_by_role("switch", name="Open Spellbridge to the home network")
    await expect(switch).to_be_enabled()
    await expect(switch).not_to_be_checked()
    for wanted in (True, False):
        await switch.click()
        await expect(switch).to_be_checked(checked=wanted)
        assert (await console.send({"type": "network"}))["open"] is wanted
