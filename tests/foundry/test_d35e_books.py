"""The spellbooks of D35E that need more than their slots: specialists, monsters and psions."""

import pytest

from tests.foundry.d35e_driver import D35e
from tests.foundry.game import dialog_text, told
from tests.foundry.page import left, with_items
from tests.standins import d35e
from tests.standins.pf1 import item

DRUID = "She casts as a 7th-level druid. <i>Typical Druid Spells Prepared</i> (6/5/4/3/1, DC 13): 1st-<i>jump</i> (2)."
SORCERER = "It casts as a 3rd-level sorcerer. <i>Typical Spells Known</i> (6/6; DC 12): 1st-<i>sleep</i>."


@pytest.fixture
def driver():
    return D35e(generation=13)


def psion():
    power = d35e.spell("Mind Thrust", 1, 0, isPower=True, **d35e.action("spellsave", "1d10"))
    book = d35e.book("Psion (Telepath)", [], "psionic", usePowerPoints=True, powerPoints=15, ability="")
    taken = item("class", book["name"], powerPointBonusBaseAbility="int")
    actor = d35e.actor("Ilse", {"primary": book}, [taken, power])
    actor["system"]["classes"][book["class"]]["id"] = taken["_id"]
    return actor


async def test_only_a_specialist_wizard_has_the_special_slot(empty):
    def wizard(*features):
        book = d35e.book("Wizard", [4, 4, 3, 2], hasSpecialSlot=True)
        return d35e.actor("Mira", {"primary": book}, list(features))

    school = item("feat", "Evocation", spellSpecializationName="evo")
    domain = item("feat", "Air", spellSpecializationName="air", spellSpecialization={"isDomain": True})
    others = [await empty.world.add_actor(wizard(feature)) for feature in (school, domain)]
    game = await empty.begin(wizard())

    assert [(await game.standing(uuid))["max_mana"] for uuid in (game.mira, *others)] == [16, 22, 16]


async def test_a_monster_prepares_what_its_description_says(empty):
    game = await empty.begin(d35e.monster("Nymph", DRUID, {"Jump": 1, "Barkskin": 2}, notes=SORCERER))
    assert (await game.standing())["max_mana"] == 26
    for spell in ("Jump", "Jump", "Barkskin"):
        await game.cast(spell)
    assert await game.mana() == 22

    await game.cast("Jump", press="cast")
    assert await game.mana() == 20
    await game.driver.rest(game.alice, game.mira)
    await game.settled()
    await game.cast("Jump")
    assert (await game.mana(), await left(game, "Jump")) == (25, [0])


async def test_a_monster_whose_spells_are_known_casts_them_spontaneously(empty):
    game = await empty.begin(d35e.monster("Aranea", "", {"Sleep": 1}, notes=SORCERER))
    await game.cast("Sleep")
    await game.cast("Sleep")

    standing = await game.standing()
    assert (standing["mana"], standing["max_mana"]) == (4, 6)


async def test_the_gm_is_asked_once_for_slots_that_no_description_gives(game):
    uuid = await game.world.add_actor(d35e.monster("Naga", "It casts spells.", {"Sleep": 1}) | {"type": "npc"})
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", uuid)
    await game.driver.cast(game.gm, uuid, "Sleep")
    assert "spells per day" in await dialog_text(game.gm)
    await game.gm.page.fill(".spellbridge-dialog [name=answer]", "6 / 7 / 5")
    await game.gm.press("save")
    await game.gm.page.get_by_label("Spontaneous").check()
    await game.gm.press("save")
    await game.finish(game.gm)
    await game.cast("Sleep", tab=game.gm, uuid=uuid)

    assert await game.mana(uuid) == 17 - 2


