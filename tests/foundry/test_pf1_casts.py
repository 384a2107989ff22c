"""In pf1, one cast is paid for once, and a cast that does not happen is not paid for."""

import pytest

from tests.foundry.game import STRAINED
from tests.foundry.page import bonus, left, run, with_items
from tests.foundry.pf1_driver import Pf1
from tests.standins import pf1

REJECT = [{"category": "use", "type": "script", "value": "shared.reject = true"}]


@pytest.fixture
def driver():
    return Pf1()


async def use_action(game, spell, index):
    options = f"{{skipDialog: true, actionId: '{spell['system']['actions'][index]['_id']}'}}"
    await run(game, f"await actor.items.get('{spell['_id']}').use({options})")
    await game.settled()


async def test_call_lightning_and_its_bolts_cost_one_cast_and_stay_as_private_as_it(empty):
    lightning = pf1.spell("Call Lightning", 2, 2)
    game = await empty.begin(with_items(pf1.wizard(), lightning))
    await game.alice.roll_mode("gmroll")
    await use_action(game, lightning, 0)
    await game.alice.roll_mode("publicroll")
    await use_action(game, lightning, 1)
    await use_action(game, lightning, 1)
    assert (await game.mana(), await left(game, "Call Lightning")) == (5, [1])
    assert [bool(card["whisper"]) for card in game.spell_cards()] == [True] * 3

    await game.driver.rest(game.alice, game.mira)
    await game.settled()
    await use_action(game, lightning, 1)
    assert await game.mana() == 5


async def test_the_bolts_of_a_spell_like_ability_spend_no_further_use(empty):
    lightning = pf1.spell("Call Lightning", 3, 2, book="spelllike")
    game = await empty.begin(with_items(pf1.npc(), lightning))
    for index in (1, 1, 1):
        await use_action(game, lightning, index)

    assert (await left(game, "Call Lightning"), len(game.spell_cards()), len(game.cards())) == ([1], 3, 1)


async def test_a_cast_that_a_module_rejects_is_taken_back_with_its_backlash(game):
    await game.alice.eval("() => { Hooks.on('pf1PreActionUse', () => false) }")
    await game.overdraw(STRAINED)

    assert (await game.mana(), await game.sheet(), game.spell_cards()) == (-2, game.looks(penalties=[-1]), [])


async def test_a_cast_that_a_script_call_rejects_is_taken_back_with_an_action_or_without(empty):
    spells = [pf1.spell("Jump", 1, scriptCalls=REJECT), pf1.spell("Erase", 1, actions=[], scriptCalls=REJECT)]
    game = await empty.begin(with_items(pf1.wizard(), *spells))
    for name in ("Jump", "Erase"):
        await game.cast(name)
        assert (await game.mana(), await left(game, name), game.spell_cards()) == (7, [1], [])


async def test_a_cast_whose_card_a_module_hides_stays_paid(game):
    await game.alice.eval("() => { Hooks.on('pf1PreDisplayActionUse', () => false) }")
    await game.cast()

    assert await game.mana() == 6


async def test_a_rejected_bolt_does_not_take_back_its_cast(empty):
    lightning = pf1.spell("Call Lightning", 2)
    game = await empty.begin(with_items(pf1.wizard(), lightning))
    await use_action(game, lightning, 0)
    await game.alice.eval("() => { Hooks.once('pf1PreActionUse', () => false) }")
    await use_action(game, lightning, 1)
    await use_action(game, lightning, 1)

    assert (await game.mana(), len(game.spell_cards())) == (5, 2)


async def test_a_typed_book_counts_the_domain_slots_that_pf1_leaves_out_of_it(empty):
    def typed(kind, *spells, **more):
        book = pf1.book("", "prepared", "wis", kind, **pf1.typed_slots(4, 3, 2, 1), **more)
        return pf1.actor("Ione", {}, {"primary": book}, [pf1.cleric_class(), *spells])

    books = [
        typed("divine", domainSlotValue=0),
        typed("arcane"),
        typed("arcane", pf1.spell("Shield", 1, domain=True)),
    ]
    others = [await empty.world.add_actor(data) for data in books]
    game = await empty.begin(typed("divine"))

    assert [(await game.standing(uuid))["max_mana"] for uuid in (game.mira, *others)] == [16, 10, 10, 16]


async def test_a_rest_passes_on_its_hours_where_the_rule_counts_them(game):
    async def mana_after(options):
        await game.set_mana(0)
        await run(game, f"await actor.performRest({options})")
        await game.settled()
        return await game.mana()

    assert await mana_after("{hours: 2}") == 7
    await game.set_rules(recovery={"hour": "1"})
    assert await mana_after("{hours: 2}") == 2
    assert await mana_after("{hours: 3, restoreDailyUses: false}") == 3
    assert await mana_after("{}") == 7
    await game.set_rules(preset="linear-points")
    assert await mana_after("{hours: 1, restoreDailyUses: false}") == 3


async def test_a_caster_who_is_immune_to_a_condition_does_not_get_it_even_in_private(empty):
    actor = pf1.wizard()
    actor["system"]["traits"] = {"ci": ["fatigued"]}
    game = await empty.begin(actor)
    await game.set_rules(threshold=[{"at_most": "6", "condition": "fatigued"}])
    await game.alice.roll_mode("gmroll")
    await game.cast(press="cast")
    assert await bonus(game, game.driver.reflex_save) == 3

    await game.set_mana(2)
    assert await bonus(game, game.driver.reflex_save) == 3
