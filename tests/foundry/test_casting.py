"""Casting in every game system, beyond what tests/adapters asks of every tabletop."""

from tests.foundry.game import STRAINED, Game, dialog_text, one_system, told


@one_system
async def test_the_caster_chooses_her_save(game):
    await game.set_mana(0)
    await game.driver.cast(game.alice, game.mira)
    await game.alice.page.get_by_label("Will +3").check()
    await game.alice.press("overdraw")
    await game.finish()

    assert game.wire.requests("cast")[-1]["save"] == "will"


async def test_a_player_waits_for_one_step_of_writes(game):
    """Even in the dearest case, her spell goes on while every write but the card and the penalty is held up."""
    await game.set_mana(-2)
    await game.driver.cast(game.alice, game.mira)
    await dialog_text(game.alice)
    await game.settled()

    steps = 2 + getattr(game.driver, "penalty_writes", 1)
    held = game.world.fault(steps, "hold", when=lambda write: write.user == "gm" and "tracker" not in str(write.data))
    game.wire.dice = STRAINED
    await game.alice.press("overdraw")
    await game.finish()
    await held.reached.wait()

    assert len(game.spell_cards()) == 1
    assert (await game.sheet())["penalties"] == [-2]
    held.release()


async def test_only_the_unlinked_token_that_casts_pays(game):
    hag = await game.world.add_actor(game.driver.npc())
    first, second = [await game.world.add_token(hag, linked=False) for _ in range(2)]
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", second)
    await game.cast(tab=game.gm, uuid=first)
    await game.overdraw(STRAINED, tab=game.gm, uuid=first)

    assert await game.sheet(first) == game.looks(hp=17, spent=2, penalties=[-2])
    assert await game.sheet(second) == await game.sheet(hag) == game.looks()
    assert set(await game.casters()) == {game.mira, first}


async def test_unlinked_tokens_do_not_inherit_their_base_actors_penalty(game):
    hag = await game.world.add_actor(game.driver.npc())
    copy = await game.world.add_token(hag, linked=False)
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", copy)
    await game.cast(tab=game.gm, uuid=hag)
    await game.set_mana(-3, hag)

    assert (await game.sheet(hag))["penalties"] == [-2]
    assert (await game.sheet(copy))["penalties"] == []


@one_system
async def test_the_gm_waves_a_players_refusal_through_once(game):
    await game.toggle("spellbridge-antimagic")
    await game.cast()
    await told(game.alice, "The GM can wave it through")
    [notice] = game.notices()
    assert game.world.user_ids["alice"] not in notice["whisper"]

    await game.press_on_card(notice, "button")
    await game.world.until(lambda: game.notices("waves it through"))
    await game.cast()
    await game.cast()
    assert len(game.spell_cards()) == len(await game.entries("cast")) == 1

    await game.cast(tab=game.gm, press="waive")
    assert len(game.spell_cards()) == 2


@one_system
async def test_the_chat_command_and_the_macro_api(game):
    await game.gm.eval("uuid => game.user.update({character: fromUuidSync(uuid).id}).then(() => {})", game.mira)
    await game.gm.chat("/mana -3 a <b>leech</b>")
    await game.world.until(lambda: game.cards("&lt;b&gt;leech"))
    await game.settled()
    await game.gm.chat("/mana")
    await told(game.gm, f"Mana {game.driver.pool - 3} / {game.driver.pool}")
    await game.gm.chat("/mana what")
    await told(game.gm, "/mana set 5")

    await game.api(game.gm, "freeCast(actor)")
    await game.cast()
    assert await game.mana() == game.driver.pool - 3
    await game.cast()
    assert await game.mana() == game.driver.pool - 4

    await game.api(game.gm, "blank()")
    await game.api(game.gm, "alias(actor, 'The Stranger')")
    state = await game.ask("state")
    assert (state["blank"], state["casters"][0]["alias"]) == (True, "The Stranger")
    await game.api(game.gm, "reveal(actor)")
    await game.api(game.gm, "blank(false)")
    state = await game.ask("state")
    assert not state.get("blank") and not state["casters"][0].get("alias")


@one_system
async def test_dice_so_nice_gets_the_daemons_dice(browser, driver, tmp_path):
    async with Game(browser, driver, tmp_path, dice_so_nice=True) as game:
        await game.begin()
        await game.overdraw(STRAINED)
        [card] = game.cards(driver.spell)

        await game.alice.until("id => standin.animated.includes(id)", card["_id"])
        rolls = "id => game.messages.get(id).rolls.map(roll => [roll.formula, roll.total])"
        assert await game.alice.eval(rolls, card["_id"]) == [["1d20", 8], ["1d4", 3]]
