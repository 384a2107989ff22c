"""What is particular to D&D 3.5. These run on Foundry 13, and the shared suites on 14."""

import pytest

from tests.foundry.d35e_driver import D35e
from tests.foundry.game import FIZZLED, SAVED, STRAINED, dialog_text, told
from tests.foundry.page import bonus, bonus_after, last_bonus, left, run, with_items
from tests.standins import d35e

CHECKS = [
    "rollSavingThrow('will')",
    "rollSkill('coc')",
    "rollAbilityTest('str')",
    "rollInitiative()",
    "rollGrapple()",
    "rollBAB()",
    "rollTurnUndead()",
    "items.getName('Dagger').use({skipDialog: true}).then(use => use.roll)",
]


@pytest.fixture
def driver(request):
    return D35e(generation=getattr(request, "param", 13))


def books(actor):
    return actor["system"]["attributes"]["spells"]["spellbooks"]


async def costs(game):
    return [entry["result"]["cost"] for entry in await game.entries("cast")]


async def test_a_pool_counts_special_slots_every_book_and_a_monsters_prepared_spells(empty):
    theurge = with_items(d35e.wizard(), d35e.spell("Bless", 1, book="secondary"))
    books(theurge)["secondary"] = books(d35e.cleric())["primary"]
    monster = d35e.actor("Naga", {}, [d35e.spell("Web", 2, 2), d35e.spell("Alarm", 1)])
    others = [await empty.world.add_actor(data) for data in (d35e.cleric(), d35e.sorcerer(), theurge, monster)]
    game = await empty.begin()

    assert [(await game.standing(uuid))["max_mana"] for uuid in (game.mira, *others)] == [7, 3, 6, 10, 5]
    [tabletop] = (await game.ask("presence"))["tabletops"]
    assert [problem.partition(",")[0] for problem in tabletop["report"]["problems"]] == [
        "Naga: primary has no spell slots"
    ]


async def test_a_cast_from_the_sheet_shows_on_the_sheet_and_as_a_token_bar(game):
    await game.alice.open_sheet(game.mira)
    await game.alice.click_item("Scorching Ray")
    await game.alice.press("close")
    await game.alice.click_item("Scorching Ray")
    await game.alice.press("normal")

    await game.alice.page.locator(".spellbridge-panel", has_text="5 / 7").wait_for()
    assert await costs(game) == [2]
    await run(game, "await actor.update({'system.resources.mana.value': 7})")
    assert await run(game, "return actor.system.resources.mana") == {"value": 5, "max": 7, "label": "Mana"}
    await run(game, "await actor.modifyTokenAttribute('resources.mana', -2, true, true)", game.gm)
    assert await game.mana() == 3


async def test_a_penalty_that_the_gms_tab_sets_reaches_each_of_a_players_d20_rolls_once(empty):
    game = await empty.begin(with_items(d35e.wizard(), d35e.weapon("Dagger")))
    await game.world.add_token(game.mira)
    await game.alice.open_sheet(game.mira)

    async def bonuses():
        on_sheet = [f".spellcasting-{check}" for check in ("concentration", "cl")]
        clicked = [await bonus_after(game, game.alice.page.click(button)) for button in on_sheet]
        return clicked + [await bonus(game, check) for check in CHECKS]

    before = await bonuses()
    for mana, penalty in [(-3, -2), (-5, -3), (0, 0)]:
        await game.set_mana(mana)
        assert await bonuses() == [total + penalty for total in before]
        assert await run(game, "return actor.effects.map(effect => effect.name)") == ["Mana deficit"][:-penalty]


async def test_totals_whose_write_is_refused_are_worked_out_again(game):
    game.world.fault(1, "refuse", when=lambda write: write.type == "Actor")
    await game.set_mana(-3)

    assert await game.sheet() == game.looks(penalties=[-2])
    assert {put["caster"]["saves"]["will"] for put in game.wire.requests("put_caster")} == {3}


async def test_a_buff_that_is_switched_off_is_switched_on_again(game):
    await game.set_mana(-1)
    await run(game, "await actor.items.get('spellbridgeDebt0').update({'system.active': false})")

    await told(game.gm, "still in deficit")
    assert await game.sheet() == game.looks(penalties=[-1])


