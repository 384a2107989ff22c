"""The overlays in Chromium, fed by a real daemon."""

import json
import re
from asyncio import to_thread
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.async_api import expect

from tests.conftest import launch
from tests.pages.console import ILKA, MIRA, cast
from tests.pages.overlay import free

LICH = MIRA | {"id": "lich", "name": "Vhaeros", "hidden": True}
SEFA = MIRA | {"id": "sefa", "name": "Sefa"}
HOSTILE = '<img src=x onerror="document.title=1"><b>&amp;'


@pytest.mark.parametrize(
    ("options", "names", "spells"),
    [
        ("", ["Mira", "Sefa"], ["Shield"]),
        ("view=party", ["Mira", "Sefa"], []),
        ("view=caster&caster=sefa", ["Sefa"], []),
        ("view=alerts", [], ["Shield"]),
        ("view=alerts&caster=sefa", [], []),
    ],
)
async def test_each_view_shows_its_own_part(overlay, options, names, spells):
    await overlay.open(options, MIRA, SEFA, paused=True)
    await overlay.send(free("Shield"))
    await overlay.hears("event", 1)
    await overlay.page.clock.run_for(100)
    await expect(overlay.names).to_have_text(names)
    assert await overlay.aired() == spells


async def test_a_deficit_is_told_in_words_and_shapes(overlay):
    await overlay.open("hold=60", MIRA)
    gem = overlay.casters.locator(".gem")
    shape = await gem.evaluate("gem => getComputedStyle(gem).clipPath")
    await overlay.send(cast("Haste", 3), cast("Fireball", 3, dice=[2, 1, 2, 3]))
    await expect(overlay.casters).to_have_text("−4MiraDeficit−2 to rolls")
    await expect(gem).not_to_have_css("clip-path", shape)
    await expect(overlay.casters.locator(".fill")).to_have_css("background-image", re.compile("repeating"))


async def test_an_alert_tells_the_save_and_the_backlash(overlay):
    await overlay.open("hold=60", MIRA)
    await overlay.send({"type": "adjust", "caster": "mira", "set": 1})
    await overlay.send(cast("Fireball", 3, dice=[2, 1, 2, 3]))
    await expect(overlay.alert.locator(".byline")).to_have_text("MiraLevel 3 · 5 Mana")
    await expect(overlay.alert.locator(".save")).to_have_text("2Will saveTotal 4 against DC 13")
    await expect(overlay.alert.locator(".verdict")).to_have_text("The spell fizzles6 backlash damage")

    await overlay.open("hold=60")
    await overlay.send({"type": "amend", "entry": 3, "outcome": "cast"})
    await expect(overlay.alert).to_contain_text("GM's ruling")


async def test_a_metatholm_alert_shows_both_sets_of_dice_exploding(overlay):
    await overlay.open("hold=60", ILKA)
    spell = {"name": "Stone Skin", "focus": "Body", "level": 2}
    dice = [10, 3, 4, 10, 10, 2, 5]
    await overlay.send({"type": "focus_cast", "caster": "ilka", "spell": spell, "strength": 2, "dice": dice})
    await expect(overlay.alert.locator(".d10")).to_have_text([str(face) for face in dice])
    await expect(overlay.alert.locator(".exploded")).to_have_count(3)
    await expect(overlay.alert.locator(".total")).to_have_text(["17", "27"])
    await expect(overlay.alert.locator(".toll")).to_have_text("2 Magic Power")


async def test_alerts_queue_in_order_without_animation_frames(overlay):
    await overlay.open("hold=1", MIRA, paused=True)
    await overlay.send(free("One"), free("Two"), {"type": "test_alert"})
    await overlay.hears("event", 3)
    await overlay.page.clock.run_for(4300)
    await expect(overlay.alert).to_have_count(0)
    assert await overlay.aired() == ["One", "Two", "Test alert"]


async def test_bar_and_alert_wait_out_the_delay_together_and_the_alert_stays_for_its_hold(overlay):
    await overlay.open("delay=3&hold=2", MIRA, paused=True)
    await overlay.send(cast("Haste", 3))
    await overlay.hears("event", 1)
    for wait, mana, alerts in [(2900, "5", 0), (200, "2", 1), (1800, "2", 1), (600, "2", 0)]:
        await overlay.page.clock.run_for(wait)
        assert (await overlay.values.text_content(), await overlay.alert.count()) == (mana, alerts)


