"""The rehearsal passes where all is well, names the first step that is broken, and leaves nothing behind."""

import pytest

from tests.foundry.game import dialog_text, light, one_system

TRIAL = "spellbridgeTrial"


async def rehearse(game):
    """Returns the report."""
    await game.gm.page.click("#spellbridge-light")
    await game.gm.press("rehearse")
    return await game.gm.until("() => document.querySelector('.spellbridge-dialog textarea')?.value")


async def assert_no_trace(game):
    await game.settled()
    assert ([actor["name"] for actor in game.world.actors], game.world.messages) == (["Mira"], [])
    assert [caster["standing"]["mana"] for caster in (await game.ask("state"))["casters"]] == [game.driver.pool]


async def test_it_passes_and_neither_players_nor_viewers_nor_the_recap_hear_of_it(game):
    before = await game.public_state()
    report = await rehearse(game)

    assert report.count("[passed]") == 7, report
    assert game.token not in report and "Crossroads" not in report and "Mira" not in report
    await assert_no_trace(game)
    posted = [
        data
        for write in game.world.writes
        if (write.action, write.type) == ("create", "ChatMessage")
        for data in write.data
    ]
    assert posted and all(
        message["whisper"] and game.world.user_ids["alice"] not in message["whisper"] for message in posted
    )
    assert await game.public_state() == before
    assert "rehearsal" not in (await game.ask("recap", spoilers=True))["text"].lower()


def wrapping(path, body):
    return f"const original = {path}; {path} = async function (...args) {{ {body} }}"


BREAKS = {
    "Make a caster": "Hooks.on('preCreateActor', () => false)",
    "Cast a spell: The game system's cast did not reach": "pf1.documents.item.ItemPF.prototype.use = async () => {}",
    "Cast a spell: The game system or a module rejected": "Hooks.on('pf1PreActionUse', () => false)",
    "Cast a spell: The sheet has": """Hooks.on('preUpdateItem', (item, change) => {
        if (change.system?.preparation) change.system.preparation.value = 0 })""",
    "Overdraw": "let casts = 0;"
    + wrapping("pf1.documents.item.ItemPF.prototype.use", "return casts++ ? undefined : original.apply(this, args)"),
    "Take the penalty: Her rolls are changed by 0": """Hooks.on('pf1PreActorRollSave', (actor, options) => {
        options.parts = options.parts.filter(part => !part.includes('deficit')) })""",
    "Undo the cast": "Hooks.on('preDeleteItem', () => false)",
    "Rest: One rest was booked 0 times": "Hooks.on('pf1PreActorRest', () => false)",
}


@one_system
@pytest.mark.parametrize("step", BREAKS)
async def test_a_broken_step_is_named_and_nothing_is_left_behind(game, step):
    await game.gm.eval(f"() => {{ {BREAKS[step]} }}")
    await game.gm.eval("() => standin.shorten(5000, 300)")
    lines = (await rehearse(game)).splitlines()

    [failed] = [line for line in lines if line.startswith("[failed]")]
    assert failed.startswith(f"[failed] {step}")
    assert lines[-2:] == [failed, "[passed] Remove the caster and her messages"]
    assert "The rehearsal failed" in await dialog_text(game.gm)
    await assert_no_trace(game)


@one_system
async def test_a_rehearsal_that_is_interrupted_is_cleaned_up_by_the_next_tab(game):
    held = game.world.fault(
        1, "hold", when=lambda write: write.type == "Item" and "spellbridgeDebt0" in str(write.data)
    )
    await game.gm.page.click("#spellbridge-light")
    await game.gm.press("rehearse")
    await held.reached.wait()
    await game.gm_leaves()
    held.release()
    assert TRIAL in str(game.world.actors)

    await game.gm_returns()
    await assert_no_trace(game)


@one_system
async def test_under_a_rule_with_no_overdraw_those_steps_are_skipped(game):
    await game.set_rules(when_short="refuse")
    report = await rehearse(game)

    assert (report.count("[passed]"), report.count("[skipped]")) == (5, 2), report


@one_system
async def test_a_newer_system_is_offered_a_rehearsal_and_can_be_switched_on_after_it(game):
    for tab in (game.gm, game.alice):
        await tab.reload_with("**/systems/pf1/system.mjs", lambda source: source + ";game.system.version = '12.0';")
    await light(game.gm, "acting")
    await game.gm.page.get_by_text("Something was updated").wait_for()
    await game.gm.press("rehearse")
    await game.gm.page.get_by_text("newer than Spellbridge knows").wait_for()
    await game.cast(tab=game.gm)
    assert await game.mana() == 7

    await game.gm.press("switchOn")
    await game.alice.until("uuid => fromUuidSync(uuid).system.resources.mana?.value === 7", game.mira)
    await game.cast()
    assert await game.mana() == 6


@pytest.mark.parametrize("driver", ["generic", "pf1"], indirect=True)
async def test_it_passes_under_presets_with_conditions_hit_points_or_no_pool(game):
    for preset in ("vitalizing", "hit-points", "roll-to-cast", "power-points"):
        await game.set_rules(preset=preset)
        report = await rehearse(game)
        assert "[failed]" not in report, f"{preset}: {report}"
        await game.gm.page.locator(".spellbridge-dialog .form-footer [data-action=close]").click()
