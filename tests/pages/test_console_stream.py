"""The console's Stream page, and the producer's page."""

import re

from playwright.async_api import expect

from tests.media import picture, wav
from tests.pages.console import MIRA, cast, enter, open_files, press

OSWIN = MIRA | {"id": "oswin", "name": "Oswin"}


async def designs(console):
    return (await console.send({"type": "stream_settings"}))["designs"]


async def upload(row, label, name, content):
    await open_files(row, label, {"name": name, "mimeType": "application/octet-stream", "buffer": content})


async def test_a_design_is_previewed_saved_by_its_download_and_changed_under_the_same_file(console):
    await console.open(MIRA, OSWIN, tab="Stream")
    page = console.page
    await enter(page, {"Shows": "One caster", "Theme": "Neon", "Caster": "Oswin"})
    preview = page.frame_locator("iframe")
    await expect(preview.locator("html")).to_have_attribute("data-theme", "neon")
    await expect(preview.locator(".name")).to_have_text(["Oswin"])
    async with page.expect_download() as saving:
        await press(page, "Download the overlay file")
    assert "design=main-overlay" in (await (await saving.value).path()).read_text(encoding="utf-8")

    await enter(page, {"Name": "Oswin's camera", "Delay in seconds": 2.5})
    await press(page, "Save the design")
    await expect(page.get_by_label("Design", exact=True)).to_have_text("Oswin's camera")
    saved = {"name": "Oswin's camera", "view": "caster", "caster": "oswin", "theme": "neon", "delay": 2.5}
    assert await designs(console) == {"main-overlay": saved}

    await press(page, "New design")
    await enter(page, {"Name": "oswin's camera"})
    await press(page, "Save the design")
    await expect(page.get_by_text("already a design called")).to_be_visible()
    await enter(page, {"Design": "Oswin's camera"})
    await press(console.dialog, "Discard")
    await press(page, "Delete")
    await press(console.dialog, "Delete")
    await expect(page.get_by_role("group", name="Overlay address")).to_have_count(0)
    assert await designs(console) == {}


async def test_no_file_or_address_is_offered_for_a_design_that_cannot_work(console):
    await console.open(tab="Stream")
    page, downloads = console.page, []
    page.on("download", downloads.append)
    await expect(page.get_by_label("Preview with sample casters")).to_be_checked()
    for fields, faulty in [
        ({"Delay in seconds": 90}, "Delay in seconds"),
        ({"Delay in seconds": 1, "Shows": "One caster"}, "Caster"),
    ]:
        await enter(page, fields)
        await press(page, "Download the overlay file")
        await expect(page.get_by_label(faulty, exact=True).and_(page.locator(":invalid"))).to_be_focused()
    await expect(page.get_by_role("group", name="Overlay address")).to_have_count(0)
    assert (downloads, await designs(console)) == ([], {})


async def test_another_consoles_change_is_shown_but_never_over_half_made_changes(console):
    save = {"type": "save_design", "replaces": "main"}
    await console.send(save | {"design": {"name": "Main"}})
    await console.open(tab="Stream")
    theme = console.page.get_by_label("Theme")
    await console.send(save | {"design": {"name": "Main", "theme": "neon"}})
    await expect(theme).to_have_value("neon")
    await enter(console.page, {"Theme": "Ember"})
    await console.send(save | {"design": {"name": "Renamed", "theme": "glass"}})
    await expect(console.page.get_by_label("Design", exact=True)).to_have_text("Renamed")
    await expect(theme).to_have_value("ember")


async def test_portraits_colours_and_sounds_are_uploaded_refused_and_reset(console):
    await console.open(MIRA, tab="Stream")
    page = console.page
    mira, fizzled = page.get_by_role("listitem", name="Mira"), page.get_by_role("listitem", name="Fizzled")
    on_air = page.frame_locator("iframe").locator(".portrait")
    await upload(mira, "Choose a picture", "notes.png", b"These are notes.")
    await expect(page.get_by_text("notes.png was not used. It is not a PNG")).to_be_visible()
    await upload(mira, "Choose a picture", "wide.jpg", picture(size=(5000, 300), kind="JPEG"))
    await expect(mira.get_by_role("img", name="Portrait of Mira")).to_have_js_property("naturalWidth", 256)
    await expect(on_air.locator("img")).to_have_js_property("naturalWidth", 256)
    await mira.get_by_label("Colour").fill("#102030")
    await expect(on_air).to_have_css("border-color", "rgb(16, 32, 48)")
    await press(mira, "Reset")
    await expect(on_air.locator("img")).to_have_count(0)

    await upload(fizzled, "Choose a file", "song.wav", wav(seconds=11))
    await expect(page.get_by_text("at most 10 seconds")).to_be_visible()
    await upload(fizzled, "Choose a file", "pop.wav", wav())
    await expect(fizzled).to_contain_text("Your file")
    async with page.expect_response(re.compile("/media")) as fetching:
        await press(fizzled, "Listen")
    assert (await fetching.value).ok
    await press(fizzled, "Reset")
    await expect(fizzled).to_contain_text("Built in")


async def test_the_producer_blanks_tests_and_follows_the_stream_and_is_sent_no_secret(console):
    page, table, frames = console.page, console.table, []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    lich = MIRA | {"id": "lich", "name": "Vhaeros", "hidden": True}
    await console.send(*({"type": "put_caster", "caster": sheet} for sheet in (MIRA, lich)), cast("Haste", 3, id="h"))
    invited = await console.send({"type": "invite", "role": "producer", "name": "Pat"})
    await page.goto((await console.send({"type": "invite_link", "invite": invited["invite"]}))["link"])
    log, live = page.locator(".public-log span"), page.get_by_role("region", name="Live overlays")
    await expect(log).to_have_text(["Mira: Haste. The spell is cast.", "Mira has 5 of 5 Mana."])
    assert page.url == f"{console.address}/producer"

    await press(page, "Send a test alert")
    await expect(page.get_by_text("the test alert did not reach OBS")).to_be_visible()
    await console.send({"type": "save_design", "design": {"name": "<b>Fight", "view": "alerts"}})
    obs = await table.viewer()
    await obs.send({"type": "overlay_report", "design": "b-fight"})
    await expect(live.get_by_role("listitem")).to_have_text(["<b>Fight: Cast alerts"])
    await press(page, "Send a test alert")
    await obs.next("event", kind="test_alert")

    await console.send(
        cast("Haste", 3, caster="lich"), cast("Scrying", 1, secret=True), {"type": "undo", "request": "h"}
    )
    await expect(page.locator(".replaced")).to_contain_text("Haste")
    await page.get_by_role("button", name="Blank overlays").dblclick(delay=100)
    await obs.next("event", blank=True)
    await page.reload()
    await press(page, "Blanked: show overlays")
    await expect(log.first).to_have_text("The overlays are back.")
    await expect(log).to_have_count(5)
    assert not re.search(f"Vhaeros|Scrying|{table.gm_token}|{table.viewer_token}", "".join(frames))

    await console.send({"type": "revoke", "invite": invited["invite"]})
    await expect(page.get_by_text("This link no longer works")).to_be_visible()
    await page.goto(f"{console.address}/producer#token={table.viewer_token}")
    await expect(page.get_by_text("This is not a producer's link")).to_be_visible()
