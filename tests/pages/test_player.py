"""The player's page on a 360 px touch screen, over plain http under a name that is no secure context."""

import re

import pytest
from playwright.async_api import expect

from spellrules.points.layers import presets
from tests.bridge import fourth_system
from tests.bridge.requests import AHEAD, adjust, cast, focus_cast, mage, show, sorcerer, spell, standing, undo, wizard
from tests.conftest import launch
from tests.daemon import Daemon

expect.set_options(timeout=20_000)

HOST = "phone.test"
LONG_NAME = "<img src=x onerror=alert(1)> " + "Transmogrification" * 4


def mira(**fields):
    request = wizard(abilities={"int": 16}, **fields)
    known = [spell("Shield", 1) | {"components": ["verbal"]}, spell("Haste", 3), spell("Fly", 3), spell(LONG_NAME, 1)]
    request["caster"]["spellbooks"][0] |= {"class": "wizard", "ability": "int", "caster_level": 5, "spells": known}
    return request


@pytest.fixture(scope="module")
async def phone_daemon(tmp_path_factory):
    async with Daemon(tmp_path_factory.mktemp("phones"), "--allow-host", HOST) as daemon:
        yield daemon


@pytest.fixture(scope="module")
async def phone_browser(playwright):
    browser = await launch(playwright, f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server")
    yield browser
    await browser.close()


class Phone:
    def __init__(self, page, table, gm):
        self.page, self.table, self.gm = page, table, gm
        self.panel, self.pools = page.get_by_role("dialog"), page.locator("header")
        self.address = f"http://{HOST}:{table.daemon.port}/player"

    async def open(self, *sheets, **invitation):
        for sheet in sheets:
            await self.gm.do(sheet)
        invitation = {"casters": [sheet["caster"]["id"] for sheet in sheets]} | invitation
        self.invited = await self.gm.ask(type="invite", role="player", name="Alice", **invitation)
        await self.page.goto(f"{self.address}#token={self.invited['token']}")

    async def tap(self, *names):
        """Each name begins the label of a button: in the panel while that is open, and otherwise on the page."""
        for name in names:
            # A form has a Close button too while its request is out, so this waits for the card.
            within = "dialog:has(article)" if name == "Close" else ":is(dialog, body:not(:has(dialog)))"
            buttons = self.page.locator(f"{within} button")
            await buttons.filter(has_text=re.compile(f"^{re.escape(name)}")).first.tap()

    async def entries(self, kind):
        return [entry for entry in (await self.gm.ask(type="history"))["entries"] if entry["kind"] == kind]

    async def assert_fits(self):
        boxes = "document.querySelectorAll('main, header, .panel-body, .sb-odds')"
        too_wide = f"[...{boxes}].filter(e => e.scrollWidth > e.clientWidth)"
        assert await self.page.evaluate(f"{too_wide}.length") == 0


class Wifi:
    """Stands between the page and the daemon, and can lose what goes either way while the link still looks open."""

    def __init__(self):
        self.loses_requests = self.loses_answers = False

    def route(self, page_side):
        daemon_side = page_side.connect_to_server()
        page_side.on_message(lambda frame: self.loses_requests or daemon_side.send(frame))
        daemon_side.on_message(lambda frame: self.loses_answers or page_side.send(frame))


@pytest.fixture
async def phone(phone_browser, phone_daemon):
    """Also fails a test in which the page throws or breaks its security policy."""
    screen = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    context, faults = await phone_browser.new_context(**screen), []
    page, table = await context.new_page(), phone_daemon.add_table()
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    gm = await table.gm()
    yield Phone(page, table, gm)
    await context.close()
    await gm.close()
    assert faults == []


async def test_two_taps_cast_and_her_cards_follow_the_gms_corrections(phone):
    await phone.open(mira())
    await expect(phone.page.get_by_role("button", name="Haste")).to_contain_text("3 mana")
    assert (await phone.page.evaluate("isSecureContext"), phone.page.url) == (False, phone.address)
    await phone.assert_fits()
    await phone.tap("Haste", "Cast")
    await expect(phone.panel).to_contain_text("The spell is cast")
    await expect(phone.pools).to_contain_text("2 / 5")
    [entry] = await phone.entries("cast")
    assert entry["by"] == "Alice"

    await phone.tap("Close", LONG_NAME, "Cast")
    await expect(phone.panel.locator(".sb-title")).to_have_text(LONG_NAME)
    await phone.assert_fits()
    await phone.gm.do(undo(entry))
    await phone.page.reload()
    await phone.tap("Cards")
    await expect(phone.page.locator(".sb-undone")).to_contain_text("Haste")
    await expect(phone.page.locator("main button, main img")).to_have_count(0)


async def test_the_quote_follows_her_pool_and_shows_the_odds(phone):
    await phone.open(mira(), own_dice=True)
    await phone.tap("Haste")
    await expect(phone.panel).to_contain_text("2 / 5")
    await phone.gm.do(adjust(set=1))
    await expect(phone.panel).to_contain_text("−2 / 5")
    await expect(phone.panel.get_by_role("table")).to_contain_text("%")
    await phone.assert_fits()
    await phone.panel.get_by_text("More options").tap()
    await phone.panel.get_by_label("Dice rolled at the table").fill("20")
    await phone.tap("Cast")
    await expect(phone.panel).to_contain_text("entered")
    await expect(phone.pools).to_contain_text("−1")


async def test_she_can_cast_under_every_preset(phone):
    sheet = mira(max_hp=30)
    await phone.open(sheet)
    for number, preset in enumerate([preset.id for preset in presets()], 1):
        assert (await phone.gm.ask(type="set_rules", rules={"preset": preset}))["type"] == "done"
        if preset == "power-points":
            await expect(phone.page.get_by_role("alert")).to_contain_text("psion")
        sheet["caster"]["spellbooks"][0]["class"] = "psion" if preset == "power-points" else "wizard"
        await phone.gm.do(sheet)
        await phone.gm.do(type="rest", caster="mira")
        [pool, *_] = (await standing(phone.gm))["pools"] or [{"text": "hp"}]
        await expect(phone.pools).to_contain_text(pool["text"])
        await phone.tap("Haste", "Cast")
        await expect(phone.panel.locator(".sb-card")).to_contain_text("Haste")
        await phone.tap("Close")
        assert len(await phone.entries("cast")) == number, preset


async def test_a_rule_system_with_no_javascript_of_its_own_can_be_played(phone, tmp_path):
    daemon = await Daemon(tmp_path, "--allow-host", HOST).start(launcher=(fourth_system.__file__,))
    try:
        runes = Phone(phone.page, daemon.table(), await daemon.table().gm())
        await runes.open({"type": "put_caster", "caster": {"id": "edda", "name": "Edda"}})
        await runes.tap("Carve")
        await runes.panel.get_by_label("Rune").fill("Fehu")
        await expect(runes.panel).to_contain_text("One rune")
        await runes.tap("Use")
        await expect(runes.panel).to_contain_text("It glows")
        await expect(runes.pools).to_contain_text("2 / 3")
    finally:
        await daemon.stop()


async def test_metatholm_is_paid_for_ended_and_given_up(phone):
    sheet = mage()
    sheet["caster"]["metatholm"]["spells"] = [focus_cast(lasts={"hours": 1})["spell"]]
    await phone.open(sheet, own_dice=True)
    await phone.tap("Stone Skin")
    await phone.panel.get_by_label("Strength", exact=True).fill("2")
    await phone.panel.get_by_label("Speed", exact=True).select_option(label="Normal")
    await phone.panel.get_by_text("More options").tap()
    await phone.panel.get_by_label("Dice rolled at the table").fill("8 9 10 8 9")
    await phone.assert_fits()
    await phone.tap("Cast")
    await expect(phone.panel.get_by_role("button", name="Pay")).to_be_in_viewport()
    await expect(phone.panel.get_by_role("article").get_by_role("button")).to_have_count(0)
    await phone.tap("Pay")
    await expect(phone.panel).to_contain_text("The spell is cast")
    await expect(phone.pools).to_contain_text("1 / 3")
    await phone.tap("Close")
    await expect(phone.page.get_by_role("region", name="In force")).to_contain_text("left")
    await phone.tap("End", "End the spell")
    await expect(phone.panel).to_contain_text("The spell ends")

    await phone.gm.do(focus_cast())
    await phone.tap("Close", "Give")
    await expect(phone.panel).to_contain_text("The spell is given up")
    assert ((await standing(phone.gm, "ilka"))["lasting"], len(await phone.entries("decide"))) == ([], 2)


async def test_a_running_spell_is_listed_and_she_can_end_it(phone):
    await phone.open(mira())
    await phone.gm.do(cast(3) | {"spell": spell("Haste", 3) | {"repeatable": True}})
    in_force = phone.page.get_by_role("region", name="In force")
    await expect(in_force).to_contain_text("HasteRunning")
    await phone.tap("End", "End the spell")
    await expect(in_force).to_have_count(0)


async def test_she_uses_an_ability_rests_and_prepares(phone):
    await phone.open(mira(special_abilities=[{"id": "hex", "name": "Hex", "per_day": 1}]))
    await phone.tap("Hex")
    await expect(phone.panel).to_contain_text("1 left")
    await expect(phone.panel.get_by_label("Dice rolled at the table")).to_have_count(0)
    await phone.tap("Use", "Close", "Haste", "Cast", "Close", "Rest")
    await expect(phone.page.get_by_role("button", name="Prepare")).to_be_disabled()
    await phone.tap("Long rest", "Rest", "Close", "Prepare")
    await phone.panel.get_by_role("checkbox", name="Fly").check()
    await expect(phone.panel.get_by_role("button", name="Prepare")).to_be_disabled()
    await phone.panel.get_by_role("checkbox", name="Haste").uncheck()
    await phone.assert_fits()
    await phone.tap("Prepare", "Close", "Spells")
    await expect(phone.page.get_by_role("button", name="Fly")).to_contain_text("3 mana")
    await expect(phone.page.get_by_role("button", name="Hex")).to_contain_text("1 left")


async def test_a_refusal_is_passed_to_the_gm(phone):
    await phone.open(mira())
    await phone.tap("Shield")
    await phone.panel.get_by_text("More options").tap()
    await phone.panel.get_by_label("Silenced").check()
    await phone.tap("Ask the GM", "Withdraw")
    for allow, words in ((False, "The GM says no"), (True, "The GM allows it")):
        await phone.tap("Ask the GM")
        await expect(phone.panel).to_contain_text("Waiting for the GM")
        await expect(phone.panel.get_by_role("button", name="Cast")).to_be_disabled()
        [referral] = (await phone.gm.ask(type="presence"))["referrals"]
        await phone.gm.ask(type="answer_referral", referral=referral["referral"], allow=allow)
        await expect(phone.panel).to_contain_text(words)
        await expect(phone.page.locator("main")).to_contain_text(f"Shield: {words}")
    await phone.tap("Cast")
    await expect(phone.panel).to_contain_text("The spell is cast")


async def test_she_switches_casters_and_sees_the_party_as_viewers_do(phone):
    for request in (sorcerer(id="spy", name="Zora"), show("spy", alias="A stranger"), mage(id="lich", hidden=True)):
        await phone.gm.do(request)
    await phone.open(mira(), mage())
    await phone.tap("Ilka")
    await expect(phone.pools).to_contain_text("Magic Power")
    await phone.tap("Party")
    await phone.gm.do(cast(2, caster="spy"))
    await phone.gm.do(focus_cast(AHEAD, caster="lich"))
    await expect(phone.page.locator("main")).to_have_text("A strangerMana4 / 6")
    await phone.gm.ask(type="set_rules", rules={"threshold": [{"at_most": "4", "condition": "fatigued"}]})
    await expect(phone.page.locator("main")).to_have_text("A strangerMana4 / 6Fatigued")

    await phone.gm.ask(type="change_invite", invite=phone.invited["invite"], casters=["newcomer"])
    await phone.tap("Spells")
    await expect(phone.page.locator("main")).to_contain_text("None of your casters")
    await phone.gm.ask(type="revoke", invite=phone.invited["invite"])
    await expect(phone.page.get_by_role("heading")).to_have_text("This link no longer works")
    await phone.open(mira())
    await expect(phone.pools).to_contain_text("5 / 5")


@pytest.mark.parametrize("lost", ["loses_requests", "loses_answers"])
@pytest.mark.parametrize("away_seconds", [12, 600])
async def test_a_cast_across_lost_wifi_is_booked_once(phone, lost, away_seconds):
    wifi, page = Wifi(), phone.page
    await page.route_web_socket("**/ws", wifi.route)
    await page.clock.install()
    await phone.open(mira())
    await phone.tap("Haste")
    await expect(phone.panel.get_by_role("button", name="Cast")).to_be_enabled()
    wifi.loses_answers = True
    setattr(wifi, lost, True)
    await phone.tap("Cast")
    await expect(phone.panel.get_by_role("button", name="Cast")).to_be_disabled()
    if lost == "loses_answers":
        await phone.gm.next("entry", kind="cast")
    await page.clock.fast_forward(away_seconds * 1000)
    await expect(phone.panel).to_contain_text("Haste will not be counted twice")

    wifi.loses_requests = wifi.loses_answers = False
    if away_seconds < 60:
        await page.evaluate("dispatchEvent(new Event('online'))")
    else:
        # A phone that has been locked for long discards the page.
        await page.reload()
    if (lost, away_seconds) == ("loses_requests", 600):
        await expect(page.get_by_role("status")).to_contain_text("Haste never reached")
        assert await phone.entries("cast") == []
        await phone.tap("Send it now")
    await expect(phone.panel).to_contain_text("The spell is cast")
    await expect(phone.pools).to_contain_text("2 / 5")
    assert len(await phone.entries("cast")) == 1


async def test_a_woken_phone_does_not_wait_for_its_dead_link_to_time_out(phone):
    links = []
    await phone.page.route_web_socket("**/ws", lambda page_side: (links.append(Wifi()), links[-1].route(page_side)))
    # A locked phone runs no timers.
    await phone.page.clock.install(time=1000)
    await phone.page.clock.pause_at(2000)
    await phone.open(mira())
    await expect(phone.pools).to_contain_text("5 / 5")
    links[0].loses_answers = True
    await phone.gm.do(adjust(set=1))
    await phone.page.clock.set_system_time(2300)
    await phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(phone.pools).to_contain_text("1 / 5")


async def test_without_a_players_link_it_says_what_to_do(phone):
    await phone.page.goto(phone.address)
    await expect(phone.page.get_by_role("heading")).to_have_text("You need an invitation")
    await phone.page.goto(f"{phone.address}#token={phone.table.viewer_token}")
    await expect(phone.page.get_by_role("heading")).to_have_text("This is not a player's link")
