"""D&D 5e after the cast: penalties on rolls, backlash, and who sees the dice."""

import pytest

from tests.foundry.dnd5e_driver import UNTICKED, begin_in, cast, latest_bonus, press_on_card
from tests.foundry.game import FIZZLED, SAVED, STRAINED, Game, told
from tests.foundry.page import bonus, run, with_items
from tests.standins import dnd5e

pytestmark = pytest.mark.parametrize("driver", ["dnd5e-14"], indirect=True)


async def add_effect(game, key, kind, value):
    change = {"key": f"system.bonuses.{key}", "type": kind, "value": value}
    await run(
        game,
        f"await actor.createEmbeddedDocuments('ActiveEffect', [{{name: 'Boon', system: {{changes: [{change}]}}}}])",
    )


async def end_concentration(game):
    await run(game, "for (const effect of actor.concentration.effects) await effect.delete()")


async def overdraw_again(game, dice, spell):
    await game.set_mana(-2)
    game.wire.dice = list(dice)
    await game.driver.cast(game.alice, game.mira, spell)
    await game.alice.press("recast")
    await game.alice.press("overdraw")
    await game.finish()
    await game.settled()


async def icons_seen(tab, uuid):
    return await tab.eval(
        "uuid => fromUuidSync(uuid).effects.filter(e => e._drawn).flatMap(e => [...e.statuses])", uuid
    )


def attack(name, index=0):
    return f"items.getName('{name}').system.activities.contents[{index}].rollAttack()"


async def test_the_penalty_reaches_each_roll_once_in_every_version(browser, driver, tmp_path):
    rolls = [f"roll{name}({{ability: 'con'}})" for name in ("SavingThrow", "AbilityCheck", "Skill")]
    rolls += [f"roll{name}()" for name in ("DeathSave", "Concentration", "InitiativeDialog")]
    rolls += [attack("Dagger"), attack("Sling"), attack("Fire Bolt"), attack("Flame Blade", 1), attack("Bite")]
    bite = dnd5e.item("weapon", "Bite", dnd5e.attack(flat=True, bonus="5"))
    for generation, version in [(13, "5.3.3"), (14, "5.3.3"), (14, "6.0.5")]:
        async with Game(browser, driver, tmp_path / f"{generation}-{version}", generation=generation) as game:
            await begin_in(game, version, with_items(dnd5e.wizard(), bite))
            before = [await bonus(game, roll) for roll in rolls]
            await game.set_mana(-3)
            await game.alice.until("uuid => fromUuidSync(uuid).effects.get('spellbridgeDebt0')?._drawn", game.mira)

            assert [await bonus(game, roll) + 2 for roll in rolls] == before


async def test_other_effects_neither_wipe_out_the_penalty_nor_skew_the_saves(game):
    await game.set_mana(-3)
    await add_effect(game, "abilities.check", "override", "1")
    await add_effect(game, "abilities.save", "add", "+1d4 + 3")
    assert await bonus(game, "rollAbilityCheck({ability: 'str'})") == -1

    await run(game, "await actor.update({'system.attributes.exhaustion': 1})")
    await game.cast(press="overdraw", dice=SAVED)
    assert game.wire.requests("put_caster")[-1]["caster"]["saves"] == {"fortitude": 4, "will": 3}


async def test_a_penalty_that_is_switched_off_comes_back(game):
    await game.set_mana(-3)
    await run(game, "await actor.effects.get('spellbridgeDebt0').update({disabled: true})")

    await told(game.gm, "still in deficit")
    assert await game.sheet() == game.looks(penalties=[-2])


@pytest.mark.parametrize("version", ["5.3.3", "6.0.5"])
async def test_an_overdrawn_spells_attack_and_concentration_take_the_deficit_too(empty, version):
    game = await begin_in(empty, version, dnd5e.wizard())
    await game.cast("Witch Bolt")
    assert (await latest_bonus(game), await bonus(game, "rollConcentration()")) == (2, 3)

    await end_concentration(game)
    await game.overdraw(STRAINED, spell="Witch Bolt")
    clean, overdrawn = game.spell_cards()
    assert (await latest_bonus(game), await bonus(game, "rollConcentration()")) == (2 - 5, 3 - 5)
    assert await bonus(game, "rollSavingThrow({ability: 'con'})") == 3 - 2
    for card, expected in [(overdrawn, 2 - 5), (clean, 2 - 2)]:
        await press_on_card(game, card, "rollAttack")
        assert await latest_bonus(game) == expected

    await cast(game, "Witch Bolt", cause={"activity": "gift"}, **UNTICKED)
    assert (await latest_bonus(game), await bonus(game, "rollConcentration()")) == (2 - 2, 3 - 2)


