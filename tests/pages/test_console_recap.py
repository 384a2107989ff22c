"""The console's Recap page."""

from playwright.async_api import expect

from tests.pages.console import MIRA, cast, enter, press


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


async def test_the_recap_follows_play_and_says_that_it_is_working(console):
    await console.open(MIRA, tab="Recap")
    await expect(console.page.get_by_role("img", name="ended on 5 of 5")).to_be_visible()
    await console.page.evaluate("""() => {
        const status = document.querySelector(".recap .toolbar [role=status]");
        window.statuses = [];
        new MutationObserver(() => statuses.push(status.textContent)).observe(status, { childList: true });
    }""")
    await console.send(cast("Haste", 3))
    await expect(console.page.get_by_role("img", name="ended on 2 of 5")).to_be_visible()
    assert (await console.page.evaluate("statuses"))[:2] == ["Working…", ""]


async def test_a_stream_start_that_is_half_typed_or_after_the_show_exports_nothing(console):
    await console.open(MIRA, tab="Recap")
    page, downloads = console.page, []
    page.on("download", downloads.append)
    await page.get_by_label("The stream started at").press_sequentially("0105")
    await press(page, "CSV")
    await expect(page.get_by_text("only half typed")).to_be_visible()
    await enter(page, {"The stream started at": "2999-01-01T20:00"})
    await press(page, "CSV")
    await expect(page.get_by_text("cannot have started after this evening ended")).to_be_visible()
    assert downloads == []