async def test_blanking_is_immediate_and_what_it_caught_never_airs(overlay):
    await overlay.open("delay=3", MIRA, paused=True)
    await overlay.send(free("Delayed"), {"type": "blank", "on": True}, cast("Haste", 3))
    await expect(overlay.casters).to_have_count(0)
    await overlay.send({"type": "blank", "on": False})
    await overlay.hears("event", 4)
    await overlay.page.clock.run_for(4000)
    await expect(overlay.values).to_have_text(["2"])
    assert await overlay.aired() == []


async def test_a_name_that_slipped_out_within_the_delay_never_airs_after_a_blank_and_an_alias(overlay):
    show = {"type": "show_caster", "caster": "lich", "shown": True}
    await overlay.open("delay=8", LICH, paused=True)
    await overlay.send(
        show, {"type": "blank", "on": True}, show | {"alias": "A beggar"}, {"type": "blank", "on": False}
    )
    await overlay.hears("event", 5)
    for wait, names in [(7900, []), (200, ["A beggar"])]:
        await overlay.page.clock.run_for(wait)
        assert await overlay.names.all_text_contents() == names


async def test_a_cast_that_is_undone_within_the_delay_never_airs(overlay):
    await overlay.open("delay=8", MIRA, paused=True)
    await overlay.send(cast("Haste", 3, id="slip"), free("Light"))
    await overlay.hears("event", 2)
    await overlay.page.clock.run_for(4000)
    await overlay.send({"type": "undo", "request": "slip"})
    await overlay.hears("event", 3)
    for _ in range(2):
        await overlay.page.clock.run_for(4100)
        assert (await overlay.values.text_content(), await overlay.aired()) == ("5", ["Light"])


async def test_an_overlay_opened_while_blanked_shows_nothing(overlay):
    await overlay.send({"type": "blank", "on": True})
    await overlay.open("", MIRA)
    await expect(overlay.page.locator(".caster")).to_be_hidden()
    await overlay.send({"type": "blank", "on": False})
    await expect(overlay.names).to_have_text(["Mira"])


async def test_hiding_a_caster_withdraws_her_alerts_at_once(overlay):
    await overlay.open("delay=1", MIRA, paused=True)
    await overlay.send(free("Showing"), free("Queued"))
    await overlay.hears("event", 2)
    await overlay.page.clock.run_for(1100)
    await overlay.send(free("Delayed"), {"type": "show_caster", "caster": "mira", "shown": False})
    await expect(overlay.alert).to_have_count(0)
    await overlay.page.clock.run_for(2000)
    assert (await overlay.aired(), await overlay.casters.count()) == (["Showing"], 0)


async def test_secrets_never_reach_the_page(overlay):
    await overlay.open("hold=60", MIRA, LICH)
    await overlay.send(cast("Haste", 3, caster="lich"), cast("Scrying", 1, secret=True), cast("Haste", 3))
    await expect(overlay.values).to_have_text(["2"])
    await overlay.send({"type": "show_caster", "caster": "lich", "shown": True, "alias": "The Stranger"})
    await expect(overlay.names).to_have_text(["Mira", "The Stranger"])
    assert not re.search("Vhaeros|lich|Scrying", json.dumps(await overlay.page.evaluate("heard")))
    await overlay.send({"type": "show_caster", "caster": "lich", "shown": True})
    await expect(overlay.names).to_have_text(["Mira", "Vhaeros"])
    assert await overlay.aired() == ["Haste"]


async def test_hostile_names_stay_text(overlay):
    await overlay.open("hold=60", MIRA | {"name": HOSTILE})
    await overlay.send(free(HOSTILE))
    await expect(overlay.page.locator(".name, .spell")).to_have_text([HOSTILE] * 3)
    await expect(overlay.page.locator("img, b")).to_have_count(0)


async def test_bars_recover_from_a_restart_with_no_error_and_no_old_alert(overlay):
    await overlay.console.start()
    await overlay.open("hold=1", MIRA)
    await overlay.send(free("Before"))
    await overlay.page.wait_for_function("() => aired.length === 1", polling=50)
    await expect(overlay.alert).to_have_count(0)
    await overlay.console.stop()
    # With the daemon down, this goes through one that is started for the moment on another port.
    await overlay.send(cast("Haste", 3))
    assert (await overlay.page.inner_text("body")).split() == ["5", "Mira", "Mana", "5", "/", "5"]
    await overlay.console.start()
    await expect(overlay.values).to_have_text(["2"])
    await overlay.send(free("After"))
    await expect(overlay.alert).to_contain_text("After")
    assert await overlay.aired() == ["Before", "After"]


async def test_a_replaced_token_empties_the_overlay_and_tells_only_the_log(overlay):
    await overlay.open("", MIRA)
    async with overlay.page.expect_console_message(lambda line: "refused this overlay" in line.text):
        await overlay.send({"type": "tokens", "replace": "viewer"})
    assert await overlay.page.inner_text("body") == ""


