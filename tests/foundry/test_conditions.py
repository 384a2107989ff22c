"""Conditions are the game system's own, and Spellbridge removes only what it gave."""

import pytest

from tests.foundry.game import Game, told
from tests.foundry.generic_driver import Generic, icons
from tests.foundry.page import run

THRESHOLDS = [{"at_most": "3", "condition": "fatigued"}, {"at_most": "1", "condition": "exhausted"}]


@pytest.fixture
def driver():
    return Generic()


@pytest.fixture
async def game(empty):
    """The system has a status for fatigued, and none for exhausted."""
    game = await empty.begin()
    await game.world.add_token(game.mira)
    await game.gm.eval("() => { CONFIG.statusEffects.push({id: 'fatigued', name: 'Weary', img: 'icons/weary.svg'}) }")
    await game.set_rules(threshold=THRESHOLDS)
    return game


async def test_a_condition_is_the_systems_status_or_else_a_plain_one_and_goes_with_its_cause(game):
    seen = []
    for mana in (3, 1, 7):
        await game.set_mana(mana)
        seen.append(await icons(game.gm))

    assert seen == [["Weary"], ["Exhausted"], []]


async def test_a_condition_that_something_else_gave_stays(game):
    await game.toggle("fatigued")
    for mana in (3, 7):
        await game.set_mana(mana)
        assert await icons(game.gm) == ["Weary"]


async def test_an_effect_that_gives_the_same_condition_later_outlasts_ours(game):
    await game.set_mana(3)
    await run(game, "await actor.createEmbeddedDocuments('ActiveEffect', [{name: 'Cursed', statuses: ['fatigued']}])")
    await game.set_mana(7)

    assert [effect["name"] for effect in game.world.source(game.mira)["effects"]] == ["Cursed"]


async def test_a_condition_that_is_removed_by_hand_comes_back_until_the_world_is_handed_back(game):
    await game.set_mana(3)
    await run(game, "await actor.effects.contents[0].delete()")
    await game.world.until(lambda: game.world.source(game.mira)["effects"])
    await game.settled()
    assert await icons(game.gm) == ["Weary"]

    await game.hand_back()
    assert await icons(game.gm) == []


async def test_a_system_whose_statuses_are_a_plain_object_gets_ours_too(browser, tmp_path):
    change = "CONFIG.statusEffects = Object.fromEntries(CONFIG.statusEffects.map(status => [status.id, status]));"
    async with Game(browser, Generic(14), tmp_path) as game:
        await game.begin()
        await game.gm.reload_with("**/systems/simple/system.mjs", lambda source: source + change)
        await game.settled()
        await game.toggle("spellbridge-antimagic")
        await game.cast()

        await told(game.alice, "anti-magic")
