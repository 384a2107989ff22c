"""The generic adapter's form, and mana, classes and abilities played through its cast window."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.foundry.game import STRAINED, Game, told
from tests.foundry.generic_driver import (
    Generic,
    fill,
    icons,
    open_cast,
    open_from_sheet,
    press,
    submit,
    unfold,
    with_magic,
    wizard,
)
from tests.foundry.page import run
from tests.standins import simple

BREATH = {"id": "breath", "name": "Breath", "category": "supernatural", "per_day": 1}
GLARE = {"id": "glare", "name": "Glare", "category": "spell_like", "spell_level": 1, "per_day": 3}


@pytest.fixture
def driver():
    return Generic()


async def new_form(empty):
    game = await empty.begin(simple.hero())
    return await open_from_sheet(game.alice, game.mira, "Set up magic")


async def edit(game):
    await press(await open_cast(game.alice, game.mira), "Edit magic")
    form = game.alice.page.locator(".spellbridge-form", has_text="Save bonuses")
    await form.wait_for()
    return form


async def add_wizardry(form):
    await press(form, "Add spellbook")
    await fill(form, {"Spellbook": "Wizard", "1": 2})
    await press(form, "Add prepared spell")
    await fill(form, {"Spell": "Sleep", "Level": 1})


async def sheet_put(game):
    return (await game.ask("state"))["casters"][0]["sheet"]


async def test_a_player_types_in_a_metatholm_caster_and_casts(empty):
    game, form = empty, await new_form(empty)
    await unfold(form, "Metatholm")
    await fill(form, {"Casts with Magic Power": True, "Magic Force": 4})
    await press(form, "Add focus")
    await fill(form, {"Focus": "Shadow", "Rank": 3})
    await press(form, "Add focus spell")
    await fill(form, {"Spell's name": "Gloom <i>", "Focus": "Shadow", "Level": 1})
    await submit(game, form, "Save")

    standing = await game.standing()
    assert (standing["magic_power"], standing["life_force"], standing["max_life_force"]) == (4, 12, 12)
    form = await open_cast(game.alice, game.mira, "Gloom <i>")
    await submit(game, form, "Cast")
    assert len(game.cards("Gloom &lt;i&gt;")) == 1


async def test_classes_give_the_figures_and_hit_points_can_be_kept_in_the_form(empty):
    game, form = empty, await new_form(empty)
    await fill(form, {"Hit points are kept in": "This form", "Hit points": 9})
    await add_wizardry(form)
    await unfold(form, "Classes and ability scores")
    await press(form, "Add class")
    await fill(form, {"Class": "Wizard", "Class level": 4, "Will": True})
    await submit(game, form, "Save")
    form = await open_cast(game.alice, game.mira)
    await unfold(form, "Figures")
    assert "+4" in await form.locator(".facts div", has_text="Will").inner_text()

    await game.set_mana(0)
    await game.cast("Sleep", press="overdraw", dice=[6, 3])
    assert (await game.standing())["hp"] == 6
    assert game.world.source(game.mira)["system"]["health"]["value"] == 12
    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await game.settled()
    assert await (await edit(game)).get_by_label("Hit points", exact=True).input_value() == "9"


async def test_a_fault_is_named_in_the_forms_words_and_changes_nothing(empty):
    game, form = empty, await new_form(empty)
    await add_wizardry(form)

    async def refused(text):
        await press(form, "Save")
        await form.get_by_role("alert").get_by_text(text).wait_for()
        await form.locator("[aria-busy]").wait_for(state="detached")

    await refused("needs “Save bonuses” or “Classes”")
    await fill(form, {"Will": 2})
    await refused("Fortitude")
    await fill(form, {"Fortitude": 1, "Copies": 5000})
    await refused("row 1 → Prepared spells → row 1 → Copies: Expected a whole number no more than 1000")
    await fill(form, {"Copies": 1})
    await unfold(form, "Classes and ability scores")
    await press(form, "Add class")
    await fill(form, {"Class": "Wizard", "Class level": 0})
    await refused("Class level: ")

    assert await game.casters() == {}
    assert not game.world.source(game.mira)["flags"]["spellbridge"]["sheet"]
    assert not (await game.ask("presence"))["tabletops"][0]["report"].get("problems")
    await fill(form, {"Class level": 1})
    await submit(game, form, "Save")
    assert await game.mana() == 2


async def test_the_form_can_be_filled_in_with_no_gm_and_a_wrong_focus_is_named_later(empty):
    game = empty
    game.mira = await game.world.add_actor(simple.hero(), owner="alice")
    game.alice = await game.join("alice")
    form = await open_from_sheet(game.alice, game.mira, "Set up magic")
    await unfold(form, "Metatholm")
    await fill(form, {"Casts with Magic Power": True, "Magic Force": 4})
    await press(form, "Add focus")
    await fill(form, {"Focus": "Cheese", "Rank": 3})
    await press(form, "Save")
    await told(game.alice, "It will be checked")

    game.gm = await game.join("gm")
    await game.settled()
    assert "no focus 'Cheese'" in (await game.ask("presence"))["tabletops"][0]["report"]["problems"][0]


async def test_saving_a_form_that_was_open_during_play_gives_nothing_back(empty):
    game = await empty.begin(wizard(special_abilities=[BREATH]))
    form = await edit(game)
    await game.cast()
    await game.api(game.alice, "cast({actor, name: 'Breath'}, {type: 'use_ability'})")
    await fill(form, {"Will": 7})
    await submit(game, form, "Save")

    sheet = await sheet_put(game)
    assert (sheet["saves"]["will"], sheet["special_abilities"][0]["left"]) == (7, 0)
    assert await game.sheet() == game.looks(spent=1)

    form = await edit(game)
    await fill(form, {"Left today": 0})
    await submit(game, form, "Save")
    assert await game.sheet() == game.looks(spent=2)


async def test_a_cast_takes_its_situation_from_the_window(game):
    form = await open_cast(game.alice, game.mira, "Magic Missile (1 mana, 2 prepared)")
    await unfold(form, "More options")
    await fill(form, {"Casting defensively": True, "Damage taken meanwhile": 4, "Target's spell resistance": 15})
    game.wire.dice = [12, 10, 11]
    await submit(game, form, "Cast")

    [entry] = await game.entries("cast")
    assert entry["result"]["outcome"] == "cast"
    assert all(text in game.cards()[0]["content"] for text in ("DC 17", "DC 15", "resist"))
    assert await game.sheet() == game.looks(spent=1)


async def test_a_refusal_is_shown_in_the_window_and_the_gm_can_wave_it_through(game):
    await game.gm.eval("() => { CONFIG.statusEffects.push({id: 'paralysis', name: 'Paralysed'}) }")
    await game.toggle("paralysis")
    form = await open_cast(game.alice, game.mira)
    await form.get_by_text("is paralysed").wait_for()
    await press(form, "Cast")
    [notice] = await game.world.until(game.notices)
    assert await game.entries("cast") == []

    await game.press_on_card(notice, "button")
    await game.world.until(lambda: game.notices("waves it through"))
    await submit(game, form, "Cast")
    assert await game.mana() == 6


async def test_the_window_follows_the_pool_and_with_the_gm_away_a_cast_is_settled_later(game):
    form = await open_cast(game.alice, game.mira)
    await expect(form).to_contain_text("7 → 6")
    await game.set_mana(4)
    await expect(form).to_contain_text("4 → 3")

    await game.gm_leaves()
    await game.alice.reload()
    await game.alice.until("() => Boolean(game.modules.get('spellbridge').api)")
    form = await open_cast(game.alice, game.mira, "Magic Missile")
    await form.get_by_text("No GM is connected").wait_for()
    await press(form, "Cast")
    await game.alice.press("later")
    await form.wait_for(state="detached")
    await game.gm_returns()
    assert (await game.mana(), await game.sheet()) == (3, game.looks(spent=1))


async def test_a_rule_system_that_has_no_javascript_is_quoted_and_cast(empty):
    await empty.stop_daemon()
    await empty.start_daemon_with(Path(__file__).parents[1] / "bridge/fourth_system.py")
    game = await empty.begin(with_magic({"hp": 5}, "Ulf"))
    form = await open_cast(game.alice, game.mira, "Carve")
    await fill(form, {"Rune": "Isa"})
    await expect(form.locator(".sb-quote")).to_contain_text("One rune")
    await expect(form.locator(".sb-quote")).to_contain_text("2 / 3")
    await submit(game, form, "Cast")

    assert ((await game.standing())["runes"], len(game.cards("Isa"))) == (2, 1)


async def test_abilities_count_their_uses_until_a_rest(empty):
    game = await empty.begin(wizard(special_abilities=[BREATH, GLARE], level=3))
    await game.toggle("spellbridge-antimagic")
    form = await open_cast(game.alice, game.mira, "Breath (1 left)")
    await press(form, "Cast")
    await form.get_by_role("alert").get_by_text("anti-magic").wait_for()
    await game.toggle("spellbridge-antimagic")
    await submit(game, form, "Cast")
    assert (await game.entries("use_ability"))[0]["result"]["save_dc"] == 11
    assert len(game.cards("Breath")) == 1

    form = await open_cast(game.alice, game.mira, "Glare (3 left)")
    await unfold(form, "More options")
    await fill(form, {"Damage taken meanwhile": 50})
    await submit(game, form, "Cast")
    assert (await game.entries("use_ability"))[-1]["result"]["outcome"] == "lost"

    form = await open_cast(game.alice, game.mira)
    options = form.get_by_label("Spell or ability").locator("option")
    await expect(options).to_contain_text(["Breath (0 left)", "Glare (2 left)"])
    await press(form, "Rest")
    await expect(options).to_contain_text(["Breath (1 left)", "Glare (3 left)"])


async def test_a_priced_material_is_used_up(empty):
    spell = {"id": "ward", "name": "Ward", "level": 1, "components": ["material"], "material": "Weiß 2.5 oz"}
    book = {"id": "sorcerer", "casting": "spontaneous", "slots": {"1": 3}, "spells": [spell]}
    game = await empty.begin(wizard(spellbooks=[book], gear={"materials": {"Weiß 2.5 oz": 1}}))
    await game.cast("Ward")
    await game.cast("Ward")

    await told(game.alice, "Weiß 2.5 oz")
    assert len(await game.entries("cast")) == 1
    assert (await sheet_put(game))["gear"]["materials"] == {"Weiß 2.5 oz": 0}


@pytest.mark.parametrize("generation", [13, 14])
async def test_the_token_shows_the_deficits_penalty(browser, driver, tmp_path, generation):
    async with Game(browser, driver, tmp_path, generation=generation) as game:
        await game.begin()
        await game.world.add_token(game.mira)
        await game.set_mana(-2)
        game.wire.dice = STRAINED
        await submit(game, await open_cast(game.alice, game.mira), "Cast")
        assert await icons(game.gm) == ["Mana deficit −2"]

        await game.set_mana(-1)
        assert await icons(game.gm) == ["Mana deficit −1"]


async def test_an_older_sheet_gets_the_button_too_but_only_for_an_owner(game):
    older = """() => { CONFIG.Actor.sheetClass = class OlderSheet extends foundry.appv1.sheets.ActorSheet {
        _content() { return document.createElement("form") }
    } }"""
    bob = await game.join("bob")
    for tab in (game.alice, bob):
        await tab.eval(older)
    await submit(game, await open_cast(game.alice, game.mira), "Cast")
    await bob.open_sheet(game.mira)

    assert await game.sheet() == game.looks(spent=1)
    assert await bob.page.locator(".window-app .header-button").all_inner_texts() == ["Close"]


async def test_an_oversized_situation_or_form_is_refused_and_the_link_stays_up(game):
    await game.api(game.alice, "cast({actor, name: 'Magic Missile'}, {situation: {note: 'x'.repeat(6000)}})")
    await told(game.alice, "does not know that request")
    await run(game, "await actor.setFlag('spellbridge', 'sheet', JSON.stringify({note: 'x'.repeat(2200000)}))")
    await game.cast()

    await told(game.alice, "more than 2 MB")
    assert (game.wire.requests("cast"), await game.mana()) == ([], game.driver.pool)
