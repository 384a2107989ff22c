"""What is particular to D&D 5e: who pays for a cast, and how much."""

import pytest

from tests.foundry.dnd5e_driver import FULL, UNTICKED, begin_in, cast, press_on_card, slots_left
from tests.foundry.game import dialog_text, told
from tests.foundry.page import run, with_items
from tests.standins import dnd5e

pytestmark = pytest.mark.parametrize("driver", ["dnd5e-14"], indirect=True)

ITEM_USE = dnd5e.consuming(dnd5e.uses())


async def test_a_cast_from_the_sheet_pays_for_the_level_chosen_and_takes_no_slot(empty):
    data = dnd5e.wizard()
    data["system"]["spells"]["spell1"]["value"] = 0
    game = await empty.begin(data)
    page = game.alice.page
    await game.alice.open_sheet(game.mira)
    await game.alice.click_item("Magic Missile")
    assert await page.input_value("[name='spell.slot']") == "spell1"
    assert "Spend mana?" in await page.inner_text(".activity-usage")
    await page.select_option("[name='spell.slot']", "spell2")
    await game.alice.press("use")
    [card] = await game.world.until(game.spell_cards)

    await page.locator("section[data-tab=spells] .spellbridge-panel", has_text="6 / 8").wait_for()
    assert await page.locator(".spellbridge-panel").count() == 1
    assert slots_left(game) == FULL | {"spell1": 0}
    assert card["system"]["scaling"] == 1
    assert await page.locator("[data-action=consumeResource]").count() == 0


async def test_closing_the_usage_dialog_costs_nothing(game):
    await run(game, "void (window.casting = actor.items.getName('Magic Missile').use())")
    await game.alice.press("close")
    await game.finish()

    assert game.wire.requests("cast") == game.world.messages == []


async def test_a_discarded_spell_returns_at_a_long_rest_only(game):
    await game.driver.cast(game.alice, game.mira, "Sleep")
    await game.alice.page.get_by_label("Magic Missile").check()
    await game.alice.press("cast")
    await game.finish()
    await run(game, "await actor.shortRest()")
    await game.driver.set_hp(game.alice, game.mira, 15)
    quote = "quote(actor.items.getName('Magic Missile'))"
    assert (await game.api(game.alice, quote))["cost"] == 2
    assert await game.mana() == 6

    await run(game, "await actor.longRest()")
    await game.settled()
    assert (await game.api(game.alice, quote))["cost"] == 1
    assert (await game.mana(), (await game.standing())["hp"]) == (8, 20)


async def test_a_cantrip_is_free_but_needs_the_save_in_a_deficit(game):
    await game.cast("Fire Bolt")
    assert await game.mana() == 8

    await game.set_mana(-1)
    await game.driver.cast(game.alice, game.mira, "Fire Bolt")
    quote = await dialog_text(game.alice)
    await game.alice.press("overdraw")
    await game.finish()
    assert all(text in quote for text in ("Constitution +3", "Wisdom +2", "DC 10"))
    assert "Constitution" in game.cards()[-1]["content"]
    assert "Fortitude" not in quote + game.cards()[-1]["content"]


@pytest.mark.parametrize("version", ["5.0.4", "5.2.5", "5.3.3", "6.0.5"])
async def test_classes_share_one_pool_and_pact_slots_stay_out_of_it(empty, version):
    game = await begin_in(empty, version, dnd5e.multiclass())
    await cast(game, "Bless")
    await cast(game, "Shield")
    await cast(game, "Command", "cast")
    await cast(game, "Hex", spell={"slot": "spell2"})
    await cast(game, "Hex")
    await cast(game, "Shield", spell={"slot": "pact"})

    assert [entry["result"]["cost"] for entry in await game.entries("cast")] == [1, 1, 2, 2]
    assert ((await game.standing())["max_mana"], slots_left(game)) == (8, FULL)
    assert len(game.spell_cards()) == 6


