"""No spell is silently free: ignored cards, restarts of the sandbox, and casts that are settled late."""

from tests.roll20.game import FIZZLED, POOL, SAVED, both_sheets, looks, until
from tests.roll20.sheets import SPELLS


async def test_an_ignored_odds_card_is_listed_and_comes_up_again_until_it_is_answered(game):
    await game.cast("Sleep")
    listed = await game.say("alice", "!mana")
    assert (listed.to, "Sleep Still not paid for" in listed.text) == ("alice", True)

    await game.roll20.advance(ms=60_000)
    assert [(card.to, card.text) for card in game.cards()[-2:]] == [("alice", listed.text), ("gm", listed.text)]
    assert "Only the GM" in (await game.press(listed, "Charge it")).text
    await game.press(await game.press(listed, "Pay for it"), "Cast")
    assert await game.mana() == POOL - 2
    assert "not paid" not in (await game.say("alice", "!mana")).text


async def test_a_spell_that_is_charged_after_a_rest_from_the_console_takes_nothing_from_the_new_day(game):
    await game.cast("Sleep")
    await game.cast("Shield")
    [reminder] = [card for card in game.cards() if card.to == "gm"]
    await game.console.do(type="rest", caster=f"roll20:{game.mira}")
    await game.press(reminder, "Charge it", "gm")

    assert [entry["result"]["spell"] for entry in await game.entries("cast")] == ["Sleep", "Shield"]
    assert await game.mana() == POOL


async def test_the_gm_charges_an_ignored_spell_and_a_rest_closes_another(game):
    await game.cast("Sleep")
    await game.cast("Sleep")
    await game.cast("Acid Arrow")
    [reminder] = [card for card in game.cards() if card.to == "gm"]
    await game.press(reminder, "Charge it", "gm")
    assert await game.mana() == POOL - 2

    await game.say("alice", "!mana rest")
    assert "Acid Arrow Never paid for" in game.cards("bob")[-2].text
    assert "not paid" not in (await game.say("alice", "!mana")).text
    assert await game.mana() == POOL


@both_sheets
async def test_a_spell_and_an_edit_during_a_restart_are_both_made_good(game):
    await game.cast("Blur")
    await game.roll20.stop()
    await game.cast(wait=False)
    await game.edit({game.sheet.hp: "11"})
    await game.roll20.start(script=game.script)
    await until(lambda: "restarting" in game.cards()[-1].text)
    await until(lambda: game.wire.requests("put_caster")[-1]["caster"]["hp"] == 11)

    assert [card.to for card in game.cards()[1:]] == ["alice", "gm"]
    await game.press(game.cards()[-1], "Pay for it")
    assert await game.looks() == looks(POOL - 3, hp=11)


async def test_a_short_restart_spares_no_fizzle(game):
    await game.set_mana(-2)
    quote = await game.cast()
    game.wire.dice = FIZZLED
    heard = len(game.roll20.chat)
    game.roll20.say(player="alice", text=quote.buttons["Cast"])
    await game.roll20.stop()
    await until(lambda: any(each.content.startswith("!spellbridge") for each in game.roll20.chat[heard:]))
    await game.roll20.start(script=game.script)
    await game.settled()

    assert await game.looks() == looks(-3, hp=17, penalty=-2)
    assert not any("restarting" in card.text for card in game.cards())
    assert "does not answer" not in await game.browser.status()


async def test_trying_a_late_cast_again_makes_it_an_ordinary_one(game):
    await game.set_mana(-2)
    await game.cut()
    await game.edit({game.sheet.will: "lots"})
    await game.cast(wait=False)
    await game.roll20.advance(ms=5000)
    await game.mend()
    await game.edit({game.sheet.will: "2"})
    game.wire.dice = FIZZLED
    await game.press(await game.press(game.cards()[-1], "Try again"), "Cast")

    assert await game.looks() == looks(-3, hp=17, penalty=-2)


@both_sheets
async def test_late_casts_are_priced_from_what_she_had_prepared_then(game):
    await game.set_mana(7)
    await game.cut()
    for spell in ("Shield", "Shield", "Blur", "Web"):
        await game.cast(spell, wait=False)
    tomorrow = {"Sleep": 4, "Acid Arrow": 2}
    field = "spellprepared" if game.sheet.kind == "official" else "used"
    await game.edit({game.sheet.spell_field(at, field): tomorrow.get(name, 0) for at, (name, *_) in enumerate(SPELLS)})
    await game.say("alice", "!mana rest", wait=False)
    await game.roll20.advance(ms=5000)
    await game.mend()

    assert [entry["result"]["cost"] for entry in await game.entries("cast")] == [2, 2, 1, 1]
    assert "Prepared Sleep ×4, Acid Arrow ×2" in (await game.say("alice", "!mana")).text
    assert not any("Waved through" in card.text for card in game.cards())


async def test_she_picks_a_late_discard_herself(game):
    await game.cut()
    await game.cast("Acid Arrow", wait=False)
    await game.cast(wait=False)
    await game.roll20.advance(ms=5000)
    await game.mend()
    assert await game.mana() == POOL - 1

    card = await game.press(game.cards()[-2], "Web")
    assert "Discarded Web" in card.text
    assert await game.mana() == POOL - 4


async def test_a_late_discard_before_a_rest_spares_the_spell_that_she_cast_next(game):
    game.wire.dice = SAVED
    await game.cut()
    await game.cast("Acid Arrow", wait=False)
    await game.cast("Blur", wait=False)
    await game.say("alice", "!mana rest", wait=False)
    await game.roll20.advance(ms=5000)
    await game.mend()

    results = [entry["result"] for entry in await game.entries("cast")]
    assert [(each["cost"], each["discarded"]) for each in results] == [(3, "web"), (2, None)]
    assert await game.mana() == POOL
