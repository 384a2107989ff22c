"""A caster and a spell stay themselves: when tokens move, spells are renamed, and worlds are copied or handed back."""

import json

import pytest

from tests.foundry.drivers import DRIVERS
from tests.foundry.game import STRAINED, light, pair
from tests.foundry.page import left, run
from tests.standins import pf1

COPY = """async ([uuid, isSameScene]) => {
    const token = fromUuidSync(uuid).token;
    const scene = isSameScene ? token.parent : await Scene.create({name: "Swamp"});
    const [copy] = await scene.createEmbeddedDocuments("Token", [token.toObject()]);
    return copy.actor.uuid;
}"""


@pytest.fixture
def driver():
    return DRIVERS["pf1"]


async def hag_in_deficit(game):
    hag = await game.world.add_token(await game.world.add_actor(game.driver.npc()), linked=False)
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", hag)
    await game.cast(tab=game.gm, uuid=hag)
    await game.set_mana(-3, hag)
    return hag


async def copy(game, uuid, *, same_scene=False):
    return await game.gm.eval(COPY, [uuid, same_scene])


async def delete(game, uuid, options=None):
    await game.gm.eval(
        "async ([uuid, options]) => { await fromUuidSync(uuid).token.delete(options) }", [uuid, options or {}]
    )


async def mana_on(game, uuid):
    return (await game.api(game.gm, "standing(actor)", uuid))["pools"][0]["value"]


@pytest.mark.parametrize("how", ["copied first", "deleted first", "with the daemon away", "twice"])
async def test_a_token_that_is_moved_to_another_scene_keeps_its_deficit(game, how):
    old = await hag_in_deficit(game)
    if how == "deleted first":
        data = await game.gm.eval("uuid => fromUuidSync(uuid).token.toObject()", old)
        await delete(game, old)
        await game.settled()
        paste = """async data => {
            const scene = await Scene.create({name: "Swamp"});
            return (await scene.createEmbeddedDocuments("Token", [data]))[0].actor.uuid;
        }"""
        new = await game.gm.eval(paste, data)
    elif how == "with the daemon away":
        game.wire.cut()
        await light(game.gm, "offline")
        new = await copy(game, old)
        await delete(game, old)
        game.wire.mend()
    else:
        for _ in range(2 if how == "twice" else 1):
            new = await copy(game, old)
            await game.settled()
            await delete(game, old)
            await game.settled()
            old = new
    await game.settled()

    assert (await mana_on(game, new), await game.sheet(new)) == (-3, game.looks(spent=1, penalties=[-2]))
    assert len(await game.casters()) == 2
    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await game.settled()
    assert (await game.sheet(new))["copies"] == 2


@pytest.mark.parametrize("same_scene", [True, False])
async def test_a_real_copy_is_a_new_creature_even_after_its_original_has_died(game, same_scene):
    original = await hag_in_deficit(game)
    other = await copy(game, original, same_scene=same_scene)
    await game.settled()
    assert (await game.sheet(other))["penalties"] == []

    await game.driver.set_hp(game.gm, original, 0)
    await game.settled()
    await delete(game, original)
    await game.settled()
    await game.cast(tab=game.gm, uuid=other)
    assert await mana_on(game, other) == 6


async def test_a_token_that_foundry_names_as_a_replacement_takes_over_whatever_its_flags(game):
    old = await hag_in_deficit(game)
    new = await game.world.add_token("Actor." + old.rpartition(".")[2], linked=False)
    await game.gm.until("uuid => Boolean(fromUuidSync(uuid))", new)
    await delete(game, old, {"replacements": {old.split(".")[3]: new.partition(".Actor.")[0]}})
    await game.settled()

    assert await mana_on(game, new) == -3


async def test_a_spell_that_is_renamed_after_a_cast_gets_its_copy_back_and_a_namesake_is_another_spell(game):
    await game.cast()
    await run(game, "await actor.items.getName('Magic Missile').update({name: 'Force Darts'})")
    await run(game, "await actor.items.getName('Shocking Grasp').update({name: 'Magic Missile'})")
    await game.settled()
    await game.cast("Magic Missile")
    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await game.settled()

    assert (await left(game, "Force Darts"), await left(game, "Magic Missile"), game.notices()) == ([2], [0], [])


async def test_a_second_item_of_a_played_spell_becomes_another_spell_when_it_is_renamed(game):
    await game.cast()
    await run(
        game, "await actor.createEmbeddedDocuments('Item', [{...actor.items.getName('Magic Missile').toObject()}])"
    )
    await game.settled()
    await run(
        game, "await actor.items.contents.findLast(item => item.name === 'Magic Missile').update({name: 'Darts'})"
    )
    await game.cast("Darts")

    assert (await left(game, "Magic Missile"), await left(game, "Darts")) == ([1], [0])


async def test_a_token_that_is_left_out_stays_so_when_it_is_moved(game):
    old = await hag_in_deficit(game)
    await game.gm.eval("async list => { await game.settings.set('spellbridge', 'leftOut', list) }", [old])
    await game.settled()
    new = await copy(game, old)
    await game.settled()
    await delete(game, old)
    await game.settled()

    assert (game.world.setting("spellbridge.leftOut"), list(await game.casters())) == ([new], [game.mira])


async def test_a_caster_who_is_unticked_and_ticked_again_resumes_her_deficit(game):
    hag = await hag_in_deficit(game)
    await game.set_mana(-2)
    for left_out in ([game.mira, hag], []):
        await game.gm.eval("async list => { await game.settings.set('spellbridge', 'leftOut', list) }", left_out)
        await game.settled()
        assert (await game.sheet())["penalties"] == ([] if left_out else [-1])

    assert (await game.mana(), await game.mana(hag)) == (-2, -3)


