"""The shared suites' driver for dnd5e."""

from tests.foundry.pf1_driver import ACTOR, Pf1
from tests.standins import dnd5e

UNTICKED = {"consume": {"spellSlot": False}}
FULL = {"spell1": 4, "spell2": 2, "pact": 0}


class Dnd5e(Pf1):
    """Items and hit points are stored where pf1 has them."""

    system = "dnd5e"
    pool, spell, copies = 8, "Magic Missile", None

    def __init__(self, generation):
        self.generation = generation

    def caster(self, name="Mira"):
        return dnd5e.wizard(name)

    def npc(self):
        return dnd5e.npc()

    async def cast(self, tab, uuid, spell=None, usage=None):
        use = f"{ACTOR}.items.getName(name).use(usage, {{configure: false}})"
        await tab.eval(
            f"([uuid, name, usage]) => {{ window.casting = {use} }}", [uuid, spell or self.spell, usage or {}]
        )

    async def rest(self, tab, uuid):
        script = f"""async uuid => {{
            Hooks.once("dnd5e.preRestCompleted", (_, result) => delete result.updateData.system.attributes.hp);
            await {ACTOR}.longRest({{dialog: false, chat: false}});
        }}"""
        await tab.eval(script, uuid)

    async def remove_penalty(self, tab, uuid):
        await tab.eval(f"async uuid => {{ await {ACTOR}.effects.get('spellbridgeDebt0').delete() }}", uuid)

    async def break_sheet(self, tab, uuid):
        await tab.eval(f"uuid => {{ {ACTOR}.system.abilities.wis.save = 2 }}", uuid)
        return "abilities.wis.save.value"

    async def sheet(self, tab, uuid):
        """The penalty is read where dnd5e's rolls read it."""
        script = f"""uuid => ({{
            hp: {ACTOR}.system.attributes.hp.value,
            copies: null,
            penalties: [{ACTOR}.system.bonuses.abilities.check].filter(Boolean).map(Number),
        }})"""
        return await tab.eval(script, uuid)

    def is_spell_card(self, message):
        return "activation-card" in message["content"]


async def cast(game, name, press=None, **usage):
    await game.driver.cast(game.alice, game.mira, name, usage)
    if press:
        await game.alice.press(press)
    await game.finish()
    await game.settled()


async def use(game, name, activity=0, press=None, **usage):
    """One activity of an item, by its index, without dnd5e's dialog."""
    chosen = f"{ACTOR}.items.getName(name).system.activities.contents[index]"
    script = f"([uuid, name, index, usage]) => {{ window.casting = {chosen}.use(usage, {{configure: false}}) }}"
    await game.alice.eval(script, [game.mira, name, activity, usage])
    if press:
        await game.alice.press(press)
    await game.finish()
    await game.settled()


async def begin_in(empty, version, data):
    await empty.world.set_setting("standin.systemVersion", version)
    return await empty.begin(dnd5e.as_stored_by(version, data))


def slots_left(game):
    spells = game.world.source(game.mira)["system"]["spells"]
    return {key: spells.get(key, {}).get("value", 0) for key in FULL}


def uses_spent(game, name):
    items = game.world.source(game.mira)["items"]
    return next(item["system"]["uses"]["spent"] for item in items if item["name"] == name)


async def latest_bonus(game):
    """What the latest roll added to its die, whatever that showed."""
    formula = "standin.rolls.at(-1).formula.replace('1d20', '0')"
    return await game.alice.eval(f"() => new Roll({formula}).evaluateSync().total")


async def press_on_card(game, card, action):
    await game.press_on_card(card, f"[data-action={action}]", game.alice)
    await game.alice.eval("async () => { await standin.cardAction }")
    await game.settled()