async def test_a_follow_up_activity_is_no_new_cast_but_keeps_the_penalty(game):
    await game.overdraw(SAVED, mana=-1, spell="Flame Blade")
    await run(
        game, "await actor.items.getName('Flame Blade').system.activities.contents[1].use({}, {configure: false})"
    )

    assert await latest_bonus(game) == 2 - 5
    assert len(await game.entries("cast")) == 1


async def test_a_fizzle_rolls_no_attack_and_backlash_leaves_concentration_alone(game):
    await game.cast("Witch Bolt")
    [concentration] = game.world.source(game.mira)["effects"]
    await overdraw_again(game, FIZZLED, "Witch Bolt")

    assert await game.alice.eval("() => standin.rolls.length") == len(game.spell_cards()) == 1
    assert {effect["_id"] for effect in game.world.source(game.mira)["effects"]} == {
        concentration["_id"],
        "spellbridgeDebt0",
    }
    assert not any("request-card" in message["content"] for message in game.world.messages)


@pytest.mark.parametrize(("before", "after"), [((20, 2), (19, 0)), ((20, 5), (20, 2)), ((1, 0), (0, 0))])
async def test_backlash_takes_temporary_hit_points_first_and_is_undone_exactly(game, before, after):
    def health():
        hp = game.world.source(game.mira)["system"]["attributes"]["hp"]
        return hp["value"], hp["temp"]

    await run(game, f"await actor.update({{'system.attributes.hp': {{value: {before[0]}, temp: {before[1]}}}}})")
    await game.overdraw(STRAINED)
    assert health() == after

    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await game.settled()
    assert health() == before


async def test_undoing_a_knock_out_gives_back_only_what_she_lost(game):
    await game.driver.set_hp(game.alice, game.mira, 2)
    await game.overdraw(FIZZLED)
    assert (await game.sheet())["hp"] == 0

    await game.driver.set_hp(game.alice, game.mira, 5)
    await game.ask("undo", entry=(await game.entries("cast"))[0]["seq"])
    await game.settled()
    assert (await game.sheet())["hp"] == 7


@pytest.mark.parametrize("generation", [13, 14])
async def test_a_whispered_overdraw_shows_other_players_no_icon(browser, driver, tmp_path, generation):
    async with Game(browser, driver, tmp_path / "data", generation=generation) as game:
        await game.begin()
        await game.alice.roll_mode("gmroll")
        await game.overdraw(SAVED, mana=0, spell="Witch Bolt")
        bob = await game.join("bob")

        assert (await game.sheet())["penalties"] == [-1]
        assert await icons_seen(bob, game.mira) == []
        assert await icons_seen(game.alice, game.mira) == ["concentrating"]


async def test_a_private_casts_later_rolls_stay_private(game):
    await game.alice.roll_mode("blindroll")
    await game.cast("Witch Bolt")
    await game.alice.roll_mode("publicroll")
    await run(game, "await actor.items.getName('Witch Bolt').system.activities.contents[0].rollDamage()")
    await run(game, f"await actor.{attack('Dagger')}")

    assert [message["blind"] for message in game.world.messages] == [True] * 4 + [False]


async def test_a_hidden_tokens_attack_and_its_innate_spell_are_for_the_gm_in_both_versions(browser, driver, tmp_path):
    for generation in (13, 14):
        async with Game(browser, driver, tmp_path / str(generation), generation=generation) as game:
            await game.begin(with_items(dnd5e.wizard(), dnd5e.spell("Blur", 2, method="innate")))
            await game.world.add_token(game.mira)
            await game.gm.until("uuid => fromUuidSync(uuid).getActiveTokens().length", game.mira)
            await run(game, "await actor.getActiveTokens(true, true)[0].update({hidden: true})", game.gm)
            for spell in ("Fire Bolt", "Blur"):
                await game.cast(spell, tab=game.gm)

            assert [len(message["whisper"]) for message in game.world.messages] == [2] * 4