async def test_an_overdrawn_spells_own_rolls_take_its_whole_penalty(empty):
    game = await empty.begin(with_items(d35e.wizard(), d35e.weapon("Dagger")))
    await game.set_mana(-2)
    await game.alice.dice(10)
    await game.cast("Shocking Grasp", press="overdraw", dice=SAVED)
    [message] = game.spell_cards()
    card = game.alice.page.locator(f'#chat [data-message-id="{message["_id"]}"]')

    async def attack(label):
        await card.get_by_text(label).click()
        await game.alice.press("normal")

    assert await last_bonus(game) == 1 - 5
    assert await bonus_after(game, card.get_by_text("Resistance").click()) == 3 - 5
    assert await bonus_after(game, card.get_by_text("Concentrate on this spell").click()) == 6 - 5
    assert await bonus_after(game, attack("Deliver held charge")) == 1 - 5
    assert await bonus_after(game, attack("Spellstrike")) == 1 - 5
    assert await bonus(game, CHECKS[-1]) == 1 - 2
    assert await costs(game) == [1]


async def test_a_fizzle_stops_a_spell_with_an_action_or_without(game):
    for spell in ("Shocking Grasp", "Invisibility"):
        await game.set_mana(-2)
        await game.cast(spell, press="overdraw", dice=FIZZLED)
        assert await left(game, spell) == [0]

    assert await game.alice.eval("() => standin.rolls") == game.spell_cards() == []


async def test_an_unprepared_spell_with_no_action_discards_and_still_risks_spell_failure(game):
    await run(game, "await actor.update({'system.attributes.arcaneSpellFailure': 10})")
    await game.driver.cast(game.alice, game.mira, "Web")
    await game.alice.page.get_by_label("Invisibility").check()
    await game.alice.press("cast")
    await game.finish()
    await game.settled()

    assert (await game.mana(), await left(game, "Invisibility"), await left(game, "Scorching Ray")) == (4, [0], [1])
    assert len(game.spell_cards()) == sum("spell-failure" in sent["content"] for sent in game.world.messages) == 1


async def test_converting_a_spell_gives_up_that_spell_and_asks_no_other(empty):
    game = await empty.begin(d35e.cleric())
    await game.alice.open_sheet(game.mira)
    await game.alice.click_item("Convert Command")
    await game.alice.press("normal")
    assert "Discards\nCommand" in await dialog_text(game.alice)
    await game.alice.press("cast")
    [card] = await game.world.until(game.spell_cards)
    await game.settled()

    assert "Cure Light Wounds" in card["content"]
    assert (await costs(game), await left(game, "Command"), await left(game, "Bless")) == ([2], [0], [1, 1])


async def test_the_copy_in_the_special_slot_is_spent_like_any_other(empty):
    game = await empty.begin(d35e.cleric())
    await game.cast("Bless")
    await game.cast("Bless")

    assert (await costs(game), await left(game, "Bless")) == ([1, 1], [0, 0])


async def test_a_prepared_cantrip_keeps_its_slot_and_an_unprepared_one_costs(empty):
    game = await empty.begin(with_items(d35e.wizard(), d35e.spell("Daze", 0, 0)))
    await game.cast("Light")
    assert await left(game, "Light") == [1]
    await game.cast("Daze", press="cast")

    assert (await costs(game), await left(game, "Light")) == ([0, 1], [0])


async def test_a_sorcerer_casts_with_no_slots_left_and_spends_none(empty):
    sorcerer = d35e.sorcerer()
    books(sorcerer)["primary"]["spells"]["spell1"]["value"] = 0
    game = await empty.begin(sorcerer)
    await game.cast("Light")
    await game.cast()

    assert (await costs(game), await left(game, "Light"), len(game.spell_cards())) == ([0, 1], [6], 2)


async def test_temporary_hit_points_go_first(game):
    await run(game, "await actor.update({'system.attributes.hp.temp': 2})")
    await game.overdraw(STRAINED)

    assert await run(game, "return actor.system.attributes.hp", game.gm) == {"value": 19, "max": 20, "temp": 0}


async def test_only_a_rest_that_restores_daily_uses_refills_and_it_can_be_undone(game):
    await game.overdraw(STRAINED)
    await run(game, "await actor.rest(false, false, false)")
    await game.settled()
    assert await game.mana() == -3

    await run(game, "await actor.rest(true, true, false)")
    await game.settled()
    assert await game.sheet() == game.looks()
    await game.ask("undo", entry=(await game.entries("rest"))[0]["seq"])
    await game.settled()
    assert await game.sheet() == game.looks(spent=1, penalties=[-2])


