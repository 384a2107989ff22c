"""Metatholm, played through the generic adapter's windows and the cards."""

import pytest
from playwright.async_api import expect

from tests.foundry.game import STRAINED, told
from tests.foundry.generic_driver import Generic, fill, icons, ilka, open_cast, press, submit, unfold, window, wizard

CHOICES = "#chat [data-sb-request]"
WINS = [9, 9, 9, 1, 1]
"""For three dice against one or two."""


@pytest.fixture
def driver():
    return Generic()


@pytest.fixture
async def game(empty):
    game = await empty.begin(ilka())
    await game.world.add_token(game.mira)
    return game


async def cast(game, spell, dice, effort="normal 1", trigger=None):
    form = await open_cast(game.alice, game.mira, spell)
    speed, strength = effort.split()
    await form.get_by_label("Speed", exact=True).select_option({"snap": "0", "normal": "1", "slow": "2"}[speed])
    await fill(form, {"Strength": strength})
    if trigger:
        await unfold(form, "More options")
        await fill(form, {"Ends when": trigger})
    game.wire.dice = dice
    await submit(game, form, "Cast")


def speed_in(form):
    return form.get_by_label("Speed", exact=True).locator("option:checked")


async def answer(game, tab, label):
    before = len(await game.entries("decide"))
    await press(tab.page.locator("#chat"), label)
    await game.world.until(lambda: len(game.wire.requests("decide")) > before)
    await game.settled()


async def pools(game):
    """Magic Power, and the health on the system's own sheet."""
    return (await game.standing())["magic_power"], game.world.source(game.mira)["system"]["health"]["value"]


async def start_combat(game):
    """Ilka goes first, and somebody else second."""
    script = """async uuid => {
        const combatants = [{actorId: fromUuidSync(uuid).id, initiative: 20}, {initiative: 10}];
        await (await Combat.create({combatants})).startCombat();
    }"""
    await game.gm.eval(script, game.mira)
    await game.alice.until("() => game.combat?.started")


async def move_on(game, step):
    await game.gm.eval(f"async () => {{ await game.{step} }}")
    await game.settled()


async def test_the_tokens_cast_button_shows_the_daemons_odds_with_slow_first(game):
    await game.alice.open_hud(game.mira)
    await press(game.alice.page.locator("#token-hud"), "Cast")
    form = window(game.alice)
    await expect(speed_in(form)).to_contain_text("Slow")

    spell = {"name": "Stone Skin", "focus": "Body", "level": 2}
    quote = await game.ask("focus_quote", caster=(await game.standing())["id"], spell=spell, strength=1, speed="slow")
    cells = [cell for row in quote["view"]["table"]["rows"] for cell in row["cells"]]
    await expect(form.locator(".sb-odds td")).to_have_text(cells)
    await form.locator(".sb-odds tbody tr").last.click()
    await expect(form.get_by_label("Strength", exact=True)).not_to_have_value("1")


async def test_a_free_cast_shows_every_die_and_costs_nothing(game):
    await cast(game, "Mend", [10, 4, 2, 3, 5])

    assert len(game.cards("10+4, 2, 3")) == 1
    assert await pools(game) == (3, 12)


async def test_a_choice_waits_through_reloads_and_a_restart(game):
    await cast(game, "Stone Skin", [1, 2, 9, 9], "normal 2")
    assert await icons(game.gm) == []
    await game.stop_daemon()
    await game.start_daemon()
    for tab in (game.gm, game.alice):
        await tab.reload()
    await game.settled()

    bob = await game.join("bob")
    assert await bob.page.locator("#chat .sb-card").count() == 1
    assert await bob.page.locator("#chat .sb-card button").count() == 0
    await answer(game, game.alice, "Pay 2 Magic Power")
    assert await pools(game) == (1, 12)
    assert await icons(game.gm) == ["Stone Skin"]