async def test_a_subclass_gives_its_class_a_spellbook(empty):
    casting = {"progression": "third", "preparation": {"formula": ""}}
    items = [
        dnd5e.character_class("Fighter", 3, "none"),
        dnd5e.item("subclass", "Eldritch Knight", classIdentifier="fighter", spellcasting=casting),
        dnd5e.spell("Magic Missile", 1, of="fighter", prepared=dnd5e.UNPREPARED),
    ]
    game = await empty.begin(dnd5e.actor("Bran", items, {"spell1": 2}))
    await game.cast()

    assert (await game.mana(), game.wire.requests("cast")[0]["spellbook"]) == (1, "fighter")


async def test_what_takes_no_slot_in_dnd5e_takes_no_mana(empty):
    from_wand = {"flags": {"dnd5e": {"cachedFor": ".Item.wand.Activity.cast"}}}
    gift = dnd5e.spell("Misty Step", 2, {"type": "forward"}, {"type": "utility"})
    forward, target = gift["system"]["activities"]
    gift["system"]["activities"][forward]["activity"] = {"id": target}
    others = [dnd5e.spell(method, 1, method=method) for method in ("innate", "atwill", "ritual")]
    others += [gift, dnd5e.spell("Web", 2) | from_wand, dnd5e.spell("Light", 0) | from_wand]
    game = await empty.begin(with_items(dnd5e.wizard(), *others))
    await game.set_mana(-3)
    for spell in others:
        await cast(game, spell["name"])
    await game.alice.open_sheet(game.mira)
    await game.alice.click_item("Alarm")
    await game.alice.page.uncheck("[name='consume.spellSlot']")
    await game.alice.press("use")
    await game.world.until(lambda: len(game.spell_cards()) == len(others) + 1)

    assert game.wire.requests("cast") == []
    assert slots_left(game) == FULL
    assert "Web" not in str(game.wire.requests("put_caster"))


async def test_a_cards_buttons_pay_and_refund_in_mana(empty):
    game = await empty.begin(
        with_items(dnd5e.wizard(), dnd5e.spell("Augury", 2, prepared=dnd5e.ALWAYS, tags=["ritual"]))
    )
    await cast(game, "Augury", **UNTICKED)
    assert await game.mana() == 8

    for action, mana in [("consumeResource", 6), ("refundResource", 8), ("consumeResource", 6)]:
        await press_on_card(game, game.spell_cards()[0], action)
        assert (await game.mana(), slots_left(game)) == (mana, FULL)


async def test_a_player_cannot_untick_a_spell_into_a_free_one(empty):
    game = await empty.begin(with_items(dnd5e.multiclass(), dnd5e.spell("Alarm", 1, tags=["ritual"])))
    await cast(game, "Bless", **UNTICKED)
    await cast(game, "Bless", consume=False)
    await cast(game, "Bless", spell={"slot": "pact"}, **UNTICKED)
    await cast(game, "Hex", spell={"slot": "spell1"}, **UNTICKED)
    await cast(game, "Alarm", spell={"slot": "spell2"}, **UNTICKED)

    await told(game.alice, "Alarm was not cast. Without paying")
    assert (game.world.messages, await game.mana()) == ([], 8)


async def test_a_gm_who_unticks_a_spell_makes_a_free_cast_with_its_card(game):
    await game.driver.cast(game.gm, game.mira, "Magic Missile", UNTICKED)
    await game.finish(game.gm)
    await game.settled()

    assert (len(game.cards("a free cast")), len(game.spell_cards()), await game.mana()) == (1, 1, 8)


async def test_a_spells_own_limited_use_can_stand_in_for_mana(empty):
    gift = dnd5e.spell("Jump", 1, ITEM_USE, uses={"spent": 0, "max": 1})
    game = await empty.begin(with_items(dnd5e.wizard(), gift))
    await cast(game, "Jump", consume={"spellSlot": False, "resources": []})
    for _ in range(2):
        await cast(game, "Jump", **UNTICKED)

    await told(game.alice, "No uses are left")
    assert (await game.mana(), len(game.spell_cards())) == (8, 1)


