"""What a player can and cannot do or see."""

import json

import pytest

from tests.foundry.game import STRAINED, dialog_text, not_answering, one_system, told
from tests.foundry.page import run

ASK = """packet => new Promise(resolve => {
    game.socket.on("module.spellbridge", answer => answer.ask === packet.ask && resolve(answer.reply));
    game.socket.emit("module.spellbridge", packet);
})"""
NONCE = "a1b2c3d4e5f6g7h8"


def spell(game, **more):
    return {"type": "cast", "item": game.driver.item_id(game.world.source(game.mira)), "mode": "public", **more}


async def send(tab, uuid, intent, **more):
    """As from the browser's developer tools."""
    return await tab.eval(ASK, {"ask": json.dumps(intent), "uuid": uuid, "nonce": NONCE, "intent": intent, **more})


@one_system
async def test_a_player_cannot_act_for_another_or_as_the_gm(game):
    bob = await game.join("bob")

    assert "do not own" in (await send(bob, game.mira, spell(game), user=game.world.user_ids["gm"]))["message"]
    gms_own = [{"type": "undo", "entry": 1}, {"type": "adjust", "grant": 5}, {"type": "pass", "free": True}]
    for intent in [*gms_own, *(spell(game, **{field: True}) for field in ("free", "waive", "settle")), None, 7]:
        assert (await send(game.alice, game.mira, intent))["code"] == "forbidden"
    for kind in ("tokens", "constructor", "put_caster", "applied"):
        assert (await send(game.alice, game.mira, {"type": kind}))["type"] == "error"
    assert "no longer on it" in (await send(game.alice, game.mira, {"type": "regain", "levels": [9]}))["message"]
    assert {entry["kind"] for entry in (await game.ask("history"))["entries"]} <= {"put_caster", "clock"}


async def test_a_request_names_the_player_and_takes_its_spell_from_the_sheet(game):
    extras = {"dice": [20], "late": {}, "spell": {"level": 0}, "caster": "x", "player": {"granted": ["free"]}}
    reply = await send(game.alice, game.mira, spell(game, **extras))

    [request] = game.wire.requests("cast")
    assert not {"dice", "late", "free"} & set(request)
    assert request["player"] == {"name": "alice", "casters": [request["caster"]], "granted": []}
    assert request["spell"]["level"] == 1
    assert game.mira in request["id"]
    assert reply == {"type": "entry", "works": True, "penalty": 0, "outcome": "cast"}


@one_system
async def test_a_reply_counts_only_from_a_gm(game):
    bob = await game.join("bob")
    await game.alice.eval("() => game.socket.on('module.spellbridge', () => { window.heard = true })")
    game.wire.cut()
    await game.driver.cast(game.alice, game.mira)
    (_, _, packet), *_ = await game.world.until(lambda: game.world.relayed)
    forged = {"ask": packet["ask"], "to": game.world.user_ids["alice"], "reply": {"type": "entry", "works": True}}
    await bob.eval("packet => game.socket.emit('module.spellbridge', packet)", forged)
    await game.alice.until("() => window.heard")

    assert "not answering" in await not_answering(game.alice)
    assert game.spell_cards() == []


@one_system
async def test_a_forged_debt_undoes_nothing_old_and_grants_nothing(game):
    await game.cast()
    await game.cast()
    nonce = (await game.entries("cast"))[0]["id"].rpartition(":")[2]
    owed = {
        nonce: {"uuid": game.mira, "order": 1, "cancelled": True, "intent": {"type": "cast"}},
        NONCE: {"uuid": game.mira, "order": 2, "intent": {"type": "adjust", "grant": 2, "reason": "Mine"}},
    }
    update = "async ([uuid, owed]) => { await fromUuidSync(uuid).setFlag('spellbridge', 'owed', owed) }"
    await game.alice.eval(update, [game.mira, owed])
    await game.settled()

    assert await game.mana() == game.driver.pool - 2
    assert len(game.notices("Press Undo")) == 1


@one_system
async def test_buttons_work_only_for_a_gm_in_the_modules_own_messages(game):
    await game.cast()
    [card] = game.cards()
    copy = "data => ChatMessage.create(data).then(message => message.id)"
    forged = await game.alice.eval(copy, {"content": card["content"], "flags": card["flags"]})
    quoted = await game.gm.eval(copy, {"content": card["content"]})

    for tab, message, count in [
        (game.gm, card["_id"], 1),
        (game.alice, card["_id"], 0),
        (game.gm, forged, 0),
        (game.gm, quoted, 0),
    ]:
        shown = tab.page.locator(f'#chat [data-message-id="{message}"]')
        await shown.wait_for()
        assert await shown.locator("[data-sb-undo]").count() == count


@one_system
async def test_the_token_stays_in_the_gms_browser(game):
    await game.overdraw(STRAINED)
    await game.api(game.alice, "grant(actor, 5, 'Mine')")

    await told(game.alice, "Mira: ")
    players_storage = await game.alice.eval("() => JSON.stringify(localStorage)")
    assert game.token not in json.dumps([game.world.snapshot(), game.world.relayed, players_storage])