async def test_the_gm_pays_with_life_force_for_an_absent_player_and_can_undo_it(game):
    await cast(game, "Long Stride", [1, 9, 9, 9, 9, 9], "normal 5")
    await game.alice.close()
    await answer(game, game.gm, "Pay with 2 Life Force")
    assert await pools(game) == (0, 10)

    await game.press_on_card(game.cards()[0], "[data-sb-undo]")
    await game.world.until(lambda: game.wire.requests("undo"))
    await game.settled()
    assert await pools(game) == (3, 12)
    assert await icons(game.gm) == []


async def test_giving_up_costs_nothing_and_is_final(game):
    await cast(game, "Stone Skin", [1, 2, 9])
    await answer(game, game.alice, "Give up")
    form = await open_cast(game.alice, game.mira)

    assert await pools(game) == (3, 12)
    assert (await game.standing())["pending"] == []
    assert await form.locator(".spellbridge-panel button").count() == 0


async def test_a_cards_choices_go_once_made_and_return_with_an_undo(game):
    await cast(game, "Stone Skin", [1, 2, 9])
    await answer(game, game.alice, "Give up")
    await game.gm.reload()
    await game.settled()
    for tab in (game.alice, game.gm):
        await tab.page.locator(CHOICES).first.wait_for(state="attached")
        await expect(tab.page.locator(f"{CHOICES}:visible")).to_have_count(0)

    await game.ask("undo", entry=(await game.entries("decide"))[0]["seq"])
    await expect(game.alice.page.locator(f"{CHOICES}:visible")).to_have_count(2)


async def test_a_cards_end_button_goes_with_its_spell(game):
    await cast(game, "Long Stride", [9, 1])
    await expect(game.alice.page.locator(f"{CHOICES}:visible")).to_have_text("End the spell")

    await move_on(game, "time.advance(3600)")
    await expect(game.alice.page.locator(f"{CHOICES}:visible")).to_have_count(0)


async def test_the_last_life_force_is_death_and_a_rest_does_not_heal_it(empty):
    game = await empty.begin(ilka(magic_force=1, health=1))
    await cast(game, "Stone Skin", [1, 2, 9, 9], "normal 2")
    await answer(game, game.alice, "Pay with 1 Life Force and die")
    form = await open_cast(game.alice, game.mira)
    await form.get_by_role("alert").get_by_text("no Life Force left").wait_for()

    await press(form, "Rest")
    await game.world.until(lambda: game.wire.requests("rest"))
    await game.settled()
    assert await pools(game) == (1, 0)


async def test_in_combat_slow_casting_and_a_lasting_spell_end_by_the_round(game):
    await start_combat(game)
    form = await open_cast(game.alice, game.mira)
    await expect(speed_in(form)).to_have_text("Normal")
    await cast(game, "Stone Skin", WINS, "slow 1")

    seen = [sorted(await icons(game.gm))]
    for _ in range(3):
        await move_on(game, "combat.nextRound()")
        seen.append(await icons(game.gm))
    assert seen == [["Slow casting: cannot move or defend", "Stone Skin"], ["Stone Skin"], ["Stone Skin"], []]


async def test_with_two_gms_a_spell_cast_last_in_the_round_ends_once_with_its_last_round(game):
    await game.join("assistant")
    await start_combat(game)
    await move_on(game, "combat.nextTurn()")
    await cast(game, "Stone Skin", WINS)

    seen = []
    for _ in range(5):
        await move_on(game, "combat.nextTurn()")
        seen.append(await icons(game.gm))
    assert seen == [["Stone Skin"]] * 4 + [[]]
    assert len(game.cards("A spell ends")) == 1


async def test_three_spells_that_end_together_leave_a_foreign_status_alone(game):
    await game.toggle("prone")
    foreign = await icons(game.gm)
    for _ in range(3):
        await cast(game, "Long Stride", [9, 1])
    assert len(await icons(game.gm)) == 4

    await move_on(game, "time.advance(3600)")
    assert await icons(game.gm) == foreign


