"""The driver of the generic adapter, casters for it, and its windows as a user works them."""

import json

from tests.standins import simple

ACTOR = "fromUuidSync(uuid)"


def with_magic(sheet, name="Ilka", health=12):
    """An actor whose form has been filled in."""
    flags = {"spellbridge": {"sheet": json.dumps(sheet)}}
    return simple.hero(name, health) | {"flags": flags, "prototypeToken": {"actorLink": True}}


def ilka(magic_force=3, health=12):
    """Body 4: two dice for Stone Skin, three for Mend, one for Long Stride."""
    spells = [
        {"name": "Stone Skin", "focus": "Body", "level": 2, "duration": {"rounds": 2}, "improves": "armour"},
        {"name": "Mend", "focus": "Body", "level": 1},
        {"name": "Long Stride", "focus": "Body", "level": 3, "duration": {"hours": 1}},
    ]
    metatholm = {"magic_force": magic_force, "life_force_at": "health.value", "foci": {"Body": 4}, "spells": spells}
    return with_magic({"metatholm": metatholm}, health=health)


def wizard(name="Mira", **more):
    missile = {"id": "magic-missile", "name": "Magic Missile", "level": 1}
    book = {
        "id": "wizard",
        "name": "Wizard",
        "casting": "prepared",
        "caster_level": 3,
        "concentration": 5,
        "slots": {"0": 4, "1": 3, "2": 2},
        "prepared": [missile | {"count": 2, "per_day": 2}],
        "spells": [missile | {"components": ["verbal", "somatic"]}],
    }
    sheet = {"hp_at": "health.value", "saves": {"fortitude": 3, "will": 3}, "spellbooks": [book]}
    return with_magic(sheet | more, name, 20)


class Generic:
    """The system has no spell cards, so `cast` is a macro that posts one if the spell works."""

    system = "simple"
    pool, spell, copies = 7, "Magic Missile", 2

    def __init__(self, generation=13):
        self.generation = generation

    def caster(self, name="Mira"):
        return wizard(name)

    def npc(self):
        return self.caster("Bog Hag") | {"prototypeToken": {"actorLink": False}, "type": "npc"}

    def item_id(self, actor):
        return "spell/wizard/magic-missile/1"

    async def cast(self, tab, uuid, spell=None):
        macro = f"""([uuid, name]) => {{
            const actor = {ACTOR};
            const whisper = actor.token?.hidden ? game.users.filter(user => user.isGM).map(user => user.id) : [];
            window.casting = game.modules.get("spellbridge").api.cast({{actor, name}}).then(async ({{works}}) => {{
                if (works) await ChatMessage.create({{content: `<p class="macro">${{name}}</p>`, whisper}});
            }});
        }}"""
        await tab.eval(macro, [uuid, spell or self.spell])

    async def rest(self, tab, uuid):
        await tab.eval(f"uuid => game.modules.get('spellbridge').api.rest({ACTOR})", uuid)

    async def set_hp(self, tab, uuid, hp):
        await tab.eval(f"async ([uuid, hp]) => {{ await {ACTOR}.update({{'system.health.value': hp}}) }}", [uuid, hp])

    async def remove_penalty(self, tab, uuid):
        await tab.eval(f"async uuid => {{ await {ACTOR}.effects.get('spellbridgeDebt0').delete() }}", uuid)

    async def break_sheet(self, tab, uuid):
        await tab.eval(f"uuid => {{ delete {ACTOR}.system.health.value }}", uuid)
        return "system.health.value"

    async def sheet(self, tab, uuid):
        script = f"""async uuid => {{
            const {{ sheetOf }} = await import("/modules/spellbridge/foundry/systems/generic/sheet.mjs");
            return {{
                hp: {ACTOR}.system.health.value,
                copies: sheetOf({ACTOR}).spellbooks[0].prepared[0].count,
                penalties: {ACTOR}.appliedEffects.filter(({{name}}) => name.startsWith("Mana deficit"))
                    .map(({{name}}) => -Number(name.split("−")[1])),
            }};
        }}"""
        return await tab.eval(script, uuid)

    def is_spell_card(self, message):
        return 'class="macro"' in message["content"]


def window(tab):
    """The newest of the adapter's windows."""
    return tab.page.locator(".spellbridge-form").last


async def press(place, label):
    await place.get_by_role("button", name=label, exact=True).last.click()


async def open_from_sheet(tab, uuid, label):
    await tab.open_sheet(uuid)
    await tab.page.locator(".sheet .window-header").get_by_text(label, exact=True).click()
    await window(tab).wait_for()
    await tab.eval(f"async uuid => {{ await {ACTOR}.sheet.close() }}", uuid)
    return window(tab)


async def open_cast(tab, uuid, name=None):
    form = await open_from_sheet(tab, uuid, "Cast")
    if name:
        offer = await form.locator("option", has_text=name).first.get_attribute("value")
        await form.get_by_label("Spell or ability").select_option(offer)
    return form


async def submit(game, form, label):
    """Presses the button, and waits until its window has closed and all is applied."""
    element = await form.element_handle()
    await press(form, label)
    await element.wait_for_element_state("hidden")
    await game.settled()


async def fill(place, answers):
    """Types into, ticks or picks from the last field of each label."""
    for label, answer in answers.items():
        field = place.get_by_label(label, exact=True).and_(place.locator("input, select")).last
        if isinstance(answer, bool):
            await field.set_checked(answer)
        elif await field.evaluate("field => field.localName") == "select":
            await field.select_option(answer)
        else:
            await field.fill(str(answer))


async def unfold(place, summary):
    await place.locator("summary").get_by_text(summary, exact=True).last.click()


async def icons(tab):
    """The statuses that tokens show."""
    return await tab.eval("() => [...document.querySelectorAll('#board .effect')].map(icon => icon.alt)")
