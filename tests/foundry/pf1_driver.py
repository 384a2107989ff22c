"""Drives Pathfinder 1st edition."""

from tests.standins import pf1

ACTOR = "fromUuidSync(uuid)"


class Pf1:
    system, generation = "pf1", 13
    pool, spell, copies = 7, "Magic Missile", 2
    build = pf1
    roll_button = "attack_full"
    reflex_save = "rollSavingThrow('ref', {skipDialog: true})"

    def caster(self, name="Mira"):
        return pf1.wizard(name)

    def npc(self):
        return self.caster("Bog Hag") | {"type": "npc", "prototypeToken": {"actorLink": False}}

    def item_id(self, actor):
        """What an intent calls `spell` in this stored actor."""
        return next(item["_id"] for item in actor["items"] if item["name"] == self.spell)

    async def cast(self, tab, uuid, spell=None):
        """Starts a cast, past the system's own dialogs. `window.casting` resolves when it has ended either way."""
        use = f"{ACTOR}.items.getName(name).use({{skipDialog: true}})"
        await tab.eval(f"([uuid, name]) => {{ window.casting = {use} }}", [uuid, spell or self.spell])

    async def rest(self, tab, uuid):
        """A rest that refills the pool and heals nothing."""
        await tab.eval(f"async uuid => {{ await {ACTOR}.performRest({{restoreHealth: false}}) }}", uuid)

    async def pass_dialog(self, tab):
        """Goes past the system's own dialog for a spell that rolls nothing."""
        await tab.press(self.roll_button)

    async def concentrate_from_card(self, tab):
        await tab.page.locator("#chat [data-action=concentration]").first.click()
        await tab.press("normal")

    def give_condition(self, condition):
        return f"await actor.setCondition('{condition}', true)"

    async def set_hp(self, tab, uuid, hp):
        update = f"{ACTOR}.update({{'system.attributes.hp.value': hp}})"
        await tab.eval(f"async ([uuid, hp]) => {{ await {update} }}", [uuid, hp])

    async def remove_penalty(self, tab, uuid):
        await tab.eval(f"async uuid => {{ await {ACTOR}.items.get('spellbridgeDebt0').delete() }}", uuid)

    async def break_sheet(self, tab, uuid):
        """Changes the sheet's shape in the GM's tab, and returns the field that the error must name."""
        await tab.eval(f"uuid => {{ delete {ACTOR}.system.attributes.savingThrows.will.total }}", uuid)
        return "savingThrows.will.total"

    async def sheet(self, tab, uuid):
        """Hit points, copies of `spell` left, and the figure of each penalty of ours that is in force."""
        script = f"""([uuid, name]) => ({{
            hp: {ACTOR}.system.attributes.hp.value,
            copies: {ACTOR}.items.getName(name).system.preparation.value,
            penalties: {ACTOR}.itemTypes.buff.filter(buff => buff.flags.spellbridge && buff.system.active)
                .map(buff => Number(buff._source.system.changes[0].formula)),
        }})"""
        return await tab.eval(script, [uuid, self.spell])

    def is_spell_card(self, message):
        """Whether a stored message is the system's own card, which shows that the spell went on."""
        return "item-card" in message["content"]
