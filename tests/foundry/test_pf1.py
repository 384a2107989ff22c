"""What is particular to Pathfinder 1st edition."""

import pytest

from tests.foundry.drivers import DRIVERS
from tests.foundry.game import FIZZLED, SAVED, STRAINED, dialog_text, told
from tests.foundry.page import bonus, bonus_after, last_bonus, left, run, with_items
from tests.standins import pf1


@pytest.fixture
def driver():
    return DRIVERS["pf1"]


@pytest.mark.parametrize(
    ("build", "pool"), [(pf1.wizard, 7), (pf1.cleric, 3), (pf1.sorcerer, 15), (pf1.npc, 4), (pf1.multiclass, 13)]
)
async def test_a_pool_counts_every_slot_of_every_book(empty, build, pool):
    game = await empty.begin(build())
    assert (await game.standing())["max_mana"] == pool


async def test_a_cast_from_the_sheet_shows_on_the_sheet_and_as_a_token_bar(game):
    await game.alice.open_sheet(game.mira)
    await game.alice.click_item("Scorching Ray")
    await game.alice.press("close")
    await game.alice.click_item("Scorching Ray")
    await game.alice.press("attack_full")

    await game.alice.page.locator(".spellbridge-panel", has_text="5 / 7").wait_for()
    assert len(await game.entries("cast")) == 1
    assert await run(game, "return actor.system.resources.mana") == {"value": 5, "max": 7, "label": "Mana"}
    await game.alice.reload()
    await game.alice.until("uuid => fromUuidSync(uuid).system.resources.mana?.value === 5", game.mira)


async def test_the_penalty_reaches_every_d20_roll_once(game):
    skip = "{skipDialog: true}"
    checks = [
        "rollSkill('clm', ",
        "rollSavingThrow('will', ",
        "rollAbilityTest('str', ",
        "rollConcentration('primary', ",
        "rollCL('primary', ",
        "rollBAB(",
    ]
    before = [await bonus(game, f"{check}{skip})") for check in checks]
    await game.set_mana(-3)

    assert [await bonus(game, f"{check}{skip})") for check in checks] == [total - 2 for total in before]
    targets = await run(game, "return actor.items.get('spellbridgeDebt0')._source.system.changes.map(c => c.target)")
    assert targets == ["attack", "allSavingThrows", "skills", "allChecks", "concentration"]


async def test_an_overdrawn_spells_own_rolls_take_its_whole_penalty(empty):
    sword = pf1.item("attack", "Rapier", actions=[pf1.action("mwak", "1d6")])
    game = await empty.begin(with_items(pf1.wizard(), sword))
    await game.alice.eval("() => { pf1.skipConfirmPrompt = true }")
    concentration = await bonus(game, "rollConcentration('primary', {skipDialog: true})")
    await game.set_mana(-2)
    await game.alice.dice(10)
    await game.cast("Shocking Grasp", press="overdraw", dice=SAVED)
    [card] = game.spell_cards()
    attack = 1 - 5

    assert await last_bonus(game) == attack
    assert "Overdrawn" not in await game.alice.eval("() => standin.rolls.at(-1).formula")
    for selector, expected in [
        ("[data-action=concentration]", concentration - 5),
        ("[data-action=caster-level-check]", 3 - 5),
        ("text=Deliver held charge", attack),
        ("text=Spellstrike", attack),
    ]:
        button = game.alice.page.locator(f'#chat [data-message-id="{card["_id"]}"]').locator(selector)
        assert await bonus_after(game, button.click()) == expected, selector
    assert await bonus(game, "items.getName('Rapier').use({skipDialog: true})") == 1 - 2
    assert len(await game.entries("cast")) == 1


async def test_a_further_action_priced_at_nothing_continues_the_cast(empty):
    again = pf1.action("msak", "1d6", uses=pf1.FREE)
    game = await empty.begin(with_items(pf1.wizard(), pf1.spell("Chill Touch", 1, actions=[pf1.action("msak"), again])))
    await game.set_mana(-2)
    await game.cast("Chill Touch", press="overdraw", dice=SAVED)

    assert (
        await bonus(game, f"items.getName('Chill Touch').use({{skipDialog: true, actionId: '{again['_id']}'}})") == -4
    )
    assert len(await game.entries("cast")) == 1


async def test_a_fizzle_rolls_no_dice(game):
    await game.set_mana(-2)
    await game.cast("Shocking Grasp", press="overdraw", dice=FIZZLED)

    assert await game.alice.eval("() => standin.rolls") == []


