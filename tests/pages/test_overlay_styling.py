"""Portraits, conditions, sounds and saved designs on an overlay."""

from base64 import b64encode
from itertools import product

from msgspec.json import schema
from playwright.async_api import expect

from spellbridge.protocol.stream import Design
from tests.media import picture, wav
from tests.pages.console import MIRA, cast
from tests.pages.overlay import free

# Records each sound that starts: a synthesised note, or the length of a file.
LISTEN = """
window.played = [];
for (const source of [OscillatorNode, AudioBufferSourceNode]) {
  const { start } = source.prototype;
  source.prototype.start = function (...times) {
    played.push(this.buffer?.duration ?? "note");
    start.apply(this, times);
  };
}
"""
FIZZLE = cast("Fireball", 3, dice=[2, 1, 2, 3])
SIDES = [("left", "right"), ("top", "bottom")]


def design(**options):
    return {"type": "save_design", "replaces": "main", "design": {"name": "Main", **options}}


async def test_a_true_look_never_goes_with_an_alias_even_while_a_reveal_waits_out_the_delay(overlay):
    show = {"type": "show_caster", "caster": "mira", "shown": True}
    look = {"type": "set_look", "caster": "mira", "picture": b64encode(picture()).decode(), "colour": "#102030"}
    await overlay.send({"type": "put_caster", "caster": MIRA | {"hidden": True}}, look, show | {"alias": "A beggar"})
    await overlay.open("delay=5", paused=True)
    await overlay.send(free("Light"), show)
    await overlay.hears("event", 2)
    frame, alert_frame = overlay.casters.locator(".portrait"), overlay.alert.locator(".portrait")
    await expect(frame).to_have_attribute("data-initial", "B")
    await expect(frame.locator("img")).to_have_count(0)
    await expect(frame).not_to_have_css("border-color", "rgb(16, 32, 48)")

    await overlay.page.clock.run_for(5100)
    await expect(frame.locator("img")).to_have_js_property("naturalWidth", 256)
    await expect(frame).to_have_css("border-color", "rgb(16, 32, 48)")
    await expect(overlay.alert.locator(".name")).to_have_text("A beggar")
    await expect(alert_frame.locator("img")).to_have_count(0)
    await expect(alert_frame).not_to_have_css("border-color", "rgb(16, 32, 48)")


async def test_conditions_surges_and_the_pools_own_name_are_shown(overlay):
    rules = {
        "pool_name": "Essence",
        "threshold": [{"at_most": "maximum // 2", "condition": "fatigued"}],
        "surge": {"die": 20, "at_most": "20", "text": "Frogs rain down", "condition": "sickened"},
    }
    await overlay.send({"type": "set_rules", "rules": rules})
    await overlay.open("hold=60", MIRA, {"id": "korrin", "name": "Korrin"})
    await overlay.send(cast("Haste", 3))
    await expect(overlay.casters).to_have_text(["2MiraEssence2 / 5SickenedFatigued", "Korrin"])
    await expect(overlay.alert.locator(".byline")).to_contain_text("3 Essence")
    await expect(overlay.alert.locator(".surge-text, .effect")).to_have_text(["Frogs rain down", "Sickened"])


async def test_an_address_and_a_design_take_the_same_values(overlay):
    await overlay.open()
    listed = await overlay.page.evaluate("async () => ({ ...await import('/pages/overlay/options.mjs') })")
    fields = schema(Design)["$defs"]["Design"]["properties"]
    fields["sounds"] = fields["sounds"]["items"]
    for name, field in {"VIEWS": "view", "THEMES": "theme", "POSITIONS": "position", "CUES": "sounds"}.items():
        assert {choice["id"] for choice in listed[name]} == set(fields[field]["enum"])
    for name, limits in listed["NUMBERS"].items():
        field = fields[name]
        assert limits == {"standard": field["default"], "min": field["minimum"], "max": field["maximum"]}


