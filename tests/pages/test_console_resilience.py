"""The console under strain: a daemon that goes away, hostile names, a long history and a crowded tablet."""

import asyncio
import json

from playwright.async_api import expect

from tests.pages.console import ILKA, MIRA, cast, enter, press

HOSTILE = '<img src=x onerror="alert(1)"><b class="planted">'


async def test_the_page_outlives_a_restart_and_a_form_keeps_what_was_typed(console):
    await console.start()
    await console.open(MIRA)
    banner = console.page.get_by_text("Spellbridge is not answering")
    not_connected = console.page.get_by_text("Spellbridge is not connected")
    await press(console.caster("Mira"), "Adjust")
    await enter(console.dialog, {"Change": "Take away", "Amount": 1})
    await console.stop()
    await expect(banner).to_be_visible()
    await press(console.dialog, "Adjust")
    await console.page.get_by_role("button", name="Blank overlays", include_hidden=True).dispatch_event("click")
    await expect(not_connected).to_have_count(2)

    await console.send(cast("Haste", 3))
    await console.start()
    await expect(banner).to_be_hidden()
    await expect(not_connected).to_have_count(0)
    await press(console.dialog, "Adjust")
    await expect(console.caster("Mira")).to_contain_text("Mana1 / 5")
    await expect(console.log.locator("li")).to_have_count(3)


async def test_a_cast_whose_answer_is_lost_is_sent_again_and_paid_once(console):
    sent = []

    def relay(page_side):
        daemon_side = page_side.connect_to_server()

        async def pass_on(frame):
            message = json.loads(frame)
            if message.get("kind") == "cast":
                sent.append(message["id"])
                if len(sent) == 1:
                    return await page_side.close()
            return page_side.send(frame)

        daemon_side.on_message(pass_on)

    await console.page.route_web_socket("**/ws", relay)
    await console.open(MIRA)
    await press(console.caster("Mira"), "Cast")
    await press(console.dialog, "Cast")
    await expect(console.dialog).to_be_hidden()
    await expect(console.caster("Mira")).to_contain_text("Mana2 / 5")
    await expect(console.log.locator("li")).to_have_count(2)
    assert sent == [sent[0]] * 2


async def test_a_cancelled_cast_is_not_sent_again_and_the_gm_is_told_if_it_goes_through(console):
    held = asyncio.Queue()

    def relay(page_side):
        daemon_side = page_side.connect_to_server()

        def pass_on(frame):
            if json.loads(frame)["type"] == "cast":
                held.put_nowait((frame, page_side, daemon_side))
            else:
                daemon_side.send(frame)

        page_side.on_message(pass_on)

    async def cast_and_cancel():
        await console.offer("Mira", "Haste")
        await press(console.dialog, "Cast")
        await press(console.dialog, "Cancel")
        await expect(console.page.get_by_text("had not answered yet")).to_be_visible()
        return await held.get()

    await console.page.route_web_socket("**/ws", relay)
    await console.open(MIRA)
    _, page_side, _ = await cast_and_cancel()
    await page_side.close()
    await console.send({"type": "adjust", "caster": "mira", "resource": "hp", "grant": -1})
    await expect(console.caster("Mira")).to_contain_text("29 / 30 hp")
    assert held.empty()

    frame, _, daemon_side = await cast_and_cancel()
    daemon_side.send(frame)
    await expect(console.caster("Mira")).to_contain_text("Mana2 / 5")
    await expect(console.page.get_by_text("had not answered yet")).to_have_count(0)
    await press(console.page.locator(".notice", has_text="it went through"), "Undo")
    await expect(console.caster("Mira")).to_contain_text("Mana5 / 5")


