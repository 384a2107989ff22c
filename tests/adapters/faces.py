"""One face for every tabletop: what Alice and the GM do, and what they see. Where tabletops must differ, it is here."""

import re

from tests.foundry.game import dialog_text, told
from tests.roll20.game import POOL, looks, until

EVERYONE = {"gm", "alice", "bob"}


class Face:
    def __init__(self, game):
        self.game, self.wire = game, game.wire
        self.mana, self.set_mana, self.overdraw, self.entries = game.mana, game.set_mana, game.overdraw, game.entries

    def looks(self, hp=20, spent=0, penalties=()):
        """What `sheet` should give."""
        return {"hp": hp, "copies": self.copies and self.copies - spent, "penalties": list(penalties)}

    async def caster(self):
        [caster] = (await self.ask("state"))["casters"]
        return caster

    async def corrected(self, kind):
        await until(lambda: self.entries(kind))
        await self.game.settled()


class FoundryFace(Face):
    chat_of_a_cast, chat_of_a_refusal = ("card", "spell"), ()

    def __init__(self, game):
        super().__init__(game)
        self.driver, self.ask, self.sheet = game.driver, game.ask, game.sheet
        self.pool, self.copies = game.driver.pool, game.driver.copies

    async def cast(self, *, private=False):
        await self.game.alice.roll_mode("gmroll" if private else "publicroll")
        await self.game.cast()
        assert self.game.world.refused == []

    async def quote(self):
        await self.driver.cast(self.game.alice, self.game.mira)
        return await dialog_text(self.game.alice)

    async def call_off(self):
        await self.game.alice.press("cancel")
        await self.game.finish()

    async def rest(self):
        await self.driver.rest(self.game.alice, self.game.mira)
        await self.game.settled()

    async def amend(self, card, outcome, damage):
        await self.game.press_on_card(card, "[data-sb-amend]")
        await self.game.gm.page.check(f"[name=outcome][value={outcome}]")
        await self.game.gm.page.fill("[name=damage]", str(damage))
        await self.game.gm.press("amend")
        await self.corrected("amend")

    async def undo(self, card):
        await self.game.press_on_card(card, "[data-sb-undo]")
        await self.corrected("undo")

    async def set_hp(self, hp):
        await self.driver.set_hp(self.game.alice, self.game.mira, hp)

    async def break_sheet(self):
        """Returns the words that the error must hold."""
        return await self.driver.break_sheet(self.game.gm, self.game.mira)

    async def told(self, text):
        await told(self.game.alice, text)

    def cards(self):
        """The card of each cast that was booked."""
        return self.game.cards(self.driver.spell)

    def readers(self, card):
        return {user for user in EVERYONE if not card["whisper"] or self.game.world.user_ids[user] in card["whisper"]}

    def chat(self):
        """Each message, as our `card`, the system's own `spell`, or a `notice`."""
        return tuple(
            "card" if each in self.cards() else "spell" if self.driver.is_spell_card(each) else "notice"
            for each in self.game.world.messages
        )

    def spells_that_work(self):
        return len(self.game.spell_cards())


class Roll20Face(Face):
    """The spell's own card always comes first, so a spell is stopped by a card that says so."""

    chat_of_a_cast, chat_of_a_refusal = ("spell", "card"), ("spell", "notice")
    cards_of_a_whisper = 2
    """A whisper has one reader."""
    pool, copies = POOL, 4

    def ask(self, kind, **fields):
        return self.game.console.ask(type=kind, **fields)

    async def cast(self, *, private=False):
        await self.game.cast(prefix="/w gm " if private else "")

    async def quote(self):
        self.offer = await self.game.cast()
        assert self.offer.is_shown_to("bob")
        assert "Not cast until" in self.offer.text
        return self.offer.text

    async def call_off(self):
        assert "Called off" in (await self.game.press(self.offer, "Call it off")).text
        assert "has been answered" in (await self.game.press(self.offer, "Cast")).text

    async def rest(self):
        await self.game.say("alice", "!mana rest")

    async def amend(self, card, outcome, damage):
        command = card.buttons[f"Make it {outcome}"]
        await self.game.say("gm", command.replace(outcome, f"{outcome} {damage}"))

    async def undo(self, card):
        await self.game.press(card, "Undo", "gm")
        assert "undone already" in (await self.game.press(card, "Undo", "gm")).text

    async def set_hp(self, hp):
        await self.game.edit({self.game.sheet.hp: str(hp)})
        await self.game.roll20.advance(ms=1000)

    async def break_sheet(self):
        await self.game.edit({self.game.sheet.will: "lots"})
        return f'The attribute {self.game.sheet.will} should be a whole number, but is "lots"'

    async def told(self, text):
        card = self.game.cards()[-1]
        assert self.readers(card) >= {"gm", "alice"}
        assert text in card.text

    async def sheet(self):
        """Her token must agree with her sheet and her pool. The copies left are those that `!mana` lists."""
        hp, penalty, *_ = seen = await self.game.looks()
        assert seen == looks(await self.mana(), hp, penalty)
        copies = re.search(r"Shield ×(\d+)", (await self.game.say("alice", "!mana")).text)[1]
        return {"hp": hp, "copies": int(copies), "penalties": [penalty] if penalty else []}

    def cards(self):
        return [card for card in self.game.cards() if "Shield Level 1" in card.text]

    def readers(self, card):
        return {user for user in EVERYONE if card.is_shown_to(user)}

    def chat(self):
        shown = [each for each in self.game.roll20.chat if each.is_card or each.rolltemplate]
        return tuple("card" if each in self.cards() else "spell" if each.rolltemplate else "notice" for each in shown)

    def spells_that_work(self):
        stops = ("Ignore the spell's own card", "Not cast, and not paid for")
        stopped = [card for card in self.game.cards() if any(words in card.text for words in stops)]
        return self.chat().count("spell") - len(stopped)