async def test_the_gm_picks_between_two_lines_of_slots(game):
    monster = d35e.monster("Protector", f"{SORCERER} {DRUID}", {"Jump": 1}) | {"type": "npc"}
    uuid = await game.world.add_actor(monster)
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", uuid)
    await game.driver.cast(game.gm, uuid, "Jump")
    await game.gm.page.get_by_label("6/5/4/3/1").check()
    await game.gm.press("save")
    await game.finish(game.gm)

    assert await game.mana(uuid) == 25


async def test_under_power_points_a_psion_pays_for_a_power_and_its_augment_from_the_pool(empty):
    await empty.ask("set_rules", rules={"preset": "power-points"})
    game = await empty.begin(psion())
    await game.alice.open_sheet(game.mira)

    async def manifest(extra):
        await game.alice.click_item("Mind Thrust")
        await game.alice.page.fill("[name=use]", str(extra))
        await game.alice.press("normal")

    await manifest(2)
    await game.world.until(game.spell_cards)
    await game.settled()
    # A psion 3 has 11 points, and 4 more for Intelligence 16.
    assert (await game.mana(), await left(game, "Mind Thrust")) == (15 - 3, [15])

    await manifest(3)
    await told(game.alice, "at most")
    assert (await game.mana(), len(game.spell_cards())) == (12, 1)


async def test_a_spell_that_takes_its_duration_from_another_can_be_continued(empty):
    like = {"value": "<p>This spell functions like <i>call lightning</i>.</p>"}
    storm = d35e.spell("Storm", 2, spellDuration="instantaneous", description=like)
    game = await empty.begin(with_items(d35e.wizard(), storm))
    await game.cast("Storm")
    await game.cast("Storm", press="continue")

    assert (await game.mana(), len(game.spell_cards())) == (5, 2)


async def test_a_cast_whose_template_is_cancelled_is_taken_back(empty):
    area = {"measureTemplate": {"type": "circle"}}
    spells = [d35e.spell("Shatter", 2, **area, **d35e.action("spellsave", "1d6")), d35e.spell("Fog", 1, **area)]
    game = await empty.begin(with_items(d35e.wizard(), *spells))
    seen = []
    for spell in ("Shatter", "Fog"):
        for button in ("close", "place"):
            use = "([uuid, name]) => { window.casting = fromUuidSync(uuid).items.getName(name).use({}) }"
            await game.alice.eval(use, [game.mira, spell])
            await game.alice.press("normal")
            await (
                game.alice.page.locator("dialog", has_text="Place the template")
                .locator(f"[data-action={button}]")
                .click()
            )
            await game.finish()
            await game.settled()
            seen.append((await game.mana(), *await left(game, spell)))

    assert seen == [(7, 1), (5, 0), (5, 1), (4, 0)]


async def test_a_cast_that_a_module_takes_over_without_a_card_is_taken_back(game):
    await game.alice.eval(
        "() => { Hooks.on('D35E.ItemUse.preUseItem', (_i, _a, values) => { values.customUse = true }) }"
    )
    await game.cast("Invisibility")

    assert (await game.mana(), await left(game, "Invisibility")) == (7, [1])


async def test_a_spiritual_weapon_is_paid_once_whether_or_not_d35e_conjures_it(empty):
    game = await empty.begin(with_items(d35e.wizard(), d35e.spell("Weapon", 2, 2, actionType="summonWeapon")))
    seen = []
    for tab in (game.gm, game.alice):
        await game.cast("Weapon", tab=tab)
        seen.append((await game.mana(), *await left(game, "Weapon")))

    assert seen == [(5, 1), (3, 0)]


async def test_a_cast_that_a_module_puts_off_is_paid_when_it_happens(game):
    put_off = "(item, _actor, values) => { values.customUse = true; window.later = item }"
    await game.alice.eval(f"() => {{ Hooks.once('D35E.ItemUse.preUseItem', {put_off}) }}")
    await game.cast()
    assert await game.mana() == 7

    await game.alice.eval("async () => { await later.use({skipDialog: true}) }")
    await game.settled()
    assert (await game.mana(), await left(game, "Magic Missile")) == (6, [1])