async def test_an_unprepared_spell_asks_what_to_discard_and_undo_gives_it_back(game):
    await game.driver.cast(game.alice, game.mira, "Web")
    assert "Scorching Ray" in await dialog_text(game.alice)
    await game.alice.page.get_by_label("Invisibility").check()
    await game.alice.press("cast")
    await game.finish()
    await game.settled()
    assert (await game.mana(), await left(game, "Invisibility"), await left(game, "Scorching Ray")) == (4, [0], [1])

    await game.api(game.gm, f"undo({(await game.entries('cast'))[0]['seq']})")
    await game.settled()
    assert (await game.mana(), await left(game, "Invisibility")) == (7, [1])


async def test_a_spell_with_no_action_is_charged_too(game):
    await game.driver.cast(game.alice, game.mira, "Alarm")
    await game.alice.page.get_by_label("Shocking Grasp").check()
    await game.alice.press("cast")
    await game.finish()
    await game.settled()

    assert await game.mana() == 5
    assert len(game.spell_cards()) == 1


async def test_a_prepared_cantrip_is_free_and_stays(game):
    await game.cast("Light")

    assert (await game.mana(), await left(game, "Light")) == (7, [1])


async def test_clicking_the_spent_copy_of_a_domain_spell_uses_the_other(empty):
    game = await empty.begin(with_items(pf1.cleric(), pf1.spell("Bless", 1, domain=True)))
    await game.cast("Bless")
    assert await left(game, "Bless") == [0, 1]
    await game.cast("Bless")
    assert (await game.mana(), await left(game, "Bless")) == (1, [0, 0])

    await game.api(game.gm, "recall(actor.items.getName('Bless'))")
    await game.settled()
    assert (await game.mana(), await left(game, "Bless")) == (2, [1, 0])


async def test_a_sorcerer_spends_no_slots_and_adds_metamagic_in_the_attack_dialog(empty):
    game = await empty.begin(pf1.sorcerer())
    slots = await left(game, "Magic Missile")
    await game.alice.open_sheet(game.mira)
    await game.alice.click_item("Magic Missile")
    await game.alice.page.fill("[name=sl-offset]", "1")
    await game.alice.press("attack_full")
    await game.world.until(game.spell_cards)
    await game.settled()

    assert (await game.mana(), await left(game, "Magic Missile")) == (13, slots)


async def test_an_arcanist_keeps_what_she_casts_and_gets_a_discard_back_at_a_rest(empty):
    game = await empty.begin(pf1.arcanist())
    await game.cast()
    await game.cast()
    await game.cast("Sleep", press="cast")
    await game.cast(press="cast")
    await game.driver.rest(game.alice, game.mira)
    await game.settled()
    await game.cast()

    assert [entry["result"]["cost"] for entry in await game.entries("cast")] == [1, 1, 2, 2, 1]


async def test_each_book_spends_its_own_copies_from_one_pool(empty):
    game = await empty.begin(with_items(pf1.multiclass(), pf1.spell("Magic Missile", 1, book="secondary")))
    await run(game, "await actor.items.filter(i => i.name === 'Magic Missile')[1].use({skipDialog: true})")
    await game.settled()

    assert (await game.mana(), await left(game, "Magic Missile")) == (12, [2, 0])

    await run(game, "await actor.items.filter(i => i.name === 'Magic Missile')[0].use({skipDialog: true})")
    await game.settled()
    assert (await game.mana(), await left(game, "Magic Missile")) == (11, [1, 0])
    books = [entry["effects"][-1]["subtitle"] for entry in await game.entries("cast")]
    assert sorted(books) == ["Level 1 · Cleric", "Level 1 · Wizard"]


async def test_temporary_hit_points_go_first_and_come_back_on_undo(game):
    await run(game, "await actor.update({'system.attributes.hp.temp': 2})")
    await game.overdraw(STRAINED)
    health = "return [actor.system.attributes.hp.value, actor.system.attributes.hp.temp]"
    assert await run(game, health, game.gm) == [19, 0]

    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await game.settled()
    assert await run(game, health, game.gm) == [20, 2]


async def test_a_level_up_moves_the_maximum_and_the_remainder_together(game):
    await game.cast()
    await run(game, "await actor.itemTypes.class[0].update({'system.level': 4})")
    await game.alice.until("uuid => fromUuidSync(uuid).system.resources.mana.max === 10", game.mira)

    assert await game.mana() == 9
    assert len(game.cards()) == 1


