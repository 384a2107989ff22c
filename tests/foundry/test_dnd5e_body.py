"""D&D 5e: the shape that she is in, and her exhaustion."""

import pytest

from tests.foundry.dnd5e_driver import begin_in
from tests.foundry.game import STRAINED
from tests.foundry.page import bonus, run
from tests.standins import dnd5e

pytestmark = pytest.mark.parametrize("driver", ["dnd5e-14"], indirect=True)

EXHAUSTING = {"threshold": [{"at_most": "maximum // 2", "condition": "exhaustion"}]}


async def transform(game, uuid, hp=11):
    shape = await game.gm.eval(
        "async ([uuid, hp]) => (await standin.transform(fromUuidSync(uuid), hp)).uuid", [uuid, hp]
    )
    await game.alice.until("uuid => fromUuidSync(uuid)?.flags.dnd5e?.isPolymorphed", shape)
    await game.settled()
    return shape


async def rest(game, uuid, tab=None):
    before = len(game.wire.requests("rest"))
    await game.driver.rest(tab or game.alice, uuid)
    await game.world.until(lambda: len(game.wire.requests("rest")) > before)
    await game.settled()


async def test_damage_and_the_penalty_are_on_the_shape_that_she_is_in(game):
    await game.world.add_token(game.mira)
    await game.set_mana(-2)
    wolf = await transform(game, game.mira)
    await game.cast("Magic Missile", press="overdraw", dice=STRAINED, uuid=wolf)
    assert await game.sheet(wolf) == game.looks(hp=8, penalties=[-2])
    assert await game.sheet() == game.looks(penalties=[-2])

    await rest(game, wolf)
    assert (await game.mana(), await game.sheet(wolf)) == (8, game.looks(hp=8))
    assert set(await game.casters()) == {game.mira}


async def test_a_copy_that_a_player_leaves_behind_takes_no_damage_and_gets_no_pool(game):
    wolf = await transform(game, game.mira)
    bear = await transform(game, wolf, hp=30)
    await game.overdraw(STRAINED)
    for shape in (bear, wolf):
        await game.alice.eval("uuid => standin.revert(fromUuidSync(uuid))", shape)
    await game.overdraw(STRAINED)

    assert [(await game.sheet(uuid))["hp"] for uuid in (game.mira, wolf, bear)] == [17, 11, 27]
    assert set(await game.casters()) == {game.mira}


async def test_an_unlinked_token_keeps_its_pool_in_a_shape_with_no_classes(game):
    token = await game.world.add_token(await game.world.add_actor(dnd5e.wizard("Sela")), linked=False)
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", token)
    await game.cast(tab=game.gm, uuid=token)
    await game.set_mana(-3, token)
    await transform(game, token)
    assert (await game.mana(token), await game.sheet(token)) == (-3, game.looks(hp=11, penalties=[-2]))

    await rest(game, token, game.gm)
    assert (await game.mana(token), await game.sheet(token)) == (8, game.looks(hp=11))


async def exhaustion_is(game, level):
    await game.settled()
    await game.alice.until(
        "([uuid, level]) => fromUuidSync(uuid).system.attributes.exhaustion === level", [game.mira, level]
    )
    assert game.world.source(game.mira)["system"]["attributes"]["exhaustion"] == level


@pytest.mark.parametrize("version", ["5.3.3", "6.0.5"])
async def test_exhaustion_is_dnd5es_own_and_a_rest_removes_only_one_level(empty, version):
    game = await begin_in(empty, version, dnd5e.wizard())
    await game.ask("set_rules", rules=EXHAUSTING)
    await run(game, "await actor.update({'system.attributes.exhaustion': 2})")
    await exhaustion_is(game, 2)
    await game.set_mana(4)
    await exhaustion_is(game, 3)
    assert await bonus(game, "rollSavingThrow({ability: 'con'})") == 3 - 6
    await game.cast()
    assert game.wire.requests("put_caster")[-1]["caster"]["saves"] == {"fortitude": 3 - 6, "will": 2 - 6}

    for level in (2, 1):
        await rest(game, game.mira)
        await exhaustion_is(game, level)


async def test_exhaustion_from_a_whispered_cast_shows_other_players_no_icon(game):
    await game.ask("set_rules", rules=EXHAUSTING)
    await game.set_mana(5)
    await game.alice.roll_mode("gmroll")
    await game.cast(press="cast")
    await exhaustion_is(game, 1)
    bob = await game.join("bob")
    assert await bob.eval("uuid => fromUuidSync(uuid).effects.map(effect => effect._drawn)", game.mira) == [False]

    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await exhaustion_is(game, 0)