@pytest.mark.parametrize(("mode", "shown"), [("publicroll", ["Long Stride"]), ("gmroll", [])])
async def test_a_spell_of_hours_ends_by_the_worlds_time(game, mode, shown):
    await game.alice.roll_mode(mode)
    await cast(game, "Long Stride", [9, 1])
    await move_on(game, "time.advance(3599)")
    assert await icons(game.gm) == shown
    assert len((await game.standing())["lasting"]) == 1

    await move_on(game, "time.advance(1)")
    assert await icons(game.gm) == (await game.standing())["lasting"] == []
    [card] = game.cards("A spell ends")
    assert (game.world.user_ids["alice"] in card["whisper"], bool(card["whisper"])) == (not shown, not shown)

    await move_on(game, "time.advance(-60)")
    assert len((await game.standing())["lasting"]) == 1


async def test_a_caster_cancels_for_free_but_in_combat_only_on_her_turn(game):
    await cast(game, "Long Stride", [9, 1])
    await start_combat(game)
    await move_on(game, "combat.nextTurn()")
    form = await open_cast(game.alice, game.mira)
    await press(form, "End")
    await told(game.alice, "only on its caster's turn")

    await move_on(game, "combat.nextTurn()")
    await press(form, "End")
    await game.world.until(lambda: game.cards("At no cost"))
    await game.settled()
    assert await icons(game.gm) == []
    assert await pools(game) == (3, 12)


async def test_only_the_gm_fires_a_trigger(game):
    trigger = "an <b>ally</b> comes near"
    await cast(game, "Long Stride", [9, 1], trigger=trigger)
    own, gms = [(await open_cast(tab, game.mira)).locator(".spellbridge-panel") for tab in (game.alice, game.gm)]
    assert trigger in await own.inner_text()
    assert await own.locator("button").all_inner_texts() == ["End"]

    await press(gms, "Trigger")
    await own.locator("button").wait_for(state="detached")
    assert await icons(game.gm) == []


async def test_with_the_daemon_away_the_window_says_so_and_tries_again(game):
    game.wire.cut()
    await game.alice.eval("() => { standin.shorten(2500, 100); standin.shorten(3000, 200) }")
    form = await open_cast(game.alice, game.mira)
    await form.get_by_text("not answering").wait_for()
    await expect(form.locator("[type=submit]")).to_be_disabled()
    game.wire.mend()
    await game.settled()
    await game.alice.eval("() => standin.shorten(2500, 2500)")

    await form.locator(".sb-odds").wait_for()


async def test_an_outdated_button_asks_again_with_choices_that_work(game):
    await cast(game, "Long Stride", [1, 9, 9, 9, 9, 9], "normal 5")
    await game.driver.set_hp(game.alice, game.mira, 2)
    await game.settled()
    await press(game.alice.page.locator("#chat"), "Pay with 2 Life Force")
    dialog = game.alice.page.locator(".spellbridge-dialog")
    await expect(dialog).to_contain_text("Pay with 2 Life Force and die")
    assert await pools(game) == (3, 2)

    await press(dialog, "Give up")
    await game.world.until(lambda: len(game.wire.requests("decide")) == 2)
    await game.settled()
    assert ((await game.standing())["pending"], await pools(game)) == ([], (3, 2))


async def test_rounds_follow_her_own_fight_and_going_back_restores_her_spell(game):
    await start_combat(game)
    await cast(game, "Stone Skin", WINS)
    await game.gm.eval("""async () => {
        window.hers = game.combat;
        await hers.update({active: false});
        window.other = await Combat.create({round: 9, turn: 0, combatants: [{initiative: 1}]});
    }""")

    seen = []
    for step in ["other.nextRound()", "hers.update({round: 3})", "hers.nextRound()", "hers.update({round: 3})"]:
        await game.gm.eval(f"async () => {{ await {step} }}")
        await game.settled()
        seen.append(await icons(game.gm))
    assert seen == [["Stone Skin"], ["Stone Skin"], [], ["Stone Skin"]]