async def test_only_a_rest_that_restores_daily_uses_refills_and_it_can_be_undone(empty):
    game = await empty.begin(with_items(pf1.wizard(), pf1.buff("Heroism", {"attack": 2})))
    await game.overdraw(SAVED)
    await run(game, "await actor.performRest({restoreDailyUses: false})")
    await game.settled()
    assert await game.mana() == -3

    await game.driver.rest(game.alice, game.mira)
    await game.settled()
    assert await run(game, "return actor.itemTypes.buff.map(buff => buff.name)", game.gm) == ["Heroism"]
    await game.ask("undo", entry=(await game.entries("rest"))[0]["seq"])
    await game.settled()
    assert await game.sheet() == game.looks(spent=1, penalties=[-2])


async def test_a_buff_that_is_switched_off_is_switched_on_again(game):
    await game.set_mana(-1)
    await run(game, "await actor.items.get('spellbridgeDebt0').update({'system.active': false})")

    await told(game.gm, "still in deficit")
    assert await game.sheet() == game.looks(penalties=[-1])


async def test_conditions_and_statuses_stop_the_spells_whose_components_they_hinder(empty):
    game = await empty.begin(with_items(pf1.wizard(), pf1.spell("Word", 1, 9, components={"verbal": True})))
    for status, word_works in [
        ("pinned", 1),
        ("paralyzed", 1),
        ("spellbridge-bound", 1),
        ("spellbridge-gagged", 0),
        ("spellbridge-silenced", 0),
    ]:
        before = len(game.spell_cards())
        effect = f"{{name: 'Hindered', statuses: ['{status}']}}"
        await run(game, f"await actor.createEmbeddedDocuments('ActiveEffect', [{effect}])", game.gm)
        await game.cast()
        await game.cast("Word")
        await run(game, "await actor.effects.getName('Hindered').delete()", game.gm)
        assert len(game.spell_cards()) - before == word_works, status


async def test_abilities_get_a_card_spend_one_use_and_cost_no_mana(empty):
    game = await empty.begin(with_items(pf1.npc(), pf1.feat("Evil Eye", per_day=2), pf1.feat("Rend", "ex")))
    await game.cast("Evil Eye")
    await game.cast("Invisibility")
    await game.cast("Invisibility")
    assert (await game.mana(), await left(game, "Evil Eye"), await left(game, "Invisibility")) == (4, [1], [0])
    assert len(game.spell_cards()) == len(game.cards()) == 2

    await game.toggle("spellbridge-antimagic")
    await game.cast("Evil Eye")
    await game.cast("Rend")
    assert (len(game.cards("Evil Eye")), len(game.cards("Rend"))) == (1, 1)

    await game.driver.rest(game.alice, game.mira)
    await game.settled()
    assert (await left(game, "Evil Eye"), await left(game, "Invisibility")) == ([2], [1])


async def test_at_will_spells_are_free_and_spell_point_books_are_left_alone(empty):
    points = pf1.book("wizard", "prepared", "int", spellPoints={"useSystem": True, "maxFormula": "9", "value": 9})
    actor = with_items(pf1.wizard(), pf1.spell("Fly", 2, 0, atWill=True), pf1.spell("Jump", 1, book="secondary"))
    actor["system"]["attributes"]["spells"]["spellbooks"]["secondary"] = points | pf1.typed_slots()
    game = await empty.begin(actor)
    await game.cast("Fly")
    await game.cast("Jump")

    assert await game.mana() == 7
    assert (len(game.cards()), len(game.spell_cards())) == (1, 2)


async def test_an_at_will_cantrip_needs_no_preparing_but_forces_the_save_in_a_deficit(empty):
    game = await empty.begin(with_items(pf1.wizard(), pf1.spell("Spark", 0, 0, atWill=True)))
    await game.cast("Spark")
    await game.set_mana(-1)
    await game.cast("Spark", press="overdraw", dice=[20])

    results = [entry["result"] for entry in await game.entries("cast")]
    assert [(result["cost"], bool(result["save"])) for result in results] == [(0, False), (0, True)]


async def test_a_cast_that_another_module_takes_round_our_step_is_still_booked(game):
    await game.alice.eval("() => { pf1.actionUse.ActionUse.prototype.generateChatAttacks = async () => {} }")
    await game.driver.cast(game.alice, game.mira)
    await game.world.until(game.cards)
    await game.settled()

    assert await game.mana() == 6


async def test_an_unknown_version_of_pf1_is_named_and_spends_its_own_slots(game):
    for tab in (game.gm, game.alice):
        await tab.reload_with("**/systems/pf1/system.mjs", lambda source: source.replace('"11.11"', '"12.0"'))
    await told(game.gm, "works with pf1 11.x, but this is 12.0")
    await game.cast()

    assert await game.sheet() == game.looks(spent=1)
    assert await game.mana() == 7
