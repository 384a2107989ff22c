"""What pf1 and D35E have in common: running spells, held charges, magic items, conditions and privacy."""

import pytest

from tests.foundry.d35e_driver import D35e
from tests.foundry.game import SAVED, told
from tests.foundry.page import bonus, bonus_after, left, run, with_items
from tests.foundry.pf1_driver import Pf1
from tests.standins.pf1 import item

THRESHOLDS = [
    {"at_most": "5", "condition": "fatigued"},
    {"at_most": "3", "condition": "exhausted"},
    {"at_most": "1", "condition": "sickened"},
]


@pytest.fixture(params=["pf1", "D35E"])
def driver(request):
    return Pf1() if request.param == "pf1" else D35e(generation=13)


async def begin_with(empty, *items):
    return await empty.begin(with_items(empty.driver.caster(), *items))


async def press_on_last_card(game, label):
    await game.alice.page.locator("#chat").get_by_text(label).last.click()


async def deliver(game, label="Deliver held charge"):
    await press_on_last_card(game, label)
    await game.alice.press(game.driver.roll_button)


async def icons(game):
    return await run(game, "return actor.temporaryEffects.map(effect => effect.name)")


async def test_a_running_spell_is_paid_once_whatever_chat_holds_and_can_be_cast_again(empty):
    game = await begin_with(empty, empty.driver.build.spell("Flaming Sphere", 2, 3))
    await game.cast("Flaming Sphere")
    await game.gm.eval("async () => { await ChatMessage.deleteDocuments(game.messages.map(({id}) => id)) }")
    await game.cast("Flaming Sphere", press="continue")
    await game.cast("Flaming Sphere", press="cancel")
    assert (await game.mana(), await left(game, "Flaming Sphere"), len(game.spell_cards())) == (5, [2], 1)
    assert len(await game.entries("continue_spell")) == 1

    await game.cast("Flaming Sphere", press="recast")
    assert await game.mana() == 3
    await game.ask("clock", seconds=3 * 6)
    await game.settled()
    await game.cast("Flaming Sphere")
    assert await game.mana() == 1


async def test_a_touch_spell_with_no_attack_is_delivered_with_its_penalty_until_a_rest(empty):
    build = empty.driver.build
    game = await begin_with(empty, build.spell("Inflict Light Wounds", 1), build.spell("Mage Armor", 1, 2))
    await game.cast("Mage Armor")
    await game.cast("Mage Armor")
    await game.set_mana(-2)
    await game.cast("Inflict Light Wounds", press="overdraw", dice=SAVED)
    assert await game.alice.page.get_by_text("Deliver held charge").count() == 1

    assert await bonus_after(game, deliver(game)) == 1 - 5
    await game.settled()
    assert (await game.mana(), len(await game.entries("continue_spell"))) == (-3, 1)

    await game.driver.rest(game.alice, game.mira)
    await game.settled()
    await press_on_last_card(game, "Deliver held charge")
    await told(game.alice, "no longer held")


async def test_a_private_overdraw_draws_no_icon_and_its_cards_buttons_roll_in_private(empty):
    game = await begin_with(empty, empty.driver.build.weapon("Dagger"))
    await game.world.add_token(game.mira)
    await game.alice.roll_mode("gmroll")
    await game.api(game.gm, "set(actor, 0)")
    await game.cast("Shocking Grasp", press="overdraw", dice=SAVED)
    await game.alice.roll_mode("publicroll")
    assert ((await game.sheet())["penalties"], await icons(game)) == ([-1], [])

    first = len(game.world.messages)
    for count, label in enumerate(["Deliver held charge", "Spellstrike"], start=2):
        await game.alice.page.locator("#chat").get_by_text(label).first.click()
        await game.alice.press(game.driver.roll_button)
        await game.world.until(lambda count=count: len(game.spell_cards()) == count)
    await game.settled()
    await bonus_after(game, game.driver.concentrate_from_card(game.alice))
    assert [message["content"] for message in game.world.messages[first:] if not message["whisper"]] == []


