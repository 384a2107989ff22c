"""Pathfinder's less usual sheets, tokens and ways of casting."""

import pytest

from tests.foundry.drivers import DRIVERS
from tests.foundry.game import STRAINED, told
from tests.foundry.page import left, run, with_items
from tests.standins import pf1
from tests.standins.tab import until


@pytest.fixture
def driver():
    return DRIVERS["pf1"]


async def test_uses_that_pf1_spends_are_not_called_at_will(empty):
    costly = pf1.feat("Ki Step", per_day=5, actions=[pf1.action(uses={"autoDeductChargesCost": "2"})])
    cantrip = pf1.spell("Daze", 0, 0, book="spelllike")
    odd = pf1.feat("Half Measure", uses={"per": "day", "value": 2.5, "maxFormula": "9999"})
    game = await empty.begin(with_items(pf1.npc(), costly, cantrip, odd))
    for name in ("Ki Step", "Ki Step", "Ki Step", "Daze"):
        await game.cast(name)

    first, second = game.cards("Ki Step")
    assert "Counted on the sheet: 5 before use" in first["content"]
    assert "Counted on the sheet: 3 before use" in second["content"]
    assert await left(game, "Ki Step") == [1]
    assert "At will" in game.cards("Daze")[0]["content"]


async def test_an_ability_with_no_action_that_pf1_refuses_gets_no_card(empty):
    costly = pf1.spell("Blink", 1, 1, book="spelllike", actions=[], uses={"autoDeductChargesCost": "2"})
    game = await empty.begin(with_items(pf1.npc(), costly))
    await game.cast("Blink")

    await told(game.alice, "insufficient charges")
    assert game.world.messages == []


async def test_a_further_action_with_no_cast_before_it_is_a_cast(empty):
    again = pf1.action("msak", "1d6", uses=pf1.FREE)
    game = await empty.begin(with_items(pf1.wizard(), pf1.spell("Chill Touch", 1, actions=[pf1.action("msak"), again])))
    await run(game, f"await actor.items.getName('Chill Touch').use({{skipDialog: true, actionId: '{again['_id']}'}})")

    assert await game.mana() == 6


async def test_a_held_charge_can_be_delivered_after_a_reload(game):
    await game.cast("Shocking Grasp")
    await game.alice.reload()
    await game.alice.page.get_by_text("Deliver held charge").click()
    await game.alice.press("attack_full")

    await game.world.until(lambda: len(game.spell_cards()) == 2)
    assert await game.mana() == 6


async def test_an_edit_of_a_token_bar_reaches_the_daemon(game):
    await game.gm.roll_mode("gmroll")
    for edit, mana in [("-3, false", -3), ("1, true", -2)]:
        await run(game, f"await actor.modifyTokenAttribute('resources.mana', {edit})", game.gm)
        await game.settled()
        assert await run(game, "return actor.system.resources.mana.value", game.gm) == await game.mana() == mana
    assert not any(entry.get("secret") for entry in await game.entries("adjust"))

    await run(game, "await actor.modifyTokenAttribute('resources.mana', 7)")
    await told(game.alice, "may not")
    await run(game, "await actor.modifyTokenAttribute('attributes.hp', -4, true)")

    async def is_hurt():
        return (await game.standing())["hp"] == 16

    await until(is_hurt, lambda: "the daemon has the new hit points")
    assert await game.mana() == -2


async def test_an_unlinked_token_with_no_class_pays_and_saves_by_its_own_figures(game):
    hag = await game.world.add_actor(pf1.npc())
    token = await game.world.add_token(hag, linked=False)
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", token)
    blessed = "async ([uuid, buff]) => { await fromUuidSync(uuid).createEmbeddedDocuments('Item', [buff]) }"
    await game.gm.eval(blessed, [token, pf1.buff("Ward", {"allSavingThrows": 5})])
    await game.gm.eval(blessed, [token, pf1.spell("Jump", 1)])
    await game.cast("Jump", tab=game.gm, uuid=token)

    will = await game.gm.eval("uuid => fromUuidSync(uuid).system.attributes.savingThrows.will.total", hag)
    assert game.wire.requests("put_caster")[-1]["caster"]["saves"]["will"] == will + 5
    assert await game.mana(token) == 3


async def test_a_second_owner_online_adds_no_second_penalty(game):
    await run(game, f"await actor.update({{'ownership.{game.world.user_ids['bob']}': 3}})", game.gm)
    await game.join("bob")
    await game.overdraw(STRAINED)

    assert await game.sheet() == game.looks(hp=17, spent=1, penalties=[-2])
    assert [write for write in game.world.writes if write.user == "bob"] == []


async def test_reordering_or_showing_a_spell_casts_nothing(game):
    await run(game, "await actor.items.getName('Magic Missile').update({sort: 7})")
    await run(game, "await actor.items.getName('Magic Missile').displayCard()")
    await game.settled()

    assert await game.entries("cast") == game.cards() == []