async def test_a_spell_stays_over_when_its_end_is_undone_a_day_later(game):
    await cast(game, "Stone Skin", WINS)
    await game.ask("end_spell", caster=(await game.standing())["id"], spell=(await game.entries("focus_cast"))[0]["id"])
    await game.settled()
    await move_on(game, "time.advance(86400)")
    await game.ask("undo", entry=(await game.entries("end_spell"))[0]["seq"])
    await game.settled()

    assert await icons(game.gm) == (await game.standing())["lasting"] == []


async def test_a_spell_from_the_console_starts_at_the_worlds_present_time(game):
    spell = {"name": "Ward", "focus": "Body", "level": 1, "duration": {"hours": 1}}
    left = []
    for _ in range(2):
        await game.ask("focus_cast", caster=(await game.standing())["id"], spell=spell, strength=1, dice=WINS)
        await game.settled()
        await move_on(game, "time.advance(600)")
        left += [each["seconds"] for each in (await game.standing())["lasting"]]
        await move_on(game, "time.advance(3000)")
        await move_on(game, "time.advance(86400)")

    assert left == [3000, 3000]


async def test_the_first_round_of_next_sessions_fight_brings_no_spell_back(game):
    await start_combat(game)
    await move_on(game, "combat.update({round: 2})")
    await cast(game, "Stone Skin", WINS)
    await move_on(game, "combat.update({round: 5})")
    game.wire.cut()
    await game.gm.eval("async () => { await game.combat.delete() }")
    await start_combat(game)
    await game.gm.eval("async () => { await game.combat.update({round: 3}) }")
    await game.gm.reload()
    game.wire.mend()
    await game.settled()
    await cast(game, "Long Stride", [9, 1])

    assert await icons(game.gm) == ["Long Stride"]


async def test_a_clock_that_ticks_each_second_makes_few_entries_and_ends_a_spell_on_time(game):
    await cast(game, "Stone Skin", WINS)
    [spell], before = (await game.standing())["lasting"], len(await game.entries("clock"))
    tick = "async count => { while (count--) await game.time.advance(1) }"
    await game.gm.eval(tick, spell["seconds"] - 1)
    await game.settled()
    assert await icons(game.gm) == ["Stone Skin"]

    await move_on(game, "time.advance(1)")
    assert (await icons(game.gm), len(await game.entries("clock")) - before) == ([], 1)


async def test_a_spell_from_the_console_loses_no_time_to_a_clock_that_ticks(game):
    spell, caster = {"name": "Ward", "focus": "Body", "level": 1, "duration": {"hours": 1}}, await game.standing()
    for _ in range(2):
        await game.ask("focus_cast", caster=caster["id"], spell=spell, strength=1, dice=WINS)
        await game.settled()
        await game.gm.eval("async count => { while (count--) await game.time.advance(1) }", 50)
    await move_on(game, "time.advance(600)")

    assert [each["seconds"] for each in (await game.standing())["lasting"]] == [2900, 2950]


async def test_life_force_follows_backlash_that_is_taken_from_the_same_field(empty):
    game = await empty.begin(wizard(metatholm={"magic_force": 3, "life_force_at": "health.value", "foci": {"Body": 4}}))
    await game.overdraw(STRAINED)

    assert (await game.standing())["life_force"] == 17


async def test_a_macro_casts_by_name(game):
    game.wire.dice = WINS
    call = "cast({actor, name: 'Stone Skin'}, {type: 'focus_cast', strength: 2, speed: 'slow'})"

    assert (await game.api(game.alice, call))["works"] is True
    await game.settled()
    assert await icons(game.gm) == ["Stone Skin"]