async def test_a_hidden_tokens_rest_is_private(game):
    await game.cast()
    await game.world.add_token(game.mira)
    await game.gm.until("() => canvas.scene.tokens.size")
    await game.gm.eval("async () => { await canvas.scene.tokens.contents[0].update({hidden: true}) }")
    await game.alice.until("() => canvas.scene.tokens.contents[0]?.hidden")
    await game.driver.rest(game.alice, game.mira)
    await game.settled()

    assert [entry["secret"] for entry in await game.entries("rest")] == [True]
    assert game.cards()[-1]["whisper"]


async def test_a_renamed_spell_gets_its_copy_back_on_undo(game):
    await game.cast()
    await run(game, "await actor.items.getName('Magic Missile').update({name: 'Force Darts'})")
    await game.settled()
    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await game.settled()

    assert (await game.mana(), await left(game, "Force Darts")) == (7, [2])


async def test_a_pearl_of_power_recalls_one_spell_of_its_level_a_day(empty):
    game = await begin_with(empty, item("equipment", "Pearl of Power (1st)", quantity=1))
    for spell in ("Magic Missile", "Magic Missile", "Scorching Ray"):
        await game.cast(spell)
    await game.alice.open_sheet(game.mira)

    async def use_pearl():
        await game.alice.page.get_by_role("button", name="Use Pearl of Power (1st)").click()
        assert await game.alice.page.locator(".spellbridge-dialog input[name=spell]").count() == 1
        await game.alice.press("recall")

    await use_pearl()
    await game.world.until(lambda: game.cards("Recalled"))
    await game.settled()
    await use_pearl()
    await told(game.alice, "no uses left")
    assert (await game.mana(), await left(game, "Magic Missile")) == (4, [1])


async def test_a_bonded_item_casts_an_unprepared_spell_for_nothing_and_spends_the_sheets_use(empty):
    game = await begin_with(empty, empty.driver.build.feat("Arcane Bond", "sp", per_day=1))
    await game.driver.cast(game.alice, game.mira, "Arcane Bond")
    await game.alice.page.get_by_label("Web").check()
    await game.alice.press("cast")
    await game.driver.pass_dialog(game.alice)
    await game.world.until(game.spell_cards)
    await game.settled()

    assert (await game.mana(), await left(game, "Arcane Bond"), await left(game, "Invisibility")) == (7, [0], [1])
    assert "Web" in game.spell_cards()[0]["content"]


async def test_conditions_are_the_systems_own_and_change_rolls_once(game):
    await game.set_rules(threshold=THRESHOLDS)
    seen = []
    for mana in (7, 5, 3, 5, 1, 7):
        await game.set_mana(mana)
        seen.append(await bonus(game, game.driver.reflex_save))

    assert seen == [3, 2, 0, 2, 1, 3]


@pytest.mark.parametrize("condition", ["fatigued", "exhausted"])
async def test_a_condition_that_something_else_gave_outlasts_ours(game, condition):
    await game.set_rules(threshold=THRESHOLDS)
    await run(game, game.driver.give_condition(condition))
    before = await bonus(game, game.driver.reflex_save)
    seen = []
    for mana in (5, 3, 5, 7):
        await game.set_mana(mana)
        seen.append(await bonus(game, game.driver.reflex_save))

    assert seen == [before, 0, before, before]


async def test_a_condition_from_a_private_cast_counts_but_has_no_icon_until_viewers_would_know(game):
    await game.world.add_token(game.mira)
    await game.set_rules(threshold=THRESHOLDS)
    await game.alice.roll_mode("gmroll")
    await game.cast("Invisibility", press="cast")
    assert (await bonus(game, game.driver.reflex_save), await icons(game)) == (2, [])

    await game.set_mana(5)
    assert await icons(game) == ["fatigued"]


async def test_a_class_table_gets_the_books_class_level_and_ability(game):
    await game.set_rules(preset="3.5-spell-points")

    # A wizard 3 has 7 points, and 4 more for Intelligence 16 with level 2 spells.
    assert (await game.standing())["max_mana"] == 11
    await game.alice.open_sheet(game.mira)
    await game.alice.page.locator(".spellbridge-panel", has_text="Spell points").wait_for()