def as_written_by_0_1_0(snapshot):
    """That version had none of these settings, and kept less in its flags."""
    later = {f"spellbridge.{key}" for key in ("pairing", "moved", "fights", "rules")}
    snapshot["Setting"] = [setting for setting in snapshot["Setting"] if setting["key"] not in later]
    for actor in snapshot["Actor"]:
        flags = actor["flags"]["spellbridge"]
        flags.pop("spellIds")
        standing = json.loads(flags["standing"])
        pools = [{key: pool[key] for key in ("id", "name", "value", "max")} for pool in standing["pools"]]
        kept = {key: standing[key] for key in ("uuid", "penalty", "statuses", "lasting", "pending")}
        flags["standing"] = json.dumps(kept | {"pools": pools})
        for item in actor["items"]:
            if item["_id"] == "spellbridgeDebt0":
                item["flags"]["spellbridge"]["status"] = "deficit −2 on every d20 roll."
    for message in snapshot["ChatMessage"]:
        if card := message.get("flags", {}).get("spellbridge", {}).get("card"):
            message["flags"]["spellbridge"]["card"] = {"uuid": card["uuid"], "run": card["run"]}
    return snapshot


async def open_as(game, world_id, snapshot):
    game.world.server.facts["worldId"] = world_id
    await game.world.restore(snapshot)
    for tab in (game.gm, game.alice):
        await tab.until("() => Boolean(game.modules.get('spellbridge').api)")


async def test_a_world_that_0_1_0_paired_goes_on_where_it_stood(game):
    await game.overdraw(STRAINED)
    snapshot = as_written_by_0_1_0(game.world.snapshot())
    item = game.driver.item_id(game.world.source(game.mira))
    intent = {
        "type": "cast",
        "item": item,
        "name": "Magic Missile",
        "mode": "public",
        "confirmed": True,
        "save": "will",
    }
    debt = {"uuid": game.mira, "order": 1, "cancelled": False, "intent": intent}
    snapshot["Actor"][0]["flags"]["spellbridge"]["owed"] = {"a1b2c3d4e5f6g7h8": debt}
    await open_as(game, "crossroads", snapshot)
    await game.settled()
    assert (await game.mana(), await game.sheet()) == (-4, game.looks(hp=17, spent=2, penalties=[-2]))

    await game.gm.page.get_by_text("Something was updated").wait_for()
    await game.gm.press("cancel")
    old_card = game.cards("Magic Missile")[0]
    await game.press_on_card(old_card, "[data-sb-undo]")
    await game.gm.page.locator(f'[data-message-id="{old_card["_id"]}"] .sb-undone').wait_for()
    await game.settled()
    assert await game.sheet() == game.looks(spent=1, penalties=[-2])


@pytest.mark.parametrize("version", ["0.1.0", "this one"])
async def test_a_copy_of_the_world_has_the_same_casters(game, version):
    await game.overdraw(STRAINED)
    snapshot = game.world.snapshot()
    await open_as(game, "crossroads-copy", as_written_by_0_1_0(snapshot) if version == "0.1.0" else snapshot)
    await game.gm.page.click("#spellbridge-light")
    await pair(game)
    await game.settled()

    assert [caster["standing"]["mana"] for caster in (await game.ask("state"))["casters"]] == [-3]
    assert await game.sheet() == game.looks(hp=17, spent=1, penalties=[-2])


async def test_a_world_that_only_took_over_the_settings_is_not_paired_and_pairs_afresh(game):
    await game.overdraw(STRAINED)
    await open_as(game, "elsewhere", game.world.snapshot() | {"Actor": [], "ChatMessage": []})
    game.mira = await game.world.add_actor(pf1.wizard("Nessa"), owner="alice")
    await game.alice.until("uuid => Boolean(fromUuidSync(uuid))", game.mira)
    await game.driver.cast(game.alice, game.mira)
    await game.finish()
    assert await game.sheet() == game.looks(spent=1)

    await pair(game)
    await game.settled()
    casters = {each["standing"]["id"]: each["standing"]["mana"] for each in (await game.ask("state"))["casters"]}
    assert (casters.pop(f"elsewhere:{game.mira}"), list(casters.values())) == (7, [-3])
    assert game.cards() == game.notices() == []


@pytest.mark.parametrize("daemon", ["running", "gone"])
async def test_one_step_hands_the_world_back_clean_and_pairing_again_resumes(game, daemon):
    hag = await hag_in_deficit(game)
    await game.overdraw(STRAINED)
    [buff] = [item for item in game.world.source(game.mira)["items"] if item["_id"] == "spellbridgeDebt0"]
    assert "delete this by hand" in json.dumps(buff["system"])
    if daemon == "gone":
        game.wire.cut()
        await light(game.gm, "offline")
    await game.hand_back()

    for uuid in (game.mira, hag):
        assert (await game.sheet(uuid))["penalties"] == []
        assert set(game.world.source(uuid)["flags"]["spellbridge"]) <= {"spellIds"}
    await game.driver.cast(game.alice, game.mira)
    await game.finish()
    assert await game.sheet(tab=game.alice) == game.looks(hp=17, spent=2)

    await game.gm.page.click("#spellbridge-light")
    await pair(game)
    await game.settled()
    assert (await game.mana(), (await game.sheet())["penalties"]) == (-3, [-2])