async def test_a_rest_brings_in_the_spells_chosen_for_the_new_day(game):
    for spell, count in [("Invisibility", 0), ("Web", 1)]:
        await run(game, f"await actor.items.getName('{spell}').update({{'system.preparation.maxAmount': {count}}})")
    await game.driver.rest(game.alice, game.mira)
    await game.settled()

    assert (await left(game, "Invisibility"), await left(game, "Web")) == ([0], [1])


async def test_conditions_stop_somatic_components_with_no_token(empty):
    game = await empty.begin(with_items(d35e.wizard(), d35e.spell("Word", 1, 2, components={"verbal": True})))
    for pinned in (True, False):
        conditions = {"system.attributes.conditions": {"pinned": pinned, "paralyzed": not pinned}}
        await game.gm.eval("async ([uuid, data]) => { await fromUuidSync(uuid).update(data) }", [game.mira, conditions])
        await game.cast()
        await game.cast("Word")

    assert ["Word" in card["content"] for card in game.spell_cards()] == [True, True]


async def test_abilities_get_a_card_spend_their_uses_once_and_cost_no_mana(empty):
    abilities = [d35e.spell("Fly", 3, book="spelllike"), d35e.feat("Gaze", "su", 2), d35e.feat("Roar", "su", 3, cost=2)]
    game = await empty.begin(with_items(d35e.wizard(), *abilities))
    for name in ("Fly", "Fly", "Gaze", "Roar", "Roar"):
        await run(game, f"await (await actor.items.getName('{name}').use({{skipDialog: true}}))?.roll")
        await game.settled()

    assert [await left(game, name) for name in ("Fly", "Gaze", "Roar")] == [[0], [1], [1]]
    assert (await game.mana(), len(game.cards()), len(game.spell_cards())) == (7, 3, 3)


async def test_a_refused_ability_keeps_the_use_that_d35e_counts(empty):
    actor = with_items(d35e.wizard(), d35e.spell("Shocking Grasp", 1, book="spelllike") | {"name": "Jolt"})
    books(actor)["spelllike"] = d35e.book("Spell-likes", [0, 2], spontaneous=True)
    game = await empty.begin(actor)
    seen = []
    for _ in range(2):
        await game.toggle("spellbridge-antimagic")
        await game.cast("Jolt")
        seen.append((await left(game, "Jolt"), len(game.spell_cards())))

    assert seen == [([2], 0), ([1], 1)]


async def test_at_will_spells_are_free_and_powers_and_epic_spells_are_left_alone(empty):
    spells = [d35e.spell("Fly", 2, 0, atWill=True), d35e.spell("Ruin", 10), d35e.spell("Vigor", 1, book="secondary")]
    actor = with_items(d35e.wizard(), *spells)
    books(actor)["secondary"] = d35e.book("Psion", [0, 3], "psionic", usePowerPoints=True, powerPoints=5)
    game = await empty.begin(actor)
    for name in ("Fly", "Ruin", "Vigor"):
        await game.cast(name)

    assert (await game.mana(), await left(game, "Ruin"), await left(game, "Vigor")) == (7, [0], [4])
    assert (len(game.cards()), len(game.spell_cards())) == (1, 3)


@pytest.mark.parametrize("driver", [13, 14], indirect=True)
async def test_the_systems_own_card_is_as_private_as_ours(game):
    await game.alice.roll_mode("blindroll")
    await game.cast()
    await game.cast("Light")
    await game.alice.roll_mode("publicroll")
    await run(game, "await actor.items.getName('Scorching Ray').use({skipDialog: true, rollModeOverride: 'blindroll'})")

    assert [(message["blind"], len(message["whisper"])) for message in game.world.messages] == [(True, 2)] * 6


@pytest.mark.parametrize(
    ("file", "old", "new", "error"),
    [
        ("system", '"3.1.0"', '"2.4.3"', "works with D35E 3.x, but this is 2.4.3"),
        ("use", "rollAttack(", "attack(", "has no ItemUse.rollAttack"),
    ],
)
async def test_a_d35e_that_is_not_understood_is_named_and_spends_its_own_slots(game, file, old, new, error):
    for tab in (game.gm, game.alice):
        await tab.reload_with(f"**/systems/D35E/{file}.mjs", lambda source: source.replace(old, new))
    await told(game.gm, error)
    await game.cast()

    assert (await game.sheet(), await game.mana()) == (game.looks(spent=1), 7)
