"""Reading the log, and fixing mistakes from it."""

import json
import re

from playwright.async_api import expect

from tests.pages.console import MIRA, cast, enter, press

FIZZLE = [1, 4]


async def test_amending_changes_only_what_was_changed_and_marks_what_no_longer_stands(console):
    await console.open(MIRA)
    fizzle = await console.send(cast("Fireball", 3), cast("Web", 1, dice=FIZZLE))
    assert (fizzle["result"]["outcome"], fizzle["result"]["damage"]) == ("fizzled", 4)
    mira, dialog = console.caster("Mira"), console.dialog

    async def amend(seq, answers):
        await console.entry(seq).locator("[data-sb-amend]").click()
        await expect(dialog.get_by_role("heading")).to_contain_text("Mira: Web")
        await expect(dialog.get_by_label("Outcome")).to_have_value("fizzled")
        await expect(dialog.get_by_role("button", name="Amend")).to_be_disabled()
        await enter(dialog, answers)
        await press(dialog, "Amend")
        await expect(console.entry(seq)).to_contain_text(f"Amended by #{seq + 1}")
        result = (await console.send({"type": "history", "limit": 1}))["entries"][0]["result"]
        return result["outcome"], result["damage"]

    assert await amend(3, {"Damage": 5}) == ("fizzled", 5)
    assert await amend(4, {"Dice rolled at the table": "2"}) == ("fizzled", 2)
    assert await amend(5, {"Outcome": "The spell is cast"}) == ("cast", 0)
    await expect(mira).to_contain_text("30 / 30 hp")
    await expect(console.log.locator(".sb-amended")).to_have_count(3)

    await console.send({"type": "undo", "entry": 6})
    await expect(console.entry(6).locator(".sb-card")).to_have_class(re.compile("sb-undone"))
    await expect(console.log.locator(".sb-amended")).to_have_count(2)
    await console.page.reload()
    await expect(console.log.locator(".sb-amended")).to_have_count(2)
    await expect(console.log.locator(".sb-undone")).to_have_count(1)


async def test_a_card_that_does_not_describe_its_amendment_opens_on_its_result(console):
    """Such are the cards in a journal of version 0.1.0."""

    def relay(page_side):
        def without_amend_form(fields):
            return {key: value for key, value in fields.items() if key != "amend"}

        daemon_side = page_side.connect_to_server()
        daemon_side.on_message(
            lambda frame: page_side.send(json.dumps(json.loads(frame, object_hook=without_amend_form)))
        )

    await console.page.route_web_socket("**/ws", relay)
    await console.open(MIRA)
    await console.send(cast("Fireball", 3), cast("Web", 1, dice=FIZZLE))
    await console.entry(3).locator("[data-sb-amend]").click()
    await expect(console.dialog.get_by_label("Outcome")).to_have_value("fizzled")
    await expect(console.dialog.get_by_label("Damage", exact=True)).to_have_value("4")


async def test_the_gm_sees_the_true_card_and_undoes_from_it(console):
    await console.open(MIRA)
    await console.send(cast("Charm", 1, secret=True), cast("Haste", 3))
    await expect(console.entry(3).locator(".sb-card")).to_contain_text("0 / 5")
    await console.entry(3).locator("[data-sb-undo]").click()
    await expect(console.caster("Mira")).to_contain_text("Mana3 / 5")
    await expect(console.entry(3)).to_contain_text("Undone")
    await expect(console.entry(3).locator("[data-sb-undo]")).to_be_hidden()


async def test_a_double_click_presses_once_even_if_the_answer_comes_between_its_halves(console):
    await console.open(MIRA)
    page = console.page
    await page.get_by_role("button", name="Blank overlays").hover()
    for half in (1, 2):
        await page.mouse.down(click_count=half)
        await page.mouse.up(click_count=half)
        await expect(page.get_by_role("button", name="Blanked: show overlays")).to_be_visible()
    await press(console.caster("Mira"), "Rest")
    await expect(console.log.locator("li").first).to_contain_text("Rest")
    assert (await console.send({"type": "state"}))["blank"] is True
