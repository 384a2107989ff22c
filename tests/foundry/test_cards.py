"""What cards, dialogs and notices tell the table."""

import pytest
from playwright.async_api import expect

from tests.foundry.drivers import DRIVERS
from tests.foundry.game import FIZZLED, dialog_text, told


@pytest.fixture
def driver():
    return DRIVERS["pf1"]


async def test_amend_opens_on_what_stands_and_outdated_cards_say_so(game):
    await game.overdraw(FIZZLED)
    [card] = game.cards("Magic Missile")
    shown = game.alice.page.locator(f'[data-message-id="{card["_id"]}"] .sb-card')
    await game.press_on_card(card, "[data-sb-amend]")
    assert "Mira: Magic Missile" in await dialog_text(game.gm)
    assert await game.gm.page.locator("[name=outcome]:checked").input_value() == "fizzled"
    await game.gm.page.fill("[name=damage]", "1")
    await game.gm.press("amend")
    await expect(shown).to_contain_class("sb-amended")
    await game.settled()
    [amendment] = await game.entries("amend")
    assert (amendment["result"]["outcome"], (await game.sheet())["hp"]) == ("fizzled", 19)

    await game.ask("undo", entry=amendment["seq"])
    await expect(shown).not_to_contain_class("sb-amended")
    await game.press_on_card(card, "[data-sb-undo]")
    await expect(shown).to_contain_class("sb-undone")


async def test_the_party_list_tells_namesakes_apart_and_an_error_names_the_caster(game):
    base = await game.world.add_actor(game.driver.npc())
    for _ in range(2):
        token = await game.world.add_token(base, linked=False)
        await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", token)
        await game.cast(tab=game.gm, uuid=token)
    await game.gm.chat("/mana party")
    rows = game.gm.page.locator(".spellbridge-party li")
    await expect(rows.locator("i")).to_have_text(
        ["", "actor in the sidebar", "token 1 on Crossroads", "token 2 on Crossroads"]
    )

    await game.api(game.gm, "set(actor, 3, '', 'runes')", token)
    await told(game.gm, "Bog Hag")


async def test_a_free_cast_is_announced_to_the_player_and_ends_with_her_rest(game):
    await game.api(game.gm, "freeCast(actor)")
    [notice] = game.notices("is free")
    assert game.world.user_ids["alice"] in notice["whisper"]

    await game.driver.rest(game.alice, game.mira)
    await game.settled()
    await game.cast()
    assert await game.mana() == 6


async def test_a_free_cast_that_is_refused_can_be_waved_through_and_uses_both_permissions(game):
    await game.api(game.gm, "freeCast(actor)")
    await game.toggle("spellbridge-antimagic")
    await game.cast()
    await game.press_on_card(game.notices("was refused")[0], "button")
    await game.world.until(lambda: game.notices("waves it through"))
    await game.cast()

    assert (len(await game.entries("cast")), await game.mana()) == (1, 7)
    assert game.world.setting("spellbridge.passes") == []


async def test_a_rule_s_own_pool_name_and_its_short_and_hourly_rests(game):
    await game.set_rules(pool_name="Spell points", recovery={"short": "2", "hour": "1"})
    await game.set_mana(0)
    await game.gm.eval("uuid => game.user.update({character: fromUuidSync(uuid).id}).then(() => {})", game.mira)
    for command, points in [("/mana rest short", 2), ("/mana Rest 3 hours", 5)]:
        await game.gm.chat(command)
        await game.alice.until(
            "([uuid, points]) => fromUuidSync(uuid).system.resources.mana.value === points", [game.mira, points]
        )
    await game.alice.open_sheet(game.mira)

    await expect(game.alice.page.locator(".spellbridge-panel .sb-pool-bar")).to_have_text("Spell points5 / 7")
    await game.gm.chat("/mana -99999999")
    await told(game.gm, "-99999999 is out of range")
