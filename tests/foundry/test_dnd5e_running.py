"""D&D 5e: using a spell again that is already paid for."""

import pytest

from tests.foundry.dnd5e_driver import FULL, UNTICKED, cast, latest_bonus, slots_left, use, uses_spent
from tests.foundry.game import FIZZLED, SAVED, told
from tests.foundry.page import run, with_items
from tests.standins import dnd5e

pytestmark = pytest.mark.parametrize("driver", ["dnd5e-14"], indirect=True)

SAVE = {"type": "save"}


def concentration(game):
    return [each["_id"] for each in game.world.source(game.mira)["effects"] if "concentrating" in each["statuses"]]


async def costs(game):
    return [entry["result"]["cost"] for entry in await game.entries("cast")]


async def test_the_dialog_offers_to_continue_at_the_casts_level_with_its_concentration(game):
    await cast(game, "Witch Bolt", spell={"slot": "spell2"})
    held = concentration(game)
    await game.alice.open_sheet(game.mira)
    await game.alice.click_item("Witch Bolt")
    assert "Witch Bolt is still running" in await game.alice.page.inner_text(".activity-usage")
    await game.alice.page.get_by_label("Continue it at level 2, at no cost").click()
    await game.alice.until("() => !document.querySelector('[name=\"consume.spellSlot\"]').checked")
    await game.alice.press("use")
    await game.world.until(lambda: len(game.spell_cards()) == 2)
    await game.settled()

    assert (await game.mana(), concentration(game), slots_left(game)) == (6, held, FULL)
    assert game.spell_cards()[1]["system"]["scaling"] == 1
    assert len(await game.entries("continue_spell")) == 1

    await game.alice.click_item("Witch Bolt")
    await game.alice.press("use")
    await game.world.until(lambda: len(game.spell_cards()) == 3)
    assert await costs(game) == [2, 1]


async def test_without_the_dialog_she_is_asked_and_unticking_needs_no_question(game):
    await cast(game, "Witch Bolt")
    await cast(game, "Witch Bolt", "continue")
    await cast(game, "Witch Bolt", "cancel")
    await cast(game, "Witch Bolt", spell={"slot": "spell2"}, **UNTICKED)
    await cast(game, "Witch Bolt", "recast")

    assert (await costs(game), len(await game.entries("continue_spell"))) == ([1, 1], 2)
    assert [card["system"].get("scaling", 0) for card in game.spell_cards()] == [0] * 4


async def test_a_continuation_keeps_its_penalty_and_privacy_after_a_rename_and_with_chat_cleared(game):
    await game.alice.roll_mode("gmroll")
    await game.overdraw(SAVED, spell="Witch Bolt")
    await game.alice.roll_mode("publicroll")
    await run(game, "await ChatMessage.deleteDocuments(game.messages.map(({id}) => id))", game.gm)
    await run(game, "await actor.items.getName('Witch Bolt').update({name: 'Arc'})")
    await game.settled()
    await cast(game, "Arc", **UNTICKED)

    assert (await game.mana(), await latest_bonus(game)) == (-3, 2 - 5)
    assert [bool(message["whisper"]) for message in game.world.messages] == [True] * 3


@pytest.mark.parametrize(
    "ending", ["await [...actor.concentration.effects][0].delete()", "await actor.longRest()"], ids=["lost", "rested"]
)
async def test_a_spell_that_has_ended_cannot_be_continued(game, ending):
    await cast(game, "Witch Bolt")
    await run(game, ending)
    await game.settled()
    await cast(game, "Witch Bolt", **UNTICKED)

    await told(game.alice, "Witch Bolt was not cast")
    assert len(game.spell_cards()) == 1


async def test_a_spell_without_concentration_runs_for_its_duration(empty):
    game = await empty.begin(with_items(dnd5e.wizard(), dnd5e.lasting("Spiritual Weapon", 2, dnd5e.attack())))
    await cast(game, "Spiritual Weapon")
    for seconds in (54, 6):
        await game.gm.eval("async seconds => { await game.time.advance(seconds) }", seconds)
        await game.settled()
        await cast(game, "Spiritual Weapon", **UNTICKED)

    await told(game.alice, "Spiritual Weapon was not cast")
    assert (await costs(game), len(game.spell_cards())) == ([2], 2)