async def test_a_design_changes_an_open_overlay_but_the_address_wins(overlay):
    await overlay.send(design(theme="neon", delay=5, position="top"))
    await overlay.open("design=main&position=left", MIRA, paused=True)
    html = overlay.page.locator("html")
    await overlay.send(cast("Haste", 3), design(theme="ember", view="party", position="top"))
    await expect(html).to_have_attribute("data-theme", "ember")
    await expect(html).to_have_attribute("data-position", "left")
    for wait, mana in [(4900, "5"), (200, "2")]:
        await overlay.page.clock.run_for(wait)
        assert (await overlay.values.text_content(), await overlay.aired()) == (mana, [])

    await overlay.send(design(delay=3), {"type": "adjust", "caster": "mira", "set": 4})
    await overlay.send(design(), {"type": "adjust", "caster": "mira", "set": 2})
    await overlay.hears("event", 3)
    await overlay.page.clock.run_for(3100)
    assert await overlay.values.text_content() == "2", "A bar that waited out a longer delay is out of date."

    async with overlay.page.expect_console_message(lambda line: "design was deleted" in line.text):
        await overlay.send({"type": "delete_design", "design": "main"})
    await expect(overlay.casters).to_have_count(0)
    await overlay.send({"type": "save_design", "design": {"name": "Main"}})
    await expect(overlay.values).to_have_text(["2"])


async def test_sound_is_off_until_chosen_and_comes_with_the_outcome(overlay):
    page, seen = overlay.page, {"event": 0, "styling": 1}
    await page.add_init_script(LISTEN)

    async def send(kind, *requests):
        for request in requests:
            await overlay.send(request)
            seen[kind] += 1
            await overlay.hears(kind, seen[kind])

    async def played(ms):
        await page.clock.run_for(ms)
        return set(await page.evaluate("played.splice(0)"))

    await overlay.send(design(hold=2))
    await overlay.open("design=main", MIRA, paused=True)
    await send("event", cast("Haste", 3))
    assert await played(2500) == set()

    await send("styling", design(hold=2, sounds=["fizzled", "cast"]))
    await send("event", FIZZLE)
    assert (await played(1600), await played(900)) == (set(), {"note"})

    await send("event", free("Caught"), {"type": "blank", "on": True}, {"type": "blank", "on": False})
    assert await played(2500) == set()

    await send("styling", {"type": "set_sound", "cue": "cast", "sound": b64encode(wav(0.25)).decode()})
    await send("event", free("Light"))
    await page.clock.run_for(400)
    while not (sounds := await played(0)):
        await page.wait_for_timeout(20)
    assert sounds == {0.25}


async def test_an_alert_is_whole_readable_and_clear_of_the_bars_at_any_position_and_scale(overlay):
    page = overlay.page
    await page.set_viewport_size({"width": 1280, "height": 720})
    await overlay.send(design(hold=60))
    await overlay.open("design=main", MIRA, MIRA | {"id": "sefa", "name": "Sefa"})
    await overlay.send(cast("Haste", 3), FIZZLE)
    await overlay.send({"type": "undo", "entry": 3})
    await expect(overlay.alert).to_contain_text("Fireball")
    await page.add_style_tag(content="* { animation: none !important; }")
    measure = """() => {
        const [card, bar] = [".alert", ".caster:not([hidden])"].map((one) => document.querySelector(one));
        const text = parseFloat(getComputedStyle(card).fontSize) * card.style.getPropertyValue("--fit");
        return [text, card.getBoundingClientRect().toJSON(), bar?.getBoundingClientRect().toJSON()];
    }"""
    gm = await overlay.console.table.gm()
    cases = product(["all", "alerts"], ["bottom", "top", "left", "right"], [0.5, 3, 4])
    for number, (view, position, scale) in enumerate(cases, 2):
        await gm.ask(design(hold=60, view=view, position=position, scale=scale))
        await overlay.hears("styling", number)
        text, card, bar = await page.evaluate(measure)
        assert text >= 12.9, (view, position, scale)
        for box in filter(None, (card, bar)):
            assert 0 <= box["left"] < box["right"] <= 1280, (view, position, scale)
            assert 0 <= box["top"] < box["bottom"] <= 720, (view, position, scale)
        if bar:
            gaps = [one[start] - other[end] for one, other in ((card, bar), (bar, card)) for start, end in SIDES]
            assert max(gaps) >= 0, (view, position, scale)
