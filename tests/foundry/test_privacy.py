"""Private stays private: hidden tokens, and what other players see after a whispered cast."""

import pytest

from tests.foundry.game import STRAINED, one_system
from tests.foundry.generic_driver import Generic, icons

VIEW_ANOTHER_SCENE = "async () => { canvas.scene = await Scene.create({name: 'Preparation'}) }"


async def hide_token(game):
    await game.world.add_token(game.mira)
    script = "async uuid => { await fromUuidSync(uuid).getDependentTokens()[0].update({hidden: true}) }"
    await game.gm.until("uuid => fromUuidSync(uuid).getDependentTokens().length", game.mira)
    await game.gm.eval(script, game.mira)
    await game.alice.until("uuid => fromUuidSync(uuid).getDependentTokens()[0]?.hidden", game.mira)


@one_system
async def test_a_hidden_tokens_cast_and_rest_are_private_whatever_scene_is_viewed(game):
    await hide_token(game)
    await game.gm.eval(VIEW_ANOTHER_SCENE)
    leftover = "async id => { await canvas.scene.createEmbeddedDocuments('Token', [{actorId: id, actorLink: true}]) }"
    await game.gm.eval(leftover, game.mira.partition(".")[2])
    await game.cast(tab=game.gm)
    await game.cast()
    await game.api(game.alice, "rest(actor)")
    await game.settled()

    assert len(game.cards()) == 3
    assert all(message["whisper"] for message in game.world.messages)
    assert (await game.entries("rest"))[0]["secret"] is True


@one_system
async def test_after_a_whispered_cast_others_see_the_viewers_figures_and_she_sees_the_truth(game):
    bob = await game.join("bob")
    await game.alice.roll_mode("gmroll")
    await game.cast("Scorching Ray")
    await game.alice.roll_mode("publicroll")
    await game.cast()

    public, true = game.cards("Magic Missile")
    assert (public["whisper"], "6 / 7" in public["content"], "4 / 7" in public["content"]) == ([], True, False)
    assert set(true["whisper"]) == {game.world.user_ids[user] for user in ("gm", "assistant", "alice")}
    assert "4 / 7" in true["content"]
    bar = "uuid => fromUuidSync(uuid).system.resources.mana?.value"
    await bob.until(f"uuid => ({bar})(uuid) === 6", game.mira)
    assert await game.alice.eval(bar, game.mira) == 4
    assert (await game.api(bob, "standing(actor)"))["pools"][0]["value"] == 6


@pytest.mark.parametrize("driver", [Generic(13), Generic(14)], ids=["13", "14"])
async def test_a_whispered_overdraw_has_its_penalty_but_no_icon(game):
    await game.world.add_token(game.mira)
    await game.alice.roll_mode("gmroll")
    await game.overdraw(STRAINED, mana=0)
    assert ((await game.sheet())["penalties"], await icons(game.alice)) == ([-1], [])

    await game.ask("adjust", caster=(await game.standing())["id"], grant=-3, reason="Drained")
    await game.settled()
    assert await icons(game.alice) == ["Mana deficit −2"]