@pytest.fixture
async def obs(playwright):
    """As in OBS, and unlike a current Chromium, any page may open a WebSocket to this computer."""
    async with await launch(playwright, "--disable-features=LocalNetworkAccessChecksWebSockets") as browser:
        yield browser


async def test_the_local_file_fills_in_when_the_daemon_starts_later(overlay, obs):
    await overlay.console.start()
    await overlay.send({"type": "put_caster", "caster": MIRA})
    address = await overlay.address("view=party&theme=neon", "/overlay.html")
    file = await to_thread(lambda: build_opener(ProxyHandler({})).open(address).read())
    await overlay.console.stop()

    # OBS answers for this host itself, and so does the test.
    page = await obs.new_page()
    await page.route("http://absolute/**", lambda route: route.fulfill(body=file, content_type="text/html"))
    async with page.expect_console_message(lambda line: "ERR_CONNECTION_REFUSED" in line.text):
        await page.goto("http://absolute/C:/Users/gm/spellbridge-overlay.html")
    assert await page.inner_text("body") == ""
    await overlay.console.start()
    await expect(page.locator(".caster .name")).to_have_text("Mira")
    await expect(page.locator("html")).to_have_attribute("data-theme", "neon")


async def test_every_look_changes_the_picture_and_bad_options_fall_back(overlay):
    await overlay.open("", MIRA, SEFA)
    listed = await overlay.page.evaluate(
        """async () => {
          const { THEMES, POSITIONS } = await import("/pages/overlay/options.mjs");
          return [...THEMES.map(({ id }) => `theme=${id}`), ...POSITIONS.slice(1).map(({ id }) => `position=${id}`)];
        }"""
    )
    await overlay.page.set_viewport_size({"width": 640, "height": 480})
    pictures = []
    for options in [*listed, "scale=1.5", "theme=plaid&scale=NaN&view=x&delay=-1"]:
        await overlay.open(options)
        pictures.append(await overlay.page.screenshot())
    assert pictures.pop() == pictures[0]
    assert len(set(pictures)) == len(pictures) == 10


async def test_the_page_is_transparent_and_takes_custom_css(overlay):
    await overlay.open("theme=parchment", MIRA)
    for element in ("html", "body", ".stage"):
        await expect(overlay.page.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    await overlay.page.add_style_tag(content=":root { --sb-text: rgb(1, 2, 3); }")
    await expect(overlay.names).to_have_css("color", "rgb(1, 2, 3)")


async def test_sample_mode_needs_no_token_and_no_game(overlay):
    await overlay.page.clock.install()
    await overlay.page.goto(f"{overlay.console.address}/overlay?sample=1&hold=1")
    await expect(overlay.casters.locator("img")).to_have_count(4)
    await overlay.page.clock.run_for(2100)
    assert (await overlay.aired())[:2] == ["Fireball", "Stone Skin"]
    assert await overlay.page.evaluate("heard") == []


@pytest.mark.parametrize(("width", "height"), [(800, 600), (1280, 720), (1920, 1080)])
async def test_sixty_casters_take_turns_and_none_is_cut_off(overlay, width, height):
    await overlay.page.set_viewport_size({"width": width, "height": height})
    crowd = [MIRA | {"id": f"c{n}", "name": f"{n} 安倍晴明 Wolfeschlegelsteinhausen عبد الرحمن"} for n in range(60)]
    await overlay.send(*({"type": "put_caster", "caster": sheet} for sheet in crowd))
    await overlay.send({"type": "adjust", "caster": "c1", "set": -120})
    await overlay.open("view=party", paused=True)
    await expect(overlay.values.nth(1)).to_have_text("−120")
    assert await overlay.page.locator("button, a, input").count() == 0
    first_page = await overlay.names.all_text_contents()
    await expect(overlay.page.locator(".page-number")).to_contain_text("1 / ")
    for panel in await overlay.casters.evaluate_all("all => all.map((one) => one.getBoundingClientRect().toJSON())"):
        assert 0 <= panel["left"] < panel["right"] <= width
        assert 0 <= panel["top"] < panel["bottom"] <= height

    await overlay.page.clock.run_for(8100)
    await expect(overlay.names.first).to_have_text(crowd[len(first_page)]["name"])
    await overlay.send(cast("Haste", 3, caster="c0"))
    await overlay.hears("event", 1)
    await overlay.page.clock.run_for(100)
    await expect(overlay.values.first).to_have_text("2")