@pytest.mark.parametrize(
    ("mode", "readers"),
    [("gmroll", {"gm", "assistant", "alice"}), ("blindroll", {"gm", "assistant"}), ("selfroll", {"alice"})],
)
@one_system
async def test_a_private_cast_has_its_audience_and_no_dice(game, mode, readers):
    await game.alice.roll_mode(mode)
    await game.overdraw(STRAINED)

    [card] = game.cards(game.driver.spell)
    assert set(card["whisper"]) == {game.world.user_ids[user] for user in readers}
    assert card["rolls"] == []
    assert (await game.entries("cast"))[0]["secret"] is True


async def test_a_hidden_token_casts_for_the_gm_alone(game):
    hag = await game.world.add_actor(game.driver.npc())
    token = await game.world.add_token(hag, linked=False)
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", token)
    await game.gm.eval("async uuid => { await fromUuidSync(uuid).token.update({hidden: true}) }", token)
    await game.cast(tab=game.gm, uuid=token)

    gms = {game.world.user_ids["gm"], game.world.user_ids["assistant"]}
    assert [set(message["whisper"]) for message in game.world.messages] == [gms, gms]
    assert (await game.entries("cast"))[0]["secret"] is True
    assert game.world.relayed == []


@one_system
async def test_a_hostile_name_stays_text(empty):
    name = '<img src=x onerror="window.hit=1"> [[1d20]] @UUID[Actor.x]'
    game = await empty.begin(empty.driver.caster(name))
    await game.toggle("spellbridge-antimagic")
    await game.cast()
    await game.gm.chat("/mana party")

    assert name in await dialog_text(game.gm)
    notice = game.gm.page.locator("#chat .spellbridge-notice")
    assert name in (await notice.inner_text()).replace("\u2060", "")
    assert await notice.locator("img, a").count() == 0
    assert await game.gm.eval("() => window.hit") is None


@one_system
async def test_a_private_cast_and_its_quote_never_reach_another_players_socket(game):
    bob = await game.join("bob")
    await bob.eval("() => { window.heard = []; game.socket.on('module.spellbridge', packet => heard.push(packet)) }")
    await game.alice.roll_mode("blindroll")
    await game.overdraw(STRAINED)
    await game.gm.eval("() => game.socket.emit('module.spellbridge', 'last')")

    assert await bob.until("() => heard.includes('last') && heard") == ["last"]


@one_system
async def test_a_player_cannot_pass_her_edit_off_as_the_modules_own(game):
    await game.set_mana(-3)
    await run(game, "await actor.items.get('spellbridgeDebt0').delete({spellbridge: true})")

    await told(game.gm, "still in deficit")
    assert await game.sheet() == game.looks(penalties=[-2])


@one_system
async def test_a_forged_standing_puts_no_gms_request_under_the_gms_finger(game):
    game.wire.cut()
    choices = [{"label": kind, "request": {"type": kind}} for kind in ("adjust", "decide")]
    standing = json.dumps({"uuid": game.mira, "pending": [{"question": "Pay?", "choices": choices}]})
    await run(game, f"await actor.setFlag('spellbridge', 'standing', {json.dumps(standing)})")
    await game.gm.until("uuid => fromUuidSync(uuid).flags.spellbridge.standing.includes('Pay?')", game.mira)
    await game.gm.open_sheet(game.mira)

    assert await game.gm.page.locator(".spellbridge-panel button").all_inner_texts() == ["decide"]


@one_system
async def test_a_forged_mark_spares_its_owner_no_damage(game):
    await game.overdraw(STRAINED)
    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await game.settled()
    await run(game, "await actor.setFlag('spellbridge', 'mark', actor.flags.spellbridge.mark + '99')")
    await game.overdraw(STRAINED)

    assert (await game.sheet())["hp"] == 17


@one_system
async def test_an_oversized_debt_is_reported_and_stops_nobody(game):
    debt = f"{{uuid, order: 1, intent: {{...{json.dumps(spell(game))}, discard: 'x'.repeat(2200000)}}}}"
    await run(game, f"await actor.setFlag('spellbridge', 'owed.{NONCE}', {debt})")
    await game.cast()

    assert len(game.notices("could not settle")) == 1
    assert await game.mana() == game.driver.pool - 1


@one_system
async def test_nonsense_in_an_actors_flags_stops_nobody(game):
    await game.gm.close()
    debt = {"uuid": game.mira, "order": 1, "intent": spell(game, mode={"toString": 1})}
    flags = {"standing": json.dumps({"uuid": game.mira, "pools": [None]}), "owed": {NONCE: debt}}
    await run(game, f"await actor.update({{'flags.spellbridge': {json.dumps(flags)}}})")
    game.gm = await game.join("gm")
    await game.driver.cast(game.alice, game.mira)
    await game.finish()

    await game.alice.until("uuid => fromUuidSync(uuid).system.resources.mana?.value === 6", game.mira)
