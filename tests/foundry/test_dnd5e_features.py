"""D&D 5e: features and items that spend or restore spell slots."""

import pytest

from tests.foundry.dnd5e_driver import FULL, cast, press_on_card, slots_left, use, uses_spent
from tests.foundry.game import told
from tests.foundry.page import with_items
from tests.standins import dnd5e
from tests.standins.dnd5e import consuming, slots, uses

pytestmark = pytest.mark.parametrize("driver", ["dnd5e-14"], indirect=True)


def once_a_day(name):
    return dnd5e.item("feat", name, consuming(uses()), uses={"spent": 0, "max": 1})


def font_of_magic():
    to_points, to_slot = consuming(slots(1, "1"), uses("0 - @scaling")), consuming(uses("1 + @scaling"), slots(1, "-1"))
    return dnd5e.item("feat", "Font of Magic", to_points, to_slot, uses={"spent": 3, "max": 5})


async def choose(game, name, slot):
    await game.driver.cast(game.alice, game.mira, name)
    await game.alice.page.locator(".spellbridge-dialog").get_by_label(slot, exact=True).check()
    await game.alice.press("use")
    await game.finish()
    await game.settled()


async def test_font_of_magic_trades_mana_and_sorcery_points_both_ways(empty):
    game = await empty.begin(with_items(dnd5e.wizard(), font_of_magic()))
    await use(game, "Font of Magic", 0, scaling=1)
    assert (await game.mana(), uses_spent(game, "Font of Magic")) == (6, 1)

    await use(game, "Font of Magic", 1)
    assert (await game.mana(), uses_spent(game, "Font of Magic")) == (7, 3)

    await use(game, "Font of Magic", 1, scaling=1)
    await told(game.alice, "No uses are left")
    await press_on_card(game, game.spell_cards()[1], "refundResource")
    assert (await game.mana(), uses_spent(game, "Font of Magic"), slots_left(game)) == (6, 1, FULL)


async def test_a_player_cannot_untick_either_side_of_a_trade(empty):
    game = await empty.begin(with_items(dnd5e.wizard(), font_of_magic()))
    await game.set_mana(4)
    for activity in (0, 1):
        await use(game, "Font of Magic", activity, consume={"resources": [1]})

    await told(game.alice, "Font of Magic was not used. Leave all of its costs ticked")
    assert (await game.mana(), uses_spent(game, "Font of Magic"), game.spell_cards()) == (4, 3, [])


async def test_the_2014_divine_smite_asks_for_its_slot_and_its_extra_dice_are_free(empty):
    smite = dnd5e.item("feat", "Holy Strike", consuming(), consuming(), identifier="divine-smite")
    game = await empty.begin(with_items(dnd5e.multiclass(), smite))
    await choose(game, "Holy Strike", "Level 2")
    await use(game, "Holy Strike", 1)
    await choose(game, "Holy Strike", "A pact slot")
    await cast(game, "Holy Strike", "cancel")

    assert (await game.mana(), slots_left(game), len(game.spell_cards())) == (6, FULL | {"pact": 1}, 3)


async def test_arcane_recovery_and_a_pearl_give_mana_back_once_each(empty):
    recovery = once_a_day("Arcane Recovery")
    pearl = once_a_day("Pearl of Power")
    game = await empty.begin(with_items(dnd5e.wizard(), recovery, pearl))
    await game.set_mana(-1)
    await choose(game, "Arcane Recovery", "1 + 1")
    assert (await game.mana(), (await game.sheet())["penalties"]) == (1, [])

    for name in ("Pearl of Power", "Pearl of Power", "Arcane Recovery"):
        await cast(game, name)
    assert (await game.mana(), uses_spent(game, "Pearl of Power"), len(game.spell_cards())) == (3, 1, 2)


async def test_a_feature_that_casts_a_spell_for_a_slot_pays_in_mana(empty):
    gift = dnd5e.item("feat", "Gift", consuming(slots(2, "1")))
    [activity] = gift["system"]["activities"]
    cached = dnd5e.spell("Web", 2) | {"flags": {"dnd5e": {"cachedFor": f".Item.{gift['_id']}.Activity.{activity}"}}}
    game = await empty.begin(with_items(dnd5e.wizard(), gift, cached))
    await cast(game, "Web")

    assert (await game.mana(), slots_left(game)) == (6, FULL)


async def test_a_feature_that_is_not_understood_is_named_and_not_used(empty):
    features = {
        "more than one spell slot": dnd5e.item("feat", "Surge", consuming(slots(1, "2"))),
        "nothing counts its uses": dnd5e.item("feat", "Arcane Recovery", consuming()),
        "the identifier druid": once_a_day("Natural Recovery"),
    }
    game = await empty.begin(with_items(dnd5e.wizard(), *features.values()))
    for reason, feature in features.items():
        await cast(game, feature["name"])
        await told(game.alice, reason)
        await told(game.alice, f"{feature['name']} was not used")

    assert (game.world.messages, slots_left(game)) == ([], FULL)
