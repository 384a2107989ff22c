"""The demo's scripted evening."""

import json

from playwright.async_api import expect

from tests.pages.console import cast, press

# The demo's pauses take no time, except that it waits at the caption which holds `waitAt` until `resume` is called.
HURRY = """
const later = setTimeout;
window.setTimeout = (action, ms) => {
  if (!new Error().stack.includes("demo.mjs")) return later(action, ms);
  if (!document.querySelector("p.caption").textContent.includes(window.waitAt)) return later(action);
  window.resume = action;
};
"""


async def test_the_evening_plays_whole_after_a_stop_and_survives_the_users_own_casts(console):
    page = console.page
    await page.add_init_script(HURRY)
    await console.start_demo()
    await console.open()
    script = (await (await page.request.get(f"{console.address}/demo.jsonl")).text()).splitlines()
    progress, caption = page.get_by_role("progressbar"), page.locator("p.caption")
    await expect(page.get_by_text("This is the demo")).to_be_visible()
    await expect(page.frame_locator("iframe").locator(".portrait img")).to_have_count(5)
    await caption.evaluate("""(caption) => {
        window.captions = new Set();
        new MutationObserver(() => captions.add(caption.textContent)).observe(caption, { childList: true });
    }""")

    async def play_to(words):
        await page.evaluate("words => { waitAt = words; }", words)
        await press(page, "Play an evening")
        await expect(caption).to_contain_text(words)

    async def entries():
        return (await console.send({"type": "history", "limit": 200}))["entries"]

    await play_to("Haste")
    await press(page, "Stop")
    await expect(progress).to_be_hidden()
    await console.send(cast("Dispel Magic", 3), {"type": "blank", "on": True})

    await play_to("That was the evening")
    played = (await entries())[: len(script)][::-1]
    assert [entry["id"].rpartition("-")[0] for entry in played] == [json.loads(line)["id"] for line in script]
    mira = played[0]["caster"]
    assert mira["mana"] == mira["max_mana"]
    await expect(page.frame_locator("iframe").get_by_text("Brother Oswin").first).to_be_visible()
    captions = await page.evaluate("[...captions]")
    unseen = {line for line in captions if "Viewers see nothing" in line}
    assert unseen == {line for line in captions if "Widow" in line or "Silence" in line} != set()
    pauses = "async (entries) => entries.map((await import('/pages/console/demo.mjs')).pauseAfter)"
    assert sum(await page.evaluate(pauses, played)) <= 58_000, "With its round trips, it must fit in a minute."

    # The script means to discard the spell that the user now casts, and loses one of its casters.
    await play_to("Haste")
    await console.send(cast("Dispel Magic", 3, id="own"), {"type": "remove_caster", "caster": "ilka"})
    await page.evaluate("() => { waitAt = undefined; resume(); }")
    await expect(caption).to_contain_text("That was the evening")
    booked = await entries()
    since = booked[: next(at for at, entry in enumerate(booked) if entry["id"] == "own")]
    assert any(entry["id"].startswith("fireball-1") for entry in since)
    told = {line.removesuffix(" Viewers see nothing of this.") for line in await page.evaluate("[...captions]")}
    assert told - {entry["summary"] for entry in booked} == {"", await caption.text_content()}
