"""The packed extension in Chromium: the content script, the worker's life, and cards as a browser draws them."""

import pytest
from playwright.async_api import expect

from spellbridge.downloads import roll20
from tests.roll20.browsers import chromium_with_extension
from tests.roll20.game import POOL, Game, until
from tests.roll20.sheets import SPELLS


@pytest.fixture(scope="module")
async def chromium(playwright, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chromium")
    async with chromium_with_extension(playwright, folder, roll20.extension_archive()) as chromium:
        yield chromium


@pytest.fixture
async def game(table, sheet, chromium):
    async with Game(table, sheet, chromium) as game:
        yield await game.begin()


async def test_a_large_sheet_goes_in_parts_and_the_gms_draft_survives(game):
    await game.tab.fill("textarea", "The door creaks")
    spells = [*SPELLS, *((f"Spell number {number}", 2, 0) for number in range(300))]
    await game.edit(game.sheet.attributes(spells))
    await game.cast()

    assert len((await game.casters())["Mira"]["sheet"]["spellbooks"][0]["spells"]) == len(spells)
    assert max(len(message.content) for message in game.roll20.chat if message.noarchive) < 2200
    await expect(game.tab.locator(".message:visible")).to_have_count(2, timeout=30_000)
    await expect(game.tab.locator("textarea")).to_have_value("The door creaks")


async def test_names_stay_text_and_buttons_work_in_the_page(game):
    name = "<img src=x> [[1d6]]"
    await game.edit(game.sheet.attributes([(name, 1, 1)]))
    await game.cast(name, level=1)
    await game.tab.get_by_text(name, exact=True).wait_for()
    await game.tab.get_by_role("link", name="Undo").click()

    await until(lambda: game.entries("undo"))
    assert await game.tab.locator("img").count() == 0


async def test_a_spell_that_a_restarting_sandbox_missed_is_read_from_the_chat(game):
    await game.roll20.stop()
    await game.cast("Acid Arrow", wait=False)
    await game.roll20.start(script=game.script)

    await until(lambda: any("Mira Acid Arrow The sandbox was restarting" in card.text for card in game.cards()))


async def test_the_tab_warns_while_the_daemon_is_away(game):
    game.wire.cut()
    await expect(game.tab.get_by_role("alert")).to_contain_text("not running", timeout=30_000)
    game.wire.mend()
    await expect(game.tab.get_by_role("alert")).to_have_count(0, timeout=30_000)


async def test_the_bridge_comes_back_after_the_browser_stops_its_worker(game):
    session = await game.tab.context.new_cdp_session(game.tab)
    await session.send("ServiceWorker.enable")
    await session.send("ServiceWorker.stopAllWorkers")
    await until(lambda: game.wire.sockets == set())
    await game.cast()

    assert await game.mana() == POOL - 1