async def test_mana_is_offered_as_a_token_bar(game):
    await game.cast()
    await game.alice.until("uuid => fromUuidSync(uuid).system.resources.mana?.value === 7", game.mira)
    await game.alice.reload()

    await game.alice.until("uuid => fromUuidSync(uuid).system.resources.mana?.max === 8", game.mira)
    assert "resources.mana" in await game.alice.eval("() => CONFIG.Actor.trackableAttributes.character.bar")
    assert "mana" not in game.world.source(game.mira)["system"].get("resources", {})


async def test_dnd5es_own_refusal_comes_before_payment(empty):
    game = await empty.begin(with_items(dnd5e.wizard(), dnd5e.spell("Jump", 1, ITEM_USE, uses={"spent": 0, "max": 1})))
    await cast(game, "Jump")
    await cast(game, "Jump")

    await told(game.alice, "No uses are left")
    assert (await game.mana(), len(game.spell_cards())) == (7, 1)


async def test_an_activity_type_that_extends_another_is_charged_once(game):
    script = """async () => {
        const { utility } = CONFIG.DND5E.activityTypes;
        utility.documentClass = class extends utility.documentClass {};
        (await import("/modules/spellbridge/foundry/systems/dnd5e/casts.mjs")).interceptCasts();
        for (const actor of game.actors) actor.reset();
    }"""
    await game.alice.eval(script)
    await game.cast()

    assert await game.mana() == 7


async def test_dnd5es_silence_stops_a_spoken_spell(game):
    await game.toggle("silenced")
    await game.cast()

    await told(game.alice, "The GM can wave it through")
    assert game.spell_cards() == []


async def test_a_spell_that_is_not_understood_is_named_and_nothing_is_cast(game):
    await run(game, "delete actor.items.getName('Sleep').system.method", game.gm)
    await game.cast()

    await told(game.alice, "Sleep: system.method")
    assert (game.world.messages, slots_left(game)) == ([], FULL)


async def test_a_newer_version_is_named_and_keeps_its_slots_left(empty):
    await empty.world.set_setting("standin.systemVersion", "7.0.0")
    empty.mira = await empty.world.add_actor(dnd5e.wizard(), owner="alice")
    gm = await empty.join("gm")
    await told(gm, "7.0.0")
    await empty.driver.cast(gm, empty.mira)
    await empty.finish(gm)

    assert slots_left(empty) == FULL | {"spell1": 3}


@pytest.mark.parametrize("version", ["5.2.5", "5.3.3", "6.0.5"])
async def test_a_cast_that_midi_qol_refunds_is_not_paid_for(empty, version):
    game = await begin_in(empty, version, dnd5e.wizard())
    await run(game, "await standin.useOutOfRange(actor.items.getName('Flame Blade').system.activities.contents[0])")
    await game.settled()

    assert [entry["result"]["cost"] for entry in await game.entries("cast")] == [2]
    assert (await game.mana(), (await game.standing())["running"], slots_left(game)) == (8, [], FULL)


async def test_a_cast_that_another_modules_hook_stops_is_not_paid_for(game):
    await run(game, "Hooks.once('dnd5e.activityConsumption', () => false)")
    await game.cast()

    assert (len(await game.entries("undo")), await game.mana(), game.spell_cards()) == (1, 8, [])


async def test_a_temporary_copy_of_a_spell_is_paid_for_or_named(game):
    await run(game, "await standin.useAs(actor.items.getName('Magic Missile'), actor)")
    await run(game, "await standin.useAs(actor.items.getName('Sleep').clone({name: 'Grease'}), actor)")
    await game.settled()

    await told(game.alice, "Grease was not cast, because it is not on this caster's sheet")
    assert (await game.mana(), len(game.spell_cards()), slots_left(game)) == (7, 1, FULL)


