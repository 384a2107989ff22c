"""What every adapter must do, on every tabletop."""

from websockets.asyncio.client import connect

from tests.adapters.faces import EVERYONE
from tests.daemon import Client
from tests.foundry.game import FIZZLED, SAVED, STRAINED
from tests.roll20.game import until


async def test_a_plain_cast_takes_no_extra_click_and_is_charged_once_down_to_the_last_mana(game):
    await game.cast()

    assert game.chat() == game.chat_of_a_cast
    assert [game.readers(card) for card in game.cards()] == [EVERYONE]
    assert await game.mana() == game.pool - 1
    assert await game.sheet() == game.looks(spent=1)

    await game.set_mana(1)
    await game.cast()
    assert await game.mana() == 0
    assert await game.sheet() == game.looks(spent=2)


async def test_an_overdraw_is_quoted_first_and_may_be_called_off(game):
    await game.set_mana(-2)
    quote = await game.quote()
    await game.call_off()

    assert all(text in quote.lower() for text in ("−2 → −3", "dc 11", "fizzle"))
    assert await game.entries("cast") == []
    assert game.spells_that_work() == 0


async def test_a_strained_cast_hurts_and_penalises_until_a_rest(game):
    await game.overdraw(STRAINED)
    assert await game.mana() == -3
    assert await game.sheet() == game.looks(hp=17, spent=1, penalties=[-2])
    assert game.spells_that_work() == 1

    await game.rest()
    assert await game.sheet() == game.looks(hp=17)
    assert await game.mana() == game.pool


async def test_a_fizzle_stops_the_spell_but_is_paid_for(game):
    await game.overdraw(FIZZLED)

    assert game.spells_that_work() == 0
    assert await game.mana() == -3
    assert await game.sheet() == game.looks(hp=17, spent=1, penalties=[-2])


async def test_one_penalty_follows_the_deficit_and_stays_out_of_the_saves(game):
    saves = (await game.caster())["sheet"]["saves"]
    for mana, penalties in [(-1, [-1]), (-5, [-3]), (-3, [-2]), (0, []), (-2, [-1])]:
        await game.set_mana(mana)
        assert await game.mana() == mana
        assert await game.sheet() == game.looks(penalties=penalties)

    await game.set_hp(19)
    await until(lambda: game.wire.requests("put_caster")[-1]["caster"]["hp"] == 19)
    await game.overdraw(SAVED)
    assert all(put["caster"]["saves"] == saves for put in game.wire.requests("put_caster"))


async def test_the_gm_amends_and_undoes_from_the_card(game):
    await game.overdraw(FIZZLED, mana=0)
    [card] = game.cards()

    await game.amend(card, "strained", 1)
    assert await game.mana() == -1
    assert await game.sheet() == game.looks(hp=19, spent=1, penalties=[-1])

    await game.undo(card)
    assert await game.mana() == 0
    assert await game.sheet() == game.looks()


async def test_a_private_cast_is_paid_for_but_stays_off_the_stream(game):
    async with connect(game.wire.daemon_url, proxy=None) as socket:
        viewer = await Client(socket).hello((await game.ask("tokens"))["viewer_token"], "overlay")
        await game.cast(private=True)
        await game.cast()
        await game.ask("blank", on=True)
        await viewer.next("event", blank=True)

    [public] = [card for card in game.cards() if game.readers(card) == EVERYONE]
    whispers = [game.readers(card) for card in game.cards() if card != public]
    assert set().union(*whispers) == {"gm", "alice"}
    assert await game.mana() == game.pool - 2
    [event] = [message for message in viewer.skipped if message["type"] == "event"]
    assert event["caster"]["pools"][0]["value"] == game.pool - 1


async def test_an_edit_of_the_sheet_reaches_the_daemon(game):
    await game.set_hp(11)
    await until(lambda: game.wire.requests("put_caster")[-1]["caster"]["hp"] == 11)

    assert (await game.caster())["standing"]["hp"] == 11
    assert game.chat() == ()


async def test_a_sheet_that_is_not_understood_is_named_and_casts_nothing(game):
    fault = await game.break_sheet()
    await game.cast()

    await game.told(fault)
    assert game.chat() == game.chat_of_a_refusal
    assert game.spells_that_work() == 0
    assert await game.entries("cast") == []

    async def problems():
        [tabletop] = (await game.ask("presence"))["tabletops"]
        return tabletop["report"].get("problems")

    assert fault in (await until(problems))[0]
