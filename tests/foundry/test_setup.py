"""Pairing, the light, the connection test and the party list. None of it depends on the game system."""

import base64
import io
import socket

import pytest
from PIL import Image

from tests.foundry.drivers import DRIVERS
from tests.foundry.game import MODULE, Game, ask_to_pair, diagnosis, dialog_text, light, told
from tests.standins import pf1
from tests.standins.tab import until


@pytest.fixture
def driver():
    return DRIVERS["pf1"]


async def test_pairing_needs_no_copying_and_leads_to_the_party_list_and_a_rehearsal(empty):
    game = empty
    game.mira = await game.world.add_actor(pf1.wizard(), owner="alice")
    yara = await game.world.add_actor(pf1.multiclass(), owner="bob")
    tobin = await game.world.add_actor(pf1.cleric(), owner="bob")
    await game.world.add_actor(pf1.npc())
    game.gm = await game.join("gm", paired=False)
    code = await ask_to_pair(game)
    [waiting] = (await game.ask("presence"))["pairings"]
    assert waiting["code"] == code
    await game.ask("approve", code=code, allow=True)

    await light(game.gm, "acting")
    rows = game.gm.page.locator(".spellbridge-party li")
    await rows.first.wait_for()
    assert set(await game.casters()) == {game.mira, yara, tobin}
    warned = [("domain or school slot" in text) for text in await rows.all_inner_texts()]
    assert warned == [False, False, True, False]

    await game.gm.roll_mode("gmroll")
    await rows.filter(has_text="Mira").locator("[type=number]").fill("4")
    await rows.filter(has_text="Tobin").locator("[type=checkbox]").uncheck()
    await game.gm.press("save")
    await game.world.until(lambda: game.cards("Spent earlier today"))
    await game.settled()
    assert set(await game.casters()) == {game.mira, yara}
    assert await game.mana() == 4
    assert not (await game.entries("adjust"))[0].get("secret")
    assert "A rehearsal takes" in await dialog_text(game.gm)
    [tabletop] = (await game.ask("presence"))["tabletops"]
    assert (tabletop["report"]["system"], tabletop["report"]["system_version"]) == ("pf1", "11.11")


async def test_a_declined_pairing_says_so(empty):
    empty.gm = await empty.join("gm", paired=False)
    await empty.ask("approve", code=await ask_to_pair(empty), allow=False)

    await told(empty.gm, "Not paired")
    await light(empty.gm, "unpaired")


async def test_the_connection_test_names_the_step_that_fails(game):
    direct = f"127.0.0.1:{game.port}"
    assert await diagnosis(game, address=direct) == ""
    assert "does not know this browser's token" in await diagnosis(game, token="wrong")
    await light(game.gm, "refused")

    health = {"json": {"protocol": 2, "version": "9.0"}, "headers": {"Access-Control-Allow-Origin": "*"}}
    await game.gm.page.route(f"http://{direct}/health", lambda route: route.fulfill(**health), times=1)
    assert "cannot talk to Spellbridge 9.0" in await diagnosis(game, token=game.token)

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{unused.getsockname()[1]}"
        await game.gm.eval("() => { navigator.permissions.query = async () => ({state: 'prompt'}) }")
        assert f"Nothing answers at {nowhere}" in await diagnosis(game, address=nowhere)
        await game.gm.eval("() => { navigator.permissions.query = async () => ({state: 'denied'}) }")
        assert "allow local network access" in await diagnosis(game)
        await light(game.gm, "offline")

    await game.save_link(game.gm, {"address": direct})
    await light(game.gm, "acting")


async def test_an_address_is_used_as_it_was_typed(game):
    typed = ["127.0.0.1:8743", " localhost:9 ", "ws://a.test/x", "wss://a.test", "https://a.test/bridge/ws"]
    script = "async typed => typed.map((await import('/modules/spellbridge/core/connection.mjs')).socketUrl)"

    assert await game.gm.eval(script, typed) == [
        "ws://127.0.0.1:8743/ws",
        "ws://localhost:9/ws",
        "ws://a.test/x",
        "wss://a.test/ws",
        "wss://a.test/bridge/ws",
    ]


async def test_a_world_that_was_never_paired_keeps_its_own_rules(empty):
    game = empty
    game.mira = await game.world.add_actor(pf1.wizard(), owner="alice")
    game.alice = await game.join("alice")
    await game.driver.cast(game.alice, game.mira)
    await game.finish()

    assert await game.sheet(tab=game.alice) == game.looks(spent=1)


async def test_leaving_a_caster_out_lifts_her_penalty_and_gives_back_the_systems_rules(game):
    await game.set_mana(-3)
    await game.world.set_setting("spellbridge.leftOut", [game.mira])

    async def is_clear():
        return await game.sheet() == game.looks()

    await until(is_clear, lambda: "the penalty is lifted")
    await game.cast()
    assert await game.sheet() == game.looks(spent=1)
    assert await game.casters() == {}


async def test_npcs_can_all_be_left_out(game):
    await game.world.set_setting("spellbridge.npcs", False)
    hag = await game.world.add_actor(pf1.npc())
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", hag)
    await game.cast(tab=game.gm, uuid=hag)

    assert await game.entries("cast") == []
    assert len(game.spell_cards()) == 1


async def test_the_systems_statuses_stay_and_the_stream_page_loads(game):
    ids = await game.gm.eval("() => CONFIG.statusEffects.map(status => status.id)")
    assert {"dead", "pinned", *(f"spellbridge-{id}" for id in ("antimagic", "silenced", "gagged", "bound"))} <= set(ids)

    stream = await game.world.join("bob", stream=True)
    await game.cast()
    await stream.page.locator(".sb-card").wait_for()
    assert await stream.page.locator(".sb-gm").count() == 0


async def test_foundry_14s_modes_and_chat_text(browser, driver, tmp_path):
    async with Game(browser, driver, tmp_path, generation=14) as game:
        await game.begin()
        await game.alice.roll_mode("blindroll")
        await game.api(game.alice, "cast(actor.items.getName('Magic Missile'))")
        await game.settled()
        await game.gm.chat("/mana party")

        assert "Mira" in await dialog_text(game.gm)
        assert game.cards()[0]["blind"] is True
        assert await game.gm.eval(f"() => {MODULE}.tabletop.acting")


async def test_a_player_whose_adapter_did_not_load_is_told(game):
    await game.alice.page.route("**/spellbridge/foundry/systems/pf1/casts.mjs", lambda route: route.abort())
    await game.alice.reload()

    await told(game.alice, "are not paid for")
    assert await game.gm.notifications() == []


async def test_an_open_tab_follows_a_tables_first_rules(game):
    await game.ask("set_rules", rules={"preset": "linear-points"})

    await game.alice.until("() => game.settings.get('spellbridge', 'rules').preset === 'linear-points'")
    await game.settled()
    assert (await game.api(game.alice, "standing(actor)"))["rests"] == ["short"]


async def test_a_portrait_is_sent_as_a_small_picture_and_again_when_it_changes(game):
    await game.gm.eval("async uuid => { await fromUuidSync(uuid).update({img: 'icons/mira.svg'}) }", game.mira)
    await game.world.until(lambda: len(game.wire.requests("set_look")) == 2)
    default, own = [base64.b64decode(request["picture"]) for request in game.wire.requests("set_look")]

    assert default == b""
    assert Image.open(io.BytesIO(own)).format == "WEBP"