async def test_hostile_names_stay_text_on_every_page(console):
    prepared = [{"id": HOSTILE, "name": HOSTILE, "level": 3, "count": 2}]
    book = MIRA["spellbooks"][0] | {"name": HOSTILE, "prepared": prepared}
    abilities = [{"id": "a", "name": HOSTILE, "per_day": 1}]
    await console.open(MIRA | ILKA | {"name": HOSTILE, "spellbooks": [book], "special_abilities": abilities})
    page, caster = console.page, console.caster(HOSTILE)
    spell = {"name": HOSTILE, "focus": "Body", "level": 3, "duration": {"hours": 1}}
    focus_cast = {"type": "focus_cast", "caster": "ilka", "spell": spell, "strength": 1, "trigger": HOSTILE}
    await console.send(
        {"type": "show_caster", "caster": "ilka", "shown": True, "alias": HOSTILE},
        focus_cast | {"dice": [9, 1]},
        focus_cast | {"dice": [1, 9]},
        cast(HOSTILE, 3, caster="ilka"),
    )
    await expect(console.log.locator(".sb-title").first).to_have_text(HOSTILE)
    await expect(caster.locator(".pending")).to_contain_text(HOSTILE)
    planted = page.locator('.planted, img[src="x"]')

    for action in ("Cast", "Prepare", "Adjust", "More"):
        await press(caster, action)
        await expect(console.dialog.get_by_role("heading")).to_contain_text(HOSTILE)
        assert await planted.count() == 0
        await page.keyboard.press("Escape")
    await console.go("Recap")
    await expect(page.locator("figure").first).to_contain_text(HOSTILE)
    await console.go("Set-up")
    await expect(page.get_by_role("region", name="Pre-show check")).to_contain_text(HOSTILE)
    assert await planted.count() == 0


async def test_the_log_fetches_one_page_at_a_time_and_a_result_is_seen_while_it_is_scrolled_down(console):
    await console.send({"type": "put_caster", "caster": MIRA}, *[{"type": "rest", "caster": "mira"}] * 119)
    received = []
    console.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(json.loads(f))))
    await console.open()
    rows = console.log.locator("li")
    await expect(rows).to_have_count(50)
    assert sum(len(message.get("entries", ())) + (message["type"] == "entry") for message in received) == 50
    for count in (100, 120):
        await press(console.log, "Show older")
        await expect(rows).to_have_count(count)
    await expect(console.log.get_by_role("button", name="Show older")).to_be_hidden()
    assert await rows.evaluate_all("rows => rows.map(row => +row.dataset.seq)") == list(range(120, 0, -1))

    await rows.last.scroll_into_view_if_needed()
    await console.send(cast("Haste", 3))
    await expect(console.page.locator(".notice", has_text="Latest:")).to_contain_text("Haste")


async def test_an_entry_redraws_only_its_caster_among_sixty_in_a_narrow_window(console):
    await console.page.set_viewport_size({"width": 600, "height": 1024})
    names = ["Wolfeschlegelsteinhausenbergerdorff" * 4, "安倍晴明", "عبد الله الحظرد"]
    await console.open(MIRA, *(MIRA | {"id": f"c{n}", "name": f"{names[n % 3]} {n}"} for n in range(59)))
    page = console.page
    await expect(page.get_by_role("article")).to_have_count(60)
    await page.evaluate("document.querySelectorAll('article h3').forEach(name => name.classList.add('before'))")
    await console.send(cast("Haste", 3))
    await expect(console.caster("Mira")).to_contain_text("Mana2 / 5")
    assert await page.locator("h3.before").count() == 59
    latest = page.locator(".notice", has_text="Latest:")
    await expect(latest).to_contain_text("Haste")
    await expect(latest).to_be_in_viewport()
    await press(latest, "Show in log")
    await expect(console.entry(61).locator("summary")).to_be_in_viewport()
    await expect(latest).to_have_count(0)
    for tab in ("Table", "Players", "Stream", "Recap", "Set-up"):
        await console.go(tab)
        await expect(page).to_have_title(f"{tab} · Spellbridge")
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_saving_an_unchanged_form_changes_nothing_about_any_sample_caster(console):
    await console.start_demo()
    await console.open()
    script = await (await console.page.request.get(f"{console.address}/demo.jsonl")).text()
    await console.send(*(request for request in map(json.loads, script.splitlines()) if request["type"] != "rest"))

    async def casters():
        state = await console.send({"type": "state"})
        return [(caster["standing"], caster["stock"], caster["figures"]) for caster in state["casters"]]

    before = await casters()
    for standing, _, _ in before:
        await console.more(standing["name"], "Edit sheet")
        await press(console.dialog, "Save caster")
        await expect(console.dialog).to_be_hidden()
    assert await casters() == before