async def test_a_spell_cast_by_an_activity_that_begins_no_concentration_can_be_continued(empty):
    teleport = dnd5e.attack() | {"duration": {"concentration": False}}
    game = await empty.begin(
        with_items(dnd5e.wizard(), dnd5e.lasting("Conjure Fey", 2, SAVE, teleport, concentration=True))
    )
    await use(game, "Conjure Fey", 1)
    await use(game, "Conjure Fey", 1, **UNTICKED)

    assert (await costs(game), len(game.spell_cards())) == ([2], 2)


async def test_an_instant_spell_is_continued_only_by_another_activity(empty):
    game = await empty.begin(with_items(dnd5e.wizard(), dnd5e.spell("Acid Arrow", 2, dnd5e.attack(), SAVE)))
    await use(game, "Acid Arrow", 1, **UNTICKED)
    await use(game, "Acid Arrow", 0)
    await use(game, "Acid Arrow", 0, **UNTICKED)
    await use(game, "Acid Arrow", 1, **UNTICKED)

    assert (await costs(game), len(game.spell_cards())) == ([2], 2)


@pytest.mark.parametrize("count", ["-1", "@item.uses.spent"])
async def test_a_counter_is_no_limited_use(empty, count):
    hold, throw = dnd5e.consuming(dnd5e.uses(count)), dnd5e.consuming(dnd5e.uses(), spellSlot=False)
    sphere = dnd5e.spell("Freezing Sphere", 2, SAVE, hold, throw, uses={"spent": 1, "max": 2})
    game = await empty.begin(with_items(dnd5e.wizard(), sphere))
    await use(game, "Freezing Sphere", 1, **UNTICKED)
    await use(game, "Freezing Sphere", 0)
    await use(game, "Freezing Sphere", 1, **UNTICKED)

    assert (await costs(game), len(game.spell_cards()), uses_spent(game, "Freezing Sphere")) == ([2], 1, 1)


async def test_a_spell_that_a_pact_slot_paid_for_can_be_continued_until_a_long_rest(empty):
    weapon = dnd5e.lasting("Spiritual Weapon", 1, dnd5e.attack(), of="cleric")
    game = await empty.begin(with_items(dnd5e.multiclass(), weapon))
    await cast(game, "Spiritual Weapon", spell={"slot": "pact"})
    await cast(game, "Spiritual Weapon", **UNTICKED)
    assert (await game.mana(), slots_left(game)["pact"], len(game.spell_cards())) == (8, 1, 2)

    await run(game, "await actor.longRest()")
    await game.alice.until("uuid => !fromUuidSync(uuid).flags.spellbridge.otherCasts.length", game.mira)
    await cast(game, "Spiritual Weapon", **UNTICKED)
    await told(game.alice, "Spiritual Weapon was not cast")


async def test_a_free_casting_takes_its_use_and_can_be_continued(empty):
    free_casting = dnd5e.consuming(dnd5e.uses()) | {"type": "forward"}
    moonbeam = dnd5e.lasting("Moonbeam", 2, SAVE, free_casting, concentration=True, uses={"spent": 0, "max": 1})
    free_casting["activity"] = {"id": next(iter(moonbeam["system"]["activities"]))}
    game = await empty.begin(with_items(dnd5e.wizard(), moonbeam))
    await use(game, "Moonbeam", 1, cause={"resources": []})
    await told(game.alice, "Moonbeam was not cast")
    await use(game, "Moonbeam", 1)
    await use(game, "Moonbeam", 0, **UNTICKED)

    assert (await game.mana(), uses_spent(game, "Moonbeam"), len(game.spell_cards())) == (8, 1, 2)


async def test_a_fizzle_amended_to_a_cast_is_played_once_without_paying_again(game):
    await game.overdraw(FIZZLED, spell="Witch Bolt")
    await game.ask("amend", entry=(await game.entries("cast"))[0]["seq"], outcome="cast")
    await game.settled()
    await cast(game, "Witch Bolt", "continue")

    assert (await game.mana(), len(game.spell_cards()), len(concentration(game))) == (-3, 1, 1)