async def test_a_spell_with_no_activity_is_paid_for(empty):
    bare = dnd5e.spell("Knock", 2)
    bare["system"]["activities"] = {}
    game = await empty.begin(with_items(dnd5e.wizard(), bare))
    await game.cast("Knock")

    assert await game.mana() == 6
    assert "item-card" in game.world.messages[-1]["content"]


async def test_tidy_sheets_show_the_pool_on_their_spell_tab(game):
    await run(game, "CONFIG.Actor.sheetClass = standin.TidySheet")
    await game.alice.open_sheet(game.mira)
    await game.cast()

    await game.alice.page.locator(".tidy-tab.spellbook .spellbridge-panel", has_text="7 / 8").wait_for()


async def test_spell_points_leave_pact_slots_alone_and_go_by_the_rules_name(empty):
    game = await empty.begin(dnd5e.multiclass())
    await game.ask("set_rules", rules={"preset": "5e-spell-points", "pool_name": "Grace"})
    await game.settled()
    await cast(game, "Hex")
    await game.alice.open_sheet(game.mira)
    await game.alice.click_item("Bless")
    assert "Spend grace?" in await game.alice.page.inner_text(".activity-usage")
    await game.alice.press("use")
    await game.world.until(lambda: len(game.spell_cards()) == 2)

    assert (await game.mana(), (await game.standing())["max_mana"], slots_left(game)["pact"]) == (12, 14, 1)
    sheet = game.wire.requests("put_caster")[-1]["caster"]
    books = [(book.get("class"), book["caster_level"], book.get("ability")) for book in sheet["spellbooks"]]
    assert (books, sheet["abilities"]["con"]) == ([("cleric", 3, "int"), ("sorcerer", 3, "int"), (None, 3, None)], 16)


async def test_extra_points_are_paid_on_top_of_the_level_chosen(game):
    await game.set_rules(max_extra="2")
    await game.driver.cast(game.alice, game.mira, usage={"spell": {"slot": "spell2"}})
    await game.alice.page.get_by_label("+2").check()
    await game.alice.page.locator(".spellbridge-dialog", has_text="8 → 4").wait_for()
    await game.alice.press("cast")
    await game.finish()

    assert await game.mana() == 4


async def test_a_short_rest_reaches_the_rule_as_one_or_as_its_hours(game):
    async def mana_after(config):
        await game.set_mana(1)
        before = len(game.wire.requests("rest"))
        await run(game, f"await actor.shortRest({config})")
        await game.world.until(lambda: len(game.wire.requests("rest")) > before)
        await game.settled()
        return await game.mana()

    await game.set_rules(recovery={"short": "maximum // 2"})
    assert await mana_after("{}") == 5
    await game.set_rules(recovery={"hour": "2"})
    assert (await mana_after("{}"), await mana_after("{duration: 180}")) == (3, 7)


async def test_a_warlock_gets_no_pool(game):
    warlock = dnd5e.actor("Pim", [dnd5e.character_class("Warlock", 2, "pact")], {"pact": 2})
    uuid = await game.world.add_actor(warlock, owner="alice")
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", uuid)
    await game.settled()

    assert set(await game.casters()) == {game.mira}


async def test_the_gm_is_warned_of_sheets_that_would_surprise(empty):
    items = [
        dnd5e.character_class("Paladin", 2, "half", prepares=True),
        dnd5e.character_class("Bard", 1),
        dnd5e.spell("Heroism", 1, of=None, prepared=dnd5e.UNPREPARED),
    ]
    game = await empty.begin(dnd5e.actor("Ser Una", items, {"spell1": 3}))
    await game.gm.chat("/mana party")

    text = await dialog_text(game.gm)
    assert all(part in text for part in ("prepared for Paladin", "unprepared: Heroism"))
