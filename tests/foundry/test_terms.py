"""What was agreed is what is booked: in the quote's dialog, and for casts that are settled later."""

import pytest
from playwright.async_api import expect

from tests.foundry.drivers import DRIVERS
from tests.foundry.game import SAVED, dialog_text
from tests.foundry.page import left, run


@pytest.fixture
def driver():
    return DRIVERS["pf1"]


def dialog(game):
    return game.alice.page.locator(".spellbridge-dialog").last


async def costs(game):
    return [entry["result"]["cost"] for entry in await game.entries("cast")]


async def test_an_open_dialog_follows_the_pool(game):
    await game.set_mana(3)
    await game.driver.cast(game.alice, game.mira, "Web")
    await dialog(game).get_by_label("Invisibility").check()
    await expect(dialog(game).locator("[data-action=cast]")).to_be_enabled()
    await expect(dialog(game)).to_contain_text("3 → 0")

    await game.set_mana(0)
    await expect(dialog(game)).to_contain_text("0 → −3")
    await expect(dialog(game)).to_contain_text("Things have changed")
    await expect(dialog(game).locator("[data-action=cast]")).to_be_hidden()
    game.wire.dice = SAVED
    await game.alice.press("overdraw")
    await game.finish()
    await game.settled()
    assert (await game.mana(), await left(game, "Invisibility"), await left(game, "Scorching Ray")) == (-3, [0], [1])


async def test_a_change_that_the_dialog_has_not_heard_of_books_nothing_and_asks_again(game):
    await game.set_mana(3)
    await game.driver.cast(game.alice, game.mira, "Web")
    await dialog(game).get_by_label("Invisibility").check()
    await expect(dialog(game).locator("[data-action=cast]")).to_be_enabled()
    await game.settled()
    held = game.world.fault(1, "hold")
    await game.ask("adjust", caster=(await game.standing())["id"], set=0, reason="Drained")
    await held.reached.wait()
    await game.alice.press("cast")
    held.release()

    await expect(dialog(game)).to_contain_text("0 → −3")
    assert "Things have changed" in await dialog_text(game.alice)
    assert await game.entries("cast") == []


async def test_a_discard_that_has_since_been_cast_is_no_longer_offered(game):
    await game.driver.cast(game.alice, game.mira, "Web")
    await dialog(game).get_by_label("Invisibility").check()
    await game.api(game.gm, "cast(actor.items.getName('Invisibility'))")
    await expect(dialog(game)).to_contain_text("5 → 2")
    await game.alice.press("cast")
    await game.finish()
    await game.settled()

    assert (await costs(game), await left(game, "Scorching Ray")) == ([2, 3], [0])


async def test_late_casts_are_priced_as_things_stood_though_she_has_prepared_others_since(game):
    await game.gm_leaves()
    for spell in ("Magic Missile", "Magic Missile", "Scorching Ray", "Invisibility"):
        await game.cast_late(spell)
    for spell, copies in {"Magic Missile": 0, "Scorching Ray": 0, "Invisibility": 0, "Sleep": 2, "Web": 2}.items():
        prepare = f"'system.preparation': {{max: {copies}, value: 0}}"
        await run(game, f"await actor.items.getName('{spell}').update({{{prepare}}})")
    await game.driver.rest(game.alice, game.mira)
    await game.gm_returns()

    assert await costs(game) == [1, 1, 2, 2]
    assert not game.cards("Waved through")
    assert (await game.mana(), await left(game, "Web")) == (7, [2])


async def test_a_late_cast_is_paid_for_though_she_has_taken_the_spell_off_her_sheet(game):
    await game.gm_leaves()
    await game.cast_late("Scorching Ray")
    await run(game, "await actor.items.getName('Scorching Ray').delete()")
    await game.gm_returns()

    assert (await costs(game), game.notices()) == ([2], [])


async def test_she_picks_a_late_discard_herself_from_what_her_earlier_late_casts_left(game):
    await game.gm_leaves()
    await game.cast_late("Web", discard="Invisibility")
    await game.cast_late("Scorching Ray")
    await game.cast_late("Scorching Ray")
    await game.gm_returns()

    assert await costs(game) == [3, 2, 4]
    assert [entry["result"].get("discarded") for entry in await game.entries("cast")] == ["invisibility", None, None]


async def test_the_dialog_asks_for_extra_points_where_the_rules_allow_them(game):
    await game.set_rules(max_extra="2")
    await game.driver.cast(game.alice, game.mira)
    await dialog(game).get_by_label("+2").check()
    await expect(dialog(game)).to_contain_text("7 → 4")
    await game.alice.press("cast")
    await game.finish()

    assert await game.mana() == 4
