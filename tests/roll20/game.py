"""A Roll20 game: the real Mod in the stand-in sandbox, the real extension, and the real daemon."""

import asyncio
import inspect
import re
from contextlib import AsyncExitStack

import pytest

from tests.daemon import PATIENCE
from tests.foundry.wire import Wire
from tests.roll20.browsers import NodeBrowser
from tests.roll20.sandbox import Sandbox
from tests.roll20.sheets import SHEETS, SPELLS

POOL = 12
SAVED, STRAINED, FIZZLED = [20], [8, 3], [2, 3]
"""Dice for a level 1 spell at a deficit of 1 to 3. A failure deals 3 damage."""

both_sheets = pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.01)


class Game(AsyncExitStack):
    """Alice plays Mira, Bob plays nobody, and the GM is `gm`."""

    def __init__(self, table, sheet, browser=None, sandbox=None):
        """A browser or sandbox that is not given is started for this game alone."""
        super().__init__()
        self.table, self.sheet, self.browser, self.roll20 = table, sheet, browser, sandbox
        self.names = {}

    async def __aenter__(self):
        self.roll20 = self.roll20 or await self.enter_async_context(Sandbox())
        self.push_async_callback(self.roll20.end_game)
        self.wire = await self.enter_async_context(Wire(self.table.daemon.ws_url))
        self.browser = self.browser or await self.enter_async_context(NodeBrowser())
        self.push_async_callback(self.browser.pair, paired=None)
        self.console = await self.table.gm()
        self.push_async_callback(lambda: self.console.close())
        for player in ("gm", "alice", "bob"):
            await self.roll20.add(type="player", values={"_id": player, "_displayname": player.title()})
        self.mira = await self.add_character("Mira")
        self.token = await self.roll20.add(type="graphic", values={"represents": self.mira, "statusmarkers": "red@2"})
        return self

    async def begin(self, **start):
        self.script = (await self.console.ask(type="roll20_script"))["text"]
        await self.roll20.start(script=self.script, **start)
        await self.pair(self.browser)
        self.tab = await self.open_tab()
        await self.joined(self.mira)
        return self

    async def pair(self, browser):
        await browser.pair(paired={"address": self.wire.address, "token": self.table.gm_token})

    async def open_tab(self, browser=None, player="gm"):
        tab = await (browser or self.browser).open_tab(self.roll20, player)
        self.push_async_callback(tab.close)
        return tab

    async def says(self, text, browser=None):
        """Waits until the extension's popup holds this text."""

        async def holds():
            return text in await (browser or self.browser).status()

        await until(holds)

    async def cut(self):
        self.wire.cut()
        await self.says("not running")

    async def mend(self):
        self.wire.mend()
        await self.browser.hurry(file="connection.mjs")
        await self.settled()

    async def add_character(self, name, player="alice", attributes=None):
        kind = self.sheet.kind
        character = await self.roll20.add(type="character", values={"name": name, "controlledby": player}, kind=kind)
        await self.edit(self.sheet.attributes() if attributes is None else attributes, character)
        self.names[character] = name
        return character

    async def edit(self, attributes, character=None):
        await self.roll20.edit(character=character or self.mira, attributes=attributes)

    async def joined(self, character):
        await until(lambda: self._remembered(lambda kept: character in kept["shown"]))
        await self.settled()

    async def _remembered(self, check):
        return check((await self.roll20.state())["Spellbridge"])

    async def settled(self):
        """Nothing waits in the Mod, and it has applied every entry."""

        async def is_level():
            seq = (await self.console.ask(type="state"))["seq"]
            return await self._remembered(lambda kept: not kept["outbox"] and kept["cursor"]["seq"] == seq)

        await until(is_level)

    async def say(self, player, text, *, wait=True, **fields):
        """Returns the last card that followed."""
        before = len(self.cards())
        await self.roll20.say(player=player, text=text, **fields)
        if wait:
            await self.settled()
        return next(reversed(self.cards()[before:]), None)

    async def cast(self, spell="Shield", *, character=None, player="alice", prefix="", level=None, wait=True):
        """Press the spell's own button on the sheet."""
        character = character or self.mira
        level = next((at for name, at, _ in SPELLS if name == spell), level)
        card = self.sheet.card(character, self.names[character], spell, level)
        return await self.say(player, prefix + card, wait=wait)

    async def press(self, card, label, player="alice", *, answer="", **options):
        """`answer` is what she types if the button prompts her."""
        return await self.say(player, re.sub(r"\?{.*?}", answer, card.buttons[label]), **options)

    async def overdraw(self, dice, mana=-2):
        await self.set_mana(mana)
        self.wire.dice = dice
        return await self.press(await self.cast(), "Cast")

    async def set_mana(self, mana, character=None):
        await self.console.do(type="adjust", caster=f"roll20:{character or self.mira}", set=mana)
        await self.settled()

    def cards(self, player=None):
        return [m for m in self.roll20.chat if m.is_card and (player is None or m.is_shown_to(player))]

    async def casters(self):
        return {each["sheet"]["name"]: each for each in (await self.console.ask(type="state"))["casters"]}

    async def mana(self, name="Mira"):
        return (await self.casters())[name]["standing"]["mana"]

    async def entries(self, kind):
        return [e for e in (await self.console.ask(type="history", limit=200))["entries"] if e["kind"] == kind]

    async def reported(self, **fields):
        await until(lambda: fields.items() <= self.wire.requests("report")[-1].items())

    async def add_ilka(self):
        """A Metatholm caster from the console, whom Bob plays on some other sheet. Returns her token."""
        spell = {"name": "Stone Skin", "focus": "Body", "level": 2, "duration": {"rounds": 2}}
        metatholm = {"magic_force": 4, "life_force": 10, "foci": {"Body": 4}, "spells": [spell]}
        character = await self.add_character("Ilka", "bob", {"hp": 9})
        token = await self.roll20.add(type="graphic", values={"represents": character})
        await self.console.do(type="put_caster", caster={"name": "Ilka", "metatholm": metatholm})
        await self.settled()
        return token

    async def stone_skin(self, options=""):
        """Returns the card that asks Bob to pay 2 for it."""
        self.wire.dice = [8, 9, 10, 8, 9]
        return await self.say("bob", f"!cast Stone Skin --strength 2 --speed normal --as Ilka {options}")

    async def markers(self, token=None):
        return (await self.roll20.object(id=token or self.token))["statusmarkers"]

    async def set_rules(self, **rules):
        assert (answer := await self.console.ask(type="set_rules", rules=rules))["type"] == "done", answer
        await self.settled()

    async def problems(self):
        tabletops = (await self.console.ask(type="presence"))["tabletops"]
        return [problem for tabletop in tabletops for problem in tabletop["report"].get("problems", [])]

    async def looks(self):
        """Mira's hit points, the penalty that the sheet's rolls take, and her token's markers and mana bar."""
        sheet, token = await self.roll20.attributes(character=self.mira), await self.roll20.object(id=self.token)
        [penalty] = {sheet.get(total, 0) for total in self.sheet.buff_totals}
        return int(sheet[self.sheet.hp]), penalty, token["statusmarkers"], token["bar3_value"]


def looks(mana, hp=20, penalty=0):
    return hp, penalty, f"red@2,lightning-helix@{-penalty}" if penalty else "red@2", mana
