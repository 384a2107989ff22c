"""Drives D&D 3.5, which is used much as pf1 is."""

from tests.foundry.pf1_driver import ACTOR, Pf1
from tests.standins import d35e


class D35e(Pf1):
    system = "D35E"
    build = d35e
    roll_button = "normal"
    reflex_save = "rollSavingThrow('ref')"
    penalty_writes = 2
    """The buff, and then the totals that D35E stores."""

    def __init__(self, generation):
        self.generation = generation

    def caster(self, name="Mira"):
        return d35e.wizard(name)

    async def rest(self, tab, uuid):
        await tab.eval(f"async uuid => {{ await {ACTOR}.rest(false, true, false) }}", uuid)

    async def pass_dialog(self, tab):
        """D35E has none."""

    async def concentrate_from_card(self, tab):
        await tab.page.get_by_text("Concentrate on this spell").first.click()

    def give_condition(self, condition):
        return f"await actor.update({{'system.attributes.conditions.{condition}': true}})"

    async def sheet(self, tab, uuid):
        """A penalty is in force only once it is in the stored totals."""
        script = f"""([uuid, name]) => ({{
            hp: {ACTOR}.system.attributes.hp.value,
            copies: {ACTOR}.items.getName(name).charges,
            penalties: [{ACTOR}.system.attributes.attack.general].filter(Boolean),
        }})"""
        return await tab.eval(script, [uuid, self.spell])
